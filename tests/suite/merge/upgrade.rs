//! What earlier versions stored. The fixture for 0.1.0 was made by importing its `sources/` with that version,
//! after an earlier state of the catalogue, and by then correcting a name in `items/4.yaml`.
//! The one for version 0.2.0 was made likewise, and has a second sheet that shares the mapping.

use super::{edit, import};
use crate::support::{Archive, assert_has};

const FIXTURE: &str = "tests/fixtures/imports-0.1";
const RESPONSES: &str = "sources/responses.xml";
const HARVEST: [&str; 3] = ["import", RESPONSES, "--leave-out-unknown"];

#[test]
fn importing_the_same_sheets_changes_nothing() {
    let archive = Archive::copy_of(FIXTURE);
    let stored = || {
        let is_kept = |path: &String| path.starts_with("items/") || path.starts_with("oaigen.");
        Vec::from_iter(archive.files().into_iter().filter(|(path, _)| is_kept(path)))
    };
    let (before, history) = (stored(), archive.read("imports/history.txt"));
    for sheet in ["sources/catalogue.csv", "sources/export.csv"] {
        assert_has(&archive.ok(&["import", sheet]), &["0 new, 0 changed"]);
    }
    assert!(stored() == before);
    assert_eq!(archive.read("imports/history.txt"), history);
}

#[test]
fn what_version_0_2_imported_imports_again_with_no_change() {
    let archive = Archive::copy_of("tests/fixtures/imports-0.2");
    let stored = || {
        let mut files = archive.files();
        // A harvest saves the ledger in today's format.
        files.retain(|path, _| !path.starts_with('.') && path != "oaigen.lock");
        files
    };
    let entries = || archive.read("oaigen.lock").lines().skip(1).collect::<String>();
    let before = (stored(), entries());
    for sheet in ["catalogue", "second-box", "export"] {
        assert_has(
            &archive.ok(&["import", &format!("sources/{sheet}.csv")]),
            &["0 new, 0 changed"],
        );
    }
    assert_has(&archive.ok(&["import", RESPONSES]), &["0 added, 0 changed, 0 removed"]);
    assert!((stored(), entries()) == before);

    edit(&archive, "sources/second-box.csv", "The quay", "The old quay");
    assert_has(&archive.ok(&["import", "sources/second-box.csv"]), &["1 changed"]);
    archive.write("box3/second-box.csv", "id,Title\nq1,The new quay\n");
    assert_has(&archive.refused(&["import", "box3/second-box.csv"]), &["sheet `second-box`"]);
}

#[test]
fn harvesting_the_same_records_changes_only_the_pages_that_were_wrong() {
    let archive = Archive::copy_of(FIXTURE);
    let right = || ["items/1.yaml", "items/4.yaml"].map(|path| archive.read(path));
    let before = right();
    assert_has(&archive.ok(&HARVEST), &["0 added, 2 changed, 0 removed"]);
    let eprint =
        ["url: http://old.example.org/2/\n", "file: http://old.example.org/2/1/sluices.pdf"];
    assert_has(&archive.read("items/2.yaml"), &eprint);
    assert_has(&archive.read("items/3.yaml"), &["url: http://old.example.org/items/show/3"]);
    assert_eq!(right(), before);
    assert_has(&archive.ok(&HARVEST), &["0 added, 0 changed, 0 removed"]);

    let corrected = Archive::copy_of(FIXTURE);
    edit(
        &corrected,
        "items/2.yaml",
        "url: http://old.example.org/2/1/",
        "url: http://a.example.org/",
    );
    assert_has(&corrected.ok(&HARVEST), &["1 changed"]);
    assert_has(&corrected.read("items/2.yaml"), &["url: http://a.example.org/"]);
}

#[test]
fn a_location_that_was_published_by_a_guess_is_asked_about_once() {
    for (answer, item) in
        [("ignore", "title: Watch\n"), ("spatial", "title: Watch\nspatial: Safe 2\n")]
    {
        let (archive, sheet) = (Archive::new(""), "objectid,title,Location\na,Watch,Safe 2\n");
        let old = "id_column: objectid\ncolumns:\n  title: title\n  Location: {key: spatial, split: \";\"}\n";
        archive.write("imports/sheet.yaml", old);
        import(&archive, sheet);
        // Version 0.1 wrote the same history, and no preset.
        archive.write("imports/sheet.yaml", old);
        let run = archive.run(&["import", "sheet.csv"]);
        assert_eq!(run.status, 1);
        edit(&archive, "imports/sheet.yaml", "Location: undecided", &format!("Location: {answer}"));
        import(&archive, sheet);
        assert_eq!(archive.read("items/a.yaml"), item);
    }
}

#[test]
fn the_old_history_still_knows_an_old_value() {
    let archive = Archive::copy_of(FIXTURE);
    edit(&archive, "sources/catalogue.csv", "Mill bridge", "Mill brige");
    assert_has(&archive.refused(&["import", "sources/catalogue.csv"]), &["from a later version"]);
}

#[test]
fn first_lines_still_tell_who_changed_an_item() {
    let archive = Archive::copy_of(FIXTURE);
    edit(&archive, RESPONSES, "Town plan", "Old plan");
    edit(&archive, RESPONSES, "2012-09-25", "2011-09-25");
    assert_has(&archive.ok(&HARVEST), &["0 changed", "4 records passed over"]);
    edit(&archive, RESPONSES, "2011-09-25", "2014-09-25");
    assert_has(&archive.ok(&HARVEST), &["3 changed"]);
    assert_has(&archive.read("items/1.yaml"), &["Old plan"]);
    edit(&archive, RESPONSES, "Unkown", "Anonymous");
    assert_has(&archive.refused(&HARVEST), &["items/4.yaml says \"Unknown\""]);
}
