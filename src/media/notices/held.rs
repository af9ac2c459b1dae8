//! Says why a file itself is held back, and how to publish it.

use std::path::Path;

use super::{NamedFile, Notices, explain};
use crate::base::diagnostic::Diagnostic;
use crate::media::form::Role;
use crate::media::format::FileFormat;
use crate::media::hidden::{Flaw, Location};
use crate::model::settings::Originals;

impl Notices<'_> {
    /// The line for oaigen.yaml that would also publish files with these endings.
    fn line_with<'a>(&'a self, more: impl IntoIterator<Item = &'a String>) -> String {
        let endings = self.settings.originals.endings().iter().chain(more);
        format!("`originals: [{}]`", Vec::from_iter(endings.map(String::as_str)).join(", "))
    }

    pub(super) fn how_to_list(&self, file: &NamedFile) -> String {
        let how = match file.ending() {
            Some(ending) => format!("write {}", self.line_with([&ending])),
            None => "give it an ending, and list that under `originals`".to_owned(),
        };
        format!("to publish such files as they are, with all that they hold, {how} in oaigen.yaml")
    }

    pub(super) fn of_unlisted(&mut self, file: &NamedFile) {
        let cause = format!(
            "{} is not published: a file of this kind can hold more than it shows",
            file.name
        );
        let remedy = self.how_to_list(file);
        self.add_alike(remedy.clone(), file.warning(cause, remedy));
    }

    /// Warns of settings that published masters in earlier releases, and no longer do.
    pub(super) fn of_masters(&self, path: &Path) -> Option<Diagnostic> {
        let (key, cause) = if self.settings.originals == Originals::Switch(true) {
            ("originals", "`originals: true` no longer publishes the masters of pictures")
        } else if !self.settings.pictures && !self.masters.is_empty() {
            (
                "pictures",
                "`pictures: false` makes no copies, so only the pictures that `originals` lists are published",
            )
        } else {
            return None;
        };
        let remedy = if self.masters.is_empty() {
            "remove this line".to_owned()
        } else {
            let line = self.line_with(&self.masters);
            format!(
                "to publish the masters as they are, with all that they hold, write {line}; for copies alone, remove this line"
            )
        };
        Some(Diagnostic::warning(path, self.settings.position_of(key), cause, remedy))
    }

    pub(super) fn of_flaw(&mut self, file: &NamedFile, flaw: Flaw) {
        let (reason, remedy) = match (flaw, file.facts.failure()) {
            (Flaw::UnappliedRedaction, _) => (
                "something in it is marked for redaction, but has not been removed".to_owned(),
                "apply the redactions in your PDF program, and use Save As to make a new file".to_owned(),
            ),
            (Flaw::CoveredWords { page }, _) => (
                format!("a black box hides words that anyone could still copy from page {page}"),
                "remove the words with your PDF program's redaction tool, and use Save As to make a new file".to_owned(),
            ),
            (Flaw::EarlierRevision, _) => (
                "it still holds an earlier version of a page, with text or a picture that was since removed".to_owned(),
                "use Save As in your PDF program, or print it to a new PDF, which leaves earlier versions out".to_owned(),
            ),
            (Flaw::Unparsed, failure) => {
                let (reason, remedy) = match failure {
                    Some(failure) if file.facts.format == FileFormat::Pdf => explain(failure),
                    _ => (
                        "it is damaged, or in a form that cannot be checked".to_owned(),
                        "save it again, or put a whole copy of the file in its place",
                    ),
                };
                match file.role {
                    Role::Static => (reason, remedy.to_owned()),
                    _ => (reason, format!("{remedy}; or, {}", self.how_to_list(file))),
                }
            }
        };
        self.found.push(file.warning(format!("{} is not published: {reason}", file.name), remedy));
    }
}

pub(super) fn of_location(file: &NamedFile, location: Location) -> Diagnostic {
    let (reason, remedy) = match location {
        Location::Unknown => (
            "a part of it cannot be searched for the place where it was made",
            "export it again without metadata or attachments",
        ),
        _ => ("it records where it was made", "export it again without its location"),
    };
    file.warning(
        format!("{} is not published: {reason}", file.name),
        format!("{remedy}, or publish all locations with `keep_location: true` in oaigen.yaml"),
    )
}
