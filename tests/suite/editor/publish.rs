//! The Publish screen, with a folder as the destination and a stand-in for the host.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use tempfile::TempDir;

use super::client::{Editor, Reply};
use crate::media::samples;
use crate::support::assert_has;
use crate::verify::host::Hosted;

struct Site {
    hosted: Hosted,
    live: TempDir,
}

impl Site {
    /// It has the items a, b and c, and has never been built.
    fn new() -> Self {
        let (hosted, live) = (Hosted::new(""), tempfile::tempdir().unwrap());
        hosted.settings(&format!("upload: {}\n", live.path().display()));
        hosted.serve_from(live.path());
        Self { hosted, live }
    }

    fn published() -> Self {
        let site = Self::new();
        site.hosted.archive.ok(&["publish"]);
        site
    }

    fn item(&self, id: &str, text: &str) {
        self.hosted.archive.write(&format!("items/{id}.yaml"), format!("sets: maps\n{text}\n"));
    }

    fn editor(&self) -> Editor {
        Editor::start(&self.hosted.archive)
    }

    /// The ids of the items that the uploaded ledger has, and does not call deleted.
    fn live_items(&self) -> Vec<String> {
        let ledger = oaigen::ledger::Ledger::read(&self.live.path().join(oaigen::ledger::COPY));
        let entries = ledger.unwrap().unwrap_or_default().entries;
        let live = entries.iter().filter(|entry| !entry.is_deleted());
        live.map(|entry| entry.identifier.short_name("example.org")).collect()
    }
}

/// The page once it has stopped waiting, as the browser's script would get it.
fn settled(editor: &Editor, path: &str) -> Reply {
    for _ in 0..6000 {
        let page = editor.get(path);
        if !page.text.contains("data-poll") {
            assert_eq!(page.status, 200, "{}", page.text);
            return page;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("{path} never stopped waiting");
}

fn submit(editor: &Editor, page: &Reply, answers: &[(&str, &str)]) -> Reply {
    editor.post("/publish", &[&[("review", &*page.value_of("review"))], answers].concat())
}

fn press(editor: &Editor, page: &Reply, answers: &[(&str, &str)]) -> Reply {
    assert_eq!(submit(editor, page, answers).header("location"), "/publish/progress");
    settled(editor, "/publish/progress")
}

fn list<'a>(page: &'a Reply, name: &str) -> &'a str {
    let rest = page.text.split_once(&format!("<section id=\"{name}\">")).unwrap_or_default().1;
    rest.split("</section>").next().unwrap_or_default()
}

#[test]
fn it_lists_what_happens_and_then_does_it() {
    let site = Site::published();
    site.item("a", "title: The <b>weir</b>");
    site.item("b", "title: Item b\nstatus: withdrawn");
    site.item("d", "title: A new map");
    site.item("e", "title: Not ready\nstatus: draft");
    let (editor, ledger) = (site.editor(), site.hosted.archive.read("oaigen.lock"));
    let page = settled(&editor, "/publish");
    assert_has(list(&page, "new_items"), &["A new map"]);
    assert_has(list(&page, "changed"), &["The &lt;b&gt;weir"]);
    assert_has(list(&page, "leaving"), &["Item b"]);
    assert_has(list(&page, "held_back"), &["Not ready", "Still a draft", "Taken down"]);
    assert_eq!(site.hosted.archive.read("oaigen.lock"), ledger);

    assert_has(&press(&editor, &page, &[]).text, &["Your site is up to date", "Back up"]);
    assert_eq!(site.live_items(), ["a", "c", "d"]);
    assert_has(&settled(&editor, "/publish").text, &["Nothing has changed"]);
}

