//! Warnings and errors for the cases in which the policy may not do what the keeper expects.

use std::collections::BTreeMap;
use std::path::Path;

use super::access::Barrier;
use super::judge::Judge;
use super::{HeldBack, Reason, Reopen};
use crate::archive::values::ItemFile;
use crate::archive::{ArchiveItem, Status};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::text::{confirm_hint, count, first_lines, quote};
use crate::base::yaml;
use crate::model::layout::FILES;
use crate::model::settings::Statements;
use crate::model::terms::access::EMBARGOED;
use crate::model::{Key, Settings};

/// An item with closed files, and the first statement that closes them.
#[derive(Clone, Copy)]
struct Barred<'a> {
    item: &'a ArchiveItem,
    barrier: &'a Barrier<'a>,
}

/// Warns of statements that close files though the keeper may not have meant them to. If anyone can
/// read the archive's folder, closing a file hides nothing, so there each closing is an error.
pub fn of_statements(items: &[ArchiveItem], judge: &Judge, settings: &Settings) -> Vec<Diagnostic> {
    if judge.barriers.is_empty() {
        return Vec::new();
    }
    let published = items.iter().enumerate().filter(|(_, item)| item.status == Status::Published);
    let barred = published.filter_map(|(index, item)| {
        let barrier = judge.first_barrier(index)?;
        let file =
            item.scans_and_transcripts().find(|file| !judge.contents.is_called_open(file))?;
        Some((Barred { item, barrier }, file))
    });
    if settings.source_is_public() {
        barred.map(|(barred, file)| barred.error_of_public_source(&file.path)).collect()
    } else {
        undecided(barred.map(|(barred, _)| barred))
    }
}

/// Warns of the items and files that are held back although their own item says that they are
/// public.
pub fn of_held(held: &[HeldBack], settings: &Settings) -> Vec<Diagnostic> {
    let mut warnings = shared_files(held, settings);
    for (reason, what, line) in [
        (Reason::WithdrawnEarlier, "withdrawn or under embargo", "`status: withdrawn`"),
        (Reason::ClosedEarlier, "with closed files", "`accessRights: closed`"),
    ] {
        let items: Vec<_> = held.iter().filter(|one| one.reason == reason).collect();
        let [first, others @ ..] = &items[..] else { continue };
        let number = count(items.len(), "item");
        let names: Vec<_> = items.iter().filter_map(|one| one.identifier.as_ref()).collect();
        let cause = format!(
            "an earlier build saw {number} {what}; nothing says so now, but what was closed stays \
             closed until you reopen it"
        );
        let word = first.reopening_word(settings);
        let all = if others.is_empty() { "" } else { ", or `reopen=all` for all of them" };
        let remedy = format!(
            "if a line such as {line} was lost, put it back\nto publish, {}{all}{}",
            confirm_hint(&word),
            first_lines(names.iter())
        );
        warnings.push(Diagnostic::warning(&first.path, Position::START, cause, remedy));
    }
    warnings
}

/// Warns of files that have the same bytes as one that is held back. Each file is reported once,
/// however many items have it, and the files of one item that have the same owner share a warning.
fn shared_files(held: &[HeldBack], settings: &Settings) -> Vec<Diagnostic> {
    let mut seen = foldhash::HashSet::default();
    let mut groups = BTreeMap::<_, (&HeldBack, Vec<&str>)>::new();
    for one in held {
        if let Reason::SameFile { path, hash, owner } = &one.reason
            && seen.insert(hash)
        {
            groups.entry((&one.path, owner.as_ref())).or_insert((one, Vec::new())).1.push(path);
        }
    }
    let warning = |(first, paths): (&HeldBack, Vec<&str>)| {
        let more = match paths.len() - 1 {
            0 => String::new(),
            more => format!(", and so are {}", count(more, "more file")),
        };
        let cause = format!("{}: it is held back wherever it is{more}", first.reason);
        let names = paths.iter().map(|path| path.strip_prefix(FILES).unwrap_or(path));
        let lines = names.map(|name| format!("  - {}", yaml::scalar(name.trim_start_matches('/'))));
        let reopen = first.reason.awaits_reopening().then(|| {
            format!(
                "if it is no longer closed, {}\n",
                confirm_hint(&first.reopening_word(settings))
            )
        });
        let remedy = format!(
            "{}if it is private, take it out of here; if it is rightly public, as a blank page \
             is, name it or its folder in oaigen.yaml\naccess:\n  open_files:{}",
            reopen.unwrap_or_default(),
            first_lines(lines)
        );
        Diagnostic::warning(&first.path, Position::START, cause, remedy)
    };
    groups.into_values().map(warning).collect()
}

