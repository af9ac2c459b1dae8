//! MARC 21.

use super::{complete_but, record_in, texts};
use crate::support::{Archive, assert_has};

fn record(item: &str) -> String {
    let archive = Archive::new("formats: marc21");
    archive.write("items/a.yaml", item);
    record_in(&archive, "marc21").unwrap()
}

/// Each data field as catalogues print it.
fn fields(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let line = |field: roxmltree::Node| {
        let head =
            ["tag", "ind1", "ind2"].map(|name| field.attribute(name).unwrap().replace(' ', "#"));
        let subfield = |sub: roxmltree::Node| {
            format!(" ${}{}", sub.attribute("code").unwrap(), sub.text().unwrap())
        };
        head.concat() + &field.children().map(subfield).collect::<String>()
    };
    document.descendants().filter(|node| node.has_tag_name("datafield")).map(line).collect()
}

#[test]
fn each_key_has_its_field() {
    let xml = record(&complete_but(
        "coordinates: 46.73, -117\njournal: River Studies\nvolume: 12\nissn: 2049-3630\nadvisor: Birch, Ben",
    ));
    assert_eq!(texts(&xml, "leader"), ["00000naa a22000003u 4500"]);
    assert_eq!(
        texts(&xml, "controlfield"),
        ["oai:example.org:a", "000101s2019    xx |||||||||||||||||ger d"]
    );
    let expected = [
        "0247# $a10.5555/floods $2doi",
        "0340# $aa $d-117.000000 $e-117.000000 $f+046.730000 $g+046.730000",
        "041## $ager",
        "042## $adc",
        "24500 $aFloods of the mill stream",
        "260## $bRiverside College $c2019-03",
        "347## $bapplication/pdf",
        "506## $aopen",
        "520## $aA study of water levels.",
        "522## $aRiverside",
        "536## $aEC $c123/4 $eH2020",
        "540## $aCC BY 4.0 $uhttp://creativecommons.org/licenses/by/4.0/",
        "653## $aFloods",
        "655#7 $aText $2local",
        "655#7 $aDoctoral thesis $2local",
        "720## $aAlder, Ada $eauthor $1https://orcid.org/0000-0002-1825-0097",
        "720## $aBirch, Ben $edegree supervisor",
        "7730# $tRiver Studies $g12 $x2049-3630",
        "852## $aTest archive",
        "85640 $uhttps://example.org/floods",
        "85640 $uhttps://example.org/floods.pdf $qapplication/pdf",
        "85642 $3Thumbnail $uhttps://example.org/floods.png $qimage/png",
    ];
    assert_eq!(fields(&xml), expected);
}

#[test]
fn a_leading_article_is_not_sorted_and_a_doi_has_its_field() {
    for (item, field) in [
        ("title: The river", "24504 $aThe river"),
        ("title: Theatre", "24500 $aTheatre"),
        ("identifier: https://doi.org/10.5555/a", "0247# $a10.5555/a $2doi"),
        ("identifier: https://doi.org/10.5555/a", "85640 $uhttps://doi.org/10.5555/a"),
        ("identifier: Box 10.5", "0248# $aBox 10.5"),
    ] {
        assert!(fields(&record(item)).iter().any(|it| it == field), "{item}");
    }
}

#[test]
fn koha_gets_the_same_records_as_marcxml() {
    let archive = Archive::new("formats: [marcxml]");
    archive.write("items/a.yaml", "title: Mill");
    assert_eq!(record_in(&archive, "marcxml").unwrap(), record("title: Mill"));
    let server = archive.serve();
    assert_has(&server.ask("verb=ListRecords&metadataPrefix=marcxml"), &["MARC21/slim", "Mill"]);
    assert_has(&server.ask("verb=ListRecords&metadataPrefix=marc21"), &["cannotDisseminateFormat"]);
}

#[test]
fn the_coded_dates_say_no_more_than_the_item() {
    for (date, coded) in [
        ("1935-36", "m19351936"),
        ("1920s", "q19201929"),
        ("1914/..", "m1914uuuu"),
        ("3/4/1914", "s1914    "),
        ("44 BC", "b        "),
        ("undated", "nuuuuuuuu"),
    ] {
        let field = texts(&record(&format!("date: {date}")), "controlfield").remove(1);
        assert_eq!((field.len(), &field[6..15]), (40, coded), "{date}");
    }
}

#[test]
fn every_field_fits_binary_marc() {
    let words = "río ".repeat(5000);
    let xml = record(&format!("description: \"One\\nline {words}\""));
    let notes: Vec<_> = fields(&xml).into_iter().filter(|field| field.starts_with("520")).collect();
    assert!(notes.len() == 3 && notes.iter().all(|note| note.len() < 9999));
    assert_eq!(notes.join(" ").replace("520## $a", ""), format!("One line {}", words.trim()));
    assert_has(&xml, &["[Untitled]"]);
}

#[test]
fn an_archive_may_still_have_its_own_format_of_that_name() {
    let namespace = "http://www.loc.gov/MARC21/slim";
    let own = format!(
        "formats: [{{prefix: marc21, namespace: '{namespace}', schema: 'https://e.org/m.xsd'}}]"
    );
    let archive = Archive::new(&own);
    archive.write("items/a.yaml", "title: A");
    archive.write(
        "items/a.marc21.xml",
        format!("<record xmlns='{namespace}'><leader>mine</leader></record>"),
    );
    assert_eq!(texts(&record_in(&archive, "marc21").unwrap(), "leader"), ["mine"]);
}
