//! The spreadsheets that were dropped on the editor. Each is kept in a numbered folder inside the
//! archive's hidden folder, so that it can be imported again when its scans arrive.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::archive::Files;
use crate::archive::changes::{HIDDEN_FOLDER, hidden_folder};
use crate::base::error::{Error, IoContext, Result};
use crate::base::write;
use crate::editor::url;

const FOLDER: &str = "sheets";
/// Hidden files are never uploaded, so this cannot clash with a spreadsheet's name.
const NOTES: &str = ".notes.json";
const ENDINGS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];
/// Spreadsheets that are waiting for scans do not count towards this limit.
const MOST_KEPT: usize = 10;

#[derive(Default, Serialize, Deserialize)]
pub struct DroppedSheet {
    /// The time of its arrival in microseconds, so a later sheet has a higher number.
    pub number: i64,
    pub name: String,
    /// The name of the source as which it was last imported. It is `None` before its first import.
    source: Option<String>,
    /// The scans that it names and that the archive lacked at that import.
    pub awaited_scans: BTreeSet<String>,
    #[serde(skip)]
    folder: PathBuf,
}

impl DroppedSheet {
    /// The newest comes first.
    pub fn all(root: &Path) -> Vec<Self> {
        let read = |folder: PathBuf| {
            let sheet = serde_json::from_slice(&fs::read(folder.join(NOTES)).ok()?).ok()?;
            Some(Self { folder, ..sheet })
        };
        let entries = fs::read_dir(root.join(HIDDEN_FOLDER).join(FOLDER)).into_iter().flatten();
        let mut all: Vec<_> = entries.flatten().filter_map(|entry| read(entry.path())).collect();
        all.sort_by_key(|sheet| std::cmp::Reverse(sheet.number));
        all
    }

    pub fn find(root: &Path, number: &str) -> Result<Self> {
        let found = Self::all(root).into_iter().find(|sheet| sheet.number.to_string() == number);
        let missing = "The editor no longer has this spreadsheet. Drop it on the Add screen again.";
        found.ok_or_else(|| Error::Usage(missing.into()))
    }

    /// A spreadsheet that was waiting for scans, of which at least one has now arrived.
    pub fn with_arrived_scans(root: &Path) -> Result<Option<Self>> {
        let mut waiting = Self::all(root);
        waiting.retain(|sheet| !sheet.awaited_scans.is_empty());
        if waiting.is_empty() {
            return Ok(None);
        }
        let files = Files::list(root, &mut Vec::new())?;
        let has_arrived =
            |name: &String| !files.fitting(name).is_empty() || files.find(name).is_ok();
        Ok(waiting.into_iter().find(|sheet| sheet.awaited_scans.iter().any(has_arrived)))
    }

    /// Moves an uploaded file here.
    pub fn keep(root: &Path, file: &Path) -> Result<Self> {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let earlier = Self::all(root).into_iter().filter(|sheet| sheet.awaited_scans.is_empty());
        for (older, sheet) in earlier.enumerate() {
            let is_first_try = sheet.name == name && sheet.source.is_none();
            if is_first_try || older + 1 >= MOST_KEPT {
                sheet.remove()?;
            }
        }
        let number = chrono::Utc::now().timestamp_micros();
        let folder = hidden_folder(root)?.join(FOLDER).join(number.to_string());
        fs::create_dir_all(&folder).when("create", &folder)?;
        let sheet = Self { number, name, folder, ..Self::default() };
        write::rename(file, &sheet.path()).when("move", file)?;
        sheet.save_notes()?;
        Ok(sheet)
    }

    /// Keeps the spreadsheets among these files, and returns the first of them.
    pub fn keep_all(root: &Path, files: &[PathBuf]) -> Result<Option<Self>> {
        let is_sheet = |file: &&PathBuf| {
            file.extension()
                .is_some_and(|own| ENDINGS.iter().any(|it| own.eq_ignore_ascii_case(it)))
        };
        let mut first = None;
        for file in files.iter().filter(is_sheet).rev() {
            first = Some(Self::keep(root, file)?);
        }
        Ok(first)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    pub fn address(&self) -> String {
        url("/add/sheet", &[("sheet", &self.number.to_string())])
    }

    /// Records an import. Earlier versions of the same spreadsheet are removed, so that scans that
    /// arrive later never cause an outdated one to be imported.
    pub fn note_import(self, root: &Path, source: String, awaited: BTreeSet<String>) -> Result<()> {
        let sheet = Self { source: Some(source), awaited_scans: awaited, ..self };
        sheet.save_notes()?;
        let is_outdated =
            |other: &&Self| other.source == sheet.source && other.number != sheet.number;
        Self::all(root).iter().filter(is_outdated).try_for_each(Self::remove)
    }

    pub fn remove(&self) -> Result<()> {
        fs::remove_dir_all(&self.folder).when("remove", &self.folder)
    }

    fn save_notes(&self) -> Result<()> {
        write::replace(&self.folder.join(NOTES), serde_json::json!(self).to_string().as_bytes())
    }
}
