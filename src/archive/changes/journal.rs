//! The last changes: a numbered folder for each, with what it did and the texts that it replaced.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use chrono::Utc;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{HIDDEN_FOLDER, Version, hidden_folder};
use crate::base::error::{IoContext, Result};
use crate::base::write;

/// Older changes are forgotten, with their texts. Their scans are still kept.
pub const CHANGES_KEPT: usize = 100;
const FOLDER: &str = "changes";
const ENTRY: &str = "change.json";
const STEPS: &str = "files.json";
/// All the old texts in one file, as a file for each would make a large change slow.
const TEXTS: &str = "texts";
/// An empty file, which is written when the change is complete.
const FINISHED: &str = "finished";

/// What a change does to one file.
#[derive(Serialize, Deserialize)]
pub struct Step {
    pub path: String,
    pub before: Version,
    pub after: Version,
    /// The length of its part of [`TEXTS`]. A scan, or a file that is new, has none.
    text_length: Option<usize>,
    #[serde(skip)]
    pub old_text: Option<Vec<u8>>,
}

impl Step {
    pub fn new(path: String, before: Version, after: Version, old_text: Option<Vec<u8>>) -> Self {
        Self { path, before, after, text_length: old_text.as_ref().map(Vec::len), old_text }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub number: u64,
    /// What the history shows. An undo has the description of the change that it undoes.
    pub description: String,
    /// In seconds since 1970.
    pub time: i64,
    pub file_count: usize,
    pub first_paths: Vec<String>,
    /// The number of the change that this one undoes.
    pub undoes: Option<u64>,
    /// Whether it undoes an undo, and so makes the change again.
    pub is_redo: bool,
    #[serde(skip_deserializing)]
    pub is_finished: bool,
    #[serde(skip_deserializing)]
    pub is_undone: bool,
}

/// The last changes, the newest first. One that cannot be read is left out.
pub fn history(root: &Path) -> Vec<Entry> {
    let mut undone = HashSet::new();
    let read = |number: u64| {
        let folder = folder_of(root, number);
        let mut entry: Entry = read_json(&folder.join(ENTRY)).ok()?;
        entry.is_finished = folder.join(FINISHED).exists();
        entry.is_undone = undone.contains(&number);
        undone.extend(entry.undoes.filter(|_| entry.is_finished));
        Some(entry)
    };
    numbers(root).into_iter().filter_map(read).collect()
}

/// The number of the newest change, as text for an Undo button. Empty if there is none.
pub fn latest(root: &Path) -> String {
    numbers(root).first().map(u64::to_string).unwrap_or_default()
}

/// The number of the newest change, or 0 if there is none.
pub fn latest_number(root: &Path) -> u64 {
    numbers(root).first().copied().unwrap_or(0)
}

/// The files of all changes after the one with this number. `None` if those cannot be read.
pub fn paths_since(root: &Path, number: u64) -> Option<Vec<String>> {
    let mut paths = Vec::new();
    for later in numbers(root).into_iter().take_while(|other| *other > number) {
        let steps: Vec<Step> = read_json(&folder_of(root, later).join(STEPS)).ok()?;
        paths.extend(steps.into_iter().map(|step| step.path));
    }
    Some(paths).filter(|paths| !paths.is_empty())
}

/// Enters a change that is about to be made, and returns its number. The caller holds the lock.
pub fn begin(
    root: &Path,
    description: &str,
    undoes: Option<&Entry>,
    steps: &[Step],
) -> Result<u64> {
    let all = hidden_folder(root)?.join(FOLDER);
    fs::create_dir_all(&all).when("create", &all)?;
    let earlier = numbers(root);
    let entry = Entry {
        number: earlier.first().map_or(1, |last| last.saturating_add(1)),
        description: description.to_owned(),
        time: Utc::now().timestamp(),
        file_count: steps.len(),
        first_paths: steps.iter().take(3).map(|step| step.path.clone()).collect(),
        undoes: undoes.map(|entry| entry.number),
        is_redo: undoes.is_some_and(|entry| entry.undoes.is_some() && !entry.is_redo),
        is_finished: false,
        is_undone: false,
    };
    let texts = Vec::from_iter(steps.iter().filter_map(|step| step.old_text.as_deref())).concat();
    write::in_one_step(&folder_of(root, entry.number), |temporary| {
        fs::create_dir(temporary)?;
        write::create_and_sync(&temporary.join(TEXTS), &texts)?;
        write::create_and_sync(&temporary.join(STEPS), &serde_json::to_vec(steps)?)?;
        write::create_and_sync(&temporary.join(ENTRY), &serde_json::to_vec(&entry)?)
    })?;
    for old in earlier.into_iter().skip(CHANGES_KEPT - 1) {
        // If this fails, it is tried again at the next change, and is no reason to stop this one.
        let _ = fs::remove_dir_all(folder_of(root, old));
    }
    Ok(entry.number)
}

pub fn finish(root: &Path, number: u64) -> Result<()> {
    let mark = folder_of(root, number).join(FINISHED);
    fs::write(&mark, "").when("write", &mark)
}

/// What a change did, with the texts that it replaced.
pub fn steps(root: &Path, number: u64) -> Result<Vec<Step>> {
    let (list, texts) = (folder_of(root, number).join(STEPS), folder_of(root, number).join(TEXTS));
    let mut steps: Vec<Step> = read_json(&list).when("read", &list)?;
    let texts = fs::read(&texts).when("read", &texts)?;
    let mut rest = texts.as_slice();
    for step in &mut steps {
        let text = step.text_length.and_then(|length| rest.split_off(..length));
        step.old_text = text.map(<[u8]>::to_vec);
    }
    Ok(steps)
}

fn folder_of(root: &Path, number: u64) -> PathBuf {
    root.join(HIDDEN_FOLDER).join(FOLDER).join(number.to_string())
}

/// The highest first.
fn numbers(root: &Path) -> Vec<u64> {
    let folders = root.join(HIDDEN_FOLDER).join(FOLDER).read_dir().into_iter().flatten().flatten();
    let mut numbers: Vec<u64> =
        folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok()).collect();
    numbers.sort_unstable_by(|a, b| b.cmp(a));
    numbers
}

fn read_json<T: DeserializeOwned>(file: &Path) -> io::Result<T> {
    Ok(serde_json::from_slice(&fs::read(file)?)?)
}
