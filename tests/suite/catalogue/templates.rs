//! An archive's own `templates/`.

use super::{ARTICLE, SETS, assert_lacks, built, catalogue};
use crate::support::{Archive, assert_has};

fn with(files: &[(&str, &str)], settings: &str) -> Archive {
    let archive = built(settings, &[("a", "title: A <b>\ndate: 1900"), ("b", "title: B")]);
    files.iter().for_each(|(name, text)| archive.write(&format!("templates/{name}"), text));
    archive
}

/// The files and lines that a command names.
fn places(printed: &str) -> Vec<String> {
    let places = printed.lines().filter_map(|line| line.trim().strip_prefix("--> "));
    let short = |place: &str| {
        let start = place.rfind("templates").or(place.rfind("oaigen.yaml")).unwrap();
        place[start..].rsplit_once(':').unwrap().0.replace('\\', "/")
    };
    places.map(short).collect()
}

/// Where `check` finds errors. A build must refuse the same.
fn errors(files: &[(&str, &str)]) -> Vec<String> {
    let archive = with(files, "");
    let found = places(&archive.refused(&["build"]));
    assert_eq!(places(&archive.refused(&["check"])), found);
    found
}

#[test]
fn one_template_is_replaced_or_extended_and_the_rest_stay() {
    let base = "{% extends \"default/base.html\" %}\r\n\
                {% block footer %}{% include \"parts/thanks.html\" %}{% endblock %}";
    let files = [
        ("base.html", base),
        ("parts/thanks.html", "Thanks from {{ site.name }}"),
        ("card.html", "\u{feff}<li>Card of {{ card.title }}</li>"),
        (
            "item.html",
            "{% extends \"default/item.html\" %}\
          {% block media %}{% for field in page.fields %}\
          [{{ field.texts[0] }}]{% endfor %}{% endblock %}",
        ),
        ("custom.css", ":root { --accent: teal }"),
    ];
    let archive = with(&files, SETS);
    assert_lacks(&archive.run(&["build"]).err, &["warning", "error"]);
    assert_has(&archive.read("public/items/index.html"), &["<li>Card of A &lt;b&gt;</li>"]);
    assert_has(
        &archive.read("public/items/a.html"),
        &["Thanks from Test archive", "<dt>Date", "[1900]"],
    );
    assert_has(&archive.read("public/catalogue/style.css"), &["--paper", "--accent: teal"]);
}

#[test]
fn a_broken_template_is_named_with_its_line() {
    assert_eq!(
        errors(&[("home.html", "Fine\n{% if %}"), ("item.html", "\n\n{{ page.title")]),
        ["templates/home.html:2", "templates/item.html:3"]
    );
    let on_some_pages = "{% extends \"base.html\" %}{% block main %}\n\
                         {% if page.date %}\n{{ page.titel }}{% endif %}{% endblock %}";
    assert_eq!(
        errors(&[("item.html", on_some_pages), ("search-form.html", "\n{{ 1 | nothing }}")]),
        ["templates/item.html:3", "templates/search-form.html:2"]
    );
    assert_eq!(
        errors(&[("card.html", "{% include \"../oaigen.yaml\" %}")]),
        ["templates/card.html:1"]
    );
    assert_eq!(errors(&[("card.html", "{% include \"card.html\" %}")]), ["templates/card.html:1"]);
    assert_eq!(errors(&[("base.html", "{% extends \"base.html\" %}")]), ["templates/base.html:1"]);
}

