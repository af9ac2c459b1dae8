//! Turns each row into a candidate for the merge, with what its parents and its pages add to it.

mod pages;
mod translations;

use std::borrow::Cow;
use std::collections::HashSet;

pub use translations::Translations;

use super::families::{Families, Parent, PlacedRow};
use super::lookup::{Lookup, spec_part};
use super::mapping::Children;
use super::rows::RowValues;
use crate::archive::policy::holds::{self, holds_back};
use crate::base::diagnostic::{Diagnostic, Refusal};
use crate::exchange::merge::{Candidate, Field, Intent, Origin, Target, plain};
use crate::model::{Key, Value};

/// All rows of a spreadsheet. A parameter called `at` is an index into `all`.
pub struct Rows<'a> {
    pub all: &'a [PlacedRow<'a>],
    /// Each row's id. It is empty if the row has none, or if the id was refused.
    pub ids: &'a [String],
    /// The rows whose ids were refused.
    pub refused: HashSet<usize>,
    pub families: Families<'a>,
    pub lookup: &'a Lookup<'a>,
    /// The name of the spreadsheet's source.
    pub source: &'a str,
    /// A conflict may be settled for the item.
    pub may_keep_items: bool,
}

/// What the report says of a row.
#[derive(Default)]
pub struct RowNotes {
    pub diagnostics: Vec<Diagnostic>,
    /// How many rows are held back, counting this row and its pages.
    pub held_back: usize,
    pub pages: usize,
    pub has_rights: bool,
    /// The scans of the pages that are held back.
    pub held_scans: Vec<String>,
    /// The scans that this source used to hold back, and that a row now gives to an item.
    pub opened_scans: Vec<String>,
    /// The rows that hold back some of their scans, each with the keys through which it does so. A
    /// conflict over such a key must not be settled for the item, or the scans would stay public.
    pub closing: HashSet<(usize, Key)>,
}

impl<'a> Rows<'a> {
    pub fn candidate(&self, at: usize) -> (Candidate<'a>, RowNotes) {
        let ((layout, row), id) = (self.all[at], self.ids[at].clone());
        let (targets, exported) = (Cow::Borrowed(&layout.targets[..]), layout.exported(row));
        let origin = exported.map_or(Origin::Row, Origin::ExportedRow);
        let mut candidate =
            Candidate { id, targets, origin, intent: Intent::Skip, ..Candidate::default() };
        let mut notes = RowNotes::default();
        let first_with_id = self.families.by_id.get(&*candidate.id).copied().unwrap_or(at);
        if self.families.translations.has(at) {
            return (candidate, notes);
        } else if self.families.is_page(at, self.all[at]) {
            if first_with_id == at && self.was_an_item(at) {
                candidate.intent = Intent::TakeDown;
            }
            return (candidate, notes);
        }
        // DSpace exports an item once for each collection that it is in, so an exact repeat is
        // skipped.
        let (other_layout, other) = self.all[first_with_id];
        if first_with_id != at
            && std::ptr::eq(layout, other_layout)
            && (&row.cells, row.hidden) == (&other.cells, other.hidden)
        {
            return (candidate, notes);
        }

        let mut read = self.read(at);
        // The merge also finds repeated ids, but only when neither row has another error. Checking
        // here shows all errors at once.
        if first_with_id != at
            && !layout.has_cell(row, Key::OaiIdentifier)
            && !other_layout.has_cell(other, Key::OaiIdentifier)
        {
            let refusal = repeated(&candidate.id, self.all[first_with_id]);
            read.diagnostics.push(layout.table.error(row, layout.column_of(None), refusal));
        }
        self.follow_parents(at, &mut read);
        let pages = self.add_pages(at, &mut read, &mut notes);
        self.leave_out_held_scans(at, &candidate.id, &mut read.values, &mut notes);
        holds::keep_strictest(&mut read.values);
        let RowValues { mut values, omitted, new_sets, diagnostics, .. } = read;
        notes.diagnostics.extend(diagnostics);
        let is_held = holds_back(&values, self.lookup.today);
        if self.may_keep_items {
            let mut keys = self.lookup.access().closing_keys(&values);
            if notes.held_back > 0 || !keys.is_empty() {
                keys.extend([Key::File, Key::Thumbnail, Key::AccessRights]);
            }
            notes.closing.extend(keys.into_iter().map(|key| (at, key)));
        }
        notes.held_back += usize::from(is_held);
        notes.has_rights = values.iter().any(|value| value.key.element() == Some(Key::Rights));
        if self.refused.contains(&at) || notes.diagnostics.iter().any(Diagnostic::is_error) {
            return (candidate, notes);
        }

        candidate.intent = Intent::Write;
        if self.lookup.archive.settings.source_is_public() {
            values.retain(|value| value.key != Key::Private);
            // An exported draft's text is in the repository already, so there is nothing to keep
            // out of it.
            let item = exported.and_then(|_| self.lookup.item(&candidate.id));
            if !is_held {
                values.retain(|value| value.key != Key::Embargo);
            } else if !item.is_some_and(|item| holds_back(&item.values, self.lookup.today)) {
                candidate.intent = Intent::TakeDown;
            }
        }
        let is_translated = !layout.language(row).is_empty();
        if layout.parent.is_some()
            || !self.families.children(at).is_empty()
            || row.hidden
            || is_translated
        {
            let fields =
                Field::all_of(&values).into_iter().chain(pages.then(|| Field::plain(Key::File)));
            add_targets(fields.chain(self.translated_fields(at)), &mut candidate.targets);
        }
        let new_sets = if candidate.intent == Intent::Write { new_sets } else { Vec::new() };
        (Candidate { values, omitted, new_sets, ..candidate }, notes)
    }

