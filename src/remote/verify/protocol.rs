//! The checks that any endpoint should pass.

use std::time::Duration;

use super::causes::{self, WRONG_BASE_URL};
use super::probe::{IDENTIFY, Probe};
use super::report::{Problem, Verification};
use crate::base::text::quote;
use crate::hosts::{RULES_HEADER, RULES_VERSION};
use crate::model::oai::Datestamp;
use crate::remote::client::{Answer, Arguments};
use crate::remote::response::{Record, Response};

const DC: (&str, &str) = ("metadataPrefix", "oai_dc");
/// How far a `responseDate` may be from our own time. Ordinary caches and clocks stay within this.
const MOST_DRIFT: Duration = Duration::from_secs(15 * 60);

/// Returns false if the endpoint does not even answer Identify.
pub fn check(probe: &Probe, report: &mut Verification) -> bool {
    let what = format!("{} answers Identify", probe.endpoint.base_url);
    let Some(identify) = report.check(&what, answer_to_identify(probe)) else { return false };
    report.check("It gives that address as its base URL", own_address(probe, identify));
    report.check("It answers as text/xml, with the present time", envelope(probe, identify));
    if let Some(version) = identify.reply.header(RULES_HEADER) {
        report.check("The installed rules are up to date", rules(probe, version));
    }
    report.check("POST works", post(probe));
    report.check("Wrong requests get the protocol's errors", errors(probe));
    report.check("It offers oai_dc", formats(probe));
    report.check("ListSets works", probe.expect(&[("verb", "ListSets")]));
    let page = report.check("ListRecords works", probe.expect(&[("verb", "ListRecords"), DC]));
    let Some(Answer { response: page, .. }) = page else { return true };
    if let Some(token) = &page.token {
        report.check("A resumptionToken leads on", next_page(probe, &page, token));
    }
    if let Some(record) = page.records.first() {
        report.check("GetRecord agrees with the list", get_record(probe, record));
        report.check("A harvest by date keeps to its dates", window(probe, record));
    }
    true
}

fn answer_to_identify<'a>(probe: &'a Probe) -> Result<&'a Answer, Problem> {
    let answer = probe.identify.as_ref().map_err(|trouble| causes::of_identify(probe, trouble))?;
    probe.judge(&probe.endpoint.url(IDENTIFY), answer)?;
    if answer.response.verb == "Identify" {
        return Ok(answer);
    }
    Err(match answer.response.refusal() {
        Some(error) => probe.violation(IDENTIFY, &format!("gave {error}"), "Identify fails."),
        None => Problem::new(
            format!("Identify gave the answer to {}", answer.response.verb),
            "This is a plain file, not an endpoint.",
            "it serves a bulk harvest only; an endpoint answers each request in its own way",
        ),
    })
}

fn own_address(probe: &Probe, identify: &Answer) -> Result<(), Problem> {
    let named = identify.response.identity.as_ref().map_or("", |identity| &identity.base_url);
    if named.parse().is_ok_and(|named: url::Url| named == probe.endpoint.base_url) {
        return Ok(());
    }
    let seen = format!("Identify tells harvesters to use {}", quote(named));
    let remedy = match probe.host() {
        Some(_) => format!(
            "if harvesters are to use {}, give it as `base_url` in oaigen.yaml; build and upload",
            probe.endpoint.base_url
        ),
        None => "use the address that it names, or have that corrected".to_owned(),
    };
    let problem = Problem::new(seen, WRONG_BASE_URL, remedy);
    // The settings have the right address, so the upload that corrects it may be on its way.
    Err(if probe.settings.is_some() { problem.temporary() } else { problem })
}

fn envelope(probe: &Probe, Answer { reply, response }: &Answer) -> Result<(), Problem> {
    let kind = reply.header("Content-Type").unwrap_or("nothing");
    if !kind.to_lowercase().starts_with("text/xml") {
        let outcome = format!("came as {}", quote(kind));
        return Err(probe.violation(IDENTIFY, &outcome, "The content type is not text/xml."));
    }
    let now = Datestamp::now();
    let Some(date) = response.date else {
        return Err(probe.violation(
            IDENTIFY,
            "has no readable responseDate",
            "Answers lack a date.",
        ));
    };
    if date.plus(MOST_DRIFT) < now || now.plus(MOST_DRIFT) < date {
        return Err(Problem::new(
            format!("responseDate is {date}, and it is {now} here"),
            "A clock is wrong, or answers come from a cache.",
            "set the clock of the server or of this computer, and keep the base URL out of caches",
        ));
    }
    Ok(())
}

