//! A datestamp moves exactly when a harvester would receive something else, or may have missed it.

use oaigen::build;
use oaigen::ledger::{ChangeKind, Clock, Ledger, Live, Publication, Stored};
use oaigen::media::Cache;

use crate::reading::{ask, endpoint, get_record, numbered, texts, time};
use crate::support::{Archive, assert_has};

const COPY: &str = "public/oaigen/oaigen.lock";

fn stamps(archive: &Archive) -> Vec<String> {
    let entries = archive.ledger().entries.into_iter();
    entries
        .map(|entry| format!("{}{}", entry.stamp, if entry.pending { " pending" } else { "" }))
        .collect()
}

fn years(archive: &Archive) -> Vec<u32> {
    stamps(archive).iter().map(|stamp| stamp[..4].parse().unwrap()).collect()
}

fn build_in(archive: &Archive, year: u32) -> String {
    archive.ok(&["build", "--at", &format!("{year}-01-01")])
}

/// Advances the ledger as a build does when the clock says `now`.
fn advance(archive: &Archive, now: &str, live: Option<Ledger>) -> Publication {
    let (root, now) = (archive.root(), time(now));
    let collection = build::load(root, now.day(), Cache::ReadOnly).unwrap().collection;
    let live = live.map_or(Live::Unknown, |live| Live::Ledger(Box::new(live)));
    let (reconciled, _) = Stored::read(root).unwrap().join(live, now).unwrap();
    let (publication, _) =
        Publication::stamp(collection, reconciled, Clock::Real(now), &[]).unwrap();
    publication.ledger.save(archive.root()).unwrap();
    publication
}

#[test]
fn only_what_a_harvester_would_notice_moves_a_stamp() {
    let archive = numbered(5, "sets: {a: A}\nformats: [mods, oai_qdc]\n");
    archive.write("items/1.yaml", "title: One\ndate: 1914\n");
    build_in(&archive, 2001);
    archive.settings(
        "catalogue: false\nsets: {a: Renamed, b: New}\nformats: [oai_qdc, mods]\npage_size: 2\n",
    );
    archive.remove("items/1.yaml");
    archive.write(
        "items/moved/1.yml",
        "# A note\r\nDate: '1914'\r\ntitle:\r\n  - One\r\nprivate: Ask the donor\r\n",
    );
    archive.write("items/2.yaml", "title: Edited\n");
    archive.write("items/3.yaml", "title: Item 3\nsets: a\n");
    archive.remove("items/4.yaml");
    assert_has(&build_in(&archive, 2002), &["0 added, 2 changed, 1 deleted"]);
    assert_eq!(years(&archive), [2001, 2002, 2002, 2002, 2001]);
    archive.write("items/4.yaml", "title: Item 4\n");
    build_in(&archive, 2003);
    assert_eq!(years(&archive), [2001, 2002, 2002, 2003, 2001]);
}

#[test]
fn a_deleted_record_names_every_set_and_retired_sets_and_formats_stay_listed() {
    let archive = numbered(1, "sets: {'a:b': Bee, c: Sea, unused: U}\nformats: mods\n");
    for (year, set) in [(2001, "a:b"), (2002, "c")] {
        archive.write("items/x.yaml", format!("title: X\nsets: {set}\n"));
        build_in(&archive, year);
    }
    archive.remove("items/x.yaml");
    archive.settings("catalogue: false\n");
    build_in(&archive, 2003);
    let endpoint = endpoint(&archive);
    assert_has(&get_record(&endpoint, "x"), &["status=\"deleted\""]);
    assert_eq!(texts(&get_record(&endpoint, "x"), "setSpec"), ["a:b", "c"]);
    assert_eq!(texts(&ask(&endpoint, "verb=ListSets"), "setName"), ["a", "b", "c"]);
    assert_eq!(
        texts(&ask(&endpoint, "verb=ListMetadataFormats"), "metadataPrefix"),
        ["oai_dc", "mods"]
    );
    assert_eq!(
        ask(&endpoint, "verb=ListRecords&metadataPrefix=mods").matches("\"deleted\"").count(),
        2
    );
}

