//! Every field of the Site screen. A new setting needs a line here, and in `languages/en.yaml` its
//! label and hint, as `site_NAME` and `site_NAME_hint`.

use super::collections::covers;
use super::controls::Control;
use super::controls::Control::{
    Colour, Line, Lines, Logo, Menu, Paragraph, SiteAddress, Ticks, Words,
};
use crate::base::named::Named;
use crate::editor::{Request, words};
use crate::model::format::PREFIXES;
use crate::model::settings::{Sort, THUMBNAIL_ELEMENTS};
use crate::model::terms::languages;
use crate::model::terms::rights::Statement;
use crate::model::{Aggregator, Host, Settings};
use crate::site::{style, theme};

pub struct Field {
    /// The keys that lead to it, with dots between them. `set` stands for the set that is being
    /// edited, and `default` for the archive's defaults.
    pub name: &'static str,
    pub control: Control,
    /// Gives the value that is in effect, for a setting that the file may leave out or spell in
    /// several ways.
    pub in_effect: Option<fn(&Settings) -> String>,
    /// Few archives need it, so it is shown on demand.
    pub is_rare: bool,
}

/// The parts of the screen that are only a form for settings.
pub const PARTS: &[(&str, &[Field])] =
    &[("look", LOOK), ("address", ADDRESS), ("aggregators", AGGREGATORS), ("files", FILES)];

const LOOK: &[Field] = &[
    field("name", Line),
    field("description", Paragraph),
    field("admin_email", Words),
    field("logo", Logo),
    field("accent", Colour).showing(accent),
    field("language", Menu(catalogue_languages)).showing(|it| it.language.as_str().to_owned()),
    field("sort", Menu(orders)).showing(|it| it.sort.name().to_owned()),
    switch("map", |it| it.map.is_on.to_string()),
    field("map_tiles", Line).rare(),
    field("map_attribution", Line).rare(),
    switch("catalogue", |it| it.catalogue.to_string()).rare(),
    switch("search", |it| it.search.to_string()).rare(),
    switch("search_files", |it| it.search_files.to_string()).rare(),
];

const ADDRESS: &[Field] = &[
    field("host", Menu(hosts)).showing(|it| it.host.name().to_owned()),
    field("site", SiteAddress),
    field("upload", Line),
    switch("source_is_private", |it| it.source_is_private.to_string()),
    field("base_url", Line).rare(),
    field("repository_id", Line).rare(),
    field("publish_delay", Line).rare(),
    field("gateway", Line).rare(),
];

const AGGREGATORS: &[Field] = &[
    field("aggregators", Ticks(aggregators)),
    field("formats", Ticks(formats)),
    field("thumbnail_element", Menu(thumbnail_elements)),
    field("metadata_language", Line),
    field("metadata_rights", Menu(rights)),
    switch("iiif", |it| it.iiif.to_string()),
    field("page_size", Line).rare(),
    field("friends", Lines).rare(),
];

const FILES: &[Field] = &[
    field("access.open", Lines),
    field("access.restricted", Lines),
    field("access.open_files", Lines),
    field("originals", Words).showing(|it| it.originals.endings().join(", ")),
    switch("zoom", |it| it.zoom.to_string()),
    field("access.closed", Lines).rare(),
    field("access.embargoed", Lines).rare(),
    switch("pictures", |it| it.pictures.to_string()).rare(),
    switch("keep_location", |it| it.keep_location.to_string()).rare(),
];

pub const SET: &[Field] = &[
    field("set.name", Line),
    field("set.description", Paragraph),
    field("set.cover", Menu(covers)),
    field("set.sort", Menu(orders_of_a_set)),
    field("set.match.subject", Lines).rare(),
    field("set.match.type", Lines).rare(),
    field("set.match.accessRights", Lines).rare(),
];

pub const DEFAULTS: &[Field] = &[
    field("default.rights", Menu(rights)),
    field("default.publisher", Lines),
    field("default.provider", Line),
    field("default.data_provider", Line).rare(),
    field("default.rightsHolder", Lines).rare(),
    field("default.language", Words).rare(),
];

const fn field(name: &'static str, control: Control) -> Field {
    Field { name, control, in_effect: None, is_rare: false }
}

const fn switch(name: &'static str, in_effect: fn(&Settings) -> String) -> Field {
    field(name, Control::Switch).showing(in_effect)
}

impl Field {
    const fn showing(self, in_effect: fn(&Settings) -> String) -> Self {
        Self { in_effect: Some(in_effect), ..self }
    }

    const fn rare(self) -> Self {
        Self { is_rare: true, ..self }
    }

    pub fn of_setting(name: &str) -> Option<&'static Self> {
        PARTS.iter().flat_map(|(_, fields)| *fields).find(|field| field.name == name)
    }
}

/// Pairs of a value and its label.
pub type Choices = Vec<(String, String)>;

fn accent(settings: &Settings) -> String {
    let code = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    settings.accent.map_or(style::ICON_COLOUR.to_owned(), code)
}

fn labelled<'a>(kind: &str, names: impl Iterator<Item = &'a str>) -> Choices {
    let label = |name: &str| words::plain(&format!("site_{kind}_{}", name.replace('-', "_")));
    names.map(|name| (name.to_owned(), label(name))).collect()
}

fn hosts(_: &Request) -> Choices {
    labelled("host", Host::all().map(Host::name))
}

fn orders(_: &Request) -> Choices {
    labelled("sort", Sort::all().map(Sort::name))
}

fn orders_of_a_set(request: &Request) -> Choices {
    [(String::new(), words::plain("site_set_sort_usual"))]
        .into_iter()
        .chain(orders(request))
        .collect()
}

fn formats(_: &Request) -> Choices {
    // `oai_dc` is always offered, and `qdc` comes with `oai_qdc`.
    let prefixes = PREFIXES.iter().map(|(prefix, _)| *prefix);
    labelled("format", prefixes.filter(|prefix| !["oai_dc", "qdc"].contains(prefix)))
}

fn aggregators(_: &Request) -> Choices {
    labelled("aggregator", Aggregator::all().map(Aggregator::name))
}

fn catalogue_languages(_: &Request) -> Choices {
    let name = |tag| languages::of_code(tag).map_or(tag, |it| languages::names(it).english);
    theme::built_in_languages().map(|tag| (tag.to_owned(), name(tag).to_owned())).collect()
}

fn or_none(choices: impl Iterator<Item = (String, String)>) -> Choices {
    [(String::new(), words::plain("site_none"))].into_iter().chain(choices).collect()
}

fn thumbnail_elements(_: &Request) -> Choices {
    or_none(THUMBNAIL_ELEMENTS.iter().map(|key| (key.name().into(), key.name().into())))
}

fn rights(_: &Request) -> Choices {
    or_none(Statement::usual().map(|it| (it.uri.clone(), it.label())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::settings::KEYS;

    #[test]
    fn every_setting_has_a_field() {
        let fields = PARTS.iter().flat_map(|(_, fields)| *fields);
        let tops = Vec::from_iter(fields.filter_map(|field| field.name.split('.').next()));
        let without = Vec::from_iter(KEYS.into_iter().filter(|key| !tops.contains(key)));
        assert_eq!(without, ["sets"], "only the sets have pages of their own");
    }
}
