//! `--files`: what is fetched, from where, and to where.

use std::sync::{Arc, Mutex};

use super::*;
use crate::support::assert_has;
use crate::verify::assert_ends;
use crate::verify::web::{self, Reply, Request};

struct OldSite {
    url: String,
    /// The path and any range of each request for a file.
    asked: Arc<Mutex<Vec<String>>>,
}

impl OldSite {
    /// Record 1 has these files and `more` fields. `answer` may stand in for a file.
    fn new(
        files: &'static [&str],
        more: &'static str,
        answer: impl Fn(&Request) -> Option<Reply> + Send + Sync + 'static,
    ) -> Self {
        let asked = Arc::new(Mutex::new(Vec::new()));
        let log = asked.clone();
        let site = web::serve(move |request| match request.argument("verb") {
            "" => {
                let range = request.headers.get("range").map_or("", String::as_str);
                log.lock().unwrap().push(format!("{}{range}", request.path));
                answer(request).unwrap_or_else(|| Reply::new(200, request.path.clone()))
            }
            "ListRecords" => {
                let paths = files.iter().map(|name| format!("files/original/{name}"));
                let link = |path| {
                    format!(
                        "<dc:identifier>http://{}/{path}</dc:identifier>",
                        request.headers["host"]
                    )
                };
                let links: String = paths.chain(["items/show/1".into()]).map(link).collect();
                let fields = format!("<dc:title>Mill</dc:title>{links}{more}");
                Reply::new(200, list(&record_with(&header("1", STAMP, &[]), &fields)))
            }
            verb => Reply::oai(&format!("<{verb}/>")),
        });
        Self { url: format!("{site}oai"), asked }
    }

    fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().iter().map(|it| it.replace("/files/original/", "")).collect()
    }
}

/// The text of each file below the folder, by its path.
fn below(archive: &Archive, folder: &str) -> Vec<(String, String)> {
    let files = archive.files().into_iter().filter(|(path, _)| path.starts_with(folder));
    files.map(|(path, bytes)| (path, String::from_utf8_lossy(&bytes).into())).collect()
}

#[test]
fn files_come_once_and_the_old_page_is_kept_for_its_redirect() {
    let (old, archive) = (OldSite::new(&["a.txt", "b.txt"], "", |_| None), Archive::new(""));
    let report = archive.ok(&["import", &old.url]);
    assert_has(
        &report,
        &["Still pointing at the old server", "items/1.yaml  url: ", "--files open"],
    );
    archive.ok(&["import", &old.url, "--files", "open", "--dry-run"]);
    assert!(old.asked().is_empty());

    let report = archive.ok(&["import", &old.url, "--files", "open"]);
    assert_has(&report, &["Fetched 2 files", "No link in the items points at the old server"]);
    let (text, page) = (item(&archive, "1"), old.url.replace("oai", "items/show/1"));
    assert_has(&text, &[&format!("title: Mill\nold_url: {page}\nfile:\n  - 1/a-")]);
    let moved = archive.files();
    for more in [&["--files", "open"][..], &[]] {
        archive.ok(&[&["import", &old.url], more].concat());
        assert!(archive.files() == moved);
    }
    assert_eq!(old.asked(), ["a.txt", "b.txt"]);
    archive.ok(&["build"]);
    assert_eq!(below(&archive, "public/files/1/").len(), 2);
}

#[test]
fn closed_files_are_fetched_and_not_published() {
    let (old, archive) = (OldSite::new(&["a.txt"], "", |_| None), Archive::new(""));
    archive.ok(&["import", &old.url, "--files", "closed"]);
    archive.ok(&["import", &old.url]);
    archive.ok(&["build"]);
    assert_eq!((below(&archive, "files/").len(), below(&archive, "public/files/1/").len()), (1, 0));
    archive.ok(&["import", &old.url, "--files", "open"]);
    archive.ok(&["build"]);
    assert_eq!(below(&archive, "public/files/1/").len(), 0);
    archive.ok(&["build", "--confirm", "reopen=all"]);
    assert_eq!((old.asked().len(), below(&archive, "public/files/1/").len()), (1, 1));

    let new = Archive::bare();
    new.ok(&["import", &old.url, "--files", "closed"]);
    assert_has(&item(&new, "1"), &["accessRights: restricted"]);
}

