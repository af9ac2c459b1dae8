//! A build writes what differs, removes only its own files, and survives being killed.

use std::process::Stdio;

use crate::killing::{Files, archive_of, kill_200_times};
use crate::reading::numbered;
use crate::support::{Archive, assert_has};

#[test]
fn the_same_input_gives_the_same_bytes_and_nothing_is_written_twice() {
    let (one, other) = (Archive::copy_of("sample-repo"), Archive::copy_of("sample-repo"));
    one.ok(&["build", "--at", "2020-01-01"]);
    assert!(
        other
            .command(&["build", "--at", "2020-01-01"])
            .env("RAYON_NUM_THREADS", "1")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(one.files() == other.files());
    let times = || {
        one.files()
            .keys()
            .map(|path| one.path(path).metadata().unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    let before = times();
    assert_has(&one.ok(&["build"]), &["Wrote 0 of"]);
    assert_eq!(times(), before);
}

#[test]
fn one_edit_rewrites_a_few_files_and_no_rules() {
    let archive = numbered(1000, "page_size: 20\n");
    archive.ok(&["build", "--at", "2020-01-01"]);
    for (year, id) in [("2021", "500"), ("2022", "5000")] {
        let before = archive.files();
        archive.write(&format!("items/{id}.yaml"), "title: Edited or added\n");
        archive.ok(&["build", "--at", &format!("{year}-01-01")]);
        let mut changed = archive.files();
        changed.retain(|path, bytes| before.get(path) != Some(bytes));
        assert!(changed.keys().all(|path| !path.starts_with("hosting/")));
        let with_records =
            changed.values().filter(|bytes| String::from_utf8_lossy(bytes).contains("<record>"));
        assert!((2..=7).contains(&with_records.count()));
    }
}

#[test]
fn only_files_that_a_build_wrote_are_removed_or_replaced() {
    let archive = numbered(1, "");
    archive.write("public/mine.txt", "Mine");
    archive.write("static/logo", "A file");
    archive.write("static/deep/er/old.txt", "Old");
    archive.ok(&["build"]);
    archive.write("public/mine/notes.txt", "Mine");
    archive.write(
        "public/.oaigen-files",
        archive.read("public/.oaigen-files") + "1 1 1 ../items/1.yaml\n",
    );
    archive.remove("static/logo");
    archive.remove("static/deep/er/old.txt");
    archive.write("static/logo/new.svg", "Now a folder");
    archive.write("oaigen.yaml", archive.read("oaigen.yaml").replace("nginx", "apache"));
    archive.ok(&["build"]);
    for kept in ["public/mine.txt", "public/mine/notes.txt", "items/1.yaml", "public/logo/new.svg"]
    {
        assert!(archive.path(kept).is_file(), "{kept}");
    }
    assert!(
        !archive.path("public/deep").exists() && !archive.path("hosting/nginx-http.conf").exists()
    );
    archive.write("static/mine.txt", "Other");
    assert_has(&archive.refused(&["build"]), &["public/mine.txt", "did not write"]);
}

#[test]
fn without_its_list_of_files_a_build_stops() {
    let archive = numbered(1, "");
    archive.ok(&["build"]);
    archive.remove("public/.oaigen-files");
    assert_has(
        &archive.refused(&["build"]),
        &["public/.oaigen-files", "delete the folder public/"],
    );
}

#[test]
fn a_scan_is_replaced_by_another_of_its_size_and_time() {
    let archive = numbered(0, "");
    archive.write("items/a.yaml", "title: A\nfile: a.txt\n");
    for middle in ["one", "two"] {
        archive.write("files/a.txt", [&" ".repeat(9000), middle, &" ".repeat(8000)].concat());
        let scan = std::fs::File::options().write(true).open(archive.path("files/a.txt")).unwrap();
        scan.set_modified(std::time::UNIX_EPOCH).unwrap();
        archive.ok(&["build"]);
        assert_eq!(archive.read("public/files/a.txt").trim(), middle);
    }
}

#[test]
fn files_of_static_win_over_the_catalogue_and_follow_apaches_rules() {
    let archive = numbered(1, "");
    archive.write("oaigen.yaml", crate::support::SETTINGS.replace("nginx", "apache"));
    archive.write("static/index.html", "Our own");
    archive.write("static/.htaccess", "Redirect /old /new\n");
    archive.ok(&["build"]);
    assert_eq!(archive.read("public/index.html"), "Our own");
    assert_has(&archive.read("public/.htaccess"), &["RewriteRule ^oai$", "\nRedirect /old /new\n"]);
    archive.write("static/oaigen/x", "");
    assert_has(&archive.refused(&["build"]), &["static/oaigen/x"]);
}

/// An archive that was built and then changed, and its files after the next build.
fn before_and_after() -> (Files, Files) {
    let archive = numbered(24, "");
    archive.settings("page_size: 8\n");
    archive.ok(&["build", "--at", "2020-01-01"]);
    (20..30)
        .for_each(|id| archive.write(&format!("items/{id}.yaml"), format!("title: New {id}\n")));
    archive.remove("items/1.yaml");
    let before = archive.files();
    archive.ok(&["build", "--at", "2021-01-01"]);
    (before, archive.files())
}

#[test]
fn a_build_killed_at_any_moment_leaves_a_whole_endpoint_and_the_next_mends_the_rest() {
    const ROOT: &str = "public/oaigen/start/root.shtml";
    let (before, _) = before_and_after();
    kill_200_times(&before, &["build", "--at", "2021-01-01"], |left, after| {
        let whole = if left[ROOT] == before[ROOT] { &before } else { after };
        let mut endpoint = whole.keys().filter(|path| path.ends_with(".shtml"));
        let mut public = left
            .iter()
            .filter(|(path, _)| path.starts_with("public/") && !path.contains("/.oaigen"));
        let is_published = public.any(|(path, bytes)| before.get(path) != Some(bytes));
        // nginx's slots keep their names, and each answers rightly for the build that wrote it.
        let is_whole = |path| [before.get(path), after.get(path)].contains(&left.get(path));
        endpoint.all(|path| left.contains_key(path) && is_whole(path))
            && (!is_published || left["oaigen.lock"] == after["oaigen.lock"])
    });
}

#[test]
fn builds_at_once_take_turns() {
    let (before, after) = before_and_after();
    let archive = archive_of(&before);
    let start = |_| {
        archive
            .command(&["build", "--at", "2021-01-01"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut child in [(); 4].map(start) {
        assert!(child.wait().unwrap().success());
    }
    assert!(archive.files() == after);
}

#[test]
fn an_edit_in_hosting_stands_until_the_build_has_something_new_to_write_there() {
    let archive = numbered(1, "");
    archive.ok(&["build"]);
    let edited = archive.read("hosting/nginx-server.conf") + "# Mine\n";
    archive.write("hosting/nginx-server.conf", &edited);
    archive.write("items/2.yaml", "title: Two\n");
    archive.ok(&["build"]);
    assert_eq!(archive.read("hosting/nginx-server.conf"), edited);
    for (old, new) in [("example.org/", "example.org/moved/"), ("nginx", "apache")] {
        archive.write("oaigen.yaml", crate::support::SETTINGS.replace(old, new));
        assert_has(&archive.refused(&["build"]), &["hosting/nginx-server.conf", "was changed"]);
    }
}

#[test]
fn what_the_first_release_wrote_is_taken_over() {
    let archive = numbered(1, "");
    let program = format!("public/oaigen/0/{}.shtml", "a".repeat(23));
    let old =
        ["public/files/gone.txt", "public/oaigen/start/root.shtml", "hosting/nginx-http.conf"];
    old.iter().chain([&&*program]).for_each(|path| archive.write(path, "Old"));
    archive.write("public/.oaigen-files", old.join("\n"));
    archive.write("public/mine.txt", "Mine");
    archive.ok(&["build"]);
    assert!(!archive.path(old[0]).exists() && !archive.path(&program).exists());
    assert_eq!(archive.read("hosting/nginx-http.conf.old"), "Old");
    assert_eq!(archive.read("public/mine.txt"), "Mine");
    assert!(archive.read(old[1]) != "Old" && archive.read(old[2]) != "Old");
}

#[cfg(unix)]
mod links {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn with_scans() -> Archive {
        let archive = Archive::new("search: false\n");
        for id in 0..4 {
            archive.write(&format!("files/box/{id}.txt"), format!("Scan {id}"));
            archive.write(
                &format!("items/{id}.yaml"),
                format!("title: Item {id}\nfile: box/{id}.txt\n"),
            );
        }
        archive.ok(&["build", "--at", "2020-01-01"]);
        archive
    }

    #[test]
    fn no_original_is_removed_through_a_link() {
        for (link, target) in
            [("public/files", "../files"), ("public/files/box", "../../files/box"), ("public", ".")]
        {
            let archive = with_scans();
            fs::remove_dir_all(archive.path(link)).unwrap();
            symlink(target, archive.path(link)).unwrap();
            archive.write("items/0.yaml", "title: Item 0\nstatus: draft\n");
            assert_has(&archive.refused(&["build"]), &[link, "link"]);
        }
    }

    #[test]
    fn public_may_be_a_link_to_a_web_servers_folder() {
        let (archive, server) = (numbered(1, ""), Archive::bare());
        symlink(server.root(), archive.path("public")).unwrap();
        archive.ok(&["build"]);
        assert!(server.path("oaigen/manifest.json").is_file());
    }

    #[test]
    fn no_build_touches_what_it_did_not_write() {
        let mut dice = fastrand::Rng::with_seed(3);
        let start = with_scans().files();
        let output: Vec<_> = start
            .keys()
            .filter(|path| path.starts_with("public/") || path.starts_with("hosting/"))
            .collect();
        let mut places: Vec<&str> = output
            .iter()
            .map(|path| path.as_str())
            .filter(|path| !path.contains("/.") && !path.contains("oaigen.lock"))
            .collect();
        places.extend(
            [
                "public/files",
                "public/files/box",
                "public/items",
                "public/files/new",
                "public/items/9.html",
                "public/mine",
                "hosting/mine",
            ]
            .repeat(8),
        );
        let (mut built, mut refused) = (0, 0);
        for _ in 0..60 {
            let archive = archive_of(&start);
            archive.write("elsewhere/0.txt", "Scan 0");
            let mut foreign = vec!["elsewhere/0.txt".to_owned()];
            for _ in 0..dice.usize(1..3) {
                let place = places[dice.usize(..places.len())];
                let path = archive.path(place);
                if foreign.iter().any(|other| other.starts_with(place) || place.starts_with(other))
                {
                    continue;
                }
                _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
                match dice.u8(..5) {
                    0 => symlink(archive.path("elsewhere"), &path).unwrap(),
                    1 => symlink(archive.path("elsewhere/0.txt"), &path).unwrap(),
                    2 => archive.write(&format!("{place}/inside"), "Mine"),
                    kind => {
                        archive.write(place, "Mine");
                        let mode = if kind == 3 { 0o444 } else { 0o644 };
                        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
                    }
                }
                foreign.push(place.to_owned());
            }
            archive.write("items/0.yaml", "title: Item 0\nstatus: draft\n");
            archive.write("items/9.yaml", "title: Item 9\nfile: new/9.txt\n");
            archive.write("files/new/9.txt", "Scan 9");
            let theirs = || {
                let mut files = archive.files();
                files.retain(|path, bytes| {
                    bytes == b"Mine" || path.starts_with("elsewhere/") || path.starts_with("files/")
                });
                (
                    files,
                    Vec::from_iter(
                        foreign.iter().map(|path| fs::read_link(archive.path(path)).ok()),
                    ),
                )
            };
            let (before, all_before) = (theirs(), archive.files());
            let run = archive.run(&["build", "--at", "2021-01-01"]);
            assert!(theirs() == before, "{foreign:?}");
            if run.status == 0 {
                built += 1;
                assert_eq!(archive.read("public/files/new/9.txt"), "Scan 9");
            } else {
                refused += 1;
                assert!(
                    run.status == 1 && archive.files() == all_before,
                    "{foreign:?}: {}",
                    run.err
                );
                assert!(foreign.iter().any(|path| run.err.contains(path)), "{}", run.err);
            }
        }
        assert!(built >= 5 && refused >= 5, "{built} built, {refused} refused");
    }
}
