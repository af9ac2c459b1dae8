//! OpenAIRE's rules, other than what its format needs of an item.

use super::fields;
use crate::base::diagnostic::did_you_mean;
use crate::checks::rule::{Rule, Scope, Test};
use crate::checks::suggest::{self, Suggestion};
use crate::media::DigitalObject;
use crate::model::terms::access::{Access, EMBARGOED, OPEN};
use crate::model::terms::dates;
use crate::model::terms::eu_repo::{self, Grant};
use crate::model::terms::kinds::{Class, Kind};
use crate::model::{Aggregator, Detail, Key, Value, date};
use crate::records::{edm, oai_openaire};

/// What version 3 of the guidelines requires of `oai_dc`, besides [`FIELDS`].
pub const VERSION_3: &[Rule] = &[SET, TERMS, OPEN_OR_FUNDED, PLAIN_DATE, AWARD];

/// The fields that both versions of the guidelines require.
pub const FIELDS: &[Rule] = &[
    fields::TITLE,
    fields::CREATOR,
    Rule::of(&oai_openaire::IDENTIFIER),
    Rule::of(&oai_openaire::TYPE),
    Rule::of(&oai_openaire::ACCESS),
];

const SET: Rule = Rule::new(
    "openaire-set",
    "no set `openaire` holds any item, and version 3 of the guidelines harvests only that set",
    "declare `openaire: {name: OpenAIRE, match: {accessRights: open}}` below `sets`, or offer \
     the format `oai_openaire` of version 4",
    Test::Setting("sets", |scope| scope.items.iter().any(|item| eu_repo::is_in_set(item))),
);

const TERMS: Rule = Rule::new(
    "openaire-terms",
    "`oai_dc` lacks the info:eu-repo terms for types, access and funding",
    "add `openaire` to `aggregators`, and oaigen writes them",
    Test::Setting("aggregators", |scope| {
        is_named(scope) || scope.items.iter().all(|item| eu_repo::implied(item).is_empty())
    }),
);

/// BASE reads the same terms where it finds them.
pub const SOME_TERMS: Rule = Rule { name: "eu-repo-terms", ..TERMS };

const OPEN_OR_FUNDED: Rule = Rule::new(
    "open-or-funded",
    "the item is in the set `openaire`, but is neither open access nor from a funded project",
    "take it out of the set, or add its `funding`",
    Test::Item(Some(Key::AccessRights), |item| {
        !eu_repo::is_in_set(item)
            || Access::of(item).is_none_or(|access| *access == OPEN)
            || item.values.iter().any(|value| Grant::named_by(value).is_some())
    }),
);

/// `oai_dc` repeats dates as they were typed, so a date with a time of day fails this rule.
const PLAIN_DATE: Rule = Rule {
    test: Test::Item(Some(Key::Date), |item| {
        dates::of_the_work(item).any(|value| date::is_plain(&value.text))
    }),
    ..Rule::of(&oai_openaire::DATE)
};

pub const EMBARGO_END: Rule = Rule::new(
    "embargo-end",
    "the item's access is embargoed, but it does not say until which day",
    "add one such as `available: 2030-06-01`",
    Test::Item(Some(Key::Available), |item| {
        Access::of(item) != Some(&EMBARGOED)
            || dates::available(item).is_some_and(|day| day.len() == 10)
    }),
)
.suggesting(suggest::plain_date);

const AWARD: Rule = Rule::new(
    "funding-award",
    "this funding has no award number",
    "write it like `funding: {funder: EC, programme: H2020, award: 123456}`",
    Test::Each(Key::Funding, |value| value.detail(Detail::Award).is_some()),
);

pub const PROGRAMME: Rule = Rule {
    name: "funding-programme",
    cause: "this funding names no programme",
    test: Test::Each(Key::Funding, |value| value.detail(Detail::Programme).is_some()),
    ..AWARD
};

/// This is required only of names with an ORCID iD, because any other name may be an
/// organisation's.
pub const FAMILY_NAME_FIRST: Rule = Rule::new(
    "family-name-first",
    "this person's family name does not come first",
    "write it like `Alder, Ada`",
    Test::Each(Key::Creator, |value| value.detail(Detail::Orcid).is_none() || !lacks_comma(value)),
)
.suggesting(|name| {
    let (given, family) = name.rsplit_once(' ')?;
    Some(Suggestion::hint(did_you_mean(&format!("{family}, {given}"))))
});

pub const NAME_ORDER: Rule = Rule {
    name: "name-order",
    cause: "if this is a person, the family name should come first",
    test: Test::Each(Key::Creator, |value| {
        value.detail(Detail::Orcid).is_some()
            || !lacks_comma(value)
            || seems_an_organisation(&value.text)
    }),
    ..FAMILY_NAME_FIRST
};

pub const TEXT_LANGUAGE: Rule = Rule {
    test: Test::Item(Some(Key::Language), |item| {
        item.first(Key::Language).is_some() || !is_text(item)
    }),
    ..Rule::of(&edm::LANGUAGE)
};

pub const FILE: Rule = Rule::new(
    "full-text",
    "the item is an open-access text, but names no file",
    "add `file: ...`, with its address or its path in files/",
    Test::Item(None, |item| {
        !item.files.is_empty() || !is_text(item) || Access::of(item) != Some(&OPEN)
    }),
);

pub fn has_set(scope: &Scope) -> bool {
    scope.settings.sets.contains_key(eu_repo::SET)
}

fn is_named(scope: &Scope) -> bool {
    scope.settings.aggregators.contains(&Aggregator::Openaire)
}

fn is_text(item: &DigitalObject) -> bool {
    Kind::classes(item).next() == Some(Class::Text)
}

fn lacks_comma(name: &Value) -> bool {
    name.text.contains(' ') && !name.text.contains(',')
}

fn seems_an_organisation(name: &str) -> bool {
    const MARKS: [&str; 12] = [
        "univ", "colleg", "societ", "council", "librar", "museum", "archiv", "institut", "school",
        "company", "depart", "office",
    ];
    let lower = name.to_lowercase();
    name.split(' ').count() > 3 || MARKS.iter().any(|mark| lower.contains(mark))
}
