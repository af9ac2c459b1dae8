//! The checksums of what each field of one row or record has said at earlier imports.

use std::borrow::Cow;
use std::fmt::Write as _;

use crate::exchange::merge::field::{Checksum, EMPTY, Field};
use crate::model::Value;

/// Marks an item that the import removed, as its source had deleted it.
pub const DELETED: &str = "deleted";
/// Marks an item that an import took down. Its row can lift that `status` again, even if no column
/// is mapped to `status`.
pub const TAKEN_DOWN: &str = "taken-down";
/// Marks an item whose row an import has reported as gone.
pub const GONE: &str = "gone";

/// For each field, the checksums of all the values that it has had, the latest first. It is written
/// like `title=5f3a09c1,77b2e410 date=0c9d1e22`.
#[derive(Default)]
pub struct Checksums<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Checksums<'a> {
    pub fn parse(text: &'a str) -> Self {
        let fields = text.split_whitespace().filter_map(|field| field.split_once('='));
        Self(fields.map(|(field, sums)| (field.into(), sums.into())).collect())
    }

    pub fn of(values: &[Value]) -> Self {
        let sum = |field: Field| {
            (field.to_string().into(), format!("{:08x}", field.checksum(values)).into())
        };
        Self(Field::all_of(values).into_iter().map(sum).collect())
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.0.iter().filter_map(|(name, _)| name.parse().ok())
    }

    fn all(&self, field: &str) -> impl Iterator<Item = Checksum> {
        let sums = self.0.iter().find(|(name, _)| name == field).map_or("", |(_, sums)| sums);
        sums.split(',').filter_map(|sum| Checksum::from_str_radix(sum, 16).ok())
    }

    pub fn latest(&self, field: &str) -> Checksum {
        self.all(field).next().unwrap_or(EMPTY)
    }

    /// Whether `sum` is one of the field's older checksums, and not its latest.
    pub fn has_moved_on_from(&self, field: &str, sum: Checksum) -> bool {
        self.all(field).skip(1).any(|older| older == sum)
    }

    /// Makes `sum` the field's latest checksum, and returns whether that is a change. The older
    /// ones are kept, unless `forget` is set.
    pub fn note(&mut self, field: &str, sum: Checksum, forget: bool) -> bool {
        let latest = self.latest(field);
        if latest == sum {
            return false;
        }
        let mut sums = format!("{sum:08x}");
        if !forget {
            for older in
                [latest].into_iter().chain(self.all(field).skip(1)).filter(|older| *older != sum)
            {
                let _ = write!(sums, ",{older:08x}");
            }
        }
        match self.0.iter_mut().find(|(name, _)| name == field) {
            Some((_, old)) => *old = sums.into(),
            None => self.0.push((field.to_owned().into(), sums.into())),
        }
        true
    }

    /// A mark is a fact about the whole item. It is stored like a field, under a name that no key
    /// has.
    pub fn has_mark(&self, mark: &str) -> bool {
        self.latest(mark) != EMPTY
    }

    pub fn set_mark(&mut self, mark: &'a str, is_set: bool) {
        self.0.retain(|(name, _)| name != mark);
        self.0.extend(is_set.then(|| (mark.into(), "1".into())));
    }

    /// Whether `check --fix` changed the field from the checksum `said` to the checksum `own`.
    pub fn is_fix_of(&self, field: &str, own: Checksum, said: Checksum) -> bool {
        self.latest(field) == own && self.has_moved_on_from(field, said)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (field, sums) in &self.0 {
            text.extend([if text.is_empty() { "" } else { " " }, field, "=", sums]);
        }
        text
    }
}
