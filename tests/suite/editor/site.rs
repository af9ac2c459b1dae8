use html_escape::decode_html_entities;
use regex::bytes::Regex;

use super::client::{Editor, Reply};
use crate::support::{Archive, SETTINGS, assert_has};

const FORMS: [&str; 5] =
    ["/site", "/site?part=address", "/site?part=aggregators", "/site?part=files", "/site/defaults"];

/// What a browser would send for the page's form, if nobody touched it.
fn untouched(page: &Reply) -> Vec<(String, String)> {
    assert!([200, 422].contains(&page.status), "{}", page.text);
    let form = page.text.split_once("<form id=\"site-form\"").unwrap().1;
    let controls = r"(?s-u:<input[^>]*>|<textarea.*?</textarea>|<select.*?</select>)";
    let between = |text: &str, start: &str, end: &str| {
        Some(decode_html_entities(text.split_once(start)?.1.split_once(end)?.0).into_owned())
    };
    let sent = |tag: &str| {
        let value = match &tag[..6] {
            "<texta" => between(tag, ">\n", "</textarea>"),
            "<selec" => {
                let chosen = tag.split("<option").find(|option| option.contains(" selected>"));
                between(chosen.unwrap_or(tag), " value=\"", "\"")
            }
            _ if tag.contains("\"checkbox\"") && !tag.contains(" checked") => None,
            _ => between(tag, " value=\"", "\""),
        };
        between(tag, " name=\"", "\"").zip(value)
    };
    let controls = Regex::new(controls).unwrap();
    let tags = controls.find_iter(form.as_bytes());
    tags.filter_map(|tag| sent(&form[tag.range()])).collect()
}

/// Sends the form of `page` with these fields in place of its own.
fn send(editor: &Editor, page: &Reply, address: &str, edits: &[(&str, &str)]) -> Reply {
    let form = untouched(page);
    let form = form.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let kept = form.filter(|(name, _)| edits.iter().all(|(edited, _)| edited != name));
    editor.post(address, &Vec::from_iter(kept.chain(edits.iter().copied())))
}

fn submit(editor: &Editor, address: &str, edits: &[(&str, &str)]) -> Reply {
    send(editor, &editor.get(address), address, edits)
}

#[track_caller]
fn save(editor: &Editor, address: &str, edits: &[(&str, &str)]) -> Reply {
    editor.follow(&submit(editor, address, edits))
}

#[test]
fn untouched_forms_change_no_byte() {
    let (started, unusual) = (Archive::bare(), Archive::bare());
    started.ok(&["init"]);
    let settings = "Host: 'GitHub Pages'\nname: \"N\"\nsite: https://example.org/a\n\
        admin-email: [a@example.org, b@example.org]\nrepository_id: example.org\naccent: teal\n\
        description: >\n  One\n\n  two\nformats: [marc21, qdc, oai_dc]\noriginals: no\niiif: on\n\
        metadata_rights: https://example.org/terms\nlanguage: es\nsets: {a: A}\n\
        access:\n  open: >\n    Open\n    to all\n";
    unusual.write("oaigen.yaml", format!("\u{feff}{}", settings.replace('\n', "\r\n")));
    unusual
        .write("items/_defaults.yml", "dc:rights: [Ours, Yours]\npublisher: {value: P, lang: en}");
    for archive in [started, unusual, Archive::copy_of("sample-repo")] {
        let (editor, before) = (Editor::start(&archive), archive.files());
        for address in FORMS {
            assert_has(&save(&editor, address, &[]).text, &["nothing new to save"]);
        }
        let after = archive.files();
        assert!(before.iter().all(|(path, bytes)| after.get(path) == Some(bytes)));
    }
}

#[test]
fn the_recipes_change_only_their_lines() {
    let archive =
        Archive::new("# For the hub\nformats: [mods] # agreed in May\noriginals: false\n");
    let (editor, before) = (Editor::start(&archive), archive.read("oaigen.yaml"));
    let ticks = [("aggregators", "europeana"), ("formats", "edm"), ("formats", "mods")];
    save(&editor, FORMS[2], &ticks);
    save(&editor, FORMS[3], &[("access.open_files", "blank.jpg\npreviews/"), ("originals", "tif")]);
    // `originals: false` had also turned off the zoom, whose box stayed empty.
    let added = "[tif]\naggregators: [europeana]\naccess:\n  open_files: [blank.jpg, previews/]\nzoom: false\n";
    let wanted = before.replace("[mods]", "[mods, edm]").replace("false\n", added);
    assert_eq!(archive.read("oaigen.yaml"), wanted.replace("[tif]", "tif"));

    let rights = "http://rightsstatements.org/vocab/CNE/1.0/";
    save(&editor, FORMS[4], &[("default.rights", rights), ("default.provider", "Hub: one")]);
    let defaults = format!("rights: {rights}\nprovider: \"Hub: one\"\n");
    assert_eq!(archive.read("items/_defaults.yaml"), defaults);
}

