//! Reads an OAI-PMH response into plain data, without judging whether it is valid.

use super::tree::{self, Element, Flaw, Space, Tree};
use crate::base::diagnostic::Position;
use crate::base::text::quote;
use crate::model::oai::Datestamp;

/// How many levels of MODS are kept as elements. Each keeps a copy of all the text inside it, so
/// there must be a limit. Deeper elements are read as plain text.
const MODS_DEPTH: usize = 5;
/// An ORE entry needs this many levels, for the triples that describe its files.
const ORE_DEPTH: usize = 2;

#[derive(Debug, Default)]
pub struct Response {
    pub date: Option<Datestamp>,
    /// The element that holds the answer, such as `ListRecords`.
    pub verb: String,
    /// The base URL, as the response repeats it.
    pub base_url: String,
    /// The `resumptionToken` of the request, as the response repeats it.
    pub asked_token: Option<String>,
    /// Each code with its text.
    pub errors: Vec<(String, String)>,
    pub identity: Option<Identity>,
    pub prefixes: Vec<String>,
    pub sets: Vec<Set>,
    /// The headers in a ListIdentifiers response are here too, as records without metadata.
    pub records: Vec<Record>,
    /// The `resumptionToken` for the next page. The empty one of a last page is `None`.
    pub token: Option<String>,
    pub list_size: Option<usize>,
    /// The first way in which the XML is not well-formed.
    pub flaw: Option<Flaw>,
    /// The first byte that is not valid in the declared encoding.
    pub damage: Option<Position>,
}

#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub name: String,
    pub base_url: String,
    pub admin_emails: Vec<String>,
    pub repository_id: String,
}

#[derive(Clone, Debug)]
pub struct Set {
    pub spec: String,
    pub name: String,
    pub description: String,
}

#[derive(Debug)]
pub struct Record {
    pub at: Position,
    pub identifier: String,
    pub datestamp: String,
    pub sets: Vec<String>,
    pub is_deleted: bool,
    pub metadata: Option<Metadata>,
    pub has_about: bool,
    pub flaws: Vec<Flaw>,
}

#[derive(Debug)]
pub struct Metadata {
    /// The name of the element inside `<metadata>`, without its prefix.
    pub container: String,
    pub fields: Vec<MetadataField>,
}

#[derive(Debug)]
pub struct MetadataField {
    pub space: Space,
    /// The element's name, with its prefix.
    pub tag: Box<str>,
    pub lang: String,
    pub text: String,
    /// It had elements inside it, or attributes other than its language.
    pub has_markup: bool,
    /// All attributes but `xml:lang`.
    pub attributes: Vec<(Box<str>, String)>,
    /// Child elements are kept only for MODS and ORE.
    pub children: Vec<MetadataField>,
}

impl MetadataField {
    /// The element's name, without its prefix.
    pub fn name(&self) -> &str {
        self.tag.rsplit(':').next().unwrap_or_default()
    }

    /// The value of an attribute, or an empty text if there is none.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(key, _)| **key == *name).map_or("", |(_, text)| text.trim())
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("this is not an OAI-PMH response")]
    Foreign,
    #[error("the XML cannot be read: {1}")]
    Broken(Position, String),
}

impl Response {
    /// Also reads a Static Repository file, and records that were saved without their envelope.
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (source, is_damaged) = tree::decode(bytes);
        let tree = Tree::parse(&source, is_damaged).map_err(|(offset, cause)| {
            if !source.contains("www.openarchives.org/OAI/2.0") {
                return Unreadable::Foreign;
            }
            let before = source.get(..offset).unwrap_or_default();
            let at = Position::of_offset(before, before.len());
            Unreadable::Broken(at, quote(&cause))
        })?;
        let response = Self::default();
        let mut walk =
            Walk { tree: &tree, source: &source, passed: (0, Position::START), response };
        tree.roots.iter().for_each(|root| walk.visit(root));
        let mut response = walk.response;
        if response.verb.is_empty() && response.errors.is_empty() && response.records.is_empty() {
            return Err(Unreadable::Foreign);
        }
        let stray = (tree.roots.len() > 1).then_some(Flaw::Stray);
        response.flaw = tree.flaws.first().map(|(_, flaw)| *flaw).or(stray);
        let damage = is_damaged.then(|| source.find(char::REPLACEMENT_CHARACTER)).flatten();
        response.damage = damage.map(|offset| Position::of_offset(&source, offset));
        Ok(response)
    }

    pub fn has_error(&self, code: &str) -> bool {
        self.errors.iter().any(|(given, _)| given == code)
    }

    /// The first error, unless it only says that a list is empty.
    pub fn refusal(&self) -> Option<String> {
        let is_empty_list = |code: &str| matches!(code, "noRecordsMatch" | "noSetHierarchy");
        let (code, text) = self.errors.iter().find(|(code, _)| !is_empty_list(code))?;
        Some(quote(&if text.is_empty() { code.clone() } else { format!("{code} ({text})") }))
    }
}

struct Walk<'a> {
    tree: &'a Tree,
    source: &'a str,
    /// The last offset whose line and column were worked out. Counting goes on from there, instead
    /// of from the start for each record.
    passed: (usize, Position),
    response: Response,
}

