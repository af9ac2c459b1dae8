//! A file's previews may show what was later cropped or blacked out.

use base64::prelude::{BASE64_STANDARD, Engine};
use libjpeg_turbo_rs::{PixelFormat, Subsampling};

use super::samples::{self, directory, jpeg, numbers, pixels, with_exif, with_segment, xmp};
use super::{archive_of, build, contains, offered, published};
use crate::support::assert_has;

/// The usual picture at half its size, with a name that has since been painted over.
fn before_the_edit() -> Vec<u8> {
    let mut pixels = pixels(32, 16);
    (11..13).for_each(|row| pixels[3 * (row * 32 + 22)..][..12].fill(0));
    pixels
}

fn exif_with(preview: &[u8]) -> Vec<u8> {
    let second = directory(&[[513, 4, 1, 56], [514, 4, 1, preview.len() as u32]], 0);
    [&b"II*\0\x08\0\0\0"[..], &directory(&[[274, 3, 1, 1]], 26), &second, preview].concat()
}

/// A page with one more directory, which has these tags beside those of a small picture.
fn tiff_with(pixels_of_preview: &[u8], extra: [u32; 4]) -> Vec<u8> {
    let mut file = samples::tiff(&[(64, 32)], &pixels(64, 32));
    let strip = file.len() as u32;
    file.truncate(file.len() - 4);
    file.extend(numbers(&[strip + pixels_of_preview.len() as u32]));
    let tags = [(256, 32), (257, 16), (258, 8), (262, 2), (273, strip), (277, 3), (279, 32 * 48)];
    let entries = [&[extra][..], &tags.map(|(tag, value)| [tag, 4, 1, value])].concat();
    [&file[..], pixels_of_preview, &directory(&entries, 0)].concat()
}

/// Each file, and the bytes in it that are the preview.
fn with_previews(small: &[u8]) -> Vec<(&'static str, Vec<u8>, Vec<u8>)> {
    let preview =
        libjpeg_turbo_rs::compress(small, 32, 16, PixelFormat::Rgb, 90, Subsampling::S444).unwrap();
    let length = (28 + preview.len() as u32).to_be_bytes();
    let photoshop = [&b"Photoshop 3.0\08BIM\x04\x0c\0\0"[..], &length, &[0; 28], &preview].concat();
    let digits = BASE64_STANDARD.encode(&preview);
    let in_xmp = xmp("", &format!("<xmpGImg:image>{digits}</xmpGImg:image>"));
    vec![
        ("exif.jpg", with_exif(&jpeg(64, 32), &exif_with(&preview)), preview.clone()),
        ("photoshop.jpg", with_segment(&jpeg(64, 32), &photoshop), preview.clone()),
        ("xmp.jpg", with_segment(&jpeg(64, 32), &in_xmp), digits.into()),
        ("chunk.png", samples::png(64, 32, &[(b"eXIf", exif_with(&preview))]), preview),
        ("reduced.tif", tiff_with(small, [254, 4, 1, 1]), small.to_vec()),
    ]
}

#[test]
fn a_file_whose_preview_shows_the_same_is_published_byte_for_byte() {
    let files = with_previews(&pixels(32, 16)).into_iter().map(|(name, file, _)| (name, file));
    let files = Vec::from_iter(files);
    for settings in ["", "pictures: false\n"] {
        let archive = archive_of(settings, &files);
        assert_eq!(build(&archive), "");
        for (name, file) in &files {
            assert!(published(&archive, &format!("files/{name}")) == *file, "{name}");
        }
    }
}

#[test]
fn a_preview_that_shows_more_or_cannot_be_compared_is_blanked() {
    let (other, mut all) = (jpeg(48, 48), with_previews(&before_the_edit()));
    let thumb = samples::stream("/Width 32/Height 16", &before_the_edit());
    all.extend([
        ("second.jpg", [jpeg(64, 32), other.clone()].concat(), other.clone()),
        ("jfxx.jpg", with_segment(&jpeg(64, 32), &[b"JFXX\0", &other[..]].concat()), other.clone()),
        ("cropped.png", [samples::png(64, 32, &[]), other.clone()].concat(), other),
        ("page.pdf", samples::pdf("/Thumb 5 0 R", "", thumb), before_the_edit()),
    ]);
    let files = Vec::from_iter(all.iter().map(|(name, file, _)| (*name, file.clone())));
    let archive = archive_of("", &files);
    assert_eq!(build(&archive), "");
    let located = archive_of("keep_location: true\n", &files);
    assert_eq!(build(&located), "");
    let mut cleaned = Vec::new();
    for (name, original, preview) in all {
        assert!(!contains(&published(&located, &format!("files/{name}")), &preview), "{name}");
        let file = published(&archive, &format!("files/{name}"));
        assert!(contains(&original, &preview) && !contains(&file, &preview), "{name}");
        cleaned.push((name, file));
    }
    let again = archive_of("", &cleaned);
    assert_eq!(build(&again), "", "cleaning has damaged a file");
    for (name, file) in cleaned {
        let copy = format!("pictures/small/{name}.jpg");
        assert!(published(&again, &copy) == published(&archive, &copy), "{name}");
        assert!(published(&again, &format!("files/{name}")) == file, "{name}");
    }
}

#[test]
fn a_tiff_with_layers_is_published_only_as_its_copies() {
    let archive = archive_of("", &[("a.tif", tiff_with(&pixels(32, 16), [37724, 7, 1, 0]))]);
    assert_has(&build(&archive), &["files/a.tif is not published: it has layers"]);
    assert!(offered(&archive).iter().all(|path| path.starts_with("pictures/")));
}