#[test]
fn later_changes_are_stamped_ahead_and_restamped_once_they_have_passed_unseen() {
    let archive = numbered(2, "publish_delay: 2h\n");
    advance(&archive, "2020-01-06T09:00:00Z", None);
    archive.write("items/2.yaml", "title: Edited\n");
    advance(&archive, "2020-01-06T10:00:00Z", None);
    advance(&archive, "2020-01-06T11:59:59Z", None);
    assert_eq!(stamps(&archive), ["2020-01-06T09:00:00Z", "2020-01-06T12:00:00Z pending"]);
    let thursday = advance(&archive, "2020-01-09T10:00:00Z", None);
    assert_eq!(thursday.changes_of(ChangeKind::Restamped).count(), 1);
    assert_eq!(stamps(&archive), ["2020-01-06T09:00:00Z", "2020-01-09T12:00:00Z pending"]);

    archive.settings("catalogue: false\npublish_delay: 0s\n");
    archive.write("items/1.yaml", "title: Edited\n");
    advance(&archive, "2020-01-09T10:30:00Z", None);
    assert_eq!(stamps(&archive)[0], "2020-01-09T12:00:01Z pending");
}

#[test]
fn what_the_live_site_lacks_is_restamped_and_what_only_it_has_is_deleted() {
    let (archive, live) = (numbered(2, ""), numbered(3, ""));
    build_in(&archive, 2001);
    live.write("oaigen.lock", archive.read("oaigen.lock"));
    live.ok(&["build", "--at", "2001-06-01"]);
    archive.write("items/2.yaml", "title: Never uploaded\n");
    build_in(&archive, 2002);
    let next = advance(&archive, "2003-01-01", Some(live.ledger()));
    assert_eq!(years(&archive), [2001, 2003, 2003]);
    assert!(next.ledger.entries[2].is_deleted());
}

#[test]
fn a_reverted_ledger_is_reconciled_with_the_publication() {
    let archive = numbered(3, "");
    build_in(&archive, 2001);
    let old = archive.read("oaigen.lock");
    for id in [2, 3, 4] {
        archive.write(&format!("items/{id}.yaml"), format!("title: Later {id}\n"));
    }
    build_in(&archive, 2002);
    archive.write("oaigen.lock", old);
    archive.write("items/2.yaml", "title: Item 2\n");
    archive.remove("items/4.yaml");
    assert_has(&archive.refused(&["build"]), &["2 items", "git pull", "--confirm older-copy"]);
    archive.ok(&["build", "--at", "2003-01-01", "--confirm", "older-copy"]);
    assert_eq!(years(&archive), [2001, 2003, 2002, 2003]);
    assert_eq!(archive.read("oaigen.lock"), archive.read(COPY));
}

#[test]
fn a_lost_or_damaged_ledger_says_how_to_get_it_back() {
    let archive = numbered(2, "");
    build_in(&archive, 2001);
    let whole = archive.read("oaigen.lock");
    archive.remove("oaigen.lock");
    assert_has(&archive.refused(&["build"]), &["missing", COPY]);
    for (text, words) in [
        (whole.replace("end\n", ""), "a part of the ledger is missing"),
        (whole.replace("2001-01-01", "2001-13-01"), "oaigen.lock:6:1"),
        (whole.replacen("item ", "<<<<<<< HEAD\nitem ", 1), "conflict marker"),
        (whole.replace("ledger 3", "ledger 4"), "upgrade oaigen"),
        (String::new(), "git checkout"),
    ] {
        archive.write("oaigen.lock", text);
        assert_has(&archive.refused(&["build"]), &[words]);
    }
    archive.write("oaigen.lock", whole.replace('\n', "\r\n"));
    assert_has(&build_in(&archive, 2002), &["0 added, 0 changed, 0 deleted"]);
}

#[test]
fn both_sides_of_a_merge_may_be_kept() {
    let (ours, theirs) = (numbered(2, ""), numbered(2, ""));
    theirs.write("items/2.yaml", "title: Theirs\n");
    build_in(&ours, 2001);
    build_in(&theirs, 2001);
    ours.write(
        "oaigen.lock",
        ours.read("oaigen.lock")
            .replace("end\n", &format!("{}\nend\n", theirs.ledger().entries[1])),
    );
    build_in(&ours, 2002);
    assert_eq!(years(&ours), [2001, 2002]);
}

#[test]
fn a_stamp_cannot_go_backwards_and_one_far_ahead_can_be_repaired() {
    let archive = numbered(2, "");
    build_in(&archive, 2001);
    archive.write("items/2.yaml", "title: Edited\n");
    assert_eq!(archive.run(&["build", "--at", "2001-01-01"]).status, 2);
    build_in(&archive, 2999);
    assert_has(&archive.refused(&["build"]), &["far in the future", "--confirm future-stamps"]);
    archive.ok(&["build", "--confirm", "future-stamps"]);
    archive.ok(&["build"]);
    assert!(years(&archive)[0] == 2001 && (2025..2999).contains(&years(&archive)[1]));
}

