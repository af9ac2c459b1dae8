//! Reads a new or changed file, finds its facts, and makes the copies that its uses need.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::bytes::{Bytes, HashedFile};
use super::facts::{CopyFacts, Derivative, Facts, PageFacts, PdfFacts};
use super::failure::{self, Decoded, Failure};
use super::format::FileFormat;
use super::hidden::{self, Flaw, Hidden};
use super::picture::{self, Page, Size};
use super::store::Store;
use super::uses::Uses;
use super::{clean, pdf, text};
use crate::base::error::{Error, IoContext, Result};

/// Whether the cache has everything that these uses need, so that the file need not be opened.
pub fn is_ready(facts: &Facts, uses: &Uses, store: &Store) -> bool {
    uses.has_copies_in(facts)
        && (facts.hidden.is_some() || !uses.needs_hidden_check())
        && uses.missing_cleaning(facts).is_none()
        && facts.derivatives().all(|(one, ..)| store.had_at_start(facts.hash, one))
}

/// Does only the work that the cache lacks. It may know the content from another name or an earlier
/// build.
pub fn file(path: &Path, uses: &Uses, store: &Store) -> Result<Arc<Facts>> {
    let (file, sample) = open(path)?;
    let bytes: &dyn Bytes = &file;
    let examination = Examination { path, file: &file, store };

    let known = if store.knows_sample(sample) { store.facts(examination.hash()?) } else { None };
    let is_usable = |facts: &Arc<Facts>| {
        uses.has_copies_in(facts)
            && facts.derivatives().all(|(one, size, _)| store.has_on_disk(facts.hash, one, size))
    };
    let mut facts = match known.filter(is_usable) {
        Some(facts) => facts,
        None => store.add(examination.facts(sample, uses)?)?,
    };
    if uses.needs_hidden_check() && facts.hidden.is_none() {
        let hidden = Some(find_hidden(bytes, facts.format).when("read", path)?);
        facts = store.add(Facts { hidden, ..Facts::clone(&facts) })?;
    }
    while let Some(cleaned) = uses.missing_cleaning(&facts) {
        let (size, hash) = clean::make(bytes, &facts, cleaned, store, path)?;
        let mut more = Facts::clone(&facts);
        more.cleaned.push((cleaned, size, hash));
        facts = store.add(more)?;
    }
    Ok(facts)
}

fn find_hidden(bytes: &dyn Bytes, format: FileFormat) -> io::Result<Hidden> {
    let found = hidden::find(bytes)?;
    let can_be_stripped = matches!(format, FileFormat::Jpeg | FileFormat::Png | FileFormat::Webp);
    let is_unparsed = can_be_stripped && clean::stripped(bytes).is_none();
    Ok(Hidden {
        location: found.location,
        flaw: found.flaw.or(is_unparsed.then_some(Flaw::Unparsed)),
        has_previews: !found.previews.is_empty(),
    })
}

/// Opens the file, and computes its [`Facts::sample`].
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
            && text::is_not_unicode(bytes, &head).when("read", self.path)?;
        let hidden = || find_hidden(bytes, format).when("read", self.path);
        let (hidden, pdf, pages) = if format == FileFormat::Pdf {
            let mut hidden = hidden()?;
            let (pdf, first_page) = self.read_pdf(&mut hidden, needs_copies)?;
            (Some(hidden), pdf, first_page.map(|page| self.copies(|take| take(page?))))
        } else {
            let hidden = uses.needs_hidden_check().then(hidden).transpose()?;
            let edge = if uses.needs_zoom() { picture::ZOOM_EDGE } else { picture::ACCESS_EDGE };
            let copies = || self.copies(|take| picture::decode(format, bytes, edge, take));
            (hidden, None, needs_copies.then(copies))
        };
        Ok(Facts {
            hash: self.hash()?,
            sample,
            size: bytes.size(),
            format,
            hidden,
            cleaned: Vec::new(),
            pdf,
            is_not_unicode,
            pages: pages.transpose()?,
            made_with_zoom: uses.needs_zoom(),
        })
    }

    /// Returns a PDF's facts and its first page. What only a PDF reader can find, such as an
    /// unapplied redaction, is added to `hidden`.
    fn read_pdf(
        &self,
        hidden: &mut Hidden,
        needs_picture: bool,
    ) -> Result<(Option<PdfFacts>, Option<Decoded<Page>>)> {
        match pdf::read(self.file, needs_picture) {
            Ok(document) => {
                hidden.location = hidden.location.max(document.packed_location);
                hidden.has_previews |= !document.previews.is_empty();
                hidden.flaw = document.flaw;
                Ok((Some(self.keep_text(&document)?), document.first_page))
            }
            Err(failure) => {
                hidden.flaw = Some(Flaw::Unparsed);
                Ok((None, Some(Err(failure))))
            }
        }
    }

    /// Puts in the cache the copies of each page that `decode` hands over. The outer error is that
    /// the cache cannot be written, and the inner one that the file cannot be decoded.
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
        let text = document.text.trim();
        if !text.is_empty() {
            self.store
                .put(self.hash()?, Derivative::Text, |file| file.write_all(text.as_bytes()))?;
        }
        let unsaved_text = (!self.store.may_write()).then(|| text.into());
        let (text_size, text_hash) = (text.len() as u64, xxh3_64(text.as_bytes()));
        Ok(PdfFacts { text_size, text_hash, previews: document.previews.clone(), unsaved_text })
    }
}
