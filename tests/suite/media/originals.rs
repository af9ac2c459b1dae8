//! Masters and other kinds of file stay behind, unless `originals` lists their endings.

use std::io::Write;

use super::samples::{self, jpeg, mp4_box, photograph, with_exif, with_segment, xmp};
use super::{archive_of, build, contains, offered, published};
use crate::support::assert_has;

fn word_file(text: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(zip, "<w:del><w:delText>{text}</w:delText></w:del>").unwrap();
    zip.finish().unwrap().into_inner()
}

fn jpeg_xl(kind: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [mp4_box(b"JXL ", b"\r\n\x87\n"), mp4_box(kind, content)].concat()
}

/// Transparent all over, with the old colours still in it.
fn erased_png() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 64, 32);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = samples::pixels(64, 32);
    let erased = pixels.chunks(3).flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 0]);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(erased)).unwrap();
    file
}

#[test]
fn of_a_picture_only_copies_of_its_pixels_are_published() {
    let (cropped, uncropped) = (jpeg(64, 32), jpeg(128, 128));
    let stray_byte = [&cropped[..20], &[0], &cropped[20..]].concat();
    let owner = [b"II*\0\x08\0\0\0", &samples::directory(&[[42032, 2, 7, 26]], 0)[..], b"SECRET\0"];
    let files = [
        ("stray.jpg", [stray_byte, uncropped.clone()].concat()),
        ("appended.webp", [samples::webp(&[]), uncropped.clone()].concat()),
        ("erased.png", erased_png()),
        ("located.jxl", jpeg_xl(b"Exif", &samples::exif_with_position(b"SECRET"))),
        ("owner.jpg", with_exif(&cropped, &owner.concat())),
        (
            "street.jpg",
            with_segment(
                &cropped,
                b"Photoshop 3.0\08BIM\x04\x04\0\0\0\0\0\x0b\x1c\x02\x5c\0\x06SECRET",
            ),
        ),
        ("misnamed.txt", photograph()),
    ];
    let archive = archive_of("", &files);
    assert_has(&build(&archive), &["files/misnamed.txt is not published"]);
    for path in offered(&archive) {
        let copy = published(&archive, &path);
        assert!(path.starts_with("pictures/"), "{path}");
        assert!(!contains(&copy, b"SECRET") && !contains(&copy, &uncropped), "{path}");
    }
    let white = [samples::WHITE; 4];
    samples::assert_shows(&published(&archive, "pictures/large/erased.png.jpg"), (64, 32), white);
}

#[test]
fn nothing_is_published_of_a_picture_that_cannot_be_copied() {
    for settings in ["", "originals: false\n"] {
        let archive = archive_of(settings, &[("big.bmp", [&b"BM"[..], &[9; 5000]].concat())]);
        archive.write("items/big.yaml", "title: Big\nfile: big.bmp\nthumbnail: big.bmp\n");
        assert_has(&build(&archive), &["nothing of it is published", "`originals: [bmp]`"]);
        assert_eq!(offered(&archive), [""; 0]);
    }
}

#[test]
fn another_kind_of_file_is_held_back_with_one_warning_until_it_is_listed() {
    let files = [
        ("a.docx", word_file("Ann")),
        ("b.DOCX", word_file("Bob")),
        ("c.svg", b"<svg/>".to_vec()),
        ("d.txt", word_file("Renamed")),
    ];
    let archive = archive_of("originals: [tif]\n", &files);
    let warnings = build(&archive);
    assert_has(&warnings, &["files/a.docx is not published", "1 more file", "[tif, svg]"]);
    assert_eq!(warnings.matches("`originals: [tif, docx]`").count(), 1);
    assert_eq!(offered(&archive), [""; 0]);

    archive.settings("originals: [docx]\n");
    assert!(!build(&archive).contains("a.docx"));
    assert_eq!(offered(&archive), ["files/a.docx", "files/b.DOCX"]);
    assert_eq!(published(&archive, "files/a.docx"), files[0].1);
}