    /// Whether an earlier import of this source made an item of a row that is now a page.
    fn was_an_item(&self, at: usize) -> bool {
        let archive = self.lookup.archive;
        let last = archive.short_id_of(&self.ids[at], &[]).and_then(|it| archive.history.row(&it));
        last.is_some_and(|last| last.sources.has(self.source))
    }

    /// Gives the row whatever holds its parents back or closes them. If the mapping says `as:
    /// sets`, it also puts the row in a collection named after its parent.
    fn follow_parents(&self, at: usize, read: &mut RowValues) {
        let title = |values: &[Value], id: &str| {
            let own = values.iter().find(|it| it.key == Key::Title && it.defaults().is_none());
            own.map_or(id, |title| &title.text).to_owned()
        };
        let (id, mut levels) = (self.ids[at].as_str(), Vec::new());
        if !self.families.children(at).is_empty() {
            levels.push((id, title(&read.values, id)));
        }
        let access = self.lookup.access();
        read.values
            .extend(plain(Key::Status, "draft").filter(|_| self.families.is_below_held_parent(at)));
        for parent in self.families.ancestors(at) {
            let (id, values) = match parent {
                Parent::Row(at) => (&self.ids[at], access.with_defaults(self.read(at).values)),
                Parent::Item(item) => (&item.id, self.lookup.archive.with_defaults(item)),
            };
            levels.push((id, title(&values, id)));
            access.inherit(&mut read.values, &values);
        }
        let child = self.families.children(at).first().copied().unwrap_or(at);
        if self.all[child].0.parent.is_none_or(|column| column.children != Children::Sets) {
            return;
        }
        let mut spec = String::new();
        for (id, name) in levels.into_iter().rev() {
            spec.extend([if spec.is_empty() { "" } else { ":" }, &spec_part(id)]);
            let new = spec.parse().ok().filter(|_| !self.lookup.has_set(&spec));
            read.new_sets.extend(new.map(|spec| (spec, name)));
        }
        read.values.extend(plain(Key::Sets, &spec).filter(|_| !spec.is_empty()));
    }
}

pub fn repeated(id: &str, (layout, first): PlacedRow) -> Refusal {
    let cause = format!("the id `{id}` is repeated from {}", layout.table.place_of(first));
    Refusal::new(cause, "give each row its own id, and never change it")
}

/// Adds the fields that a row gets from other rows. Its own table may have no column for them.
fn add_targets(fields: impl Iterator<Item = Field>, targets: &mut Cow<[Target]>) {
    for field in fields {
        if let Err(at) = targets.binary_search_by(|target| target.field.cmp(&field)) {
            targets.to_mut().insert(at, Target::new(field));
        }
    }
}
