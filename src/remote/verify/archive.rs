//! Checks that what is live is the archive's last build.

use std::path::Path;
use std::{panic, thread};

use super::comparison::Comparison;
use super::probe::Probe;
use super::report::{Problem, Verification};
use super::{BRIEF, causes, comparison, datestamps, files, protocol};
use crate::base::error::{Error, Result};
use crate::base::progress;
use crate::base::text::count;
use crate::hosts::MANIFEST;
use crate::ledger::{COPY, Entry, Ledger};
use crate::model::layout::PUBLIC;
use crate::model::oai::{Datestamp, Prefix, SetSpec};
use crate::model::{Settings, addresses};
use crate::remote::client::{Answer, LoopWatch};
use crate::remote::http::Client;
use crate::remote::response::Response;
use crate::remote::site::{LiveSite, SERVE_LOCK_FILES, UnreadLedger};
use crate::{hosts, ledger};

/// Each format's list is checked, and the lists of this many of the most recently changed sets.
const MOST_SETS: usize = 10;

pub fn check(root: &Path, settings: &Settings) -> Result<Verification> {
    let ledger = Ledger::read(&root.join(ledger::FILE))?.filter(|ledger| ledger.built);
    let mut ledger = ledger.ok_or_else(|| {
        Error::Usage("this archive has not been built: run `oaigen build`, and upload it".into())
    })?;
    let (mut report, site) = (Verification::default(), LiveSite::new(&settings.site, BRIEF));
    let identify = || Probe::new(&settings.base_url, BRIEF, Some(settings));
    let (live, (manifest, (leak, probe))) = at_once(
        || live_ledger(&site, settings),
        || {
            let leak = || files::served_sources(root, settings, &site);
            at_once(|| site.manifest(), || at_once(leak, || settings.has_endpoint().then(identify)))
        },
    );
    let problems = match live {
        Ok(live) => {
            if ledger.mark_undone(&live) {
                datestamps::update(root, |ledger| ledger.mark_undone(&live))?;
            }
            comparison::with_copy(&ledger, &live)
        }
        Err(problem) => vec![problem],
    };
    let is_current = problems.is_empty();
    problems.into_iter().chain(leak).for_each(|problem| report.fail(problem));
    let mut are_files_replaced = false;
    if is_current {
        report.pass(format!("{} has your latest changes", settings.site));
        let built = files::last_built(root, &ledger);
        if let Some(built) = &built {
            let outcome = files::are_built(built, manifest.as_ref());
            report.check("Its files are those of public/", outcome);
        }
        are_files_replaced =
            files::check_removals(root, settings, &ledger, built.is_some(), &mut report)?;
    }

    let seen = if let Some(probe) = probe {
        let probe = Probe { manifest, ..probe };
        let what =
            format!("The endpoint lists the ledger's {}", count(ledger.entries.len(), "record"));
        let (has_answered, lists) = at_once(
            || protocol::check(&probe, &mut report),
            || (is_current && probe.identify.is_ok()).then(|| lists(&probe, &ledger)),
        );
        lists.filter(|_| has_answered).map(|outcome| report.check(&what, outcome))
    } else {
        report.note(hosts::advice(settings.host).without_endpoint);
        let what =
            format!("The bulk files hold the ledger's {}", count(ledger.entries.len(), "record"));
        is_current.then(|| report.check(&what, bulk_files(settings, &ledger)))
    };
    // A change is confirmed only once its record and its replaced files have both been seen.
    if let Some(seen) = seen.flatten().filter(|_| are_files_replaced) {
        datestamps::confirm(root, &ledger, seen, &mut report)?;
    }
    Ok(report)
}

/// Most of a check is spent waiting for answers, so independent requests go out together.
fn at_once<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

fn live_ledger(site: &LiveSite, settings: &Settings) -> Result<Ledger, Problem> {
    let url = settings.url_of(COPY);
    let live = site.ledger().map_err(|reason| {
        let seen = format!("{url}: {reason}");
        match reason {
            UnreadLedger::Unreachable(_) => causes::unreachable(seen),
            UnreadLedger::Challenge => causes::challenge(seen),
            UnreadLedger::Hidden => {
                let cause = "The host hides files that end in .lock, or this one was not uploaded.";
                Problem::new(seen, cause, SERVE_LOCK_FILES).temporary()
            }
            UnreadLedger::Status(401) => causes::password(seen),
            UnreadLedger::Status(500) => causes::of_server_error(settings.host, seen),
            _ => {
                let remedy =
                    format!("{}; see that the host lets this file be read", causes::UPLOAD);
                Problem::new(seen, "The site's copy of the ledger cannot be read.", remedy)
                    .temporary()
            }
        }
    })?;
    let seen = format!("{url} is not there");
    match live {
        Some(live) => Ok(live),
        None if site.has(&format!("{PUBLIC}/{MANIFEST}"), "digest") => Err(Problem::new(
            format!("{seen}, but {}{PUBLIC}/ holds a publication", settings.site),
            "The folder public/ itself was uploaded.",
            "delete it there, and upload what is inside it",
        )),
        None if settings.host.serves_only_files() => Err(causes::pages_off(seen)),
        None => Err(causes::not_uploaded(seen)),
    }
}

