//! Uploads, the drafts that dropped scans become, and the panel with an item's pages.

use std::io::Write;
use std::net::{Shutdown, TcpStream};

use super::client::{Editor, Reply};
use crate::support::{Archive, assert_has};

const BATCH: &str = "test-batch";
const UPLOADS: &str = ".oaigen-editor/uploads/test-batch";
const ITEM: &str = "items/a.yaml";

fn upload(editor: &Editor, name: &str, bytes: &str) -> Reply {
    let query = url::form_urlencoded::Serializer::new(String::new())
        .extend_pairs([("batch", BATCH), ("name", name)])
        .finish();
    editor.post_bytes(&format!("/upload?{query}"), bytes.as_bytes())
}

/// An archive with these files.
fn archive_with(settings: &str, files: &[(&str, &str)]) -> Archive {
    let archive = Archive::new(settings);
    files.iter().for_each(|(path, content)| archive.write(path, content));
    archive
}

fn paths_below(archive: &Archive, folder: &str) -> Vec<String> {
    let start = format!("{folder}/");
    archive.files().keys().filter_map(|path| Some(path.strip_prefix(&start)?.to_owned())).collect()
}

fn drop_scans(editor: &Editor, files: &[(&str, &str)], answers: &[(&str, &str)]) -> Reply {
    files.iter().for_each(|(name, bytes)| assert_eq!(upload(editor, name, bytes).status, 204));
    editor.post("/add/scans", &[&[("batch", BATCH)], answers].concat())
}

/// The panel, turned to a page.
fn panel(editor: &Editor, page: &str) -> Reply {
    editor.get(&format!("/item/pages?path={ITEM}&page={page}"))
}

fn edit_shown(editor: &Editor, shown: &Reply, fields: &[(&str, &str)]) -> Reply {
    let hidden = ["path", "pages_version", "page", "name"].map(|name| (name, shown.value_of(name)));
    let hidden = hidden.iter().map(|(name, value)| (*name, value.as_str()));
    editor.post("/item/pages", &Vec::from_iter(hidden.chain(fields.iter().copied())))
}

fn edit(editor: &Editor, page: &str, fields: &[(&str, &str)]) -> Reply {
    let reply = edit_shown(editor, &panel(editor, page), fields);
    assert_eq!(reply.status, 200, "{}", reply.text);
    reply
}

#[track_caller]
fn wait_until(is_done: impl Fn() -> bool) {
    for _ in 0..3000 {
        if is_done() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it never happened");
}

fn undo(archive: &Archive, editor: &Editor) {
    let change = oaigen::archive::changes::latest(archive.root());
    assert_eq!(editor.post("/undo", &[("change", &change), ("back", "/")]).status, 303);
}

#[test]
fn an_upload_keeps_only_whole_files_with_safe_names() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    for name in ["box/a.jpg", "box/.DS_Store", "nul.jpg", "why?.jpg"] {
        assert_eq!(upload(&editor, name, "first").status, 204);
    }
    for name in ["box/a.jpg", "../a.jpg", "/a.jpg", "", ".a.jpg.icloud"] {
        assert_eq!(upload(&editor, name, "second").status, 400, "{name}");
    }
    assert_eq!(editor.post_bytes("/upload?batch=../../files&name=a.jpg", b"x").status, 400);
    assert_eq!(paths_below(&archive, UPLOADS), ["_nul.jpg", "box/a.jpg", "why_.jpg"]);
    assert_eq!(archive.read(&format!("{UPLOADS}/box/a.jpg")), "first");
    assert!(paths_below(&archive, "files").is_empty());
}

#[test]
fn a_cut_upload_leaves_no_file() {
    let archive = Archive::new("");
    let editor = Editor::start(&archive);
    let Editor { origin, cookie, token, .. } = &editor;
    let host = origin.trim_start_matches("http://");
    let request = format!(
        "POST /upload?batch={BATCH}&name=a.jpg&token={token} HTTP/1.1\r\nHost: {host}\r\n\
         Origin: {origin}\r\nCookie: {cookie}\r\nContent-Length: 100\r\n\r\nonly a part"
    );
    let mut connection = TcpStream::connect(host).unwrap();
    connection.write_all(request.as_bytes()).unwrap();
    wait_until(|| !paths_below(&archive, UPLOADS).is_empty());
    connection.shutdown(Shutdown::Both).unwrap();
    wait_until(|| archive.path(UPLOADS).read_dir().unwrap().next().is_none());
}

