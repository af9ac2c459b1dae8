//! The folders of an archive.

pub const ITEMS: &str = "items";
pub const FILES: &str = "files";
pub const STATIC: &str = "static";
pub const PAGES: &str = "pages";
pub const TEMPLATES: &str = "templates";
pub const PUBLIC: &str = "public";
pub const HOSTING: &str = "hosting";
/// The part of the site that holds the endpoint's files.
pub const ENDPOINT: &str = "oaigen";
