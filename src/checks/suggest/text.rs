//! Suggests repairs for text that other systems have damaged: wrong encodings, joined lists and
//! HTML.

use super::Suggestion;
use crate::base::diagnostic::did_you_mean;
use crate::base::text::quote;
use crate::base::yaml;

/// Tags whose removal loses only emphasis.
const INLINE_TAGS: [&str; 10] =
    ["a", "b", "cite", "em", "font", "i", "small", "span", "strong", "u"];
const BLOCK_TAGS: [&str; 12] =
    ["blockquote", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "ul", "br"];
/// Tags that say something which plain text cannot.
const OTHER_TAGS: [&str; 12] =
    ["del", "iframe", "img", "ol", "s", "script", "strike", "style", "sub", "sup", "table", "td"];

/// Finds the first word that was garbled by reading UTF-8 as Windows-1252, and returns it repaired.
pub fn ungarbled(text: &str) -> Option<String> {
    // In Windows-1252, these are the first UTF-8 bytes of accented Latin, Greek, Cyrillic, Arabic
    // and Chinese characters, and of quotation marks and dashes.
    let is_lead = |c| matches!(c, 'Â'..='Å' | 'Î'..='Ñ' | 'Ø' | 'Ù' | 'â'..='é');
    memchr::memchr(0xc3, text.as_bytes())?;
    text.split(' ').filter(|word| word.contains(is_lead)).find_map(read_as_utf8)
}

fn read_as_utf8(text: &str) -> Option<String> {
    let (bytes, _, unmappable) = encoding_rs::WINDOWS_1252.encode(text);
    str::from_utf8(&bytes).ok().filter(|_| !unmappable).map(str::to_owned)
}

/// One word may look garbled by chance, so only a text that is garbled throughout is replaced.
pub fn encoding(text: &str) -> Option<Suggestion> {
    let word = ungarbled(text)?;
    Some(match read_as_utf8(text) {
        Some(whole) => Suggestion::replace(format!("write `{word}`"), vec![whole]),
        None => Suggestion::hint(did_you_mean(&word)),
    })
}

/// The parts of `a; b`. A semicolon within brackets, or one that ends `&amp;`, divides nothing.
pub fn parts_of_list(text: &str) -> Option<Vec<&str>> {
    let parts = text.split(';').map(str::trim).filter(|part| !part.is_empty());
    let is_balanced = |part: &str| {
        [('(', ')'), ('[', ']')]
            .iter()
            .all(|(open, close)| part.matches(*open).count() == part.matches(*close).count())
    };
    let is_list = text.contains(';') && !text.contains("://") && !has_markup(text);
    let mut seen = std::collections::HashSet::new();
    let parts: Vec<_> = is_list.then(|| parts.filter(|part| seen.insert(*part)).collect())?;
    (!parts.is_empty() && parts.iter().all(|part| is_balanced(part))).then_some(parts)
}

pub fn list(text: &str) -> Option<Suggestion> {
    let parts = parts_of_list(text)?;
    let entries: Vec<_> = parts.iter().map(|part| yaml::in_brackets(part)).collect();
    let advice = format!("write [{}]", entries.join(", "));
    Some(Suggestion::replace(advice, parts.into_iter().map(str::to_owned).collect()))
}

struct Tag<'a> {
    name: String,
    is_end: bool,
    attributes: &'a str,
}

/// The HTML tag at the start of the text, and what follows it. `<sic>` and `a <b or c>` are text.
fn tag(text: &str) -> Option<(Tag<'_>, &str)> {
    let inside = text.strip_prefix('<')?;
    let (inside, rest) = inside.split_at(inside.find(['<', '>'])?);
    let named = inside.strip_prefix('/').unwrap_or(inside).trim_end_matches(['/', ' ']);
    let (name, attributes) = named.split_once(char::is_whitespace).unwrap_or((named, ""));
    let name = name.to_ascii_lowercase();
    let is_html =
        INLINE_TAGS.iter().chain(&BLOCK_TAGS).chain(&OTHER_TAGS).any(|known| *known == name);
    let is_tag = is_html && (attributes.is_empty() || attributes.contains('='));
    is_tag.then_some((
        Tag { name, is_end: inside.starts_with('/'), attributes },
        rest.strip_prefix('>')?,
    ))
}

pub fn has_markup(text: &str) -> bool {
    memchr::memchr2(b'<', b'&', text.as_bytes()).is_some()
        && (text.match_indices('<').any(|(at, _)| tag(&text[at..]).is_some())
            || html_escape::decode_html_entities(text) != text)
}

/// The plain text, with a link's address after its words, if nothing else would be lost.
pub fn without_markup(text: &str) -> Option<Suggestion> {
    let has_blocks = text
        .match_indices('<')
        .filter_map(|(at, _)| tag(&text[at..]))
        .any(|(tag, _)| BLOCK_TAGS.contains(&&*tag.name));
    let (mut plain, mut rest, mut link) = (String::new(), text, None);
    while let Some(at) = rest.find('<') {
        push_words(&mut plain, &rest[..at], has_blocks);
        let (tag, after) = tag(&rest[at..]).filter(|(tag, _)| !OTHER_TAGS.contains(&&*tag.name))?;
        match (&*tag.name, tag.is_end) {
            ("a", false) => link = address_in(tag.attributes)?,
            ("a", true) => {
                let unsaid = link.take().filter(|address| !plain.ends_with(address));
                plain.extend(unsaid.into_iter().flat_map(|address| [" (", address, ")"]));
            }
            ("br", _) | ("li", false) => plain.push('\n'),
            ("li", true) => {}
            (name, _) if BLOCK_TAGS.contains(&name) => plain.push_str("\n\n"),
            _ => {}
        }
        rest = after;
    }
    push_words(&mut plain, rest, has_blocks);
    let plain = html_escape::decode_html_entities(&plain);
    let mut lines: Vec<_> = plain.trim().lines().map(str::trim).collect();
    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    let plain = lines.join("\n");
    // Text such as `&lt;b&gt;` becomes a tag only when it is decoded. Its author may have meant
    // readers to see it, so it gets no suggestion.
    (link.is_none() && !plain.is_empty() && !has_markup(&plain))
        .then(|| Suggestion::replace(format!("write `{}`", quote(&plain)), vec![plain]))
}

/// In text that has paragraph tags, a line break means only a space, as it does in HTML.
fn push_words(plain: &mut String, words: &str, has_blocks: bool) {
    plain.extend(words.chars().map(|c| if has_blocks && c == '\n' { ' ' } else { c }));
}

/// Returns `Some(None)` if there is no `href`, and `None` if there is one that cannot be read.
fn address_in(attributes: &str) -> Option<Option<&str>> {
    let Some(at) = attributes.to_ascii_lowercase().find("href") else { return Some(None) };
    let quoted = attributes[at + "href".len()..].trim_start_matches(['=', ' ']);
    let mark = quoted.chars().next().filter(|mark| ['"', '\''].contains(mark))?;
    Some(Some(quoted[1..].split_once(mark)?.0))
}
