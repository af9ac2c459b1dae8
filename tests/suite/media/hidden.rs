use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::samples::{self, LATITUDE, jpeg, mp4, mp4_box, with_exif, with_segment, xmp};
use super::{archive_of, build, contains, offered, published};
use crate::support::assert_has;

const PLACE: &str = "+48.8578+002.2970/";

fn photograph() -> Vec<u8> {
    with_exif(&jpeg(64, 32), &samples::exif_with_position(b"\xff\xd8 before the crop"))
}

fn with_makers_note() -> Vec<u8> {
    let note = samples::directory(&[[37500, 7, PLACE.len() as u32, 26]], 0);
    [b"II*\0\x08\0\0\0", &note[..], PLACE.as_bytes()].concat()
}

/// A camcorder's notes in a frame of AVCHD.
fn avchd(notes: &[u8]) -> Vec<u8> {
    let name = b"\x17\xee\x8c\x60\xf8\x4d\x11\xd9\x8c\xd6\x08\0\x20\x0c\x9a\x66MDPM";
    [&b"\0\0\0\0G\0\0\x01\x06\x05\x40"[..], name, b"\x05\x18\x02\x20\x12\x05", notes].concat()
}

fn tells_the_place(file: &[u8]) -> bool {
    contains(file, &samples::numbers(&LATITUDE)) || contains(file, b"48.8578")
}

#[test]
fn a_photograph_loses_its_position_and_preview_and_nothing_else() {
    let archive = archive_of("", &[("a.jpg", photograph())]);
    archive.write("static/logo.jpg", photograph());
    build(&archive);
    for path in ["files/a.jpg", "logo.jpg"] {
        let file = published(&archive, path);
        assert!(!tells_the_place(&file) && !contains(&file, b"before the crop"));
        assert!(file.ends_with(&jpeg(64, 32)[2..]));
        assert_eq!(libjpeg_turbo_rs::Decoder::new(&file).unwrap().exif_orientation(), Some(6));
    }
    assert_eq!(archive.files()["files/a.jpg"], photograph());

    archive.settings("keep_location: true\n");
    build(&archive);
    let file = published(&archive, "files/a.jpg");
    assert!(tells_the_place(&file) && !contains(&file, b"before the crop"));
}

