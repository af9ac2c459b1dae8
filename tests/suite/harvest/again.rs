//! Importing into an archive that already holds something.

use super::*;
use crate::support::assert_has;

const LATER: &str = "2012-01-01T00:00:00Z";

fn imported() -> Archive {
    let archive = Archive::new("");
    import(&archive, &(record("1", STAMP, "One") + &record("2", STAMP, "Two")));
    archive
}

fn edit(archive: &Archive, stem: &str, old: &str, new: &str) {
    let path = format!("items/{stem}.yaml");
    archive.write(&path, archive.read(&path).replace(old, new));
}

#[test]
fn the_same_import_changes_nothing_and_completes_one_that_was_cut_short() {
    let archive = imported();
    let whole = archive.files();
    archive.ok(&["import", "saved.xml"]);
    assert!(archive.files() == whole);
    archive.remove("oaigen.lock");
    archive.remove("imports/history.txt");
    archive.remove("items/2.yaml");
    archive.ok(&["import", "saved.xml"]);
    assert!(archive.files() == whole);
}

#[test]
fn later_changes_and_deletions_come_in_with_their_datestamps() {
    let archive = Archive::new("");
    import(
        &archive,
        &(record("1", STAMP, "One") + &record_with(&header("2", STAMP, &["s"]), LINK)),
    );
    edit(&archive, "1", "\n", "\r\n");
    let report = import(&archive, &(record("1", LATER, "Uno") + &deleted("2", LATER, &[])));
    assert_has(&report, &["0 added, 1 changed, 1 removed"]);
    assert!(moved_by_build(&archive).is_empty());
    let entries = archive.ledger().entries;
    assert!(entries.iter().all(|entry| entry.stamp.to_string() == LATER));
    assert_eq!(entries[1].former_sets[..], ["s".parse().unwrap()]);
}

#[test]
fn older_responses_undo_nothing() {
    let archive = imported();
    import(&archive, &(record("1", LATER, "Uno") + &deleted("2", LATER, &[])));
    let ledger = archive.ledger();
    let report = import(&archive, &(record("1", STAMP, "One") + &record("2", STAMP, "Two")));
    assert_has(&report, &["2 records passed over"]);
    assert_has(&item(&archive, "1"), &["Uno"]);
    assert_eq!(archive.ledger(), ledger);

    import(&archive, &deleted("3", LATER, &[]));
    import(&archive, &deleted("3", STAMP, &[]));
    assert_eq!(archive.ledger().entries[2].stamp.to_string(), LATER);
}

#[test]
fn the_keepers_edits_and_removals_outlast_an_import() {
    let archive = imported();
    edit(&archive, "1", "One", "Mine");
    archive.remove("items/2.yaml");
    assert_has(
        &archive.ok(&["import", "saved.xml"]),
        &["dc:title differs", "brings all back):\n  oai:example.org:2\n"],
    );
    assert_has(&item(&archive, "1"), &["Mine"]);
    assert_eq!(moved_by_build(&archive), ["1", "2"]);
}

#[test]
fn changes_on_both_sides_write_nothing_until_a_side_is_chosen() {
    let archive = imported();
    edit(&archive, "1", "One", "Ein");
    edit(&archive, "2", "Two", "Mine");
    let new = record_with(&header("3", LATER, &["new"]), LINK);
    archive
        .write("saved.xml", list(&(record("1", LATER, "Uno") + &deleted("2", LATER, &[]) + &new)));
    for more in [&[][..], &["--dry-run"]] {
        let refusal = archive.refused(&[&["import", "saved.xml"], more].concat());
        assert_has(
            &refusal,
            &[" items/1.yaml:1:1", "says \"Uno\"", "has deleted its record", "--prefer"],
        );
    }
    archive.ok(&["import", "saved.xml", "--prefer", "archive"]);
    assert_eq!(moved_by_build(&archive), ["1", "2"]);
    assert_has(&item(&archive, "2"), &["Mine"]);
    archive.ok(&["import", "saved.xml", "--prefer", "source"]);
    assert_has(&item(&archive, "1"), &["Uno"]);
    assert!(!archive.path("items/2.yaml").exists());
}

#[test]
fn preferring_the_source_keeps_what_the_keeper_held_back() {
    let held = "status: withdrawn  # asked\nembargo: 2060-01-01\nprivate:\n  donor: Jones\n";
    let archive = imported();
    edit(&archive, "1", "title: One\n", &format!("{held}title: Mine\n"));
    edit(&archive, "2", "title: Two\n", "title: Two\nprivate: Box 4\n");
    archive.write("saved.xml", list(&(record("1", LATER, "Uno") + &deleted("2", LATER, &[]))));
    let report = archive.ok(&["import", "saved.xml", "--prefer", "source"]);
    assert_has(&report, &["holds back the record:\n  oai:example.org:2\n"]);
    assert_eq!(item(&archive, "1"), format!("{held}title: Uno\nurl: https://old.example.org/1\n"));
    assert_has(&item(&archive, "2"), &["private: Box 4\n", "status: withdrawn\n"]);
    assert_has(&archive.ok(&["import", "saved.xml"]), &["0 added, 0 changed, 0 removed"]);

    archive.write("items/1.yaml", "{title: Mine, status: draft}\n");
    archive.write("saved.xml", list(&record("1", LATER, "Eins")));
    assert_has(&archive.refused(&["import", "saved.xml", "--prefer", "source"]), &["laid out"]);
}

