use calamine::{Data, Reader};
use fastrand::Rng;
use oaigen::archive::edit::to_yaml;
use oaigen::base::xml::XmlText;
use oaigen::model::{Detail, Key, Value};

use super::{edit, import, items};
use crate::support::{Archive, assert_has};

const AWKWARD: &[&str] = &[
    "|",
    "||",
    " || ",
    ";",
    ",",
    "\"",
    "'",
    "''",
    "=",
    "+",
    "-",
    "@",
    "#",
    " #",
    ": ",
    "\\",
    "\n",
    "\n\n",
    "\t",
    " ",
    "\u{a0}",
    "{",
    "}",
    "{value: x}",
    "[",
    "]",
    "&amp;",
    "<b>",
    "_x0041_",
    "_x000D_",
    "0123",
    "1e3",
    "1914-03",
    "01/02/1923",
    "45322",
    "25 March 1914",
    "TRUE",
    "#N/A",
    "#NAME?",
    "=1+1",
    "é",
    "川",
    "👩‍🔧",
    "\u{85}",
    "\u{2028}",
    "\u{feff}",
    "no",
    "title",
    "Total",
    "relators:a:b:c",
    "Q:",
    "status: draft",
    "•",
    "{too long for a cell: edit the item's file}",
];

fn awkward(dice: &mut Rng, extra: &str) -> XmlText {
    let parts = (0..dice.usize(1..4)).map(|_| *dice.choice(AWKWARD).unwrap());
    let text = XmlText::new(parts.collect::<String>() + extra).unwrap();
    if text.is_empty() { awkward(dice, extra) } else { text }
}

/// An item that is spelled as an import would spell it, unless it is `untidy`.
fn random_item(dice: &mut Rng, untidy: bool) -> String {
    let mut values = Vec::new();
    for key in [Key::Title, Key::Creator, Key::Subject, Key::Description, Key::Date, Key::Funding] {
        for _ in 0..dice.usize(usize::from(key == Key::Title)..4) {
            let mut details = Vec::new();
            if key != Key::Funding && dice.bool() {
                let tags = if untidy { &["en", "EN", "pt-br"][..] } else { &["en", "pt-BR"] };
                details.push((Detail::Lang, XmlText::new(*dice.choice(tags).unwrap()).unwrap()));
            }
            match key {
                Key::Creator if dice.bool() => {
                    details.push((Detail::Orcid, XmlText::new("0000-0002-1825-0097").unwrap()))
                }
                Key::Funding if dice.bool() => details.push((Detail::Award, awkward(dice, ""))),
                _ => {}
            }
            let extra = if untidy && dice.bool() { "e\u{301}" } else { "" };
            values.push(Value::new(key, awkward(dice, extra)).with_details(details));
        }
    }
    if !untidy {
        values.sort_by_key(|value| (value.key, value.lang().to_owned()));
    }
    to_yaml(&values) + dice.choice(["", "sets:\n  - a\n  - a:b\n", "status: draft\n"]).unwrap()
}

#[test]
fn export_then_import_changes_no_item_and_no_datestamp() {
    for seed in 0..4 {
        let (mut dice, archive) =
            (Rng::with_seed(seed), Archive::new("catalogue: false\nsets: {'a:b': B}\n"));
        archive.write("items/_defaults.yaml", "rights: Free\nsubject: Shared\n");
        archive.write(
            "items/long.yaml",
            format!("title: Long\ndescription: {}\n", "川".repeat(40_000)),
        );
        for number in 0..60 {
            let id = to_yaml(&[Value::new(Key::Id, awkward(&mut dice, &format!(".{number}")))]);
            let name = [String::new(), id, format!("oai_identifier: hdl:1/{number}\n")];
            let text = format!(
                "# Typed\n{}{}private: Secret\n",
                name[number % 3],
                random_item(&mut dice, true)
            );
            archive.write(&format!("items/{number:03}.yaml"), text);
        }
        archive.ok(&["build", "--at", "2020-01-01T00:00:00Z"]);
        let before = (items(&archive), archive.read("oaigen.lock"));
        for sheet in ["all.csv", "all.xlsx"] {
            archive.ok(&["export", "--to", sheet]);
            assert_has(&archive.ok(&["import", sheet]), &["0 new, 0 changed, 61 unchanged"]);
        }
        archive.ok(&["build", "--at", "2021-01-01T00:00:00Z"]);
        assert!((items(&archive), archive.read("oaigen.lock")) == before, "seed {seed}");
        assert!(
            !["Secret", "Shared", "Free"].iter().any(|text| archive.read("all.csv").contains(text))
        );
    }
}

