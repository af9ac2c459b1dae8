//! Tells the likely cause from the way in which a request went wrong.

use url::Url;

use super::BRIEF;
use super::probe::{IDENTIFY, Probe};
use super::report::{Nature, Problem};
use crate::base::text::quote;
use crate::hosts::{self, Advice, RULES_HEADER, Sign};
use crate::model::Host;
use crate::remote::client::Trouble;
use crate::remote::http::NoReply;
use crate::remote::response::Unreadable;

pub const WRONG_BASE_URL: &str = "The base_url is wrong.";
pub const UPLOAD: &str = "upload all of public/, and wait until the host serves it";

/// Why Identify, the first request, got no response.
pub fn of_identify(probe: &Probe, trouble: &Trouble) -> Problem {
    let url = probe.endpoint.url(IDENTIFY);
    let seen = format!("{url}: {trouble}");
    if let Some(problem) = of_host(probe, trouble, &seen).or(shown_by_reply(probe, &url, trouble)) {
        return problem;
    }
    if is_unfinished(probe, trouble) {
        return half_done(seen);
    }
    if let Some(right) = better_base_url(probe) {
        let remedy = match probe.settings {
            Some(_) => format!(
                "the site's endpoint is {right}: make `base_url` in oaigen.yaml say so, or set the \
                 host up for the new address; then build and upload"
            ),
            None => format!("this site gives its base URL as {right}"),
        };
        return Problem::new(seen, WRONG_BASE_URL, remedy);
    }
    let Some(reply) = trouble.reply() else { return unreachable(seen) };
    match (&probe.manifest, probe.host()) {
        (Some(site), _) if site.base_url.is_none() && probe.settings.is_none() => {
            let advice = hosts::advice(site.host);
            Problem::new(seen, "This site cannot answer harvesters by itself.", advice.install)
        }
        _ if reply.is_busy() => failing(seen),
        (Some(_), Some(host)) => Problem::new(seen, "The rules are not installed.", install(host)),
        (None, Some(_)) if reply.is_absent() => not_uploaded(seen),
        _ => Problem::new(
            seen,
            "There is no OAI-PMH endpoint at this address.",
            "check the base URL, which often ends in /oai, /oai/request or /cgi/oai2",
        )
        .temporary(),
    }
}

/// Why an endpoint that answered Identify gave no response to another request.
pub fn of_later_request(probe: &Probe, url: &str, trouble: &Trouble) -> Problem {
    let seen = format!("{url}: {trouble}");
    shown_by_reply(probe, url, trouble).unwrap_or_else(|| match trouble {
        Trouble::NoReply(NoReply::Unreachable(_)) => unreachable(seen),
        Trouble::NoReply(NoReply::TooLarge(_)) => {
            Problem::new(seen, "An answer is too large to check.", "serve fewer records at once")
        }
        _ if probe.host().is_some() => half_done(seen),
        Trouble::NoReply(_) => unreachable(seen),
        Trouble::Status(reply) if reply.is_busy() => failing(seen),
        _ => Problem::new(seen, "A request gets no OAI-PMH answer.", probe.who_can_fix()),
    })
}

pub fn of_post(probe: &Probe, outcome: &str) -> Problem {
    let remedy = advice(probe).post_refused;
    let seen = format!("POST to {}: {outcome}", probe.endpoint.base_url);
    Problem::new(seen, "POST is refused, and some harvesters send nothing else.", remedy)
}

fn advice(probe: &Probe) -> &'static Advice {
    probe.host().map_or(&Advice::USUAL, hosts::advice)
}

/// A failure that is typical of this kind of host. A status or a server's name counts as a sign
/// only if the site's manifest was found, as any wrong address could give it too.
fn of_host(probe: &Probe, trouble: &Trouble, seen: &str) -> Option<Problem> {
    let reply =
        trouble.reply().filter(|reply| !reply.is_challenge() && !reply.contains("<!--#"))?;
    let shows = |sign: &Sign| match *sign {
        Sign::Text(text) => reply.contains(text),
        _ if probe.manifest.is_none() => false,
        Sign::Status(status) => reply.status == status,
        Sign::Server(name) => {
            let is_answer = [200, 500].contains(&reply.status);
            is_answer && reply.header("Server").is_some_and(|server| server.starts_with(name))
        }
    };
    let symptom = advice(probe).symptoms.iter().find(|symptom| shows(&symptom.sign))?;
    Some(Problem::new(seen.to_owned(), symptom.cause, symptom.remedy))
}

/// Why a plain file of the site gets status 500.
pub fn of_server_error(host: Host, seen: String) -> Problem {
    match hosts::advice(host).symptoms.iter().find(|symptom| symptom.sign == Sign::Status(500)) {
        Some(symptom) => Problem::new(seen, symptom.cause, symptom.remedy),
        None => failing(seen),
    }
}

