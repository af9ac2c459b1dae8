//! IIIF Presentation 3 manifests, and the descriptions of level 0 image services.
//!
//! The services' pictures are the copies that `media` makes and writes.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::words::Words;
use super::{card, direction, field, viewer};
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::media::{Collection, DigitalObject, Image, Picture, PublicFile};
use crate::model::terms::rights::Statement;
use crate::model::terms::{data_provider, links};
use crate::model::{self, Key, Settings, addresses};
use crate::records::files;

const JPEG: &str = "image/jpeg";

/// The path of the item's manifest, if it has one.
pub fn manifest_path(item: &DigitalObject, settings: &Settings) -> Option<String> {
    files::manifest(item, settings).map(|_| addresses::manifest(settings, &item.identifier))
}

pub fn write(collection: &Collection, words: &Words, sink: &dyn Sink) -> Result<()> {
    let (settings, labels) = (&collection.settings, &words.labels());
    collection.items.par_iter().try_for_each(|item| {
        let Some(path) = manifest_path(item, settings) else { return Ok(()) };
        let manifest = Manifest { item, settings, words, labels, id: settings.url_of(&path) };
        sink.put(&path, manifest.to_json().to_string().as_bytes())?;
        item.pictures().try_for_each(|(_, picture)| {
            let Some(path) = &picture.service else { return Ok(()) };
            let mut information = service(picture, settings);
            information["@context"] = "http://iiif.io/api/image/3/context.json".into();
            information["protocol"] = "http://iiif.io/api/image".into();
            sink.put(&format!("{path}/info.json"), information.to_string().as_bytes())
        })
    })
}

/// It offers only whole pictures in the sizes of their copies, so any web server can be one.
fn service(picture: &Picture, settings: &Settings) -> Value {
    let mut sizes: Vec<_> =
        [&picture.thumbnail, &picture.access, picture.largest()].map(size).into();
    sizes.dedup();
    let mut service = size(picture.largest());
    service["id"] = settings.url_of(picture.service.as_deref().unwrap_or_default()).into();
    service["type"] = "ImageService3".into();
    service["profile"] = "level0".into();
    service["sizes"] = sizes.into();
    service
}

fn size(image: &Image) -> Value {
    image.pixels.map_or(json!({}), |(width, height)| json!({"width": width, "height": height}))
}

fn image(image: &Image) -> Value {
    let mut resource = size(image);
    resource["id"] = links::strict(&image.url).into();
    resource["type"] = "Image".into();
    if let Some(format) = image.media_type {
        resource["format"] = format.into();
    }
    resource
}

/// A text in no stated language.
fn plain(text: &str) -> Value {
    json!({"none": [text]})
}

/// Values by their languages.
fn texts<'a>(values: impl IntoIterator<Item = &'a model::Value>) -> Value {
    let mut by_language = BTreeMap::<&str, Vec<String>>::new();
    for value in values {
        let language = Some(value.lang()).filter(|tag| !tag.is_empty()).unwrap_or("none");
        by_language.entry(language).or_default().push(as_text(&value.text));
    }
    json!(by_language)
}

/// Viewers treat a value with tags as HTML. Text that looks like that is escaped and wrapped in a
/// tag, so that it is shown as it was typed.
fn as_text(text: &str) -> String {
    match text.contains('<') {
        true => format!("<span>{}</span>", quick_xml::escape::partial_escape(text)),
        false => text.to_owned(),
    }
}

struct Manifest<'a> {
    item: &'a DigitalObject,
    settings: &'a Settings,
    words: &'a Words,
    labels: &'a [&'a str],
    id: String,
}

