//! What every page has, edits from outside, and the preview.

use std::time::Duration;

use super::client::{Editor, Reply, send};
use crate::support::{Archive, assert_has};

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let pause = || std::thread::sleep(Duration::from_millis(20));
    assert!((0..3000).inspect(|_| pause()).any(|_| is_so()));
}

/// The preview's answer, once it is no longer being made.
fn preview(editor: &Editor, path: &str) -> Reply {
    let url = editor.preview_url() + path;
    (0..100).map(|_| send("GET", &url, &[], &[])).find(|reply| reply.status != 503).unwrap()
}

pub fn save(editor: &Editor, path: &str, text: &str) -> Reply {
    let version = editor.get(&format!("/source?path={path}")).value_of("version");
    editor.post("/source", &[("path", path), ("version", &version), ("text", text)])
}

fn with_an_item() -> Archive {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: The old mill\n");
    archive
}

#[test]
fn off_a_terminal_no_arguments_only_print_the_help() {
    let run = Archive::bare().run(&[]);
    assert_eq!(run.status, 2);
    assert_has(&run.err, &["Usage: oaigen", "oaigen edit"]);
}

#[test]
fn without_an_archive_every_page_leads_to_the_start() {
    let archive = Archive::bare();
    let editor = Editor::start(&archive);
    for path in ["/", "/item", "/publish", "/nowhere"] {
        assert_eq!(editor.get(path).header("location"), "/start");
    }
    assert_eq!(editor.get("/assets/catalogue.css").status, 200);
    assert!(archive.files().is_empty());

    archive.settings("");
    assert_has(&editor.get("/source").text, &["Test archive"]);
}

#[test]
fn the_editor_has_the_archives_colour() {
    let archive = Archive::new("accent: \"#1d5c63\"\n");
    assert_has(&Editor::start(&archive).get("/assets/catalogue.css").text, &["--accent: #1d5c63"]);
}

#[test]
fn good_items_are_shown_while_other_files_and_the_settings_have_errors() {
    let archive = with_an_item();
    archive.write("items/b.yaml", "title: [never closed\n");
    archive.write("oaigen.yaml", "name: [never closed\n");
    archive.write("oaigen.lock", "no ledger\n");
    let editor = Editor::start(&archive);
    let page = editor.get("/").text;
    assert_has(&page, &["The old mill", "3 files have errors", "/item?path=items/b.yaml"]);
    assert_has(&page, &["/source?path=oaigen.yaml"]);
    assert!(!page.contains("path=oaigen.lock"));
}

#[test]
fn an_edit_from_outside_shows_and_is_announced_to_open_pages() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    let shown = editor.get("/").attribute_after("<body", "data-outside-edits");
    assert_eq!(editor.get("/outside-edits").text, shown);

    // Neither folder was there when the editor started.
    archive.write("items/box/a.yaml", "title: The old mill\n");
    wait_until(|| editor.get("/").text.contains("The old mill"));
    assert_ne!(editor.get("/outside-edits").text, shown);
    archive.write("items/box/a.yaml", "title: The new mill\n");
    wait_until(|| editor.get("/").text.contains("The new mill"));
    archive.remove("items/box/a.yaml");
    wait_until(|| !editor.get("/").text.contains("The new mill"));
}

#[test]
fn a_save_is_reported_once_with_a_way_to_undo_it() {
    let archive = with_an_item();
    let editor = Editor::start(&archive);
    let saved = save(&editor, "items/a.yaml", "title: The new mill\n");
    assert_has(&editor.follow(&saved).text, &["id=\"last-change\"", "action=\"/undo\""]);
    assert!(!editor.follow(&saved).text.contains("id=\"last-change\""));
}

#[test]
fn the_preview_is_never_older_than_the_last_save() {
    let archive = with_an_item();
    let editor = Editor::start(&archive);
    assert_has(&preview(&editor, "items/a.html").text, &["The old mill"]);
    for title in ["The new mill", "The red mill"] {
        save(&editor, "items/a.yaml", &format!("title: {title}\n"));
        assert_has(&preview(&editor, "items/a.html").text, &[title]);
        assert_has(&preview(&editor, "oai?verb=ListRecords&metadataPrefix=oai_dc").text, &[title]);
    }
    save(&editor, "items/a.yaml", "title: The red mill\nstatus: draft\n");
    assert_eq!(preview(&editor, "items/a.html").status, 404);
}

/// A misspelt key may be the one that holds an item back.
#[test]
fn the_preview_shows_nothing_while_a_file_has_errors() {
    let archive = with_an_item();
    archive.write("items/b.yaml", "title: A secret\nstauts: draft\n");
    let editor = Editor::start(&archive);
    let reply = preview(&editor, "items/b.html");
    assert_eq!(reply.status, 500);
    assert!(!reply.text.contains("secret") && !reply.text.contains("stauts"));

    save(&editor, "items/b.yaml", "title: A secret\nstatus: draft\n");
    assert_eq!(preview(&editor, "items/a.html").status, 200);
}
