//! Chooses the rule for a column that the mapping does not have yet, by the preset.

use std::collections::HashSet;

use super::rule::{Addition, ColumnRule, LINES, ValueRule};
use crate::exchange::merge::field::{Field, Label};
use crate::exchange::merge::history::Checksums;
use crate::exchange::sheet::heading::ColumnHeading;
use crate::exchange::sheet::holding::CellLists;
use crate::exchange::sheet::lookup::{Lookup, is_address};
use crate::exchange::sheet::notation::{self, CHECKSUM_COLUMN, ID_COLUMN};
use crate::exchange::sheet::preset::Preset;
use crate::exchange::sheet::reader::{Column, Table};
use crate::model::settings::web_address;
use crate::model::terms::holding_words;
use crate::model::{Detail, Key, details};

/// The cells of one column, in all the tables that have it.
pub struct Cells<'a> {
    pub tables: &'a [Table],
    pub column: &'a Column,
}

impl<'a> Cells<'a> {
    /// Columns of different tables that have the same name count as one.
    pub fn of_each_column(tables: &'a [Table]) -> impl Iterator<Item = Self> {
        let mut seen = HashSet::new();
        let columns = tables.iter().flat_map(|table| &table.columns);
        let columns = columns.filter(move |column| seen.insert(column.name.to_lowercase()));
        columns.map(move |column| Self { tables, column })
    }

    pub fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    pub fn all(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let name = &self.column.name;
        let places = self.tables.iter().filter_map(move |it| Some((it, it.column(name)?.index)));
        places.flat_map(|(table, index)| table.rows.iter().map(move |row| row.cell(index)))
    }

    pub fn filled(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.all().filter(|cell| !cell.is_empty())
    }
}

pub fn id_column<'a>(table: &'a Table, preset: &Preset) -> Option<&'a Column> {
    if preset.is_export() {
        // With ids from any other column, an export's rows would become new items.
        return table.own_column(ID_COLUMN);
    }
    let rank = |column: &Column| {
        let rank = preset.rank_as_id(&ColumnHeading::of(&column.heading))?;
        Some((table.cells(column.index).next().is_none(), rank))
    };
    let ranked = table.columns.iter().filter_map(|column| Some((rank(column)?, column)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, column)| column)
}

/// The first of the preset's rules for the column that fits its cells.
pub fn rule(cells: &Cells, preset: &Preset, lookup: &Lookup) -> ColumnRule {
    if let Some(field) = Field::labelled(&cells.column.heading).filter(|_| preset.is_export()) {
        return labelled_rule(field, cells);
    }
    let heading = ColumnHeading::of(&cells.column.heading);
    let own_name = [heading.key().map(|key| ColumnRule::to(Field::plain(key))).unwrap_or_default()];
    let rules = match heading.key() {
        Some(key) if preset.is_export() && is_exported(key, cells) => &own_name,
        _ => preset.rules(&heading).unwrap_or(&own_name),
    };
    let fitted = |rule: &ColumnRule| match rule {
        ColumnRule::Ignore => Some(ColumnRule::Ignore),
        // Brackets that hold no language may change the heading's meaning, as in `Title [not
        // public]`.
        _ if !heading.lang.is_empty() && details::language_tag(heading.lang).is_err() => None,
        ColumnRule::Values(rule) => {
            let field = Field::new(rule.field.key, heading.lang).ok()?;
            fitted_values(ValueRule { field, ..rule.clone() }, cells, preset, lookup)
        }
        _ if !heading.lang.is_empty() && !heading.typed.starts_with("dc.") => None,
        ColumnRule::Status { cells: lists, keeps_access } => Some(ColumnRule::Status {
            cells: Some(with_spellings(lists.clone()?, cells)?),
            keeps_access: *keeps_access,
        }),
        ColumnRule::Adds { addition: Addition::Detail(Detail::Transcript), .. } => {
            let is_file = |cell| mime_guess::from_path(cell).first().is_some();
            cells.filled().all(is_file).then(|| rule.clone())
        }
        rule => Some(rule.clone()),
    };
    rules.iter().find_map(fitted).unwrap_or_default()
}

/// The rule for an export's column such as `note: Size` or `private: Shelf`.
fn labelled_rule(field: Field, cells: &Cells) -> ColumnRule {
    let is_staff_only = field.key == Key::Private;
    let is_known = |other: &Field| {
        *other == field
            || other.key == Key::Note && field.label.as_ref().is_some_and(Label::is_none)
    };
    if !is_staff_only && !has_exported(cells, is_known) {
        return ColumnRule::Undecided;
    }
    let label = field.label.as_ref().filter(|_| is_staff_only).map(|it| it.spelled.clone());
    let separators = vec![notation::SEPARATOR.to_owned()];
    ColumnRule::Values(ValueRule { field, separators, dates: None, label, waits: false })
}

