//! Reads the words in a file, for the catalogue's search.

mod alto;
mod markup;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::bytes::{Bytes, HashedFile};
use super::collection::Source;
use super::facts::{Derivative, Facts};
use super::store::Store;
use crate::base::error::{IoContext, Result};
use crate::base::write;

pub use markup::Markup;

/// How much of one file's text is read: about ten thousand pages.
pub const MAX_TEXT: usize = 20 << 20;

pub enum TextSource {
    File(PathBuf, Markup),
    InMemory(Arc<str>),
    Cached(Box<CachedText>),
}

/// The text of a PDF, as the cache has it.
pub struct CachedText {
    path: PathBuf,
    hash: u64,
    pdf: PathBuf,
    may_write: bool,
}

impl TextSource {
    pub fn of(source: &Source, facts: &Facts, named: Option<&str>, store: &Store) -> Option<Self> {
        if let Some(pdf) = &facts.pdf {
            if pdf.text_size == 0 {
                return None;
            }
            let kept = || {
                Self::Cached(Box::new(CachedText {
                    path: store.path(facts.hash, Derivative::Text),
                    hash: pdf.text_hash,
                    pdf: store.locate(source),
                    may_write: store.may_write(),
                }))
            };
            return Some(pdf.unsaved_text.clone().map_or_else(kept, Self::InMemory));
        }
        Markup::of(named).map(|markup| Self::File(store.locate(source), markup))
    }

    pub fn read(&self) -> Result<String> {
        Ok(match self {
            Self::InMemory(text) => text.to_string(),
            Self::Cached(cached) => cached.read()?,
            Self::File(path, markup) => markup.words(start_of(path)?),
        })
    }
}

impl CachedText {
    /// If the cache's file is damaged, the text is taken from the PDF again.
    fn read(&self) -> Result<String> {
        let mut text = fs::read(&self.path).unwrap_or_default();
        if xxh3_64(&text) != self.hash {
            let file = HashedFile::open(&self.pdf).when("read", &self.pdf)?;
            let document = super::pdf::read(&file, false).unwrap_or_default();
            text = document.text.trim().into();
            if self.may_write {
                write::replace(&self.path, &text)?;
            }
        }
        Ok(decoded(&text[..text.len().min(MAX_TEXT)]))
    }
}

/// Whether a file is in an encoding other than Unicode, so that reading it would lose letters.
pub fn is_not_unicode(bytes: &dyn Bytes, head: &[u8]) -> io::Result<bool> {
    if encoding_rs::Encoding::for_bom(head).is_some() {
        return Ok(false);
    }
    let is_broken = |start: &[u8]| {
        let may_be_cut = (start.len() as u64) < bytes.size();
        str::from_utf8(start).is_err_and(|error| error.error_len().is_some() || !may_be_cut)
    };
    // Many zero bytes mean UTF-16 without a byte order mark. A few stray ones are simply left out.
    let has_many_nuls = 8 * memchr::memchr_iter(0, head).count() > head.len();
    Ok(has_many_nuls || is_broken(head) || is_broken(&bytes.up_to(0, MAX_TEXT as u64)?))
}

fn start_of(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_TEXT as u64).read_to_end(&mut bytes))
        .when("read", path)?;
    Ok(decoded(&bytes))
}

fn decoded(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace('\0', "")
}
