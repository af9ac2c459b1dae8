//! Gives an album's row the scans of the rows that are its pages.

use std::collections::{BTreeSet, HashSet};

use super::{RowNotes, Rows};
use crate::archive::policy::holds::holds_back;
use crate::base::diagnostic::{Diagnostic, Refusal, shown};
use crate::base::error::Result;
use crate::base::text::quote;
use crate::exchange::merge::{Field, LaterPage, LaterPages, Plan, first};
use crate::exchange::sheet::families::PlacedRow;
use crate::exchange::sheet::lookup::is_address;
use crate::exchange::sheet::refusal::SheetRefusal;
use crate::exchange::sheet::rows::{RowValues, add_detail};
use crate::model::{Detail, Key, Value};

/// The files and thumbnails of pages, in order.
#[derive(Default)]
struct PageFiles {
    open: Vec<Value>,
    held: Vec<Value>,
    /// The album has no row in this spreadsheet. It may be reopened without these rows being read
    /// again, so a closed page must stay out of it even while the whole album is closed.
    are_later: bool,
}

impl Rows<'_> {
    /// Returns whether the row has any pages.
    pub fn add_pages(&self, at: usize, read: &mut RowValues, notes: &mut RowNotes) -> bool {
        let mut pages = PageFiles::default();
        self.collect_pages(self.families.children(at), false, &read.values, &mut pages, notes);
        if notes.pages == 0 {
            return false;
        }
        notes.diagnostics.extend(self.held_later_page(at, &pages.held));
        let archive = self.lookup.archive;
        let held: HashSet<_> = pages.held.iter().flat_map(|it| archive.scan_names(it)).collect();
        if !held.is_empty() {
            archive.remove_scans(&mut read.values, |scan| held.contains(scan));
            archive.remove_scans(&mut pages.open, |scan| held.contains(scan));
        }
        let mut open = HashSet::new();
        let files = pages.open.iter().filter(|it| it.key == Key::File && open.insert(&*it.text));
        let files: Vec<_> = files.cloned().collect();
        // In some systems an album's own file is only a picture of its first page, so the pages
        // replace it.
        let is_stand_in = self.all[at].0.mapping.preset.parents_name_a_page
            && !(files.is_empty() && held.is_empty());
        read.values.retain(|it| it.key != Key::File || !is_stand_in && !open.contains(&*it.text));
        read.values.extend(files);
        // The album borrows a page's thumbnail on another site, but only if it is open. The build
        // cannot hold such an address back.
        if first(&read.values, Key::Thumbnail).is_none()
            && self.lookup.access().opens_files(&read.values)
        {
            let is_remote = |it: &&Value| it.key == Key::Thumbnail && is_address(&it.text);
            read.values.extend(pages.open.iter().find(is_remote).cloned());
        }
        true
    }

    /// Plans the changes to albums that have pages in this spreadsheet, and no row.
    pub fn add_later_pages(&self, plan: &mut Plan) -> Result<RowNotes> {
        let (archive, today, mut notes) =
            (self.lookup.archive, self.lookup.today, RowNotes::default());
        for (id, rows) in &self.families.later_pages {
            let Some(album) = self.lookup.item(id) else { continue };
            let whole = archive.with_defaults(album);
            // Anyone can read a public repository, so no page is added there to an album that is
            // held back.
            let is_held = archive.settings.source_is_public() && holds_back(&whole, today);
            let pages = rows.iter().map(|&at| {
                let mut files = PageFiles { are_later: true, ..PageFiles::default() };
                self.collect_pages(&[at], is_held, &whole, &mut files, &mut notes);
                self.leave_out_held_scans(at, id, &mut files.open, &mut notes);
                // A page that has an id of its own is recognised even when its file is renamed.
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

    /// Takes out of a row's values the scans that another spreadsheet holds back, with a warning.
    /// A scan stays if the item `id` has it already, since the keeper may have put it there.
    pub(super) fn leave_out_held_scans(
        &self,
        at: usize,
        id: &str,
        values: &mut Vec<Value>,
        notes: &mut RowNotes,
    ) {
        let (archive, (layout, row)) = (self.lookup.archive, self.all[at]);
        if !archive.history.has_held_scans() {
            return;
        }
        let is_in_item = |scan: &str| {
            let own = self.lookup.item(id).into_iter().flat_map(|item| &item.values);
            own.flat_map(|value| archive.scan_names(value)).any(|name| name == scan)
        };
        // An export is no source, even if its file is named like one.
        let is_this_source = |source: &str| source == self.source && !layout.is_export;
        archive.remove_scans(values, |scan| {
            let holders = archive.history.sources_holding(scan);
            if holders.iter().any(is_this_source) {
                notes.opened_scans.push(scan.to_owned());
            }
            let Some(holder) = holders.iter().find(|source| !is_this_source(source)) else {
                return false;
            };
            if is_in_item(scan) || self.lookup.access().is_called_open(scan) {
                return false;
            }
            let cause = format!(
                "left out `{}`, because the spreadsheet `{holder}` holds that page back",
                quote(scan)
            );
            let remedy = "to publish the scan, make its row public in that spreadsheet and \
                          import that again, or add the scan to the item yourself";
            let column = layout.column_of(Some(&Field::plain(Key::File)));
            let warning = layout.table.error(row, column, Refusal::new(cause, remedy));
            notes.diagnostics.push(warning.into_warning());
            true
        });
    }

    /// An error if this spreadsheet holds back a page that another one has added. The merge keeps
    /// added pages, so the page would stay public.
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

    /// Collects the files of those `parts` that are pages, and of their own pages. `whole` has the
    /// album's values, and `is_held` says that a row above them is held back.
    fn collect_pages(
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
            let RowValues { mut values, diagnostics, awaited, .. } = layout.read(row);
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
                let names = files.iter().chain(&awaited);
                notes.held_scans.extend(names.flat_map(|it| self.lookup.archive.scan_names(it)));
                pages.held.extend(files);
            } else {
                notes.diagnostics.extend(lost_values_warning(&values, &files, self.all[page]));
                pages.open.extend(files);
            }
            self.collect_pages(self.families.children(page), is_held, whole, pages, notes);
        }
    }
}

/// Warns of the values in a page's row that are lost, because a page keeps only its file and its
/// title.
fn lost_values_warning(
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
    let cause = format!(
        "this row is a page of an album, and a page cannot have its own {}",
        names.join(", ")
    );
    let path = layout.mapping.path.display();
    let remedy = format!("to keep such rows as items, write `as: items` in {path}");
    Some(
        layout
            .table
            .error(row, layout.parent?.index, SheetRefusal::new(cause, "", remedy))
            .into_warning(),
    )
}
