use super::{edit, import, items, refused};
use crate::support::{Archive, assert_has};

const FIRST: &str = "id,title,subject\na,Mill,Mills\nb,Weir,Rivers\nc,Lock,Canals\n";

fn imported() -> Archive {
    let archive = Archive::new("catalogue: false\n");
    import(&archive, FIRST);
    archive
}

#[test]
fn only_what_changed_is_written_and_restamped() {
    let archive = imported();
    archive.ok(&["build", "--at", "2020-01-01T00:00:00Z"]);
    let second = "subject,id,title\nDocks,d,Quay\nRivers,b,Weir\nMills,a,Old mill\n";
    archive.write("sheet.csv", second);
    let before = archive.files();
    let listed = [
        "New:\n  items/d.yaml",
        "Changed:\n  items/a.yaml: title\n",
        "1 new, 1 changed, 1 unchanged",
    ];
    assert_has(&archive.ok(&["import", "sheet.csv", "--dry-run"]), &listed);
    assert!(archive.files() == before);
    assert_has(&import(&archive, second), &listed);
    assert_has(
        &archive.ok(&["build", "--at", "2021-01-01T00:00:00Z"]),
        &["1 added, 1 changed, 0 deleted"],
    );
    let after = archive.files();
    assert_has(&import(&archive, second), &["0 new, 0 changed, 3 unchanged"]);
    assert!(archive.files() == after);
}

#[test]
fn an_update_keeps_all_that_the_sheet_does_not_speak_for() {
    let archive = imported();
    archive.remove("items/a.yaml");
    let typed = "# Box 4\nTitle:\n  - Mill # checked\n  - {value: 'Molino #2', lang: es}\n\n# Ours\nrights:   Free\nsubject: [Mills]\nprivate:\n  donor: X\n";
    archive.write("items/box/a.yml", typed.replace('\n', "\r\n"));
    import(&archive, "id,title,subject,date\na,Old mill,,1914\n");
    let edited = "# Box 4\n# checked\ntitle:\n  - Old mill\n  - value: \"Molino #2\"\n    lang: es\n\n# Ours\nrights:   Free\ndate: 1914\nprivate:\n  donor: X\n";
    assert_eq!(archive.read("items/box/a.yml"), edited.replace('\n', "\r\n"));
}

#[test]
fn an_older_sheet_does_not_undo_a_later_one() {
    let archive = imported();
    import(&archive, FIRST.replace("Mill,", "Old mill,"));
    let conflict = "row 2, column B (title): conflict: the spreadsheet says \"Mill\", but items/a.yaml says \"Old mill\"";
    assert_has(&refused(&archive, FIRST.replace("Weir", "New weir")), &[conflict]);
    archive.write("backup.csv", FIRST);
    assert_has(&archive.refused(&["import", "backup.csv"]), &[conflict]);
}

#[test]
fn a_conflict_with_a_hand_edit_is_settled_in_the_mapping() {
    let (archive, second) = (imported(), FIRST.replace("Mill,Mills", "Old mill,Flour"));
    edit(&archive, "items/a.yaml", "title: Mill", "title: By hand");
    assert_has(
        &refused(&archive, &second),
        &["conflict", "`conflicts: keep-items` in imports/sheet.yaml"],
    );

    edit(&archive, "imports/sheet.yaml", "conflicts: stop", "conflicts: keep-items");
    assert_has(&import(&archive, &second), &["in which the item was kept"]);
    assert_eq!(archive.read("items/a.yaml"), "title: By hand\nsubject: Flour\n");

    edit(&archive, "imports/sheet.yaml", "conflicts: keep-items", "conflicts: use-sheet");
    import(&archive, &second);
    assert_eq!(archive.read("items/a.yaml"), "title: Old mill\nsubject: Flour\n");
    edit(&archive, "items/a.yaml", "title: Old mill", "title: By hand again");
    refused(&archive, second.replace("Old mill,", "And on,"));
    import(&archive, second.replace("Old mill,", "By hand again,"));
    import(&archive, second.replace("Old mill,", "And on,"));
    assert_has(&archive.read("items/a.yaml"), &["And on"]);
}

#[test]
fn a_sheet_neither_brings_back_a_deleted_item_nor_overwrites_a_stranger() {
    let archive = imported();
    archive.remove("items/b.yaml");
    archive.write("items/d.yaml", "title: Typed\n");
    assert_has(
        &refused(&archive, format!("{FIRST}d,Quay,\n")),
        &["`b` was deleted", "items/d.yaml says \"Typed\""],
    );
}

#[test]
fn two_sheets_with_the_same_ids_do_not_overwrite_each_other() {
    let archive = imported();
    archive.write("maps.csv", "id,title,subject\na,County survey,Maps\nb,Town plan,Maps\n");
    assert_has(
        &archive.refused(&["import", "maps.csv"]),
        &["from the spreadsheet `sheet`", "`id_prefix: maps-`"],
    );
    archive.write("imports/maps.yaml", archive.read("imports/sheet.yaml") + "id_prefix: maps-\n");
    assert!(archive.ok(&["import", "maps.csv", "--json"]).contains("\"gone\":[]"));
    assert_eq!(items(&archive).len(), 5);
    assert_has(&archive.read("items/maps-a.yaml"), &["County survey"]);
}

#[test]
fn a_row_finds_an_item_that_keeps_another_systems_identifier() {
    let archive = Archive::new("");
    archive.write("items/1765-9.yaml", "oai_identifier: hdl:1765/9\ntitle: Thesis\n");
    import(&archive, "id,rights\n1765-9,Free\n");
    archive.write("more.csv", "oai_identifier,subject\nhdl:1765/9,Law\n");
    archive.ok(&["import", "more.csv"]);
    let wanted = "oai_identifier: hdl:1765/9\ntitle: Thesis\nsubject: Law\nrights: Free\n";
    assert_eq!(Vec::from_iter(items(&archive).into_values()), [wanted]);
}

#[test]
fn another_sheet_saved_over_the_first_overwrites_nothing() {
    let archive = imported();
    for other in [
        "id,title,date\na,Letter home,1914\nb,Diary,1915\nc,Ration book,1916\n",
        "id,title,subject\na,Letter home,War\nb,Diary,War\nc,Ration book,Food\n",
    ] {
        assert_has(&refused(&archive, other), &["conflict: 3 rows", "`--source sheet-2`"]);
    }
    assert_has(&import(&archive, "id,title\na,The mill\nb,The weir\nc,The lock\n"), &["3 changed"]);
}

#[test]
fn scans_that_arrive_after_their_sheet_are_taken_in_by_the_next_import() {
    let archive = Archive::new("");
    archive.write("s.csv", "id,title,file\nx1,Mill,mill.jpg\n");
    assert_has(&archive.ok(&["import", "s.csv"]), &["1 new"]);
    archive.write("files/mill.jpg", b"\xff\xd8");
    assert_has(&archive.refused(&["import", "files/mill.jpg"]), &["not a spreadsheet"]);
    archive.ok(&["import", "s.csv"]);
    assert_has(&archive.read("items/x1.yaml"), &["file: mill.jpg\n"]);
}
