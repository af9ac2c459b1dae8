//! What people read.

use super::{SETS, assert_lacks, built, catalogue};
use crate::support::{Archive, SETTINGS, assert_has};

#[test]
fn an_item_shows_its_picture_rights_language_sets_and_records() {
    let archive = Archive::new(&format!("{SETS}formats: [mods]\noriginals: [png]\n"));
    archive.write("files/a b.png", "picture");
    archive.write(
        "items/mill.yaml",
        "title: {value: El molino, lang: es}\nlanguage: ger\nthumbnail: a b.png\nfile: a b.png\n\
         rights: https://creativecommons.org/licenses/by-sa/4.0/\nsets: photos:bridges\n\
         source: See https://a.example.org/x?a=1&b=2.\n",
    );
    archive.ok(&["build"]);
    assert_has(
        &archive.read("public/items/mill.html"),
        &[
            r#"<h1 lang="es">El molino</h1>"#,
            r#"<img src="../files/a%20b.png""#,
            "<bdi>a b.png</bdi>",
            "German",
            r#"licenses/by-sa/4.0/">CC BY-SA 4.0</a>"#,
            r#"See <a href="https://a.example.org/x?a=1&amp;b=2">"#,
            r#"href="../sets/photos--bridges.html""#,
            "../oai?verb=GetRecord&amp;metadataPrefix=mods&amp;identifier=oai:example.org:mill",
        ],
    );
}

