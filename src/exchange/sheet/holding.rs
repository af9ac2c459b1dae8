//! Says which cells of a status column publish their rows, and which hold them back.

use std::collections::HashMap;

use super::mapping::{ColumnRule, ValueRule};
use crate::exchange::merge::Field;
use crate::model::Key;
use crate::model::terms::holding_words::{self, comparable};

/// What a cell of a column that is mapped to `status` does to its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Publish,
    Hold,
    /// Holds it until the day in its embargo column, or for good if that has none.
    Embargo,
}

impl Effect {
    pub const NAMED: [(&str, Self); 3] =
        [("publish", Self::Publish), ("hold", Self::Hold), ("embargo", Self::Embargo)];
}

/// The cells that a mapping lists. They match whatever their letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellLists {
    typed: Vec<(String, Effect)>,
    effects: HashMap<String, Effect>,
    /// For a column of the staff's remarks, the rule that keeps its cells below `private`.
    pub remarks: Option<Box<ValueRule>>,
}

impl CellLists {
    /// Empty lists for a column of the staff's remarks.
    pub fn for_remarks(column: &str) -> Self {
        let remarks = match ColumnRule::to(Field::plain(Key::Private)).for_column(column) {
            ColumnRule::Values(rule) => Some(Box::new(rule)),
            _ => None,
        };
        Self { remarks, ..Self::default() }
    }

    /// Lists the cell, unless it is listed already. Returns the effect that it has in the lists.
    pub fn add(&mut self, cell: &str, effect: Effect) -> Effect {
        *self.effects.entry(comparable(cell)).or_insert_with(|| {
            self.typed.push((cell.to_owned(), effect));
            effect
        })
    }

    /// `None` if the keeper has not said yet. Free remarks cannot all be listed, so an unlisted
    /// remark publishes its row unless its words suggest a restriction.
    pub fn effect(&self, cell: &str) -> Option<Effect> {
        let is_ordinary = || self.remarks.is_some() && !holding_words::in_statement(cell);
        let listed = self.effects.get(&comparable(cell)).copied();
        listed.or_else(|| is_ordinary().then_some(Effect::Publish))
    }

    pub fn has(&self, cell: &str) -> bool {
        self.effects.contains_key(&comparable(cell))
    }

    pub fn with(&self, wanted: Effect) -> impl Iterator<Item = &str> {
        self.typed.iter().filter(move |(_, effect)| *effect == wanted).map(|(cell, _)| &**cell)
    }
}
