//! A map whose keys are known beforehand.

use super::{Node, Pair, repeated_key, same_key};
use crate::base::diagnostic::{Faults, Position, Refusal, closest, remedy_with_guess};

pub struct Fields<'n, 'a>(Vec<(&'static str, &'n Pair<'a>)>);

impl<'n, 'a> Fields<'n, 'a> {
    /// Reports each key that is not `known`, or that stands twice. `owner` completes the message
    /// "... is not a key of", as "a collection" does.
    pub fn new(
        pairs: &'n [Pair<'a>],
        known: &[&'static str],
        owner: &str,
        faults: &mut Faults,
    ) -> Self {
        Self::with_repeatable(pairs, known, &[], owner, faults)
    }

    /// As [`Self::new`], but the lists named in `repeatable` may be given in several parts.
    pub fn with_repeatable(
        pairs: &'n [Pair<'a>],
        known: &[&'static str],
        repeatable: &[&str],
        owner: &str,
        faults: &mut Faults,
    ) -> Self {
        let mut fields = Self(Vec::new());
        for pair in pairs {
            let Some(name) = known.iter().find(|name| same_key(&pair.key, name)) else {
                let quotes = "put text that has a colon, a comma or braces in quotes";
                let remedy = match closest(&pair.key, known.iter().copied()) {
                    guess @ Some(_) => remedy_with_guess(guess, quotes),
                    None => format!("{quotes}; the keys here are {}", known.join(", ")),
                };
                faults.add(pair.at, format!("`{}` is not a key of {owner}", pair.key), remedy);
                continue;
            };
            match fields.get(name).filter(|_| !repeatable.contains(name)) {
                Some(first) => repeated_key(name, first.at, pair.at, faults),
                None => fields.0.push((name, pair)),
            }
        }
        fields
    }

    pub fn get(&self, key: &str) -> Option<&'n Node<'a>> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, pair)| &pair.value)
    }

    pub fn entries(&self, key: &str) -> impl Iterator<Item = &'n Node<'a>> {
        let parts = self.0.iter().filter(move |(name, _)| *name == key);
        parts.flat_map(|(_, pair)| pair.value.entries())
    }

    pub fn positions(&self) -> Vec<(&'static str, Position)> {
        self.0.iter().map(|(name, pair)| (*name, pair.at)).collect()
    }

    /// Whether the key is missing or has nothing after it.
    pub fn lacks(&self, key: &str) -> bool {
        self.get(key).is_none_or(Node::is_empty)
    }

    /// The key's one value. `None` if it is missing or empty, or if a fault was noted.
    pub fn one<T>(
        &self,
        key: &str,
        faults: &mut Faults,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Option<T> {
        self.get(key)?.parsed(key, faults, parse)
    }

    /// The key's values, whether it has one or a list. Those that are refused are noted as faults.
    pub fn many<T>(
        &self,
        key: &str,
        faults: &mut Faults,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Vec<T> {
        self.entries(key).filter_map(|entry| entry.parsed(key, faults, &parse)).collect()
    }
}
