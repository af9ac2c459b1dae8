//! The mapping: what each column of a spreadsheet becomes, kept in a file that the keeper can edit.

mod complete;
mod find;
mod propose;
mod read;
mod rule;
mod tabs;
mod upgrade;
mod write;

use std::path::PathBuf;

pub use find::faults_of_mappings;
pub use propose::{Cells, fitted_to_cells};
pub use read::{read_rule, read_separators};
pub use rule::{Addition, Children, ColumnRule, ValueRule, name_of};
pub use write::ColumnLine;

use super::dates::Dates;
use super::holding::Effect;
use super::preset::Preset;
use super::reader::{Table, same_name};
use crate::base::diagnostic::{Diagnostic, Position, Refusal};
use crate::exchange::merge::Conflicts;
use crate::exchange::sheet::refusal::SheetRefusal;
use crate::model::Key;

pub const STOP_AT_CONFLICTS: &str = "stop  # or keep-items, or use-sheet for one import";
pub const HIDDEN_ROWS: [(&str, Option<Effect>); 3] =
    [("hold", Some(Effect::Hold)), ("publish", Some(Effect::Publish)), ("undecided", None)];

#[derive(Clone)]
pub struct Mapping {
    pub path: PathBuf,
    pub text: String,
    /// The settings that the file has a line for.
    given: Vec<(&'static str, Position)>,
    pub preset: &'static Preset,
    /// Their cells, joined with `-`, are a row's id.
    pub id_columns: Vec<String>,
    pub id_prefix: String,
    tabs: Vec<String>,
    pub comment_mark: Option<String>,
    /// What becomes of hidden rows. `None` until the keeper has said.
    pub hidden_rows: Option<Effect>,
    /// Whether all rows are public, for an export that does not say. `None` until the keeper has
    /// said.
    pub all_public: Option<bool>,
    /// Parents that are in neither the spreadsheet nor the archive. The children of these may be
    /// published.
    pub public_parents: Vec<String>,
    /// The same, for parents whose children become drafts.
    pub held_parents: Vec<String>,
    pub dates: Dates,
    pub conflicts: Conflicts,
    /// Whether a row that names no scan gets the one named after its id. `None` until the keeper
    /// has said.
    pub scans_by_id: Option<bool>,
    pub columns: Vec<MappedColumn>,
    /// The columns that got their lines in this run.
    pub new_columns: Vec<String>,
}

#[derive(Clone)]
pub struct MappedColumn {
    pub name: String,
    pub rule: ColumnRule,
    pub at: Position,
}

impl Mapping {
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn rule(&self, column: &str) -> Option<&ColumnRule> {
        self.position(column).map(|index| &self.columns[index].rule)
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|entry| same_name(&entry.name, column))
    }

    pub fn is_id(&self, column: &str) -> bool {
        self.id_columns.iter().any(|name| same_name(name, column))
    }

    fn has(&self, setting: &str) -> bool {
        self.given.iter().any(|(name, _)| *name == setting)
    }

    /// The columns whose cells make a row's id. There may be none, if a column is mapped to
    /// `oai_identifier`.
    pub fn id_columns_of(&self, table: &Table) -> Result<Vec<usize>, Diagnostic> {
        let found = self.id_columns.iter().map(|name| table.column(name).ok_or(name));
        let mut keys = table.columns.iter().filter_map(|column| self.rule(&column.name)?.key());
        let cause = match found.collect::<Result<Vec<_>, _>>() {
            Ok(found) if !found.is_empty() || keys.any(|key| key == Key::OaiIdentifier) => {
                let twin = found.iter().find_map(|column| table.differing_namesake(column));
                let Some(twin) = twin.filter(|twin| !self.is_decided(&twin.name)) else {
                    return Ok(found.iter().map(|column| column.index).collect());
                };
                let cause =
                    format!("two columns are called `{}`, and their ids differ", twin.heading);
                let refusal = Refusal::new(cause, "rename or delete the one that is not the id");
                return Err(table.error(&table.header, twin.index, refusal));
            }
            Ok(_) => {
                "no column is known to hold ids, which are the items' permanent numbers".to_owned()
            }
            Err(name) => format!("there is no column `{name}`, which holds the ids"),
        };
        let in_sheet = "add a column `id` that gives each row a permanent number";
        let line = self.how_to_set("id_column: Its name");
        let in_mapping = format!("if a column already has such numbers, {line}");
        Err(table.error(&table.header, 0, SheetRefusal::new(cause, in_sheet, in_mapping)))
    }

    pub fn is_decided(&self, column: &str) -> bool {
        self.is_id(column) || self.rule(column).is_some_and(|rule| *rule != ColumnRule::Undecided)
    }

    /// The advice to write this line in the mapping. The file may have only that line, as the
    /// import adds the rest.
    pub fn how_to_set(&self, line: &str) -> String {
        let create = if self.path.exists() { "" } else { " (create it if need be)" };
        format!("write `{line}` in {}{create}", self.path.display())
    }
}
