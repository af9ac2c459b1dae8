//! Merges a sheet's rows into the archive, unless anything is undecided or wrong.

use std::collections::HashSet;
use std::fs;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::candidates::{RowNotes, Rows, repeated};
use super::families::{Families, PlacedRow};
use super::layout::TableLayout;
use super::lookup::Lookup;
use super::mapping::{Mapping, STOP_AT_CONFLICTS};
use super::{Sheet, SheetReport};
use crate::base::diagnostic::{Diagnostic, Refusal};
use crate::base::error::{IoContext, Result};
use crate::base::text::count;
use crate::base::write;
use crate::exchange::merge::{
    self, Conflicts, Destination, Plan, Problem, ProblemKind, Source, Step,
};
use crate::output::Lock;

impl Sheet {
    /// `lock` is that of the archive's folder, if there was one when `archive` was opened.
    /// While anything is undecided, only the mapping is written.
    pub fn import(
        &self,
        archive: &Destination,
        lock: Option<Lock>,
        dry_run: bool,
    ) -> Result<SheetReport> {
        let mut report = SheetReport::of(self, archive, dry_run);
        let plan = self.plan(archive, &mut report)?;
        report.errors.sort_by_key(|error| error.position);
        report.warnings.sort_by_key(|warning| warning.position);
        let plan = plan.filter(|_| report.errors.is_empty());
        if let Some(plan) = &plan {
            plan.settings_text(archive)?;
            report.add(plan, archive);
        }
        if !dry_run && (plan.is_some() || !report.questions.is_empty()) {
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

    /// `conflicts: use-sheet` holds for one import.
    fn end_use_sheet(&self) -> Result<()> {
        if self.mapping.conflicts != Conflicts::UseSource {
            return Ok(());
        }
        let mapping = self.mapping.with_setting("conflicts", STOP_AT_CONFLICTS)?;
        write::replace(&mapping.path, mapping.text.as_bytes())
    }

    /// `None` while there are questions. The rows are read even so, to show all errors at once.
    fn plan(&self, archive: &Destination, report: &mut SheetReport) -> Result<Option<Plan>> {
        let (lookup, errors) = (Lookup::of(archive), &mut report.errors);
        let mut layouts = Vec::new();
        for table in &self.tables {
            match self.mapping.id_columns_of(table) {
                Ok(ids) => layouts.push(TableLayout::new(table, self, &lookup, ids)),
                Err(error) => errors.push(error),
            }
        }
        errors.extend(layouts.iter().flat_map(|layout| layout.lost_columns(self)));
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
        let rows = Rows { all: &all, ids: &ids, refused, families, lookup: &lookup };

        let total = Mutex::new(RowNotes::default());
        let candidates = (0..all.len()).into_par_iter().map(|at| {
            let (candidate, notes) = rows.candidate(at);
            total.lock().unwrap_or_else(PoisonError::into_inner).add(notes);
            candidate
        });
        let has_status = layouts.iter().all(|layout| !layout.statuses.is_empty());
        let source = Source { name: &self.name, conflicts: self.mapping.conflicts, has_status };
        let mut plan = None;
        if report.questions.is_empty() {
            plan = Some(merge::plan(archive, &source, candidates)?);
        } else {
            candidates.for_each(drop);
        }
        let notes = total.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(plan) = &mut plan {
            let placed = |problem: &Problem| self.placed(problem, &all);
            report.errors.extend(plan.problems.iter().map(placed));
            // `keep-items` must not keep a file public that the sheet now closes.
            let stays_open = |problem: &&Problem| {
                let key = problem.field.as_ref().map(|field| field.key);
                key.is_some_and(|key| notes.closing.contains(&(problem.candidate, key)))
            };
            let remedy = "this row keeps files back, so make the sheet and the item agree";
            let open = plan.settled.iter().filter(stays_open).map(placed);
            report.errors.extend(open.map(|error| Diagnostic { remedy: remedy.into(), ..error }));
            report.settled = plan.settled.iter().map(|problem| placed(problem).cause).collect();
            plan.history_lines.extend(layouts.iter().flat_map(|it| it.history_lines.clone()));
        }
        report.add_rows(notes);
        report.warnings.extend(self.hidden_status_warning());
        if plan.as_ref().is_some_and(|plan| plan.steps.iter().any(|step| *step != Step::Add)) {
            report.warnings.extend(layouts.iter().flat_map(|layout| layout.left_behind(self)));
        }
        Ok(plan)
    }

    /// The problem as an error at its row and column.
    fn placed(&self, problem: &Problem, rows: &[PlacedRow]) -> Diagnostic {
        let ((layout, row), mapping) = (rows[problem.candidate], &self.mapping);
        let refusal = match &problem.kind {
            ProblemKind::Invalid(refusal) => refusal.clone(),
            ProblemKind::Conflict(cause) => Refusal::new(
                format!("conflict: {cause}"),
                format!(
                    "make the sheet and the items agree; or {} to import all else, or with `use-sheet` to overwrite the items",
                    mapping.how_to_set("conflicts: keep-items")
                ),
            ),
            ProblemKind::Repeated { id, first } => repeated(id, rows[*first]),
            ProblemKind::ChangedId { former } => Refusal::new(
                format!(
                    "conflict: this row had the id `{former}`, by its title and files, and would become a second item"
                ),
                format!(
                    "give it that id again, in a column of the format Text; if it is another item, {}",
                    mapping.how_to_set("conflicts: use-sheet")
                ),
            ),
            ProblemKind::IdClash { rows, is_shift: true, .. } => shifted(*rows, mapping),
            ProblemKind::IdClash { rows, sheet, .. } => {
                other_items(*rows, sheet, &self.name, mapping)
            }
        };
        layout.table.error(row, layout.column_of(problem.field.as_ref()), refusal)
    }
}

impl RowNotes {
    fn add(&mut self, mut other: Self) {
        self.diagnostics.append(&mut other.diagnostics);
        self.held_back += other.held_back;
        self.pages += other.pages;
        self.has_rights |= other.has_rights;
        self.closing.extend(other.closing);
    }
}

fn shifted(rows: usize, mapping: &Mapping) -> Refusal {
    let cause = format!(
        "conflict: {}, from this one on, with the title that another row had, as if the ids had been renumbered or sorted apart",
        count(rows, "row"),
    );
    let remedy = format!(
        "give each row the id that it had; if the titles were wrong before, {}",
        mapping.how_to_set("conflicts: use-sheet"),
    );
    Refusal::new(cause, remedy)
}

/// So many rows of the sheet `name` have the ids of items from `earlier`, and other titles.
fn other_items(rows: usize, earlier: &str, name: &str, mapping: &Mapping) -> Refusal {
    let path = mapping.path.display();
    let how = if earlier == name {
        format!(
            "rename this sheet to `{name}-2`, copy {path} to {name}-2.yaml beside it and add `id_prefix: {name}-2-` to the copy"
        )
    } else if mapping.name() == name {
        mapping.how_to_set(&format!("id_prefix: {name}-"))
    } else {
        format!("copy {path} to {name}.yaml beside it and add `id_prefix: {name}-` to the copy")
    };
    let cause = format!(
        "conflict: {}, from this one on, with the ids of items imported earlier from the sheet `{earlier}`, but other titles or files",
        count(rows, "row"),
    );
    let remedy = format!(
        "if they are other items, give them other ids, or {how}; if they are the same, {}",
        mapping.how_to_set("conflicts: use-sheet"),
    );
    Refusal::new(cause, remedy)
}
