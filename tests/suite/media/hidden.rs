//! Positions and previews in the PDFs, films and recordings that are published by default.

use super::samples::{self, PLACE, jpeg, mp4, mp4_box, photograph, tells_the_place, xmp};
use super::{archive_of, build, contains, offered, published};
use crate::support::assert_has;

fn pdf_of(photograph: &[u8]) -> Vec<u8> {
    samples::scanned_pdf("", "", "/DCTDecode", photograph)
}

fn pdf_with(entries: &str, data: &[u8]) -> Vec<u8> {
    samples::pdf("", "", samples::stream(entries, data))
}

/// A camcorder's metadata in a frame of AVCHD.
fn avchd(notes: &[u8]) -> Vec<u8> {
    let packets = [&b"\0\0\0\0G"[..], &[0; 187]].concat().repeat(4);
    let name = b"\x17\xee\x8c\x60\xf8\x4d\x11\xd9\x8c\xd6\x08\0\x20\x0c\x9a\x66MDPM";
    [&packets[..], b"\0\0\0\0G\0\0\x01\x06\x05\x40", name, b"\x05\x18\x02\x20\x12\x05", notes]
        .concat()
}

#[test]
fn a_position_is_removed_wherever_it_stands_unless_it_is_to_be_kept() {
    let in_xmp = xmp(
        r#"dc:x="kept" exif:GPSLatitude="48.8578N""#,
        "<drone:Longitude>48.8578</drone:Longitude>",
    );
    let (first, rest) = in_xmp.split_at(memchr::memmem::find(&in_xmp, b"itude").unwrap());
    let with_part = |jpeg: &[u8], part: &[u8]| {
        let name = b"http://ns.adobe.com/xmp/extension/\0";
        samples::with_segment(jpeg, &[name, &[b'0'; 40][..], part].concat())
    };
    let keys = [
        &[0; 8][..],
        &mp4_box(b"mdta", b"make"),
        &mp4_box(b"mdta", b"com.apple.quicktime.location.ISO6709"),
    ];
    let items = [mp4_box(&[0, 0, 0, 1], b"kept"), mp4_box(&[0, 0, 0, 2], PLACE.as_bytes())];
    let iphone = [mp4_box(b"keys", &keys.concat()), mp4_box(b"ilst", &items.concat())];
    let flood = "adobe:ns:meta <rdf:RDF <a:gps a:gps='1'/>".repeat(5_000);
    let files = [
        ("xmp.pdf", pdf_with("/Type/Metadata", &in_xmp)),
        ("flood.pdf", pdf_with("", &[flood.as_bytes(), &in_xmp].concat())),
        ("split.pdf", pdf_of(&with_part(&with_part(&jpeg(64, 32), rest), first))),
        ("exif.pdf", pdf_of(&samples::with_exif(&jpeg(64, 32), &samples::exif_with_position(b"")))),
        ("camera.mov", mp4(&mp4_box(b"udta", &mp4_box(b"NCDT", PLACE.as_bytes())))),
        ("android.mp4", samples::located_film()),
        ("iphone.mov", mp4(&mp4_box(b"meta", &iphone.concat()))),
    ];
    let (archive, located) = (archive_of("", &files), archive_of("keep_location: true\n", &files));
    assert_eq!(build(&archive) + &build(&located), "");
    let cleaned = files.map(|(name, original)| {
        let file = published(&archive, &format!("files/{name}"));
        assert!(tells_the_place(&original) && !tells_the_place(&file), "{name}");
        assert_eq!(
            (file.len(), contains(&file, b"kept")),
            (original.len(), contains(&original, b"kept")),
            "{name}"
        );
        assert!(published(&located, &format!("files/{name}")) == original, "{name}");
        (name, file)
    });
    assert_eq!(build(&archive_of("", &cleaned)), "", "cleaning has damaged a file");
}

#[test]
fn a_pdf_loses_its_previews_whatever_the_settings() {
    let files = [
        ("page.pdf", samples::pdf("/Thumb 5 0 R", "", samples::stream("", b"before the crop"))),
        ("photograph.pdf", pdf_of(&photograph())),
        ("xmp.pdf", pdf_with("", &xmp("", "<xmpGImg:image>before the crop</xmpGImg:image>"))),
    ];
    for settings in ["", "keep_location: true\n"] {
        let archive = archive_of(settings, &files);
        assert_eq!(build(&archive), "");
        let cleaned =
            files.clone().map(|(name, _)| (name, published(&archive, &format!("files/{name}"))));
        let again = archive_of("", &cleaned);
        assert_eq!(build(&again), "", "cleaning has damaged a file");
        for (name, file) in cleaned {
            assert!(!contains(&file, b"before the crop"), "{name}");
            let copy = format!("pictures/small/{name}.jpg");
            assert!(published(&again, &copy) == published(&archive, &copy), "{name}");
        }
    }
}