#[test]
fn a_scan_or_a_page_that_becomes_public_in_passing_is_listed() {
    let site = Site::new();
    let archive = &site.hosted.archive;
    let no_catalogue = archive.read("oaigen.yaml");
    let settings = no_catalogue.replace("catalogue: false\n", "");
    archive.write("oaigen.yaml", &settings);
    archive.write("files/album/1.jpg", samples::jpeg(64, 32));
    archive.write("files/album/2.jpg", samples::jpeg(32, 64));
    archive.write("static/page-pictures/us.jpg", samples::jpeg(32, 32));
    let about = "![](page-pictures/us.jpg)\n";
    archive.write("pages/about.md", format!("---\nstatus: draft\n---\n{about}"));
    archive.write("pages/hours.md", "Mondays\n");
    site.item("a", "title: Item a\nfile: album/");
    site.item("d", "title: Not ready\nfile: album/2.jpg\nstatus: draft");
    archive.ok(&["publish"]);
    let page = settled(&site.editor(), "/publish");
    assert_has(list(&page, "held_back"), &["No published page shows this picture"]);

    archive.remove("items/d.yaml");
    archive.write("pages/about.md", about);
    archive.write("oaigen.yaml", no_catalogue);
    let without_catalogue = settled(&site.editor(), "/publish");
    assert_has(list(&without_catalogue, "held_back"), &["page-pictures/us.jpg"]);
    archive.write("oaigen.yaml", &settings);
    let page = settled(&site.editor(), "/publish");
    let new = list(&page, "new_files");
    assert_has(new, &["files/album/2.jpg", "pages/about.md", "static/page-pictures/us.jpg"]);
    assert!(!new.contains("1.jpg") && !new.contains("hours"));
}

#[test]
fn what_was_not_shown_is_not_published() {
    for (path, text) in [
        ("items/d.yaml", "title: Unseen\nsets: maps\n"),
        ("items/a.yaml", "title: Unseen\nsets: maps\nfile: a.txt\n"),
        ("files/a.txt", "Another scan under the same name"),
        ("static/note.txt", "Unseen"),
        ("pages/about.md", "# Unseen"),
    ] {
        let site = Site::new();
        site.item("a", "title: Item a\nfile: a.txt");
        site.hosted.archive.write("files/a.txt", "A scan");
        let editor = site.editor();
        let page = settled(&editor, "/publish");
        site.hosted.archive.write(path, text);
        let again = press(&editor, &page, &[]);
        assert_has(&again.text, &["has changed since you saw this page"]);
        assert!(!site.hosted.archive.path("oaigen.lock").exists(), "{path}");
        assert_has(&press(&editor, &again, &[]).text, &["Your site is up to date", "nginx"]);
    }
}

#[test]
fn a_new_draft_or_a_takedown_does_not_stop_it() {
    let site = Site::published();
    let editor = site.editor();
    let page = settled(&editor, "/publish");
    site.item("d", "title: Not ready\nstatus: draft");
    site.item("b", "title: Item b\nstatus: withdrawn");
    press(&editor, &page, &[]);
    assert_eq!(site.live_items(), ["a", "c"]);
}

#[test]
fn a_warning_leads_to_the_control_and_quotes_no_setting() {
    let site = Site::published();
    site.hosted.archive.write("files/d.txt", "Scan d");
    site.item("d", "title: Item d\nfile: d.txt\naccessRights: Ask Mrs Pruitt");
    let page = settled(&site.editor(), "/publish").text;
    assert_has(&page, &["“Ask Mrs Pruitt” means open", "/site?part=files#access.open\""]);
    assert!(!page.contains("oaigen.yaml"), "{page}");
}

#[test]
fn only_what_is_ticked_is_reopened() {
    let site = Site::published();
    for id in ["a", "b"] {
        site.hosted.archive.write(&format!("files/{id}.txt"), format!("Scan {id}"));
        site.item(id, &format!("title: Item {id}\nfile: {id}.txt\nstatus: withdrawn"));
    }
    site.hosted.archive.ok(&["publish"]);
    for id in ["a", "b"] {
        site.item(id, &format!("title: Item {id}\nfile: {id}.txt"));
    }
    let editor = site.editor();
    let page = settled(&editor, "/publish");
    assert!(page.text.contains("Reopen these?") && !page.text.contains(" checked"));
    press(&editor, &page, &[("reopen", "all")]);
    assert_eq!(site.live_items(), ["c"]);

    press(&editor, &settled(&editor, "/publish"), &[("reopen", "1")]);
    assert_eq!(site.live_items(), ["b", "c"]);
    assert!(site.live.path().join("files/b.txt").exists());

    let page = settled(&editor, "/publish");
    site.item("a", "title: Rewritten since\nfile: a.txt");
    let again = press(&editor, &page, &[("reopen", "0")]);
    assert_has(list(&again, "new_items"), &["Rewritten since"]);
    assert_eq!(site.live_items(), ["b", "c"]);
}