/// Compares the endpoint's lists with the ledger. Returns the time by which they were seen to be
/// right.
fn lists(probe: &Probe, ledger: &Ledger) -> Result<Datestamp, Problem> {
    let (whole, newest) = at_once(|| whole_list(probe, ledger), || newest_records(probe, ledger));
    Ok(whole?.max(newest?))
}

fn whole_list(probe: &Probe, ledger: &Ledger) -> Result<Datestamp, Problem> {
    let dc = Prefix::built_in("oai_dc");
    let (mut whole, mut watch) = (Comparison::new(ledger, &dc, None), LoopWatch::default());
    let bar = progress::bar("Comparing records", ledger.entries.len());
    let mut token: Option<String> = None;
    loop {
        let rest =
            token.as_deref().map_or(("metadataPrefix", "oai_dc"), |t| ("resumptionToken", t));
        let arguments = [("verb", "ListIdentifiers"), rest];
        let page = probe.expect(&arguments)?.response;
        let looping = |how: String| probe.violation(&arguments, &how, "The list goes in a loop.");
        watch.see(&page).map_err(looping)?;
        whole.see(&page)?;
        bar.inc(page.records.len() as u64);
        token = page.token;
        if token.is_none() {
            break;
        }
    }
    whole.finish()
}

/// Each list is served from its own files, so the list of oai_dc proves nothing about the others.
/// The newest records of each show whether its files have arrived.
fn newest_records(probe: &Probe, ledger: &Ledger) -> Result<Datestamp, Problem> {
    let mut seen = Datestamp::EPOCH;
    for (prefix, set) in lists_to_sample(ledger) {
        let mut newest = Comparison::new(ledger, prefix, set);
        let Some(from) = newest.latest_datestamp().map(|it| it.to_string()) else { continue };
        let mut arguments =
            vec![("verb", "ListRecords"), ("metadataPrefix", prefix.as_str()), ("from", &from)];
        arguments.extend(set.map(|set| ("set", set.as_str())));
        let page = probe.expect(&arguments)?.response;
        if page.records.is_empty() {
            let url = probe.endpoint.url(&arguments);
            return Err(comparison::stale(format!("{url} lacks the newest records")));
        }
        newest.see(&page)?;
        seen = seen.max(newest.seen_by());
    }
    Ok(seen)
}

fn bulk_files(settings: &Settings, ledger: &Ledger) -> Result<Datestamp, Problem> {
    let client = Client::new(BRIEF, true);
    let mut seen = Datestamp::EPOCH;
    for (prefix, set) in lists_to_sample(ledger) {
        let mut list = Comparison::new(ledger, prefix, set);
        if list.latest_datestamp().is_none() {
            continue;
        }
        // The address is exactly the one that a harvester uses, so that a stale cache is noticed.
        let path = addresses::bulk_list(prefix, set);
        let url = format!("{}?verb=ListRecords&metadataPrefix={prefix}", settings.url_of(&path));
        let answer = Answer::read(client.get(&url)).map_err(|trouble| match trouble.reply() {
            Some(_) => causes::half_done(format!("{url}: {trouble}")),
            None => causes::unreachable(format!("{url}: {trouble}")),
        })?;
        // A file's responseDate is fixed when it is built, and says nothing of the time now.
        list.see(&Response { date: None, ..answer.response })?;
        seen = seen.max(list.finish()?);
    }
    Ok(seen.max(Datestamp::now()))
}

fn lists_to_sample(ledger: &Ledger) -> Vec<(&Prefix, Option<&SetSpec>)> {
    let mut newest_first: Vec<&Entry> = ledger.entries.iter().collect();
    newest_first.sort_by_key(|entry| std::cmp::Reverse(entry.stamp));
    let mut sets = Vec::new();
    for set in newest_first.iter().flat_map(|entry| &*entry.sets) {
        if sets.len() < MOST_SETS && !sets.contains(&set) {
            sets.push(set);
        }
    }
    let prefixes = ledger.formats.iter().map(|format| &format.prefix);
    let dc = prefixes.clone().find(|prefix| prefix.as_str() == "oai_dc");
    let by_set = sets.into_iter().filter_map(|set| Some((dc?, Some(set))));
    prefixes.map(|prefix| (prefix, None)).chain(by_set).collect()
}