#[test]
fn lists_that_two_recipes_added_are_one_list() {
    let recipes = "formats: [mods]\naggregators: [dpla]\nformats: [edm]\naggregators: [europeana]";
    let archive = Archive::new(recipes);
    let formats = || {
        let formats = oaigen::model::Settings::load(archive.root()).unwrap().formats;
        Vec::from_iter(formats.iter().map(|format| format.name.prefix.to_string()))
    };
    assert_eq!(formats(), ["oai_dc", "mods", "edm"]);
    save(&Editor::start(&archive), "/site?part=aggregators", &[("page_size", "50")]);
    assert_eq!(formats(), ["oai_dc", "mods", "edm"]);
    assert_has(&archive.read("oaigen.yaml"), &["[mods, edm]", "[dpla, europeana]"]);
}

#[test]
fn a_refused_form_keeps_what_was_typed() {
    let archive = Archive::new("");
    let (editor, before) = (Editor::start(&archive), archive.read("oaigen.yaml"));
    let reply = submit(&editor, "/site", &[("name", "<b>New"), ("admin_email", "nobody")]);
    assert_eq!((reply.status, reply.value_of("name").as_str()), (422, "<b>New"));
    assert_has(&reply.text, &["id=\"admin_email-error\">", "is not an email address"]);
    let reply = submit(&editor, FORMS[1], &[("upload", "sftp://me:secret@example.org/www")]);
    assert_has(&reply.text, &["id=\"upload-error\">", "must not hold a password"]);
    assert_eq!(archive.read("oaigen.yaml"), before);

    let page = editor.get("/site");
    archive.settings("description: From outside\n");
    let reply = send(&editor, &page, "/site", &[("name", "Mine")]);
    assert_eq!((reply.status, reply.value_of("name").as_str()), (422, "Mine"));
    assert_eq!(send(&editor, &reply, "/site", &[]).status, 422);
    assert_eq!(archive.read("oaigen.yaml"), format!("{SETTINGS}description: From outside\n"));
}

#[test]
fn what_harvesters_would_feel_needs_agreement() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: A");
    let editor = Editor::start(&archive);
    save(&editor, FORMS[1], &[("repository_id", "first.example.org")]);
    archive.ok(&["build"]);
    let warned = submit(&editor, FORMS[1], &[("repository_id", "second.example.org")]);
    assert_has(&warned.text, &["Every item gets a new identifier"]);
    let agreement = warned.attribute_after("form=\"site-form\"", "value");
    let more = [("agree", agreement.as_str()), ("site", "https://example.org/elsewhere/")];
    assert_has(&send(&editor, &warned, FORMS[1], &more).text, &["Links that others have made"]);
    assert_has(&archive.read("oaigen.yaml"), &["first.example.org"]);
    editor.follow(&send(&editor, &warned, FORMS[1], &more[..1]));
    assert_has(&archive.read("oaigen.yaml"), &["second.example.org"]);
}

