//! The lines between `---` at the top of a page, which can give its title, make it an
//! introduction, or hold it back.
//!
//! Whatever else may be meant to hold a page back, such as another tool's key, is an error.

use crate::base::diagnostic::{Faults, Position, choose};
use crate::base::{source, yaml};
use crate::model::Settings;

/// The `intro` of the home page.
pub const HOME: &str = "home";

/// Each status, and whether it holds the page back.
const STATUSES: [(&str, bool); 3] = [("published", false), ("draft", true), ("withdrawn", true)];
/// Other tools' keys for holding a page back.
const SWITCHES: [&str; 7] =
    ["draft", "withdrawn", "private", "hidden", "public", "publish", "published"];

pub struct Source {
    pub title: Option<String>,
    pub is_draft: bool,
    /// [`HOME`] or the setSpec of the collection that the page introduces, and where that is
    /// written.
    pub intro: Option<(String, Position)>,
    /// The whole file, including the front matter, so that messages can give the right line.
    pub text: String,
    /// Where in `text` the Markdown starts.
    pub start: usize,
}

impl Source {
    pub fn intro(&self) -> Option<&str> {
        self.intro.as_ref().map(|(place, _)| place.as_str())
    }

    /// False for the introduction of a collection that these settings lack.
    pub fn has_a_place_in(&self, settings: &Settings) -> bool {
        self.intro().is_none_or(|place| place == HOME || settings.sets.contains_key(place))
    }
}

/// `None` for a draft.
pub fn read(text: &str, errors: &mut Faults) -> Option<Source> {
    read_any(text, errors).filter(|page| !page.is_draft)
}

/// `None` only if the lines at the top are not YAML.
pub fn read_any(text: &str, errors: &mut Faults) -> Option<Source> {
    let text = source::lines(text).collect::<Vec<_>>().join("\n").replace('\0', "");
    let first_line = text.trim_start().lines().next().unwrap_or_default().trim_end();
    let end = text
        .find("---")
        .filter(|_| first_line == "---")
        .and_then(|start| text[start..].find("\n---").map(|length| start + length + 1));
    let (front, body) = text.split_at(end.unwrap_or(0));
    let body = if front.is_empty() { body } else { body.split_once('\n').unwrap_or_default().1 };
    let start = text.len() - body.len();
    if let Some(at) = stray_line(body) {
        let remedy =
            "start the file with a line `---`, then lines such as `status: draft`, then `---`";
        let cause = "this looks like a setting of the page, but would be published as its text";
        errors.add(Position::of_offset(&text, start + at), cause, remedy);
    }
    if front.is_empty() {
        return Some(Source { title: None, is_draft: false, intro: None, text, start });
    }
    let document = yaml::parse(front, errors)?;
    let pairs = document.pairs("title: About us", errors);
    let fields = yaml::Fields::new(pairs, &["title", "status", "intro"], "a page", errors);
    let status = |text: &str| choose(text, "a status", &STATUSES);
    let title = fields.one("title", errors, |text| Ok(text.to_owned()));
    let is_draft = fields.one("status", errors, status).unwrap_or_default();
    let place = |text: &str| Ok(if text.eq_ignore_ascii_case(HOME) { HOME } else { text }.into());
    let intro = fields.one("intro", errors, place).zip(fields.get("intro").map(|node| node.at));
    Some(Source { title, is_draft, intro, text, start })
}

/// The offset of a line that was probably meant as front matter: a first line that is a setting,
/// `---` or `+++`, or any line with a status that would hold the page back.
fn stray_line(body: &str) -> Option<usize> {
    let lines = body
        .lines()
        .scan(0, |at, line| Some((std::mem::replace(at, *at + line.len() + 1), line.trim())));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    let setting = |line: &str| {
        let (key, value) = line.split_once(':')?;
        Some((key.trim().to_lowercase(), value.trim().trim_matches(['"', '\'']).to_lowercase()))
    };
    let is_setting = |(key, value): (String, String)| match &*key {
        "status" | "intro" => !value.is_empty() && !value.contains(' '),
        key => SWITCHES.contains(&key) && ["yes", "no", "true", "false"].contains(&&*value),
    };
    let holds_back =
        |(key, value): (String, String)| key == "status" && STATUSES.contains(&(&value, true));
    let first = lines.next_if(|(_, line)| {
        ["---", "+++"].contains(line) || setting(line).is_some_and(is_setting)
    });
    let (at, _) =
        first.or_else(|| lines.find(|(_, line)| setting(line).is_some_and(holds_back)))?;
    Some(at)
}
