//! Reads MODS, following the Library of Congress's crosswalk to Dublin Core. An element that the
//! crosswalk leaves out becomes a local field, named by its path.

use std::collections::HashSet;

use super::Description;
use crate::base::text::quote;
use crate::model::details::Coordinates;
use crate::model::{Detail, Key};
use crate::remote::response::MetadataField;

/// The roles, as words and as MARC's codes, of those who made the work.
const CREATORS: [&str; 12] = [
    "creator",
    "cre",
    "author",
    "aut",
    "photographer",
    "pht",
    "artist",
    "art",
    "composer",
    "cmp",
    "cartographer",
    "ctg",
];
/// The roles of donors and owners, whose names are published only if the keeper says so.
const OWNERS: [&str; 10] =
    ["donor", "dnr", "depositor", "dpt", "owner", "own", "former owner", "fmo", "lender", "len"];

pub fn read(fields: &[MetadataField], found: &mut Description) {
    let mut reader = ModsReader { found, used: HashSet::new() };
    fields.iter().for_each(|field| reader.element(field));
    fields.iter().for_each(|field| reader.rest("", field));
}

struct ModsReader<'a> {
    found: &'a mut Description,
    used: HashSet<*const MetadataField>,
}

impl ModsReader<'_> {
    fn element(&mut self, field: &MetadataField) {
        let kind = field.attribute("type").to_lowercase();
        match (field.name(), kind.as_str()) {
            ("titleInfo", kind) => {
                let key = if kind.is_empty() { Key::Title } else { Key::Alternative };
                let title = self.title(field);
                self.add(key, &title, field);
            }
            ("name", _) => self.person(field),
            ("typeOfResource" | "genre", _) => self.take(Key::Type, field),
            ("originInfo", _) => self.origin(field),
            ("language", _) => {
                // A language's name and its code say the same, so only one is taken.
                let terms = || field.all("languageTerm");
                let code = terms().find(|term| term.attribute("type") == "code");
                code.or(terms().next()).into_iter().for_each(|term| self.take(Key::Language, term));
                self.used.extend(terms().map(std::ptr::from_ref));
            }
            ("physicalDescription", _) => self.children(field, |name| match name {
                "extent" => Some(Key::Extent),
                "form" | "internetMediaType" => Some(Key::Format),
                _ => None,
            }),
            ("abstract", _) => self.take(Key::Abstract, field),
            ("tableOfContents", _) => self.take(Key::TableOfContents, field),
            ("targetAudience", _) => self.take(Key::Audience, field),
            ("note", "" | "content") => self.take(Key::Description, field),
            ("subject", _) => self.subject(field),
            ("classification", _) => self.take(Key::Subject, field),
            ("relatedItem", kind) => self.related(field, kind),
            ("identifier", _) if !field.attribute("invalid").is_empty() => {}
            ("identifier", "issn") => self.take(Key::Issn, field),
            ("identifier", _) => self.take(Key::Identifier, field),
            ("location", _) => field.all("url").for_each(|url| self.address(url)),
            ("accessCondition", kind) => {
                let is_of_access = kind.contains("restriction") || kind.contains("access");
                let key = if is_of_access { Key::AccessRights } else { Key::Rights };
                self.take(key, field);
                self.found.add(key, field.attribute("xlink:href"), &[]);
            }
            _ => {}
        }
    }

    fn add(&mut self, key: Key, text: &str, field: &MetadataField) {
        let details = [(Detail::Lang, &*field.lang), (Detail::Uri, field.attribute("valueURI"))];
        self.found.add(key, text, &details);
    }

    fn take(&mut self, key: Key, field: &MetadataField) {
        self.used.insert(field);
        self.add(key, &field.text, field);
    }

    fn children(&mut self, parent: &MetadataField, key: impl Fn(&str) -> Option<Key>) {
        for child in &parent.children {
            key(child.name()).into_iter().for_each(|key| self.take(key, child));
        }
    }

    /// Joins the texts of these fields, and marks them as used.
    fn join<'f>(
        &mut self,
        fields: impl IntoIterator<Item = &'f MetadataField>,
        joint: &str,
    ) -> String {
        let fields = fields.into_iter().inspect(|field| _ = self.used.insert(*field));
        let texts = fields.map(|field| field.text.as_str()).filter(|text| !text.is_empty());
        texts.collect::<Vec<_>>().join(joint)
    }

    fn title(&mut self, info: &MetadataField) -> String {
        let mut title = self.join(info.all("nonSort"), " ");
        for (name, joint) in
            [("title", " "), ("subTitle", ": "), ("partNumber", ". "), ("partName", ". ")]
        {
            let part = self.join(info.all(name), joint);
            let is_joined = title.is_empty() || part.is_empty() || title.ends_with(['\'', '’']);
            title.extend([if is_joined { "" } else { joint }, &part]);
        }
        title
    }

    fn name(&mut self, name: &MetadataField) -> String {
        let mut parts: Vec<_> = name.all("namePart").collect();
        let order = ["family", "", "given", "termsOfAddress", "date"];
        parts.sort_by_key(|part| order.iter().position(|kind| *kind == part.attribute("type")));
        let (shown, built) = (self.join(name.all("displayForm"), ", "), self.join(parts, ", "));
        if built.is_empty() { shown } else { built }
    }

    fn person(&mut self, name: &MetadataField) {
        let terms = || name.all("role").flat_map(|role| role.all("roleTerm"));
        let roles: Vec<_> = terms().map(|term| term.text.to_lowercase()).collect();
        let has = |wanted: &[&str]| roles.iter().any(|role| wanted.contains(&role.as_str()));
        let (text, is_creator) = (self.name(name), roles.is_empty() || has(&CREATORS));
        for term in terms() {
            self.used.insert(term);
            self.found.add_administrative("name/role".into(), &term.text);
        }
        let key = match () {
            _ if is_creator => Key::Creator,
            _ if has(&OWNERS) => {
                return self.found.add_local("name (donor or owner)".into(), &text);
            }
            _ if has(&["advisor", "thesis advisor", "ths"]) => Key::Advisor,
            _ => Key::Contributor,
        };
        let affiliation = self.join(name.all("affiliation"), "; ");
        let orcids = name.all("nameIdentifier").filter(|id| id.attribute("type") == "orcid");
        let details = [
            (Detail::Orcid, &*self.join(orcids.take(1), "")),
            (Detail::Uri, name.attribute("valueURI")),
            (Detail::Affiliation, &*affiliation),
        ];
        self.found.add(key, &text, &details);
    }

    fn origin(&mut self, info: &MetadataField) {
        self.children(info, |name| (name == "publisher").then_some(Key::Publisher));
        for (name, key) in [
            ("dateIssued", Key::Issued),
            ("dateCreated", Key::Created),
            ("dateOther", Key::Date),
            ("copyrightDate", Key::DateCopyrighted),
            ("dateModified", Key::Modified),
            ("dateValid", Key::Valid),
        ] {
            self.dates(key, info.all(name));
        }
    }

    /// A start and the end that follows it become one span.
    fn dates<'f>(&mut self, key: Key, fields: impl Iterator<Item = &'f MetadataField>) {
        let mut fields = fields.filter(|field| !field.text.is_empty()).peekable();
        let is_end = |field: &&MetadataField| field.attribute("point") == "end";
        while let Some(field) = fields.next() {
            let mut text = |field: &MetadataField| {
                let mark = match field.attribute("qualifier") {
                    _ if !field.text.bytes().all(|it| it.is_ascii_digit() || it == b'-') => "",
                    "approximate" => "~",
                    "questionable" | "inferred" => "?",
                    _ => "",
                };
                self.join([field], "") + mark
            };
            let date = match (field.attribute("point"), text(field)) {
                ("start", start) => {
                    format!("{start}/{}", fields.next_if(is_end).map_or("..".into(), text))
                }
                ("end", end) => format!("../{end}"),
                (_, date) => date,
            };
            self.add(key, &date, field);
        }
    }

    fn subject(&mut self, subject: &MetadataField) {
        let mut heading = Vec::new();
        for part in &subject.children {
            match part.name() {
                "topic" | "occupation" | "genre" => heading.push(self.join([part], "")),
                "name" => heading.push(self.name(part)),
                "titleInfo" => heading.push(self.title(part)),
                "geographic" => self.take(Key::Spatial, part),
                "hierarchicalGeographic" => {
                    let place = self.join(&part.children, "--");
                    self.add(Key::Spatial, &place, part);
                }
                "cartographics" => {
                    let is_point =
                        |field: &&MetadataField| field.text.parse::<Coordinates>().is_ok();
                    let points = part.all("coordinates").filter(is_point);
                    points.for_each(|point| self.take(Key::Coordinates, point));
                }
                _ => {}
            }
        }
        self.dates(Key::Temporal, subject.all("temporal"));
        heading.retain(|part| !part.is_empty());
        let has_own_authority =
            subject.children.len() == 1 && subject.attribute("valueURI").is_empty();
        let source = if has_own_authority { &subject.children[0] } else { subject };
        self.add(Key::Subject, &heading.join("--"), source);
    }

    fn related(&mut self, item: &MetadataField, kind: &str) {
        let key = match kind {
            "host" | "series" => Key::IsPartOf,
            "constituent" => Key::HasPart,
            "original" => Key::Source,
            "otherformat" => Key::HasFormat,
            "otherversion" => Key::HasVersion,
            "preceding" => Key::Replaces,
            "succeeding" => Key::IsReplacedBy,
            "isreferencedby" => Key::IsReferencedBy,
            "references" => Key::References,
            _ => Key::Relation,
        };
        for info in item.all("titleInfo") {
            let title = self.title(info);
            self.add(key, &title, info);
        }
        self.children(item, |name| (name == "identifier").then_some(key));
        item.all("location").flat_map(|at| at.all("url")).for_each(|url| self.take(key, url));
        self.found.add(key, item.attribute("xlink:href"), &[]);
    }

    fn address(&mut self, url: &MetadataField) {
        let key = match url.attribute("access") {
            "raw object" => Key::File,
            "preview" => Key::Thumbnail,
            _ => Key::Identifier,
        };
        self.used.insert(url);
        self.found.add(key, &url.text, &[]);
    }

    /// Makes a local or an administrative field of each text that was not used.
    fn rest(&mut self, above: &str, field: &MetadataField) {
        if self.used.contains(&std::ptr::from_ref(field)) {
            return;
        }
        let path = format!("{above}{}", field.name());
        let kind = [field.attribute("type"), field.attribute("displayLabel")];
        let name = match kind.iter().find(|kind| !kind.is_empty()) {
            Some(kind) => quote(&format!("{path} ({kind})")),
            None => quote(&path),
        };
        if !field.children.is_empty() {
            field.children.iter().for_each(|child| self.rest(&format!("{path}/"), child));
        } else if path.contains("recordInfo/") || path.ends_with("/digitalOrigin") {
            self.found.add_administrative(name, &field.text);
        } else {
            self.found.add_local(name, &field.text);
        }
    }
}
