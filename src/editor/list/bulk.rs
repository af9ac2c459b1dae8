//! Changes many items at once: the keeper chooses a change, sees what it would do, and confirms.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Mutex;

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::filter::{Filter, address};
use super::proposal::Proposal;
use super::summary::Summary;
use crate::archive::bulk::{self, Edit, Outcome};
use crate::base::error::{Error, Result};
use crate::base::xml::XmlText;
use crate::editor::{Entry, Fields, Request, Response, Snapshot, collections, lock, words};
use crate::model::Key;
use crate::model::terms::rights::Statement;

const MOST_VALUES_OFFERED: usize = 1000;
/// The chosen value becomes part of the next page's address, which limits its length.
const LONGEST_VALUE_OFFERED: usize = 1000;

/// Working out a change to many items takes a while. It is not done again when the keeper
/// confirms it, unless the archive has changed.
#[derive(Default)]
struct LastShown(Mutex<Option<Proposal>>);

pub fn show(request: &Request) -> Result<Response> {
    let (snapshot, fields) = (request.snapshot()?, &request.query);
    let entries = chosen(&snapshot, fields);
    if entries.is_empty() {
        return request.redirect(&address(fields.text("list")), &words::plain("list_none_ticked"));
    }
    if fields.has("action") {
        return request.render("list-confirm.html", confirmation(request, fields, false)?);
    }
    let key = replaceable_key(fields);
    let (values, empty_count) = key.map(|key| values_of(&entries, key)).unwrap_or_default();
    let statements = Statement::usual().filter(|_| matches!(key, Some(Key::Rights | Key::License)));
    let statements = Vec::from_iter(statements.map(|it| (it.uri.clone(), it.label())));
    let is_selection = |(name, _): &&(String, String)| ["list", "all", "item"].contains(&&**name);
    request.render(
        "list-bulk.html",
        context! {
            count => entries.len(),
            selection => Serde(&Vec::from_iter(fields.pairs().iter().filter(is_selection))),
            back => address(fields.text("list")),
            sets => Serde(&collections::menu(&snapshot.settings)),
            keys => Value::from_iter(Edit::replaceable_keys().map(Key::name)),
            key => key.map(Key::name).unwrap_or_default(),
            values => Serde(&values),
            empty_count,
            has_links => key.is_some_and(|key| entries.iter().any(|it| bulk::count_links(it, key) > 0)),
            statements => Serde(&statements),
        },
    )
}

pub fn apply(request: &Request) -> Result<Response> {
    let (snapshot, fields) = (request.snapshot()?, &request.form);
    let kept = lock(&snapshot.computed(|_| LastShown::default()).0).take();
    let proposal = match kept.filter(|proposal| proposal.was_shown(request)) {
        Some(proposal) => proposal,
        None => Proposal::of(request, new_texts(&plan(&snapshot, fields)?.1))?,
    };
    let description = words::filled("list_changed", context! { n => proposal.file_count() });
    if proposal.was_shown(request)
        && let Some(change) = proposal.write(request, &description)?
    {
        return request.redirect_with_undo(&address(fields.text("list")), &description, &change);
    }
    request.refuse("list-confirm.html", confirmation(request, fields, true)?)
}

fn confirmation(request: &Request, fields: &Fields, is_outdated: bool) -> Result<Value> {
    let snapshot = request.snapshot()?;
    let (edit, planned) = plan(&snapshot, fields)?;
    let proposal = Proposal::of(request, new_texts(&planned))?;
    let shown = proposal.fingerprint();
    *lock(&snapshot.computed(|_| LastShown::default()).0) = Some(proposal);
    let is_choice = |(name, _): &&(String, String)| !["token", "shown"].contains(&&**name);
    Ok(context! {
        summary => Serde(&Summary::of(&snapshot, &edit, &planned)),
        key => edit.key().name(),
        choice => Serde(&Vec::from_iter(fields.pairs().iter().filter(is_choice))),
        shown,
        back => address(fields.text("list")),
        is_outdated,
    })
}

type Planned<'a> = Vec<(&'a Entry, Outcome)>;

fn plan<'a>(snapshot: &'a Snapshot, fields: &Fields) -> Result<(Edit, Planned<'a>)> {
    let edit =
        edit(snapshot, fields).ok_or_else(|| Error::Usage(words::plain("list_no_change")))?;
    let entries = chosen(snapshot, fields);
    let paths = Vec::from_iter(entries.iter().map(|entry| entry.path.clone()));
    let outcomes = bulk::plan(&snapshot.root, &snapshot.settings, snapshot.today, &edit, &paths)?;
    Ok((edit, entries.into_iter().zip(outcomes).collect()))
}

fn new_texts(planned: &Planned) -> Vec<(PathBuf, String)> {
    let texts = planned.iter().filter_map(|(entry, outcome)| match outcome {
        Outcome::Changed(changed) => Some((entry.path.clone(), changed.text.clone())),
        Outcome::Needless | Outcome::Impossible(_) => None,
    });
    texts.collect()
}

/// The items to change: either all that pass the filter, or the ticked ones.
fn chosen<'a>(snapshot: &'a Snapshot, fields: &Fields) -> Vec<&'a Entry> {
    if fields.has("all") {
        return Filter::parse(fields.text("list")).entries(snapshot);
    }
    let mut seen = HashSet::new();
    fields.all("item").filter(|it| seen.insert(*it)).filter_map(|it| snapshot.entry(it)).collect()
}

fn edit(snapshot: &Snapshot, fields: &Fields) -> Option<Edit> {
    let set = || Some(snapshot.settings.sets.get_key_value(fields.text("set"))?.0.clone());
    let text = |name| XmlText::new(fields.text(name).trim()).ok();
    let given = |text: XmlText| Some(text).filter(|text| !text.is_empty());
    Some(match fields.text("action") {
        "add" => Edit::AddToSet(set()?),
        "move" => Edit::MoveToSet(set()?),
        "remove" => Edit::RemoveFromSet(set()?),
        "publish" => Edit::Publish,
        "draft" => Edit::MakeDraft,
        "withdraw" => Edit::Withdraw,
        "open" => Edit::OpenFiles,
        "close" => Edit::CloseFiles,
        "replace" => {
            let (old, new) = (given(text("old")?), given(text("new")?));
            let (key, is_respelling) = (replaceable_key(fields)?, fields.has("respelling"));
            (old != new).then_some(Edit::Replace { key, old, new, is_respelling })?
        }
        _ => return None,
    })
}

fn replaceable_key(fields: &Fields) -> Option<Key> {
    Edit::replaceable_keys().find(|key| key.name() == fields.text("key"))
}

/// The field's most common values with their counts, in alphabetical order, and the number of items
/// that have none.
fn values_of<'a>(entries: &[&'a Entry], key: Key) -> (Vec<(&'a str, usize)>, usize) {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for value in entries.iter().flat_map(|entry| entry.all(key)) {
        *counts.entry(&value.text).or_default() += 1;
    }
    let fits_menu = |text: &str| text.len() <= LONGEST_VALUE_OFFERED && !text.contains('\n');
    let mut values = Vec::from_iter(counts.into_iter().filter(|(text, _)| fits_menu(text)));
    values.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    values.truncate(MOST_VALUES_OFFERED);
    values.sort_by_cached_key(|(text, _)| text.to_lowercase());
    (values, entries.iter().filter(|entry| entry.first(key).is_none()).count())
}
