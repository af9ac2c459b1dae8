//! What each host is given, and what it is spared. `tests/live` runs the hosts themselves.

use crate::support::{Archive, assert_has};

fn on(host: &str) -> Archive {
    let archive = Archive::new("");
    let settings = archive.read("oaigen.yaml").replace("host: nginx", &format!("host: {host}"));
    archive.write("oaigen.yaml", settings);
    archive
}

fn with_file(archive: &Archive, name: &str) {
    archive.write(&format!("files/{name}"), "text");
    archive.write("items/note.yaml", format!("title: Note\nfile: '{name}'"));
}

#[test]
fn a_name_that_netlify_refuses_stops_the_build() {
    let archive = on("netlify");
    with_file(&archive, "box #2.txt");
    assert_has(&archive.refused(&["build"]), &["Netlify refuses", "files/box #2.txt"]);
    assert!(!archive.path("public").exists());
}

#[test]
fn a_file_that_the_server_would_run_is_not_published() {
    for host in ["php", "apache"] {
        let archive = on(host);
        archive.write("oaigen.yaml", archive.read("oaigen.yaml") + "originals: [php, shtml]\n");
        for name in ["notes.PHP", "notes.php7.txt", "page.shtml"] {
            with_file(&archive, name);
            assert_has(&archive.refused(&["build"]), &["might run", name]);
        }
        with_file(&archive, "php.pl.txt");
        archive.ok(&["build"]);
    }
}

#[test]
fn the_php_file_is_where_the_base_url_leads() {
    for (endpoint, script, way_up) in [
        ("", "oai/index.php", "'/../oaigen/'"),
        ("a/b", "a/b/index.php", "'/../../oaigen/'"),
        ("harvest.php", "harvest.php", "'/oaigen/'"),
    ] {
        let archive = on("php");
        let base_url = format!("base_url: https://archive.example.org/{endpoint}\n");
        let more = if endpoint.is_empty() { "" } else { &base_url };
        archive.write("oaigen.yaml", archive.read("oaigen.yaml") + more);
        archive.ok(&["build"]);
        assert_has(&archive.read(&format!("public/{script}")), &[way_up]);
    }
}

#[test]
fn the_keepers_own_rules_follow_ours() {
    for (host, name, ours) in [
        ("php", ".htaccess", "RewriteEngine"),
        ("netlify", "_headers", "Access-Control"),
        ("netlify", "_redirects", "/show/1 "),
    ] {
        let archive = on(host);
        archive.write("items/mill.yaml", "title: Mill\nold_url: https://old.example.org/show/1");
        archive.write(&format!("static/{name}"), "# Mine\n");
        archive.ok(&["build"]);
        let rules = archive.read(&format!("public/{name}"));
        assert!(rules.find(ours).unwrap() < rules.find("# Mine").unwrap(), "{rules}");
    }
}

#[test]
fn an_old_address_that_cannot_lead_to_its_item_is_named() {
    let archive = on("nginx");
    for (name, path) in [("a", "show/1"), ("b", "show/1/"), ("c", ""), ("d", &"é".repeat(900))] {
        let item = format!("title: {name}\nold_url: https://old.example.org/{path}");
        archive.write(&format!("items/{name}.yaml"), item);
    }
    let build = archive.run(&["build"]);
    assert_eq!(build.status, 0);
    assert_has(&build.err, &["b.yaml", "another item", "c.yaml", "d.yaml", "cannot be redirected"]);
    assert_eq!(archive.read("hosting/nginx-server.conf").matches("permanent;").count(), 1);
}

#[test]
fn a_forwarding_page_stays_inside_the_site_and_hides_none_of_it() {
    let archive = on("github-pages");
    let paths = ["a%2F..%2F..%2Fout", ".git/config", "items/mill.html/x", "sets", "show/1"];
    let addresses = paths.map(|path| format!("\n  - https://old.example.org/{path}"));
    archive.write("items/mill.yaml", format!("title: Mill\nold_url:{}", addresses.concat()));
    archive.write("static/sets/index.html", "Our sets");
    archive.ok(&["build"]);
    let forwards = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("<title>Moved");
    let pages = archive.files().into_iter().filter(|(_, bytes)| forwards(bytes));
    assert_eq!(Vec::from_iter(pages.map(|(path, _)| path)), ["public/show/1/index.html"]);
}
