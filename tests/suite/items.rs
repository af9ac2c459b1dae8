//! A record says what its item says.

use crate::reading::{dublin_core, endpoint, get_record, numbered, texts};
use crate::support::assert_has;

#[track_caller]
fn reads_as(yaml: impl AsRef<[u8]>, expected: &[&str]) {
    let archive = numbered(0, "");
    archive.write("items/a.yaml", yaml);
    assert_eq!(dublin_core(&archive, "a"), expected);
}

#[test]
fn every_scalar_is_the_text_that_was_typed() {
    reads_as(
        "title: ~\nsubject: [no, 0123, 1.10, 1e3, null, 0x1F, 12:30]\nlanguage: no\n",
        &[
            "subject: no",
            "subject: 0123",
            "subject: 1.10",
            "subject: 1e3",
            "subject: 0x1F",
            "subject: 12:30",
            "language: no",
        ],
    );
}

#[test]
fn terms_fall_back_to_their_elements_and_the_page_comes_first() {
    reads_as(
        "identifier: [RHS/1, 'https://a.org/1']\nurl: https://a.org/1\nspatial: Wend\nabstract: Short\n\
         description: {value: Largo, lang: es_MX}\nprovenance: Gift\ncreated: 1914\nsubject:\nrights: ''\n",
        &[
            "description@es-MX: Largo",
            "description: Short",
            "date: 1914",
            "identifier: https://a.org/1",
            "identifier: RHS/1",
            "coverage: Wend",
        ],
    );
}

#[test]
fn files_are_read_as_people_save_them() {
    let utf16: Vec<u8> =
        "\u{feff}title: Řeka\ndate: 1914\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings: [&[u8]; 7] = [
        "\u{feff}title: Řeka\r\ndate: 1914\r\n".as_bytes(),
        "title: Řeka\rdate: 1914".as_bytes(),
        "---\nDC:Title:\tŘeka  # a note\n\ndcterms:DATE: 1914\n---\n".as_bytes(),
        "  dc.date: '1914'\n  title: >\n    Řeka\n".as_bytes(),
        "{\"title\": [\"\\u0158eka\"], \"date\": 1914}".as_bytes(),
        "#note\ntitle: \"Řeka\" #note\ndate:\n- 1914\n-\n".as_bytes(),
        &utf16,
    ];
    spellings.iter().for_each(|yaml| reads_as(yaml, &["title: Řeka", "date: 1914"]));
}

#[test]
fn a_hash_inside_text_or_before_a_list_loses_nothing() {
    reads_as(
        "title: No#1 # a #note\ncreator:\n- Alder\nsubject: #keywords\n  - '#a'\ndescription: |\n  x #b\n  - #c\n#note\n",
        &["title: No#1", "creator: Alder", "subject: #a", "description: x #b\n- #c"],
    );
}

#[test]
fn markup_stays_text_and_white_space_controls_become_spaces() {
    reads_as(
        "title: \"a\x0bb\\fc <!--#x --> ]]> & \\x80\"",
        &["title: a b c <!--#x --> ]]> & \u{80}"],
    );
}

#[test]
fn the_nearest_defaults_fill_what_an_item_lacks() {
    let archive = numbered(0, "");
    archive.write("items/_defaults.yaml", "publisher: Top\nrights: Top\ntype: Top\n");
    archive.write("items/box/_defaults.yml", "rights: Box\ntype: Box\n");
    archive.write("items/box/deep/a.YAML", "type: Own\npublisher:\n");
    archive.write("items/b.yml", "title: B\n");
    assert_eq!(dublin_core(&archive, "a"), ["publisher: Top", "type: Own", "rights: Box"]);
    assert_eq!(
        dublin_core(&archive, "b"),
        ["title: B", "publisher: Top", "type: Top", "rights: Top"]
    );
}