#[test]
fn no_closed_file_goes_into_a_public_repository() {
    let old = OldSite::new(&["a.txt"], "<dc:rights>Restricted access</dc:rights>", |_| None);
    let archive = Archive::bare();
    archive.write("oaigen.yaml", crate::support::SETTINGS.replace("nginx", "github-pages"));
    assert_ends(&archive.run(&["import", &old.url, "--files", "closed"]), 2, &["hides nothing"]);
    assert_has(&archive.ok(&["import", &old.url, "--files", "open"]), &["Fetched no file for 1"]);
    assert!(old.asked().is_empty());
}

#[test]
fn a_redirect_leads_only_to_a_host_that_was_named() {
    let storage = OldSite::new(&[], "", |_| None);
    let target = storage.url.replace("oai", "stored");
    let old =
        OldSite::new(&["a.txt"], "", move |_| Some(Reply::new(302, "").with("Location", &target)));
    let (archive, host) = (Archive::new(""), storage.url.split('/').nth(2).unwrap());
    let report = archive.ok(&["import", &old.url, "--files", "open"]);
    assert_has(&report, &[&format!("add `--files-from {host}`"), "items/1.yaml  file: http"]);
    assert!(storage.asked().is_empty());
    archive.ok(&["import", &old.url, "--files", "open", "--files-from", host]);
    assert_eq!(below(&archive, "files/")[0].1, "/stored");
}

#[test]
fn what_is_no_file_or_too_large_is_named_and_left() {
    let names = &["gone.txt", "login.pdf", "large.pdf", "loop.pdf", "good.txt"];
    let old = OldSite::new(names, "", |request| match request.path.rsplit('/').next()? {
        "gone.txt" => Some(Reply::new(404, "")),
        "login.pdf" => {
            Some(Reply::new(200, "Log in").with("Content-Type", "text/html; charset=UTF-8"))
        }
        "large.pdf" => Some(Reply::new(200, vec![b'x'; 2 << 20])),
        "loop.pdf" => Some(Reply::new(301, "").with("Location", "loop.pdf")),
        _ => None,
    });
    let archive = Archive::new("");
    let report = archive.ok(&["import", &old.url, "--files", "open", "--largest-file", "1"]);
    assert_has(
        &report,
        &["Not fetched (4)", "HTTP 404", "a login", "larger than 1 MB", "10 times"],
    );
    assert_eq!(below(&archive, "files/").len(), 1);
}

#[test]
fn no_name_leaves_files_or_can_be_run_by_a_server() {
    let names =
        &["..%2F..%2Foaigen.yaml", "shell.php", "a.php.txt", ".htaccess", "x.svg", "con.txt"];
    let (old, archive) = (OldSite::new(names, "", |_| None), Archive::new(""));
    archive.ok(&["import", &old.url, "--files", "open"]);
    let paths: Vec<_> = below(&archive, "files/").into_iter().map(|(path, _)| path).collect();
    let safe = regex::Regex::new("^files/1/[a-z0-9-]+[.](bin|txt)$").unwrap();
    assert!(
        paths.len() == names.len() && paths.iter().all(|path| safe.is_match(path)),
        "{paths:?}"
    );
}

#[cfg(unix)]
#[test]
fn no_file_is_written_through_a_link() {
    let (old, archive) = (OldSite::new(&["a.txt"], "", |_| None), Archive::new(""));
    archive.write("static/kept.txt", "Kept");
    archive.write("files/own.txt", "Own");
    std::os::unix::fs::symlink("../static", archive.path("files/1")).unwrap();
    assert_ends(&archive.run(&["import", &old.url, "--files", "open"]), 1, &["is a link"]);
    assert_eq!(below(&archive, "static/").len(), 1);
}

