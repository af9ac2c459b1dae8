//! Warns of the files that cannot be published or shown as their items ask.

mod held;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use foldhash::HashSet;

use super::facts::Facts;
use super::failure::Failure;
use super::form::{self, HeldBack, Role};
use super::format::FileFormat;
use super::survey::{self, Survey};
use super::text::Markup;
use crate::archive::PublicArchive;
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::text::count;
use crate::model::{Settings, settings};

/// Disks allow 255 bytes in a name, and a copy's name is the master's with `.jpg` added.
const LONGEST_NAME: usize = 251;

pub fn of(archive: &PublicArchive, survey: &Survey) -> Vec<Diagnostic> {
    let mut notices = Notices::new(&archive.settings);
    // A file that many items name gets only one notice.
    let mut seen = HashSet::default();
    for item in &archive.items {
        for (asset, local, role) in survey::local_files(item) {
            if !seen.insert((&local.path, role)) {
                continue;
            }
            let value = item.values.get(asset.value);
            let (path, at) = value
                .map_or((&*item.path, Position::START), |value| (item.path_of(value), value.at));
            let (name, facts) = (&*local.path, survey.facts(&local.source));
            let has_own_thumbnail = item.thumbnail().is_some();
            notices.of_file(&NamedFile { name, role, facts, path, at, has_own_thumbnail });
        }
    }
    for (name, path) in &archive.static_files {
        let (facts, at) = (survey.facts(survey::relative_to(&archive.root, path)), Position::START);
        notices.of_file(&NamedFile {
            name,
            role: Role::Static,
            facts,
            path,
            at,
            has_own_thumbnail: false,
        });
    }
    let of_masters = notices.of_masters(&archive.root.join(settings::FILE));
    let alike = notices.alike.into_values().map(|(mut first, more)| {
        if more > 0 {
            first.cause += &format!("; the same goes for {}", count(more, "more file"));
        }
        first
    });
    notices.found.into_iter().chain(alike).chain(of_masters).collect()
}

/// What a build would say of this one file.
pub fn of_one(name: &str, role: Role, facts: &Facts, settings: &Settings) -> Option<Diagnostic> {
    let (mut notices, path) = (Notices::new(settings), Path::new(name));
    notices.of_file(&NamedFile {
        name,
        role,
        facts,
        path,
        at: Position::START,
        has_own_thumbnail: false,
    });
    notices.found.pop().or_else(|| Some(notices.alike.pop_first()?.1.0))
}

/// A file, and the place that names it.
struct NamedFile<'a> {
    name: &'a str,
    role: Role,
    facts: &'a Facts,
    path: &'a Path,
    at: Position,
    has_own_thumbnail: bool,
}

impl NamedFile<'_> {
    fn warning(&self, cause: String, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(self.path, self.at, cause, remedy)
    }

    fn ending(&self) -> Option<String> {
        Some(Path::new(self.name).extension()?.to_str()?.to_lowercase())
    }
}

struct Notices<'a> {
    settings: &'a Settings,
    found: Vec<Diagnostic>,
    /// Files with the same problem share one notice. This has the first notice for each problem,
    /// and how many more files it stands for.
    alike: BTreeMap<String, (Diagnostic, usize)>,
    /// The endings of the pictures that `originals` does not list.
    masters: BTreeSet<String>,
}

impl<'a> Notices<'a> {
    fn new(settings: &'a Settings) -> Self {
        Self { settings, found: Vec::new(), alike: BTreeMap::new(), masters: BTreeSet::new() }
    }

    fn add_alike(&mut self, kind: String, notice: Diagnostic) {
        self.alike.entry(kind).and_modify(|(_, more)| *more += 1).or_insert((notice, 0));
    }

