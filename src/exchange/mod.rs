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
