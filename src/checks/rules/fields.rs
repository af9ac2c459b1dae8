//! Rules about which fields an item has.

use crate::checks::rule::{Rule, Test};
use crate::media::DigitalObject;
use crate::model::terms::kinds::{Class, Kind};
use crate::model::{Key, Vocabulary};
use crate::records::{files, oai_openaire};

pub const TITLE: Rule = Rule::of(&oai_openaire::TITLE);

pub const CREATOR: Rule = Rule::of(&oai_openaire::CREATOR);

pub const DATE: Rule = Rule::new(
    "dated",
    "the item has no date",
    "add one such as `date: 1914-03`",
    Test::Has(Key::Date),
);

pub const DESCRIPTION: Rule = Rule::new(
    "description",
    "the item has no description",
    "add `description: ...` or `abstract: ...`",
    Test::Has(Key::Description),
);

pub const FORMAT: Rule = Rule::new(
    "format",
    "the item has no format",
    "add one such as `format: image/jpeg`",
    Test::Item(Some(Key::Format), |item| {
        item.under(Key::Format).next().is_some() || files::has_pictures(item)
    }),
);

pub const PLACE: Rule = Rule::new(
    "place",
    "the item names no place",
    "add one such as `spatial: Riverside, Ohio`, with the smallest part first",
    Test::Item(Some(Key::Spatial), |item| {
        item.first(Key::Spatial).or(item.first(Key::Coverage)).is_some()
    }),
);

pub const PUBLISHER: Rule = Rule::new(
    "publisher",
    "the item has no publisher",
    "add `publisher: ...`; _defaults.yaml gives it to a whole folder",
    Test::Has(Key::Publisher),
);

pub const SUBJECT: Rule =
    Rule::new("subject", "the item has no subject", "add `subject: ...`", Test::Has(Key::Subject));

pub const TYPE: Rule = Rule::new(
    "type",
    "the item has no type",
    "add one such as `type: Text` or `type: Image`",
    Test::Has(Key::Type),
);

pub const LANGUAGE: Rule = Rule::new(
    "language",
    "the item names no language",
    "add a code such as `language: eng`, or zxx if it has no words",
    Test::Item(Some(Key::Language), |item| {
        item.first(Key::Language).is_some() || is_picture_or_thing(item)
    }),
);

pub const WHOLE_ITEM: Rule = Rule::new(
    "whole-item",
    "the title is that of one page, and hubs want one record for the whole thing",
    "make one item, and list its pages under `file`",
    Test::Each(Key::Title, |value| !names_a_page(&value.text)),
);

pub const IN_OAI_DC: Rule = Rule::new(
    "in-oai-dc",
    "this key has no place in `oai_dc`, which is all that WorldCat reads",
    "if it should appear there, say it in `description` too",
    Test::EveryValue(|value| value.key.vocabulary() != Vocabulary::Term(None)),
);

fn is_picture_or_thing(item: &DigitalObject) -> bool {
    matches!(Kind::classes(item).next(), Some(Class::Image | Class::Object | Class::Model))
}

/// Whether a title ends like "Minutes, page 12".
fn names_a_page(title: &str) -> bool {
    let mut words = title.trim_end_matches([')', ']', '.']).rsplit([' ', '(', '[']);
    let is_page =
        |word: &str| ["page", "p.", "pg."].iter().any(|page| page.eq_ignore_ascii_case(word));
    words.next().is_some_and(|last| last.parse::<u32>().is_ok())
        && words.next().is_some_and(is_page)
}
