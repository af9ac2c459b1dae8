//! Europeana's tiers, and the steps between them.

use serde_json::Value;

use super::fit_archive;
use crate::formats::{complete_but, grey_png};
use crate::support::{Archive, assert_has};

/// The tier of the archive's only item, and its step.
fn standing(archive: &Archive, item: &str, scale: &str) -> (String, String) {
    archive.write("items/a.yaml", item);
    let report = archive.ok(&["check", "--for", "europeana", "--format", "json"]);
    let tier = serde_json::from_str::<Value>(&report).unwrap()["europeana_tiers"][scale][0].take();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    (text(&tier["tier"]), text(&tier["steps"][0]["step"]))
}

#[test]
fn content_goes_by_the_best_file_and_by_the_rights() {
    let archive = fit_archive();
    archive.write("oaigen.yaml", archive.read("oaigen.yaml") + "originals: [png]\n");
    for (name, width, height) in
        [("wide", 300, 100), ("tiny", 300, 300), ("small", 400, 250), ("fair", 700, 600)]
    {
        archive.write(&format!("files/{name}.png"), grey_png(width, height));
    }
    for (changes, tier, step) in [
        ("type: Image\nfile: tiny.png", "0", "add a `file` that is a picture of 100,000"),
        ("type: Image\nfile: small.png", "1", "scan it with 420,000"),
        ("type: Image\nfile: [tiny.png, fair.png]", "2", "scan it with 950,000"),
        ("type: Image\nfile: https://e.org/a.jpg", "unknown", "Europeana measures"),
        ("type: Image\nfile: wide.png", "unknown", "Europeana measures"),
        ("file:", "1", "add a `file` that is a PDF"),
        ("license: http://rightsstatements.org/vocab/InC/1.0/", "2", "allow some reuse"),
        ("license: http://creativecommons.org/licenses/by-nc/4.0/", "3", "allow any reuse"),
        ("type: Sound\nfile: https://e.org/a.mp3", "4", ""),
    ] {
        let found = standing(&archive, &complete_but(changes), "content");
        assert!(found.0 == tier && found.1.starts_with(step), "{changes}: {found:?}");
    }
}

#[test]
fn one_setting_gives_the_values_their_language() {
    let item = "title: Mill\ndescription: {value: Molino, lang: es}\ntype: Image\ncreator: Alder\n\
                subject: {value: Mills, uri: 'https://example.org/mills'}\ndate: 1914\n\
                rights: http://rightsstatements.org/vocab/InC/1.0/\n";
    let record = crate::formats::record("metadata_language: en", item, "oai_dc").unwrap();
    let tagged = [r#"lang="en">Mill<"#, r#"lang="en">Mills<"#, r#"lang="es">Molino<"#];
    assert_has(&record, &tagged);
    assert_has(&record, &["type>Image<", "creator>Alder<", "date>1914<", "rights>http:"]);

    let (archive, item) = (fit_archive(), item.replace("{value: Molino, lang: es}", "A mill"));
    assert_eq!(standing(&archive, &item, "metadata").0, "0");
    archive.write("oaigen.yaml", archive.read("oaigen.yaml") + "metadata_language: en\n");
    assert_eq!(standing(&archive, &item, "metadata").0, "B");
}

#[test]
fn each_step_that_is_named_reaches_the_next_metadata_tier() {
    let archive = fit_archive();
    let tagged = |key: &str| format!("{key}: {{value: Words, lang: en}}\n");
    let fixed = "rights: http://rightsstatements.org/vocab/InC/1.0/\ntype: Image\n";
    let at_b = format!("{}{}publisher: P\ndate: 1914\n", tagged("title"), tagged("spatial"));
    for (item, tier, step) in [
        ("title: A".to_owned(), "0", "set `metadata_language`, or put `lang` on `title`"),
        (
            tagged("title"),
            "A",
            "give it a date with a start and an end, such as 1914 or 1914/1918; add `publisher`, `spatial`; set `metadata_language`, or put `lang` on `type`",
        ),
        (
            at_b.clone(),
            "B",
            "add `coordinates`, `created`; set `metadata_language`, or put `lang` on `type`",
        ),
        (format!("{at_b}{}coordinates: 1.5, 2\ncreated: 1914", tagged("subject")), "C", ""),
    ] {
        let found = standing(&archive, &format!("{fixed}{item}"), "metadata");
        assert_eq!((&*found.0, &*found.1), (tier, step), "{item}");
    }
    let shown = [
        "content tier 0: 1 item\n    1 item, such as items/a.yaml: add a",
        "metadata tier C: 1 item",
    ];
    assert_has(&archive.ok(&["check", "--for", "europeana"]), &shown);
}