#[test]
fn an_export_imported_elsewhere_gives_the_same_items() {
    for (seed, sheet) in [(1, "all.csv"), (2, "all.xlsx")] {
        let (mut dice, archive, other) = (Rng::with_seed(seed), Archive::new(""), Archive::new(""));
        for number in 0..200 {
            archive.write(&format!("items/{number:03}.yaml"), random_item(&mut dice, false));
        }
        archive.ok(&["export", "--to", other.path(sheet).to_str().unwrap()]);
        other.ok(&["import", sheet]);
        for (path, text) in items(&archive) {
            assert_eq!(other.read(&path), text, "{sheet}");
        }
    }
}

#[test]
fn only_the_dates_that_were_edited_in_an_export_are_questioned() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "date: 01/02/1923\n");
    archive.write("items/b.yaml", "date: 1914-03\n");
    archive.ok(&["export", "--to", "all.csv"]);
    edit(&archive, "all.csv", "oaigen_", "Oaigen ");
    edit(&archive, "all.csv", "'1914-03", "3/2/1914");
    assert_has(&archive.refused(&["import", "all.csv"]), &["`3/2/1914` is ambiguous", "1 error"]);
}

#[test]
fn cells_stay_text() {
    let archive = Archive::new("");
    archive
        .write("items/007.yaml", "title: =1+1\ncreator: '@x'\ndescription: May 1914\ndate: 1914\n");
    archive.ok(&["export", "--to", "all.csv"]);
    assert_has(
        &archive.read("all.csv"),
        &["\u{feff}\"oaigen_id\"", r#""'007","'=1+1","'@x","","'May 1914","1914""#],
    );
    archive.ok(&["export", "--to", "all.xlsx"]);
    let mut book = calamine::open_workbook_auto(archive.path("all.xlsx")).unwrap();
    assert!(book.worksheet_formula("Items").unwrap().is_empty());
    let cells = book.worksheet_range("Items").unwrap();
    let wanted = ["007", "=1+1", "1914"].map(|text| Data::String(text.into()));
    assert_eq!([0, 1, 5].map(|column| cells[(1, column)].clone()), wanted);
    assert_eq!(archive.run(&["export", "--to", "oaigen.yaml"]).status, 2);
}

#[test]
fn an_edited_export_changes_items_but_never_a_later_edit() {
    let archive = Archive::new("");
    import(&archive, "id,title,subject\na,Mill,Mills\nb,Weir,Rivers\n");
    edit(&archive, "items/a.yaml", "title: Mill", "title: By hand");
    archive.ok(&["export", "--to", "all.csv"]);
    archive.write("untouched.csv", archive.read("all.csv"));
    for (old, new) in [("By hand", "In bulk"), ("In bulk", "Twice"), ("Mills", "Flour || Water")] {
        edit(&archive, "all.csv", old, new);
        assert_has(&archive.ok(&["import", "all.csv"]), &["1 changed, 1 unchanged"]);
    }
    assert_eq!(archive.read("items/a.yaml"), "title: Twice\nsubject:\n  - Flour\n  - Water\n");
    assert_has(&archive.refused(&["import", "untouched.csv"]), &["conflict", "says \"Twice\""]);
    assert_has(&archive.ok(&["import", "sheet.csv"]), &["2 unchanged"]);
    edit(&archive, "items/b.yaml", "Weir", "Later");
    edit(&archive, "all.csv", "Weir", "Dam");
    assert_has(&archive.refused(&["import", "all.csv"]), &["says \"Later\""]);

    // A fresh export may go back to any earlier value.
    archive.remove("all.csv");
    archive.ok(&["export", "--to", "all.csv"]);
    edit(&archive, "all.csv", "Twice", "By hand");
    archive.ok(&["import", "all.csv"]);
    assert_has(&archive.read("items/a.yaml"), &["By hand"]);
}

#[test]
fn an_export_replaces_no_file() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Mill\n");
    for name in ["catalogue.xlsx", "catalogue.csv"] {
        archive.write(name, "Years of work");
        let run = archive.run(&["export", "--to", name]);
        assert_eq!((run.status, archive.read(name).as_str()), (2, "Years of work"));
        assert_has(&run.err, &["already exists", "another name"]);
    }
}

