//! What a file is, told from its first bytes, as its name may be wrong.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum FileFormat {
    Jpeg,
    Tiff,
    Png,
    Webp,
    Gif,
    Jpeg2000,
    Pdf,
    /// HEIC, in which iPhones save photographs. We have no decoder for it, as none is free to use.
    Heif,
    /// Film or sound in the container of MP4 or QuickTime.
    Mp4,
    /// Film or sound in another container that we know.
    Recording,
    /// A file that contains other files: a ZIP file, or a document of Microsoft Office.
    Packed,
    /// What git checks out in a file's place when Git LFS is not installed.
    LfsPointer,
    Other,
}

/// The types of box that an MP4 or QuickTime file can start with.
const FIRST_BOXES: [&[u8]; 4] = [b"ftyp", b"moov", b"mdat", b"wide"];
/// Matroska and WebM, Ogg, FLAC, MP3, AVI and WAV, large WAV, MPEG, Windows Media, and Flash.
const RECORDINGS: [&[u8]; 9] = [
    b"\x1a\x45\xdf\xa3",
    b"OggS",
    b"fLaC",
    b"ID3",
    b"RIFF",
    b"RF64",
    b"\0\0\x01\xba",
    b"\x30\x26\xb2\x75",
    b"FLV\x01",
];

impl FileFormat {
    /// How many bytes from the start of a file `of` needs.
    pub const HEAD: u64 = 1024;

    pub fn of(head: &[u8]) -> Self {
        let starts = |signatures: &[&[u8]]| signatures.iter().any(|start| head.starts_with(start));
        match head {
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::Webp,
            [_, _, _, _, b'f', b't', b'y', b'p', ..] if has_heif_brand(head) => Self::Heif,
            _ if starts(&[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"]) => Self::Tiff,
            _ if starts(&[b"\x89PNG\r\n\x1a\n"]) => Self::Png,
            _ if starts(&[b"GIF87a", b"GIF89a"]) => Self::Gif,
            _ if starts(&[b"\0\0\0\x0cjP  ", b"\xff\x4f\xff\x51"]) => Self::Jpeg2000,
            // This comes before the test for PDF, as a ZIP file may hold an uncompressed PDF.
            _ if starts(&[b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]) => Self::Packed,
            _ if head.get(4..8).is_some_and(|kind| FIRST_BOXES.contains(&kind)) => Self::Mp4,
            _ if starts(&RECORDINGS) || is_transport_stream(head) => Self::Recording,
            _ if starts(&[b"version https://git-lfs.github.com/spec/"]) => Self::LfsPointer,
            // Readers allow a PDF's header anywhere in its first kilobyte.
            _ if memchr::memmem::find(head, b"%PDF-").is_some() => Self::Pdf,
            _ => Self::Other,
        }
    }

    pub fn with_media_type(media_type: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|format| format.media_type() == Some(media_type))
    }

    pub fn media_type(self) -> Option<&'static str> {
        Some(match self {
            Self::Jpeg => "image/jpeg",
            Self::Tiff => "image/tiff",
            Self::Png => "image/png",
            Self::Webp => "image/webp",
            Self::Gif => "image/gif",
            Self::Jpeg2000 => "image/jp2",
            Self::Pdf => "application/pdf",
            Self::Heif => "image/heic",
            _ => return None,
        })
    }
}

/// The `ftyp` box at a file's start lists its brands, the main one first. The brand of HEIC may be
/// anywhere in that list, or be left out if the main brand is one of HEIF's general ones. AVIF uses
/// those general brands too.
fn has_heif_brand(head: &[u8]) -> bool {
    let [length, _, words @ ..] = head.as_chunks::<4>().0 else { return false };
    let count = (u32::from_be_bytes(*length) as usize / 4).saturating_sub(2);
    let brands = &words[..count.min(words.len())];
    let has = |wanted: &[&[u8; 4]]| brands.iter().any(|brand| wanted.contains(&brand));
    let is_general = matches!(brands.first(), Some(b"mif1" | b"msf1"));
    has(&[b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx"])
        || is_general && !has(&[b"avif", b"avis"])
}

/// An MPEG transport stream is a row of 188-byte packets that each start with `G`. In AVCHD, four
/// more bytes stand before each packet.
fn is_transport_stream(head: &[u8]) -> bool {
    [(0, 188), (4, 192)].into_iter().any(|(first, length)| {
        (0..4).all(|packet| head.get(first + packet * length) == Some(&b'G'))
    })
}
