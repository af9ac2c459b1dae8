//! What an item, its folders and its parent rows say about being open.

use crate::support::{Archive, assert_has};
use crate::tables::{import, refused};

fn add(archive: &Archive, path: &str, lines: &str) {
    let id = path.rsplit('/').next().unwrap();
    archive.write(&format!("files/{id}.txt"), format!("Scan {id}"));
    archive.write(&format!("items/{path}.yaml"), format!("title: {id}\nfile: {id}.txt\n{lines}\n"));
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Public {
    All,
    Record,
    Nothing,
}
use Public::{All, Nothing, Record};

fn public(archive: &Archive, id: &str) -> Public {
    let has = |path: String| archive.path(&path).exists();
    match (has(format!("public/files/{id}.txt")), has(format!("public/items/{id}.html"))) {
        (true, _) => All,
        (false, true) => Record,
        (false, false) => Nothing,
    }
}

fn build(archive: &Archive, day: &str) {
    // One item is always published, so that no build is of an empty archive.
    archive.write("items/open.yaml", "title: Open\n");
    archive.ok(&["build", "--at", day]);
}

/// Each case has the defaults of a folder, those of its subfolder, and the lines of an item there.
#[track_caller]
fn assert_public(cases: &[(&str, &str, &str, Public)]) {
    let archive = Archive::new("");
    for (number, (outer, inner, own, _)) in cases.iter().enumerate() {
        archive.write(&format!("items/{number}/_defaults.yaml"), outer);
        archive.write(&format!("items/{number}/box/_defaults.yaml"), inner);
        add(&archive, &format!("{number}/box/i{number}"), own);
    }
    build(&archive, "2030-01-01");
    for (number, case) in cases.iter().enumerate() {
        assert_eq!(public(&archive, &format!("i{number}")), case.3, "{case:?}");
    }
}

#[track_caller]
fn assert_each(key: &str, texts: &[&str], expected: Public) {
    let lines: Vec<_> = texts.iter().map(|text| format!("{key}: {text}")).collect();
    assert_public(&lines.iter().map(|line| ("", "", &**line, expected)).collect::<Vec<_>>());
}

#[test]
fn private_with_a_yes_holds_the_item_back_and_a_note_does_not() {
    let ticks = ["yes", "true", "TRUE", "x", "1", "oui", "Staff only", "Yes, until 2040"];
    assert_each("private", &ticks, Nothing);
    assert_each("private", &["no", "false", "Yesterday's gift", "{shelf: x}", "Box 1"], All);
    assert_public(&[("", "", "status: published\nprivate: yes", Nothing)]);
    assert_public(&[("private: yes", "", "", Nothing)]);
}

#[test]
fn private_with_a_no_is_no_secret_in_a_public_repository() {
    let archive = Archive::new("");
    archive.write("oaigen.yaml", archive.read("oaigen.yaml").replace("nginx", "github-pages"));
    add(&archive, "a", "private: no");
    archive.ok(&["build"]);
    add(&archive, "a", "private: yes");
    assert_has(&archive.refused(&["build"]), &["hides nothing"]);
}

#[test]
fn an_export_keeps_a_private_item_back_and_cannot_publish_it() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Mill\nprivate: yes\n");
    archive.ok(&["export", "--to", "all.csv"]);
    let sheet = archive.read("all.csv");
    import(&archive, sheet.replace("Mill", "Weir"));
    assert_eq!(archive.read("items/a.yaml"), "title: Weir\nprivate: yes\n");
    archive.ok(&["export", "--to", "again.csv"]);
    let sheet = archive.read("again.csv").replace("draft", "published");
    assert_has(&refused(&archive, sheet), &["is held back by its line `private`"]);
}

#[test]
fn a_key_that_was_meant_to_hold_back_is_told_the_status_line() {
    for (line, status) in [
        ("withdrawn: yes", "`status: withdrawn`"),
        ("draft: yes", "`status: draft`"),
        ("hidden: yes", "`status: draft`"),
        ("public: no", "`status: draft`"),
        ("published: false", "`status: draft`"),
    ] {
        let archive = Archive::new("");
        add(&archive, "a", line);
        let refusal = archive.refused(&["build"]);
        assert_has(&refusal, &[status]);
        assert!(!refusal.contains("private") && !refusal.contains("did you"), "{refusal}");
    }
}

