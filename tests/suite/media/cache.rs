use std::collections::BTreeMap;
use std::fs;
use std::time::SystemTime;

use oaigen::media::{CACHE, Cache};

use super::samples::{self, CORNERS, assert_shows, jpeg};
use super::{archive_of, build, collection, offered, published};
use crate::support::Archive;

/// The copies in the cache, with the times at which they were made.
fn cached(archive: &Archive) -> BTreeMap<String, SystemTime> {
    let entries = fs::read_dir(archive.path(CACHE)).unwrap().map(Result::unwrap);
    let entries = entries.map(|entry| {
        (entry.file_name().into_string().unwrap(), entry.metadata().unwrap().modified().unwrap())
    });
    entries.filter(|(name, _)| name.ends_with(".jpg")).collect()
}

#[test]
fn check_and_status_write_nothing() {
    let archive = archive_of("", &[("a.jpg", jpeg(64, 32))]);
    archive.ok(&["check"]);
    archive.ok(&["status"]);
    assert!(!archive.path(CACHE).exists());
}

#[test]
fn a_clone_with_the_cache_makes_no_copy_again_even_under_a_new_name() {
    let archive = archive_of("", &[("a.jpg", jpeg(64, 32))]);
    build(&archive);
    assert_eq!(archive.read(&format!("{CACHE}/.gitignore")), "*\n");
    let (made, clone) = (cached(&archive), archive_of("", &[("b.jpg", jpeg(64, 32))]));
    fs::rename(archive.path(CACHE), clone.path(CACHE)).unwrap();
    build(&clone);
    assert_eq!((made.len(), cached(&clone)), (2, made));
    assert_shows(&published(&clone, "pictures/large/b.jpg.jpg"), (64, 32), CORNERS);
}

#[test]
fn a_scan_replaced_with_its_size_and_time_kept_is_noticed() {
    let (mut first, mut second) = (jpeg(64, 32), jpeg(32, 64));
    first.resize(2000, 0);
    second.resize(2000, 0);
    let archive = archive_of("", &[("a.jpg", first)]);
    let (scan, hash) =
        (archive.path("files/a.jpg"), || collection(&archive, Cache::ReadOnly).items[0].files_hash);
    build(&archive);
    build(&archive);
    let (before, modified) = (hash(), scan.metadata().unwrap().modified().unwrap());
    archive.write("files/a.jpg", second);
    fs::File::options().write(true).open(&scan).unwrap().set_modified(modified).unwrap();
    build(&archive);
    assert_ne!(hash(), before);
    assert_shows(&published(&archive, "pictures/small/a.jpg.jpg"), (32, 64), CORNERS);
    assert_eq!(cached(&archive).len(), 2);
}

#[test]
fn copies_leave_the_site_and_the_cache_when_their_item_closes() {
    let archive = archive_of("", &[("a.jpg", jpeg(64, 32))]);
    build(&archive);
    archive.write("items/a.yaml", "title: a\nfile: a.jpg\naccessRights: restricted\n");
    build(&archive);
    assert_eq!((offered(&archive), cached(&archive).len()), (vec![], 0));
}

#[test]
fn a_broken_cache_is_made_again() {
    let archive = archive_of("", &[("a.jpg", jpeg(64, 32))]);
    build(&archive);
    let copies = Vec::from_iter(cached(&archive).into_keys().map(|name| format!("{CACHE}/{name}")));
    let breakages: [&dyn Fn(); 3] = [
        &|| archive.remove(&copies[0]),
        &|| archive.write(&format!("{CACHE}/facts-3.jsonl"), b"{\"hash\": \xff"),
        &|| {
            [&copies[0], &format!("{CACHE}/hashes")]
                .into_iter()
                .for_each(|path| archive.write(path, "?"))
        },
    ];
    for breakage in breakages {
        breakage();
        fs::remove_dir_all(archive.path("public")).unwrap();
        build(&archive);
        assert_shows(&published(&archive, "pictures/large/a.jpg.jpg"), (64, 32), CORNERS);
    }
}

#[test]
fn a_cache_filled_with_zeros_is_made_again_by_the_same_build() {
    let letter = samples::pdf("", "BT /F 4 Tf 2 20 Td (mill) Tj ET", b"null".to_vec());
    let archive = archive_of("", &[("a.jpg", jpeg(2000, 32)), ("b.pdf", letter)]);
    archive.write("static/logo.jpg", samples::with_exif(&jpeg(64, 32), &samples::exif(1)));
    build(&archive);
    let contents = || {
        let mut files = archive.files();
        let made = ["public/pictures", "public/logo", "public/search"];
        files.retain(|path, _| made.iter().any(|start| path.starts_with(start)));
        for entry in fs::read_dir(archive.path(CACHE)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name != "hashes" && !name.starts_with("facts") {
                files.insert(format!("{CACHE}/{name}"), fs::read(entry.path()).unwrap());
            }
        }
        files
    };
    let whole = contents();
    for ending in ["zoom.jpg", ".jpg", "stripped", "text.txt"] {
        let mut damaged = whole.clone();
        damaged.retain(|path, _| path.starts_with(CACHE) && path.ends_with(ending));
        assert!(!damaged.is_empty(), "{ending}");
        damaged.iter().for_each(|(path, bytes)| archive.write(path, vec![0; bytes.len()]));
        fs::remove_dir_all(archive.path("public")).unwrap();
        archive.ok(&["check"]);
        build(&archive);
        assert!(contents() == whole, "{ending}");
    }
}