#[test]
fn dropped_scans_become_drafts_in_one_change_that_can_be_undone() {
    let archive = Archive::new("sets:\n  hale: Hale papers\n");
    let editor = Editor::start(&archive);
    let files = [("box/10.jpg", "10"), ("box/9.jpg", "9"), ("box/notes.txt", "notes")];
    let question = editor.follow(&drop_scans(&editor, &files, &[]));
    assert_has(&question.text, &["Add 2 scans", "notes.txt", "Hale papers"]);
    assert_eq!(drop_scans(&editor, &[], &[("albums", "none"), ("set", "gone")]).status, 422);
    assert!(paths_below(&archive, "files").is_empty());

    let reply = drop_scans(&editor, &[], &[("albums", "none"), ("set", "hale")]);
    assert!(reply.header("location").starts_with("/item?path=items/9.yaml"));
    assert_eq!(archive.read("items/9.yaml"), "file: box/9.jpg\nsets: hale\nstatus: draft\n");
    assert_eq!(paths_below(&archive, "files"), ["box/10.jpg", "box/9.jpg"]);
    assert!(!archive.path(UPLOADS).exists());
    undo(&archive, &editor);
    assert!(paths_below(&archive, "files").is_empty() && paths_below(&archive, "items").is_empty());
}

#[test]
fn folders_and_loose_scans_become_albums_if_the_keeper_says_so() {
    let files = [("box/1.jpg", "1"), ("box/2.jpg", "2"), ("box/in/3.jpg", "3"), ("p1.jpg", "4")];
    for (albums, expected) in [
        ("none", &["box/1.jpg", "box/2.jpg", "box/in/3.jpg", "p1.jpg"][..]),
        ("subfolders", &["box/1.jpg", "box/2.jpg", "box/in/", "p1.jpg"]),
        ("all", &["box/", "box/in/", "p1-pages/"]),
    ] {
        let archive = Archive::new("");
        drop_scans(&Editor::start(&archive), &files, &[("albums", albums)]);
        let items = paths_below(&archive, "items").into_iter();
        let drafts = Vec::from_iter(items.map(|name| archive.read(&format!("items/{name}"))));
        let expected = expected.iter().map(|file| format!("file: {file}\nstatus: draft\n"));
        assert_eq!(drafts, Vec::from_iter(expected));
    }
}

#[test]
fn a_dropped_scan_neither_overwrites_nor_joins_what_is_there() {
    let archive = archive_with(
        "access:\n  open_files: [previews/]\n",
        &[(ITEM, "title: A\nfile: [album/, a.jpg, lost.jpg]\n"), ("files/album/1.jpg", "1")],
    );
    archive.write("files/a.jpg", "a");
    let editor = Editor::start(&archive);
    let names = ["A.JPG", "Album/2.jpg", "files/a.jpg", "lost.jpg", "previews/p.jpg"];
    let question = editor.follow(&drop_scans(&editor, &names.map(|name| (name, "new")), &[]));
    assert_has(&question.text, &["1 item is missing a scan", "can go online"]);
    drop_scans(&editor, &[], &[("albums", "none")]);
    let new = ["A-2.JPG", "Album-2/2.jpg", "files-2/a.jpg", "lost-2.jpg", "previews-2/p.jpg"];
    new.iter().for_each(|path| assert_eq!(archive.read(&format!("files/{path}")), "new"));
    assert_eq!(paths_below(&archive, "files").len(), 7);

    // Neither a scan that is there already nor one that an item waits for gets a draft.
    let files = [("a.jpg", "a"), ("lost.jpg", "found")];
    drop_scans(&editor, &files, &[("albums", "none"), ("fill_gaps", "on")]);
    assert_eq!(archive.read("files/lost.jpg"), "found");
    assert_eq!(paths_below(&archive, "files").len(), 8);
    assert_eq!(paths_below(&archive, "items").len(), 6);
}

#[test]
fn scans_can_be_dropped_while_an_item_has_an_error_and_that_item_gets_none() {
    let archive = archive_with("", &[("items/box/9.yaml", "title: [open\nfile: Lost.jpg\n")]);
    let files = [("9.jpg", "9"), ("lost.jpg", "new")];
    let answers = [("albums", "none"), ("fill_gaps", "on")];
    assert_eq!(drop_scans(&Editor::start(&archive), &files, &answers).status, 303);
    assert_eq!(paths_below(&archive, "files"), ["9.jpg", "lost-2.jpg"]);
    assert_eq!(paths_below(&archive, "items"), ["9-2.yaml", "box/9.yaml", "lost-2.yaml"]);
}

