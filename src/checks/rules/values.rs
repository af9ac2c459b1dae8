//! Rules for how values are spelled.

use crate::base::yaml::same_key;
use crate::checks::rule::{Rule, Test};
use crate::checks::suggest;
use crate::model::date::{self, DateError};
use crate::model::terms::kinds::DCMI;
use crate::model::terms::{eu_repo, languages};
use crate::model::{Date, Key, Value};

const MOST_CHARACTERS: usize = 32_766;

pub const LENGTH: Rule = Rule::new(
    "field-length",
    "this value is longer than 32,766 characters",
    "divide it into several values, or keep it in a file under files/",
    Test::EveryValue(|value| {
        value.text.len() <= MOST_CHARACTERS || value.text.chars().count() <= MOST_CHARACTERS
    }),
);

pub const ENCODED_ONCE: Rule = Rule::new(
    "garbled-text",
    "this text looks like UTF-8 that was once read in another encoding",
    "type it again, or export it from its source as UTF-8",
    Test::EveryValue(|value| suggest::ungarbled(&value.text).is_none()),
)
.suggesting(suggest::encoding);

pub const DATE_FORM: Rule = Rule::new(
    "date-form",
    "this date is not in the standard form of ISO 8601",
    "write 1914, 1914-03 or 1914-03-28; a span as 1914/1918, about 1914 as 1914~, and the 1910s as 191X",
    Test::Each(Key::Date, is_iso_date),
)
.suggesting(suggest::date);

pub const ONE_DATE_STYLE: Rule = Rule {
    name: "date-style",
    cause: "this date is in another style than the archive's ISO 8601 dates",
    test: Test::Together(|scope| {
        let mut dates = scope.items.iter().flat_map(|item| item.under(Key::Date));
        if dates.any(is_iso_date) { DATE_FORM.breaches(scope) } else { Vec::new() }
    }),
    ..DATE_FORM
};

pub const LANGUAGE_CODE: Rule = Rule::new(
    "language-code",
    "this is not a language code of ISO 639",
    "write a code such as eng, spa or deu, one to a value",
    Test::Each(Key::Language, |value| value.text.len() <= 3 && is_language_code(value)),
)
.suggesting(suggest::language);

pub const LANGUAGE_639_2: Rule = Rule {
    name: "language-639-2",
    cause: "this is not a three-letter language code of ISO 639-2 or 639-3",
    test: Test::Each(Key::Language, |value| value.text.len() == 3 && is_language_code(value)),
    ..LANGUAGE_CODE
};

pub const LANGUAGE_639_3: Rule = Rule {
    name: "language-639-3",
    cause: "this is neither a language's name nor its code of ISO 639-3",
    test: Test::Each(Key::Language, |value| match languages::of_code(&value.text) {
        Some(language) => languages::names(language).code == &*value.text,
        None => suggest::language_named(&value.text).is_some(),
    }),
    ..LANGUAGE_CODE
};

pub const MEDIA_TYPE: Rule = Rule::new(
    "media-type",
    "this format seems meant as a media type, but is not spelled as one",
    "write one such as image/jpeg or application/pdf",
    Test::Each(Key::Format, |value| {
        value.key != Key::Format || suggest::media_type_meant(&value.text).is_none()
    }),
)
.suggesting(suggest::media_type);

pub const DCMI_TYPE: Rule = Rule::new(
    "dcmi-type",
    "none of the item's types is from the DCMI Type Vocabulary",
    "add one such as Text, Image, Sound, MovingImage or PhysicalObject; your own words can stay",
    Test::Item(Some(Key::Type), |item| {
        let is_dcmi = |value: &Value| {
            let word = value.text.rsplit("/dcmitype/").next().unwrap_or_default();
            DCMI.iter().any(|name| same_key(word, name))
        };
        item.first(Key::Type).is_none() || item.all(Key::Type).any(is_dcmi)
    }),
)
.suggesting(suggest::dcmi_type);

fn is_language_code(value: &Value) -> bool {
    languages::of_code(&value.text).is_some() || languages::is_only_in_639_2(&value.text)
}

fn is_iso_date(value: &Value) -> bool {
    let text = value.text.strip_prefix(eu_repo::EMBARGO_END).unwrap_or(&value.text);
    let has_times = || match text.split_once('/') {
        Some((start, end)) => {
            [start, end].map(date::without_time).iter().all(Option::is_some) && start <= end
        }
        None => date::without_time(text).is_some(),
    };
    has_times()
        || match text.parse::<Date>() {
            Ok(date) => date.edtf() == text,
            // EDTF writes spring as month 21. `2001-21` is taken as a season, since the other
            // reading spans twenty years, but `1920-21` more likely means two years.
            Err(DateError::Ambiguous(readings)) => {
                readings[0].edtf() == text
                    && readings[1].years().is_some_and(|years| years.count() > 10)
            }
            Err(_) => false,
        }
}
