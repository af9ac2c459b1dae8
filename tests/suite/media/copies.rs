use libjpeg_turbo_rs::{PixelFormat, Subsampling};
use oaigen::media::Cache;

use super::samples::{self, BLUE, CORNERS, GREEN, RED, WHITE, assert_shows, jpeg};
use super::{archive_of, build, collection, offered, published};

#[test]
fn a_file_alone_gives_two_copies_that_are_never_enlarged() {
    let archive =
        archive_of("", &[("wide.jpg", jpeg(4000, 80)), ("small.png", samples::png(64, 32, &[]))]);
    assert_eq!(build(&archive), "");
    assert_shows(&published(&archive, "pictures/large/wide.jpg.jpg"), (1600, 32), CORNERS);
    assert_shows(&published(&archive, "pictures/large/small.png.jpg"), (64, 32), CORNERS);
    assert_shows(&published(&archive, "pictures/small/small.png.jpg"), (64, 32), CORNERS);
    let thumbnail = collection(&archive, Cache::ReadOnly).items.remove(1).thumbnail.unwrap();
    assert_eq!(thumbnail.url, "https://archive.example.org/pictures/small/wide.jpg.jpg");
    assert_eq!(thumbnail.pixels, Some((400, 8)));
}

#[test]
fn a_progressive_jpeg_gives_the_same_copy_as_a_baseline_one() {
    // Coarse steps, so that every scan is read.
    let mut random = fastrand::Rng::with_seed(1);
    let noise = Vec::from_iter((0..5603 * 19 * 3).map(|_| random.u8(..)));
    let baseline =
        libjpeg_turbo_rs::compress(&noise, 5603, 19, PixelFormat::Rgb, 70, Subsampling::S420)
            .unwrap();
    let progressive = libjpeg_turbo_rs::write_coefficients_progressive(
        &libjpeg_turbo_rs::read_coefficients(&baseline).unwrap(),
        None,
    );
    let archive = archive_of("", &[("a.jpg", baseline), ("b.jpg", progressive.unwrap())]);
    build(&archive);
    assert!(
        published(&archive, "pictures/large/a.jpg.jpg")
            == published(&archive, "pictures/large/b.jpg.jpg")
    );
}

#[test]
fn every_orientation_comes_out_upright() {
    let upright = [
        [RED, GREEN, BLUE, WHITE],
        [GREEN, RED, WHITE, BLUE],
        [WHITE, BLUE, GREEN, RED],
        [BLUE, WHITE, RED, GREEN],
        [RED, BLUE, GREEN, WHITE],
        [BLUE, RED, WHITE, GREEN],
        [WHITE, GREEN, BLUE, RED],
        [GREEN, WHITE, RED, BLUE],
    ];
    let names = Vec::from_iter((1..=8).map(|number| format!("o{number}.jpg")));
    let turned = |number| samples::with_exif(&jpeg(64, 32), &samples::exif(number));
    let archive = archive_of(
        "",
        &Vec::from_iter(names.iter().zip(1..).map(|(name, number)| (&**name, turned(number)))),
    );
    build(&archive);
    for (index, (name, corners)) in names.iter().zip(upright).enumerate() {
        let size = if index < 4 { (64, 32) } else { (32, 64) };
        assert_shows(&published(&archive, &format!("pictures/large/{name}.jpg")), size, corners);
    }
}

#[test]
fn a_scanned_page_is_turned_and_keeps_what_is_drawn_over_it() {
    let scan = |entries, over| samples::scanned_pdf(entries, over, "/DCTDecode", &jpeg(64, 32));
    let archive = archive_of(
        "",
        &[("turned.pdf", scan("/Rotate 90", "")), ("redacted.pdf", scan("", "0 16 32 16 re f"))],
    );
    build(&archive);
    assert_shows(
        &published(&archive, "pictures/large/turned.pdf.jpg"),
        (32, 64),
        [BLUE, RED, WHITE, GREEN],
    );
    assert_shows(
        &published(&archive, "pictures/small/redacted.pdf.jpg"),
        (400, 200),
        [[0; 3], GREEN, BLUE, WHITE],
    );
}

#[test]
fn without_originals_only_the_masters_stay_behind() {
    let book = samples::tiff(&[(64, 32); 2], &samples::pixels(64, 32));
    let letter = samples::scanned_pdf("", "", "/DCTDecode", &jpeg(64, 32));
    let archive =
        archive_of("", &[("book.tif", book), ("letter.pdf", letter), ("song.mp3", vec![0; 9])]);
    build(&archive);
    let copies = ["book.tif.jpg", "book.tif/2.jpg", "letter.pdf.jpg"];
    let copies =
        ["large", "small"].map(|size| copies.map(|name| format!("pictures/{size}/{name}")));
    assert_eq!(
        offered(&archive),
        [&["files/letter.pdf".into(), "files/song.mp3".into()], copies.as_flattened()].concat()
    );
    let book = collection(&archive, Cache::ReadOnly).items.remove(0).files.into_vec().remove(0);
    assert_eq!(book.url, "https://archive.example.org/pictures/large/book.tif.jpg");
    assert_eq!((book.media_type, book.pages.len()), (Some("image/jpeg"), 2));
}

#[test]
fn an_own_thumbnail_wins_and_is_made_small() {
    let archive = archive_of("", &[("a.jpg", jpeg(64, 32))]);
    archive.write("files/small.png", samples::png(64, 32, &[]));
    archive.write("files/large.png", samples::png(800, 64, &[]));
    archive.write("files/master.tif", samples::tiff(&[(64, 32)], &samples::pixels(64, 32)));
    for (own, address) in [
        ("small.png", "pictures/small/small.png.jpg"),
        ("large.png", "pictures/small/large.png.jpg"),
        ("master.tif", "pictures/small/master.tif.jpg"),
    ] {
        archive.write("items/a.yaml", format!("title: A\nfile: a.jpg\nthumbnail: {own}\n"));
        build(&archive);
        let thumbnail = collection(&archive, Cache::ReadOnly).items.remove(0).thumbnail.unwrap();
        assert_eq!(thumbnail.path.unwrap(), address);
        assert_eq!(
            offered(&archive).into_iter().filter(|path| path.contains(own)).collect::<Vec<_>>(),
            [address]
        );
    }
}

#[test]
fn the_content_tells_the_media_type_of_a_misnamed_picture() {
    let archive = archive_of("originals: [jpg]\n", &[("a.jpg", samples::png(64, 32, &[]))]);
    let file = collection(&archive, Cache::ReadOnly).items.remove(0).files.into_vec().remove(0);
    assert_eq!((file.media_type, file.pages.len()), (Some("image/png"), 1));
}

#[test]
fn a_master_is_known_without_its_extension() {
    let archive = archive_of("", &[("scan", jpeg(64, 32))]);
    build(&archive);
    assert_eq!(offered(&archive), ["pictures/large/scan.jpg", "pictures/small/scan.jpg"]);
}
