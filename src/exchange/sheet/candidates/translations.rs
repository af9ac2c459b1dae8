//! Makes one item of rows that describe it in several languages, as AtoM exports them.

use std::collections::{HashMap, HashSet};

use super::Rows;
use crate::exchange::merge::Field;
use crate::exchange::sheet::families::PlacedRow;
use crate::exchange::sheet::rows::{RowValues, add_detail};
use crate::model::{Detail, Key, Value};

/// The rows that repeat the id of an earlier row, in another language.
#[derive(Default)]
pub struct Translations {
    by_original: HashMap<usize, Vec<usize>>,
    all: HashSet<usize>,
}

impl Translations {
    pub fn of(rows: &[PlacedRow], ids: &[String]) -> Self {
        let (mut found, mut originals, mut seen) =
            (Self::default(), HashMap::new(), HashSet::new());
        for (at, ((layout, row), id)) in rows.iter().zip(ids).enumerate() {
            let language = layout.language(row);
            // A second row in the same language stays a row of its own, and is refused as repeated.
            if id.is_empty() || language.is_empty() || !seen.insert((id, language)) {
                continue;
            }
            let original = *originals.entry(id).or_insert(at);
            if original != at {
                found.by_original.entry(original).or_default().push(at);
                found.all.insert(at);
            }
        }
        found
    }

    pub fn has(&self, at: usize) -> bool {
        self.all.contains(&at)
    }

    pub fn of_row(&self, original: usize) -> &[usize] {
        self.by_original.get(&original).map_or(&[], Vec::as_slice)
    }
}

impl Rows<'_> {
    /// The values of a row and of its translations. A key's values are marked with their rows'
    /// languages only if the rows differ in that key.
    pub fn read(&self, at: usize) -> RowValues {
        let (layout, row) = self.all[at];
        let (mut read, translations) = (layout.read(row), self.families.translations.of_row(at));
        if translations.is_empty() {
            return read;
        }
        let (mut added, mut translated) = (Vec::new(), HashSet::new());
        for &translation in translations {
            let (layout, row) = self.all[translation];
            let RowValues { mut values, diagnostics, .. } = layout.read(row);
            read.diagnostics.extend(diagnostics);
            // A translation often leaves its status empty. That must not make the item a draft, as
            // it would in any other row.
            if !row.hidden && layout.statuses.iter().all(|(it, ..)| row.cell(it.index).is_empty()) {
                values.retain(|value| value.key != Key::Status);
            }
            values.retain(|value| !read.values.contains(value));
            for mut value in values {
                self.give_language(&mut value, translation);
                translated.insert(value.key);
                added.extend((!added.contains(&value)).then_some(value));
            }
        }
        let originals = read.values.iter_mut().filter(|value| translated.contains(&value.key));
        originals.for_each(|value| self.give_language(value, at));
        read.values.extend(added);
        read.values.sort_by_key(|value| value.key);
        read
    }

    /// The item's fields that may have come from a translation. They are compared too, so that
    /// deleting a translation removes its values.
    pub fn translated_fields(&self, at: usize) -> Vec<Field> {
        let (layout, row) = self.all[at];
        let item = self.lookup.item(&self.ids[at]).filter(|_| !layout.language(row).is_empty());
        let mut fields = item.map(|item| Field::all_of(&item.values)).unwrap_or_default();
        fields.retain(|field| {
            field.lang.is_some() && layout.targets.iter().any(|it| it.field.key == field.key)
        });
        fields
    }

    fn give_language(&self, value: &mut Value, at: usize) {
        let (layout, row) = self.all[at];
        // AtoM writes `pt_BR` and `ca@valencia`.
        let field = Field::new(value.key, &layout.language(row).replace(['_', '@'], "-"));
        if let Some(language) = field.ok().and_then(|field| field.lang) {
            add_detail(value, Detail::Lang, language);
        }
    }
}
