//! The Items screen: the list, changes to many items, and the safe fixes.

use url::form_urlencoded::Serializer;

use super::client::{Editor, Reply};
use crate::support::{Archive, assert_has};

const SETS: &str = "sets:\n  photos: Photographs\n  letters: Letters\n";
const IN_COPYRIGHT: &str = "http://rightsstatements.org/vocab/InC/1.0/";

fn archive(files: &[(&str, &str)]) -> Archive {
    let archive = Archive::new(SETS);
    files.iter().for_each(|(name, text)| archive.write(&format!("items/{name}.yaml"), text));
    archive
}

/// The names of the items in the list, in their order.
fn listed(editor: &Editor, query: &str) -> Vec<String> {
    let reply = editor.get(&format!("/?{query}"));
    assert_eq!(reply.status, 200, "{}", reply.text);
    let text = html_escape::decode_html_entities(&reply.text);
    let boxes = text.split(r#"name="item" value="items/"#).skip(1);
    boxes.map(|rest| rest.split_once(".yaml").unwrap().0.to_owned()).collect()
}

fn preview(editor: &Editor, path: &str, choice: &[(&str, &str)]) -> Reply {
    let query = Serializer::new(String::new()).extend_pairs(choice).finish();
    let reply = editor.get(&format!("{path}?{query}"));
    assert_eq!(reply.status, 200, "{}", reply.text);
    reply
}

fn confirm(editor: &Editor, path: &str, choice: &[(&str, &str)], preview: &Reply) -> Reply {
    let shown = preview.value_of("shown");
    editor.post(path, &[choice, &[("shown", &shown)]].concat())
}

/// Changes all items, and returns what was shown before.
fn change_all(editor: &Editor, choice: &[(&str, &str)]) -> String {
    let choice = [choice, &[("all", "yes")]].concat();
    let preview = preview(editor, "/bulk", &choice);
    assert_eq!(confirm(editor, "/bulk", &choice, &preview).status, 303);
    preview.text
}

#[test]
fn an_empty_archive_leads_to_add() {
    let archive = archive(&[]);
    assert_has(&Editor::start(&archive).get("/").text, &["no items yet", "Add scans or a"]);
}

#[test]
fn the_list_is_searched_and_filtered() {
    let archive = archive(&[
        ("2", &format!("title: Café <b>\ndate: 1910\nsets: photos\nrights: {IN_COPYRIGHT}\n")),
        ("10", "title: Mill\nstatus: draft\nprivate:\n  Shelf: attic\n"),
        ("11", "title: Deed\nstatus: withdrawn\nsets: letters\n"),
        ("12", "title: Diary\nfile: a.txt\naccessRights: restricted\n"),
        ("broken", "title: [\n"),
    ]);
    archive.write("files/a.txt", "Dear diary");
    let editor = Editor::start(&archive);
    let cases: [(&str, &[&str]); 11] = [
        ("", &["2", "10", "11", "12"]),
        ("search=CAFE+1910", &["2"]),
        ("search=attic", &["10"]),
        ("set=letters", &["11"]),
        ("status=not_public", &["10", "11"]),
        ("status=closed", &["12"]),
        ("missing=rights", &["10", "11", "12"]),
        ("missing=file&status=public", &["2"]),
        ("aggregator=dpla&status=draft", &["10"]),
        ("aggregator=dpla&rule=dated", &["10", "12"]),
        ("page=99&missing=nonsense&aggregator=nobody", &["2", "10", "11", "12"]),
    ];
    for (query, wanted) in cases {
        assert_eq!(listed(&editor, query), wanted, "{query}");
    }
    let page = editor.get("/").text;
    assert_has(&page, &["Café &lt;b&gt;", "broken.yaml", "“restricted”"]);
}

#[test]
fn all_means_every_page_of_the_filtered_list_and_no_other_item() {
    let archive = archive(&[("other", "title: Other\n")]);
    (1..=60)
        .for_each(|number| archive.write(&format!("items/{number}.yaml"), "title: Mill # old\n"));
    let editor = Editor::start(&archive);
    assert_eq!(listed(&editor, "search=mill&page=2")[..2], ["51", "52"]);
    let before = archive.read("items/60.yaml");
    change_all(&editor, &[("list", "search=mill&page=2"), ("action", "add"), ("set", "photos")]);
    assert_eq!(archive.read("items/1.yaml"), format!("{before}sets: photos\n"));
    assert_eq!(archive.read("items/60.yaml"), format!("{before}sets: photos\n"));
    assert_eq!(archive.read("items/other.yaml"), "title: Other\n");
}

#[test]
fn nothing_is_written_if_an_item_has_changed_since_it_was_shown() {
    let archive = archive(&[("a", "title: A\n"), ("b", "title: B\n"), ("c", "title: C\n")]);
    let editor = Editor::start(&archive);
    let choice = [("item", "items/a.yaml"), ("item", "items/b.yaml"), ("action", "withdraw")];
    let shown = preview(&editor, "/bulk", &choice);
    assert_has(&shown.text, &["2 items leave the site"]);
    archive.write("items/b.yaml", "title: Better\n");
    let refusal = confirm(&editor, "/bulk", &choice, &shown);
    assert_eq!((refusal.status, archive.read("items/a.yaml").as_str()), (422, "title: A\n"));

    let done = editor.follow(&confirm(&editor, "/bulk", &choice, &refusal));
    assert_eq!(listed(&editor, "status=withdrawn"), ["a", "b"]);
    editor.post("/undo", &[("change", &done.value_of("change")), ("back", "/")]);
    assert_eq!(archive.read("items/a.yaml"), "title: A\n");
    assert_eq!(archive.read("items/b.yaml"), "title: Better\n");
}

#[test]
fn what_cannot_take_effect_is_explained_and_left_alone() {
    let archive = archive(&[
        ("ready", "title: Ready\nstatus: draft\n"),
        ("unscanned", "title: Unscanned\nstatus: draft\nfile: lost.jpg\n"),
        ("held", "title: Held\nembargo: 2999-01-01\n"),
        ("gone/_defaults", "status: withdrawn\n"),
        ("gone/deed", "title: Deed\n"),
    ]);
    let editor = Editor::start(&archive);
    let shown = change_all(&editor, &[("action", "publish")]);
    assert_has(&shown, &["1 item becomes public", "3 items cannot"]);
    assert_has(&shown, &["whole folder", "lost.jpg", "offline until 2999-01-01"]);
    assert_eq!(listed(&editor, "status=public"), ["ready"]);
    assert_eq!(archive.read("items/gone/deed.yaml"), "title: Deed\n");
}

#[test]
fn scans_are_closed_and_opened_unless_the_rights_keep_them_closed() {
    let archive = archive(&[
        ("a", "title: A\nfile: a.txt\n"),
        ("b", "title: B\nfile: b.txt\nrights: Restricted access until the donor agrees\n"),
    ]);
    archive.write("files/a.txt", "A");
    archive.write("files/b.txt", "B");
    let editor = Editor::start(&archive);
    change_all(&editor, &[("action", "close")]);
    assert_eq!(listed(&editor, "status=closed"), ["a", "b"]);
    assert_has(&change_all(&editor, &[("action", "open")]), &["keeps the scan closed"]);
    assert_eq!(listed(&editor, "status=closed"), ["b"]);
}

#[test]
fn a_value_is_replaced_also_where_it_is_inherited() {
    let archive = archive(&[
        ("a", "title: A\nsubject: [Mils, Mills]\n"),
        ("b", "title: B\n"),
        ("box/_defaults", "subject: [Mils, Rivers]\n"),
        ("box/c", "title: C\n"),
    ]);
    let editor = Editor::start(&archive);
    let menu = preview(&editor, "/bulk", &[("all", "yes"), ("key", "subject")]);
    assert_has(&menu.text, &["Mils (2)", "it is empty (1)"]);
    let replace = [("action", "replace"), ("key", "subject"), ("new", "Mills")];
    let shown = change_all(&editor, &[&replace[..], &[("old", "Mils")]].concat());
    assert_has(&shown, &["2 items will change", "1 item takes this field from its folder"]);
    assert_eq!(archive.read("items/a.yaml").matches("Mil").count(), 1);
    assert_has(&archive.read("items/box/c.yaml"), &["Mills", "Rivers"]);
    assert_eq!(archive.read("items/box/_defaults.yaml"), "subject: [Mils, Rivers]\n");
    assert_has(&change_all(&editor, &replace), &["1 item will change"]);
    assert_eq!(archive.read("items/b.yaml"), "title: B\nsubject: Mills\n");
}

#[test]
fn a_replaced_name_keeps_its_links_only_if_it_is_respelled() {
    let (orcid, uri) = ("0000-0002-1825-0097", "https://example.org/ann");
    let item =
        format!("title: A\ncreator: {{value: Ann, lang: en, orcid: {orcid}, uri: '{uri}'}}\n");
    let archive = archive(&[("a", &item)]);
    let editor = Editor::start(&archive);
    // Whoever retypes the name in the item's own form sees them beside it.
    let form = editor.get("/item?path=items/a.yaml").text;
    for link in [orcid, uri] {
        let label = form.split_once(link).unwrap().0.rsplit_once("<label").unwrap().1;
        assert!(label.contains("item-detail") && !label.contains("unused"), "{label}");
    }
    let menu = preview(&editor, "/bulk", &[("all", "yes"), ("key", "creator")]);
    assert_has(&menu.text, &["name=\"respelling\""]);

    let replace = |choice: &[(&str, &str)]| {
        change_all(&editor, &[&[("action", "replace"), ("key", "creator")], choice].concat())
    };
    assert!(!replace(&[("old", "Ann"), ("new", "Anne"), ("respelling", "on")]).contains("loses"));
    assert_has(&archive.read("items/a.yaml"), &["Anne", orcid, uri]);
    assert_has(&replace(&[("old", "Anne"), ("new", "Bob")]), &["1 item loses"]);
    let text = archive.read("items/a.yaml");
    assert_has(&text, &["Bob", "lang: en"]);
    assert!(!text.contains(orcid) && !text.contains(uri), "{text}");
}

#[test]
fn the_fixes_are_those_of_the_command() {
    let files = [("a", "title: A # kept\nlanguage: English\nsubject: Mills; Bridges\n")];
    let (by_command, archive) = (archive(&files), archive(&files));
    let editor = Editor::start(&archive);
    for accept in [&[][..], &["subject-list"]] {
        let choice = Vec::from_iter(accept.iter().map(|offer| ("accept", *offer)));
        let before = archive.read("items/a.yaml");
        let shown = preview(&editor, "/fixes", &choice);
        assert_eq!(archive.read("items/a.yaml"), before);
        assert_eq!(confirm(&editor, "/fixes", &choice, &shown).status, 303);
        let options = accept.iter().flat_map(|offer| ["--accept", offer]);
        by_command.ok(&Vec::from_iter(["check", "--fix"].into_iter().chain(options)));
        assert_eq!(archive.read("items/a.yaml"), by_command.read("items/a.yaml"));
        assert_ne!(archive.read("items/a.yaml"), before);
    }
}

#[test]
fn a_scan_counts_for_an_aggregator_only_if_it_would_be_published() {
    let archive = archive(&[
        ("closed", "title: A\nfile: a.jpg\naccessRights: restricted\n"),
        ("copy", "title: B\nfile: a.jpg\n"),
        ("draft", "title: C\nfile: b.jpg\nstatus: draft\n"),
    ]);
    archive.write("files/a.jpg", "one scan");
    archive.write("files/b.jpg", "another scan");
    let editor = Editor::start(&archive);
    assert_eq!(listed(&editor, "aggregator=europeana&rule=edm-type"), ["closed", "copy"]);
}