#[test]
fn a_picture_on_another_site_is_only_linked() {
    let archive = built("", &[("a", "title: A\nthumbnail: https://other.example.org/a.jpg")]);
    assert_has(
        &archive.read("public/items/a.html"),
        &[r#"href="https://other.example.org/a.jpg""#],
    );
    catalogue(&archive).values().for_each(|text| assert_lacks(text, &["<img"]));
}

#[test]
fn a_set_lists_each_item_once_over_its_pages_in_shelf_order() {
    let ids: Vec<String> = (1..=130).map(|number| format!("box-{number}")).collect();
    let text = "title: A\nsets: [photos:bridges, photos:mills]";
    let items: Vec<_> = ids.iter().map(|id| (id.as_str(), text)).collect();
    let archive = built(&format!("{SETS}  photos:mills: Mills\n"), &items);
    let files = catalogue(&archive);
    let (mut listed, mut pages, mut next) = (Vec::new(), 0, Some("sets/photos.html"));
    while let Some(page) = next.map(|path| &files[path]) {
        let linked = page.split("../items/").filter(|rest| rest.starts_with("box"));
        listed.extend(linked.map(|rest| rest.split('.').next().unwrap()));
        next = page.split(r#"rel="next" href="../"#).nth(1).and_then(|rest| rest.split('"').next());
        pages += 1;
    }
    assert_eq!(listed, ids);
    assert!(pages >= 3);
    assert_has(
        &files["sets/photos.html"],
        &["130 items", r#"Mills</bdi> <span class="count">130"#],
    );
    assert_has(&files["sets/maps.html"], &["0 items", "There is nothing here yet."]);
}

#[test]
fn nothing_of_a_deleted_or_withheld_item_is_left() {
    let archive = built(
        SETS,
        &[
            ("gone", "title: Secret\nsets: maps"),
            ("taken", "title: Secret"),
            ("draft", "title: Secret\nstatus: draft"),
            ("later", "title: Secret\nembargo: 2999-01-01"),
            ("kept", "title: Kept\nprivate: Secret"),
            ("also", "title: Kept too"),
            ("third", "title: Kept as well"),
        ],
    );
    archive.remove("items/gone.yaml");
    archive.write("items/taken.yaml", "title: Secret\nstatus: withdrawn");
    archive.ok(&["build"]);
    let files = catalogue(&archive);
    files.values().for_each(|text| assert_lacks(&text.to_lowercase(), &["secret"]));
    for page in ["items/gone.html", "items/taken.html"] {
        assert_has(&files[page], &["This item was withdrawn", "noindex"]);
        assert_lacks(&files["sitemap.xml"], &[page]);
    }
    assert!(!files.contains_key("items/draft.html") && !files.contains_key("items/later.html"));
}

#[test]
fn markup_in_any_field_stays_text() {
    use oaigen::model::Key;
    let markup = r#""x\"'><!--#echo --></script><blink>""#;
    let is_free_text = |key: &&Key| {
        key.is_content() && ![Key::Url, Key::File, Key::Thumbnail, Key::Coordinates].contains(key)
    };
    let line = |key: &Key| format!("{}: [{markup}, \"javascript://%0Aalert(1)\"]\n", key.name());
    let one = |key: &Key| format!("{}: {markup}\n", key.name());
    let keys = Key::ALL.iter().filter(is_free_text);
    let mut item: String =
        keys.map(|key| if key.takes_one_value() { one(key) } else { line(key) }).collect();
    let address = markup.replacen('x', "https://a.example.org/", 1);
    item += &format!("url: {address}\nfile: {address}\nthumbnail: {address}\nsets: odd\n");
    item = item.replace("note: [", &format!("note: [{{value: A, label: {markup}}}, "));
    let details = format!("value: A, affiliation: {markup}, uri: {address}");
    item = item.replace("creator: [", &format!("creator: [{{{details}}}, "));
    let archive = Archive::bare();
    let more =
        format!("description: {markup}\nsets:\n  odd: {{name: {markup}, description: {markup}}}\n");
    archive.write("oaigen.yaml", SETTINGS.replace("Test archive", markup) + &more);
    archive.write("items/a.yaml", item);
    archive.ok(&["build"]);
    for (_, page) in catalogue(&archive).iter().filter(|(path, _)| path.ends_with(".html")) {
        assert_lacks(page, &["<!--", "<blink", "x\"'", "href=\"javascript:"]);
        assert_has(page, &["x&quot;&apos;&gt;&lt;!--#echo --&gt;&lt;/script&gt;&lt;blink&gt;"]);
        assert_eq!(page.matches("<script").count(), page.matches("</script").count());
    }
}

#[test]
fn its_own_words_follow_the_language() {
    let items = [("a", "title: A\nlanguage: de"), ("b", "date: 1900")];
    for (language, words) in [
        ("cs", ["2 položky", "Bez názvu"]),
        ("es-MX", ["2 documentos", "Sin título"]),
        ("spa", ["2 documentos", "Sin título"]),
    ] {
        let archive = built(&format!("language: {language}\n"), &items);
        let tag = language.replace("spa", "es");
        assert_has(&archive.read("public/index.html"), &words);
        assert_has(
            &archive.read("public/items/a.html"),
            &[if language == "cs" { "Němčina" } else { "Alemán" }, &format!("lang=\"{tag}\"")],
        );
    }
    let archive = built("language: fi\n", &items);
    assert_has(&archive.read("public/index.html"), &["<html lang=\"en\"", "2 items"]);
}

#[test]
fn the_catalogue_and_its_search_can_be_turned_off() {
    let archive = built("search: false\n", &[("a", "title: A\nsubject: Mills")]);
    for (path, text) in catalogue(&archive) {
        assert_lacks(&path, &["search", ".json"]);
        assert_lacks(&text, &["search.html"]);
    }
    assert!(archive.path("public/items/a.html").exists());
    archive.settings("catalogue: false\n");
    archive.ok(&["build"]);
    assert_eq!(catalogue(&archive), Default::default());
}

#[test]
fn an_empty_archive_has_a_catalogue() {
    assert_has(&built("", &[]).read("public/index.html"), &["0 items"]);
}

#[test]
fn an_article_shows_its_authorities_notes_map_and_citation() {
    let archive =
        built("", &[("a", super::ARTICLE), ("b", "title: Why?\ndate: c. 1910\nidentifier: Box 7")]);
    assert_has(
        &archive.read("public/items/a.html"),
        &[
            r#"<a href="https://viaf.example.org/1">viaf.example.org</a>"#,
            r#"<small class="affiliation">Wend University</small>"#,
            "<dt>Condition</dt>\n<dd><bdi>Torn</bdi></dd>\n<dt>Note</dt>\n<dd><bdi>A gift<",
            r#"openstreetmap.org/?mlat=46.73&amp;mlon=-117#map=14/46.73/-117">46.73, -117.00<"#,
            r#"<a href="https://doi.org/10.1234/a%3Cb">doi:10.1234/a&lt;b</a>"#,
            r#"<a href="https://hdl.handle.net/1765/9">hdl:1765/9</a>"#,
            ">Alder, Ada (1998). Floods. Wend Review, 3(2), 10–24. https://doi.org/10.1234/a%3Cb<",
        ],
    );
    assert_has(
        &archive.read("public/items/b.html"),
        &[">Why? (c. 1910). Test archive, Box 7. https://archive.example.org/items/b.html<"],
    );
}

#[test]
fn codes_and_addresses_become_words_of_the_language() {
    let item = "title: A\nlanguage: [de, is]\naccessRights: open\n\
                rights: http://purl.org/coar/access_right/c_abf2\n\
                type: [StillImage, 'http://purl.org/coar/resource_type/c_db06', Daguerreotype]";
    let page = built("language: es\n", &[("a", item)]).read("public/items/a.html");
    let page = page.split("<main").nth(1).unwrap();
    assert_has(
        page,
        &["Alemán", "slenska", "Acceso abierto", "Imagen fija", "Tesis doctoral", "Daguerreotype"],
    );
    assert_lacks(page, &[">http://purl.org", ">open<"]);
}

#[test]
fn the_logo_and_the_accent_need_no_template() {
    let archive = built("", &[("a", "title: A")]);
    archive.settings("logo: our logo.svg\naccent: yellow\n");
    assert_has(
        &archive.refused(&["build"]),
        &["oaigen.yaml:6", "no file `our logo.svg` in static/"],
    );
    archive.write("static/our logo.svg", "<svg/>");
    archive.ok(&["build"]);
    for (path, root) in [("index.html", "./"), ("items/a.html", "../"), ("404.html", "/")] {
        assert_has(
            &archive.read(&format!("public/{path}")),
            &[&format!("src=\"{root}our%20logo.svg\"")],
        );
    }
    let style = archive.read("public/catalogue/style.css");
    assert_eq!(style.matches("--accent: #ffff00").count(), 1);
    assert_has(&style, &["dark) { :root { --accent: #ffff00"]);
}
