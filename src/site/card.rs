//! An item in short, as lists and search results show it.

use std::borrow::Cow;

use minijinja::{Value, context};

use super::{Pages, labels, links};
use crate::base::text::excerpt;
use crate::media::DigitalObject;
use crate::model;
use crate::model::{Key, Settings, addresses};

const MOST_TITLE: usize = 200;
const MOST_SUMMARY: usize = 150;
const MOST_NAMES: usize = 3;

pub struct Card<'a> {
    /// Like `thumbnail`, from the site's root.
    pub path: String,
    pub title: Cow<'a, str>,
    pub byline: String,
    pub date: Cow<'a, str>,
    pub summary: Cow<'a, str>,
    pub thumbnail: &'a str,
    /// `film`, `sound` or `closed`: what the item has that no picture shows.
    pub sign: &'static str,
    pub title_lang: &'a str,
    pub summary_lang: &'a str,
}

pub fn title(item: &DigitalObject) -> Option<&model::Value> {
    item.under(Key::Title).next()
}

/// A picture on another site is never shown: it would tell that site who reads the page.
pub fn thumbnail<'a>(item: &'a DigitalObject, settings: &Settings) -> Option<&'a str> {
    links::within_site(settings, &item.thumbnail.as_ref()?.url)
}

/// The sign of a closed file does not give its kind, because the policy does not reveal that.
fn sign(item: &DigitalObject) -> &'static str {
    let has =
        |kind| item.files.iter().filter_map(|it| it.media_type).any(|it| it.starts_with(kind));
    if item.has_closed_files {
        "closed"
    } else if has("video/") {
        "film"
    } else if has("audio/") {
        "sound"
    } else {
        ""
    }
}

impl<'a> Card<'a> {
    /// What the item lacks is empty.
    pub fn of(item: &'a DigitalObject, settings: &Settings) -> Self {
        let short = |value: Option<&'a model::Value>, most| {
            value.map(|value| excerpt(&value.text, most)).unwrap_or_default()
        };
        let (title, summary) = (title(item), item.under(Key::Description).next());
        let mut names = item.all(Key::Creator).map(|value| short(Some(value), MOST_SUMMARY));
        let mut shown: Vec<_> = names.by_ref().take(MOST_NAMES).collect();
        shown.extend(names.next().map(|_| "…".into()));
        Self {
            path: addresses::item_page(settings, &item.identifier),
            title: short(title, MOST_TITLE),
            byline: shown.join("; "),
            date: match short(item.under(Key::Date).next(), MOST_SUMMARY) {
                Cow::Borrowed(whole) => labels::date(whole),
                start => start,
            },
            summary: short(summary, MOST_SUMMARY),
            thumbnail: thumbnail(item, settings).unwrap_or_default(),
            sign: sign(item),
            title_lang: title.map_or("", |value| value.lang()),
            summary_lang: summary.map_or("", |value| value.lang()),
        }
    }

    pub fn title_or_untitled<'t>(&'t self, pages: &'t Pages) -> &'t str {
        if self.title.is_empty() { pages.words.text("untitled") } else { &self.title }
    }

    /// The card as HTML, for pages from which `root` leads to the site's root.
    pub fn render(self, pages: &Pages, root: &str) -> Value {
        let card = context! {
            path => &self.path,
            title => self.title_or_untitled(pages),
            title_lang => self.title_lang,
            byline => &self.byline,
            date => &*self.date,
            summary => &*self.summary,
            summary_lang => self.summary_lang,
            thumbnail => self.thumbnail,
            sign => self.sign,
        };
        pages.part("card.html", context! { root, card })
    }
}
