//! What is published of the files in `static/`.

use std::io::Cursor;

use super::samples::{self, jpeg, photograph, tells_the_place, with_exif, with_segment};
use super::{archive_of, build, contains, published};
use crate::support::{Archive, assert_has};

fn with_static(settings: &str, files: &[(&str, Vec<u8>)]) -> Archive {
    let archive = archive_of(settings, &[("a.txt", b"A".to_vec())]);
    files.iter().for_each(|(name, file)| archive.write(&format!("static/{name}"), file));
    archive
}

#[test]
fn a_picture_keeps_only_what_is_needed_to_show_it() {
    let exif = samples::exif_with_position(b"SECRET");
    let profile = b"\xff\xe2\0\x19ICC_PROFILE\0\x01\x01a profile";
    let with_profile = [&jpeg(64, 32)[..2], profile, &jpeg(64, 32)[2..]].concat();
    let chunks = [
        (b"eXIf", exif.clone()),
        (b"gAMA", 45455u32.to_be_bytes().into()),
        (b"tEXt", b"Author\0SECRET".into()),
        (b"prVt", b"SECRET".into()),
    ];
    let files = [
        ("a.jpg", with_segment(&with_exif(&with_profile, &exif), b"Unknown\0SECRET")),
        ("b.png", samples::png(64, 32, &chunks)),
        ("c.webp", samples::webp(&[(b"EXIF", &exif), (b"XMP ", b"SECRET!")])),
    ];
    let files = files.map(|(name, file)| (name, [&file[..], b"SECRET"].concat()));
    let archive = with_static("keep_location: true\noriginals: [jpg]\n", &files);
    assert_eq!(build(&archive), "");
    let [a, b, c] = files.map(|(name, _)| published(&archive, name));
    assert!([&a, &b, &c].iter().all(|file| !contains(file, b"SECRET") && !tells_the_place(file)));

    assert!(contains(&a, profile) && a.ends_with(&jpeg(64, 32)[20..]));
    assert_eq!(libjpeg_turbo_rs::Decoder::new(&a).unwrap().exif_orientation(), Some(6));
    let turned = b"\x01\x12\0\x03\0\0\0\x01\0\x06";
    let mut pixels = vec![0; 64 * 32 * 3];
    let mut png = png::Decoder::new(Cursor::new(&b)).read_info().unwrap();
    png.next_frame(&mut pixels).unwrap();
    assert!(pixels == samples::pixels(64, 32) && png.info().gama_chunk.is_some());
    assert!(contains(png.info().exif_metadata.as_ref().unwrap(), turned));
    pixels.fill(0);
    let mut webp = image_webp::WebPDecoder::new(Cursor::new(&c)).unwrap();
    webp.read_image(&mut pixels).unwrap();
    assert!(pixels == samples::pixels(64, 32));
    assert_eq!(webp.icc_profile().unwrap().unwrap(), b"a profile");
    assert!(contains(&webp.exif_metadata().unwrap().unwrap(), turned));
}

#[test]
fn a_picture_that_cannot_be_parsed_or_has_a_position_that_stays_is_held_back() {
    let (whole, png, webp) = (jpeg(64, 32), samples::png(64, 32, &[]), samples::webp(&[]));
    let files = [
        ("stray.jpg", [&whole[..20], &[0], &whole[20..], &photograph()].concat()),
        ("cut.png", png[..png.len() - 20].to_vec()),
        ("cut.webp", webp[..webp.len() - 4].to_vec()),
        ("located.tif", samples::exif_with_position(b"")),
    ];
    let archive = with_static("", &files);
    let warnings = build(&archive);
    for (name, _) in files {
        assert_has(&warnings, &[&format!("{name} is not published")]);
        assert!(!archive.path(&format!("public/{name}")).exists());
    }
}

#[test]
fn other_files_are_copied_and_a_film_loses_its_position() {
    let copied = [("form.docx", b"PK\x03\x04 a form".to_vec()), ("logo.svg", b"<svg/>".to_vec())];
    let archive =
        with_static("", &[&copied[..], &[("tour.mp4", samples::located_film())]].concat());
    assert_eq!(build(&archive), "");
    copied.iter().for_each(|(name, file)| assert_eq!(published(&archive, name), *file));
    assert!(!tells_the_place(&published(&archive, "tour.mp4")));
}
