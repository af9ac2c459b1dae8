//! `build --check-live` knows what the site holds, or builds nothing.

use oaigen::ledger::COPY;

use super::assert_ends;
use super::host::Hosted;
use super::web::Reply;

const CHECK_LIVE: &[&str] = &["build", "--check-live"];

#[test]
fn only_a_definite_absence_is_a_first_publication() {
    let hosted = Hosted::new("");
    let before = hosted.archive.files();
    let doubts = [
        Reply::new(0, ""),
        Reply::new(503, "").with("Retry-After", "0"),
        Reply::new(403, "Forbidden"),
        Reply::new(200, "<html>Down for maintenance</html>"),
        Reply::new(200, "oaigen-ledger 1\nrepository example.org\n"),
        Reply::new(302, "").with("Location", "/sign-in"),
    ];
    for doubt in doubts {
        hosted.spoil(
            move |request, reply| if request.path == "/sign-in" { reply } else { doubt.clone() },
        );
        assert_ends(&hosted.archive.run(CHECK_LIVE), 2, &["cannot read", COPY]);
        assert!(hosted.archive.files() == before);
    }
    hosted.spoil(|_, _| Reply::new(410, ""));
    assert_ends(&hosted.archive.run(CHECK_LIVE), 0, &["3 added"]);
}

#[test]
fn a_publication_that_hides_its_ledger_is_not_an_empty_site() {
    let hosted = Hosted::published("");
    hosted.spoil(
        |request, reply| if request.path.ends_with(COPY) { Reply::new(404, "") } else { reply },
    );
    assert_ends(&hosted.archive.run(CHECK_LIVE), 2, &["does not serve this file", "IIS"]);
    assert_ends(&hosted.verify(), 1, &["hides files that end in .lock", "IIS"]);
    assert_ends(&hosted.archive.run(&["build"]), 0, &["does not serve this file", "IIS"]);
}

#[test]
fn what_never_went_live_is_restamped_whatever_a_cache_holds() {
    let hosted = Hosted::published("");
    hosted.archive.write("items/a.yaml", "title: Changed\nsets: maps\n");
    hosted.archive.ok(&["build", "--at", "2020-01-06"]);
    let cached = hosted.archive.read("oaigen.lock");
    hosted.spoil(move |request, reply| {
        let is_fresh =
            request.headers.contains_key("cache-control") && !request.arguments.is_empty();
        if is_fresh { reply } else { Reply::new(200, cached.clone()) }
    });
    assert_ends(&hosted.archive.run(CHECK_LIVE), 0, &["new datestamp to 1 record "]);
    assert!(hosted.archive.ledger().entries[0].stamp > oaigen::model::oai::Datestamp::now());
}

#[test]
fn another_archives_site_is_not_taken_over() {
    let hosted = Hosted::published("");
    let other = hosted.archive.read("live-copy").replace("example.org", "other.org");
    hosted.archive.write("live-copy", other);
    assert!(hosted.archive.refused(CHECK_LIVE).contains("holds another archive, other.org"));
}
