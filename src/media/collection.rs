//! The public items with their files, as the later stages of a build see them.

use std::ops::Deref;
use std::path::PathBuf;

use foldhash::HashSet;
use rayon::prelude::*;

use super::facts::Derivative;
use super::store::Store;
use super::text::TextSource;
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::base::xml::XmlText;
use crate::model::oai::{Identifier, SetSpec};
use crate::model::{Item, LocalFile, Settings};

/// The public archive, with what is known and made of its files.
pub struct Collection {
    pub root: PathBuf,
    pub settings: Settings,
    /// Sorted by identifier.
    pub items: Vec<DigitalObject>,
    /// In the order of their items.
    pub scans: Vec<Scan>,
    /// As in [`crate::archive::PublicArchive`].
    pub withdrawn_elsewhere: Vec<(Identifier, Vec<SetSpec>)>,
    /// The files of `static/`, each with its path in the site.
    pub static_files: Vec<(String, PathBuf)>,
    /// One for each of `static_files`, with the hash of the file as it is in `static/`.
    pub(super) static_contents: Vec<(Content, u64)>,
    pub(super) store: Store,
    /// The hashes of all the public files. The cache keeps only what was made of these.
    pub(super) in_use: HashSet<u64>,
}

/// A file of `files/` that a public item names as its file, transcript or thumbnail.
pub struct Scan {
    /// The index of that item in [`Collection::items`].
    pub item: usize,
    pub file: LocalFile,
    pub hash: u64,
}

/// A public item, with its files as the site offers them.
pub struct DigitalObject {
    pub(super) item: Item,
    pub(super) content_hash: u64,
    pub files: Box<[PublicFile]>,
    /// The item's own thumbnail, or else the thumbnail of its first page.
    pub thumbnail: Option<Box<Image>>,
    /// A hash of its files, transcripts and own thumbnail in `files/`, or 0 if it has none. Only
    /// the masters are hashed, so it is the same with every encoder and on every computer.
    pub files_hash: u64,
    /// As [`crate::archive::PublicItem::has_closed_files`].
    pub has_closed_files: bool,
}

pub struct PublicFile {
    /// The address that is offered for download.
    pub url: String,
    /// The path in the site. `None` if the address is on another site.
    pub path: Option<String>,
    pub media_type: Option<&'static str>,
    /// The size in bytes of the file at `url`, unless that is on another site. The size of a copy
    /// depends on the encoder.
    pub size: Option<u64>,
    /// A hash of the master in `files/`, so it is the same with every encoder and on every
    /// computer. `None` for a file on another site.
    pub hash: Option<u64>,
    /// Whether `url` is the largest copy of the first page, as the master is not published.
    pub is_copy: bool,
    pub label: Option<XmlText>,
    pub alt: Option<XmlText>,
    pub transcript: Option<Box<PublicFile>>,
    /// A picture or a PDF has one, and a TIFF has one for each of its pages. The list is empty if
    /// no picture can be made.
    pub pages: Vec<Picture>,
    pub(super) original: Option<Content>,
    pub(super) text: Option<TextSource>,
}

/// The copies of one page, which are JPEG files.
pub struct Picture {
    pub thumbnail: Image,
    pub access: Image,
    /// Present with the setting `zoom`, if the scan is larger than its access copy.
    pub zoom: Option<Box<Image>>,
    /// With `iiif: true`, the path of its image service in the site, without a final slash.
    pub service: Option<String>,
}

#[derive(Clone)]
pub struct Image {
    pub url: String,
    /// The path in the site. `None` if the address is on another site.
    pub path: Option<String>,
    /// Its width and height, if they are known.
    pub pixels: Option<(u32, u32)>,
    pub media_type: Option<&'static str>,
    pub(super) content: Option<Content>,
}

/// Where the bytes of a published file come from, with their size and hash.
#[derive(Clone)]
pub(super) struct Content {
    pub source: Source,
    pub size: u64,
    pub hash: u64,
}

#[derive(Clone)]
pub(super) enum Source {
    /// A file, by its path relative to the archive's folder.
    Archive(PathBuf),
    /// A file in the cache, which was made of the master with this hash.
    Cache(u64, Derivative),
}

/// Publishes some content at a path in the site.
type Put<'a> = &'a (dyn Fn(&str, &Content) -> Result<()> + Sync);

impl Deref for DigitalObject {
    type Target = Item;

    fn deref(&self) -> &Item {
        &self.item
    }
}

