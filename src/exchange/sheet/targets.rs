//! Works out which fields a table's columns can change, and which columns are mapped differently
//! than at the last import.

use super::Sheet;
use super::dates::{self, is_date};
use super::layout::ValueColumn;
use super::mapping::{Children, ColumnRule, MappedColumn, Mapping, name_of};
use super::reader::Table;
use crate::exchange::merge::history::{ColumnUse, History, Line};
use crate::exchange::merge::{Field, Target};
use crate::model::Key;

/// The targets in the order of fields, and the history's lines for how the columns are mapped.
pub fn of(
    table: &Table,
    sources: &[ValueColumn],
    sheet: &Sheet,
    history: &History,
) -> (Vec<Target>, Vec<String>) {
    let (mapping, mut targets, mut lines) = (&sheet.mapping, Vec::new(), Vec::new());
    // Mapping a deleted column to `ignore` takes its values out of the items. That is not done if
    // another missing column gave the same field, whose values would be lost too.
    let lacked = mapping.columns.iter().filter(|entry| table.column(&entry.name).is_none());
    let kept: Vec<_> = lacked.clone().filter_map(|it| Some(it.rule.field()?.to_string())).collect();
    let is_dropped = |entry: &&MappedColumn| {
        let before = history.column(&mapping.place("*", &entry.name));
        entry.rule == ColumnRule::Ignore
            && before.is_some_and(|before| !kept.iter().any(|other| other == before.field))
    };
    let dropped = lacked.filter(is_dropped).map(|entry| &entry.name);
    for column in table.columns.iter().map(|column| &column.name).chain(dropped) {
        let Some(rule) = mapping.rule(column) else { continue };
        let name = rule.field().map(|field| field.to_string()).unwrap_or_default();
        let source = sources.iter().find(|source| source.column.name == *column);
        let options = source.map_or_else(|| "whole".to_owned(), |source| options(source, mapping));
        // Sources may share a mapping, so each has its own line and notices a change of the mapping
        // once. A new source is compared with the one that was imported last.
        let places = [&sheet.source.name, "*"].map(|sheet| mapping.place(sheet, column));
        let before = places.iter().find_map(|place| history.column(place));
        let now = ColumnUse { field: &name, options: &options };
        let before = before.filter(|before| *before != now);
        let in_tab = place_in_tab(table, sheet, column).filter(|_| rule.guards_publication());
        let places = places.into_iter().chain(in_tab);
        lines.extend(places.map(|place| Line::Column { place: &place, rule: now }.text()));
        let target =
            |field, released| Target { remapped: before.is_some(), released, ..Target::new(field) };
        targets.extend(rule.field().map(|field| target(field, false)));
        targets.extend(
            before.and_then(|before| before.field.parse().ok()).map(|field| target(field, true)),
        );
        let also = match rule {
            ColumnRule::Status { keeps_access: true, .. } => Some(Key::AccessRights),
            ColumnRule::Parent { children: Children::Sets, .. } => Some(Key::Sets),
            _ => None,
        };
        targets.extend(also.map(|key| Target::new(Field::plain(key))));
        if let (ColumnRule::Status { .. }, Some(remarks)) = (rule, source) {
            targets.push(Target::new(remarks.rule.field.clone()));
        }
    }
    let finds_scans = mapping.scans_by_id == Some(true);
    targets.extend(finds_scans.then(|| Target::new(Field::plain(Key::File))));
    let may_hide_rows = mapping.hidden_rows.is_some() && table.tab.is_some();
    let may_hold = may_hide_rows
        || mapping.preset.hides_status(table)
        || !(mapping.held_parents.is_empty() && mapping.public_parents.is_empty());
    targets.extend(may_hold.then(|| Target::new(Field::plain(Key::Status))));
    targets.sort_by(|a, b| (&a.field, a.released).cmp(&(&b.field, b.released)));
    targets.dedup_by(|other, kept| {
        kept.remapped |= other.remapped && other.field == kept.field;
        other.field == kept.field
    });
    (targets, lines)
}

/// The history's key for a column of one tab. Tabs need not have the same columns, so each has its
/// own key.
pub fn place_in_tab(table: &Table, sheet: &Sheet, column: &str) -> Option<String> {
    let tab = table.tab.as_ref().filter(|_| sheet.tables.len() > 1)?;
    Some(sheet.mapping.place(&format!("[{}]", tab.escape_debug()), column))
}

/// Describes the rest of a column's rule, beside its field. Users' histories store these texts, so
/// the text for a rule must never change.
fn options(ValueColumn { rule, additions, .. }: &ValueColumn, mapping: &Mapping) -> String {
    let mut parts: Vec<_> =
        rule.separators.iter().map(|it| it.escape_default().to_string()).collect();
    if parts.is_empty() {
        parts.push("whole".into());
    }
    if is_date(rule.field.key) {
        parts.push(name_of(&dates::CHOICES, &rule.dates.unwrap_or(mapping.dates)).into());
    }
    parts.extend(rule.label.iter().map(|label| label.escape_debug().to_string()));
    parts.extend(additions.iter().map(|(column, _)| format!("+{}", column.name.to_lowercase())));
    parts.join(" ")
}
