//! Columns that are for the staff only, which are kept below an item's `private`.

use super::{edit, import, items, refused};
use crate::support::{Archive, assert_has};

const SHEET: &str = "id,title,Shelf,Donor phone\na,Mill,Zq3,555 0100\n";

fn mapped() -> Archive {
    let archive = Archive::new("");
    archive.write("imports/sheet.yaml", "columns:\n  Shelf: private\n  Donor phone: private\n");
    archive
}

#[test]
fn staff_only_cells_are_kept_and_are_in_no_published_file() {
    let archive = mapped();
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
    let archive = mapped();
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
    assert_has(&archive.read("oaigen.lock"), &["item oai:example.org:a "]);
}

#[test]
fn a_public_repository_gets_no_staff_only_cell_and_no_checksum_of_one() {
    let archive = mapped();
    edit(&archive, "oaigen.yaml", "nginx", "github-pages");
    import(&archive, SHEET);
    assert_eq!(Vec::from_iter(items(&archive).into_values()), ["title: Mill\n"]);
    assert!(!archive.read("imports/history.txt").contains("shelf="));
    assert_has(&import(&archive, SHEET.replace("Zq3", "B1")), &["1 unchanged"]);
}

#[test]
fn an_export_has_the_staff_only_fields_only_if_asked_and_erases_none() {
    let archive = mapped();
    import(&archive, SHEET);
    archive.write("items/b.yaml", "title: Weir\nprivate: Ask the donor # soon\n");
    let before = items(&archive);
    archive.ok(&["export", "--private", "--to", "staff.csv"]);
    let columns = r#""private: Donor phone","private: Shelf","private: staff note""#;
    assert_has(&archive.read("staff.csv"), &[columns, "Zq3", "Ask the donor"]);
    archive.ok(&["export", "--to", "all.csv"]);
    let open = archive.read("all.csv").to_lowercase();
    assert!(!["private", "shelf", "zq3", "donor"].iter().any(|text| open.contains(text)), "{open}");
    for sheet in ["staff.csv", "all.csv"] {
        assert_has(&archive.ok(&["import", sheet]), &["0 changed, 2 unchanged"]);
    }
    edit(&archive, "all.csv", "Mill", "Old mill");
    archive.ok(&["import", "all.csv"]);
    edit(&archive, "staff.csv", "Zq3", "B1 || B2");
    edit(&archive, "staff.csv", r#""","Ask"#, r#""C1","Ask"#);
    archive.ok(&["import", "staff.csv"]);
    let a = before["items/a.yaml"].replace("Mill", "Old mill");
    assert_eq!(archive.read("items/a.yaml"), a.replace(" Zq3", "\n    - B1\n    - B2"));
    let b = "title: Weir\nprivate:\n  staff note: Ask the donor # soon\n  Shelf: C1\n";
    assert_eq!(archive.read("items/b.yaml"), b);
}
