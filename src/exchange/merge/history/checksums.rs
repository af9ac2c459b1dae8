//! What the fields of one row or record have said.

use std::borrow::Cow;
use std::fmt::Write as _;

use crate::exchange::merge::field::{Checksum, EMPTY, Field};
use crate::model::Value;

/// Marks an item that the import removed, as its source had deleted it.
pub const DELETED: &str = "deleted";
/// Marks an item whose `status` the import set, though no column may stand for that.
pub const TAKEN_DOWN: &str = "taken-down";
/// Marks an item whose row an import has reported as gone.
pub const GONE: &str = "gone";

/// For each field of a row, the checksums of all that it has said, the latest first.
/// Written `title=5f3a09c1,77b2e410 date=0c9d1e22`.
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

    /// Whether the field said this before it said something else.
    pub fn has_moved_on_from(&self, field: &str, sum: Checksum) -> bool {
        self.all(field).skip(1).any(|older| older == sum)
    }

    /// Notes what the field says now, and unless told to `forget`, keeps what it said before.
    /// Returns whether that is news.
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

    /// A mark is a fact about the whole item, under a name that is no key.
    pub fn has_mark(&self, mark: &str) -> bool {
        self.latest(mark) != EMPTY
    }

    pub fn set_mark(&mut self, mark: &'a str, is_set: bool) {
        self.0.retain(|(name, _)| name != mark);
        self.0.extend(is_set.then(|| (mark.into(), "1".into())));
    }

    /// Whether a field that now has the checksum `own` is what `check --fix` made of `said`.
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
