//! Makes an inventory with a row for each item, in a form that an import reads back unchanged.

mod formats;
mod publicity;

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

pub use self::formats::FileFormat;
use self::publicity::Publicity;
use super::notation::{self, CHECKSUM_COLUMN, ID_COLUMN, TOO_LONG};
use crate::archive::edit;
use crate::base::error::{Error, Result};
use crate::base::write;
use crate::exchange::merge::field::{Label, NO_LABEL};
use crate::exchange::merge::{Destination, ExistingItem, Field};
use crate::model::{Detail, Key, Settings, Value};

/// Columns that every export has, ready to be filled in.
const USUAL: [Key; 7] =
    [Key::Title, Key::Creator, Key::Subject, Key::Description, Key::Date, Key::Sets, Key::Status];
/// If notes have more labels than this, they share one column, because so wide a spreadsheet would
/// help nobody.
const MOST_NOTE_COLUMNS: usize = 100;

/// The item that `oaigen init` writes.
const EXAMPLE_ITEM: &str = include_str!("../../../../templates/starter/items/example.yaml");

pub struct Inventory {
    /// The header, then a row for each item.
    pub rows: Vec<Vec<String>>,
    /// False if the archive has errors that keep a build from deciding what is public.
    pub knows_what_is_public: bool,
}

impl Inventory {
    /// Reads the archive, and writes nothing.
    pub fn of(root: &Path, with_staff_fields: bool) -> Result<Self> {
        Settings::load(root)?;
        let publicity = Publicity::of(root)?;
        let mut archive = Destination::open(root, "")?;
        // The starter's example is left out. Someone who publishes all drafts in the spreadsheet
        // would publish it too.
        let example = edit::read(EXAMPLE_ITEM).map(|file| file.into_editable());
        archive.items.retain(|item| example.as_ref() != Some(&item.values));

        let items = &archive.items;
        let fields = fields(items, with_staff_fields);
        let mut header = vec![ID_COLUMN.to_owned()];
        header.extend(fields.iter().map(Field::heading));
        header.extend(publicity::COLUMNS.into_iter().chain([CHECKSUM_COLUMN]).map(String::from));
        let row = |item: &ExistingItem| {
            let mut cells = vec![item.id.clone()];
            cells.extend(fields.iter().map(|field| notation::join(field, &item.values)));
            cells.extend(publicity.cells(&item.path));
            cells.push(archive.export_checksums(item, &fields, items.len()));
            cells
        };
        let mut rows = vec![header];
        rows.par_extend(items.par_iter().map(row));
        Ok(Self { rows, knows_what_is_public: publicity.is_known() })
    }

    pub fn items(&self) -> usize {
        self.rows.len() - 1
    }

    /// How many cells stand for values too long for a spreadsheet.
    pub fn too_long(&self) -> usize {
        self.rows.iter().flatten().filter(|cell| *cell == TOO_LONG).count()
    }
}

/// Writes the inventory to a new file, whose ending gives its format.
pub fn run(root: &Path, to: &Path, with_staff_fields: bool) -> Result<Inventory> {
    let format = match to.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str()
    {
        "csv" => FileFormat::Csv,
        "xlsx" => FileFormat::Xlsx,
        _ => return Err(Error::Usage(format!("{} must end in .csv or .xlsx", to.display()))),
    };
    // A file of that name may be the keeper's own catalogue, or an export with edits that are not
    // imported yet.
    if to.symlink_metadata().is_ok() {
        return Err(Error::Usage(format!(
            "{} already exists, and an export replaces no file: give another name after --to, \
             or delete that file if nothing in it is needed",
            to.display()
        )));
    }
    let inventory = Inventory::of(root, with_staff_fields)?;
    write::replace(to, &format.bytes(&inventory.rows)?)?;
    Ok(inventory)
}

/// The fields that get a column, in order.
fn fields(items: &[ExistingItem], with_staff_fields: bool) -> Vec<Field> {
    let is_wanted =
        |value: &&Value| value.key != Key::Id && (with_staff_fields || value.key != Key::Private);
    let values = items.iter().flat_map(|item| &item.values).filter(is_wanted);
    let mut fields = BTreeSet::from(USUAL.map(Field::plain));
    fields.extend(values.clone().map(Field::of));

    // The heading `note` means all of an item's notes, as in older exports. So when labelled notes
    // have their own columns, the column for the others is headed `note: (no label)`.
    let notes = values.filter(|value| value.key == Key::Note);
    let by_label = notes.clone().map(|note| Field::of(note).under(Label::text_of(note)));
    let by_label: BTreeSet<_> = by_label.collect();
    let has_labels = notes.clone().any(|note| note.detail(Detail::Label).is_some());
    if has_labels && by_label.len() <= MOST_NOTE_COLUMNS {
        fields.retain(|field| field.key != Key::Note);
        fields.extend(by_label.into_iter().chain([Field::plain(Key::Note).under(NO_LABEL)]));
    }
    Vec::from_iter(fields)
}
