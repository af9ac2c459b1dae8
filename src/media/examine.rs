//! Reads a file that the cache does not know, and makes what is wanted of it.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::bytes::{Bytes, HashedFile};
use super::facts::{CopyFacts, Derivative, Facts, PageFacts, PdfFacts};
use super::failure::{self, Decoded, Failure};
use super::format::FileFormat;
use super::hidden::{self, Flaw, Hidden};
use super::offer::Uses;
use super::picture::{self, Page, Size};
use super::store::Store;
use super::{clean, pdf, text};
use crate::base::error::{Error, IoContext, Result};

/// Whether the cache has all that is wanted of a file.
pub fn is_ready(facts: &Facts, uses: &Uses, store: &Store) -> bool {
    uses.has_copies_in(facts)
        && (facts.hidden.is_some() || !uses.needs_search())
        && uses.missing_cleaning(facts).is_none()
        && facts.derivatives().all(|(one, ..)| store.lists(facts.hash, one))
}

pub fn file(path: &Path, uses: &Uses, store: &Store) -> Result<Arc<Facts>> {
    let (file, sample) = open(path)?;
    let bytes: &dyn Bytes = &file;
    let examination = Examination { path, file: &file, store };

    let known = if store.knows_sample(sample) { store.facts(examination.hash()?) } else { None };
    let is_usable = |facts: &Arc<Facts>| {
        uses.has_copies_in(facts)
            && facts.derivatives().all(|(one, size, _)| store.holds(facts.hash, one, size))
    };
    let mut facts = match known.filter(is_usable) {
        Some(facts) => facts,
        None => store.add(examination.facts(sample, uses)?)?,
    };
    if uses.needs_search() && facts.hidden.is_none() {
        let hidden = Some(search(bytes, facts.format).when("read", path)?);
        facts = store.add(Facts { hidden, ..Facts::clone(&facts) })?;
    }
    while let Some(cleaned) = uses.missing_cleaning(&facts) {
        let (size, hash) = clean::keep(bytes, &facts, cleaned, store, path)?;
        let mut more = Facts::clone(&facts);
        more.cleaned.push((cleaned, size, hash));
        facts = store.add(more)?;
    }
    Ok(facts)
}

fn search(bytes: &dyn Bytes, format: FileFormat) -> io::Result<Hidden> {
    let found = hidden::find(bytes)?;
    let can_be_stripped = matches!(format, FileFormat::Jpeg | FileFormat::Png | FileFormat::Webp);
    let is_unparsed = can_be_stripped && clean::stripped(bytes).is_none();
    Ok(Hidden {
        location: found.location,
        flaw: found.flaw.or(is_unparsed.then_some(Flaw::Unparsed)),
        has_previews: !found.previews.is_empty(),
    })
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

    fn facts(&self, sample: u64, uses: &Uses) -> Result<Facts> {
        let needs_copies = uses.needs_copies();
        let bytes: &dyn Bytes = self.file;
        let head = bytes.up_to(0, FileFormat::HEAD).when("read", self.path)?;
        let format = FileFormat::of(&head);
        let is_not_unicode = format == FileFormat::Other
            && text::is_unreadable(bytes, &head).when("read", self.path)?;
        let (mut pdf, mut hidden) = (None, None);
        if format == FileFormat::Pdf || uses.needs_search() {
            hidden = Some(search(bytes, format).when("read", self.path)?);
        }
        let pages = if let Some(hidden) = hidden.as_mut().filter(|_| format == FileFormat::Pdf) {
            let page = match pdf::read(bytes, needs_copies) {
                Ok(document) => {
                    pdf = Some(self.keep_text(&document)?);
                    hidden.location = hidden.location.max(document.packed);
                    hidden.has_previews |= !document.previews.is_empty();
                    hidden.flaw = document.flaw;
                    document.first_page
                }
                Err(failure) => {
                    hidden.flaw = Some(Flaw::Unparsed);
                    Some(Err(failure))
                }
            };
            page.map(|page| self.copies(|take| take(page?)))
        } else {
            let edge = if uses.needs_zoom() { picture::ZOOM_EDGE } else { picture::ACCESS_EDGE };
            needs_copies.then(|| self.copies(|take| picture::decode(format, bytes, edge, take)))
        };
        let pages = pages.transpose()?;
        Ok(Facts {
            hash: self.hash()?,
            sample,
            size: bytes.size(),
            format,
            hidden,
            cleaned: Vec::new(),
            pdf,
            is_not_unicode,
            pages,
            made_with_zoom: uses.needs_zoom(),
        })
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
                    zoom: copies
                        .zoom
                        .as_ref()
                        .map(|zoom| keep(Derivative::Zoom(number), zoom))
                        .transpose()?,
                    access: keep(Derivative::Access(number), &copies.access)?,
                    thumbnail: keep(Derivative::Thumbnail(number), &copies.thumbnail)?,
                });
                Ok(())
            })
        });
        disk_error.map_or(Ok(decoded.map(|()| pages)), Err::<_, Error>)
    }

    fn keep_copy(
        &self,
        derivative: Derivative,
        (pixels, jpeg): &(Size, Vec<u8>),
    ) -> Result<CopyFacts> {
        self.store.put(self.hash()?, derivative, |file| file.write_all(jpeg))?;
        Ok(CopyFacts { pixels: *pixels, size: jpeg.len() as u64, hash: xxh3_64(jpeg) })
    }

    fn keep_text(&self, document: &pdf::Document) -> Result<PdfFacts> {
        let (pages, previews) = (document.pages, document.previews.clone());
        let text = document.text.trim();
        if !text.is_empty() {
            self.store
                .put(self.hash()?, Derivative::Text, |file| file.write_all(text.as_bytes()))?;
        }
        let unkept = (!self.store.may_write()).then(|| text.into());
        let (text_size, text_hash) = (text.len() as u64, xxh3_64(text.as_bytes()));
        Ok(PdfFacts { pages, text_size, text_hash, previews, text: unkept })
    }
}
