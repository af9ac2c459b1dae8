//! Which values an item has in each index, and their addresses.

use std::borrow::Cow;
use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use strum::{IntoStaticStr, VariantArray};
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use crate::media::DigitalObject;
use crate::model::date::without_time;
use crate::model::terms::{dates, periods};
use crate::model::{Date, Item, Key, Value};
use crate::site::labels;
use crate::site::words::Words;

/// How many pages an index's values share. The number is fixed, so that a value keeps its address
/// as the archive grows.
pub const SHARED_PAGES: usize = 64;
/// An item whose date spans more years than this is listed only under the span's two ends.
const LONGEST_SPAN: i32 = 200;
const ESCAPED_IN_ANCHORS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

#[derive(Clone, Copy, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Index {
    Subject,
    Person,
    Place,
    Type,
    Decade,
    /// Its values are points. It is no filter of the search, and only `map` fills it.
    Map,
}

impl Index {
    /// As in addresses.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The index that lists the value.
    pub fn of(value: &Value) -> Option<Self> {
        let is_time = |text: &str| {
            text.contains(|c: char| c.is_ascii_digit())
                && (!Date::likely(text).is_empty() || periods::is_period(text))
        };
        match value.key {
            Key::Subject => Some(Self::Subject),
            Key::Creator | Key::Contributor | Key::Advisor => Some(Self::Person),
            Key::Spatial => Some(Self::Place),
            Key::Coverage if !is_time(&value.text) => Some(Self::Place),
            Key::Type => Some(Self::Type),
            _ => None,
        }
    }

    pub fn title(self, words: &Words) -> &str {
        match self {
            Self::Map => words.text("map"),
            _ => words.group("indexes").get(self.name()).map_or("", String::as_str),
        }
    }

    /// The entry under which a typed value is listed. Values that are shown alike share one,
    /// however their accents and spaces are encoded. A type is listed under its name.
    pub fn entry<'a>(self, typed: &'a str, words: &Words) -> Cow<'a, str> {
        let text = match self {
            Self::Type => labels::kind(typed, words).map_or(typed.into(), Cow::Owned),
            _ => typed.into(),
        };
        let is_simple =
            text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) && !text.contains("  ");
        let text = match is_simple {
            true => text,
            false => Vec::from_iter(text.split_whitespace()).join(" ").nfc().collect(),
        };
        if self != Self::Type || text.contains(char::is_uppercase) {
            return text;
        }
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// What readers see of a value that is a code.
    pub fn label(self, value: &str, words: &Words) -> Option<String> {
        match self {
            Self::Type => labels::kind(value, words),
            Self::Decade => {
                let (form, first, last) = match value.parse::<i32>().ok()? {
                    first @ 0.. => ("decade", first, first + 9),
                    first => ("decade_bce", -first, (-first - 9).max(1)),
                };
                let form = words.group("results").get(form)?;
                Some(
                    form.replace("{first}", &first.to_string())
                        .replace("{last}", &last.to_string()),
                )
            }
            _ => None,
        }
    }

    pub(super) fn page_of(value: &str) -> usize {
        (xxh3_64(value.as_bytes()) % SHARED_PAGES as u64) as usize
    }

    pub(super) fn push_page(self, out: &mut String, page: usize) {
        out.extend(["browse/", self.name(), "-", &page.to_string(), ".html"]);
    }

    /// The anchor is the search's query for the value, with `~` in place of `%`. `browse.js` turns
    /// it back into that query.
    pub(super) fn push_anchor(self, out: &mut String, value: &str) {
        out.extend([self.name(), "="]);
        for piece in utf8_percent_encode(value, ESCAPED_IN_ANCHORS) {
            match piece.strip_prefix('%') {
                Some(digits) => out.extend(["~", digits]),
                None => out.push_str(piece),
            }
        }
    }

    pub(super) fn address(self, value: &str) -> String {
        let mut address = String::new();
        self.push_address(&mut address, value);
        address
    }

    /// Appends the address, from the site's root, at which an entry's items are listed.
    pub fn push_address(self, out: &mut String, value: &str) {
        self.push_page(out, Self::page_of(value));
        out.push('#');
        self.push_anchor(out, value);
    }
}

/// The item's entries in all indexes. One may come twice.
pub fn values_of<'a>(item: &'a Item, words: &Words) -> impl Iterator<Item = (Index, Cow<'a, str>)> {
    let mut decades: Vec<_> = dates_of(item).iter().flat_map(years_of).map(decade_of).collect();
    decades.dedup();
    let typed = item
        .values
        .iter()
        .filter_map(|value| Index::of(value).map(|index| (index, index.entry(&value.text, words))));
    typed.chain(decades.into_iter().map(|decade| (Index::Decade, decade.to_string().into())))
}

/// Each type that is listed under another spelling than was typed, with that entry. The address of
/// a search may have either.
pub fn renamed_types<'a>(
    items: &'a [DigitalObject],
    words: &Words,
) -> Vec<(&'a str, Cow<'a, str>)> {
    let mut types = BTreeSet::new();
    types.extend(items.iter().flat_map(|item| item.all(Key::Type)).map(|it| it.text.as_str()));
    let entries = types.into_iter().map(|typed| (typed, Index::Type.entry(typed, words)));
    entries.filter(|(typed, entry)| typed != entry).collect()
}

/// When the work was made. Dates with a time count only if there are no others, as repositories
/// record deposits that way.
pub fn dates_of(item: &Item) -> Vec<Date> {
    let has_time = |text: &str| without_time(text).is_some_and(|day| day != text);
    let read = |with_time| -> Vec<Date> {
        let values = dates::of_the_work(item).filter(|value| has_time(&value.text) == with_time);
        values.flat_map(|value| Date::likely(&value.text)).collect()
    };
    Some(read(false)).filter(|dates| !dates.is_empty()).unwrap_or_else(|| read(true))
}

/// Every year of the date, or only the ends of a very long span.
pub fn years_of(date: &Date) -> impl Iterator<Item = i32> + use<> {
    date.years().into_iter().flat_map(|years| {
        let length = years.end() - years.start();
        years.step_by(if length > LONGEST_SPAN { length as usize } else { 1 })
    })
}

/// The year with which the decade starts: 1910 for 1914, and -49 for 44 BCE.
pub fn decade_of(year: i32) -> i32 {
    if year > 0 { year / 10 * 10 } else { -((1 - year) / 10 * 10 + 9) }
}
