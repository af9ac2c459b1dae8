//! What becomes of records, sets and datestamps.

use oaigen::model::oai::Datestamp;

use super::*;
use crate::support::assert_has;

#[test]
fn a_record_becomes_a_tidy_item_and_keeps_its_datestamp() {
    let archive = Archive::new("");
    let fields = format!(
        "<dc:identifier>MS 7</dc:identifier>{LINK}<dc:creator> Zorn, B. </dc:creator><dc:date/>\
         <dc:title xml:lang='es_ES'>Caja #12</dc:title><dc:creator>Alder, A.</dc:creator>\
         <dc:description>One&#13;\ntwo</dc:description>{LINK}"
    );
    let report = import(&archive, &record_with(&header("7", STAMP, &["a", "a:b", "a:b"]), &fields));
    assert_has(&report, &["1 record the same, datestamps kept"]);
    assert_eq!(
        item(&archive, "7"),
        "title:\n  - value: \"Caja #12\"\n    lang: es-ES\ncreator:\n  - Zorn, B.\n  - Alder, A.\n\
         description: |-\n  One\n  two\nidentifier:\n  - MS 7\n  - https://old.example.org/1\n\
         url: https://old.example.org/1\nsets: a:b\n"
    );
    assert!(!archive.ledger().built);
    assert!(moved_by_build(&archive).is_empty());
    assert_eq!(archive.ledger().entries[0].stamp.to_string(), STAMP);
}

#[test]
fn every_record_that_will_say_something_else_moves() {
    let archive = Archive::new("");
    let with = |id, fields: &str| record_with(&header(id, STAMP, &[]), &format!("{LINK}{fields}"));
    let records = [
        record("same", STAMP, "T"),
        record("ampersand", STAMP, "R&D"),
        record("control", STAMP, "a\x0bb&#1;c"),
        record("future", "2999-01-01", "T"),
        record("undated", "0000-00-00", "T"),
        record("with space", STAMP, "T"),
        record("markup", STAMP, "<p>a <i>b</i></p><p>c</p>"),
        record("about", STAMP, "T").replace("</record>", "<about><x/></about></record>"),
        record_with(&header("linkless", STAMP, &[]), ""),
        record_with(&header("renamed", STAMP, &["a b"]), LINK),
        with("foreign", "<x:shelf xmlns:x='urn:x'>12\nstatus: draft</x:shelf>"),
        with("lang", "<dc:title xml:lang='not a tag'>T</dc:title>"),
        with("term", "<t:abstract xmlns:t='http://purl.org/dc/terms/'>A</t:abstract>"),
    ];
    archive.write("imports/example-org.yaml", "columns:\n  'x:shelf': description\n");
    let report = import(&archive, &records.concat());
    assert_has(
        &report,
        &["1 record the same", "12 records different", "was `oai:example.org:with space`"],
    );
    assert_has(&item(&archive, "ampersand"), &["title: R&D\n"]);
    assert_has(&item(&archive, "control"), &["title: a bc\n"]);
    assert_has(&item(&archive, "markup"), &["title: |-\n  a b\n  c\n"]);
    assert_has(&item(&archive, "foreign"), &["description: \"12\\nstatus: draft\"\n"]);
    assert_has(&item(&archive, "term"), &["abstract: A\n"]);
    let moved = moved_by_build(&archive);
    assert_eq!((moved.len(), archive.ledger().live_count()), (12, 13));
    assert!(!moved.contains(&"same".to_owned()));
}

#[test]
fn what_the_archive_adds_to_a_record_moves_it() {
    for (path, text, reason) in [
        ("items/_defaults.yaml", "rights: Free", "dc:rights differs"),
        ("items/_defaults.yaml", "status: draft", "holds it back"),
        ("oaigen.yaml", "sets: {t: {match: {title: T}}}", "its sets differ"),
        ("oaigen.yaml", "formats: [mods]", "its mods record"),
    ] {
        let archive = Archive::new(if path == "oaigen.yaml" { text } else { "" });
        if path != "oaigen.yaml" {
            archive.write(path, text);
        }
        assert_has(&import(&archive, &record("1", STAMP, "T")), &[reason]);
        assert_eq!(moved_by_build(&archive), ["1"]);
    }
}

