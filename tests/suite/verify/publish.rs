//! `oaigen publish` builds, uploads and verifies, and uploads again when it was late.

use super::assert_ends;
use super::host::Hosted;
use crate::support::{Archive, Run};

const UPLOAD: &str = "cp public/oaigen/oaigen.lock live-copy; cp live-copy live-endpoint; \
    cp public/oaigen/manifest.json live-manifest; echo >> uploads";

fn publish(hosted: &Hosted, script: &str) -> Run {
    hosted.archive.run(&["publish", "--wait", "0s", "--", "sh", "-c", script])
}

fn uploads(hosted: &Hosted) -> usize {
    hosted.archive.read("uploads").lines().count()
}

#[test]
fn a_first_publication_and_a_change_each_take_one_upload() {
    let hosted = Hosted::new("");
    assert_ends(&publish(&hosted, UPLOAD), 0, &["3 added", "All is well."]);
    hosted.archive.remove("items/a.yaml");
    assert_ends(&publish(&hosted, UPLOAD), 0, &["1 deleted", "Harvesters can see 1 change"]);
    assert_eq!((uploads(&hosted), hosted.pending()), (2, 0));
}

#[test]
fn the_starters_examples_are_never_published() {
    let archive = Archive::new("");
    archive.ok(&["init", "new", "--name", "Riverside", "--site", "http://127.0.0.1:9/"]);
    archive.ok(&["build", "new"]);
    let run = archive.run(&["publish", "new", "--", "touch", "uploaded"]);
    assert_ends(&run, 1, &["`admin_email` is still the example", "oaigen.yaml:7:1"]);
    assert!(!archive.path("uploaded").exists());
}

#[test]
fn a_late_upload_is_repeated() {
    let hosted = Hosted::published("publish_delay: 0s\n");
    hosted.archive.remove("items/a.yaml");
    let script = format!("{UPLOAD}; grep -v publish_delay oaigen.yaml > new; mv new oaigen.yaml");
    assert_ends(
        &publish(&hosted, &script),
        0,
        &["was late", "new datestamp to 1", "Harvesters can see 1 change"],
    );
    assert_eq!((uploads(&hosted), hosted.pending()), (2, 0));
}

#[test]
fn uploads_that_are_always_late_come_to_an_end() {
    let hosted = Hosted::published("publish_delay: 0s\n");
    hosted.archive.remove("items/a.yaml");
    assert_ends(&publish(&hosted, &format!("{UPLOAD}; sleep 1")), 1, &["`publish_delay`"]);
    assert_eq!((uploads(&hosted), hosted.pending()), (3, 1));
}

#[test]
fn a_command_that_fails_or_uploads_nothing_leaves_stamps_pending() {
    let hosted = Hosted::published("");
    hosted.archive.remove("items/a.yaml");
    assert_ends(&publish(&hosted, "exit 3"), 2, &["`sh` failed"]);
    assert_ends(&publish(&hosted, "true"), 1, &["The upload is stale"]);
    assert_ends(
        &hosted.archive.run(&["publish", "--", "rsync -a public/"]),
        2,
        &["without quotes"],
    );
    assert_eq!(hosted.pending(), 1);
}

#[test]
fn an_upload_must_also_bring_what_moves_no_datestamp() {
    let hosted = Hosted::published("");
    hosted.settings("description: New words\n");
    assert_ends(
        &publish(&hosted, "true"),
        1,
        &["The upload is stale", "a change to `oaigen.yaml`"],
    );
    // The ledger's copy arrives, but not the files that it goes with.
    hosted.archive.write("live-copy", hosted.archive.read("public/oaigen/oaigen.lock"));
    assert_ends(&hosted.verify(), 1, &["The upload is stale", "settings, pages or scans"]);
    assert_ends(&publish(&hosted, UPLOAD), 0, &["Its files are those of public/"]);
}

#[test]
fn the_command_is_looked_for_on_the_path_and_json_is_all_of_the_output() {
    use std::os::unix::fs::PermissionsExt;
    let hosted = Hosted::new("");
    hosted.archive.write("tools/upload-archive", format!("#!/bin/sh\necho Sent; {UPLOAD}\n"));
    let path =
        format!("{}:{}", hosted.archive.path("tools").display(), std::env::var("PATH").unwrap());
    let run = || {
        hosted
            .archive
            .command(&["publish", "--json", "--", "upload-archive"])
            .env("PATH", &path)
            .output()
            .unwrap()
    };
    assert!(
        String::from_utf8_lossy(&run().stderr).contains("no such program, or it may not be run")
    );
    let runnable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(hosted.archive.path("tools/upload-archive"), runnable).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&run().stdout).unwrap();
    assert_eq!((&json["outcome"], &json["builds"][0]["items"]), (&"passed".into(), &3.into()));
}

#[test]
fn no_shell_reads_the_command_and_hazards_stop_it() {
    let hosted = Hosted::published("");
    hosted.archive.remove("items/a.yaml");
    hosted.archive.write("items/renamed.yaml", "title: Item a\nsets: maps\n");
    let command = ["--wait", "0s", "--", "touch", "$HOME; *"];
    hosted.archive.refused(&[&["publish"][..], &command].concat());
    hosted.archive.run(&[&["publish", "--confirm", "renames"][..], &command].concat());
    assert!(hosted.archive.path("$HOME; *").exists());
}

#[test]
fn without_a_command_it_uploads_by_itself() {
    let (hosted, host) = (Hosted::new(""), Archive::bare());
    let publish = || hosted.archive.run(&["publish", "--wait", "0s"]);
    assert_ends(&publish(), 2, &["does not say where to upload"]);
    assert!(!hosted.archive.path("oaigen.lock").exists());

    hosted.settings(&format!("upload: '{}'\n", host.root().display()));
    hosted.serve_from(host.root());
    assert!(hosted.archive.ok(&["build", "--offline"]).contains("Run `oaigen publish`"));
    assert_ends(&publish(), 0, &["Sent ", "All is well."]);
    hosted.archive.remove("items/a.yaml");
    assert_ends(&publish(), 0, &["1 deleted", "Harvesters can see 1 change"]);
    assert_eq!(hosted.pending(), 0);
}
