//! What a change to one item rewrites.

use std::collections::BTreeMap;

use super::{below, built};
use crate::support::Archive;

/// Enough words of their own to fill many files of the index.
fn item(number: u64) -> String {
    let mut random = fastrand::Rng::with_seed(number);
    let mut word = || (0..7).map(|_| random.lowercase()).collect::<String>();
    let words: Vec<String> = (0..30).map(|_| word()).collect();
    format!("title: Item {number}\ndescription: {}\nsubject: S{}\n", words.join(" "), number % 40)
}

fn files(archive: &Archive) -> BTreeMap<String, String> {
    below(archive, "catalogue/").into_iter().chain(below(archive, "browse/")).collect()
}

/// The files that a build writes anew once an item's file holds `text`.
fn after(archive: &Archive, id: &str, text: &str) -> BTreeMap<String, String> {
    let before = files(archive);
    archive.write(&format!("items/{id}.yaml"), text);
    archive.ok(&["build"]);
    let mut changed = files(archive);
    changed.retain(|path, text| before.get(path) != Some(text));
    changed
}

#[test]
fn a_change_rewrites_only_the_files_that_hold_the_item() {
    let archive = built("", (0..300).map(item));
    assert!(below(&archive, "catalogue/terms/").len() > 15);
    let folders = |changed: &BTreeMap<String, String>| -> Vec<String> {
        let folder = |path: &String| {
            path.trim_start_matches("catalogue/").split('/').next().map(str::to_owned)
        };
        changed.keys().filter_map(folder).collect()
    };

    assert_eq!(after(&archive, "n7", &(item(7) + "rights: Ask us\n")), BTreeMap::new());

    let changed = after(&archive, "n7", &item(7).replace("Item", "Zebra"));
    for (path, text) in changed.iter().filter(|(path, _)| path.contains("/terms/")) {
        let has = |key: &str| text.contains(key);
        assert!(has("zebra") || has("\"item\""), "{path}");
    }
    let mut kinds = folders(&changed);
    kinds.dedup();
    assert_eq!(
        kinds,
        [
            "browse",
            "cards",
            "exact-matches",
            "orders",
            "positions",
            "search.json",
            "spellings",
            "terms"
        ]
    );
    assert!(changed.len() <= 11, "{:?}", changed.keys());

    let changed = after(&archive, "new", "title: Aardvark\n");
    assert!(changed.len() <= 8, "{:?}", changed.keys());
}

#[test]
fn the_same_archive_gives_the_same_bytes_on_any_number_of_cores() {
    let archive =
        built("", (0..60).map(|n| item(n) + ["", "language: cs\nsource: Řeky"][n as usize % 2]));
    let first = files(&archive);
    for cores in ["1", "7"] {
        let mut build = archive.command(&["build", "--at", "2020-01-02"]);
        assert!(build.env("RAYON_NUM_THREADS", cores).output().unwrap().status.success());
        assert!(files(&archive) == first, "{cores}");
    }
}
