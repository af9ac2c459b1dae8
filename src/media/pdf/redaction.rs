//! Finds failed redactions, which have left in a PDF what they were meant to remove.

use std::sync::{Arc, LazyLock};

use hayro::hayro_interpret::{InterpreterCache, RenderContent};
use hayro::hayro_syntax::object::{Array, Dict, Name};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{Pdf, PdfData};
use regex::bytes::Regex;

use super::contents::Contents;
use super::streams;
use crate::media::failure::Decoded;
use crate::media::hidden::Flaw;

/// Calls `report_progress` after each page that it reads, and gives up if that fails.
pub fn flaw(pdf: &Pdf, report_progress: &dyn Fn() -> Decoded<()>) -> Decoded<Option<Flaw>> {
    if pdf.pages().iter().any(has_redaction_mark) {
        return Ok(Some(Flaw::UnappliedRedaction));
    }
    let ends = ends_of_earlier_revisions(pdf.data().as_ref());
    if ends.is_empty() {
        return Ok(None);
    }
    let current = shown_by(pdf, report_progress)?;
    for end in ends {
        let earlier = Pdf::new(Arc::new(Start(pdf.data().clone(), end)))?;
        streams::check_sizes(&earlier)?;
        // Each earlier page must still be there, but it may have moved. Most keep their order, so
        // the search starts at the page that matched last.
        let mut from = 0;
        for page in shown_by(&earlier, report_progress)? {
            let mut places = (from..current.len()).chain(0..from);
            match places.find(|place| current[*place].includes(&page)) {
                Some(place) => from = place,
                None => return Ok(Some(Flaw::EarlierRevision)),
            }
        }
    }
    Ok(None)
}

fn has_redaction_mark(page: &Page) -> bool {
    let is_mark = |note: Dict| note.get::<Name>("Subtype").is_some_and(|kind| &*kind == b"Redact");
    page.raw().get::<Array>("Annots").is_some_and(|notes| notes.filter_iter().any(is_mark))
}

/// The offsets at which the earlier versions of a PDF end. Many programs save a change by appending
/// it, so the file's start is still the whole earlier PDF.
fn ends_of_earlier_revisions(file: &[u8]) -> Vec<usize> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"(?-u)^startxref\s*(\d+)\s*%%EOF", r"(?-u)^\s*(?:xref|\d+\s+\d+\s+obj)"]
            .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
    });
    let [ending, table] = &*PATTERNS;
    let header = memchr::memmem::find(file, b"%PDF-").unwrap_or(0);
    // Running the pattern over a whole large file is slow, so its first word is looked for first.
    let starts = memchr::memmem::find_iter(file, b"startxref");
    let mut endings =
        Vec::from_iter(starts.filter_map(|at| Some((at, ending.captures(&file[at..])?))));
    endings.pop();
    // A real revision's ending points to a cross-reference table. The ending of an attached PDF
    // does not, and nor does the first one in a linearized file.
    let end_of_revision = |(start, ending): (usize, regex::bytes::Captures)| {
        let offset: usize = str::from_utf8(&ending[1]).ok()?.parse().ok()?;
        let starts = [offset, offset.saturating_add(header)];
        let has_table = starts.iter().filter_map(|at| file.get(*at..)).any(|it| table.is_match(it));
        has_table.then(|| start + ending.get_match().end())
    };
    endings.into_iter().filter_map(end_of_revision).collect()
}

/// The first bytes of a file, shared with it instead of copied.
struct Start(PdfData, usize);

impl AsRef<[u8]> for Start {
    fn as_ref(&self) -> &[u8] {
        &self.0.as_ref()[..self.1]
    }
}

/// What is on a page, without its signatures, comments and form fields.
struct Shown {
    text: String,
    image_hashes: foldhash::HashSet<u64>,
}

impl Shown {
    /// Whether this page still shows all that the earlier one did. A page that has only gained
    /// something, such as a stamp or recognised text, hides nothing.
    fn includes(&self, earlier: &Self) -> bool {
        let mut words = self.text.split_whitespace();
        earlier.image_hashes.is_subset(&self.image_hashes)
            && earlier.text.split_whitespace().all(|old| words.any(|word| word == old))
    }
}

fn shown_by(pdf: &Pdf, report_progress: &dyn Fn() -> Decoded<()>) -> Decoded<Vec<Shown>> {
    let cache = InterpreterCache::new();
    let shown = |page| {
        let Contents { text, images, .. } = Contents::of(page, &cache, RenderContent::PAGE, true);
        let image_hashes = images.iter().map(|image| image.hash).collect();
        report_progress().map(|()| Shown { text, image_hashes })
    };
    pdf.pages().iter().map(shown).collect()
}
