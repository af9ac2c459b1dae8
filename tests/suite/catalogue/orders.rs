//! The order of lists.

use std::collections::BTreeMap;

use regex::bytes::Regex;

use super::{built, catalogue};
use crate::support::assert_has;

fn all_in(page: &str, pattern: &str) -> Vec<String> {
    let found = Regex::new(&format!("(?-u){pattern}")).unwrap();
    found.captures_iter(page.as_bytes()).map(|it| page[it.get(1).unwrap().range()].into()).collect()
}

/// The ids of a list, as a reader finds them who presses Next until its end.
fn ids_from(files: &BTreeMap<String, String>, path: &str) -> Vec<String> {
    let mut ids = all_in(&files[path], r#"/items/(\w+)\.html" dir"#);
    for next in all_in(&files[path], r#"rel="next" href="\.\./([^"]+)"#) {
        ids.extend(ids_from(files, &next));
    }
    ids
}

#[test]
fn a_list_has_its_own_order_or_the_one_from_above() {
    let settings = "sort: Title\nsets:\n  a: {sort: date}\n  a:b: B\n  a:b:c: {sort: id}\n  d: D\n";
    let items = [
        ("1", "date: 1950"),
        ("2", "title: Mill\ndate: c. 1910"),
        ("3", "title: The granary"),
        ("9", "title: Église\ndate: 3 March 1914"),
        ("10", "title: Harbour\ndate: 1950"),
    ]
    .map(|(id, text)| (id, format!("{text}\nsets: ['a:b:c', d]")));
    let files = catalogue(&built(settings, &items.each_ref().map(|(id, text)| (*id, &**text))));
    for (path, ids) in [
        ("items/index.html", "9 3 10 2 1"),
        ("sets/d.html", "9 3 10 2 1"),
        ("sets/a.html", "2 9 1 10 3"),
        ("sets/a--b.html", "2 9 1 10 3"),
        ("sets/a--b--c.html", "1 2 3 9 10"),
    ] {
        assert_eq!(ids_from(&files, path).join(" "), ids, "{path}");
    }
}

#[test]
fn an_edit_rewrites_few_pages_in_any_order_even_if_their_number_changes() {
    let item = |rank: usize| format!("title: Item {rank}\ndate: {}", 1000 + rank);
    for sort in ["id", "date", "title"] {
        let items = Vec::from_iter((0..900).map(|number| (format!("n{number}"), item(number))));
        let items = Vec::from_iter(items.iter().map(|(id, text)| (&**id, &**text)));
        let archive = built(&format!("sort: {sort}\nsearch: false"), &items);
        let lists = || {
            let mut files = catalogue(&archive);
            files.retain(|path, _| path.starts_with("items/index"));
            files
        };
        let (mut before, mut has_recut) = (lists(), false);
        // One by one, the items of the middle move to the start, until a page has to be split.
        for number in 450..600 {
            archive.write(&format!("items/n{number}.yaml"), item(0));
            archive.ok(&["build"]);
            let after = lists();
            let changed = after.iter().filter(|(path, text)| before.get(*path) != Some(text));
            let (changed, most) = (changed.count(), if sort == "id" { 1 } else { 9 });
            assert!(
                changed <= most && after.len() > 2 * most,
                "{sort}: {changed} of {}",
                after.len()
            );
            has_recut = after.len() != before.len();
            before = after;
            if has_recut || sort == "id" {
                break;
            }
        }
        assert_eq!(has_recut, sort != "id");
        assert_eq!(ids_from(&before, "items/index.html").len(), 900);
        if sort == "date" {
            assert_has(&before["items/index.html"], &["aria-current=\"page\">1000–", "–1899</a>"]);
        }
    }
}
