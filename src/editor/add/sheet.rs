//! The page of one dropped spreadsheet: its questions, the result of their answers, and the import.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::dropped_sheets::DroppedSheet;
use super::{problems, questions, result};
use crate::archive::changes;
use crate::base::error::{Error, Result};
use crate::editor::{Fields, Request, Response, words};
use crate::exchange::sheet::{self, ImportOptions, Rehearsal};

const TEMPLATE: &str = "add-sheet.html";

pub fn show(request: &Request) -> Result<Response> {
    let sheet = DroppedSheet::find(request.root(), request.query.text("sheet"))?;
    let rehearsal = rehearse(request, &sheet, &request.query);
    request.render(TEMPLATE, page(request, &sheet, &request.query, rehearsal)?)
}

/// Shows what the answers would do. If the user has seen that and pressed Import, it imports the
/// spreadsheet.
pub fn submit(request: &Request) -> Result<Response> {
    let (root, form) = (request.root(), &request.form);
    let sheet = DroppedSheet::find(root, form.text("sheet"))?;
    let rehearsal = rehearse(request, &sheet, form);
    let (Some(seen), Ok(Rehearsal { answers, .. })) = (form.get("import"), &rehearsal) else {
        return request.render(TEMPLATE, page(request, &sheet, form, rehearsal)?);
    };

    let options = ImportOptions { expected_outcome: Some(seen.to_owned()), ..options(form) };
    let earlier_change = changes::latest(root);
    let description = words::filled("add_change", context! { name => &sheet.name });
    let import = || sheet::import(root, &sheet.path(), &options, answers);
    let report = match changes::record(root, &description, import) {
        Ok(report) if report.imported => report,
        refused => {
            let failure = refused.as_ref().err().map(|error| request.explain(error));
            let page = page(request, &sheet, form, rehearsal)?;
            let is_outdated = refused.is_ok();
            return request.refuse(TEMPLATE, context! { is_outdated, refusal => failure, ..page });
        }
    };

    // An import that has changed nothing must not offer to undo the change before it.
    let change = Some(changes::latest(root)).filter(|it| *it != earlier_change).unwrap_or_default();
    let (new, changed) = (report.new.len(), report.changed.len());
    let mut notice = words::filled("add_imported", context! { name => &sheet.name, new, changed });
    let awaited = report.outcome.map(|outcome| outcome.awaited_scans).unwrap_or_default();
    let mut next = String::from("/");
    if !awaited.is_empty() {
        notice += &format!(" {}", words::filled("add_now_drop", context! { n => awaited.len() }));
        next = "/add".into();
    }
    sheet.note_import(root, report.remarks.source, awaited)?;
    if let Some(waiting) = DroppedSheet::with_arrived_scans(root)? {
        next = waiting.address();
    }
    request.redirect_with_undo(&next, &notice, &change)
}

fn options(fields: &Fields) -> ImportOptions {
    let ask_again = !fields.text("again").is_empty();
    ImportOptions { can_ask: true, with_outcome: true, ask_again, ..ImportOptions::default() }
}

fn rehearse(request: &Request, sheet: &DroppedSheet, fields: &Fields) -> Result<Rehearsal> {
    let chosen = questions::Chosen::of(&request.form);
    sheet::rehearse(request.root(), &sheet.path(), &options(fields), |question| chosen.to(question))
}

fn page(
    request: &Request,
    sheet: &DroppedSheet,
    fields: &Fields,
    rehearsal: Result<Rehearsal>,
) -> Result<Value> {
    let common = context! {
        sheet => sheet.number.to_string(),
        name => &sheet.name,
        was_waiting => !sheet.awaited_scans.is_empty(),
        again => options(fields).ask_again,
    };
    let rehearsal = match rehearsal {
        Ok(rehearsal) => rehearsal,
        Err(Error::Faults(mut faults)) => {
            faults.retain(|fault| fault.is_error());
            return Ok(context! { errors => problems::shown(request, &faults, None), ..common });
        }
        Err(other) => return Err(other),
    };
    let (report, snapshot) = (&rehearsal.report, request.snapshot()?);
    let mapping = Some(report.remarks.mapping_path.as_path());
    let is_answered = request.form.has("sheet") || rehearsal.questions.is_empty();
    Ok(context! {
        tables => Serde(&report.tables),
        other_tabs => report.other_tabs.join(", "),
        questions => questions::shown(request, &snapshot, &rehearsal),
        errors => problems::shown(request, &report.errors, mapping),
        warnings => problems::shown(request, &report.warnings, mapping),
        result => result::shown(&snapshot, report),
        is_answered,
        ..common
    })
}
