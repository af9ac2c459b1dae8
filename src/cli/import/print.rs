//! Says what an import read and did, in plain text that also reads well in a workflow's summary.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::Path;

use indicatif::HumanCount;

use crate::base::diagnostic::Diagnostic;
use crate::base::text::{count, quote_within};
use crate::base::yaml;
use crate::exchange::question::{Question, QuestionKind};
use crate::exchange::sheet::{ColumnRead, ColumnUse, SheetReport, by_remedy};
use crate::model::settings::stand_ins::PLACEHOLDER;
use crate::model::{layout, settings};
use crate::say;

/// The most lines in a list, or in a group of errors with the same remedy. A dry run has no limit.
const MOST_LISTED: usize = 100;
const MOST_WARNINGS: usize = 5;
const MOST_NEW: usize = 20;
const MOST_RECORD_LINES: usize = 60;
const MOST_LINE: usize = 300;

pub fn report(sheet: &Path, report: &SheetReport) {
    tables(sheet, report);
    columns(report);
    if let Some(text) = &report.remarks.unsaved_mapping {
        let (path, text) = (report.remarks.mapping_path.display(), text.trim_end());
        say!("\nTo edit the mapping before the first import, save this as {path}:\n\n{text}");
    }
    if report.errors.is_empty() && report.questions.is_empty() {
        diagnostics(&report.warnings, most(report, MOST_WARNINGS));
        changes(report);
        summary(report);
    }
    diagnostics(&report.errors, most(report, MOST_LISTED));
    questions(report);
}

fn most(report: &SheetReport, usual: usize) -> usize {
    if report.dry_run { usize::MAX } else { usual }
}

fn tables(sheet: &Path, report: &SheetReport) {
    for table in &report.tables {
        let tab = table.tab.as_ref().map(|tab| format!("tab {} of ", yaml::scalar(tab)));
        say!(
            "Read {} from {}{}.",
            count(table.rows, "row"),
            tab.unwrap_or_default(),
            sheet.display()
        );
        if table.rows_above > 0 {
            let (row, above) = (table.header_row, count(table.rows_above, "row"));
            say!("The column names are in row {row}; left out {above} above them.");
        }
    }
    for name in &report.other_tabs {
        say!(
            "Left out the tab {}. To import it, add it to `tabs:` in the mapping.",
            yaml::scalar(name)
        );
    }
}

fn columns(report: &SheetReport) {
    let names: Vec<_> = report.columns.iter().map(|column| yaml::scalar(&column.name)).collect();
    let Some(width) = names.iter().map(|name| name.chars().count().min(40)).max() else { return };
    let (preset, path) = (report.preset, report.remarks.mapping_path.display());
    say!("\nColumns, read with the preset {preset} (to change one, edit {path} and import again):");
    for (column, name) in report.columns.iter().zip(names) {
        say!("  {name:width$}  {}", use_of_column(column, report));
    }
}

fn use_of_column(column: &ColumnRead, report: &SheetReport) -> String {
    match &column.rule {
        _ if report.undecided.contains(&column.name) => "undecided".into(),
        _ if column.usage == ColumnUse::NotStored => {
            "left out: anyone can read the archive's repository".into()
        }
        Some(rule) if column.is_id => format!("-> id, and {rule}"),
        Some(rule) => format!("-> {rule}"),
        None if column.is_id => "-> id".into(),
        None if column.is_empty => "empty".into(),
        None if report.left_out_unknown.contains(&column.name) => "left out: not known".into(),
        None => "left out".into(),
    }
}

fn samples(question: &Question) -> String {
    let shown: Vec<_> =
        question.samples.iter().take(3).map(|cell| quote_within(cell, 24)).collect();
    shown.join(" | ") + if question.samples.len() > shown.len() { " | …" } else { "" }
}

/// Lists what is undecided, and the two ways to decide it. Sample cells are shown only on a
/// terminal, because a workflow's log may be public.
pub fn questions(report: &SheetReport) {
    if report.undecided.is_empty() {
        return;
    }
    eprintln!("\nNo row is imported until these are decided:");
    for question in &report.questions {
        let mark = if question.may_hold { " (may decide what is published)" } else { "" };
        let shows_cells = io::stderr().is_terminal() || question.kind == QuestionKind::HiddenRows;
        let cells = if shows_cells { format!(": {}", samples(question)) } else { String::new() };
        eprintln!("  {}{mark}{cells}", yaml::scalar(&question.subject));
    }
    let path = report.remarks.mapping_path.display();
    let when = if report.dry_run { ", which an import without --dry-run writes" } else { "" };
    eprintln!("\nEdit {path}{when}, and import again. In place of `undecided`, write:");
    eprintln!("  ignore                                          to leave a column out");
    if !report.remarks.source_is_public {
        eprintln!("  private                                         to keep it for the staff");
    }
    eprintln!("  a key, such as subject or note                  to publish it");
    eprintln!(
        "  {{key: status, publish: [yes], hold: [no, \"\"]}}   to let its cells decide what is published"
    );
    if report.questions.iter().any(|question| question.kind == QuestionKind::HiddenRows) {
        eprintln!("  hold, or publish                                after `hidden_rows:`");
    }
    let but = match report.may_hold_back.is_empty() {
        true => "",
        false => ", except those that may decide what is published",
    };
    eprintln!("Or pass --leave-out-unknown to leave unknown columns out{but}.\n");
}