/// Whether the export itself wrote this column. The keeper may have added a column for her own
/// notes, which must not be published unasked.
fn is_exported(key: Key, cells: &Cells) -> bool {
    match key {
        Key::Status => false,
        Key::Note | Key::Coordinates => {
            has_exported(cells, |field| field.key == key && field.label.is_none())
        }
        _ => true,
    }
}

/// Whether an item had such a field when it was exported.
fn has_exported(cells: &Cells, is_meant: impl Fn(&Field) -> bool) -> bool {
    cells.tables.iter().any(|table| {
        let column = table.own_column(CHECKSUM_COLUMN);
        let mut sums = column.into_iter().flat_map(|column| table.cells(column.index));
        sums.any(|sums| Checksums::parse(sums).fields().any(|field| is_meant(&field)))
    })
}

/// Adds the column's other spellings of the listed words, such as `ja` for `yes`. `None` if some
/// cell is still in no list.
pub fn with_spellings(mut lists: CellLists, cells: &Cells) -> Option<CellLists> {
    for cell in cells.all() {
        if lists.effect(cell).is_none() {
            lists.add(cell, lists.effect(holding_words::usual_spelling(cell)?)?);
        }
    }
    Some(lists)
}

fn fitted_values(
    rule: ValueRule,
    cells: &Cells,
    preset: &Preset,
    lookup: &Lookup,
) -> Option<ColumnRule> {
    let (key, mut filled) = (rule.field.key, cells.filled());
    let may_be_day = |cell: &str| cell.len() > 3 && cell.contains(|c: char| c.is_ascii_digit());
    let fits = match key {
        _ if preset.is_export() => true,
        Key::Embargo => filled.all(|cell| may_be_day(cell) || holding_words::says_no(cell)),
        Key::Featured => filled.all(|cell| details::featured(cell).is_ok()),
        Key::Url => filled.clone().next().is_none() || filled.any(|it| web_address(it).is_ok()),
        _ => true,
    };
    fits.then(|| fitted_to_cells(rule, cells, preset, lookup))
}

/// Gives the rule the separators that the cells need, and `missing: wait` if they name files that
/// are not there yet.
pub fn fitted_to_cells(
    rule: ValueRule,
    cells: &Cells,
    preset: &Preset,
    lookup: &Lookup,
) -> ColumnRule {
    let (key, separators) = (rule.field.key, separators(&rule, preset, cells.filled()));
    let mut names = cells.filled().flat_map(|cell| notation::split(cell, &separators));
    let waits = matches!(key, Key::File | Key::Thumbnail)
        && !preset.is_export()
        && names.any(|name| !name.is_empty() && lookup.is_awaited(name));
    drop(names);
    ColumnRule::Values(ValueRule { separators, waits, ..rule })
}

/// Chooses where to split a column's cells. The rule's own separator is used only if the cells have
/// no other.
fn separators<'a>(
    rule: &ValueRule,
    preset: &Preset,
    cells: impl Iterator<Item = &'a str> + Clone,
) -> Vec<String> {
    use Key::{
        Advisor, Contributor, Coverage, Creator, Date, Description, File, Language, Note, Rights,
        Sets, Subject, Title, Type,
    };
    let key = rule.field.key;
    let element = key.element().unwrap_or(key);
    let is_list = matches!(
        element,
        Subject | Type | Language | Creator | Contributor | Advisor | Coverage | Date | Sets
    );
    let having = |mark: &str| {
        cells
            .clone()
            .filter(|cell| cell.contains(mark) && !(key == File && is_address(cell)))
            .count()
    };
    let marks = |marks: &[&str]| marks.iter().map(|mark| mark.to_string()).collect();
    match &preset.separators {
        _ if key.takes_one_value() => Vec::new(),
        // People often type several subjects with `;` between them, whatever separator their system
        // has.
        Some(_) if !preset.is_export() && key == Subject && having("|") == 0 && having(";") > 0 => {
            marks(&[";", LINES])
        }
        Some(own) if preset.splits_prose => own.clone(),
        _ if matches!(element, Title | Description | Note) => Vec::new(),
        Some(own) if element != Rights => own.clone(),
        _ if having("||") > 0 => marks(&["||"]),
        _ if having("^^") > 0 => marks(&["^^"]),
        _ if key == File => {
            ["|", ";", LINES].into_iter().filter(|it| having(it) > 0).map(String::from).collect()
        }
        _ if !is_list => Vec::new(),
        _ if having("|") > having(";") => marks(&["|", LINES]),
        _ if having(";") == 0 && !rule.separators.is_empty() => rule.separators.clone(),
        _ => marks(&[";", LINES]),
    }
}
