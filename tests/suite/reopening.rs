//! What a build has seen withdrawn or closed stays so until the keeper reopens it.

use serde_json::{Value, json};

use crate::reading::{ask, endpoint, texts};
use crate::support::{Archive, assert_has};

const ITEM: &str = "title: Letter\nfile: a.txt\n";

fn built_with(state: &str) -> Archive {
    let archive = Archive::new("");
    archive.write("files/a.txt", "Dear Ada");
    archive.write("items/a.yaml", format!("{ITEM}{state}\n"));
    archive.ok(&["build", "--at", "2020-01-01"]);
    archive
}

fn is_public(archive: &Archive, name: &str) -> bool {
    archive.path(&format!("public/files/{name}")).exists()
}

/// Builds, and returns the warnings.
#[track_caller]
fn build(archive: &Archive, more: &[&str]) -> String {
    let run = archive.run(&[&["build", "--offline"], more].concat());
    assert_eq!(run.status, 0, "{}", run.err);
    run.err
}

#[test]
fn a_lost_line_reopens_nothing_and_delays_nothing_else() {
    for state in [
        "status: withdrawn",
        "embargo: 2999-01-01",
        "accessRights: closed",
        "accessRights: Ask the vicar",
        "accessRights: embargoed\navailable: 2999-01-01",
        "rights: Restricted access",
    ] {
        for word in ["reopen=a", "reopen=oai:example.org:a", "reopen=all"] {
            let archive = built_with(state);
            archive.write("items/a.yaml", format!("{ITEM}accessRights: open\n"));
            archive.write("items/b.yaml", "title: New\n");
            for others in [&[][..], &["--confirm", "copies,returns,older-copy,deletions"]] {
                assert_has(&build(&archive, others), &["items/a.yaml", "--confirm reopen=a`"]);
                assert!(!is_public(&archive, "a.txt"), "{state}");
            }
            assert!(archive.path("public/items/b.html").exists());
            assert_eq!(build(&archive, &["--confirm", word]), "");
            assert_eq!(build(&archive, &[]), "");
            assert!(is_public(&archive, "a.txt"), "{state}");
        }
    }
}

#[test]
fn lost_defaults_open_no_scan_and_one_answer_opens_only_its_item() {
    let archive = Archive::new("");
    archive.write("items/box/_defaults.yaml", "accessRights: closed\n");
    for id in 0..30 {
        archive.write(&format!("files/{id}.txt"), format!("Patient {id}"));
        archive.write(&format!("items/box/{id}.yaml"), format!("title: T\nfile: {id}.txt\n"));
    }
    build(&archive, &[]);
    archive.remove("items/box/_defaults.yaml");
    let warnings = build(&archive, &["--confirm", "reopen=7"]);
    assert_eq!(warnings.matches("warning").count(), 1);
    assert_has(&warnings, &["29 items", "reopen=all"]);
    assert_eq!(Vec::from_iter((0..30).filter(|id| is_public(&archive, &format!("{id}.txt")))), [7]);
    assert_has(&archive.run(&["build", "--confirm", "reopen=77"]).err, &["no item `77`"]);
}

#[test]
fn blanking_the_cell_that_closed_a_scan_does_not_open_it() {
    let archive = Archive::new("");
    archive.write("files/a.txt", "Dear Ada");
    for access in ["closed", ""] {
        archive.write("s.csv", format!("id,title,file,accessRights\na,Letter,a.txt,{access}\n"));
        archive.ok(&["import", "s.csv"]);
        build(&archive, &[]);
        assert!(!is_public(&archive, "a.txt"));
    }
    assert!(!archive.read("items/a.yaml").contains("closed"));
}

#[test]
fn an_answer_does_not_outweigh_the_item_and_is_not_kept_for_later() {
    let archive = built_with("accessRights: closed");
    build(&archive, &["--confirm", "reopen=a,reopen=all"]);
    assert!(!is_public(&archive, "a.txt"));
    archive.write("items/a.yaml", ITEM);
    build(&archive, &[]);
    assert!(!is_public(&archive, "a.txt"));
}

#[test]
fn no_answer_is_needed_for_a_draft_a_deleted_item_an_ended_embargo_or_an_explained_statement() {
    for state in
        ["status: draft", "embargo: 2021-01-01", "accessRights: embargoed\navailable: 2021"]
    {
        let archive = built_with(state);
        archive.write("items/a.yaml", ITEM);
        assert_eq!((build(&archive, &[]), is_public(&archive, "a.txt")), (String::new(), true));
    }
    let archive = built_with("accessRights: Ask the vicar");
    archive.settings("access: {open: ask the vicar.}\n");
    assert_eq!((build(&archive, &[]), is_public(&archive, "a.txt")), (String::new(), true));
    archive.remove("items/a.yaml");
    build(&archive, &[]);
    archive.write("items/a.yaml", ITEM);
    assert_eq!((build(&archive, &[]), is_public(&archive, "a.txt")), (String::new(), true));
}

#[test]
fn an_embargo_takes_its_first_date_but_an_old_copy_cannot_shorten_it() {
    for (first, opens) in [("", true), ("available: 2999-01-01", false)] {
        let archive = built_with(&format!("accessRights: embargoed\n{first}"));
        archive.write("items/a.yaml", format!("{ITEM}accessRights: embargoed\navailable: 2022\n"));
        archive.ok(&["build", "--at", "2021-01-01"]);
        archive.ok(&["build", "--at", "2024-01-01"]);
        assert_eq!(is_public(&archive, "a.txt"), opens);
    }
}

