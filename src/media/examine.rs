//! Reads a file that the cache does not know, and makes what is wanted of it.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::bytes::{Bytes, HashedFile};
use super::facts::{CopyFacts, Derivative, Facts, Location, PageFacts, PdfFacts};
use super::failure::{self, Decoded, Failure};
use super::format::FileFormat;
use super::offer::Uses;
use super::picture::{self, Page, Size};
use super::store::Store;
use super::{location, pdf};
use crate::base::error::{Error, IoContext, Result};

/// Whether the cache has all that is wanted of a file.
pub fn is_ready(facts: &Facts, uses: Uses, store: &Store) -> bool {
    let cleaned = uses.needs_cleaning(facts).then_some(Derivative::WithoutLocation);
    let mut needed = facts.derivatives().map(|(derivative, _)| derivative).chain(cleaned);
    (facts.pages.is_some() || !uses.needs_copies())
        && needed.all(|one| store.lists(facts.hash, one))
}

pub fn file(path: &Path, uses: Uses, store: &Store) -> Result<Arc<Facts>> {
    let (file, sample) = open(path)?;
    let bytes: &dyn Bytes = &file;
    let examination = Examination { path, file: &file, store };

    let known = if store.knows_sample(sample) { store.facts(examination.hash()?) } else { None };
    let is_usable = |facts: &Arc<Facts>| {
        (facts.pages.is_some() || !uses.needs_copies())
            && facts.derivatives().all(|(one, size)| store.holds(facts.hash, one, size))
    };
    let facts = match known.filter(is_usable) {
        Some(facts) => facts,
        None => store.add(examination.facts(sample, uses.needs_copies())?)?,
    };
    let cleaned = Derivative::WithoutLocation;
    if uses.needs_cleaning(&facts) && !store.holds(facts.hash, cleaned, facts.size) {
        store.put(facts.hash, cleaned, |copy| {
            io::copy(&mut bytes.reader(0..bytes.size()), copy)?;
            location::find(bytes)?.edits.iter().try_for_each(|edit| {
                copy.seek(SeekFrom::Start(edit.at))?;
                copy.write_all(&edit.bytes)
            })
        })?;
    }
    Ok(facts)
}

/// The file's hash, if its sample is that of a file in the cache.
pub fn hash_if_known(path: &Path, store: &Store) -> Result<Option<u64>> {
    let (file, sample) = open(path)?;
    store.knows_sample(sample).then(|| file.hash().when("read", path)).transpose()
}

/// The file, and its [`Facts::sample`].
fn open(path: &Path) -> Result<(HashedFile, u64)> {
    const SAMPLE: u64 = 4096;
    let file = HashedFile::open(path).when("read", path)?;
    let middle = (&file as &dyn Bytes).up_to(file.size() / 2, SAMPLE).when("read", path)?;
    let sample = xxh3_64_with_seed(&middle, file.size());
    Ok((file, sample))
}

struct Examination<'a> {
    path: &'a Path,
    file: &'a HashedFile,
    store: &'a Store,
}

impl Examination<'_> {
    fn hash(&self) -> Result<u64> {
        self.file.hash().when("read", self.path)
    }

    fn facts(&self, sample: u64, needs_copies: bool) -> Result<Facts> {
        let bytes: &dyn Bytes = self.file;
        let format = FileFormat::of(&bytes.up_to(0, FileFormat::HEAD).when("read", self.path)?);
        let (mut pdf, mut has_packed_position) = (None, false);
        let pages = if format == FileFormat::Pdf {
            let first_page = match pdf::read(bytes, needs_copies) {
                Ok(document) => {
                    pdf = Some(self.keep_text(document.pages, document.text.trim())?);
                    has_packed_position = document.has_packed_position;
                    document.first_page
                }
                Err(failure) => needs_copies.then_some(Err(failure)),
            };
            first_page.map(|page| self.copies(|take| take(page?)))
        } else {
            needs_copies.then(|| self.copies(|take| picture::decode(format, bytes, take)))
        };
        let findings = location::find(bytes).when("read", self.path)?;
        let location = if findings.is_stuck || has_packed_position {
            Some(Location::Stuck)
        } else {
            findings.has_position.then_some(Location::Removable)
        };
        let pages = pages.transpose()?;
        Ok(Facts { hash: self.hash()?, sample, size: bytes.size(), format, location, pdf, pages })
    }

    /// Keeps the copies of each page that `decode` hands over.
    fn copies(
        &self,
        decode: impl FnOnce(&mut dyn FnMut(Page) -> Decoded<()>) -> Decoded<()>,
    ) -> Result<Decoded<Vec<PageFacts>>> {
        let (mut pages, mut disk_error) = (Vec::new(), None);
        let decoded = failure::without_panic(|| {
            decode(&mut |page| {
                let (copies, number) = (page.into_copies()?, pages.len() + 1);
                let mut keep = |derivative, copy| {
                    self.keep_copy(derivative, copy).map_err(|error| {
                        disk_error = Some(error);
                        Failure::Damaged
                    })
                };
                pages.push(PageFacts {
                    pixels: copies.full_size,
                    access: keep(Derivative::Access(number), copies.access)?,
                    thumbnail: keep(Derivative::Thumbnail(number), copies.thumbnail)?,
                });
                Ok(())
            })
        });
        disk_error.map_or(Ok(decoded.map(|()| pages)), Err::<_, Error>)
    }

    fn keep_copy(
        &self,
        derivative: Derivative,
        (pixels, jpeg): (Size, Vec<u8>),
    ) -> Result<CopyFacts> {
        self.store.put(self.hash()?, derivative, |file| file.write_all(&jpeg))?;
        Ok(CopyFacts { pixels, size: jpeg.len() as u64, hash: xxh3_64(&jpeg) })
    }

    fn keep_text(&self, pages: usize, text: &str) -> Result<PdfFacts> {
        if !text.is_empty() {
            self.store
                .put(self.hash()?, Derivative::Text, |file| file.write_all(text.as_bytes()))?;
        }
        let unkept = (!self.store.may_write()).then(|| text.into());
        Ok(PdfFacts { pages, text_size: text.len() as u64, text: unkept })
    }
}