#[test]
fn a_merge_renews_what_either_side_changed_and_keeps_a_format_that_one_retired() {
    let own =
        "formats: [{prefix: own, namespace: 'urn:own', schema: 'https://example.org/s.xsd'}]\n";
    let (ours, theirs) = (numbered(3, own), numbered(3, own));
    build_in(&ours, 2001);
    theirs.write("oaigen.lock", ours.read("oaigen.lock"));
    theirs.write("items/2.own.xml", "<title xmlns='urn:own'>T</title>");
    build_in(&theirs, 2003);
    ours.settings("catalogue: false\n");
    ours.write("items/1.yaml", "title: Ours\n");
    build_in(&ours, 2002);
    let added = format!(
        "{}\n{}\nend\n",
        theirs.ledger().entries[1],
        theirs.ledger().history.0.last().unwrap()
    );
    ours.write("oaigen.lock", ours.read("oaigen.lock").replace("end\n", &added));
    build_in(&ours, 2004);
    build_in(&ours, 2005);
    assert_eq!(years(&ours), [2004, 2004, 2001]);
    assert_eq!(ours.ledger().formats.len(), 2);
}

#[test]
fn a_stamp_that_is_not_live_is_never_older_than_one_that_is() {
    let (ours, theirs) = (numbered(2, ""), numbered(2, ""));
    advance(&ours, "2020-01-01", None);
    theirs.write("oaigen.lock", ours.read("oaigen.lock"));
    ours.remove("items/1.yaml");
    advance(&ours, "2020-01-06T08:31:00Z", None);
    for archive in [&ours, &theirs] {
        archive.write("items/2.yaml", "title: Edited\n");
    }
    advance(&theirs, "2020-01-06T08:41:00Z", None);
    advance(&ours, "2020-01-06T09:00:00Z", Some(theirs.ledger()));
    assert_eq!(stamps(&ours)[0], "2020-01-06T10:00:00Z pending");
}

#[test]
fn the_earliest_datestamp_never_moves_forward() {
    let archive = numbered(2, "");
    build_in(&archive, 2001);
    archive.write("items/_defaults.yaml", "publisher: The society\n");
    assert_has(&archive.ok(&["build"]), &["2 changed"]);
    let identify = ask(&endpoint(&archive), "verb=Identify");
    assert_eq!(texts(&identify, "earliestDatestamp"), ["2001-01-01T00:00:00Z"]);
}

#[test]
fn an_archive_of_the_second_format_rebuilds_without_moving_a_stamp() {
    let archive = Archive::copy_of("tests/fixtures/format-2");
    let stored = archive.read("oaigen.lock");
    assert_has(&stored, &[" file=", " changed=", " live=", " after=", "\nunchecked ", " deleted="]);
    assert_has(&archive.ok(&["build"]), &["0 added, 0 changed, 0 deleted"]);
    let rebuilt = archive.read("oaigen.lock");
    // A set whose items have all left it loses its name.
    let mut lines = stored.lines().skip(1).filter(|line| !line.starts_with("set maps "));
    assert!(lines.all(|line| rebuilt.lines().any(|kept| kept == line)), "{rebuilt}");
    archive.ok(&["build"]);
    assert_eq!(archive.read("oaigen.lock"), rebuilt);
}

#[test]
fn an_archive_of_the_third_format_remembers_what_was_closed_and_reopened() {
    let archive = Archive::copy_of("tests/fixtures/format-3");
    let stored = archive.read("oaigen.lock");
    assert_has(&stored, &["\nclosed item ", "\nclosed access ", "\nreopened ", ":2999-01-01"]);
    let run = archive.run(&["build", "--offline"]);
    assert_has(&run.out, &["0 added, 0 changed, 0 deleted"]);
    assert_has(&run.err, &["reopen=diary", "reopen=minutes"]);
    assert_eq!(archive.read("oaigen.lock"), stored);
    let files = archive.files().into_keys().filter(|path| path.starts_with("public/files/"));
    assert_eq!(Vec::from_iter(files), ["public/files/letter.txt"]);
}

