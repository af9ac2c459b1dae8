//! The folders of an archive.

pub const ITEMS: &str = "items";
pub const FILES: &str = "files";
pub const STATIC: &str = "static";
/// A folder in `static/`, whose files are published only while a published page shows them.
pub const PAGE_PICTURES: &str = "page-pictures";
pub const PAGES: &str = "pages";
pub const TEMPLATES: &str = "templates";
pub const IMPORTS: &str = "imports";
pub const INBOX: &str = "inbox";
pub const PUBLIC: &str = "public";
pub const HOSTING: &str = "hosting";
/// Lists the collections that imports have added to the settings, one setSpec to a line. A line
/// that starts with `#` is a comment.
pub const IMPORTED_SETS: &str = "imports/sets.txt";
/// The part of the site that holds the endpoint's files.
pub const ENDPOINT: &str = "oaigen";
