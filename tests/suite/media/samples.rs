//! Small files of each kind, made in code.

use std::io::Write;

use libjpeg_turbo_rs::{PixelFormat, Subsampling};

pub const RED: [u8; 3] = [220, 30, 30];
pub const GREEN: [u8; 3] = [30, 180, 30];
pub const BLUE: [u8; 3] = [30, 30, 220];
pub const WHITE: [u8; 3] = [255; 3];
/// Top left, top right, bottom left, bottom right.
pub const CORNERS: [[u8; 3]; 4] = [RED, GREEN, BLUE, WHITE];
/// 48° 51' 28" as three fractions.
pub const LATITUDE: [u32; 6] = [48, 1, 51, 1, 28, 1];

pub fn pixels(width: usize, height: usize) -> Vec<u8> {
    let row = |left: usize| {
        [CORNERS[left].repeat(width / 2), CORNERS[left + 1].repeat(width / 2)].concat()
    };
    [row(0).repeat(height / 2), row(2).repeat(height / 2)].concat()
}

/// Checks a JPEG's size, and the colour in the middle of each of its quarters.
#[track_caller]
pub fn assert_shows(jpeg: &[u8], size: (usize, usize), corners: [[u8; 3]; 4]) {
    let image = libjpeg_turbo_rs::decompress_to(jpeg, PixelFormat::Rgb).unwrap();
    assert_eq!((image.width, image.height), size);
    for ((x, y), wanted) in [(1, 1), (3, 1), (1, 3), (3, 3)].into_iter().zip(corners) {
        let found = &image.data[3 * (y * size.1 / 4 * size.0 + x * size.0 / 4)..][..3];
        assert!(
            found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) < 12),
            "{found:?} is not {wanted:?}"
        );
    }
}

pub fn jpeg(width: usize, height: usize) -> Vec<u8> {
    libjpeg_turbo_rs::compress(
        &pixels(width, height),
        width,
        height,
        PixelFormat::Rgb,
        90,
        Subsampling::S420,
    )
    .unwrap()
}

pub fn with_segment(jpeg: &[u8], content: &[u8]) -> Vec<u8> {
    [&jpeg[..2], b"\xff\xe1", &(content.len() as u16 + 2).to_be_bytes(), content, &jpeg[2..]]
        .concat()
}

pub fn with_exif(jpeg: &[u8], exif: &[u8]) -> Vec<u8> {
    with_segment(jpeg, &[b"Exif\0\0", exif].concat())
}

