//! The schema of `oaigen.yaml`.

use serde_json::{Value, json};

use super::{described, mapping, one_of, one_or_many, text};
use crate::base::named::Named;
use crate::model::settings::Sort;
use crate::model::terms::access::LEVELS;
use crate::model::{Aggregator, Host, Key, format, settings};

pub fn schema() -> Value {
    let mut schema = mapping(settings::KEYS.map(|key| (key, setting(key))));
    schema["type"] = json!("object");
    schema["required"] = json!(["name", "site", "admin_email", "repository_id"]);
    schema
}

fn setting(key: &str) -> Value {
    let access_keys = LEVELS.iter().map(|level| level.word()).chain(["open_files"]);
    let (shape, meaning) = match key {
        "name" => (text(), "The archive's name."),
        "description" => (text(), "A few sentences about the archive."),
        "site" => (address(), "The address of the published site."),
        "base_url" => (address(), "The address that harvesters use. By default, <site>oai."),
        "admin_email" => (one_or_many(&text()), "The archive's contact address. It is published."),
        "repository_id" => (text(), "The domain name in every identifier. Never change it."),
        "host" => (variant::<Host>(), "Where the archive is published."),
        "formats" => (one_or_many(&format()), "The metadata formats offered beside oai_dc."),
        "page_size" => (
            json!({"type": ["integer", "string", "null"], "minimum": 1}),
            "The most records in one response. By default, 200.",
        ),
        "sets" => (
            sets(),
            "The archive's collections. A colon puts one inside another, as in places:moscow.",
        ),
        "upload" => (
            text(),
            "Where `oaigen publish` sends the site: an sftp://, ftps:// or git+https:// address, or a folder. Never put a password here.",
        ),
        "publish_delay" => (text(), "How long an upload may take, such as 30m. By default, 1h."),
        "source_is_private" => (
            switch(),
            "Whether the archive's own folder, or its repository, is hidden from the public.",
        ),
        "aggregators" => (
            one_or_many(&variant::<Aggregator>()),
            "The aggregators whose rules `oaigen check` tests the items against.",
        ),
        "catalogue" => (switch(), "Whether the site has pages for people. By default it has."),
        "search" => (switch(), "Whether the catalogue can be searched. By default it can."),
        "sort" => (variant::<Sort>(), "The order of the catalogue's lists. By default, id."),
        "map" => (switch(), "Whether the catalogue has a map of the items with coordinates."),
        "map_tiles" => {
            (address(), "The address of the map's background. By default, OpenStreetMap.")
        }
        "map_attribution" => (text(), "The credit to show for the map's background."),
        "language" => (text(), "The language of the catalogue's own words, such as en."),
        "metadata_language" => (text(), "The language in which items are described, such as en."),
        "metadata_rights" => (address(), "The terms on which the records may be used."),
        "friends" => (one_or_many(&address()), "The base URLs of related repositories."),
        "gateway" => (address(), "The gateway that serves the Static Repository file."),
        "access" => (
            mapping(access_keys.map(|key| (key, one_or_many(&text())))),
            "What your own statements in accessRights mean. Only those below `open` publish files.",
        ),
        "pictures" => {
            (switch(), "Whether thumbnails and access copies are made. By default they are.")
        }
        "zoom" => (
            switch(),
            "Whether large scans also get a copy of up to 4,000 pixels. By default they do.",
        ),
        "originals" => (
            json!({"anyOf": [one_or_many(&text()), switch()]}),
            "The endings of files to publish exactly as they are, such as [tif, docx]. By default, none.",
        ),
        "keep_location" => {
            (switch(), "Whether published files keep the place where they were made.")
        }
        "iiif" => (switch(), "Whether IIIF manifests and image services are written."),
        "thumbnail_element" => (
            one_of(settings::THUMBNAIL_ELEMENTS.map(Key::name)),
            "The element in which Dublin Core records give the thumbnail.",
        ),
        "search_files" => {
            (switch(), "Whether the text of open files is searched. By default it is.")
        }
        "logo" => (text(), "A picture in static/, shown on every page."),
        "accent" => (text(), "The colour of links and buttons, such as teal."),
        _ => (json!({}), ""),
    };
    described(shape, meaning)
}

fn address() -> Value {
    json!({"type": ["string", "null"], "pattern": "^https?://"})
}

fn switch() -> Value {
    json!({"enum": [true, false, "yes", "no", "on", "off", null]})
}

fn variant<T: Named>() -> Value {
    one_of(T::all().map(T::name))
}

fn format() -> Value {
    let keys = format::OWN_KEYS;
    let mut own = mapping(keys.map(|key| (key, text())));
    own["required"] = json!(keys);
    json!({"anyOf": [one_of(format::PREFIXES.iter().map(|(prefix, _)| *prefix)), own]})
}

fn sets() -> Value {
    let content = Key::ALL.iter().filter(|key| key.is_content()).map(|key| key.name());
    let rule = json!({
        "description": "Takes in every item that has one of these values for each of these keys.",
        "type": ["object", "null"],
        "propertyNames": one_of(content),
        "additionalProperties": one_or_many(&text()),
    });
    let set = mapping([
        ("name", text()),
        ("description", text()),
        ("cover", described(text(), "The id of the item whose picture stands for the collection.")),
        ("sort", described(variant::<Sort>(), "The order of its items.")),
        ("match", rule),
    ]);
    json!({"type": ["object", "null"], "additionalProperties": {"anyOf": [text(), set]}})
}
