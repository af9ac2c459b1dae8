//! The list of what builds have written to a folder, so that nothing else is ever touched.
//!
//! A line is `hash source size path`. While a build moves files into place, a path has a line for
//! its old file and one for its new.

use std::fmt::Write;
use std::io::ErrorKind;
use std::path::{Component, Path};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::{IoContext, Result};
use crate::base::folder;
use crate::model::layout::{ENDPOINT, HOSTING, PUBLIC};

pub const FILE: &str = ".oaigen-files";
const HEADING: &str = "# What oaigen wrote here. It replaces and removes nothing else.\n";

/// One state of a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// The hash of its bytes.
    pub hash: u64,
    /// The hash of what it was made from, which for a new file equals `hash`. It is 0 for an old
    /// file that is listed only until it has been replaced or removed.
    pub source: u64,
    pub size: u64,
}

#[derive(Default)]
pub struct Inventory {
    /// Sorted by path. A file that 0.1.0 wrote has no version.
    lines: Vec<(Box<str>, Option<Version>)>,
    /// When the list was written. A file that has not been touched since then needs no hashing.
    pub written: Option<SystemTime>,
}

impl Inventory {
    /// The list of `public/` or `hosting/`.
    pub fn read(root: &Path, name: &str) -> Result<Self> {
        let path = root.join(name).join(FILE);
        let text = read_text(&path)?;
        let Some(lines) = text.as_ref().and_then(|text| text.strip_prefix(HEADING)) else {
            return Self::written_by_0_1(root, name);
        };
        let written = path.metadata().and_then(|list| list.modified()).ok();
        Ok(Self::of(lines.lines().filter_map(parse), written))
    }

    fn of<'a>(
        lines: impl Iterator<Item = (&'a str, Option<Version>)>,
        written: Option<SystemTime>,
    ) -> Self {
        let inside = lines.filter(|(path, _)| is_inside(path));
        let mut lines: Vec<_> = inside.map(|(path, version)| (path.into(), version)).collect();
        lines.sort_unstable();
        lines.dedup();
        Self { lines, written }
    }

    pub fn lines(&self) -> impl ExactSizeIterator<Item = (&str, Option<Version>)> {
        self.lines.iter().map(|(path, version)| (&**path, *version))
    }

    /// The first of the lines that name the path.
    pub fn line_of(&self, path: &str) -> Option<usize> {
        let line = self.lines.partition_point(|(other, _)| &**other < path);
        (&*self.lines.get(line)?.0 == path).then_some(line)
    }

    /// The version on `line`, if it was made from `source` and its path has no second line. A
    /// second line means that a build was cut short, and the file may be in either state.
    pub fn made_from(&self, line: usize, source: u64) -> Option<Version> {
        let (path, version) = &self.lines[line];
        let is_only = self.lines.get(line + 1).is_none_or(|(next, _)| next != path);
        version.filter(|version| is_only && version.source == source)
    }

    /// Each state in which a build may have left the file. `None` means that the state is unknown.
    pub fn versions(&self, path: &str) -> impl Iterator<Item = Option<Version>> {
        let lines = self.line_of(path).map_or(&[][..], |line| &self.lines[line..]);
        lines.iter().map_while(move |(other, version)| (&**other == path).then_some(*version))
    }

    /// 0.1.0 kept one list of paths for both folders. It did not list the endpoint's files, which
    /// are therefore recognised by their names.
    fn written_by_0_1(root: &Path, name: &str) -> Result<Self> {
        let (public, list) = (root.join(PUBLIC), root.join(PUBLIC).join(FILE));
        let Some(text) = read_text(&list)? else {
            if name == HOSTING || !public.join(ENDPOINT).join("start").exists() {
                return Ok(Self::default());
            }
            let cause = "this hidden list is missing, so what was withdrawn could not be taken out of public/";
            let remedy = "delete the folder public/, and build again";
            return Err(Diagnostic::error(&list, Position::START, cause, remedy).into());
        };
        let listed = text.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix('/'));
        let folder = root.join(name);
        let programs = WalkDir::new(folder.join(ENDPOINT)).min_depth(2).into_iter().flatten();
        let programs = programs.map(|entry| folder::relative(&folder, entry.path()));
        let programs: Vec<_> = programs.filter(|path| is_program(path)).collect();
        let paths = listed.chain(programs.iter().map(String::as_str));
        Ok(Self::of(paths.map(|path| (path, None)), None))
    }
}

fn read_text(path: &Path) -> Result<Option<String>> {
    match std::fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        text => text.map(Some).when("read", path),
    }
}

fn parse(line: &str) -> Option<(&str, Option<Version>)> {
    let mut parts = line.splitn(4, ' ');
    let mut number = || u64::from_str_radix(parts.next()?, 16).ok();
    let version = Version { hash: number()?, source: number()?, size: number()? };
    Some((parts.next()?, Some(version)))
}

fn is_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The paths that a list from `public/` names, whichever release wrote it.
pub fn site_paths(text: &str) -> impl Iterator<Item = &str> {
    let written_by_0_1 = |line| str::strip_prefix(line, PUBLIC)?.strip_prefix('/');
    text.lines().filter_map(move |line| parse(line).map(|it| it.0).or(written_by_0_1(line)))
}

/// Whether this file below `oaigen/` is named as the endpoint's files are.
pub fn is_program(path: &str) -> bool {
    let is_hex = |text: &str, length| {
        text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let mut parts = path.split(['/', '.']).skip(1);
    parts.next().is_some_and(|folder| is_hex(folder, 1))
        && parts.next().is_some_and(|stem| is_hex(stem, 23))
}

pub fn to_text<'a>(files: impl Iterator<Item = (&'a str, Version)>) -> String {
    let mut files: Vec<_> = files.collect();
    files.sort_unstable();
    files.dedup();
    let mut text = String::with_capacity(HEADING.len() + 72 * files.len());
    text += HEADING;
    for (path, Version { hash, source, size }) in files {
        _ = writeln!(text, "{hash:x} {source:x} {size:x} {path}");
    }
    text
}
