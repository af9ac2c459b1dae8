//! A plain `build` asks the site what is live.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use chrono::{TimeDelta, Utc};

use super::assert_ends;
use super::host::Hosted;
use super::web::Reply;
use crate::support::{Archive, assert_has};

fn edit(archive: &Archive, id: &str, title: &str) {
    archive.write(&format!("items/{id}.yaml"), format!("title: {title}\nsets: maps\n"));
}

#[test]
fn a_colleague_who_has_not_pulled_undoes_nothing() {
    let hosted = Hosted::published("");
    let behind = hosted.colleague();
    edit(&hosted.archive, "a", "Redacted");
    edit(&hosted.archive, "new", "New");
    hosted.archive.ok(&["build"]);
    hosted.upload();
    edit(&behind, "b", "A typo less");
    let names = ["2 items", "git pull", "--confirm older-copy", ":a\n", ":new (would be deleted)"];
    assert_has(&behind.refused(&["build"]), &names);
    assert_has(&behind.refused(&["publish", "--", "false"]), &names);
    assert_has(&behind.ok(&["status", "--json"]), &["older-copy"]);

    // The colleague's own edit is later by the clock, but was made without knowing of the other.
    edit(&behind, "a", "A typo less");
    edit(&behind, "new", "New");
    behind.ok(&["build", "--offline"]);
    assert_has(&behind.refused(&["build"]), &["1 item", "--confirm older-copy"]);
    behind.ok(&["build", "--confirm", "older-copy"]);
    behind.ok(&["build"]);
}

#[test]
fn nor_does_she_bring_back_what_no_record_shows() {
    let scan = |alt: &str| format!("title: A\nfile: {{value: a.txt, alt: {alt}}}\n");
    let (old, new) = (scan("John Smith"), scan("A man"));
    for (path, old, new, named) in [
        ("pages/about.md", "John Smith", None, "`pages`"),
        ("static/notes.txt", "John Smith", Some("A man"), "`static`"),
        ("templates/custom.css", "a {}", None, "`templates`"),
        ("items/a.yaml", &*old, Some(&*new), "1 item"),
    ] {
        let hosted = Hosted::new("");
        hosted.archive.write("files/a.txt", "A letter");
        hosted.archive.write(path, old);
        hosted.archive.ok(&["build", "--at", "2020-01-01"]);
        let behind = hosted.colleague();
        behind.write(path, old);
        let take_down = |archive: &Archive| match new {
            Some(new) => archive.write(path, new),
            None => archive.remove(path),
        };
        take_down(&hosted.archive);
        assert_has(&hosted.archive.ok(&["build", "--offline"]), &["0 changed"]);
        hosted.upload();
        assert_has(&behind.refused(&["build"]), &[named, "--confirm older-copy"]);
        assert_ends(&behind.run(&["verify"]), 1, &["ahead of this folder"]);
        take_down(&behind);
        behind.ok(&["build"]);
    }
}

#[test]
fn nor_settings_but_for_their_comments_and_line_ends() {
    let hosted = Hosted::published("");
    let behind = hosted.colleague();
    hosted.settings("originals: false\n");
    hosted.archive.ok(&["build"]);
    hosted.upload();
    assert_has(&behind.refused(&["build"]), &["`oaigen.yaml`", "--confirm older-copy"]);
    let settings = hosted.archive.read("oaigen.yaml").replace('\n', "\r\n");
    behind.write("oaigen.yaml", format!("# A note\r\n\r\n{settings}"));
    behind.ok(&["build"]);
}

