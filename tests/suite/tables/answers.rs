//! The questions of an import and their answers, as data.

use oaigen::exchange::question::{Answers, Question, QuestionKind};
use oaigen::exchange::sheet::{self, ImportOptions, SheetReport};

use super::{asked, import, items};
use crate::support::{Archive, assert_has};

const SOCIETY: &str = "\
Photograph inventory,,,,,,,,,,,
No.,Caption,Date Taken,Town,People,Topics,Collection,Size,Scan File,Source,Shelf,Staff remarks
1987.12.1,Mill bridge in flood,March 1914,Wendham,,Bridges; Floods,Hale Family Papers,5x7,1987.12.1,\"Gift of Mrs. Pruitt, 555-0101\",B4,
1987.12.2,The ferryman's family,1920s,Wendham,\"Reed, Tom; Reed, Sue\",Ferries,Hale Family Papers,8x10,IMG_4001.jpg,Purchase,B4,Corner torn
1987.12.3,Ward of the county home,1931,Eastby,,Hospitals,County Records,5x7,IMG_4002.jpg,Transfer,C1,DO NOT PUT ONLINE
";

pub fn asking() -> ImportOptions {
    ImportOptions { can_ask: true, ..ImportOptions::default() }
}

/// Answers all questions of each run as a page of them would: with the values that `own` gives for
/// their subjects, or else as proposed. Returns the questions and the last report.
#[track_caller]
pub fn answer(
    archive: &Archive,
    name: &str,
    options: &ImportOptions,
    own: &[(&str, &[&str])],
) -> (Vec<Question>, SheetReport) {
    let (mut answers, mut all) = (Answers::default(), Vec::<Question>::new());
    loop {
        let report = sheet::import(archive.root(), &archive.path(name), options, &answers).unwrap();
        if report.questions.is_empty() {
            assert_eq!(report.errors, []);
            return (all, report);
        }
        for question in report.questions {
            assert!(all.iter().all(|it| it.id != question.id), "asked twice: {question:?}");
            let is_repeated = all.iter().any(|it| it.subject == question.subject);
            let values = own.iter().filter(|(subject, _)| *subject == question.subject);
            let values = values.map(|(_, values)| values.iter().map(|it| it.to_string()).collect());
            let values = values.into_iter().nth(usize::from(is_repeated));
            answers.give(&question, values.unwrap_or(question.proposed.clone()));
            all.push(question);
        }
    }
}

fn proposals(questions: &[Question]) -> Vec<String> {
    questions.iter().map(|it| format!("{}: {}", it.subject, it.proposed.join("|"))).collect()
}

fn society() -> Archive {
    let archive = Archive::new("");
    archive.write("sheet.csv", SOCIETY);
    for name in ["1987.12.1.tif", "IMG_4001.JPG", "IMG_4002.JPG"] {
        archive.write(&format!("files/box2/{name}"), name);
    }
    archive
}

#[test]
fn the_proposals_are_right_for_an_ordinary_inventory() {
    let archive = society();
    answer(&archive, "sheet.csv", &asking(), &[]);
    let items = Vec::from_iter(items(&archive).into_values());
    assert_eq!(
        items[0],
        "title: Mill bridge in flood\nsubject:\n  - Bridges\n  - Floods\ndate: March 1914\n\
         extent: 5x7\nidentifier: 1987.12.1\nspatial: Wendham\nfile: box2/1987.12.1.tif\n\
         sets: hale-family-papers\nprivate:\n  Source: Gift of Mrs. Pruitt, 555-0101\n  Shelf: B4\n"
    );
    assert_has(
        &items[1],
        &["- Reed, Sue\n", "file: box2/IMG_4001.JPG", "  Staff remarks: Corner torn"],
    );
    assert_has(&items[2], &["status: draft", "  Staff remarks: DO NOT PUT ONLINE"]);
    assert!(!items[1].contains("status") && !archive.read("imports/sheet.yaml").contains("Corner"));
    let (questions, report) = answer(&archive, "sheet.csv", &asking(), &[]);
    assert_eq!((questions.len(), report.unchanged), (0, 3));

    // A later remark stops an import only if its words suggest a limit.
    assert_has(&import(&archive, SOCIETY.replace("Corner torn", "Faded")), &["1 changed"]);
    archive.write("sheet.csv", SOCIETY.replace("Corner torn", "Not for web"));
    assert_has(&archive.refused(&["import", "sheet.csv"]), &["whether `Not for web` means"]);
    assert_eq!(answer(&archive, "sheet.csv", &asking(), &[]).1.held_back, 2);
}

#[test]
fn a_dry_run_with_answers_writes_nothing() {
    let archive = society();
    archive.write("sheet.csv", SOCIETY.replace("Size", "Rights").replace("8x10", "Staff only"));
    let before = archive.files();
    let (questions, report) =
        answer(&archive, "sheet.csv", &ImportOptions { dry_run: true, ..asking() }, &[]);
    assert_eq!(report.new.len(), 3);
    assert!(archive.files() == before);
    let json = serde_json::to_value(questions.last()).unwrap();
    assert_eq!((&json["kind"], &json["proposed"][0]), (&"rights".into(), &"Staff only".into()));
}