#[test]
fn the_keys_of_articles_and_pages_go_out_and_come_back_with_their_details() {
    let item = "title: T\ncreator:\n  - value: Alder, Ada\n    uri: https://viaf.org/viaf/1\n    affiliation: X, Y\n\
        coordinates: 46.73, -117.00\nnote:\n  - value: Albumen\n    label: Process\njournal: J\nvolume: 12\n\
        issue: 3\npages: 4-5\nissn: 1234-5679\nadvisor: Dunn, Di\ndegree: MA\nold_url: https://old.example.org/1\n\
        file:\n  - value: a.jpg\n    label: Front\n    alt: A mill\n    transcript: a.txt\n  - b.jpg\n";
    for sheet in ["all.csv", "all.xlsx"] {
        let (archive, other) = (Archive::new(""), Archive::new(""));
        archive.write("items/a.yaml", item);
        ["a.jpg", "a.txt", "b.jpg"]
            .iter()
            .for_each(|name| other.write(&format!("files/{name}"), ""));
        archive.ok(&["export", "--to", other.path(sheet).to_str().unwrap()]);
        other.ok(&["import", sheet]);
        assert_eq!(other.read("items/a.yaml"), item);
    }
}

#[test]
fn a_column_of_notes_that_the_user_adds_to_an_export_is_asked_about() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Mill\n");
    archive.ok(&["export", "--to", "all.csv"]);
    archive.write("all.csv", archive.read("all.csv").replace("\r\n", ",note\r\n"));
    assert_has(&archive.refused(&["import", "all.csv", "--dry-run"]), &["1 question"]);
}

#[test]
fn provenance_that_an_item_has_goes_out_and_comes_back() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "provenance: The mill's own\n");
    archive.ok(&["export", "--to", "all.csv"]);
    edit(&archive, "all.csv", "mill's", "miller's");
    archive.ok(&["import", "all.csv"]);
    assert_eq!(archive.read("items/a.yaml"), "provenance: The miller's own\n");
}

#[test]
fn an_export_that_has_lost_its_ids_or_its_encoding_makes_no_second_items() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Año\nidentifier: MS 1\n");
    archive.ok(&["export", "--to", "all.csv"]);
    let text = archive.read("all.csv");
    // As LibreOffice reads it by default on some computers.
    let garbled = encoding_rs::WINDOWS_1252.decode_without_bom_handling(text.as_bytes()).0;
    let without_ids = text.replace("\"oaigen_id\",", "").replace("\"a\",", "");
    for (sheet, cause) in [(&*garbled, "wrong encoding"), (&without_ids, "no column `oaigen_id`")] {
        archive.write("all.csv", sheet);
        assert_has(&archive.refused(&["import", "all.csv", "--leave-out-unknown"]), &[cause]);
    }
}

