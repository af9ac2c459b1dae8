//! Deleting a row or a column takes nothing down, and the import says so.

use serde_json::json;

use super::{edit, import, refused, report};
use crate::support::{Archive, assert_has};

const ALL: &str = "id,title\na,Mill\nb,Weir\nc,Lock\n";

#[test]
fn a_deleted_row_is_warned_of_once_and_listed_until_its_item_is_down() {
    let archive = Archive::new("");
    import(&archive, ALL);
    archive.write("sheet (2).csv", ALL.replace("b,Weir\n", ""));
    for options in [&["--dry-run"][..], &[]] {
        let run = archive.run(&[&["import", "sheet (2).csv"], options].concat());
        assert_eq!(run.status, 0);
        assert_has(&run.err, &["warning: 1 item is STILL PUBLISHED", "withdrawn", "items/b.yaml"]);
    }
    assert_eq!(archive.read("items/b.yaml"), "title: Weir\n");

    import(&archive, ALL);
    archive.write("sheet.csv", ALL.replace("b,Weir\n", ""));
    assert_eq!(report(&archive, "sheet.csv")["newly_gone"], json!(["items/b.yaml"]));
    let again = report(&archive, "sheet.csv");
    assert_eq!((&again["gone"], &again["newly_gone"]), (&json!(["items/b.yaml"]), &json!([])));
    archive.write("items/b.yaml", "title: Weir\nstatus: withdrawn\n");
    assert_eq!(report(&archive, "sheet.csv")["gone"], json!([]));
}

#[test]
fn the_next_batch_under_the_same_name_has_lost_no_row() {
    let archive = Archive::new("");
    import(&archive, ALL);
    archive.write("sheet.csv", "id,title\nd,Quay\n");
    for _ in 0..2 {
        assert_eq!(report(&archive, "sheet.csv")["newly_gone"], json!([]));
    }
}

#[test]
fn an_export_tells_a_deleted_row_from_a_later_item() {
    let archive = Archive::new("");
    import(&archive, ALL);
    archive.ok(&["export", "--to", "all.csv"]);
    archive.write("items/later.yaml", "title: Later\n");
    assert_eq!(report(&archive, "all.csv")["gone"], json!([]));
    archive.remove("items/later.yaml");
    let text = archive.read("all.csv");
    let rows = text.split_inclusive('\n').filter(|row| !row.contains("Weir"));
    archive.write("all.csv", String::from_iter(rows));
    assert_eq!(report(&archive, "all.csv")["newly_gone"], json!(["items/b.yaml"]));
}

#[test]
fn a_deleted_column_is_warned_of_and_can_still_be_taken_out() {
    let archive = Archive::new("");
    import(&archive, "id,title,description\na,Mill,Gossip\n");
    archive.write("sheet.csv", "id,title\na,Mill\n");
    let run = archive.run(&["import", "sheet.csv"]);
    assert_has(&run.err, &["no column `description` now", "map it to `ignore`"]);
    edit(&archive, "imports/sheet.yaml", "description: description", "description: ignore");
    assert_eq!(report(&archive, "sheet.csv")["warnings"], json!([]));
    assert_eq!(archive.read("items/a.yaml"), "title: Mill\n");
}

#[test]
fn a_column_that_is_now_ignored_leaves_no_edited_value_in_silence() {
    let (archive, sheet) = (Archive::new(""), "id,title,description\na,Mill,Gosip\n");
    import(&archive, sheet);
    edit(&archive, "items/a.yaml", "Gosip", "Gossip");
    edit(&archive, "imports/sheet.yaml", "description: description", "description: ignore");
    assert_has(&refused(&archive, sheet), &["items/a.yaml says \"Gossip\", which was edited"]);
}

#[test]
fn a_record_that_the_source_no_longer_lists_is_warned_of() {
    let source = Archive::new("sets: {a: A, b: B}\n");
    for (id, set) in [("1", "a"), ("2", "a"), ("3", "b")] {
        source.write(&format!("items/{id}.yaml"), format!("title: T{id}\nsets: {set}\n"));
    }
    let archive = Archive::new("");
    archive.write("items/own.yaml", "title: Typed here\n");
    let first = report(&archive, &source.serve().base_url);
    assert_eq!((&first["imported"], &first["records"]), (&json!(true), &json!(3)));
    assert_eq!((&first["new"][0], &first["gone"]), (&json!("items/1.yaml"), &json!([])));

    // Never built, the source keeps no deleted record of it.
    source.remove("items/2.yaml");
    let server = source.serve();
    assert_eq!(report(&archive, &server.base_url)["gone"], json!(["items/2.yaml"]));
    let of_set = |set| archive.run(&["import", &server.base_url, "--set", set]).err;
    assert_has(&of_set("a"), &["1 item is STILL PUBLISHED", "items/2.yaml"]);
    assert_eq!(of_set("b"), "");
}
