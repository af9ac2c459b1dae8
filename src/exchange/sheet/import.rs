//! Merges a spreadsheet's rows into the archive, unless anything is undecided or wrong.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::sync::Mutex;

use rayon::prelude::*;

use super::candidates::{RowNotes, Rows};
use super::families::{Families, PlacedRow};
use super::layout::TableLayout;
use super::lookup::Lookup;
use super::mapping::STOP_AT_CONFLICTS;
use super::{ImportOptions, Outcome, Sheet, SheetReport};
use crate::base::error::{IoContext, Result};
use crate::base::lock::Lock;
use crate::base::mutex;
use crate::base::write;
use crate::exchange::merge::{self, Conflicts, Destination, Plan, Source, Step};
use crate::exchange::question::Answers;

impl Sheet {
    /// `lock` is the archive's lock, or `None` if its folder did not exist yet. While anything is
    /// undecided, only the mapping is written. If nobody can be asked, conflicts are errors, and
    /// items whose rows are gone stay published.
    pub fn import(
        &self,
        archive: &Destination,
        lock: Option<Lock>,
        options: &ImportOptions,
        answers: &Answers,
    ) -> Result<SheetReport> {
        let (dry_run, answers) = (options.dry_run, options.can_ask.then_some(answers));
        let mut report = SheetReport::of(self, archive, dry_run);
        let plan = self.plan(archive, answers, &mut report)?;
        report.errors.sort_by_key(|error| error.position);
        report.warnings.sort_by_key(|warning| warning.position);
        let plan = plan.filter(|_| report.errors.is_empty() && report.questions.is_empty());
        if let Some(plan) = &plan {
            plan.settings_text(archive)?;
            report.add(plan, archive);
            if options.with_outcome {
                report.outcome = Some(Outcome::of(self, plan, archive)?);
            }
        }
        let fingerprint = report.outcome.as_ref().map(|outcome| &outcome.fingerprint);
        let is_expected =
            options.expected_outcome.as_ref().is_none_or(|it| Some(it) == fingerprint);
        if !dry_run && is_expected && (plan.is_some() || !report.questions.is_empty()) {
            fs::create_dir_all(&archive.root).when("create", &archive.root)?;
            let _lock = lock.map_or_else(|| Lock::acquire(&archive.root), Ok)?;
            self.save_mapping()?;
            if let Some(plan) = &plan {
                plan.write(archive)?;
                self.end_use_sheet()?;
                report.imported = true;
            }
        }
        report.note_mapping(&self.mapping);
        Ok(report)
    }

    /// `conflicts: use-sheet` overwrites the keeper's edits, so it is reset after one import.
    fn end_use_sheet(&self) -> Result<()> {
        if self.mapping.conflicts != Conflicts::UseSource {
            return Ok(());
        }
        let mapping = self.mapping.with_setting("conflicts", STOP_AT_CONFLICTS)?;
        write::replace(&mapping.path, mapping.text.as_bytes())
    }

    /// `None` while there are questions. The rows are read even so, to show all errors at once.
    fn plan(
        &self,
        archive: &Destination,
        answers: Option<&Answers>,
        report: &mut SheetReport,
    ) -> Result<Option<Plan>> {
        let (lookup, errors) = (Lookup::of(archive), &mut report.errors);
        let mut layouts = Vec::new();
        for table in &self.tables {
            match self.mapping.id_columns_of(table) {
                Ok(ids) => layouts.push(TableLayout::new(table, self, &lookup, ids)),
                Err(error) => errors.push(error),
            }
        }
        errors.extend(layouts.iter().flat_map(|layout| layout.deleted_column_errors(self)));
        let all = layouts.iter().flat_map(|it| it.table.rows.iter().map(move |row| (it, row)));
        let (all, mut refused): (Vec<PlacedRow>, _) = (all.collect(), HashSet::new());
        let id = |(at, (layout, row)): (usize, &PlacedRow)| {
            layout.id(row).unwrap_or_else(|refusal| {
                errors.push(layout.table.error(row, layout.column_of(None), refusal));
                refused.insert(at);
                String::new()
            })
        };
        let ids: Vec<_> = all.iter().enumerate().map(id).collect();
        let families = Families::of(&all, &ids, errors);
        let conflicts = self.mapping.conflicts;
        let may_keep_items =
            conflicts == Conflicts::KeepItems || answers.is_some_and(|it| !it.0.is_empty());
        let (lookup, source) = (&lookup, self.source.name.as_str());
        let rows = Rows { all: &all, ids: &ids, refused, families, lookup, source, may_keep_items };

        let total = Mutex::new(RowNotes::default());
        let total = || mutex::lock(&total);
        let candidates = || {
            *total() = RowNotes::default();
            (0..all.len()).into_par_iter().map(|at| {
                let (candidate, notes) = rows.candidate(at);
                total().add(notes);
                candidate
            })
        };
        let mut source = Source {
            name: source,
            is_named_by_keeper: self.source.is_named_by_keeper,
            prefix_if_new: &self.source.prefix_if_new(),
            lacks_status: layouts.iter().any(|layout| layout.statuses.is_empty()),
            conflicts,
            answers,
            renamed: HashMap::new(),
        };
        let mut plan = None;
        if report.questions.is_empty() {
            let mut last = merge::plan(archive, &source, candidates())?;
            if !last.renamed.is_empty() {
                let Plan { renamed, kept, steps, .. } = last;
                source.renamed = renamed;
                last = merge::plan(archive, &source, candidates())?;
                // The renamed rows have their items now. Their conflicts from the first plan are
                // kept, so that the report says why.
                last.kept.extend(kept.into_iter().filter(|it| steps[it.candidate] == Step::Add));
            }
            let notes = rows.add_later_pages(&mut last)?;
            total().add(notes);
            plan = Some(last);
        } else {
            candidates().for_each(drop);
        }
        let notes = std::mem::take(&mut *total());
        if let Some(plan) = &mut plan {
            self.report_problems(plan, &all, &notes, answers.is_some(), report);
            let columns = layouts.iter().flat_map(|layout| layout.history_lines.clone());
            plan.history_lines.extend(columns.filter(|line| !archive.history.has(line)));
            let RowNotes { held_scans, opened_scans, .. } = &notes;
            plan.history_lines.extend(archive.held_scan_lines(
                source.name,
                held_scans,
                opened_scans,
            ));
            // The source is recorded only along with other changes, so an import that changes
            // nothing leaves the history as it is.
            if !plan.history_lines.is_empty() {
                plan.history_lines.extend(self.source.history_lines(&self.mapping));
            }
        }
        report.add_rows(notes);
        report.warnings.extend(self.hidden_status_warning());
        if plan.as_ref().is_some_and(|plan| plan.steps.iter().any(|step| *step != Step::Add)) {
            report
                .warnings
                .extend(layouts.iter().flat_map(|layout| layout.deleted_column_warnings(self)));
        }
        Ok(plan)
    }
}

impl RowNotes {
    fn add(&mut self, mut other: Self) {
        self.diagnostics.append(&mut other.diagnostics);
        self.held_back += other.held_back;
        self.pages += other.pages;
        self.held_scans.append(&mut other.held_scans);
        self.opened_scans.append(&mut other.opened_scans);
        self.has_rights |= other.has_rights;
        self.closing.extend(other.closing);
    }
}
