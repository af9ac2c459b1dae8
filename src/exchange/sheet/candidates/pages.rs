//! Makes the files of a row's pages its own.

use std::collections::{BTreeSet, HashSet};

use super::{RowNotes, Rows};
use crate::base::diagnostic::{Diagnostic, Refusal};
use crate::exchange::merge::first;
use crate::exchange::sheet::families::PlacedRow;
use crate::exchange::sheet::lookup::is_address;
use crate::exchange::sheet::rows::{RowValues, add_detail};
use crate::model::{Detail, Key, Value};

/// The files and thumbnails of pages, in order.
#[derive(Default)]
struct PageFiles {
    open: Vec<Value>,
    held: Vec<Value>,
}

impl Rows<'_> {
    /// Returns whether the row has any pages.
    pub fn add_pages(&self, at: usize, read: &mut RowValues, notes: &mut RowNotes) -> bool {
        let mut pages = PageFiles::default();
        self.gather(at, false, &read.values, &mut pages, notes);
        if notes.pages == 0 {
            return false;
        }
        let mut open = HashSet::new();
        let files = pages.open.iter().filter(|it| it.key == Key::File && open.insert(&*it.text));
        let files: Vec<_> = files.cloned().collect();
        let held: HashSet<_> = pages.held.iter().map(|value| &*value.text).collect();
        // A parent often names the file or the thumbnail of its first page.
        let is_stand_in = self.all[at].0.mapping.preset.parents_name_a_page
            && !(files.is_empty() && held.is_empty());
        read.values.retain(|value| match value.key {
            Key::File if is_stand_in => false,
            Key::File => !held.contains(&*value.text) && !open.contains(&*value.text),
            key => key != Key::Thumbnail || !held.contains(&*value.text),
        });
        read.values.extend(files);
        // A page's thumbnail on another site would show what a closed item keeps back.
        if first(&read.values, Key::Thumbnail).is_none()
            && self.lookup.access().opens_files(&read.values)
        {
            let is_remote = |it: &&Value| it.key == Key::Thumbnail && is_address(&it.text);
            read.values.extend(pages.open.iter().find(is_remote).cloned());
        }
        true
    }

    /// Collects the pages below a row, and theirs. `whole` has the values of their item.
    fn gather(
        &self,
        at: usize,
        is_held: bool,
        whole: &[Value],
        pages: &mut PageFiles,
        notes: &mut RowNotes,
    ) {
        let children = self.families.children(at).iter().copied();
        for page in children.filter(|page| self.families.is_page(*page, self.all[*page])) {
            let (layout, row) = self.all[page];
            let RowValues { mut values, diagnostics, .. } = layout.read(row);
            notes.diagnostics.extend(diagnostics);
            let is_file = |value: &mut Value| matches!(value.key, Key::File | Key::Thumbnail);
            let mut files: Vec<_> = values.extract_if(.., is_file).collect();
            if let Some(title) = values.iter().find(|value| value.key == Key::Title) {
                files
                    .iter_mut()
                    .for_each(|file| add_detail(file, Detail::Label, title.text.clone()));
            }
            let is_held = is_held || self.lookup.access().keeps_page_out(&values, whole);
            values.retain(|value| !whole.contains(value));
            notes.pages += 1;
            if is_held {
                notes.held_back += 1;
                pages.held.extend(files);
            } else {
                notes.diagnostics.extend(without_place(&values, &files, self.all[page]));
                pages.open.extend(files);
            }
            self.gather(page, is_held, whole, pages, notes);
        }
    }
}

/// A warning of what a page's row says that is not kept.
fn without_place(
    values: &[Value],
    files: &[Value],
    (layout, row): PlacedRow,
) -> Option<Diagnostic> {
    let is_kept = |value: &Value| match value.key {
        Key::Identifier => files.iter().any(|file| file.text.contains(&*value.text)),
        key => matches!(key, Key::Title | Key::Format) || !key.is_content(),
    };
    let lost: BTreeSet<_> = values.iter().filter(|it| !is_kept(it)).map(|it| it.key).collect();
    lost.first()?;
    let names: Vec<_> = lost.into_iter().map(Key::name).collect();
    let cause = format!("a page has no place for its own {}", names.join(", "));
    let path = layout.mapping.path.display();
    let remedy = format!("to keep such rows as items, write `as: items` in {path}");
    Some(layout.table.error(row, layout.parent?.index, Refusal::new(cause, remedy)).into_warning())
}
