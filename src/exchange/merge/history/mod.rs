//! `imports/history.txt`, in which earlier imports have recorded their sources, and checksums of
//! what each row or record said. The checksums show whether the source or the item has changed
//! since. The lines are sorted, so that git merges them well.

mod checksums;
mod lines;

use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

pub use checksums::{Checksums, DELETED, GONE, TAKEN_DOWN};
pub use lines::{ColumnUse, LastRecord, LastRow, Line, SourceNames};

use super::FOLDER;
use super::field::Checksum;
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::Result;
use crate::base::source::{self, MEGABYTE};
use crate::exchange::{save_text, upgrade};

const HEAD: &str =
    "# Written by `oaigen import`, to tell an edited row from an old one. Commit it.\n";
const MOST_BYTES: u64 = 1024 * MEGABYTE;

pub fn path(root: &Path) -> PathBuf {
    root.join(FOLDER).join("history.txt")
}

pub struct History {
    text: String,
    /// For each line, the ranges in `text` of its key's two parts and of the whole line. Sorted by
    /// key.
    lines: Vec<([Range<usize>; 2], Range<usize>)>,
    /// The checksum of the whole file.
    pub checksum: Checksum,
}

fn parts(line: &str) -> [&str; 4] {
    let mut parts = line.splitn(4, '\t');
    [(); 4].map(|()| parts.next().unwrap_or_default())
}

fn key_of(line: &str) -> [&str; 2] {
    let mut parts = line.splitn(3, '\t');
    [(); 2].map(|()| parts.next().unwrap_or_default())
}

impl History {
    pub fn read(root: &Path) -> Result<Self> {
        let path = path(root);
        let text = if path.exists() { source::read(&path, MOST_BYTES)? } else { String::new() };
        let checksum = xxh3_64(text.as_bytes()) as Checksum;
        let mut history = Self { text, lines: Vec::new(), checksum };
        history.index_from(0, &path)?;
        let end = history.text.len();
        for line in upgrade::source_lines(&history) {
            history.text.extend(["\n", &line]);
        }
        history.index_from(end, &path)?;
        Ok(history)
    }

    fn index_from(&mut self, mut start: usize, path: &Path) -> Result<()> {
        let text = &self.text;
        for (index, whole) in text[start..].split_inclusive('\n').enumerate() {
            let line = whole.trim_end_matches(['\r', '\n']);
            if line.matches('\t').nth(1).is_some() {
                let [first, second] = key_of(line).map(str::len);
                let key = [start..start + first, start + first + 1..start + first + 1 + second];
                self.lines.push((key, start..start + line.len()));
            } else if !line.is_empty() && !line.starts_with('#') {
                let cause = "this line is damaged, or is the mark of a merge conflict";
                let remedy = "delete it; of two lines for one item, keep the newer";
                let at = Position::new(index + 1, 1);
                return Err(Diagnostic::error(path, at, cause, remedy).into());
            }
            start += whole.len();
        }
        self.lines
            .sort_by_key(|([first, second], _)| (&text[first.clone()], &text[second.clone()]));
        Ok(())
    }

    /// The parts of each line whose key is `key` or sorts after it.
    fn lines_from(&self, key: (&str, &str)) -> impl Iterator<Item = [&str; 4]> + use<'_> {
        let text = &self.text;
        let start = self.lines.partition_point(|([first, second], _)| {
            (&text[first.clone()], &text[second.clone()]) < key
        });
        self.lines[start..].iter().map(|(_, line)| parts(&text[line.clone()]))
    }

    fn starting_with<'a>(&'a self, first: &'a str) -> impl Iterator<Item = [&'a str; 4]> {
        self.lines_from((first, "")).take_while(move |line| line[0] == first)
    }

    /// The last two parts of the line that has this key.
    fn get(&self, first: &str, second: &str) -> Option<(&str, &str)> {
        let line = self.lines_from((first, second)).next()?;
        (line[0] == first && line[1] == second).then_some((line[2], line[3]))
    }

    /// Whether it has this very line already.
    pub fn has(&self, line: &str) -> bool {
        let [first, second, third, fourth] = parts(line);
        self.get(first, second) == Some((third, fourth))
    }

    /// The file's text with these lines added. Each replaces an old line that has the same key.
    pub fn with(&self, lines: &[String]) -> String {
        let old = self.lines.iter().map(|(_, line)| &self.text[line.clone()]);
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

pub fn save(root: &Path, text: &str) -> Result<()> {
    save_text(&path(root), text)
}
