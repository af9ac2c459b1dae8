//! Makes the name of a file from a browser into one that every disk can hold.

use unicode_normalization::UnicodeNormalization;

use super::{folder, litter};

const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
/// In bytes. Disks allow 255, and a name may still get a number and a picture's ending.
const LONGEST_NAME: usize = 240;
const LONGEST_PATH: usize = 700;

/// Why a file is not taken in.
#[derive(Debug, PartialEq, Eq)]
pub enum Unusable {
    /// It is hidden, or a program left it. Nobody will miss it.
    Litter,
    /// It only stands for a file that has not been downloaded.
    InICloud,
    TooLong,
    /// It is empty, or leads out of its folder.
    NotAName,
}

/// Whether Windows may take a file with this stem, in lower case, for a device.
pub fn is_windows_device(stem: &str) -> bool {
    WINDOWS_DEVICES.contains(&stem.trim_end_matches(char::is_numeric))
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

/// What Windows or XML forbids is replaced on every system, as the archive may move to another.
fn safe_name(name: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || "<>:\"\\|?*\u{fffe}\u{ffff}".contains(c);
    let name: String = name.nfc().map(|c| if is_forbidden(c) { '_' } else { c }).collect();
    let name = name.trim_start().trim_end_matches(|c: char| c == '.' || c.is_whitespace());
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    // Only `com` and `lpt` have numbers, of one digit, so `con001.tif` is an ordinary name.
    let letters = if stem.starts_with("com") || stem.starts_with("lpt") { 4 } else { 3 };
    if is_windows_device(&stem) && stem.chars().count() == letters {
        return format!("_{name}");
    }
    name.to_owned()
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
