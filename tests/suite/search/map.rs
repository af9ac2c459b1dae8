//! The map's files. `tests/live/test_map.py` uses them in a browser.

use serde_json::Value;

use super::{below, built, put_picture};
use crate::support::{Archive, assert_has};

/// The titles that an address from the site's root leads to.
fn titles(archive: &Archive, path: &str) -> String {
    let (page, anchor) = path.split_once('#').unwrap();
    let page = archive.read(&format!("public/{page}"));
    let (_, section) = page.split_once(&format!("<section id=\"{anchor}\"")).unwrap();
    let lines = section.split("</section>").next().unwrap().split("dir=\"auto\">").skip(1);
    lines.map(|line| line.split('<').next().unwrap()).collect()
}

/// Each name in the plain list, with its titles.
fn listed(archive: &Archive) -> Vec<String> {
    let entry = |line: &str| {
        let (path, rest) = line.split_once("\"><bdi>")?;
        Some(format!("{}: {}", rest.split_once('<')?.0, titles(archive, path)))
    };
    let page = archive.read("public/browse/map.html");
    page.lines().filter_map(|line| entry(line.strip_prefix("<li><a href=\"../")?)).collect()
}

/// Each point's position, name, count and titles.
fn points(archive: &Archive) -> Vec<String> {
    let point = |[latitude, longitude, count, name, path]: [Value; 5]| {
        let (name, titles) = (name.as_str().unwrap(), titles(archive, path.as_str().unwrap()));
        format!("{latitude} {longitude} {name}, {count}: {titles}")
    };
    let rows: Vec<_> = serde_json::from_str(&archive.read("public/browse/map.json")).unwrap();
    rows.into_iter().map(point).collect()
}

#[test]
fn items_at_one_point_are_grouped_under_the_name_that_most_give_it() {
    let items = [
        "title: A\ncoordinates: 46.73, -117.00\nspatial: Main Street",
        "title: B\ncoordinates: 46.730001° N, 117° W\nspatial: [Moscow, Idaho]",
        "title: C\ncoordinates: 46,73; -117\ncoverage: [1910s, Moscow]",
        "title: D\ncoordinates: 55.75, 37.62\nspatial: Moscow",
        "title: E\ncoordinates: ['1, 2', '1.0, 2.0', '3, 4']\nspatial: Sea",
        "title: F\ncoordinates: 3, 4",
        "title: G\nspatial: Nowhere",
    ];
    let archive = built("map: Yes\n", items.map(str::to_owned));
    assert_eq!(
        points(&archive),
        [
            "1.0 2.0 E, 1: E",
            "3.0 4.0 3, 4, 2: EF",
            "46.73 -117.0 Moscow, 3: ABC",
            "55.75 37.62 Moscow, 1: D",
        ]
    );
    assert_eq!(listed(&archive), ["3, 4: EF", "E: E", "Moscow: ABCD"]);
    assert_has(&archive.read("public/sitemap.xml"), &["/browse/map.html<"]);
    assert_has(&archive.read("public/index.html"), &["browse/map.html\">Map<"]);
    let server = archive.serve();
    for path in ["browse/map.json", "browse/map.html", "catalogue/map.js"] {
        let mut reply = ureq::get(format!("{}{path}", server.site)).call().unwrap();
        let served = reply.body_mut().read_to_string().unwrap();
        let served = served.replace(&server.site, "https://archive.example.org/");
        assert_eq!(served, archive.read(&format!("public/{path}")));
    }
}

#[test]
fn only_the_map_names_other_sites_and_only_if_the_settings_ask_for_it() {
    let naming = |archive: &Archive, part: &str| {
        let files = below(archive, "").into_iter();
        Vec::from_iter(files.filter(|(_, text)| text.contains(part)).map(|(path, _)| path))
    };
    let archive = built("map: true\n", ["title: A\ncoordinates: 1, 2".to_owned()]);
    assert_eq!(naming(&archive, "unpkg.com"), ["browse/map.html"]);
    assert_eq!(naming(&archive, "tile.openstreetmap.org"), ["browse/map.html"]);

    archive.settings(
        "map: true\nmap_tiles: https://{s}.tiles.example.org/{Z}/{X}/{Y}.png?a=1&b=2\n\
         map_attribution: <b>Ours</b>, https://example.org/terms\n",
    );
    archive.ok(&["build"]);
    let page = archive.read("public/browse/map.html");
    assert!(!page.to_lowercase().contains("openstreetmap"));
    assert_has(
        &page,
        &[
            "data-tiles=\"https://{s}.tiles.example.org/{z}/{x}/{y}.png?a=1&amp;b=2\"",
            "from unpkg.com, and its background from tiles.example.org.",
            "&lt;b&gt;Ours&lt;/b&gt;, <a href=\"https://example.org/terms\">",
        ],
    );

    archive.settings("");
    archive.ok(&["build"]);
    assert_eq!(naming(&archive, "browse/map"), [""; 0]);
    assert!(
        below(&archive, "browse/map").is_empty() && below(&archive, "catalogue/map").is_empty()
    );
}

#[test]
fn what_is_held_back_or_taken_down_leaves_no_trace() {
    let archive = Archive::new("map: true\n");
    let item = |name: &str, more: &str| {
        let text = format!("title: {name}\nspatial: {name}ton\nfile: {name}.png\n{more}");
        archive.write(&format!("items/{name}.yaml"), text);
    };
    let held = [
        ("mill", "coordinates: 1.5, 2"),
        ("bridge", "coordinates: 3.5, 4"),
        ("secret", "coordinates: 7.123, 8\nstatus: draft"),
        ("secret-too", "coordinates: 3.5, 4\nembargo: 2999-01-01"),
    ];
    for (name, more) in held {
        put_picture(&archive, name);
        item(name, more);
    }
    let files = || {
        archive.ok(&["build"]);
        below(&archive, "browse/map").into_values().collect::<String>()
    };
    let all = files();
    assert_eq!(points(&archive), ["1.5 2.0 millton, 1: mill", "3.5 4.0 bridgeton, 1: bridge"]);
    assert_eq!(all.matches("data-picture").count(), 2);
    assert!(!all.contains("secret") && !all.contains("7.123"));

    item("mill", "coordinates: 1.5, 2\nstatus: withdrawn");
    item("bridge", "coordinates: 3.5, 4\naccessRights: closed");
    let all = files();
    assert_eq!(points(&archive), ["3.5 4.0 bridgeton, 1: bridge"]);
    assert!(!all.contains("mill") && !all.contains("data-picture"), "{all}");

    item("bridge", "accessRights: closed");
    let all = files();
    assert!(all.contains("There is nothing here yet.") && !all.contains("unpkg"), "{all}");
}

#[test]
fn tiles_need_a_whole_address_and_their_attribution() {
    for (tiles, cause) in [
        ("https://example.org/tiles.png", "is not an address of map tiles"),
        ("https://example.org/{z}/{x}/{y}.png?key={key}", "is not an address of map tiles"),
        ("example.org/{z}/{x}/{y}.png", "is not an address of map tiles"),
        ("https://example.org/{z}/{x}/{y}.png", "add `map_attribution`"),
    ] {
        let archive = Archive::new(&format!("map_tiles: {tiles}\n"));
        assert_has(&archive.refused(&["build"]), &["oaigen.yaml", cause]);
    }
}
