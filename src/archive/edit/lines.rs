//! Finds the lines of a YAML file's top-level keys, so that an edit leaves all others alone.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use super::BYTE_ORDER_MARK;
use crate::base::diagnostic::{Diagnostic, Faults, Position};
use crate::base::error::{Error, Result};
use crate::base::yaml::{self, Kind, Node, Pair};
use crate::model::Key;

pub struct Lines<'a> {
    /// Each with its line end.
    pub all: Vec<&'a str>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { all: text.split_inclusive('\n').collect() }
    }

    /// The lines of `pairs[index]`, without the blank lines and comments that lead to the next.
    pub fn of_pair(&self, pairs: &[Pair], index: usize) -> Range<usize> {
        let start = pairs[index].at.line as usize - 1;
        let next = pairs.get(index + 1).map_or(self.all.len(), |pair| pair.at.line as usize - 1);
        // A comment that is indented no further than the key is about what follows.
        let is_between = |line: &&&str| {
            let indent = line.len() - line.trim_start().len();
            line[indent..].starts_with('#') && indent < pairs[index].at.column as usize
                || ["", "---", "..."].contains(&line.trim_end())
        };
        let lines = self.all.get(start..next).unwrap_or_default();
        start..start + lines.len() - lines.iter().rev().take_while(is_between).count()
    }

    /// Whether the node is written as `{key: value}`, so that its keys may share a line.
    pub fn is_in_braces(&self, node: &Node) -> bool {
        let line = self.all.get(node.at.line as usize - 1);
        line.is_some_and(|line| line.chars().nth(node.at.column as usize - 1) == Some('{'))
    }

    /// Where a key goes that follows all others.
    pub fn end(&self, pairs: &[Pair]) -> usize {
        pairs.len().checked_sub(1).map_or(self.all.len(), |last| self.of_pair(pairs, last).end)
    }

    /// The text with each range of lines replaced, in the file's own line ends.
    pub fn replaced(&self, mut edits: Vec<(Range<usize>, String)>) -> String {
        let is_crlf = self.all.first().is_some_and(|line| line.ends_with("\r\n"));
        let line_end = if is_crlf { "\r\n" } else { "\n" };
        edits.sort_by_key(|(lines, _)| (lines.start, lines.end));
        let (mut out, mut next) = (String::new(), 0);
        for (lines, text) in edits {
            out.extend(self.all.get(next..lines.start).unwrap_or_default().iter().copied());
            if !out.is_empty() && !out.ends_with('\n') {
                out += line_end;
            }
            // Lines that were taken over from the file have their ends already.
            out.extend(text.split_inclusive('\n').flat_map(|line| match line.strip_suffix('\n') {
                Some(start) if !start.ends_with('\r') => [start, line_end],
                _ => [line, ""],
            }));
            next = lines.end;
        }
        out.extend(self.all.get(next..).unwrap_or_default().iter().copied());
        out
    }
}

fn parse<'a>(path: &Path, text: &'a str) -> Result<Node<'a>> {
    let mut faults = Faults::of(path);
    yaml::parse(text, &mut faults).ok_or(Error::Faults(faults.found))
}

pub(super) fn pairs_of<'n, 'a>(node: &'n Node<'a>) -> &'n [Pair<'a>] {
    if let Kind::Map(pairs) = &node.kind { pairs } else { &[] }
}

/// The key of an item to which a line of its text belongs.
pub fn key_on_line(text: &str, line: u32) -> Option<Key> {
    let document = parse(Path::new(""), text.trim_start_matches(BYTE_ORDER_MARK)).ok()?;
    let pair = pairs_of(&document).iter().rfind(|pair| pair.at.line <= line)?;
    Key::from_name(&pair.key)
}

/// The keys below the top-level key `section`.
pub fn names_below(path: &Path, text: &str, section: &str) -> Result<HashSet<String>> {
    let document = parse(path, text)?;
    let sections = pairs_of(&document).iter().filter(|pair| yaml::same_key(&pair.key, section));
    Ok(sections.flat_map(|pair| pairs_of(&pair.value)).map(|pair| pair.key.to_string()).collect())
}

/// The text with more `key: value` entries, each of one line, below the top-level key `section`.
pub fn with_entries(path: &Path, text: &str, section: &str, entries: &[String]) -> Result<String> {
    if entries.is_empty() {
        return Ok(text.to_owned());
    }
    let (document, lines) = (parse(path, text)?, Lines::of(text));
    let pairs = pairs_of(&document);
    let below = |indent: usize| -> String {
        entries.iter().map(|entry| format!("{:indent$}{entry}\n", "")).collect()
    };
    let whole_section = format!("{section}:\n{}", below(2));
    // The section may be missing, or be a map in braces, a map on lines of its own, `{}` or empty.
    let edit = match pairs.iter().position(|pair| yaml::same_key(&pair.key, section)) {
        None => {
            // The section replaces the heading of its commented example, if there is one, so that
            // the keeper can still uncomment the example's other lines.
            let example = format!("# {section}:");
            let at = lines.all.iter().position(|line| line.trim_end() == example);
            (at.map_or(lines.end(pairs)..lines.end(pairs), |at| at..at + 1), whole_section)
        }
        Some(index) => {
            let (range, value) = (lines.of_pair(pairs, index), &pairs[index].value);
            let row = value.at.line as usize - 1;
            let line = lines.all.get(row).copied().unwrap_or_default().trim_end();
            let rest: String = line.chars().skip(value.at.column as usize - 1).collect();
            match (pairs_of(value).first(), rest.strip_prefix('{')) {
                (Some(_), Some(inside)) => {
                    let head = &line[..line.len() - inside.len()];
                    // An entry may end in a comment.
                    let has_comment = entries.iter().any(|entry| entry.contains('#'));
                    let comma = if has_comment { "\n  , " } else { ", " };
                    (row..row + 1, format!("{head}{}{comma}{inside}\n", entries.join(comma)))
                }
                (Some(first), None) => (range.end..range.end, below(first.at.column as usize - 1)),
                (None, _) if rest.starts_with(['{', '[']) => (range, whole_section),
                (None, _) => (range.end..range.end, below(2)),
            }
        }
    };
    let edited = lines.replaced(vec![edit]);
    let wanted = names_below(path, text, section)?.len() + entries.len();
    if names_below(path, &edited, section).is_ok_and(|names| names.len() == wanted) {
        return Ok(edited);
    }
    let cause = format!("{section} cannot be added to this file because of the way it is laid out");
    let remedy = format!("add these lines below `{section}:`, and import again:\n{}", below(2));
    Err(Diagnostic::error(path, Position::START, cause, remedy).into())
}
