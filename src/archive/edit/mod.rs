//! Changes some keys of an item's file, and leaves the rest as the user typed it.

pub mod files;
mod in_place;
pub mod lines;
mod revise;
mod staff;
mod to_yaml;
pub mod tree;

use std::path::Path;

pub use in_place::replace_values;
pub use revise::revise;
pub use to_yaml::to_yaml;

use super::values;
use crate::base::diagnostic::{Faults, Refusal, shown};
use crate::base::source::{self, MOST_YAML_BYTES};
use crate::base::yaml::{self, Kind, Node};
use crate::model::{Key, Value};
use lines::Lines;
use to_yaml::indented;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Why an item's text could not be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The text has errors, or is laid out so that its keys cannot be replaced one by one.
    Layout,
    /// It says `private: yes`, which keeps it a draft and leaves no place for staff-only fields.
    MarkedPrivate,
    /// A staff-only field would replace something nested that has the same label.
    NestedStaffField,
}

impl Obstacle {
    pub fn refusal(self, path: &Path) -> Refusal {
        let name = shown(path).display();
        match self {
            Self::Layout => refusal(path),
            Self::MarkedPrivate => Refusal::new(
                format!("{name} is held back by its line `private`"),
                "to publish the item, delete that line; to hold it back and give it staff-only \
                 fields, write `status: draft` in its place",
            ),
            Self::NestedStaffField => Refusal::new(
                format!("{name} has more than text under the same name below `private`"),
                "give that part of the file another name",
            ),
        }
    }
}

/// The text of an item's file for editing. Unlike [`source::read`], it keeps a byte order mark.
pub fn text_of(path: &Path) -> crate::base::error::Result<String> {
    let bytes = source::bytes(path, MOST_YAML_BYTES)?;
    let mark = if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
    Ok(format!("{mark}{}", source::decode(path, &bytes)?))
}

/// The text in which each of `keys` has just its values among `values`; a key with none is removed.
/// [`Key::Private`] stands for all the staff-only fields. Only the lines of keys and staff-only
/// fields whose values differ are written anew, with their comments above them.
pub fn set_keys(text: &str, keys: &[Key], values: &[Value]) -> Result<String, Obstacle> {
    in_plain_form(text, |text| {
        let file = read(text).ok_or(Obstacle::Layout)?;
        let is_marked_private = file.is_marked_private;
        let before = in_order(file.into_editable());
        let kept = before.iter().filter(|value| !keys.contains(&value.key));
        let given = values.iter().filter(|value| keys.contains(&value.key));
        let wanted = in_order(kept.chain(given).cloned().collect());
        let differs = |key: &Key| of_key(&before, *key) != of_key(&wanted, *key);
        let mut changed: Vec<_> = keys.iter().copied().filter(differs).collect();
        changed.sort();
        changed.dedup();
        let (sets_status, sets_staff) =
            (changed.contains(&Key::Status), changed.contains(&Key::Private));
        if is_marked_private && sets_staff {
            return Err(Obstacle::MarkedPrivate);
        }
        let edited = replace_keys(text, &changed, values)?;
        match read(&edited).map(|file| in_order(file.into_editable())) {
            Some(after) if after == wanted => Ok(edited),
            _ if is_marked_private && sets_status => Err(Obstacle::MarkedPrivate),
            _ => Err(Obstacle::Layout),
        }
    })
}

/// Lets `edit` work on text that has no byte order mark and whose lines end in `\n` or `\r\n`,
/// and gives the result the form that the text had.
fn in_plain_form<E>(text: &str, edit: impl Fn(&str) -> Result<String, E>) -> Result<String, E> {
    let rest = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    let edited = match rest.contains('\r') && !rest.contains('\n') {
        true => edit(&rest.replace('\r', "\n"))?.replace('\n', "\r"),
        false => edit(rest)?,
    };
    Ok(format!("{}{edited}", &text[..text.len() - rest.len()]))
}

