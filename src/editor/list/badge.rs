//! Whether an item is public, and why not.

use serde::Serialize;

use crate::archive::policy::Reason;
use crate::editor::{Entry, Snapshot};

#[derive(Serialize)]
pub struct Badge {
    /// The end of the keys of its words.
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
            Some(Reason::Draft) => ("draft", String::new()),
            Some(Reason::Withdrawn) => ("withdrawn", String::new()),
            Some(Reason::Embargo(day)) => ("embargo", day.to_string()),
            Some(Reason::WithdrawnEarlier) => ("withdrawn_earlier", String::new()),
            Some(Reason::Closed { until: Some(day), .. }) => ("closed_until", day.to_string()),
            Some(Reason::Closed { statement, .. }) => ("closed", statement.clone()),
            Some(Reason::ClosedEarlier) => ("closed_earlier", String::new()),
            Some(Reason::SameFile { owner: None, path, .. }) => ("file_earlier", path.clone()),
            Some(Reason::SameFile { owner: Some(owner), .. }) => {
                ("same_file", owner.short_name(&snapshot.settings.repository_id))
            }
        };
        let has_error =
            snapshot.diagnostics_of(&entry.relative_path).iter().any(|it| it.is_error());
        Self { kind, is_public: entry.is_public(), detail, has_error }
    }
}
