//! The history and undoing, mending a file's text, and the pictures of scans.

use std::io::Write;
use std::net::TcpStream;
use std::time::Instant;

use oaigen::archive::changes::{self, Outcome};

use super::client::{Editor, Reply};
use crate::changes::{save, sources};
use crate::killing::archive_of;
use crate::media::samples::{self, CORNERS};
use crate::support::{Archive, assert_has};

const ITEM: &str = "items/a.yaml";

fn editor_of(item: impl AsRef<[u8]>) -> (Archive, Editor) {
    let archive = Archive::new("");
    archive.write(ITEM, item);
    let editor = Editor::start(&archive);
    (archive, editor)
}

/// The text area's text, as a browser reads it.
fn text_in(page: &Reply) -> String {
    let area = page.text.split_once("<textarea").unwrap().1.split_once(">\n").unwrap().1;
    html_escape::decode_html_entities(area.split_once("</textarea>").unwrap().0).into_owned()
}

fn submit(editor: &Editor, page: &Reply, text: &str) -> Reply {
    let (version, text) = (page.value_of("version"), text.replace('\n', "\r\n"));
    editor.post("/source", &[("path", ITEM), ("version", &version), ("text", &text)])
}

fn retype(editor: &Editor, old: &str, new: &str) -> Reply {
    let page = editor.get(&format!("/source?path={ITEM}"));
    editor.follow(&submit(editor, &page, &text_in(&page).replace(old, new)))
}

#[test]
fn an_error_is_listed_mended_and_brought_back_by_undo() {
    let (archive, editor) = editor_of("title: </textarea><b>\ntitel: B\n");
    assert_has(&editor.get("/source").text, &["1 error", "titel"]);
    let page = editor.get(&format!("/source?path={ITEM}"));
    assert_has(&page.text, &["Go to line 2"]);
    assert!(!page.text.contains("<b>"));

    assert_has(&retype(&editor, "titel", "subject").text, &["was saved", "No errors"]);
    assert_eq!(archive.read(ITEM), "title: </textarea><b>\nsubject: B\n");
    assert_has(&editor.get("/history").text, &["Edited the text of", "Just now", "Undo"]);
    let history = editor.follow(&editor.post("/undo", &[("change", "1")]));
    assert_has(&history.text, &["was undone", "Undid:", "Do it again"]);
    assert_has(&archive.read(ITEM), &["titel"]);
}

#[test]
fn the_errors_of_settings_defaults_pages_and_mappings_stand_beside_their_text() {
    for (path, text) in [
        ("oaigen.yaml", "name: A\nhoost: nginx\n"),
        ("items/_defaults.yaml", "rights: Ours\nhoost: B\n"),
        ("pages/about.md", "---\nhoost: B\n---\nText\n"),
        ("imports/sheet.yaml", "# Ours\nhoost: B\n"),
    ] {
        let archive = Archive::new("");
        archive.write(ITEM, "title: A\n");
        archive.write(path, text);
        let editor = Editor::start(&archive);
        let open = |_| editor.get(&format!("/source?path={path}"));
        let page = (0..30).map(open).find(|page| !page.text.contains("not been checked")).unwrap();
        assert_eq!(text_in(&page), text);
        assert_has(&page.text, &["Go to line 2"]);
        assert_has(&editor.get("/source").text, &["hoost"]);
    }
}

#[test]
fn line_ends_and_the_byte_order_mark_are_kept() {
    for text in ["\u{feff}title: Old\r\n# é\r\n", "\ntitle: Old", "title: Old\r\n# a\n# b\r# c\r\n"]
    {
        let (archive, editor) = editor_of(text);
        assert_has(&retype(&editor, "", "").text, &["Nothing was changed"]);
        retype(&editor, "Old", "New");
        assert_eq!(archive.read(ITEM), text.replace("Old", "New"));
    }
}

#[test]
fn a_file_that_is_not_utf8_has_the_builds_error_and_is_left_alone() {
    let mixed = b"title: Caf\xe9 \xc3\xbc\r\n".as_slice();
    let appended = b"title: A\r\nd\0a\0t\0e\0:\0 \x001\x009\x000\x000\0\r\0\n\0".as_slice();
    for (bytes, cause) in [(mixed, "encoding is not UTF-8"), (appended, "is in UTF-16")] {
        let (archive, editor) = editor_of(bytes);
        assert_has(&archive.refused(&["check"]), &[cause]);
        let page = editor.get(&format!("/source?path={ITEM}"));
        assert!(page.text.matches(cause).count() == 1 && !page.text.contains("<textarea"));
        let version = changes::Version::of(bytes).to_string();
        let form = [("path", ITEM), ("version", &version), ("text", "title: B\n")];
        assert_eq!(editor.post("/source", &form).status, 422);
        assert_eq!(std::fs::read(archive.path(ITEM)).unwrap(), bytes);
    }
}

