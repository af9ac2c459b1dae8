//! What is known of a file from its content alone, as the cache keeps it.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::failure::{Decoded, Failure};
use super::format::FileFormat;
use super::hidden::{Secret, Sought};
use super::picture::Size;

#[derive(Clone, Serialize, Deserialize)]
pub struct Facts {
    pub hash: u64,
    /// A hash of a little of the file. A file whose sample is new cannot be in the cache.
    pub sample: u64,
    pub size: u64,
    pub format: FileFormat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden: Option<Hidden>,
    /// What is left of that if only pictures are sought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden_picture: Option<Hidden>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pdf: Option<PdfFacts>,
    /// Whether it is in no known format, and is not Unicode text either.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_not_unicode: bool,
    /// Absent until copies are wanted.
    pub pages: Option<Decoded<Vec<PageFacts>>>,
    /// The setting `zoom` when the copies were made.
    #[serde(default)]
    pub made_with_zoom: bool,
}

/// What keeps a file from being published as it is.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hidden {
    Removable,
    Stuck(Secret),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PdfFacts {
    pub pages: usize,
    pub text_size: u64,
    /// Where the objects are that hold its pages' previews.
    pub previews: Vec<Range<u64>>,
    /// The text itself, where it could not be put in the cache.
    #[serde(skip)]
    pub text: Option<Arc<str>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PageFacts {
    /// Upright, as in the file.
    pub pixels: Size,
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
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Derivative {
    Zoom(usize),
    Access(usize),
    Thumbnail(usize),
    Text,
    Cleaned(Sought),
}

impl Facts {
    pub fn pages(&self) -> &[PageFacts] {
        self.pages.as_ref().and_then(|pages| pages.as_deref().ok()).unwrap_or_default()
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.pages.as_ref()?.as_ref().err()
    }

    pub fn hidden(&self, sought: Sought) -> Option<Hidden> {
        match sought {
            Sought::All => self.hidden,
            Sought::Pictures => self.hidden_picture,
        }
    }

    /// What is hidden in the file, and cannot be removed.
    pub fn stuck(&self, sought: Sought) -> Option<Secret> {
        if let Some(Hidden::Stuck(secret)) = self.hidden(sought) { Some(secret) } else { None }
    }

    pub fn text_size(&self) -> Option<u64> {
        self.pdf.as_ref().map(|pdf| pdf.text_size).filter(|size| *size > 0)
    }

    /// The copies and the text that these facts tell of, with their sizes.
    pub fn derivatives(&self) -> impl Iterator<Item = (Derivative, u64)> {
        let copies = self.pages().iter().zip(1..).flat_map(|(page, number)| {
            [
                (Derivative::Access(number), page.access.size),
                (Derivative::Thumbnail(number), page.thumbnail.size),
            ]
            .into_iter()
            .chain(page.zoom.as_ref().map(|zoom| (Derivative::Zoom(number), zoom.size)))
        });
        copies.chain(self.text_size().map(|size| (Derivative::Text, size)))
    }
}

impl Derivative {
    pub fn file_name(self, hash: u64) -> String {
        match self {
            Self::Zoom(page) => format!("{hash:016x}-{page}-zoom.jpg"),
            Self::Access(page) => format!("{hash:016x}-{page}-large.jpg"),
            Self::Thumbnail(page) => format!("{hash:016x}-{page}-small.jpg"),
            Self::Text => format!("{hash:016x}-text.txt"),
            Self::Cleaned(Sought::All) => format!("{hash:016x}-cleaned"),
            Self::Cleaned(Sought::Pictures) => format!("{hash:016x}-located"),
        }
    }

    /// What one of the cache's files is, and the hash of the file that it was made of.
    pub fn named(file_name: &str) -> Option<(u64, Self)> {
        let (digits, rest) = file_name.split_once('-').filter(|(digits, _)| digits.len() == 16)?;
        let derivative = match rest.split_once('-') {
            Some((page, "zoom.jpg")) => Self::Zoom(page.parse().ok()?),
            Some((page, "large.jpg")) => Self::Access(page.parse().ok()?),
            Some((page, "small.jpg")) => Self::Thumbnail(page.parse().ok()?),
            None if rest == "cleaned" => Self::Cleaned(Sought::All),
            None if rest == "located" => Self::Cleaned(Sought::Pictures),
            None if rest == "text.txt" => Self::Text,
            _ => return None,
        };
        Some((u64::from_str_radix(digits, 16).ok()?, derivative))
    }
}
