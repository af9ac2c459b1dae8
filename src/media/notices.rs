//! Tells of the files that cannot be published or shown as their items ask.

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashSet;

use super::facts::Facts;
use super::failure::Failure;
use super::format::FileFormat;
use super::hidden::{Secret, Sought};
use super::offer;
use super::survey::{self, Survey};
use super::text::Markup;
use crate::archive::{PublicArchive, PublicItem};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::text::count;
use crate::model::{Asset, Settings, settings, terms};

/// In bytes. Disks allow 255, and a copy's name has `.jpg` added.
const LONGEST_NAME: usize = 251;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    File,
    Thumbnail,
    Transcript,
}

pub fn of(archive: &PublicArchive, survey: &Survey) -> Vec<Diagnostic> {
    let mut notices = Notices {
        settings: &archive.settings,
        found: Vec::new(),
        told: HashSet::default(),
        alike: BTreeMap::new(),
    };
    let has_trouble =
        survey.all().any(|(source, facts)| is_troubled(facts) || source.len() > LONGEST_NAME);
    for item in archive.items.iter().take_while(|_| has_trouble) {
        let files = item.files().iter().map(|file| (file, Role::File));
        let transcripts = item
            .files()
            .iter()
            .filter_map(|file| Some((file.transcript.as_deref()?, Role::Transcript)));
        for (asset, role) in
            files.chain(transcripts).chain(item.thumbnail().map(|own| (own, Role::Thumbnail)))
        {
            if let Some(local) = &asset.local {
                notices.of_asset(item, asset, &local.path, role, survey.facts(&local.source));
            }
        }
    }
    for (_, path) in &archive.static_files {
        let facts = survey.facts(survey::below(&archive.root, path));
        notices.found.extend(unpublishable(
            "this file",
            facts,
            &archive.settings,
            path,
            Position::START,
        ));
    }
    if !archive.settings.pictures
        && archive.settings.originals == settings::Originals::Switch(false)
    {
        notices.found.push(Diagnostic::error(
            &archive.root.join(settings::FILE),
            archive.settings.position_of("originals"),
            "`originals: false` publishes only the copies of pictures, and `pictures: false` makes none",
            "remove one of the two",
        ));
    }
    let alike = notices.alike.into_values().map(|(mut first, more)| {
        if more > 0 {
            first.cause += &format!("; the same goes for {}", count(more, "more file"));
        }
        first
    });
    notices.found.into_iter().chain(alike).collect()
}

fn is_troubled(facts: &Facts) -> bool {
    facts.failure().is_some()
        || facts.is_not_unicode
        || facts.stuck(Sought::All).is_some()
        || facts.format == FileFormat::LfsPointer
}

struct Notices<'a> {
    settings: &'a Settings,
    found: Vec<Diagnostic>,
    /// A file that many items name is told of once.
    told: HashSet<&'a str>,
    /// So is a kind of file: the first notice, and how many more files it stands for.
    alike: BTreeMap<String, (Diagnostic, usize)>,
}

impl<'a> Notices<'a> {
    fn add_alike(&mut self, kind: String, notice: Diagnostic) {
        self.alike.entry(kind).and_modify(|(_, more)| *more += 1).or_insert((notice, 0));
    }

