//! What commands tell the keeper about a host.

use std::time::Duration;

pub struct Advice {
    /// What to do when a build has changed `hosting/`.
    pub after_build: Option<&'static str>,
    /// How long the host may take to serve an upload.
    pub usual_wait: Duration,
    /// The remedy when the files are there, and the endpoint is not.
    pub install: &'static str,
    /// What the site lacks if the settings give it no endpoint.
    pub without_endpoint: &'static str,
    /// The remedy when only POST fails.
    pub post_refused: &'static str,
    /// The remedy when the server sends its includes unprocessed to the harvester.
    pub includes_off: &'static str,
    /// Failures that are particular to this host. The first that matches is reported.
    pub symptoms: &'static [Symptom],
}

pub struct Symptom {
    pub sign: Sign,
    pub cause: &'static str,
    pub remedy: &'static str,
}

/// How to recognise a failure in a reply that is not an OAI-PMH response.
#[derive(PartialEq, Eq)]
pub enum Sign {
    Status(u16),
    Text(&'static str),
    /// The start of the `Server` header.
    Server(&'static str),
}

impl Advice {
    /// The advice for an unknown host, and the defaults for the known ones.
    pub const USUAL: Self = Self {
        after_build: None,
        usual_wait: Duration::from_secs(30),
        install: "upload all of public/",
        without_endpoint: "This site has no OAI-PMH endpoint.",
        post_refused: "let POST through to the base URL, in the server and in any firewall or proxy",
        includes_off: "make `host` in oaigen.yaml name the server that the site is on",
        symptoms: &[],
    };
}