/// The causes that show in the reply itself.
fn shown_by_reply(probe: &Probe, url: &str, trouble: &Trouble) -> Option<Problem> {
    let reply = trouble.reply()?;
    let place = reply.header("Location").filter(|_| (300..400).contains(&reply.status));
    if reply.is_challenge() {
        Some(challenge(format!("{url} gave {}, with a test for browsers", reply.status_line())))
    } else if reply.status == 401 {
        Some(password(format!("{url} gave {}", reply.status_line())))
    } else if let Some(place) = place {
        let target = probe.endpoint.base_url.join(place).map(String::from).unwrap_or_default();
        let target = quote(target.split('?').next().unwrap_or_default());
        Some(Problem::new(
            format!("{url} gave {}, to {target}", reply.status_line()),
            "The base URL redirects, which many harvesters cannot follow.",
            format!("take the redirect away or, if {target} is the endpoint, make that `base_url`"),
        ))
    } else {
        (reply.status == 200 && reply.contains("<!--#")).then(|| includes_off(probe, url))
    }
}

/// Whether the failure looks like an unfinished upload. Each kind of host fails in its own way
/// while files that its rules need are missing.
fn is_unfinished(probe: &Probe, trouble: &Trouble) -> bool {
    let has_rules = trouble.reply().is_some_and(|reply| reply.header(RULES_HEADER).is_some());
    match trouble {
        Trouble::NoReply(no_reply) => {
            matches!(no_reply, NoReply::Dropped) && probe.manifest.is_some()
        }
        Trouble::Unreadable(_, Unreadable::Broken(..)) => probe.host().is_some(),
        Trouble::Status(reply) if reply.status == 503 => {
            has_rules || probe.manifest.is_some() && reply.retry_after().is_some()
        }
        _ => has_rules,
    }
}

/// Where the site's endpoint is, if not at the address that was asked.
fn better_base_url(probe: &Probe) -> Option<String> {
    let site = probe.manifest.as_ref()?;
    let asked = &probe.endpoint.base_url;
    let named = site.base_url.as_deref().filter(|named| *named != asked.as_str());
    let Some(settings) = probe.settings else { return named.map(quote) };
    let candidates = named.and_then(|url| Url::parse(url).ok()).into_iter();
    let mut candidates = candidates
        .chain(settings.site.join(settings.host.usual_endpoint()).ok())
        .filter(|url| url != asked);
    candidates.find(|url| Probe::new(url, BRIEF, None).identify.is_ok()).map(String::from)
}

pub fn install(host: Host) -> &'static str {
    hosts::advice(host).install
}

pub fn includes_off(probe: &Probe, url: &str) -> Problem {
    let seen = format!("the answer to {url} holds a raw <!--#");
    Problem::new(seen, "Server-side includes are switched off.", advice(probe).includes_off)
}

pub fn challenge(seen: String) -> Problem {
    let remedy = "switch bot protection off for the base URL and the site's oaigen/ folder (on \
                  Cloudflare: Browser Integrity Check, and Bot Fight Mode for the whole domain)";
    Problem::new(seen, "A bot challenge keeps harvesters out.", remedy)
}

pub fn password(seen: String) -> Problem {
    let remedy = "open it to all (on Netlify: Project configuration, Visitor access)";
    Problem::new(seen, "The site asks for a password, which harvesters do not have.", remedy)
}

pub fn unreachable(seen: String) -> Problem {
    let remedy = "check the network, and the address (`site` and `base_url` in oaigen.yaml)";
    Problem {
        nature: Nature::Network,
        ..Problem::new(seen, "The server cannot be reached.", remedy)
    }
}

pub fn not_uploaded(seen: String) -> Problem {
    let remedy = format!("{UPLOAD}; if you have, `site` in oaigen.yaml is wrong");
    Problem::new(seen, "Nothing is published at the site yet.", remedy).temporary()
}

pub fn pages_off(seen: String) -> Problem {
    let remedy = format!(
        "{UPLOAD}, and switch Pages on in the repository, under Settings, Pages; if you have, \
         `site` in oaigen.yaml is wrong"
    );
    let cause = "Nothing is published at the site yet. GitHub Pages may be switched off.";
    Problem::new(seen, cause, remedy).temporary()
}

pub fn half_done(seen: String) -> Problem {
    Problem::new(seen, "The upload is only half done.", UPLOAD).temporary()
}

fn failing(seen: String) -> Problem {
    Problem::new(seen, "The server is busy or failing.", "try later, or read its error log")
        .temporary()
}
