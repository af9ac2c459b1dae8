//! Reads a record's metadata, in each format that can be imported.

mod dim;
mod mods;
mod ore;

use strum::IntoStaticStr;

use crate::base::diagnostic::Refusal;
use crate::base::text::quote;
use crate::base::xml::XmlText;
use crate::model::settings::web_address;
use crate::model::{Detail, Key, Value, Vocabulary, details};
use crate::remote::Space;
use crate::remote::response::{Metadata, MetadataField};

pub const SIMPLE: &str = "oai_dc";
/// The prefixes under which repositories offer richer formats, the best first.
pub const RICHER: [&str; 8] =
    ["dim", "oai_qdc", "qdc", "oai_dcterms", "dcterms", "dcq", "mods", "oai_mods"];
/// The format in which DSpace lists an item's files.
pub const FILE_LISTS: &str = "ore";

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr)]
pub enum SourceFormat {
    #[strum(serialize = "oai_dc")]
    Simple,
    #[strum(serialize = "qdc")]
    Qualified,
    #[strum(serialize = "dim")]
    Dim,
    #[strum(serialize = "mods")]
    Mods,
    #[strum(serialize = "ore")]
    FileList,
}

/// What a record says in one format, in the source's order.
#[derive(Default)]
pub struct Description {
    pub values: Vec<Value>,
    /// The name and text of each field that has no key. They are decided as a spreadsheet's columns
    /// are.
    pub local: Vec<(String, String)>,
    /// The name and text of each field about the old system's own bookkeeping. These are left out.
    pub administrative: Vec<(String, String)>,
}

impl SourceFormat {
    pub fn of(metadata: &Metadata) -> Result<Self, Refusal> {
        let is_dublin_core = |field: &MetadataField| field.space == Space::DublinCore;
        match metadata.container.as_str() {
            "dc" => Ok(Self::Simple),
            "dim" => Ok(Self::Dim),
            "mods" => Ok(Self::Mods),
            "entry" => Ok(Self::FileList),
            _ if metadata.fields.iter().any(is_dublin_core) => Ok(Self::Qualified),
            other => Err(Refusal::new(
                format!("this record is in <{}>, not in Dublin Core, dim or MODS", quote(other)),
                "take the records in oai_dc, and leave the others out",
            )),
        }
    }

    pub fn read(self, fields: &[MetadataField]) -> Description {
        let mut found = Description::default();
        match self {
            Self::Simple | Self::Qualified => fields.iter().for_each(|it| found.dublin_core(it)),
            Self::Dim => fields.iter().for_each(|field| dim::read(field, &mut found)),
            Self::Mods => mods::read(fields, &mut found),
            Self::FileList => ore::read(fields, &mut found),
        }
        found
    }
}

/// The name of the [`SourceFormat`] that one of [`RICHER`] stands for.
pub fn family(prefix: &str) -> &'static str {
    match prefix {
        "dim" => SourceFormat::Dim,
        "mods" | "oai_mods" => SourceFormat::Mods,
        _ => SourceFormat::Qualified,
    }
    .into()
}

/// The Dublin Core element or term that a field is.
pub fn key_of(field: &MetadataField) -> Option<Key> {
    // Elements with no namespace of their own are a common slip, and mean the same.
    dublin_core_key(field.name()).filter(|_| field.space != Space::Other)
}

fn dublin_core_key(name: &str) -> Option<Key> {
    Key::from_name(name).filter(|key| key.vocabulary() != Vocabulary::Own)
}

impl Description {
    fn dublin_core(&mut self, field: &MetadataField) {
        match key_of(field) {
            Some(key) => self.add(key, &field.text, &[(Detail::Lang, &field.lang)]),
            None => self.add_local(quote(&field.tag), &field.text),
        }
    }

    /// Details that the key has no place for, or that are not valid, are left out.
    fn add(&mut self, mut key: Key, text: &str, details: &[(Detail, &str)]) {
        let Some(text) = XmlText::new(text).ok().filter(|text| !text.is_empty()) else { return };
        let is_link = matches!(key, Key::Url | Key::File | Key::Thumbnail);
        // A link must be a web address. Otherwise a record could name one of the archive's own
        // files, and publish it.
        if is_link && web_address(&text).is_err() {
            key = Key::Identifier;
        } else if key.takes_one_value() && self.values.iter().any(|value| value.key == key) {
            key = if is_link { Key::Relation } else { Key::Description };
        }
        let given = key.details().iter().filter_map(|wanted| {
            let (_, text) = details.iter().find(|(it, text)| it == wanted && !text.is_empty())?;
            Some((*wanted, details::parse(*wanted, text).ok()?))
        });
        self.values.push(Value::new(key, text).with_details(given));
    }

    fn add_local(&mut self, name: String, text: &str) {
        self.local.extend((!text.is_empty()).then(|| (name, text.to_owned())));
    }

    fn add_administrative(&mut self, name: String, text: &str) {
        self.administrative.extend((!text.is_empty()).then(|| (name, text.to_owned())));
    }
}
