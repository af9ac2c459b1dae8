//! Changes a file of nested keys, such as the settings, and rewrites only the lines that differ.

use std::ops::Range;

use super::lines::{Lines, pairs_of};
use super::to_yaml::indented;
use super::{Obstacle, comments, in_plain_form};
use crate::base::diagnostic::Faults;
use crate::base::yaml::{self, Kind, Node, Pair};

/// What a file says, without its layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tree {
    Text(String),
    List(Vec<Tree>),
    Map(Vec<(String, Tree)>),
}

type Edit = (Range<usize>, String);

impl Tree {
    /// `None` if the text is not YAML.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}');
        parse(text).ok().map(|document| Self::of(&document))
    }

    fn of(node: &Node) -> Self {
        match &node.kind {
            Kind::Text { text, .. } => Self::Text(text.to_string()),
            Kind::List { entries, .. } => Self::List(entries.iter().map(Self::of).collect()),
            Kind::Map(pairs) => Self::of_pairs(pairs),
        }
    }

    /// A key that is given twice has the entries of both, as `formats` has in the settings.
    fn of_pairs(pairs: &[Pair]) -> Self {
        let (mut joined, mut places) = (Vec::<(String, Self)>::new(), foldhash::HashMap::default());
        for pair in pairs {
            let value = Self::of(&pair.value);
            let place = *places.entry(&*pair.key).or_insert(joined.len());
            match joined.get_mut(place) {
                Some((_, first)) => {
                    *first = Self::List([first.entries(), value.entries()].concat())
                }
                None => joined.push((pair.key.to_string(), value)),
            }
        }
        Self::Map(joined)
    }

    /// The entries of a list, or else the value itself, so that a key can take one value or
    /// several.
    pub fn entries(&self) -> &[Self] {
        match self {
            Self::List(entries) => entries,
            Self::Text(text) if text.is_empty() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Sorted for comparing, since a new key may take the place of a commented example.
    fn with_sorted_keys(self) -> Self {
        let Self::Map(mut pairs) = self else { return self };
        pairs.sort_by(|a, b| a.0.cmp(&b.0));
        Self::Map(pairs)
    }

    /// On one line, as it can stand between brackets.
    fn in_brackets(&self) -> String {
        match self {
            Self::Text(text) => yaml::in_brackets(text).into_owned(),
            Self::List(entries) => {
                format!("[{}]", Vec::from_iter(entries.iter().map(Self::in_brackets)).join(", "))
            }
            Self::Map(pairs) => {
                let pair = |(key, value): &(String, Self)| {
                    format!("{}: {}", yaml::in_brackets(key), value.in_brackets())
                };
                format!("{{{}}}", Vec::from_iter(pairs.iter().map(pair)).join(", "))
            }
        }
    }

    fn on_one_line(&self) -> String {
        self.as_text().map_or_else(|| self.in_brackets(), |text| yaml::scalar(text).into_owned())
    }

    /// The lines of `key` with this value. Sentences get a line each, and single words share one.
    fn below(&self, key: &str) -> String {
        let key = yaml::key(key);
        let is_word = |entry: &Self| entry.as_text().is_some_and(|text| !text.contains(' '));
        let lines: String = match self {
            Self::Map(pairs) if !pairs.is_empty() => {
                pairs.iter().map(|(key, value)| value.below(key)).collect()
            }
            Self::List(entries) if !entries.iter().all(is_word) => {
                entries.iter().map(|entry| format!("- {}\n", entry.on_one_line())).collect()
            }
            _ => return format!("{key}: {}\n", self.on_one_line()),
        };
        format!("{key}:\n{}", indented(&lines, "  "))
    }
}

fn parse(text: &str) -> Result<Node<'_>, Obstacle> {
    yaml::parse(text, &mut Faults::unreported()).ok_or(Obstacle::Layout)
}

/// The text, changed so that it says `wanted`. Comments stay, also those of keys that go.
pub fn rewrite(text: &str, wanted: &Tree) -> Result<String, Obstacle> {
    in_plain_form(text, |text| {
        let (document, lines) = (parse(text)?, Lines::of(text));
        if Tree::of(&document) == *wanted {
            return Ok(text.to_owned());
        }
        let Tree::Map(wanted_pairs) = wanted else { return Err(Obstacle::Layout) };
        let edited = lines.replaced(edit_map(&lines, pairs_of(&document), wanted_pairs));
        let is_right =
            Tree::of(&parse(&edited)?).with_sorted_keys() == wanted.clone().with_sorted_keys();
        if is_right { Ok(edited) } else { Err(Obstacle::Layout) }
    })
}

