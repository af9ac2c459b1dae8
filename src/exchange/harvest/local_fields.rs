//! Presents the fields outside Dublin Core as a spreadsheet, so that the keeper decides them as she
//! does columns.

use std::collections::{BTreeMap, HashMap};

use super::record::SourceRecord;
use crate::base::error::{Error, Result};
use crate::base::text::{count, quote};
use crate::base::xml::XmlText;
use crate::exchange::merge::Destination;
use crate::exchange::sheet::Sheet;
use crate::model::settings::web_address;
use crate::model::{Key, Value};

/// As many as a spreadsheet may have columns.
const MOST_FIELDS: usize = 1000;

/// Stands between the values of one cell.
const JOINT: &str = "||";

pub struct LocalFields {
    pub sheet: Sheet,
    /// For each row, the place of its record.
    places: Vec<usize>,
}

impl LocalFields {
    /// `None` if the records have none. `name` is that of the mapping.
    pub fn of<'a>(
        records: impl Iterator<Item = (usize, &'a SourceRecord)>,
        archive: &Destination,
        name: &str,
    ) -> Result<Option<Self>> {
        let (mut columns, mut names) = (HashMap::new(), Vec::new());
        let (mut places, mut rows) = (Vec::new(), Vec::new());
        for (place, record) in records {
            let Some((_, best)) = record.content.as_ref().and_then(|it| it.best()) else {
                continue;
            };
            let mut row: Vec<String> = Vec::new();
            for (name, text) in &best.local {
                let column = *columns.entry(name.to_lowercase()).or_insert_with(|| {
                    names.push(name.clone());
                    names.len() - 1
                });
                if column == MOST_FIELDS {
                    return Err(Error::Failed(format!(
                        "the records have more than {MOST_FIELDS} fields outside Dublin Core: \
                         import them with `--format oai_dc`"
                    )));
                }
                row.resize(row.len().max(column + 1), String::new());
                let joint = if row[column].is_empty() { "" } else { JOINT };
                row[column].extend([joint, text]);
            }
            places.push(place);
            rows.push(row);
        }
        if names.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self { sheet: Sheet::of_cells(archive, name, names, rows)?, places }))
    }

    /// What the mapping makes of them, by the record's place.
    pub fn values(&self, archive: &Destination) -> Result<HashMap<usize, Vec<Value>>> {
        let rows = self.sheet.values(archive)?;
        // The id and the sets come from the record's header alone. A field must not name one of the
        // archive's own files, which it could then publish.
        let is_allowed = |value: &Value| match value.key {
            Key::Id | Key::OaiIdentifier | Key::Sets => false,
            Key::File | Key::Thumbnail => {
                web_address(&value.text).is_ok() && value.details().is_empty()
            }
            _ => true,
        };
        let of_row = |values: Vec<Value>| {
            values.iter().flat_map(split_at_joint).filter(is_allowed).collect()
        };
        let rows = rows.into_iter().map(of_row);
        Ok(self.places.iter().copied().zip(rows).collect())
    }
}

/// Splits the values that were joined to make one cell. The mapping would not split titles or
/// descriptions.
fn split_at_joint(value: &Value) -> impl Iterator<Item = Value> {
    let texts = value.text.split(JOINT).filter_map(|text| XmlText::new(text).ok());
    texts.filter(|text| !text.is_empty()).map(|text| Value { text, ..value.clone() })
}

/// Names the fields that are left out without a question.
pub fn note_on_administrative(records: &[SourceRecord]) -> Option<String> {
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    let descriptions = records.iter().filter_map(|record| record.content.as_ref()?.best());
    for (name, _) in descriptions.flat_map(|(_, best)| &best.administrative) {
        *uses.entry(name).or_default() += 1;
    }
    let named =
        uses.iter().map(|(name, uses)| format!("{} ({})", quote(name), count(*uses, "value")));
    let named = named.collect::<Vec<_>>().join(", ");
    (!uses.is_empty()).then(|| format!("Left out, as they have no place in an item: {named}."))
}
