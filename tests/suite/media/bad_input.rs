use libjpeg_turbo_rs::{PixelFormat, Subsampling};
use oaigen::media::Cache;

use super::samples::{self, CORNERS, assert_shows, jpeg, pixels, tiff};
use super::{archive_of, build, collection, offered, published};
use crate::support::assert_has;

fn progressive_jpeg(width: usize, height: usize) -> Vec<u8> {
    let (pixels, format) = (pixels(width, height), PixelFormat::Rgb);
    libjpeg_turbo_rs::compress_progressive(&pixels, width, height, format, 90, Subsampling::S420)
        .unwrap()
}

fn claiming_size(mut progressive: Vec<u8>, side: u16) -> Vec<u8> {
    let frame = memchr::memmem::find(&progressive, b"\xff\xc2").unwrap();
    progressive[frame + 5..][..4].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
    progressive
}

fn one_of_each() -> [(&'static str, Vec<u8>); 7] {
    [
        ("a.jpg", samples::with_exif(&jpeg(256, 128), &samples::exif_with_position(b""))),
        ("b.png", samples::png(64, 32, &[])),
        ("c.tif", tiff(&[(8, 4); 2], &pixels(8, 4))),
        ("d.pdf", samples::scanned_pdf("", "", "/DCTDecode", &jpeg(64, 32))),
        ("e.jpg", jpeg(3200, 16)),
        ("f.jpg", progressive_jpeg(256, 128)),
        ("g.jpg", progressive_jpeg(8000, 16)),
    ]
}

#[test]
fn a_file_that_is_cut_short_is_named_with_its_item_and_gets_no_picture() {
    let files = one_of_each().map(|(name, whole)| (name, whole[..whole.len() * 4 / 5].to_vec()));
    let archive = archive_of("", &files);
    let warnings = build(&archive);
    for (name, _) in &files {
        let outcome = if name.ends_with(".pdf") { " is not published" } else { "" };
        let cause = format!("files/{name}{outcome}: it is damaged or cut short");
        assert_has(&warnings, &[&cause, &format!("items/{}.yaml:2", &name[..1])]);
    }
    assert_eq!(offered(&archive), [""; 0]);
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
fn changed_bytes_make_no_decoder_panic() {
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
    assert!(warnings.contains("damaged") && !warnings.contains("the decoder fails"), "{warnings}");
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_decoded() {
    let files = [
        ("huge.jpg", claiming_size(progressive_jpeg(64, 32), 24_000)),
        ("wide.tif", tiff(&[(60_000, 60_000)], b"")),
        ("long.tif", tiff(&[(2, 2); 2001], b"")),
        ("both.tif", tiff(&[(20_000, 20_000); 60], b"")),
    ];
    assert_has(
        &build(&archive_of("", &files)),
        &[
            "more than 1 GB of memory",
            "60000 by 60000 pixels",
            "more than 2000 pages",
            "more than 20 billion pixels",
        ],
    );
}

#[test]
fn files_in_an_unknown_format_get_one_notice() {
    let heic = |number: u8| samples::mp4_box(b"ftyp", &[b'h', b'e', b'i', b'c', number]);
    let general_brand_first = samples::mp4_box(b"ftyp", b"mif1\0\0\0\0mif1heic");
    let files = [("a.heic", heic(1)), ("b.jpg", heic(2)), ("c.heic", general_brand_first)];
    let archive = archive_of("", &files);
    let warnings = build(&archive);
    assert_has(&warnings, &["files/a.heic: it is in the format HEIC", "2 more files"]);
    assert_eq!(warnings.matches("no picture").count(), 1);
}

#[test]
fn a_whole_heic_is_named_as_one_whatever_brands_it_lists() {
    let with_brands = |brands: &[u8]| {
        [samples::mp4_box(b"ftyp", brands), samples::mp4_box(b"mdat", b"heic pixels")].concat()
    };
    for (name, brands, format) in [
        ("a.heic", &b"mif1\0\0\0\0mif1MiHBMiHEMiPrmiafheic"[..], "HEIC"),
        ("a.jpg", b"miaf\0\0\0\0mif1MiHBMiHEMiPrmiafheix", "HEIC"),
        ("a.heic", b"mif1\0\0\0\0mif1miaf", "HEIC"),
        ("a.avif", b"mif1\0\0\0\0mif1avif", "AVIF"),
    ] {
        let warnings = build(&archive_of("", &[(name, with_brands(brands))]));
        assert_has(&warnings, &[&format!("files/{name}: it is in the format {format}")]);
    }
}

#[test]
fn an_avif_that_is_named_as_a_jpeg_is_not_called_damaged() {
    let avif = samples::mp4_box(b"ftyp", b"avif\0\0\0\0mif1avif");
    let warnings = build(&archive_of("", &[("a.jpg", avif)]));
    assert_has(&warnings, &["files/a.jpg: it is not in the format that its name says"]);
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

#[test]
fn rare_and_untidy_files_give_their_pictures() {
    let (colours, plain) = (pixels(64, 32), jpeg(64, 32));
    let encoder = || libjpeg_turbo_rs::Encoder::new(&colours, 64, 32, PixelFormat::Rgb).quality(90);
    let before = |marker: &[u8], stray: &[u8]| {
        let (head, tail) = plain.split_at(memchr::memmem::rfind(&plain, marker).unwrap());
        [head, stray, tail].concat()
    };
    let files = [
        (
            "fine-colour.jpg",
            encoder().sampling_factors(vec![(1, 1), (2, 2), (2, 2)]).encode().unwrap(),
        ),
        ("arithmetic.jpg", encoder().arithmetic(true).encode().unwrap()),
        ("lossless.jpg", encoder().lossless(true).encode().unwrap()),
        ("stray-in-headers.jpg", before(b"\xff\xc4", b"stray bytes")),
        ("stray-at-end.jpg", before(b"\xff\xd9", b"some stray bytes")),
        ("padded.jpg", [&plain[..], &[0; 100]].concat()),
        ("no-end-marker.jpg", plain[..plain.len() - 2].to_vec()),
        ("twelve-bits.tif", twelve_bits_in_sixteen(&colours)),
    ];
    let archive = archive_of("", &files);
    assert_eq!(build(&archive), "");
    for (name, _) in files {
        assert_shows(
            &published(&archive, &format!("pictures/large/{name}.jpg")),
            (64, 32),
            CORNERS,
        );
    }
}

/// Each of these widths is decoded in another way: row by row, or at a quarter or an eighth.
#[test]
fn a_large_jpeg_whose_colour_is_finer_than_its_brightness_gives_its_picture() {
    for width in [3200, 8000, 16_000] {
        let (colours, height) = (pixels(width, width / 50), width / 50);
        let encoder = libjpeg_turbo_rs::Encoder::new(&colours, width, height, PixelFormat::Rgb);
        let file = encoder.quality(90).sampling_factors(vec![(1, 1), (2, 2), (2, 2)]).encode();
        let archive = archive_of("", &[("a.jpg", file.unwrap())]);
        assert_eq!(build(&archive), "");
        assert_shows(&published(&archive, "pictures/large/a.jpg.jpg"), (1600, 32), CORNERS);
    }
}

fn twelve_bits_in_sixteen(colours: &[u8]) -> Vec<u8> {
    let strip =
        Vec::from_iter(colours.iter().flat_map(|level| (u16::from(*level) << 4).to_le_bytes()));
    let length = strip.len() as u32;
    let tags =
        [(256, 64), (257, 32), (258, 16), (262, 2), (273, 8), (277, 3), (279, length), (281, 4095)];
    let directory = samples::directory(&tags.map(|(tag, value)| [tag, 4, 1, value]), 0);
    [b"II*\0", &samples::numbers(&[8 + length])[..], &strip, &directory].concat()
}
