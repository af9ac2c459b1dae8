//! Tells the keeper where closing an item's files may not do what she meant.

use std::collections::BTreeMap;
use std::path::Path;

use super::closed::ClosedFiles;
use crate::archive::ArchiveItem;
use crate::base::diagnostic::{Diagnostic, Position, shown};
use crate::base::text::{count, quote};
use crate::base::yaml;
use crate::model::settings::Statements;
use crate::model::terms::access::{Access, EMBARGOED};
use crate::model::terms::dates;
use crate::model::{Settings, Value};

/// An item with closed files, and the statement that closes them.
#[derive(Clone, Copy)]
struct Barred<'a> {
    item: &'a ArchiveItem,
    statement: &'a Value,
    level: Option<&'static Access>,
}

pub fn of(items: &[ArchiveItem], closed: &ClosedFiles, settings: &Settings) -> Vec<Diagnostic> {
    let barred = closed.barred.iter().map(|(place, barrier)| {
        let item = &items[*place];
        Barred { item, statement: &item.values[barrier.value], level: barrier.level }
    });
    let mut found = if settings.source_is_public() {
        barred.clone().filter_map(|barred| barred.readable_anyway(closed)).collect()
    } else {
        let keeps_back = |it: &Barred| it.item.own_files().any(|file| closed.contains(file));
        undecided(barred.clone().filter(keeps_back))
    };
    found.extend(barred.filter_map(|barred| barred.published_anyway(items, closed)));
    found
}

/// One warning for each distinct statement that leaves the keeper something to decide.
fn undecided<'a>(barred: impl Iterator<Item = Barred<'a>>) -> Vec<Diagnostic> {
    let mut by_statement: BTreeMap<String, (Barred, usize)> = BTreeMap::new();
    for one in barred.filter(|one| !one.is_decided()) {
        by_statement.entry(Statements::key(&one.statement.text)).or_insert((one, 0)).1 += 1;
    }
    let warning = |(first, items): (Barred, usize)| {
        let (reason, remedy) = match first.level {
            Some(_) => (
                "nothing says when the embargo ends".to_owned(),
                "give the day in `available`, such as 2030-06-01, or write `accessRights: closed`"
                    .to_owned(),
            ),
            None => (
                format!("nothing says that `{}` means open", quote(&first.statement.text)),
                first.lines_to_add(),
            ),
        };
        let cause = format!("files are not published for {}, as {reason}", count(items, "item"));
        first.warning(cause, remedy)
    };
    by_statement.into_values().map(warning).collect()
}

impl Barred<'_> {
    fn is_decided(&self) -> bool {
        let ends = || dates::is_available(self.item, LAST_DAY);
        self.level.is_some_and(|level| *level != EMBARGOED || ends())
    }

    fn readable_anyway(&self, closed: &ClosedFiles) -> Option<Diagnostic> {
        let file = self.item.own_files().find(|file| closed.contains(file))?;
        let (means, path) =
            (format!("`{}`", quote(&self.statement.text)), self.item.path_of(self.statement));
        let mut error = hides_nothing(&means, &file.path, path, self.statement.at);
        if self.level.is_none() {
            error.remedy = format!("{}\nor else {}", self.lines_to_add(), error.remedy);
        }
        Some(error)
    }

    fn published_anyway(&self, items: &[ArchiveItem], closed: &ClosedFiles) -> Option<Diagnostic> {
        let (file, other) =
            self.item.own_files().find_map(|file| Some((file, closed.opened_by(file)?)))?;
        let cause = format!(
            "{} is published all the same, as {} names it and is open",
            file.path,
            shown(&items[other].path).display()
        );
        let remedy = "to keep it back, close that item too, or take the file out of it";
        Some(self.warning(cause, remedy.to_owned()))
    }

    fn lines_to_add(&self) -> String {
        format!(
            "if anyone may have the files, add these lines to oaigen.yaml; if not, add them with \
             `restricted` in place of `open`\naccess:\n  open:\n    - {}",
            yaml::scalar(&self.statement.text)
        )
    }

    fn warning(&self, cause: String, remedy: String) -> Diagnostic {
        Diagnostic::warning(self.item.path_of(self.statement), self.statement.at, cause, remedy)
    }
}

/// Every embargo that has an end is over by then.
const LAST_DAY: chrono::NaiveDate = chrono::NaiveDate::from_ymd_opt(9999, 12, 31).unwrap();

pub fn hides_nothing(means: &str, secret: &str, path: &Path, at: Position) -> Diagnostic {
    Diagnostic::error(
        path,
        at,
        format!("{means} hides nothing: in a public repository anyone can read {secret}"),
        "keep it elsewhere, or publish from a private repository\n\
         free GitHub Pages needs a public one; if yours is private, put `source_is_private: true` in oaigen.yaml",
    )
}
