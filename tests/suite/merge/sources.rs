//! Which source a file is.

use serde_json::json;

use super::{edit, report};
use crate::support::{Archive, assert_has};

pub const BOX_1: &str =
    "id,title\n1,Letter from Ada Alder\n2,Letter from Ben Zorn\n3,Letter from Cy Quill\n";
pub const BOX_2: &str =
    "id,title\n1,Letter from Ada Elder\n2,Letter from Bea Horn\n3,Letter from Di Quill\n";

fn import_at(archive: &Archive, path: &str, sheet: &str) -> String {
    archive.write(path, sheet);
    archive.ok(&["import", path])
}

#[test]
fn a_second_box_with_the_same_name_and_ids_overwrites_nothing() {
    let same_place = ["inbox/inventory.csv", ".dropped/inventory.csv"].map(|path| [path; 2]);
    for [first, second] in
        [["box1/inventory.csv", "box2/inventory.csv"]].into_iter().chain(same_place)
    {
        // Nor does one row that the two have in common make them one sheet.
        for shared in ["", "4,Untitled\n"] {
            let archive = Archive::new("");
            import_at(&archive, first, &format!("{BOX_1}{shared}"));
            archive.write(second, format!("{BOX_2}{shared}"));
            let remedy = "to inventory-2.yaml beside it and add `id_prefix: inventory-2-`";
            assert_has(&archive.refused(&["import", second]), &["conflict: 3 rows", remedy]);

            let copy = archive.read("imports/inventory.yaml") + "id_prefix: inventory-2-\n";
            archive.write("imports/inventory-2.yaml", copy);
            assert_has(
                &archive.ok(&["import", second]),
                &["0 changed", "items/inventory-2-1.yaml"],
            );
            for (path, sheet) in [(first, BOX_1), (second, BOX_2)] {
                let edited = sheet.replace("Quill", "Quilt") + shared;
                assert_has(&import_at(&archive, path, &edited), &["0 new, 1 changed"]);
            }
        }
    }
}

#[test]
fn a_source_is_known_by_its_path_though_every_row_has_changed() {
    let archive = Archive::new("");
    import_at(&archive, "box1/inventory.csv", "id,title\n1,Mill\n");
    assert_has(&import_at(&archive, "box1/inventory.csv", "id,title\n1,Weir\n"), &["1 changed"]);
}

#[test]
fn a_source_is_known_by_its_rows_with_other_columns_and_another_name() {
    let archive = Archive::new("");
    import_at(&archive, "inbox/a.csv", "id,title\n1,Mill\n2,Weir\n3,Lock\n");
    archive.write("inbox/b.csv", "date,title,id\n1901,Mill,1\n1902,Old weir,2\n");
    let report = report(&archive, "inbox/b.csv");
    assert_eq!(report["mapping"], "imports/a.yaml");
    assert_eq!(report["newly_gone"], json!(["items/3.yaml"]));
}

#[test]
fn one_unchanged_row_at_the_end_of_a_long_sheet_shows_its_source() {
    let sheet = |date: &str| {
        let rows: String = (0..600).map(|id| format!("{id},View {id},{date}\n")).collect();
        format!("id,title,date\n{rows}last,Mill,1900\n")
    };
    let archive = Archive::new("");
    import_at(&archive, "inbox/a.csv", &sheet("1901"));
    assert_has(&import_at(&archive, "inbox/a.csv", &sheet("1902")), &["600 changed"]);
}

#[test]
fn a_new_source_takes_over_only_a_mapping_with_exactly_its_columns() {
    let archive = Archive::new("");
    import_at(&archive, "letters.csv", "id,title,date\n1,Mill,1901\n");
    for (name, sheet, mapping) in [
        ("same.csv", "date,id,title\n1902,2,Weir\n", "letters"),
        ("more.csv", "id,title,date,type\n3,Lock,1903,Text\n", "more"),
        ("letters-new.csv", "id,title\n4,Quay\n", "letters-new"),
    ] {
        archive.write(name, sheet);
        assert_eq!(report(&archive, name)["mapping"], format!("imports/{mapping}.yaml"));
    }
}

#[test]
fn the_history_has_no_path_outside_the_archive() {
    let (archive, desk) = (Archive::new(""), Archive::bare());
    let path = desk.path("Ada's desk/list.csv");
    for (title, wanted) in [("Mill", "1 new"), ("Weir", "1 changed")] {
        desk.write("Ada's desk/list.csv", format!("id,title\n1,{title}\n"));
        assert_has(&archive.ok(&["import", path.to_str().unwrap()]), &[wanted]);
    }
    assert!(!archive.read("imports/history.txt").contains("desk"));
}

#[test]
fn a_cell_may_change_after_check_has_fixed_its_value() {
    let archive = Archive::new("");
    import_at(&archive, "sheet.csv", "id,title,date\na,Mill,1920s\nb,Weir,1930s\n");
    archive.run(&["check", "--fix"]);
    assert_has(&archive.read("items/a.yaml"), &["192X"]);
    assert_has(&archive.ok(&["import", "sheet.csv"]), &["0 changed"]);
    edit(&archive, "sheet.csv", "1920s", "1924");
    assert_has(&archive.ok(&["import", "sheet.csv"]), &["1 changed"]);
    assert_eq!(archive.read("items/a.yaml"), "title: Mill\ndate: 1924\n");

    edit(&archive, "items/b.yaml", "193X", "1935");
    edit(&archive, "sheet.csv", "1930s", "1936");
    assert_has(&archive.refused(&["import", "sheet.csv"]), &["conflict"]);
}

#[test]
fn keep_items_settles_an_id_that_has_lost_its_zeros() {
    let archive = Archive::new("");
    import_at(&archive, "sheet.csv", "id,title,date\n007,Mill,1901\nx,Untitled,1902\n");
    edit(&archive, "imports/sheet.yaml", "conflicts: stop", "conflicts: keep-items");
    let saved = "id,title,date\n7,Mill,1911\ny,Untitled,1912\n";
    assert_has(
        &import_at(&archive, "sheet.csv", saved),
        &["0 new, 1 changed", "of the item `007`"],
    );
    assert_has(&archive.read("items/007.yaml"), &["1911"]);
    // A title alone does not let a row change an item.
    assert_has(&archive.read("items/x.yaml"), &["1902"]);

    edit(&archive, "imports/sheet.yaml", "conflicts: keep-items", "conflicts: stop");
    let later = "id,title,date\n7,Old mill,1911\n";
    assert_has(&import_at(&archive, "sheet.csv", later), &["0 new, 1 changed"]);
}
