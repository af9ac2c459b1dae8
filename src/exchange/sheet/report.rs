//! What an import read and did. As JSON, it is what `--json` and `--report` give.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::candidates::RowNotes;
use super::mapping::{ColumnRule, Mapping};
use super::{Outcome, Sheet};
use crate::base::diagnostic::Diagnostic;
use crate::base::folder;
use crate::exchange::merge::{ChangedItem, Destination, FOLDER, Plan};
use crate::exchange::question::Question;
use crate::model::{Key, layout};

/// Its paths are relative to the archive's folder.
#[derive(Default, Serialize)]
pub struct SheetReport {
    pub imported: bool,
    pub dry_run: bool,
    /// `None` if there is no such file.
    pub mapping: Option<String>,
    pub preset: &'static str,
    pub tables: Vec<TableRead>,
    pub other_tabs: Vec<String>,
    pub columns: Vec<ColumnRead>,
    /// The columns that keep the spreadsheet from being imported, and [`SheetReport::HIDDEN_ROWS`].
    pub undecided: Vec<String>,
    /// The undecided columns that may hold rows back, which `--leave-out-unknown` does not answer
    /// for.
    pub may_hold_back: Vec<String>,
    pub left_out_unknown: Vec<String>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub new: Vec<String>,
    pub changed: Vec<ChangedItem>,
    pub unchanged: usize,
    pub taken_down: Vec<String>,
    pub no_longer_held: Vec<String>,
    /// The published items of earlier imports that have no row now.
    pub gone: Vec<String>,
    /// Those of them whose rows were deleted since the last import.
    pub newly_gone: Vec<String>,
    /// Conflicts that the mapping or an answer settles.
    pub settled: Vec<String>,
    pub comment_rows: Vec<String>,
    /// Each as `spec: name`.
    pub new_sets: Vec<String>,
    /// Rows that became pages.
    pub pages: usize,
    /// Rows that were matched to a harvested item by the address of its page.
    pub joined: usize,
    /// Other rows of such a spreadsheet, which are held back as the harvest did not have them.
    pub not_harvested: usize,
    pub held_back: usize,
    /// These are left out of the JSON, because they quote cells, which must not reach a workflow's
    /// log.
    #[serde(skip)]
    pub questions: Vec<Question>,
    #[serde(skip)]
    pub remarks: Remarks,
    /// Only if it was asked for, and nothing stops the import.
    #[serde(skip)]
    pub outcome: Option<Outcome>,
}

/// The parts of the report that are shown to people, and left out of the JSON.
#[derive(Default)]
pub struct Remarks {
    /// As the keeper can open it.
    pub mapping_path: PathBuf,
    /// The mapping's text, where it was not saved.
    pub unsaved_mapping: Option<String>,
    /// The path and the text of one item that is written.
    pub sample: Option<(String, String)>,
    /// How many conflicts were settled for the items. They come first in `settled`.
    pub settled_for_items: usize,
    pub source_is_public: bool,
    /// The name of the source that the spreadsheet is.
    pub source: String,
    /// How many empty drafts of scans have given way to rows.
    pub replaced_drafts: usize,
    pub has_new_settings: bool,
    /// No row has rights, and no defaults may give them.
    pub lacks_rights: bool,
}

#[derive(Serialize)]
pub struct TableRead {
    pub tab: Option<String>,
    pub rows: usize,
    pub header_row: usize,
    /// How many rows above the header hold something.
    pub rows_above: usize,
}

#[derive(Serialize)]
pub struct ColumnRead {
    pub name: String,
    pub is_id: bool,
    /// What it becomes. `None` if it is left out.
    pub rule: Option<String>,
    pub is_empty: bool,
    #[serde(skip)]
    pub usage: ColumnUse,
}

/// Who gets to see a column's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ColumnUse {
    Public,
    StaffOnly,
    /// It is for the staff, but anyone can read the archive's repository, so it is left out.
    NotStored,
    /// It says which rows are published.
    Decides,
    LeftOut,
}

impl ColumnUse {
    fn of(name: &str, mapping: &Mapping, source_is_public: bool) -> Self {
        let rule = mapping.rule(name).unwrap_or(&ColumnRule::Ignore);
        match rule.key() {
            Some(Key::Private) if source_is_public => Self::NotStored,
            // An id is part of the item's address.
            _ if mapping.is_id(name) => Self::Public,
            Some(Key::Private) => Self::StaffOnly,
            Some(Key::Status | Key::Embargo) => Self::Decides,
            _ if rule.is_left_out() => Self::LeftOut,
            _ => Self::Public,
        }
    }
}

