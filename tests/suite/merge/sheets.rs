//! What a row may do to an item that has a past.

use super::{edit, import, refused};
use crate::support::{Archive, SETTINGS, assert_has};

const MASTER: &str = "id,title,creator,status\na,Mill,Aldre,\nb,Weir,Zorn,\n";

fn imported() -> Archive {
    let archive = Archive::new("");
    import(&archive, MASTER);
    archive
}

#[test]
fn the_master_sheet_still_imports_after_items_were_corrected() {
    let archive = imported();
    edit(&archive, "items/a.yaml", "Aldre", "Alder");
    let later = MASTER.replace("Mill", "Old mill") + "c,Lock,,\n";
    assert_has(&import(&archive, &later), &["1 new, 1 changed, 1 unchanged"]);
    assert_eq!(archive.read("items/a.yaml"), "title: Old mill\ncreator: Alder\n");

    // Settling one conflict for the sheet undoes no other correction.
    edit(&archive, "items/b.yaml", "Zorn", "Zorn, B.");
    let both = later.replace("Zorn", "Ben Zorn");
    assert_has(
        &refused(&archive, &both),
        &["says \"Ben Zorn\", but items/b.yaml says \"Zorn, B.\""],
    );
    edit(&archive, "imports/sheet.yaml", "conflicts: stop", "conflicts: use-sheet");
    assert_has(&import(&archive, &both), &["1 changed"]);
    assert_has(&archive.read("items/a.yaml"), &["Alder"]);
}

#[test]
fn a_conflict_in_a_long_text_shows_where_the_two_differ() {
    let (archive, long) = (Archive::new(""), "The same words again. ".repeat(20));
    import(&archive, format!("id,title,description\na,Mill,{long}Built 1890.\n"));
    edit(&archive, "items/a.yaml", "1890", "1891");
    let refusal = refused(&archive, format!("id,title,description\na,Mill,{long}Built 1892.\n"));
    assert_has(&refusal, &["says \"…", "Built 1892.\", but", "Built 1891.\", which"]);
}

#[test]
fn a_row_that_is_newly_held_back_wins_over_any_edit() {
    let archive = imported();
    edit(&archive, "items/a.yaml", "title", "status: published\ntitle");
    edit(&archive, "imports/sheet.yaml", "conflicts: stop", "conflicts: keep-items");
    import(&archive, MASTER.replace("Aldre,", "Aldre,draft"));
    assert_has(&archive.read("items/a.yaml"), &["status: draft"]);
    // An older copy of the sheet does not publish it again.
    import(&archive, MASTER);
    assert_has(&archive.read("items/a.yaml"), &["status: draft"]);
}

#[test]
fn in_a_public_repository_a_held_row_takes_its_text_away() {
    let archive = Archive::bare();
    archive.write("oaigen.yaml", SETTINGS.replace("nginx", "github-pages"));
    import(&archive, MASTER);
    import(&archive, &(MASTER.replace("Aldre,", "Aldre,draft") + "c,Secret,,draft\n"));
    assert_eq!(archive.read("items/a.yaml"), "status: withdrawn\n");
    assert!(!archive.path("items/c.yaml").exists());
    assert_has(&refused(&archive, MASTER), &["from a later version of the spreadsheet"]);
}

#[test]
fn an_export_does_not_bring_back_what_was_deleted() {
    let archive = Archive::new("");
    archive.write("items/held/_defaults.yaml", "status: draft\n");
    archive.write("items/held/x.yaml", "title: Secret\n");
    archive.write("items/y.yaml", "title: Never built\n");
    archive.ok(&["export", "--to", "all.csv"]);
    archive.remove("items/held/x.yaml");
    archive.remove("items/y.yaml");
    assert_has(&archive.refused(&["import", "all.csv"]), &["`x` was deleted", "`y` was deleted"]);

    // Elsewhere, too, the draft would lose the folder that keeps it one.
    let other = Archive::new("");
    let refusal = refused(&other, archive.read("all.csv"));
    assert!(refusal.contains("`x`") && !refusal.contains("`y`"), "{refusal}");
}

#[test]
fn a_row_is_refused_for_all_that_a_build_would_refuse() {
    let archive = Archive::new("");
    archive.write("files/a.txt", "A");
    import(&archive, "id,title,file,embargo,url\na,Mill,a.txt,,https://example.org/a\n");
    let sheet = "id,title,file,embargo,url\nb,Weir,b.txt,2090-01-01,\nc,Lock,,,north\n";
    assert_has(&refused(&archive, sheet), &["files/b.txt", "north"]);
}

#[test]
fn one_row_of_another_sheet_does_not_overwrite_an_item() {
    let archive = imported();
    archive.write("maps.csv", "id,title,creator,status\nb,County survey,Board,\nc,Town plan,,\n");
    assert_has(&archive.refused(&["import", "maps.csv"]), &["from the spreadsheet `sheet`"]);
    archive.write("sheet (2).csv", MASTER.replace("Weir", "Flood of 1914"));
    assert_has(&archive.ok(&["import", "sheet (2).csv"]), &["1 changed"]);
}

#[test]
fn a_part_follows_a_parent_that_its_folder_holds_back() {
    let archive = Archive::new("");
    archive.write("items/held/_defaults.yaml", "status: draft\n");
    archive.write("items/held/album.yaml", "title: Album\n");
    archive.write("imports/sheet.yaml", "columns:\n  parentid: {key: parent, as: items}\n");
    import(&archive, "id,title,parentid\np,Page,album\n");
    assert_eq!(archive.read("items/p.yaml"), "title: Page\nstatus: draft\n");
}

#[test]
fn an_import_from_the_wrong_folder_starts_no_second_archive() {
    let outer = Archive::bare();
    outer.write("river/oaigen.yaml", SETTINGS);
    outer.write("river/files/sheet.csv", MASTER);
    outer.write("beside.csv", MASTER);
    outer.write("river/files/a.pdf", "%PDF");
    let before = outer.files();
    for (folder, source) in [
        ("", "river/files/sheet.csv"),
        ("river/files", "sheet.csv"),
        ("", "river"),
        ("", "beside.csv"),
    ] {
        let run =
            outer.command(&["import", source]).current_dir(outer.path(folder)).output().unwrap();
        assert_eq!(run.status.code(), Some(2));
        assert_has(&String::from_utf8_lossy(&run.stderr), &["river has: run the import there"]);
    }
    assert!(outer.files() == before);
}

#[test]
fn publishing_an_exports_drafts_does_not_publish_what_a_sheet_holds_back() {
    let archive = Archive::new("");
    import(&archive, "id,title,Private\na,Secret,yes\n");
    archive.write("items/scan.yaml", "title: Scan\nstatus: draft\n");
    archive.ok(&["export", "--to", "all.csv"]);
    edit(&archive, "all.csv", "draft", "published");
    let refusal = archive.refused(&["import", "all.csv"]);
    assert_has(&refusal, &["the spreadsheet `sheet` holds items/a.yaml back", "1 error"]);
    archive.write("imports/oaigen-export.yaml", "conflicts: keep-items\n");
    assert_has(&archive.ok(&["import", "all.csv"]), &["to be published:\n  items/scan.yaml\n\n"]);
    assert_has(&archive.read("items/a.yaml"), &["status: draft"]);
}
