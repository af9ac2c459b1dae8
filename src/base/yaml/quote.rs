//! Writes text so that YAML reads it back unchanged.

use std::borrow::Cow;

use super::mistakes::DASHES;

/// Whether the character can be written only as an escape in double quotes.
pub fn needs_escape(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}')
}

/// The text as the value of `key: ` or `- `, in quotes only where it needs them.
pub fn scalar(text: &str) -> Cow<'_, str> {
    let plain = text.starts_with(|c: char| !"-?:,[]{}#&*!|>'\"%@`".contains(c))
        && !["null", "~"].contains(&text)
        && text == text.trim()
        && !text.ends_with(':')
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(needs_escape);
    if plain { Cow::Borrowed(text) } else { Cow::Owned(quoted(text)) }
}

/// The text as a key. One that starts with a bullet would be reported as a broken list.
pub fn key(text: &str) -> Cow<'_, str> {
    if text.starts_with(DASHES) { Cow::Owned(quoted(text)) } else { scalar(text) }
}

/// The text as an entry between `[` and `]` or `{` and `}`, where more signs have a meaning.
pub fn in_brackets(text: &str) -> Cow<'_, str> {
    if text.contains([',', '[', ']', '{', '}']) { Cow::Owned(quoted(text)) } else { scalar(text) }
}

pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        // `"Q:\n` would be read back as a mistyped Windows path, so there `\u000A` is written.
        let is_like_a_path = out.len() == 3 && out.ends_with(':');
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' if !is_like_a_path => out.push_str("\\n"),
            '\t' if !is_like_a_path => out.push_str("\\t"),
            _ if needs_escape(character) => out += &format!("\\u{:04X}", u32::from(character)),
            _ => out.push(character),
        }
    }
    out + "\""
}
