//! What is hidden in a PNG, whose chunks have checksums and may be compressed.

use std::io::{self, Read};

use super::{Findings, MAX_METADATA, METADATA, Scope, Secret, search, wipe_trailer};
use crate::media::bytes::Bytes;

/// Private chunks up to this size only help to decode or animate the picture.
const SMALL: usize = 256;

pub fn find(bytes: &dyn Bytes, findings: &mut Findings) -> io::Result<()> {
    let mut at = 8;
    while let Ok([a, b, c, d, kind @ ..]) = bytes.array::<8>(at) {
        let end = at + 8 + u64::from(u32::from_be_bytes([a, b, c, d]));
        if end + 4 > bytes.size() {
            break;
        }
        if !matches!(&kind, b"IDAT" | b"fdAT")
            && let Some(mut chunk) = cleaned(bytes.range(at + 4..end)?, findings)?
        {
            chunk.extend(crc32fast::hash(&chunk).to_be_bytes());
            findings.write(at + 4, chunk);
        }
        at = end + 4;
        if kind == *b"IEND" {
            return wipe_trailer(bytes, at, findings);
        }
    }
    search(bytes, at..bytes.size(), &METADATA, findings)
}

/// A chunk's type and data without its secrets and previews, if it had any.
fn cleaned(mut chunk: Vec<u8>, findings: &mut Findings) -> io::Result<Option<Vec<u8>>> {
    let has_any = |found: &Findings| found.secret.is_some() || !found.previews.is_empty();
    let mut inside = findings_in(&chunk, findings.scope)?;
    let mut can_be_edited = inside.stuck.is_none();
    // ImageMagick also writes each EXIF tag as a text of its own.
    let is_named = |name: &[u8]| {
        chunk[4..].get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
    };
    if is_named(b"exif:GPS") || is_named(b"exif:MakerNote") {
        (inside, can_be_edited) = (Findings::stuck_with(Secret::Position, findings.scope), false);
    } else if chunk[1].is_ascii_lowercase() && chunk[4..].iter().skip(SMALL).any(|byte| *byte != 0)
    {
        // One program's own chunk, such as the layers of Fireworks.
        (inside, can_be_edited) = (Findings::stuck_with(Secret::MakersData, findings.scope), false);
    } else if let Some(text) = unpacked_text(&chunk).filter(|_| !has_any(&inside)) {
        (inside, can_be_edited) = (findings_in(&text, findings.scope)?, false);
    }
    if !has_any(&inside) {
        return Ok(None);
    }
    if can_be_edited {
        inside.apply(&mut chunk);
    } else {
        // A private type, which readers skip.
        chunk.fill(0);
        chunk[..4].copy_from_slice(b"voId");
    }
    inside.secret.into_iter().for_each(|secret| findings.found(secret));
    inside.previews.into_iter().for_each(|preview| findings.preview(preview));
    Ok(Some(chunk))
}

fn findings_in(bytes: &dyn Bytes, scope: Scope) -> io::Result<Findings> {
    let mut findings = Findings::new(scope);
    search(bytes, 0..bytes.size(), &METADATA, &mut findings).map(|()| findings)
}

/// A text chunk's text, or the bytes that it spells in hexadecimal.
fn unpacked_text(chunk: &[u8]) -> Option<Vec<u8>> {
    let (kind, data) = chunk.split_at(4);
    let (keyword, rest) = data.split_at(memchr::memchr(0, data)?);
    let inflated = |packed: &[u8]| {
        let mut text = Vec::new();
        let _ = flate2::read::ZlibDecoder::new(packed).take(MAX_METADATA).read_to_end(&mut text);
        text
    };
    let text = match (kind, &rest[1..]) {
        (b"tEXt", text) => text.to_vec(),
        (b"zTXt", [_, packed @ ..]) => inflated(packed),
        (b"iTXt", [is_packed, _, rest @ ..]) => match rest.splitn(3, |byte| *byte == 0).nth(2)? {
            packed if *is_packed == 1 => inflated(packed),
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