#[test]
fn nothing_lifts_a_folders_withdrawal_or_embargo() {
    assert_public(&[
        ("status: withdrawn", "", "status: published", Nothing),
        ("status: withdrawn", "status: published", "accessRights: open", Nothing),
        ("status: draft", "", "status: published", All),
        ("embargo: 2060-01-01", "", "embargo: 2020-01-01", Nothing),
        ("embargo: 2060-01-01", "embargo: 2020-01-01", "", Nothing),
        ("embargo: 2020-01-01", "", "embargo: 2060-01-01", Nothing),
        ("embargo: 2020-01-01", "", "embargo: 2021-01-01", All),
    ]);
}

#[test]
fn only_an_items_own_access_rights_lift_the_closing_of_its_folder() {
    let until_2060 = "accessRights: embargoed\navailable: 2060-01-01";
    assert_public(&[
        ("rights: Restricted access", "", "rights: Copyright 1950", Record),
        ("rights: Reading room only", "rights: Copyright 1950", "", Record),
        ("rights: Reading room only", "accessRights: open", "", Record),
        ("accessRights: closed", "accessRights: open", "", Record),
        ("accessRights: closed", "", "rights: Open access", Record),
        ("accessRights: closed", "", "accessRights: open", All),
        ("rights: Restricted access", "", "accessRights: open", All),
        ("accessRights: open\nrights: Reuse is restricted", "", "rights: Copyright 1950", All),
        ("rights: Copyright 1900", "", "rights: Copyright 1950", All),
        (until_2060, "", "available: 2020-01-01", Record),
        (until_2060, "available: 2020-01-01", "", Record),
        (until_2060, "", "accessRights: embargoed\navailable: 2020-01-01", All),
        ("accessRights: embargoed", "", "available: 2020-01-01", All),
        ("accessRights: embargoed", "", "available: 2060-01-01", Record),
    ]);
}

#[test]
fn a_time_of_deposit_ends_no_embargo() {
    let key = "accessRights: embargoed\navailable";
    assert_each(key, &["2019-03-04T10:00:00Z", "[2060-03-04T10:00:00Z, 2020-01-01]"], Record);
    assert_each(key, &["2030", "2030-01", "2030-01-02"], Record);
    assert_each(key, &["[2019-03-04T10:00:00Z, 2020-01-01]", "2029", "2029-12", "2030-01-01"], All);
}

#[test]
fn limiting_words_close_a_scan_and_statements_of_copyright_do_not() {
    let limits = [
        "Private",
        "Private - family only",
        "Copyright 1950. Private.",
        "Not for publication",
        "No public access",
        "For staff use only",
        "Do not put online",
        "Nicht öffentlich",
        "Nicht o\u{308}ffentlich",
        "Non communicable avant 2050",
    ];
    assert_each("rights", &limits, Record);
    assert_each("license", &limits, Record);
    let copyright = [
        "All rights reserved. For private study, scholarship or research",
        "Private, non-commercial use only",
        "Private collection",
        "Not for publication without the written permission of the society",
        "Unpublished. In copyright",
        "No restrictions on access.",
        "For educational, non-profit use only",
        "Alle Rechte vorbehalten. Nur zum privaten Gebrauch",
        "Tous droits réservés. Usage privé",
    ];
    assert_each("rights", &copyright, All);
}

#[test]
fn a_document_with_default_in_its_name_is_not_taken_for_defaults() {
    let archive = Archive::new("");
    archive.write("items/default-judgment.txt", "The court finds for the plaintiff.");
    build(&archive, "2030-01-01");
    archive.write("items/defaults.txt", "status: draft");
    assert_has(&archive.refused(&["build"]), &["merge it into _defaults.yaml"]);
}

/// Imports rows of `id,parentid,rights,license,accessRights,available`. Each has a scan.
fn with_parts(kind: &str, defaults: &str, rows: &[&str]) -> Archive {
    let archive = Archive::new("");
    archive.write("items/_defaults.yaml", defaults);
    archive.write(
        "imports/sheet.yaml",
        format!("columns:\n  parentid: {{key: parent, as: {kind}}}\n"),
    );
    let mut sheet = "title,file,id,parentid,rights,license,accessRights,available\n".to_owned();
    for row in rows {
        let id = row.split(',').next().unwrap();
        archive.write(&format!("files/{id}.txt"), format!("Scan {id}"));
        sheet += &format!("Title {id},{id}.txt,{row}\n");
    }
    import(&archive, sheet);
    archive
}

