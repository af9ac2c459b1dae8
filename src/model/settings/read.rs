//! Reads `oaigen.yaml`.

use std::path::Path;
use std::time::Duration;

use url::Url;

use super::{Aggregator, Destination, FILE, Map, Originals, access, sets, stand_ins, syntax};
use crate::base::diagnostic::{self, Diagnostic, Faults, Position, Refusal};
use crate::base::error::{Error, Result};
use crate::base::named::Named;
use crate::base::source;
use crate::base::xml::XmlText;
use crate::base::yaml::{self, Fields};
use crate::model::details::language_tag;
use crate::model::{Host, Settings, format};

/// The environment variable by which a workflow says that its repository is public.
const SOURCE_IS_PUBLIC: &str = "OAIGEN_SOURCE_IS_PUBLIC";

pub const KEYS: [&str; 35] = [
    "name",
    "description",
    "site",
    "base_url",
    "admin_email",
    "repository_id",
    "host",
    "formats",
    "page_size",
    "sets",
    "upload",
    "publish_delay",
    "source_is_private",
    "aggregators",
    "catalogue",
    "search",
    "sort",
    "map",
    "map_tiles",
    "map_attribution",
    "language",
    "metadata_language",
    "metadata_rights",
    "friends",
    "gateway",
    "access",
    "pictures",
    "zoom",
    "originals",
    "keep_location",
    "iiif",
    "thumbnail_element",
    "search_files",
    "logo",
    "accent",
];

/// These keys may be given several times. Each aggregator's recipe in the manual adds them, and a
/// keeper may follow more than one recipe.
const REPEATABLE: [&str; 2] = ["formats", "aggregators"];

const REQUIRED: [(&str, &str); 4] = [
    ("name", "Riverside Historical Society"),
    ("site", stand_ins::SITE),
    ("admin_email", stand_ins::EMAIL),
    ("repository_id", stand_ins::REPOSITORY_ID),
];

impl Settings {
    pub fn load(root: &Path) -> Result<Self> {
        let (settings, diagnostics) = Self::read(root)?;
        diagnostic::fail_on_errors(diagnostics).map(|_| settings)
    }

    /// The settings that the archive at `root` would have if its file held `text`.
    pub fn of_text(root: &Path, text: &str) -> Result<Self> {
        let (settings, faults) = Self::of_faulty_text(root, text);
        diagnostic::fail_on_errors(faults).map(|_| settings)
    }

    /// As [`Self::of_text`], but returns the faults, and uses a default for each faulty setting.
    pub fn of_faulty_text(root: &Path, text: &str) -> (Self, Vec<Diagnostic>) {
        let path = root.join(FILE);
        let mut faults = Faults::of(&path);
        (Self::parse(Some(text), &mut faults), faults.found)
    }

    /// The settings and their faults. A default is used for each faulty setting, so that the items
    /// can be checked in the same run.
    pub(crate) fn read(root: &Path) -> Result<(Self, Vec<Diagnostic>)> {
        let path = root.join(FILE);
        if !path.is_file() {
            return Err(Error::Usage(format!(
                "{} has no {FILE}: name an archive's folder, or start one with `oaigen init`",
                root.display()
            )));
        }
        let mut faults = Faults::of(&path);
        let text =
            diagnostic::gather(source::read(&path, source::MOST_YAML_BYTES), &mut faults.found)?;
        let settings = Self::parse(text.as_deref(), &mut faults);
        Ok((settings, faults.found))
    }