    fn of_file(&mut self, file: &NamedFile) {
        let NamedFile { name, role, facts, path, at, .. } = *file;
        if facts.format == FileFormat::LfsPointer {
            let cause = format!("{name} is a Git LFS pointer, not the file itself");
            let remedy = "install Git LFS and run `git lfs pull`; in a workflow of your own, give the checkout step `lfs: true`";
            return self.found.push(Diagnostic::error(path, at, cause, remedy));
        }
        let has_copies = self.settings.pictures && !facts.pages().is_empty();
        if has_copies && name.rsplit('/').next().is_some_and(|name| name.len() > LONGEST_NAME) {
            let cause = "this file's name is too long for the pictures that are made of it";
            return self.found.push(Diagnostic::error(path, at, cause, "give it a shorter name"));
        }
        match form::of(name, role, facts, self.settings) {
            Err(HeldBack::Flaw(flaw)) => self.of_flaw(file, flaw),
            _ if role == Role::Thumbnail && has_copies => {}
            Err(HeldBack::Location(location)) => self.found.push(held::of_location(file, location)),
            Err(HeldBack::UnlistedKind) => self.of_unlisted(file),
            Err(HeldBack::Master) => {
                self.masters.extend(file.ending());
                self.of_failure(file, true);
            }
            Ok(_) if role == Role::Static => {}
            Ok(_) if facts.is_not_unicode && Markup::of(form::named_type(name)).is_some() => {
                let cause = format!(
                    "{name} is not UTF-8, so its text is not shown, and not all of it is found"
                );
                let remedy = "save it again, and choose UTF-8 as the encoding";
                self.add_alike(remedy.to_owned(), file.warning(cause, remedy));
            }
            Ok(_) => self.of_failure(file, false),
        }
    }

    /// Warns if no picture could be made of a file that should have one. `is_left_out` says that
    /// the file itself is not published either.
    fn of_failure(&mut self, file: &NamedFile, is_left_out: bool) {
        let NamedFile { name, role, facts, .. } = *file;
        let named = form::named_type(name);
        let is_expected = is_left_out || role != Role::Transcript && form::promises_pages(named);
        let Some(failure) = facts.failure().filter(|_| is_expected && self.settings.pictures)
        else {
            return;
        };
        // A file that we cannot decode is called damaged only if its name promises a format that we
        // do read. Otherwise it is most likely a whole file in another format.
        let failure = match (facts.format, file.ending()) {
            (FileFormat::Heif, _) => &Failure::Unsupported("in the format HEIC".into()),
            (_, Some(ending))
                if named.and_then(FileFormat::with_media_type).is_none()
                    && *failure == Failure::Damaged =>
            {
                &Failure::Unsupported(format!("in the format {}", ending.to_uppercase()))
            }
            // Browsers often save an AVIF picture, which starts like an MP4, as `.jpg`.
            (FileFormat::Mp4 | FileFormat::Recording, _) => {
                &Failure::Unsupported("not in the format that its name says".into())
            }
            _ => failure,
        };
        let is_unsupported = matches!(failure, Failure::Unsupported(_));
        if (is_unsupported || *failure == Failure::Password)
            && file.has_own_thumbnail
            && !is_left_out
        {
            return;
        }
        let (reason, remedy) = explain(failure);
        let (outcome, remedy) = match (is_left_out, role) {
            (false, _) => ("", format!("{remedy}, or give the item a `thumbnail`")),
            (true, Role::Thumbnail) => (", so it is not used", remedy.to_owned()),
            (true, _) => (
                ", so nothing of it is published",
                format!("{remedy}; or, {}", self.how_to_list(file)),
            ),
        };
        let cause = format!("no picture can be made of {name}: {reason}{outcome}");
        let notice = file.warning(cause, remedy);
        if is_unsupported {
            self.add_alike(reason + outcome, notice)
        } else {
            self.found.push(notice)
        }
    }
}

/// Returns the reason for a failure, and what the keeper can do about it.
fn explain(failure: &Failure) -> (String, &'static str) {
    match failure {
        Failure::Damaged => {
            ("it is damaged or cut short".into(), "put a whole copy of the file in its place")
        }
        Failure::TooLarge(excess) => (excess.clone(), "save a smaller copy, or split it"),
        Failure::Password => ("it has a password".into(), "save it without one"),
        Failure::Unsupported(kind) => {
            (format!("it is {kind}"), "save it as an ordinary JPEG, TIFF or PNG")
        }
    }
}
