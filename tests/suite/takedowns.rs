//! A closed or withdrawn scan is held back wherever it is, and a copy of an item's text is asked about.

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

/// The files of the site that hold the letter's words.
fn shown(archive: &Archive) -> Vec<String> {
    let site = archive.files().into_iter().filter(|(path, _)| path.starts_with("public/"));
    site.filter(|(_, bytes)| bytes == b"Dear Ada").map(|(path, _)| path).collect()
}

const OTHER_USES: [(&str, &str); 4] = [
    ("items/17.yaml", "title: Another\nfile: letter.txt\n"),
    ("items/18.yaml", "title: Another\nfile: [other.txt, again.txt]\n"),
    ("items/19.yaml", "title: Another\nfile: {value: other.txt, transcript: again.txt}\n"),
    ("static/letter.txt", "Dear Ada"),
];

#[test]
fn a_copy_of_the_text_is_asked_about_once_however_the_item_is_taken_down() {
    for (path, text) in [
        ("items/letter - Copy.yaml", LETTER),
        ("items/Copy of letter.yaml", "title: Letter\n"),
        ("items/letter (1).yaml", "title: Letter\n"),
    ] {
        for is_deleted in [false, true] {
            let archive = published(&[(path, text)]);
            if is_deleted {
                archive.remove("items/letter.yaml")
            } else {
                withdraw(&archive)
            }
            let stop = archive.refused(&["build"]);
            assert_has(&stop, &[path, "oai:example.org:letter,", "--confirm copies"]);
            assert_has(&archive.ok(&["build", "--confirm", "copies"]), &["1 deleted"]);
            archive.ok(&["build"]);
            assert!(is_deleted || shown(&archive).is_empty());
        }
    }
}

