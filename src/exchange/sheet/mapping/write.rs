//! Changes a mapping's text, and leaves the rest as the keeper typed it.

use super::read::parse;
use super::{ColumnRule, Mapping};
use crate::archive::edit::lines::{self, Lines};
use crate::base::diagnostic::Position;
use crate::base::error::Result;
use crate::base::yaml;

const INTRODUCTION: &str = "\
# How a spreadsheet becomes items. Edit this file, then import the spreadsheet again.
# A column is mapped in one of these ways:
#   Notes: ignore
#   Shelf: private
#   Notes: description
#   Notas: description[es]
#   Process: {key: note, label: Process}
#   Topics: {key: subject, split: \";\"}
#   Cleared: {key: status, publish: [yes], hold: [no, \"\"]}
";

/// A column's rule, with a comment for the keeper unless that is empty.
pub struct ColumnLine {
    pub name: String,
    pub rule: ColumnRule,
    pub comment: &'static str,
}

impl ColumnLine {
    pub fn new(name: &str, rule: ColumnRule) -> Self {
        Self { name: name.to_owned(), rule, comment: "" }
    }

    fn text(&self) -> String {
        let mark = if self.comment.is_empty() { "" } else { "  # " };
        format!("{}: {}{mark}{}", yaml::key(&self.name), self.rule, self.comment)
    }
}

impl Mapping {
    /// The mapping in which the setting says `value`, which may end in a comment.
    pub fn with_setting(&self, name: &str, value: &str) -> Result<Self> {
        let text = if self.text.trim().is_empty() { INTRODUCTION } else { &self.text };
        let lines = Lines::of(text);
        let before_columns = self.line_of("columns").unwrap_or(lines.all.len());
        let range = self.line_of(name).map_or(before_columns..before_columns, |at| at..at + 1);
        self.with_text(lines.replaced(vec![(range, format!("{name}: {value}\n"))]))
    }

    pub fn with_list<'a>(
        &self,
        name: &str,
        texts: impl IntoIterator<Item = &'a String>,
    ) -> Result<Self> {
        let texts: Vec<_> = texts.into_iter().map(|text| yaml::quoted(text)).collect();
        self.with_setting(name, &format!("[{}]", texts.join(", ")))
    }

    fn with_text(&self, text: String) -> Result<Self> {
        Ok(Self { preset: self.preset, ..parse(&self.path, text)? })
    }

    fn line_of(&self, setting: &str) -> Option<usize> {
        let (_, at) = self.given.iter().find(|(name, _)| *name == setting)?;
        Some(at.line as usize - 1)
    }

    /// The mapping in which each of these columns has this rule.
    pub fn with_lines(&self, wanted: &[ColumnLine]) -> Result<Self> {
        let (known, new): (Vec<_>, Vec<_>) =
            wanted.iter().partition(|line| self.position(&line.name).is_some());
        let edit = |line: &&ColumnLine| {
            let Position { line: number, column } = self.columns[self.position(&line.name)?].at;
            let indent = column as usize - 1;
            Some((number as usize - 1..number as usize, format!("{:indent$}{}\n", "", line.text())))
        };
        let edited = Lines::of(&self.text).replaced(known.iter().filter_map(edit).collect());
        let is_right = |edited: &Self| {
            edited.columns.len() == self.columns.len()
                && edited.given.len() == self.given.len()
                && known.iter().all(|line| edited.rule(&line.name) == Some(&line.rule))
        };
        let text = match parse(&self.path, edited) {
            Ok(edited) if is_right(&edited) => edited.text,
            _ => self.with_one_line_per_column(&known),
        };
        let new: Vec<_> = new.iter().map(|line| line.text()).collect();
        self.with_text(lines::with_entries(&self.path, &text, "columns", &new)?)
    }

    /// Writes the columns again, one on each line. This is needed if the keeper's rules share or
    /// span lines, and so cannot be edited in place.
    fn with_one_line_per_column(&self, changed: &[&ColumnLine]) -> String {
        let mut section = "columns:\n".to_owned();
        for entry in &self.columns {
            let kept = ColumnLine::new(&entry.name, entry.rule.clone());
            let is_entry =
                |line: &&&ColumnLine| self.position(&line.name) == self.position(&entry.name);
            section += &format!("  {}\n", changed.iter().find(is_entry).unwrap_or(&&kept).text());
        }
        let lines = Lines::of(&self.text);
        let start = self.line_of("columns").unwrap_or(0);
        let later = self.given.iter().map(|(_, at)| at.line as usize - 1).filter(|at| *at > start);
        lines.replaced(vec![(start..later.min().unwrap_or(lines.all.len()), section)])
    }
}