#[test]
fn a_file_that_breaks_off_goes_on_where_it_stopped() {
    let old = OldSite::new(&["a.txt"], "", |request| {
        Some(match request.headers.get("if-range").filter(|tag| *tag == "\"v1\"") {
            Some(_) => Reply::new(206, "6789").with("Content-Range", "bytes 6-9/10"),
            None => Reply::new(200, "012345").with("Content-Length", "10").with("ETag", "\"v1\""),
        })
    });
    let archive = Archive::new("");
    archive.ok(&["import", &old.url, "--files", "open"]);
    assert_eq!(old.asked(), ["a.txt", "a.txtbytes=6-"]);
    assert_eq!(below(&archive, "files/")[0].1, "0123456789");
}

#[test]
fn no_file_comes_for_an_item_that_was_removed() {
    let (old, archive) = (OldSite::new(&["a.txt"], "", |_| None), Archive::new(""));
    archive.ok(&["import", &old.url]);
    archive.remove("items/1.yaml");
    archive.ok(&["import", &old.url, "--files", "open"]);
    assert!(old.asked().is_empty() && !archive.path("items/1.yaml").exists());
}

#[test]
fn a_file_that_its_record_has_lost_goes_even_after_an_import_without_files() {
    let (old, archive) = (OldSite::new(&["a.txt", "b.txt"], "", |_| None), Archive::new(""));
    archive.ok(&["import", &old.url, "--files", "open"]);
    let link = old.url.replace("oai", "files/original/a.txt");
    let fields = format!("<dc:title>Mill</dc:title><dc:identifier>{link}</dc:identifier>");
    let later = record_with(&header("1", "2012-01-01T00:00:00Z", &[]), &fields);
    for _ in 0..2 {
        assert_has(&import(&archive, &later), &["The files of 1 changed record are as they were"]);
    }
    archive.ok(&["import", "saved.xml", "--files", "open", "--files-from", &old.url]);
    assert!(item(&archive, "1").contains("1/a-") && !item(&archive, "1").contains("1/b-"));
    assert!(!import(&archive, &later).contains("as they were"));
}

#[test]
fn of_dspaces_bundles_only_the_deposited_files_come() {
    let site = web::serve(|request| {
        let address = |bundle| format!("http://{}/bitstream/{bundle}.txt", request.headers["host"]);
        let bundles = ["LICENSE", "ORIGINAL", "TEXT", "THUMBNAIL"];
        let links = bundles.map(|bundle| {
            format!(
                "<link rel='http://www.openarchives.org/ore/terms/aggregates' href='{}'/>",
                address(bundle)
            )
        });
        let triples = bundles.map(|bundle| {
            format!(
                "<rdf:Description rdf:about='{}'>\
                 <rdf:type rdf:resource='http://www.dspace.org/objectModel/DSpaceBitstream'/>\
                 <t:description>{bundle}</t:description></rdf:Description>",
                address(bundle)
            )
        });
        let entry = format!(
            "<entry xmlns='http://www.w3.org/2005/Atom' xmlns:t='http://purl.org/dc/terms/' \
             xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>{}\
             <triples xmlns='http://www.openarchives.org/ore/atom/'>{}</triples></entry>",
            links.concat(),
            triples.concat()
        );
        match (request.argument("verb"), request.argument("metadataPrefix")) {
            ("", _) => Reply::new(200, request.path.clone()),
            ("ListRecords", "ore") => Reply::new(200, list(&super::formats::record_in(&entry))),
            ("ListRecords", _) => Reply::new(200, list(&record("1", STAMP, "Thesis"))),
            ("ListMetadataFormats", _) => Reply::oai(
                "<ListMetadataFormats><metadataFormat><metadataPrefix>ore</metadataPrefix></metadataFormat></ListMetadataFormats>",
            ),
            (verb, _) => Reply::oai(&format!("<{verb}/>")),
        }
    });
    let archive = Archive::new("");
    archive.ok(&["import", &format!("{site}oai"), "--files", "open"]);
    let texts: Vec<_> = below(&archive, "files/").into_iter().map(|(_, text)| text).collect();
    assert_eq!(texts, ["/bitstream/ORIGINAL.txt"]);
}
