//! What a sheet says must not be published.

use super::{asked, decide, import, item_of, items, refused};
use crate::support::{Archive, SETTINGS, assert_has};

const OPEN: &str = "title: T\n";
const DRAFT: &str = "title: T\nstatus: draft\n";

#[test]
fn the_columns_that_the_manual_lists_hold_rows_back_with_no_question() {
    for (name, open, held) in [
        ("Private", "no", "yes"),
        ("Restricted?", "", "x"),
        ("Confidential (Y/N)", "N", "Y"),
        ("is_hidden", "FALSE", "TRUE"),
        ("Do not publish", "no", "yes"),
        ("Embargoed", "no", "yes"),
        ("Publish", "yes", "no"),
        ("Public", "x", ""),
        ("Status", "Open", "Closed"),
        ("Access", "Public", "Restricted"),
        ("Restrictions", "None", "Closed"),
        ("Visibility", "Everyone", "Staff only"),
    ] {
        let archive = Archive::new("");
        let report = import(&archive, format!("id,title,{name}\na,T,{open}\nb,T,{held}\n"));
        assert_eq!(Vec::from_iter(items(&archive).into_values()), [OPEN, DRAFT], "{name}");
        assert_has(&report, &["holds back 1 row"]);
    }
}

#[test]
fn of_several_columns_the_strictest_wins() {
    for name in ["Embargoed until", "dc.embargo.lift", "Closed until", "Publish after"] {
        let item = item_of(format!("id,title,{name}\na,T,25/01/2060 0:00\nb,T,none\n"));
        assert_eq!(item, "title: T\nembargo: 2060-01-25\n", "{name}");
    }
    let header = "id,title,Status,Restricted,Publish,dc.embargo.terms,dc.embargo.lift";
    assert_eq!(
        item_of(format!("{header}\na,T,published,yes,no,2061-01-01,2060-01-01\n")),
        "title: T\nstatus: draft\nembargo: 2061-01-01\n"
    );
}

#[test]
fn a_row_without_a_tick_is_a_draft_whatever_else_the_sheet_has() {
    assert_eq!(item_of("id,title,Public\na,T,\n"), DRAFT);
    assert_eq!(item_of("id,title,Public,field_notes\nb,T,yes,\na,T,,\n"), DRAFT);
    assert_eq!(item_of("id,title,Public,field_model\nb,T,yes,\na,T,,\n"), DRAFT);
}

#[test]
fn an_embargo_with_its_day_is_no_draft() {
    for (name, cell) in [("Embargo", "yes"), ("Access", "embargoed")] {
        let header = format!("id,title,{name},Embargo until\n");
        let ended = item_of(format!("{header}a,T,{cell},2020-01-01\n"));
        assert_eq!(ended, "title: T\nembargo: 2020-01-01\n");
        assert_eq!(item_of(format!("{header}a,T,{cell},\nb,T,{cell},2020-01-01\n")), DRAFT);
    }
}

#[test]
fn the_mapping_says_which_cells_publish_and_any_other_is_an_error() {
    let (archive, sheet) = (Archive::new(""), "id,title,Nicht öffentlich\na,T,\nb,T,ja\n");
    asked(&archive, sheet, &[]);
    decide(&archive, "Nicht öffentlich", "status");
    asked(&archive, sheet, &["--leave-out-unknown"]);
    let rule = "columns:\n  Nicht öffentlich: {key: status, publish: [\"\"], hold: [JA]}\n";
    archive.write("imports/sheet.yaml", rule);
    import(&archive, sheet);
    assert_eq!(Vec::from_iter(items(&archive).into_values()), [OPEN, DRAFT]);
    for cell in ["nein", "published", "NULL", "."] {
        let error = format!("row 4, column C (Nicht öffentlich): it is not known whether `{cell}`");
        assert_has(&refused(&archive, format!("{sheet}c,T,{cell}\n")), &[&error]);
    }
}

#[test]
fn a_column_that_was_empty_at_first_holds_rows_back_later() {
    let archive = Archive::new("");
    import(&archive, "id,title,Restrictions,Sperrvermerk\na,T,,\n");
    import(&archive, "id,title,Restrictions,Sperrvermerk\na,T,,\nb,T,closed,\n");
    assert_eq!(archive.read("items/b.yaml"), DRAFT);
    asked(&archive, "id,title,Restrictions,Sperrvermerk\nc,T,,2050\n", &["--leave-out-unknown"]);
}

#[test]
fn a_column_that_decided_publication_cannot_just_go() {
    for (name, cell) in [("Private", "no"), ("Embargo", "2001-01-01"), ("accessRights", "open")] {
        let archive = Archive::new("");
        import(&archive, format!("id,title,{name}\na,T,{cell}\n"));
        let gone = format!("the column `{name}` decides what is published, and is gone");
        assert_has(&refused(&archive, "id,title\na,T\nb,T\n"), &[&gone]);
        for sheet in ["sheet.csv", "Copy of sheet.csv"] {
            archive.write(sheet, format!("id,title,Ask Ada\na,T,{cell}\nb,T,yes\n"));
            assert_has(&archive.refused(&["import", sheet, "--leave-out-unknown"]), &[&gone]);
        }
    }
}

#[test]
fn where_anyone_can_read_the_folder_a_held_row_leaves_no_text() {
    let archive = Archive::bare();
    archive.write("oaigen.yaml", SETTINGS.replace("nginx", "github-pages"));
    let header = "id,title,sets,Private,Embargo\n";
    import(&archive, format!("{header}a,Mill,,,2001-01-01\nb,Secret 1,,,\n"));
    let rows = "a,Mill,,,2001-01-01\nb,Secret 1,,yes,\nc,Secret 2,Secret 3,yes,\nd,Secret 4,,,2999-01-01\n";
    assert_has(&import(&archive, format!("{header}{rows}")), &["Taken down:\n  items/b.yaml"]);
    assert_eq!(
        Vec::from_iter(items(&archive).into_values()),
        ["title: Mill\n", "status: withdrawn\n"]
    );
    for (path, bytes) in archive.files().into_iter().filter(|(path, _)| path != "sheet.csv") {
        assert!(!String::from_utf8(bytes).unwrap().to_lowercase().contains("secret"), "{path}");
    }
}

#[test]
fn provenance_and_donors_stay_out() {
    assert_eq!(item_of("id,title,Provenance\na,T,Bought from Mrs Jones\n"), OPEN);
    let archive = Archive::new("");
    let sheet =
        "id,field_linked_agent\na,relators:dnr:person:Mrs Secret|relators:pht:Alder: Studio\n";
    archive.write("sheet.csv", sheet);
    let run = archive.run(&["import", "sheet.csv"]);
    assert_has(&run.err, &["left out the name of a donor"]);
    assert!(!(run.out + &run.err).contains("Secret"));
    assert_eq!(archive.read("items/a.yaml"), "contributor: \"Alder: Studio\"\n");
}
