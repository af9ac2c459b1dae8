//! An upload that is interrupted, or fills the disk, harms nothing. The next one finishes it.

use oaigen::upload::{Failure, Uploaded};

use super::memory::Host;
use super::{Files, assert_is_site, built, edit, site_of};
use crate::support::{Archive, assert_has};

/// The connection is lost for good after this many steps.
fn upload_until(host: &Host, archive: &Archive, steps: usize) -> Result<Uploaded, Failure> {
    let mut left = 0..steps;
    host.upload_with(archive, &mut || left.next().map(drop).ok_or_else(cut))
}

fn cut() -> Failure {
    Failure::Interrupted("the line is dead".to_owned())
}

/// No visitor gets half a file, and the endpoint that is switched on has all its files.
#[track_caller]
fn assert_is_sound(host: &Host, old: &Files, new: &Files) {
    let files = host.disk().files.clone();
    for (name, bytes) in files.iter().filter(|(name, _)| !name.starts_with("oaigen/upload")) {
        assert!([old, new].iter().any(|site| site.get(name) == Some(bytes)), "{name}");
    }
    let root = new.keys().find(|name| name.starts_with("oaigen/start/root.")).unwrap();
    if files.get(root) == new.get(root) {
        let mut others = new.iter().filter(|(name, _)| *name != "oaigen/manifest.json");
        assert!(others.all(|(name, bytes)| files.get(name) == Some(bytes)));
    } else {
        assert!(old.keys().all(|name| files.contains_key(name)));
    }
    if files.get("oaigen/manifest.json") == new.get("oaigen/manifest.json") {
        assert!(old.keys().all(|name| new.contains_key(name) || !files.contains_key(name)));
    }
}

#[test]
fn after_a_cut_at_any_moment_the_next_upload_sends_only_what_is_missing() {
    let (archive, mut before, mut old) = (built(), Host::default(), Files::new());
    for is_edit in [false, true] {
        if is_edit {
            edit(&archive);
        }
        let (new, whole) = (site_of(&archive), before.copy());
        let needed = whole.upload(&archive).unwrap().files_sent;
        for steps in 0.. {
            let host = before.copy();
            let Err(failure) = upload_until(&host, &archive, steps) else { break };
            assert_has(&failure.to_string(), &["the line is dead", "Nothing is lost"]);
            assert_is_sound(&host, &old, &new);
            host.upload(&archive).unwrap();
            assert_is_site(host.disk().files.clone(), &new);
            assert_eq!(host.disk().parts_written, needed, "cut after {steps} steps");
            assert_eq!(host.disk().folders.clone(), whole.disk().folders.clone());
        }
        (before, old) = (whole, new);
    }
}

#[test]
fn what_a_cut_upload_left_of_a_withdrawn_item_is_removed() {
    let (first, second) = (built(), built());
    edit(&second);
    let (site, mut random) = (site_of(&second), fastrand::Rng::with_seed(23));
    for steps in (0..).step_by(3) {
        let host = Host::default();
        if upload_until(&host, &first, steps).is_ok() {
            break;
        }
        _ = upload_until(&host, &second, random.usize(..300));
        host.upload(&second).unwrap();
        assert_is_site(host.disk().files.clone(), &site);
        assert!(!host.disk().folders.iter().any(|name| name.contains("patients")));
    }
}

#[test]
fn a_line_that_keeps_breaking_is_tried_for_as_long_as_the_upload_advances() {
    let (archive, host, mut steps) = (built(), Host::default(), 0);
    // Every try gets far enough to list the folders and to send a few files.
    let mut step = || {
        steps += 1;
        if steps % 50 == 0 { Err(cut()) } else { Ok(()) }
    };
    host.upload_with(&archive, &mut step).unwrap();
    assert!(steps > 4 * 50);
    assert_is_site(host.disk().files.clone(), &site_of(&archive));
}

#[test]
fn a_full_disk_leaves_the_site_as_it_was() {
    let (archive, host) = (built(), Host::default());
    host.upload(&archive).unwrap();
    let before = host.disk().clone();
    host.disk().room = Some(before.files.values().map(Vec::len).sum::<usize>() + 3000);
    edit(&archive);
    assert_has(&host.upload(&archive).unwrap_err().to_string(), &["the disk is full"]);
    assert!(host.disk().files == before.files);
    assert_eq!(host.disk().folders, before.folders);
    host.disk().room = None;
    host.upload(&archive).unwrap();
    assert_is_site(host.disk().files.clone(), &site_of(&archive));
}

#[test]
fn an_edit_takes_few_calls_because_each_is_a_wait() {
    let (archive, first) = (built(), Host::default());
    first.upload(&archive).unwrap();
    edit(&archive);
    let host = first.copy();
    host.upload(&archive).unwrap();
    let calls = host.disk().calls;
    assert!(calls <= 14, "{calls}");
}

#[test]
fn a_site_of_several_batches_is_sent_and_taken_down() {
    let (archive, host) = (built(), Host::default());
    (0..5100).for_each(|number| archive.write(&format!("static/many/{number}.txt"), "x"));
    archive.ok(&["build", "--at", "2020-01-02"]);
    // This is in the second batch.
    upload_until(&host, &archive, 15_200).unwrap_err();
    assert!(host.upload(&archive).unwrap().files_sent < 200);
    assert_is_site(host.disk().files.clone(), &site_of(&archive));
    std::fs::remove_dir_all(archive.path("static/many")).unwrap();
    archive.ok(&["build", "--at", "2020-01-03"]);
    assert!(host.upload(&archive).unwrap().files_deleted >= 5100);
    assert_is_site(host.disk().files.clone(), &site_of(&archive));
}
