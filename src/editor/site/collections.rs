//! The collections, which the settings call sets.

use std::collections::{BTreeSet, HashMap};

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::editing::SettingsForm;
use super::fields::{Choices, SET};
use super::saving::{self, NotSaved};
use crate::archive::changes::Change;
use crate::base::error::{Error, Result};
use crate::base::text::{excerpt, natural_key};
use crate::editor::{Request, Response, Snapshot, collections, words};
use crate::exchange::set_moves::SetMove;
use crate::exchange::sheet::lookup::spec_part;
use crate::model::Settings;
use crate::model::oai::{SetSpec, is_within};

const LIST: &str = "/site/collections";

/// The number of items in each collection, including drafts and the items of the collections inside
/// it.
struct Sizes(HashMap<String, usize>);

fn size(snapshot: &Snapshot, spec: &str) -> usize {
    let sizes = snapshot.computed(|snapshot| {
        let mut sizes = HashMap::new();
        for entry in &snapshot.items {
            for spec in BTreeSet::from_iter(entry.sets.iter().flat_map(SetSpec::lineage)) {
                *sizes.entry(spec.to_owned()).or_default() += 1;
            }
        }
        Sizes(sizes)
    });
    sizes.0.get(spec).copied().unwrap_or_default()
}

fn is_empty(snapshot: &Snapshot, settings: &Settings, spec: &SetSpec) -> bool {
    let has_sets = settings.sets.keys().any(|other| other != spec && other.is_within(spec));
    !has_sets && size(snapshot, spec.as_str()) == 0
}

/// The collection that the page's address names. `None` means that a new one is being added.
fn chosen(request: &Request, settings: &Settings) -> Result<Option<SetSpec>> {
    match (request.query.text("spec"), &settings.sets) {
        ("", _) => Ok(None),
        (spec, sets) => match sets.get_key_value(spec) {
            Some((spec, _)) => Ok(Some(spec.clone())),
            None => Err(Error::Usage(words::plain("site_no_such_collection"))),
        },
    }
}

/// The items that could be the cover of the collection in the page's address: those that are public
/// and have a scan.
pub fn covers(request: &Request) -> Choices {
    let (spec, mut covers) = (request.query.text("spec"), Choices::new());
    if let Ok(snapshot) = request.snapshot() {
        for entry in snapshot.items.iter().filter(|entry| entry.reasons.is_empty()) {
            let mut assets = entry.files.iter().chain(entry.thumbnail.as_deref());
            if entry.is_in_set(spec) && assets.any(|asset| asset.local.is_some()) {
                let id = entry.identifier.short_name(&snapshot.settings.repository_id);
                let title = entry.title().unwrap_or_default();
                covers.push((id.clone(), format!("{} ({id})", excerpt(title, 70))));
            }
        }
    }
    covers.sort_by_cached_key(|(_, label)| natural_key(label));
    covers.insert(0, (String::new(), words::plain("site_set_cover_any")));
    covers
}

pub fn list(request: &Request) -> Result<Response> {
    let snapshot = request.snapshot()?;
    let row = |(trail, spec): (Vec<&str>, &SetSpec)| {
        let size = size(&snapshot, spec.as_str());
        context! { spec => spec.as_str(), trail => Serde(trail), size }
    };
    let collections: Vec<Value> =
        collections::trails(&snapshot.settings).into_iter().map(row).collect();
    request.render("site-collections.html", context! { part => "collections", collections })
}

pub fn form(request: &Request, not_saved: Option<&NotSaved>) -> Result<Response> {
    let (mut editing, snapshot) = (SettingsForm::open(request)?, request.snapshot()?);
    let spec = chosen(request, &editing.before)?;
    editing.spec = request.query.text("spec").to_owned();
    let mut parents = vec![("", words::plain("site_set_no_parent"))];
    parents.extend(collections::menu(&editing.before));
    parents.retain(|(other, _)| spec.as_ref().is_none_or(|spec| !is_within(other, spec.as_str())));
    let parent = spec.as_ref().and_then(SetSpec::parent);
    let values = context! {
        part => "collections",
        spec => editing.spec.as_str(),
        fields => editing.views(SET, not_saved),
        parents => Serde(parents),
        parent => request.form.get("parent").or(parent.as_ref().map(SetSpec::as_str)).unwrap_or(""),
        is_empty => spec.is_some_and(|spec| is_empty(&snapshot, &editing.before, &spec)),
    };
    saving::render(request, "site-collection.html", &editing.version, not_saved, values)
}

pub fn save(request: &Request) -> Result<Response, NotSaved> {
    let mut editing = SettingsForm::open(request)?;
    saving::require_version(request, &editing.version)?;
    let (old, name) = (chosen(request, &editing.before)?, request.form.text("set.name").trim());
    if name.is_empty() {
        return Err(NotSaved::in_field("set.name", words::plain("site_set_needs_name")));
    }
    let spec = new_spec(request, &editing.before, old.as_ref(), name)?;
    editing.spec = old.as_ref().unwrap_or(&spec).to_string();
    editing.apply(SET)?;
    let description = words::filled("site_set_changed", context! { name });
    let mut change = Change::new(request.root(), description);
    if let Some(from) = old.filter(|old| *old != spec) {
        let snapshot = request.snapshot()?;
        let items = snapshot.items.iter().map(|entry| &entry.item.item);
        let moved = SetMove { from, to: spec };
        moved.apply(request.root(), &editing.before, items, &mut editing.draft, &mut change)?;
    }
    editing.save(change, LIST)
}

/// The collection's spec, below the parent that the form names. Renaming a collection does not
/// change its spec, because links and harvesters depend on it.
fn new_spec(
    request: &Request,
    settings: &Settings,
    old: Option<&SetSpec>,
    name: &str,
) -> Result<SetSpec, NotSaved> {
    let parent = request.form.text("parent");
    let is_inside_itself = old.is_some_and(|old| is_within(parent, old.as_str()));
    if is_inside_itself || !parent.is_empty() && !settings.sets.contains_key(parent) {
        return Err(NotSaved::in_field("parent", words::plain("site_set_wrong_parent")));
    }
    let last_part =
        old.map_or_else(|| spec_part(name).replace('~', "-"), |it| it.last_part().into());
    let wanted = if parent.is_empty() { last_part } else { format!("{parent}:{last_part}") };
    let is_own = |spec: &str| old.is_some_and(|old| old.as_str() == spec);
    let spec = super::free_name(&wanted, |spec| !is_own(spec) && settings.sets.contains_key(spec));
    spec.parse().map_err(|_| NotSaved::in_field("set.name", words::plain("site_set_name_too_long")))
}

pub fn remove(request: &Request) -> Result<Response, NotSaved> {
    let (mut editing, snapshot) = (SettingsForm::open(request)?, request.snapshot()?);
    saving::require_version(request, &editing.version)?;
    let spec = chosen(request, &editing.before)?;
    let Some(spec) = spec.filter(|spec| is_empty(&snapshot, &editing.before, spec)) else {
        return Err(Error::Failed(words::plain("site_set_not_empty")).into());
    };
    editing.draft.move_set(&spec, None);
    let name = context! { name => editing.before.sets[&spec].name.as_str() };
    editing.save(Change::new(request.root(), words::filled("site_set_removed", name)), LIST)
}
