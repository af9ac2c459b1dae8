//! Works out each row's parent, such as the album that a page belongs to.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::candidates::Translations;
use super::layout::TableLayout;
use super::mapping::Children;
use super::reader::Row;
use super::refusal::SheetRefusal;
use crate::base::diagnostic::{Diagnostic, Refusal};
use crate::base::text::{natural_key, quote};
use crate::base::yaml;
use crate::exchange::merge::ExistingItem;
use crate::exchange::merge::field::composed;
use crate::model::Key;

/// A row may have a parent, a grandparent and so on, up to this many.
const MOST_ANCESTORS: usize = 30;

/// A row, with the layout of the table that it is in.
pub type PlacedRow<'a> = (&'a TableLayout<'a>, &'a Row);

#[derive(Clone, Copy)]
pub enum Parent<'a> {
    Row(usize),
    /// An item of the archive that has no row in this spreadsheet.
    Item(&'a ExistingItem),
}

/// A row is named by its index among all the rows of the spreadsheet.
#[derive(Default)]
pub struct Families<'a> {
    /// The row that has each id. If a page repeats its parent's id, this is the parent.
    pub by_id: HashMap<&'a str, usize>,
    /// The row that has each alias. Some systems name a parent by another column than its id, such
    /// as AtoM's slug.
    by_alias: HashMap<&'a str, usize>,
    pub translations: Translations,
    parents: HashMap<usize, Parent<'a>>,
    /// The children of each row, in the order of pages.
    children: HashMap<usize, Vec<usize>>,
    with_held_parent: HashSet<usize>,
    /// The cells that name a parent of which nothing is known.
    pub unknown_parents: BTreeSet<&'a str>,
    /// For each album that has pages here but no row, its pages in order. The key is the album's
    /// id.
    pub later_pages: BTreeMap<&'a str, Vec<usize>>,
}

