//! Rows that are parts of other rows.

use super::{edit, import, item_of, items, refused};
use crate::support::{Archive, assert_has};

const HEADER: &str = "id,parentid,title,file,thumbnail,private,accessRights\n";

fn with_scans() -> Archive {
    let archive = Archive::new("");
    (1..=4).for_each(|number| archive.write(&format!("files/{number}.jpg"), ""));
    archive
}

#[test]
fn rows_with_a_parent_are_its_pages_in_order() {
    let archive = with_scans();
    let rows = "p2,a,Back,2.jpg,,,\na,,Card,1.jpg,,,\np1,a,,1.jpg,https://x.example/4,,\np3,p2,Stamp,3.jpg,,,\n";
    assert_has(&import(&archive, format!("{HEADER}{rows}")), &["1 new", "3 rows became pages"]);
    assert_eq!(
        archive.read("items/a.yaml"),
        "title: Card\nfile:\n  - value: 2.jpg\n    label: Back\n  - value: 3.jpg\n    label: Stamp\n  - 1.jpg\nthumbnail: https://x.example/4\n"
    );
    let sheet = "id,parent_id,field_weight,title,file\na,,,Book,\nb,a,10,,https://x.example/10\nc,a,9,,https://x.example/9\n";
    assert_has(&item_of(sheet), &["/9\n  - https://x.example/10\n"]);
}

#[test]
fn a_page_that_is_held_back_leaves_its_item_though_the_parent_names_it() {
    let archive = with_scans();
    let rows = "a,,Album,1.jpg,1.jpg,,\np1,a,Secret,1.jpg,,,\np2,a,,2.jpg,,,\np3,a,,3.jpg,,,\n";
    import(&archive, format!("{HEADER}{rows}"));
    let rows = rows
        .replace("Secret,1.jpg,,", "Secret,1.jpg,,x")
        .replace("3.jpg,,,", "3.jpg,,,Reading room");
    assert_has(&import(&archive, format!("{HEADER}{rows}")), &["holds back 2 rows"]);
    assert_eq!(archive.read("items/a.yaml"), "title: Album\nfile: 2.jpg\n");
}

#[test]
fn an_edit_of_the_item_does_not_keep_a_held_page_public() {
    let archive = with_scans();
    archive.write("imports/sheet.yaml", "conflicts: keep-items\n");
    import(&archive, format!("{HEADER}a,,Album,,,,\np1,a,Front,1.jpg,,,\np2,a,,2.jpg,,,\n"));
    edit(&archive, "items/a.yaml", "Front", "Cover");
    let sheet = format!("{HEADER}a,,Album,,,,\np1,a,Front,1.jpg,,,\np2,a,,2.jpg,,x,\n");
    assert_has(&refused(&archive, sheet), &["this row holds files back"]);
}

#[test]
fn parts_follow_their_parents_access_whatever_they_become() {
    for kind in ["pages", "sets", "items"] {
        let archive = with_scans();
        archive.write(
            "imports/sheet.yaml",
            format!("columns:\n  parentid: {{key: parent, as: {kind}}}\n"),
        );
        let rows = "a,,Secret album,,,yes,\nb,a,Secret part,,,,\nc,b,Secret page,1.jpg,,,\n\
                    d,,Letters,,,,closed\ne,d,Letter,2.jpg,,,\nf,,Mill,https://x.example/f,,,\n";
        import(&archive, format!("{HEADER}{rows}"));
        archive.ok(&["build", "--at", "2020-01-01T00:00:00Z"]);
        let public: Vec<_> =
            archive.files().into_iter().filter(|(path, _)| path.starts_with("public/")).collect();
        let has =
            |text| public.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(text));
        assert!(has("Letters") && !has("Secret"), "{kind}");
        assert!(!public.iter().any(|(path, _)| path.ends_with(".jpg")), "{kind}");
    }
}

#[test]
fn an_item_whose_row_has_become_a_page_is_taken_down() {
    let archive = with_scans();
    archive.write("imports/sheet.yaml", "columns:\n  parentid: {key: parent, as: items}\n");
    let sheet = format!("{HEADER}a,,Card,,,,\nb,a,Back,2.jpg,,,\n");
    import(&archive, &sheet);
    edit(&archive, "imports/sheet.yaml", "as: items", "as: pages");
    import(&archive, &sheet);
    let wanted = ["title: Card\nfile:\n  - value: 2.jpg\n    label: Back\n", "status: withdrawn\n"];
    assert_eq!(Vec::from_iter(items(&archive).into_values()), wanted);
}

#[test]
fn a_parent_that_is_not_there_or_is_its_own_is_an_error() {
    let rows = "a,b,One,1.jpg,,,\nb,a,Two,2.jpg,,,\nc,x,Three,3.jpg,,,\n";
    let printed = refused(&with_scans(), format!("{HEADER}{rows}"));
    assert_has(
        &printed,
        &["row 2, column B (parentid): its parents lead round", "no row has the id `x`"],
    );
}

/// Imports the rows as a second sheet.
fn import_later(archive: &Archive, rows: &str) -> String {
    archive.write("later.csv", format!("{HEADER}{rows}"));
    archive.ok(&["import", "later.csv"])
}

