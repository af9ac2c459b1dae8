//! Version 0.1 kept no history of harvests. It began each harvested item with a comment that has
//! the record's datestamp and a checksum. That first line is read in place of a line of the
//! history.

use xxhash_rust::xxh3::Xxh3Default;

use crate::archive::edit::to_yaml;
use crate::base::{source, yaml};
use crate::exchange::harvest::addresses;
use crate::exchange::merge::ExistingItem;
use crate::exchange::merge::history::{Checksums, LastRecord};
use crate::model::oai::Datestamp;
use crate::model::{Key, Value};

const OPENING: &str = "# Imported from a record of ";
const JOINT: &str = ", checksum ";
/// Version 0.1 harvested no other format.
const FORMAT: &str = "oai_dc";

pub struct FirstLine<'a> {
    stamp: Datestamp,
    /// The checksum of the item's text as it was first written.
    checksum: u64,
    /// The item's values if nobody has edited its file since. Otherwise this is empty.
    unedited: &'a [Value],
}

impl<'a> FirstLine<'a> {
    pub fn of(item: &'a ExistingItem) -> Option<Self> {
        let text = source::read(&item.path, source::MOST_YAML_BYTES).ok()?;
        let line = text.lines().find_map(|line| line.strip_prefix(OPENING))?;
        let (stamp, digits) = line.trim_end().split_once(JOINT)?;
        let (stamp, given) = (stamp.parse().ok()?, u64::from_str_radix(digits, 16).ok()?);
        let unedited = if given == checksum(&text) { &item.values[..] } else { &[] };
        Some(Self { stamp, checksum: given, unedited })
    }

    /// The line that the history would have today.
    pub fn last_record(&self) -> LastRecord<'static> {
        LastRecord { stamp: Some(self.stamp), options: FORMAT, said: Checksums::of(self.unedited) }
    }

    /// The record's datestamp and values at that import, as far as they can still be known.
    pub fn earlier(&self, unchanged: Option<Vec<Value>>) -> (Datestamp, Vec<Value>) {
        (self.stamp, unchanged.unwrap_or_else(|| self.unedited.to_vec()))
    }

    /// The values that version 0.1 made of a record, if the record has not changed since. `local`
    /// has its fields that are not Dublin Core.
    pub fn values_if_unchanged(
        &self,
        mut values: Vec<Value>,
        local: &[(String, String)],
        sets: Vec<Value>,
    ) -> Option<Vec<Value>> {
        let mut links = addresses(&values, Key::Identifier).into_iter().map(|(index, _)| index);
        if let Some(index) = links.find(|index| values[*index].details().is_empty()) {
            values[index].key = Key::Url;
        }
        values.sort_by_key(|value| value.key);
        let mut text = to_yaml(&values);
        for (tag, local) in local {
            text += &format!("# Not Dublin Core: {tag} {}\n", yaml::quoted(local));
        }
        (checksum(&(text + &to_yaml(&sets))) == self.checksum).then(|| [values, sets].concat())
    }
}

/// The checksum leaves out line ends, which git may change, and the lines that depend on the file's
/// name.
fn checksum(text: &str) -> u64 {
    let mut hash = Xxh3Default::new();
    let is_apart =
        |line: &&str| [OPENING, "id:", "oai_identifier:"].iter().any(|s| line.starts_with(s));
    for line in text.lines().filter(|line| !is_apart(line)) {
        hash.update(line.as_bytes());
        hash.update(b"\n");
    }
    hash.digest() >> 16
}
