//! The archive's own pages, such as About and Contact, and its introductions, from `pages/*.md`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use minijinja::{Value, context};
use pulldown_cmark::Event;
use unicode_normalization::UnicodeNormalization;

use super::markdown::{self, Document, Targets};
use super::{Pages, links};
use crate::archive::articles::files;
use crate::archive::articles::front_matter::{self, Source};
use crate::base::diagnostic::{self, Diagnostic, Faults, Position, gather};
use crate::base::error::Result;
use crate::base::{copy_names, source};
use crate::media::Collection;
use crate::model::layout::{PAGES, PUBLIC};
use crate::model::oai::file_stem;

pub struct Article {
    /// Where it is shown in the site.
    pub path: String,
    /// Empty for an introduction that has none.
    pub title: String,
    /// Whether it is part of the home page or of a set's page, and so is not in the menu.
    pub is_intro: bool,
    events: Vec<Event<'static>>,
}

/// The published pages, in the order of the menu.
pub(super) fn load(collection: &Collection, found: &mut Vec<Diagnostic>) -> Result<Vec<Article>> {
    let files = files(&collection.root, found)?;
    let paths: Vec<String> = files.iter().map(|file| path_of(file)).collect();
    found.extend(clashes(&files, &paths));
    found.extend(files.iter().filter_map(|file| copy_names::conflict(file, "page")));

    let (mut published, mut drafts) = (Vec::new(), HashSet::new());
    for (file, path) in files.iter().zip(&paths) {
        let Some(text) = gather(source::read(file, source::MEGABYTE), found)? else { continue };
        let mut errors = Faults::of(file);
        match front_matter::read(&text, &mut errors) {
            Some(page) if page.has_a_place_in(&collection.settings) => {
                published.push((file, path, shown_at(file, page.intro()), page));
            }
            _ => _ = drafts.insert(copy_names::name_of(file)),
        }
        found.append(&mut errors.found);
    }
    found.extend(published.iter().filter_map(|(file, ..)| copy_of_draft(file, &drafts)));
    let places = published.iter().map(|(_, path, place, _)| (path.as_str(), place.as_str()));
    let targets = Targets::new(collection, places.collect());
    let articles = published.iter().map(|(file, _, place, page)| {
        let (mut warnings, is_intro) = (Faults::of(file), page.intro().is_some());
        let Document { title, events } =
            markdown::read(page, &links::root_from(place), &targets, &mut warnings);
        found.append(&mut warnings.found);
        let title = title.or_else(|| (!is_intro).then(|| title_of(file))).unwrap_or_default();
        Article { path: place.clone(), title, is_intro, events }
    });
    Ok(articles.collect())
}

impl Article {
    fn html(&self, pages: &Pages) -> Value {
        let root = links::root_from(&self.path);
        Value::from_safe_string(markdown::html::of(&self.events, pages, &root))
    }
}

/// Returns the paths of the pages.
pub(super) fn write(pages: &Pages) -> Result<Vec<String>> {
    let write = |article: &Article| {
        let page = context! { title => &article.title, html => article.html(pages) };
        pages.put(&article.path, "page.html", page).map(|()| article.path.clone())
    };
    pages.site.articles.iter().filter(|article| !article.is_intro).map(write).collect()
}

/// The introduction of the page at `path` as HTML. It does not repeat the page's `heading`.
pub(super) fn intro(pages: &Pages, path: &str, heading: &str) -> Value {
    let part = |article: &Article| {
        let title = Some(article.title.as_str()).filter(|title| *title != heading);
        context! { title, html => article.html(pages) }
    };
    let parts = pages.site.articles.iter().filter(|article| article.path == path).map(part);
    pages.list_part("page-intro.html", parts.collect(), |parts| context! { parts })
}

/// Where in the site the file's text is shown, if it has this `intro`.
pub fn shown_at(file: &Path, intro: Option<&str>) -> String {
    match intro {
        None => path_of(file),
        Some(front_matter::HOME) => links::HOME.to_owned(),
        Some(spec) => links::list_page(spec.parse().ok().as_ref(), 1),
    }
}

/// Whether the last build published this page, or an introduction in the place of this one.
pub fn was_built(root: &Path, file: &Path, page: &Source) -> bool {
    let built = std::fs::read_to_string(root.join(PUBLIC).join(shown_at(file, page.intro())));
    built.is_ok_and(|html| page.intro().is_none() || html.contains("id=\"intro\""))
}

/// Without the number in `1-about.md`, so that a new order changes no address.
fn name_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let is_place = |number: &str| number.len() <= 2 && number.parse::<u8>().is_ok();
    match stem.split_once(['-', '_', ' ', '.']) {
        Some((number, name)) if is_place(number) && !name.is_empty() => name.trim().to_owned(),
        _ => stem.into_owned(),
    }
}

/// The path in the archive that gives the page this place in the menu, and keeps its address.
pub fn numbered(file: &Path, place: usize) -> String {
    // A longer number would be part of the name, and so of the address.
    format!("{PAGES}/{}-{}.md", place.min(99), name_of(file))
}

/// Where the page that is made of a file is in the site.
pub fn path_of(file: &Path) -> String {
    let name = name_of(file).to_lowercase().replace(' ', "-").nfc().collect::<String>();
    format!("{PAGES}/{}.html", file_stem(Some(&name), &name))
}

pub(super) fn title_of(file: &Path) -> String {
    let name = name_of(file).replace(['-', '_'], " ");
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn clashes(files: &[PathBuf], paths: &[String]) -> Vec<Diagnostic> {
    let mut first_at = HashMap::new();
    let clash = |(file, path): (&PathBuf, &String)| {
        let first: PathBuf = first_at.insert(path.clone(), file.clone())?;
        let cause = format!("{} is also published as {path}", diagnostic::shown(&first).display());
        Some(Diagnostic::error(file, Position::START, cause, "give one of the two another name"))
    };
    files.iter().zip(paths).filter_map(clash).collect()
}

/// A sync tool may have left a copy of a page from before it became a draft. Publishing that copy
/// would keep the page online.
fn copy_of_draft(file: &Path, drafts: &HashSet<String>) -> Option<Diagnostic> {
    let name = copy_names::name_of(file);
    let numbered = copy_names::without_icloud_number(file).map(|it| copy_names::name_of(&it));
    let marked =
        copy_names::originals(&name).filter(|(_, is_marked)| *is_marked || name.ends_with(')'));
    let mut originals = marked.map(|(original, _)| original).chain(numbered.as_deref());
    let draft = originals.find(|original| drafts.contains(*original))?;
    let cause = format!("this looks like a copy of the page `{draft}`, which is a draft");
    Some(Diagnostic::error(file, Position::START, cause, "delete it, or give it another name"))
}
