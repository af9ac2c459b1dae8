//! The Add screen: a spreadsheet's questions, its result and its import, and the download.

use std::collections::BTreeMap;

use super::client::{Editor, Reply};
use crate::support::{Archive, assert_has};

const SHEET: &str = "\
No.,Caption,Town,Collection,Scan File,Source,Staff remarks
1987.1,Mill bridge,Wendham,Hale Papers,1987.1,\"Mrs. Pruitt, 555-0101\",
1987.2,The ferry,Wendham,Hale Papers,IMG_1.jpg,Purchase,Corner torn
1987.3,County home,Eastby,County Records,IMG_2.jpg,Transfer,DO NOT PUT ONLINE
";
const SCANS: [(&str, &str); 3] =
    [("box2/1987.1.tif", "one"), ("box2/IMG_1.JPG", "two"), ("box2/IMG_2.JPG", "three")];

type Form = Vec<(String, String)>;

fn upload(archive: &Archive, files: &[(&str, impl AsRef<[u8]>)]) {
    for (name, content) in files {
        archive.write(&format!(".oaigen-editor/uploads/test-batch/{name}"), content);
    }
}

fn drop_sheet(archive: &Archive, editor: &Editor, name: &str, sheet: impl AsRef<[u8]>) -> Reply {
    upload(archive, &[(name, sheet)]);
    editor.follow(&editor.post("/add/drop", &[("batch", "test-batch")]))
}

fn drop_scans(archive: &Archive, editor: &Editor) -> Reply {
    upload(archive, &SCANS);
    editor.follow(&editor.post("/add/scans", &[("batch", "test-batch"), ("albums", "none")]))
}

fn attribute(html: &str, name: &str) -> String {
    let Some((_, rest)) = html.split_once(&format!(" {name}=\"")) else { panic!("{html}") };
    rest.split('"').next().unwrap().to_owned()
}

/// What a browser would send for the page's questions as they stand.
fn form_of(page: &Reply) -> Form {
    let (mut form, mut menu) = (Form::new(), String::new());
    let Some((_, html)) = page.text.split_once("class=\"add-sheet\"") else {
        panic!("{}", page.text)
    };
    for tag in html.split('<').filter_map(|rest| rest.split('>').next()) {
        if tag.starts_with("select ") {
            menu = attribute(tag, "name");
        } else if tag.ends_with(" selected") {
            form.push((menu.clone(), attribute(tag, "value")));
        } else if tag.ends_with(" checked") || tag.contains("type=\"hidden\"") {
            form.push((attribute(tag, "name"), attribute(tag, "value")));
        }
    }
    form
}

/// Takes the choice with this label, in the first question that has these words.
fn choose(form: &mut Form, page: &Reply, question: &str, label: &str) {
    let rest = page.text.split_once(question).unwrap().1;
    let name = attribute(rest, "name");
    let choice = rest.split('<').find(|choice| choice.trim_end().ends_with(label)).unwrap();
    form.retain(|(other, _)| *other != name);
    form.push((name, attribute(choice, "value")));
}

fn send(editor: &Editor, form: &Form) -> Reply {
    let pairs: Vec<_> = form.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    editor.post("/add/sheet", &pairs)
}

fn with_import_button(result: &Reply) -> Form {
    let fingerprint = result.attribute_after("name=\"import\"", "value");
    [form_of(result), vec![("import".into(), fingerprint)]].concat()
}

/// Accepts every proposal, and imports. Returns the page with the result.
fn accept(editor: &Editor, page: &Reply) -> Reply {
    let result = send(editor, &form_of(page));
    let done = send(editor, &with_import_button(&result));
    assert_eq!(done.status, 303, "{}", done.text);
    result
}

fn own_files(archive: &Archive) -> BTreeMap<String, Vec<u8>> {
    let mut files = archive.files();
    files.retain(|path, _| !path.starts_with('.'));
    files
}

#[track_caller]
fn assert_three_items_with_scans(archive: &Archive) {
    let items: Vec<_> = archive.files().into_keys().filter(|it| it.starts_with("items/")).collect();
    assert_eq!(items, ["items/1987.1.yaml", "items/1987.2.yaml", "items/1987.3.yaml"]);
    for ((item, (scan, _)), is_draft) in items.iter().zip(SCANS).zip([false, false, true]) {
        let text = archive.read(item);
        assert_has(&text, &[scan, "title: ", "private:\n  Source: "]);
        assert_eq!(text.contains("status: draft"), is_draft, "{text}");
    }
}

