//! Which values an item has in each index, and their addresses.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use strum::{IntoStaticStr, VariantArray};
use xxhash_rust::xxh3::xxh3_64;

use crate::model::date::without_time;
use crate::model::terms::{dates, periods};
use crate::model::{Date, Item, Key, Value};
use crate::site::labels;
use crate::site::words::Words;

/// How many pages an index's values share. Were it to grow with the archive, links would move.
pub const SHARED_PAGES: usize = 64;
/// A longer span says too little about the years within it.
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
}

impl Index {
    /// As in addresses.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The index that lists the value as it was typed.
    pub fn of(value: &Value) -> Option<Self> {
        let is_time = |text: &str| {
            text.contains(|c: char| c.is_ascii_digit())
                && (Date::covering(text).is_some() || periods::is_period(text))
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
        words.group("indexes").get(self.name()).map_or("", String::as_str)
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

    /// The query that finds the value in the search, with `~` for `%`: `browse.js` relies on it.
    pub(super) fn push_anchor(self, out: &mut String, value: &str) {
        out.extend([self.name(), "="]);
        for piece in utf8_percent_encode(value, ESCAPED_IN_ANCHORS) {
            match piece.strip_prefix('%') {
                Some(digits) => out.extend(["~", digits]),
                None => out.push_str(piece),
            }
        }
    }

    /// Appends the address, from the site's root, at which the value's items are listed.
    pub fn push_address(self, out: &mut String, value: &str) {
        self.push_page(out, Self::page_of(value));
        out.push('#');
        self.push_anchor(out, value);
    }
}

/// The item's values in all indexes. One may come twice.
pub fn values_of(item: &Item) -> impl Iterator<Item = (Index, Cow<'_, str>)> {
    let mut decades: Vec<_> = dates_of(item).iter().flat_map(years_of).map(decade_of).collect();
    decades.dedup();
    let typed = item
        .values
        .iter()
        .filter_map(|value| Some((Index::of(value)?, value.text.as_str().into())));
    typed.chain(decades.into_iter().map(|decade| (Index::Decade, decade.to_string().into())))
}

/// When the work was made. Dates with a time count only if there are no others, as repositories
/// record deposits that way.
pub fn dates_of(item: &Item) -> Vec<Date> {
    let has_time = |text: &str| without_time(text).is_some_and(|day| day != text);
    let read = |with_time| -> Vec<Date> {
        let values = dates::of_the_work(item).filter(|value| has_time(&value.text) == with_time);
        values.filter_map(|value| Date::covering(&value.text)).collect()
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
