//! No harvester misses a change, with `build` alone and with several keepers.

use std::collections::BTreeSet;

use fastrand::Rng;
use oaigen::ledger::{Entry, Ledger};

use super::world::{Commit, Folder, Harvester, Mode, Upload, minutes};
use super::{Hold, Item, SETS, day};

const ITEMS: u8 = 4;

fn edit(folder: &mut Folder, id: u8, edition: u8, dice: &mut Rng) {
    let is_live = folder.head.model.items.get(&id).is_some_and(|item| item.hold == Hold::None);
    let hold = if is_live && dice.u8(..3) == 0 { Hold::Withdrawn } else { Hold::None };
    let sets = vec![SETS[dice.usize(..SETS.len())]];
    let item = Item { edition, sets, is_thesis: false, has_own_record: dice.bool(), hold };
    folder.head.model.items.insert(id, item);
    folder.head.known_editions.insert(edition);
}

/// A repository whose first publication is live.
fn published(dice: &mut Rng) -> (Commit, Upload) {
    let (mut origin, mut first) = (Commit::default(), Folder::clone_of(&Commit::default()));
    (0..ITEMS - 1).for_each(|id| edit(&mut first, id, id, dice));
    let site = first.build(None, Mode::Blind, day(0)).unwrap();
    first.push(&mut origin, false);
    (origin, site)
}

/// A build that saw the site may change an item there only if its keeper has had that edition.
fn assert_undoes_nothing(next: &Commit, site: &Commit, seed: u64) {
    for (id, live) in &site.model.items {
        let own = next.model.items.get(id).filter(|own| own.hold == Hold::None);
        let is_undone = match live.hold {
            Hold::None => own.is_none_or(|own| own.edition != live.edition),
            // Only a takedown of something that was published is in a ledger.
            _ => own.is_some_and(|own| own.edition < ITEMS - 1),
        };
        assert!(
            !is_undone || next.known_editions.contains(&live.edition),
            "seed {seed}, item {id}"
        );
    }
}

/// Whether a superseded build was uploaded over a confirmed stamp, which `next` brings back though
/// its build did not see that. Only the folder that made the old upload can then set it right.
fn hides_an_older_upload(next: &Ledger, site: &Ledger, confirmed: &[Ledger]) -> bool {
    let superseding = confirmed.iter().filter(|ledger| site.history.0.is_subset(&ledger.history.0));
    let is_brought_back = |entry: &Entry| {
        !entry.pending
            && site.is_behind(entry)
            && next.entry(&entry.identifier).is_some_and(|next| next.stamp == entry.stamp)
    };
    superseding.flat_map(|ledger| &ledger.entries).any(is_brought_back)
}

#[derive(Debug, Default)]
struct Tally {
    uploads: usize,
    crossed: usize,
    hidden: usize,
    stopped: usize,
}