/// Puts diagnostics with one remedy together, in the order in which the remedies first appear.
pub fn by_remedy(all: &[Diagnostic]) -> Vec<(&str, Vec<&Diagnostic>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for each in all {
        let place = *places.entry(&each.remedy).or_insert(groups.len());
        if place == groups.len() {
            groups.push((each.remedy.as_str(), Vec::new()));
        }
        groups[place].1.push(each);
    }
    groups
}

impl SheetReport {
    pub const HIDDEN_ROWS: &str = "(hidden rows)";

    /// What is known of a spreadsheet before its rows are read.
    pub fn of(sheet: &Sheet, archive: &Destination, dry_run: bool) -> Self {
        let (mapping, questions) = (&sheet.mapping, sheet.questions());
        let name = |it: &Question| it.subject.clone();
        let tables = sheet.tables.iter().map(|table| TableRead {
            tab: table.tab.clone(),
            rows: table.rows.len(),
            header_row: table.header.number,
            rows_above: table.rows_above,
        });
        let columns = sheet.columns().map(|cells| {
            let name = &cells.column.name;
            ColumnRead {
                name: name.clone(),
                is_id: mapping.is_id(name),
                rule: mapping.rule(name).filter(|it| !it.is_left_out()).map(ColumnRule::summary),
                is_empty: cells.is_empty(),
                usage: ColumnUse::of(name, mapping, archive.settings.source_is_public()),
            }
        });
        let mut report = Self {
            dry_run,
            preset: mapping.preset.name,
            tables: tables.collect(),
            other_tabs: sheet.other_tabs.clone(),
            columns: columns.collect(),
            undecided: questions.iter().map(name).collect(),
            may_hold_back: questions.iter().filter(|it| it.may_hold).map(name).collect(),
            left_out_unknown: sheet.left_out_unknown.clone(),
            errors: sheet.errors.clone(),
            comment_rows: sheet.comment_rows.clone(),
            questions,
            remarks: Remarks {
                mapping_path: mapping.path.clone(),
                source_is_public: archive.settings.source_is_public(),
                source: sheet.source.name.clone(),
                replaced_drafts: archive.replaced_drafts.len(),
                has_new_settings: archive.is_new,
                lacks_rights: !archive.root.join(layout::ITEMS).join("_defaults.yaml").exists(),
                ..Remarks::default()
            },
            ..Self::default()
        };
        report.note_mapping(mapping);
        report
    }

    pub(super) fn add_rows(&mut self, notes: RowNotes) {
        let (errors, warnings): (Vec<_>, _) =
            notes.diagnostics.into_iter().partition(Diagnostic::is_error);
        self.errors.extend(errors);
        (self.warnings, self.pages, self.held_back) = (warnings, notes.pages, notes.held_back);
        self.remarks.lacks_rights &= !notes.has_rights;
    }

    pub(super) fn add(&mut self, plan: &Plan, archive: &Destination) {
        let name = |path: &Path| folder::relative(&archive.root, path);
        (self.new, self.changed) = plan.new_and_changed(&archive.root);
        self.remarks.sample = plan.files.first().map(|(path, text)| (name(path), text.clone()));
        self.taken_down = plan.taken_down.iter().map(|path| name(path)).collect();
        self.no_longer_held = plan.no_longer_held.iter().map(|path| name(path)).collect();
        self.newly_gone = plan.gone.newly.iter().map(|path| name(path)).collect();
        self.gone = plan.gone.earlier.iter().map(|path| name(path)).collect();
        self.gone.extend_from_slice(&self.newly_gone);
        self.not_harvested = plan.not_harvested;
        self.new_sets =
            plan.new_sets.iter().map(|(spec, set)| format!("{spec}: {}", set.name)).collect();
        (self.unchanged, self.joined) = (plan.unchanged, plan.joined);
    }

    pub(super) fn note_mapping(&mut self, mapping: &Mapping) {
        let file = mapping.path.file_name().unwrap_or_default().to_string_lossy();
        let is_saved = mapping.path.exists();
        self.mapping = is_saved.then(|| format!("{FOLDER}/{file}"));
        self.remarks.unsaved_mapping =
            Some(mapping.text.clone()).filter(|it| !is_saved && !it.is_empty());
    }
}
