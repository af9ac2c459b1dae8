//! Collects edits to several files, checks them all, and only then makes them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::journal::{self, Entry, Step};
use super::{HIDDEN_FOLDER, Version, apply, inside, is_text, lock_soon};
use crate::base::error::{IoContext, Result};

#[must_use]
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Saved,
    /// Every file was already as it should be.
    Unchanged,
    /// The file at this path is not the version that was expected, so nothing was written.
    Stale(String),
}

/// Edits to several files that are made together. Paths are below the archive's folder, with `/`
/// between their parts.
pub struct Change {
    root: PathBuf,
    description: String,
    pub(super) undoes: Option<Entry>,
    edits: BTreeMap<String, Edit>,
}

#[derive(Default)]
struct Edit {
    /// The version that the file must have before the change. `None` accepts any version, and is
    /// for a file that is being renamed.
    expected: Option<Version>,
    content: Content,
}

#[derive(Default)]
pub(super) enum Content {
    /// The file is removed.
    #[default]
    Nothing,
    Bytes(Vec<u8>),
    /// A temporary file, which is moved into place.
    Moved(PathBuf),
    /// A scan in `kept/`, which is copied back.
    Kept(PathBuf),
    /// The bytes that the file at this other path has before the change.
    Renamed(String),
}

impl Change {
    /// The description is what the history shows.
    pub fn new(root: &Path, description: impl Into<String>) -> Self {
        let (root, description) = (root.to_owned(), description.into());
        Self { root, description, undoes: None, edits: BTreeMap::new() }
    }

    pub fn write(&mut self, path: &str, expected: Version, bytes: impl Into<Vec<u8>>) {
        self.put(path, expected, Content::Bytes(bytes.into()));
    }

    pub fn move_in(&mut self, temporary: &Path, path: &str, expected: Version) {
        self.put(path, expected, Content::Moved(temporary.to_owned()));
    }

    pub fn remove(&mut self, path: &str, expected: Version) {
        self.edits.entry(path.to_owned()).or_default().expected = Some(expected);
    }

    /// All the renames of a change happen as if at once, so two files can swap their names.
    pub fn rename(&mut self, from: &str, to: &str) {
        // If another rename has `from` as its target, that one expected no file there. But there is
        // one, and this rename moves it away.
        self.edits.entry(from.to_owned()).or_default().expected.take_if(|it| it.is_absent());
        self.put(to, Version::absent(), Content::Renamed(from.to_owned()));
    }

    /// `expected` is ignored if the change already removes or renames the file at this path.
    pub(super) fn put(&mut self, path: &str, expected: Version, content: Content) {
        let new = || Edit { expected: Some(expected), content: Content::Nothing };
        self.edits.entry(path.to_owned()).or_insert_with(new).content = content;
    }

    /// Takes the archive's lock, so that no build or import sees only a part of the change.
    pub fn commit(self) -> Result<Outcome> {
        let Self { root, description, undoes, edits } = self;
        // `record` holds this lock while an import runs. Without it, our edits would be recorded as
        // part of that import.
        let hidden = root.join(HIDDEN_FOLDER);
        let _recording = hidden.is_dir().then(|| lock_soon(&hidden)).transpose()?;
        let _lock = lock_soon(&root)?;

        let edits = edits.into_par_iter().map(|(path, edit)| prepare(&root, path, edit));
        let (mut steps, mut contents) = (Vec::new(), Vec::new());
        for prepared in edits.collect::<Result<Vec<_>>>()? {
            match prepared {
                Prepared::Stale(path) => return Ok(Outcome::Stale(path)),
                Prepared::Unchanged => {}
                Prepared::Ready(step, content) => {
                    steps.push(step);
                    contents.push(content);
                }
            }
        }
        if steps.is_empty() {
            return Ok(Outcome::Unchanged);
        }
        apply::keep_scans(&root, &steps, &contents)?;
        let number = journal::begin(&root, &description, undoes.as_ref(), &steps)?;
        apply::in_order(&root, &steps, &contents)?;
        journal::finish(&root, number)?;
        Ok(Outcome::Saved)
    }
}

enum Prepared {
    Ready(Step, Content),
    Unchanged,
    Stale(String),
}

fn prepare(root: &Path, path: String, edit: Edit) -> Result<Prepared> {
    let (before, old_text) = read(root, &path)?;
    let (after, content) = match edit.content {
        Content::Nothing => (Version::absent(), edit.content),
        Content::Bytes(ref bytes) => (Version::of(bytes), edit.content),
        Content::Moved(ref file) | Content::Kept(ref file) => {
            file.metadata().when("read", file)?;
            (Version::of_file(file)?, edit.content)
        }
        Content::Renamed(from) => match read(root, &from)? {
            (version, _) if version.is_absent() => return Ok(Prepared::Stale(from)),
            (version, Some(text)) => (version, Content::Bytes(text)),
            (version, None) => (version, Content::Renamed(from)),
        },
    };
    Ok(if before == after {
        Prepared::Unchanged
    } else if edit.expected.is_some_and(|expected| expected != before) {
        Prepared::Stale(path)
    } else {
        Prepared::Ready(Step::new(path, before, after, old_text), content)
    })
}

/// The present version of a file, and its bytes if it is a text.
fn read(root: &Path, path: &str) -> Result<(Version, Option<Vec<u8>>)> {
    let file = inside(root, path)?;
    if !is_text(path) || !file.is_file() {
        return Ok((Version::of_file(&file)?, None));
    }
    let text = fs::read(&file).when("read", &file)?;
    Ok((Version::of(&text), Some(text)))
}
