//! What a reader needs from an item: its largest pictures, their direction, and the ways onward.

use serde_json::{Value, json};

use super::files::png;
use super::{assert_lacks, built, catalogue};
use crate::support::{Archive, assert_has};

fn book(language: &str) -> Archive {
    let archive = Archive::new("iiif: true\n");
    archive.write("files/book/1.png", png(2000, 40));
    archive.write("files/book/2.png", png(30, 20));
    archive.write("items/book.yaml", format!("title: Book\nlanguage: {language}\nfile: book/"));
    archive.write("items/leaf.yaml", "id: box 1/7\ntitle: Leaf\nfile: book/1.png");
    archive.ok(&["build"]);
    archive
}

fn manifest(archive: &Archive) -> Value {
    serde_json::from_str(&archive.read("public/iiif/book/manifest.json")).unwrap()
}

#[test]
fn a_picture_links_to_its_largest_copy_which_is_saved_under_the_items_name() {
    let archive = book("en");
    let page = archive.read("public/items/book.html");
    assert_has(
        &page,
        &[
            r#"href="../pictures/zoom/book/1.png.jpg" data-width="2000"><img src="../pictures/large/"#,
            r#"href="../pictures/zoom/book/1.png.jpg" download="book-page-1.jpg""#,
            r#"href="../pictures/large/book/2.png.jpg" download="book-page-2.jpg""#,
            "> 2</a></li>",
        ],
    );
    assert_lacks(&page, &["src=\"../pictures/zoom"]);
    assert_has(&String::from_iter(catalogue(&archive).into_values()), &["download=\"box-1-7.jpg"]);
}

#[test]
fn iiif_offers_the_largest_copy_and_the_thumbnails_that_universal_viewer_asks_for() {
    let archive = book("en");
    let service = &manifest(&archive)["items"][0]["items"][0]["items"][0]["body"]["service"][0];
    assert_eq!(service["width"], 2000);
    assert_eq!(service["sizes"][2], json!({"width": 2000, "height": 40}));
    let folder = service["id"].as_str().unwrap().replace("https://archive.example.org", "public");
    let files = archive.files();
    for (size, copy) in [("max", "zoom"), ("2000,40", "zoom"), ("90,", "small"), ("200,", "small")]
    {
        let offered = &files[&format!("{folder}/full/{size}/0/default.jpg")];
        assert!(*offered == files[&format!("public/pictures/{copy}/book/1.png.jpg")], "{size}");
    }
}

#[test]
fn pages_turn_as_the_items_language_is_written() {
    for (language, direction, in_iiif) in
        [("ara", "rtl", json!("right-to-left")), ("en", "ltr", Value::Null)]
    {
        let archive = book(language);
        let leaves = format!("<ol class=\"leaves\" dir=\"{direction}\"");
        assert_has(&archive.read("public/items/book.html"), &[&leaves]);
        assert_eq!(manifest(&archive)["viewingDirection"], in_iiif);
    }
}

#[test]
fn recordings_have_a_sign_and_a_film_has_no_poster_but_its_own() {
    let archive = Archive::new("");
    archive.write("files/a.webm", b"\x1a\x45\xdf\xa3 video");
    archive.write("files/b.mp3", "sound");
    archive.write("files/c.png", png(20, 20));
    archive.write("items/beside.yaml", "title: A\nfile: [a.webm, c.png]");
    archive.write("items/own.yaml", "title: B\nfile: a.webm\nthumbnail: c.png");
    archive.write("items/sound.yaml", "title: C\nfile: b.mp3");
    archive.ok(&["build"]);
    assert_lacks(&archive.read("public/items/beside.html"), &["poster="]);
    assert_has(&archive.read("public/items/own.html"), &["poster=\"../pictures/small/c.png.jpg"]);
    let list = archive.read("public/items/index.html");
    assert_eq!(list.matches("sign film\">Film<").count(), 2);
    assert_has(&list, &["sign sound\">Sound recording<"]);
}

