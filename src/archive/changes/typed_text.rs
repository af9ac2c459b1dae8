//! Shows a file in a form, and restores its line ends and byte order mark when the form is saved.

use std::collections::HashMap;
use std::path::Path;

use encoding_rs::Encoding;

use crate::base::diagnostic::Diagnostic;
use crate::base::source;

pub struct TypedText<'a> {
    bytes: &'a [u8],
    /// With the file's own line ends.
    decoded: String,
}

impl<'a> TypedText<'a> {
    pub fn of(file: &Path, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        Ok(Self { bytes, decoded: source::decode(file, bytes)?.into() })
    }

    /// Every line ends with `\n`, as it does in a form.
    pub fn shown(&self) -> String {
        self.decoded.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// The file's new bytes. A file that is changed becomes UTF-8.
    pub fn bytes_of(&self, typed: &str) -> Vec<u8> {
        if typed == self.shown() {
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
