//! What a clone has that its repository lacks.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

use serde::Serialize;
use url::Url;

use super::{Git, THEIRS};
use crate::model::layout::{HOSTING, PUBLIC};
use crate::upload::Failure;
use crate::upload::git::guards::place;

/// What a push would send. Comparing two of these shows whether anything has changed in between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outgoing {
    /// The repository's address, without any password that was written into it.
    pub repository: String,
    /// What is not committed yet.
    pub files: Vec<ChangedFile>,
    /// The files of the commits that are not pushed yet.
    pub committed_earlier: BTreeSet<String>,
    unpushed_commits: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangedFile {
    pub path: String,
    pub action: Action,
    /// Git has it ready for the next commit, just as it is now.
    pub(super) is_staged: bool,
    size_and_time: Option<(u64, SystemTime)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Add,
    Change,
    Remove,
}

impl Outgoing {
    /// Reads the state of the clone, without writing anything or using the network.
    pub fn of(root: &Path) -> Result<Self, Failure> {
        Self::read(&Git::in_clone(root)?, root)
    }

    pub(super) fn read(git: &Git, root: &Path) -> Result<Self, Failure> {
        let repository = address(git)?;
        let status = git.run(&["status", "--porcelain", "-z", "-uall", "--no-renames"])?;
        let has_conflicts = !git.run(&["ls-files", "--unmerged"])?.is_empty();
        let is_on_branch = git.run(&["symbolic-ref", "--quiet", "HEAD"]).is_ok();
        if has_conflicts || !is_on_branch || super::commit_of(git, "MERGE_HEAD").is_some() {
            return Err(Failure::Conflict(
                "someone began a merge or other work with git in this folder, and has not \
                 finished it. Ask them to finish it: `git status` says how"
                    .to_owned(),
            ));
        }
        let files = status.split('\0').filter_map(|line| ChangedFile::parse(line, root)).collect();
        let but_theirs = format!("^{THEIRS}");
        let log = |options: &[&str]| {
            let unpushed = ["--ignore-missing", "HEAD", &but_theirs, "--"];
            git.run(&[&["log", "--no-show-signature"], options, &unpushed].concat())
        };
        let names = log(&["--format=", "--name-only", "--no-renames", "--cc", "--root", "-z"])?;
        let names = names.split('\0').filter(|name| !name.is_empty());
        let committed_earlier = names.map(str::to_owned).collect();
        Ok(Self { repository, files, committed_earlier, unpushed_commits: log(&["--format=%H"])? })
    }

    /// The page on which GitHub shows the workflow's runs, and takes answers to its questions.
    pub fn workflow_page(&self) -> Option<String> {
        let place = place(&self.repository);
        let is_github = place.starts_with("github.com/");
        is_github.then(|| format!("https://{place}/actions/workflows/publish.yml"))
    }
}

impl ChangedFile {
    /// A line of `git status --porcelain`: a letter for the index, one for the folder, and the path.
    fn parse(line: &str, root: &Path) -> Option<Self> {
        let (letters, path) = line.split_at_checked(3)?;
        let action = match letters.as_bytes() {
            [b'?', ..] if is_never_committed(path) => return None,
            [b'D', ..] | [_, b'D', _] => Action::Remove,
            [b'?' | b'A', ..] => Action::Add,
            _ => Action::Change,
        };
        let (is_staged, size_and_time) = (letters.ends_with("  "), size_and_time(root, path));
        Some(Self { path: path.to_owned(), action, is_staged, size_and_time })
    }

    pub(super) fn is_as_listed(&self, root: &Path) -> bool {
        self.size_and_time == size_and_time(root, &self.path)
    }
}

/// Built files and caches are never committed, whatever the archive's `.gitignore` says. Nor is a
/// nested repository, which git lists with a `/` at its end.
fn is_never_committed(path: &str) -> bool {
    let is_built = path.split_once('/').is_some_and(|(top, _)| [PUBLIC, HOSTING].contains(&top));
    is_built || path.ends_with('/') || path.split('/').any(|name| name.starts_with(".oaigen-"))
}

fn size_and_time(root: &Path, path: &str) -> Option<(u64, SystemTime)> {
    let file = root.join(path).symlink_metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

fn address(git: &Git) -> Result<String, Failure> {
    let address = git.run(&["remote", "get-url", "--push", "origin"]).map_err(|failure| {
        Failure::Refused(format!(
            "git cannot tell which repository on GitHub this folder belongs to. Make the folder \
             with `git clone`, as \"Publish from GitHub\" in the manual describes. {failure}"
        ))
    })?;
    let Ok(mut url) = Url::parse(address.trim()) else { return Ok(address.trim().to_owned()) };
    _ = url.set_password(None);
    _ = url.set_username("");
    Ok(url.into())
}
