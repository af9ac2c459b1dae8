//! Columns that are for the staff only, which are kept below an item's `private`.

use super::{edit, import, items, refused};
use crate::support::{Archive, assert_has};

const SHEET: &str = "id,title,Shelf,Donor phone\na,Mill,Zq3,555 0100\n";

fn mapped(settings: &str) -> Archive {
    let archive = Archive::new(settings);
    archive.write("imports/sheet.yaml", "columns:\n  Shelf: private\n  Donor phone: private\n");
    archive
}

#[test]
fn staff_only_cells_are_kept_and_are_in_no_published_file() {
    let archive = mapped("");
    import(&archive, SHEET);
    let item = "title: Mill\nprivate:\n  Shelf: Zq3\n  Donor phone: 555 0100\n";
    assert_eq!(archive.read("items/a.yaml"), item);
    archive.ok(&["build", "--at", "2020-01-01T00:00:00Z"]);
    let having = archive.files().into_iter().filter(|(_, bytes)| {
        ["555 0100", "Donor phone"].iter().any(|text| String::from_utf8_lossy(bytes).contains(text))
    });
    let having: Vec<_> = having.map(|it| it.0).filter(|it| !it.starts_with("imports/")).collect();
    assert_eq!(having, ["items/a.yaml", "sheet.csv"]);

    let ledger = archive.read("oaigen.lock");
    assert_has(&import(&archive, SHEET), &["1 unchanged"]);
    assert_has(&import(&archive, SHEET.replace("Zq3", "B1")), &["1 changed"]);
    archive.ok(&["build", "--at", "2021-01-01T00:00:00Z"]);
    assert_eq!(archive.read("oaigen.lock"), ledger);
}

#[test]
fn each_staff_only_field_is_merged_by_itself() {
    let archive = mapped("");
    import(&archive, SHEET);
    edit(&archive, "items/a.yaml", "555 0100\n", "555 0199 # new\n  visits:\n    - {year: 2001}\n");
    let before = archive.read("items/a.yaml");
    import(&archive, SHEET.replace("Zq3", "B1"));
    assert_eq!(archive.read("items/a.yaml"), before.replace("Zq3", "B1"));
    let both_changed = SHEET.replace("Zq3", "B1").replace("0100", "0111");
    assert_has(&refused(&archive, both_changed), &["conflict", "555 0199", "555 0111"]);
    import(&archive, SHEET.replace("Zq3", ""));
    assert_eq!(archive.read("items/a.yaml"), before.replace("  Shelf: Zq3\n", ""));
}

#[test]
fn a_staff_only_cell_holds_nothing_back_whatever_it_says() {
    let archive = Archive::new("");
    let columns = "  Seen: private\n  When: {key: private, label: embargo}\n";
    archive.write("imports/sheet.yaml", format!("columns:\n{columns}"));
    import(&archive, "id,title,Seen,When\na,Mill,yes,2090\n");
    let item = "title: Mill\nprivate:\n  Seen: yes\n  \"embargo\": 2090\n";
    assert_eq!(archive.read("items/a.yaml"), item);
    archive.ok(&["build", "--at", "2020-01-01T00:00:00Z"]);
    assert_has(&archive.read("oaigen.lock"), &["\na\t"]);
}

#[test]
fn a_public_repository_gets_no_staff_only_cell_and_no_checksum_of_one() {
    let archive = mapped("host: github-pages\n");
    import(&archive, SHEET);
    assert_eq!(Vec::from_iter(items(&archive).into_values()), ["title: Mill\n"]);
    assert!(!archive.read("imports/history.txt").contains("Shelf="));
    assert_has(&import(&archive, SHEET.replace("Zq3", "B1")), &["1 unchanged"]);
}
