//! A file as text for a person to type in, and the way back to its line ends and byte order mark.

use std::collections::HashMap;
use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::base::source;

pub struct TypedText<'a> {
    bytes: &'a [u8],
    /// With the file's own line ends.
    decoded: String,
    /// The file is in no encoding that oaigen reads, so some of its letters may be shown wrongly.
    pub is_guessed: bool,
}

impl<'a> TypedText<'a> {
    pub fn of(bytes: &'a [u8]) -> Self {
        let decoded = source::decode(Path::new(""), bytes).ok().filter(|text| !text.contains('\0'));
        let is_guessed = decoded.is_none();
        Self { bytes, decoded: decoded.map_or_else(|| guess(bytes), Into::into), is_guessed }
    }

    /// Every line ends with `\n`, as it does in a form.
    pub fn shown(&self) -> String {
        self.decoded.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// The file's new bytes. A file that is changed, or whose encoding was guessed, becomes UTF-8.
    pub fn bytes_of(&self, typed: &str) -> Vec<u8> {
        if !self.is_guessed && typed == self.shown() {
            return self.bytes.to_vec();
        }
        let usual_end = lines_with_ends(&self.decoded).next().map_or("\n", |(_, end)| end);
        let own_ends: HashMap<_, _> = lines_with_ends(&self.decoded).collect();
        let mut text = String::from(Encoding::for_bom(self.bytes).map_or("", |_| "\u{feff}"));
        for line in typed.split_inclusive('\n') {
            match line.strip_suffix('\n') {
                Some(line) => text.extend([line, own_ends.get(line).unwrap_or(&usual_end)]),
                None => text.push_str(line),
            }
        }
        text.into_bytes()
    }
}

/// Each line that has an end, with that end.
fn lines_with_ends(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (line, rest) = text.split_at(text.find(['\r', '\n'])?);
        let (end, rest) = rest.split_at(if rest.starts_with("\r\n") { 2 } else { 1 });
        text = rest;
        Some((line, end))
    })
}

/// Takes what is not UTF-8 for the Western encoding of Windows. Zero bytes are dropped, which
/// turns plain letters in UTF-16 into UTF-8.
fn guess(bytes: &[u8]) -> String {
    let mark_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let mut text = String::new();
    for chunk in bytes[mark_length..].utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text.replace('\0', "")
}