#[test]
fn deleted_records_keep_their_sets_and_days() {
    let archive = Archive::new("");
    let today = Datestamp::now();
    let yesterday = today.day().pred_opt().unwrap().to_string();
    import(&archive, &(deleted("1", "2013-07-26", &["x:y", "z"]) + &deleted("2", &yesterday, &[])));
    assert!(moved_by_build(&archive).is_empty());
    let served = archive.serve().ask("verb=ListIdentifiers&metadataPrefix=oai_dc&set=x");
    assert_has(&served, &["deleted", "2013-07-26T00:00:00Z", ">x:y<", ">z<"]);
    // A harvester that came yesterday at noon, before the deletion, must still get it.
    assert_eq!(archive.ledger().entries[1].stamp.to_string(), format!("{yesterday}T23:59:59Z"));
}

#[test]
fn illegal_specs_get_distinct_legal_ones() {
    let archive = Archive::new("");
    let specs =
        ["j:RESE%C3%91", "a-b", "a b", "a+b", "a b:c", "книги", "x::y", &"long".repeat(200)];
    import(&archive, &deleted("1", STAMP, &specs));
    let loaded = oaigen::archive::Archive::load(archive.root(), Default::default());
    let sets = loaded.unwrap().settings.sets;
    assert_eq!(sets["j:resen"].name.as_str(), "RESEÑ");
    assert_eq!(archive.ledger().entries[0].former_sets.len(), 7);
    let parent = sets.iter().find(|(_, set)| set.name.as_str() == "a b").unwrap().0;
    assert!(sets.contains_key(&*format!("{parent}:c")));
    assert_eq!(moved_by_build(&archive), ["1"]);
}

#[test]
fn odd_identifiers_are_kept_and_their_files_stay_in_items() {
    let archive = Archive::new("");
    let ids = ["a", "A", "a/b", "../x", "_defaults", "con", "%41", "%20a", "%0A", "ž", "1.10", ""];
    import(&archive, &ids.map(|id| record(id, STAMP, "T")).concat());
    assert!(moved_by_build(&archive).is_empty());
    let ledger = archive.ledger();
    assert_eq!(ledger.live_count(), ids.len());
    assert!(
        ids.iter()
            .all(|id| ledger.entry(&format!("oai:example.org:{id}").parse().unwrap()).is_some())
    );
}

#[test]
fn a_new_folder_gets_its_settings_from_the_source() {
    let archive = Archive::bare();
    let identify = "<Identify><repositoryName>Old: one</repositoryName>\
                    <adminEmail>mailto:a@b.org</adminEmail></Identify>";
    let sets = "<ListSets><set><setSpec>m</setSpec><setName>Maps, old</setName></set></ListSets>";
    archive.write("saved/1.xml", envelope(identify));
    archive.write("saved/2.XML", envelope(sets));
    archive.write("saved/more/3.xml", list(&record("1", "2012-01-01", "New")));
    archive.write("saved/more/4.xml", list(&record("1", STAMP, "Old")));
    let before = archive.files();
    let rehearsed = archive.ok(&["import", "saved", "--into", "new", "--dry-run"]);
    assert!(archive.files() == before && !archive.path("new").exists());
    let report = archive.ok(&["import", "saved", "--into", "new"]);
    assert_eq!(report.split("Next").next(), rehearsed.split("This was a dry run").next());
    assert_has(
        &archive.read("new/oaigen.yaml"),
        &[
            "name: \"Old: one\"\n",
            "admin_email: a@b.org\n",
            "id: example.org\n",
            "m: \"Maps, old\"",
        ],
    );
    assert_has(&archive.read("new/items/1.yaml"), &["title: New"]);
}

#[test]
fn two_records_never_become_one() {
    let archive = Archive::new("");
    archive
        .write("saved.xml", list(&(record("a b", STAMP, "One") + &record("a%20b", STAMP, "Two"))));
    assert_has(&archive.refused(&["import", "saved.xml"]), &["both be oai:example.org:a%20b"]);
}