#[test]
fn keep_location_publishes_what_may_hold_a_place_byte_for_byte() {
    let in_xmp = with_segment(&jpeg(64, 32), &xmp(r#"exif:GPSLatitude="48.8578N""#, ""));
    let files = [
        ("a.jpg", in_xmp),
        ("b.jpg", with_exif(&jpeg(64, 32), &with_makers_note())),
        ("c.mp4", mp4(&mp4_box(b"udta", &mp4_box(b"\xa9xyz", PLACE.as_bytes())))),
        ("d.7z", b"7z\xbc\xaf\x27\x1c and more".to_vec()),
    ];
    let archive = archive_of("keep_location: true\n", &files);
    build(&archive);
    for (name, bytes) in files {
        assert_eq!(published(&archive, &format!("files/{name}")), bytes, "{name}");
    }
}

#[test]
fn a_position_is_removed_wherever_it_stands() {
    let in_xmp = xmp(
        r#"dc:x="kept" exif:GPSLatitude="48.8578N""#,
        "<drone:Longitude>48.8578</drone:Longitude>",
    );
    let (first, rest) = in_xmp.split_at(memchr::memmem::find(&in_xmp, b"itude").unwrap());
    let extension =
        |part| [b"http://ns.adobe.com/xmp/extension/\0", &[b'0'; 40][..], part].concat();
    let android = mp4(&mp4_box(b"udta", &mp4_box(b"\xa9xyz", PLACE.as_bytes())));
    let keys = [
        &[0; 8][..],
        &mp4_box(b"mdta", b"make"),
        &mp4_box(b"mdta", b"com.apple.quicktime.location.ISO6709"),
    ];
    let items = [mp4_box(&[0, 0, 0, 1], b"kept"), mp4_box(&[0, 0, 0, 2], PLACE.as_bytes())];
    let iphone = [mp4_box(b"keys", &keys.concat()), mp4_box(b"ilst", &items.concat())];
    let files = [
        ("xmp.jpg", with_segment(&jpeg(64, 32), &in_xmp)),
        (
            "split.jpg",
            with_segment(&with_segment(&jpeg(64, 32), &extension(rest)), &extension(first)),
        ),
        ("second.jpg", [jpeg(64, 32), photograph()].concat()),
        ("motion.jpg", [jpeg(64, 32), android.clone()].concat()),
        ("chunk.png", samples::png(64, 32, &[(b"eXIf", samples::exif_with_position(b""))])),
        ("scan.pdf", samples::scanned_pdf("", "", "/DCTDecode", &photograph())),
        ("note.jpg", with_exif(&jpeg(64, 32), &with_makers_note())),
        ("camera.mov", mp4(&mp4_box(b"udta", &mp4_box(b"NCDT", PLACE.as_bytes())))),
        ("android.mp4", android),
        ("iphone.mov", mp4(&mp4_box(b"meta", &iphone.concat()))),
    ];
    let archive = archive_of("", &files);
    assert_eq!(build(&archive), "");
    let cleaned = files.map(|(name, original)| {
        let file = published(&archive, &format!("files/{name}"));
        assert!(tells_the_place(&original) && !tells_the_place(&file), "{name}");
        assert_eq!(
            (file.len(), contains(&file, b"kept")),
            (original.len(), contains(&original, b"kept")),
            "{name}"
        );
        (name, file)
    });
    assert_eq!(build(&archive_of("", &cleaned)), "", "cleaning has damaged a file");
}

#[test]
fn a_compressed_text_with_a_position_leaves_a_png() {
    let packed = samples::deflated(&xmp(r#"exif:GPSLatitude="48.8578N""#, ""));
    let archive = archive_of(
        "",
        &[("a.png", samples::png(64, 32, &[(b"zTXt", [b"XML\0\0", &packed[..]].concat())]))],
    );
    build(&archive);
    assert!(!contains(&published(&archive, "files/a.png"), &packed));
}

#[test]
fn a_photograph_inside_a_drawing_loses_its_position() {
    let digits = BASE64_STANDARD.encode(photograph());
    let drawing = format!(
        r#"<svg><image href="data:image/jpeg;base64,{}&#10;{}"/></svg>"#,
        &digits[..76],
        &digits[76..]
    );
    let archive = archive_of("", &[("a.svg", drawing.into()), ("b.jpg", photograph())]);
    build(&archive);
    let cleaned = BASE64_STANDARD.encode(published(&archive, "files/b.jpg"));
    assert_has(&archive.read("public/files/a.svg").replace("&#10;", ""), &[&cleaned]);
}

#[test]
fn a_photograph_in_an_email_loses_its_position_and_the_text_after_it_stays() {
    let mut padded = photograph();
    padded.resize(padded.len().next_multiple_of(3), 0);
    let email = |photograph: &[u8]| {
        let (digits, after) = (BASE64_STANDARD.encode(photograph), "From Ada ".repeat(20));
        format!("Content-Transfer-Encoding: base64\r\n\r\n{digits}\r\n\r\n{after}")
    };
    let archive = archive_of("", &[("a.mbox", email(&padded).into()), ("b.jpg", padded)]);
    build(&archive);
    let cleaned = published(&archive, "files/b.jpg");
    assert!(!tells_the_place(&cleaned));
    assert_eq!(archive.read("public/files/a.mbox"), email(&cleaned));
}

#[test]
fn what_cannot_be_cleaned_is_not_published_as_it_is() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("word/media/a.jpg", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(&photograph()).unwrap();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&[vec![0; 512], photograph()].concat()).unwrap();
    let track = mp4_box(b"stsd", &[&[0; 8][..], &mp4_box(b"gpmd", b"")].concat());
    let files = [
        ("report.docx", zip.finish().unwrap().into_inner()),
        ("tape.mts", avchd(b"\xb1N\0\0\x03\0\xb2\0\x30\0\x01\xb3\0\x33\0\x01\xb4\0\x1c\0\x01")),
        ("album.tar.gz", gzip.finish().unwrap()),
        ("album2.7z", b"7z\xbc\xaf\x27\x1c\0\x04".to_vec()),
        ("raw.orf", [b"IIRO", &with_makers_note()[4..]].concat()),
        ("helmet.mp4", mp4(&mp4_box(b"trak", &track))),
        ("walk.webm", [b"\x1a\x45\xdf\xa3 LOCATION\x44\x87\x92", PLACE.as_bytes()].concat()),
        (
            "packed.pdf",
            samples::scanned_pdf(
                "",
                "",
                "/FlateDecode/DCTDecode",
                &samples::deflated(&photograph()),
            ),
        ),
    ];
    let archive = archive_of("", &files);
    let warnings = build(&archive);
    for (name, _) in files {
        assert_has(&warnings, &[&format!("files/{name} is not published")]);
    }
    assert_eq!(
        offered(&archive),
        ["pictures/large/packed.pdf.jpg", "pictures/small/packed.pdf.jpg"]
    );
}

#[test]
fn a_file_without_a_position_of_its_own_is_published_byte_for_byte() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut noise = Vec::from_iter((0..900_000).map(|_| random.u8(..)));
    noise.chunks_exact_mut(9000).for_each(|part| part[..8].copy_from_slice(b"II*\0\x08\0\0\0"));
    let files = [
        ("noise.wav", noise),
        ("tape.mts", avchd(b"")),
        ("titled.mp4", mp4(&mp4_box(b"udta", &mp4_box(b"\xa9nam", b"The mill")))),
        ("plain.jpg", with_segment(&jpeg(64, 32), &xmp(r#"exif:GPSVersionID="2.2""#, ""))),
        ("places.rdf", br#"<rdf:RDF><a geo:latitude="48.8578"/></rdf:RDF>"#.to_vec()),
        ("diary.txt", format!("Our location was {PLACE}").into()),
    ];
    let archive = archive_of("", &files);
    build(&archive);
    for (name, original) in files {
        assert!(published(&archive, &format!("files/{name}")) == original, "{name}");
    }
}

#[test]
fn a_position_is_found_behind_a_flood_of_what_looks_like_metadata() {
    let flood = "adobe:ns:meta <rdf:RDF <a:gps a:gps='1'/> ;base64,".repeat(5_000);
    let file = [flood.as_bytes(), &xmp(r#"exif:GPSLatitude="48.8578N""#, "")].concat();
    let archive = archive_of("", &[("a.dat", file)]);
    assert_eq!(build(&archive), "");
    assert!(!tells_the_place(&published(&archive, "files/a.dat")));
}