#[test]
fn a_pages_warning_stands_beside_its_text() {
    let archive = Archive::new("");
    archive.write(ITEM, "title: A\n");
    archive.write("pages/about.md", "# About\n\n![](page-pictures/lost.png)\n");
    let editor = Editor::start(&archive);
    let open = |_| editor.get("/source?path=pages/about.md");
    let page = (0..30).map(open).find(|page| !page.text.contains("not been checked")).unwrap();
    assert_has(&page.text, &["Go to line 3", "There is no"]);
    assert_has(&editor.get("/source").text, &["lost.png"]);
}

#[test]
fn a_stale_save_keeps_both_texts_and_a_stale_undo_is_refused() {
    let (archive, editor) = editor_of("title: First\n");
    let page = editor.get(&format!("/source?path={ITEM}"));
    archive.write(ITEM, "title: Theirs\n");
    let refused = submit(&editor, &page, "title: Mine\n");
    assert_eq!((refused.status, text_in(&refused).as_str()), (422, "title: Mine\n"));
    assert_has(&refused.text, &["title: Theirs"]);
    assert_eq!(archive.read(ITEM), "title: Theirs\n");

    assert_eq!(submit(&editor, &refused, "title: Mine\n").status, 303);
    archive.write(ITEM, "title: Later\n");
    assert_has(&editor.post("/undo", &[("change", "1")]).text, &["has been changed again"]);
    assert_has(&editor.post("/undo", &[("change", "7")]).text, &["too old"]);
    assert_eq!(archive.read(ITEM), "title: Later\n");
}

#[test]
fn undoing_a_takedown_that_a_build_has_seen_reopens_nothing() {
    let (archive, editor) = editor_of("title: A\n");
    archive.write("items/b.yaml", "title: B\n");
    archive.ok(&["build", "--offline"]);
    assert!(archive.read("public/items/a.html").contains("<h1>A</h1>"));
    retype(&editor, "title: A\n", "title: A\nstatus: withdrawn\n");
    archive.ok(&["build", "--offline"]);
    let history = editor.follow(&editor.post("/undo", &[("change", "1")]));
    assert_has(&history.text, &["until you reopen it"]);
    assert_eq!(archive.read(ITEM), "title: A\n");
    assert_has(&archive.run(&["build", "--offline"]).err, &["--confirm reopen=a"]);
}

/// An undo is a save like any other, and this one has many items, a replaced scan and a new one.
#[test]
fn a_kill_during_a_save_loses_nothing() {
    let archive = Archive::new("");
    let paths = Vec::from_iter((0..60).map(|number| format!("items/{number}.yaml")));
    paths.iter().for_each(|path| archive.write(path, "title: Old\nstatus: draft\n"));
    ["files/replaced.tif", "files/other.tif"].iter().for_each(|path| archive.write(path, path));
    let old = sources(&archive);
    let mut edits = Vec::from_iter(paths.iter().map(|it| (&it[..], "title: New\nstatus: draft\n")));
    edits.extend([("files/replaced.tif", "new scan"), ("files/added.tif", "added scan")]);
    save(&archive, &edits);
    let (new, start) = (sources(&archive), archive.files());

    let (editor, started) = (Editor::start(&archive), Instant::now());
    assert_eq!(editor.post("/undo", &[("change", "1")]).status, 303);
    let (mut delay, mut caught_writing) = (started.elapsed() / 2, 0);
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let archive = archive_of(&start);
        let editor = Editor::start(&archive);
        let _connection = start_undo(&editor);
        std::thread::sleep(delay.mul_f64(0.5 + dice.f64()));
        drop(editor);

        let left = sources(&archive);
        for path in new.keys() {
            assert!([&old, &new].iter().any(|files| files.get(path) == left.get(path)), "{path}");
        }
        let is_like =
            |files: &crate::killing::Files| new.keys().all(|it| files.get(it) == left.get(it));
        // The moments keep to where the editor writes, however busy the machine is.
        match (is_like(&new), is_like(&old)) {
            (true, _) => delay = delay.mul_f64(1.2),
            (_, true) => delay = delay.mul_f64(0.8),
            _ => caught_writing += 1,
        }
        if changes::latest(archive.root()) == "2" {
            assert!(!matches!(changes::undo(archive.root(), 2).unwrap(), Outcome::Stale(_)));
        }
        let restored = sources(&archive);
        assert!(new.iter().all(|(path, bytes)| restored.get(path) == Some(bytes)));
        assert_eq!(changes::undo(archive.root(), 1).unwrap(), Outcome::Saved);
        assert!(sources(&archive) == old);
        if caught_writing == 10 {
            return;
        }
    }
    panic!("only {caught_writing} kills came while the editor was writing");
}

/// Sends the request, and does not wait for the answer.
fn start_undo(editor: &Editor) -> TcpStream {
    let Editor { origin, cookie, token, .. } = editor;
    let (host, form) = (origin.trim_start_matches("http://"), format!("token={token}&change=1"));
    let request = format!(
        "POST /undo HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}\r\nCookie: {cookie}\r\n\
         Content-Length: {}\r\n\r\n{form}",
        form.len()
    );
    let mut connection = TcpStream::connect(host).unwrap();
    connection.write_all(request.as_bytes()).unwrap();
    connection
}

