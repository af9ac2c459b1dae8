//! The merge that sheets, harvests and folders of scans share.

mod answers;
mod deletions;
mod ids;
mod joins;
mod scans;
mod sheets;
mod sources;
mod three_way;
mod upgrade;

use serde_json::Value;

use crate::support::Archive;
use crate::tables::{edit, import, refused};

/// The JSON report of an import that must succeed.
#[track_caller]
fn report(archive: &Archive, source: &str) -> Value {
    serde_json::from_str(&archive.ok(&["import", source, "--json"])).unwrap()
}