fn scans(archive: &Archive, day: &str) -> String {
    build(archive, day);
    let paths = archive.files().into_keys();
    let id = |path: String| Some(path.strip_prefix("public/files/")?.strip_suffix(".txt")?.into());
    paths.filter_map(id).collect::<Vec<String>>().join(" ")
}

#[test]
fn a_page_that_is_closed_for_longer_than_its_item_stays_out_of_it() {
    let rows = [
        "a,,,,embargoed,2020-01-01",
        "a1,a,,,embargoed,2020-01-01",
        "a2,a,,,embargoed,2060-01-01",
        "a3,a,,,,2060-01-01",
        "b,,,,,",
        "b1,b,,,,",
        "b2,b,,Restricted: reading room only,,",
        "c,,,,embargoed,2040-01-01",
        "c1,c,,,embargoed,2035-01-01",
        "d,,,,open,2019-01-01",
        "d1,d,Reading room only,,,",
        "d2,d,,,embargoed,",
    ];
    let archive = with_parts("pages", "", &rows);
    assert_eq!(scans(&archive, "2030-01-01"), "a a1 b b1 d");
    assert_eq!(scans(&archive, "2040-01-01"), "a a1 b b1 c c1 d");
}

#[test]
fn nothing_that_a_part_says_lifts_the_closing_of_its_parent() {
    let rows = [
        "a,,,,embargoed,2060-01-01",
        "a1,a,,,,2019-05-01",
        "a2,a,,,open,",
        "a3,a,,,embargoed,",
        "a4,a1,,,embargoed,2019-05-01",
        "b,,Reading room only,,,",
        "b1,b,,,open,",
        "c,,,,embargoed,",
        "c1,c,,,,2019-05-01",
        "d,,,,embargoed,2020-01-01",
        "d1,d,,,,",
    ];
    for kind in ["items", "sets"] {
        let archive = with_parts(kind, "", &rows);
        assert_eq!(scans(&archive, "2030-01-01"), "d d1", "{kind}");
        assert_eq!(scans(&archive, "2060-01-01"), "a a1 a2 a4 d d1", "{kind}");
    }
}

#[test]
fn parents_and_parts_are_read_with_the_defaults() {
    let rows = ["a,,,,,2060-01-01", "a1,a,,,,2019-01-01", "b,,,,,2019-01-01", "b1,b,,,,2060-01-01"];
    for kind in ["items", "pages"] {
        assert_eq!(scans(&with_parts(kind, "accessRights: embargoed", &rows), "2030-01-01"), "b");
    }
    let rows = ["a,,,,embargoed,2060-01-01", "a1,a,,,,"];
    assert_eq!(scans(&with_parts("items", "accessRights: closed", &rows), "2060-01-01"), "a");
}

#[test]
fn keep_items_does_not_keep_an_earlier_end_of_an_embargo() {
    let archive = Archive::new("");
    archive.write("imports/sheet.yaml", "conflicts: keep-items\n");
    let sheet = "id,title,accessRights,available\na,A,embargoed,2050-01-01\n";
    import(&archive, sheet);
    archive.write("items/a.yaml", archive.read("items/a.yaml").replace("2050", "2020"));
    assert_has(&refused(&archive, sheet.replace("2050", "2090")), &["this row holds files back"]);
}

#[test]
fn an_export_remembers_that_a_folders_rights_closed_an_item() {
    let archive = Archive::new("");
    archive.write("items/box/_defaults.yaml", "rights: Restricted access\n");
    archive.write("items/box/a.yaml", "title: A\nrights: Copyright 1950\n");
    archive.write("items/b.yaml", "title: B\n");
    archive.ok(&["export", "--to", "all.csv"]);
    let refusal = refused(&Archive::new(""), archive.read("all.csv"));
    assert!(refusal.contains("`a`") && !refusal.contains("`b`"), "{refusal}");
}

#[test]
fn an_import_records_the_sets_that_it_adds() {
    let archive = Archive::new("sets: {own: Our own}\n");
    import(&archive, "id,title,sets\na,A,Patients of Dr Grey\nb,B,own\n");
    import(&archive, "id,title,sets\na,A,maps\nb,B,own\n");
    let list = archive.read("imports/sets.txt");
    let (comment, specs) = list.split_once('\n').unwrap();
    assert_eq!((&comment[..2], specs), ("# ", "patients-of-dr-grey\nmaps\n"));
}
