//! What looks like an accident stops a build, and `status` shows it beforehand.

use serde_json::json;

use crate::reading::numbered;
use crate::support::assert_has;

#[test]
fn deleting_more_than_a_tenth_and_more_than_five_needs_confirming() {
    for (items, deleted, stops) in [(6, 5, false), (60, 6, false), (59, 6, true), (6, 6, true)] {
        let archive = numbered(items, "");
        archive.ok(&["build"]);
        (1..=deleted).for_each(|id| archive.remove(&format!("items/{id}.yaml")));
        if stops {
            assert_has(
                &archive.refused(&["build", "--confirm", "renames"]),
                &["delete 6 items", "--confirm deletions"],
            );
        }
        archive.ok(if stops { &["build", "--confirm", "deletions"] } else { &["build"] });
        assert_eq!(archive.ledger().live_count(), items - deleted);
    }
}

#[test]
fn a_changed_repository_id_needs_confirming_once() {
    let archive = numbered(10, "");
    archive.ok(&["build"]);
    archive.write(
        "oaigen.yaml",
        archive.read("oaigen.yaml").replace("id: example.org", "id: new.org"),
    );
    assert_has(
        &archive.refused(&["build"]),
        &["oaigen.yaml:4:1", "--confirm repository-id", "1 error"],
    );
    assert_has(
        &archive.ok(&["build", "--confirm", "repository-id"]),
        &["10 added, 0 changed, 10 deleted"],
    );
    archive.ok(&["build"]);
}

#[test]
fn a_renamed_file_can_keep_its_identifier_or_be_confirmed() {
    let archive = numbered(2, "");
    archive.settings("");
    archive.ok(&["build"]);
    archive.remove("items/1.yaml");
    archive.write("items/first.yaml", "title: Item 1\n");
    assert_has(
        &archive.refused(&["build"]),
        &["items/first.yaml:1:1", "`id: 1`", "--confirm renames"],
    );
    archive.write("items/first.yaml", "title: Item 1\nid: 1\n");
    assert_has(&archive.ok(&["build"]), &["0 added, 0 changed, 0 deleted"]);
    archive.write("items/first.yaml", "title: Item 1\n");
    assert_has(&archive.ok(&["build", "--confirm", "renames"]), &["1 added, 0 changed, 1 deleted"]);
}

#[test]
fn one_untitled_item_in_place_of_another_is_no_rename() {
    for (text, others) in [("title: Untitled\n", 0), ("title: Mill\ndate: 1914\n", 1)] {
        let archive = numbered(0, "");
        (0..=others).for_each(|id| archive.write(&format!("items/{id}.yaml"), text));
        archive.ok(&["build"]);
        archive.remove("items/0.yaml");
        archive.write("items/new.yaml", text);
        assert_has(&archive.ok(&["build"]), &["1 added, 0 changed, 1 deleted"]);
    }
}

#[test]
fn an_older_copy_of_the_archive_does_not_undo_a_takedown() {
    let archive = numbered(2, "");
    archive.ok(&["build"]);
    let older = ["oaigen.lock", "items/1.yaml"].map(|path| (path, archive.read(path)));
    archive.remove("items/1.yaml");
    archive.ok(&["build"]);
    archive.write(older[1].0, &older[1].1);
    assert!(!archive.run(&["check"]).err.contains("returns"));
    archive.write(older[0].0, &older[0].1);
    assert_has(&archive.refused(&["build"]), &["items/1.yaml:1:1", "--confirm reopen=1"]);
    archive.refused(&["build", "--confirm", "reopen=2"]);
    assert_has(&archive.ok(&["build", "--confirm", "reopen=1"]), &["1 added"]);
    archive.remove("items/1.yaml");
    archive.ok(&["build"]);
    older.iter().for_each(|(path, text)| archive.write(path, text));
    assert_has(&archive.ok(&["build", "--confirm", "returns"]), &["1 added"]);
}

#[test]
fn status_counts_the_files_that_no_item_names() {
    let archive = numbered(0, "");
    ["a", "b", "c"].iter().for_each(|name| archive.write(&format!("files/{name}.txt"), name));
    archive.write("items/a.yaml", "title: A\nfile: a.txt\nstatus: draft\n");
    assert_has(&archive.ok(&["status"]), &["Not in any item: 2 files"]);
    assert_has(&archive.ok(&["status", "--json"]), &["\"unnamed_files\": 2"]);
}

#[test]
fn status_shows_the_next_builds_changes_by_set() {
    let archive = numbered(0, "sets: {'a:b': B, c: C}\n");
    archive.write("items/moves.yaml", "title: Moves\nsets: a:b\n");
    archive.write("items/goes.yaml", "title: Goes\nsets: a:b\n");
    archive.ok(&["build", "--at", "2001-01-01"]);
    assert_has(&archive.ok(&["status"]), &["would change no record"]);
    archive.write("items/moves.yaml", "title: Moves\nsets: c\n");
    archive.write("items/goes.yaml", "title: Goes\nstatus: withdrawn\n");
    archive.write("items/comes.yaml", "title: Comes\nsets: c\n");
    assert_has(
        &archive.ok(&["status"]),
        &["moves  in c  leaves a:b", "c: add 1, change 1", "a: delete 1", "has no way to say"],
    );
    let report: serde_json::Value =
        serde_json::from_str(&archive.ok(&["status", "--json"])).unwrap();
    assert_eq!(
        report["changed"],
        json!([{"identifier": "oai:example.org:moves", "sets": ["c"], "left_sets": ["a:b"]}])
    );
    assert_eq!(
        report["sets"]["a:b"],
        json!({"added": 0, "changed": 0, "deleted": 1, "restamped": 0})
    );
}

#[test]
fn a_slip_in_the_defaults_does_not_empty_a_format() {
    let archive = numbered(6, "formats: [edm]\n");
    let rights = "rights: http://creativecommons.org/publicdomain/mark/1.0/\n";
    archive
        .write("items/_defaults.yaml", format!("type: Image\nurl: https://example.org/\n{rights}"));
    archive.ok(&["build"]);
    archive.write(
        "items/_defaults.yaml",
        archive.read("items/_defaults.yaml").replace("mark", "mrak"),
    );
    let words = ["6 records of 6 in the format `edm`", "--confirm deletions"];
    assert_has(&archive.refused(&["build"]), &words);
    archive.ok(&["build", "--confirm", "deletions"]);
}

#[test]
fn status_counts_closed_files() {
    let archive = numbered(1, "");
    archive.write("files/a.txt", "A letter");
    archive.write("items/1.yaml", "title: One\nfile: a.txt\naccessRights: closed\n");
    assert_has(&archive.ok(&["status"]), &["1 closed file"]);
}
