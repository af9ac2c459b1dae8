//! Finds a spreadsheet's mapping among those that the archive has.

use std::path::{Path, PathBuf};

use super::Mapping;
use super::read::parse;
use crate::archive;
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::base::{folder, source};
use crate::exchange::merge::history::History;
use crate::exchange::merge::{EXPORT_MAPPING, FOLDER};
use crate::exchange::sheet::preset::Preset;
use crate::exchange::sheet::reader::{Column, Table};

/// The errors in the archive's mappings. Any of them would stop the import of a spreadsheet.
pub fn faults_of_mappings(root: &Path) -> Result<Vec<Diagnostic>> {
    let mut faults = Vec::new();
    diagnostic::gather(Mapping::all(root), &mut faults)?;
    Ok(faults)
}

impl Mapping {
    /// The mapping of this name, which is empty if the archive has none.
    pub fn open(root: &Path, name: &str) -> Result<Self> {
        Self::read(&root.join(FOLDER).join(format!("{name}.yaml")))
    }

    pub fn empty() -> Result<Self> {
        parse(Path::new(""), String::new())
    }

    fn read(path: &Path) -> Result<Self> {
        let text = path.exists().then(|| source::read(path, source::MOST_YAML_BYTES));
        parse(path, text.transpose()?.unwrap_or_default())
    }

    /// All of the archive's mappings but that of exports.
    pub fn all(root: &Path) -> Result<Vec<Self>> {
        let mut errors = Vec::new();
        let mut paths = folder::list(root, FOLDER, &[], &mut errors)?.files;
        diagnostic::fail_on_errors(errors)?;
        paths.retain(|it| archive::is_yaml(it) && it.file_stem() != Some(EXPORT_MAPPING.as_ref()));
        paths.iter().map(|path| Self::read(path)).collect()
    }

    /// The mapping that a new source takes over, because it has exactly the same columns. If
    /// several fit, they must agree on every column, and one without an `id_prefix` is chosen,
    /// since a prefix belongs to one source.
    pub fn with_same_columns<'a>(all: &'a [Self], tables: &[Table]) -> Option<&'a Self> {
        let preset = Preset::recognising(tables).name;
        let fits = |mapping: &&Self| {
            (!mapping.has("preset") || mapping.preset.name == preset)
                && tables.iter().any(|table| mapping.has_columns_of(table))
        };
        let fitting: Vec<_> = all.iter().filter(fits).collect();
        if let [only] = fitting[..] {
            return Some(only);
        }
        let chosen = *fitting.iter().find(|mapping| mapping.id_prefix.is_empty())?;
        let agrees = |other: &&Self| {
            other.id_columns == chosen.id_columns
                && chosen.columns.iter().all(|it| other.rule(&it.name) == Some(&it.rule))
        };
        fitting.iter().all(agrees).then_some(chosen)
    }

    /// Whether it has exactly the table's columns. An empty column may still be without a line.
    fn has_columns_of(&self, table: &Table) -> bool {
        let mut names = self.columns.iter().map(|entry| &entry.name).chain(&self.id_columns);
        let is_covered = |column: &Column| {
            self.rule(&column.name).is_some()
                || self.is_id(&column.name)
                || table.cells(column.index).all(str::is_empty)
        };
        names.all(|name| table.column(name).is_some()) && table.columns.iter().all(is_covered)
    }

    pub fn saved_as(self, path: PathBuf) -> Self {
        Self { path, ..self }
    }

    /// Whether the source of this name has been imported with this mapping. `*` means any source.
    pub fn has_read(&self, sheet: &str, history: &History) -> bool {
        self.columns.iter().any(|entry| history.column(&self.place(sheet, &entry.name)).is_some())
    }

    /// The history's key for a column of a source. The source `*` is the one that used this mapping
    /// last.
    pub fn place(&self, sheet: &str, column: &str) -> String {
        format!("{}/{sheet}/{}", self.name(), column.to_lowercase())
    }
}