#[test]
fn collections_are_added_nested_and_removed() {
    let archive = Archive::new("sets:\n  maps: Maps # ours\n  maps:old: Old\n");
    archive.write("items/a.yaml", "title: A\nsets: [maps:old] # here\n");
    archive.write("items/box/_defaults.yaml", "sets: maps\n");
    archive.write("items/box/b.yaml", "title: B\n");
    let editor = Editor::start(&archive);
    save(&editor, "/site/collection", &[("set.name", "Café papers"), ("set.description", "D")]);
    save(&editor, "/site/collection?spec=maps", &[("set.name", "Plans")]);
    assert_has(
        &archive.read("oaigen.yaml"),
        &["  maps: Plans # ours\n", "  cafe-papers:\n    name: Café papers\n    description: D\n"],
    );
    assert_eq!(
        submit(&editor, "/site/collection?spec=maps", &[("parent", "maps:old")]).status,
        422
    );
    save(&editor, "/site/collection?spec=maps", &[("parent", "cafe-papers")]);
    assert_eq!(archive.read("items/a.yaml"), "title: A\nsets: [cafe-papers:maps:old] # here\n");
    assert_eq!(archive.read("items/box/_defaults.yaml"), "sets: cafe-papers:maps\n");
    archive.ok(&["check"]);

    let remove = |spec: &str| {
        let page = editor.get(&format!("/site/collection?spec={spec}"));
        send(&editor, &page, &format!("/site/collection/remove?spec={spec}"), &[]).status
    };
    assert_eq!(remove("cafe-papers:maps:old"), 422);
    let before = archive.read("oaigen.yaml");
    save(&editor, "/site/collection", &[("set.name", "Empty"), ("parent", "cafe-papers")]);
    assert_eq!(remove("cafe-papers:empty"), 303);
    assert_eq!(archive.read("oaigen.yaml"), before);
}

#[test]
fn pages_are_written_held_back_ordered_and_removed() {
    let archive = Archive::new("");
    archive.write("pages/about.md", "# About us\r\n\r\nSee our [walks](10-walks.md).");
    let (editor, about) = (Editor::start(&archive), "/site/page?path=pages/about.md");
    assert_has(&save(&editor, about, &[]).text, &["nothing new to save"]);
    save(&editor, about, &[("status", "draft"), ("body", "Soon.")]);
    let draft = "---\r\nstatus: draft\r\n---\r\n# About us\r\n\r\nSoon.\r\n";
    assert_eq!(archive.read("pages/about.md"), draft);

    save(&editor, "/site/page", &[("title", "10 walks"), ("body", "Text")]);
    assert_eq!(
        archive.read("pages/2-10-walks.md"),
        "---\ntitle: 10 walks\nstatus: draft\n---\nText\n"
    );
    editor.follow(&editor.post("/site/pages", &[("up", "pages/about.md")]));
    assert_eq!(archive.read("pages/1-about.md"), draft);
    save(&editor, "/site/page?path=pages/2-10-walks.md", &[("status", "published")]);
    archive.ok(&["build"]);
    assert!(archive.path("public/pages/10-walks.html").exists());
    assert!(!archive.path("public/pages/about.html").exists());

    let page = editor.get("/site/page?path=pages/1-about.md");
    editor.follow(&send(&editor, &page, "/site/page/remove?path=pages/1-about.md", &[]));
    assert!(!archive.path("pages/1-about.md").exists());
    assert_eq!(editor.get("/site/page?path=oaigen.yaml").status, 400);
}

#[test]
fn a_pages_picture_is_public_only_while_a_published_page_shows_it() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: A\n");
    archive.write(".oaigen-editor/uploads/first-batch/Our Staff.svg", "<svg/>");
    let (editor, page) = (Editor::start(&archive), "/site/page?path=pages/1-about.md");
    let is_public = || {
        archive.ok(&["build"]);
        archive.path("public/page-pictures/our-staff.svg").exists()
    };
    save(&editor, "/site/page", &[("title", "About"), ("batch", "first-batch")]);
    assert!(!is_public());
    assert_has(&archive.run(&["status"]).out, &["our-staff.svg", "no published page shows it"]);
    save(&editor, page, &[("status", "published")]);
    assert!(is_public());
    assert_has(&archive.read("public/pages/about.html"), &["../page-pictures/our-staff.svg"]);

    let shown = "![Us](/static/page-pictures/our%2Dstaff.svg?v=2)";
    for (body, is_shown) in [(&*format!("<!-- {shown} -->"), false), (shown, true)] {
        save(&editor, page, &[("body", body)]);
        assert_eq!(is_public(), is_shown, "{body}");
    }
    editor.follow(&send(&editor, &editor.get(page), &page.replace("page?", "page/remove?"), &[]));
    assert!(!is_public() && !archive.path("public/pages/about.html").exists());
}

