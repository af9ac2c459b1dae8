//! Files that other programs leave in an archive: the harmless are passed over, the others named.

use std::path::Path;

use oaigen::base::copy_names::{in_conflict_with, originals};

use crate::support::{Archive, assert_has};

const PAGE: &str = "<svg xmlns='http://www.w3.org/2000/svg'/>";

fn with_scan() -> Archive {
    let archive = Archive::new("");
    archive.write("files/a.txt", "A letter");
    archive.write("items/2.yaml", "title: Letter\nfile: a.txt\n");
    archive
}

#[track_caller]
fn builds_without_a_word(archive: &Archive) {
    let run = archive.run(&["build"]);
    assert_eq!((run.status, &*run.err), (0, ""));
}

#[test]
fn a_conflicted_copy_is_an_error_whichever_version_has_the_change() {
    let copy = "items/2 (Ann's conflicted copy 2027-01-02).yaml";
    for text in ["title: Letter\nstatus: withdrawn\n", "title: Letter\ncreator: Mrs Smith\n"] {
        let archive = with_scan();
        archive.ok(&["build"]);
        archive.write(copy, text);
        let message = archive.refused(&["build"]);
        assert_has(&message, &[copy, "two versions of one item: this and 2.yaml", "1 error"]);
    }
}

#[test]
fn iclouds_numbered_copy_is_an_error_whichever_version_has_the_change() {
    let described = "title: Letter\ndescription: About the mill\n";
    for (original, copy) in [
        ("title: Letter\nfile: a.txt\n", "title: Letter\nfile: a.txt\nstatus: withdrawn\n"),
        ("title: Letter\nfile: a.txt\n", "title: Letter\nfile: a.txt\ncreator: Mrs Smith\n"),
        (described, &format!("{described}status: withdrawn\n")),
        (&format!("{described}status: draft\n"), described),
    ] {
        let archive = with_scan();
        archive.write("items/2.yaml", original);
        archive.write("items/2 2.yaml", copy);
        let message = archive.refused(&["build"]);
        assert_has(&message, &["2 2.yaml", "two versions of one item: this and 2.yaml", "1 error"]);
    }
}

#[test]
fn the_items_of_a_numbered_series_are_no_icloud_copies() {
    let archive = with_scan();
    archive.write("files/b.txt", "Another letter");
    for (name, text) in [
        ("2 2", "title: Letter\nfile: b.txt\n"),
        ("2 3", "title: Postscript\nfile: a.txt\n"),
        ("2 4", "id: 2 4\ntitle: Letter\nfile: a.txt\n"),
        ("photo", "title: Mill\ndescription: From the bridge\ndate: 1914\n"),
        ("photo 2", "title: Mill\ndescription: From the bridge\ndate: 1915\n"),
        ("card", "title: Untitled\n"),
        ("card 2", "title: Untitled\n"),
    ] {
        archive.write(&format!("items/{name}.yaml"), text);
    }
    assert_has(&archive.ok(&["build"]), &["8 added"]);
}

#[test]
fn each_sync_programs_spelling_is_known_in_each_folder() {
    let archive = with_scan();
    let copies = [
        "items/2 (conflicted copy 2027-01-02 093612).yaml",
        "items/2 (j.smith's conflicted copy 2027-01-02 1).yaml",
        "items/2 (Copia en conflicto de Ana 2027-01-02).yaml",
        "items/2 (In Konflikt stehende Kopie von Jan 2027-01-02).yaml",
        "items/2 (Case Conflict).yaml",
        "items/2.sync-conflict-20270102-093612-ABCDEF7.yaml",
        "items/2_conflict-20270102-093612.yaml",
        "items/2-DESKTOP-4F2KQ7A.yaml",
        "items/2-LAPTOP-4F2KQ7AB-2.yaml",
        "items/deleted (conflicted copy).yaml",
        "pages/about (conflicted copy).md",
        "static/donors (conflicted copy).html",
        "oaigen (conflicted copy).yaml",
    ];
    copies.iter().for_each(|copy| {
        archive.write(copy, "title: Letter\n");
        assert_has(&archive.refused(&["build"]), &[copy, "two versions"]);
        archive.remove(copy);
    });
}

