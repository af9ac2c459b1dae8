//! The archive's own pages, from `pages/*.md`.

use super::{assert_lacks, built, catalogue};
use crate::support::{Archive, assert_has};

fn with(pages: &[(&str, &str)]) -> Archive {
    let archive = built("", &[("a", "title: A")]);
    archive.write("static/our house.png", "picture");
    pages.iter().for_each(|(name, text)| archive.write(&format!("pages/{name}"), text));
    archive
}

#[test]
fn pages_are_in_the_menu_in_the_order_of_their_names() {
    let about = "\u{feff}# About *us*\r\n\r\nSee [hours](<10-Opening hours.md#monday>), [A](items/a.html), \
                 <a@example.org> and https://a.example.org/x.\r\n\r\n\
                 ![Our house](static/our%20house.png)\r\n\r\n# History\r\n";
    let archive = with(&[
        ("2-about.md", about),
        ("10-Opening hours.md", "Mondays."),
        ("contact.MD", "---\ntitle: Write & call\n---\nPlease."),
        ("plans.md", "---\nstatus: draft\n---\nSecret"),
        ("old.md", "---\nstatus: withdrawn\n---\nSecret"),
        ("visits.md", "Status: open on Mondays\n\nPublic: yes"),
        (".about.md", "Secret"),
    ]);
    assert_lacks(&archive.run(&["build"]).err, &["warning"]);
    let files = catalogue(&archive);
    files.values().for_each(|text| assert_lacks(text, &["Secret", "plans"]));
    assert_has(
        &files["items/a.html"],
        &["<a href=\"../pages/about.html\" dir=\"auto\">About us</a>\n\
           <a href=\"../pages/opening-hours.html\" dir=\"auto\">Opening hours</a>\n\
           <a href=\"../pages/contact.html\" dir=\"auto\">Write &amp; call</a>"],
    );
    assert_has(
        &files["pages/about.html"],
        &[
            "<h1>About us</h1>",
            "<h2 id=\"history\">History</h2>",
            r#"href="../pages/opening-hours.html#monday""#,
            r#"href="../items/a.html""#,
            r#"href="mailto:a@example.org""#,
            r#"href="https://a.example.org/x""#,
            r#"<img src="../our%20house.png" alt="Our house""#,
        ],
    );
    assert_has(&files["sitemap.xml"], &["/pages/contact.html<"]);
}

#[test]
fn a_page_runs_nothing_and_loads_nothing_from_elsewhere() {
    let text = "<!-- Secret\n\nSecret -->\n\n<script>alert(1)</script>\n\n\
                A <b onclick=x>b</b> <!--#echo var=\"Secret\" --> `<!--#code -->`\n\n\
                [one](javascript:alert(1)) [two](JAVA&#9;SCRIPT:x) <data:text/html,x> [three](gone.md)\n\n\
                ![far](https://other.example.org/a.png) ![near](//other.example.org/a.png)\n\n\
                [![inner](https://other.example.org/b.png)](https://b.example.org/) {{ 7 }}";
    let archive = with(&[("a.md", text), ("notes.docx", "")]);
    let printed = archive.run(&["build"]).err;
    assert_has(
        &printed,
        &["pages/a.md:5", "shown as text", "only linked", "no `gone.md`", "notes.docx"],
    );
    let page = archive.read("public/pages/a.html");
    assert_lacks(
        &page,
        &[
            "Secret",
            "<!--",
            "<script>",
            "<b ",
            "<img",
            "href=\"javascript",
            "href=\"JAVA",
            "href=\"data:",
        ],
    );
    assert_has(
        &page,
        &[
            "&lt;script&gt;alert(1)",
            r#"<a href="https://other.example.org/a.png">far</a>"#,
            r#"<a href="https://b.example.org/">inner</a> {{ 7 }}"#,
        ],
    );
}

#[test]
fn a_comment_is_left_out_wherever_it_starts_and_ends() {
    for text in [
        "Open. <!-- Ask Mrs Secret.\n\nSecret 555 0100. --> Shown",
        "Open.\r\n\r\n- A <!-- Secret\r\n- Secret\r\n\r\n# Secret\r\n\r\n-->\r\n\r\nShown",
        "# Hours <!-- Secret\n\nSecret -->\n\nOpen. Shown",
        "Open.\n\n> A <!-- Secret\n\n```\nSecret --> B <!-- Secret\n\nSecret --> Shown",
        "Open.\n\n| A <!-- Secret | Secret --> |\n|---|\n\n    <!-- Secret -->\n\nShown",
        "Open. `<!--` starts a comment.\n\n```\n<!--\n```\n\nShown <!-- Secret é\n\n-->",
    ] {
        let archive = with(&[("a.md", text)]);
        assert_lacks(&archive.run(&["build"]).err, &["warning"]);
        assert_has(&archive.read("public/pages/a.html"), &["Open.", "Shown"]);
        catalogue(&archive).values().for_each(|text| assert_lacks(text, &["Secret"]));
    }
    let archive = with(&[("a.md", "One.\n\nOpen. <!-- Secret\n\nSecret")]);
    assert_has(&archive.run(&["build"]).err, &["pages/a.md:3:7", "never ends"]);
    assert_lacks(&archive.read("public/pages/a.html"), &["Secret"]);
}

