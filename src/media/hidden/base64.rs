//! What is hidden in a photograph that an SVG or HTML file, or an email, holds as Base64.

use std::io::{self, BufReader, Read};

use ::base64::Engine;
use ::base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;

use super::{Findings, MAX_METADATA, Signature, find_within};
use crate::media::bytes::Bytes;

pub const DATA_URL: Signature = (b";base64,", |bytes, at, findings| find(bytes, at + 8, findings));
/// A line that starts as a JPEG does.
pub const ATTACHMENT: Signature = (b"\n/9j/", |bytes, at, findings| find(bytes, at + 1, findings));

fn find(bytes: &dyn Bytes, start: u64, findings: &mut Findings) -> io::Result<()> {
    let mut text = Vec::new();
    for byte in BufReader::new(bytes.reader(start..start + MAX_METADATA)).bytes() {
        let byte = byte?;
        let ends_empty_line = byte == b'\n' && (text.ends_with(b"\n") || text.ends_with(b"\n\r"));
        if ends_empty_line || b"\"')=<>,-".contains(&byte) {
            break;
        }
        text.push(byte);
    }
    let mut file = decode(&mut text)?;
    let inside = find_within(&file, None, findings.scope.inside())?;
    match (inside.stuck, inside.secret) {
        (Some(secret), _) => findings.cannot_remove(secret),
        (None, Some(secret)) => {
            inside.apply(&mut file);
            let cleaned = BASE64.encode(file);
            digits_of(&mut text).zip(cleaned.bytes()).for_each(|(digit, new)| *digit = new);
            findings.found(secret);
            findings.write(start, text);
        }
        (None, None) => {}
    }
    Ok(())
}

pub fn decode(text: &mut [u8]) -> io::Result<Vec<u8>> {
    let digits = Vec::from_iter(digits_of(text).map(|digit| *digit));
    BASE64.decode(digits).map_err(io::Error::other)
}

/// Lines may be broken by white space, or by references such as `&#10;`.
fn digits_of(text: &mut [u8]) -> impl Iterator<Item = &mut u8> {
    let mut is_in_reference = false;
    text.iter_mut().filter(move |byte| {
        is_in_reference = **byte == b'&' || is_in_reference && **byte != b';';
        !is_in_reference && (byte.is_ascii_alphanumeric() || matches!(**byte, b'+' | b'/'))
    })
}