/// Sorted for comparing: the order of staff-only fields among each other means nothing.
fn in_order(mut values: Vec<Value>) -> Vec<Value> {
    values.sort_by(|a, b| (a.key, staff::label(a)).cmp(&(b.key, staff::label(b))));
    values
}

fn of_key(values: &[Value], key: Key) -> Vec<Value> {
    values.iter().filter(|value| value.key == key).cloned().collect()
}

fn replace_keys(text: &str, keys: &[Key], values: &[Value]) -> Result<String, Obstacle> {
    let mut faults = Faults::unreported();
    let document = yaml::parse(text, &mut faults).ok_or(Obstacle::Layout)?;
    let (pairs, lines) = (document.pairs("", &mut faults), Lines::of(text));
    let present: Vec<_> = pairs.iter().map(|pair| Key::from_name(&pair.key)).collect();
    // Keys in braces may share a line, so replacing a line could drop nested parts of `private`.
    // Reading the result back would not reveal that, as those parts are not read as values.
    if lines.is_in_braces(&document) && present.contains(&Some(Key::Private)) && !keys.is_empty() {
        return Err(Obstacle::Layout);
    }
    let indent = " ".repeat(pairs.first().map_or(0, |pair| pair.at.column as usize - 1));
    let edit = |&key: &Key| {
        let (values, index) = (of_key(values, key), present.iter().position(|it| *it == Some(key)));
        let range = index.map(|index| lines.of_pair(pairs, index)).unwrap_or_else(|| {
            let before = present.iter().rposition(|other| *other < Some(key));
            let end = before.map_or(lines.end(pairs), |index| lines.of_pair(pairs, index).end);
            end..end
        });
        let old = lines.all.get(range.clone()).unwrap_or_default();
        let new = match key {
            Key::Private if index.is_some() => staff::set(&old.concat(), &values)?,
            _ => indented(&(comments(old) + &to_yaml(&values)), &indent),
        };
        Ok((range, new))
    };
    Ok(lines.replaced(keys.iter().map(edit).collect::<Result<_, _>>()?))
}

/// The refusal for [`Obstacle::Layout`].
pub fn refusal(path: &Path) -> Refusal {
    let cause =
        format!("oaigen cannot change {} because of the way it is laid out", path.display());
    Refusal::new(cause, "start each of its keys on a line of its own")
}

/// What the text of an item says, or `None` if it has any fault.
pub fn read(text: &str) -> Option<values::ItemFile> {
    let mut faults = Faults::unreported();
    values::read(text, &mut faults).filter(|_| faults.found.is_empty())
}

/// The comments among the lines of one key, each on a line of its own.
fn comments(lines: &[&str]) -> String {
    let texts_of = |lines: &[&str]| {
        let (text, mut faults) = (lines.concat(), Faults::unreported());
        yaml::parse(&text, &mut faults).map(|node| texts(&node))
    };
    if !lines.iter().any(|line| line.contains('#')) {
        return String::new();
    }
    let values = texts_of(lines);
    let comment = |(index, line): (usize, &&str)| {
        let is_block_text = values.iter().flatten().any(|text| text.contains(line.trim()));
        // A `#` starts a comment if the values are the same without what follows it.
        let (start, _) =
            line.match_indices('#').filter(|_| !is_block_text).find(|(start, _)| {
                let cut = [&line[..*start], "\n"];
                texts_of(&[&lines[..index], &cut, &lines[index + 1..]].concat()) == values
            })?;
        Some(format!("{}\n", line[start..].trim_end()))
    };
    lines.iter().enumerate().filter_map(comment).collect()
}

/// Every key and text in the node.
fn texts(node: &Node) -> Vec<String> {
    match &node.kind {
        Kind::Text { text, .. } => vec![text.to_string()],
        Kind::List { entries, .. } => entries.iter().flat_map(texts).collect(),
        Kind::Map(pairs) => pairs
            .iter()
            .flat_map(|it| [vec![it.key.to_string()], texts(&it.value)])
            .flatten()
            .collect(),
    }
}
