//! The editor's way of writing: checked first, kept inside the archive, and never for good.

use oaigen::archive::changes::{self, CHANGES_KEPT, Change, Outcome, Version};
use oaigen::base::error::Error;
use oaigen::base::lock::Lock;

use crate::killing::Files;
use crate::support::{Archive, assert_has};

/// The archive's files, without the editor's hidden folder.
pub fn sources(archive: &Archive) -> Files {
    let mut files = archive.files();
    files.retain(|path, _| !path.starts_with(".oaigen-"));
    files
}

fn version(archive: &Archive, path: &str) -> Version {
    Version::of_file(&archive.path(path)).unwrap()
}

#[track_caller]
pub fn save(archive: &Archive, files: &[(&str, &str)]) {
    let mut change = Change::new(archive.root(), "Saved");
    files.iter().for_each(|(path, text)| change.write(path, version(archive, path), *text));
    assert_eq!(change.commit().unwrap(), Outcome::Saved);
}

fn undo_latest(archive: &Archive) -> Outcome {
    changes::undo(archive.root(), changes::latest(archive.root()).parse().unwrap()).unwrap()
}

#[test]
fn every_kind_of_edit_is_one_change_that_is_undone_and_done_again() {
    let archive = Archive::new("");
    for path in ["items/a.yaml", "items/b.yaml", "files/1.tif", "files/2.tif", "files/3.tif"] {
        archive.write(path, path);
    }
    archive.write("files/4.tif", "old");
    archive.write(".oaigen-upload", "new");
    let before = sources(&archive);

    let mut change = Change::new(archive.root(), "Much");
    change.write("items/a.yaml", version(&archive, "items/a.yaml"), "edited");
    change.write("items/box/c.yaml", Version::absent(), "added");
    change.rename("items/b.yaml", "items/box/b.yaml");
    change.rename("files/1.tif", "files/2.tif");
    change.rename("files/2.tif", "files/1.tif");
    change.remove("files/3.tif", version(&archive, "files/3.tif"));
    change.move_in(&archive.path(".oaigen-upload"), "files/4.tif", Version::of(b"old"));
    assert_eq!(change.commit().unwrap(), Outcome::Saved);

    let after = sources(&archive);
    let texts = after.iter().map(|(path, bytes)| (&path[..], str::from_utf8(bytes).unwrap()));
    assert_eq!(
        Vec::from_iter(texts.filter(|(path, _)| *path != "oaigen.yaml")),
        [
            ("files/1.tif", "files/2.tif"),
            ("files/2.tif", "files/1.tif"),
            ("files/4.tif", "new"),
            ("items/a.yaml", "edited"),
            ("items/box/b.yaml", "items/b.yaml"),
            ("items/box/c.yaml", "added"),
        ]
    );
    for wanted in [&before, &after, &before] {
        assert_eq!(undo_latest(&archive), Outcome::Saved);
        assert_eq!(sources(&archive), *wanted);
    }
    let history = changes::history(archive.root());
    assert_eq!(Vec::from_iter(history.iter().map(|it| it.is_undone)), [false, true, true, true]);
}

#[test]
fn one_stale_file_stops_the_whole_change_and_equal_bytes_write_nothing() {
    let archive = Archive::new("");
    ["items/a.yaml", "items/b.yaml"].iter().for_each(|path| archive.write(path, path));
    let before = archive.files();
    let stale_edits: [fn(&mut Change); 5] = [
        |change| change.write("items/b.yaml", Version::of(b"older"), "new"),
        |change| change.write("items/b.yaml", Version::absent(), "new"),
        |change| change.write("items/b.yaml", Version::from("nonsense"), "new"),
        |change| change.remove("items/b.yaml", Version::of(b"older")),
        |change| change.rename("items/a.yaml", "items/b.yaml"),
    ];
    for edit in stale_edits {
        let mut change = Change::new(archive.root(), "");
        change.write("items/0.yaml", Version::absent(), "new");
        edit(&mut change);
        assert_eq!(change.commit().unwrap(), Outcome::Stale("items/b.yaml".into()));
    }
    let mut change = Change::new(archive.root(), "");
    change.write("items/a.yaml", version(&archive, "items/a.yaml"), "items/a.yaml");
    assert_eq!(change.commit().unwrap(), Outcome::Unchanged);
    assert!(archive.files() == before);
}

#[test]
fn old_changes_are_forgotten_but_their_scans_are_kept() {
    let archive = Archive::new("");
    archive.write("files/master.tif", "the only copy");
    archive.write("files/letter.txt", "the only transcript");
    save(&archive, &[("files/master.tif", "another"), ("files/letter.txt", "another")]);
    for round in 0..CHANGES_KEPT {
        save(&archive, &[("items/a.yaml", &round.to_string())]);
    }
    assert_eq!(changes::history(archive.root()).len(), CHANGES_KEPT);
    assert!(changes::undo(archive.root(), 1).is_err());
    let files = archive.files();
    for (name, old) in [("master.tif", "the only copy"), ("letter.txt", "the only transcript")] {
        assert!(files.iter().any(|(path, bytes)| path.ends_with(name) && bytes == old.as_bytes()));
    }
}

#[test]
fn a_damaged_copy_is_not_put_back() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Old");
    save(&archive, &[("items/a.yaml", "title: New")]);
    for damaged in ["title: 0ld", ""] {
        archive.write(".oaigen-editor/changes/1/texts", damaged);
        assert_has(&changes::undo(archive.root(), 1).unwrap_err().to_string(), &["damaged"]);
        assert_eq!(archive.read("items/a.yaml"), "title: New");
    }
}