#[test]
fn a_closed_scan_shows_only_that_it_exists_and_whom_to_ask() {
    let site = |files: &[&str]| {
        let archive = Archive::new("");
        files.iter().for_each(|name| archive.write(&format!("files/{name}"), name));
        archive.write("items/a.yaml", format!("title: A\naccessRights: closed\nfile: {files:?}"));
        archive.ok(&["build", "--at", "2020-01-01"]);
        catalogue(&archive)
    };
    let closed = site(&["a.png"]);
    assert_has(&closed["items/a.html"], &["a digital copy", ">keeper@example.org</a>"]);
    assert_has(&closed["items/index.html"], &["sign closed"]);
    assert!(closed == site(&["film.mp4", "talk.mp3"]));
}

#[test]
fn an_item_with_no_closed_scan_of_its_own_has_no_such_sign() {
    let archive = Archive::new("");
    archive.write("files/a.png", png(10, 10));
    archive.write("items/gone.yaml", "title: A\nfile: a.png\nstatus: withdrawn");
    archive.write("items/sharing.yaml", "title: B\nfile: a.png");
    archive.write("items/unscanned.yaml", "title: C\naccessRights: closed");
    archive.ok(&["build"]);
    for page in ["sharing", "unscanned", "index"] {
        assert_lacks(&archive.read(&format!("public/items/{page}.html")), &["sign closed"]);
    }
}

#[test]
fn a_relation_is_a_link_only_while_its_item_is_public() {
    let relations = "title: A\nisPartOf: Díl 1\nrelation: [draft, later, gone, 'urn:x:old']";
    let diary = "id: Díl 1\ntitle: {value: Deník <1>, lang: cs}\n";
    let items = [
        ("a", relations),
        ("diary", diary),
        ("old", "title: Moved here\noai_identifier: 'urn:x:old'"),
        ("draft", "title: Secret\nstatus: draft"),
        ("later", "title: Secret\nembargo: 2999-01-01"),
        ("gone", "title: Secret\nstatus: withdrawn"),
    ];
    let archive = built("", &items);
    let server = archive.serve();
    let previewed = ureq::get(format!("{}items/a.html", server.site));
    let previewed = previewed.call().unwrap().body_mut().read_to_string().unwrap();
    for page in [archive.read("public/items/a.html"), previewed] {
        assert_has(&page, &["lang=\"cs\"><a href=\"../items/d", ">Deník &lt;1&gt;</a>"]);
        assert_has(&page, &[">Moved here</a>", "<bdi>draft</bdi>"]);
        assert_lacks(&page, &["Secret", "draft.html", "later.html", "gone.html"]);
    }
    archive.write("items/diary.yaml", format!("{diary}status: withdrawn"));
    archive.ok(&["build"]);
    assert_lacks(&String::from_iter(catalogue(&archive).into_values()), &["Deník"]);
}

#[test]
fn an_email_about_an_item_has_its_title_number_and_address() {
    let archive = built("", &[("a", "title: Mill & race?\nidentifier: MS 7"), ("b", "date: 1900")]);
    let link = "mailto:keeper@example.org?subject=Mill%20%26%20race%3F%20%28MS%207%29\
                &amp;body=https:%2F%2Farchive.example.org%2Fitems%2Fa.html\">Ask about this item";
    assert_has(&archive.read("public/items/a.html"), &[link]);
    assert_has(&archive.read("public/items/b.html"), &["?subject=Untitled%20%28b%29&"]);
}

#[test]
fn only_a_viewer_on_this_computer_may_read_the_previews_manifests() {
    let archive = book("en");
    let server = archive.serve();
    let ask = |path: &str, origin: &str| {
        ureq::get(format!("{}{path}", server.site)).header("Origin", origin).call().unwrap()
    };
    let manifest = "iiif/book/manifest.json";
    for (path, origin, may_read) in [
        (manifest, "http://localhost:4444", true),
        ("pictures/small/book/1.png.jpg", "http://127.0.0.1:9000", true),
        (manifest, "https://viewer.example.org", false),
        (manifest, "http://localhost.example.org", false),
        (manifest, "null", false),
        ("items/book.html", "http://localhost:4444", false),
    ] {
        let reply = ask(path, origin);
        let allowed = reply.headers().get("access-control-allow-origin");
        assert_eq!(allowed.map(|it| it.to_str().unwrap()), may_read.then_some(origin), "{path}");
    }
    let text = ask(manifest, "null").body_mut().read_to_string().unwrap();
    assert_has(&text, &[&format!("\"{}iiif/index/", server.site)]);
    assert_lacks(&text, &["archive.example.org"]);
}