    fn of_asset(
        &mut self,
        item: &PublicItem,
        asset: &Asset,
        name: &'a str,
        role: Role,
        facts: &Facts,
    ) {
        let is_too_long = !facts.pages().is_empty()
            && name.rsplit('/').next().is_some_and(|name| name.len() > LONGEST_NAME);
        if !(is_troubled(facts) || is_too_long) || !self.told.insert(name) {
            return;
        }
        let value = item.values.get(asset.value);
        let (path, at) =
            value.map_or((&*item.path, Position::START), |value| (item.path_of(value), value.at));
        if let Some(notice) = unpublishable(name, facts, self.settings, path, at) {
            return self.found.push(notice);
        }
        if is_too_long && self.settings.pictures {
            let cause = "this file's name is too long for the pictures that are made of it";
            return self.found.push(Diagnostic::error(path, at, cause, "give it a shorter name"));
        }
        let named = terms::media_type_of(&asset.url);
        if facts.is_not_unicode && Markup::of(named).is_some() {
            let cause = format!(
                "{name} is not UTF-8, so its text is not shown, and not all of it is found"
            );
            let remedy = "save it again, and choose UTF-8 as the encoding";
            return self.add_alike(remedy.to_owned(), Diagnostic::warning(path, at, cause, remedy));
        }
        let is_expected =
            self.settings.pictures && role != Role::Transcript && offer::promises_pages(named);
        let Some(failure) = facts.failure().filter(|_| is_expected) else { return };
        let failure = explained(failure, facts, name, named);
        let is_left_out = match role {
            Role::Thumbnail => !offer::is_thumbnail_already(facts, self.settings),
            _ => !self.settings.originals.includes(name) && offer::is_master(named),
        };
        let has_stand_in = item.thumbnail().is_some() && !is_left_out;
        let (reason, remedy) = match &failure {
            Failure::Damaged => {
                ("it is damaged or cut short".into(), "put a whole copy of the file in its place")
            }
            Failure::TooLarge(excess) => {
                (excess.clone(), "save a smaller copy, or split it, and name that")
            }
            _ if has_stand_in => return,
            Failure::Password => {
                ("it has a password".into(), "save it without one, or give the item a `thumbnail`")
            }
            Failure::Unsupported(kind) => (
                format!("it is {kind}"),
                "save it as an ordinary JPEG, TIFF or PNG, or give the item a `thumbnail`",
            ),
        };
        let outcome = match (is_left_out, role) {
            (false, _) => "",
            (true, Role::Thumbnail) => ", so it is not used",
            (true, _) => ", so with `originals: false` nothing of it is published",
        };
        let notice = Diagnostic::warning(
            path,
            at,
            format!("no picture can be made of {name}: {reason}{outcome}"),
            remedy,
        );
        if matches!(failure, Failure::Unsupported(_)) {
            self.add_alike(reason + outcome, notice);
        } else {
            self.found.push(notice);
        }
    }
}

/// Content that is in no known format is damaged only if its name promises a known one.
fn explained(failure: &Failure, facts: &Facts, name: &str, named: Option<&str>) -> Failure {
    match (facts.format, name.rsplit_once('.')) {
        (FileFormat::Heif, _) => Failure::Unsupported("in the format HEIC".into()),
        (_, Some((_, extension)))
            if named.and_then(FileFormat::with_media_type).is_none()
                && *failure == Failure::Damaged =>
        {
            Failure::Unsupported(format!("in the format {}", extension.to_uppercase()))
        }
        _ => failure.clone(),
    }
}

fn unpublishable(
    name: &str,
    facts: &Facts,
    settings: &Settings,
    path: &Path,
    at: Position,
) -> Option<Diagnostic> {
    if facts.format == FileFormat::LfsPointer {
        let cause = format!("{name} is a Git LFS pointer, not the file itself");
        let remedy = "install Git LFS and run `git lfs pull`; in a workflow, give the checkout step `lfs: true`";
        return Some(Diagnostic::error(path, at, cause, remedy));
    }
    let secret = facts.stuck(Sought::by(settings))?;
    let (reason, remedy) = match secret {
        Secret::Position => (
            "it records where it was made, in a form that cannot be removed",
            "export it again without its location",
        ),
        Secret::MakersData => (
            "it has a camera's own data, which may record where it was made and cannot be removed",
            "export it, or the photographs in it, again without their metadata",
        ),
        Secret::Picture => (
            "it has layers or previews, which may show what was cropped or blacked out and cannot be removed",
            "save it, or the pictures in it, again as one layer and without previews",
        ),
        Secret::Unread => (
            "it cannot be searched for the place where it was made",
            "publish the files in it one by one, or in smaller PDF or ZIP files",
        ),
    };
    let remedy = match secret {
        Secret::Picture => remedy.to_owned(),
        _ => {
            format!("{remedy}, or publish all locations with `keep_location: true` in oaigen.yaml")
        }
    };
    Some(Diagnostic::warning(path, at, format!("{name} is not published: {reason}"), remedy))
}
