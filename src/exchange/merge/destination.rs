//! The archive that an import goes into, read as its files are written, without defaults applied.

use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use xxhash_rust::xxh3::xxh3_64;

use super::field::{Checksum, Field};
use super::history::{Checksums, History};
use crate::archive::policy::parts::NewItems;
use crate::archive::policy::{access, holds};
use crate::archive::values::ItemFile;
use crate::archive::{self, Defaults, Files, is_defaults};
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::base::xml::XmlText;
use crate::exchange::{settings_file, upgrade};
use crate::ledger::{self, Ledger};
use crate::model::oai::Datestamp;
use crate::model::{Key, Settings, Value, layout};

/// In an export's checksums, a hash of the archive's and the item's id. It shows whether the row
/// still has the id that it was exported with.
pub const EXPORTED_ITEM: &str = "item";
/// In an export's checksums, the number of rows that were exported.
pub(super) const EXPORTED_ROWS: &str = "rows";
/// In an export's checksums, marks an item that its folder's defaults hold back or close.
pub const CLOSED_BY_FOLDER: &str = "folder";

pub struct Destination {
    pub root: PathBuf,
    /// The folder has no settings yet.
    pub is_new: bool,
    pub settings: Settings,
    pub files: Files,
    pub history: History,
    pub items: Vec<ExistingItem>,
    pub ledger: Option<Ledger>,
    /// Empty drafts that the spreadsheet's rows replace. They have been taken out of `items`.
    pub replaced_drafts: Vec<PathBuf>,
    pub(super) settings_text: String,
    /// `settings_text` differs from what is in `oaigen.yaml`.
    pub(super) has_unsaved_settings: bool,
    /// Every file below `items/`.
    pub(super) paths: Vec<PathBuf>,
    pub(super) defaults: Defaults,
    /// A path that has the same defaults as any new item. New items never go to a subfolder that
    /// has its own.
    pub(super) new_item_path: PathBuf,
    has_subfolder_defaults: bool,
}

/// An item of the archive, with only the values that its own file has.
pub struct ExistingItem {
    pub path: PathBuf,
    pub id: String,
    /// These include the staff-only fields.
    pub values: Vec<Value>,
    pub has_private: bool,
}

/// The text of the first value that has this key.
pub fn first(values: &[Value], key: Key) -> Option<&str> {
    values.iter().find(|value| value.key == key).map(|value| value.text.as_str())
}

/// A value without details. `None` if XML forbids the text.
pub fn plain(key: Key, text: &str) -> Option<Value> {
    XmlText::new(text).ok().map(|text| Value::new(key, text))
}

impl Destination {
    /// `starter` is the text of the settings that a folder without any is to get.
    pub fn open(root: &Path, starter: &str) -> Result<Self> {
        let (archive, diagnostics) = Self::open_despite_errors(root, starter)?;
        diagnostic::fail_on_errors(diagnostics).map(|_| archive)
    }

    /// Like [`Self::open`], but returns the items' errors as a list. An item that has errors may be
    /// incomplete or missing.
    pub fn open_despite_errors(root: &Path, starter: &str) -> Result<(Self, Vec<Diagnostic>)> {
        let own_text = settings_file::read(root)?;
        let is_new = own_text.is_none();
        let settings_text = own_text.unwrap_or_else(|| starter.to_owned());
        let settings = Settings::of_text(root, &settings_text)?;

        let mut diagnostics = Vec::new();
        let paths = archive::item_paths(root, &mut diagnostics)?;
        let existing = |path: &Path, file: ItemFile, _: &Defaults, _: &mut Vec<_>| {
            let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let id = first(&file.values, Key::Id).map_or_else(stem, str::to_owned);
            let has_private = file.private.is_some();
            let mut values = file.into_editable();
            values.shrink_to_fit();
            Some(ExistingItem { path: path.to_owned(), id, values, has_private })
        };
        let (defaults, items) =
            archive::read_items(&paths, archive::read_own_values, existing, &mut diagnostics)?;
        let top = root.join(layout::ITEMS);
        let has_subfolder_defaults =
            paths.iter().any(|path| is_defaults(path) && path.parent() != Some(&top));
        let archive = Self {
            root: root.to_owned(),
            is_new,
            settings,
            files: Files::list(root, &mut Vec::new())?,
            history: History::read(root)?,
            items,
            ledger: Ledger::read(&root.join(ledger::FILE))?,
            replaced_drafts: Vec::new(),
            settings_text,
            has_unsaved_settings: is_new,
            paths,
            defaults,
            new_item_path: top.join("new.yaml"),
            has_subfolder_defaults,
        };
        Ok((archive, diagnostics))
    }

