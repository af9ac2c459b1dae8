//! Why something in a spreadsheet is refused, when a change to the mapping could also mend it.

use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Position, Refusal};

/// The two remedies are kept apart because the editor shows only the first. In place of the second
/// it offers its questions again.
pub struct SheetRefusal {
    /// Its remedy says what to change in the spreadsheet. That is empty if nothing there would help.
    in_sheet: Refusal,
    /// What to write in the mapping instead.
    in_mapping: Option<String>,
}

impl SheetRefusal {
    pub fn new(cause: impl Into<String>, in_sheet: &str, in_mapping: String) -> Self {
        Self { in_sheet: Refusal::new(cause, in_sheet), in_mapping: Some(in_mapping) }
    }

    /// `place` is the row and column in words, such as "row 5, column B (Date)".
    pub fn into_error(self, path: &Path, position: Position, place: &str) -> Diagnostic {
        let Refusal { cause, remedy } = self.in_sheet;
        let mut error = Diagnostic::error(path, position, format!("{place}: {cause}"), remedy);
        if let Some(in_mapping) = self.in_mapping {
            error.remedy_in_spreadsheet = Some(error.remedy.clone());
            let joint = if error.remedy.is_empty() { "" } else { "; or " };
            error.remedy.extend([joint, &in_mapping]);
        }
        error
    }
}

impl From<Refusal> for SheetRefusal {
    fn from(in_sheet: Refusal) -> Self {
        Self { in_sheet, in_mapping: None }
    }
}