#[test]
fn a_new_logo_takes_the_place_of_the_old() {
    let archive = Archive::new("logo: old.svg\n");
    archive.write("static/old.svg", "<svg/>");
    let editor = Editor::start(&archive);
    archive.write(".oaigen-editor/uploads/first-batch/logo.html", "<p>");
    assert_eq!(submit(&editor, "/site", &[("batch", "first-batch")]).status, 422);
    archive.write(".oaigen-editor/uploads/second-batch/Our Logo.SVG", "<svg></svg>");
    save(&editor, "/site", &[("batch", "second-batch")]);
    assert_eq!(archive.read("oaigen.yaml"), format!("{SETTINGS}logo: our-logo.svg\n"));
    assert!(
        archive.path("static/our-logo.svg").exists() && !archive.path("static/old.svg").exists()
    );
    save(&editor, "/site", &[("logo", "")]);
    assert_eq!(archive.read("oaigen.yaml"), SETTINGS);
}

#[test]
fn an_archive_is_started_in_a_new_folder_and_another_is_opened() {
    let (downloads, home, other) = (Archive::bare(), Archive::bare(), Archive::new(""));
    downloads.write("holiday.txt", "");
    let mut command = downloads.command(&["edit", "--port", "0", "--no-open"]);
    command.env("HOME", home.root()).env("USERPROFILE", home.root());
    let editor = Editor::start_with(command);
    let folder = editor.get("/start").value_of("folder");
    assert_eq!(folder, home.path("Archive").to_str().unwrap());
    let start = |email, is_private| {
        let answers = [("name", "N"), ("admin_email", email), ("source_is_private", is_private)];
        editor.post("/start", &[&answers[..], &[("folder", &folder)]].concat())
    };
    assert_eq!(start("nobody", "true").status, 422);
    let proposed = editor.get("/start").text;
    let question = proposed.split_once("name=\"source_is_private\" required").unwrap().1;
    assert_has(question.split_once("</select>").unwrap().0, &["<option value=\"\" selected>"]);
    assert_has(&start("", "").text, &["Choose who can read the folder"]);
    assert!(home.files().is_empty());
    assert_eq!((start("", "false").status, start("", "true").status), (303, 422));
    assert_has(&home.read("Archive/oaigen.yaml"), &["source_is_private: false\n"]);
    assert_eq!(downloads.files().len(), 1);
    assert!(!home.path("Archive/items/example.yaml").exists());

    save(&editor, "/site", &[("admin_email", "n@example.org")]);
    save(&editor, FORMS[1], &[("site", "https://github.com/river/maps")]);
    let settings = home.read("Archive/oaigen.yaml");
    assert_has(&settings, &["site: https://river.github.io/maps/\n", "id: maps.river.github.io\n"]);
    assert!(!settings.contains("PLACEHOLDER"), "{settings}");

    let open = |folder: &Archive| {
        editor.post("/start/open", &[("folder", folder.root().to_str().unwrap())])
    };
    assert_eq!((open(&downloads).status, open(&other).status), (422, 303));
    assert_has(
        SETTINGS,
        &[&format!("admin_email: {}", editor.get("/site").value_of("admin_email"))],
    );
}

#[test]
fn a_collection_gets_a_cover_an_order_and_an_introduction_that_follows_it() {
    let archive = Archive::new("sets:\n  maps: Maps\n  paper: Paper\n");
    archive.write("files/a.png", crate::media::samples::png(8, 8, &[]));
    archive.write("items/a.yaml", "title: Survey\nsets: maps\nfile: a.png\n");
    archive.write("items/b.yaml", "title: No scan\nsets: maps\n");
    let (editor, maps) = (Editor::start(&archive), "/site/collection?spec=maps");
    assert_has(&editor.get(maps).text, &[">Survey (a)</option>"]);
    assert!(!editor.get(maps).text.contains("No scan"));
    save(&editor, "/site", &[("sort", "title")]);
    let page = [("title", "Old maps"), ("intro", "maps"), ("status", "published"), ("body", "Hi")];
    save(&editor, "/site/page", &page);
    let untouched = save(&editor, "/site/page?path=pages/1-old-maps.md", &[]);
    assert_has(&untouched.text, &["nothing new to save"]);
    save(&editor, maps, &[("set.cover", "a"), ("set.sort", "date"), ("parent", "paper")]);
    assert_has(&archive.read("oaigen.yaml"), &["cover: a", "sort: date", "\nsort: title"]);
    archive.ok(&["build"]);
    assert_has(&archive.read("public/sets/paper--maps.html"), &["<h2>Old maps</h2>", "<p>Hi</p>"]);
}
