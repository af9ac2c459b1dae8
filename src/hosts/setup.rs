//! Fills in the templates of what a host installs.

use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::redirects::Redirects;
use super::{RULES_HEADER, RULES_VERSION, ssi};
use crate::base::error::{Error, Result};
use crate::base::sink::Sink;
use crate::base::source;
use crate::endpoint::Var;
use crate::ledger::Publication;
use crate::media::PICTURES;
use crate::model::Settings;
use crate::model::layout::{ENDPOINT, FILES};
use crate::model::oai::arguments::{Argument, MOST_QUERY_BYTES, UNSAFE};
use crate::site;

/// The folders that viewers on other sites may read: IIIF manifests, and the pictures and files
/// that they name.
pub const SHARED_FOLDERS: [&str; 3] = ["iiif", FILES, PICTURES];
/// The endings and media types of plain text files. The server must declare them as UTF-8, because
/// they cannot state their own encoding.
const TEXT_TYPES: [(&str, &str); 6] = [
    ("txt", "text/plain"),
    ("md", "text/plain"),
    ("srt", "text/plain"),
    ("vtt", "text/vtt"),
    ("csv", "text/csv"),
    ("tsv", "text/tab-separated-values"),
];

/// The folders at the top of a site that a build writes.
pub fn site_folders() -> impl Iterator<Item = &'static str> {
    [ENDPOINT, "bulk"].into_iter().chain(SHARED_FOLDERS).chain(site::FOLDERS.iter().copied())
}

/// The text of a file in `templates/hosts`.
macro_rules! template {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/hosts/", $name))
    };
}
pub(super) use template;

pub struct Setup<'a> {
    pub settings: &'a Settings,
    pub sink: &'a dyn Sink,
    pub redirects: Redirects,
    pub publication: &'a Publication,
}

impl<'a> Setup<'a> {
    pub fn new(publication: &'a Publication, sink: &'a dyn Sink) -> Self {
        let (settings, redirects) = (publication.settings(), Redirects::of(publication));
        Self { settings, sink, redirects, publication }
    }

    /// The base URL's path below the site's, for a host that answers only there.
    pub fn endpoint_in_site(&self) -> &str {
        self.settings.base_url.path().strip_prefix(self.settings.site.path()).unwrap_or_default()
    }

    /// The text of the keeper's file with that name in `static/`, or an empty text. A host's file
    /// with the same name replaces it in the site, and so must include this text.
    pub fn static_text(&self, name: &str) -> Result<String> {
        let own = self.publication.collection.static_files.iter().find(|(path, _)| path == name);
        own.map_or(Ok(String::new()), |(_, file)| source::read(file, source::MOST_YAML_BYTES))
    }

    /// Writes a file of rules, with the keeper's own added at the end. If we have no rules, nothing
    /// is written here, and her file is published like any other in `static/`.
    pub fn put_rules(&self, name: &str, rules: &str) -> Result<()> {
        if rules.is_empty() {
            return Ok(());
        }
        self.sink.put(name, [rules, "\n", &self.static_text(name)?].concat().as_bytes())
    }

    pub fn fill(&self, template: &str) -> Result<String> {
        self.fill_with(template, context! {})
    }

    /// The values that every template gets need no escaping. The caller must escape those in
    /// `more`.
    pub fn fill_with(&self, template: &str, more: Value) -> Result<String> {
        let settings = self.settings;
        let arguments = Argument::ALL.map(|each| (each.name(), Var::Given(each).name()));
        let facts = context! {
            site => settings.site.as_str(),
            site_path => settings.site.path(),
            endpoint_path => settings.base_url.path(),
            endpoint_in_site => self.endpoint_in_site(),
            catalogue => settings.catalogue,
            arguments => Value::from(Serde(arguments)),
            unsafe_query => ssi::pcre(UNSAFE),
            most_query_bytes => MOST_QUERY_BYTES,
            rules_header => RULES_HEADER,
            rules => RULES_VERSION,
            shared_folders => SHARED_FOLDERS.to_vec(),
            page_folders => site::FOLDERS.to_vec(),
            not_found_page => site::NOT_FOUND,
            text_types => Value::from(Serde(TEXT_TYPES)),
            has_redirects => !self.redirects.all.is_empty(),
            home_page_keys => self.redirects.home_page_pattern(),
            ..more
        };
        let mut environment = Environment::new();
        environment.add_filter("literal", |path: &str| path.replace('.', r"\."));
        // Git on Windows may have checked the templates out with carriage returns.
        let filled = environment.render_str(&template.replace('\r', ""), facts);
        filled.map_err(|error| Error::Outside(format!("a built-in template is broken: {error}")))
    }
}
