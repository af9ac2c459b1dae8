#[cfg(unix)]
use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::process::Stdio;

use super::{import, items};
use crate::killing::kill_200_times;
use crate::support::Archive;

#[cfg(unix)]
const ROWS: usize = 300;

fn sheet(rows: usize, word: &str) -> String {
    let rows =
        (0..rows).map(|id| format!("{id},{word} view {id},{},set-{}\n", word.repeat(200), id % 7));
    format!("id,title,description,sets\n{}", rows.collect::<String>())
}

/// An archive with `sheet.csv` ready to change half its rows' items and to add the others.
#[cfg(unix)]
fn ready() -> Archive {
    let archive = Archive::new("");
    import(&archive, sheet(ROWS / 2, "Old"));
    archive.write("sheet.csv", sheet(ROWS, "New"));
    archive
}

#[cfg(unix)]
fn assert_whole(archive: &Archive, states: [&BTreeMap<String, String>; 2]) {
    for (path, text) in items(archive).iter().filter(|(path, _)| path.ends_with(".yaml")) {
        assert!(states.iter().any(|state| state.get(path) == Some(text)), "{path} is broken");
    }
    archive.ok(&["check"]);
}

#[test]
fn a_killed_import_leaves_whole_items_and_the_next_finishes_it() {
    let archive = Archive::new("");
    import(&archive, sheet(5, "Old"));
    archive.write("sheet.csv", sheet(20, "New"));
    kill_200_times(&archive.files(), &["import", "sheet.csv"], |left, after| {
        // No item may name a set that the settings lack.
        let has_new_items = left
            .iter()
            .any(|(path, bytes)| path.starts_with("items/") && after.get(path) == Some(bytes));
        !has_new_items || left["oaigen.yaml"] == after["oaigen.yaml"]
    });
}

#[test]
fn a_new_folder_of_items_appears_whole_or_not_at_all() {
    let (archive, finished) = (Archive::new(""), Archive::new(""));
    import(&finished, sheet(1100, "New"));
    archive.write("sheet.csv", sheet(1100, "New"));
    let mut run = archive.command(&["import", "sheet.csv"]).stdout(Stdio::null()).spawn().unwrap();
    let has_begun = || archive.path("items").read_dir().is_ok_and(|mut all| all.next().is_some());
    while !has_begun() && run.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let published = items(&archive)
        .into_keys()
        .filter(|path| !path.contains(oaigen::base::write::TEMPORARY_PREFIX))
        .count();
    assert!([0, 100].contains(&(published % 500)));
    archive.ok(&["check"]);
    archive.ok(&["import", "sheet.csv"]);
    let texts = |archive| BTreeSet::from_iter(items(archive).into_values());
    assert!(texts(&archive) == texts(&finished) && items(&archive).len() == 1100);
}

/// A limit on the size of files makes a write fail halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_whole_items_and_the_next_import_finishes_it() {
    let (archive, finished) = (ready(), ready());
    let (old, long) =
        (items(&archive), format!("{}long,Long,{},\n", sheet(ROWS, "New"), "x".repeat(90_000)));
    import(&finished, &long);
    archive.write("sheet.csv", long);
    let script = "trap '' XFSZ; ulimit -f 64; exec \"$0\" import sheet.csv";
    let mut shell = std::process::Command::new("sh");
    let run = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_oaigen")])
        .current_dir(archive.root())
        .output()
        .unwrap();
    assert_eq!(run.status.code(), Some(2));
    crate::support::assert_has(
        &String::from_utf8_lossy(&run.stderr),
        &["cannot write", "long.yaml"],
    );
    assert_whole(&archive, [&old, &items(&finished)]);
    archive.ok(&["import", "sheet.csv"]);
    assert!(archive.files() == finished.files());
}
