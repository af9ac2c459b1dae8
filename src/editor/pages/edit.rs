//! Carries out what was asked in the panel, and answers with the panel as it is then.
//!
//! pages.js sends only the fields that were changed. They are saved together with whatever button
//! was pressed, so that turning a page loses no typing.

use std::path::PathBuf;

use minijinja::context;

use super::{panel, title};
use crate::archive::changes::{Change, Outcome, Version};
use crate::archive::pages::{Editing, Pages, Surroundings};
use crate::base::error::{Error, Result};
use crate::editor::{Request, Response, batches, words};
use crate::model::Detail;

const UPLOADS: [&str; 4] = ["added", "replacement", "transcript_file", "thumbnail_file"];

struct Saved {
    /// Where the page that was edited is now.
    index: usize,
    notice: String,
}

pub(super) fn submit(request: &Request) -> Result<Response> {
    let (form, path) = (&request.form, request.form.text("path"));
    let index = index_in(request, "page").unwrap_or(0);
    let saved = save(request, index);
    for name in UPLOADS {
        batches::discard(request.root(), form.text(name));
    }
    match saved {
        Ok(Saved { index, notice }) => {
            let pages = panel::at_page(request, path, index_in(request, "turn").unwrap_or(index))?;
            request.render("item-pages.html", context! { pages, pages_saved => notice })
        }
        Err(error) => {
            let pages = panel::at_page(request, path, index)?;
            let pages_refused = request.explain(&error);
            request.refuse("item-pages.html", context! { pages, pages_refused })
        }
    }
}

/// The index of the page whose number is in this field.
fn index_in(request: &Request, name: &str) -> Option<usize> {
    request.form.text(name).parse::<usize>().ok()?.checked_sub(1)
}

fn save(request: &Request, index: usize) -> Result<Saved> {
    // A scan is removed only if no other item uses it, so the snapshot must be fully up to date.
    request.editor.mark_changed();
    let (form, root, snapshot) = (&request.form, request.root(), request.snapshot()?);
    let stale = || Error::Failed(words::plain("pages_stale"));
    let entry = snapshot.entry(form.text("path")).ok_or_else(stale)?;
    let pages = Pages::read(entry, &snapshot.files, &snapshot.settings)?;
    let page = pages.list.get(index).cloned();
    // An album's pages can change while the item's own file does not.
    let name = page.as_ref().map_or("", |page| page.value.text.as_str());
    if pages.version != Version::from(form.text("pages_version")) || name != form.text("name") {
        return Err(stale());
    }

    let others = snapshot.items.iter().filter(|it| it.path != entry.path);
    let archive = Surroundings {
        root,
        settings: &snapshot.settings,
        item: entry,
        reasons: &entry.reasons,
        others: others.clone().map(|it| &it.item).collect(),
        others_reasons: others
            .flat_map(|it| it.reasons.iter().map(|why| (&it.item, why)))
            .collect(),
        has_errors: !snapshot.files_with_errors().is_empty(),
    };
    let description = words::filled("pages_change", context! { title => title(entry) });
    let mut editing = Editing::new(archive, pages, Change::new(root, description));
    let mut index = if page.is_some() { edit_page(request, &mut editing, index)? } else { 0 };
    if !form.text("added").is_empty() {
        index = editing.add(&batches::batch_files(root, form.text("added"))?)?;
    }
    let thumbnail = uploaded(request, "thumbnail_file")?;
    if thumbnail.is_some() || form.text("action") == "remove_thumbnail" {
        editing.replace_thumbnail(thumbnail.as_deref())?;
    }
    if let Outcome::Stale(_) = editing.commit()? {
        return Err(stale());
    }

    let is_taken_out = form.text("action") == "remove" || !form.text("replacement").is_empty();
    let notice = match page.as_ref().and_then(|page| page.file.as_ref()).filter(|_| is_taken_out) {
        Some(old) if root.join(&old.path).exists() => "pages_old_scan_stays",
        Some(_) => "pages_old_scan_kept",
        None => "pages_saved",
    };
    Ok(Saved { index, notice: words::filled(notice, context! { name }) })
}

/// Returns the page's new index.
fn edit_page(request: &Request, editing: &mut Editing, index: usize) -> Result<usize> {
    let (form, action) = (&request.form, request.form.text("action"));
    if action == "remove" {
        return editing.remove(index).map(|()| index);
    }
    for detail in [Detail::Label, Detail::Alt] {
        if let Some(text) = form.get(detail.name()) {
            editing.set_detail(index, detail, text)?;
        }
    }
    if let Some(scan) = uploaded(request, "replacement")? {
        editing.replace(index, &scan)?;
    }
    let transcript = uploaded(request, "transcript_file")?;
    if transcript.is_some() || action == "remove_transcript" {
        editing.replace_transcript(index, transcript.as_deref())?;
    } else if let Some(text) = form.get("transcript") {
        editing.type_transcript(index, text, form.text("transcript_version").into())?;
    }
    if action == "use_as_thumbnail" {
        editing.use_as_thumbnail(index)?;
    }
    let new_index = match action {
        "earlier" => Some(index.saturating_sub(1)),
        "later" => Some(index + 1),
        _ => index_in(request, "position"),
    };
    Ok(new_index.map_or(index, |new_index| editing.move_to(index, new_index)))
}

fn uploaded(request: &Request, field: &str) -> Result<Option<PathBuf>> {
    let batch = request.form.get(field).filter(|batch| !batch.is_empty());
    batch.map(|batch| batches::only_file(request.root(), batch)).transpose()
}