impl Walk<'_> {
    fn visit(&mut self, element: &Element) {
        let (tree, response) = (self.tree, &mut self.response);
        let text = || tree.text(element).to_owned();
        match (element.space, element.name()) {
            (Space::Oai, "responseDate") => response.date = text().parse().ok(),
            (Space::Oai, "request") => {
                response.base_url = text();
                response.asked_token = element.attribute("resumptionToken").map(str::to_owned);
            }
            (Space::Oai, "error") => {
                let code = element.attribute("code");
                response.errors.extend(code.map(|code| (code.to_owned(), text())));
            }
            (Space::Oai, "resumptionToken") => {
                response.token = Some(text()).filter(|token| !token.is_empty());
                let size = element.attribute("completeListSize");
                response.list_size = size.and_then(|size| size.parse().ok());
            }
            (Space::Oai, "metadataPrefix") => response.prefixes.push(text()),
            (Space::Oai, "Identify") => {
                response.verb = "Identify".into();
                response.identity = Some(identity(tree, element));
            }
            (Space::Oai, "set") => response.sets.push(set(tree, element)),
            (Space::Oai, "record") if element.child("metadata").is_some() => self.record(element),
            (Space::Oai, "record") if element.child("header").is_some() => self.record(element),
            (Space::Oai, "header") if element.child("identifier").is_some() => self.record(element),
            (space, name) => {
                let verbs = [
                    "GetRecord",
                    "ListRecords",
                    "ListIdentifiers",
                    "ListSets",
                    "ListMetadataFormats",
                ];
                if space == Space::Oai && verbs.contains(&name) {
                    response.verb = name.into();
                }
                element.children.iter().for_each(|child| self.visit(child));
            }
        }
    }

    /// Reads a record, or a header that stands alone.
    fn record(&mut self, element: &Element) {
        let (tree, at) = (self.tree, self.position(element.offset));
        let header = element.child("header").unwrap_or(element);
        let container = element.child("metadata").and_then(|metadata| metadata.children.first());
        let status = header.attribute("status").or(element.attribute("status"));
        self.response.records.push(Record {
            at,
            identifier: text_of(tree, header, "identifier"),
            datestamp: text_of(tree, header, "datestamp"),
            sets: texts_of(tree, header, "setSpec"),
            is_deleted: status.is_some_and(|status| status.eq_ignore_ascii_case("deleted")),
            metadata: container.map(|container| metadata(tree, container)),
            has_about: element.all("about").any(|about| !about.children.is_empty()),
            flaws: tree.flaws_in(element).collect(),
        });
    }

    fn position(&mut self, offset: usize) -> Position {
        let (start, before) = self.passed;
        let Some(between) = self.source.get(start..offset) else { return before };
        let step = Position::of_offset(between, between.len());
        let column = if step.line == 1 { before.column + step.column - 1 } else { step.column };
        self.passed = (offset, Position { line: before.line + step.line - 1, column });
        self.passed.1
    }
}

fn text_of(tree: &Tree, parent: &Element, name: &str) -> String {
    parent.child(name).map(|child| tree.text(child).to_owned()).unwrap_or_default()
}

fn texts_of(tree: &Tree, parent: &Element, name: &str) -> Vec<String> {
    let texts = parent.all(name).map(|child| tree.text(child));
    texts.filter(|text| !text.is_empty()).map(str::to_owned).collect()
}

fn identity(tree: &Tree, element: &Element) -> Identity {
    let scheme = element.all("description").find_map(|about| about.child("oai-identifier"));
    let repository_id = scheme.map(|scheme| text_of(tree, scheme, "repositoryIdentifier"));
    Identity {
        name: text_of(tree, element, "repositoryName"),
        base_url: text_of(tree, element, "baseURL"),
        admin_emails: texts_of(tree, element, "adminEmail"),
        repository_id: repository_id.unwrap_or_default(),
    }
}

fn set(tree: &Tree, element: &Element) -> Set {
    let containers = element.all("setDescription").flat_map(|about| &about.children);
    let texts: Vec<_> = containers.flat_map(|dc| texts_of(tree, dc, "description")).collect();
    Set {
        spec: text_of(tree, element, "setSpec"),
        name: text_of(tree, element, "setName"),
        description: texts.join("\n\n"),
    }
}

fn metadata(tree: &Tree, mut container: &Element) -> Metadata {
    if container.name() == "modsCollection" {
        container = container.child("mods").unwrap_or(container);
    }
    let depth = match container.name() {
        "mods" => MODS_DEPTH,
        "entry" => ORE_DEPTH,
        _ => 0,
    };
    let lang = container.attribute("xml:lang").unwrap_or_default();
    let fields = container.children.iter().map(|child| field(tree, child, lang, depth)).collect();
    Metadata { container: container.name().to_owned(), fields }
}

fn field(tree: &Tree, element: &Element, lang: &str, depth: usize) -> MetadataField {
    let lang = element.attribute("xml:lang").unwrap_or(lang);
    let attributes = element.attributes.iter().filter(|(name, _)| &**name != "xml:lang");
    let attributes: Vec<_> = attributes.cloned().collect();
    let children = element.children.iter().filter(|_| depth > 0);
    MetadataField {
        space: element.space,
        tag: element.tag.clone(),
        lang: lang.to_owned(),
        text: tree.text(element).to_owned(),
        has_markup: !element.children.is_empty() || !attributes.is_empty(),
        attributes,
        children: children.map(|child| field(tree, child, lang, depth - 1)).collect(),
    }
}
