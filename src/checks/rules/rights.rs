//! Rules for what an item says about rights.

use crate::checks::rule::{Breach, Rule, Scope, Test};
use crate::checks::suggest::{self, Suggestion};
use crate::media::DigitalObject;
use crate::model::terms::access::Access;
use crate::model::terms::licences::Licence;
use crate::model::terms::rights::Statement;
use crate::model::{Key, Value};
use crate::records::edm;

pub const GIVEN: Rule = Rule::new(
    "rights",
    "the item says nothing about rights",
    "add a sentence or an address, such as `rights: http://rightsstatements.org/vocab/InC/1.0/`",
    Test::Item(Some(Key::Rights), |item| item.under(Key::Rights).any(is_about_rights)),
);

pub const LISTED: Rule = Rule::new(
    "rights-uri",
    "this address is neither a Creative Commons licence nor a statement of RightsStatements.org",
    "use one of those, or put your own address inside a sentence",
    Test::Together(|scope| unlisted(scope, false)),
)
.suggesting(suggest::rights);

/// If the item also has another rights value, DPLA drops the unknown address but keeps the record.
pub const KEPT: Rule = Rule {
    name: "rights-uri-dropped",
    test: Test::Together(|scope| unlisted(scope, true)),
    ..LISTED
};

pub const ONE: Rule = Rule::of(&edm::ONE_STATEMENT).suggesting(|_| None);

pub const CANONICAL: Rule = Rule::new(
    "rights-spelling",
    "this rights address is not in its canonical form, which Ohio's hub requires",
    "write it with http, without www or a query, and with a final slash",
    Test::Each(Key::Rights, |value| {
        Statement::named(&value.text).is_none_or(|named| named.uri == *value.text)
    }),
)
.suggesting(|text| Some(Suggestion::write(&Statement::named(text)?.uri)));

pub const ALONE: Rule = Rule::new(
    "rights-uri-alone",
    "a rights address is inside a sentence, where aggregators do not look for it",
    "make `rights` a list, with the sentence and the address as two values",
    Test::Item(Some(Key::Rights), |item| {
        let hides_one = |value: &Value| suggest::statement_within(&value.text).is_some();
        Statement::all(item).next().is_some() || !item.under(Key::Rights).any(hides_one)
    }),
)
.suggesting(suggest::rights);

pub const AGREE: Rule = Rule::new(
    "rights-agree",
    "the words about rights seem to contradict the rights address",
    "change the one that is wrong",
    Test::Item(Some(Key::Rights), words_agree),
);

pub const LICENCE: Rule = Rule::new(
    "licence",
    "the item names no licence or rights statement",
    "add one such as `license: http://creativecommons.org/licenses/by/4.0/`",
    Test::Item(Some(Key::License), |item| {
        item.first(Key::License).is_some() || Statement::all(item).next().is_some()
    }),
);

/// A level of access says who may see an item, not how it may be used, so it does not count as
/// rights.
fn is_about_rights(value: &Value) -> bool {
    value.key != Key::AccessRights && Access::named_by(value).is_none()
}

/// Finds rights addresses that are not standard ones. `beside_others` chooses between the items
/// that also have another rights value and those that do not.
fn unlisted<'a>(scope: &Scope<'a>, beside_others: bool) -> Vec<Breach<'a>> {
    let is_unlisted =
        |value: &Value| looks_like_address(&value.text) && Statement::named(&value.text).is_none();
    let is_right =
        |value: &Value| value.key.element() == Some(Key::Rights) && is_about_rights(value);
    let has_others = |item: &DigitalObject| {
        item.values.iter().any(|value| is_right(value) && !is_unlisted(value))
    };
    let mut breaches = scope.values_failing(|value| !(is_right(value) && is_unlisted(value)));
    breaches.retain(|breach| breach.item().is_some_and(has_others) == beside_others);
    breaches
}

fn looks_like_address(text: &str) -> bool {
    !text.contains(char::is_whitespace) && (text.contains("://") || text.contains(".org/"))
        || suggest::rejoined(text).is_some()
}

/// Whether the rights text agrees with the rights address. It notices only obvious contradictions,
/// and only in English.
fn words_agree(item: &DigitalObject) -> bool {
    let Some((_, statement)) = Statement::all(item).next() else { return true };
    let uri = &statement.uri;
    let against: &[&str] = if uri.contains("/InC") {
        &["public domain", "no known copyright"]
    } else if uri.contains("/licenses/") {
        &["public domain", "all rights reserved"]
    } else if uri.contains("/publicdomain/") || uri.contains("/NoC") {
        &["all rights reserved", "©"]
    } else {
        &[]
    };
    let mut texts = item.under(Key::Rights).filter(|value| Statement::named(&value.text).is_none());
    !texts.any(|value| {
        let words = value.text.to_lowercase();
        let says = |phrase: &&str| {
            words.split_once(phrase).is_some_and(|(before, _)| !before.contains("not "))
        };
        against.iter().any(says) || Licence::contradicts(&words, &statement)
    })
}
