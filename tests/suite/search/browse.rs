//! The indexes of subjects, people, places, types and decades.

use super::{below, built};
use crate::support::{Archive, assert_has};

fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).map(move |rest| rest.split_once(end).unwrap().0)
}

/// Each value of an index's first page, with the titles that its link leads to.
fn index(archive: &Archive, name: &str) -> Vec<String> {
    let page = archive.read(&format!("public/browse/{name}.html"));
    let value = |line: &str| {
        let (path, rest) = line.split_once('#').unwrap();
        let anchor = format!("<section id=\"{}\">", rest.split_once('"').unwrap().0);
        let list = archive.read(&format!("public/browse/{name}-{path}"));
        let section = between(&list, &anchor, "</section>").next().unwrap();
        let titles: String = between(section, "dir=\"auto\">", "<").collect();
        format!("{}: {titles}", between(line, "<bdi>", "<").next().unwrap())
    };
    between(&page, &format!("><a href=\"../browse/{name}-"), "</a>").map(value).collect()
}

#[test]
fn each_value_lists_exactly_its_items_with_or_without_the_search() {
    let items = [
        "title: A\nsubject: [towns, Mining towns, towns]\ndate: 1905/1915\ncoverage: [Troy, 1910s]",
        "title: B\nsubject: [Towns, Égouts, Box 10, Box 9]\ndate: 44 BC\nspatial: Troy",
        "title: C\nsubject: towns\ndate: [2004-02-09T13:54:45Z, c. 1919]\ncreator: Eze",
        "title: D\ndate: 2004-02-09T13:54:45Z\ncontributor: Eze\nadvisor: Alder",
        "title: E\nsubject: Secret\nstatus: draft",
    ];
    for settings in ["", "search: false\n"] {
        let archive = built(settings, items.map(str::to_owned));
        assert_eq!(
            index(&archive, "subject"),
            ["Box 9: B", "Box 10: B", "Égouts: B", "Mining towns: A", "Towns: B", "towns: AC"]
        );
        assert_eq!(index(&archive, "person"), ["Alder: D", "Eze: CD"]);
        assert_eq!(index(&archive, "place"), ["Troy: AB"]);
        assert_eq!(
            index(&archive, "decade"),
            ["49–40 BCE: B", "1900s: A", "1910s: AC", "2000s: D"]
        );
        assert!(!archive.path("public/browse/type.html").exists());
        assert_has(&archive.read("public/items/n0.html"), &[".html#subject=Mining~20towns\""]);
    }
}

#[test]
fn twenty_thousand_subjects_make_few_files_and_all_are_listed() {
    let item = |number: usize| {
        let subjects: Vec<_> = (0..200).map(|at| format!("s{}", number * 200 + at)).collect();
        format!("title: T\nsubject: [{}]\n", subjects.join(", "))
    };
    let archive = built("", (0..100).map(item));
    let pages = below(&archive, "browse/");
    assert!(pages.len() + below(&archive, "catalogue/").len() < 500);
    let count = |start: &str, part: &str| -> usize {
        let some = pages.iter().filter(|(path, _)| path.starts_with(start));
        some.map(|(_, page)| page.matches(part).count()).sum()
    };
    assert_eq!(count("browse/subject", "#subject="), 20_000);
    assert_eq!(count("browse/subject-", "<section id="), 20_000);
}

#[test]
fn dates_as_people_type_them_are_in_the_decades_that_they_mean() {
    let dates = ["1900s", "1928 circa", "1918, 1942"];
    let items =
        dates.iter().zip('A'..).map(|(date, title)| format!("title: {title}\ndate: {date}"));
    let archive = built("", items);
    assert_eq!(index(&archive, "decade"), ["1900s: A", "1910s: C", "1920s: B", "1940s: C"]);
}

#[test]
fn values_that_are_shown_alike_have_one_entry_and_one_filter() {
    let items = [
        "title: A\ntype: [Image, StillImage]\ncreator: M\u{fc}ller, Eva",
        "title: B\ntype: [image, still image]\ncreator: Mu\u{308}ller, Eva",
        "title: C\ntype: [http://purl.org/dc/dcmitype/Image, Image]\ncreator: M\u{fc}ller,\u{a0} Eva",
    ];
    for (language, types) in
        [("en", ["Image: ABC", "Still image: AB"]), ("es", ["Imagen: ABC", "Imagen fija: AB"])]
    {
        let archive = built(&format!("language: {language}\n"), items.map(str::to_owned));
        assert_eq!(index(&archive, "type"), types);
        assert_eq!(index(&archive, "person"), ["M\u{fc}ller, Eva: ABC"]);
        let links = |page: &str| {
            let page = archive.read(&format!("public/items/{page}.html"));
            Vec::from_iter(between(&page, "href=\"../browse/", "\"").map(str::to_owned))
        };
        assert_eq!(links("n0"), links("n1"));
        assert!(links("n2").iter().all(|link| links("n0").contains(link)));
        let terms: String = below(&archive, "catalogue/terms/").into_values().collect();
        assert_eq!(terms.matches("ller, Eva").count(), 1, "{terms}");
        assert!(!terms.contains("StillImage") && !terms.contains("dcmitype/"), "{terms}");
    }
}
