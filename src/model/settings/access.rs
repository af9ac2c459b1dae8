//! The setting `access`: what the archive's own statements of access mean, and which files are
//! public though a closed item has them too.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::base::diagnostic::{Faults, Refusal};
use crate::base::yaml::{Fields, Node};
use crate::model::Key;
use crate::model::layout::{FILES, STATIC};
use crate::model::terms::access::{Access, LEVELS, OPEN};

#[derive(Clone, Debug, Default)]
pub struct Statements {
    levels: HashMap<String, &'static Access>,
    /// Files and folders, by their paths from the archive's folder.
    pub open_files: Vec<String>,
}

const OPEN_FILES: &str = "open_files";

impl Statements {
    pub fn level_of(&self, statement: &str) -> Option<&'static Access> {
        if self.levels.is_empty() { None } else { self.levels.get(&Self::key(statement)).copied() }
    }

    /// The [keys](Self::key) of the statements that are called open.
    pub fn open_statements(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().filter(|(_, level)| ***level == OPEN).map(|(key, _)| key.as_str())
    }

    /// Whether `open_files` names this file of `files/` or `static/`, or a folder that it is in.
    pub fn opens_file(&self, path: &str) -> bool {
        if self.open_files.is_empty() {
            return false;
        }
        let path: String = path.nfc().collect();
        let mut below = self.open_files.iter().filter_map(|open| path.strip_prefix(open));
        below.any(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// The form in which statements are compared. It ignores letter case, spacing and a final full
    /// stop. The ledger stores hashes of this form, so it must not change.
    pub fn key(statement: &str) -> String {
        let words: Vec<_> = statement.trim_end_matches(['.', '。']).split_whitespace().collect();
        words.join(" ").to_lowercase().nfc().collect()
    }
}

pub fn read(node: &Node, faults: &mut Faults) -> Statements {
    let pairs = node.pairs("open: The collection is open for research", faults);
    let keys = Vec::from_iter(LEVELS.iter().map(Access::word).chain([OPEN_FILES]));
    let fields = Fields::new(pairs, &keys, "`access`", faults);
    let mut statements = Statements::default();
    for level in &LEVELS {
        for entry in fields.entries(level.word()) {
            let Some(text) = entry.text(level.word(), faults) else { continue };
            let earlier = statements.levels.insert(Statements::key(&text), level);
            let other = earlier.or_else(|| Access::named(&text, Key::AccessRights));
            if let Some(other) = other.filter(|other| *other != level) {
                let cause = format!("`{text}` already means {}", other.word());
                faults.add(entry.at, cause, "list each statement under only one level of access");
            }
        }
    }
    statements.open_files = fields.many(OPEN_FILES, faults, open_path);
    statements
}

/// As in an item, a path may be typed with or without `files/`.
fn open_path(typed: &str) -> Result<String, Refusal> {
    let path: String = typed.replace('\\', "/").nfc().collect();
    let parts: Vec<_> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    match parts[..] {
        [] | [FILES | STATIC] => Err(Refusal::new(
            format!("`{typed}` would open every copy of every closed scan"),
            "name a file, or a folder that has only files for everyone",
        )),
        [FILES | STATIC, ..] => Ok(parts.join("/")),
        _ => Ok(format!("{FILES}/{}", parts.join("/"))),
    }
}
