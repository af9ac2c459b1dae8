//! The Item screen saves what was edited, and nothing else.

use regex::Regex;

use super::client::{Editor, Reply};
use crate::support::Archive;

/// The item's form, as a browser holds it.
struct Form(Vec<(String, String)>);

impl Form {
    fn open(editor: &Editor, path: &str) -> Self {
        Self::of(&editor.get(&format!("/item?path={path}")))
    }

    fn of(page: &Reply) -> Self {
        let (_, form) = page.text.split_once("id=\"item-form\"").expect(&page.text);
        let (form, _) = form.split_once("</form>").unwrap();
        let controls =
            "(?s)<input([^>]*)>|<textarea([^>]*)>(.*?)</textarea>|<select([^>]*)>(.*?)</select>";
        let mut pairs = Vec::new();
        for control in Regex::new(controls).unwrap().captures_iter(form) {
            let parts: Vec<_> = control.iter().flatten().map(|part| part.as_str()).collect();
            let Some(name) = attribute(parts[1], "name") else { continue };
            let value = if parts[0].starts_with("<textarea") {
                let text = parts[2].strip_prefix('\n').unwrap_or(parts[2]);
                html_escape::decode_html_entities(text).into_owned()
            } else if parts[0].starts_with("<select") {
                let options: Vec<_> = parts[2].split("<option").skip(1).collect();
                let chosen = options.iter().find(|option| option.contains(" selected>"));
                attribute(chosen.unwrap_or(&options[0]), "value").unwrap()
            } else {
                attribute(parts[1], "value").unwrap().replace('\n', "")
            };
            let is_lost = parts[1].contains("type=\"date\"") && value.len() != "2030-06-01".len();
            pairs.push((name, if is_lost { String::new() } else { value.replace('\n', "\r\n") }));
        }
        Self(pairs)
    }

    fn get(&self, name: &str) -> &str {
        &self.0.iter().find(|(other, _)| other == name).unwrap().1
    }

    /// Types into the first control of that name.
    fn with(mut self, name: &str, text: &str) -> Self {
        self.0.iter_mut().find(|(other, _)| other == name).unwrap().1 = text.to_owned();
        self
    }

    fn and(mut self, name: &str, text: &str) -> Self {
        self.0.push((name.to_owned(), text.to_owned()));
        self
    }

    fn post(&self, editor: &Editor, address: &str) -> Reply {
        let pairs: Vec<_> = self.0.iter().map(|(name, text)| (&**name, &**text)).collect();
        editor.post(address, &pairs)
    }

    #[track_caller]
    fn saved(&self, editor: &Editor) -> Reply {
        let reply = self.post(editor, "/item");
        assert_eq!(reply.status, 303, "{}", reply.text);
        reply
    }

    #[track_caller]
    fn refused(&self, editor: &Editor) -> Reply {
        let reply = self.post(editor, "/item");
        assert_eq!(reply.status, 422, "{}", reply.text);
        reply
    }
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    let (value, _) = tag.split_once(&format!(" {name}=\""))?.1.split_once('"')?;
    Some(html_escape::decode_html_entities(value).into_owned())
}

/// The markup of one field, with its notes.
fn field<'a>(page: &'a Reply, key: &str) -> &'a str {
    let (_, rest) = page.text.split_once(&format!("id=\"field-{key}\"")).unwrap();
    rest.split("class=\"item-field\"").next().unwrap()
}

const A: &str = "items/a.yaml";

