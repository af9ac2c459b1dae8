//! Brings items in from spreadsheets and from other repositories, and exports them.

pub mod dropped_scans;
pub mod harvest;
pub mod merge;
mod old_pages;
pub mod places;
pub mod question;
pub mod scans;
pub mod set_moves;
pub mod settings_draft;
pub mod settings_file;
pub mod sheet;
mod upgrade;

use std::fs;
use std::path::Path;

use crate::base::error::{IoContext, Result};
use crate::base::write;

/// Writes one of the files in `imports/`. The first import also has to create that folder.
fn save_text(path: &Path, text: &str) -> Result<()> {
    path.parent().map_or(Ok(()), |folder| fs::create_dir_all(folder).when("create", folder))?;
    write::replace(path, text.as_bytes())
}
