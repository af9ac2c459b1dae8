use oaigen::media::Cache;

use super::{archive_of, build, collection, samples};
use crate::support::assert_has;

#[test]
fn the_words_of_each_kind_of_file_are_read() {
    let content = "BT 3 Tr /F 4 Tf 2 20 Td [(The)-300(mi)10(ll)] TJ ( was re-) Tj 0 -6 Td (built) Tj 0 -6 Td (twice) Tj ET";
    let captions = "WEBVTT\r\n\r\nNOTE checked\r\n\r\nfirst\r\n00:01.000 --> 00:02.000 line:0\r\n<v Ann>Salt &amp; flour\r\n";
    let utf_16 = "\u{feff}Mlýn".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        ("a.pdf", samples::pdf("", content, b"null".to_vec())),
        ("b.vtt", captions.into()),
        ("c.txt", utf_16),
        ("d.srt", b"1\n00:00:01,000 --> 00:00:02,000\nIn 1914\0\n".to_vec()),
        ("e.vtt", b"WEBVTT\r\r00:01.000 --> 00:02.000\rNOTE the date\r".to_vec()),
        ("f.xml", b"<TEI><style/><scriptNote>Ink</scriptNote>\nNOTE well<!-- not this".to_vec()),
    ];
    let archive = archive_of("pictures: false\noriginals: [xml]\n", &files);
    // The text is read three times: without the cache, while filling it, and from it.
    for cache in [Cache::ReadOnly, Cache::Update, Cache::ReadOnly] {
        let items = collection(&archive, cache).items;
        let words = items.iter().map(|item| {
            Vec::from_iter(item.files[0].text().unwrap().unwrap().split_whitespace()).join(" ")
        });
        assert_eq!(
            Vec::from_iter(words),
            [
                "The mill was rebuilt twice",
                "Ann: Salt & flour",
                "Mlýn",
                "In 1914",
                "NOTE the date",
                "Ink NOTE well"
            ]
        );
    }
}

#[test]
fn markup_leaves_speakers_and_words_as_they_were_written() {
    let captions = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Mary Quill><i>Mary</i>'s mill</v>\n\
                    <v.loud Jo> 1 < 2, un<00:01.500><c.red>less</c> 3 > 4";
    let alto = r#"<?xml version="1.0"?><a:alto xmlns:a="http://www.loc.gov/standards/alto/ns-v4#">
        <a:Description><a:fileName>scan.tif</a:fileName></a:Description><a:TextBlock><a:TextLine>
        <a:String CONTENT="Mill&amp;Co"/><a:SP/><a:String CONTENT="com" SUBS_TYPE="HypPart1"/>
        <a:HYP CONTENT="-"/></a:TextLine><a:TextLine><a:String CONTENT="mission"/><a:Str"#;
    let cases = [
        ("a.vtt", captions, "Mary Quill: Mary's mill\nJo: 1 < 2, unless 3 > 4"),
        ("b.srt", "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<B>M</B>ill", "Mill"),
        ("c.html", "<td>A</td><td><I>Mary</I>'s<br>mill", "A  Mary's\nmill"),
        ("d.xml", "<p><persName>Jo</persName>'s com\n <lb break='no'/>mission", "Jo's commission"),
        ("e.xml", alto, "Mill&Co com-\nmission"),
    ];
    let files = cases.map(|(name, text, _)| (name, Vec::from(text)));
    let archive = archive_of("originals: [xml, html]\n", &files);
    let items = collection(&archive, Cache::ReadOnly).items;
    let read = items.iter().map(|item| item.files[0].text().unwrap().unwrap().trim().to_owned());
    assert_eq!(Vec::from_iter(read), cases.map(|(.., words)| words));
}

#[test]
fn text_outside_the_crop_box_is_not_read() {
    let content = "BT /F 4 Tf 2 20 Td (shown) Tj 0 -16 Td (below) Tj 40 16 Td (beside) Tj ET";
    for turn in ["", "/Rotate 90"] {
        let cropped = samples::pdf(&format!("/CropBox[0 16 32 32]{turn}"), content, b"null".into());
        let items = collection(&archive_of("", &[("a.pdf", cropped)]), Cache::ReadOnly).items;
        assert_eq!(items[0].files[0].text().unwrap().unwrap(), "shown");
    }
}

#[test]
fn text_in_another_encoding_gets_one_warning() {
    let files = [
        ("a.txt", b"Caf\xe9".to_vec()),
        ("b.txt", b"C\0a\0f\0e\0".to_vec()),
        ("c.dat", vec![0xe9, 0]),
    ];
    let warnings = build(&archive_of("", &files));
    assert_has(&warnings, &["files/a.txt is not UTF-8", "items/a.yaml:2", "for 1 more file"]);
}
