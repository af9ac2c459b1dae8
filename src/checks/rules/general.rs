//! Advice for every archive, whoever harvests it.

use crate::checks::rule::{Breach, Rule, Scope, Test};
use crate::checks::suggest;
use crate::model::terms::rights::Statement;
use crate::model::{Detail, Key, Value};

pub const ALL: &[Rule] = &[BROKEN_RIGHTS, RIGHTS_IN_WORDS, THUMBNAIL_TYPE, MARKUP, SUBJECT_LIST];

const BROKEN_RIGHTS: Rule = Rule::new(
    "rights-uri-broken",
    "a space or a line break cuts this rights address in two, so that it leads nowhere",
    "write it in one piece",
    Test::Each(Key::Rights, |value| suggest::rejoined(&value.text).is_none()),
)
.suggesting(suggest::rights);

const RIGHTS_IN_WORDS: Rule = Rule::new(
    "rights-in-words",
    "this names a standard statement or licence, which aggregators know only by its address",
    "add the address as another value",
    Test::Together(named_without_address),
)
.suggesting(suggest::address_of_name);

const THUMBNAIL_TYPE: Rule = Rule::new(
    "thumbnail-type",
    "browsers cannot show this thumbnail",
    "name a JPEG or a PNG, or put the file in files/, so that a picture is made from it",
    Test::Item(Some(Key::Thumbnail), |item| {
        let media = item.thumbnail.as_ref().and_then(|image| image.media_type);
        let unshown = ["application/pdf", "image/tiff", "image/jp2", "image/heic", "image/heif"];
        media.is_none_or(|media| !unshown.contains(&media))
    }),
);

pub const MARKUP: Rule = Rule::new(
    "markup",
    "this text has HTML in it, which readers see as it is typed",
    "write plain text",
    Test::EveryValue(|value| !(is_prose(value) && suggest::has_markup(&value.text))),
)
.suggesting(suggest::without_markup);

pub const SUBJECT_LIST: Rule = Rule::new(
    "subject-list",
    "this one value seems to hold several subjects",
    "make `subject` a list, with one subject in each value",
    Test::Each(Key::Subject, |value| {
        value.detail(Detail::Uri).is_some() || suggest::parts_of_list(&value.text).is_none()
    }),
)
.suggesting(suggest::list);

/// Whether the value is text for people to read, and not an identifier, an address or a file's
/// name.
pub fn is_prose(value: &Value) -> bool {
    let names_something = [Key::Identifier, Key::Url, Key::File, Key::Thumbnail];
    value.key.is_content() && !names_something.contains(&value.key)
}

/// Finds items that name a rights statement in words but lack its address. An item that names two
/// statements is skipped, because aggregators take only one address.
fn named_without_address<'a>(scope: &Scope<'a>) -> Vec<Breach<'a>> {
    let mut named = scope.values_failing(|value| {
        !matches!(value.key, Key::Rights | Key::License)
            || suggest::address_of_name(&value.text).is_none()
    });
    named.retain(|breach| {
        breach.item().is_some_and(|item| {
            let says_one = |value: &&Value| {
                suggest::address_of_name(&value.text).is_some()
                    || suggest::rejoined(&value.text).is_some()
            };
            Statement::all(item).next().is_none()
                && item.under(Key::Rights).filter(says_one).count() == 1
        })
    });
    named
}
