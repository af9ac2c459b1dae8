//! The files that give the catalogue its look: ours, and those of an archive's `templates/`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::style;
use crate::base::diagnostic::{Diagnostic, Position, gather, suggest};
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::base::{folder, source};
use crate::model::Settings;
use crate::model::layout::TEMPLATES;

/// Added to the end of the style sheet.
pub const CUSTOM_STYLE: &str = "custom.css";

const ICON: &str = "icon.svg";
/// A line in each script that depends on the format of the search index. An archive's own copy that
/// lacks it was made for an earlier format, and would not work.
const INDEX_MARK: &str = "// For index 3.";

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../templates/catalogue/", $name))),)*]
    };
}

const BUILT_IN: &[(&str, &str)] = embed![
    "404.html",
    "base.html",
    "browse-frame.html",
    "browse-index.html",
    "browse-items.html",
    "browse-line.html",
    "browse-sections.html",
    "browse-values.html",
    "browse.html",
    "card.html",
    "harvest.html",
    "home.html",
    "item-fields.html",
    "item-files.html",
    "item-pictures.html",
    "item-players.html",
    "item-reader.html",
    "item-records.html",
    "item-scholar.html",
    "item-set.html",
    "item.html",
    "list.html",
    "map-line.html",
    "map.html",
    "page-intro.html",
    "page-picture.html",
    "page-table.html",
    "page.html",
    "pager.html",
    "search-form.html",
    "search.html",
    "set-tree.html",
    "sets.html",
    "timeline.html",
    "withdrawn.html",
    "style.css",
    "search.css",
    "timeline.css",
    "map.css",
    "viewer.css",
    "reader.css",
    "signs.css",
    "icon.svg",
    "copy.js",
    "viewer.js",
    "viewer-album.js",
    "viewer-parts.js",
    "viewer-reader.js",
    "viewer-zoom.js",
    "browse.js",
    "map.js",
    "map-groups.js",
    "find-dates.js",
    "find-files.js",
    "find-forms.js",
    "find-phrases.js",
    "find-terms.js",
    "find-words.js",
    "find.js",
    "search-card.js",
    "search-controls.js",
    "search-html.js",
    "search.js",
    "languages/cs.yaml",
    "languages/en.yaml",
    "languages/es.yaml",
];

#[derive(Default)]
pub struct Theme {
    folder: PathBuf,
    /// The archive's own files, by their names below its folder.
    own: BTreeMap<String, String>,
    /// The names of files in that folder that are of no kind that the catalogue reads.
    others: Vec<String>,
}

pub fn built_in(name: &str) -> Option<&'static str> {
    Theme::built_in_files().find(|(known, _)| *known == name).map(|(_, text)| text)
}

/// The tags of the languages in which the catalogue comes.
pub fn built_in_languages() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().filter_map(|(name, _)| name.strip_prefix("languages/")?.strip_suffix(".yaml"))
}

pub fn is_template(name: &str) -> bool {
    name.ends_with(".html")
}

/// Whether the site has a file of the theme under this name in `catalogue/`.
pub fn is_asset(name: &str) -> bool {
    built_in(name).is_some() && (name == style::SHEET || name.ends_with(".js") || name == ICON)
}

fn is_language(name: &str) -> bool {
    name.starts_with("languages/") && name.ends_with(".yaml")
}

/// Whether the catalogue looks for a file of this name by itself.
fn is_known_name(name: &str) -> bool {
    built_in(name).is_some() || name == CUSTOM_STYLE || is_language(name)
}

impl Theme {
    pub fn load(root: &Path, errors: &mut Vec<Diagnostic>) -> Result<Self> {
        let mut theme = Self { folder: root.join(TEMPLATES), own: BTreeMap::new(), others: vec![] };
        for path in folder::list(root, TEMPLATES, &[], errors)?.files {
            let name = folder::relative(&theme.folder, &path);
            if !is_known_name(&name) && !is_template(&name) {
                theme.others.push(name);
            } else if let Some(text) = gather(source::read(&path, source::MEGABYTE), errors)? {
                if built_in(&name).is_some_and(|ours| ours.contains(INDEX_MARK))
                    && !text.contains(INDEX_MARK)
                {
                    let cause =
                        "this script is for an earlier search index, so oaigen's own is used";
                    let remedy =
                        "delete it, or make your changes in a copy of the one in public/catalogue/";
                    errors.push(Diagnostic::warning(&path, Position::START, cause, remedy));
                    continue;
                }
                // Git on Windows changes line ends, which must not change every page.
                theme.own.insert(name, text.replace("\r\n", "\n"));
            }
        }
        Ok(theme)
    }

    pub fn has_own_templates(&self) -> bool {
        self.own.keys().any(|name| is_template(name))
    }

    pub fn own(&self, name: &str) -> Option<&str> {
        self.own.get(name).map(String::as_str)
    }

    pub fn own_files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.own.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    pub fn built_in_files() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.iter().copied()
    }

    /// Where the archive has, or would have, its own file of this name.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// A warning for each file that replaces none of ours, and that no template names.
    pub fn unread(&self) -> impl Iterator<Item = Diagnostic> {
        let is_named = |name: &str| self.own.values().any(|text| text.contains(name));
        let parts = self.own.keys().filter(move |name| !is_known_name(name) && !is_named(name));
        parts.chain(&self.others).map(|name| {
            let known = Self::built_in_files().map(|(name, _)| name).chain([CUSTOM_STYLE]);
            let remedy = suggest(name, known, "move it to static/ to publish it as it is");
            let cause = "the catalogue does not read this file";
            Diagnostic::error(&self.path_of(name), Position::START, cause, remedy).into_warning()
        })
    }

    /// The archive's own file of this name, or else ours.
    pub fn file(&self, name: &str) -> &str {
        self.own(name).or(built_in(name)).unwrap_or_default()
    }

    pub fn write_assets(&self, settings: &Settings, sink: &dyn Sink) -> Result<()> {
        let is_for_search =
            |name: &str| ["search", "find", "browse"].iter().any(|start| name.starts_with(start));
        let names = Self::built_in_files().map(|(name, _)| name).filter(|name| is_asset(name));
        let names = names.filter(|name| settings.map.is_on || !name.starts_with("map"));
        for name in names.filter(|name| settings.search || !is_for_search(name)) {
            let text = match name {
                style::SHEET => style::sheet(self, settings),
                ICON => style::icon(self.file(name), settings),
                _ => self.file(name).to_owned(),
            };
            sink.put(&format!("catalogue/{name}"), text.as_bytes())?;
        }
        Ok(())
    }
}
