//! PDFs that still hold what was meant to be removed from them.

use super::samples::{self, jpeg, pdf, pdf_page, revised, stream};
use super::{archive_of, build, contains, offered, published};
use crate::support::assert_has;

const NAMED: &str = "BT /F 4 Tf 2 20 Td (Told by Agnes Quillfeather) Tj ET";
const MARK: &str = "/Annots[<</Type/Annot/Subtype/Redact/Rect[16 18 60 26]>>]";
const BOX: &str = "16 18 44 8 re f";

fn letter() -> Vec<u8> {
    pdf("", NAMED, b"null".into())
}

fn drawn(content: String) -> Vec<u8> {
    pdf("", &content, b"null".into())
}

fn with_content(pdf: &[u8], content: &str) -> Vec<u8> {
    revised(pdf, &[(4, stream("", content.as_bytes()))])
}

#[test]
fn a_failed_redaction_publishes_no_file_no_picture_and_no_words() {
    let image = "/Subtype/Image/Width 8/Height 4/ColorSpace/DeviceGray/BitsPerComponent 8";
    let scan = samples::scanned_pdf("", "", "/DCTDecode", &jpeg(64, 32));
    let edited = with_content(&letter(), "BT /F 4 Tf 2 20 Td (Told by) Tj ET");
    let signed_later = revised(&edited, &[(6, b"<</Type/Sig>>".into())]);
    let (covered, square) =
        ("a black box hides words", "/Subtype/Square/Rect[0 0 64 32]/AP<</N 6 0 R>>");
    let look = stream("/Subtype/Form/BBox[0 0 64 32]", BOX.as_bytes());
    let failures = [
        (drawn(format!("{NAMED} {BOX}")), "could still copy from page 1"),
        (drawn(format!("{BOX} {NAMED}")), covered),
        (drawn(format!("3 Tr {NAMED} 0 0 0 1 k {BOX}")), covered),
        (
            revised(&letter(), &[(3, pdf_page(&format!("/Annots[<<{square}>>]"))), (6, look)]),
            covered,
        ),
        (pdf(MARK, NAMED, b"null".into()), "marked for redaction"),
        (revised(&letter(), &[(3, pdf_page(MARK))]), "marked for redaction"),
        (edited, "an earlier version of a page"),
        (signed_later, "an earlier version of a page"),
        (revised(&scan, &[(5, stream(image, &[0; 32]))]), "an earlier version of a page"),
    ];
    for (file, reason) in failures {
        let archive = archive_of("", &[("a.pdf", file)]);
        archive.write("items/b.yaml", "title: B\nthumbnail: a.pdf\n");
        assert_has(&build(&archive), &["files/a.pdf is not published", reason, "Save As"]);
        assert_eq!(offered(&archive), [""; 0]);
        let items = super::collection(&archive, oaigen::media::Cache::ReadOnly).items;
        assert!(items.iter().all(|item| item.files.is_empty() && item.thumbnail.is_none()));
    }
}

#[test]
fn a_pdf_whose_pages_lost_nothing_is_published_byte_for_byte() {
    let look = stream("/Subtype/Form/BBox[0 0 64 32]", b"BT /F 4 Tf 2 4 Td (Signed) Tj ET");
    let note =
        |kind| pdf_page(&format!("/Annots[<</Subtype/{kind}/Rect[0 0 64 32]/AP<</N 6 0 R>>>>]"));
    let signed = revised(&letter(), &[(3, note("Widget")), (6, look.clone())]);
    let annotated = revised(&letter(), &[(3, note("FreeText")), (6, look)]);
    let attachment = pdf("", "BT /F 4 Tf 2 20 Td (Another letter) Tj ET", b"null".into());
    let files = [
        ("signed.pdf", signed),
        ("white-on-black.pdf", drawn(format!("{BOX} 1 g {NAMED}"))),
        ("framed.pdf", drawn(format!("0 0 64 32 re f 1 g 1 1 62 30 re f 0 g {NAMED}"))),
        ("ruled.pdf", drawn(format!("{NAMED} 0 19 64 0.5 re f 0 0 64 32 re S"))),
        ("border.pdf", drawn(format!("{NAMED} 0 0 64 32 re 1 1 62 30 re f*"))),
        ("clipped.pdf", drawn(format!("{NAMED} 0 0 64 9 re W n 0 0 64 32 re f"))),
        ("note-removed.pdf", revised(&annotated, &[(3, pdf_page(""))])),
        ("annotated.pdf", annotated),
        (
            "stamped.pdf",
            with_content(&letter(), &format!("{NAMED} BT /F 4 Tf 2 4 Td (Box 4) Tj ET")),
        ),
        ("attached.pdf", pdf("", NAMED, stream("/Type/EmbeddedFile", &attachment))),
    ];
    let archive = archive_of("", &files);
    assert_eq!(build(&archive), "");
    for (name, file) in files {
        assert!(contains(&file, b"Agnes") && published(&archive, &format!("files/{name}")) == file);
    }
}

#[test]
fn what_an_older_version_knew_of_a_file_is_not_trusted() {
    let archive = archive_of("", &[("a.pdf", pdf(MARK, NAMED, b"null".into()))]);
    build(&archive);
    let facts = archive.read(".oaigen-cache/facts-3.jsonl");
    assert_has(&facts, &[r#""flaw":"unapplied_redaction""#]);
    archive.remove(".oaigen-cache/facts-3.jsonl");
    archive
        .write(".oaigen-cache/facts-2.jsonl", facts.replace(r#""flaw":"unapplied_redaction""#, ""));
    assert_has(&build(&archive), &["marked for redaction"]);
}
