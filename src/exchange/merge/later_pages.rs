//! Pages that one spreadsheet adds to an album that another source made.
//!
//! The history lists these pages for each album. When the album's own row is imported again, it is
//! compared with the item without them. So they are not taken for the keeper's edit, and are not
//! lost when that row changes.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write as _;

use xxhash_rust::xxh3::xxh3_64;

use super::destination::{Destination, ExistingItem};
use super::field::{Checksum, Field};
use super::history::Line;
use super::item_text::ItemWriter;
use super::plan::Plan;
use crate::base::diagnostic::Refusal;
use crate::base::error::Result;
use crate::model::oai::Datestamp;
use crate::model::{Key, Value};

/// The files of one page's row, and of any rows that are pages of that page.
pub struct LaterPage {
    /// The row's source and id, if no other row has that id. Otherwise the page is known by its
    /// file.
    pub name: Option<String>,
    pub open: Vec<Value>,
    /// The files and thumbnails that must not be in the album.
    pub held: Vec<Value>,
}

/// The pages that were added to one album. The key is the hash of a file's name. The value is the
/// hash of its row's name, and the checksum of what that row last said of the file.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct LaterPages(BTreeMap<u64, (u64, Checksum)>);

fn hash(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

impl LaterPages {
    pub fn of(archive: &Destination, album: &ExistingItem) -> Self {
        let entry = |text: &str| {
            let mut parts = text.split(',').map(|part| u64::from_str_radix(part, 16).ok());
            Some((parts.next()??, (parts.next()??, parts.next()?? as Checksum)))
        };
        let line = archive.history.later_pages(&album.id);
        Self(line.split_whitespace().filter_map(entry).collect())
    }

    pub fn has(&self, value: &Value) -> bool {
        value.key == Key::File && self.0.contains_key(&hash(&value.text))
    }

    /// Splits the album's values into its own and the added pages. A page that the album's own
    /// `row` now names counts as its own.
    pub(super) fn split_off(
        &self,
        album: &ExistingItem,
        row: &[Value],
    ) -> Option<(Vec<Value>, Vec<Value>)> {
        if self.0.is_empty() {
            return None;
        }
        let own: HashSet<_> =
            row.iter().filter(|it| it.key == Key::File).map(|it| &*it.text).collect();
        let mut rest = album.values.clone();
        let is_later = |value: &mut Value| self.has(value) && !own.contains(&*value.text);
        let pages = rest.extract_if(.., is_later).collect();
        Some((rest, pages))
    }

    /// The album's files with what the rows say now. A page whose row has not changed stays as it
    /// is in the item, even if the keeper has edited or removed it.
    fn merge(&mut self, mut files: Vec<Value>, pages: &[LaterPage]) -> Vec<Value> {
        let held: HashSet<_> =
            pages.iter().flat_map(|it| &it.held).map(|it| hash(&it.text)).collect();
        let offered = pages.iter().flat_map(|page| {
            let open = page
                .open
                .iter()
                .filter(|it| it.key == Key::File && !held.contains(&hash(&it.text)));
            open.map(|file| (hash(page.name.as_deref().unwrap_or(&file.text)), file))
        });
        let offered: Vec<_> = offered.collect();
        let names: HashSet<_> = offered.iter().map(|(_, file)| hash(&file.text)).collect();
        let rows: HashSet<_> = pages.iter().filter_map(|it| it.name.as_deref()).map(hash).collect();
        let is_gone = |name: &u64, (row, _): &mut (u64, Checksum)| {
            held.contains(name) || rows.contains(row) && !names.contains(name)
        };
        let gone: BTreeMap<_, _> = self.0.extract_if(.., is_gone).collect();

        let name_of = |file: &Value| hash(&file.text);
        let mut places: BTreeMap<_, _> = files.iter().map(name_of).zip(0..).collect();
        // A row's new file takes the place of its old one.
        let freed = gone.iter().filter_map(|(name, (row, _))| Some((*row, *places.get(name)?)));
        let mut freed: BTreeMap<_, _> = freed.collect();
        for (row, file) in offered {
            let name = name_of(file);
            // The album had this page from its own source, so it is not recorded as an added one.
            if places.contains_key(&name) && !self.has(file) {
                continue;
            }
            let said = Field::plain(Key::File).checksum(std::slice::from_ref(file));
            if self.0.insert(name, (row, said)).is_some_and(|(_, before)| before == said) {
                continue;
            }
            let place =
                *places.entry(name).or_insert_with(|| freed.remove(&row).unwrap_or(files.len()));
            match files.get_mut(place) {
                Some(old) => *old = file.clone(),
                None => files.push(file.clone()),
            }
        }
        files.retain(|file| !held.contains(&name_of(file)) && !gone.contains_key(&name_of(file)));
        files
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (name, (row, said)) in &self.0 {
            let _ = write!(text, "{name:x},{row:x},{said:x} ");
        }
        text.trim_end().to_owned()
    }
}

impl Plan {
    /// Adds the album's change to the plan. Returns the reasons if a build would refuse the changed
    /// album.
    pub fn add_later_pages(
        &mut self,
        archive: &Destination,
        album: &ExistingItem,
        pages: Vec<LaterPage>,
    ) -> Result<Vec<Refusal>> {
        let before = LaterPages::of(archive, album);
        let of_key = |key| album.values.iter().filter(move |it| it.key == key).cloned();
        let mut after = before.clone();
        let mut values = after.merge(of_key(Key::File).collect(), &pages);
        values.extend(of_key(Key::Thumbnail));
        let held = pages.iter().flat_map(|page| &page.held);
        let held: HashSet<_> = held.flat_map(|file| archive.scan_names(file)).collect();
        archive.remove_scans(&mut values, |scan| held.contains(scan));
        if after != before {
            self.history_lines.push(Line::Pages { album: &album.id, pages: &after.text() }.text());
        }
        let fields = [Key::File, Key::Thumbnail].map(Field::plain);
        let changed: Vec<_> =
            fields.iter().filter(|it| it.checksum(&values) != it.checksum(&album.values)).collect();
        if changed.is_empty() {
            self.unchanged += 1;
            return Ok(Vec::new());
        }
        let writer = ItemWriter::of(archive, Datestamp::now().day());
        match writer.changed_item(album, &changed, &values)? {
            Ok(text) => {
                let names: Vec<_> = changed.iter().map(ToString::to_string).collect();
                self.files.push((album.path.clone(), text));
                self.changes.push(Some(names.join(", ")));
                Ok(Vec::new())
            }
            Err(refusals) => Ok(refusals.into_iter().map(|(_, why)| why).collect()),
        }
    }
}