pub fn numbers(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// A TIFF directory of entries that are tag, type, count and value.
pub fn directory(entries: &[[u32; 4]], next: u32) -> Vec<u8> {
    let entry = |&[tag, kind, count, value]: &[u32; 4]| numbers(&[tag | kind << 16, count, value]);
    let entries =
        (entries.len() as u16).to_le_bytes().into_iter().chain(entries.iter().flat_map(entry));
    entries.chain(next.to_le_bytes()).collect()
}

pub fn exif(orientation: u32) -> Vec<u8> {
    [&b"II*\0\x08\0\0\0"[..], &directory(&[[274, 3, 1, orientation]], 0)].concat()
}

/// With orientation 6, a position and a preview.
pub fn exif_with_position(preview: &[u8]) -> Vec<u8> {
    let first = directory(&[[274, 3, 1, 6], [34853, 4, 1, 38]], 80);
    let gps = directory(&[[2, 5, 3, 56]], 0);
    let second = directory(&[[513, 4, 1, 110], [514, 4, 1, preview.len() as u32]], 0);
    [&b"II*\0\x08\0\0\0"[..], &first, &gps, &numbers(&LATITUDE), &second, preview].concat()
}

pub fn xmp(attributes: &str, elements: &str) -> Vec<u8> {
    let description = format!("<rdf:Description {attributes}>{elements}</rdf:Description>");
    let packet = format!(
        r#"<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF>{description}</rdf:RDF></x:xmpmeta>"#
    );
    ["http://ns.adobe.com/xap/1.0/\0", &packet].concat().into()
}

/// Pages that claim these sizes, and share one uncompressed strip.
pub fn tiff(sizes: &[(u32, u32)], strip: &[u8]) -> Vec<u8> {
    let mut file = [b"II*\0", &numbers(&[8 + strip.len() as u32])[..], strip].concat();
    for (index, &(width, height)) in sizes.iter().enumerate() {
        let tags = [
            (256, width),
            (257, height),
            (258, 8),
            (262, 2),
            (273, 8),
            (277, 3),
            (279, strip.len() as u32),
        ];
        let next = if index + 1 < sizes.len() { file.len() + 6 + 12 * tags.len() } else { 0 };
        file.extend(directory(&tags.map(|(tag, value)| [tag, 4, 1, value]), next as u32));
    }
    file
}

pub fn png(width: usize, height: usize, chunks: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    for (kind, data) in chunks {
        writer.write_chunk(png::chunk::ChunkType(**kind), data).unwrap();
    }
    writer.write_image_data(&pixels(width, height)).unwrap();
    writer.finish().unwrap();
    file
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{entries}/Length {}>>stream\n", data.len()).as_bytes(), data, b"\nendstream"]
        .concat()
}

pub fn pdf_page(entries: &str) -> Vec<u8> {
    let resources =
        "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/XObject<</X 5 0 R>>>>";
    format!("<</Type/Page/Parent 2 0 R/MediaBox[0 0 64 32]{entries}/Contents 4 0 R/Resources{resources}>>").into()
}

/// One page of 64 by 32 points. It can draw the font `/F`, and `extra` as `/X`.
pub fn pdf(page_entries: &str, content: &str, extra: Vec<u8>) -> Vec<u8> {
    let objects = [
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>".to_vec(),
        pdf_page(page_entries),
        stream("", content.as_bytes()),
        extra,
    ];
    let (mut file, mut table) =
        (b"%PDF-1.4\n".to_vec(), "xref\n0 6\n0000000000 65535 f \n".to_owned());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let end = format!("{table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, end.into()].concat()
}

/// A page that is filled by a JPEG of 64 by 32 pixels, with `over` drawn on it.
pub fn scanned_pdf(page_entries: &str, over: &str, filters: &str, data: &[u8]) -> Vec<u8> {
    let entries = format!(
        "/Subtype/Image/Width 64/Height 32/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter[{filters}]"
    );
    pdf(page_entries, &format!("q 64 0 0 32 0 0 cm /X Do Q {over}"), stream(&entries, data))
}

/// The PDF with these changed objects appended, each with its number, as many programs save it.
pub fn revised(pdf: &[u8], objects: &[(usize, Vec<u8>)]) -> Vec<u8> {
    let previous = String::from_utf8_lossy(pdf).lines().rev().nth(1).unwrap().to_owned();
    let (mut file, mut table) = (pdf.to_vec(), "xref\n".to_owned());
    for (number, object) in objects {
        table += &format!("{number} 1\n{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let trailer = format!("trailer\n<</Size 9/Root 1 0 R/Prev {previous}>>");
    let end = format!("{table}{trailer}\nstartxref\n{}\n%%EOF\n", file.len());
    [file, end.into()].concat()
}

pub const PLACE: &str = "+48.8578+002.2970/";

/// With a position, and a preview from before it was cropped.
pub fn photograph() -> Vec<u8> {
    with_exif(&jpeg(64, 32), &exif_with_position(b"\xff\xd8\xff before the crop"))
}

pub fn located_film() -> Vec<u8> {
    mp4(&mp4_box(b"udta", &mp4_box(b"\xa9xyz", PLACE.as_bytes())))
}

pub fn tells_the_place(file: &[u8]) -> bool {
    super::contains(file, &numbers(&LATITUDE)) || super::contains(file, b"48.8578")
}

/// A WebP with these chunks after its picture.
pub fn webp(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = image_webp::WebPEncoder::new(&mut file);
    encoder.set_icc_profile(b"a profile".to_vec());
    encoder.encode(&pixels(64, 32), 64, 32, image_webp::ColorType::Rgb8).unwrap();
    for (kind, data) in chunks {
        file.extend([&kind[..], &numbers(&[data.len() as u32]), data].concat());
        file.resize(file.len().next_multiple_of(2), 0);
        file[20] |= if *kind == b"EXIF" { 0x08 } else { 0x04 };
    }
    let length = numbers(&[file.len() as u32 - 8]);
    [&file[..4], &length, &file[8..]].concat()
}

pub fn mp4_box(kind: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [&(content.len() as u32 + 8).to_be_bytes()[..], kind, content].concat()
}

pub fn mp4(in_moov: &[u8]) -> Vec<u8> {
    [mp4_box(b"ftyp", b"isom\0\0\0\0"), mp4_box(b"mdat", b"frames"), mp4_box(b"moov", in_moov)]
        .concat()
}
