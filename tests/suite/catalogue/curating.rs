//! Featured items, covers, introductions, and items in pages.

use super::{assert_lacks, built, catalogue};
use crate::media::samples;
use crate::support::{Archive, assert_has};

const SETS: &str = "sets:\n  maps: {name: Maps, cover: chosen}\n  ward: Secret ward\n";
const CHOSEN: &str = "title: Secret title\nfile: chosen.png\nfeatured: Yes\nsets: [maps, ward]\n";
const ITEM_IN_A_PAGE: &str = "See [this](item:chosen#page-1) and [](item:chosen).\n\n\
    ![Secret face](item:chosen)\n\n[![](item:chosen)](https://example.org/around)\n";

/// An archive in which one item is shown in every way that there is.
fn curated() -> Archive {
    let archive = Archive::new(SETS);
    archive.write("files/chosen.png", samples::png(16, 8, &[]));
    archive.write("files/other.png", samples::png(8, 8, &[]));
    archive.write("items/chosen.yaml", CHOSEN);
    archive.write("items/other.yaml", "title: Other\nfile: other.png\nsets: maps\n");
    archive.write("static/page-pictures/ward.svg", "<svg/>");
    archive.write("pages/exhibit.md", format!("{ITEM_IN_A_PAGE}\n[Our maps](maps.md)"));
    archive
        .write("pages/welcome.md", format!("---\nintro: Home\n---\n# Welcome\n{ITEM_IN_A_PAGE}"));
    archive.write("pages/maps.md", format!("---\nintro: maps\n---\n# Maps\n{ITEM_IN_A_PAGE}"));
    archive.write("pages/ward.md", "---\nintro: ward\n---\nSecret ![](page-pictures/ward.svg)");
    assert_lacks(&archive.run(&["build", "--at", "2020-01-01"]).err, &["warning", "error"]);
    archive
}

/// The path of the first picture after `start`.
fn picture_after(page: &str, start: &str) -> String {
    let source = page.split_once(start).unwrap().1.split_once(" src=\"").unwrap().1;
    source.split('"').next().unwrap().trim_start_matches(['.', '/']).to_owned()
}

#[test]
fn the_home_page_and_the_sets_show_what_was_chosen() {
    let files = catalogue(&curated());
    let home = &files["index.html"];
    assert_has(home, &["<h2>Featured</h2>", "<h2>Welcome</h2>"]);
    assert_lacks(home, &["items/other.html", "pages/welcome", "\"../"]);
    assert_eq!(picture_after(home, "\"shelves\""), picture_after(home, "\"card\""));
    for (path, root) in
        [("index.html", "./"), ("sets/maps.html", "../"), ("pages/exhibit.html", "../")]
    {
        let link = format!("href=\"{root}items/chosen.html");
        assert_has(
            &files[path],
            &[
                &format!("{link}#page-1\">this</a>"),
                &format!("{link}\">Secret title</a>"),
                &format!("{link}\"><img src=\"{root}pictures/"),
                "alt=\"Secret face\" width=\"16\" height=\"8\"",
                "/around\"><span class=\"exhibit\"><img",
            ],
        );
        assert!(files.contains_key(&picture_after(&files[path], "\"exhibit\"")));
    }
    assert_lacks(&files["sets/maps.html"], &["<h2>Maps"]);
    assert_has(&files["pages/exhibit.html"], &["href=\"../sets/maps.html\">Our maps"]);
    assert_has(&files["sets/ward.html"], &["../page-pictures/ward.svg"]);
    assert!(files.contains_key("page-pictures/ward.svg"));
    assert_eq!(files.keys().filter(|path| path.starts_with("pages/")).count(), 1);
}

#[test]
fn a_takedown_removes_the_item_from_all_of_them_and_stops_no_build() {
    for line in
        ["status: withdrawn", "status: draft", "embargo: 2999-01-01", "accessRights: closed"]
    {
        let archive = curated();
        let before = archive.read("public/index.html");
        let pictures = ["\"card\"", "\"exhibit\""].map(|start| picture_after(&before, start));
        archive.write("items/chosen.yaml", format!("{CHOSEN}{line}"));
        let run = archive.run(&["build"]);
        assert_eq!(run.status, 0, "{line}: {}", run.err);
        assert_has(&run.err, &["the cover `chosen` is not shown", "pages/exhibit.md:3"]);
        let files = catalogue(&archive);
        for (path, text) in &files {
            assert_lacks(text, &[&pictures[0], &pictures[1], "Secret face", "/around"]);
            if !line.ends_with("closed") {
                assert_lacks(&format!("{path} {text}"), &["Secret", "ward.", "ecret"]);
                assert!(path == "items/chosen.html" || !text.contains("items/chosen"), "{path}");
            }
        }
        assert_has(&files["pages/exhibit.html"], &["See ", "this"]);
        assert!(files.contains_key(&picture_after(&files["index.html"], "\"shelves\"")));
    }
}

#[test]
fn an_introduction_without_a_place_is_named_and_not_published() {
    let archive = built("sets: {maps: Maps}", &[("a", "title: A")]);
    archive.write("pages/a.md", "---\nintro: mapz\n---\nSecret");
    archive.write("pages/b.md", "---\nintro: maps\nstatus: draft\n---\nSecret");
    assert_has(&archive.run(&["build"]).err, &["pages/a.md:2", "no collection `mapz`", "`maps`"]);
    catalogue(&archive).values().for_each(|text| assert_lacks(text, &["Secret", "mapz"]));
    archive.write("pages/a.md", "intro: maps\n\nSecret");
    assert_has(&archive.refused(&["build"]), &["pages/a.md:1", "a setting of the page"]);
}

#[test]
fn featuring_an_item_changes_no_record_and_no_datestamp() {
    let formats = "formats: [oai_qdc, mods, marc21]";
    let archive = built(formats, &[("a", "title: A"), ("b", "title: B\nfeatured: no")]);
    let stamp = archive.ledger().entries[0].stamp;
    assert_has(&archive.read("public/index.html"), &["From the archive"]);
    let (before, page) = (archive.ledger().entries[0].records, archive.read("public/items/a.html"));
    archive.write("items/a.yaml", "title: A\nfeatured: true");
    archive.ok(&["build", "--at", "2020-01-01T00:10:00Z"]);
    assert_eq!(archive.ledger().entries[0].stamp, stamp);
    assert_eq!(archive.ledger().entries[0].records, before);
    assert_eq!(archive.read("public/items/a.html"), page);
    assert_lacks(&archive.read("public/index.html"), &["items/b.html"]);

    archive.write("items/a.yaml", "title: A\nfeatured: soon");
    assert_has(&archive.refused(&["build"]), &["items/a.yaml:2", "featured: yes"]);
}

#[test]
fn featured_goes_into_a_sheet_and_comes_back() {
    let archive =
        built("", &[("a", "title: A\nfeatured: yes\n"), ("b", "title: B\nfeatured: no\n")]);
    archive.ok(&["export", "--to", "all.csv"]);
    archive.write("all.csv", archive.read("all.csv").replace("\"no\"", "x"));
    archive.ok(&["import", "all.csv"]);
    archive.write("new.csv", "id,title,Featured\nc,C,TRUE\nd,D,\n");
    archive.ok(&["import", "new.csv"]);
    archive.ok(&["build"]);
    let home = archive.read("public/index.html");
    assert_has(&home, &["items/a.html", "items/b.html", "items/c.html"]);
    assert_lacks(&home, &["items/d.html"]);
}