/// Prints the diagnostics in groups, so that each remedy is printed once, below its group.
fn diagnostics(all: &[Diagnostic], most: usize) {
    let groups = by_remedy(all);
    let (mut out, most_remedies) = (String::new(), most.max(MOST_LISTED));
    let unlisted: usize = groups.iter().skip(most_remedies).map(|(_, group)| group.len()).sum();
    for (remedy, group) in groups.into_iter().take(most_remedies) {
        let lines = group.iter().map(|each| {
            let (path, at) = (each.path.display(), each.position);
            let kind = if each.is_error() { "error" } else { "warning" };
            format!(
                "{path}:{}:{}: {kind}: {}",
                at.line,
                at.column,
                quote_within(&each.cause, MOST_LINE)
            )
        });
        let remedy = remedy.replace(char::is_control, " ");
        out += &format!("\n{}  help: {remedy}\n", listed(lines, "", most));
    }
    if unlisted > 0 {
        out += &format!("\nAnd {} more; --dry-run lists all.\n", HumanCount(unlisted as u64));
    }
    eprint!("{out}");
}

pub fn listed(
    lines: impl ExactSizeIterator<Item = impl Display>,
    indent: &str,
    most: usize,
) -> String {
    let more = lines.len().saturating_sub(most);
    let shown: String = lines.take(most).map(|line| format!("{indent}{line}\n")).collect();
    match more {
        0 => shown,
        more => {
            format!("{shown}{indent}and {} more; --dry-run lists all\n", HumanCount(more as u64))
        }
    }
}

fn changes(report: &SheetReport) {
    if let Some((path, text)) = &report.remarks.sample {
        say!("\nOne finished record, {path}:");
        // Staff-only fields are left out, because more people may be able to read a workflow's log
        // than the items.
        let public = text.lines().take_while(|line| !line.starts_with("private:"));
        for line in public.take(MOST_RECORD_LINES) {
            let indent = line.len() - line.trim_start_matches(' ').len();
            say!("  | {:indent$}{}", "", quote_within(line, MOST_LINE));
        }
    }
    let section = |title: &str, lines: &[String]| {
        if !lines.is_empty() {
            let lines = lines.iter().map(|line| quote_within(line, MOST_LINE));
            say!("\n{title}:\n{}", listed(lines, "  ", most(report, MOST_LISTED)).trim_end());
        }
    };
    if report.new.len() <= most(report, MOST_NEW) {
        section("New", &report.new);
    }
    let changed = report.changed.iter().map(|change| format!("{}: {}", change.path, change.fields));
    section("Changed", &changed.collect::<Vec<_>>());
    section("Held back until now, and to be published", &report.no_longer_held);
    section("Taken down", &report.taken_down);
    let (for_items, for_sheet) = report.settled.split_at(report.remarks.settled_for_items);
    section("Conflicts in which the item was kept", for_items);
    section("Conflicts in which the spreadsheet was taken", for_sheet);
    section("Left out by --leave-out-unknown", &report.left_out_unknown);
    section("Left out as comments", &report.comment_rows);
    let earlier = &report.gone[..report.gone.len() - report.newly_gone.len()];
    section(
        "Still published from an earlier version of the spreadsheet, but not in this one",
        earlier,
    );
    section("New collections", &report.new_sets);
}

fn summary(report: &SheetReport) {
    let lead =
        if report.dry_run { "Dry run, so nothing was written. It would be" } else { "Imported" };
    let numbers = [report.new.len(), report.changed.len(), report.unchanged];
    let [added, changed, unchanged] = numbers.map(|number| HumanCount(number as u64));
    say!("\n{lead}: {added} new, {changed} changed, {unchanged} unchanged.");
    if report.pages > 0 {
        say!("{} became pages of other rows.", count(report.pages, "row"));
    }
    if report.remarks.replaced_drafts > 0 {
        say!("Rows took the place of {}.", count(report.remarks.replaced_drafts, "empty draft"));
    }
    if report.joined > 0 {
        say!("{} joined items that were harvested.", count(report.joined, "row"));
    }
    if report.not_harvested > 0 {
        let rows = count(report.not_harvested, "row");
        say!(
            "Held back {rows} that the harvest did not have, as the old system may have hidden them."
        );
        if !report.remarks.source_is_public {
            say!("To publish one, delete the line `status: draft` in its item.");
        }
    }
    if report.held_back > 0 {
        say!("A status or an embargo holds back {}.", count(report.held_back, "row"));
    }
    if report.held_back + report.not_harvested > 0 && report.remarks.source_is_public {
        say!("Anyone can read this archive's repository, so their text was not written to it.");
        say!(
            "If it is private, put `source_is_private: true` in {}, and import again.",
            settings::FILE
        );
    }
    if report.remarks.lacks_rights && !report.new.is_empty() {
        say!(
            "No row has rights, which aggregators ask for. To give every item the same, put a line"
        );
        say!(
            "such as `rights: https://rightsstatements.org/vocab/InC/1.0/` in {}/_defaults.yaml.",
            layout::ITEMS
        );
    }
    if report.remarks.has_new_settings && report.imported {
        say!(
            "Wrote a first {}: fill in each {PLACEHOLDER} in it before you build.",
            settings::FILE
        );
    }
}