impl DigitalObject {
    /// As [`crate::archive::PublicItem::content_hash`].
    pub fn content_hash(&self) -> u64 {
        self.content_hash
    }

    /// Every page of every file, in order.
    pub fn pictures(&self) -> impl Iterator<Item = (&PublicFile, &Picture)> + Clone {
        self.files.iter().flat_map(|file| file.pages.iter().map(move |page| (file, page)))
    }
}

impl PublicFile {
    /// Whether [`Self::text`] has something to read.
    pub fn has_text(&self) -> bool {
        self.text.is_some()
    }

    /// The words in a PDF, a text file or captions. They stay the same as long as `hash` does.
    pub fn text(&self) -> Result<Option<String>> {
        self.text.as_ref().map(TextSource::read).transpose()
    }

    fn write(&self, put: Put) -> Result<()> {
        if let (Some(path), Some(original)) = (&self.path, &self.original) {
            put(path, original)?;
        }
        self.pages.iter().try_for_each(|page| page.write(put))?;
        self.transcript.iter().try_for_each(|transcript| transcript.write(put))
    }
}

impl Picture {
    /// The copy that is offered for download when the master is not published.
    pub fn largest(&self) -> &Image {
        self.zoom.as_deref().unwrap_or(&self.access)
    }

    pub fn copies(&self) -> impl Iterator<Item = &Image> {
        [&self.access, &self.thumbnail].into_iter().chain(self.zoom.as_deref())
    }

    fn write(&self, put: Put) -> Result<()> {
        self.copies().try_for_each(|copy| copy.write(put))?;
        let Some(service) = &self.service else { return Ok(()) };
        let offer = |copy: &Image, size: &str| {
            copy.write_at(put, &format!("{service}/full/{size}/0/default.jpg"))
        };
        for copy in self.copies() {
            if let Some((width, height)) = copy.pixels {
                offer(copy, &format!("{width},{height}"))?;
            }
        }
        // Universal Viewer asks for these widths whatever a service lists, and scales what it gets.
        ["90,", "200,"].into_iter().try_for_each(|size| offer(&self.thumbnail, size))?;
        offer(self.largest(), "max")
    }
}

impl Image {
    /// Its size in bytes, unless it is on another site.
    pub fn size(&self) -> Option<u64> {
        self.content.as_ref().map(|content| content.size)
    }

    fn write_at(&self, put: Put, path: &str) -> Result<()> {
        self.content.iter().try_for_each(|content| put(path, content))
    }

    fn write(&self, put: Put) -> Result<()> {
        self.path.iter().try_for_each(|path| self.write_at(put, path))
    }
}

impl Collection {
    /// The public item that has this `id`, or this whole identifier.
    pub fn item_named(&self, name: &str) -> Option<&DigitalObject> {
        let identifiers = [Identifier::local(&self.settings.repository_id, name), name.parse()];
        identifiers.iter().flatten().find_map(|identifier| {
            let place = self.items.binary_search_by(|item| item.identifier.cmp(identifier));
            Some(&self.items[place.ok()?])
        })
    }

    /// Puts `static/`, and the items' files and their copies, in the site.
    pub fn write_files(&self, sink: &dyn Sink) -> Result<()> {
        let put = |path: &str, content: &Content| {
            sink.copy(path, &self.store.locate(&content.source), content.size, content.hash)
        };
        for ((path, _), (content, _)) in self.static_files.iter().zip(&self.static_contents) {
            put(path, content)?;
        }
        self.items.par_iter().try_for_each(|object| {
            object.files.iter().try_for_each(|file| file.write(&put))?;
            // A thumbnail that is the first page's has been written with that page.
            let first_page = object.pictures().next().map(|(_, page)| &page.thumbnail.path);
            let mut own = object.thumbnail.iter().filter(|image| Some(&image.path) != first_page);
            own.try_for_each(|image| image.write(&put))
        })
    }

    /// The files of `static/` by their paths in the site, each with a hash of its content.
    pub fn static_hashes(&self) -> impl Iterator<Item = (&str, u64)> {
        let files = self.static_files.iter().zip(&self.static_contents);
        files.map(|((path, _), (_, hash))| (path.as_str(), *hash))
    }

    /// Removes from the cache what was made of files that are no longer public. Call it only at the
    /// end of a build: if a guard stops the build because files are missing by accident, their
    /// copies then need not be made again.
    pub fn prune_cache(&self) -> Result<()> {
        self.store.prune(&self.in_use)
    }
}
