//! What a PDF holds: its pages, a picture of the first, its text, and what is hidden in it.

mod black_boxes;
mod contents;
mod first_page;
mod redaction;
mod streams;

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use hayro::hayro_interpret::{InterpreterCache, RenderContent};
use hayro::hayro_syntax::{LoadPdfError, Pdf};

pub use self::streams::without_preview;
use super::bytes::Bytes;
use super::failure::{self, Decoded, Failure, MAX_PDF_PAGES};
use super::hidden::{Flaw, Location};
use super::picture::Page;
use super::text::MAX_TEXT;

/// A PDF page is a program, and a faulty one may never finish drawing.
const MAX_PAGE_TIME: Duration = Duration::from_secs(60);
/// A file's text is read for at most this many times [`MAX_PAGE_TIME`]. The rest is not searchable.
const FILE_TIME_FACTOR: u32 = 10;
/// The interpreter recurses into nested forms, so its thread needs a large stack.
const STACK_SIZE: usize = 64 << 20;

#[derive(Default)]
pub struct Document {
    pages: usize,
    /// `None` unless a picture was asked for.
    pub first_page: Option<Decoded<Page>>,
    pub text: String,
    /// The location in compressed or encrypted metadata, pictures or attachments.
    pub packed_location: Option<Location>,
    /// This is [`Flaw::Unparsed`] until the redactions have been checked, so a PDF that fails
    /// before then is held back.
    pub flaw: Option<Flaw>,
    /// Where its previews are, for [`without_preview`].
    pub previews: Vec<Range<u64>>,
}

/// What the reading thread reports as it goes. Each report also shows that it is not stuck.
enum Step {
    Opened(Document),
    Checked(Option<Flaw>),
    Drawn(Decoded<Page>),
    Text(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Text,
    TextAndPicture,
    Picture,
}

pub fn read(bytes: &dyn Bytes, draw: bool) -> Decoded<Document> {
    read_within(bytes, if draw { Wanted::TextAndPicture } else { Wanted::Text }, MAX_PAGE_TIME)
}

/// The picture alone, without the time that reading a long book's text would take.
pub fn draw_first_page(bytes: &dyn Bytes) -> Decoded<Page> {
    read_within(bytes, Wanted::Picture, MAX_PAGE_TIME)?.first_page.ok_or(Failure::Damaged)?
}

/// Reads on a thread of its own. A thread cannot be stopped, so one that takes too long over a page
/// is abandoned.
fn read_within(bytes: &dyn Bytes, wanted: Wanted, page_time: Duration) -> Decoded<Document> {
    let draw = wanted != Wanted::Text;
    let data = super::picture::whole(bytes)?;
    let (sender, steps) = mpsc::channel();
    std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        let report = |step| Ok(sender.send(Ok(step))?);
        if let Err(failure) = failure::without_panic(|| interpret(data, draw, &report)) {
            let _ = sender.send(Err(failure));
        }
    })?;
    let (mut document, started) = (Document::default(), Instant::now());
    let has_room = |document: &Document| {
        document.text.len() < MAX_TEXT && started.elapsed() < page_time * FILE_TIME_FACTOR
    };
    let failure = loop {
        match steps.recv_timeout(page_time) {
            Ok(Ok(Step::Opened(opened))) => document = opened,
            Ok(Ok(Step::Checked(flaw))) => document.flaw = flaw,
            Ok(Ok(Step::Drawn(page))) => document.first_page = Some(page),
            Ok(Ok(Step::Text(_))) if wanted == Wanted::Picture && document.first_page.is_some() => {
                return Ok(document);
            }
            Ok(Ok(Step::Text(text))) if has_room(&document) => document.text += &text,
            Ok(Ok(Step::Text(_))) | Err(RecvTimeoutError::Disconnected) => return Ok(document),
            Ok(Err(failure)) => break failure,
            Err(RecvTimeoutError::Timeout) => {
                let seconds = page_time.as_secs();
                break Failure::TooLarge(format!(
                    "drawing a page takes more than {seconds} seconds"
                ));
            }
        }
    };
    if document.pages == 0 {
        return Err(failure);
    }
    // What was read before the failure is kept. The failure takes the place of the first page,
    // where the notices look for it.
    if draw || document.flaw == Some(Flaw::Unparsed) {
        document.first_page.get_or_insert(Err(failure));
    }
    Ok(document)
}

fn interpret(data: Vec<u8>, draw: bool, report: &dyn Fn(Step) -> Decoded<()>) -> Decoded<()> {
    let is_whole = has_end(&data);
    let pdf = Pdf::new(data).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Failure::Password,
        LoadPdfError::Invalid => Failure::Damaged,
    })?;
    let pages = pdf.pages();
    let first = pages.first().ok_or(Failure::Damaged)?;
    let (packed_location, previews) = (streams::packed_location(&pdf), streams::previews(&pdf));
    let flaw = Some(Flaw::Unparsed);
    report(Step::Opened(Document {
        pages: pages.len(),
        packed_location,
        flaw,
        previews,
        ..Document::default()
    }))?;
    // The library would repair a file that is cut short, and draw whatever is left of it.
    if !is_whole {
        return Err(Failure::Damaged);
    }
    failure::check_pages(pages.len(), MAX_PDF_PAGES)?;
    streams::check_sizes(&pdf)?;
    report(Step::Checked(redaction::flaw(&pdf, &|| report(Step::Text(String::new())))?))?;
    let cache = InterpreterCache::new();
    for (index, page) in pages.iter().enumerate() {
        let contents =
            contents::Contents::of(page, &cache, RenderContent::all(), draw && index == 0);
        if contents.black_boxes.hide_words() {
            report(Step::Checked(Some(Flaw::CoveredWords { page: index as u16 + 1 })))?;
        }
        if draw && index == 0 {
            report(Step::Drawn(failure::without_panic(|| first_page::draw(first, &contents))))?;
        }
        report(Step::Text(contents.text))?;
    }
    Ok(())
}

fn has_end(data: &[u8]) -> bool {
    const SLACK: usize = 2048;
    let end = data.iter().rposition(|byte| *byte > b' ').map_or(0, |last| last + 1);
    memchr::memmem::find(&data[end.saturating_sub(SLACK)..end], b"%%EOF").is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of twelve forms draws the next ten times.
    fn endless_page() -> Vec<u8> {
        let drawing = |number: usize, entries: &str| {
            let content = "/X Do ".repeat(10);
            let resources = format!("/Resources<</XObject<</X {} 0 R>>>>", number + 1);
            let head = format!("<<{entries}{resources}/Length {}>>", content.len());
            format!("{number} 0 obj\n{head}stream\n{content}\nendstream\nendobj\n")
        };
        let forms = (5..17).map(|number| drawing(number, "/Subtype/Form/BBox[0 0 9 9]"));
        let start = "%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 2 0 R>>\nendobj\n\
            2 0 obj\n<</Type/Pages/Kids[3 0 R]/Count 1>>\nendobj\n\
            3 0 obj\n<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R\
            /Resources<</XObject<</X 5 0 R>>>>>>\nendobj\n";
        let end = "trailer\n<</Root 1 0 R>>\n%%EOF\n";
        [start, &drawing(4, ""), &forms.collect::<String>(), end].concat().into()
    }

    #[test]
    fn a_page_that_draws_for_ever_is_given_up() {
        let document = read_within(&endless_page(), Wanted::Picture, Duration::from_secs(1));
        let failure = document.and_then(|document| document.first_page.unwrap()).err();
        let excess = "drawing a page takes more than 1 seconds";
        assert_eq!(failure, Some(Failure::TooLarge(excess.into())));
    }
}
