//! Pictures, places, notes, authorities and journals, in each format that has a place for them.

use super::{complete_but, record, record_in, texts};
use crate::support::{Archive, assert_has};

const ARTICLE: &str = "\
creator: {value: 'Alder, Ada', uri: 'https://viaf.example.org/1', affiliation: Riverside College}
subject: {value: Floods, lang: en, uri: 'https://id.example.org/floods'}
coordinates: 46.73° N, 117.00° W
note: {value: Torn, label: Condition}
journal: River Studies
volume: 12
issue: 3
pages: pp. 45–67
issn: 2049363x
advisor: Birch, Ben
degree: PhD
date: c. 1910
issued: 1914-03
";

fn article(prefix: &str) -> String {
    record("", &complete_but(ARTICLE), prefix).unwrap()
}

#[test]
fn dublin_core_has_them_in_the_nearest_element() {
    let simple = article("oai_dc");
    assert_eq!(
        texts(&simple, "description"),
        ["A study of water levels.", "Condition: Torn", "PhD"]
    );
    assert_eq!(texts(&simple, "contributor"), ["Birch, Ben"]);
    assert_eq!(texts(&simple, "source"), ["River Studies, 12(3), 45–67"]);
    assert_eq!(texts(&simple, "relation"), ["River Studies", "urn:issn:2049-363X"]);
    assert_eq!(texts(&simple, "coverage"), ["Riverside", "46.73, -117"]);
    let qualified = article("oai_qdc");
    assert_eq!(texts(&qualified, "bibliographicCitation"), ["River Studies, 12(3), 45–67"]);
    assert_eq!(texts(&qualified, "spatial"), ["Riverside", "46.73, -117"]);
}

#[test]
fn mods_and_openaire_have_elements_of_their_own() {
    let mods = [
        r#"<name valueURI="https://viaf.example.org/1"><namePart>Alder, Ada</namePart><affiliation>Riverside College<"#,
        r#"<topic xml:lang="en" valueURI="https://id.example.org/floods">"#,
        "<coordinates>46.73, -117</coordinates>",
        r#"<note displayLabel="Condition">Torn</note>"#,
        r#"<note type="thesis">PhD</note>"#,
        ">Thesis advisor<",
        r#"<title>River Studies</title></titleInfo><identifier type="issn">2049-363X<"#,
        r#"<detail type="issue"><number>3</number></detail><extent unit="pages"><start>45</start><end>67<"#,
    ];
    assert_has(&article("mods"), &mods);
    let openaire = [
        "<datacite:affiliation>Riverside College<",
        r#"contributorType="Supervisor"><datacite:contributorName>Birch, Ben<"#,
        r#"valueURI="https://id.example.org/floods">Floods<"#,
        "<datacite:pointLongitude>-117</datacite:pointLongitude><datacite:pointLatitude>46.73<",
        "<oaire:citationTitle>River Studies</oaire:citationTitle><oaire:citationVolume>12<",
        "<oaire:citationStartPage>45</oaire:citationStartPage><oaire:citationEndPage>67<",
        r#"relatedIdentifierType="ISSN" relationType="IsPartOf">2049-363X<"#,
        ">Condition: Torn<",
    ];
    assert_has(&article("oai_openaire"), &openaire);
}

#[test]
fn edm_points_to_places_times_and_authorities() {
    let edm = article("edm");
    assert_has(
        &edm,
        &[
            r#"<dcterms:spatial rdf:resource="oai:example.org:a#place-1"/>"#,
            r#"<edm:Place rdf:about="oai:example.org:a#place-1">"#,
            "-117</wgs84_pos:long><skos:prefLabel>Riverside<",
            "<dc:date>c. 1910</dc:date>",
            r#"<dc:date rdf:resource="oai:example.org:a#time-1"/>"#,
            ">approximate</skos:note><edm:begin>1910-01-01</edm:begin><edm:end>1910-12-31<",
            r#"<skos:Concept rdf:about="https://id.example.org/floods">"#,
            r#"<edm:Agent rdf:about="https://viaf.example.org/1">"#,
        ],
    );
    assert_eq!(texts(&edm, "notation"), ["1910~", "1914-03"]);
    assert_eq!(texts(&edm, "contributor"), ["Birch, Ben"]);

    let vague =
        "date: [3/4/1914, 1914/.., 2004-02-03T10:00:00Z]\nspatial: [A, B]\ncoordinates: 1.5, 2";
    let edm = record("", &complete_but(vague), "edm").unwrap();
    assert!(
        !edm.contains("TimeSpan") && texts(&edm, "prefLabel").contains(&"1.5, 2".into()),
        "{edm}"
    );
}