#[test]
fn any_scan_has_a_picture_that_no_build_sees() {
    let (archive, editor) = editor_of("title: A\nstatus: draft\nfile: a.jpg\n");
    archive.write("files/a.jpg", samples::jpeg(800, 400));
    archive.write("files/b.tif", samples::tiff(&[(32, 8), (64, 32)], &samples::pixels(64, 32)));
    archive
        .write("files/c.pdf", samples::scanned_pdf("", "", "/DCTDecode", &samples::jpeg(64, 32)));
    archive.write("files/cut.jpg", &samples::jpeg(64, 32)[..20]);
    archive.write("files/song.mp3", "ID3");
    let picture = |query: &str| editor.get(&format!("/picture?file=files/{query}"));
    for (query, size) in [
        ("a.jpg&size=thumb", (400, 200)),
        ("a.jpg&size=large", (800, 400)),
        ("b.tif&page=2", (64, 32)),
        ("c.pdf", (64, 32)),
    ] {
        samples::assert_shows(&picture(query).bytes, size, CORNERS);
    }
    for query in ["song.mp3", "cut.jpg", "none.jpg", "a.jpg&page=2", "b.tif&page=3", "b.tif&page=0"]
    {
        assert_eq!(picture(query).header("content-type"), "image/svg+xml", "{query}");
    }
    let mut cache = archive.path(".oaigen-cache").read_dir().into_iter().flatten().flatten();
    assert!(!cache.any(|file| file.path().extension().is_some_and(|end| end == "jpg")));
}

#[test]
fn a_builds_picture_is_reused_and_a_replaced_scan_is_never_shown() {
    let archive = Archive::new("");
    archive.write("files/a.jpg", samples::jpeg(64, 32));
    archive.write(ITEM, "title: A\nfile: a.jpg\n");
    // A file that was changed within the disk's last tick is not taken from any cache.
    std::thread::sleep(std::time::Duration::from_millis(50));
    archive.ok(&["build", "--offline"]);
    let (editor, address) = (Editor::start(&archive), "/picture?file=files/a.jpg");
    let first = editor.get(address);
    samples::assert_shows(&first.bytes, (64, 32), CORNERS);
    assert!(!archive.path(".oaigen-editor/pictures").exists());
    assert_has(first.header("cache-control"), &["no-cache"]);

    let ask_again = || editor.send("GET", address, &[("if-none-match", first.header("etag"))], &[]);
    assert_eq!(ask_again().status, 304);
    archive.write("files/a.jpg", samples::jpeg(32, 64));
    samples::assert_shows(&ask_again().bytes, (32, 64), CORNERS);
}

#[test]
fn an_uploaded_page_is_only_downloaded_and_sound_is_played() {
    let (archive, editor) = editor_of("title: A\n");
    for name in ["a.html", "a.svg", "a.xml", "a.pdf", "a.js", "a"] {
        archive.write(&format!("files/{name}"), "<script>alert(1)</script>");
        let file = editor.get(&format!("/file?file=files/{name}"));
        assert_eq!(file.text, "<script>alert(1)</script>");
        assert_eq!(file.header("content-type"), "application/octet-stream");
        assert!(file.header("content-security-policy").starts_with("sandbox;"));
        assert!(file.header("content-disposition").starts_with("attachment;"));
        assert!(!editor.get(&format!("/picture?file=files/{name}")).text.contains("script"));
    }
    archive.write("files/é; b.mp3", "ID3 sound");
    let sound =
        editor.send("GET", "/file?file=files/%C3%A9%3B+b.mp3", &[("range", "bytes=4-")], &[]);
    assert_eq!((sound.header("content-type"), sound.text.as_str()), ("audio/mpeg", "sound"));
    assert_eq!(sound.header("x-content-type-options"), "nosniff");
    assert_eq!(editor.get("/file?file=files/none.mp3").status, 404);
}

#[test]
fn no_address_reads_or_writes_outside_the_archive() {
    let ((archive, editor), outside) = (editor_of("title: A\n"), Archive::bare());
    outside.write("a.yaml", "secret");
    archive.write(".git/a.yaml", "secret");
    let name = outside.root().file_name().unwrap().to_str().unwrap();
    let absolute = outside.path("a.yaml").display().to_string();
    let mut paths = vec![absolute, format!("items/../../{name}/a.yaml"), ".git/a.yaml".into()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.root(), archive.path("items/box")).unwrap();
        paths.push("items/box/a.yaml".into());
    }
    let version = changes::Version::of(b"secret").to_string();
    for path in &paths {
        for route in ["/source?path", "/file?file", "/picture?file"] {
            assert_eq!(editor.get(&format!("{route}={path}")).status, 400, "{route}={path}");
        }
        let form = [("path", path.as_str()), ("version", &version), ("text", "lost")];
        assert_eq!(editor.post("/source", &form).status, 400, "{path}");
    }
    assert_eq!([outside.read("a.yaml"), archive.read(".git/a.yaml")], ["secret"; 2]);
}