fn rules(probe: &Probe, version: &str) -> Result<(), Problem> {
    let needed = probe.manifest.as_ref().map_or(RULES_VERSION, |site| site.rules);
    if version.trim().parse().is_ok_and(|version: u32| version >= needed) {
        return Ok(());
    }
    Err(Problem::new(
        format!("version {} is installed, and the site needs {needed}", quote(version)),
        "The installed rules or worker are outdated.",
        probe.host().map_or("install the files of hosting/ again", causes::install),
    ))
}

fn post(probe: &Probe) -> Result<(), Problem> {
    let answer = probe.endpoint.post(IDENTIFY);
    let response = answer.map_err(|trouble| causes::of_post(probe, &trouble.to_string()))?.response;
    match response.identity {
        Some(_) => Ok(()),
        None => Err(causes::of_post(probe, "the arguments in its body were not read")),
    }
}

fn errors(probe: &Probe) -> Result<(), Problem> {
    let unknown = ("identifier", "oai:verify.invalid:no-such-record");
    let requests: [(Arguments, &str); 3] = [
        (&[("verb", "NoSuchVerb")], "badVerb"),
        (&[("verb", "ListRecords")], "badArgument"),
        (&[("verb", "GetRecord"), DC, unknown], "idDoesNotExist"),
    ];
    for (arguments, code) in requests {
        if !probe.ask(arguments)?.response.has_error(code) {
            let cause = "Wrong requests do not get the protocol's errors.";
            return Err(probe.violation(arguments, &format!("did not give {code}"), cause));
        }
    }
    Ok(())
}

fn formats(probe: &Probe) -> Result<(), Problem> {
    let arguments = &[("verb", "ListMetadataFormats")];
    if probe.expect(arguments)?.response.prefixes.iter().any(|prefix| prefix == DC.1) {
        return Ok(());
    }
    Err(probe.violation(arguments, "does not list it", "oai_dc is not offered."))
}

fn next_page(probe: &Probe, first: &Response, token: &str) -> Result<(), Problem> {
    let arguments = &[("verb", "ListRecords"), ("resumptionToken", token)];
    let second = probe.expect(arguments)?.response;
    let start = |page: &Response| page.records.first().map(|record| record.identifier.clone());
    if start(first).is_some() && start(first) == start(&second) {
        return Err(probe.violation(
            arguments,
            "gave the first page again",
            "The list goes in a loop.",
        ));
    }
    Ok(())
}

fn get_record(probe: &Probe, listed: &Record) -> Result<(), Problem> {
    let arguments = &[("verb", "GetRecord"), DC, ("identifier", &listed.identifier)];
    let is_listed = |record: &Record| {
        (&record.identifier, &record.datestamp) == (&listed.identifier, &listed.datestamp)
    };
    if probe.expect(arguments)?.response.records.iter().any(is_listed) {
        return Ok(());
    }
    let cause = "GetRecord and ListRecords disagree.";
    Err(probe.violation(arguments, "gave another identifier or datestamp", cause).temporary())
}

fn window(probe: &Probe, listed: &Record) -> Result<(), Problem> {
    let day = listed.datestamp.get(..10).unwrap_or(&listed.datestamp);
    let arguments = &[("verb", "ListIdentifiers"), DC, ("from", day), ("until", day)];
    let found = probe.expect(arguments)?.response.records;
    let outcome = match found.iter().find(|record| !record.datestamp.starts_with(day)) {
        Some(stray) => format!("gave a record of {}", quote(&stray.datestamp)),
        None if found.is_empty() => format!("lacks {}", quote(&listed.identifier)),
        None => return Ok(()),
    };
    Err(probe.violation(arguments, &outcome, "Harvests by date get the wrong records."))
}