#[test]
fn a_header_names_the_deepest_sets_by_tag_and_by_rule() {
    let sets = "sets:\n  a:b: B\n  rule: {name: R, match: {type: [Thèse, Book], date: 1914}}\n";
    let archive = numbered(0, sets);
    archive.write("items/both.yaml", "sets: [a, a:b]\ntype: THE\u{300}SE\ncreated: 1914\n");
    archive.write("items/half.yaml", "type: Thèse\n");
    assert_eq!(texts(&get_record(&endpoint(&archive), "both"), "setSpec"), ["a:b", "rule"]);
    assert!(texts(&get_record(&endpoint(&archive), "half"), "setSpec").is_empty());
}

#[test]
fn an_item_without_url_links_to_its_catalogue_page() {
    let archive = numbered(1, "");
    archive.settings("");
    let link = "identifier: https://archive.example.org/items/1.html";
    assert_eq!(dublin_core(&archive, "1"), ["title: Item 1", link]);
}

#[test]
fn a_file_that_is_not_read_is_reported() {
    let archive = numbered(1, "");
    archive.write("items/lost.yaml.txt", "title: Lost\n");
    archive.write("items/.DS_Store", "");
    let run = archive.run(&["check"]);
    assert_eq!((run.status, run.err.matches("warning").count()), (0, 1));
    assert_has(&run.err, &["items/lost.yaml.txt:1:1", "not read"]);
}

#[test]
fn an_archive_with_no_items_builds() {
    assert_has(&numbered(0, "").ok(&["build"]), &["Built 0 items"]);
}

#[test]
fn null_is_nothing_unless_it_is_quoted_or_a_name() {
    let archive = numbered(0, "");
    archive.write(
        "items/a.yaml",
        "title: 'null'\ncreator: Null\ncontributor: ~\nrights: null\nsubject:\n  - ~\n",
    );
    assert_eq!(dublin_core(&archive, "a"), ["title: null", "creator: Null"]);
}

#[test]
fn a_folder_gives_its_pictures_and_recordings_in_natural_order() {
    let archive = numbered(0, "");
    for name in ["p10.svg", "P2.svg", "p1.svg", "donor.docx", "masters/p1.svg", ".p0.svg"] {
        archive.write(&format!("files/album/{name}"), format!("<svg id='{name}'/>"));
    }
    archive.write("items/a.yaml", "title: A\nfile: album/\n");
    archive.settings("catalogue: false\nformats: [mods]\noriginals: [svg, docx]\n");
    assert_has(&archive.run(&["build"]).err, &["leaves out 2 files", "files/album/donor.docx"]);
    let published = archive.files().into_keys().filter(|path| path.starts_with("public/files/"));
    assert_eq!(published.count(), 3);
    let record = crate::formats::record_in(&archive, "mods").unwrap();
    assert!(["p1.svg", "P2.svg", "p10.svg"].map(|name| record.rfind(name).unwrap()).is_sorted());
    for (file, message) in [
        ("Album/", "did you mean `files/album`"),
        ("files/", "there is no"),
        ("{value: album, label: A}", "names a folder"),
    ] {
        archive.write("items/a.yaml", format!("title: A\nfile: {file}\n"));
        assert_has(&archive.refused(&["build"]), &["a.yaml:2", message]);
    }
}

#[test]
fn an_address_in_the_archives_own_files_is_published() {
    let archive = numbered(0, "");
    archive.write("files/a b.txt", "Text");
    archive.write("items/a.yaml", "title: A\nfile: https://archive.example.org/files/a%20b.txt\n");
    archive.ok(&["build"]);
    assert_eq!(archive.read("public/files/a b.txt"), "Text");
}

#[test]
fn coordinates_are_read_as_people_type_them() {
    use oaigen::model::details::Coordinates;
    let place = Coordinates { latitude: 46.73, longitude: -117.0 };
    for text in [
        "46.73, -117.00",
        "46.73,-117",
        "46.73 -117",
        "46,73; -117,00",
        "46,73, -117,0",
        "46.73° N, 117° W",
        "46.73N 117w",
    ] {
        assert_eq!(text.parse(), Ok(place), "{text}");
    }
    for text in [
        "46,73",
        "46.73",
        "-117, 46.73",
        "117 W, 46.73 N",
        "-46 S, 1",
        "NaN, 1",
        "1, 2, 3",
        "Moscow, Idaho",
    ] {
        assert!(text.parse::<Coordinates>().is_err(), "{text}");
    }
}
