//! Finds a position in a PNG's text chunks, which may be compressed.

use std::io::{self, Read};

use super::{Findings, Location, MAX_METADATA, METADATA, search};
use crate::media::bytes::Bytes;
use crate::media::picture;

/// The type and data of each chunk, unless the file breaks off before the last.
pub fn chunks(file: &[u8]) -> Option<Vec<([u8; 4], &[u8])>> {
    let (mut chunks, mut rest) = (Vec::new(), file.get(8..)?);
    loop {
        let (&[a, b, c, d, kind @ ..], after) = rest.split_first_chunk::<8>()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes([a, b, c, d]) as usize)?;
        chunks.push((kind, data));
        if kind == *b"IEND" {
            return Some(chunks);
        }
        rest = after.get(4..)?;
    }
}

pub fn find(bytes: &dyn Bytes, findings: &mut Findings) -> io::Result<()> {
    let file = picture::whole(bytes).unwrap_or_default();
    let Some(chunks) = chunks(&file) else {
        findings.found(Location::Unknown);
        return Ok(());
    };
    let mut allowance = MAX_METADATA;
    for (kind, data) in chunks.iter().filter(|(kind, _)| kind.ends_with(b"Xt")) {
        let mut inside = Findings::default();
        match unpacked_text(kind, data, &mut allowance) {
            // ImageMagick also writes each EXIF tag as a text of its own.
            _ if data.starts_with(b"exif:GPSL") => inside.found(Location::Irremovable),
            Some(text) => search(&text, 0..text.size(), &METADATA, &mut inside)?,
            None => inside.found(Location::Unknown),
        }
        findings.location = findings.location.max(inside.location);
    }
    Ok(())
}

/// The text of a text chunk. ImageMagick stores EXIF and XMP there as hexadecimal digits, which are
/// decoded. `allowance` is how many more bytes may be decompressed.
fn unpacked_text(kind: &[u8; 4], data: &[u8], allowance: &mut u64) -> Option<Vec<u8>> {
    let (keyword, rest) = data.split_at(memchr::memchr(0, data)?);
    let mut inflated = |packed: &[u8]| {
        let mut text = Vec::new();
        let outcome =
            flate2::read::ZlibDecoder::new(packed).take(*allowance).read_to_end(&mut text);
        *allowance -= text.len() as u64;
        (outcome.is_ok() && *allowance > 0).then_some(text)
    };
    let text = match (kind, &rest[1..]) {
        (b"tEXt", text) => text.to_vec(),
        (b"zTXt", [_, packed @ ..]) => inflated(packed)?,
        (b"iTXt", [is_packed, _, rest @ ..]) => match rest.splitn(3, |byte| *byte == 0).nth(2)? {
            packed if *is_packed == 1 => inflated(packed)?,
            text => text.to_vec(),
        },
        _ => return None,
    };
    if keyword.starts_with(b"Raw profile type") {
        let digits = text.splitn(4, |byte| *byte == b'\n').nth(3)?.iter();
        let digits = Vec::from_iter(digits.filter_map(|digit| char::from(*digit).to_digit(16)));
        return Some(
            digits.as_chunks().0.iter().map(|[high, low]| (high << 4 | low) as u8).collect(),
        );
    }
    Some(text)
}
