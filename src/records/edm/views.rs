//! What Europeana shows of an object: its files, and in place of each scan a copy for browsers.

use crate::base::xml::Xml;
use crate::media::{DigitalObject, Picture, PublicFile};
use crate::model::Settings;
use crate::model::terms::links::strict;
use crate::records::files;

const SVCS: (&str, &str) = ("xmlns:svcs", "http://rdfs.org/sioc/services#");
const DOAP: (&str, &str) = ("xmlns:doap", "http://usefulinc.com/ns/doap#");
const IMAGE_API: &str = "http://iiif.io/api/image";
const IMAGE_API_LEVEL: &str = "http://iiif.io/api/image/3/level0.json";

pub struct View<'a> {
    pub file: &'a PublicFile,
    /// The page of the file that is shown in its place.
    pub picture: Option<&'a Picture>,
}

/// The item's views, in order. The first becomes `edm:isShownBy`.
pub fn views(item: &DigitalObject) -> Vec<View<'_>> {
    let of_file = |file| {
        let pictures = shown_in_place_of(file);
        let itself = pictures.is_empty().then_some(None);
        pictures.iter().map(Some).chain(itself).map(move |picture| View { file, picture })
    };
    item.files.iter().flat_map(of_file).collect()
}

/// The copies that Europeana is given instead of the file. There are none for a PDF, whose picture
/// shows only its first page. Nor are there for a panorama whose master is public, because its copy
/// has too few pixels for Europeana's upper quality tiers.
fn shown_in_place_of(file: &PublicFile) -> &[Picture] {
    let is_narrow = |(width, height): (u32, u32)| width.max(height) * 10 > width.min(height) * 27;
    let is_panorama = file.pages.iter().filter_map(|page| page.access.pixels).any(is_narrow);
    match file.media_type {
        Some("application/pdf") => &[],
        Some("image/jpeg" | "image/png") if is_panorama && !file.is_copy => &[],
        _ => &file.pages,
    }
}

impl<'a> View<'a> {
    pub fn url(&self) -> &'a str {
        self.picture.map_or(&self.file.url, |picture| &picture.access.url)
    }

    pub fn media_type(&self) -> Option<&'static str> {
        self.picture.map_or(self.file.media_type, |picture| picture.access.media_type)
    }
}

/// Describes each view, if one of them has a picture or a label.
pub fn write(xml: &mut Xml, views: &[View], item: &DigitalObject, settings: &Settings) {
    if !files::has_pictures(item) && item.files.iter().all(|file| file.label.is_none()) {
        return;
    }
    let manifest = files::manifest(item, settings);
    for (index, view) in views.iter().enumerate() {
        if index == 0 && view.file.label.is_none() && view.media_type().is_none() {
            continue;
        }
        let link = |xml: &mut Xml, name, url: &str| {
            xml.empty(name, &[("rdf:resource", &strict(url))]);
        };
        xml.open("edm:WebResource", &[("rdf:about", &strict(view.url()))]);
        for (name, text) in
            [("dc:description", view.file.label.as_deref()), ("dc:format", view.media_type())]
        {
            if let Some(text) = text {
                xml.element(name, &[], text);
            }
        }
        if view.url() != view.file.url {
            link(xml, "dcterms:isFormatOf", &view.file.url);
        }
        if let Some(before) = index.checked_sub(1) {
            link(xml, "edm:isNextInSequence", views[before].url());
        }
        let service = view.picture.and_then(|picture| picture.service.as_deref());
        let Some((service, manifest)) = service.zip(manifest.as_deref()) else {
            xml.close("edm:WebResource");
            continue;
        };
        let service = settings.url_of(service);
        link(xml, "dcterms:isReferencedBy", manifest);
        xml.empty("svcs:has_service", &[SVCS, ("rdf:resource", &service)]).close("edm:WebResource");
        xml.open("svcs:Service", &[SVCS, DOAP, ("rdf:about", &service)]);
        link(xml, "dcterms:conformsTo", IMAGE_API);
        link(xml, "doap:implements", IMAGE_API_LEVEL);
        xml.close("svcs:Service");
    }
}
