//! An item's files on its page: pictures to leaf through, recordings to play, and downloads.
//!
//! It all works without a script. `viewer.js` adds buttons, and keys that work anywhere on the page.

use std::borrow::Cow;
use std::fmt::Write;
use std::iter;

use percent_encoding::percent_decode_str;

use super::text::html;
use super::{Pages, card, links};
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

/// A label, an address and a number of bytes.
type Download<'a> = (Option<&'a str>, &'a str, Option<u64>);

/// Each text is HTML, and is empty if the item has none.
#[derive(Default)]
pub struct Media {
    pub pictures: String,
    pub players: String,
    pub downloads: String,
    /// Whether they take the width of the page. The cover of a PDF stands beside its abstract.
    pub is_wide: bool,
}

struct Writer<'a> {
    item: &'a DigitalObject,
    title: &'a str,
    pages: &'a Pages<'a>,
    /// Whether there are several scans, each of which then has its download below it.
    is_album: bool,
}

impl Media {
    pub fn of(item: &DigitalObject, title: &str, pages: &Pages) -> Self {
        let scans = item.files.iter().filter(|file| is_scan(file));
        let downloads = scans.map(|file| if file.is_copy { file.pages.len() } else { 1 });
        let is_album = downloads.sum::<usize>() > 1;
        let (writer, mut media) = (Writer { item, title, pages, is_album }, Self::default());
        writer.push_pictures(&mut media.pictures);
        for file in &item.files {
            writer.push_player(&mut media.players, file);
            if !(is_album && is_scan(file)) {
                let download = (file.label.as_deref(), &*file.url, file.size);
                for download in iter::once(download).chain(writer.transcript(file)) {
                    writer.push_download(&mut media.downloads, download, "button file");
                }
            }
        }
        media.is_wide = !media.players.is_empty() || item.files.iter().any(is_scan);
        media
    }
}

pub fn file_name(url: &str) -> Cow<'_, str> {
    let path = url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    percent_decode_str(path.rsplit('/').next().unwrap_or(path)).decode_utf8_lossy()
}

/// Whether its pictures show all of the file, as they do not of a PDF.
pub fn is_scan(file: &PublicFile) -> bool {
    !file.pages.is_empty() && file.media_type != Some("application/pdf")
}

fn ends_with(file: &PublicFile, endings: &[&str]) -> bool {
    let ending = file.path.as_ref().and_then(|path| path.rsplit_once('.'));
    ending.is_some_and(|(_, ending)| endings.iter().any(|it| it.eq_ignore_ascii_case(ending)))
}

