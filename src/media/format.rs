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
    /// What iPhones make. No decoder of it is free to use.
    Heif,
    /// What git checks out in a file's place when Git LFS is not installed.
    LfsPointer,
    Other,
}

impl FileFormat {
    /// How much of a file `of` needs.
    pub const HEAD: u64 = 1024;

    pub fn of(head: &[u8]) -> Self {
        let starts = |signatures: &[&[u8]]| signatures.iter().any(|start| head.starts_with(start));
        match head {
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::Webp,
            [_, _, _, _, b'f', b't', b'y', b'p', brands @ ..] if names_hevc(brands) => Self::Heif,
            _ if starts(&[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"]) => Self::Tiff,
            _ if starts(&[b"\x89PNG\r\n\x1a\n"]) => Self::Png,
            _ if starts(&[b"GIF87a", b"GIF89a"]) => Self::Gif,
            _ if starts(&[b"\0\0\0\x0cjP  ", b"\xff\x4f\xff\x51"]) => Self::Jpeg2000,
            // A ZIP file may hold a PDF that is not compressed.
            _ if starts(&[b"PK\x03\x04"]) => Self::Other,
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
            Self::LfsPointer | Self::Other => return None,
        })
    }
}

/// A HEIC may give the general brand `mif1` first, and its own among the next few.
fn names_hevc(brands: &[u8]) -> bool {
    let mut brands = brands.chunks_exact(4).take(6);
    brands.any(|brand| matches!(brand, b"heic" | b"heix" | b"heim" | b"heis" | b"hevc" | b"hevx"))
}
