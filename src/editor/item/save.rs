//! Saves what was typed, or shows it again with the reason why it was not saved.

use minijinja::context;

use super::form::{self, Edits};
use super::opened::Opened;
use super::page::{self, Attempt, Problem};
use crate::archive::changes::{self, Change, Outcome, Version};
use crate::archive::{Status, edit};
use crate::base::error::{Error, Result};
use crate::base::text::quote;
use crate::editor::{Request, Response, Snapshot, list, url, words};
use crate::model::Key;

pub fn save(request: &Request) -> Result<Response> {
    let (item, snapshot) = (Opened::read(request, request.form.text("path"))?, request.snapshot()?);
    if item.version != Version::from(request.form.text("version")) {
        return refuse_as_stale(request, &item);
    }
    let edits = edits_of(request, &item);
    let text = match edited_text(&item, &edits, &snapshot) {
        Ok(text) => text,
        Err(problems) => {
            return refuse(request, &item, Attempt { edits, problems, ..Attempt::default() });
        }
    };
    let (path, name) = (request.relative(&item.file), name_of(&text));
    // An unedited file is not written at all, so that it keeps even an unusual encoding.
    if text == item.text && !item.path.is_empty() {
        let notice = words::filled("item_unchanged", context! { name });
        return request.redirect(&destination(request, &snapshot, &path), &notice);
    }
    let history = if item.path.is_empty() { "item_history_added" } else { "item_history_edited" };
    let mut change =
        Change::new(request.root(), words::filled(history, context! { name => &name }));
    change.write(&path, item.version.clone(), text);
    match change.commit() {
        Ok(Outcome::Stale(_)) => refuse_as_stale(request, &Opened::read(request, &item.path)?),
        Ok(_) => {
            let notice = words::filled("item_saved", context! { name });
            let address = destination(request, &snapshot, &path);
            request.redirect_with_undo(&address, &notice, &changes::latest(request.root()))
        }
        Err(error) => {
            refuse(request, &item, Attempt { edits, failure: Some(error), ..Attempt::default() })
        }
    }
}

/// Only a draft can be deleted here. Other items are taken down instead, so that the archive keeps
/// their descriptions.
pub fn delete(request: &Request) -> Result<Response> {
    let (item, snapshot) = (Opened::read(request, request.form.text("path"))?, request.snapshot()?);
    if snapshot.entry(&item.path).is_none_or(|entry| entry.item.status != Status::Draft) {
        return Err(Error::Failed(words::plain("item_only_drafts")));
    }
    let (name, list) = (name_of(&item.text), request.form.text("list"));
    let description = words::filled("item_deleted", context! { name });
    let mut change = Change::new(request.root(), &description);
    change.remove(&item.path, Version::from(request.form.text("version")));
    match change.commit()? {
        Outcome::Stale(_) => request
            .redirect(&list::item_address(&item.path, list), &words::plain("item_not_deleted")),
        _ => {
            let change = changes::latest(request.root());
            request.redirect_with_undo(&list::address(list), &description, &change)
        }
    }
}

/// If the file is gone or cannot be read, the form is all that is left of it, so all of it is kept.
fn edits_of(request: &Request, item: &Opened) -> Edits {
    let mut edits = form::sent(&request.form);
    if item.is_readable && !item.is_gone() {
        edits.retain(|_, edit| edit.is_changed());
    }
    edits
}

/// The file's new text, unless that has an error which the old one did not have. An error that was
/// there already, such as a missing scan, must not stand in the way of a correction.
fn edited_text(item: &Opened, edits: &Edits, snapshot: &Snapshot) -> Result<String, Vec<Problem>> {
    let (mut values, mut problems) = (Vec::new(), Vec::new());
    for (&key, edit) in edits {
        for row in &edit.rows {
            match row.to_value(key) {
                Ok(value) => values.push(value),
                Err(refusal) => problems.push(Problem::error(Some(key), refusal)),
            }
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    let keys: Vec<Key> = edits.keys().copied().collect();
    let text = edit::revise(&item.text, &keys, &values)
        .map_err(|obstacle| vec![Problem::error(None, obstacle.refusal(&item.file))])?;
    let before = page::problems_of(item, &item.text, snapshot);
    let mut after = page::problems_of(item, &text, snapshot);
    after.retain(|problem| problem.is_error && !before.contains(problem));
    if after.is_empty() { Ok(text) } else { Err(after) }
}

/// Shows the form with the file's new content and the user's edits on top, so that it can be saved
/// again.
fn refuse_as_stale(request: &Request, item: &Opened) -> Result<Response> {
    refuse(
        request,
        item,
        Attempt { edits: edits_of(request, item), is_stale: true, ..Attempt::default() },
    )
}

fn refuse(request: &Request, item: &Opened, attempt: Attempt) -> Result<Response> {
    request.refuse("item.html", page::context(request, item, &attempt, request.form.text("list"))?)
}

/// Where the button that was pressed leads.
fn destination(request: &Request, snapshot: &Snapshot, path: &str) -> String {
    let list = request.form.text("list");
    match request.form.text("then") {
        "new" => url("/item", &[("list", list)]),
        "next" => match list::next_after(snapshot, list, path) {
            Some(next) => list::item_address(&next, list),
            None => list::address(list),
        },
        _ => list::item_address(path, list),
    }
}

fn name_of(text: &str) -> String {
    let values = edit::read(text).unwrap_or_default().values;
    let title = values.iter().find(|value| value.key == Key::Title);
    title.map_or_else(|| words::plain("item_untitled"), |title| quote(&title.text))
}