#[test]
fn a_page_in_a_later_sheet_joins_its_album_and_neither_sheet_loses_it() {
    let (archive, first) = (with_scans(), format!("{HEADER}a,,Album,,,,\np1,a,,1.jpg,,,\n"));
    let has_pages = |numbers: &[u8]| {
        let files: String = numbers.iter().map(|it| format!("  - {it}.jpg\n")).collect();
        let wanted = format!("title: Album\nfile:\n{files}");
        assert_eq!(Vec::from_iter(items(&archive).into_values()), [wanted]);
    };
    import(&archive, &first);
    assert_has(&import_later(&archive, "p2,a,,2.jpg,,,\n"), &["1 changed"]);
    has_pages(&[1, 2]);
    import(&archive, &first);
    import_later(&archive, "p2,a,,2.jpg,,,\n");
    has_pages(&[1, 2]);
    let first = format!("{first}p3,a,,3.jpg,,,\n");
    import(&archive, &first);
    has_pages(&[1, 3, 2]);
    assert_has(
        &refused(&archive, format!("{first}p2,a,,2.jpg,,x,\n")),
        &["another spreadsheet has added"],
    );
    import_later(&archive, "p2,a,,4.jpg,,,\n");
    has_pages(&[1, 3, 4]);
    import_later(&archive, "p2,a,,4.jpg,,x,\n");
    import(&archive, &first);
    has_pages(&[1, 3]);
    import_later(&archive, "p2,a,,4.jpg,,,\n");
    has_pages(&[1, 3, 4]);
    // A page that the keeper has taken out of the item stays out.
    edit(&archive, "items/a.yaml", "  - 4.jpg\n", "");
    import_later(&archive, "p2,a,,4.jpg,,,\n");
    has_pages(&[1, 3]);
}

#[test]
fn a_page_in_a_later_sheet_follows_the_closing_of_its_album() {
    let archive = with_scans();
    import(&archive, format!("{HEADER}a,,Album,,,,closed\np1,a,,1.jpg,,,\n"));
    import_later(&archive, "p2,a,Back,2.jpg,,,open\np3,a,,3.jpg,,,closed\n");
    // The album's own sheet may open it one day, and knows nothing of this page's closing.
    assert!(!archive.read("items/a.yaml").contains("3.jpg"));
    assert_has(&archive.read("items/a.yaml"), &["accessRights: closed", "2.jpg"]);
    archive.ok(&["build", "--at", "2020-01-01T00:00:00Z"]);
    assert!(!archive.files().keys().any(|it| it.starts_with("public/") && it.ends_with(".jpg")));
}

#[test]
fn another_spreadsheet_cannot_publish_a_page_that_one_holds_back() {
    let (archive, first) = (with_scans(), format!("{HEADER}a,,Album,,,,\np1,a,,1.jpg,,,\n"));
    let has_scan = |name| items(&archive).values().any(|text| text.contains(name));
    import(&archive, format!("{first}p2,a,,2.jpg,,x,\n"));
    // Deleting the row does not open its scan.
    import(&archive, &first);
    let rows = "p2,a,,files/2.jpg,,,\nb,,Card,2.jpg,2.jpg,,\np3,a,,3.jpg,,x,\n";
    archive.write("later.csv", format!("{HEADER}{rows}"));
    let run = archive.run(&["import", "later.csv"]);
    assert_eq!(run.status, 0, "{}", run.err);
    assert_has(&run.err, &["`files/2.jpg`, because the spreadsheet `sheet` holds that page back"]);
    assert!(!has_scan("2.jpg"));

    // Each spreadsheet can open only the page that it held back itself.
    import(&archive, format!("{first}p2,a,,2.jpg,,,\np3,a,,3.jpg,,,\n"));
    assert!(has_scan("2.jpg") && !has_scan("3.jpg"));
    import_later(&archive, &rows.replace(",x,", ",,"));
    assert!(archive.read("items/b.yaml").contains("2.jpg") && has_scan("3.jpg"));
}

#[test]
fn a_held_page_leaves_an_album_that_names_its_whole_folder() {
    let archive = Archive::new("");
    (1..=3).for_each(|number| archive.write(&format!("files/a/{number}.jpg"), ""));
    import(&archive, format!("{HEADER}a,,Album,a/,,,\np1,a,,a/1.jpg,,x,\nb,,Copy,,,,\n"));
    assert_eq!(archive.read("items/a.yaml"), "title: Album\nfile:\n  - a/2.jpg\n  - a/3.jpg\n");
    archive.write("items/b.yaml", "title: Copy\nfile: a/\n");
    import_later(&archive, "p2,b,,a/2.jpg,,x,\n");
    assert!(!archive.read("items/b.yaml").contains("2.jpg"));
    assert_has(&archive.read("items/b.yaml"), &["a/3.jpg"]);
}

#[test]
fn a_page_is_held_back_before_its_scan_arrives() {
    let archive = with_scans();
    import(&archive, format!("{HEADER}a,,Album,1.jpg,,,\np1,a,,5.jpg,,x,\n"));
    archive.write("files/5.jpg", "");
    archive.write("later.csv", format!("{HEADER}b,,Card,5.jpg,,,\n"));
    archive.run(&["import", "later.csv"]);
    assert_eq!(archive.read("items/b.yaml"), "title: Card\n");
}