#[test]
fn a_position_that_cannot_be_removed_holds_the_file_back() {
    let track = mp4_box(b"stsd", &[&[0; 8][..], &mp4_box(b"gpmd", b"")].concat());
    let packed = samples::deflated(&photograph());
    let files = [
        ("tape.mts", avchd(b"\xb1N\0\0\x03\0\xb2\0\x30\0\x01\xb3\0\x33\0\x01\xb4\0\x1c\0\x01")),
        ("helmet.mp4", mp4(&mp4_box(b"trak", &track))),
        ("walk.webm", [b"\x1a\x45\xdf\xa3 LOCATION\x44\x87\x92", PLACE.as_bytes()].concat()),
        ("memo.m4a", samples::located_film()),
        ("birds.wav", b"RIFF\0\0\0\0WAVEiXML<LOCATION_GPS>48.8578, 2.297".to_vec()),
        ("packed.pdf", samples::scanned_pdf("", "", "/FlateDecode/DCTDecode", &packed)),
        ("attached.pdf", pdf_with("/Type/EmbeddedFile", b"PK\x03\x04 and more")),
    ];
    let archive = archive_of("pictures: false\n", &files);
    let warnings = build(&archive);
    for (name, _) in &files {
        assert_has(&warnings, &[&format!("files/{name} is not published"), "keep_location: true"]);
    }
    assert_eq!(offered(&archive), [""; 0]);
    archive.settings("pictures: false\nkeep_location: true\n");
    assert_eq!((&*build(&archive), offered(&archive).len()), ("", files.len()));
}

#[test]
fn a_pdf_or_film_that_cannot_be_parsed_is_held_back_until_it_is_listed() {
    let (pdf, film) = (pdf_of(&jpeg(64, 32)), mp4(&mp4_box(b"mvhd", &[0; 100])));
    let files = [
        ("cut.pdf", pdf[..pdf.len() - 60].to_vec()),
        ("empty.pdf", b"%PDF-1.4\n%%EOF\n".to_vec()),
        ("other.pdf", b"<html>Not found".to_vec()),
        ("short.mp4", film[..film.len() - 20].to_vec()),
        ("appended.mp4", [film, jpeg(64, 32)].concat()),
        ("unknown.mp4", vec![7; 99]),
    ];
    for settings in ["", "keep_location: true\npictures: false\n"] {
        let archive = archive_of(settings, &files);
        let warnings = build(&archive);
        for (name, _) in &files {
            assert_has(&warnings, &[&format!("files/{name} is not published: it is damaged")]);
        }
        assert_eq!(offered(&archive), [""; 0]);
        archive.settings("originals: [pdf, mp4]\n");
        build(&archive);
        assert_eq!(offered(&archive).len(), files.len());
    }
}

#[test]
fn a_file_without_a_position_of_its_own_is_published_byte_for_byte() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut noise = Vec::from_iter((0..900_000).map(|_| random.u8(..)));
    noise[99..]
        .chunks_exact_mut(9000)
        .for_each(|part| part[..8].copy_from_slice(b"II*\0\x08\0\0\0"));
    let described = samples::with_segment(&jpeg(64, 32), &xmp(r#"exif:GPSVersionID="2.2""#, ""));
    let files = [
        ("noise.wav", noise),
        ("tape.mts", avchd(b"")),
        ("titled.mp4", mp4(&mp4_box(b"udta", &mp4_box(b"\xa9nam", b"The mill")))),
        ("plain.pdf", pdf_of(&described)),
        ("places.csv", b"latitude,longitude\n48.8578,2.297\n".to_vec()),
        ("notes.md", b"# Notes".to_vec()),
        ("diary.txt", format!("Our location was {PLACE}").into()),
    ];
    let archive = archive_of("", &files);
    assert_eq!(build(&archive), "");
    for (name, original) in files {
        assert!(published(&archive, &format!("files/{name}")) == original, "{name}");
    }
}
