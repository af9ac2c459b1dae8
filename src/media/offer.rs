//! Decides what the site offers of each file: the original, a cleaned copy, pictures, or nothing.

use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::PICTURES;
use super::collection::{Content, Image, Picture, PublicFile, Source};
use super::facts::{CopyFacts, Derivative, Facts, PageFacts};
use super::form::{self, Form, HeldBack, Role, may_have_pages};
use super::format::FileFormat;
use super::store::Store;
use super::survey::Survey;
use super::text::TextSource;
use crate::model::layout::FILES;
use crate::model::{Asset, LocalFile, Settings, terms};

const JPEG: Option<&str> = Some("image/jpeg");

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
    /// The files of `files/` that the item names, each with its hash.
    pub sources: Sources,
}

type Sources = Vec<(LocalFile, u64)>;

impl Offers<'_> {
    pub fn of(&self, (assets, own): (Vec<Asset>, Option<Box<Asset>>)) -> Offer {
        let ours = assets.iter().chain(own.as_deref()).flat_map(Asset::local_files);
        let (mut sources, mut files) =
            (Vec::with_capacity(ours.count()), Vec::with_capacity(assets.len()));
        files.extend(
            assets.into_iter().filter_map(|asset| self.file(asset, Role::File, &mut sources)),
        );
        let first_page =
            || Some(files.iter().find_map(|file| file.pages.first())?.thumbnail.clone());
        let own = own.and_then(|own| self.own_thumbnail(*own, &mut sources));
        let thumbnail = own.or_else(first_page).map(Box::new);
        let hashes = Vec::from_iter(sources.iter().map(|(_, hash)| hash.to_le_bytes()));
        let files_hash = if hashes.is_empty() { 0 } else { xxh3_64(hashes.as_flattened()) };
        Offer { files: files.into(), thumbnail, files_hash, sources }
    }

    fn file(&self, asset: Asset, role: Role, sources: &mut Sources) -> Option<PublicFile> {
        let named = terms::media_type_of(&asset.url);
        let mut file = Some(PublicFile {
            url: asset.url,
            path: None,
            media_type: named,
            size: None,
            hash: None,
            is_copy: false,
            label: asset.label,
            alt: asset.alt,
            transcript: None,
            pages: Vec::new(),
            original: None,
            text: None,
        });
        if let Some(local) = asset.local {
            let facts = self.survey.facts(&local.source);
            file = file.and_then(|file| self.own_file(file, &local, facts, role));
            sources.push((local, facts.hash));
        }
        let transcript =
            asset.transcript.and_then(|text| self.file(*text, Role::Transcript, sources));
        Some(PublicFile { transcript: transcript.map(Box::new), ..file? })
    }

    /// Adds what is known and made of a file in `files/`. `None` if nothing of it is offered.
    fn own_file(
        &self,
        mut file: PublicFile,
        local: &LocalFile,
        facts: &Facts,
        role: Role,
    ) -> Option<PublicFile> {
        let named = file.media_type;
        if role == Role::File {
            file.pages = self
                .pages(local, role, facts)
                .iter()
                .zip(1..)
                .map(|(page, number)| self.picture(local, facts, page, number))
                .collect();
        }
        file.hash = Some(facts.hash);
        file.original = self.original(&local.path, &local.source, role, facts);
        if let Some(original) = &file.original {
            (file.path, file.size) = (Some(local.path.clone()), Some(original.size));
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
        if let Some(page) = self.pages(local, Role::Thumbnail, facts).first() {
            return Some(self.picture(local, facts, page, 1).thumbnail);
        }
        // No copy is made of an SVG, or with `pictures: false`, but the keeper may have listed it.
        let content = self.original(&local.path, &local.source, Role::Thumbnail, facts);
        Some(Image {
            url,
            path: Some(local.path.clone()),
            pixels: None,
            media_type: media_type(named, facts),
            content: Some(content.filter(|_| self.settings.originals.includes(&local.path))?),
        })
    }

    /// The pages whose copies are published. A PDF with a flaw has none, as its picture could show
    /// what was meant to be redacted.
    fn pages<'a>(&self, local: &LocalFile, role: Role, facts: &'a Facts) -> &'a [PageFacts] {
        let form = form::of(&local.path, role, facts, self.settings);
        let is_flawed = matches!(form, Err(HeldBack::Flaw(_)));
        let is_wanted = self.settings.pictures && may_have_pages(form::named_type(&local.path));
        if is_wanted && !is_flawed { facts.pages() } else { &[] }
    }

    /// The file itself or its cleaned version. `None` if it is held back.
    pub fn original(
        &self,
        name: &str,
        source: &Path,
        role: Role,
        facts: &Facts,
    ) -> Option<Content> {
        Some(match form::of(name, role, facts, self.settings).ok()? {
            Form::Unchanged => {
                let source = Source::Archive(source.to_owned());
                Content { source, size: facts.size, hash: facts.hash }
            }
            Form::Cleaned(cleaned) => {
                let (size, hash) = facts.cleaned(cleaned)?;
                Content { source: Source::Cache(facts.hash, cleaned), size, hash }
            }
        })
    }

    /// The addresses depend only on the file's name, so links still work after it is replaced.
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
                pixels: Some((copy.pixels.width as u32, copy.pixels.height as u32)),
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
            // No item's manifest is in a folder called `index`, so these paths cannot clash with
            // one.
            service: self
                .settings
                .iiif
                .then(|| format!("iiif/index/{:016x}-{number}", xxh3_64(name.as_bytes()))),
        }
    }
}

/// If the name and the content give two different formats that we know, the content is right. Any
/// other ending is believed, because a camera's raw file, for example, looks like a TIFF inside.
fn media_type(named: Option<&'static str>, facts: &Facts) -> Option<&'static str> {
    let is_doubtful = named.is_none_or(|named| FileFormat::with_media_type(named).is_some());
    facts.format.media_type().filter(|_| is_doubtful).or(named)
}