#[test]
fn reopening_a_redacted_scan_leaves_the_unredacted_one_closed() {
    let archive = built_with("accessRights: closed");
    archive.write("files/a.txt", "Dear ...");
    archive.write("items/a.yaml", ITEM);
    build(&archive, &["--confirm", "reopen=a"]);
    assert!(is_public(&archive, "a.txt"));
    archive.write("files/a.txt", "Dear Ada");
    assert_has(&build(&archive, &[]), &["files/a.txt was closed"]);
    assert!(!is_public(&archive, "a.txt"));
}

#[test]
fn the_later_of_a_closing_and_a_reopening_wins_a_merge_in_either_order() {
    let archive = built_with("accessRights: closed");
    let closed = archive.read("oaigen.lock");
    archive.write("items/a.yaml", ITEM);
    archive.ok(&["build", "--at", "2021-01-01", "--confirm", "reopen=a"]);
    let reopened = archive.read("oaigen.lock");
    archive.write("items/a.yaml", format!("{ITEM}accessRights: closed\n"));
    archive.ok(&["build", "--at", "2022-01-01"]);
    let closed_again = archive.read("oaigen.lock");
    archive.write("items/a.yaml", ITEM);
    for (earlier, later, is_open) in [(&closed, &reopened, true), (&reopened, &closed_again, false)]
    {
        for merged in [format!("{earlier}{later}"), format!("{later}{earlier}")] {
            std::fs::remove_dir_all(archive.path("public")).unwrap();
            archive.write("oaigen.lock", merged);
            build(&archive, &[]);
            assert_eq!(is_public(&archive, "a.txt"), is_open);
        }
    }
}

#[test]
fn only_the_keepers_ledger_has_the_closings_and_they_name_nothing() {
    let archive = built_with("status: withdrawn");
    let ledger = archive.read("oaigen.lock");
    assert_has(&ledger, &["\nclosed item ", "\nclosed file "]);
    assert!(!ledger.contains("a.txt") && !ledger.contains("example.org:a"));
    assert!(!archive.read("public/oaigen/oaigen.lock").contains("closed"));
    archive.ok(&["build", "--at", "2021-01-01"]);
    assert_eq!(archive.read("oaigen.lock"), ledger);
}

#[test]
fn a_set_that_has_had_items_or_was_imported_is_listed_only_with_a_published_one() {
    let is_listed = |archive: &Archive| {
        build(archive, &[]);
        let names = texts(&ask(&endpoint(archive), "verb=ListSets"), "setName");
        let in_site = archive.files().into_iter().filter(|(path, _)| path.starts_with("public/"));
        let mut texts = in_site.map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned());
        assert!(names.contains(&"Planned".to_owned()));
        texts.any(|text| text.contains("Dr Grey"))
    };
    let sets = "sets: {planned: Planned, s: Patients of Dr Grey, other: Other}\n";
    for (before, after) in [
        ("sets: s\nstatus: draft", Some("sets: other\nstatus: draft")),
        ("sets: s", None),
        ("sets: s", Some("sets: s\nstatus: withdrawn")),
    ] {
        let (archive, item) = (Archive::new(sets), "title: A\noai_identifier: hdl:1/2\n");
        archive.write("items/a.yaml", format!("{item}{before}\n"));
        assert_eq!(is_listed(&archive), !before.contains("draft"));
        match after {
            Some(after) => archive.write("items/a.yaml", format!("{item}{after}\n")),
            None => archive.remove("items/a.yaml"),
        }
        assert!(!is_listed(&archive), "{after:?}");
    }
    let archive = Archive::new(sets);
    archive.write("imports/sets.txt", "# Added by imports\r\ns\r\n");
    assert!(!is_listed(&archive));
}

#[test]
fn status_names_what_is_new_and_what_is_held_back_and_a_build_counts_them() {
    let archive = built_with("");
    for (id, more) in [("b", ""), ("c", "status: draft"), ("d", "accessRights: closed")] {
        archive.write(&format!("files/{id}.txt"), id);
        archive.write(&format!("items/{id}.yaml"), format!("title: T\nfile: {id}.txt\n{more}\n"));
    }
    archive.write("files/back.txt", "The back");
    archive.write("items/a.yaml", "title: Letter\nfile: [a.txt, back.txt]\n");
    archive.write("static/guide.txt", "Guide");
    let text = archive.ok(&["status", "--offline"]);
    assert_has(
        &text,
        &[":c: it is a draft", ":d: its files are closed by `closed`", "add 2 items"],
    );
    let report: Value =
        serde_json::from_str(&archive.ok(&["status", "--offline", "--json"])).unwrap();
    let new = json!([
        {"identifier": "oai:example.org:a", "path": "files/back.txt"},
        {"identifier": "oai:example.org:b", "path": "files/b.txt"},
        {"identifier": null, "path": "static/guide.txt"},
    ]);
    assert_eq!(report["new_files"], new);
    let counts = ["first time: 2 items and 3 files", "Held back: 1 item and 1 file"];
    assert_has(&archive.ok(&["build", "--offline"]), &counts);
    assert!(!archive.ok(&["status", "--offline"]).contains("first time"));
}
