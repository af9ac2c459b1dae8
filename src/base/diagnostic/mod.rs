//! A fault in a user's file: where it is, its cause and its remedy.

pub mod render;
mod suggest;

use std::path::{Path, PathBuf};

use serde::Serialize;

pub use suggest::{Suggestions, choose, closest, did_you_mean, remedy_with_guess, suggest};

use super::error::{Error, Result};

/// A line and a column, both counted from 1, the column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn new(line: usize, column: usize) -> Self {
        let narrow = |number| u32::try_from(number).unwrap_or(u32::MAX);
        Self { line: narrow(line), column: narrow(column) }
    }

    /// The position of the character that starts at byte `offset` of `text`.
    pub fn of_offset(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self::new(before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Diagnostic {
    /// A path that the user can open from the folder in which the command was run.
    pub path: PathBuf,
    #[serde(flatten)]
    pub position: Position,
    pub severity: Severity,
    pub cause: String,
    pub remedy: String,
    /// If the remedy tells how to edit an import's mapping, this is the remedy without that part.
    #[serde(skip)]
    pub remedy_in_spreadsheet: Option<String>,
}

impl Diagnostic {
    pub fn error(
        path: &Path,
        position: Position,
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            path: shown(path).to_owned(),
            position,
            severity: Severity::Error,
            cause: cause.into(),
            remedy: remedy.into(),
            remedy_in_spreadsheet: None,
        }
    }

    pub fn warning(
        path: &Path,
        position: Position,
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self::error(path, position, cause, remedy).into_warning()
    }

    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The path as messages show it: without the `./` that it has when the archive is the current
/// folder.
pub fn shown(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

/// Collects the faults of one file.
pub struct Faults<'a> {
    pub path: &'a Path,
    pub found: Vec<Diagnostic>,
}

impl<'a> Faults<'a> {
    pub fn of(path: &'a Path) -> Self {
        Self { path, found: Vec::new() }
    }

    /// For text whose faults are shown to nobody, so that they need no path.
    pub fn unreported() -> Self {
        Self::of(Path::new(""))
    }

    pub fn add(&mut self, at: Position, cause: impl Into<String>, remedy: impl Into<String>) {
        self.found.push(Diagnostic::error(self.path, at, cause, remedy));
    }

    /// Returns the parsed value. If it was refused, this notes the fault and returns `None`.
    pub fn accept<T>(&mut self, at: Position, parsed: Result<T, Refusal>) -> Option<T> {
        parsed.map_err(|refusal| self.add(at, refusal.cause, refusal.remedy)).ok()
    }
}

/// Why a value is not valid. Parsers return this, and their callers add the file and position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}: {remedy}")]
pub struct Refusal {
    pub cause: String,
    pub remedy: String,
}

impl Refusal {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into() }
    }

    /// The error for a refused value that stands at this place.
    pub fn at(self, path: &Path, position: Position) -> Diagnostic {
        Diagnostic::error(path, position, self.cause, self.remedy)
    }
}

/// Sorts the diagnostics. Fails with all of them if any is an error, and otherwise returns them.
pub fn fail_on_errors(mut diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>> {
    diagnostics.sort();
    diagnostics.dedup();
    if diagnostics.iter().any(Diagnostic::is_error) {
        Err(Error::Faults(diagnostics))
    } else {
        Ok(diagnostics)
    }
}

/// Moves a step's faults into `diagnostics`, so that later steps can add theirs in the same run.
pub fn gather<T>(step: Result<T>, diagnostics: &mut Vec<Diagnostic>) -> Result<Option<T>> {
    match step {
        Ok(value) => Ok(Some(value)),
        Err(Error::Faults(faults)) => {
            diagnostics.extend(faults);
            Ok(None)
        }
        Err(other) => Err(other),
    }
}
