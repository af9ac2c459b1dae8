//! Decides what the site offers of each file: the original, a cleaned copy, pictures, or nothing.

use std::path::Path;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::PICTURES;
use super::collection::{Content, Image, Picture, PublicFile, Source};
use super::facts::{CopyFacts, Derivative, Facts, Hidden, PageFacts};
use super::format::FileFormat;
use super::hidden::Sought;
use super::picture::{Size, THUMBNAIL_EDGE};
use super::store::Store;
use super::survey::Survey;
use super::text::TextSource;
use crate::model::layout::FILES;
use crate::model::{Asset, LocalFile, Settings, terms};

const JPEG: Option<&str> = Some("image/jpeg");
/// An item's own thumbnail that is heavier than this is made again, whatever its pixels.
const HEAVIEST_THUMBNAIL: u64 = 100_000;

/// What a file is used for, which decides what must be made of it.
#[derive(Clone, Copy)]
pub struct Uses<'a> {
    settings: &'a Settings,
    copies: bool,
    original: bool,
    thumbnail: bool,
}

impl<'a> Uses<'a> {
    pub fn none(settings: &'a Settings) -> Self {
        Self { settings, copies: false, original: false, thumbnail: false }
    }

    pub fn add_file(&mut self, url: &str) {
        let named = terms::media_type_of(url);
        self.copies |= may_have_pages(named);
        self.original |= self.settings.originals.includes(url) || !is_master(named);
    }

    pub fn add_thumbnail(&mut self, url: &str) {
        self.copies |= may_have_pages(terms::media_type_of(url));
        self.thumbnail = true;
    }

    /// A transcript, or a file of `static/`.
    pub fn add_plain(&mut self) {
        self.original = true;
    }

    pub fn needs_copies(self) -> bool {
        self.copies && self.settings.pictures
    }

    pub fn needs_zoom(self) -> bool {
        self.settings.zoom
    }

    /// Whether the facts tell of the copies that the settings ask for.
    pub fn has_copies_in(self, facts: &Facts) -> bool {
        !self.needs_copies() || facts.pages.is_some() && facts.made_with_zoom == self.needs_zoom()
    }

    /// What must be taken out of the file that is published, if anything.
    pub fn cleaning(self, facts: &Facts) -> Option<Sought> {
        let is_published =
            self.original || self.thumbnail && is_thumbnail_already(facts, self.settings);
        let sought = Sought::by(self.settings);
        (is_published && facts.hidden(sought) == Some(Hidden::Removable)).then_some(sought)
    }
}

/// Whether a file's name promises a picture made of pixels.
pub fn is_master(named: Option<&str>) -> bool {
    named.is_some_and(|kind| kind.starts_with("image/") && kind != "image/svg+xml")
}

/// A picture's name may lack its extension.
fn holds_master(named: Option<&str>, facts: &Facts) -> bool {
    is_master(named) || named.is_none() && facts.pdf.is_none() && !facts.pages().is_empty()
}

pub fn promises_pages(named: Option<&str>) -> bool {
    is_master(named) || named == FileFormat::Pdf.media_type()
}

fn may_have_pages(named: Option<&str>) -> bool {
    named.is_none() || promises_pages(named)
}

/// Whether an item's own thumbnail is published as it is. What is not known, such as SVG, is.
pub fn is_thumbnail_already(facts: &Facts, settings: &Settings) -> bool {
    let is_small = |page: &PageFacts| {
        page.pixels.longest() <= THUMBNAIL_EDGE && facts.size <= HEAVIEST_THUMBNAIL
    };
    let may_be_shown = match facts.format {
        FileFormat::Jpeg | FileFormat::Png | FileFormat::Gif | FileFormat::Webp => {
            facts.pages().first().is_some_and(is_small)
                && facts.stuck(Sought::by(settings)).is_none()
        }
        format => format == FileFormat::Other,
    };
    may_be_shown || !settings.pictures
}

pub struct Offers<'a> {
    pub settings: &'a Settings,
    pub survey: &'a Survey,
    pub store: &'a Store,
}

/// What the site offers of one item.
pub struct Offer {
    pub files: Box<[PublicFile]>,
    pub thumbnail: Option<Box<Image>>,
    pub files_hash: u64,
    /// The files of `files/` that it comes from, with their hashes.
    pub sources: Sources,
}

type Sources = Vec<(LocalFile, u64)>;

