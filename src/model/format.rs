//! The metadata formats' names, and the setting that chooses them. `records` writes them.

use super::oai;
use super::oai::{FormatName, Prefix};
use super::settings::web_address;
use super::terms::links;
use crate::base::diagnostic::{Faults, Position, Refusal, choose};
use crate::base::yaml::{Fields, Kind, Node, Pair};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    OaiDc,
    OaiQdc,
    Mods,
    OaiOpenaire,
    Edm,
    Marc21,
    /// The same records as `Marc21`, under the only name that Koha can ask for.
    MarcXml,
}

pub const PREFIXES: &[(&str, BuiltIn)] = &[
    ("oai_dc", BuiltIn::OaiDc),
    ("oai_qdc", BuiltIn::OaiQdc),
    ("qdc", BuiltIn::OaiQdc),
    ("mods", BuiltIn::Mods),
    ("oai_openaire", BuiltIn::OaiOpenaire),
    ("edm", BuiltIn::Edm),
    ("marc21", BuiltIn::Marc21),
    ("marcxml", BuiltIn::MarcXml),
];

/// The keys with which the settings declare a format of the archive's own.
pub const OWN_KEYS: [&str; 3] = ["prefix", "namespace", "schema"];

impl BuiltIn {
    fn namespace_and_schema(self) -> (&'static str, &'static str) {
        match self {
            Self::OaiDc => (
                "http://www.openarchives.org/OAI/2.0/oai_dc/",
                "http://www.openarchives.org/OAI/2.0/oai_dc.xsd",
            ),
            Self::OaiQdc => (
                "http://worldcat.org/xmlschemas/qdc-1.0/",
                "http://worldcat.org/xmlschemas/qdc/1.0/qdc-1.0.xsd",
            ),
            Self::Mods => {
                ("http://www.loc.gov/mods/v3", "http://www.loc.gov/standards/mods/v3/mods-3-7.xsd")
            }
            Self::OaiOpenaire => (
                "http://namespace.openaire.eu/schema/oaire/",
                "https://www.openaire.eu/schema/repo-lit/4.0/openaire.xsd",
            ),
            Self::Edm => (
                "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
                "http://www.europeana.eu/schemas/edm/EDM.xsd",
            ),
            Self::Marc21 | Self::MarcXml => (
                "http://www.loc.gov/MARC21/slim",
                "http://www.loc.gov/standards/marcxml/schema/MARC21slim.xsd",
            ),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Format {
    pub name: FormatName,
    /// `None` for one of the archive's own.
    pub built_in: Option<BuiltIn>,
}

impl Format {
    fn of((prefix, format): &(&'static str, BuiltIn)) -> Self {
        let (namespace, schema) = format.namespace_and_schema();
        let (namespace, schema) = (namespace.to_owned(), schema.to_owned());
        Self {
            name: FormatName { prefix: Prefix::built_in(prefix), namespace, schema },
            built_in: Some(*format),
        }
    }

    /// Whether its records are XML files beside the items.
    pub fn is_own(&self) -> bool {
        self.built_in.is_none()
    }
}

/// Reads the setting `formats`. `oai_dc` is always offered, and comes first.
pub fn read<'n>(entries: impl Iterator<Item = &'n Node<'n>>, faults: &mut Faults) -> Vec<Format> {
    let mut formats = vec![Format::of(&PREFIXES[0])];
    for entry in entries {
        for new in read_entry(entry, faults) {
            let prefix = &new.name.prefix;
            match formats.iter().find(|old| old.name.prefix == *prefix) {
                None => formats.push(new),
                Some(old) if old.is_own() || new.is_own() => faults.add(
                    entry.at,
                    format!("two formats have the prefix `{prefix}`"),
                    "give your own format another prefix",
                ),
                Some(_) => {}
            }
        }
    }
    formats
}

/// One of the archive's own formats, or a built-in one under each of its prefixes.
fn read_entry(entry: &Node, faults: &mut Faults) -> Vec<Format> {
    if let Kind::Map(pairs) = &entry.kind {
        let name = read_own(entry.at, pairs, faults);
        return name.map(|name| Format { name, built_in: None }).into_iter().collect();
    }
    let chosen = entry.parsed("formats", faults, |text| choose(text, "a format", PREFIXES));
    PREFIXES.iter().filter(|(_, format)| chosen == Some(*format)).map(Format::of).collect()
}

/// Reads `{prefix: ..., namespace: ..., schema: ...}` in the setting `formats`.
fn read_own(at: Position, pairs: &[Pair], faults: &mut Faults) -> Option<FormatName> {
    let fields = Fields::new(pairs, &OWN_KEYS, "a format", faults);
    for key in OWN_KEYS.iter().filter(|key| fields.lacks(key)) {
        let remedy = "a format of your own needs `prefix`, `namespace` and `schema`";
        faults.add(at, format!("this format has no `{key}`"), remedy);
    }
    let prefix = fields.one("prefix", faults, str::parse);
    let namespace = fields.one("namespace", faults, namespace);
    let schema = fields.one("schema", faults, |text| web_address(text).and_then(|_| address(text)));
    Some(FormatName { prefix: prefix?, namespace: namespace?, schema: schema? })
}

fn namespace(text: &str) -> Result<String, Refusal> {
    if text == oai::NAMESPACE {
        let remedy = "write the namespace of your files' root element";
        return Err(Refusal::new("this namespace is the protocol's own", remedy));
    }
    address(text)
}

/// An absolute URI without white space, because `xsi:schemaLocation` separates URIs with spaces.
fn address(text: &str) -> Result<String, Refusal> {
    let is_whole = url::Url::parse(text).is_ok() && !text.contains(char::is_whitespace);
    if is_whole && links::strict(text) == text {
        return Ok(text.to_owned());
    }
    let remedy = "copy it whole and without spaces, such as http://www.loc.gov/MARC21/slim";
    Err(Refusal::new(format!("`{text}` is not a URI"), remedy))
}
