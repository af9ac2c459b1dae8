//! An item's files on its page: pictures to leaf through, recordings to play, and downloads.
//!
//! It all works without a script. `viewer.js` adds buttons, keys and the full screen.

use std::borrow::Cow;
use std::iter;

use minijinja::{Value, context};
use percent_encoding::percent_decode_str;

use super::{Pages, card, direction, links};
use crate::base::source;
use crate::media::{DigitalObject, Image, Picture, PublicFile};
use crate::model::Key;
use crate::model::terms::languages;

/// The endings of the recordings that browsers play. Others are only offered for download.
const PLAYABLE: [&str; 14] = [
    "aac", "flac", "m4a", "m4v", "mov", "mp3", "mp4", "oga", "ogg", "ogv", "opus", "wav", "weba",
    "webm",
];

const MOST_TRANSCRIPT_BYTES: u64 = 500_000;

/// The parts of the page as HTML. Each is empty if the item has nothing for it.
pub struct Media {
    pub pictures: Value,
    pub players: Value,
    pub downloads: Value,
    /// Whether they take the width of the page. The cover of a PDF stands beside its abstract.
    pub is_wide: bool,
}

struct Files<'a> {
    item: &'a DigitalObject,
    pages: &'a Pages<'a>,
    /// Whether there are several scans, each of which then has its download below it.
    is_album: bool,
}

impl Media {
    pub fn of(item: &DigitalObject, title: &str, reader: &Value, pages: &Pages) -> Self {
        let scans = item.files.iter().filter(|file| is_scan(file));
        let downloads = scans.map(|file| if file.is_copy { file.pages.len() } else { 1 });
        let files = Files { item, pages, is_album: downloads.sum::<usize>() > 1 };

        let pictures = (1..).zip(item.pictures());
        let pictures = Vec::from_iter(pictures.map(|(at, (file, it))| files.picture(file, it, at)));
        let players = Vec::from_iter(item.files.iter().filter_map(|file| files.player(file)));
        let beside = item.files.iter().filter(|file| !(files.is_album && is_scan(file)));
        let downloads = beside.flat_map(|file| {
            let download = match file.pages.first().filter(|_| file.is_copy) {
                Some(picture) => files.copy_download(file.label.as_deref(), picture, None),
                None => files.download(file.label.as_deref(), &file.url, file.size),
            };
            iter::once(download).chain(files.transcript_download(file))
        });
        let (root, has_scans) = (links::UP, item.files.iter().any(is_scan));
        Self {
            is_wide: !players.is_empty() || has_scans,
            pictures: pages.list_part("item-pictures.html", pictures, |pictures| {
                let (direction, reader) = (direction::of(item), has_scans.then(|| reader.clone()));
                context! { root, title, pictures, direction, reader }
            }),
            players: pages.list_part("item-players.html", players, |players| {
                context! { root, title, players }
            }),
            downloads: pages.list_part("item-files.html", downloads.collect(), |downloads| {
                context! { root, downloads }
            }),
        }
    }
}

pub fn file_name(url: &str) -> Cow<'_, str> {
    let path = url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    percent_decode_str(path.rsplit('/').next().unwrap_or(path)).decode_utf8_lossy()
}

/// Whether the pictures show the whole file. For a PDF they show only its first page.
pub fn is_scan(file: &PublicFile) -> bool {
    !file.pages.is_empty() && file.media_type != Some("application/pdf")
}

fn ends_with(file: &PublicFile, endings: &[&str]) -> bool {
    let ending = file.path.as_ref().and_then(|path| path.rsplit_once('.'));
    ending.is_some_and(|(_, ending)| endings.iter().any(|it| it.eq_ignore_ascii_case(ending)))
}

