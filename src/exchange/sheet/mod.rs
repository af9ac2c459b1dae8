//! Imports a spreadsheet as items, and exports items as a spreadsheet.

mod candidates;
mod dates;
pub mod export;
mod families;
mod heading;
mod holding;
mod import;
mod layout;
pub(crate) mod lookup;
mod mapping;
mod notation;
mod outcome;
mod preset;
mod problems;
mod questions;
mod reader;
mod refusal;
mod rehearsal;
mod report;
mod rows;
mod run;
mod source;
mod targets;
mod terms;

use std::mem::take;
use std::path::Path;

pub use mapping::faults_of_mappings;
pub use outcome::{Outcome, Sample, Visibility};
pub use rehearsal::{Rehearsal, rehearse};
pub use report::{ColumnRead, ColumnUse, SheetReport, by_remedy};
pub use rows::AWAITED_SCAN_REMEDY;
pub use run::{ImportOptions, import};

use super::merge::Destination;
use super::question::{Answers, Question};
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::model::Value;
use layout::TableLayout;
use lookup::Lookup;
use mapping::Mapping;
use reader::Table;
use source::SheetSource;

/// A spreadsheet's tables, with a mapping that has a line for each of their columns.
pub struct Sheet {
    source: SheetSource,
    tables: Vec<Table>,
    mapping: Mapping,
    other_tabs: Vec<String>,
    comment_rows: Vec<String>,
    /// The columns for which `--leave-out-unknown` answered.
    left_out_unknown: Vec<String>,
    unanswered: Vec<Question>,
    /// The errors that were found while the file was read.
    errors: Vec<Diagnostic>,
}

impl Sheet {
    /// `source` is the name of the source that the keeper says the file is.
    pub fn read(
        path: &Path,
        archive: &Destination,
        source: Option<&str>,
        answers: &Answers,
    ) -> Result<Self> {
        let mut errors = Vec::new();
        let mut sheet = Self::new(reader::read(path, &mut errors)?, Mapping::empty()?);
        let others = sheet.identify(path, archive, source, answers)?;
        if let Some(question) = sheet.mapping.tabs_question(&sheet.tables) {
            match answers.to(&question) {
                Some([]) => {}
                Some(names) => sheet.mapping = sheet.mapping.with_list("tabs", names)?,
                None => sheet.unanswered.push(question),
            }
        }
        let (mut tables, other_tabs) = match sheet.mapping.choose_tabs(take(&mut sheet.tables)) {
            Ok(chosen) => chosen,
            Err(error) => return Ok(Self { errors: vec![error], ..sheet }),
        };
        let mapping = sheet.mapping.prepared(&tables)?;
        let mark = mapping.comment_mark.as_deref();
        let comments = tables.iter_mut().flat_map(|table| table.remove_comments(mark));
        let comment_rows = comments.collect();
        let others = if mapping.path.exists() { &[] } else { &others[..] };
        let mapping = mapping.completed(&tables, others, &Lookup::of(archive))?;
        let other_tabs = other_tabs.into_iter().filter_map(|table| table.tab).collect();
        Ok(Self { tables, mapping, other_tabs, comment_rows, errors, ..sheet })
    }

    /// Makes a spreadsheet of a harvest's own fields, so that the keeper can decide them as she
    /// does columns. Its mapping is `imports/<name>.yaml`. `||` separates the values in a cell.
    pub fn of_cells(
        archive: &Destination,
        name: &str,
        columns: Vec<String>,
        rows: Vec<Vec<String>>,
    ) -> Result<Self> {
        let mapping = Mapping::open(&archive.root, name)?;
        let tables = Vec::from_iter(Table::of_cells(&mapping.path, columns, rows));
        let mapping = mapping.prepared(&tables)?.completed(&tables, &[], &Lookup::of(archive))?;
        Ok(Self::new(tables, mapping))
    }

    fn new(tables: Vec<Table>, mapping: Mapping) -> Self {
        let (source, other_tabs, comment_rows, left_out_unknown, unanswered, errors) =
            Default::default();
        Self {
            source,
            tables,
            mapping,
            other_tabs,
            comment_rows,
            left_out_unknown,
            unanswered,
            errors,
        }
    }

    /// The values of each row.
    pub fn values(&self, archive: &Destination) -> Result<Vec<Vec<Value>>> {
        let (lookup, mut values, mut errors) = (Lookup::of(archive), Vec::new(), Vec::new());
        for table in &self.tables {
            let layout = TableLayout::new(table, self, &lookup, Vec::new());
            for read in table.rows.iter().map(|row| layout.read(row)) {
                errors.extend(read.diagnostics);
                values.push(read.values);
            }
        }
        diagnostic::fail_on_errors(errors).map(|_| values)
    }

    /// Skips the tables that lack their id column. The import itself reports those.
    fn layouts<'a>(&'a self, lookup: &'a Lookup) -> impl Iterator<Item = TableLayout<'a>> {
        self.tables.iter().filter_map(move |table| {
            Some(TableLayout::new(table, self, lookup, self.mapping.id_columns_of(table).ok()?))
        })
    }

    pub fn mapping_path(&self) -> &Path {
        &self.mapping.path
    }

    pub fn save_mapping(&self) -> Result<()> {
        super::save_text(&self.mapping.path, &self.mapping.text)
    }
}