#[test]
fn nothing_is_kept_for_the_staff_in_a_public_repository() {
    let archive = society();
    let settings = archive.read("oaigen.yaml");
    let host = settings.lines().find(|line| line.starts_with("host:")).unwrap();
    archive.write("oaigen.yaml", settings.replace(host, "host: github-pages"));
    let (questions, _) = answer(&archive, "sheet.csv", &asking(), &[]);
    assert!(proposals(&questions).contains(&"Source: ignore".into()));
    for (path, bytes) in archive.files().into_iter().filter(|(path, _)| path != "sheet.csv") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!["Pruitt", "Corner", "county home"].iter().any(|it| text.contains(it)), "{path}");
    }
}

#[test]
fn another_sheets_answer_only_proposes() {
    let archive = Archive::new("");
    archive.write("letters.csv", "id,title,Notes\na,Letter,Written in pencil\n");
    answer(&archive, "letters.csv", &asking(), &[("Notes", &["note"])]);
    archive.write("asylum.csv", "id,title,date,Notes\nb,Case book,1901,Names a patient\n");
    assert_eq!(archive.run(&["import", "asylum.csv"]).status, 1);
    assert_eq!(items(&archive).len(), 1);
    let (questions, _) = answer(&archive, "asylum.csv", &asking(), &[("Notes", &["private"])]);
    assert_eq!(proposals(&questions), ["Notes: note"]);
    assert_has(&archive.read("items/b.yaml"), &["private:\n  Notes: Names a patient"]);
}

#[test]
fn a_column_that_holds_rows_back_elsewhere_is_asked_about_even_when_empty() {
    let archive = Archive::new("");
    archive
        .write("imports/maps.yaml", "columns:\n  Lent: {key: status, publish: [x], hold: [\"\"]}");
    asked(&archive, "id,title,Lent\na,Mill,\n", &["--leave-out-unknown"]);
    assert_eq!(answer(&archive, "sheet.csv", &asking(), &[]).1.held_back, 1);
}

#[test]
fn remarks_that_may_hold_a_row_back_stop_the_flag() {
    for cell in ["DO NOT PUT ONLINE", "Not for web", "Restricted by donor"] {
        let sheet = format!("id,title,Comments\na,Mill,Torn\nb,Ward,{cell}\n");
        let printed = asked(&Archive::new(""), sheet, &["--leave-out-unknown"]);
        assert_has(&printed, &["Comments (may decide what is published)"]);
    }
}

#[test]
fn what_may_be_for_the_staff_is_proposed_as_private() {
    let archive = Archive::new("");
    archive.write("sheet.csv", "id,title,provenance,model,value,Odd\na,Clock,Ada,M2,900,x\n");
    let (questions, _) = answer(&archive, "sheet.csv", &asking(), &[]);
    let wanted = ["provenance", "model", "value", "Odd"].map(|name| format!("{name}: private"));
    assert_eq!(proposals(&questions), wanted);
    assert_has(&archive.read("items/a.yaml"), &["title: Clock\nprivate:\n", "  value: 900"]);
}

#[test]
fn source_is_our_key_only_among_our_names() {
    let archive = Archive::new("");
    import(&archive, "ID,Title,Source,donor\na,Mill,Hale papers,Ada\n");
    assert_eq!(archive.read("items/a.yaml"), "title: Mill\nsource: Hale papers\n");
    let printed = asked(&Archive::new(""), "ID,Title,Source,Box\na,Mill,Ada,4\n", &[]);
    assert_has(&printed, &["\n  Source\n  Box\n"]);
}

#[test]
fn a_wrong_answer_can_be_asked_again() {
    let archive = Archive::new("");
    archive.write("sheet.csv", "id,title,Giver,Cleared\na,Mill,Ada,y\nb,Weir,,n\n");
    let first: [(_, &[_]); 3] =
        [("Giver", &["note"]), ("Cleared", &["status"]), ("Cleared", &["y"])];
    answer(&archive, "sheet.csv", &asking(), &first);
    let (again, before) = (ImportOptions { ask_again: true, ..asking() }, items(&archive));
    assert_eq!(answer(&archive, "sheet.csv", &again, &[]).0.len(), 5);
    assert_eq!(items(&archive), before);
    answer(&archive, "sheet.csv", &again, &[("Giver", &["private"])]);
    assert_eq!(archive.read("items/a.yaml"), "title: Mill\nprivate:\n  Giver: Ada\n");
    assert_has(&archive.run(&["import", "sheet.csv", "--ask-again"]).err, &["needs a terminal"]);
}

