//! Reads the files of a commit, and makes the commit that holds the site.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::program::Git;
use crate::model::layout::PUBLIC;
use crate::upload::Failure;

/// The committer of our commits, by which they are told from other people's.
pub const COMMITTER: &str = "oaigen@oaigen.invalid";
/// The name of the new commit in the scratch repository.
pub const SITE: &str = "refs/heads/site";
/// GitHub commits this file when someone gives the site a domain of its own.
pub const CNAME: &str = "CNAME";
/// Without this file, GitHub would rework the site with Jekyll.
pub const NO_JEKYLL: &str = ".nojekyll";

/// The paths of a commit's files, each with git's hash of its content.
pub type Files = BTreeMap<String, String>;

pub fn files_of(git: &Git, commit: &str) -> Result<Files, Failure> {
    let file = |line: &str| {
        let (facts, path) = line.split_once('\t')?;
        Some((path.to_owned(), facts.rsplit(' ').next()?.to_owned()))
    };
    Ok(git.run(&["ls-tree", "-r", "-z", commit])?.split('\0').filter_map(file).collect())
}

/// The changes that turn the branch's files into the site's.
pub struct Changes<'a> {
    pub to_send: Vec<&'a str>,
    pub to_remove: Vec<&'a str>,
}

impl<'a> Changes<'a> {
    pub fn between(git: &Git, old: &'a Files, site: &[&'a str]) -> Result<Self, Failure> {
        let (known, mut to_send): (Vec<&str>, Vec<&str>) =
            site.iter().partition(|path| old.contains_key(**path));
        let hashes = git.feed(&["hash-object", "--no-filters", "--stdin-paths"], |input| {
            known
                .iter()
                .try_for_each(|path| writeln!(input, "{}", quoted(&format!("{PUBLIC}/{path}"))))
        })?;
        let changed = known.iter().zip(hashes.lines()).filter(|(path, hash)| old[**path] != *hash);
        to_send.extend(changed.map(|(path, _)| *path));
        let wanted: BTreeSet<_> = known.iter().copied().chain([CNAME, NO_JEKYLL]).collect();
        let to_remove = old.keys().map(String::as_str).filter(|path| !wanted.contains(path));
        Ok(Self { to_send, to_remove: to_remove.collect() })
    }

    /// Makes [`SITE`] a commit with no parents. `fast-import` takes the bytes as they are, whatever
    /// the user's git says of line ends or filters, and does not need the files that stay.
    pub fn commit(&self, git: &Git, public: &Path, tip: Option<&str>) -> Result<(), Failure> {
        let old_tree = tip.map(|tip| git.run(&["rev-parse", &format!("{tip}^{{tree}}")]));
        let old_tree = old_tree.transpose()?;
        let import = ["fast-import", "--quiet", "--done", "--force", "--big-file-threshold=1m"];
        git.feed(&import, |input| {
            let now = chrono::Utc::now().timestamp();
            writeln!(input, "commit {SITE}\ncommitter oaigen <{COMMITTER}> {now} +0000")?;
            writeln!(input, "data <<END\nPublish the site\nEND")?;
            if let Some(tree) = &old_tree {
                writeln!(input, "M 040000 {} \"\"", tree.trim())?;
            }
            writeln!(input, "M 100644 inline {NO_JEKYLL}\ndata 0")?;
            self.to_remove.iter().try_for_each(|path| writeln!(input, "D {}", quoted(path)))?;
            for path in &self.to_send {
                add(input, public, path)
                    .map_err(|error| io::Error::new(error.kind(), format!("{path}: {error}")))?;
            }
            writeln!(input, "\ndone")
        })?;
        Ok(())
    }
}

fn add(input: &mut dyn Write, public: &Path, path: &str) -> io::Result<()> {
    let file = File::open(public.join(path))?;
    let size = file.metadata()?.len();
    writeln!(input, "M 100644 inline {}\ndata {size}", quoted(path))?;
    if io::copy(&mut file.take(size), input)? < size {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    writeln!(input)
}

fn quoted(path: &str) -> String {
    format!("\"{}\"", path.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}
