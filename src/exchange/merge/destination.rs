//! The archive that an import goes into, as its files have it.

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

/// In an export, tells this item of this archive from a copy of its row under another id.
pub const EXPORTED_ITEM: &str = "item";
/// In an export, how many rows it was written with.
pub(super) const EXPORTED_ROWS: &str = "rows";
/// In an export, marks an item whose folder's defaults hold it back or close its files.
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
    /// Drafts of scans that rows take the place of. They are no longer among `items`.
    pub replaced_drafts: Vec<PathBuf>,
    pub(super) settings_text: String,
    /// The file does not have `settings_text` yet.
    pub(super) has_unsaved_settings: bool,
    /// Every file below `items/`.
    pub(super) paths: Vec<PathBuf>,
    pub(super) defaults: Defaults,
    /// Stands for any new item, as those never go to a subfolder that has defaults.
    pub(super) new_item_path: PathBuf,
    has_subfolder_defaults: bool,
}

/// An item with only what its own file says.
pub struct ExistingItem {
    pub path: PathBuf,
    pub id: String,
    /// Its staff-only fields are among them.
    pub values: Vec<Value>,
    pub has_private: bool,
}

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

    /// Also returns the items' errors. What those files say is then known only in part, if at all.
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

    /// Whether an import's answers have made it differ from what the files say.
    pub fn differs_from_files(&self) -> bool {
        self.has_unsaved_settings || !self.replaced_drafts.is_empty()
    }

    /// The import goes by these settings, and saves them before it writes any item.
    pub fn change_settings(&mut self, text: String) -> Result<()> {
        self.settings = Settings::of_text(&self.root, &text)?;
        self.has_unsaved_settings |= text != self.settings_text;
        self.settings_text = text;
        Ok(())
    }

    /// The item's values and defaults, and the replaced defaults that may still close its files.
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

    /// What each of an export's `rows` carries, so that its import knows what the item said.
    pub fn export_checksums(&self, item: &ExistingItem, fields: &[Field], rows: usize) -> String {
        let mut sums = Checksums::default();
        for field in fields {
            sums.note(&field.to_string(), field.checksum(&item.values), true);
        }
        // Tells this export from one made before the last import, even of an item changed back.
        sums.note("history", self.history.checksum, true);
        sums.note(EXPORTED_ITEM, self.id_checksum(&item.id), true);
        sums.note(EXPORTED_ROWS, rows as Checksum, true);
        sums.set_mark(CLOSED_BY_FOLDER, self.is_closed_by_folder(item));
        sums.text()
    }

    /// Whether its folders' defaults hold the item back, or have a part in closing its files.
    pub(super) fn is_closed_by_folder(&self, item: &ExistingItem) -> bool {
        let (values, today) = (self.with_defaults(item), Datestamp::now().day());
        let is_default = |value: &Value| value.defaults().is_some();
        holds::holds_back(values.iter().filter(|value| is_default(value)), today)
            || access::closing_values(&values, &self.settings, today).into_iter().any(is_default)
    }

    /// Whether an exported row, which has no item now, must not simply become a new one.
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
