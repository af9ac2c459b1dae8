//! What is known of a file from its content alone, as the cache keeps it.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::failure::{Decoded, Failure};
use super::format::FileFormat;
use super::hidden::{Flaw, Hidden, Location};
use super::picture::Size;

#[derive(Clone, Serialize, Deserialize)]
pub struct Facts {
    pub hash: u64,
    /// A hash of the size and of a few bytes from the middle. If the cache has no file with this
    /// sample, the file is new, and can be hashed while it is decoded instead of beforehand.
    pub sample: u64,
    pub size: u64,
    pub format: FileFormat,
    /// `None` until the file is checked, which is done only if the file itself may be published.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden: Option<Hidden>,
    /// The cleaned versions that have been made of it, each with its size and hash.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cleaned: Vec<(Derivative, u64, u64)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pdf: Option<PdfFacts>,
    /// Whether it is in no known format, and is not Unicode text either.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_not_unicode: bool,
    /// The copies of each page, or why there are none. `None` until some item needs copies.
    pub pages: Option<Decoded<Vec<PageFacts>>>,
    /// The setting `zoom` when the copies were made.
    #[serde(default)]
    pub made_with_zoom: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PdfFacts {
    pub text_size: u64,
    pub text_hash: u64,
    /// As in [`super::pdf::Document`].
    pub previews: Vec<Range<u64>>,
    /// The text itself, if the cache is read-only and so cannot keep it.
    #[serde(skip)]
    pub unsaved_text: Option<Arc<str>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PageFacts {
    pub access: CopyFacts,
    pub thumbnail: CopyFacts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zoom: Option<CopyFacts>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CopyFacts {
    pub pixels: Size,
    pub size: u64,
    pub hash: u64,
}

/// Something that is made of a file, and kept in the cache. Pages are counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Derivative {
    Zoom(usize),
    Access(usize),
    Thumbnail(usize),
    Text,
    /// A PDF or a film whose previews are overwritten, and its location too unless that is kept.
    Cleaned {
        keeps_location: bool,
    },
    /// A picture of `static/` with only the parts that are needed to show it.
    Stripped,
}

impl Facts {
    pub fn pages(&self) -> &[PageFacts] {
        self.pages.as_ref().and_then(|pages| pages.as_deref().ok()).unwrap_or_default()
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.pages.as_ref()?.as_ref().err()
    }

    /// A file that has not been checked is treated as one that cannot be, so it is held back.
    pub fn hidden(&self) -> Hidden {
        let (location, flaw) = (Some(Location::Unknown), Some(Flaw::Unparsed));
        self.hidden.unwrap_or(Hidden { location, flaw, ..Hidden::default() })
    }

    /// The size and hash of a cleaned file, if it has been made.
    pub fn cleaned(&self, wanted: Derivative) -> Option<(u64, u64)> {
        self.cleaned.iter().find(|(made, ..)| *made == wanted).map(|&(_, size, hash)| (size, hash))
    }

    /// Everything that the cache should have of this file, each with its size and hash.
    pub fn derivatives(&self) -> impl Iterator<Item = (Derivative, u64, u64)> {
        let copies = self.pages().iter().zip(1..).flat_map(|(page, number)| {
            let zoom = page.zoom.as_ref().map(|zoom| (Derivative::Zoom(number), zoom));
            [
                (Derivative::Access(number), &page.access),
                (Derivative::Thumbnail(number), &page.thumbnail),
            ]
            .into_iter()
            .chain(zoom)
        });
        let text = self.pdf.as_ref().filter(|pdf| pdf.text_size > 0);
        copies
            .map(|(derivative, copy)| (derivative, copy.size, copy.hash))
            .chain(text.map(|pdf| (Derivative::Text, pdf.text_size, pdf.text_hash)))
            .chain(self.cleaned.iter().copied())
    }
}

impl Derivative {
    pub fn file_name(self, hash: u64) -> String {
        match self {
            Self::Zoom(page) => format!("{hash:016x}-{page}-zoom.jpg"),
            Self::Access(page) => format!("{hash:016x}-{page}-large.jpg"),
            Self::Thumbnail(page) => format!("{hash:016x}-{page}-small.jpg"),
            Self::Stripped => format!("{hash:016x}-stripped"),
            Self::Text => format!("{hash:016x}-text.txt"),
            Self::Cleaned { keeps_location: false } => format!("{hash:016x}-cleaned"),
            Self::Cleaned { keeps_location: true } => format!("{hash:016x}-located"),
        }
    }

    /// The reverse of [`Self::file_name`]. `None` if the name is not that of a derivative.
    pub fn from_file_name(file_name: &str) -> Option<(u64, Self)> {
        let (digits, rest) = file_name.split_once('-').filter(|(digits, _)| digits.len() == 16)?;
        let derivative = match rest.split_once('-') {
            Some((page, "zoom.jpg")) => Self::Zoom(page.parse().ok()?),
            Some((page, "large.jpg")) => Self::Access(page.parse().ok()?),
            Some((page, "small.jpg")) => Self::Thumbnail(page.parse().ok()?),
            None if rest == "cleaned" => Self::Cleaned { keeps_location: false },
            None if rest == "located" => Self::Cleaned { keeps_location: true },
            None if rest == "stripped" => Self::Stripped,
            None if rest == "text.txt" => Self::Text,
            _ => return None,
        };
        Some((u64::from_str_radix(digits, 16).ok()?, derivative))
    }
}