#[test]
fn an_album_keeps_its_folder_until_one_of_its_pages_is_edited() {
    let archive = archive_with(
        "",
        &[(ITEM, "title: A # kept\nfile: b/\n"), ("files/b/9.jpg", "9"), ("files/b/10.jpg", "10")],
    );
    let editor = Editor::start(&archive);
    upload(&editor, "new.jpg", "new");
    assert_eq!(edit(&editor, "1", &[("added", BATCH)]).value_of("page"), "3");
    assert_has(&archive.read(ITEM), &["title: A # kept\n", "b/\n", "new.jpg"]);

    let moved = edit(&editor, "2", &[("label", "Front"), ("action", "earlier")]);
    assert_eq!([moved.value_of("page"), moved.value_of("label")], ["1", "Front"]);
    edit(&editor, "2", &[("position", "99")]);
    let names = ["1", "2", "3"].map(|page| panel(&editor, page).value_of("name"));
    assert_eq!(names, ["b/10.jpg", "new.jpg", "b/9.jpg"]);
}

#[test]
fn a_replaced_scan_is_kept_and_one_that_another_item_uses_is_left_alone() {
    let item = "title: A\nfile: [{value: own.jpg, label: Front}, shared.jpg]\nthumbnail: own.jpg\n";
    let archive = archive_with(
        "",
        &[(ITEM, item), ("items/b.yaml", "title: B\nfile: shared.jpg\nstatus: draft\n")],
    );
    archive.write("files/own.jpg", "old");
    archive.write("files/shared.jpg", "shared");
    let editor = Editor::start(&archive);
    upload(&editor, "own.jpg", "redacted");
    assert_eq!(edit(&editor, "1", &[("replacement", BATCH)]).value_of("label"), "Front");
    assert_eq!(paths_below(&archive, "files"), ["own-2.jpg", "shared.jpg"]);
    assert!(!archive.read(ITEM).contains("thumbnail"));
    undo(&archive, &editor);
    assert_eq!([archive.read(ITEM), archive.read("files/own.jpg")], [item, "old"]);

    assert_has(&edit(&editor, "2", &[("action", "remove")]).text, &["stays in the archive"]);
    edit(&editor, "1", &[("action", "remove")]);
    assert_eq!(archive.read(ITEM), "title: A\n");
    assert_eq!(paths_below(&archive, "files"), ["shared.jpg"]);
}

#[test]
fn inherited_missing_and_remote_files_can_be_shown_and_replaced() {
    let defaults = "file: [logo.jpg, lost.jpg, 'https://example.net/a.jpg']\nstatus: draft\n";
    let files = [(ITEM, "title: A\n"), ("items/_defaults.yaml", defaults), ("files/logo.jpg", "x")];
    let archive = archive_with("", &files);
    let editor = Editor::start(&archive);
    assert_has(&panel(&editor, "2").text, &["lost.jpg is missing"]);
    assert_has(&panel(&editor, "3").text, &["on another site"]);
    upload(&editor, "new.jpg", "new");
    edit(&editor, "1", &[("replacement", BATCH)]);
    assert_has(&archive.read(ITEM), &["new.jpg", "lost.jpg", "https://example.net/a.jpg"]);
    assert_eq!(paths_below(&archive, "files"), ["logo.jpg", "new.jpg"]);
}

#[test]
fn a_typed_transcript_is_a_file_that_no_other_item_shares() {
    let item = "title: A\nfile: {value: a.jpg, transcript: a.txt}\n";
    let files =
        [(ITEM, item), ("items/b.yaml", item), ("files/a.jpg", "a"), ("files/a.txt", "B's")];
    let archive = archive_with("", &files);
    let editor = Editor::start(&archive);
    for text in ["Dear <Ann>", "Dear Anne"] {
        let version = panel(&editor, "1").value_of("transcript_version");
        edit(&editor, "1", &[("transcript", text), ("transcript_version", &version)]);
        assert_eq!(archive.read("files/a-2.txt"), format!("{text}\n"));
    }
    edit(&editor, "1", &[("action", "remove_transcript")]);
    assert_eq!(paths_below(&archive, "files"), ["a.jpg", "a.txt"]);
    assert_eq!(archive.read("files/a.txt"), "B's");
}

