//! `_defaults.yaml`: values for a folder and those below it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::ArchiveItem;
use super::policy::{access, holds};
use crate::base::diagnostic::{Diagnostic, Position, shown};
use crate::model::{Key, Value};

/// For each folder, the path of its defaults file and the values in it.
#[derive(Default)]
pub struct Defaults(HashMap<PathBuf, (PathBuf, Vec<Value>)>);

pub fn is_defaults(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("_defaults"))
}

/// The error of a file that was meant for defaults, if its name says so, as `default.yml` and
/// `_defaults (1).yaml` do. It is an error because such a file may hold a whole folder's embargo.
pub fn misnamed(path: &Path) -> Option<Diagnostic> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    let is_editors_copy = [".bak", "~", ".swp", ".swo", "#"].iter().any(|end| name.ends_with(end));
    let has_word = |known: [&str; 2]| {
        name.split(|c: char| !c.is_alphabetic()).any(|word| known.contains(&word))
    };
    let stem = name.trim_start_matches(['.', '_']).split('.').next().unwrap_or_default();
    // The word alone is not enough: `default-judgment.txt` is somebody's document.
    let is_meant = ["default", "defaults"].contains(&stem)
        || name.contains("_defaults")
        || has_word(["default", "defaults"]) && has_word(["yaml", "yml"]);
    let cause = "this file looks like a folder's defaults, but is not read as such";
    let remedy = "merge it into _defaults.yaml, and keep that in items/ or a folder below it";
    (is_meant && !is_editors_copy).then(|| Diagnostic::error(path, Position::START, cause, remedy))
}

/// The error of an "item" that was meant as defaults. A file such as `default-notice.yaml` is a
/// real item if it has a title of its own, but a name with `_defaults` in it never is.
pub fn taken_for_an_item(item: &ArchiveItem) -> Option<Diagnostic> {
    let name = item.path.file_name()?.as_encoded_bytes();
    let is_copy = name.windows(9).any(|part| part.eq_ignore_ascii_case(b"_defaults"));
    let has_title = item.all(Key::Title).any(|title| title.defaults().is_none());
    (is_copy || !has_title).then(|| misnamed(&item.path))?
}

impl Defaults {
    pub fn add(&mut self, path: &Path, mut values: Vec<Value>, diagnostics: &mut Vec<Diagnostic>) {
        values.retain_mut(|value| {
            value.set_defaults(path);
            let names_one_item = matches!(value.key, Key::Id | Key::OaiIdentifier);
            if names_one_item {
                let cause = format!("items cannot share one `{}`", value.key.name());
                diagnostics.push(Diagnostic::error(path, value.at, cause, "move it to the item"));
            }
            !names_one_item
        });
        let folder = path.parent().unwrap_or(path).to_owned();
        if let Some((other, _)) = self.0.insert(folder, (path.to_owned(), values)) {
            let cause = format!("this folder also has {}", shown(&other).display());
            let at = Position::START;
            diagnostics.push(Diagnostic::error(path, at, cause, "merge the two into one"));
        }
    }

    /// Gives the item at `path` each key that it lacks, from the nearest folder that has it. A
    /// folder's embargo or withdrawal is added even if the item has that key.
    ///
    /// Returns the defaults that nearer values replaced, but that may still close the item's files.
    pub fn apply(&self, path: &Path, values: &mut Vec<Value>) -> Vec<&Value> {
        let mut replaced = Vec::new();
        if self.0.is_empty() {
            return replaced;
        }
        for (_, defaults) in path.ancestors().skip(1).filter_map(|folder| self.0.get(folder)) {
            let given: Vec<Key> = values.iter().map(|value| value.key).collect();
            for value in defaults {
                if !given.contains(&value.key) || holds::binds_all_below(value) {
                    values.push(value.clone());
                } else {
                    replaced.push(value);
                }
            }
        }
        values.sort_by_key(|value| value.key);
        access::still_binding(values, replaced)
    }

    /// All that decides what is public of the item at `path`: its values and defaults, and the
    /// replaced defaults that may still close its files.
    pub fn with_replaced(&self, path: &Path, mut values: Vec<Value>) -> Vec<Value> {
        let replaced = self.apply(path, &mut values);
        values.extend(replaced.into_iter().cloned());
        values
    }
}
