//! Writes a JPEG, PNG or WebP again with only the parts that are needed to show it.
//!
//! Each format has a list of the parts that stay, so whatever we have never heard of is left out.

use super::png;
use crate::media::format::FileFormat;
use crate::media::ifd::{self, ORIENTATION};

/// Returns `None` for any other format, and for a file that is damaged before the picture's end.
pub fn stripped(file: &[u8]) -> Option<Vec<u8>> {
    match FileFormat::of(file) {
        FileFormat::Jpeg => strip_jpeg(file),
        FileFormat::Png => strip_png(file),
        FileFormat::Webp => strip_webp(file),
        _ => None,
    }
}

/// EXIF data with nothing but the orientation, unless the picture is upright already.
fn only_orientation(exif: &[u8]) -> Option<Vec<u8>> {
    let orientation = ifd::orientation(exif).filter(|number| (2..=8).contains(number))?;
    let (header, one_short) = (b"MM\0*\0\0\0\x08\0\x01", [0, 3, 0, 0, 0, 1]);
    let value = (orientation as u16).to_be_bytes();
    Some([&header[..], &ORIENTATION.to_be_bytes(), &one_short, &value, &[0; 6]].concat())
}

fn strip_jpeg(file: &[u8]) -> Option<Vec<u8>> {
    const SCAN: u8 = 0xda;
    let (mut kept, mut rest) = (file[..2].to_vec(), &file[2..]);
    loop {
        let (marker, length) = match *rest {
            [0xff, 0xd9, ..] => return Some([&kept, &rest[..2]].concat()),
            [0xff, 0xff, ..] => {
                rest = &rest[1..];
                continue;
            }
            [0xff, marker, high, low, ..] => (marker, usize::from(u16::from_be_bytes([high, low]))),
            _ => return None,
        };
        let body = rest.get(4..2 + length)?;
        rest = &rest[2 + length..];
        let needed = match marker {
            // The frame, its tables and its scans.
            0xc0..=0xcf | SCAN..=0xdd => Some(body.to_vec()),
            // After its first twelve bytes, a JFIF segment has the size and pixels of a preview.
            // The size is set to zero, and the pixels are left out.
            0xe0 if body.starts_with(b"JFIF\0") => Some([body.get(..12)?, &[0, 0]].concat()),
            0xe1 if body.starts_with(b"Exif\0") => {
                only_orientation(body).map(|exif| [b"Exif\0\0", &exif[..]].concat())
            }
            0xe2 if body.starts_with(b"ICC_PROFILE\0") => Some(body.to_vec()),
            // This says how the colours are encoded.
            0xee if body.starts_with(b"Adobe") => Some(body.get(..12)?.to_vec()),
            0xe0..=0xef | 0xfe => None,
            _ => return None,
        };
        if let Some(body) = needed {
            kept.extend(
                [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), &body[..]].concat(),
            );
        }
        if marker == SCAN {
            // The picture's data runs up to the next marker. Within it, 0xff is followed only by a
            // zero, a restart marker or padding.
            let is_marker = |at: &usize| !matches!(rest.get(at + 1), Some(0 | 0xd0..=0xd7 | 0xff));
            let (data, after) = rest.split_at(memchr::memchr_iter(0xff, rest).find(is_marker)?);
            kept.extend(data);
            rest = after;
        }
    }
}

fn strip_png(file: &[u8]) -> Option<Vec<u8>> {
    let mut kept = file[..8].to_vec();
    for (kind, data) in png::chunks(file)? {
        let needed = match &kind {
            b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" | b"IEND" | b"pHYs" => Some(data.to_vec()),
            b"iCCP" | b"sRGB" | b"gAMA" | b"cHRM" | b"cICP" | b"sBIT" => Some(data.to_vec()),
            b"acTL" | b"fcTL" | b"fdAT" => Some(data.to_vec()),
            b"eXIf" => only_orientation(data),
            _ => None,
        };
        if let Some(data) = needed {
            let chunk = [&kind, &data[..]].concat();
            let checksum = crc32fast::hash(&chunk).to_be_bytes();
            kept.extend([&(data.len() as u32).to_be_bytes(), &chunk[..], &checksum].concat());
        }
    }
    Some(kept)
}

fn strip_webp(file: &[u8]) -> Option<Vec<u8>> {
    const FLAGS_AT: usize = 20;
    const HAS_EXIF: u8 = 0x08;
    const HAS_XMP: u8 = 0x04;
    let length_of =
        |chunk: &[u8]| Some(u32::from_le_bytes(*chunk.get(4..)?.first_chunk()?) as usize);
    let (mut kept, mut rest) = (file[..12].to_vec(), file.get(12..8 + length_of(file)?)?);
    // The header has a flag for each kind of metadata. Those of the dropped kinds are cleared.
    let mut flags_to_clear = HAS_EXIF | HAS_XMP;
    while !rest.is_empty() {
        let (kind, data) = (rest.get(..4)?, rest.get(8..8 + length_of(rest)?)?);
        rest = rest.get(8 + data.len().next_multiple_of(2)..).unwrap_or_default();
        let needed = match kind {
            b"VP8X" | b"VP8 " | b"VP8L" | b"ALPH" | b"ICCP" | b"ANIM" | b"ANMF" => {
                Some(data.to_vec())
            }
            b"EXIF" => only_orientation(data).inspect(|_| flags_to_clear = HAS_XMP),
            _ => None,
        };
        if let Some(data) = needed {
            kept.extend([kind, &(data.len() as u32).to_le_bytes(), &data].concat());
            kept.resize(kept.len().next_multiple_of(2), 0);
        }
    }
    if kept.get(12..16)? == b"VP8X" {
        *kept.get_mut(FLAGS_AT)? &= !flags_to_clear;
    }
    let length = (kept.len() as u32 - 8).to_le_bytes();
    kept[4..8].copy_from_slice(&length);
    Some(kept)
}