#[test]
fn an_edit_is_refused_if_the_item_or_its_album_has_changed() {
    let archive = archive_with("", &[(ITEM, "title: A\nfile: b/\n"), ("files/b/2.jpg", "2")]);
    let editor = Editor::start(&archive);
    for (path, content) in [("files/b/1.jpg", "1"), (ITEM, "title: New\nfile: b/\n")] {
        let shown = panel(&editor, "1");
        archive.write(path, content);
        assert_eq!(edit_shown(&editor, &shown, &[("action", "remove")]).status, 422);
    }
    assert_eq!(paths_below(&archive, "files"), ["b/1.jpg", "b/2.jpg"]);
}

#[test]
fn editing_an_album_does_not_publish_the_scan_of_a_draft_in_it() {
    let draft = "title: B\nfile: b/2.jpg\nstatus: draft\n";
    let archive = archive_with("", &[(ITEM, "title: A\nfile: b/\n"), ("items/b.yaml", draft)]);
    archive.write("files/b/1.jpg", "1");
    archive.write("files/b/2.jpg", "2");
    let editor = Editor::start(&archive);
    assert_has(&panel(&editor, "2").text, &["an item that is not open", "#access.open_files"]);
    edit(&editor, "1", &[("label", "Front")]);
    assert!(!archive.read(ITEM).contains("2.jpg"));
    assert_eq!(paths_below(&archive, "files"), ["b/1.jpg", "b/2.jpg"]);
}

#[test]
fn a_draft_cannot_let_go_of_a_scan_that_an_album_would_then_publish() {
    for scan in ["b/2.jpg", "copy.jpg"] {
        let draft = format!("title: A\nfile: {scan}\nstatus: draft\n");
        let archive = archive_with("", &[(ITEM, &draft), ("items/b.yaml", "title: B\nfile: b/\n")]);
        for (name, bytes) in [("b/1.jpg", "1"), ("b/2.jpg", "2"), ("copy.jpg", "2")] {
            archive.write(&format!("files/{name}"), bytes);
        }
        let editor = Editor::start(&archive);
        upload(&editor, "new.jpg", "redacted");
        for action in [("replacement", BATCH), ("action", "remove")] {
            let refused = edit_shown(&editor, &panel(&editor, "1"), &[action]);
            assert_has(&refused.text, &["Take it out of item b first"]);
            assert_eq!(archive.read(ITEM), draft);
        }
        edit(&editor, "1", &[("label", "Front")]);

        let album = editor.get("/item/pages?path=items/b.yaml&page=2");
        assert_eq!(edit_shown(&editor, &album, &[("action", "remove")]).status, 200);
        edit(&editor, "1", &[("action", "remove")]);
        assert!(!archive.path(&format!("files/{scan}")).exists());
    }
}

#[test]
fn a_removed_or_replaced_page_leaves_the_site() {
    let files = [("files/1.txt", "First secret"), ("files/2.txt", "Second secret")];
    let archive = archive_with("", &files);
    archive.write(ITEM, "title: A\nfile: [1.txt, 2.txt]\n");
    archive.write("items/b.yaml", "title: B\nfile: 2.txt\nstatus: draft\n");
    let published = || {
        archive.ok(&["build"]);
        let files = archive.files().into_iter().filter(|(path, _)| path.starts_with("public/"));
        String::from_iter(files.map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned()))
    };
    assert_has(&published(), &["First secret", "Second secret"]);
    let editor = Editor::start(&archive);
    upload(&editor, "1.txt", "Redacted");
    edit(&editor, "1", &[("replacement", BATCH)]);
    edit(&editor, "2", &[("action", "remove")]);
    let site = published();
    assert!(site.contains("Redacted") && !site.contains("secret"));
}

#[test]
fn the_panel_says_why_a_kind_of_file_is_held_back() {
    let archive = archive_with("", &[("files/a.docx", "words"), ("files/a.txt", "words")]);
    let editor = Editor::start(&archive);
    let held = editor.get("/item/pages/file?file=files/a.docx").text;
    assert_has(&held, &["a.docx is not published", "#originals"]);
    assert_eq!(editor.get("/item/pages/file?file=files/a.txt").text.trim(), "");
    assert_eq!(editor.get("/item/pages/file?file=oaigen.yaml").status, 400);
}
