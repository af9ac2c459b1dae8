//! Two keepers upload to one server.

use oaigen::upload::Failure;

use super::memory::Host;
use super::{assert_is_site, built, edit, site_of};
use crate::support::assert_has;

#[test]
fn an_older_build_does_not_replace_a_newer_one() {
    let (older, newer, host) = (built(), built(), Host::default());
    edit(&newer);
    host.upload(&newer).unwrap();
    let failure = host.upload(&older).unwrap_err();
    assert!(matches!(failure, Failure::Conflict(_)));
    assert_has(&failure.to_string(), &["another folder", "oai:example.org:a", "git pull"]);
    assert_is_site(host.disk().files.clone(), &site_of(&newer));
}

#[test]
fn an_upload_that_stands_still_is_taken_over_and_then_harms_nothing() {
    let (slow, other) = (built(), built());
    edit(&other);
    let (site, mut told) = (site_of(&other), 0);
    for moment in 1.. {
        let (host, mut steps) = (Host::default(), 0);
        let result = host.upload_with(&slow, &mut || {
            steps += 1;
            if steps == moment { host.upload(&other).map(drop) } else { Ok(()) }
        });
        if steps < moment {
            break;
        }
        told += usize::from(result.is_err_and(|it| it.to_string().contains("took its place")));
        assert_is_site(host.disk().files.clone(), &site);
    }
    assert!(told > 50, "{told}");
}

#[test]
fn of_two_uploads_at_once_the_newer_one_stands() {
    let (older, newer) = (built(), built());
    edit(&newer);
    for _ in 0..8 {
        let host = Host::default();
        let start = std::sync::Barrier::new(2);
        let upload = |archive| {
            start.wait();
            host.upload_patiently(archive)
        };
        let (of_older, of_newer) = std::thread::scope(|scope| {
            let first = scope.spawn(|| upload(&older));
            let second = upload(&newer);
            (first.join().unwrap(), second)
        });
        of_newer.unwrap();
        assert!(matches!(of_older, Ok(_) | Err(Failure::Conflict(_))), "{of_older:?}");
        assert_is_site(host.disk().files.clone(), &site_of(&newer));
    }
}
