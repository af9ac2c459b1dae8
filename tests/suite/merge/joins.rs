//! A system's export, imported after its harvest.

use serde_json::json;

use super::{edit, import, report};
use crate::harvest::{header, list, record_with};
use crate::support::{Archive, SETTINGS, assert_has};

#[test]
fn a_systems_export_joins_the_items_that_were_harvested_from_it() {
    let archive = Archive::new("");
    let responses = include_str!("../../fixtures/imports-0.1/sources/responses.xml");
    archive.write("saved.xml", responses);
    archive.ok(&["import", "saved.xml", "--leave-out-unknown"]);
    edit(&archive, "items/4.yaml", "Unkown", "Unknown");
    // The ids are not the records' own, and the addresses are spelt otherwise.
    let sheet = "id,url,subject,creator,rights\n\
                 4,https://old.example.org/items/show/1/,Maps; Streets,,Free\n\
                 x,https://old.example.org/items/show/4,,,Free\n";
    assert_has(&import(&archive, sheet), &["0 new, 2 changed"]);
    let wanted =
        ["subject:\n  - Maps\n  - Streets\n", "Free\nurl: http://old.example.org/items/show/1\n"];
    assert_has(&archive.read("items/1.yaml"), &wanted);
    assert_has(&archive.read("items/4.yaml"), &["creator: Unknown", "rights: Free"]);
    assert_has(&archive.ok(&["import", "saved.xml"]), &["0 added, 0 changed"]);
    assert_has(&import(&archive, sheet.replace("show/4", "moved")), &["0 new, 0 changed"]);
}

/// Has the record `id`, whose page is at `page`.
fn harvested(host: &str, id: &str, page: &str) -> Archive {
    let archive = Archive::bare();
    archive.write("oaigen.yaml", SETTINGS.replace("nginx", host));
    let fields = format!("<dc:title>Album</dc:title><dc:identifier>{page}</dc:identifier>");
    archive.write("saved.xml", list(&record_with(&header(id, "2015-01-01", &[]), &fields)));
    archive.ok(&["import", "saved.xml"]);
    archive
}

#[test]
fn contentdms_export_joins_and_publishes_nothing_that_its_harvest_lacked() {
    let row = |title: &str, number: u8| {
        let page = format!("http://cdm1.example.org:80/cdm/ref/collection/maps/id/{number}");
        format!("{title}\tMS 4\tMills\t2012-03-01\t{page}\t{number}\t{number}.jp2\r\n")
    };
    let columns = "Title\tIdentifier\tSubject\tDate created\tReference URL\tCONTENTdm number\tCONTENTdm file name\r\n";
    let export = [columns, &row("Page 1", 1), &row("\"Our\" album", 2), &row("Secret", 3)].concat();
    for host in ["nginx", "github-pages"] {
        let archive =
            harvested(host, "maps/2", "https://old.example.org/digital/collection/maps/id/2");
        archive.write("export.txt", &export);
        let first = report(&archive, "export.txt");
        assert_eq!((&first["joined"], &first["not_harvested"]), (&json!(1), &json!(2)));
        assert_has(&archive.read("items/maps-2.yaml"), &["Our", "subject: Mills"]);
        if host == "github-pages" {
            assert_eq!(first["new"], json!([]));
            continue;
        }
        assert_has(&archive.ok(&["build"]), &["0 added, 1 changed"]);
        edit(&archive, "items/3.yaml", "status: draft\n", "");
        assert_eq!(report(&archive, "export.txt")["unchanged"], 3);
    }
}

#[test]
fn dspaces_export_joins_by_the_handle() {
    let archive = harvested("nginx", "123/4", "http://hdl.handle.net/123/4");
    let sheet = "id,dc.title,dc.subject,dc.identifier.uri\n\
                 u-1,Album,Mills,https://hdl.handle.net/123/4\nu-2,Withdrawn,,https://hdl.handle.net/123/5\n";
    assert_has(&import(&archive, sheet), &["1 new, 1 changed", "Held back 1 row"]);
    assert_has(&archive.read("items/u-2.yaml"), &["status: draft"]);
}

#[test]
fn an_export_that_says_which_rows_are_public_is_believed() {
    let archive = harvested("nginx", "1", "https://old.example.org/items/show/1");
    let sheet = "Item Id,Dublin Core:Title,Item URI,public\n\
                 1,Album,http://www.old.example.org/items/show/1,1\n2,Later,http://www.old.example.org/items/show/2,1\n";
    assert_has(&import(&archive, sheet), &["1 new", "1 row joined"]);
    assert!(!archive.read("items/2.yaml").contains("status"));
}
