use oaigen::media::Cache;

use super::samples::{self, jpeg, pixels, tiff};
use super::{archive_of, build, collection, offered};
use crate::support::assert_has;

fn one_of_each() -> [(&'static str, Vec<u8>); 5] {
    [
        ("a.jpg", samples::with_exif(&jpeg(256, 128), &samples::exif_with_position(b""))),
        ("b.png", samples::png(64, 32, &[])),
        ("c.tif", tiff(&[(8, 4); 2], &pixels(8, 4))),
        ("d.pdf", samples::scanned_pdf("", "", "/DCTDecode", &jpeg(64, 32))),
        ("e.jpg", jpeg(3200, 16)),
    ]
}

#[test]
fn a_file_that_is_cut_short_is_named_with_its_item_and_gets_no_picture() {
    let files = one_of_each().map(|(name, whole)| (name, whole[..whole.len() * 4 / 5].to_vec()));
    let archive = archive_of("", &files);
    let warnings = build(&archive);
    for (name, _) in &files {
        let cause = format!("no picture can be made of files/{name}: it is damaged or cut short");
        assert_has(&warnings, &[&cause, &format!("items/{}.yaml:2", &name[..1])]);
    }
    assert_eq!(offered(&archive), files.map(|(name, _)| format!("files/{name}")));
}

#[test]
fn a_jpeg_that_lacks_a_piece_gets_no_picture() {
    let whole = jpeg(3200, 64);
    let (half, end) = (&whole[..whole.len() / 2], &whole[whole.len() - 100..]);
    let archive = archive_of(
        "",
        &[("gap.jpg", [half, end].concat()), ("zeros.jpg", [half, &[0; 200_000]].concat())],
    );
    assert_has(&build(&archive), &["gap.jpg: it is damaged", "zeros.jpg: it is damaged"]);
}

#[test]
fn changed_bytes_never_end_a_build() {
    let mut random = fastrand::Rng::with_seed(14);
    let mut files = Vec::new();
    for (name, whole) in one_of_each() {
        for number in 0..12 {
            let mut changed = whole.clone();
            (0..3).for_each(|_| changed[random.usize(..whole.len())] = random.u8(..));
            files.push((format!("{number}{name}"), changed));
        }
    }
    let archive =
        archive_of("", &Vec::from_iter(files.iter().map(|(name, bytes)| (&**name, bytes.clone()))));
    let warnings = build(&archive);
    assert!(warnings.contains("damaged") && !warnings.contains("panicked"), "{warnings}");
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_decoded() {
    let files = [
        ("wide.tif", tiff(&[(60_000, 60_000)], b"")),
        ("long.tif", tiff(&[(2, 2); 2001], b"")),
        ("both.tif", tiff(&[(20_000, 20_000); 60], b"")),
    ];
    assert_has(
        &build(&archive_of("", &files)),
        &["60000 by 60000 pixels", "more than 2000 pages", "more than 20 billion pixels"],
    );
}

#[test]
fn files_in_an_unknown_format_are_offered_with_one_notice() {
    let heic = |number: u8| samples::mp4_box(b"ftyp", &[b'h', b'e', b'i', b'c', number]);
    let archive = archive_of("", &[("a.heic", heic(1)), ("b.jpg", heic(2))]);
    let warnings = build(&archive);
    assert_has(&warnings, &["files/a.heic: it is in the format HEIC", "1 more file"]);
    assert_eq!(warnings.matches("no picture").count(), 1);
    assert_eq!(offered(&archive), ["files/a.heic", "files/b.jpg"]);
}

#[test]
fn a_damaged_own_thumbnail_gives_way_to_the_first_page() {
    let archive = archive_of("", &[("a.jpg", jpeg(64, 32))]);
    archive.write("files/own.jpg", &jpeg(256, 128)[..800]);
    archive.write("items/a.yaml", "title: A\nfile: a.jpg\nthumbnail: own.jpg\n");
    assert_has(&build(&archive), &["files/own.jpg", "so it is not used"]);
    let thumbnail = collection(&archive, Cache::ReadOnly).items.remove(0).thumbnail.unwrap();
    assert_eq!(thumbnail.path.unwrap(), "pictures/small/a.jpg.jpg");
}

#[test]
fn a_git_lfs_pointer_stops_the_build() {
    let archive = archive_of("", &[("a.jpg", jpeg(64, 32))]);
    build(&archive);
    archive.write(
        "files/a.jpg",
        "version https://git-lfs.github.com/spec/v1\r\noid sha256:4d7a\r\nsize 12345\r\n",
    );
    assert_has(
        &archive.refused(&["build"]),
        &["items/a.yaml:2", "files/a.jpg is a Git LFS pointer", "git lfs pull"],
    );
}

#[test]
fn a_name_that_cannot_be_typed_is_suggested() {
    let archive = archive_of("", &[("1\u{202f}PM.jpg", jpeg(64, 32))]);
    archive.write("items/a.yaml", "title: A\nfile: 1 PM.jpg\n");
    assert_has(&archive.refused(&["build"]), &["did you mean `files/1\u{202f}PM.jpg`"]);
}

#[cfg(unix)]
#[test]
fn a_name_that_leaves_no_room_for_a_copys_is_an_error() {
    let (archive, name) = (archive_of("", &[]), "a".repeat(248) + ".jpg");
    archive.write(&format!("files/{name}"), jpeg(64, 32));
    archive.write("items/a.yaml", format!("title: A\nfile: {name}\n"));
    let run = archive.run(&["build"]);
    assert_has(&run.err, &["items/a.yaml:2", "name is too long"]);
    assert!(run.status == 1 && !archive.path("oaigen.lock").exists());
}
