//! Whether an item is public, and why not.

use serde::Serialize;

use crate::archive::policy::Reason;
use crate::editor::{Entry, Snapshot, reasons};

#[derive(Serialize)]
pub struct Badge {
    /// The last part of the keys of its words in the language file.
    kind: &'static str,
    is_public: bool,
    /// The day, the statement or the file that its words name.
    detail: String,
    has_error: bool,
}

pub fn badge(snapshot: &Snapshot, path: &str) -> Option<Badge> {
    snapshot.entry(path).map(|entry| Badge::of(snapshot, entry))
}

impl Badge {
    pub(super) fn of(snapshot: &Snapshot, entry: &Entry) -> Self {
        let (kind, detail) = match entry.reasons.first() {
            None | Some(Reason::OnNoPage) => ("public", String::new()),
            // The list names the other item, where the Publish screen names the file.
            Some(Reason::SameFile { owner: Some(owner), .. }) => {
                ("same_file", owner.short_name(&snapshot.settings.repository_id))
            }
            Some(reason) => reasons::describe(reason),
        };
        let has_error =
            snapshot.diagnostics_of(&entry.relative_path).iter().any(|it| it.is_error());
        Self { kind, is_public: entry.is_public(), detail, has_error }
    }
}
