//! A takedown stops while a copy of the item, or its scan, would stay published.

use crate::support::{Archive, assert_has};

const LETTER: &str = "title: Letter\ndescription: About the mill\nfile: letter.txt\n";

/// An archive in which the letter, and `others`, are published.
fn published(others: &[(&str, &str)]) -> Archive {
    let archive = Archive::new("catalogue: false\n");
    archive.write("files/letter.txt", "Dear Ada");
    archive.write("files/again.txt", "Dear Ada");
    archive.write("files/other.txt", "Dear Bo");
    archive.write("items/letter.yaml", LETTER);
    others.iter().for_each(|(path, text)| archive.write(path, text));
    archive.ok(&["build", "--at", "2020-01-01", "--confirm", "copies"]);
    archive
}

fn withdraw(archive: &Archive) {
    archive.write("items/letter.yaml", format!("{LETTER}status: withdrawn\n"));
}

#[test]
fn a_copy_is_named_however_the_item_is_taken_down() {
    for (path, text) in [
        ("items/letter (conflicted copy).yaml", "title: Edited since\n"),
        ("items/letter - Copy.yaml", LETTER),
        ("items/Copy of letter.yaml", "title: Letter\n"),
        ("items/letter-DESKTOP-4F2K.yaml", "title: Letter\ndate: 1914\n"),
        ("items/letter (1).yaml", "title: Letter\n"),
        ("items/17.yaml", "title: Another\nfile: letter.txt\n"),
        ("items/18.yaml", "title: Another\nfile: [other.txt, again.txt]\n"),
        ("static/letter.txt", "Dear Ada"),
    ] {
        for is_deleted in [false, true] {
            let archive = published(&[(path, text)]);
            if is_deleted {
                archive.remove("items/letter.yaml")
            } else {
                withdraw(&archive)
            }
            assert_has(
                &archive.refused(&["build"]),
                &[path, "oai:example.org:letter,", "--confirm copies"],
            );
            assert_has(&archive.ok(&["build", "--confirm", "copies"]), &["1 deleted"]);
            archive.ok(&["build"]);
        }
    }
}

#[test]
fn an_item_that_is_withdrawn_shows_more_kinds_of_copy() {
    for (path, text) in [
        ("items/letter-pc2.yaml", "title: Letter\n"),
        ("items/17.yaml", &format!("{LETTER}date: 1914\naccessRights: closed\n")),
    ] {
        let archive = published(&[(path, text)]);
        withdraw(&archive);
        assert_has(&archive.refused(&["build"]), &[path, "a copy of"]);
    }
}

#[test]
fn a_copy_that_arrives_after_the_takedown_is_stopped() {
    let archive = published(&[]);
    withdraw(&archive);
    archive.ok(&["build"]);
    archive.write("items/17.yaml", "title: Found later\nfile: again.txt\n");
    assert_has(&archive.refused(&["build"]), &["items/17.yaml:2", "files/again.txt"]);
}

#[test]
fn closing_a_scan_stops_while_another_item_shows_it() {
    let archive = published(&[("items/17.yaml", "title: Another\nfile: again.txt\n")]);
    archive.write("items/letter.yaml", format!("{LETTER}accessRights: closed\n"));
    assert_has(&archive.refused(&["build"]), &["items/17.yaml:2", "--confirm copies"]);
    archive.write("items/17.yaml", "title: Another\nfile: letter.txt\n");
    archive.refused(&["build"]);
    let run = archive.run(&["build", "--confirm", "copies"]);
    assert_has(
        &run.err,
        &["items/letter.yaml", "files/letter.txt is published all the same", "items/17.yaml"],
    );
    assert!(run.status == 0 && !run.err.contains("are not published"));
}

#[test]
fn a_scan_that_one_item_keeps_back_is_not_first_published_by_another() {
    let other = "title: Another\nfile: other.txt\n";
    for state in ["accessRights: closed", "embargo: 2999-01-01", "status: withdrawn"] {
        for (name, text) in [
            ("items/new.yaml", "title: New\nfile: letter.txt\n"),
            ("items/17.yaml", "title: Another\nfile: [other.txt, again.txt]\n"),
            ("items/17.yaml", &format!("{other}thumbnail: letter.txt\n")),
        ] {
            let letter = format!("{LETTER}{state}\n");
            let archive = published(&[("items/letter.yaml", &letter), ("items/17.yaml", other)]);
            archive.write(name, text);
            assert_has(&archive.refused(&["build"]), &[name, "example.org:letter, which is kept"]);
            archive.ok(&["build", "--confirm", "copies"]);
            archive.write(name, format!("{text}date: 1914\n"));
            archive.ok(&["build"]);
        }
    }
}

#[test]
fn the_items_of_a_series_are_no_copies_of_each_other() {
    let photograph = "title: Untitled\ndate: 1914\nsubject: Mills\n";
    let archive = published(&[("items/1.yaml", photograph), ("items/2.yaml", photograph)]);
    archive.write("items/1.yaml", format!("{photograph}status: withdrawn\n"));
    assert_has(&archive.ok(&["build"]), &["1 deleted"]);
}

#[test]
fn items_that_are_only_alike_stop_nothing() {
    let archive = published(&[
        ("items/letter-2.yaml", "title: Second letter\nfile: other.txt\n"),
        ("items/17.yaml", "title: Letter\ndescription: About the bridge\n"),
        ("items/18.yaml", "title: Letter\ndescription: About the mill\nfile: other.txt\n"),
    ]);
    withdraw(&archive);
    archive.ok(&["build"]);
    assert!(!archive.path("public/files/letter.txt").exists());
}

#[test]
fn a_copy_of_a_page_that_is_held_back_is_not_published() {
    let archive = Archive::new("");
    archive.write("pages/donors.md", "---\nstatus: draft\n---\n# Donors\n");
    archive.write("pages/donors (conflicted copy).md", "# Donors\n");
    assert_has(&archive.refused(&["build"]), &["donors (conflicted copy).md", "is a draft"]);
}
