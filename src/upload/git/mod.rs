//! A branch of a git repository, such as the one that GitHub Pages serves.
//!
//! Each push replaces the branch with one commit that has no parents, so the branch keeps nothing
//! that was taken down. Of the old commit only the list of files and the ledger are downloaded.

pub mod clone;
mod guards;
mod program;
mod tree;
mod trouble;

use std::collections::BTreeSet;

use url::Url;

use self::program::Git;
use self::tree::{Changes, Files, SITE};
use super::sftp::fingerprint_in;
use super::{BuiltSite, Context, Credentials, Failure, Progress, Uploaded, newer};
use crate::model::settings::Branch;

/// The name of the fetched branch in the scratch repository.
const TIP: &str = "refs/heads/published";
/// Fetches commits and their lists of files, without the files themselves.
const NO_FILES: &str = "--filter=blob:none";
/// GitHub adds a commit each time the site's domain is changed. This depth is enough to find our
/// last commit below those.
const DEPTH: &str = "--depth=30";

pub struct Repository {
    git: Git,
    branch: Branch,
    /// The branch's commit, if the branch exists.
    tip: Option<String>,
    files: Files,
    /// The text of the ledger on the branch.
    ledger: Option<String>,
}

impl Repository {
    /// Signs in, and fails if the branch is no place for this site.
    pub fn open(branch: &Branch, context: Context) -> Result<Self, Failure> {
        match Self::open_fetching(NO_FILES, branch, context) {
            // With git's older protocol, a server may refuse to send the ledger by itself. All
            // files are then fetched.
            Err(failure) if failure.to_string().contains("unadvertised object") => {
                Self::open_fetching("--no-filter", branch, context)
            }
            outcome => outcome,
        }
    }

    fn open_fetching(filter: &str, branch: &Branch, context: Context) -> Result<Self, Failure> {
        let mut git = Git::new(&branch.repository, context.root)?;
        sign_in(&mut git, &branch.repository, context.credentials)?;
        let own = format!("refs/heads/{}", branch.name);
        let listed = git.run(&["ls-remote", "--heads", "--tags", "--refs", "origin"])?;
        let names: Vec<_> = listed.lines().filter_map(|line| line.split('\t').nth(1)).collect();
        if context.settings.source_is_private {
            guards::holds_no_archive(&git, branch, names.iter().any(|it| *it != own))?;
        }
        let mut repository =
            Self { git, branch: branch.clone(), tip: None, files: Files::new(), ledger: None };
        if names.contains(&own.as_str()) {
            let git = &repository.git;
            fetch(git, &[filter, DEPTH, &format!("+{own}:{TIP}")])?;
            let tip = git.run(&["rev-parse", TIP])?.trim().to_owned();
            repository.files = tree::files_of(git, &tip)?;
            guards::holds_no_other_work(git, branch, &tip, &repository.files)?;
            let ledger = repository.files.get(crate::ledger::COPY);
            repository.ledger =
                ledger.map(|hash| git.run(&["cat-file", "blob", hash])).transpose()?;
            git.cut_history_at(&tip)?;
            repository.tip = Some(tip);
        }
        Ok(repository)
    }