#[test]
fn a_name_that_only_resembles_a_copys_is_none() {
    for added in [
        "-copiapo",
        "-copyright",
        " (2)",
        " 2",
        "-conflict",
        " (conflict of 1914)",
        "_conflict_1914_08_01_0001",
    ] {
        let name = format!("letter{added}");
        assert!(originals(&name).all(|(_, is_marked)| !is_marked), "{name}");
        assert_eq!(in_conflict_with(Path::new(&format!("{name}.yaml"))), None);
    }
    let archive = Archive::new("");
    for name in ["letter", "photo"] {
        archive.write(&format!("items/{name}.yaml"), format!("title: A {name}\n"));
    }
    archive.ok(&["build"]);
    for name in ["letter", "photo"] {
        archive
            .write(&format!("items/{name}.yaml"), format!("title: A {name}\nstatus: withdrawn\n"));
    }
    for name in ["letter-copiapo", "photo (2)"] {
        archive.write(&format!("items/{name}.yaml"), format!("title: Another, {name}\n"));
    }
    assert_has(&archive.ok(&["build"]), &["2 added", "2 deleted"]);
}

#[test]
fn an_album_keeps_a_numbered_series_and_leaves_out_copies() {
    let archive = Archive::new("");
    for name in ["scan", "scan (2)", "page", "page (1)", "page (2)"] {
        archive.write(&format!("files/album/{name}.svg"), PAGE);
    }
    archive.write("items/a.yaml", "title: A\nfile: album/\n");
    let printed = archive.run(&["build"]).err;
    assert_has(&printed, &["leaves out 2 files", "page (1).svg", "page (2).svg"]);
}

#[test]
fn an_albums_unnumbered_page_comes_first() {
    let archive = Archive::new("");
    let pages = ["scan", "scan (2)", "scan 3", "scan 10", "scan-back"];
    for (width, name) in (10..).zip(pages) {
        archive.write(&format!("files/album/{name}.png"), crate::formats::grey_png(width, 10));
    }
    archive.write("items/a.yaml", "title: A\nfile: album/\n");
    let item = &crate::formats::load(&archive).items[0];
    let widths = item.pictures().map(|(_, picture)| picture.access.pixels.unwrap().0);
    assert_eq!(Vec::from_iter(widths), [10, 11, 12, 13, 14]);
}

#[test]
fn a_strange_file_in_public_stops_the_build_until_it_is_gone() {
    let archive = with_scan();
    archive.ok(&["build"]);
    archive.write("items/2.yaml", "title: Letter\nfile: a.txt\nstatus: withdrawn\n");
    let strays = ["files/a 2.txt", "items/deep/2.html", "index 2.html", "files/.a.txt.tmp"];
    let strays = strays.map(|path| format!("public/{path}"));
    strays.iter().for_each(|path| archive.write(path, "A letter"));
    archive.write("public/files (1)/a.txt", "A letter");
    let message = archive.refused(&["build"]);
    assert_has(&message, &strays.each_ref().map(String::as_str));
    assert_has(&message, &["public/files (1)", "no build wrote this", "5 errors"]);
    strays.iter().for_each(|path| archive.remove(path));
    std::fs::remove_dir_all(archive.path("public/files (1)")).unwrap();
    archive.ok(&["build"]);
    assert!(!archive.path("public/files").exists());

    // The sync program may bring the file back after the takedown.
    archive.write("public/files/a.txt", "A letter");
    archive.write("public/pictures/a.jpg", "A picture");
    assert_has(&archive.refused(&["build"]), &["public/files/a.txt", "public/pictures/a.jpg"]);
}