#[test]
fn an_archive_can_add_a_language() {
    let words = "direction: rtl\nsearch: بحث\nitems:\n  two: مادتان\n  other: \"{n} مادة\"\n";
    let archive = with(&[("languages/ar.yaml", words)], "language: ar\n");
    archive.ok(&["build"]);
    let home = archive.read("public/index.html");
    assert_has(&home, &[r#"<html lang="ar" dir="rtl">"#, "بحث", "مادتان", "All items"]);

    let wrong = "serch: Find\nitems:\n  one: One\nfields:\n  titel: Name\n";
    let lines = [1, 2, 5].map(|line| format!("templates/languages/en.yaml:{line}"));
    assert_eq!(errors(&[("languages/en.yaml", wrong)]), lines);
}

#[test]
fn what_is_passed_over_is_warned_of() {
    let archive = with(&[("itme.html", ""), ("logo.png", "")], "language: fi\n");
    let printed = archive.run(&["build"]).err;
    assert_eq!(
        places(&printed),
        ["oaigen.yaml:6", "templates/itme.html:1", "templates/logo.png:1"]
    );
    assert_has(&printed, &["did you mean `item.html`?"]);
}

fn varied() -> Archive {
    let items = [
        ("a", ARTICLE),
        ("b", "date: 1900"),
        ("c", "title: {value: C & D, lang: de}\nabstract: E\nsets: photos:bridges\nrights: Ours"),
        (
            "d",
            "title: D\nurl: https://other.example.org/\nthumbnail: https://other.example.org/t.jpg",
        ),
        ("e", "title: E\nfile: https://other.example.org/e.pdf\ncreator: Alder"),
    ];
    built(SETS, &items)
}

#[test]
fn a_theme_can_replace_each_part_of_a_page() {
    let archive = varied();
    let parts = ["item-fields", "item-files", "item-records", "item-scholar", "item-set"];
    let parts = [&parts[..], &["browse-line", "browse-sections", "browse-values"]].concat();
    for part in &parts {
        let template = format!("<!-- our {part} -->{{% include \"default/{part}.html\" %}}");
        archive.write(&format!("templates/{part}.html"), &template);
    }
    archive.ok(&["build"]);
    let site = String::from_iter(catalogue(&archive).into_values());
    for part in parts {
        assert!(site.contains(&format!("<!-- our {part} -->")), "{part}");
    }
}

#[test]
fn a_head_block_is_on_every_page_beside_what_the_page_has_there() {
    let base =
        "{% extends \"default/base.html\" %}{% block head %}<meta name=\"ours\">{% endblock %}";
    let archive = varied();
    archive.write("templates/base.html", base);
    archive.remove("items/b.yaml");
    archive.ok(&["build"]);
    let files = catalogue(&archive);
    for (path, page) in files.iter().filter(|(path, _)| path.ends_with(".html")) {
        assert_eq!(page.matches("<meta name=\"ours\">").count(), 1, "{path}");
    }
    assert_has(&files["items/a.html"], &["citation_title"]);
}

#[test]
fn whole_copies_of_the_first_releases_templates_still_work() {
    let archive = varied();
    let copies = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/catalogue/templates-0.1.0");
    for file in std::fs::read_dir(copies).unwrap().flatten() {
        let name = format!("templates/{}", file.file_name().display());
        archive.write(&name, std::fs::read(file.path()).unwrap());
    }
    assert_lacks(&archive.run(&["build"]).err, &["warning", "error"]);
    let files = catalogue(&archive);
    assert_has(
        &files["items/c.html"],
        &["<h2>Abstract</h2>", "Ours", "Bridges</a>", "identifier=oai:example.org:c"],
    );
    assert_has(&files["items/e.html"], &["<bdi>e.pdf</bdi>", "citation_pdf_url"]);
    assert_lacks(&files["items/e.html"], &["Cite as"]);
    assert_has(&files["sets/photos.html"], &["C &amp; D"]);
    assert_has(&files["search.html"], &["search.js"]);
}

#[test]
fn a_script_for_the_first_search_index_does_not_break_the_search() {
    let archive = with(&[("find.js", "export const old = 1;")], "");
    assert_has(&archive.run(&["build"]).err, &["templates/find.js", "an earlier search index"]);
    let ours = archive.read("public/catalogue/find.js");
    assert!(!ours.contains("const old"));
    archive.write("templates/find.js", format!("{ours}// Mine\n"));
    archive.ok(&["build"]);
    assert!(archive.read("public/catalogue/find.js").ends_with("// Mine\n"));
}
