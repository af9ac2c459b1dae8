//! An archive whose folder is a git clone, and is published by a workflow on GitHub. To publish it
//! from here is to commit and push.

mod outgoing;

use std::path::Path;

pub use self::outgoing::{Action, ChangedFile, Outgoing};
use super::program::Git;
use crate::base::error::{Error, Result};
use crate::base::lock::Lock;
use crate::base::text::first_lines;
use crate::upload::{Credentials, Failure};

const WORKFLOW: &str = ".github/workflows/publish.yml";
/// The only branch that the workflow publishes, as it was last fetched.
const THEIRS: &str = "refs/remotes/origin/main";
/// The workflow may push its ledger between our fetch and our push.
const MOST_PUSHES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pushed {
    Sent,
    /// There was nothing to send. The clone now has all that the repository has.
    Nothing,
    /// The clone is no longer as it was listed, so nothing was committed.
    Stale,
}

pub fn is_published_by_workflow(root: &Path) -> bool {
    root.join(".git").exists() && root.join(WORKFLOW).is_file()
}

/// Commits exactly the changes that the keeper was shown, merges what is new in the repository, and
/// pushes.
pub fn push(root: &Path, listed: &Outgoing, credentials: &Credentials) -> Result<Pushed> {
    let mut git = Git::in_clone(root)?;
    if git.run(&["config", "user.email"]).is_err() {
        git.settings.extend(
            ["user.name=oaigen editor", "user.email=editor@oaigen.invalid"].map(String::from),
        );
    }
    super::sign_in(&mut git, &listed.repository, credentials).map_err(in_plain_words)?;
    // Fetch before comparing. If someone has removed commits from the repository, ours now count as
    // unpushed, and the keeper must see them before they are sent again.
    fetch(&git)?;
    if !commit(&git, root, listed)? {
        return Ok(Pushed::Stale);
    }
    let mut pushes = 0;
    loop {
        let Some(ours) =
            merge(&git, root)?.filter(|it| Some(it) != commit_of(&git, THEIRS).as_ref())
        else {
            return Ok(Pushed::Nothing);
        };
        pushes += 1;
        match git.run(&["push", "--quiet", "origin", &format!("{ours}:refs/heads/main")]) {
            Ok(_) => return Ok(Pushed::Sent),
            Err(Failure::Interrupted(_)) if pushes < MOST_PUSHES => fetch(&git)?,
            Err(failure) => return Err(in_plain_words(failure)),
        }
    }
}

fn fetch(git: &Git) -> Result<()> {
    super::fetch(git, &["+refs/heads/*:refs/remotes/origin/*"]).map_err(in_plain_words)
}

/// Returns false if the clone is no longer as it was listed.
fn commit(git: &Git, root: &Path, listed: &Outgoing) -> Result<bool> {
    let _lock = Lock::acquire(root)?;
    if Outgoing::read(git, root)? != *listed {
        return Ok(false);
    }
    git.feed(&["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], |input| {
        let mut unstaged = listed.files.iter().filter(|file| !file.is_staged);
        unstaged.try_for_each(|file| write!(input, "{}\0", file.path))
    })?;
    // Adding large scans takes a while, and another program may have changed a file meanwhile.
    if !listed.files.iter().all(|file| file.is_as_listed(root)) {
        return Ok(false);
    }
    if git.run(&["diff", "--cached", "--quiet"]).is_err() {
        git.run(&["commit", "--quiet", "--no-verify", "--message", "Update the archive"])?;
    }
    Ok(true)
}

/// Returns the commit to push. After a conflict the folder is as it was before.
fn merge(git: &Git, root: &Path) -> Result<Option<String>> {
    let _lock = Lock::acquire(root)?;
    let options = ["--quiet", "--ff", "--no-edit", "--no-verify", "--no-overwrite-ignore"];
    if commit_of(git, THEIRS).is_some()
        && let Err(failure) = git.run(&[&["merge"], &options[..], &[THEIRS]].concat())
    {
        let conflicts = git.run(&["diff", "--name-only", "-z", "--diff-filter=U"])?;
        let conflicts: Vec<_> = conflicts.split_terminator('\0').collect();
        if conflicts.is_empty() {
            return Err(failure.into());
        }
        git.run(&["merge", "--abort"])?;
        return Err(Error::Failed(format!(
            "someone has changed the same lines on GitHub, so nothing was sent. Your changes are \
             kept here, and theirs are kept there. Make these files say the same here as on \
             GitHub and publish again, or ask someone who knows git to run `git pull`:{}",
            first_lines(conflicts.iter())
        )));
    }
    Ok(commit_of(git, "HEAD"))
}

fn commit_of(git: &Git, name: &str) -> Option<String> {
    let commit = git.run(&["rev-parse", "--quiet", "--verify", name]).ok()?;
    Some(commit.trim().to_owned())
}

/// The usual message is about the setting `upload`, which a clone does not use.
fn in_plain_words(failure: Failure) -> Error {
    match failure {
        Failure::SignIn(_) => Error::Outside(
            "GitHub did not let you in, or you may not write to this repository. It needs an \
             access token or an SSH key, and does not take your account's password"
                .to_owned(),
        ),
        other => other.into(),
    }
}
