//! Turns values into the rows of a form, and the rows that come back into values.
//!
//! For the key `creator`, the form has a `creator` and a `creator.lang`, `creator.orcid` and so on
//! for each value. It also has one `was.creator`, a hash of the rows that were shown. Only a key
//! whose rows no longer have that hash counts as edited, and no other is ever written.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::archive::changes::Version;
use crate::archive::values::STAFF_NOTE;
use crate::base::diagnostic::Refusal;
use crate::base::xml::XmlText;
use crate::editor::Fields;
use crate::model::{Key, Value, details};

/// One value as it is typed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub text: String,
    /// One text for each of [`Key::details`], which may be empty.
    pub details: Vec<String>,
}

pub struct Edit {
    pub rows: Vec<Row>,
    /// The hash of the rows that were shown.
    pub was: String,
}

pub type Edits = BTreeMap<Key, Edit>;

/// The scans and the thumbnail are left to the panel beside the form.
pub fn keys() -> impl Iterator<Item = Key> {
    Key::ALL.iter().copied().filter(|key| !matches!(key, Key::File | Key::Thumbnail))
}

pub fn rows_of(values: &[Value], key: Key) -> Vec<Row> {
    let row = |value: &Value| {
        let details = key.details().iter().map(|it| value.detail(*it).unwrap_or_default());
        Row { text: value.text.to_string(), details: details.map(str::to_owned).collect() }
    };
    values.iter().filter(|value| value.key == key).map(row).collect()
}

pub fn hash(rows: &[Row]) -> String {
    Version::of(&serde_json::to_vec(rows).unwrap_or_default()).to_string()
}

/// The rows of each key that the form has sent, whether or not they were edited.
pub fn sent(form: &Fields) -> Edits {
    let edit = |key: Key| {
        let was = form.get(&format!("was.{}", key.name()))?.to_owned();
        Some((key, Edit { rows: typed_rows(form, key), was }))
    };
    keys().filter_map(edit).collect()
}

fn typed_rows(form: &Fields, key: Key) -> Vec<Row> {
    let row = |text: &str| Row { text: text.trim().to_owned(), details: Vec::new() };
    let mut rows: Vec<_> = form.all(key.name()).map(row).collect();
    for detail in key.details() {
        let name = format!("{}.{}", key.name(), detail.name());
        let mut texts = form.all(&name);
        for row in &mut rows {
            row.details.push(texts.next().unwrap_or_default().trim().to_owned());
        }
    }
    rows.retain(|row| !row.text.is_empty());
    rows
}

impl Edit {
    pub fn is_changed(&self) -> bool {
        hash(&self.rows) != self.was
    }
}

impl Row {
    pub fn blank(key: Key) -> Self {
        Self { text: String::new(), details: vec![String::new(); key.details().len()] }
    }

    pub fn to_value(&self, key: Key) -> Result<Value, Refusal> {
        let mut parsed = Vec::new();
        for (&detail, text) in key.details().iter().zip(&self.details) {
            let text = if key == Key::Private && text.is_empty() { STAFF_NOTE } else { text };
            if !text.is_empty() {
                parsed.push((detail, details::parse(detail, text)?));
            }
        }
        Ok(Value::new(key, XmlText::new(&self.text)?).with_details(parsed))
    }
}
