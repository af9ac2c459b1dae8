//! Withdrawn files are looked for until they are gone, and replaced ones until they are new.

use oaigen::ledger::COPY;

use super::assert_ends;
use super::host::Hosted;
use super::web::Reply;
use crate::support::assert_has;

fn with_letter() -> Hosted {
    let hosted = Hosted::new("");
    hosted.archive.write("files/Smith, J.txt", "By John Smith");
    hosted.archive.write("items/a.yaml", "title: A\nsets: maps\nfile: Smith, J.txt\n");
    hosted.archive.ok(&["build", "--at", "2020-01-01"]);
    hosted.upload();
    hosted
}

fn serve_letter(hosted: &Hosted, text: &'static str) {
    hosted.spoil(move |request, reply| {
        if request.path.starts_with("/files/Smith") { Reply::new(200, text) } else { reply }
    });
}

#[test]
fn a_withdrawn_file_is_noticed_until_it_is_gone_from_any_clone() {
    let hosted = with_letter();
    serve_letter(&hosted, "By John Smith");
    hosted.archive.write("items/a.yaml", "status: withdrawn\n");
    let clone = hosted.colleague();
    clone.ok(&["build"]);
    assert!(!clone.read(&format!("public/{COPY}")).contains("Smith"));
    hosted.upload_from(&clone);
    for _ in 0..2 {
        assert_ends(&clone.run(&["verify"]), 1, &["J.txt is still served"]);
        assert_ends(&clone.run(&["build"]), 0, &["J.txt is no longer published, but"]);
    }
    hosted.spoil(|request, reply| match request.path.starts_with("/files/") {
        true => Reply::new(503, ""),
        false => reply,
    });
    assert_ends(&clone.run(&["verify"]), 1, &["cannot be checked"]);

    let unchecked = clone.read("oaigen.lock");
    hosted.spoil(|_, reply| match reply.status {
        404 => Reply::new(200, "Our home page").with("Content-Type", "text/html"),
        _ => reply,
    });
    for command in ["verify", "build"] {
        clone.write("oaigen.lock", &unchecked);
        clone.ok(&[command]);
        assert!(!clone.read("oaigen.lock").contains("Smith"), "{command}");
    }
}

#[test]
fn a_file_redacted_at_the_same_size_moves_its_stamp_and_is_proved_live() {
    let hosted = with_letter();
    serve_letter(&hosted, "By John Smith");
    hosted.archive.write("files/Smith, J.txt", "By XXXX XXXXX");
    assert_has(&hosted.archive.ok(&["build"]), &["1 changed"]);
    hosted.upload();
    assert_ends(
        &hosted.verify(),
        1,
        &["old version of a file", "J.txt is not the file in public/"],
    );
    assert_eq!(hosted.pending(), 1);
    serve_letter(&hosted, "By XXXX XXXXX");
    assert_ends(&hosted.verify(), 0, &["are the new ones", "Harvesters can see 1 change"]);
    assert!(hosted.archive.ledger().paths_awaiting_removal.is_empty());
}

#[test]
fn an_older_copy_does_not_bring_back_a_redacted_file() {
    let hosted = with_letter();
    let behind = hosted.colleague();
    hosted.archive.write("files/Smith, J.txt", "By XXXX XXXXX");
    hosted.archive.ok(&["build"]);
    hosted.upload();
    assert_has(&behind.refused(&["build"]), &["--confirm older-copy"]);
}

#[test]
fn a_file_of_static_is_looked_for_too() {
    let hosted = Hosted::new("");
    hosted.archive.write("static/notes.txt", "By John Smith");
    hosted.archive.ok(&["build", "--at", "2020-01-01"]);
    hosted.archive.remove("static/notes.txt");
    hosted.archive.ok(&["build"]);
    hosted.upload();
    hosted.spoil(|request, reply| match &*request.path {
        "/notes.txt" => Reply::new(200, "By John Smith"),
        _ => reply,
    });
    assert_ends(&hosted.verify(), 1, &["notes.txt is still served"]);
}

#[test]
fn a_cache_that_keeps_a_withdrawn_items_page_is_noticed() {
    let hosted = Hosted::new("");
    let archive = &hosted.archive;
    archive.write("oaigen.yaml", archive.read("oaigen.yaml").replace("catalogue: false\n", ""));
    let build_and_serve_page = |page: Option<String>| {
        archive.ok(&["build"]);
        hosted.upload();
        let page = page.unwrap_or_else(|| archive.read("public/items/a.html"));
        let served = page.replace("</body>", "<script src=counter.js></script></body>");
        hosted.spoil(move |request, reply| match &*request.path {
            "/items/a.html" => Reply::new(200, served.clone()),
            _ => reply,
        });
        page
    };
    let old = build_and_serve_page(None);
    archive.remove("items/a.yaml");
    build_and_serve_page(Some(old));
    assert_ends(&hosted.verify(), 1, &["a.html is not the file in public/"]);
    build_and_serve_page(None);
    assert_ends(&hosted.verify(), 0, &["are the new ones"]);
}

#[test]
fn an_upload_of_the_wrong_folder_is_named() {
    let hosted = Hosted::new("");
    hosted.archive.ok(&["build"]);
    let root = hosted.archive.root().to_owned();
    hosted.spoil(move |request, reply| {
        std::fs::read(root.join(&request.path[1..])).map_or(reply, |file| Reply::new(200, file))
    });
    assert_ends(&hosted.verify(), 1, &["public/ itself was uploaded", "private notes"]);
    hosted.upload();
    assert_ends(&hosted.verify(), 1, &["oaigen.yaml is served"]);
}

#[test]
fn a_page_of_an_index_that_a_takedown_removes_is_looked_for() {
    let hosted = Hosted::new("");
    let archive = &hosted.archive;
    archive.write("oaigen.yaml", archive.read("oaigen.yaml").replace("catalogue: false\n", ""));
    archive.write("items/a.yaml", "title: A\nsubject: Smith, John\n");
    archive.ok(&["build", "--at", "2020-01-01"]);
    hosted.upload();
    let before = archive.files();
    archive.remove("items/a.yaml");
    archive.ok(&["build"]);
    hosted.upload();
    hosted.spoil(move |request, reply| match before.get(&format!("public{}", request.path)) {
        Some(page) if request.path.starts_with("/browse/") => Reply::new(200, page.clone()),
        _ => reply,
    });
    assert_ends(&hosted.verify(), 1, &["/browse/subject", "is still served"]);
}
