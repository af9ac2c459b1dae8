//! The protocol's own types.

pub mod arguments;
mod datestamp;
mod file_stem;
mod identifier;
mod names;

pub use datestamp::Datestamp;
pub use file_stem::file_stem;
pub use identifier::Identifier;
pub use names::{FormatName, Prefix, SetSpec, is_within};

pub const NAMESPACE: &str = "http://www.openarchives.org/OAI/2.0/";
pub const XSI_NAMESPACE: &str = "http://www.w3.org/2001/XMLSchema-instance";
