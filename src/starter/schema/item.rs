//! The schema of an item.

use serde_json::{Value, json};

use super::{described, mapping, one_of, one_or_many, text};
use crate::model::{Key, Vocabulary};

pub fn schema() -> Value {
    let keys = Key::ALL.iter().map(|&key| (key.name(), described(shape(key), &meaning(key))));
    let mut schema = mapping(keys);
    schema["definitions"] = json!({"values": values(Key::Title)});
    schema
}

fn shape(key: Key) -> Value {
    match key {
        Key::Private => json!({}),
        Key::Status => one_of(["published", "draft", "withdrawn"]),
        Key::Featured => json!({"type": ["boolean", "string", "integer", "null"]}),
        _ if key.takes_one_value() => text(),
        // Most keys have the same shape, which is written once.
        _ if key.details() == Key::Title.details() => {
            json!({"allOf": [{"$ref": "#/definitions/values"}]})
        }
        _ => values(key),
    }
}

fn values(key: Key) -> Value {
    if key.details().is_empty() {
        return one_or_many(&text());
    }
    let names = key.details().iter().map(|detail| detail.name()).chain([key.value_name()]);
    let mut detailed = mapping(names.map(|name| (name, text())));
    detailed["required"] = json!([key.value_name()]);
    one_or_many(&json!({"anyOf": [text(), detailed]}))
}

fn meaning(key: Key) -> String {
    let meaning = match (key, key.vocabulary()) {
        (Key::Id, _) => "The end of the item's identifier. By default, its file's name.",
        (Key::OaiIdentifier, _) => "A whole identifier, kept from another system.",
        (Key::Title, _) => "What the item is called.",
        (Key::Creator, _) => "Who made it, as in: Alder, Ada.",
        (Key::Subject, _) => "What it is about.",
        (Key::Description, _) => "An account of it, in sentences.",
        (Key::Publisher, _) => "Who made it available.",
        (Key::Contributor, _) => "Who else had a part in it.",
        (Key::Date, _) => "When it was made, as in 1914, 1914-03 or 1914-03-21.",
        (Key::Type, _) => "What kind of thing it is, such as Text, StillImage or Sound.",
        (Key::Format, _) => "Its file format, material or size.",
        (Key::Identifier, _) => "A shelf mark, DOI, ISBN or the like.",
        (Key::Source, _) => "What it was derived from.",
        (Key::Language, _) => "The language that it is in, as a code such as en or spa.",
        (Key::Relation, _) => "Something that it is related to.",
        (Key::Coverage, _) => "The place or time that it is about.",
        (Key::Rights, _) => "Who may do what with it; best as an address at rightsstatements.org.",
        (Key::Coordinates, _) => {
            "Its latitude and longitude, as in 46.73, -117.00. They are published."
        }
        (Key::Note, _) => "A public note or local field, with its label.",
        (Key::Journal, _) => "The journal that an article appeared in.",
        (Key::Volume, _) => "The journal's volume.",
        (Key::Issue, _) => "The journal's issue.",
        (Key::Pages, _) => "An article's pages, as in 12-34.",
        (Key::Issn, _) => "The journal's ISSN.",
        (Key::Advisor, _) => "Who supervised a thesis.",
        (Key::Degree, _) => "The degree that a thesis was written for.",
        (Key::OldUrl, _) => "Its page's address in an earlier system, which redirects to it.",
        (Key::Funding, _) => "Who paid for it, with the programme and the award.",
        (Key::DataProvider, _) => "The institution that holds it.",
        (Key::Provider, _) => "The aggregator that passes its record on.",
        (Key::Url, _) => "The item's page. By default, its page in the catalogue.",
        (Key::File, _) => "A scan or document: a file or folder in files/, or an address.",
        (Key::Thumbnail, _) => "A small picture: a path in files/, or an address.",
        (Key::Sets, _) => "The collections that it is in, as oaigen.yaml declares them.",
        (Key::Featured, _) => "With yes, it is shown on the home page.",
        (Key::Status, _) => "A draft is not published. With withdrawn, the item is taken down.",
        (Key::Embargo, _) => "The first day on which it may be published, as in 2030-06-01.",
        (Key::Private, _) => "Notes of any shape, which are never published.",
        (_, Vocabulary::Term(Some(element))) => {
            return format!("A DCMI term. Simple Dublin Core gives it as {}.", element.name());
        }
        (_, Vocabulary::Term(None)) => "A DCMI term, which simple Dublin Core leaves out.",
        _ => "",
    };
    meaning.to_owned()
}
