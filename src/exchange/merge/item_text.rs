//! Writes the text of a new or changed item, and checks that a build would accept it.

use std::path::Path;

use chrono::NaiveDate;

use super::candidate::{Candidate, Origin};
use super::destination::{Destination, ExistingItem};
use super::field::{Field, Label};
use crate::archive::edit::{self, to_yaml};
use crate::archive::values::ItemFile;
use crate::archive::{Resolver, policy};
use crate::base::diagnostic::{Position, Refusal};
use crate::base::error::Result;
use crate::base::source::{MEGABYTE, MOST_YAML_BYTES};
use crate::model::{Key, Value};

/// This is well below what the YAML reader accepts in one file.
const MOST_VALUES: usize = 10_000;
/// This leaves room for the `id`, which is added later.
const MOST_BYTES: usize = MOST_YAML_BYTES as usize - 4096;
/// YAML allows a key 1,024 characters, and quoting may lengthen a label.
const MOST_LABEL_LETTERS: usize = 500;

/// Each refusal comes with the field that it is about, or with `None` if it is about the whole
/// item.
pub type Refusals = Vec<(Option<Field>, Refusal)>;

pub struct ItemWriter<'a> {
    archive: &'a Destination,
    resolver: Resolver<'a>,
}

impl<'a> ItemWriter<'a> {
    pub fn of(archive: &'a Destination, today: NaiveDate) -> Self {
        let resolver = Resolver::new(&archive.settings, &archive.files, today);
        Self { archive, resolver }
    }

    /// The text has no `id`, because the file's name may say it.
    pub fn new_item(&self, candidate: Candidate) -> Result<String, Refusals> {
        if let Some(field) = candidate.omitted.first() {
            let cause = format!("this item is new here, and its `{field}` was too long to export");
            return refuse(cause, "copy the item's file into items/, or empty that cell");
        }
        if candidate.values.is_empty() && matches!(candidate.origin, Origin::Row) {
            let remedy = "fill the row in, or delete it, or map more of its columns";
            return refuse("the row has nothing but an id".into(), remedy);
        }
        if is_only_for_staff(&candidate.values) && matches!(candidate.origin, Origin::Row) {
            let remedy = "give it a title, or delete the row";
            return refuse("the row has nothing but an id and staff-only cells".into(), remedy);
        }
        self.checked(to_yaml(&candidate.values), &self.archive.new_item_path, candidate.values)
    }

    /// The item's text after the `offered` values have replaced its own in `fields`, which must be
    /// sorted. The outer error means that the file could not be read.
    pub fn changed_item(
        &self,
        item: &ExistingItem,
        fields: &[&Field],
        offered: &[Value],
    ) -> Result<Result<String, Refusals>> {
        let mut values = item.values.clone();
        for field in fields {
            let after_key = values.partition_point(|value| value.key <= field.key);
            let at = values.iter().position(|value| field.matches(value)).unwrap_or(after_key);
            values.retain(|value| !field.matches(value));
            values.splice(at..at, offered.iter().filter(|value| field.matches(value)).cloned());
        }
        if is_only_for_staff(&values) {
            let remedy = "to take an item down, give it the status `withdrawn`, or delete its file";
            return Ok(refuse("this would leave its item empty".into(), remedy));
        }
        let keys: Vec<_> = fields.iter().map(|field| field.key).collect();
        Ok(match edit::set_keys(&edit::text_of(&item.path)?, &keys, &values) {
            Ok(text) => self.checked(text, &item.path, values),
            Err(obstacle) => Err(vec![(None, obstacle.refusal(&item.path))]),
        })
    }

    fn checked(
        &self,
        text: String,
        path: &Path,
        mut values: Vec<Value>,
    ) -> Result<String, Refusals> {
        if values.len() > MOST_VALUES || text.len() > MOST_BYTES {
            let megabytes = MOST_YAML_BYTES / MEGABYTE;
            let cause =
                format!("the item would have more than {MOST_VALUES} values, or {megabytes} MB");
            return refuse(cause, "keep long content in a file of its own under files/");
        }
        let staff: Vec<_> = values.extract_if(.., |value| value.key == Key::Private).collect();
        if staff.iter().any(|value| Label::text_of(value).chars().count() > MOST_LABEL_LETTERS) {
            let cause = format!("a staff-only column's name has over {MOST_LABEL_LETTERS} letters");
            return refuse(cause, "give the column a shorter heading");
        }
        // The import itself declares new collections, so `sets` is not checked. Each other value
        // gets its index as its position, so that an error can be traced to its field.
        values.retain(|value| value.key != Key::Sets);
        let fields: Vec<_> = values.iter().map(Field::of).collect();
        values.iter_mut().zip(0..).for_each(|(value, index)| value.at = Position::new(0, index));
        let file = ItemFile { values, ..ItemFile::default() };
        let mut found = policy::exposed(&file, path, &self.archive.settings);
        self.resolver.item(path, file.values, &self.archive.defaults, &mut found);
        found.retain(|error| error.is_error() && error.position.line == 0);
        let refusals = found.into_iter().map(|error| {
            let field = fields.get(error.position.column as usize).cloned();
            (field, Refusal::new(error.cause, error.remedy))
        });
        let refusals: Vec<_> = refusals.collect();
        if refusals.is_empty() { Ok(text) } else { Err(refusals) }
    }
}

/// A build refuses such an item as empty.
fn is_only_for_staff(values: &[Value]) -> bool {
    values.iter().all(|value| value.key == Key::Private)
}

fn refuse(cause: String, remedy: &str) -> Result<String, Refusals> {
    Err(vec![(None, Refusal::new(cause, remedy))])
}
