//! `oaigen import` of spreadsheets, and `oaigen export`.

mod answers;
mod columns;
mod errors;
mod export;
mod exports_of_systems;
mod fuzz;
mod interruptions;
mod mappings;
mod parents;
mod presets;
mod properties;
mod questions;
mod reimport;
mod staff;
mod withholding;
mod workbooks;

use std::collections::BTreeMap;

use crate::support::{Archive, assert_has};

/// Imports `sheet` as `sheet.csv`, and returns the report.
#[track_caller]
pub fn import(archive: &Archive, sheet: impl AsRef<[u8]>) -> String {
    archive.write("sheet.csv", sheet);
    archive.ok(&["import", "sheet.csv"])
}

/// All that an import printed, which must have been refused and have written nothing.
#[track_caller]
pub fn refused(archive: &Archive, sheet: impl AsRef<[u8]>) -> String {
    archive.write("sheet.csv", sheet);
    archive.refused(&["import", "sheet.csv"])
}

/// Imports `sheet` as `sheet.csv`, which must end in questions, with nothing written but the
/// mapping. Returns all that was printed.
#[track_caller]
fn asked(archive: &Archive, sheet: impl AsRef<[u8]>, options: &[&str]) -> String {
    archive.write("sheet.csv", sheet);
    let mut before = archive.files();
    let run = archive.run(&[&["import", "sheet.csv"], options].concat());
    assert_eq!(run.status, 1, "{}{}", run.out, run.err);
    before.insert("imports/sheet.yaml".into(), archive.read("imports/sheet.yaml").into());
    assert!(archive.files() == before, "more than the mapping was written");
    assert_has(&run.err, &["--leave-out-unknown", "Edit imports/sheet.yaml"]);
    run.out + &run.err
}

/// Gives the undecided column of `imports/sheet.yaml` a rule.
#[track_caller]
fn decide(archive: &Archive, column: &str, rule: &str) {
    let [old, new] = ["undecided", rule].map(|rule| format!("{column}: {rule}"));
    edit(archive, "imports/sheet.yaml", &old, &new);
}

/// The text of each file below `items/`.
fn items(archive: &Archive) -> BTreeMap<String, String> {
    let files = archive.files().into_iter().filter(|(path, _)| path.starts_with("items/"));
    files.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())).collect()
}

/// The item `a` that a sheet gives in a new archive.
#[track_caller]
fn item_of(sheet: impl AsRef<[u8]>) -> String {
    let archive = Archive::new("");
    import(&archive, sheet);
    archive.read("items/a.yaml")
}

#[track_caller]
pub fn edit(archive: &Archive, path: &str, old: &str, new: &str) {
    let text = archive.read(path);
    assert!(text.contains(old), "no {old:?} in:\n{text}");
    archive.write(path, text.replace(old, new));
}
