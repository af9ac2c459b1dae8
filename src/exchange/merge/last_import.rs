//! What a candidate said when it was last imported: the third side of the merge.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use super::candidate::{Candidate, Harvested, Origin, Source};
use super::history::{self, Checksums, HARVEST, History, SHEETS};
use crate::model::oai::Datestamp;

pub struct LastImport<'a, 's> {
    pub sums: Checksums<'s>,
    pub is_in_history: bool,
    /// The history has no line, and needs none, as an export or a first line carries the past.
    pub is_carried: bool,
    /// Nothing says that the candidate has been seen before.
    pub is_unknown: bool,
    /// The name of the sheet that had the row, unless that was an export.
    pub sheet: Option<&'a str>,
    stamp: Option<Datestamp>,
    /// The second and the third part of the line that this import writes.
    kind: Cow<'a, str>,
    name: Cow<'a, str>,
}

impl<'a: 's, 's> LastImport<'a, 's> {
    pub fn of(
        candidate: &Candidate<'s>,
        short_id: &str,
        source: &Source<'a>,
        history: &'a History,
    ) -> Self {
        let (kind, name): (Cow<str>, Cow<str>) = match &candidate.origin {
            Origin::Record(Harvested { stamp, options, .. }) => {
                (HARVEST.into(), format!("{stamp} {options}").into())
            }
            Origin::ExportedRow(sums) => {
                let export = format!("export-{:08x}", xxh3_64(sums.as_bytes()) as u32);
                (export.into(), source.name.into())
            }
            _ => (SHEETS.into(), source.name.into()),
        };
        let line = history.get(short_id, &kind);
        let earlier = if let Origin::Record(it) = &candidate.origin { &it.earlier } else { &None };
        let (stamp, sums) = match (line, earlier) {
            (Some((name, sums)), _) => {
                let first_word = name.split(' ').next().filter(|_| kind == HARVEST);
                (first_word.and_then(|stamp| stamp.parse().ok()), Checksums::parse(sums))
            }
            (None, Some((stamp, values))) => (Some(*stamp), Checksums::of(values)),
            (None, None) => {
                (None, Checksums::parse(candidate.origin.exported().unwrap_or_default()))
            }
        };
        Self {
            sums,
            is_in_history: line.is_some(),
            is_carried: line.is_none()
                && (candidate.origin.exported().is_some() || stamp.is_some()),
            is_unknown: line.is_none() && candidate.origin.exported().is_none_or(str::is_empty),
            sheet: line.map(|(sheet, _)| sheet).filter(|_| kind == SHEETS),
            stamp,
            kind,
            name,
        }
    }

    /// A record without a readable datestamp is taken for new.
    pub fn is_newer_than(&self, candidate: &Candidate) -> bool {
        candidate.origin.stamp().is_some_and(|now| now > Datestamp::EPOCH && Some(now) < self.stamp)
    }

    pub fn line(&self, short_id: &str) -> String {
        history::line(short_id, &self.kind, &self.name, &self.sums)
    }
}
