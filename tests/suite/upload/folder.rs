//! `oaigen upload`, with a folder as the host.

use std::fs;

use serde_json::json;

use super::{LIST, assert_is_site, built, edit, site_of};
use crate::support::{Archive, Run, assert_has};

fn upload(archive: &Archive, host: &Archive) -> Run {
    let output =
        archive.command(&["upload"]).env("OAIGEN_UPLOAD_TO", host.root()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[track_caller]
fn sent(archive: &Archive, host: &Archive) -> String {
    let run = upload(archive, host);
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

#[test]
fn only_what_the_build_wrote_is_sent_and_only_what_was_sent_is_deleted() {
    let (archive, host) = (built(), Archive::bare());
    archive.write("public/notes.txt", "Private");
    host.write("blog/index.html", "A neighbour");
    sent(&archive, &host);
    archive.remove("public/notes.txt");
    assert_has(&sent(&archive, &host), &["Sent 0 of", "deleted 0."]);
    host.write("items/theirs.txt", "Put here later");
    edit(&archive);
    sent(&archive, &host);
    let mut found = host.files();
    assert!(found.remove("blog/index.html").and(found.remove("items/theirs.txt")).is_some());
    assert_is_site(found, &site_of(&archive));
    assert!(!host.read(LIST).contains("patients") && !host.path("patients").exists());
}

#[test]
fn a_name_that_something_else_has_stops_the_upload() {
    let (archive, host) = (built(), Archive::bare());
    host.write("index.html", "Theirs");
    host.write("Patients/other.txt", "Theirs");
    let (before, run) = (host.files(), upload(&archive, &host));
    assert_eq!(run.status, 1);
    assert_has(&run.err, &["already has Patients, index.html", "nothing was uploaded"]);
    assert!(host.files() == before && !host.path("oaigen").exists());
}

#[test]
fn a_file_that_changed_after_the_build_is_refused() {
    let (archive, host) = (built(), Archive::bare());
    archive.write("public/patients/list.txt", "Other");
    assert_has(&upload(&archive, &host).err, &["patients/list.txt", "changed or deleted after"]);
    assert_has(&upload(&Archive::new(""), &host).err, &["no finished build"]);
    assert!(host.files().is_empty());
}

#[test]
fn a_file_can_become_a_folder_and_back() {
    let (archive, host) = (built(), Archive::bare());
    for path in ["static/x/y", "static/x/y/z", "static/x/y"] {
        _ = fs::remove_dir_all(archive.path("static/x"));
        archive.write(path, "Text");
        archive.ok(&["build", "--at", "2020-01-02"]);
        sent(&archive, &host);
        assert_is_site(host.files(), &site_of(&archive));
    }
}

#[test]
fn the_list_of_the_earlier_action_is_carried_on() {
    let (archive, outer) = (built(), Archive::bare());
    let mut files = serde_json::Map::new();
    for (name, bytes) in site_of(&archive).into_iter().chain([("old/gone.txt".into(), vec![1])]) {
        let digest = ring::digest::digest(&ring::digest::SHA256, &bytes);
        let hash = String::from_iter(digest.as_ref()[..16].iter().map(|it| format!("{it:02x}")));
        outer.write(&format!("site/{name}"), bytes);
        files.insert(name, json!(hash));
    }
    files.insert("index.html".into(), json!(""));
    files.insert("../outside.txt".into(), json!(""));
    outer.write("outside.txt", "Not the archive's");
    outer.write(&format!("site/{LIST}"), json!({"files": files, "folders": ["old"]}).to_string());
    archive.settings(&format!("search: false\nupload: '{}'\n", outer.path("site").display()));
    assert_has(&archive.ok(&["upload"]), &["Sent 1 of", "deleted 1."]);
    assert!(outer.path("outside.txt").exists() && !outer.path("site/old").exists());
}

#[test]
fn a_site_that_was_uploaded_by_hand_is_taken_over_even_after_an_upload_of_ours() {
    for is_listed in [false, true] {
        let (archive, host) = (built(), Archive::bare());
        if is_listed {
            sent(&archive, &host);
        }
        archive.write("static/by-hand.txt", "Text");
        archive.ok(&["build", "--at", "2020-01-02"]);
        site_of(&archive).iter().for_each(|(name, bytes)| host.write(name, bytes));
        host.write(".oaigen-files", archive.read("public/.oaigen-files"));
        archive.remove("static/by-hand.txt");
        edit(&archive);
        sent(&archive, &host);
        assert_is_site(host.files(), &site_of(&archive));
    }
}

#[test]
fn the_list_is_not_believed_once_another_program_has_replaced_the_ledger() {
    let (archive, host) = (built(), Archive::bare());
    sent(&archive, &host);
    archive.write("static/patients/list.txt", "Other");
    archive.write("items/a.yaml", "title: Item z\n");
    archive.ok(&["build", "--at", "2020-01-02"]);
    site_of(&archive).iter().for_each(|(name, bytes)| host.write(name, bytes));
    archive.write("static/patients/list.txt", "Names");
    archive.ok(&["build", "--at", "2020-01-03"]);
    sent(&archive, &host);
    assert_is_site(host.files(), &site_of(&archive));
}

#[test]
fn the_folder_must_exist_and_lie_outside_the_archive() {
    let archive = built();
    for (folder, cause) in [("./nowhere", "no folder"), ("./items", "part of it"), ("../", "holds")]
    {
        archive.settings(&format!("upload: {folder}\n"));
        assert_has(&archive.run(&["upload", "--check"]).err, &[cause]);
    }
}