impl Manifest<'_> {
    fn to_json(&self) -> Value {
        let Self { item, settings, .. } = *self;
        let title = card::title(item).map_or(self.words.text("untitled"), |title| &title.text);
        let language = card::title(item).map(model::Value::lang).filter(|tag| !tag.is_empty());
        let label = json!({language.unwrap_or("none"): [title]});
        let canvases = (1..).zip(item.pictures()).map(|(number, page)| self.canvas(number, page));
        let fields = field::all(item, self.labels).filter(|field| field.key != Key::Description);
        let metadata = fields
            .map(|field| json!({"label": self.ours(field.label), "value": texts(field.values)}));
        let mut manifest = json!({
            "@context": "http://iiif.io/api/presentation/3/context.json",
            "id": self.id,
            "type": "Manifest",
            "label": label,
            "requiredStatement": {
                "label": self.ours(self.words.label(Key::DataProvider)),
                "value": plain(&as_text(data_provider(item, settings))),
            },
            "items": canvases.collect::<Value>(),
        });
        let mut add = |name: &str, value: Option<Value>| {
            if let Some(value) = value.filter(|value| *value != json!([]) && *value != json!({})) {
                manifest[name] = value;
            }
        };
        add("metadata", Some(metadata.collect()));
        let is_from_the_right = direction::of(item) == Some("rtl");
        add("viewingDirection", is_from_the_right.then(|| "right-to-left".into()));
        add("summary", Some(texts(item.all(Key::Description))));
        add("rights", Statement::all(item).next().map(|(_, statement)| statement.uri.into()));
        add("thumbnail", item.thumbnail.as_ref().map(|thumbnail| json!([image(thumbnail)])));
        let page = |link| json!([{"id": links::strict(link), "type": "Text", "label": label, "format": "text/html"}]);
        add("homepage", item.link.as_deref().map(page));
        let others = item.files.iter().filter(|file| !viewer::is_scan(file));
        add("rendering", Some(others.map(download).collect()));
        manifest
    }

    /// One of the catalogue's own words.
    fn ours(&self, text: &str) -> Value {
        json!({self.words.tag(): [text]})
    }

    fn canvas(&self, number: usize, (file, picture): (&PublicFile, &Picture)) -> Value {
        let id = format!("{}/canvas/{number}", self.id.trim_end_matches("/manifest.json"));
        let service = service(picture, self.settings);
        let mut body = size(picture.largest());
        body["id"] =
            format!("{}/full/max/0/default.jpg", service["id"].as_str().unwrap_or_default()).into();
        (body["type"], body["format"], body["service"]) =
            ("Image".into(), JPEG.into(), json!([service]));
        let label = file.label.as_deref().filter(|_| file.pages.len() == 1);
        let mut canvas = json!({
            "id": id,
            "type": "Canvas",
            "label": plain(label.unwrap_or(&number.to_string())),
            "width": body["width"],
            "height": body["height"],
            "thumbnail": [image(&picture.thumbnail)],
            "items": [{
                "id": format!("{id}/page"),
                "type": "AnnotationPage",
                "items": [{
                    "id": format!("{id}/picture"),
                    "type": "Annotation",
                    "motivation": "painting",
                    "target": id,
                    "body": body,
                }],
            }],
        });
        if let Some(alt) = &file.alt {
            canvas["summary"] = plain(&as_text(alt));
        }
        let master = Some(file).filter(|file| viewer::is_scan(file) && !file.is_copy);
        let downloads: Vec<_> =
            master.into_iter().chain(file.transcript.as_deref()).map(download).collect();
        if !downloads.is_empty() {
            canvas["rendering"] = downloads.into();
        }
        canvas
    }
}

fn download(file: &PublicFile) -> Value {
    let kind = match file.media_type.and_then(|name| name.split('/').next()) {
        Some("image") => "Image",
        Some("audio") => "Sound",
        Some("video") => "Video",
        _ => "Text",
    };
    let name = viewer::file_name(&file.url);
    let mut resource = json!({"id": links::strict(&file.url), "type": kind, "label": plain(&name)});
    if let Some(format) = file.media_type {
        resource["format"] = format.into();
    }
    resource
}
