//! What a candidate said when it was last imported. The merge compares both the candidate and the
//! item with this.

use super::candidate::Origin;
use super::history::{Checksums, History, Line, SourceNames};
use crate::model::oai::Datestamp;

#[derive(Default)]
pub struct LastImport<'a> {
    pub said: Checksums<'a>,
    pub known_from: KnownFrom,
    /// For a spreadsheet's row, the sources that its item came from.
    pub sources: SourceNames<'a>,
    /// For a harvested record, the datestamp that it had.
    pub stamp: Option<Datestamp>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum KnownFrom {
    #[default]
    Nowhere,
    History,
    /// The candidate itself carries the checksums, as an exported row does. The history needs no
    /// line for it until it changes.
    Candidate,
}

impl<'a> LastImport<'a> {
    pub fn of(origin: &Origin<'a>, short_id: &str, history: &'a History) -> Self {
        let recorded = |said| Self { said, known_from: KnownFrom::History, ..Self::default() };
        let brought = |said| Self { said, known_from: KnownFrom::Candidate, ..Self::default() };
        let last_import = match origin {
            Origin::Row => {
                history.row(short_id).map(|it| Self { sources: it.sources, ..recorded(it.said) })
            }
            Origin::ExportedRow(export) => (history.exported_row(short_id, export).map(recorded))
                .or_else(|| (!export.is_empty()).then(|| brought(Checksums::parse(export)))),
            Origin::Record(record) => match history.record(short_id) {
                Some(last) => Some(Self { stamp: last.stamp, ..recorded(last.said) }),
                None => record.earlier.as_ref().map(|(stamp, values)| Self {
                    stamp: Some(*stamp),
                    ..brought(Checksums::of(values))
                }),
            },
            Origin::Scan => None,
        };
        last_import.unwrap_or_default()
    }

    /// Whether the archive has a later version of the record. A record without a readable datestamp
    /// counts as the later one.
    pub fn is_newer_than(&self, origin: &Origin) -> bool {
        origin.stamp().is_some_and(|now| now > Datestamp::EPOCH && Some(now) < self.stamp)
    }

    /// The history's line for the item. Scans need none, because the items show which scans were
    /// imported.
    pub fn line(&self, origin: &Origin, item: &str, source: &str) -> Option<String> {
        let (said, sources) = (&self.said, self.sources.with(source));
        let line = match origin {
            Origin::Row => Line::Row { item, sources: SourceNames(&sources), said },
            Origin::ExportedRow(export) => Line::ExportedRow { item, export, sheet: source, said },
            Origin::Record(it) => {
                Line::Record { item, stamp: it.stamp, options: &it.options, said }
            }
            Origin::Scan => return None,
        };
        Some(line.text())
    }
}
