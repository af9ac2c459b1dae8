//! Estimates what the site would offer of an item from its files' names, without opening them.

use super::collection::{DigitalObject, Image, Picture, PublicFile};
use super::form::{may_have_pages, named_type};
use crate::archive::ArchiveItem;
use crate::model::terms::media_type_of;
use crate::model::{Asset, LocalFile, Settings};

impl DigitalObject {
    /// Lets the editor check any item, even a draft, against the aggregators' rules without waiting
    /// for its scans to be read. The result has not passed the policy, so it must never be
    /// published.
    pub fn unexamined(
        item: &ArchiveItem,
        is_open: impl Fn(&LocalFile) -> bool,
        settings: &Settings,
    ) -> Self {
        let is_offered = |asset: &&Asset| asset.local.as_ref().is_none_or(&is_open);
        let files = || item.files.iter().filter(is_offered);
        let own = item.thumbnail.as_deref().filter(is_offered);
        let thumbnail = own.or_else(|| files().find(|asset| gets_copies(asset, settings)));
        Self {
            item: item.item.clone().with_default_language(settings.metadata_language.as_ref()),
            content_hash: 0,
            files: files().map(|asset| file(asset, settings)).collect(),
            thumbnail: thumbnail.map(|asset| Box::new(image(asset, settings))),
            files_hash: 0,
            has_closed_files: false,
        }
    }
}

fn gets_copies(asset: &Asset, settings: &Settings) -> bool {
    let name = asset.local.as_ref().map(|local| &local.path);
    settings.pictures && name.is_some_and(|name| may_have_pages(named_type(name)))
}

fn file(asset: &Asset, settings: &Settings) -> PublicFile {
    let media_type = media_type_of(&asset.url);
    let is_picture = media_type.is_some_and(|media| media.starts_with("image/"));
    let copy = || image(asset, settings);
    let page = || Picture { thumbnail: copy(), access: copy(), zoom: None, service: None };
    PublicFile {
        url: asset.url.clone(),
        path: None,
        media_type,
        size: None,
        hash: None,
        is_copy: is_picture && gets_copies(asset, settings),
        label: asset.label.clone(),
        alt: asset.alt.clone(),
        transcript: None,
        pages: Vec::from_iter(gets_copies(asset, settings).then(page)),
        original: None,
        text: None,
    }
}

fn image(asset: &Asset, settings: &Settings) -> Image {
    let media_type =
        if gets_copies(asset, settings) { Some("image/jpeg") } else { media_type_of(&asset.url) };
    Image { url: asset.url.clone(), path: None, pixels: None, media_type, content: None }
}
