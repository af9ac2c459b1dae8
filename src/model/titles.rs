//! The article at the start of a title, which does not count when titles are sorted.

use super::terms::languages;
use super::{Item, Key, Settings, Value};

/// The articles of each language. Words that just as often mean "one", such as `en`, are left out.
const ARTICLES: [(&str, &[&str]); 8] = [
    ("ca", &["el", "els", "la", "les", "l'", "un", "una"]),
    ("de", &["der", "die", "das", "ein", "eine"]),
    ("en", &["the", "a", "an"]),
    ("es", &["el", "la", "los", "las", "un", "una"]),
    ("fr", &["le", "la", "les", "l'", "un", "une"]),
    ("it", &["il", "lo", "la", "gli", "le", "l'", "un", "uno", "una", "un'"]),
    ("nl", &["de", "het", "een"]),
    ("pt", &["o", "a", "os", "as", "um", "uma"]),
];

/// The title from the word under which it is sorted: `granary` of `The granary`.
///
/// An article of one language is a name or a plain word in another, as in `Los Angeles` and `Die
/// hard`. So the title's `lang` decides, or else the item's `language`, or else the catalogue's.
pub fn without_article<'a>(title: &'a Value, item: &Item, settings: &Settings) -> &'a str {
    let Some((word, rest)) = first_word(&title.text) else { return &title.text };
    let code_of = |tag: &str| languages::of_code(tag).map(|it| languages::names(it).short_code);
    let is_in_language = |code: &str| {
        let mut stated: Vec<_> = Vec::from_iter(code_of(title.lang()));
        if stated.is_empty() {
            stated.extend(item.all(Key::Language).filter_map(|value| code_of(&value.text)));
        }
        if stated.is_empty() {
            stated.extend(code_of(&settings.language));
        }
        stated.contains(&Some(code))
    };
    let has_word = |(code, articles): &(&str, &[&str])| {
        articles.contains(&word.as_str()) && is_in_language(code)
    };
    // Keepers give English titles to items in any language, and no other language has this word.
    if word == "the" || ARTICLES.iter().any(has_word) { rest } else { &title.text }
}

/// How many characters [`without_article`] skips: 4 in `The granary`.
pub fn skipped_characters(title: &Value, item: &Item, settings: &Settings) -> usize {
    let rest = without_article(title, item, settings);
    title.text[..title.text.len() - rest.len()].chars().count()
}

/// A first word that is short enough to be an article, in lower case, and the text from the next.
fn first_word(title: &str) -> Option<(String, &str)> {
    let is_mark = |character: char| !character.is_alphanumeric();
    let text = title.trim_start_matches(is_mark);
    let (word, after) = text.split_at(text.find(is_mark).filter(|length| *length <= 4)?);
    let ending = match after.chars().next()? {
        ' ' => "",
        '\'' | '’' => "'",
        _ => return None,
    };
    // In `A & B Railway` and `A - Z`, the letter is a name.
    let is_alone = after.split(' ').nth(1).is_some_and(|next| next.chars().all(is_mark));
    let rest = after.trim_start_matches(is_mark);
    (!rest.is_empty() && !is_alone).then(|| (word.to_lowercase() + ending, rest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::xml::XmlText;
    use crate::model::Detail;

    fn skipped(title: &str, [of_title, of_item, of_catalogue]: [&str; 3]) -> usize {
        let text = |text: &str| XmlText::new(text).unwrap();
        let given = |tag: &str| (!tag.is_empty()).then(|| text(tag));
        let title = Value::new(Key::Title, text(title))
            .with_details(given(of_title).map(|tag| (Detail::Lang, tag)));
        let item = Item {
            path: "a.yaml".into(),
            identifier: "a".parse().unwrap(),
            values: Vec::from_iter(given(of_item).map(|tag| Value::new(Key::Language, tag))),
            sets: Vec::new(),
            link: None,
            own_records: Vec::new(),
        };
        let settings = format!("language: {of_catalogue}");
        skipped_characters(&title, &item, &Settings::of_faulty_text("".as_ref(), &settings).0)
    }

    #[test]
    fn an_article_is_skipped_with_the_marks_around_it() {
        for (title, count) in [
            ("The granary", 4),
            ("“THE ‘granary’”", 6),
            ("A mill", 2),
            ("Theatre", 0),
            ("The", 0),
            ("A. Alder's house", 0),
            ("A & B Railway", 0),
            ("[Granary]", 0),
            ("Los Angeles", 0),
        ] {
            assert_eq!(skipped(title, ["", "", "en"]), count, "{title}");
        }
    }

    #[test]
    fn the_nearest_stated_language_decides() {
        assert_eq!(skipped("Los molinos", ["", "", "es"]), 4);
        assert_eq!(skipped("L’église", ["", "fre", "en"]), 2);
        assert_eq!(skipped("Die Mühle", ["de-AT", "en", "en"]), 4);
        assert_eq!(skipped("A přece", ["", "cs", "en"]), 0);
        assert_eq!(skipped("The letter", ["", "cs", "es"]), 4);
    }
}
