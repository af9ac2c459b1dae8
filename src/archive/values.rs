//! Reads the values of one item file or `_defaults.yaml`.

use super::mistakes;
use super::policy::holds;
use crate::base::diagnostic::{Faults, Position};
use crate::base::xml::XmlText;
use crate::base::yaml::{self, Fields, Kind, Node, Pair};
use crate::model::terms::holding_words;
use crate::model::{Detail, Key, Value, details};

/// The label of text that stands below `private` without one.
pub const STAFF_NOTE: &str = "staff note";

/// What one file says, before defaults are added and meanings are checked.
#[derive(Clone, Debug, Default)]
pub struct ItemFile {
    /// In the order of [`Key`].
    pub values: Vec<Value>,
    /// The labelled texts below `private`, as values of [`Key::Private`]. They are kept apart from
    /// `values` because only imports, exports and edits may see them.
    pub staff: Vec<Value>,
    /// Where `private` stands, if it holds anything.
    pub private: Option<Position>,
    /// Whether it says `private: yes`. That is not a note, but makes the item a draft.
    pub is_marked_private: bool,
}

impl ItemFile {
    /// All that an import or an edit can change, in the order of [`Key`]. Never publish these.
    pub fn into_editable(mut self) -> Vec<Value> {
        self.values.append(&mut self.staff);
        self.values
    }
}

/// `None` if the text is not YAML.
pub fn read(text: &str, faults: &mut Faults) -> Option<ItemFile> {
    let document = yaml::parse(text, faults)?;
    let mut file = ItemFile { values: Vec::with_capacity(24), ..ItemFile::default() };
    let mut seen: Vec<(Key, Position)> = Vec::with_capacity(16);
    let pairs = document.pairs("title: Mill bridge", faults);
    mistakes::indented_holds(text, pairs, faults);
    for pair in pairs {
        let Some(key) = Key::from_name(&pair.key) else {
            let remedy = mistakes::unknown_key_remedy(&pair.key);
            faults.add(pair.at, format!("`{}` is not a key of an item", pair.key), remedy);
            continue;
        };
        if let Some((_, first)) = seen.iter().find(|(other, _)| *other == key) {
            yaml::repeated_key(key.name(), *first, pair.at, faults);
            continue;
        }
        seen.push((key, pair.at));
        if key != Key::Private {
            mistakes::list_without_dashes(key, pair, text, faults);
            read_key(key, &pair.value, &mut file.values, faults);
        } else if !pair.value.is_empty() && !says(&pair.value, holding_words::says_no) {
            file.private = Some(pair.at);
            file.is_marked_private = says(&pair.value, holding_words::says_private);
            if !file.is_marked_private {
                file.staff = staff_fields(&pair.value);
            }
        }
    }
    if file.is_marked_private
        && let Some(at) = file.private
        && let Ok(draft) = XmlText::new("draft")
    {
        file.values.push(Value { at, ..Value::new(Key::Status, draft) });
        holds::keep_strictest(&mut file.values);
    }
    file.values.sort_by_key(|value| value.key);
    Some(file)
}

fn staff_fields(private: &Node) -> Vec<Value> {
    let Kind::Map(pairs) = &private.kind else {
        return staff_field(STAFF_NOTE, private).unwrap_or_default();
    };
    pairs.iter().filter_map(|pair| staff_field(&pair.key, &pair.value)).flatten().collect()
}

/// `None` unless the node is one text or a list of texts. Anything may stand below `private`, so
/// other shapes are no fault.
pub(super) fn staff_field(label: &str, node: &Node) -> Option<Vec<Value>> {
    let label = XmlText::new(label).ok().filter(|label| !label.is_empty())?;
    let value = |entry: &Node| {
        let Kind::Text { text, .. } = &entry.kind else { return None };
        let value = Value::new(Key::Private, XmlText::new(text.as_ref()).ok()?);
        Some(Value { at: entry.at, ..value }.with_details([(Detail::Label, label.clone())]))
    };
    let mut values: Vec<_> = node.entries().iter().map(value).collect::<Option<_>>()?;
    values.retain(|value| !value.text.is_empty());
    Some(values)
}

fn says(node: &Node, is_meant: fn(&str) -> bool) -> bool {
    matches!(&node.kind, Kind::Text { text, .. } if is_meant(text.trim()))
}

fn read_key(key: Key, node: &Node, values: &mut Vec<Value>, faults: &mut Faults) {
    mistakes::doubtful_brackets(key, node, faults);
    let before = values.len();
    for entry in node.entries() {
        values.extend(match &entry.kind {
            Kind::Map(pairs) if !key.details().is_empty() => detailed(key, entry.at, pairs, faults),
            _ => entry
                .text(key.name(), faults)
                .map(|text| Value { at: entry.at, ..Value::new(key, text) }),
        });
    }
    if let Some(second) = values.get(before + 1).filter(|_| key.takes_one_value()) {
        faults.add(second.at, format!("`{}` takes one value", key.name()), "keep only one");
    }
}

/// Reads `{value: ..., lang: ...}`.
fn detailed(key: Key, at: Position, pairs: &[Pair], faults: &mut Faults) -> Option<Value> {
    let mut names = vec![key.value_name()];
    names.extend(key.details().iter().map(|detail| detail.name()));
    let fields = Fields::new(pairs, &names, &format!("`{}`", key.name()), faults);
    let details = key.details().iter().filter_map(|&detail| {
        Some((detail, fields.one(detail.name(), faults, |text| details::parse(detail, text))?))
    });
    let details: Box<[_]> = details.collect();
    if fields.get(names[0]).is_none() && !details.is_empty() {
        let remedy = format!("add `{}: ...`", names[0]);
        faults.add(at, format!("this `{}` has no `{}`", key.name(), names[0]), remedy);
    }
    let main = fields.get(names[0])?;
    Some(
        Value { at: main.at, ..Value::new(key, main.text(names[0], faults)?) }
            .with_details(details),
    )
}