impl Writer<'_> {
    fn href(&self, url: &str) -> String {
        links::href(self.pages.settings, links::UP, url)
    }

    fn push_pictures(&self, html: &mut String) {
        let pictures: Vec<_> = self.item.pictures().collect();
        match pictures[..] {
            [] => {}
            [(file, picture)] => self.push_figure(html, file, picture, None),
            _ => self.push_leaves(html, &pictures),
        }
    }

    /// A row that scrolls and snaps, which is how it follows a finger and the arrow keys.
    fn push_leaves(&self, html: &mut String, pictures: &[(&PublicFile, &Picture)]) {
        let words = self.pages.words;
        html!(html, "<ol class=\"leaves\" tabindex=\"0\" aria-label=\"" {words.text("pages")} "\">\n");
        for (number, (file, picture)) in (1..).zip(pictures) {
            let _ = write!(html, "<li id=\"page-{number}\">");
            self.push_figure(html, file, picture, Some((number, pictures.len())));
            html.push_str("</li>\n");
        }
        html!(html, "</ol>\n<div class=\"turn\">\n"
            "<button type=\"button\" class=\"previous\" hidden>" {words.text("previous")} "</button>\n"
            "<ol class=\"strip\">\n");
        for (number, (_, picture)) in (1..).zip(pictures) {
            let _ = write!(html, "<li><a href=\"#page-{number}\">");
            let name = format!("{} {number}", words.text("page"));
            self.push_image(html, &picture.thumbnail, &name, true);
            html.push_str("</a></li>\n");
        }
        html!(html, "</ol>\n"
            "<button type=\"button\" class=\"next\" hidden>" {words.text("next")} "</button>\n</div>\n");
    }

    /// `place` is the picture's number, and how many there are.
    fn push_figure(
        &self,
        html: &mut String,
        file: &PublicFile,
        picture: &Picture,
        place: Option<(usize, usize)>,
    ) {
        let words = self.pages.words;
        let alt = match (&file.alt, &file.label, place) {
            (Some(alt), ..) => alt.to_string(),
            (_, Some(label), _) => format!("{}: {label}", self.title),
            (.., Some((number, _))) => format!("{}: {} {number}", self.title, words.text("page")),
            _ => format!("{} {}", words.text("picture_of"), self.title),
        };
        let target = if is_scan(file) { &picture.access.url } else { &file.url };
        html!(html, "<figure><a class=\"picture\" href=\"" {self.href(target)} "\">");
        self.push_image(html, &picture.access, &alt, place.is_some_and(|(number, _)| number > 1));
        html.push_str("</a><figcaption>");
        if let Some((number, count)) = place {
            let _ = write!(html, "<span class=\"count\" dir=\"ltr\">{number} / {count}</span> ");
        }
        if let Some(label) = &file.label {
            html!(html, "<bdi>" {label} "</bdi> ");
        }
        if self.is_album && is_scan(file) {
            let copy = (None, &*picture.largest().url, picture.largest().size());
            self.push_download(
                html,
                if file.is_copy { copy } else { (None, &file.url, file.size) },
                "file",
            );
            if let Some(transcript) = self.transcript(file) {
                self.push_download(html, transcript, "file");
            }
        }
        if file.pages.first().is_some_and(|first| std::ptr::eq(first, picture)) {
            self.push_transcript(html, file);
        }
        html.push_str("</figcaption></figure>");
    }

    fn push_image(&self, html: &mut String, image: &Image, alt: &str, is_lazy: bool) {
        html!(html, "<img src=\"" {self.href(&image.url)} "\" alt=\"" {alt} "\"");
        if let Some((width, height)) = image.pixels {
            let _ = write!(html, " width=\"{width}\" height=\"{height}\"");
        }
        html.push_str(if is_lazy { " loading=\"lazy\">" } else { ">" });
    }

    /// Only for a file of our own: one on another site would tell that site who reads the page.
    fn push_player(&self, html: &mut String, file: &PublicFile) {
        if !ends_with(file, &PLAYABLE) {
            return;
        }
        let is_video = file.media_type.is_some_and(|kind| kind.starts_with("video/"));
        let element = if is_video { "video" } else { "audio" };
        let name = file.alt.as_deref().or(file.label.as_deref()).unwrap_or(self.title);
        html!(html, "<figure><" {element} " controls preload=\"metadata\" src=\"" {self.href(&file.url)}
            "\" aria-label=\"" {name} "\"");
        if let Some(poster) = card::thumbnail(self.item, self.pages.settings).filter(|_| is_video) {
            html!(html, " poster=\"" {links::UP} {poster} "\"");
        }
        html.push('>');
        if let Some(captions) = file.transcript.as_deref().filter(|it| ends_with(it, &["vtt"])) {
            html!(html, "<track kind=\"captions\" default src=\"" {self.href(&captions.url)}
                "\" label=\"" {self.pages.words.text("captions")} "\"");
            let language =
                self.item.first(Key::Language).and_then(|it| languages::of_code(&it.text));
            if let Some(names) = language.map(languages::names) {
                html!(html, " srclang=\"" {names.short_code.unwrap_or(names.code)} "\"");
            }
            html.push('>');
        }
        html!(html, "</" {element} "><figcaption>");
        if let Some(label) = &file.label {
            html!(html, "<bdi>" {label} "</bdi>");
        }
        self.push_transcript(html, file);
        html.push_str("</figcaption></figure>\n");
    }

    fn transcript<'f>(&'f self, file: &'f PublicFile) -> Option<Download<'f>> {
        let label = self.pages.words.text("transcript");
        file.transcript.as_ref().map(|text| (Some(label), &*text.url, text.size))
    }

    fn push_transcript(&self, html: &mut String, file: &PublicFile) {
        let Some(text) = file.transcript.as_deref().and_then(words_of) else { return };
        html!(html, "<details><summary>" {self.pages.words.text("transcript")}
            "</summary><p dir=\"auto\">" {text} "</p></details>");
    }

    fn push_download(&self, html: &mut String, (label, url, size): Download, class: &str) {
        let words = self.pages.words;
        html!(html, "<a class=\"" {class} "\" href=\"" {self.href(url)} "\"><span>"
            {label.unwrap_or(words.label(Key::File))} "</span> <bdi>" {file_name(url)} "</bdi>");
        if let Some(bytes) = size {
            html!(html, " <span class=\"size\" dir=\"ltr\">" {words.size(bytes)} "</span>");
        }
        html.push_str("</a>\n");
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