fn play(seed: u64, tally: &mut Tally) {
    let dice = &mut Rng::with_seed(seed);
    let (mut origin, mut site) = published(dice);
    let keepers = [1, 2, 2, 2, 3, 3][dice.usize(..6)];
    let mut folders: Vec<_> = (0..keepers).map(|_| Folder::clone_of(&origin)).collect();
    // Each folder's last build, and the number of uploads before it.
    let mut waiting: Vec<Option<(Upload, usize)>> = folders.iter().map(|_| None).collect();
    let verifies_in_four = [0, 2, 4, 4][dice.usize(..4)];
    let (mut harvesters, mut confirmed, mut now) = (Harvester::all(), Vec::new(), day(0));
    let (mut uploader, mut hidden_uploaders) = (0, BTreeSet::new());

    // Most histories are short, as a later change to an item hides that an earlier was missed; and
    // most are hurried, as only a stamp that has not passed can be confirmed.
    let length = [8, 8, 10, 10, 14, 14, 40][dice.usize(..7)];
    let pauses = &[0, 1, 2, 5, 5, 20, 70, 3000][..[5, 5, 8][dice.usize(..3)]];
    for edition in ITEMS..ITEMS + length {
        now = now.plus(minutes(pauses[dice.usize(..pauses.len())]));
        let keeper = dice.usize(..folders.len());
        let (folder, event) = (&mut folders[keeper], dice.u8(..12));
        let is_due = waiting[keeper].is_some() && dice.bool();
        if !is_due && matches!(event, 0..=5) {
            edit(folder, dice.u8(..ITEMS), edition, dice);
        }
        let builds = !is_due && matches!(event, 1..=7);
        if builds {
            let modes = [Mode::Blind, Mode::Online, Mode::Publishing, Mode::ConfirmingOlderCopy];
            let mode = modes[[0, 0, 0, 1, 1, 1, 1, 2, 2, 3][dice.usize(..10)]];
            match folder.build(Some(&site), mode, now) {
                None => tally.stopped += 1,
                Some(mut next) => {
                    if matches!(mode, Mode::Online | Mode::Publishing) {
                        assert_undoes_nothing(&next.source, &site.source, seed);
                    }
                    if mode != Mode::Blind {
                        folder.head.known_editions.extend(&site.source.known_editions);
                        next.source = folder.head.clone();
                    }
                    waiting[keeper] = Some((next, tally.uploads));
                }
            }
        }
        // Half the builds are uploaded at once; the others late or never.
        let uploads = is_due || builds && dice.bool();
        if let Some((next, uploads_before)) = waiting[keeper].take_if(|_| uploads) {
            if hides_an_older_upload(&next.ledger, &site.ledger, &confirmed) {
                tally.hidden += 1;
                hidden_uploaders.insert(uploader);
            }
            tally.crossed += usize::from(uploads_before != tally.uploads);
            tally.uploads += 1;
            (site, uploader) = (next, keeper);
        }
        if (uploads || event == 8) && dice.u8(..4) < verifies_in_four {
            confirmed.extend(folder.verify(&site, now));
        }
        match event {
            8 | 9 => folder.pull(&origin, dice.bool()),
            10 => folder.push(&mut origin, dice.bool()),
            _ => {}
        }
        if uploads || event == 11 {
            let visiting = harvesters.iter_mut().filter(|_| dice.bool());
            visiting.for_each(|harvester| harvester.harvest(&site, now));
        }
    }

    folders.iter_mut().for_each(|folder| folder.push(&mut origin, dice.bool()));
    for keeper in hidden_uploaders {
        folders[keeper].pull(&origin, false);
        folders[keeper].build(Some(&site), Mode::Online, now.plus(minutes(61)));
        folders[keeper].push(&mut origin, false);
        now = now.plus(minutes(61));
    }
    let last = dice.usize(..folders.len());
    folders[last].pull(&origin, false);
    let next = folders[last].build(Some(&site), Mode::Publishing, now.plus(minutes(1)));
    let site = next.unwrap_or_else(|| panic!("seed {seed}: a folder that has merged is stopped"));
    for mut harvester in harvesters {
        harvester.harvest(&site, now.plus(minutes(3 * 24 * 60)));
        assert!(harvester.has_exactly(&origin.model), "seed {seed}: {harvester:?}");
    }
}

#[test]
fn once_the_clones_have_merged_and_published_every_harvester_has_the_archive() {
    let histories = std::env::var("OAIGEN_HISTORIES").map_or(60, |count| count.parse().unwrap());
    let mut tally = Tally::default();
    (0..histories).for_each(|seed| play(seed, &mut tally));
    println!("{tally:?}");
    assert!(tally.stopped > 10 && tally.crossed > 10);
}

