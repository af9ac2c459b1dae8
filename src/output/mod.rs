//! The only module that writes a publication to disk.

mod built_site;
mod folder;
pub mod inventory;
mod locks;
mod ownership;
mod sizes;
mod staging;
mod strays;

pub use built_site::{BuiltFile, BuiltSite};
pub use folder::clashing;
pub use locks::{lock_for_build, lock_for_upload};
pub use sizes::Sizes;
pub use staging::{Staging, Written};
