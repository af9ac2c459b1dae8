//! Asks an endpoint as a strict harvester would: no redirects, and only well-formed answers.

use url::Url;

use super::causes;
use super::report::Problem;
use crate::hosts::{Manifest, RULES_HEADER};
use crate::model::{Host, Settings};
use crate::remote::client::{Answer, Arguments, Endpoint, Trouble};
use crate::remote::http::{Client, Patience};

pub const IDENTIFY: Arguments = &[("verb", "Identify")];

pub struct Probe<'a> {
    pub endpoint: Endpoint,
    /// The settings, if the endpoint is that of the archive at hand.
    pub settings: Option<&'a Settings>,
    /// What the site behind the endpoint says of itself, if oaigen built it.
    pub manifest: Option<Manifest>,
    /// The answer to Identify, which is the first request.
    pub identify: Result<Answer, Trouble>,
}

impl<'a> Probe<'a> {
    pub fn new(base_url: &Url, patience: Patience, settings: Option<&'a Settings>) -> Self {
        let endpoint =
            Endpoint { base_url: base_url.clone(), client: Client::new(patience, false) };
        Self { identify: endpoint.get(IDENTIFY), endpoint, settings, manifest: None }
    }

    /// Whether it is worth looking for the manifest of an oaigen site nearby. An endpoint that
    /// works and is not oaigen's should get no extra requests.
    pub fn may_be_oaigen(&self) -> bool {
        match &self.identify {
            Ok(answer) => answer.reply.header(RULES_HEADER).is_some(),
            Err(trouble) => trouble.reply().is_some(),
        }
    }

    /// The addresses at which the site may be: one level up, if the base URL is `<site>oai`, or the
    /// base URL itself, if the site's address was given by mistake.
    pub fn sites_nearby(&self) -> impl Iterator<Item = Url> + use<> {
        let url = &self.endpoint.base_url;
        let below = Url::parse(&format!("{url}/")).ok().filter(|_| !url.path().ends_with('/'));
        url.join("./").ok().into_iter().chain(below)
    }

    pub fn host(&self) -> Option<Host> {
        self.settings.map(|settings| settings.host).or(self.manifest.as_ref().map(|site| site.host))
    }

    /// Sends a request, and requires a well-formed response. That may be an OAI-PMH error.
    pub fn ask(&self, arguments: Arguments) -> Result<Answer, Problem> {
        let url = self.endpoint.url(arguments);
        let answer = self.endpoint.get(arguments);
        let answer = answer.map_err(|trouble| causes::of_later_request(self, &url, &trouble))?;
        self.judge(&url, &answer).map(|()| answer)
    }

    /// Like [`Self::ask`], but refuses any OAI-PMH error except that a list is empty.
    pub fn expect(&self, arguments: Arguments) -> Result<Answer, Problem> {
        let answer = self.ask(arguments)?;
        let (response, verb) = (&answer.response, arguments[0].1);
        let is_other_verb = response.errors.is_empty() && response.verb != verb;
        let other = is_other_verb.then(|| format!("the answer to {}", response.verb));
        match response.refusal().or(other) {
            Some(got) => {
                Err(self.violation(arguments, &format!("gave {got}"), &format!("{verb} fails.")))
            }
            None => Ok(answer),
        }
    }

    pub fn judge(&self, url: &str, answer: &Answer) -> Result<(), Problem> {
        if self.host().is_some() && answer.reply.contains("<!--#") {
            return Err(causes::includes_off(self, url));
        }
        answer.response.flaw.map_or(Ok(()), |flaw| {
            let seen = format!("the answer to {url} holds {flaw}");
            Err(Problem::new(seen, "The XML is not well-formed.", self.who_can_fix()))
        })
    }

    /// The problem to report for an answer that OAI-PMH does not allow.
    pub fn violation(&self, arguments: Arguments, outcome: &str, cause: &str) -> Problem {
        Problem::new(
            format!("{} {outcome}", self.endpoint.url(arguments)),
            cause,
            self.who_can_fix(),
        )
    }

    pub fn who_can_fix(&self) -> &'static str {
        match self.host() {
            Some(_) => "upload all of public/ again, and let nothing rewrite or cache the answers",
            None => "tell whoever runs the repository",
        }
    }
}