#[test]
fn a_sheet_after_its_scans_replaces_their_drafts_and_can_be_undone() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    drop_scans(&archive, &editor);
    let before = own_files(&archive);
    let page = drop_sheet(&archive, &editor, "society.csv", SHEET);
    assert_has(&page.text, &["permanent number", "What is Town?", "Eastby", "3 drafts"]);
    let result = send(&editor, &form_of(&page));
    assert_has(&result.text, &["3 new, 0 changed", "2 items will be on the site", "1 item stays"]);
    assert_eq!(own_files(&archive), before);

    let done = editor.follow(&send(&editor, &with_import_button(&result)));
    assert_three_items_with_scans(&archive);
    editor.post("/undo", &[("change", &done.value_of("change"))]);
    assert_eq!(own_files(&archive), before);
}

#[test]
fn scans_after_their_sheet_lead_back_to_it() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    let result = accept(&editor, &drop_sheet(&archive, &editor, "society.csv", SHEET));
    assert_has(&result.text, &["3 scans are not in the archive yet"]);
    assert_has(&editor.get("/add").text, &["Waits for 3 scans"]);
    accept(&editor, &drop_scans(&archive, &editor));
    assert_three_items_with_scans(&archive);
    assert!(!editor.get("/add").text.contains("Waits for"));
}

#[test]
fn a_sheet_may_lie_among_its_scans() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    upload(&archive, &[("box2/society.csv", SHEET)]);
    upload(&archive, &SCANS);
    let forwarded = editor.post("/add/drop", &[("batch", "test-batch")]);
    assert_eq!(forwarded.header("location"), "/add/scans?batch=test-batch");
    accept(&editor, &drop_scans(&archive, &editor));
    assert_three_items_with_scans(&archive);
    assert!(!archive.path("files/box2/society.csv").exists());
}

#[test]
fn rows_replace_the_drafts_of_scans_that_are_named_after_them() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    drop_scans(&archive, &editor);
    accept(&editor, &drop_sheet(&archive, &editor, "a.csv", "id,title\n1987.1,Mill\n"));
    assert_eq!(archive.read("items/1987.1.yaml"), "title: Mill\nfile: box2/1987.1.tif\n");
    assert!(archive.path("items/IMG_1.yaml").exists());
}

#[test]
fn a_draft_that_says_anything_is_not_replaced() {
    let archive = Archive::new("");
    SCANS.iter().for_each(|(name, bytes)| archive.write(&format!("files/{name}"), bytes));
    archive.write("items/a.yaml", "title: Mine\nfile: box2/IMG_1.JPG\nstatus: draft\n");
    archive.write("items/closed/_defaults.yaml", "accessRights: restricted\n");
    archive.write("items/closed/b.yaml", "file: box2/IMG_2.JPG\nstatus: draft\n");
    let editor = Editor::start(&archive);
    accept(&editor, &drop_sheet(&archive, &editor, "society.csv", SHEET));
    assert!(archive.path("items/a.yaml").exists() && archive.path("items/closed/b.yaml").exists());
}

#[test]
fn a_result_that_is_no_longer_true_imports_nothing() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    let result = send(&editor, &form_of(&drop_sheet(&archive, &editor, "society.csv", SHEET)));
    let mut form = with_import_button(&result);
    choose(&mut form, &result, "What is Source?", "Public note");
    let before = own_files(&archive);
    let refused = send(&editor, &form);
    assert_has(&refused.text, &["Nothing was imported", "selected>Public note"]);
    assert_eq!(own_files(&archive), before);

    archive.write("items/_defaults.yaml", "status: draft\n");
    assert_eq!(send(&editor, &with_import_button(&refused)).status, 422);
    assert!(!archive.path("items/1987.1.yaml").exists());
}

#[test]
fn a_corrected_sheet_is_recognised_and_its_conflicts_are_asked() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    accept(&editor, &drop_sheet(&archive, &editor, "society.csv", SHEET));
    let item = "items/1987.2.yaml";
    archive.write(item, archive.read(item).replace("The ferry", "The old ferry"));
    let page = drop_sheet(&archive, &editor, "copy.csv", SHEET.replace("The ferry", "The boat"));
    assert!(!page.text.contains("What is Town?"));
    let mut form = form_of(&page);
    choose(&mut form, &page, "Conflict over the title", "Take what the spreadsheet says");
    accept(&editor, &send(&editor, &form));
    assert_has(&archive.read(item), &["title: The boat"]);

    let again = editor.get(&format!("/add/sheet?sheet={}&again=yes", page.value_of("sheet")));
    let mut form = form_of(&again);
    choose(&mut form, &again, "What is Town?", "Staff only");
    accept(&editor, &send(&editor, &form));
    assert_has(&archive.read(item), &["  Town: Wendham"]);
    assert!(!archive.read(item).contains("spatial"));
}

