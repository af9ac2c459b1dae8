//! `oaigen import FOLDER`.

use super::edit;
use crate::support::{Archive, assert_has};

fn with_files(paths: &[&str]) -> Archive {
    let archive = Archive::new("pictures: false\noriginals: [pdf]\n");
    paths.iter().for_each(|path| archive.write(path, format!("%PDF {path}")));
    archive
}

#[test]
fn scans_become_drafts_that_a_sheet_describes_and_publishes() {
    let archive = with_files(&[
        "files/mill 1.pdf",
        "files/named.pdf",
        "files/notes.docx",
        "files/.hidden.pdf",
        "files/box/album/1.pdf",
        "files/box/album/2.pdf",
        "files/box/album/2 (1).pdf",
        "files/half/a.pdf",
        "files/half/b.pdf",
    ]);
    archive.write("items/b.yaml", "title: Typed\nfile: [named.pdf, half/a.pdf]\nstatus: draft\n");
    let before = archive.files();
    assert_has(&archive.ok(&["import", "files", "--dry-run"]), &["would make 3 drafts"]);
    assert!(archive.files() == before);
    let report = archive.ok(&["import", "files"]);
    assert_has(&report, &["Made 3 drafts", "no draft for 2 scans", "notes.docx"]);
    assert_eq!(archive.read("items/album.yaml"), "file: box/album/\nstatus: draft\n");
    assert_eq!(archive.read("items/b-2.yaml"), "file: half/b.pdf\nstatus: draft\n");
    assert_has(&archive.ok(&["import", "files"]), &["Made 0 drafts"]);

    archive.ok(&["export", "--to", "drafts.csv"]);
    edit(&archive, "drafts.csv", "\"mill-1\",\"\"", "\"mill-1\",\"The mill\"");
    edit(&archive, "drafts.csv", "1.pdf\",\"\",\"draft", "1.pdf\",\"\",\"published");
    assert_has(&archive.ok(&["import", "drafts.csv"]), &["0 new, 1 changed"]);
    archive.ok(&["build"]);
    let published = archive.files().into_keys().filter(|path| path.starts_with("public/files/"));
    assert_eq!(
        Vec::from_iter(published.filter(|it| it.ends_with(".pdf"))),
        ["public/files/mill 1.pdf"]
    );
}

#[test]
fn a_folder_from_elsewhere_is_copied_and_replaces_nothing() {
    let archive = with_files(&["scans/a.pdf", "scans/a.xml", "scans/letter/1.pdf"]);
    assert_has(&archive.ok(&["import", "scans", "--into", "new", "--dry-run"]), &["copy 2 scans"]);
    assert!(!archive.path("new").exists());
    assert_has(&archive.ok(&["import", "scans", "--into", "new"]), &["2 drafts", "Copied 2 scans"]);
    assert_eq!(archive.read("new/files/scans/letter/1.pdf"), "%PDF scans/letter/1.pdf");
    assert_has(&archive.ok(&["import", "scans", "--into", "new"]), &["0 drafts"]);
    archive.write("scans/a.pdf", "%PDF another");
    assert_has(&archive.refused(&["import", "scans", "--into", "new"]), &["is not replaced"]);
    assert_has(&archive.run(&["import", "."]).err, &["the archive is inside"]);
}

#[test]
fn a_draft_never_takes_the_id_of_a_deleted_item() {
    let archive = with_files(&["files/a.pdf"]);
    archive.write("items/a.yaml", "title: Something else\n");
    archive.ok(&["build"]);
    archive.remove("items/a.yaml");
    assert_has(&archive.ok(&["import", "files"]), &["items/a-2.yaml  a.pdf"]);
}
