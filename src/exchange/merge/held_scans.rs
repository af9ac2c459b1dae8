//! Remembers the scans of pages that a spreadsheet holds back.
//!
//! Such a page is left out of its album, so no item says that its scan is private. Without this
//! memory, another spreadsheet could name the same scan and publish it.

use std::collections::HashSet;

use super::destination::{Destination, plain};
use super::field::composed;
use super::history::Line;
use crate::model::layout::FILES;
use crate::model::{Key, Value};

impl Destination {
    /// The scans that a `file` or `thumbnail` stands for, in a form that does not depend on how it
    /// is typed. A folder stands for each of its pages, and an address for itself.
    pub fn scan_names(&self, value: &Value) -> Vec<String> {
        if !matches!(value.key, Key::File | Key::Thumbnail) {
            return Vec::new();
        }
        let (text, paths) = (value.text.as_str(), self.scans_at(&value.text));
        if !paths.is_empty() {
            paths.into_iter().map(str::to_owned).collect()
        } else if text.contains("://") || text.starts_with(&format!("{FILES}/")) {
            vec![composed(text).into_owned()]
        } else {
            vec![format!("{FILES}/{}", composed(text))]
        }
    }

    /// Takes scans out of the values, by their [`Self::scan_names`]. A folder that contains one is
    /// replaced by a list of its other pages.
    pub fn remove_scans(&self, values: &mut Vec<Value>, mut is_held: impl FnMut(&str) -> bool) {
        for value in std::mem::take(values) {
            let names = self.scan_names(&value);
            let open: Vec<_> = names.iter().filter(|name| !is_held(name)).collect();
            if open.len() == names.len() {
                values.push(value);
            } else {
                let pages = open.iter().filter_map(|name| name.strip_prefix(&format!("{FILES}/")));
                values.extend(pages.filter_map(|page| plain(value.key, page)));
            }
        }
    }

    /// The history's lines for the scans that `source` now holds back, and for those that it has
    /// opened again. Deleting a row does not open its scan.
    pub fn held_scan_lines(&self, source: &str, held: &[String], opened: &[String]) -> Vec<String> {
        let held: HashSet<_> = held.iter().collect();
        let line = |scan: &String| {
            let before = self.history.sources_holding(scan);
            let now =
                if held.contains(scan) { before.with(source) } else { before.without(source) };
            Line::HeldScan { scan, sources: &now }.text()
        };
        let lines = held.iter().copied().chain(opened).map(line);
        lines.filter(|line| !self.history.has(line)).collect()
    }
}
