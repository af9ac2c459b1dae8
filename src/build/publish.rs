//! Builds, uploads and verifies, and does it again if the upload was late.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use super::{Answer, Built, Options, Outcome, Question, Seen};
use crate::base::error::{Error, Result};
use crate::hosts;
use crate::model::Settings;
use crate::remote::Asking;
use crate::remote::verify::{self, Conclusion, Verification};
use crate::upload::{self, Context, Credentials, Progress, Secret, Uploaded};

/// A late upload is stamped again and repeated. If three rounds are all late, the host is slower
/// than `publish_delay`, and more rounds would not help.
const MOST_ROUNDS: usize = 3;
/// If GitHub Pages has not been switched on yet, waiting longer for the site would not help.
const WAIT_IF_SWITCHED_OFF: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub answers: &'a [Answer],
    /// Whether the caller can put this question to the keeper. See [`super::run_unless`].
    pub is_wanted: &'a dyn Fn(&Question) -> bool,
    /// See [`Options::seen`]. It applies to every round.
    pub seen: Option<&'a Seen>,
    /// How long to wait for the host to serve the upload. `None` means the host's usual time.
    pub wait: Option<Duration>,
    pub uploader: Uploader<'a>,
    pub report: &'a (dyn Fn(Event) + Sync),
}

#[derive(Clone, Copy)]
pub enum Uploader<'a> {
    /// oaigen sends the site to the place that the settings or the environment name.
    Own(&'a Credentials<'a>),
    /// The caller sends `public/`.
    Other(&'a dyn Fn() -> Result<()>),
}

pub enum Event<'a> {
    Built(&'a Built),
    Uploading(Progress<'a>),
    Uploaded(&'a Uploaded),
    /// Why the site is going to be tested again.
    Waiting(&'a str),
    /// The upload was late, and another round starts.
    Late(&'a Verification),
}

pub struct Published {
    /// The result of the last round.
    pub verification: Verification,
    /// The site is not served yet, and the upload has said how to switch the host on.
    pub is_switched_off: bool,
}

/// What to expect of the host after an upload.
struct Outlook {
    usual_wait: Duration,
    may_be_off: bool,
}

impl Published {
    /// Fails unless the site is live and sound.
    pub fn conclude(self) -> Result<()> {
        if self.is_switched_off {
            return Err(Error::Failed(
                "the site is uploaded, but not online yet: switch GitHub Pages on, and run \
                 `oaigen publish` again"
                    .to_owned(),
            ));
        }
        if self.verification.conclusion() != Conclusion::Late {
            return self.verification.conclude();
        }
        Err(Error::Failed(format!(
            "the upload was late {MOST_ROUNDS} times, so harvesters may miss these changes: make \
             `publish_delay` in oaigen.yaml longer than an upload takes, and publish again"
        )))
    }
}

pub fn run(root: &Path, mut request: Request) -> Result<Outcome<Published>> {
    let (report, mut round) = (request.report, 1);
    loop {
        let Outlook { usual_wait, may_be_off } = match build_and_upload(root, request)? {
            Outcome::Done(outlook) => outlook,
            Outcome::Asks(questions, prepared) => return Ok(Outcome::Asks(questions, prepared)),
        };
        let wait =
            request.wait.unwrap_or(if may_be_off { WAIT_IF_SWITCHED_OFF } else { usual_wait });
        let verification = verify::archive(root, wait, |cause| report(Event::Waiting(cause)))?;
        if verification.conclusion() != Conclusion::Late || round == MOST_ROUNDS {
            let is_switched_off = may_be_off && verification.temporary_cause().is_some();
            return Ok(Outcome::Done(Published { verification, is_switched_off }));
        }
        report(Event::Late(&verification));
        // The keeper's answers were about the first build, and must not confirm anything in a later
        // one.
        request = Request { answers: &[], is_wanted: &|_| false, ..request };
        round += 1;
    }
}

fn build_and_upload(root: &Path, request: Request) -> Result<Outcome<Outlook>> {
    let credentials = match request.uploader {
        Uploader::Own(credentials) => credentials,
        Uploader::Other(upload) => {
            let outcome = build(root, request)?;
            if let Outcome::Done(_) = outcome {
                upload()?;
            }
            return Ok(outcome);
        }
    };
    let settings = match Settings::load(root) {
        Ok(settings) => settings,
        // A build reports the same faults, together with those of the items.
        Err(faults) => return Err(build(root, request).err().unwrap_or(faults)),
    };
    let (destination, report) = (upload::destination(&settings)?, request.report);
    // Connecting takes a while, so it is done during the build. The keeper is asked for a password
    // only afterwards, as the build may have questions of its own.
    let is_built = OnceLock::new();
    let ask = |prompt: &str| -> Option<Secret> {
        if *is_built.wait() { credentials.get_or_ask(prompt) } else { None }
    };
    let trusts = |host: &str, key: &str| *is_built.wait() && credentials.trusts(host, key);
    let mut after_build = Credentials::new(credentials.known(), &ask);
    if !credentials.has_terminal() {
        after_build = after_build.without_terminal(&trusts);
    }
    let context = Context {
        root,
        settings: &settings,
        credentials: &after_build,
        report: &|progress| report(Event::Uploading(progress)),
    };
    let (mut outcome, connection) = std::thread::scope(|scope| {
        let connecting = scope.spawn(|| upload::connect(&destination, context));
        let outcome = build(root, request);
        _ = is_built.set(matches!(outcome, Ok(Outcome::Done(_))));
        (outcome, connecting.join().ok())
    });
    if let Ok(Outcome::Done(outlook)) = &mut outcome {
        let uploaded = upload::run(&destination, connection, context)?;
        outlook.may_be_off = uploaded.to_switch_on.is_some();
        report(Event::Uploaded(&uploaded));
    }
    outcome
}

fn build(root: &Path, request: Request) -> Result<Outcome<Outlook>> {
    let (answers, asking) = (request.answers, Some(Asking::Insistently));
    let options = Options { at: None, answers, asking, will_be_verified: true, seen: request.seen };
    Ok(super::run_unless(root, options, request.is_wanted)?.map(|built| {
        (request.report)(Event::Built(&built));
        let usual_wait = hosts::advice(built.publication.settings().host).usual_wait;
        Outlook { usual_wait, may_be_off: false }
    }))
}