impl<'a> Families<'a> {
    /// `ids` has each row's id, which is empty if the row has none.
    pub fn of(rows: &[PlacedRow<'a>], ids: &'a [String], errors: &mut Vec<Diagnostic>) -> Self {
        let translations = Translations::of(rows, ids);
        // The cells that name a row's parent. Any of its translations may have them.
        let cells = |at: usize| {
            let all = std::iter::once(at).chain(translations.of_row(at).iter().copied());
            let cells = all.map(|at| rows[at]).flat_map(|(layout, row)| {
                let columns = layout.parent_columns.iter();
                columns.map(move |it| (*it, layout.unless_filler(row.cell(it.index))))
            });
            cells.filter(|(_, cell)| !cell.is_empty()).collect::<Vec<_>>()
        };
        let originals = (0..rows.len()).filter(|at| !translations.has(*at));
        let (tops, parts): (Vec<_>, Vec<_>) = originals.partition(|at| cells(*at).is_empty());
        let all = tops.iter().chain(&parts).rev().copied();
        let by_id = all.clone().map(|at| (ids[at].as_str(), at));
        let by_alias = all.map(|at| {
            let (layout, row) = rows[at];
            (layout.cell_in(row, layout.mapping.preset.parents_also_named_by.as_deref()), at)
        });
        let mut families = Self {
            by_id: by_id.filter(|(id, _)| !id.is_empty()).collect(),
            by_alias: by_alias.filter(|(alias, _)| !alias.is_empty()).collect(),
            ..Self::default()
        };

        let mut outline = Vec::new();
        for &at in &parts {
            let ((layout, row), cells) = (rows[at], cells(at));
            let (column, cell) = cells[0];
            let found = || cells.iter().find_map(|(_, cell)| families.named(cell, layout));
            let parent = match (column.by_depth, found()) {
                (true, _) => in_outline(at, cell, &mut outline).map_err(SheetRefusal::from),
                (_, Some(Parent::Row(own))) if own == at => Ok(None),
                (_, Some(parent)) => Ok(Some(parent)),
                (_, None) => families.note_unknown_parent(
                    at,
                    cells.iter().map(|it| it.1),
                    layout,
                    column.children,
                ),
            };
            match parent {
                Ok(parent) => families.parents.extend(parent.map(|parent| (at, parent))),
                Err(refusal) => errors.push(layout.table.error(row, column.index, refusal)),
            }
        }
        families.translations = translations;
        for &at in &parts {
            let (layout, row) = rows[at];
            if families.ancestors(at).nth(MOST_ANCESTORS).is_some() {
                let cause = format!(
                    "its parents lead round in a circle, or are more than {MOST_ANCESTORS}"
                );
                let refusal = Refusal::new(cause, "empty this cell in the album's own row");
                errors.push(layout.table.error(
                    row,
                    layout.parent.map_or(0, |it| it.index),
                    refusal,
                ));
                families.parents.remove(&at);
            } else if let Some(Parent::Row(parent)) = families.parents.get(&at) {
                families.children.entry(*parent).or_default().push(at);
            } else if let Some(Parent::Item(album)) = families.parents.get(&at)
                && families.is_page(at, rows[at])
            {
                families.later_pages.entry(&album.id).or_default().push(at);
            }
        }
        for children in families.children.values_mut().chain(families.later_pages.values_mut()) {
            children.sort_by_cached_key(|at| {
                let (layout, row) = rows[*at];
                let number = layout.order_column.map_or("", |column| row.cell(column));
                (number.is_empty(), natural_key(number))
            });
        }
        families
    }

    fn named(&self, cell: &str, layout: &TableLayout<'a>) -> Option<Parent<'a>> {
        let id = format!("{}{}", layout.mapping.id_prefix, composed(cell));
        let row = self.by_id.get(id.as_str()).or(self.by_alias.get(cell));
        row.map(|at| Parent::Row(*at)).or_else(|| layout.lookup.item(&id).map(Parent::Item))
    }

    /// Notes a row whose parent is neither in the spreadsheet nor in the archive.
    fn note_unknown_parent(
        &mut self,
        at: usize,
        cells: impl Iterator<Item = &'a str> + Clone,
        layout: &TableLayout,
        children: Children,
    ) -> Result<Option<Parent<'a>>, SheetRefusal> {
        let (mapping, cell) = (layout.mapping, cells.clone().last().unwrap_or_default());
        let is_in = |list: &[String]| cells.clone().any(|cell| list.iter().any(|it| it == cell));
        if cell.contains(['|', ';']) {
            let cause =
                format!("`{}` names several parents, and a row can have one parent", quote(cell));
            return Err(Refusal::new(cause, "keep one of them in this cell").into());
        } else if is_in(&mapping.held_parents) {
            self.with_held_parent.insert(at);
        } else if children != Children::Items && !is_in(&mapping.public_parents) {
            self.unknown_parents.insert(cell);
            let line = format!("public_parents: {}", yaml::quoted(&quote(cell)));
            return Err(SheetRefusal::new(
                format!(
                    "no row has the id `{}`, so it is not known whether this part of it is public",
                    quote(cell)
                ),
                "add the parent's row, or correct or empty this cell",
                format!(
                    "{}, or with `held_parents` to make drafts of its parts",
                    mapping.how_to_set(&line)
                ),
            ));
        }
        Ok(None)
    }

    /// Whether one of the row's ancestors is listed in the mapping's `held_parents`.
    pub fn is_below_held_parent(&self, at: usize) -> bool {
        let top = match self.ancestors(at).last() {
            Some(Parent::Row(top)) => top,
            _ => at,
        };
        self.with_held_parent.contains(&top)
    }

    /// The row's parent, then its grandparent, and so on.
    pub fn ancestors(&self, at: usize) -> impl Iterator<Item = Parent<'a>> {
        std::iter::successors(self.parents.get(&at).copied(), |parent| match parent {
            Parent::Row(at) => self.parents.get(at).copied(),
            Parent::Item(_) => None,
        })
    }

    pub fn children(&self, at: usize) -> &[usize] {
        self.children.get(&at).map_or(&[], Vec::as_slice)
    }

    /// A row that has a parent and a title, but no file, is not a page. It stays an item.
    pub fn is_page(&self, at: usize, (layout, row): PlacedRow) -> bool {
        layout.parent.is_some_and(|column| column.children == Children::Pages)
            && self.parents.contains_key(&at)
            && (layout.has_cell(row, Key::File) || !layout.has_cell(row, Key::Title))
    }
}

/// Finds a row's parent from its level in an outline. `outline` has the latest row of each level.
fn in_outline<'a>(
    at: usize,
    cell: &str,
    outline: &mut Vec<usize>,
) -> Result<Option<Parent<'a>>, Refusal> {
    let level = cell.parse().ok().filter(|level| (1..=outline.len() + 1).contains(level));
    let Some(level) = level else {
        let cause = format!("`{}` is not a level from 1 to {}", quote(cell), outline.len() + 1);
        return Err(Refusal::new(cause, "give a part the level of its parent above it, plus one"));
    };
    outline.truncate(level - 1);
    let parent = outline.last().map(|parent| Parent::Row(*parent));
    outline.push(at);
    Ok(parent)
}