    pub fn settings_text(&self) -> &str {
        &self.settings_text
    }

    /// Whether answers have changed this copy in memory, so that a fresh run must open the archive
    /// again.
    pub fn differs_from_files(&self) -> bool {
        self.has_unsaved_settings || !self.replaced_drafts.is_empty()
    }

    /// The import then uses these settings, and saves them before it writes any item.
    pub fn change_settings(&mut self, text: String) -> Result<()> {
        self.settings = Settings::of_text(&self.root, &text)?;
        self.has_unsaved_settings |= text != self.settings_text;
        self.settings_text = text;
        Ok(())
    }

    /// The item's values with its folders' defaults. Defaults that the item replaces are included,
    /// because they may still close its scans.
    pub fn with_defaults(&self, item: &ExistingItem) -> Vec<Value> {
        self.with_defaults_at(&item.path, item.values.clone())
    }

    /// The same for an item that is yet to be written at `path`.
    pub fn with_defaults_at(&self, path: &Path, values: Vec<Value>) -> Vec<Value> {
        self.defaults.with_replaced(path, values)
    }

    pub fn new_items(&self, today: NaiveDate) -> NewItems<'_> {
        let (settings, defaults, path) = (&self.settings, &self.defaults, &self.new_item_path);
        NewItems { settings, defaults, path, today }
    }

    /// Whether the item is a draft or withdrawn, by its own file or by its folder's defaults.
    pub fn is_held_by_status(&self, item: &ExistingItem) -> bool {
        !holds::status(&self.with_defaults(item), NaiveDate::MIN).is_or_will_be_public()
    }

    /// The checksums that an exported row carries, so that importing it shows which cells were
    /// edited. `rows` is the number of rows in the export.
    pub fn export_checksums(&self, item: &ExistingItem, fields: &[Field], rows: usize) -> String {
        let mut sums = Checksums::default();
        for field in fields {
            sums.note(&field.to_string(), field.checksum(&item.values), true);
        }
        // This makes the export differ from one made before the last import, even if the item is
        // the same again.
        sums.note("history", self.history.checksum, true);
        sums.note(EXPORTED_ITEM, self.id_checksum(&item.id), true);
        sums.note(EXPORTED_ROWS, rows as Checksum, true);
        sums.set_mark(CLOSED_BY_FOLDER, self.is_closed_by_folder(item));
        sums.text()
    }

    /// Whether its folders' defaults hold the item back, or help to close its scans.
    pub(super) fn is_closed_by_folder(&self, item: &ExistingItem) -> bool {
        let (values, today) = (self.with_defaults(item), Datestamp::now().day());
        let is_default = |value: &Value| value.defaults().is_some();
        holds::holds_back(values.iter().filter(|value| is_default(value)), today)
            || access::closing_values(&values, &self.settings, today).into_iter().any(is_default)
    }

    /// Whether an exported row that has no item now would bring back a deleted item, or one that
    /// its folder had closed. Such a row needs the keeper's answer.
    pub(super) fn exported_item_was_deleted(&self, id: &str, exported: &str) -> bool {
        let sums = Checksums::parse(exported);
        self.was_closed_by_folder(exported)
            || !self.paths.is_empty() && sums.latest(EXPORTED_ITEM) == self.id_checksum(id)
    }

    /// Whether a `_defaults.yaml` may have held back the item that a row was exported from.
    pub(super) fn was_closed_by_folder(&self, exported: &str) -> bool {
        upgrade::export_checksums(exported, self.has_subfolder_defaults).has_mark(CLOSED_BY_FOLDER)
    }

    fn id_checksum(&self, id: &str) -> Checksum {
        let whole = format!("{}:{id}", self.settings.repository_id);
        (xxh3_64(whole.as_bytes()) as Checksum).max(1)
    }
}
