//! Turns the merge's problems into questions, or into errors at their rows.

use super::candidates::{RowNotes, repeated};
use super::families::PlacedRow;
use super::refusal::SheetRefusal;
use super::{Sheet, SheetReport};
use crate::base::diagnostic::Diagnostic;
use crate::exchange::merge::{Clash, ClashKind, Plan, Problem, ProblemKind};

const UNSURE_REMEDY: &str =
    "compare these rows with the items, and then answer whether they are about the same things";

impl Sheet {
    pub(super) fn report_problems(
        &self,
        plan: &Plan,
        rows: &[PlacedRow],
        notes: &RowNotes,
        can_ask: bool,
        report: &mut SheetReport,
    ) {
        let placed = |problem: &Problem| self.placed(problem, rows);
        // Settling a conflict for the item must not keep a scan public that the spreadsheet now
        // closes.
        let stays_open = |problem: &&Problem| {
            let key = problem.field.as_ref().map(|field| field.key);
            key.is_some_and(|key| notes.closing.contains(&(problem.candidate, key)))
        };
        let remedy = "this row holds files back, so make the spreadsheet and the item agree";
        let open = plan.kept.iter().filter(stays_open).map(placed);
        report.errors.extend(open.map(|error| with_remedy(error, remedy)));
        report.remarks.settled_for_items = plan.kept.len();
        let settled = plan.kept.iter().chain(&plan.overruled);
        report.settled = settled.map(|problem| placed(problem).cause).collect();

        // Nobody should answer questions for an import that would fail anyway.
        let can_go_on = report.errors.is_empty()
            && !notes.diagnostics.iter().any(Diagnostic::is_error)
            && plan.problems.iter().all(|problem| problem.question.is_some());
        if !can_ask {
            return report.errors.extend(plan.problems.iter().map(placed));
        } else if !can_go_on {
            // What an answer can settle is no error. It is asked once the errors are mended.
            for problem in plan.problems.iter().filter(|problem| problem.question.is_none()) {
                let mut error = placed(problem);
                if matches!(problem.kind, ProblemKind::Clash(_)) {
                    error = with_remedy(error, UNSURE_REMEDY);
                }
                report.errors.push(error);
            }
            return;
        }
        // One kind is asked at a time. The answer to a clash may remove the conflicts, and the
        // answers to conflicts may change which rows are gone.
        let clash = plan.problems.iter().find(|it| matches!(it.kind, ProblemKind::Clash(_)));
        let conflicts = plan.problems.iter().filter_map(|problem| problem.question.as_ref());
        report.questions = match clash {
            Some(clash) => Vec::from_iter(clash.question.clone()),
            None if plan.problems.is_empty() => plan.gone.questions.clone(),
            None => conflicts.cloned().collect(),
        };
    }

    fn placed(&self, problem: &Problem, rows: &[PlacedRow]) -> Diagnostic {
        let (layout, row) = rows[problem.candidate];
        let refusal = match &problem.kind {
            ProblemKind::Invalid(refusal) => refusal.clone().into(),
            ProblemKind::Conflict(cause) => SheetRefusal::new(
                format!("conflict: {cause}"),
                "make the spreadsheet and the items agree",
                format!(
                    "{} to import all else, or with `use-sheet` to let the spreadsheet win",
                    self.mapping.how_to_set("conflicts: keep-items")
                ),
            ),
            ProblemKind::Repeated { id, first } => repeated(id, rows[*first]).into(),
            ProblemKind::Clash(clash) => self.refusal_of(clash),
        };
        layout.table.error(row, layout.column_of(problem.field.as_ref()), refusal)
    }

    fn refusal_of(&self, clash: &Clash) -> SheetRefusal {
        let (mapping, name) = (&self.mapping, &self.source.name_if_new);
        let overwrite = mapping.how_to_set("conflicts: use-sheet");
        let prefix = format!("id_prefix: {}", self.source.prefix_if_new());
        let mut how = match mapping.name() == *name {
            true => mapping.how_to_set(&prefix),
            false => format!(
                "copy {} to {name}.yaml beside it and add `{prefix}` to the copy",
                mapping.path.display()
            ),
        };
        if self.source.name != *name {
            how += &format!(", and import with `--source {name}`");
        }
        let cause = format!("conflict: {}", clash.cause());
        if clash.kind == ClashKind::Renumbered {
            let in_mapping = format!("if the titles were wrong before, {overwrite}");
            return SheetRefusal::new(cause, "give each row the id that it had", in_mapping);
        }
        let in_mapping = format!(
            "{how}; if they are the same, import with `--source {}`, or {overwrite}",
            clash.source
        );
        SheetRefusal::new(cause, "if they are other items, give them other ids", in_mapping)
    }
}

fn with_remedy(error: Diagnostic, remedy: &str) -> Diagnostic {
    Diagnostic::error(&error.path, error.position, error.cause, remedy)
}
