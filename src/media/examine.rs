//! Reads a file that the cache does not know, and makes what is wanted of it.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::bytes::{Bytes, HashedFile};
use super::facts::{CopyFacts, Derivative, Facts, Hidden, PageFacts, PdfFacts};
use super::failure::{self, Decoded, Failure};
use super::format::FileFormat;
use super::hidden::{self, Secret, Sought};
use super::offer::Uses;
use super::picture::{self, Copies, Page, Size};
use super::store::Store;
use super::{pdf, text};
use crate::base::error::{Error, IoContext, Result};

/// Whether the cache has all that is wanted of a file.
pub fn is_ready(facts: &Facts, uses: Uses, store: &Store) -> bool {
    let cleaned = uses.cleaning(facts).map(Derivative::Cleaned);
    let mut needed = facts.derivatives().map(|(derivative, _)| derivative).chain(cleaned);
    uses.has_copies_in(facts) && needed.all(|one| store.lists(facts.hash, one))
}

pub fn file(path: &Path, uses: Uses, store: &Store) -> Result<Arc<Facts>> {
    let (file, sample) = open(path)?;
    let bytes: &dyn Bytes = &file;
    let examination = Examination { path, file: &file, store };

    let known = if store.knows_sample(sample) { store.facts(examination.hash()?) } else { None };
    let is_usable = |facts: &Arc<Facts>| {
        uses.has_copies_in(facts)
            && facts.derivatives().all(|(one, size)| store.holds(facts.hash, one, size))
    };
    let facts = match known.filter(is_usable) {
        Some(facts) => facts,
        None => store.add(examination.facts(sample, uses)?)?,
    };
    if let Some(sought) = uses.cleaning(&facts)
        && !store.holds(facts.hash, Derivative::Cleaned(sought), facts.size)
    {
        store.put(facts.hash, Derivative::Cleaned(sought), |copy| {
            io::copy(&mut bytes.reader(0..bytes.size()), copy)?;
            let mut findings = hidden::find(bytes, None, sought)?;
            for object in facts.pdf.iter().flat_map(|pdf| &pdf.previews) {
                let mut nothing = b"null".to_vec();
                nothing.resize((object.end - object.start) as usize, b' ');
                findings.write(object.start, nothing);
            }
            findings.edits.iter().try_for_each(|edit| {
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

    fn facts(&self, sample: u64, uses: Uses) -> Result<Facts> {
        let needs_copies = uses.needs_copies();
        let bytes: &dyn Bytes = self.file;
        let head = bytes.up_to(0, FileFormat::HEAD).when("read", self.path)?;
        let format = FileFormat::of(&head);
        let is_not_unicode = format == FileFormat::Other
            && text::is_unreadable(bytes, &head).when("read", self.path)?;
        let (mut pdf, mut packed, mut first_page) = (None, None, None);
        let pages = if format == FileFormat::Pdf {
            let page = match pdf::read(bytes, needs_copies) {
                Ok(document) => {
                    pdf = Some(self.keep_text(&document)?);
                    packed = document.packed;
                    document.first_page
                }
                Err(failure) => {
                    packed = matches!(failure, Failure::TooLarge(_)).then_some(Secret::Unread);
                    needs_copies.then_some(Err(failure))
                }
            };
            // Its page is not the picture that a preview in it is of.
            page.map(|page| self.copies(&mut None, |take| take(page?)))
        } else {
            let edge = if uses.needs_zoom() { picture::ZOOM_EDGE } else { picture::ACCESS_EDGE };
            let decode =
                || self.copies(&mut first_page, |take| picture::decode(format, bytes, edge, take));
            needs_copies.then(decode)
        };
        let has_previews = pdf.as_ref().is_some_and(|pdf| !pdf.previews.is_empty());
        let search = |sought, packed: Option<Secret>| -> Result<_> {
            let found = hidden::find(bytes, first_page.as_ref(), sought).when("read", self.path)?;
            let removable = (found.secret.is_some() || has_previews).then_some(Hidden::Removable);
            Ok(found.stuck.or(packed).map(Hidden::Stuck).or(removable))
        };
        let hidden = search(Sought::All, packed)?;
        let hidden_picture = match hidden {
            Some(_) => search(Sought::Pictures, packed.filter(|it| *it == Secret::Picture))?,
            None => None,
        };
        let pages = pages.transpose()?;
        Ok(Facts {
            hash: self.hash()?,
            sample,
            size: bytes.size(),
            format,
            hidden,
            hidden_picture,
            pdf,
            is_not_unicode,
            pages,
            made_with_zoom: uses.needs_zoom(),
        })
    }

    /// Keeps the copies of each page that `decode` hands over.
    fn copies(
        &self,
        first_page: &mut Option<Copies>,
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
                first_page.get_or_insert(copies);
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
        Ok(PdfFacts { pages, text_size: text.len() as u64, previews, text: unkept })
    }
}
