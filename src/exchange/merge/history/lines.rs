//! The kinds of line in the history. A line has four parts, separated by tabs. The first two are
//! its key, which no other line has.

use xxhash_rust::xxh3::xxh3_64;

use super::{Checksums, History};
use crate::model::oai::Datestamp;

// These stand in the second part, after an item's short id.
const ROW: &str = "sheet";
const RECORD: &str = "harvest";
const JOINED: &str = "joined";
const RENAMED: &str = "renamed";
const FIXED: &str = "fixed";
// These stand in the first part. No identifier has brackets, so they cannot be taken for an item's.
const COLUMN: &str = "[column]";
const SOURCE: &str = "[source]";
const PAGES: &str = "[pages]";
const HELD: &str = "[held]";
const PATH: &str = "[path]";

pub enum Line<'a> {
    /// What the spreadsheets last said of an item.
    Row { item: &'a str, sources: SourceNames<'a>, said: &'a Checksums<'a> },
    /// What one export last said of an item. The export is known by the checksums that it was
    /// written with.
    ExportedRow { item: &'a str, export: &'a str, sheet: &'a str, said: &'a Checksums<'a> },
    /// What a harvested record last said.
    Record { item: &'a str, stamp: Datestamp, options: &'a str, said: &'a Checksums<'a> },
    /// A row is about a harvested item that has another id.
    Joined { row: &'a str, item: &'a str },
    /// A row of this source has a new id, and its item keeps the old one.
    Renamed { row: &'a str, source: &'a str, item: &'a str },
    /// The checksums of an item's fields after `check --fix`, each followed by the checksum before
    /// it.
    Fixed { item: &'a str, states: &'a Checksums<'a> },
    /// The pages that other spreadsheets have added to the album with this id.
    Pages { album: &'a str, pages: &'a str },
    /// These sources hold back a page that has this scan. The scan's name may itself be private,
    /// so only its hash is written.
    HeldScan { scan: &'a str, sources: &'a str },
    /// How a column was mapped.
    Column { place: &'a str, rule: ColumnUse<'a> },
    /// A source, and the mapping that reads it.
    Source { name: &'a str, mapping: &'a str },
    /// The file at this path was this source.
    Path { path: &'a str, source: &'a str },
}

/// The sources that have had a row for an item, written with `/` between them.
#[derive(Clone, Copy, Default)]
pub struct SourceNames<'a>(pub &'a str);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ColumnUse<'a> {
    /// The field that the column was mapped to. It is empty if the column gave no values.
    pub field: &'a str,
    /// The rest of its rule, such as its separators and the order of its dates.
    pub options: &'a str,
}

#[derive(Default)]
pub struct LastRow<'a> {
    pub sources: SourceNames<'a>,
    pub said: Checksums<'a>,
}

pub struct LastRecord<'a> {
    pub stamp: Option<Datestamp>,
    pub options: &'a str,
    pub said: Checksums<'a>,
}

impl<'a> SourceNames<'a> {
    /// The first is the source that made the item.
    pub fn iter(self) -> impl Iterator<Item = &'a str> {
        self.0.split_terminator('/')
    }

    pub fn has(self, source: &str) -> bool {
        self.iter().any(|name| name == source)
    }

    pub fn with(self, source: &str) -> String {
        Vec::from_iter(self.iter().chain((!self.has(source)).then_some(source))).join("/")
    }

    pub fn without(self, source: &str) -> String {
        Vec::from_iter(self.iter().filter(|name| *name != source)).join("/")
    }
}

impl Line<'_> {
    pub fn text(&self) -> String {
        let line = |parts: [&str; 4]| parts.join("\t");
        match *self {
            Self::Row { item, sources, said } => line([item, ROW, sources.0, &said.text()]),
            Self::ExportedRow { item, export, sheet, said } => {
                line([item, &export_name(export), sheet, &said.text()])
            }
            Self::Record { item, stamp, options, said } => {
                line([item, RECORD, &format!("{stamp} {options}"), &said.text()])
            }
            Self::Joined { row, item } => line([row, JOINED, item, ""]),
            Self::Renamed { row, source, item } => {
                line([row, &format!("{RENAMED}-{source}"), item, ""])
            }
            Self::Fixed { item, states } => line([item, FIXED, "", &states.text()]),
            Self::Pages { album, pages } => {
                line([PAGES, &album.escape_debug().to_string(), pages, ""])
            }
            Self::HeldScan { scan, sources } => line([HELD, &scan_hash(scan), sources, ""]),
            Self::Column { place, rule } => line([COLUMN, place, rule.field, rule.options]),
            Self::Source { name, mapping } => line([SOURCE, name, mapping, ""]),
            Self::Path { path, source } => line([PATH, path, source, ""]),
        }
    }
}

fn export_name(checksums: &str) -> String {
    format!("export-{:08x}", xxh3_64(checksums.as_bytes()) as u32)
}

fn scan_hash(scan: &str) -> String {
    format!("{:016x}", xxh3_64(scan.as_bytes()))
}

impl History {
    pub fn row(&self, item: &str) -> Option<LastRow<'_>> {
        let (sources, said) = self.get(item, ROW)?;
        Some(LastRow { sources: SourceNames(sources), said: Checksums::parse(said) })
    }

    pub fn exported_row(&self, item: &str, export: &str) -> Option<Checksums<'_>> {
        self.get(item, &export_name(export)).map(|(_, said)| Checksums::parse(said))
    }

    pub fn record(&self, item: &str) -> Option<LastRecord<'_>> {
        let (how, said) = self.get(item, RECORD)?;
        let (stamp, options) = how.split_once(' ').unwrap_or((how, ""));
        Some(LastRecord { stamp: stamp.parse().ok(), options, said: Checksums::parse(said) })
    }

    pub fn joined(&self, row: &str) -> Option<&str> {
        self.get(row, JOINED).map(|(item, _)| item)
    }

    pub fn renamed(&self, row: &str, source: &str) -> Option<&str> {
        self.get(row, &format!("{RENAMED}-{source}")).map(|(item, _)| item)
    }

    pub fn fixed(&self, item: &str) -> Checksums<'_> {
        self.get(item, FIXED).map(|(_, states)| Checksums::parse(states)).unwrap_or_default()
    }

    /// Whether any import has met this short id.
    pub fn knows(&self, short_id: &str) -> bool {
        self.starting_with(short_id).next().is_some()
    }

    pub fn later_pages(&self, album: &str) -> &str {
        self.get(PAGES, &album.escape_debug().to_string()).map_or("", |(pages, _)| pages)
    }

    pub fn has_held_scans(&self) -> bool {
        self.starting_with(HELD).next().is_some()
    }

    pub fn sources_holding(&self, scan: &str) -> SourceNames<'_> {
        SourceNames(self.get(HELD, &scan_hash(scan)).map_or("", |(sources, _)| sources))
    }

    pub fn column(&self, place: &str) -> Option<ColumnUse<'_>> {
        self.get(COLUMN, place).map(|(field, options)| ColumnUse { field, options })
    }

    pub fn column_places(&self) -> impl Iterator<Item = &str> {
        self.starting_with(COLUMN).map(|[_, place, ..]| place)
    }

    /// The name of each source, with that of its mapping.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.starting_with(SOURCE).map(|[_, name, mapping, _]| (name, mapping))
    }

    pub fn mapping_of(&self, source: &str) -> Option<&str> {
        self.get(SOURCE, source).map(|(mapping, _)| mapping)
    }

    pub fn source_at(&self, path: &str) -> Option<&str> {
        self.get(PATH, path).map(|(source, _)| source)
    }
}