#[test]
fn a_transcript_is_published_only_if_it_is_text() {
    let archive = archive_of("", &[("a.mp3", vec![0; 9])]);
    for (name, content, is_published) in [
        ("words.xml", b"<TEI/>".to_vec(), true),
        ("words.docx", word_file("Ann"), false),
        ("words.jpg", jpeg(64, 32), false),
    ] {
        archive.write(&format!("files/{name}"), content);
        archive.write(
            "items/a.yaml",
            format!("title: A\nfile: {{value: a.mp3, transcript: {name}}}\n"),
        );
        assert_eq!(build(&archive).contains("is not published"), !is_published, "{name}");
        assert_eq!(offered(&archive).contains(&format!("files/{name}")), is_published, "{name}");
    }
}

#[test]
fn a_listed_master_goes_out_byte_for_byte_unless_it_has_a_position() {
    let in_xmp = xmp(r#"exif:GPSLatitude="48.8578N""#, "");
    let packed = [b"XML\0\0", &samples::deflated(&in_xmp)[..]].concat();
    let located = [
        ("exif.jpg", photograph()),
        ("xmp.jpg", with_segment(&jpeg(64, 32), &in_xmp)),
        ("motion.jpg", [jpeg(64, 32), samples::located_film()].concat()),
        ("packed.png", samples::png(64, 32, &[(b"zTXt", packed)])),
        ("plain.jxl", jpeg_xl(b"Exif", &samples::exif_with_position(b""))),
        ("brotli.jxl", jpeg_xl(b"brob", b"Exif\x1b\x1f\0")),
        ("raw.orf", [b"IIRO", &samples::exif_with_position(b"")[4..]].concat()),
        ("film.mp4", samples::located_film()),
    ];
    let whole = ("whole.jpeg", [with_exif(&jpeg(64, 32), &samples::exif(6)), jpeg(8, 8)].concat());
    let (files, list) =
        ([&located[..], &[whole]].concat(), "originals: [jpg, png, jxl, orf, mp4]\n");
    let archive = archive_of("", &files);
    build(&archive);
    archive.settings(list);
    let warnings = build(&archive);
    for (name, _) in located {
        assert_has(&warnings, &[&format!("files/{name} is not published")]);
    }
    let paths = offered(&archive);
    assert_eq!(
        Vec::from_iter(paths.iter().filter(|it| it.starts_with("files/"))),
        ["files/whole.jpeg"]
    );
    assert!(paths.contains(&"pictures/large/exif.jpg.jpg".into()));

    archive.settings(&format!("{list}keep_location: true\n"));
    build(&archive);
    for (name, file) in files {
        assert!(published(&archive, &format!("files/{name}")) == file, "{name}");
    }
}

#[test]
fn the_older_settings_publish_no_master_and_a_warning_shows_the_list() {
    let files = [("a.jpg", jpeg(64, 32)), ("b.png", samples::png(64, 32, &[]))];
    for settings in
        ["originals: true\n", "pictures: false\n", "pictures: false\noriginals: false\n"]
    {
        let archive = archive_of(settings, &files);
        assert_has(&build(&archive), &["oaigen.yaml:", "`originals: [jpg, png]`"]);
        assert!(offered(&archive).iter().all(|path| path.starts_with("pictures/")));
        archive.settings("pictures: false\noriginals: [jpg, png]\n");
        assert_eq!(build(&archive), "");
        assert_eq!(offered(&archive), ["files/a.jpg", "files/b.png"]);
    }
}

#[test]
fn a_master_that_leaves_the_site_is_noted_in_the_ledger() {
    let archive = archive_of("originals: [jpg]\n", &[("a.jpg", jpeg(64, 32))]);
    build(&archive);
    archive.settings("");
    build(&archive);
    assert!(!archive.path("public/files/a.jpg").exists());
    let ledger = archive.read("oaigen.lock");
    let noted = ledger.lines().filter(|line| line.contains("files/a.jpg"));
    assert_eq!(Vec::from_iter(noted.map(|line| line.split(' ').next().unwrap())), ["unchecked"]);
}