const ODD: &str = "\
# Checked in May
dc:Title:   'Mill <b>\"weir\"</b> &amp; </textarea>'   # from the back
creator: [{value: \"Alder,\\nAda\", orcid: 'https://orcid.org/0000-0002-1825-0097', lang: en_GB}]
description: |

  First\tline

    Second line
subject: [Floods, 'Mills', Floods, '']
rights: [Ask us, 'https://creativecommons.org/licenses/by/3.0/de/deed.en']
accessRights: [Reading room only, Closed]
sets: [b, a, b, undeclared]
status: Published
embargo: 1 June 2001
file: missing.jpg
private:
  Shelf:  A3
  visits:
    - {year: 2001}
";

#[test]
fn saving_odd_files_changes_only_what_was_edited() {
    let archive = Archive::new("sets: {a: A, b: B}\n");
    let texts =
        [ODD.to_owned(), format!("\u{feff}{}", ODD.replace('\n', "\r\n")), ODD.replace('\n', "\r")];
    for (number, text) in texts.iter().enumerate() {
        archive.write(&format!("items/{number}.yaml"), text);
    }
    let utf16 = Vec::from_iter("\u{feff}title: Mühle\n".encode_utf16().flat_map(u16::to_le_bytes));
    archive.write(A, &utf16);
    let editor = Editor::start(&archive);
    for (number, text) in texts.iter().enumerate() {
        let path = format!("items/{number}.yaml");
        Form::open(&editor, &path).saved(&editor);
        assert_eq!(&archive.read(&path), text);
        Form::open(&editor, &path).with("subject", "Ice").with("private", "B1").saved(&editor);
        let wanted = text.replace("[Floods", "[Ice").replace("Shelf:  A3", "Shelf: B1");
        assert_eq!(archive.read(&path), wanted);
    }
    Form::open(&editor, A).saved(&editor);
    assert_eq!(archive.files()[A], utf16);
}

#[test]
fn details_stay_with_their_values() {
    let archive = Archive::new("");
    archive.write(A, "subject:\n  - {value: Molinos, lang: es}\n  - {value: Wehre, lang: de}\n");
    let editor = Editor::start(&archive);
    Form::open(&editor, A).with("subject", "").and("subject", "Ice").saved(&editor);
    assert_eq!(archive.read(A), "subject:\n  - value: Wehre\n    lang: de\n  - Ice\n");
}

#[test]
fn a_save_that_would_break_the_archive_is_refused_with_the_typed_text() {
    let archive = Archive::new("");
    archive.write(A, "title: Mill\n");
    archive.write("items/b.yaml", "title: Weir\n");
    let editor = Editor::start(&archive);
    for (key, name, text, cause) in [
        ("coordinates", "coordinates", "north", "is not a pair of coordinates"),
        ("title", "title.lang", "English!", "is not a language tag"),
        ("date", "date", "19\u{1}14", "forbids the invisible character"),
        ("sets", "sets", "nowhere", "is not declared"),
        ("id", "id", "b", "is also the identifier of"),
    ] {
        let page = Form::open(&editor, A).with("creator", "Ada").with(name, text).refused(&editor);
        assert!(field(&page, key).contains(cause), "{}", page.text);
        let form = Form::of(&page);
        assert_eq!((form.get("creator"), form.get(name)), ("Ada", text));
    }
    assert!(Form::open(&editor, A).with("title", "").refused(&editor).text.contains("is empty"));
    assert_eq!(archive.read(A), "title: Mill\n");
}

#[test]
fn a_file_that_has_changed_is_shown_with_the_edits_and_can_then_be_saved() {
    let archive = Archive::new("");
    archive.write(A, "title: Mill\ndate: 1914\n");
    let editor = Editor::start(&archive);
    let form = Form::open(&editor, A).with("title", "Weir").with("date", "1916");
    let outside = "title: Mill\ndate: 1915\nstatus: withdrawn\n";
    archive.write(A, outside);
    let page = form.refused(&editor);
    assert_eq!(archive.read(A), outside);
    assert!(field(&page, "date").contains("1915") && !field(&page, "title").contains("Meanwhile"));
    Form::of(&page).saved(&editor);
    assert_eq!(archive.read(A), "title: Weir\ndate: 1916\nstatus: withdrawn\n");

    let form = Form::open(&editor, A).with("title", "Dam");
    archive.remove(A);
    Form::of(&form.refused(&editor)).saved(&editor);
    assert_eq!(archive.read(A), "title: Dam\ndate: 1916\nstatus: withdrawn\n");
}

#[test]
fn inherited_values_are_shown_with_their_folder_and_are_not_copied() {
    let (archive, path) = (Archive::new(""), "items/box/a.yaml");
    archive.write("items/box/_defaults.yaml", "publisher: The Society\nstatus: draft\n");
    archive.write(path, "title: Mill\n");
    let editor = Editor::start(&archive);
    let page = editor.get(&format!("/item?path={path}"));
    assert!(
        ["The Society", "from the folder box"]
            .iter()
            .all(|it| field(&page, "publisher").contains(it))
    );
    Form::of(&page).with("title", "Weir").saved(&editor);
    assert_eq!(archive.read(path), "title: Weir\n");
    Form::open(&editor, path).with("status", "published").saved(&editor);
    assert_eq!(archive.read(path), "title: Weir\nstatus: published\n");
}

#[test]
fn a_new_item_is_a_draft_and_only_a_draft_can_be_deleted() {
    let archive = Archive::new("");
    archive.write(A, "title: Mill\n");
    let editor = Editor::start(&archive);
    let form = Form::open(&editor, "").with("title", "Weir").with("private", "Ask Ada");
    let saved = editor.follow(&form.saved(&editor));
    let (draft, other) = (Form::of(&saved), Form::of(&editor.follow(&form.saved(&editor))));
    let path = draft.get("path");
    assert_ne!(path, other.get("path"));
    assert_eq!(archive.read(path), "title: Weir\nstatus: draft\nprivate:\n  staff note: Ask Ada\n");

    assert_eq!(Form::open(&editor, A).post(&editor, "/item/delete").status, 422);
    assert_eq!(draft.post(&editor, "/item/delete").status, 303);
    assert!(archive.path(A).exists() && !archive.path(path).exists());
}

#[test]
fn an_item_that_was_taken_down_says_that_reopening_needs_confirming() {
    let archive = Archive::new("");
    archive.write(A, "title: Mill\n");
    archive.write("items/b.yaml", "title: Weir\n");
    let editor = Editor::start(&archive);
    let reply =
        Form::open(&editor, A).with("status", "withdrawn").and("then", "next").saved(&editor);
    assert_eq!(Form::of(&editor.follow(&reply)).get("title"), "Weir");
    archive.ok(&["build"]);
    let page = editor.follow(&Form::open(&editor, A).with("status", "").saved(&editor));
    assert_eq!(archive.read(A), "title: Mill\n");
    assert!(page.text.contains("until you reopen it under Publish"), "{}", page.text);
}

#[test]
fn suggestions_are_few_and_the_most_used_come_first() {
    let archive = Archive::new("");
    let names: String = (10..50).map(|number| format!("  - Alder {number}\n")).collect();
    archive.write(A, format!("subject: Alders\ncreator:\n{names}"));
    archive.write("items/b.yaml", "publisher: Alder 49\ncreator: Brandt\n");
    let reply = Editor::start(&archive).get("/item/suggestions?key=contributor&text=LDE");
    let names: Vec<String> = serde_json::from_str(&reply.text).unwrap();
    assert_eq!((names.len(), &*names[0], &*names[1]), (20, "Alder 49", "Alder 10"));
}

#[test]
fn only_items_can_be_opened_and_one_with_a_mistake_opens_as_text() {
    let archive = Archive::new("");
    archive.write(A, "titel: Mill\n");
    archive.write("items/_defaults.yaml", "publisher: Us\n");
    let editor = Editor::start(&archive);
    assert!(editor.get("/item?path=items/a.yaml").header("location").starts_with("/source?"));
    for path in ["oaigen.yaml", "items/../oaigen.yaml", "items/_defaults.yaml", "items/none.yaml"] {
        assert_eq!(editor.get(&format!("/item?path={path}")).status, 400, "{path}");
    }
}

#[test]
fn an_item_is_featured_from_a_menu() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: A\n");
    let editor = Editor::start(&archive);
    let page = editor.get("/item?path=items/a.yaml");
    assert!(field(&page, "featured").contains(">Featured on the home page</option>"));
    Form::of(&page).with("featured", "yes").saved(&editor);
    assert_eq!(archive.read("items/a.yaml"), "title: A\nfeatured: yes\n");
    Form::open(&editor, "items/a.yaml").with("featured", "").saved(&editor);
    assert_eq!(archive.read("items/a.yaml"), "title: A\n");
}