impl HeldBack {
    fn reopening_word(&self, settings: &Settings) -> String {
        let identifier = self.identifier.as_ref();
        identifier.map_or("reopen=all".to_owned(), |it| Reopen::word_for(it, settings))
    }
}

/// One warning for each distinct statement that is unknown wording, or an embargo without an end.
fn undecided<'a>(barred: impl Iterator<Item = Barred<'a>>) -> Vec<Diagnostic> {
    let mut by_statement: BTreeMap<String, (Barred, usize)> = BTreeMap::new();
    for one in barred.filter(|one| !one.is_decided()) {
        by_statement.entry(Statements::key(&one.barrier.statement.text)).or_insert((one, 0)).1 += 1;
    }
    let warning = |(first, items): (Barred, usize)| {
        let (reason, remedy) = match first.barrier.level {
            Some(_) => (
                "nothing says when the embargo ends".to_owned(),
                "give the day in `available`, such as 2030-06-01, or write `accessRights: closed`"
                    .to_owned(),
            ),
            None => (
                format!("nothing says that `{}` means open", quote(&first.barrier.statement.text)),
                first.lines_to_add(),
            ),
        };
        let cause = format!("files are not published for {}, as {reason}", count(items, "item"));
        let statement = first.barrier.statement;
        Diagnostic::warning(first.item.path_of(statement), statement.at, cause, remedy)
    };
    by_statement.into_values().map(warning).collect()
}

impl Barred<'_> {
    fn is_decided(&self) -> bool {
        self.barrier.level.is_some_and(|level| *level != EMBARGOED || self.barrier.until.is_some())
    }

    fn error_of_public_source(&self, file: &str) -> Diagnostic {
        let statement = self.barrier.statement;
        let means = format!("`{}`", quote(&statement.text));
        let mut error = hides_nothing(&means, file, self.item.path_of(statement), statement.at);
        if self.barrier.level.is_none() {
            error.remedy = format!("{}\nor else {}", self.lines_to_add(), error.remedy);
        }
        error
    }

    fn lines_to_add(&self) -> String {
        format!(
            "if anyone may have the files, add these lines to oaigen.yaml; if not, add them with \
             `restricted` in place of `open`\naccess:\n  open:\n    - {}",
            yaml::scalar(&self.barrier.statement.text)
        )
    }
}

/// The errors of a file that has `private` or `embargo` in an archive whose folder anyone can read.
pub fn exposed(file: &ItemFile, path: &Path, settings: &Settings) -> Vec<Diagnostic> {
    if !settings.source_is_public() {
        return Vec::new();
    }
    let embargo = file.values.iter().find(|value| value.key == Key::Embargo).map(|value| value.at);
    let secrets = [("`private`", file.private), ("`embargo`", embargo)].into_iter();
    secrets.filter_map(|(key, at)| Some(hides_nothing(key, "this file", path, at?))).collect()
}

fn hides_nothing(means: &str, secret: &str, path: &Path, at: Position) -> Diagnostic {
    Diagnostic::error(
        path,
        at,
        format!("{means} hides nothing: in a public repository anyone can read {secret}"),
        "keep it elsewhere, or keep the archive on your computer and let `upload` send only the site\n\
         if the public cannot read the archive's folder, put `source_is_private: true` in oaigen.yaml",
    )
}