impl Files<'_> {
    fn href(&self, url: &str) -> String {
        links::href(self.pages.settings, links::UP, url)
    }

    fn picture(&self, file: &PublicFile, picture: &Picture, number: usize) -> Value {
        let downloads = (self.is_album && is_scan(file)).then(|| {
            let download = match file.is_copy {
                true => self.copy_download(None, picture, Some(number)),
                false => self.download(None, &file.url, file.size),
            };
            Value::from_iter(iter::once(download).chain(self.transcript_download(file)))
        });
        let is_first_of_file = file.pages.first().is_some_and(|it| std::ptr::eq(it, picture));
        let largest = is_scan(file).then(|| picture.largest());
        context! {
            href => self.href(largest.map_or(&file.url, |copy| &copy.url)),
            full_width => largest.and_then(|copy| copy.pixels).map(|(width, _)| width),
            image => self.image(&picture.access),
            thumbnail => self.image(&picture.thumbnail),
            alt => file.alt.as_deref(),
            label => file.label.as_deref(),
            downloads,
            transcript => file.transcript.as_deref().filter(|_| is_first_of_file).and_then(words_of),
        }
    }

    fn image(&self, image: &Image) -> Value {
        let (width, height) = image.pixels.unzip();
        context! { href => self.href(&image.url), width, height }
    }

    /// Only for a file of our own: one on another site would tell that site who reads the page.
    fn player(&self, file: &PublicFile) -> Option<Value> {
        if !ends_with(file, &PLAYABLE) {
            return None;
        }
        let is_video = file.media_type.is_some_and(|kind| kind.starts_with("video/"));
        let captions = file.transcript.as_deref().filter(|it| ends_with(it, &["vtt"]));
        let language = self.item.first(Key::Language).and_then(|it| languages::of_code(&it.text));
        // Unless the item names a `thumbnail`, its picture comes from another file, such as a PDF,
        // and would be a false poster.
        let has_poster = is_video && self.item.first(Key::Thumbnail).is_some();
        Some(context! {
            href => self.href(&file.url),
            is_video,
            alt => file.alt.as_deref(),
            label => file.label.as_deref(),
            poster => card::thumbnail(self.item, self.pages.settings).filter(|_| has_poster),
            captions => captions.map(|captions| self.href(&captions.url)),
            language => language.map(languages::names).map(|it| it.short_code.unwrap_or(it.code)),
            transcript => file.transcript.as_deref().and_then(words_of),
        })
    }

    fn transcript_download(&self, file: &PublicFile) -> Option<Value> {
        let label = self.pages.words.text("transcript");
        file.transcript.as_ref().map(|text| self.download(Some(label), &text.url, text.size))
    }

    /// A copy's address ends like `letter.tif.jpg` or `2.jpg`, so it is saved under the item's name.
    fn copy_download(&self, label: Option<&str>, picture: &Picture, page: Option<usize>) -> Value {
        let id = self.item.identifier.short_name(&self.pages.settings.repository_id);
        let id =
            id.replace(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter), "-");
        let name = match page {
            Some(page) => format!("{id}-page-{page}.jpg"),
            None => format!("{id}.jpg"),
        };
        let copy = picture.largest();
        let size = copy.size().map(|bytes| self.pages.words.size(bytes));
        context! { href => self.href(&copy.url), label, name, size, is_copy => true }
    }

    fn download(&self, label: Option<&str>, url: &str, size: Option<u64>) -> Value {
        let size = size.map(|bytes| self.pages.words.size(bytes));
        context! { href => self.href(url), label, name => file_name(url), size }
    }
}

/// A transcript's text, unless it is long, or is not UTF-8: it is then only offered for download.
fn words_of(transcript: &PublicFile) -> Option<String> {
    transcript.size.filter(|size| *size <= MOST_TRANSCRIPT_BYTES)?;
    let text = transcript
        .text()
        .ok()?
        .filter(|text| !text.contains(['\0', char::REPLACEMENT_CHARACTER]))?;
    let mut lines: Vec<_> = source::lines(text.trim()).map(str::trim).collect();
    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    Some(lines.join("\n")).filter(|text| !text.is_empty())
}