#[test]
fn an_item_that_was_never_uploaded_gets_a_deleted_record_only_on_request() {
    for (is_published, answer, traces) in
        [(true, "never-uploaded", 0), (true, "deletions", 1), (false, "never-uploaded", 0)]
    {
        let hosted = if is_published { Hosted::published("") } else { Hosted::new("") };
        let archive = &hosted.archive;
        edit(archive, "smith", "Private");
        archive.ok(&["build"]);
        archive.remove("items/smith.yaml");
        archive.remove("items/a.yaml");
        let what = if is_published { "for 1 item that" } else { "for 2 items that" };
        assert_has(&archive.refused(&["build"]), &[what, ":smith", "--confirm never-uploaded"]);
        archive.ok(&["build", "--confirm", answer]);
        archive.ok(&["build"]);
        let public = archive.read("public/oaigen/oaigen.lock");
        assert_eq!(public.matches(":smith").count(), traces);
        assert_eq!(public.contains("org:a "), is_published);
    }
}

#[test]
fn a_renewal_or_a_change_that_she_has_too_stops_nobody() {
    let hosted = Hosted::published("publish_delay: 0s\n");
    edit(&hosted.archive, "a", "Changed");
    hosted.archive.ok(&["build"]);
    let other = hosted.colleague();
    edit(&hosted.archive, "b", "By both");
    assert_has(&hosted.archive.ok(&["build", "--at", "2999-01-01"]), &["new datestamp to 1"]);
    hosted.upload();
    edit(&other, "a", "Changed again");
    edit(&other, "b", "By both");
    assert_has(&other.ok(&["build", "--check-live", "--at", "2999-01-02"]), &["1 changed"]);
}

#[test]
fn a_crossed_upload_is_named_by_the_next_command_and_then_undone() {
    let hosted = Hosted::published("");
    let (late, archive) = (hosted.colleague(), &hosted.archive);
    late.ok(&["build"]);
    archive.remove("items/a.yaml");
    archive.ok(&["build"]);
    hosted.upload();
    assert_ends(&hosted.verify(), 0, &["Harvesters can see 1 change"]);
    hosted.upload_from(&late);
    let takedown = "the takedown of oai:example.org:a";
    assert_ends(&archive.run(&["status"]), 0, &[takedown]);
    assert_ends(&hosted.verify(), 1, &["An older upload has replaced a newer one", takedown]);
    assert_has(&archive.ok(&["build", "--offline"]), &["new datestamp to 1"]);

    edit(&late, "b", "A typo less");
    late.ok(&["build"]);
    hosted.upload_from(&late);
    assert_has(&archive.refused(&["build"]), &[takedown, "git pull"]);
    assert_ends(&hosted.verify(), 1, &[takedown, "ahead of this folder"]);
}

#[test]
fn a_lost_ledger_and_a_newer_release_stop_the_build() {
    let hosted = Hosted::published("");
    let bare = hosted.colleague();
    bare.remove("oaigen.lock");
    assert_has(&bare.refused(&["build"]), &["the live site holds a publication", "download"]);
    hosted.spoil(|_, _| Reply::new(200, "oaigen-ledger 4\n"));
    assert_has(&hosted.archive.refused(&["build"]), &["upgrade oaigen"]);
}

#[test]
fn a_site_of_the_first_format_moves_no_stamp_and_is_guarded_too() {
    let hosted = Hosted::published("");
    let behind = hosted.colleague();
    hosted.archive.write("files/a.txt", "A letter");
    hosted.archive.write("items/a.yaml", "title: A\nsets: maps\nfile: a.txt\n");
    hosted.archive.ok(&["build", "--at", "2021-01-01"]);
    let in_first_format = |archive: &Archive| {
        let mut ledger = archive.ledger();
        (ledger.earliest, ledger.history, ledger.sources) = Default::default();
        ledger.entries.iter_mut().for_each(|e| (e.files_hash, e.files) = (Some(0), Vec::new()));
        ledger.to_text().replace("oaigen-ledger 3", "oaigen-ledger 1")
    };
    let live = in_first_format(&hosted.archive);
    hosted.archive.write("live-copy", &live);
    let fresh = hosted.colleague();
    fresh.write("oaigen.lock", live);
    for archive in [&hosted.archive, &fresh, &fresh] {
        assert_eq!(archive.run(&["build"]).err, "");
        assert_eq!(archive.ledger().latest_stamp(), "2021-01-01".parse().ok());
    }
    behind.write("oaigen.lock", in_first_format(&behind));
    assert_has(&behind.refused(&["build"]), &["--confirm older-copy"]);
}

