//! The example values that a new `oaigen.yaml` has until the keeper fills in the real ones.

use std::path::Path;

use super::FILE;
use crate::base::diagnostic::{self, Faults, Position};
use crate::base::error::Result;
use crate::base::source;

/// Marks each line that the keeper must still fill in.
pub const PLACEHOLDER: &str = "PLACEHOLDER";

pub const NAME: &str = "Our archive";
pub const SITE: &str = "https://archive.example.org/";
pub const EMAIL: &str = "archive@example.org";
pub const REPOSITORY_ID: &str = "archive.example.org";

/// The key of a line that is marked, and still has its example.
pub fn key_of(line: &str) -> Option<&str> {
    let (key, value) = line.split_once(PLACEHOLDER)?.0.split_once(':')?;
    [NAME, SITE, EMAIL, REPOSITORY_ID].contains(&value.trim_matches([' ', '#'])).then_some(key)
}

/// Fails if a setting still has its example. Harvesters store names and identifiers for good, so an
/// example must never be published.
pub fn refuse(root: &Path) -> Result<()> {
    let path = root.join(FILE);
    let mut faults = Faults::of(&path);
    for (line, number) in source::lines(&source::read(&path, source::MOST_YAML_BYTES)?).zip(1..) {
        if let Some(key) = key_of(line) {
            let cause = format!("`{key}` is still the example");
            faults.add(Position::new(number, 1), cause, "write your own value before you publish");
        }
    }
    diagnostic::fail_on_errors(faults.found).map(drop)
}
