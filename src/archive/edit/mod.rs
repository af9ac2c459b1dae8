//! Changes some keys of an item's file, and leaves the rest as the user typed it.

pub mod files;
mod in_place;
pub mod lines;
mod to_yaml;

use std::path::Path;

pub use in_place::replace_values;
pub use to_yaml::to_yaml;

use super::values;
use crate::base::diagnostic::{Faults, Refusal};
use crate::base::yaml;
use crate::model::{Key, Value};
use lines::Lines;

/// The text in which `keys` have their values among `wanted`, which are all that it is to say.
/// `None` if the file is laid out so that its keys cannot be replaced one by one.
pub fn rewrite(text: &str, keys: &[Key], wanted: &[Value]) -> Option<String> {
    let mut faults = Faults::of(Path::new(""));
    let document = yaml::parse(text, &mut faults)?;
    let (pairs, lines) = (document.pairs("", &mut faults), Lines::of(text));
    let present: Vec<_> = pairs.iter().map(|pair| Key::from_name(&pair.key)).collect();
    let indent = " ".repeat(pairs.first().map_or(0, |pair| pair.at.column as usize - 1));
    let edit = |&key: &Key| {
        let values: Vec<_> = wanted.iter().filter(|value| value.key == key).cloned().collect();
        let range = match present.iter().position(|other| *other == Some(key)) {
            Some(index) => lines.of_pair(pairs, index),
            None => {
                let before = present.iter().rposition(|other| *other < Some(key));
                let end = before.map_or(lines.end(pairs), |index| lines.of_pair(pairs, index).end);
                end..end
            }
        };
        let new = comments(lines.all.get(range.clone()).unwrap_or_default()) + &to_yaml(&values);
        (range, new.split_inclusive('\n').flat_map(|line| [indent.as_str(), line]).collect())
    };
    let edited = lines.replaced(keys.iter().map(edit).collect());
    let (before, after) = (read(text)?, read(&edited)?);
    (after.values == wanted && after.private.is_some() == before.private.is_some())
        .then_some(edited)
}

/// Why a file could not be changed.
pub fn refusal(path: &Path) -> Refusal {
    let cause = format!("{} cannot be changed as it is laid out", path.display());
    Refusal::new(cause, "start each of its keys on a line of its own")
}

pub fn read(text: &str) -> Option<values::ItemFile> {
    let mut faults = Faults::of(Path::new(""));
    values::read(text, &mut faults).filter(|_| faults.found.is_empty())
}

/// The comments among the lines of one key, each on a line of its own.
fn comments(lines: &[&str]) -> String {
    let values_of = |lines: &[&str]| read(&lines.concat()).map(|file| file.values);
    if !lines.iter().any(|line| line.contains('#')) {
        return String::new();
    }
    let values = values_of(lines);
    let comment = |(index, line): (usize, &&str)| {
        let is_block_text = values.iter().flatten().any(|value| value.text.contains(line.trim()));
        // A `#` starts a comment if the values are the same without what follows it.
        let (start, _) =
            line.match_indices('#').filter(|_| !is_block_text).find(|(start, _)| {
                let cut = [&line[..*start], "\n"];
                values_of(&[&lines[..index], &cut, &lines[index + 1..]].concat()) == values
            })?;
        Some(format!("{}\n", line[start..].trim_end()))
    };
    lines.iter().enumerate().filter_map(comment).collect()
}
