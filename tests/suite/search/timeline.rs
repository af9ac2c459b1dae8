//! The timeline.

use super::{built, put_picture};
use crate::support::{Archive, assert_has};

/// The part of the page for each decade.
fn decades(archive: &Archive) -> Vec<String> {
    let page = archive.read("public/browse/decade.html");
    page.split("<li id=\"from-").skip(1).map(str::to_owned).collect()
}

#[test]
fn each_decade_has_its_count_its_share_and_a_few_items_in_the_order_of_their_dates() {
    let seasons = ["Fall 1990", "Winter 1990", "Spring 1990", "Summer 1990"];
    let dates = ["1912"; 8].into_iter().chain(["1921"]).chain(seasons);
    let archive = built("", dates.map(|date| format!("title: T\ndate: {date}")));
    let [tens, twenties, nineties] = &decades(&archive)[..] else { panic!("three decades") };
    assert_has(tens, &["1910\">", "8 items", "--share: 100%"]);
    assert_eq!(tens.matches("../items/n").count(), 4);
    assert_has(twenties, &["1920\">", "1 item<", "--share: 13%", "items/n8.html"]);
    assert_has(nineties, &["1990\" class=\"after-gap\"", "--share: 50%"]);
    let places = ["Spring", "Summer", "Fall", "Winter"].map(|it| nineties.find(it).unwrap());
    assert!(places.is_sorted(), "{nineties}");
    assert_has(&archive.read("public/sitemap.xml"), &["/browse/decade.html<"]);
    assert_has(&archive.read("public/browse/index.html"), &["decade.html\">Timeline<"]);
}

#[test]
fn pictures_come_first_until_they_are_closed_or_withdrawn() {
    let archive = built("", (0..30).map(|_| "title: Plain\ndate: 1912".to_owned()));
    let item = |name: &str, more: &str| {
        let text = format!("title: The {name}\ndate: 1914\nfile: {name}.png\n{more}");
        archive.write(&format!("items/{name}.yaml"), text);
    };
    for (name, more) in [("mill", ""), ("bridge", ""), ("secret", "status: draft")] {
        put_picture(&archive, name);
        item(name, more);
    }
    archive.ok(&["build"]);
    let page = decades(&archive).concat();
    assert_has(&page, &["32 items", "The mill", "The bridge"]);
    assert_eq!((page.matches("<img").count(), page.contains("secret")), (2, false));

    item("mill", "status: withdrawn");
    item("bridge", "accessRights: closed");
    archive.ok(&["build"]);
    let page = decades(&archive).concat();
    assert_has(&page, &["31 items"]);
    assert!(!page.contains("<img") && !page.contains("mill"), "{page}");
}
