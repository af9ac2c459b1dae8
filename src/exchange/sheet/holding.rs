//! Rows that are held back: the cells that say so.

use std::collections::HashMap;

use crate::model::terms::holding_words::comparable;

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
}

impl CellLists {
    /// Returns the effect that the cell has now, which is the one that it was given first.
    pub fn add(&mut self, cell: &str, effect: Effect) -> Effect {
        *self.effects.entry(comparable(cell)).or_insert_with(|| {
            self.typed.push((cell.to_owned(), effect));
            effect
        })
    }

    pub fn effect(&self, cell: &str) -> Option<Effect> {
        self.effects.get(&comparable(cell)).copied()
    }

    pub fn with(&self, wanted: Effect) -> impl Iterator<Item = &str> {
        self.typed.iter().filter(move |(_, effect)| *effect == wanted).map(|(cell, _)| &**cell)
    }
}
