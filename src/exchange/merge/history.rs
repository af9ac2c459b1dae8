//! What each row or record said when it was imported, as checksums, by which an edit is told from
//! an old value. One sorted line for each, so that the file merges well.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::FOLDER;
use super::field::{Checksum, EMPTY, Field};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::Result;
use crate::base::source::{self, MEGABYTE};
use crate::model::Value;

const HEAD: &str =
    "# Written by `oaigen import`, to tell an edited row from an old one. Commit it.\n";
const MOST_BYTES: u64 = 1024 * MEGABYTE;
/// The source of the lines of all sheets that are not exports.
pub const SHEETS: &str = "sheet";
/// The source of the lines of harvested records, which in place of a sheet's name have their
/// datestamp, and how they were harvested.
pub const HARVEST: &str = "harvest";
/// Marks the lines that name the harvested item that a row has joined.
pub const JOINED: &str = "joined";
/// Starts the lines that say how a column was mapped. No identifier has brackets.
pub const COLUMN: &str = "[column]";

/// Marks an item that the import removed, as its source had deleted it.
pub const DELETED: &str = "deleted";
/// Marks an item whose `status` the import set, though no column may stand for that.
pub const TAKEN_DOWN: &str = "taken-down";
/// Marks an item whose row an import has reported as gone.
pub const GONE: &str = "gone";

pub fn line(short_id: &str, source: &str, name: &str, sums: &Checksums) -> String {
    let mut line = [short_id, source, name, ""].join("\t");
    sums.write(&mut line);
    line
}

pub fn path(root: &Path) -> PathBuf {
    root.join(FOLDER).join("history.txt")
}

/// Each line has four parts between tabs, of which the first two tell it from the others:
/// for a row, its item, its source, its sheet's name and its checksums.
pub struct History {
    text: String,
    /// In the order of their keys.
    lines: Vec<Range<usize>>,
    /// Of the whole file.
    pub checksum: Checksum,
}

fn key_of(line: &str) -> (&str, &str) {
    let mut parts = line.splitn(3, '\t');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

impl History {
    pub fn read(root: &Path) -> Result<Self> {
        let path = path(root);
        let text = if path.exists() { source::read(&path, MOST_BYTES)? } else { String::new() };
        let (mut lines, mut start) = (Vec::new(), 0);
        for (index, whole) in text.split_inclusive('\n').enumerate() {
            let line = whole.trim_end_matches(['\r', '\n']);
            if line.matches('\t').nth(1).is_some() {
                lines.push(start..start + line.len());
            } else if !line.is_empty() && !line.starts_with('#') {
                let cause = "this line is damaged, or is the mark of a merge conflict";
                let remedy = "delete it; of two lines for one item, keep the newer";
                let at = Position::new(index + 1, 1);
                return Err(Diagnostic::error(&path, at, cause, remedy).into());
            }
            start += whole.len();
        }
        lines.sort_by_key(|line| key_of(&text[line.clone()]));
        Ok(Self { checksum: xxh3_64(text.as_bytes()) as Checksum, text, lines })
    }

    /// The last two parts of a line.
    pub fn get(&self, first: &str, second: &str) -> Option<(&str, &str)> {
        let line = |range: &Range<usize>| &self.text[range.clone()];
        let found = self.lines.binary_search_by_key(&(first, second), |range| key_of(line(range)));
        let mut rest = line(&self.lines[found.ok()?]).splitn(4, '\t').skip(2);
        Some((rest.next().unwrap_or_default(), rest.next().unwrap_or_default()))
    }

    /// The file's text once these lines are added, or have replaced their like.
    pub fn with(&self, lines: &[String]) -> String {
        let old = self.lines.iter().map(|range| &self.text[range.clone()]);
        let all = lines.iter().map(String::as_str).chain(old);
        let mut all: Vec<_> = all.map(|line| (key_of(line), line)).collect();
        all.par_sort_by_key(|(key, _)| *key);
        all.dedup_by_key(|(key, _)| *key);
        let mut text = String::with_capacity(
            all.iter().map(|(_, line)| line.len() + 1).sum::<usize>() + HEAD.len(),
        );
        text += HEAD;
        text.extend(all.iter().flat_map(|(_, line)| [line, "\n"]));
        text
    }
}

/// For each field of a row, the checksums of all that it has said, the latest first.
/// Written `title=5f3a09c1,77b2e410 date=0c9d1e22`.
#[derive(Default)]
pub struct Checksums<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Checksums<'a> {
    pub fn parse(text: &'a str) -> Self {
        let fields = text.split_whitespace().filter_map(|field| field.split_once('='));
        Self(fields.map(|(field, sums)| (field.into(), sums.into())).collect())
    }

    pub fn of(values: &[Value]) -> Self {
        let sum = |field: Field| {
            (field.to_string().into(), format!("{:08x}", field.checksum(values)).into())
        };
        Self(Field::all_of(values).into_iter().map(sum).collect())
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.0.iter().filter_map(|(name, _)| name.parse().ok())
    }

    fn all(&self, field: &str) -> impl Iterator<Item = Checksum> {
        let sums = self.0.iter().find(|(name, _)| name == field).map_or("", |(_, sums)| sums);
        sums.split(',').filter_map(|sum| Checksum::from_str_radix(sum, 16).ok())
    }

    pub fn latest(&self, field: &str) -> Checksum {
        self.all(field).next().unwrap_or(EMPTY)
    }

    /// Whether the field said this before it said something else.
    pub fn has_moved_on_from(&self, field: &str, sum: Checksum) -> bool {
        self.all(field).skip(1).any(|older| older == sum)
    }

    /// Notes what the field says now, and unless told to `forget`, keeps what it said before.
    /// Returns whether that is news.
    pub fn note(&mut self, field: &str, sum: Checksum, forget: bool) -> bool {
        let latest = self.latest(field);
        if latest == sum {
            return false;
        }
        let mut sums = format!("{sum:08x}");
        if !forget {
            for older in
                [latest].into_iter().chain(self.all(field).skip(1)).filter(|older| *older != sum)
            {
                let _ = write!(sums, ",{older:08x}");
            }
        }
        match self.0.iter_mut().find(|(name, _)| name == field) {
            Some((_, old)) => *old = sums.into(),
            None => self.0.push((field.to_owned().into(), sums.into())),
        }
        true
    }

    /// A mark is a fact about the whole item, under a name that is no key.
    pub fn has_mark(&self, mark: &str) -> bool {
        self.latest(mark) != EMPTY
    }

    pub fn set_mark(&mut self, mark: &'a str, is_set: bool) {
        self.0.retain(|(name, _)| name != mark);
        self.0.extend(is_set.then(|| (mark.into(), "1".into())));
    }

    pub fn write(&self, out: &mut String) {
        for (index, (field, sums)) in self.0.iter().enumerate() {
            out.extend([if index == 0 { "" } else { " " }, field, "=", sums]);
        }
    }
}
