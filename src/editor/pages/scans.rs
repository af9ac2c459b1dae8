//! Asks what dropped scans are, and makes drafts of them.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::link_to;
use crate::archive::FreeNames;
use crate::archive::changes::{self, Change};
use crate::base::error::Result;
use crate::base::text::natural_key;
use crate::editor::{Fields, Request, Response, batches, collections, url, words};
use crate::exchange::dropped_scans::{Albums, Choices, Dropped};
use crate::exchange::scans::Drafts;

/// With this filter, "Save and next" goes from one draft to the next.
const DRAFTS: &str = "status=draft";

pub(super) fn ask(request: &Request) -> Result<Response> {
    request.render("pages-scans.html", question(request, &request.query, None)?)
}

fn dropped(request: &Request, batch: &str) -> Result<Dropped> {
    let files = batches::batch_files(request.root(), batch)?;
    Ok(Dropped::new(batches::batch_folder(request.root(), batch)?, &files))
}

fn question(request: &Request, fields: &Fields, refused: Option<Value>) -> Result<Value> {
    let (snapshot, batch) = (request.snapshot()?, fields.text("batch"));
    let dropped = dropped(request, batch)?;
    let names = FreeNames::new(request.root(), &snapshot.settings);
    let is_awaited = dropped.awaited_by(&names);
    let waiting = Vec::from_iter(snapshot.items.iter().filter(|entry| is_awaited(&entry.values)));
    Ok(context! {
        batch,
        scans => dropped.scans.clone(),
        others => dropped.others.clone(),
        with_subfolders => dropped.count_drafts(Albums::Subfolders),
        with_folders => dropped.count_drafts(Albums::All),
        albums => fields.get("albums").unwrap_or("none"),
        sets => Serde(collections::menu(&snapshot.settings)),
        chosen_set => fields.text("set"),
        waiting => Value::from_iter(waiting.iter().map(|entry| link_to(entry))),
        is_public_waiting => waiting.iter().any(|entry| entry.status.is_or_will_be_public()),
        refused,
    })
}

pub(super) fn submit(request: &Request) -> Result<Response> {
    let (form, root, batch) = (&request.form, request.root(), request.form.text("batch"));
    // The drop zone sends only the batch.
    let Ok(albums) = form.text("albums").parse() else {
        return crate::editor::add::take_drop(request);
    };
    let dropped = dropped(request, batch)?;
    let choices = Choices { albums, set: form.text("set"), fill_gaps: form.has("fill_gaps") };
    let description = words::filled("pages_scans_change", context! { n => dropped.scans.len() });
    let drafts = match dropped.import(root, &choices, Change::new(root, description)) {
        Ok(drafts) => drafts,
        Err(error) => {
            let refused = Some(request.explain(&error));
            return request.refuse("pages-scans.html", question(request, form, refused)?);
        }
    };
    let paths = drafts.items.iter().map(|(path, _)| request.relative(path));
    let first = paths.min_by_key(|path| natural_key(path));
    let next =
        first.map_or("/".to_owned(), |path| url("/item", &[("path", &path), ("list", DRAFTS)]));
    let next = crate::editor::add::sheet_for_scans(root, batch)?.unwrap_or(next);
    batches::discard(root, batch);
    let has_changed = drafts.copied > 0 || !drafts.items.is_empty();
    let change = if has_changed { changes::latest(root) } else { String::new() };
    request.redirect_with_undo(&next, &summary(&drafts), &change)
}

fn summary(drafts: &Drafts) -> String {
    let counts = [("pages_scans_made", drafts.items.len()), ("pages_scans_named", drafts.named)];
    let counts = counts.into_iter().filter(|(_, n)| *n > 0);
    Vec::from_iter(counts.map(|(key, n)| words::filled(key, context! { n }))).join(" ")
}