#[test]
fn a_removed_item_comes_back_only_on_request_and_is_named() {
    let archive = imported();
    archive.remove("items/2.yaml");
    archive.ok(&["build", "--at", LATER]);
    let report = import(&archive, &record("2", "2013-01-01T00:00:00Z", "Two"));
    assert_has(&report, &["0 added", "`--prefer source` brings all back):\n  oai:example.org:2\n"]);
    assert!(!archive.path("items/2.yaml").exists());
    let report = archive.ok(&["import", "saved.xml", "--prefer", "source"]);
    assert_has(&report, &["1 added", "now brought back:\n  oai:example.org:2\n"]);
}

#[test]
fn a_change_in_the_source_and_an_edit_of_another_field_both_stand() {
    let archive = imported();
    edit(&archive, "1", "title: One\n", "title: One  # checked\nrights: Free\n");
    import(&archive, &record("1", LATER, "Uno"));
    assert_has(&item(&archive, "1"), &["# checked\n", "title: Uno\n", "rights: Free\n"]);
    // A later record may well say what an earlier one did.
    import(&archive, &record("1", "2013-01-01T00:00:00Z", "One"));
    assert_has(&item(&archive, "1"), &["title: One\n"]);
}

#[test]
fn after_a_build_the_history_knows_that_the_source_deleted_an_item() {
    let archive = imported();
    import(&archive, &deleted("2", LATER, &[]));
    archive.ok(&["build"]);
    assert_has(&import(&archive, &record("2", "2013-01-01T00:00:00Z", "Two")), &["1 added"]);
}

#[test]
fn before_a_build_the_source_can_undo_its_own_deletion() {
    let archive = Archive::new("");
    import(&archive, &deleted("1", STAMP, &[]));
    assert_has(&import(&archive, &record("1", LATER, "One")), &["1 added"]);
}

#[test]
fn after_a_build_nothing_comes_in_under_an_old_datestamp() {
    let archive = imported();
    assert!(moved_by_build(&archive).is_empty());
    let records = [record("1", LATER, "Uno"), record("3", STAMP, "T"), deleted("4", STAMP, &["s"])];
    assert_has(&import(&archive, &records.concat()), &["has been built before"]);
    assert_eq!(moved_by_build(&archive), ["1", "3", "4"]);

    archive.remove("oaigen.lock");
    archive.ok(&["import", "saved.xml"]);
    assert_has(&archive.refused(&["build"]), &["the ledger is missing"]);
}

#[test]
fn our_own_endpoint_comes_back_the_same() {
    let source =
        Archive::new("page_size: 2\nsets: {a: A, 'a:b': {name: B, description: Of B}, c: C}\n");
    source.write("items/ž 1.yaml", "title: {value: Řeka, lang: cs}\nabstract: <&>\nsets: a:b\n");
    source.write("items/2.yaml", "oai_identifier: hdl:1/2\nurl: https://a.org/\nsets: c\n");
    source.write("items/3.yaml", "title: Gone\nsets: [a, c]\n");
    source.ok(&["build", "--at", STAMP]);
    source.remove("items/3.yaml");
    source.ok(&["build", "--at", LATER]);
    source.write("items/4.yaml", "title: With a datestamp that is yet to come\n");
    source.ok(&["build"]);

    let (server, copy) = (source.serve(), Archive::new("page_size: 2\n"));
    assert_has(&copy.ok(&["import", &server.base_url]), &["4 records the same"]);
    assert!(moved_by_build(&copy).is_empty());
    let second = copy.serve();
    let entries = source.ledger().entries;
    let records = entries.iter().map(|entry| {
        let identifier = entry.identifier.as_str().replace('%', "%25");
        format!("verb=GetRecord&metadataPrefix=oai_dc&identifier={identifier}")
    });
    for query in records.chain(["verb=ListSets".to_owned()]) {
        let (old, new) = (server.ask(&query), second.ask(&query));
        assert!(!old.contains("<error"), "{old}");
        // A preview links to itself, and so do the records that were taken from it.
        assert_eq!(
            old.split_once("</request>").unwrap().1,
            new.split_once("</request>").unwrap().1
        );
    }
}

#[test]
fn a_killed_import_leaves_a_ledger_that_promises_nothing_that_the_items_lack() {
    let records = |count: usize, stamp: &str| -> String {
        (0..count).map(|id| record(&id.to_string(), stamp, stamp)).collect()
    };
    let archive = Archive::new("");
    import(&archive, &records(10, STAMP));
    archive.write("saved.xml", super::list(&records(20, "2012-01-01T00:00:00Z")));
    crate::killing::kill_200_times(&archive.files(), &["import", "saved.xml"], |left, after| {
        left["oaigen.lock"] != after["oaigen.lock"] || left == after
    });
}