#[test]
fn what_may_hold_a_page_back_or_hide_another_is_refused() {
    let archive = with(&[
        ("a.md", "---\ntitle: A\npublished: false\n---\nSecret"),
        ("1-b.md", "One"),
        ("b.md", "Two"),
        ("c.md", "---\nstatus: draft\n\nSecret"),
        ("d.md", "+++\ndraft = true\n+++\nSecret"),
        ("e.md", "# E\n\nStatus: Draft\n\nSecret"),
        ("f.md", "status: withdrawn\n\nSecret"),
        ("g.md", "\nPrivate: yes\n# G\nSecret"),
        ("h.md", "status: hidden\n\nSecret"),
        ("i.md", "---\nstatus: draft\n---\nSecret"),
        ("i 2.md", "Secret"),
    ]);
    assert_has(
        &archive.refused(&["build"]),
        &[
            "pages/a.md:3",
            "pages/c.md:1",
            "pages/d.md:1",
            "pages/e.md:3",
            "pages/f.md:1",
            "pages/g.md:2",
            "pages/h.md:1",
            "a copy of the page `i`",
            "also published as pages/b.html",
        ],
    );
}

#[test]
fn what_leads_nowhere_gets_a_warning_and_nothing_else_does() {
    let nowhere = [
        "[x](items/b.html)",
        "[x](sets/maps.html)",
        "[x](leaflet.pdf)",
        "[x](files/a.pdf)",
        "[x](item:b)",
        "[x](#nothing)",
        "![x](photos/house.png)",
        "![x](item:a)",
    ];
    let fine = "[x](/) [x](items/) [x](items/a.html) [x](search.html?q=a) [x](browse/subject.html) \
                [x](<our house.png>) [x](pages/a.html) [x](#top) [x](ITEM:a)";
    let archive = with(&[("a.md", &nowhere.join("\n")), ("b.md", fine)]);
    let printed = archive.run(&["build"]).err;
    (1..=nowhere.len()).for_each(|line| assert_has(&printed, &[&format!("pages/a.md:{line}:")]));
    assert_lacks(&printed, &["pages/b.md", "error"]);
    assert_lacks(&archive.read("public/pages/a.html"), &["items/b", "sets/maps", "files/a"]);
}

#[test]
fn a_link_leads_to_a_heading_and_a_table_can_scroll() {
    let text = "[x](#Opening-Hours) [x](#café-1) [x](<a.md#Opening hours>)\n\n## Opening *hours*!\n\n\
                ## Café\n\n## Café\n\n## Main\n\n| Day |\n|---|\n| [Monday](item:a) |";
    let archive = with(&[("a.md", text)]);
    assert_lacks(&archive.run(&["build"]).err, &["warning"]);
    assert_has(
        &archive.read("public/pages/a.html"),
        &[
            r##"href="#opening-hours""##,
            r#"href="../pages/a.html#opening-hours""#,
            r#"<h2 id="opening-hours">"#,
            r#"<h2 id="café-1">"#,
            r#"<h2 id="main-1">"#,
            "<div class=\"scrolls\" tabindex=\"0\">\n<table>",
        ],
    );
}

#[test]
fn a_logo_that_browsers_cannot_show_gets_a_warning() {
    let archive = with(&[]);
    archive.write("static/logo.tif", crate::media::samples::tiff(&[(1, 1)], &[0; 3]));
    archive.settings("logo: logo.tif\n");
    let run = archive.run(&["build"]);
    assert_eq!(run.status, 0);
    assert_has(&run.err, &["cannot show `logo.tif`", "PNG"]);
}

#[test]
fn a_language_may_be_given_by_any_of_its_codes() {
    for code in ["spa", "ES"] {
        let home =
            built(&format!("language: {code}"), &[("a", "title: A")]).read("public/index.html");
        assert_has(&home, &["<html lang=\"es\"", "1 documento<"]);
    }
}