#[test]
fn an_answer_that_was_not_offered_is_asked_again() {
    let archive = Archive::new("");
    archive.write("sheet.csv", "id,title,Box\na,Mill,4\n");
    let answers = serde_json::from_str(r#"{"Column:Box": ["join"]}"#).unwrap();
    let report = sheet::import(archive.root(), &archive.path("sheet.csv"), &asking(), &answers);
    assert_eq!(report.unwrap().undecided, ["Box"]);
}

#[test]
fn scans_that_are_named_after_the_id_are_proposed() {
    let archive = Archive::new("");
    let sheet = "pid,label\nfoto1,Mill\nfoto2,Weir\n";
    archive.write("sheet.csv", sheet);
    archive.write("files/foto1.jpg", "1");
    let (questions, _) = answer(&archive, "sheet.csv", &asking(), &[]);
    assert_eq!(questions.last().unwrap().samples, ["foto1: foto1.jpg"]);
    assert_eq!(
        archive.read("items/foto1.yaml"),
        "title: Mill\nidentifier: foto1\nfile: foto1.jpg\n"
    );
    archive.write("files/later/FOTO2.tif", "2");
    archive.remove("files/foto1.jpg");
    assert_has(&import(&archive, sheet), &["1 changed, 1 unchanged"]);
    assert_has(&archive.read("items/foto2.yaml"), &["file: later/FOTO2.tif"]);
}

#[test]
fn a_scan_is_found_only_if_one_file_fits() {
    let archive = Archive::new("");
    for it in ["a/1.jpg", "b/1.jpg", "b/2.TIF", "b/2.txt"] {
        archive.write(&format!("files/{it}"), it);
    }
    archive.write("sheet.csv", "id,title,file\na,Mill,1\n");
    assert_has(&archive.refused(&["import", "sheet.csv"]), &["files/a/1.jpg or files/b/1.jpg"]);
    import(&archive, "id,title,file\na,Mill,A/1\nb,Weir,2\nc,Ford,a/2.tif\n");
    let items = Vec::from_iter(items(&archive).into_values());
    let wanted = ["title: Mill\nfile: a/1.jpg\n", "title: Weir\nfile: b/2.TIF\n", "title: Ford\n"];
    assert_eq!(items, wanted);
}

#[test]
fn the_keeper_ticks_the_statements_that_keep_a_scan_offline() {
    let sheet = "id,title,file,rights\na,A,a.txt,Family may veto\nb,B,b.txt,Reading room only\n\
                 c,C,c.txt,Ours\nd,D,d.txt,https://creativecommons.org/licenses/by/4.0/\ne,E,,Other\n";
    let published = |ticked: &[(&str, &[&str])]| {
        let archive = Archive::new("");
        archive.write("sheet.csv", sheet);
        for it in ["a", "b", "c", "d"] {
            archive.write(&format!("files/{it}.txt"), it);
        }
        let (questions, _) = answer(&archive, "sheet.csv", &asking(), ticked);
        let offered = Vec::from_iter(questions[0].choices.iter().map(|it| &*it.value));
        assert_eq!(offered, ["Family may veto", "Ours", "Reading room only"]);
        assert!(answer(&archive, "sheet.csv", &asking(), &[]).0.is_empty());
        archive.ok(&["build"]);
        let paths = archive.files().into_keys().filter(|path| !path.starts_with("files/"));
        let names = paths
            .filter_map(|it| Some(it.split_once("/files/")?.1.strip_suffix(".txt")?.to_owned()));
        names.collect::<String>()
    };
    assert_eq!(published(&[]), "acd");
    assert_eq!(published(&[("(rights)", &["Family may veto"])]), "bcd");
}

#[test]
fn the_order_in_dates_is_proposed_only_if_other_dates_show_it() {
    for (other, date) in [("25/10/1923", "1923-10-01"), ("1923", "01/10/1923")] {
        let archive = Archive::new("");
        archive.write("sheet.csv", format!("id,date\na,01/10/1923\nb,{other}\n"));
        let (questions, _) = answer(&archive, "sheet.csv", &asking(), &[]);
        assert_eq!(questions[0].kind, QuestionKind::DateOrder);
        assert_eq!(archive.read("items/a.yaml"), format!("date: {date}\n"));
    }
}

#[test]
fn the_keeper_chooses_among_tabs() {
    let (archive, mut book) = (Archive::new(""), rust_xlsxwriter::Workbook::new());
    for (name, id) in [("Photos", "a"), ("Loans", "b")] {
        let tab = book.add_worksheet().set_name(name).unwrap();
        tab.write_row_matrix(0, 0, [["id", "title"], [id, name]]).unwrap();
    }
    archive.write("book.xlsx", book.save_to_buffer().unwrap());
    let (questions, report) = answer(&archive, "book.xlsx", &asking(), &[]);
    assert_eq!((proposals(&questions), report.new.len()), (vec!["(tabs): Photos".into()], 1));
    assert_has(&archive.ok(&["import", "book.xlsx"]), &["1 unchanged"]);
}

#[test]
fn a_known_heading_is_not_proposed_as_public_over_a_limit_in_its_cells() {
    for (name, cell, held_back) in [
        ("Details", "Restricted by donor", 1),
        ("Caption", "DO NOT PUT ONLINE", 1),
        ("Caption", "Road closed", 0),
    ] {
        let archive = Archive::new("");
        archive.write("sheet.csv", format!("id,date,{name}\na,1914,{cell}\n"));
        assert_eq!(answer(&archive, "sheet.csv", &asking(), &[]).1.held_back, held_back);
    }
}
