//! Reads any version of the ledger. A git merge keeps the lines of both sides, so lines may be
//! repeated or out of order.

use std::collections::hash_map;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use rayon::prelude::*;

use super::history::Build;
use super::merge::add_format;
use super::sources::{self, Source};
use super::{COPY, ClosingLines, Entry, Ledger, PublishedFile, VERSION};
use crate::base::diagnostic::{self, Diagnostic, Faults, Position};
use crate::base::error::Result;
use crate::base::xml::XmlText;
use crate::model::oai::{Datestamp, FormatName, Prefix, SetSpec};

const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "=======", ">>>>>>>", "|||||||"];

impl Ledger {
    /// `path` is used only in messages.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let remedy = if path.ends_with(COPY) {
            "this is the copy in a publication: if oaigen.lock is whole, delete the copy".to_owned()
        } else {
            format!(
                "restore it with `git checkout oaigen.lock`, or from the copy at {COPY} in public/ or on the live site"
            )
        };
        let mut lines = text.lines().map(str::trim).zip(1..);
        let version = check_version(lines.next().map_or("", |(line, _)| line), path, &remedy)?;

        let mut faults = Faults::of(path);
        let mut ledger = Self { built: true, ..Self::default() };
        let damaged = "this line of the ledger is damaged";
        let (mut items, mut has_end, mut last) = (Vec::new(), false, 1);
        for (line, number) in lines {
            let at = Position::new(number, 1);
            (has_end, last) = (has_end || line == "end", number);
            if line.starts_with("item ") {
                items.push((line, at));
            } else if CONFLICT_MARKERS.iter().any(|marker| line.starts_with(marker)) {
                let remedy = "delete the marker lines and keep the lines of both sides; the next build settles them\n\
                              with the line `oaigen.lock merge=union` in .gitattributes, git does this itself";
                faults.add(at, "the ledger has a git conflict marker", remedy);
            } else if ledger.read_line(line).is_none() {
                faults.add(at, damaged, &remedy);
            }
        }
        let entries = items
            .par_iter()
            .map_init(Cache::default, |cache, (line, _)| ledger.read_entry(line, version, cache));
        let entries: Vec<_> = entries.collect();
        for (_, (_, at)) in entries.iter().zip(items).filter(|(entry, _)| entry.is_none()) {
            faults.add(at, damaged, &remedy);
        }
        // Unlike `flatten`, `map_while` reuses the list's memory. Any `None` is an error above.
        ledger.entries = entries.into_iter().map_while(|entry| entry).collect();
        if ledger.repository_id.is_empty() || !has_end {
            faults.add(Position::new(last, 1), "a part of the ledger is missing", &remedy);
        }
        diagnostic::fail_on_errors(faults.found)?;
        ledger.merge_duplicates();
        if version == 1 && ledger.built {
            ledger.earliest = Some(ledger.earliest_stamp());
        }
        Ok(ledger)
    }

    /// Reads any line but an item's, and returns `None` if it is damaged.
    fn read_line(&mut self, line: &str) -> Option<()> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let rest = XmlText::new(rest).ok().filter(|rest| !rest.contains('\n'))?;
        match word {
            "" | "#" | "end" => {}
            "imported" => self.built = false,
            "repository" => self.repository_id = rest.to_string(),
            "oaigen-ledger" => _ = version_of(line).filter(|version| *version <= VERSION)?,
            "earliest" => {
                self.earliest = self.earliest.into_iter().chain([rest.parse().ok()?]).min()
            }
            "build" => _ = self.history.0.insert(read_build(&rest)?),
            "unchecked" => _ = self.paths_awaiting_removal.insert(read_path(&rest)?),
            _ if ClosingLines::WORDS.contains(&word) => self.closings.read(word, &rest)?,
            "source" => {
                let [name, hash, changed] = rest.split(' ').collect::<Vec<_>>()[..] else {
                    return None;
                };
                let source = Source { hash: read_hash(hash)?, changed: changed.parse().ok()? };
                self.sources.keep_later(sources::NAMES.into_iter().find(|it| *it == name)?, source);
            }
            "set" => {
                let (spec, name) = rest.split_once(' ').unwrap_or((&rest, ""));
                self.sets.insert(spec.parse().ok()?, name.to_owned());
            }
            "format" | "unlisted" => {
                let [prefix, namespace, schema] = rest.split(' ').collect::<Vec<_>>()[..] else {
                    return None;
                };
                let (namespace, schema) = (namespace.to_owned(), schema.to_owned());
                let formats =
                    if word == "format" { &mut self.formats } else { &mut self.unlisted_formats };
                add_format(
                    formats,
                    &FormatName { prefix: prefix.parse().ok()?, namespace, schema },
                );
            }
            _ => return None,
        }
        Some(())
    }

    fn read_entry<'a>(&self, line: &'a str, version: u32, cache: &mut Cache<'a>) -> Option<Entry> {
        let mut words = line.split_ascii_whitespace().skip(1);
        let mut time = |text| cached(&mut cache.times, text, |text| text.parse().ok());
        let mut entry = Entry::blank(words.next()?.parse().ok()?, time(words.next()?)?);
        let formats = |list: &str| {
            let listed = |prefix| {
                self.formats
                    .iter()
                    .chain(&self.unlisted_formats)
                    .find(|format| format.prefix.as_str() == prefix)
            };
            list.split(',')
                .map(|prefix| Some(listed(prefix)?.prefix.clone()))
                .collect::<Option<_>>()
        };
        let sets = |list: &str| {
            list.split(',').map(|spec| SetSpec::from_str(spec).ok()).collect::<Option<_>>()
        };
        let mut formats = |list| cached(&mut cache.formats, list, formats);
        let mut sets = |list| cached(&mut cache.sets, list, sets);
        for word in words {
            match word.split_once('=').unwrap_or((word, "")) {
                ("sets", list) => entry.sets = sets(list)?,
                ("left", list) => entry.former_sets = sets(list)?,
                ("formats", list) => entry.formats = formats(list)?,
                ("deleted", list) => entry.former_formats = formats(list)?,
                ("records", digits) => entry.records = read_hash(digits)?,
                ("content", digits) => entry.content = read_hash(digits)?,
                ("details", digits) => entry.details = read_hash(digits)?,
                ("files", "unknown") => entry.files_hash = None,
                ("files", digits) => entry.files_hash = Some(read_hash(digits)?),
                ("file", list) => entry.files.push(read_file(list)?),
                ("changed", text) => entry.changed = time(text)?,
                ("live", text) => entry.live_since = Some(time(text)?),
                ("missed", "") => entry.missed = true,
                ("pending", "") => entry.pending = true,
                _ => return None,
            }
        }
        if version == 1 && !entry.is_deleted() && entry.files.is_empty() {
            entry.files_hash = None;
        }
        let is_whole =
            if entry.is_deleted() { !entry.former_formats.is_empty() } else { entry.content != 0 };
        is_whole.then_some(entry)
    }
}

