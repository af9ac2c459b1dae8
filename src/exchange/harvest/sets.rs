//! The source's sets, under specs that the protocol allows.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;
use xxhash_rust::xxh3::xxh3_64;

use super::gathered::Gathered;
use super::record::SourceRecord;
use crate::exchange::places::slug;
use crate::exchange::settings_file::NewSet;
use crate::model::oai::SetSpec;

pub struct Sets {
    /// The spec that the archive uses for each of the source's specs.
    specs: BTreeMap<String, SetSpec>,
    pub declared: BTreeMap<SetSpec, NewSet>,
}

impl Sets {
    pub fn of(gathered: &Gathered) -> Self {
        let used = gathered.records.iter().flat_map(|record| &record.sets);
        let mut all: BTreeSet<&str> = used.map(String::as_str).collect();
        all.extend(gathered.sets.keys().map(String::as_str));
        let mut taken: BTreeSet<SetSpec> =
            all.iter().filter_map(|spec| spec.parse().ok()).collect();
        let mut sets = Self { specs: BTreeMap::new(), declared: BTreeMap::new() };
        for theirs in all {
            let ours = theirs.parse().unwrap_or_else(|_| sets.legal_spec(theirs, &mut taken));
            let listed = gathered.sets.get(theirs);
            let name = listed.map(|set| set.name.clone()).filter(|name| !name.is_empty());
            let last_part = || decoded(theirs.rsplit(':').next().unwrap_or(theirs));
            let description = listed.map(|set| set.description.clone());
            let set = NewSet {
                name: name.unwrap_or_else(last_part),
                description: description.filter(|text| !text.is_empty()),
            };
            sets.declared.insert(ours.clone(), set);
            sets.specs.insert(theirs.to_owned(), ours);
        }
        sets
    }

    /// A legal spec that no other set has, below the parent that it had.
    fn legal_spec(&self, theirs: &str, taken: &mut BTreeSet<SetSpec>) -> SetSpec {
        let word = |part: &str| match (part.parse::<SetSpec>(), slug(&decoded(part))) {
            (Ok(_), _) => part.to_owned(),
            (_, slug) if slug.is_empty() => hashed("set", part),
            (_, slug) => slug,
        };
        let parent = theirs.rsplit_once(':');
        let plain = match parent.and_then(|(above, last)| Some((self.specs.get(above)?, last))) {
            Some((above, last)) => format!("{above}:{}", word(last)),
            None => theirs.split(':').map(word).collect::<Vec<_>>().join(":"),
        };
        let marked = hashed(&plain, theirs);
        let mut free = [plain, marked].into_iter().filter_map(|spec| spec.parse().ok());
        let short = || hashed("set", theirs).parse().expect("letters and digits are legal");
        let ours: SetSpec = free.find(|spec| !taken.contains(spec)).unwrap_or_else(short);
        taken.insert(ours.clone());
        ours
    }

    pub fn of_record(&self, record: &SourceRecord) -> Vec<SetSpec> {
        SetSpec::deepest(record.sets.iter().map(|theirs| self.specs[theirs].clone()).collect())
    }

    pub fn renames(&self, record: &SourceRecord) -> bool {
        record.sets.iter().any(|theirs| self.specs[theirs].as_str() != theirs)
    }

    /// Each illegal spec, with ours.
    pub fn renamed(&self) -> impl Iterator<Item = (&String, &SetSpec)> {
        self.specs.iter().filter(|(theirs, ours)| ours.as_str() != *theirs)
    }
}

fn hashed(start: &str, whole: &str) -> String {
    format!("{start}-{:08x}", xxh3_64(whole.as_bytes()) >> 32)
}

/// The text without its `%` escapes, unless they hide something other than letters.
fn decoded(part: &str) -> String {
    let text = percent_decode_str(part).decode_utf8().ok();
    let is_odd = |c: char| c.is_control() || crate::base::xml::is_forbidden(c);
    text.filter(|text| !text.contains(is_odd)).map_or_else(|| part.to_owned(), Into::into)
}
