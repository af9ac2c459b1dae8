//! Reports valid YAML that does not mean what the cataloguer who typed it meant.

use crate::base::diagnostic::{Faults, Position, suggest};
use crate::base::source;
use crate::base::text::after;
use crate::base::yaml::{self, Kind, Node, Pair};
use crate::model::Key;
use crate::model::terms::access::Access;
use crate::model::terms::holding_words;

/// What journals and other systems call our keys. They are only ever suggested.
const OTHER_NAMES: [(Key, &[&str]); 6] = [
    (Key::Creator, &["author", "authors", "photographer", "artist"]),
    (Key::Identifier, &["doi", "isbn", "handle"]),
    (Key::Subject, &["keyword", "keywords", "tags"]),
    (Key::Date, &["year"]),
    (Key::Description, &["summary", "caption"]),
    (Key::File, &["pdf", "image", "scan", "filename"]),
];

/// What to do with a key that items do not have. One such as `hidden` was meant to keep the item
/// back, and moving it below `private:` would publish the item.
pub fn unknown_key_remedy(typed: &str) -> String {
    let names = Key::ALL.iter().map(|key| key.name());
    if !holding_words::in_heading(typed) {
        let otherwise = "move it below `private:`, which is never published";
        return suggest(usual_name(typed), names, otherwise);
    }
    let status = if typed.to_lowercase().contains("withdr") { "withdrawn" } else { "draft" };
    let otherwise = format!(
        "write `status: {status}` in its place to hold the item back, or `accessRights: closed` to \
         hold back only its files\nif it is not meant to hold anything back, delete it"
    );
    // `public` is spelled much like `publisher`, which would keep nothing back.
    let holding = [Key::Status, Key::Embargo, Key::AccessRights, Key::Private];
    suggest(typed, holding.map(Key::name), &otherwise)
}

/// The name of the key that others call `typed`, or else `typed`.
fn usual_name(typed: &str) -> &str {
    let mut known = OTHER_NAMES.iter();
    let found = known.find(|(_, names)| names.iter().any(|name| yaml::same_key(typed, name)));
    found.map_or(typed, |(key, _)| key.name())
}

fn is_name(key: Key) -> bool {
    matches!(key, Key::Creator | Key::Contributor | Key::Publisher | Key::RightsHolder)
}

fn is_prose(key: Key) -> bool {
    matches!(key.element(), Some(Key::Title | Key::Description))
        || matches!(key, Key::Source | Key::BibliographicCitation)
}

/// Whether the line, if it were a key of the item, would keep something from the public.
pub fn looks_like_a_hold(line: &str) -> bool {
    let line = line.trim_start();
    let line = after(line, "dcterms:").or(after(line, "dc:")).unwrap_or(line);
    let Some((name, value)) = line.split_once(':') else { return false };
    let value = value.split(" #").next().unwrap_or_default().trim_matches([' ', '"', '\'']);
    // Prose has lines such as "Status: unknown" and "Private: a soldier's rank".
    let is_spelled_as_key = !name.contains(' ') && !name.starts_with(char::is_uppercase);
    match Key::from_name(name) {
        Some(Key::Private) => is_spelled_as_key,
        Some(Key::Status) => {
            ["draft", "withdrawn"].iter().any(|word| value.eq_ignore_ascii_case(word))
        }
        Some(Key::Embargo) => is_spelled_as_key || value.contains(|c: char| c.is_ascii_digit()),
        Some(Key::AccessRights) => !name.contains(' ') || Access::limit_at_start(value, true),
        Some(Key::Rights) => Access::limit_at_start(value, is_spelled_as_key),
        _ => false,
    }
}

/// Reports a line such as `status: draft` that is indented. A text editor indents a new line like
/// the one above it. That makes it part of the value above, and the item would be published.
pub fn indented_holds(text: &str, pairs: &[Pair], faults: &mut Faults) {
    let Some(margin) = pairs.first().map(|pair| pair.at.column as usize) else { return };
    for (line, number) in source::lines(text).zip(1..) {
        let indent = line.bytes().take_while(|byte| *byte == b' ').count();
        if indent >= margin && looks_like_a_hold(line) {
            faults.add(
                Position::new(number, indent + 1),
                "this line is indented, so it is part of the value above and holds nothing back",
                "take away the spaces before it; if it is only text, word it in another way",
            );
        }
    }
}

/// Reports names or subjects on lines of their own without dashes, which YAML joins into one.
pub fn list_without_dashes(key: Key, pair: &Pair, text: &str, faults: &mut Faults) {
    let Kind::Text { text: value, quoted: false } = &pair.value.kind else { return };
    let is_often_many = is_name(key) || matches!(key.element(), Some(Key::Subject | Key::Coverage));
    if is_often_many && pair.value.at.line > pair.at.line && !text.contains(value.as_ref()) {
        faults.add(
            pair.value.at,
            format!("YAML would join these lines into one `{}`", key.name()),
            "for several values, start each line with a dash and a space\n\
             for one, put it in quotes",
        );
    }
}

/// Reports brackets that were not meant as a list. Cataloguers put a title that they have supplied
/// in brackets, and `[Alder, Ada]` is one name, but YAML reads both as lists.
pub fn doubtful_brackets(key: Key, node: &Node, faults: &mut Faults) {
    let Kind::List { entries, bracketed: true } = &node.kind else { return };
    let unquoted: Vec<&str> = entries
        .iter()
        .filter_map(|entry| match &entry.kind {
            Kind::Text { text, quoted: false } => Some(text.as_ref()),
            _ => None,
        })
        .collect();
    let may_have_commas = is_name(key) || is_prose(key);
    let is_date = key.element() == Some(Key::Date);
    // `March 3, 1914` has a part with no year.
    let lacks_year = |text: &&str| text.bytes().filter(u8::is_ascii_digit).count() < 3;
    let (name, joined) = (key.name(), unquoted.join(", "));
    let list = unquoted.iter().map(|text| yaml::quoted(text)).collect::<Vec<_>>().join(", ");
    let with_brackets = yaml::quoted(&format!("[{joined}]"));
    let as_text = yaml::scalar(&joined);
    if unquoted.len() > 1 && (may_have_commas || is_date && unquoted.iter().any(lacks_year)) {
        faults.add(
            node.at,
            format!("YAML would split this `{name}` at its commas, into {} values", unquoted.len()),
            format!(
                "for one value, write {name}: {as_text}\nfor several, write {name}: [{list}]\n\
                 to keep the brackets, write {name}: {with_brackets}"
            ),
        );
    } else if entries.len() == 1 && unquoted.len() == 1 && (may_have_commas || is_date) {
        faults.add(
            node.at,
            format!("YAML would drop the brackets of this `{name}`"),
            format!("to keep them, write {name}: {with_brackets}\nif not, write {name}: {as_text}"),
        );
    }
}