/// The times and lists that earlier lines had, by their text. Each is parsed only once, and the
/// entries share it.
#[derive(Default)]
struct Cache<'a> {
    times: HashMap<&'a str, Datestamp>,
    sets: HashMap<&'a str, Arc<[SetSpec]>>,
    formats: HashMap<&'a str, Arc<[Prefix]>>,
}

fn cached<'a, T: Clone>(
    cache: &mut HashMap<&'a str, T>,
    text: &'a str,
    read: impl FnOnce(&'a str) -> Option<T>,
) -> Option<T> {
    Some(match cache.entry(text) {
        hash_map::Entry::Occupied(known) => known.get().clone(),
        hash_map::Entry::Vacant(new) => new.insert(read(text)?).clone(),
    })
}

pub(super) fn read_hash(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 16)
}

/// The path will be joined to the site's address and to `public/`, so it must not lead out of them.
fn read_path(word: &str) -> Option<String> {
    let path = percent_decode_str(word).decode_utf8().ok()?;
    path.split('/').all(|part| !matches!(part, "" | "..")).then(|| path.into_owned())
}

fn read_file(list: &str) -> Option<PublishedFile> {
    let (digits, paths) = list.split_once(',')?;
    let paths = paths.split(',').map(read_path).collect::<Option<_>>()?;
    Some(PublishedFile { hash: read_hash(digits)?, paths })
}

fn read_build(text: &str) -> Option<Build> {
    let (id, rest) = text.split_once(' ')?;
    let (stamp, after) = rest.split_once(" after=").unwrap_or((rest, ""));
    let after = after.split_terminator(',').map(read_hash).collect::<Option<_>>()?;
    Some(Build { stamp: stamp.parse().ok()?, id: read_hash(id)?, after })
}

fn version_of(first_line: &str) -> Option<u32> {
    first_line.trim().strip_prefix("oaigen-ledger ")?.parse().ok()
}

pub fn is_from_newer_release(text: &str) -> bool {
    text.lines().next().and_then(version_of).is_some_and(|version| version > VERSION)
}

fn check_version(first_line: &str, path: &Path, remedy: &str) -> Result<u32, Diagnostic> {
    let refuse = |cause: &str, remedy| Err(Diagnostic::error(path, Position::START, cause, remedy));
    match version_of(first_line) {
        Some(version @ 1..=VERSION) => Ok(version),
        Some(newer) if newer > VERSION => {
            refuse("a newer oaigen wrote this ledger", "upgrade oaigen")
        }
        _ if first_line.starts_with(CONFLICT_MARKERS[0]) => {
            refuse("the ledger has a git conflict marker", remedy)
        }
        _ => refuse("this is not a ledger: its first line is damaged", remedy),
    }
}
