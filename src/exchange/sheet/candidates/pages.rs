//! Makes the files of a row's pages its own.

use std::collections::{BTreeSet, HashSet};

use super::{RowNotes, Rows};
use crate::archive::policy::holds::holds_back;
use crate::base::diagnostic::{Diagnostic, Refusal, shown};
use crate::base::error::Result;
use crate::base::text::quote;
use crate::exchange::merge::{LaterPage, LaterPages, Plan, first};
use crate::exchange::sheet::families::PlacedRow;
use crate::exchange::sheet::lookup::is_address;
use crate::exchange::sheet::rows::{RowValues, add_detail};
use crate::model::{Detail, Key, Value};

/// The files and thumbnails of pages, in order.
#[derive(Default)]
struct PageFiles {
    open: Vec<Value>,
    held: Vec<Value>,
    /// Their album has no row here. It may be opened without these rows being read again, so its
    /// closing cannot stand in for theirs.
    are_later: bool,
}

impl Rows<'_> {
    /// Returns whether the row has any pages.
    pub fn add_pages(&self, at: usize, read: &mut RowValues, notes: &mut RowNotes) -> bool {
        let mut pages = PageFiles::default();
        self.gather(self.families.children(at), false, &read.values, &mut pages, notes);
        if notes.pages == 0 {
            return false;
        }
        notes.diagnostics.extend(self.held_later_page(at, &pages.held));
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

    /// Plans the changes to albums that have pages in this sheet, and no row.
    pub fn add_later_pages(&self, plan: &mut Plan) -> Result<RowNotes> {
        let (archive, today, mut notes) =
            (self.lookup.archive, self.lookup.today, RowNotes::default());
        for (id, rows) in &self.families.later_pages {
            let Some(album) = self.lookup.item(id) else { continue };
            let whole = archive.with_defaults(album);
            // Anyone can read a public repository, so a held album gains no text there.
            let is_held = archive.settings.source_is_public() && holds_back(&whole, today);
            let pages = rows.iter().map(|&at| {
                let mut files = PageFiles { are_later: true, ..PageFiles::default() };
                self.gather(&[at], is_held, &whole, &mut files, &mut notes);
                // Such an id tells one page from the others, even when its file is renamed.
                let own = &self.ids[at];
                let is_named = own != id && self.families.by_id.get(&**own) == Some(&at);
                let name = is_named.then(|| format!("{}\t{own}", self.source));
                LaterPage { name, open: files.open, held: files.held }
            });
            let refusals = plan.add_later_pages(archive, album, pages.collect())?;
            let (layout, row) = self.all[rows[0]];
            let error = |why| layout.table.error(row, layout.parent.map_or(0, |it| it.index), why);
            notes.diagnostics.extend(refusals.into_iter().map(error));
        }
        Ok(notes)
    }

    /// An error if this sheet holds back a page that another sheet has added, as that would stay.
    fn held_later_page(&self, at: usize, held: &[Value]) -> Option<Diagnostic> {
        let album = self.lookup.item(&self.ids[at]).filter(|_| !held.is_empty())?;
        let later = LaterPages::of(self.lookup.archive, album);
        let is_held = |file: &&Value| later.has(file) && held.iter().any(|it| it.text == file.text);
        let file = album.values.iter().find(is_held)?;
        let cause = format!(
            "this spreadsheet holds back the page `{}`, which another spreadsheet has added",
            quote(&file.text)
        );
        let remedy =
            format!("delete that page from {}, and import again", shown(&album.path).display());
        let (layout, row) = self.all[at];
        Some(layout.table.error(row, layout.column_of(None), Refusal::new(cause, remedy)))
    }

    /// Collects those of the parts that are pages, and their pages. `whole` has the values of their item.
    fn gather(
        &self,
        parts: &[usize],
        is_held: bool,
        whole: &[Value],
        pages: &mut PageFiles,
        notes: &mut RowNotes,
    ) {
        for page in
            parts.iter().copied().filter(|page| self.families.is_page(*page, self.all[*page]))
        {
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
            let stays_out = |whole| self.lookup.access().keeps_page_out(&values, whole);
            let is_held = is_held || stays_out(whole) || pages.are_later && stays_out(&[]);
            values.retain(|value| !whole.contains(value));
            notes.pages += 1;
            if is_held {
                notes.held_back += 1;
                pages.held.extend(files);
            } else {
                notes.diagnostics.extend(without_place(&values, &files, self.all[page]));
                pages.open.extend(files);
            }
            self.gather(self.families.children(page), is_held, whole, pages, notes);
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
