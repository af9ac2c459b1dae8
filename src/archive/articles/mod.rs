//! The files of the archive's own pages, such as About: which are published, and what they show.

pub mod comments;
pub mod front_matter;

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag};

use self::front_matter::Source;
use crate::base::diagnostic::{Diagnostic, Faults, Position, suggest};
use crate::base::error::Result;
use crate::base::text::natural_key;
use crate::base::{folder, source};
use crate::model::Settings;
use crate::model::layout::PAGES;

/// The pages' files, drafts too, in the order of the menu, which is that of their names.
pub fn files(root: &Path, found: &mut Vec<Diagnostic>) -> Result<Vec<PathBuf>> {
    let folder = root.join(PAGES);
    let listed = folder::list(root, PAGES, &[], found)?.files.into_iter();
    let (mut files, others): (Vec<_>, Vec<_>) =
        listed.partition(|file| file.parent() == Some(&folder) && is_markdown(file));
    found.extend(others.iter().map(|file| {
        let remedy = "a page ends in .md and is in pages/ itself; pictures belong in static/";
        Diagnostic::warning(file, Position::START, "this file is not read", remedy)
    }));
    files.sort_by_cached_key(|file| natural_key(&file.to_string_lossy()));
    Ok(files)
}

pub fn is_markdown(file: &Path) -> bool {
    file.extension()
        .is_some_and(|end| ["md", "markdown"].iter().any(|it| end.eq_ignore_ascii_case(it)))
}

/// `None` for a draft, and for a file that cannot be read. The catalogue reports its faults.
fn read(file: &Path) -> Option<Source> {
    front_matter::read(&source::read(file, source::MEGABYTE).ok()?, &mut Faults::of(file))
}

/// The page, if it is published. `settings` must have lost its hidden collections.
pub fn published(file: &Path, settings: &Settings) -> Option<Source> {
    read(file).filter(|page| page.has_a_place_in(settings))
}

/// A warning for each introduction of a collection that the settings do not declare.
pub fn misplaced_intros(root: &Path, settings: &Settings) -> Result<Vec<Diagnostic>> {
    let warning = |file: &PathBuf| {
        let (spec, at) = read(file).filter(|page| !page.has_a_place_in(settings))?.intro?;
        let places = settings.sets.keys().map(|spec| spec.as_str()).chain([front_matter::HOME]);
        let remedy =
            suggest(&spec, places, "write `home`, or a collection's key as in oaigen.yaml");
        let cause =
            format!("this introduction is not published, as there is no collection `{spec}`");
        Some(Diagnostic::warning(file, at, cause, remedy))
    };
    Ok(files(root, &mut Vec::new())?.iter().filter_map(warning).collect())
}

/// The paths that the page's pictures and links lead to. Those in comments do not count.
pub fn paths_in(page: &Source) -> Vec<String> {
    let (body, _) = comments::emptied(&page.text[page.start..]);
    let path = |event| match event {
        Event::Start(Tag::Image { dest_url, .. } | Tag::Link { dest_url, .. }) => {
            let path = dest_url.split(['?', '#']).next()?;
            Some(percent_decode_str(path).decode_utf8_lossy().into_owned())
        }
        _ => None,
    };
    Parser::new(&body).filter_map(path).collect()
}