impl Offers<'_> {
    pub fn of(&self, (assets, own): (Vec<Asset>, Option<Box<Asset>>)) -> Offer {
        let ours = assets.iter().chain(own.as_deref()).flat_map(Asset::local_files);
        let (mut sources, mut files) =
            (Vec::with_capacity(ours.count()), Vec::with_capacity(assets.len()));
        files.extend(assets.into_iter().filter_map(|asset| self.file(asset, true, &mut sources)));
        let first_page =
            || Some(files.iter().find_map(|file| file.pages.first())?.thumbnail.clone());
        let own = own.and_then(|own| self.own_thumbnail(*own, &mut sources));
        let thumbnail = own.or_else(first_page).map(Box::new);
        let hashes = Vec::from_iter(sources.iter().map(|(_, hash)| hash.to_le_bytes()));
        let files_hash = if hashes.is_empty() { 0 } else { xxh3_64(hashes.as_flattened()) };
        Offer { files: files.into(), thumbnail, files_hash, sources }
    }

    fn file(&self, asset: Asset, with_pages: bool, sources: &mut Sources) -> Option<PublicFile> {
        let named = terms::media_type_of(&asset.url);
        let mut file = Some(PublicFile {
            url: asset.url,
            path: None,
            media_type: named,
            size: None,
            hash: None,
            is_copy: false,
            page_count: None,
            label: asset.label,
            alt: asset.alt,
            transcript: None,
            pages: Vec::new(),
            original: None,
            text: None,
        });
        if let Some(local) = asset.local {
            let facts = self.survey.facts(&local.source);
            file = file.and_then(|file| self.own_file(file, &local, facts, with_pages));
            sources.push((local, facts.hash));
        }
        let transcript = asset.transcript.and_then(|text| self.file(*text, false, sources));
        Some(PublicFile { transcript: transcript.map(Box::new), ..file? })
    }

    /// Adds what is known and made of a file in `files/`. `None` if nothing of it is offered.
    fn own_file(
        &self,
        mut file: PublicFile,
        local: &LocalFile,
        facts: &Facts,
        with_pages: bool,
    ) -> Option<PublicFile> {
        let named = file.media_type;
        if with_pages && self.settings.pictures && may_have_pages(named) {
            file.pages = facts
                .pages()
                .iter()
                .zip(1..)
                .map(|(page, number)| self.picture(local, facts, page, number))
                .collect();
        }
        file.hash = Some(facts.hash);
        file.page_count = facts
            .pdf
            .as_ref()
            .map(|pdf| pdf.pages)
            .or(Some(file.pages.len()).filter(|pages| *pages > 0));
        let is_offered = self.settings.originals.includes(&local.path)
            || !with_pages
            || !holds_master(named, facts);
        file.original = is_offered.then(|| self.original(&local.source, facts)).flatten();
        if let Some(original) = &file.original {
            (file.path, file.size) = (Some(local.path.clone()), Some(facts.size));
            file.media_type = media_type(named, facts);
            file.text = TextSource::of(&original.source, facts, named, self.store);
        } else {
            let copy = file.pages.first()?.largest();
            (file.url, file.path, file.size) = (copy.url.clone(), copy.path.clone(), copy.size());
            (file.media_type, file.is_copy) = (JPEG, true);
        }
        Some(file)
    }

    fn own_thumbnail(&self, asset: Asset, sources: &mut Sources) -> Option<Image> {
        let (named, url) = (terms::media_type_of(&asset.url), asset.url);
        let Some(local) = &asset.local else {
            return Some(Image { url, path: None, pixels: None, media_type: named, content: None });
        };
        let facts = self.survey.facts(&local.source);
        sources.push((local.clone(), facts.hash));
        let page = facts.pages().first().filter(|_| self.settings.pictures);
        if !is_thumbnail_already(facts, self.settings) {
            return Some(self.picture(local, facts, page?, 1).thumbnail);
        }
        Some(Image {
            url,
            path: Some(local.path.clone()),
            pixels: page.map(|page| pixels(page.pixels)),
            media_type: media_type(named, facts),
            content: Some(self.original(&local.source, facts)?),
        })
    }

    /// A file as it may be published, if it may.
    pub fn original(&self, source: &Path, facts: &Facts) -> Option<Content> {
        let (hash, size, sought) = (facts.hash, facts.size, Sought::by(self.settings));
        let (source, hash) = match facts.hidden(sought) {
            None => (Source::Archive(source.to_owned()), hash),
            Some(Hidden::Stuck(_)) => return None,
            Some(Hidden::Removable) => {
                let cleaned = Derivative::Cleaned(sought);
                (Source::Cache(hash, cleaned), xxh3_64_with_seed(&[sought as u8], hash))
            }
        };
        Some(Content { source, size, hash })
    }

    /// The addresses come from the file's name alone, so they stay when it is replaced.
    fn picture(
        &self,
        local: &LocalFile,
        facts: &Facts,
        page: &PageFacts,
        number: usize,
    ) -> Picture {
        let name = local.path.strip_prefix(FILES).unwrap_or(&local.path);
        let image = |folder: &str, derivative, copy: &CopyFacts| {
            let path = match number {
                1 => [PICTURES, "/", folder, name, ".jpg"].concat(),
                _ => format!("{PICTURES}/{folder}{name}/{number}.jpg"),
            };
            let source = Source::Cache(facts.hash, derivative);
            Image {
                url: self.settings.url_of(&path),
                path: Some(path),
                pixels: Some(pixels(copy.pixels)),
                media_type: JPEG,
                content: Some(Content { source, size: copy.size, hash: copy.hash }),
            }
        };
        Picture {
            thumbnail: image("small", Derivative::Thumbnail(number), &page.thumbnail),
            access: image("large", Derivative::Access(number), &page.access),
            zoom: page
                .zoom
                .as_ref()
                .map(|copy| image("zoom", Derivative::Zoom(number), copy).into()),
            // No item's manifest is in a folder called `index`.
            service: self
                .settings
                .iiif
                .then(|| format!("iiif/index/{:016x}-{number}", xxh3_64(name.as_bytes()))),
        }
    }
}

/// The content wins over a name that mixes up two picture formats, but a camera's raw file is no TIFF.
fn media_type(named: Option<&'static str>, facts: &Facts) -> Option<&'static str> {
    let is_doubtful = named.is_none_or(|named| FileFormat::with_media_type(named).is_some());
    facts.format.media_type().filter(|_| is_doubtful).or(named)
}

fn pixels(size: Size) -> (u32, u32) {
    (size.width as u32, size.height as u32)
}