#[test]
fn a_save_is_refused_while_another_command_is_writing() {
    let archive = Archive::new("");
    let lock = Lock::acquire(archive.root()).unwrap();
    let mut change = Change::new(archive.root(), "");
    change.write("items/a.yaml", Version::absent(), "title: A");
    assert_has(&change.commit().unwrap_err().to_string(), &["busy"]);
    assert!(!archive.path("items/a.yaml").exists());
    drop(lock);
    save(&archive, &[("items/a.yaml", "title: A")]);
}

#[test]
fn an_import_is_undone_as_one_change() {
    let (archive, outside) = (Archive::new(""), Archive::bare());
    outside.write("sheet.csv", "id,title\n1,First\n2,Second\n");
    let import = |name: &str| {
        let source = outside.path(name);
        let run = || Ok(archive.ok(&["import", source.to_str().unwrap()]));
        changes::record(archive.root(), "Imported", run).unwrap();
    };
    import("sheet.csv");
    outside.write("sheet.csv", "id,title\n1,First\n2,Changed\n3,Third\n");
    outside.write("box/1.jpg", crate::media::samples::jpeg(8, 8));
    for source in ["sheet.csv", "box"] {
        let before = sources(&archive);
        import(source);
        let after = sources(&archive);
        assert!(after != before);
        for wanted in [&before, &after] {
            assert_eq!(undo_latest(&archive), Outcome::Saved);
            assert!(sources(&archive) == *wanted);
        }
    }
}

#[test]
fn the_hidden_folder_is_not_published_committed_or_warned_about() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: A secret\nfile: a.txt\n");
    archive.write("files/a.txt", "A secret");
    save(&archive, &[("items/a.yaml", "title: A\nfile: a.txt\n"), ("files/a.txt", "Dear Ada")]);
    let run = archive.run(&["build", "--offline"]);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    let tells = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("secret");
    assert!(!sources(&archive).values().any(|bytes| tells(bytes)));
    assert_eq!(archive.read(".oaigen-editor/.gitignore"), "*\n");
}

#[track_caller]
fn assert_outside(archive: &Archive, path: &str) {
    assert!(matches!(changes::inside(archive.root(), path), Err(Error::Usage(_))), "{path}");
    let mut change = Change::new(archive.root(), "");
    change.write(path, Version::absent(), "title: A");
    assert!(matches!(change.commit(), Err(Error::Usage(_))), "{path}");
}

#[test]
fn no_spelling_of_a_path_leaves_the_archives_own_folders() {
    let (archive, outside) = (Archive::new(""), Archive::bare());
    let absolute = outside.path("a.yaml").display().to_string();
    let climbing = ["../a.yaml", "items/../a.yaml", "items/new/../../a.yaml", "items/./a.yaml"];
    let not_sources =
        ["", "a.yaml", "oaigen.lock", "public/index.html", "items//a.yaml", &absolute];
    let hidden = [".git/config", "files/.git/config", ".oaigen-editor/changes/1/texts"];
    let of_windows = ["items/..\\..\\a.yaml", "items/a\\b", "C:/a.yaml", "\\\\?\\C:\\a", "GIT~1/x"];
    for path in [&climbing[..], &not_sources, &hidden, &of_windows, &["items/a\0.yaml"]].concat() {
        assert_outside(&archive, path);
    }
    assert!(outside.files().is_empty());
    assert_eq!(archive.files().len(), 1);
}

#[cfg(unix)]
#[test]
fn only_the_folder_of_scans_may_be_a_link_to_elsewhere() {
    let (archive, disk) = (Archive::new(""), Archive::bare());
    let link =
        |to: std::path::PathBuf, at| std::os::unix::fs::symlink(to, archive.path(at)).unwrap();
    disk.write("scans/a.tif", "old");
    disk.write("scans/.git/config", "secret");
    disk.write("other/a.yaml", "secret");
    archive.write("items/a.yaml", "title: A");
    link(disk.path("scans"), "files");
    link(disk.path("other"), "pages");
    link(disk.path("other"), "items/box");
    link(disk.path("other/a.yaml"), "files/b.tif");
    link(disk.path("scans/.git/config"), "files/c.tif");
    link(disk.path("other/none.yaml"), "items/none.yaml");
    link(archive.path("oaigen.yaml"), "items/settings.yaml");
    for path in ["pages/a.yaml", "items/box/a.yaml", "items/box/new/b.yaml", "files/b.tif"] {
        assert_outside(&archive, path);
    }
    let _socket = std::os::unix::net::UnixListener::bind(archive.path("items/s.yaml")).unwrap();
    for path in ["files/c.tif", "items/none.yaml", "items/settings.yaml", "items/s.yaml"] {
        assert_outside(&archive, path);
    }
    save(&archive, &[("files/a.tif", "new"), ("files/box/b.tif", "added")]);
    assert_eq!([disk.read("scans/a.tif"), disk.read("scans/box/b.tif")], ["new", "added"]);
    assert_eq!(undo_latest(&archive), Outcome::Saved);
    assert_eq!(disk.read("scans/a.tif"), "old");

    std::fs::remove_file(archive.path("files")).unwrap();
    link(archive.root().into(), "files");
    assert_outside(&archive, "files/oaigen.lock");
}
