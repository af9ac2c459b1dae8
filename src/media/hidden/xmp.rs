//! Finds the position and the previews in XMP. They are overwritten with spaces, so that the XML
//! stays well-formed.

use std::io;
use std::ops::Range;

use memchr::memmem;

use super::{Findings, Location, MAX_METADATA};
use crate::media::bytes::{BLOCK, Bytes};

pub const START: &[u8] = b"<rdf:RDF";
const END: &[u8] = b"</rdf:RDF";

/// A property holds a position if its name, in lower case, contains one of these.
const POSITIONS: [&str; 5] =
    ["latitude", "longitude", "longtitude", "gpscoordinates", "gpsposition"];
/// Properties with these in their names are removed too, but are no location by themselves.
const NEAR_POSITIONS: [&str; 3] = ["gps", "altitude", "coordinates"];
/// The names of the properties that hold a picture, in Base64.
const PREVIEWS: [&str; 4] = ["xmpgimg:image", "xapgimg:image", "gimage:data", "gdepth:data"];
const LONGEST_NAME: usize = 64;

/// An element or an attribute.
struct Property {
    name: String,
    whole: Range<usize>,
    has_end: bool,
}

pub fn find(bytes: &dyn Bytes, start: u64, findings: &mut Findings) -> io::Result<()> {
    if start < findings.xmp_end {
        return Ok(());
    }
    // RDF that is not marked as XMP is a file's content, such as a gazetteer.
    let before = bytes.range(start.saturating_sub(512)..start)?;
    let marks: [&[u8]; 3] = [b"adobe:ns:meta", b"<?xpacket", b"ns.adobe.com/xap/"];
    if !marks.iter().any(|mark| memmem::find(&before, mark).is_some()) {
        return Ok(());
    }
    let stored = packet(bytes, start)?;
    findings.xmp_end = start + stored.len() as u64;
    let pieces = pieces(&stored);
    let text = pieces.iter().map(|(_, piece)| &stored[piece.clone()]).collect::<Vec<_>>().concat();
    let mut from = 0;
    while let Some(Property { name, whole, has_end }) = next_property(&text, from) {
        let is_preview = PREVIEWS.contains(&&*name);
        if !has_end {
            // The packet is damaged, so we cannot tell where the property ends, and overwriting it
            // could destroy the picture.
            findings.found(Location::Unknown);
            break;
        }
        from = whole.end;
        if !is_preview
            && has_part(&String::from_utf8_lossy(&text[whole.clone()]).to_lowercase(), &POSITIONS)
        {
            findings.found(Location::Removable);
        }
        // The property may lie in several pieces, and each of its parts is overwritten.
        let first = pieces.partition_point(|(in_text, _)| *in_text <= whole.start) - 1;
        for (in_text, piece) in pieces[first..].iter().take_while(|(at, _)| *at < whole.end) {
            let [from, to] = [whole.start, whole.end].map(|at| {
                start + (piece.start + at.saturating_sub(*in_text).min(piece.len())) as u64
            });
            if is_preview {
                findings.previews.push(from..to)
            } else {
                findings.fill(from..to, b' ')
            }
        }
    }
    Ok(())
}

fn has_part(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

/// The next property at or after `from` that is about a place or holds a picture.
fn next_property(text: &[u8], from: usize) -> Option<Property> {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
    memchr::memchr_iter(b':', &text[from..]).find_map(|colon| {
        let (before, after) = (&text[from..from + colon], &text[from + colon + 1..]);
        let prefix = before.iter().rev().take(LONGEST_NAME).take_while(is_in_name).count();
        let local = after.iter().take(LONGEST_NAME).take_while(is_in_name).count();
        let (start, end) = (from + colon - prefix, from + colon + 1 + local);
        let lead = *before[..colon - prefix].last()?;
        if local == 0 || lead != b'<' && !lead.is_ascii_whitespace() {
            return None;
        }
        let name = String::from_utf8_lossy(&text[start..end]).to_lowercase();
        let local = &name[prefix + 1..];
        let is_place = has_part(local, &POSITIONS) || has_part(local, &NEAR_POSITIONS);
        if name.starts_with("xmlns:") || !is_place && !PREVIEWS.contains(&&*name) {
            return None;
        }
        let last = match lead {
            b'<' => end_of_element(text, start..end),
            _ => {
                let value = text[end..].trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
                let quote = *value.first().filter(|quote| b"\"'".contains(quote))?;
                let open = text.len() - value.len() + 1;
                memchr::memchr(quote, &text[open..]).map(|length| open + length + 1)
            }
        };
        Some(Property {
            name,
            whole: start - 1..last.unwrap_or(text.len()),
            has_end: last.is_some(),
        })
    })
}

/// The offset after the element whose name stands at `name`.
fn end_of_element(text: &[u8], name: Range<usize>) -> Option<usize> {
    let open = name.end + memchr::memchr(b'>', &text[name.end..])? + 1;
    if text[..open].ends_with(b"/>") {
        return Some(open);
    }
    let closing = [b"</", &text[name], b">"].concat();
    let close = open + memmem::find(&text[open..], &closing)?;
    Some(close + closing.len())
}

/// Reads from `start` to the end of the RDF, whose length is not known beforehand.
fn packet(bytes: &dyn Bytes, start: u64) -> io::Result<Vec<u8>> {
    let mut length = BLOCK as u64 / 8;
    loop {
        let mut packet = bytes.up_to(start, length)?;
        let end = memmem::find(&packet, END);
        if end.is_some() || (packet.len() as u64) < length || length >= MAX_METADATA {
            packet.truncate(end.unwrap_or(usize::MAX));
            return Ok(packet);
        }
        length *= 8;
    }
}

/// A JPEG splits a long packet over several segments, each with a header. This returns the ranges
/// of `stored` between those headers, each with its offset in the joined text.
fn pieces(stored: &[u8]) -> Vec<(usize, Range<usize>)> {
    const NAME: &[u8] = b"http://ns.adobe.com/xmp/extension/\0";
    const BEFORE_NAME: usize = 4;
    const AFTER_NAME: usize = 40;
    let (mut pieces, mut start, mut in_text) = (Vec::new(), 0, 0);
    for at in memmem::find_iter(stored, NAME) {
        let piece = start..at.saturating_sub(BEFORE_NAME).max(start);
        let next = in_text + piece.len();
        pieces.push((in_text, piece));
        (start, in_text) = ((at + NAME.len() + AFTER_NAME).min(stored.len()), next);
    }
    pieces.push((in_text, start..stored.len()));
    pieces
}
