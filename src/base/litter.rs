//! Files that turn up in any folder, and are no part of an archive.

use std::path::Path;

/// What macOS, Windows, Linux, network drives, sync programs and git leave in folders.
const NAMES: [&str; 27] = [
    ".DS_Store",
    "Icon\r",
    "Icon\u{f00d}",
    "__MACOSX",
    ".AppleDouble",
    ".Spotlight-V100",
    ".Trashes",
    ".fseventsd",
    ".localized",
    "Thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$RECYCLE.BIN",
    "System Volume Information",
    "lost+found",
    ".directory",
    "@eaDir",
    "#recycle",
    "@Recycle",
    ".@__thumb",
    ".dropbox",
    ".stfolder",
    ".git",
    ".gitkeep",
    ".keep",
    ".gitignore",
    ".gitattributes",
];
/// On a disk that cannot store a file's attributes, they become a second file with one of these
/// endings.
const ENDINGS: [&str; 4] =
    ["Zone.Identifier", "com.dropbox.attrs", "@SynoResource", "@SynoEAStream"];
const CHECKSUMS: [&str; 5] = ["md5", "sha1", "sha256", "sha512", "sfv"];

/// Whether a program left a file or folder of this name. It is never read or published.
pub fn is_litter(name: &str) -> bool {
    NAMES.iter().any(|litter| name.eq_ignore_ascii_case(litter))
        || ENDINGS.iter().any(|end| name.ends_with(end))
        || name.starts_with("._")
        || name.starts_with(".#")
        || name.starts_with(super::write::TEMPORARY_PREFIX)
}

/// Whether this is a README or a list of checksums, so that leaving it out needs no warning.
pub fn is_housekeeping(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split(['.', '-', '_']).any(|word| {
        ["readme", "checksum", "checksums"].contains(&word)
            || CHECKSUMS.contains(&word.trim_end_matches("sums").trim_end_matches("sum"))
    })
}
