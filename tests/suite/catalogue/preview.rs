//! The catalogue in `oaigen serve`.

use super::{SETS, assert_lacks, built, catalogue};
use crate::support::{Archive, SETTINGS, Server, assert_has};

/// The status, the media type and the body.
fn get(server: &Server, path: &str, range: Option<&str>) -> (u16, String, String) {
    let mut request = ureq::get(format!("{}{path}", server.site));
    if let Some(range) = range {
        request = request.header("Range", range);
    }
    let mut reply = request.config().http_status_as_error(false).build().call().unwrap();
    let kind = reply.headers()["content-type"].to_str().unwrap().to_owned();
    (reply.status().as_u16(), kind, reply.body_mut().read_to_string().unwrap())
}

#[test]
fn every_file_is_what_a_build_writes() {
    let ids: Vec<_> = (0..70).map(|n| format!("n{n}")).chain(["index".to_owned()]).collect();
    let items: Vec<_> =
        ids.iter().map(|id| (&**id, "title: A\nsubject: Mills\nsets: maps")).collect();
    let archive = built(SETS, &items);
    archive.write("pages/about.md", "# About");
    archive.remove("items/n1.yaml");
    archive.ok(&["build", "--at", "2020-01-02", "--confirm", "copies"]);
    let server = archive.serve();
    let as_built = |text: &str| {
        let text = text.replace(&format!("href=\"{}", server.base_url), "href=\"../oai");
        text.replace(&server.site, "https://archive.example.org/")
    };
    // The sitemap comes last, as all the site is made for it.
    let mut files = Vec::from_iter(catalogue(&archive));
    files.sort_by_key(|(path, _)| path == "sitemap.xml" || path == "robots.txt");
    for (path, text) in files {
        let (status, _, served) = get(&server, &path, None);
        assert_eq!(
            (status, as_built(&served)),
            (200, text.replace("\"./oai", "\"../oai")),
            "{path}"
        );
    }
}

#[test]
fn text_is_utf_8_a_recording_can_be_sought_and_a_wrong_address_has_a_page() {
    let archive = Archive::bare();
    archive.write("oaigen.yaml", SETTINGS.replace("archive.example.org/", "example.org/ours/"));
    archive.write("files/a.txt", "Año 1914");
    archive.write("items/a.yaml", "title: A\nfile: a.txt");
    let server = archive.serve();
    let text = "text/plain; charset=utf-8".to_owned();
    assert_eq!(get(&server, "files/a.txt", None), (200, text.clone(), "Año 1914".into()));
    assert_eq!(get(&server, "files/a.txt", Some("bytes=5-")), (206, text, "1914".into()));
    for path in ["items/none.html", "a/b/c", "catalogue/none.json", "items/a.yaml"] {
        let (status, _, page) = get(&server, path, None);
        assert_eq!(status, 404);
        assert_has(&page, &["This page does not exist", "\"/ours/catalogue/style.css\""]);
    }
    assert_eq!(get(&server, "ours/catalogue/style.css", None).0, 200);
}

#[test]
fn a_request_under_another_sites_name_is_refused() {
    let archive = built("", &[("a", "title: A")]);
    let server = archive.serve();
    for (host, status) in [
        ("localhost:9000", 200),
        ("127.0.0.1", 200),
        ("[::1]:8080", 200),
        ("other.example.org:8080", 403),
        ("localhost.example.org", 403),
        ("127.0.0.1.example.org", 403),
    ] {
        for path in ["items/a.html", "oai?verb=Identify"] {
            let request = ureq::get(format!("{}{path}", server.site)).header("Host", host);
            let reply = request.config().http_status_as_error(false).build().call().unwrap();
            assert_eq!(reply.status().as_u16(), status, "{host} {path}");
        }
    }
}

#[test]
fn github_pages_without_a_worker_is_shown_as_it_will_be() {
    let archive = Archive::bare();
    archive.write("oaigen.yaml", SETTINGS.replace("nginx", "github-pages"));
    archive.write("items/a.yaml", "title: A");
    let server = archive.serve();
    let pages = get(&server, "harvest.html", None).2 + &get(&server, "items/a.html", None).2;
    assert_has(&pages, &["It has no OAI-PMH endpoint."]);
    assert_lacks(&pages, &["verb="]);
    assert_has(&get(&server, "bulk/oai_dc.xml", None).2, &["<dc:title>A<"]);
}

#[test]
fn a_new_page_shows_and_a_failing_template_is_an_error() {
    let archive = built("", &[("a", "title: A")]);
    let server = archive.serve();
    let comes = |path: &str, status: u16| {
        let pause = || std::thread::sleep(std::time::Duration::from_millis(20));
        assert!(
            (0..3000).inspect(|_| pause()).any(|_| get(&server, path, None).0 == status),
            "{path}"
        );
    };
    archive.write("pages/about.md", "# About");
    comes("pages/about.html", 200);
    archive.write("pages/contact.md", "# Contact");
    comes("pages/contact.html", 200);
    archive.write("templates/item.html", "{{ page.titel }}");
    comes("items/a.html", 500);
    assert_eq!(get(&server, "items/a.html", None).0, 500);
}