#[test]
fn an_old_upload_that_was_covered_unseen_is_made_good_by_its_folders_next_build() {
    let dice = &mut Rng::with_seed(1);
    let (mut origin, first) = published(dice);
    let (mut early, mut late) = (Folder::clone_of(&origin), Folder::clone_of(&origin));
    let old = late.build(Some(&first), Mode::Online, day(1)).unwrap();
    edit(&mut early, ITEMS, 9, dice);
    let new = early.build(Some(&first), Mode::Online, day(2)).unwrap();
    assert!(early.verify(&new, day(2)).is_some());
    early.push(&mut origin, false);
    let mut harvesters = Harvester::all();
    harvesters.iter_mut().for_each(|harvester| harvester.harvest(&old, day(4)));
    late.pull(&origin, false);
    let site = late.build(Some(&new), Mode::Online, day(5)).unwrap();
    assert!(late.verify(&site, day(5)).is_some());
    for harvester in &mut harvesters {
        harvester.harvest(&site, day(7));
        assert!(harvester.has_exactly(&origin.model), "{harvester:?}");
    }
    // And it is renewed only once.
    late.push(&mut origin, false);
    early.pull(&origin, false);
    let next = early.build(Some(&site), Mode::Online, day(9)).unwrap();
    assert_eq!(next.ledger.latest_stamp(), site.ledger.latest_stamp());
}

#[test]
fn a_takedown_that_was_uploaded_late_is_renewed_by_the_next_build() {
    // The hours of the harvest, and of the upload that is followed by one more build and upload.
    for (is_cut, rounds) in [
        (false, &[(8, 16)][..]),
        (true, &[(8, 24)]),
        (false, &[(2, 3), (6, 7)]),
        (true, &[(30, 40)]),
    ] {
        let (origin, old) = published(&mut Rng::with_seed(1));
        let (mut folder, mut harvesters) = (Folder::clone_of(&origin), Harvester::all());
        let mut harvest = |site: &Upload, now| {
            harvesters.iter_mut().for_each(|harvester| harvester.harvest(site, now));
        };
        harvest(&old, day(5));
        folder.head.model.items.get_mut(&0).unwrap().hold = Hold::Withdrawn;
        let mut built = folder.build(Some(&old), Mode::Online, day(10)).unwrap();
        let mut site = old;
        for (visit, upload) in rounds {
            if is_cut {
                site.ledger = built.ledger.clone();
            }
            harvest(&site, day(10).plus(minutes(60 * visit)));
            site = if is_cut { site } else { built };
            let now = day(10).plus(minutes(60 * upload));
            built = folder.build(Some(&site), Mode::Online, now).unwrap();
        }
        harvest(&built, day(15));
        for harvester in &harvesters {
            assert!(harvester.has_exactly(&folder.head.model), "{rounds:?}: {harvester:?}");
        }
    }
}

#[test]
fn a_nightly_build_without_verify_reaches_every_harvester_and_comes_to_rest() {
    // The first upload of the change is prompt, comes after the harvesters, or is forgotten.
    let uploads = [Some(1), Some(200), None].map(|minute| (Mode::Online, 7, minute));
    for (mode, nights, first_upload) in uploads.into_iter().chain([(Mode::Blind, 10, Some(1))]) {
        let dice = &mut Rng::with_seed(1);
        let (origin, mut site) = published(dice);
        let (mut folder, mut stamps) = (Folder::clone_of(&origin), BTreeSet::new());
        // Some come before the stamp has passed, and some after.
        let mut visits = [30, 90].map(|minute| (minute, Harvester::all()));
        visits.iter_mut().flat_map(|(_, all)| all).for_each(|one| one.harvest(&site, day(5)));
        edit(&mut folder, ITEMS, 9, dice);
        for night in 0..if first_upload == Some(1) { 365 } else { nights } {
            let now = day(10 + night);
            let mut next = folder.build(Some(&site), mode, now);
            stamps.extend(next.as_ref().unwrap().ledger.latest_stamp());
            let upload = if night == 0 { first_upload } else { Some(1) };
            for (minute, harvesters) in visits.iter_mut().filter(|_| night < nights) {
                site = next.take_if(|_| upload.is_some_and(|at| at < *minute)).unwrap_or(site);
                harvesters
                    .iter_mut()
                    .for_each(|one| one.harvest(&site, now.plus(minutes(*minute))));
            }
            site = next.filter(|_| upload.is_some()).unwrap_or(site);
        }
        for harvester in visits.iter().flat_map(|(_, all)| all) {
            assert!(harvester.has_exactly(&folder.head.model), "{first_upload:?}: {harvester:?}");
        }
        assert!((2..=nights as usize + 3).contains(&stamps.len()), "{stamps:?}");
    }
}
