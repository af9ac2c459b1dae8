//! A pending datestamp is confirmed only if the site is seen to have its change before that time.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::assert_ends;
use super::host::Hosted;
use super::web::Reply;

fn with_change(more_settings: &str) -> Hosted {
    let hosted = Hosted::published(more_settings);
    hosted.archive.write("items/a.yaml", "title: Changed\nsets: maps\n");
    hosted.archive.remove("items/b.yaml");
    hosted.archive.ok(&["build"]);
    assert_eq!(hosted.pending(), 2);
    hosted
}

#[test]
fn stamps_are_confirmed_only_once_the_endpoint_serves_them() {
    let hosted = with_change("");
    assert_ends(&hosted.verify(), 1, &["The upload is stale", "lacks 2 changes"]);
    hosted.upload_part("copy");
    assert_ends(&hosted.verify(), 1, &["The upload is stale", "oai:example.org:a is served as of"]);
    assert_eq!(hosted.pending(), 2);
    hosted.upload();
    assert_ends(&hosted.verify(), 0, &["Harvesters can see 2 change"]);
    assert_eq!(hosted.pending(), 0);

    let confirmed = hosted.archive.ledger();
    hosted.archive.ok(&["build", "--check-live"]);
    assert_eq!(hosted.archive.ledger(), confirmed);
}

#[test]
fn a_stale_list_of_records_confirms_nothing() {
    let hosted = with_change("");
    hosted.upload();
    hosted.spoil(|request, reply| match request.argument("set") {
        "maps" => Reply::oai("<error code='noRecordsMatch'/>"),
        _ => reply,
    });
    assert_ends(&hosted.verify(), 1, &["lacks the newest records"]);
    assert_eq!(hosted.pending(), 2);
}

#[test]
fn a_late_upload_is_named_and_a_new_one_cures_it() {
    let hosted = with_change("publish_delay: 0s\n");
    hosted.upload();
    let run = hosted.verify();
    assert_ends(&run, 1, &["may have missed 2 records"]);
    assert!(run.out.lines().any(|line| line == "The upload was late."));
    assert_eq!(hosted.pending(), 2);

    hosted.settings("");
    assert_ends(
        &hosted.archive.run(&["build", "--check-live"]),
        0,
        &["new datestamp to 2 records"],
    );
    hosted.upload();
    assert_ends(&hosted.verify(), 0, &["Harvesters can see 2 change"]);
}

#[test]
fn an_endpoint_at_another_address_confirms_nothing() {
    let (hosted, staging) = (with_change(""), Hosted::new(""));
    staging.archive.ok(&["build"]);
    staging.archive.write("public/oaigen/oaigen.lock", hosted.archive.read("oaigen.lock"));
    staging.upload();
    let run = hosted.archive.run(&["verify", &format!("{}oai", staging.site)]);
    assert_ends(&run, 0, &["is not compared with the archive"]);
    assert_eq!(hosted.pending(), 2);
}

#[test]
fn what_a_build_stamps_meanwhile_is_kept_and_stays_pending() {
    let hosted = with_change("");
    hosted.upload();
    hosted.archive.write("items/a.yaml", "title: Changed again\nsets: maps\n");
    let build = std::sync::Mutex::new(hosted.archive.command(&["build"]));
    hosted.spoil(move |request, reply| {
        if request.argument("verb") == "ListSets" {
            assert!(build.lock().unwrap().output().unwrap().status.success());
        }
        reply
    });
    assert_ends(&hosted.verify(), 0, &["Harvesters can see 1 change"]);
    assert!(hosted.archive.ledger().entries[0].pending);
}

#[test]
fn waiting_outlasts_an_upload_that_is_under_way() {
    let hosted = with_change("");
    hosted.upload();
    let requests = AtomicUsize::new(0);
    hosted.spoil(move |_, reply| match requests.fetch_add(1, Ordering::Relaxed) {
        ..3 => Reply::new(404, ""),
        _ => reply,
    });
    assert_ends(
        &hosted.archive.run(&["verify", "--wait", "1m"]),
        0,
        &["Waiting:", "Harvesters can see 2 change"],
    );
}

#[test]
fn a_site_that_is_ahead_is_not_called_stale() {
    let hosted = Hosted::published("");
    let old = hosted.archive.read("oaigen.lock");
    hosted.archive.write("items/d.yaml", "title: New\nsets: maps\n");
    hosted.archive.ok(&["build"]);
    hosted.upload();
    hosted.archive.write("oaigen.lock", old);
    assert_ends(&hosted.verify(), 1, &["ahead of this folder", "oai:example.org:d"]);
}