    fn parse(text: Option<&str>, faults: &mut Faults) -> Self {
        let document = text.and_then(|text| yaml::parse(text, faults));
        let pairs =
            document.as_ref().map_or(&[][..], |node| node.pairs("name: Our archive", faults));
        let fields = Fields::with_repeatable(pairs, &KEYS, &REPEATABLE, "the settings", faults);
        for (key, example) in REQUIRED {
            if document.is_some() && fields.lacks(key) {
                let remedy = format!("add a line such as `{key}: {example}`");
                faults.add(Position::START, format!("the setting `{key}` is missing"), remedy);
            }
        }
        let text = |text: &str| XmlText::new(text);
        let site = fields.one("site", faults, syntax::site).unwrap_or_else(stand_in_site);
        let base_url = fields.one("base_url", faults, syntax::base_url);
        let host =
            fields.one("host", faults, |text| Host::named(text, "a host")).unwrap_or_default();
        let repository_id = fields.one("repository_id", faults, syntax::repository_id);
        let delay = fields.one("publish_delay", faults, syntax::delay);
        let language = fields.one("language", faults, language_tag);
        let (source_is_private, source_is_public) = who_reads_source(&fields, host, faults);
        let originals = Originals::read(&fields, faults);
        // In version 0.2.0, `originals: false` kept anything larger than the access copy offline.
        let zoom_by_default = originals != Originals::Switch(false);
        Self {
            name: fields.one("name", faults, text).unwrap_or_default(),
            description: fields.one("description", faults, text),
            base_url: base_url
                .or_else(|| site.join(host.usual_endpoint()).ok())
                .unwrap_or_else(|| site.clone()),
            site,
            admin_emails: fields.many("admin_email", faults, syntax::email),
            repository_id: repository_id.unwrap_or_default(),
            host,
            formats: format::read(fields.entries("formats"), faults),
            page_size: fields.one("page_size", faults, syntax::page_size).unwrap_or(200),
            sets: fields.get("sets").map(|node| sets::read(node, faults)).unwrap_or_default(),
            publish_delay: delay.unwrap_or(Duration::from_secs(60 * 60)),
            upload: fields.one("upload", faults, Destination::parse),
            source_is_private,
            source_is_public,
            access: fields.get("access").map(|node| access::read(node, faults)).unwrap_or_default(),
            aggregators: fields
                .many("aggregators", faults, |text| Aggregator::named(text, "an aggregator")),
            catalogue: fields.one("catalogue", faults, syntax::switch).unwrap_or(true),
            search: fields.one("search", faults, syntax::switch).unwrap_or(true),
            sort: fields.one("sort", faults, syntax::sort).unwrap_or_default(),
            map: Map::read(&fields, faults),
            language: language.or_else(|| text("en").ok()).unwrap_or_default(),
            metadata_language: fields.one("metadata_language", faults, language_tag),
            metadata_rights: fields.one("metadata_rights", faults, syntax::web_address),
            friends: fields.many("friends", faults, syntax::web_address),
            gateway: fields.one("gateway", faults, syntax::web_address),
            pictures: fields.one("pictures", faults, syntax::switch).unwrap_or(true),
            zoom: fields.one("zoom", faults, syntax::switch).unwrap_or(zoom_by_default),
            originals,
            keep_location: fields.one("keep_location", faults, syntax::switch).unwrap_or(false),
            iiif: fields.one("iiif", faults, syntax::switch).unwrap_or(false),
            thumbnail_element: fields.one("thumbnail_element", faults, syntax::thumbnail_element),
            search_files: fields.one("search_files", faults, syntax::switch).unwrap_or(true),
            logo: fields.one("logo", faults, syntax::static_path),
            accent: fields.one("accent", faults, syntax::colour),
            positions: fields.positions(),
            readable: document.is_some(),
        }
    }
}

/// Returns whether the settings say that the archive's folder is private, and whether it must be
/// treated as public. If the workflow reports a public repository, that outweighs the settings.
fn who_reads_source(fields: &Fields, host: Host, faults: &mut Faults) -> (bool, bool) {
    let is_seen_public = std::env::var_os(SOURCE_IS_PUBLIC).is_some_and(|seen| seen == "true");
    let is_called_private = fields.one("source_is_private", faults, |text| match syntax::switch(text)? {
        true if is_seen_public => Err(Refusal::new(
            "GitHub reports that this repository is public, so anyone can read all that is in it",
            "make the repository private, or take out this setting and all that is not for the public",
        )),
        is_private => Ok(is_private),
    });
    let is_private = is_called_private == Some(true);
    (is_private, is_seen_public || host.needs_public_source() && !is_private)
}

fn stand_in_site() -> Url {
    Url::parse("https://example.org/").expect("the address is valid")
}
