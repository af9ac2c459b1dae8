//! One of the archive's own pages in the parts that a form shows.

use std::path::Path;

use serde::Serialize;

use super::articles;
use crate::archive::articles::front_matter;
use crate::archive::edit::tree::{self, Tree};
use crate::base::diagnostic::{self, Diagnostic, Faults, Position};
use crate::base::error::{Error, Result};
use crate::base::yaml;

const FENCE: &str = "---\n";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PageFile {
    pub title: String,
    pub is_draft: bool,
    /// What it introduces. Empty for a page of its own.
    pub intro: String,
    /// The Markdown below the title.
    pub body: String,
}

/// A page's text, with `\n` as its line ends.
struct Parts {
    /// The lines between the fences.
    front: String,
    /// The line `# Title` with the blank lines around it, if that gives the page its title.
    heading: String,
    page: PageFile,
}

impl Parts {
    fn of(file: &Path, text: &str) -> Result<Self> {
        let mut faults = Faults::of(file);
        let source = front_matter::read_any(text.trim_start_matches('\u{feff}'), &mut faults);
        let warnings = diagnostic::fail_on_errors(faults.found)?;
        let source = source.ok_or(Error::Faults(warnings))?;
        let (fenced, rest) = source.text.split_at(source.start);
        let inside = fenced.trim().lines().skip(1).take_while(|line| !line.starts_with("---"));
        let front = inside.flat_map(|line| [line, "\n"]).collect();

        let (first_line, below) = rest.trim_start().split_once('\n').unwrap_or((rest.trim(), ""));
        let in_heading = first_line.strip_prefix("# ").filter(|_| source.title.is_none());
        let body = if in_heading.is_some() { below } else { rest }.trim_start_matches('\n');
        let heading =
            rest[..rest.trim_end().len().saturating_sub(body.trim_end().len())].to_owned();
        let title = source.title.clone().or(in_heading.map(|title| title.trim().to_owned()));
        let title = title.unwrap_or_else(|| articles::title_of(file));
        let intro = source.intro().unwrap_or_default().to_owned();
        let page =
            PageFile { title, is_draft: source.is_draft, intro, body: body.trim_end().to_owned() };
        Ok(Self { front, heading, page })
    }
}

impl PageFile {
    pub fn read(file: &Path, text: &str) -> Result<Self> {
        Parts::of(file, text).map(|parts| parts.page)
    }

    /// The file's `text` with this page in it, or the errors that a build would find in that.
    pub fn written_into(&self, file: &Path, text: &str) -> Result<String> {
        let Parts { front, mut heading, page: old } = Parts::of(file, text)?;
        if old == *self && !text.is_empty() {
            return Ok(text.to_owned());
        }
        let Some(Tree::Map(mut pairs)) = Tree::read(&front) else { return Err(layout_error(file)) };
        let mut set = |key: &str, value: Option<&str>| {
            pairs.retain(|(other, _)| !yaml::same_key(other, key));
            pairs.extend(value.map(|value| (key.to_owned(), Tree::Text(value.to_owned()))));
        };
        if self.title != old.title || text.is_empty() {
            // Here a title is plain text, while in a heading `*` or `<` would be markup.
            set("title", Some(&self.title));
            heading.clear();
        }
        if self.is_draft != old.is_draft {
            set("status", self.is_draft.then_some("draft"));
        }
        if self.intro != old.intro {
            set("intro", Some(self.intro.as_str()).filter(|place| !place.is_empty()));
        }
        let front = tree::rewrite(&front, &Tree::Map(pairs)).map_err(|_| layout_error(file))?;
        let front = if front.is_empty() { front } else { format!("{FENCE}{front}{FENCE}") };
        if !heading.trim().is_empty() && !heading.ends_with('\n') {
            heading += "\n\n";
        }
        let new = format!("{front}{heading}{}\n", self.body);
        Parts::of(file, &new)?;
        Ok(if text.contains("\r\n") { new.replace('\n', "\r\n") } else { new })
    }
}

fn layout_error(file: &Path) -> Error {
    let refusal = crate::archive::edit::refusal(file);
    Diagnostic::error(file, Position::START, refusal.cause, refusal.remedy).into()
}