#[test]
fn a_deleted_items_scan_that_stays_online_is_asked_about_once() {
    for (path, text) in OTHER_USES {
        let archive = published(&[(path, text)]);
        archive.remove("items/letter.yaml");
        assert_has(
            &archive.refused(&["build"]),
            &[path, "example.org:letter,", "--confirm copies"],
        );
        archive.ok(&["build", "--confirm", "copies"]);
        archive.ok(&["build"]);
        assert_eq!(shown(&archive).len(), 1);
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
fn a_copy_of_the_text_that_arrives_after_the_withdrawn_item_is_deleted_is_stopped() {
    let archive = published(&[]);
    withdraw(&archive);
    archive.ok(&["build"]);
    archive.remove("items/letter.yaml");
    archive.write("items/17.yaml", LETTER);
    assert_has(&archive.refused(&["build"]), &["items/17.yaml", "withdrawn", "--confirm copies"]);
}

#[test]
fn a_hidden_scan_is_held_back_wherever_it_is_and_the_rest_is_published() {
    for state in ["accessRights: closed", "embargo: 2999-01-01", "status: withdrawn"] {
        for ((path, text), comes_later) in
            OTHER_USES.into_iter().flat_map(|it| [(it, true), (it, false)])
        {
            let others = [(path, text)];
            let archive = published(if comes_later { &[] } else { &others });
            archive.write("items/letter.yaml", format!("{LETTER}{state}\n"));
            if comes_later {
                archive.ok(&["build", "--at", "2021-01-01"]);
                archive.write(path, text);
            }
            let run = archive.run(&["build", "--at", "2022-01-01", "--confirm", "copies"]);
            assert_eq!((run.status, shown(&archive)), (0, vec![]), "{state} {path}");
            assert_eq!(run.err.matches("warning").count(), 1);
            assert_has(&run.err, &[path, "example.org:letter", "open_files:"]);
            assert_eq!(archive.path("public/files/other.txt").exists(), text.contains("other.txt"));
        }
    }
}

#[test]
fn the_scan_is_remembered_though_the_withdrawal_removes_it_from_its_item() {
    let archive = published(&[("static/letter.txt", "Dear Ada")]);
    archive.write("items/letter.yaml", "status: withdrawn\n");
    archive.remove("files/letter.txt");
    archive.ok(&["build"]);
    assert_eq!(shown(&archive), [""; 0]);
}

#[test]
fn a_page_stays_out_of_its_album_after_its_withdrawn_item_is_deleted() {
    let archive = Archive::new("");
    archive.write("files/album/1.mp3", "A song");
    archive.write("files/album/2.mp3", "Dear Ada");
    archive.write("items/album.yaml", "title: Album\nfile: album/\n");
    archive.write("items/2.yaml", "title: Two\nfile: album/2.mp3\nstatus: withdrawn\n");
    archive.ok(&["build"]);
    archive.remove("items/2.yaml");
    assert_has(&archive.run(&["build"]).err, &["files/album/2.mp3", "reopen=album"]);
    assert!(shown(&archive).is_empty() && archive.path("public/files/album/1.mp3").exists());
    archive.ok(&["build", "--confirm", "reopen=2"]);
    assert_eq!(shown(&archive).len(), 1);
}

#[test]
fn a_drafts_scan_stays_out_of_an_album_but_not_out_of_an_item_that_names_it() {
    let archive = Archive::new("");
    archive.write("files/album/1.mp3", "A song");
    ["album/2", "new"].iter().for_each(|it| archive.write(&format!("files/{it}.mp3"), "Dear Ada"));
    archive.write("items/album.yaml", "title: Album\nfile: album/\n");
    archive.write("items/again.yaml", "title: Album anew\nfile: album/\nstatus: draft\n");
    archive.write("items/new.yaml", "title: New\nfile: new.mp3\nstatus: draft\n");
    archive.ok(&["build"]);
    assert!(shown(&archive).is_empty() && archive.path("public/files/album/1.mp3").exists());
    archive.write("items/old.yaml", "title: Old\nfile: new.mp3\n");
    archive.ok(&["build"]);
    assert_eq!(shown(&archive), ["public/files/new.mp3"]);
}

#[test]
fn a_shared_file_gets_one_warning_and_open_files_settles_it_for_good() {
    let archive = Archive::new("catalogue: false\n");
    let add = |id: usize, more: &str| {
        archive.write(&format!("files/{id}/blank.txt"), "Dear Ada");
        let text = format!("title: Item {id}\nfile: {id}/blank.txt\n{more}");
        archive.write(&format!("items/{id}.yaml"), text);
    };
    (10..40).for_each(|id| add(id, ""));
    archive.ok(&["build", "--at", "2020-01-01"]);
    add(39, "status: withdrawn\n");
    let run = archive.run(&["build", "--at", "2021-01-01"]);
    assert_eq!((run.status, run.err.matches("warning").count(), shown(&archive).len()), (0, 1, 0));
    assert_has(&run.err, &["open_files:", "- 10/blank.txt"]);
    for line in ["10/blank.txt", "files/10/"] {
        archive.settings(&format!("catalogue: false\naccess:\n  open_files: [{line}]\n"));
        add(40, "");
        add(41, "accessRights: closed\n");
        let run = archive.run(&["build", "--offline"]);
        assert_eq!((run.status, &*run.err, shown(&archive).len()), (0, "", 30));
    }
    archive.remove("items/11.yaml");
    archive.ok(&["build", "--offline"]);
    archive.settings("access: {open_files: files/}\n");
    assert_has(&archive.refused(&["build"]), &["oaigen.yaml:6", "every closed scan"]);
}

#[test]
fn a_closed_item_keeps_its_own_thumbnail_only_if_that_is_called_open() {
    for (settings, is_shown) in [("", false), ("access: {open_files: previews/}\n", true)] {
        let archive = published(&[]);
        archive.settings(settings);
        archive.write("files/previews/a.png", crate::media::samples::png(8, 8, &[]));
        let more = "thumbnail: previews/a.png\naccessRights: closed\n";
        archive.write("items/letter.yaml", format!("{LETTER}{more}"));
        assert_eq!(archive.run(&["build", "--offline"]).err, "");
        let mut site = archive.files().into_keys().filter(|path| path.starts_with("public/"));
        assert_eq!(site.any(|path| path.contains("previews/a.png")), is_shown);
        assert_eq!(shown(&archive), [""; 0]);
    }
}

#[test]
fn empty_transcripts_and_names_that_only_start_alike_are_no_copies() {
    let item = |id| format!("title: {id}\nfile: {{value: {id}.txt, transcript: {id}-text.txt}}\n");
    let archive = published(&[]);
    for id in ["a", "b", "c"] {
        archive.write(&format!("files/{id}.txt"), id);
        archive.write(&format!("files/{id}-text.txt"), "");
        archive.write(&format!("items/{id}.yaml"), item(id));
    }
    withdraw(&archive);
    archive.ok(&["build", "--at", "2021-01-01"]);
    archive.remove("items/a.yaml");
    archive.write("items/b.yaml", item("b") + "status: withdrawn\n");
    archive.write("items/letter-copiapo.yaml", "title: Copiapó\n");
    let run = archive.run(&["build", "--offline"]);
    assert_eq!((run.status, &*run.err), (0, ""));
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