#[test]
fn each_label_of_notes_has_a_column_that_can_be_edited_or_deleted() {
    let archive = Archive::new("");
    let item =
        "note:\n  - value: 5x7\n    label: Size\n  - Torn\n  - value: Glass\n    label: Base\n";
    archive.write("items/a.yaml", item);
    archive.ok(&["export", "--to", "all.csv"]);
    let columns = r#""note: (no label)","note: Base","note: Size""#;
    assert_has(&archive.read("all.csv"), &[columns, r#""Torn","Glass","5x7""#]);
    assert_has(&archive.ok(&["import", "all.csv"]), &["1 unchanged"]);
    for (old, new) in [("\"note: Base\",", ""), ("\"Glass\",", ""), ("5x7", "4x6")] {
        edit(&archive, "all.csv", old, new);
    }
    archive.ok(&["import", "all.csv"]);
    assert_eq!(archive.read("items/a.yaml"), item.replace("5x7", "4x6"));

    // The mapping that all exports share still has the label in its earlier spelling.
    edit(&archive, "items/a.yaml", "Size", "SIZE");
    archive.ok(&["export", "--to", "later.csv"]);
    assert_has(&archive.ok(&["import", "later.csv"]), &["0 changed, 1 unchanged"]);
    let added = archive.read("later.csv").replace("\r\n", ",note: Donor\r\n");
    archive.write("later.csv", added);
    assert_has(&archive.refused(&["import", "later.csv", "--dry-run"]), &["1 question"]);
}

#[test]
fn awkward_labels_go_out_and_come_back() {
    let (mut dice, archive) = (Rng::with_seed(1), Archive::new(""));
    let long = "long ".repeat(60);
    for number in 0..30 {
        let values = [Key::Note, Key::Note, Key::Note, Key::Private, Key::Private].map(|key| {
            let extra = *dice.choice(&["", "e\u{301}", "É", &long]).unwrap();
            let label = [(Detail::Label, awkward(&mut dice, extra))];
            Value::new(key, awkward(&mut dice, "")).with_details(label)
        });
        archive.write(&format!("items/{number}.yaml"), to_yaml(&values));
    }
    for sheet in ["all.csv", "all.xlsx"] {
        archive.ok(&["export", "--private", "--to", sheet]);
        assert_has(&archive.ok(&["import", sheet]), &["0 new, 0 changed, 30 unchanged"]);
    }
}

#[test]
fn a_list_typed_with_semicolons_in_an_export_gets_a_warning() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Mill\nsubject: Mills\n");
    archive.write("items/b.yaml", "subject: Weirs; old\n");
    archive.ok(&["export", "--to", "all.csv"]);
    edit(&archive, "all.csv", "Mills", "a; b");
    edit(&archive, "all.csv", "Mill", "Mill; a view");
    let said = archive.run(&["import", "all.csv"]).err;
    assert_has(&said, &["`a; b` is imported as one subject", "`a || b`"]);
    assert_eq!(said.matches("is imported as one").count(), 1, "{said}");
}

#[test]
fn an_export_says_what_is_public_and_why_not_and_an_import_ignores_that() {
    let archive = Archive::new("");
    archive.write("files/scan.txt", "Minutes");
    let lines = [
        "",
        "status: draft",
        "embargo: 2999-01-01",
        "file: scan.txt\naccessRights: closed",
        "status: withdrawn",
    ];
    for (number, line) in lines.iter().enumerate() {
        archive.write(&format!("items/{number}.yaml"), format!("title: T{number}\n{line}\n"));
    }
    archive.ok(&["build", "--at", "2020-01-01T00:00:00Z"]);
    archive.write("items/4.yaml", "title: T4\n");
    let mut before = archive.files();
    archive.ok(&["export", "--to", "all.csv"]);
    let sheet = archive.read("all.csv");
    before.insert("all.csv".into(), sheet.clone().into());
    assert!(archive.files() == before, "more than the sheet was written");
    let wanted = [
        r#""oaigen_public","oaigen_why_not","oaigen_page","oaigen_checksums""#,
        r#""yes","","https://"#,
        r#""no","it is a draft","","#,
        r#""no","it is under embargo until 2999-01-01","","#,
        r#""partly","its files are closed by `closed`","https://"#,
        r#""no","it was withdrawn or under embargo, and has not been reopened","","#,
    ];
    assert_eq!(sheet.lines().count(), wanted.len());
    sheet.lines().zip(wanted).for_each(|(line, wanted)| assert_has(line, &[wanted]));
    assert_has(&sheet, &["/items/0.html\""]);
    edit(&archive, "all.csv", "\"no\"", "\"yes\"");
    assert_has(&archive.ok(&["import", "all.csv"]), &["0 changed, 5 unchanged"]);

    archive.remove("files/scan.txt");
    assert_has(&archive.ok(&["export", "--to", "broken.csv"]), &["does not show which items"]);
    assert_eq!(archive.read("broken.csv").matches("\"unknown\"").count(), 5);
}

#[test]
fn an_export_with_all_notes_in_one_column_as_in_version_0_2_still_imports() {
    let archive = Archive::new("");
    let item =
        "title: Mill\nnote:\n  - value: 5x7\n    label: Size\n  - Torn\nprivate:\n  Shelf: A3\n";
    archive.write("items/a.yaml", item);
    let sheet = r#"oaigen_id,title,note,oaigen_checksums
a,Mill,"{value: ""5x7"", label: ""Size""} || Torn",title=20c10fd8 note=e9e6a91d history=38d394c2 item=88b51942 rows=00000001
"#;
    assert_has(&import(&archive, sheet), &["0 changed, 1 unchanged"]);
    import(&archive, sheet.replace("5x7", "4x6"));
    assert_eq!(archive.read("items/a.yaml"), item.replace("5x7", "4x6"));
}