fn with_a_scan(settings: &str) -> Archive {
    let archive = Archive::new(&format!(
        "formats: [oai_qdc, mods, edm, marc21]\noriginals: [png]\n{settings}"
    ));
    archive.write("files/a.png", super::grey_png(40, 30));
    archive.write(
        "items/a.yaml",
        complete_but("type: Image\nformat:\nthumbnail:\nfile: {value: a.png, label: Front}"),
    );
    archive
}

/// The record, with `~` for the site.
fn short(archive: &Archive, prefix: &str) -> String {
    record_in(archive, prefix).unwrap().replace("https://archive.example.org/", "~")
}

#[test]
fn a_scan_gives_a_thumbnail_a_picture_and_a_media_type() {
    let archive = with_a_scan("");
    let mods = [
        r#"<url access="preview">~pictures/small/a.png.jpg<"#,
        r#"<url access="raw object" displayLabel="Front">~files/a.png<"#,
        r#"<url note="access copy">~pictures/large/a.png.jpg<"#,
        "<internetMediaType>image/png<",
    ];
    assert_has(&short(&archive, "mods"), &mods);
    let edm = [
        r#"<edm:isShownBy rdf:resource="~pictures/large/a.png.jpg"/>"#,
        r#"<edm:object rdf:resource="~pictures/small/a.png.jpg"/>"#,
        r#"<dc:format>image/jpeg</dc:format><dcterms:isFormatOf rdf:resource="~files/a.png"/>"#,
    ];
    assert_has(&short(&archive, "edm"), &edm);
    let marc =
        ["~files/a.png</subfield><subfield code=\"q\">image/png<", "~pictures/small/a.png.jpg"];
    assert_has(&short(&archive, "marc21"), &marc);
    for prefix in ["oai_dc", "oai_qdc"] {
        let record = short(&archive, prefix);
        assert!(texts(&record, "format") == ["image/png"] && !record.contains('~'), "{record}");
    }
}

#[test]
fn dublin_core_has_the_thumbnail_where_the_settings_say() {
    let thumbnail = "~pictures/small/a.png.jpg";
    let archive = with_a_scan("thumbnail_element: hasFormat");
    assert_eq!(texts(&short(&archive, "oai_qdc"), "hasFormat"), [thumbnail]);
    assert_eq!(texts(&short(&archive, "oai_dc"), "relation"), [thumbnail]);
    let identifiers =
        texts(&short(&with_a_scan("thumbnail_element: identifier"), "oai_dc"), "identifier");
    assert_eq!(identifiers, ["https://example.org/floods", thumbnail, "doi:10.5555/floods"]);
}

#[test]
fn a_manifest_is_linked_only_where_there_is_one() {
    let (archive, manifest) = (with_a_scan("iiif: true"), "~iiif/a/manifest.json");
    assert_eq!(texts(&short(&archive, "oai_qdc"), "isReferencedBy"), [manifest]);
    assert_has(&short(&archive, "mods"), &[&format!(r#"<url note="iiif-manifest">{manifest}<"#)]);
    let edm = [
        &format!(r#"<dcterms:isReferencedBy rdf:resource="{manifest}"/><svcs:has_service"#),
        r#"<dcterms:conformsTo rdf:resource="http://iiif.io/api/image"/>"#,
    ];
    assert_has(&short(&archive, "edm"), &edm);
    for prefix in ["oai_qdc", "mods", "edm"] {
        assert!(!record("iiif: true", super::COMPLETE, prefix).unwrap().contains("iiif"));
    }
}