#[test]
fn litter_and_other_folders_in_public_stop_nothing() {
    let archive = with_scan();
    archive.write("static/.well-known/security.txt", "Contact");
    archive.ok(&["build"]);
    for path in [
        "files/.DS_Store",
        "files/._a.txt",
        "items/Thumbs.db",
        ".well-known/acme-challenge/token",
        "blog/index.html",
        "index-old.html",
    ] {
        archive.write(&format!("public/{path}"), "Not ours");
    }
    builds_without_a_word(&archive);
}

#[cfg(unix)]
#[test]
fn litter_is_neither_published_nor_warned_of() {
    let archive = with_scan();
    archive.write("items/album.yaml", "title: Album\nfile: album/\n");
    archive.write("static/logo.txt", "Shown");
    archive.write("files/album/1.mp3", [0xff, 0xfb, 0x90, 0]);
    for path in [
        "static/@eaDir/logo.png/SYNOPHOTO_THUMB_M.jpg",
        "static/logo.png:Zone.Identifier",
        "static/.gitignore",
        "items/Icon\r",
        "items/README.md",
        "files/lost+found/1",
        "files/album/checksums.md5",
        "files/album/SHA256SUMS",
        "files/album/@eaDir/1.mp3/SYNOINDEX_MEDIA_INFO",
    ] {
        archive.write(path, "Litter");
    }
    builds_without_a_word(&archive);
    let files = archive.files();
    let mut public = files.iter().filter(|(path, _)| path.starts_with("public/"));
    assert_eq!(public.find(|(_, bytes)| *bytes == b"Litter"), None);
    assert_eq!(archive.read("public/logo.txt"), "Shown");

    archive.write("items/default-judgment.txt", "A transcript");
    archive.ok(&["build"]);
}

#[cfg(unix)]
#[test]
fn files_may_be_a_link_to_another_disk() {
    use std::os::unix::fs::symlink;
    let (archive, disk) = (Archive::new(""), Archive::bare());
    disk.write("masters/a.txt", "A letter");
    disk.write("secret.txt", "Secret");
    symlink("a.txt", disk.path("masters/b.txt")).unwrap();
    symlink(disk.path("masters"), archive.path("files")).unwrap();
    archive.write("items/a.yaml", "title: A\nfile: [a.txt, b.txt]\n");

    // A build that took the masters for its own copies would remove them at a takedown.
    symlink(disk.root(), archive.path("public")).unwrap();
    assert_has(&archive.refused(&["build"]), &["public", "this link leads into"]);
    archive.remove("public");

    builds_without_a_word(&archive);
    assert_eq!(archive.read("public/files/b.txt"), "A letter");

    symlink("../secret.txt", disk.path("masters/c.txt")).unwrap();
    assert_has(&archive.refused(&["build"]), &["files/c.txt", "this link leaves"]);
    for target in [".", "items", "not-plugged-in"] {
        archive.remove("files");
        symlink(target, archive.path("files")).unwrap();
        assert_has(&archive.refused(&["build"]), &["files:1:1", "this link"]);
    }
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let archive = with_scan();
    archive.write("s.csv", "id,title\nb,Weir\n");
    archive.write("data.json", r#"{"title": "Mine"}"#);
    let before = archive.files();
    for path in ["s.csv", "data.json", "oaigen.yaml", "items"] {
        for command in [&["import", "s.csv"][..], &["build"], &["verify"], &["publish"]] {
            let upload = if command == ["publish"] { &["--", "true"][..] } else { &[] };
            let run = archive.run(&[command, &["--report", path], upload].concat());
            assert_eq!(run.status, 2);
            assert_has(&run.err, &[path, "not an earlier report"]);
        }
    }
    assert!(archive.files() == before);

    for start in ["", "{}\n"] {
        archive.write("report", start);
        for (command, field) in
            [(&["import", "s.csv"][..], "imported"), (&["build"], "added")].repeat(2)
        {
            archive.ok(&[command, &["--report", "report"]].concat());
            assert_has(&archive.read("report"), &[field]);
        }
    }
}
