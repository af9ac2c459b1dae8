//! Writes the ledger's text. Every line stands by itself, so that git can merge two ledgers by
//! keeping the lines of both.

use std::fmt::{self, Display, Formatter, Write};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

use super::history::Build;
use super::{ClosingLines, Entry, Ledger, VERSION};

const ESCAPED_IN_PATHS: &AsciiSet = &CONTROLS.add(b' ').add(b',').add(b'%');
const ENTRIES_IN_A_ROUND: usize = 8192;
const END: &str = "end\n";

impl Ledger {
    /// The text of `oaigen.lock`.
    pub fn to_text(&self) -> String {
        self.with_private_lines(self.to_public_text())
    }

    /// The text of the public copy.
    pub fn to_public_text(&self) -> String {
        let mut text = format!(
            "oaigen-ledger {VERSION}\n\
             # What harvesters have been told. Keep this file with the items; do not edit it.\n\
             repository {}\n{}",
            self.repository_id,
            if self.built { "" } else { "imported\n" },
        );
        text.extend(self.earliest.map(|stamp| format!("earliest {stamp}\n")));
        for (word, formats) in [("format", &self.formats), ("unlisted", &self.unlisted_formats)] {
            for format in formats {
                text +=
                    &format!("{word} {} {} {}\n", format.prefix, format.namespace, format.schema);
            }
        }
        for (spec, name) in &self.sets {
            text += &format!("set {spec} {name}\n");
        }
        self.write_entries(&mut text);
        for (name, source) in &self.sources.0 {
            text += &format!("source {name} {:016x} {}\n", source.hash, source.changed);
        }
        text.extend(self.history.0.iter().map(|build| format!("{build}\n")));
        text + END
    }

    /// Formats the entries in parallel. It does so in rounds, so that only one round's lines are in
    /// memory twice.
    fn write_entries(&self, text: &mut String) {
        let lines_of = |entries: &[Entry]| {
            let mut lines = String::with_capacity(entries.len() * 256);
            entries.iter().for_each(|entry| _ = writeln!(lines, "{entry}"));
            lines
        };
        for (index, round) in self.entries.chunks(ENTRIES_IN_A_ROUND).enumerate() {
            let chunks: Vec<_> = round.par_chunks(256).map(lines_of).collect();
            if index == 0 {
                // Reserve generously: unused room costs no memory, but growing copies the text.
                let bytes: usize = chunks.iter().map(String::len).sum();
                text.reserve(2 * bytes * self.entries.len().div_ceil(ENTRIES_IN_A_ROUND));
            }
            text.extend(chunks);
        }
    }

    /// Makes the text of `oaigen.lock` from that of its copy.
    pub fn with_private_lines(&self, mut text: String) -> String {
        text.truncate(text.len() - END.len());
        for path in &self.paths_awaiting_removal {
            text += &format!("unchecked {}\n", utf8_percent_encode(path, ESCAPED_IN_PATHS));
        }
        _ = write!(text, "{}", self.closings);
        text + END
    }
}

/// The hash that the public copy of this `oaigen.lock` would have. The private lines all come at
/// the end, so this needs no parsing.
pub(super) fn hash_of_public_text(text: &str) -> u64 {
    let is_private = |line: &&str| {
        let word = line.split([' ', '\n']).next().unwrap_or_default();
        ["end", "unchecked"].contains(&word) || ClosingLines::WORDS.contains(&word)
    };
    let private: usize =
        text.split_inclusive('\n').rev().take_while(is_private).map(str::len).sum();
    let mut hash = Xxh3Default::new();
    [&text[..text.len() - private], END].iter().for_each(|part| hash.update(part.as_bytes()));
    hash.digest()
}

fn write_list(f: &mut Formatter, name: &str, list: &[impl Display]) -> fmt::Result {
    let Some((first, others)) = list.split_first() else { return Ok(()) };
    [" ", name, "="].iter().try_for_each(|part| f.write_str(part))?;
    first.fmt(f)?;
    others.iter().try_for_each(|other| f.write_char(',').and_then(|()| other.fmt(f)))
}

impl Display for Build {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "build {:016x} {}", self.id, self.stamp)?;
        write_list(f, "after", &Vec::from_iter(self.after.iter().map(|id| format!("{id:016x}"))))
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "item {} {}", self.identifier, self.stamp)?;
        write_list(f, "sets", &self.sets)?;
        write_list(f, "left", &self.former_sets)?;
        write_list(f, "formats", &self.formats)?;
        write_list(f, "deleted", &self.former_formats)?;
        if !self.is_deleted() {
            write!(f, " records={:016x} content={:016x}", self.records, self.content)?;
        }
        if self.details != 0 {
            write!(f, " details={:016x}", self.details)?;
        }
        match self.files_hash {
            None => f.write_str(" files=unknown")?,
            Some(0) => {}
            Some(hash) => write!(f, " files={hash:016x}")?,
        }
        for file in &self.files {
            write!(f, " file={:016x}", file.hash)?;
            for path in &file.paths {
                write!(f, ",{}", utf8_percent_encode(path, ESCAPED_IN_PATHS))?;
            }
        }
        if self.changed != self.stamp {
            write!(f, " changed={}", self.changed)?;
        }
        write_list(f, "live", self.live_since.as_slice())?;
        f.write_str(if self.missed { " missed" } else { "" })?;
        f.write_str(if self.pending { " pending" } else { "" })
    }
}
