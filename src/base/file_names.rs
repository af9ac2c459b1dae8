//! Turns the name of a file that a browser sends into one that is valid on every system.

use unicode_normalization::UnicodeNormalization;

use super::{folder, litter};

/// In bytes. Disks allow 255, but we may still add a number and another extension to a name.
const LONGEST_NAME: usize = 240;
const LONGEST_PATH: usize = 700;

/// Why a file is not taken in.
#[derive(Debug, PartialEq, Eq)]
pub enum Unusable {
    /// It is hidden, or some program left it behind, so it can be skipped without a message.
    Litter,
    /// It is iCloud's placeholder for a file that has not been downloaded.
    InICloud,
    TooLong,
    /// It is empty, or leads out of its folder.
    NotAName,
}

/// Whether Windows takes a file of this name for a device, as it does `aux` and `COM1.jpg`.
pub fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str())
        || port.is_some_and(|port| port.chars().count() == 1 && port.starts_with(char::is_numeric))
}

/// The relative path, with `/` between its parts, under which the file can be kept.
pub fn safe_path(path: &str) -> Result<String, Unusable> {
    let names: Vec<_> = path.split('/').collect();
    if names.iter().any(|name| name.trim_matches(['.', ' ']).is_empty()) {
        return Err(Unusable::NotAName);
    }
    if names.iter().any(|name| folder::is_in_icloud(name)) {
        return Err(Unusable::InICloud);
    }
    let safe: Vec<_> = names.iter().map(|name| safe_name(name)).collect();
    let mut spellings = names.iter().copied().chain(safe.iter().map(String::as_str));
    if spellings.any(|name| name.is_empty() || litter::is_litter(name) || folder::is_hidden(name)) {
        return Err(Unusable::Litter);
    }
    if path.len() > LONGEST_PATH || safe.iter().any(|name| name.len() > LONGEST_NAME) {
        return Err(Unusable::TooLong);
    }
    Ok(safe.join("/"))
}

/// Replaces what Windows or XML forbids. This is done on every system, because the archive may
/// later be moved to Windows.
fn safe_name(name: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || "<>:\"\\|?*\u{fffe}\u{ffff}".contains(c);
    let name: String = name.nfc().map(|c| if is_forbidden(c) { '_' } else { c }).collect();
    let name = name.trim_start().trim_end_matches(|c: char| c == '.' || c.is_whitespace());
    if is_windows_device(name) { format!("_{name}") } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_kept_unless_some_disk_cannot_hold_them() {
        for (sent, kept) in [
            ("Box 1/Řeka (2).TIF", "Box 1/Řeka (2).TIF"),
            ("R\u{30c}eka.jpg", "Řeka.jpg"),
            ("Who? 1:2.jpg", "Who_ 1_2.jpg"),
            ("C:\\scans\\a.jpg", "C__scans_a.jpg"),
            ("etc. /a\n.jpg", "etc/a_.jpg"),
            ("AUX/Com1.tar.jpg", "_AUX/_Com1.tar.jpg"),
            ("con001.tif", "con001.tif"),
        ] {
            assert_eq!(safe_path(sent).as_deref(), Ok(kept));
        }
    }

    #[test]
    fn paths_that_lead_elsewhere_and_litter_are_not_taken() {
        for path in ["", "/a.jpg", "../a.jpg", "a/../../b.jpg", "a//b.jpg", "a/.. /b.jpg"] {
            assert_eq!(safe_path(path), Err(Unusable::NotAName), "{path}");
        }
        for path in ["a/.DS_Store", "Thumbs.db", "__MACOSX/a.jpg", "._a.jpg", "Icon\r", " .git/a"] {
            assert_eq!(safe_path(path), Err(Unusable::Litter), "{path}");
        }
        assert_eq!(safe_path("a/.b.jpg.icloud"), Err(Unusable::InICloud));
        assert_eq!(safe_path(&"a".repeat(241)), Err(Unusable::TooLong));
    }
}
