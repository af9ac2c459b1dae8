//! Text that is valid in XML, and a writer that escapes it.

use std::fmt;
use std::ops::Deref;

use arcstr::ArcStr;
use quick_xml::escape::escape;

use super::diagnostic::Refusal;
use super::shared_text;

/// Trimmed text with `\n` line ends and only characters that XML 1.0 allows.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct XmlText(ArcStr);

/// Whether XML 1.0 forbids the character. It also forbids the vertical tab and the form feed, but
/// [`XmlText::new`] turns those into spaces.
pub fn is_forbidden(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

/// A quick first test. If it is false, the text has no forbidden character and no line end to
/// convert. (U+FFFE and U+FFFF start with the byte 0xEF.)
pub fn may_need_care(text: &str) -> bool {
    // `fold` has no early exit, unlike `any`, so the compiler can test many bytes at once.
    text.bytes().fold(false, |found, byte| found | (byte < b' ' && byte != b'\n') | (byte == 0xef))
}

pub fn forbidden(character: char) -> Refusal {
    Refusal::new(
        format!("XML forbids the invisible character U+{:04X}", u32::from(character)),
        "delete it, or type the text again",
    )
}

impl XmlText {
    pub fn new(text: impl AsRef<str>) -> Result<Self, Refusal> {
        let text = text.as_ref();
        if !may_need_care(text) {
            return Ok(Self(shared_text::intern(text.trim())));
        } else if let Some(character) = text.chars().find(|&c| is_forbidden(c)) {
            return Err(forbidden(character));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\x0b', '\x0c'], " ");
        Ok(Self(shared_text::intern(text.trim())))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for XmlText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for XmlText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn is_markup(byte: u8) -> bool {
    (byte == b'<') | (byte == b'>') | (byte == b'&')
}

/// Writes the text as it may stand between tags or in a quoted attribute of HTML.
pub fn write_quotable(out: &mut impl fmt::Write, text: &str) -> fmt::Result {
    write_escaped(out, text, |byte| is_markup(byte) | (byte == b'"') | (byte == b'\''))
}

/// Escaping is much of the work of writing records and pages. Libraries test one byte at a time, so
/// this is written by hand to skip 16 plain bytes at once.
fn write_escaped(
    out: &mut impl fmt::Write,
    mut text: &str,
    is_special: impl Fn(u8) -> bool,
) -> fmt::Result {
    const BLOCK: usize = 16;
    // `fold` has no early exit, unlike `any`, so the compiler can test a whole block at once.
    let is_plain =
        |block: &&[u8; BLOCK]| !block.iter().fold(false, |any, it| any | is_special(*it));
    loop {
        let bytes = text.as_bytes();
        let plain = BLOCK * bytes.as_chunks().0.iter().take_while(is_plain).count();
        let Some(at) = (plain..bytes.len()).find(|at| is_special(bytes[*at])) else {
            return out.write_str(text);
        };
        out.write_str(&text[..at])?;
        out.write_str(match bytes[at] {
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            b'\'' => "&apos;",
            _ => "&amp;",
        })?;
        text = &text[at + 1..];
    }
}

/// Writes XML with no comments, CDATA or processing instructions, so that nothing in it can be
/// taken for a server-side include.
#[derive(Debug, Default)]
pub struct Xml(String);

/// Names with their values. An attribute whose value is empty is left out.
pub type Attributes<'a> = &'a [(&'a str, &'a str)];

impl Xml {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    /// Appends markup of our own, as it is.
    pub fn raw(&mut self, markup: &str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        _ = write_escaped(&mut self.0, text, is_markup);
        self
    }

    pub fn attribute(&mut self, name: &str, value: &str) -> &mut Self {
        self.raw(" ").raw(name).raw("=\"").raw(&escape(value)).raw("\"")
    }

    pub fn open(&mut self, name: &str, attributes: Attributes) -> &mut Self {
        self.start_tag(name, attributes).raw(">")
    }

    pub fn close(&mut self, name: &str) -> &mut Self {
        self.raw("</").raw(name).raw(">")
    }

    pub fn empty(&mut self, name: &str, attributes: Attributes) -> &mut Self {
        self.start_tag(name, attributes).raw("/>")
    }

    /// An element that holds only text.
    pub fn element(&mut self, name: &str, attributes: Attributes, text: &str) -> &mut Self {
        self.open(name, attributes).text(text).close(name)
    }

    fn start_tag(&mut self, name: &str, attributes: Attributes) -> &mut Self {
        self.raw("<").raw(name);
        for (name, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
            self.attribute(name, value);
        }
        self
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaping_in_blocks_agrees_with_a_library() {
        let (mut random, signs) =
            (fastrand::Rng::with_seed(1), Vec::from_iter("<>&\"'é川".chars()));
        for _ in 0..2000 {
            let length = random.usize(..80);
            let next = || signs.get(random.usize(..60)).copied().unwrap_or('a');
            let text: String = std::iter::repeat_with(next).take(length).collect();
            let (mut quotable, mut xml) = (String::new(), Xml::default());
            write_quotable(&mut quotable, &text).unwrap();
            assert_eq!(quotable, escape(&text));
            assert_eq!(xml.text(&text).as_str(), quick_xml::escape::partial_escape(&text));
        }
    }
}
