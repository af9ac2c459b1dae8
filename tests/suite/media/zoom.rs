//! The third and largest copy of a scan.

use oaigen::media::Cache;

use super::samples::{self, BLUE, CORNERS, GREEN, RED, WHITE, assert_shows, jpeg, pixels};
use super::{archive_of, build, collection, offered, published};
use crate::support::{Archive, assert_has};

fn download(archive: &Archive) -> String {
    collection(archive, Cache::ReadOnly).items[0].files[0].path.clone().unwrap()
}

fn zoom_copies(archive: &Archive) -> Vec<String> {
    offered(archive).into_iter().filter(|path| path.starts_with("pictures/zoom/")).collect()
}

#[test]
fn only_a_page_larger_than_its_access_copy_gets_one_and_it_is_never_enlarged() {
    let files = [
        ("a.jpg", samples::with_exif(&jpeg(5000, 40), &samples::exif(6))),
        ("b.png", samples::png(1602, 32, &[])),
        ("c.jpg", jpeg(1600, 32)),
        ("d.tif", samples::tiff(&[(2000, 32); 2], &pixels(2000, 32))),
        ("e.pdf", samples::scanned_pdf("", "", "/DCTDecode", &jpeg(3200, 1600))),
    ];
    let archive = archive_of("", &files);
    build(&archive);
    let expected = [
        ("a.jpg.jpg", (32, 4000), [BLUE, RED, WHITE, GREEN]),
        ("b.png.jpg", (1602, 32), CORNERS),
        ("d.tif.jpg", (2000, 32), CORNERS),
        ("d.tif/2.jpg", (2000, 32), CORNERS),
    ];
    assert_eq!(zoom_copies(&archive), expected.map(|(name, ..)| format!("pictures/zoom/{name}")));
    for (name, size, corners) in expected {
        assert_shows(&published(&archive, &format!("pictures/zoom/{name}")), size, corners);
    }
    assert_has(&archive.read("oaigen.lock"), &["pictures/zoom/d.tif/2.jpg"]);
}

#[test]
fn the_largest_copy_is_the_download_unless_the_master_is_published() {
    let archive = archive_of("", &[("a.jpeg", jpeg(2000, 32))]);
    for (settings, has_zoom, expected) in [
        ("originals: false\n", false, "pictures/large/a.jpeg.jpg"),
        ("", true, "pictures/zoom/a.jpeg.jpg"),
        ("zoom: no\n", false, "pictures/large/a.jpeg.jpg"),
        ("originals: false\nzoom: true\n", true, "pictures/zoom/a.jpeg.jpg"),
        ("originals: true\n", true, "pictures/zoom/a.jpeg.jpg"),
        ("originals: tif\n", true, "pictures/zoom/a.jpeg.jpg"),
        ("originals: [tif, .JPG]\n", true, "files/a.jpeg"),
    ] {
        archive.settings(settings);
        build(&archive);
        assert_eq!(download(&archive), expected, "{settings}");
        assert_eq!(zoom_copies(&archive).len(), usize::from(has_zoom), "{settings}");
    }
}

#[test]
fn originals_lists_endings_and_no_patterns() {
    let archive = archive_of("originals: ['*.tif']\n", &[]);
    assert_has(&archive.refused(&["build"]), &["oaigen.yaml", "`*.tif` is not the ending"]);
}

#[test]
fn a_huge_jpeg_is_whole_at_each_reduced_scale() {
    for times in [2, 5, 10] {
        let archive = archive_of("zoom: false\n", &[("a.jpg", jpeg(1600 * times, 32 * times))]);
        build(&archive);
        let copy = published(&archive, "pictures/large/a.jpg.jpg");
        assert_shows(&copy, (1600, 32), CORNERS);
    }
}
