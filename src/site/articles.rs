//! The archive's own pages, such as About and Contact, from `pages/*.md`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use minijinja::{Value, context};
use unicode_normalization::UnicodeNormalization;

use super::Pages;
use super::markdown::{self, Document};
use crate::archive::articles::{files, front_matter};
use crate::base::diagnostic::{self, Diagnostic, Faults, Position, gather};
use crate::base::error::Result;
use crate::base::{copy_names, source};
use crate::media::Collection;
use crate::model::layout::PAGES;
use crate::model::oai::file_stem;

pub struct Article {
    /// In the site.
    pub path: String,
    pub title: String,
    html: String,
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
            Some(page) => published.push((file, path, page)),
            None => _ = drafts.insert(copy_names::name_of(file)),
        }
        found.append(&mut errors.found);
    }
    found.extend(published.iter().filter_map(|(file, ..)| copy_of_draft(file, &drafts)));
    let static_files = collection.static_files.iter().map(|(path, _)| path.as_str());
    let known = published.iter().map(|(_, path, _)| path.as_str()).chain(static_files).collect();
    let articles = published.into_iter().map(|(file, path, page)| {
        let mut warnings = Faults::of(file);
        let Document { title, html } =
            markdown::read(page, &collection.settings, &known, &mut warnings);
        found.append(&mut warnings.found);
        Article { path: path.clone(), title: title.unwrap_or_else(|| title_of(file)), html }
    });
    Ok(articles.collect())
}

/// Returns the paths of the pages.
pub(super) fn write(pages: &Pages) -> Result<Vec<String>> {
    let write = |Article { path, title, html }: &Article| {
        let page = context! { title, html => Value::from_safe_string(html.clone()) };
        pages.put(path, "page.html", page).map(|()| path.clone())
    };
    pages.site.articles.iter().map(write).collect()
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

/// A sync tool's copy from before a page was held back would keep it online.
fn copy_of_draft(file: &Path, drafts: &HashSet<String>) -> Option<Diagnostic> {
    let name = copy_names::name_of(file);
    let (draft, _) = copy_names::originals(&name).find(|(original, is_marked)| {
        (*is_marked || name.ends_with(')')) && drafts.contains(*original)
    })?;
    let cause = format!("this looks like a copy of the page `{draft}`, which is a draft");
    Some(Diagnostic::error(file, Position::START, cause, "delete it, or give it another name"))
}