/// The edits that turn the map `pairs` into `wanted`. `lines` must end where the map does.
fn edit_map(lines: &Lines, pairs: &[Pair], wanted: &[(String, Tree)]) -> Vec<Edit> {
    let indent = " ".repeat(pairs.first().map_or(0, |pair| pair.at.column as usize - 1));
    let mut wanted_by_key: foldhash::HashMap<_, _> =
        wanted.iter().map(|(key, value)| (key.as_str(), value)).collect();
    let mut edits = Vec::new();
    for (index, pair) in pairs.iter().enumerate() {
        let range = lines.of_pair(pairs, index);
        match wanted_by_key.remove(&*pair.key) {
            Some(value) if *value == Tree::of(&pair.value) => {}
            Some(value) => edits.extend(edit_pair(lines, range, pair, value)),
            None => edits.push((range.clone(), indented(&comments(&lines.all[range]), &indent))),
        }
    }
    let present: foldhash::HashSet<_> = pairs.iter().map(|pair| &*pair.key).collect();
    let end = lines.end(pairs);
    for (key, value) in wanted.iter().filter(|(key, _)| !present.contains(key.as_str())) {
        // A new key goes below its commented example, so that it is next to the explanation there.
        let example = format!("# {key}:");
        let row = lines.all.iter().position(|line| line.starts_with(&example));
        let is_in_a_pair = |row| (0..pairs.len()).any(|it| lines.of_pair(pairs, it).contains(&row));
        let row = row.filter(|row| indent.is_empty() && !is_in_a_pair(*row));
        let at = row.map_or(end, |row| row + 1);
        edits.push((at..at, indented(&value.below(key), &indent)));
    }
    edits
}

fn edit_pair(lines: &Lines, range: Range<usize>, pair: &Pair, wanted: &Tree) -> Vec<Edit> {
    let is_in_braces = lines.is_in_braces(&pair.value);
    match (&pair.value.kind, wanted) {
        (Kind::Map(pairs), Tree::Map(wanted)) if !is_in_braces && !wanted.is_empty() => {
            return edit_map(&Lines { all: lines.all[..range.end].to_vec() }, pairs, wanted);
        }
        (Kind::List { entries, bracketed: false }, Tree::List(wanted)) if !wanted.is_empty() => {
            if let Some(edit) = edit_list(lines, range.clone(), entries, wanted) {
                return vec![edit];
            }
        }
        _ => {}
    }
    let is_bracketed = matches!(pair.value.kind, Kind::List { bracketed: true, .. });
    let new = if (is_in_braces || is_bracketed) && !pair.value.is_empty() {
        format!("{}: {}\n", yaml::key(&pair.key), wanted.on_one_line())
    } else {
        wanted.below(&pair.key)
    };
    let kept = comments(&lines.all[range.clone()]);
    let stays_beside = range.len() == 1 && new.lines().count() == 1 && !kept.is_empty();
    let new = if stays_beside { format!("{} {kept}", new.trim_end()) } else { kept + &new };
    vec![(range, indented(&new, &" ".repeat(pair.at.column as usize - 1)))]
}

/// The entries that stay keep their lines. `None` if an entry does not start beside its dash.
fn edit_list(lines: &Lines, range: Range<usize>, old: &[Node], wanted: &[Tree]) -> Option<Edit> {
    let rows: Vec<_> = old.iter().map(|entry| entry.at.line as usize - 1).collect();
    let has_dash =
        |row: &usize| range.contains(row) && lines.all[*row].trim_start().starts_with('-');
    let first = *rows.first().filter(|_| rows.iter().all(has_dash))?;
    let indent = lines.all[first].split_once('-')?.0;
    let ends = rows.iter().copied().skip(1).chain([range.end]);
    let entry_lines = rows.iter().zip(ends).map(|(start, end)| &lines.all[*start..end]);
    let mut unused: Vec<_> = old.iter().map(Tree::of).zip(entry_lines).collect();
    let mut text = String::new();
    for entry in wanted {
        match unused.iter().position(|(old, _)| old == entry) {
            Some(index) => text += &unused.remove(index).1.concat(),
            None => text += &format!("{indent}- {}\n", entry.on_one_line()),
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
    }
    text.extend(unused.iter().map(|(_, lines)| indented(&comments(lines), indent)));
    Some((first..range.end, text))
}
