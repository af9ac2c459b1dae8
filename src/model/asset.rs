//! A scan, document, recording or thumbnail that an item names.

use std::path::PathBuf;

use crate::base::xml::XmlText;

#[derive(Clone, Debug)]
pub struct Asset {
    /// Its absolute address.
    pub url: String,
    /// `None` for a file on another site.
    pub local: Option<LocalFile>,
    pub label: Option<XmlText>,
    /// What it shows, for people who cannot see it.
    pub alt: Option<XmlText>,
    /// Its text or captions.
    pub transcript: Option<Box<Asset>>,
    /// The index, in the item's values, of the value that names this file or its folder.
    pub value: usize,
    /// Whether the item names the whole folder that it is in, and not the file itself.
    pub is_of_folder: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LocalFile {
    /// Where its bytes are, below the archive's folder, with links followed.
    pub source: PathBuf,
    /// Where it is published, below the site, such as `files/a.jpg`.
    pub path: String,
}

impl LocalFile {
    /// A file that is not reached through a link.
    pub fn at(path: String) -> Self {
        Self { source: PathBuf::from(&path), path }
    }
}

impl Asset {
    /// A file of which only the address is known.
    pub fn at(url: String, value: usize) -> Self {
        Self {
            url,
            local: None,
            label: None,
            alt: None,
            transcript: None,
            value,
            is_of_folder: false,
        }
    }

    /// The archive's own files among this one and its transcript.
    pub fn local_files(&self) -> impl Iterator<Item = &LocalFile> {
        self.local.iter().chain(self.transcript.iter().flat_map(|transcript| &transcript.local))
    }
}