#[test]
fn a_file_of_static_is_reopened_by_itself() {
    let site = Site::published();
    let archive = &site.hosted.archive;
    archive.write("files/a.txt", "A scan");
    archive.write("static/copy.txt", "A scan");
    site.item("a", "title: Item a\nfile: a.txt\nstatus: withdrawn");
    archive.ok(&["publish"]);
    site.item("a", "title: Item a");
    let editor = site.editor();
    press(&editor, &settled(&editor, "/publish"), &[("reopen", "1")]);
    assert!(site.live.path().join("copy.txt").exists());
    assert_eq!(site.live_items(), ["b", "c"]);
}

#[test]
fn a_question_needs_a_yes_which_covers_no_later_deletion() {
    let site = Site::new();
    (0..14).for_each(|number| site.item(&format!("n{number}"), &format!("title: Map {number}")));
    site.hosted.archive.ok(&["publish"]);
    (0..13).for_each(|number| site.hosted.archive.remove(&format!("items/n{number}.yaml")));
    let editor = site.editor();
    let page = settled(&editor, "/publish");
    assert!(page.text.contains("Do you mean to take all") && !page.text.contains(" checked"));
    assert_eq!(list(&page, "leaving").matches("<li>").count(), 12);
    let all = editor.get(&format!("/publish/list?review={}&list=leaving", page.value_of("review")));
    assert_eq!(all.text.matches("Its file was deleted").count(), 13);

    assert_eq!(submit(&editor, &page, &[]).status, 422);
    let refused = submit(&editor, &page, &[("deletions", "no")]);
    assert_has(&refused.text, &["Nothing was published", "value=\"no\" required checked"]);
    site.hosted.archive.remove("items/n13.yaml");
    let again = press(&editor, &page, &[("deletions", "yes")]);
    assert_eq!(site.live_items().len(), 17);
    let asked = press(&editor, &again, &[]);
    press(&editor, &asked, &[("deletions", "yes")]);
    assert_eq!(site.live_items(), ["a", "b", "c"]);
}

#[test]
fn a_build_that_was_never_uploaded_is_listed() {
    let site = Site::new();
    site.hosted.archive.ok(&["build"]);
    let page = settled(&site.editor(), "/publish");
    assert_has(&page.text, &["3 of these changes were made ready earlier, but never uploaded"]);
    assert_has(list(&page, "new_items"), &["Item a", "Item b", "Item c"]);
}

#[test]
fn with_no_destination_it_builds_and_can_check_the_site() {
    let hosted = Hosted::new("");
    let editor = Editor::start(&hosted.archive);
    let built = press(&editor, &settled(&editor, "/publish"), &[]);
    assert_has(&built.text, &["data-outcome=\"built\"", "public</code>", "href=\"/site\""]);
    let check = || {
        editor.post("/publish/check", &[]);
        settled(&editor, "/publish/progress").text
    };
    assert_has(&check(), &["did not pass its test", "Upload all of public/"]);
    hosted.upload();
    assert_has(&check(), &["Your site is up to date"]);
}

#[test]
fn one_job_runs_at_a_time_and_the_screen_leads_to_it() {
    let hosted = Hosted::new("");
    let editor = Editor::start(&hosted.archive);
    let page = settled(&editor, "/publish");
    hosted.archive.ok(&["build"]);
    hosted.upload();
    // The site answers nothing until `release` is dropped.
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    hosted.spoil(move |_, reply| {
        _ = released.lock().unwrap().recv();
        reply
    });
    editor.post("/publish/check", &[]);
    submit(&editor, &page, &[]);
    assert_has(&editor.follow(&editor.get("/publish")).text, &["Testing the live site"]);
    drop(release);
    assert_has(&settled(&editor, "/publish/progress").text, &["data-outcome=\"passed\""]);
    assert_eq!(editor.get("/publish").status, 200);
}

#[test]
fn errors_are_shown_in_place_of_the_button() {
    let site = Site::new();
    site.item("a", "title: [");
    let page = settled(&site.editor(), "/publish");
    assert_has(&page.text, &["Nothing can be published", "a.yaml"]);
    assert!(!page.text.contains("name=\"review\""));
}
