//! The archive's own pages, such as About.

use std::path::{Path, PathBuf};

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::fields::Choices;
use super::pictures;
use super::saving::{self, NotSaved};
use crate::archive::articles::front_matter::HOME;
use crate::archive::changes::{Change, Version};
use crate::archive::edit;
use crate::base::error::{Error, Result};
use crate::editor::{Request, Response, collections, words};
use crate::exchange::sheet::lookup::spec_part;
use crate::model::layout::PAGE_PICTURES;
use crate::site::articles;
use crate::site::page_file::PageFile;

const LIST: &str = "/site/pages";

fn files(request: &Request) -> Result<Vec<PathBuf>> {
    crate::archive::articles::files(request.root(), &mut Vec::new())
}

fn index_of(request: &Request, files: &[PathBuf], path: &str) -> Result<usize> {
    let place = files.iter().position(|file| request.relative(file) == path);
    place.ok_or_else(|| Error::Usage(words::plain("site_no_such_page")))
}

/// The file that the page's address names, with its version and text. No file means that a new page
/// is being added.
fn chosen(request: &Request) -> Result<(Option<PathBuf>, Version, String)> {
    let (path, mut files) = (request.query.text("path"), files(request)?);
    if path.is_empty() {
        return Ok((None, Version::absent(), String::new()));
    }
    let file = files.swap_remove(index_of(request, &files, path)?);
    let (version, text) = (Version::of_file(&file)?, edit::text_of(&file)?);
    Ok((Some(file), version, text))
}

fn typed(request: &Request) -> PageFile {
    PageFile {
        title: request.form.text("title").trim().to_owned(),
        is_draft: request.form.text("status") != "published",
        intro: request.form.text("intro").to_owned(),
        body: request.form.text("body").trim_end().to_owned(),
    }
}

pub fn list(request: &Request) -> Result<Response> {
    let row = |file: &PathBuf| {
        let page = edit::text_of(file).and_then(|text| PageFile::read(file, &text));
        context! { path => request.relative(file), page => Serde(page.ok()) }
    };
    let pages: Vec<Value> = files(request)?.iter().map(row).collect();
    request.render("site-pages.html", context! { part => "pages", pages })
}

/// Moves one page a place up or down in the menu.
pub fn reorder(request: &Request) -> Result<Response> {
    let mut files = files(request)?;
    let (path, step) = match request.form.get("up") {
        Some(path) => (path, -1),
        None => (request.form.text("down"), 1),
    };
    let place = index_of(request, &files, path)?;
    let other = place.saturating_add_signed(step).min(files.len() - 1);
    files.swap(place, other);
    let mut change = Change::new(request.root(), words::plain("site_pages_reordered"));
    for (file, place) in files.iter().zip(1..) {
        let (from, to) = (request.relative(file), articles::numbered(file, place));
        if from != to {
            change.rename(&from, &to);
        }
    }
    let stale = || Error::Failed(words::plain("site_stale"));
    saving::commit(request, change, LIST)
        .map_err(|not_saved| not_saved.failure.unwrap_or_else(stale))
}

pub fn form(request: &Request, not_saved: Option<&NotSaved>) -> Result<Response> {
    let (file, version, page) = match chosen(request) {
        // What was typed is shown again, even if the page has been removed meanwhile.
        _ if request.form.has("title") => (None, Version::absent(), typed(request)),
        Ok((Some(file), version, text)) => {
            let page = PageFile::read(&file, &text)?;
            let intro = Some(page.intro.as_str()).filter(|place| !place.is_empty());
            (Some(articles::shown_at(&file, intro)), version, page)
        }
        new => (None, new?.1, typed(request)),
    };
    let values = context! {
        part => "pages",
        path => request.query.text("path"),
        address => file,
        places => Serde(places(request, &page.intro)?),
        page => Serde(page),
        batch => request.form.text("batch"),
    };
    saving::render(request, "site-page.html", &version, not_saved, values)
}

/// Where a page can be shown. `chosen` is always among them, or a save would move the page.
fn places(request: &Request, chosen: &str) -> Result<Choices> {
    let mut places = vec![
        (String::new(), words::plain("site_page_intro_none")),
        (HOME.to_owned(), words::plain("site_page_intro_home")),
    ];
    let of_set = |name: &str| words::filled("site_page_intro_set", context! { name });
    for (spec, label) in collections::menu(&request.snapshot()?.settings) {
        places.push((spec.to_string(), of_set(&label)));
    }
    if places.iter().all(|(place, _)| place != chosen) {
        places.push((chosen.to_owned(), of_set(chosen)));
    }
    Ok(places)
}

pub fn save(request: &Request) -> Result<Response, NotSaved> {
    let ((file, version, text), mut page) = (chosen(request)?, typed(request));
    saving::require_version(request, &version)?;
    if page.title.is_empty() {
        return Err(NotSaved::in_field("title", words::plain("site_page_needs_title")));
    }
    let file = file.map_or_else(|| new_file(request, &page.title), Ok)?;
    let description = words::filled("site_page_changed", context! { name => page.title.as_str() });
    let mut change = Change::new(request.root(), description);
    if let Some(name) = pictures::add_dropped(request, &mut change, "picture", Some(PAGE_PICTURES))?
    {
        page.body += &format!("\n\n![]({name})");
    }
    let new = page.written_into(&file, &text)?;
    if new != text {
        change.write(&request.relative(&file), version, new);
    }
    saving::commit(request, change, LIST)
}

/// Chooses a file for a new page, so that its address on the site differs from that of every other
/// page.
fn new_file(request: &Request, title: &str) -> Result<PathBuf> {
    let files = files(request)?;
    // The first number keeps a title such as "10 walks" from being read as a place in the menu.
    let file = |name: &str| articles::numbered(Path::new(&format!("0-{name}.md")), files.len() + 1);
    let addresses = Vec::from_iter(files.iter().map(|file| articles::path_of(file)));
    let is_taken = |name: &str| addresses.contains(&articles::path_of(file(name).as_ref()));
    let name: String = spec_part(title).chars().take(60).collect();
    Ok(request.root().join(file(&super::free_name(&name, is_taken))))
}

pub fn remove(request: &Request) -> Result<Response, NotSaved> {
    let ((_, version, _), path) = (chosen(request)?, request.query.text("path"));
    saving::require_version(request, &version)?;
    let description = words::filled("site_page_removed", context! { name => path });
    let mut change = Change::new(request.root(), description);
    change.remove(path, version);
    saving::commit(request, change, LIST)
}
