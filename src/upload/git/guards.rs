//! The reasons not to push.

use indicatif::HumanBytes;
use url::Url;

use super::program::Git;
use super::tree::{self, CNAME, COMMITTER, Files, NO_JEKYLL};
use crate::base::source::MEGABYTE;
use crate::base::text::{count, first_lines};
use crate::model::Settings;
use crate::model::settings::{self, Branch};
use crate::upload::{BuiltSite, Failure};

/// GitHub refuses a push that holds a larger file.
const MOST_FILE_BYTES: u64 = 100 * MEGABYTE;

pub fn fits_github(site: &BuiltSite, branch: &Branch, settings: &Settings) -> Result<(), Failure> {
    let is_github =
        settings.host.serves_only_files() || place(&branch.repository).starts_with("github.com/");
    let large = site.files.iter().filter(|file| is_github && file.size > MOST_FILE_BYTES);
    let large: Vec<_> = large.map(|it| format!("{} ({})", it.name, HumanBytes(it.size))).collect();
    if large.is_empty() {
        return Ok(());
    }
    Err(Failure::Conflict(format!(
        "GitHub takes no file of more than 100 MiB, so nothing was pushed. Make these smaller, or \
         keep them elsewhere and give their addresses in `file`:{}",
        first_lines(large.iter())
    )))
}

/// The site's repository is usually public. So if the settings say that the archive's source is
/// private, the repository must not have the archive on any branch or in its history, and must not
/// be a remote of the archive's own repository.
pub fn holds_no_archive(
    git: &Git,
    branch: &Branch,
    has_other_branches: bool,
) -> Result<(), Failure> {
    let refuse = |cause: &str| {
        Err(Failure::Conflict(format!(
            "{} has `source_is_private: true`, but {} {cause}. Whoever can read that repository can \
             read the private notes and closed scans too, so give the site a repository of its own",
            settings::FILE,
            branch.repository
        )))
    };
    let remotes = git.read_archives_repository(&["remote", "--verbose"]).unwrap_or_default();
    let mut addresses = remotes.lines().filter_map(|it| it.split_once('\t')?.1.rsplit_once(' '));
    if addresses.any(|(address, _)| place(address) == place(&branch.repository)) {
        return refuse("is a remote of the archive's own git repository");
    }
    if has_other_branches {
        let but_own = format!("^refs/heads/{}", branch.name);
        let all = ["+refs/heads/*:refs/others/heads/*", "+refs/tags/*:refs/others/tags/*"];
        super::fetch(git, &[super::NO_FILES, all[0], all[1], &but_own])?;
        let anywhere = format!(":(top,glob)**/{}", settings::FILE);
        if !git.run(&["rev-list", "-1", "--all", "--full-history", "--", &anywhere])?.is_empty() {
            return refuse("holds an archive, or has one in its history");
        }
    }
    Ok(())
}

/// The server and path of a repository, which are the same by HTTPS and by SSH.
pub fn place(address: &str) -> String {
    let place = match Url::parse(address) {
        Ok(url) => format!("{}{}", url.host_str().unwrap_or_default(), url.path()),
        // As in git@github.com:owner/name, or a folder.
        Err(_) => address.rsplit('@').next().unwrap_or(address).replacen(':', "/", 1),
    };
    place.trim_end_matches('/').trim_end_matches(".git").to_lowercase()
}

/// Refuses a branch on which others have added or changed files since our last commit, as a push
/// would delete their work.
pub fn holds_no_other_work(
    git: &Git,
    branch: &Branch,
    tip: &str,
    files: &Files,
) -> Result<(), Failure> {
    let by_us = format!("--committer=<{COMMITTER}>");
    let ours = match git.run(&["rev-list", "-1", "--fixed-strings", &by_us, tip])?.trim() {
        "" => Files::new(),
        commit if commit == tip => return Ok(()),
        commit => tree::files_of(git, commit)?,
    };
    let changed = files.iter().filter(|(path, hash)| ours.get(*path) != Some(hash));
    let others = changed.map(|(path, _)| path).filter(|it| ![CNAME, NO_JEKYLL].contains(&&***it));
    let others: Vec<_> = others.map(|path| path.escape_debug().to_string()).collect();
    if others.is_empty() {
        return Ok(());
    }
    Err(Failure::Conflict(format!(
        "the branch {} holds other work, which a push would delete. Name another branch by ending \
         `upload` with #NAME, or move the work off this one (the site's own files go in static/). \
         oaigen did not push {}:{}",
        branch.name,
        count(others.len(), "file"),
        first_lines(others.iter())
    )))
}
