//! The collections that the settings declare, and the rules by which they take in items.

use std::collections::{BTreeMap, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::{Sort, syntax};
use crate::base::diagnostic::{Faults, Position, suggest};
use crate::base::xml::XmlText;
use crate::base::yaml::{self, Fields, Kind, Node};
use crate::model::oai::SetSpec;
use crate::model::terms::access::Access;
use crate::model::{Key, Value};

#[derive(Clone, Debug)]
pub struct Set {
    pub name: XmlText,
    pub description: Option<XmlText>,
    /// The id of the item whose picture stands for the collection, and where the settings give it.
    pub cover: Option<(XmlText, Position)>,
    pub sort: Option<Sort>,
    /// The conditions of `match`, one for each key. An item must meet all of them, and meets one by
    /// having any of its values.
    rule: Vec<Vec<Wanted>>,
    pub at: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Wanted {
    /// A text, in the form that [`folded`] gives.
    Folded(Key, String),
    /// A level of access, in any of its spellings.
    Level(&'static Access),
}

impl Wanted {
    fn new(key: Key, text: &str) -> Self {
        match Access::named(text, key) {
            Some(level) if key == Key::AccessRights => Self::Level(level),
            _ => Self::Folded(key, folded(text).collect()),
        }
    }
}

impl Set {
    fn unnamed(spec: &SetSpec, at: Position) -> Self {
        let name = XmlText::new(spec.last_part()).unwrap_or_default();
        Self { name, description: None, cover: None, sort: None, rule: Vec::new(), at }
    }
}

/// The collections' rules, indexed by the values that they look for, so that an item is tested only
/// against the rules that it might match.
pub struct SetRules<'a> {
    keys: Vec<Key>,
    /// A rule is listed under the values of just one of its conditions: the one that fewest rules
    /// share.
    by_value: HashMap<&'a Wanted, Vec<(&'a SetSpec, &'a Set)>>,
}

impl<'a> SetRules<'a> {
    pub fn of(sets: &'a BTreeMap<SetSpec, Set>) -> Self {
        let mut uses: HashMap<&Wanted, usize> = HashMap::new();
        for wanted in sets.values().flat_map(|set| set.rule.iter().flatten()) {
            *uses.entry(wanted).or_default() += 1;
        }
        let mut by_value: HashMap<_, Vec<_>> = HashMap::new();
        for (spec, set) in sets {
            let commonness =
                |condition: &&Vec<Wanted>| condition.iter().map(|one| uses[one]).sum::<usize>();
            for wanted in set.rule.iter().min_by_key(commonness).into_iter().flatten() {
                by_value.entry(wanted).or_default().push((spec, set));
            }
        }
        let key = |wanted: &&Wanted| match wanted {
            Wanted::Folded(key, _) => *key,
            Wanted::Level(_) => Key::AccessRights,
        };
        let mut keys: Vec<_> = uses.keys().map(key).collect();
        keys.sort();
        keys.dedup();
        Self { keys, by_value }
    }

    /// The collections whose rules match an item with these values. One may be listed more than
    /// once.
    pub fn matching(&self, values: &[Value]) -> Vec<SetSpec> {
        let mut offered = Vec::new();
        for &key in &self.keys {
            // An element's rule also looks at the terms that fall back to it.
            let values =
                values.iter().filter(|value| value.key == key || value.key.element() == Some(key));
            offered.extend(values.map(|value| Wanted::Folded(key, folded(&value.text).collect())));
        }
        if self.keys.contains(&Key::AccessRights) {
            offered.extend(Access::among(values).map(Wanted::Level));
        }
        let holds = |condition: &Vec<Wanted>| condition.iter().any(|one| offered.contains(one));
        let candidates = offered.iter().filter_map(|value| self.by_value.get(value)).flatten();
        candidates
            .filter(|(_, set)| set.rule.iter().all(holds))
            .map(|(spec, _)| (*spec).clone())
            .collect()
    }
}

/// The text's letters, whatever their case and however their accents are stored.
fn folded(text: &str) -> impl Iterator<Item = char> {
    text.nfd().flat_map(char::to_lowercase)
}

pub fn read(node: &Node, faults: &mut Faults) -> BTreeMap<SetSpec, Set> {
    let mut sets: BTreeMap<SetSpec, Set> = BTreeMap::new();
    for pair in node.pairs("photos: Photographs", faults) {
        let Some(spec) = faults.accept(pair.at, pair.key.parse::<SetSpec>()) else { continue };
        let mut set = Set::unnamed(&spec, pair.at);
        if let Kind::Map(pairs) = &pair.value.kind {
            let keys = ["name", "description", "cover", "sort", "match"];
            let fields = Fields::new(pairs, &keys, "a collection", faults);
            let text = |text: &str| XmlText::new(text);
            set.name = fields.one("name", faults, text).unwrap_or(set.name);
            set.description = fields.one("description", faults, text);
            set.cover = fields.one("cover", faults, text).zip(fields.get("cover").map(|it| it.at));
            set.sort = fields.one("sort", faults, syntax::sort);
            set.rule = fields.get("match").map(|node| read_rule(node, faults)).unwrap_or_default();
        } else {
            set.name = pair.value.text(&pair.key, faults).unwrap_or(set.name);
        }
        if let Some(first) = sets.insert(spec, set) {
            yaml::repeated_key(&pair.key, first.at, pair.at, faults);
        }
    }
    let declared: Vec<_> = sets.iter().map(|(spec, set)| (spec.clone(), set.at)).collect();
    for (spec, at) in declared {
        for parent in std::iter::successors(spec.parent(), SetSpec::parent) {
            sets.entry(parent).or_insert_with_key(|parent| Set::unnamed(parent, at));
        }
    }
    sets
}

fn read_rule(node: &Node, faults: &mut Faults) -> Vec<Vec<Wanted>> {
    let mut rule = Vec::new();
    for pair in node.pairs("type: Thesis", faults) {
        let Some(key) = Key::from_name(&pair.key).filter(|key| key.is_content()) else {
            let names = Key::ALL.iter().filter(|key| key.is_content()).map(|key| key.name());
            let remedy = suggest(&pair.key, names, "name a key that describes items, such as type");
            faults.add(pair.at, format!("a collection cannot match on `{}`", pair.key), remedy);
            continue;
        };
        if pair.value.is_empty() {
            let remedy = format!("write the value to look for after `{}:`", pair.key);
            faults.add(pair.at, "this rule has nothing to match", remedy);
        }
        let texts = pair.value.entries().iter().filter_map(|entry| entry.text(key.name(), faults));
        rule.push(texts.map(|text| Wanted::new(key, &text)).collect());
    }
    rule
}
