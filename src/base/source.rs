//! Reads a user's file as text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3Default;

use super::diagnostic::{Diagnostic, Position};
use super::error::{IoContext, Result};

pub const MEGABYTE: u64 = 1 << 20;
/// Room for the transcript of a long book.
pub const MOST_YAML_BYTES: u64 = 8 * MEGABYTE;

/// The text of a file of at most `most_bytes`: UTF-8, or what its byte order mark says.
pub fn read(path: &Path, most_bytes: u64) -> Result<String> {
    Ok(decode(path, &bytes(path, most_bytes)?)?.into_owned())
}

/// The bytes of a file of at most `most_bytes`. A caller that only borrows the text can use this
/// and [`decode`], and so avoid the copy that [`read`] makes.
pub fn bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    // Most items fit in this, which is quicker than asking the system for each file's size.
    let mut bytes = Vec::with_capacity(4096);
    let file = File::open(path).when("read", path)?;
    file.take(most_bytes + 1).read_to_end(&mut bytes).when("read", path)?;
    if bytes.len() as u64 > most_bytes {
        let cause = format!("the file is larger than {} MB", most_bytes / MEGABYTE);
        let remedy = "split it, or keep long content in a file of its own under files/";
        return Err(Diagnostic::error(path, Position::START, cause, remedy).into());
    }
    Ok(bytes)
}

pub fn decode<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>, Diagnostic> {
    if let Some(at) = appended_utf16(bytes) {
        let cause = "from here on the file is in UTF-16, which PowerShell's `>>` adds to a file";
        let remedy = "open it in a text editor, type these lines again, and save it as UTF-8";
        return Err(Diagnostic::error(path, at, cause, remedy));
    }
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    if damaged {
        let at = Position::of_offset(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let remedy = "save it again, and choose UTF-8 as the encoding";
        return Err(Diagnostic::error(path, at, "the file's encoding is not UTF-8", remedy));
    }
    Ok(text)
}

/// The position at which a UTF-8 file goes on in UTF-16. The sign of that is a zero byte after the
/// first letter, and a Windows line end in UTF-16 later on.
fn appended_utf16(bytes: &[u8]) -> Option<Position> {
    let (start, rest) = bytes.split_at(memchr::memchr(0, bytes)?.checked_sub(1)?);
    let start = std::str::from_utf8(start).ok().filter(|start| !start.is_empty())?;
    let start = start.trim_start_matches('\u{feff}');
    memchr::memmem::find(rest, b"\r\0\n\0").map(|_| Position::of_offset(start, start.len()))
}

/// The lines of a text, whether they end as on Unix, on Windows or on an old Mac.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes());
        let (line, rest) = text.split_at(end.or((!text.is_empty()).then_some(text.len()))?);
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

/// The XXH3 hash of a file of any size.
pub fn hash(path: &Path) -> Result<u64> {
    let (file, mut hash) = (File::open(path).when("read", path)?, Xxh3Default::new());
    io::copy(&mut io::BufReader::with_capacity(1 << 16, file), &mut hash).when("read", path)?;
    Ok(hash.digest())
}
