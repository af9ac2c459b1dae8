//! Finds a sheet's mapping among those that the archive has.

use std::path::Path;

use super::Mapping;
use super::read::parse;
use crate::archive;
use crate::base::diagnostic::{self, Diagnostic, Position};
use crate::base::error::Result;
use crate::base::{folder, source};
use crate::exchange::merge::history::{COLUMN, History};
use crate::exchange::merge::{Destination, FOLDER};
use crate::exchange::sheet::preset::Preset;
use crate::exchange::sheet::reader::Table;

/// All exported sheets share one mapping, whatever they are called.
const EXPORTED: &str = "oaigen-export";

impl Mapping {
    /// The mapping of this name, which is empty if the archive has none.
    pub fn open(root: &Path, name: &str) -> Result<Self> {
        Self::read(&root.join(FOLDER).join(format!("{name}.yaml")))
    }

    fn read(path: &Path) -> Result<Self> {
        let text = path.exists().then(|| source::read(path, source::MOST_YAML_BYTES));
        parse(path, text.transpose()?.unwrap_or_default())
    }

    /// All of the archive's mappings but that of exports.
    pub fn all(root: &Path) -> Result<Vec<Self>> {
        let mut errors = Vec::new();
        let mut paths = folder::list(root, FOLDER, &[], &mut errors)?.files;
        diagnostic::settle(errors)?;
        paths.retain(|path| archive::is_yaml(path) && path.file_stem() != Some(EXPORTED.as_ref()));
        paths.iter().map(|path| Self::read(path)).collect()
    }

    /// The sheet's own mapping, or one that it shares, so that what the user kept out of
    /// `catalogue` stays out of `catalogue (2)`. A new one comes with the archive's others.
    pub fn find(archive: &Destination, sheet: &str, tables: &[Table]) -> Result<(Self, Vec<Self>)> {
        let preset = Preset::recognising(tables);
        let own = Self::open(&archive.root, if preset.is_export() { EXPORTED } else { sheet })?;
        if preset.is_export() || own.path.exists() {
            return Ok((own, Vec::new()));
        }
        let others = Self::all(&archive.root)?;

        let ranked = others.iter().filter_map(|other| {
            Some((other.claim(sheet, tables, preset, &archive.history)?, other))
        });
        let ranked: Vec<_> = ranked.collect();
        let best = ranked.iter().map(|(claim, _)| *claim).max();
        let mut best = ranked.iter().filter(|(claim, _)| Some(*claim) == best);
        match (best.next(), best.next()) {
            (Some((_, only)), None) => Ok(((*only).clone(), Vec::new())),
            (Some((claim, one)), Some((_, other))) if *claim > Claim::MoreOrFewerColumns => {
                let cause =
                    format!("a new sheet fits this mapping, and {} too", other.path.display());
                let remedy = format!("copy the one that is meant to {}", own.path.display());
                Err(Diagnostic::error(&one.path, Position::START, cause, remedy).into())
            }
            _ => Ok((own, others)),
        }
    }

    fn claim(
        &self,
        sheet: &str,
        tables: &[Table],
        preset: &Preset,
        history: &History,
    ) -> Option<Claim> {
        let has_ids = |table: &&Table| {
            !self.id_columns.is_empty()
                && self.id_columns.iter().all(|id| table.column(id).is_some())
        };
        let by_table = |table: &Table| {
            let lacked = || self.columns.iter().filter(|entry| table.column(&entry.name).is_none());
            let has_more = table.columns.iter().any(|column| self.rule(&column.name).is_none());
            if self.has_read(sheet, history) {
                Some(Claim::ReadItBefore)
            } else if format!("-{sheet}-").contains(&format!("-{}-", self.name())) {
                Some(Claim::InItsName(self.name().len()))
            } else if self.has("preset") && self.preset.name != preset.name {
                None
            } else if lacked().next().is_none() {
                Some(if has_more { Claim::MoreOrFewerColumns } else { Claim::SameColumns })
            } else {
                let is_safe = !has_more && !lacked().any(|entry| entry.rule.guards_publication());
                is_safe.then_some(Claim::MoreOrFewerColumns)
            }
        };
        tables.iter().filter(has_ids).filter_map(by_table).max()
    }

    /// Whether a sheet of this name has been imported by it.
    pub fn has_read(&self, sheet: &str, history: &History) -> bool {
        self.columns
            .iter()
            .any(|entry| history.get(COLUMN, &self.place(sheet, &entry.name)).is_some())
    }

    /// What the history calls a column of a sheet. The sheet `*` is whichever came last.
    pub fn place(&self, sheet: &str, column: &str) -> String {
        format!("{}/{sheet}/{}", self.name(), column.to_lowercase())
    }
}

/// Why a mapping may be that of a sheet of another name, the weakest reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    MoreOrFewerColumns,
    SameColumns,
    /// With the length of the mapping's name.
    InItsName(usize),
    ReadItBefore,
}
