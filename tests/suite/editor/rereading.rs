//! The editor reads only what has changed, and lets the keeper save while a site is being sent.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::OnceLock;

use oaigen::base::lock::Lock;
use oaigen::model::Settings;
use oaigen::upload::{self, Context, Credentials};

use super::client::Editor;
use super::frame::save;
use crate::support::{Archive, assert_has};

/// The part of each screen that depends on the archive alone.
fn screens(editor: &Editor) -> [String; 4] {
    // This takes away the notice about the last save.
    editor.get("/");
    ["/", "/?search=pruitt", "/?status=closed", "/item?path=items/a.yaml"].map(|path| {
        let page = editor.get(path);
        let page = if page.status == 303 { editor.follow(&page) } else { page }.text;
        let main = page.split_once("<main").unwrap().1.split_once("</main>").unwrap().0;
        main.replace(&editor.token, "").replace(&editor.preview_url(), "")
    })
}

#[test]
fn after_any_edit_the_screens_are_those_of_an_editor_that_has_just_started() {
    let archive = Archive::new("");
    archive.write("files/a.txt", "words");
    archive.write("items/a.yaml", "title: Mill\n");
    archive.write("items/b.yaml", "title: Weir\nfile: a.txt\n");
    let editor = Editor::start(&archive);
    let mut before = screens(&editor);
    for text in [
        "title: The <b>old</b> mill\nprivate:\n  Donor: Pruitt\n",
        "title: Mill\nfile: a.txt\naccessRights: restricted\n",
        "title: Mill\nfile: lost.jpg\n",
        "title: Mill\nid: b\n",
        "title: Old mill\n\nid: b\n",
        "title: Mill\nid: c\n",
        "title: [\n",
        "title: Mill\nstatus: draft\n",
        "title: Mill\n",
    ] {
        archive.write("items/a.yaml", text);
        let expected = screens(&Editor::start(&archive));
        assert_ne!(expected, before, "{text}");
        // The system may report the edit a little later.
        let pause = |_: &_| std::thread::sleep(std::time::Duration::from_millis(20));
        _ = (0..200).inspect(pause).any(|_| screens(&editor) == expected);
        assert_eq!(screens(&editor), expected, "{text}");
        before = expected;
    }
}

/// The system reports no edit that is made through a second name outside the archive's folders.
#[cfg(unix)]
#[test]
fn a_save_reads_no_other_item_again() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Mill\n");
    archive.write("items/b.yaml", "title: Weir\n");
    std::fs::hard_link(archive.path("items/b.yaml"), archive.path("second-name")).unwrap();
    let editor = Editor::start(&archive);
    std::fs::write(archive.path("second-name"), "title: Unreported\n").unwrap();
    for title in ["Mill", "The old mill"] {
        save(&editor, "items/a.yaml", &format!("title: {title}\n"));
        assert_has(&editor.get("/").text, &[title, "Weir"]);
    }
}

#[test]
fn a_save_goes_through_during_an_upload_but_a_build_waits() {
    let live = tempfile::tempdir().unwrap();
    let archive = Archive::new(&format!("upload: {}\n", live.path().display()));
    archive.write("items/a.yaml", "title: Mill\n");
    archive.ok(&["build"]);
    let (editor, build) = (Editor::start(&archive), OnceLock::new());
    let save_and_build = || {
        assert_eq!(save(&editor, "items/a.yaml", "title: Weir\n").status, 303);
        let mut build = archive
            .command(&["build"])
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(build.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.contains("Waiting for another oaigen")));
        build
    };
    let settings = Settings::load(archive.root()).unwrap();
    let context = Context {
        root: archive.root(),
        settings: &settings,
        credentials: &Credentials::new(None, &|_| None),
        report: &|_| _ = build.get_or_init(save_and_build),
    };
    upload::run(settings.upload.as_ref().unwrap(), None, context).unwrap();
    assert!(build.into_inner().unwrap().wait().unwrap().success());
}

#[test]
fn a_save_that_a_long_build_holds_up_keeps_its_text() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Mill\n");
    let editor = Editor::start(&archive);
    let _build = Lock::acquire(archive.root()).unwrap();
    assert_has(&save(&editor, "items/a.yaml", "title: Quay\n").text, &["busy", "title: Quay"]);
    assert_eq!(archive.read("items/a.yaml"), "title: Mill\n");
}