#[test]
fn a_site_that_hangs_or_fails_is_named_and_the_build_goes_on() {
    let hosted = Hosted::published("");
    hosted.spoil(|_, _| Reply::new(503, ""));
    assert_ends(&hosted.archive.run(&["build"]), 0, &["cannot ask the site", "503", "Built 3"]);
    // It answers only once the build has ended.
    let (ended, end) = mpsc::channel::<()>();
    let end = Mutex::new(end);
    hosted.spoil(move |_, reply| end.lock().unwrap().recv().map_or(reply.clone(), |()| reply));
    assert_ends(&hosted.archive.run(&["build"]), 0, &["took too long", "Built 3"]);
    drop(ended);
}

#[test]
fn offline_at_and_an_example_site_do_not_ask() {
    let (hosted, requests) = (Hosted::published(""), Arc::new(AtomicUsize::new(0)));
    let counter = requests.clone();
    hosted.spoil(move |_, reply| {
        counter.fetch_add(1, Ordering::Relaxed);
        reply
    });
    hosted.archive.ok(&["build", "--offline"]);
    hosted.archive.ok(&["status", "--offline"]);
    hosted.archive.ok(&["build", "--at", "2021-01-01"]);
    assert_eq!(requests.load(Ordering::Relaxed), 0);
    hosted.archive.ok(&["build"]);
    assert_eq!(requests.load(Ordering::Relaxed), 1);
    assert_eq!(crate::reading::numbered(1, "").run(&["build"]).err, "");
}

#[test]
fn a_wrong_clock_ends_no_embargo() {
    let hosted = Hosted::new("");
    let tell_time = |time: chrono::DateTime<Utc>| {
        hosted.spoil(move |_, reply| reply.with("Date", &time.to_rfc2822()));
    };
    let (archive, now) = (&hosted.archive, Utc::now());
    archive.write("items/held.yaml", format!("title: Held\nembargo: {}\n", now.date_naive()));
    tell_time(now - TimeDelta::days(365));
    assert_has(&archive.refused(&["build"]), &["this computer's clock", "--confirm clock"]);
    assert_has(&archive.refused(&["publish", "--", "false"]), &["this computer's clock"]);
    tell_time(now + TimeDelta::days(2));
    assert_has(&archive.refused(&["build"]), &["this computer's clock"]);

    tell_time(now.date_naive().and_time(chrono::NaiveTime::MIN).and_utc() - TimeDelta::seconds(1));
    assert_has(&archive.ok(&["build"]), &["Built 3 items"]);
    tell_time(now + TimeDelta::hours(5));
    assert_has(&archive.ok(&["build"]), &["1 added"]);
    let by_site =
        oaigen::model::oai::Datestamp::now().plus(std::time::Duration::from_secs(5 * 3600));
    assert!(archive.ledger().latest_stamp() > Some(by_site));
    tell_time(now - TimeDelta::days(365));
    archive.ok(&["build", "--confirm", "clock"]);
}

#[test]
fn programs_get_json() {
    let hosted = Hosted::new("");
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&hosted.archive.ok(&["build", "--json"]))["added"], 3);
    assert_ends(&hosted.archive.run(&["verify", "--report", "report"]), 1, &["FAILED"]);
    let report = json(&hosted.archive.read("report"));
    assert_eq!(report["outcome"], "failed");
    assert_eq!(report["problems"][0]["cause"], "Nothing is published at the site yet.");
    hosted.upload();
    assert_eq!(json(&hosted.archive.ok(&["verify", "--json"]))["outcome"], "passed");
}