    pub fn push(&self, site: &BuiltSite, context: Context) -> Result<Uploaded, Failure> {
        let Self { git, branch, tip, files, ledger } = self;
        guards::fits_github(site, branch, context.settings)?;
        if let Some(ledger) = ledger {
            newer::refuse_to_replace(ledger.as_bytes(), site)?;
        }
        let names: Vec<_> = site.files.iter().map(|file| file.name.as_str()).collect();
        let changes = Changes::between(git, files, &names)?;
        let to_send: BTreeSet<_> = changes.to_send.iter().copied().collect();
        let sent = site.files.iter().filter(|file| to_send.contains(file.name.as_str()));
        let uploaded = Uploaded {
            files: names.len(),
            files_sent: to_send.len(),
            bytes_sent: sent.map(|file| file.size).sum(),
            files_deleted: changes.to_remove.len(),
            to_switch_on: (ledger.is_none() && context.settings.host.serves_only_files())
                .then(|| how_to_switch_on(branch)),
        };
        if to_send.is_empty() && changes.to_remove.is_empty() {
            return Ok(uploaded);
        }
        let (bytes, mut reported) = (uploaded.bytes_sent, 0);
        (context.report)(Progress::Sending { files: to_send.len(), bytes });
        changes.commit(git, &site.folder, tip.as_deref())?;
        // With the lease, the server takes the push only if the branch is still as we found it.
        let target = format!("refs/heads/{}", branch.name);
        let lease = format!("--force-with-lease={target}:{}", tip.as_deref().unwrap_or_default());
        git.watch(
            &["push", "--progress", &lease, "origin", &format!("{SITE}:{target}")],
            |line| {
                let so_far = (bytes * percent_written(line).unwrap_or(0) / 100).max(reported);
                (context.report)(Progress::Sent(so_far - reported));
                reported = so_far;
            },
        )?;
        Ok(uploaded)
    }
}

/// Uses the token if there is one, else the user's own sign-in, and asks only if that fails.
fn sign_in(git: &mut Git, repository: &str, credentials: &Credentials) -> Result<(), Failure> {
    // Without a terminal, ssh gets an empty answer to any question, which it takes as a no.
    git.answer_for_ssh = (!credentials.has_terminal()).then(String::new);
    // Anyone may read a public repository, so only a push shows whether we are signed in. This
    // one changes nothing.
    let try_push = |git: &Git| git.run(&["push", "--dry-run", "origin", ":refs/oaigen/sign-in"]);
    let address = Url::parse(repository).ok().filter(|url| url.scheme() == "https");
    let Some(server) = address.map(|url| url.origin().ascii_serialization()) else {
        let Err(failure) = try_push(git) else { return Ok(()) };
        // If ssh is answered with a fingerprint, it trusts the server only if its key matches.
        git.answer_for_ssh = Some(trusted_key(&failure, repository, credentials).ok_or(failure)?);
        return try_push(git).map(drop);
    };
    let token = match credentials.known() {
        Some(token) => token,
        None => match try_push(git) {
            Err(refusal @ Failure::SignIn(_)) => {
                let prompt = format!("Access token for {repository}");
                credentials.get_or_ask(&prompt).ok_or(refusal)?
            }
            outcome => return outcome.map(drop),
        },
    };
    if token.expose().contains(char::is_control) {
        let cause = "a git+https:// address needs an access token, which is a single line";
        return Err(Failure::SignIn(cause.to_owned()));
    }
    git.use_token(&server, token);
    try_push(git).map(drop)
}

/// The fingerprint of a server that ssh has asked about, if the keeper trusts it.
fn trusted_key(failure: &Failure, repository: &str, credentials: &Credentials) -> Option<String> {
    let (said, place) = (failure.to_string(), guards::place(repository));
    let (_, question) = said.split_once("The authenticity of host")?;
    let (host, fingerprint) = (place.split('/').next()?, fingerprint_in(question)?);
    credentials.trusts(host, fingerprint).then(|| fingerprint.to_owned())
}

fn fetch(git: &Git, arguments: &[&str]) -> Result<(), Failure> {
    let fetch = ["fetch", "--quiet", "--no-tags", "origin"];
    git.run(&[&fetch, arguments].concat()).map(drop)
}

fn percent_written(line: &str) -> Option<u64> {
    line.strip_prefix("Writing objects:")?.split_once('%')?.0.trim().parse().ok()
}

fn how_to_switch_on(branch: &Branch) -> String {
    format!(
        "This was the first push. To switch GitHub Pages on, open the repository on GitHub, then \
         Settings, Pages. Under Source choose \"Deploy from a branch\", choose {} and / (root), \
         and then Save.",
        branch.name
    )
}