#[test]
fn one_answer_settles_the_conflicts_that_are_not_listed() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    let sheet = |year: u32| {
        let rows: String = (1..=25).map(|id| format!("{id},Title {id},{year}\n")).collect();
        format!("id,title,date\n{rows}26,Unchanged,1900\n")
    };
    accept(&editor, &drop_sheet(&archive, &editor, "a.csv", sheet(1901)));
    for id in 1..=25 {
        archive.write(&format!("items/{id}.yaml"), format!("title: Title {id}\ndate: 1902\n"));
    }
    let page = drop_sheet(&archive, &editor, "a.csv", sheet(1903));
    let mut form = form_of(&page);
    choose(&mut form, &page, "5 more questions", "Take what the spreadsheet says");
    assert_has(&send(&editor, &form).text, &["0 new, 5 changed, 21 unchanged"]);
}

#[test]
fn errors_name_their_cells_and_no_flag_or_path() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    let twice = drop_sheet(&archive, &editor, "a.csv", "id,title\n1,A\n1,<b>B\n");
    assert_has(&twice.text, &["Row 3, column A (id)", "repeated"]);
    let no_ids = drop_sheet(&archive, &editor, "b.csv", "title,date\nA,1900\n");
    assert_has(&no_ids.text, &["Add a column “id”", "change one of your answers"]);
    accept(&editor, &drop_sheet(&archive, &editor, "c.csv", "id,title\n1,A\n"));
    let unsure = drop_sheet(&archive, &editor, "c.csv", "id,title\n1,B\n");
    assert_has(&unsure.text, &["Are its rows about those items?", "Compare these rows"]);
    for page in [twice, no_ids, unsure] {
        for unwanted in ["--source", ".yaml", ".oaigen-editor", "name=\"import\""] {
            assert!(!page.text.contains(unwanted), "{unwanted} in {}", page.text);
        }
    }
}

#[test]
fn a_download_changes_nothing_and_can_be_dropped_again() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Mill\nprivate:\n  Donor: Pruitt\n");
    let editor = Editor::start(&archive);
    let before = own_files(&archive);
    let (csv, workbook) = (editor.get("/export?format=csv"), editor.get("/export?staff=on"));
    assert!(!csv.text.contains("Pruitt"));
    assert_has(&editor.get("/export?format=csv&staff=on").text, &["Pruitt"]);
    assert_has(workbook.header("content-disposition"), &["attachment", "-staff-only.xlsx"]);
    assert_eq!(own_files(&archive), before);

    let same = drop_sheet(&archive, &editor, "items.xlsx", &workbook.bytes);
    assert_has(&same.text, &["0 new, 0 changed, 1 unchanged"]);
    accept(&editor, &drop_sheet(&archive, &editor, "items.csv", csv.text.replace("Mill", "Weir")));
    assert_eq!(archive.read("items/a.yaml"), "title: Weir\nprivate:\n  Donor: Pruitt\n");
}

#[test]
fn a_sheet_that_is_dropped_on_the_zone_for_scans_is_imported() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    upload(&archive, &[("a.csv", "id,title\n1,Mill\n")]);
    accept(&editor, &editor.follow(&editor.post("/add/scans", &[("batch", "test-batch")])));
    assert_eq!(archive.read("items/1.yaml"), "title: Mill\n");
}

#[test]
fn the_archive_is_read_once_for_all_the_questions_about_columns() {
    use oaigen::exchange::sheet::{ImportOptions, rehearse};
    let archive = Archive::new("");
    archive.write("a.csv", "No.,Caption,Town\n1,Mill,Wendham\n2,Weir,Eastby\n");
    let options = ImportOptions { can_ask: true, with_outcome: true, ..ImportOptions::default() };
    // Reading the archive again would now fail.
    let rehearsal = rehearse(archive.root(), &archive.path("a.csv"), &options, |_| {
        archive.write("items/broken.yaml", "title: [");
        None
    });
    let rehearsal = rehearsal.unwrap();
    assert!(rehearsal.questions.len() > 1);
    assert_eq!(rehearsal.report.new.len(), 2);
}
