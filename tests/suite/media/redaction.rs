//! PDFs that still hold what was meant to be removed from them.

use super::samples::{self, jpeg, pdf, pdf_page, revised, stream};
use super::{archive_of, build, contains, offered, published};
use crate::support::assert_has;

const NAMED: &str = "BT /F 4 Tf 2 20 Td (Told by Agnes Quillfeather) Tj ET";
const MARK: &str = "/Annots[<</Type/Annot/Subtype/Redact/Rect[16 18 60 26]>>]";

fn letter() -> Vec<u8> {
    pdf("", NAMED, b"null".into())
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
    let failures = [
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
