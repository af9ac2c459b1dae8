//! The editor's words, from its language file.

use std::sync::LazyLock;

use minijinja::Value;

use crate::base::diagnostic::Faults;
use crate::site::words::Words;

pub fn all() -> &'static Words {
    static WORDS: LazyLock<Words> = LazyLock::new(|| {
        let mut faults = Faults::of("the editor's words".as_ref());
        let text = include_str!("../../templates/editor/languages/en.yaml");
        let words = Words::english_with(text, &mut faults);
        debug_assert_eq!(faults.found, []);
        words
    });
    &WORDS
}

pub fn plain(key: &str) -> String {
    filled(key, Value::UNDEFINED)
}

/// Like [`lookup`], but shows the key itself if the language file lacks it.
pub fn filled(key: &str, values: Value) -> String {
    lookup(key, &values).unwrap_or_else(|| key.to_owned())
}

/// The text for `key`, with each `{name}` replaced by that value. The value `n` also chooses
/// between a word's plural forms.
pub fn lookup(key: &str, values: &Value) -> Option<String> {
    let words = all();
    let value = |name: &str| values.get_attr(name).ok().filter(|value| !value.is_undefined());
    let count = value("n").and_then(|n| n.as_usize());
    let plural = count.and_then(|count| words.plural_form(key, count));
    let text = plural.or(Some(words.text(key)).filter(|text| !text.is_empty()))?;

    // In one pass, so that braces in an item's title stay as they are.
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once('}').unwrap_or(("", part));
        match (value(name), count.filter(|_| name == "n")) {
            (_, Some(count)) => filled.extend([&words.number(count), rest]),
            (Some(value), _) => filled.extend([&value.to_string(), rest]),
            (None, _) => filled.extend(["{", part]),
        }
    }
    Some(filled)
}