#[test]
fn the_build_after_an_upgrade_names_the_rules_that_it_keeps() {
    let archive = numbered(1, "");
    archive.write("public/.oaigen-files", "hosting/nginx-server.conf\n");
    archive.write("hosting/nginx-server.conf", "# Edited\n");
    assert_has(&build_in(&archive, 2001), &["earlier file as hosting/nginx-server.conf.old"]);
    assert!(!build_in(&archive, 2002).contains(".old"));
}

#[test]
fn commands_that_only_look_write_nothing() {
    let archive = numbered(2, "");
    let before = archive.files();
    archive.ok(&["check"]);
    archive.ok(&["status"]);
    archive.serve().ask("verb=Identify");
    assert_eq!(archive.files(), before);
}

/// The first release's archive, as it stood after its keeper had stopped offering `edm`.
fn first_format_without_edm() -> Archive {
    let archive = Archive::copy_of("tests/fixtures/format-1");
    archive.write(
        "oaigen.yaml",
        archive.read("oaigen.yaml").replace("  - edm\n", "") + "originals: [svg]\n",
    );
    archive.write("oaigen.lock", include_str!("../fixtures/format-1-without-edm.lock"));
    archive
}

/// The fixtures are never edited: they stand for what users have stored.
#[test]
fn an_archive_of_the_first_format_adopts_its_files_hashes_and_moves_no_stamp() {
    let archive = first_format_without_edm();
    let (stored, before) = (archive.ledger(), stamps(&archive));
    assert!(stored.entries.iter().any(|entry| entry.is_deleted()) && stored.formats.len() > 5);
    assert_has(&archive.ok(&["build"]), &["0 added, 0 changed, 0 deleted"]);
    assert_eq!(stamps(&archive), before);
    let mut migrated = archive.ledger();
    assert!(migrated.entries.iter().flat_map(|entry| &entry.files).count() >= 4);
    for entry in migrated.entries.iter_mut().filter(|entry| !entry.is_deleted()) {
        (entry.files_hash, entry.files) = (None, Vec::new());
    }
    migrated.entries.iter_mut().for_each(|entry| entry.details = 0);
    (migrated.sources, migrated.history, migrated.closings) = Default::default();
    // A retired set has lost its name.
    assert!(migrated.sets.keys().eq(stored.sets.keys()));
    migrated.sets = stored.sets.clone();
    assert_eq!(migrated, stored);

    archive.write("files/ferry.svg", archive.read("files/ferry.svg") + "\n");
    assert_has(&archive.ok(&["build"]), &["0 added, 1 changed, 0 deleted"]);
}

#[test]
fn an_upgrade_publishes_no_page_unasked() {
    let archive = Archive::copy_of("tests/fixtures/format-1");
    for name in ["donors.md", "loans.MARKDOWN", "scan.txt"] {
        archive.write(&format!("pages/{name}"), "Notes");
    }
    let message = archive.refused(&["build"]);
    assert_has(&message, &["pages/donors.md", "pages/loans.MARKDOWN", "--confirm pages"]);
    assert!(!message.contains("scan.txt"));
    archive.ok(&["build", "--confirm", "pages"]);
    archive.write("pages/about.md", "# About");
    archive.ok(&["build"]);
}

#[test]
fn a_build_that_changes_no_item_holds_no_later_stamp_back() {
    let archive = numbered(1, "");
    advance(&archive, "2020-01-06T09:00:00Z", None);
    archive.write("pages/about.md", "# About");
    advance(&archive, "2020-01-06T10:00:00Z", None);
    archive.settings("catalogue: false\npublish_delay: 1m\n");
    archive.write("items/1.yaml", "title: Edited\n");
    advance(&archive, "2020-01-06T10:05:00Z", None);
    assert_eq!(stamps(&archive), ["2020-01-06T10:06:00Z pending"]);
}

/// Its `edm` records have gained their time spans since.
#[test]
fn an_upgrade_moves_only_the_stamps_of_records_that_it_changes() {
    let archive = Archive::copy_of("tests/fixtures/format-1");
    let stored = archive.ledger();
    archive.ok(&["build"]);
    let migrated = archive.ledger();
    assert_eq!(migrated.entries.len(), stored.entries.len());
    for (old, new) in stored.entries.iter().zip(&migrated.entries) {
        assert_eq!(old.stamp == new.stamp, old.records == new.records, "{}", old.identifier);
    }
    assert_eq!(migrated.earliest_stamp(), time("2024-01-01T09:00:00Z"));
}
