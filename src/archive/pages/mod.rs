//! An item's files as one list of pages, in whatever way the item names them.

mod editing;

use std::path::Path;

pub use self::editing::{Editing, Surroundings};
use super::changes::{self, Version};
use super::{ArchiveItem, Files, Target, edit};
use crate::base::diagnostic::{Position, Refusal};
use crate::base::error::{Error, Result};
use crate::base::source;
use crate::base::xml::XmlText;
use crate::model::layout::FILES;
use crate::model::{Detail, Key, LocalFile, Settings, Value};

/// A longer transcript can still be replaced or removed, but not typed in.
const LONGEST_TYPED_TRANSCRIPT: u64 = source::MEGABYTE;

pub struct Pages {
    /// The version of the item's file that the pages were read from.
    pub version: Version,
    text: String,
    pub list: Vec<Page>,
    pub thumbnail: Option<Page>,
    /// Each value that names a folder, with the values that would name its pages one by one.
    albums: Vec<(Value, Vec<Value>)>,
}

#[derive(Clone)]
pub struct Page {
    /// Names this one file, even where the item names only its folder.
    pub value: Value,
    /// `None` for a file that is missing, or on another site.
    pub file: Option<LocalFile>,
    pub transcript: Option<LocalFile>,
    /// Whether the defaults of the item's folder name it.
    pub is_inherited: bool,
}

impl Pages {
    /// The item's own file is read again, as it may have changed since `item` was.
    pub fn read(item: &ArchiveItem, files: &Files, settings: &Settings) -> Result<Self> {
        let version = Version::of_file(&item.path)?;
        let text = edit::text_of(&item.path)?;
        let own = edit::read(&text).ok_or_else(|| {
            let cause = "the pages cannot be shown or changed while this file has errors";
            refused(&item.path, Refusal::new(cause, "correct those first"))
        })?;
        let values_of = |key: Key| -> Vec<&Value> {
            match own.values.iter().any(|value| value.key == key) {
                true => own.values.iter().filter(|value| value.key == key).collect(),
                false => item.all(key).filter(|value| value.defaults().is_some()).collect(),
            }
        };
        let local = |text: &str| match files.resolve(text, settings) {
            Ok(Target::File(file)) => Some(file.clone()),
            _ => None,
        };
        let page = |value: &Value| Page {
            value: value.clone(),
            file: local(&value.text),
            transcript: value.detail(Detail::Transcript).and_then(local),
            is_inherited: value.defaults().is_some(),
        };
        let (mut list, mut albums) = (Vec::new(), Vec::new());
        for value in values_of(Key::File) {
            match files.resolve(&value.text, settings) {
                Ok(Target::Folder(scans, _)) if value.details().is_empty() => {
                    let names = scans.iter().filter_map(|scan| XmlText::new(name_of(scan)).ok());
                    let values = Vec::from_iter(names.map(|text| Value { text, ..value.clone() }));
                    list.extend(values.iter().map(page));
                    albums.push((value.clone(), values));
                }
                _ => list.push(page(value)),
            }
        }
        let thumbnail = values_of(Key::Thumbnail).pop().map(page);
        Ok(Self { version, text, list, thumbnail, albums })
    }
}

impl Page {
    /// The page's scan and its transcript, if the archive has them.
    pub fn files(&self) -> impl Iterator<Item = &LocalFile> {
        self.file.iter().chain(&self.transcript)
    }

    /// The text of its transcript and the version of that file, or an empty text if it has none.
    /// `None` if the transcript is missing, on another site, very long, or not text.
    pub fn typed_transcript(&self, root: &Path) -> Option<(String, Version)> {
        if self.value.detail(Detail::Transcript).is_none() {
            return Some((String::new(), Version::absent()));
        }
        let path = changes::inside(root, &self.transcript.as_ref()?.path).ok()?;
        let bytes = source::bytes(&path, LONGEST_TYPED_TRANSCRIPT).ok()?;
        Some((source::decode(&path, &bytes).ok()?.into_owned(), Version::of(&bytes)))
    }
}

/// Whether the item has this file as a page, a transcript or its thumbnail, under any name.
pub fn uses(item: &ArchiveItem, file: &LocalFile) -> bool {
    let thumbnail = item.thumbnail.iter().flat_map(|thumbnail| &thumbnail.local);
    item.scans_and_transcripts()
        .chain(thumbnail)
        .any(|own| own.source.as_os_str() == file.source.as_os_str())
}

/// The path by which an item names the file.
pub fn name_of(file: &LocalFile) -> &str {
    file.path.strip_prefix(FILES).unwrap_or(&file.path).trim_start_matches('/')
}

fn refused(path: &Path, refusal: Refusal) -> Error {
    refusal.at(path, Position::START).into()
}
