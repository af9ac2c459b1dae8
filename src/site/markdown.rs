//! Markdown as HTML that runs nothing, and that loads nothing from other sites.

use std::collections::HashSet;
use std::path::Path;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{CowStr, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::text::split_at_links;
use super::{articles, links};
use crate::archive::articles::front_matter::Source;
use crate::archive::articles::{comments, is_markdown};
use crate::base::diagnostic::{Diagnostic, Faults, Position, suggest};
use crate::base::text::after;
use crate::model::Settings;
use crate::model::layout::PAGE_PICTURES;

const SAFE_SCHEMES: [&str; 4] = ["http", "https", "mailto", "tel"];

pub struct Document {
    /// From the lines between `---` at the top, or else the heading that the text starts with.
    pub title: Option<String>,
    /// Without that heading.
    pub html: String,
}

/// `known` has the paths in the site of the published pages and of `static/`.
pub fn read(
    Source { title, text, start, .. }: Source,
    settings: &Settings,
    known: &HashSet<&str>,
    errors: &mut Faults,
) -> Document {
    let mut cleaner = Cleaner { text: &text, settings, known, errors, open: vec![] };
    let (body, unclosed) = comments::emptied(&text[start..]);
    if let Some(at) = unclosed {
        let cause = "this comment never ends, so the rest of the page is left out";
        cleaner.warn(start + at, cause, "end it with -->");
    }
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let events = Parser::new_ext(&body, options).into_offset_iter();
    let events = events.filter_map(|(event, range)| cleaner.clean(event, start + range.start));
    let mut events: Vec<Event> = pulldown_cmark::TextMergeStream::new(events).collect();
    let heading = take_heading(&mut events);
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, finish(events));
    Document { title: title.or(heading), html }
}

fn take_heading(events: &mut Vec<Event>) -> Option<String> {
    let start = events.iter().position(|event| {
        !matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))
    })?;
    let Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) = events[start] else {
        return None;
    };
    let end = events.iter().position(|event| matches!(event, Event::End(TagEnd::Heading(_))))?;
    let words = events.drain(..=end).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        Event::SoftBreak => Some(" ".to_owned()),
        _ => None,
    });
    Some(words.collect::<String>()).filter(|title| !title.is_empty())
}

/// The title is the only heading of the first level. Addresses in the text become links.
fn finish(events: Vec<Event>) -> impl Iterator<Item = Event> {
    let mut depth = 0;
    events.into_iter().flat_map(move |mut event| {
        match &mut event {
            Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
                *level = HeadingLevel::H2.max(*level);
            }
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_)) => depth += 1,
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock) => depth -= 1,
            Event::Text(text) if depth == 0 => {
                if let Some(pieces) = split_at_links(text) {
                    return pieces.into_iter().flat_map(piece_of_text).collect();
                }
            }
            _ => {}
        }
        vec![event]
    })
}

fn piece_of_text((text, is_link): (&str, bool)) -> Vec<Event<'static>> {
    let text = CowStr::from(text.to_owned());
    if !is_link {
        return vec![Event::Text(text)];
    }
    let (dest_url, title, id) = (text.clone(), "".into(), "".into());
    let link = Tag::Link { link_type: LinkType::Autolink, dest_url, title, id };
    vec![Event::Start(link), Event::Text(text), Event::End(TagEnd::Link)]
}

struct Cleaner<'a, 'e> {
    text: &'a str,
    settings: &'a Settings,
    known: &'a HashSet<&'a str>,
    errors: &'a mut Faults<'e>,
    /// How each link or picture that has begun is to end, if it is kept.
    open: Vec<Option<TagEnd>>,
}

impl Cleaner<'_, '_> {
    fn clean<'t>(&mut self, event: Event<'t>, at: usize) -> Option<Event<'t>> {
        let tag = match event {
            Event::Html(html) | Event::InlineHtml(html) => return self.as_text(&html, at),
            Event::Start(Tag::HtmlBlock) => return Some(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => return Some(Event::End(TagEnd::Paragraph)),
            Event::End(TagEnd::Link | TagEnd::Image) => return self.open.pop()?.map(Event::End),
            Event::Start(tag @ Tag::Link { link_type: LinkType::Email, .. }) => Some(tag),
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                let address = self.address(&dest_url, false, at);
                address.map(|address| Tag::Link { link_type, dest_url: address.into(), title, id })
            }
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                match self.address(&dest_url, true, at) {
                    Some(address) if address.starts_with(links::UP) => {
                        Some(Tag::Image { link_type, dest_url: address.into(), title, id })
                    }
                    Some(address) => {
                        let cause = "a picture on another site is only linked, as it would tell that site who reads the page";
                        self.warn(at, cause, "put the picture in static/, and give its name");
                        let link = Tag::Link { link_type, dest_url: address.into(), title, id };
                        self.open.is_empty().then_some(link)
                    }
                    None => None,
                }
            }
            other => return Some(other),
        };
        self.open.push(tag.as_ref().map(Tag::to_end));
        tag.map(Event::Start)
    }

    fn as_text<'t>(&mut self, html: &str, at: usize) -> Option<Event<'t>> {
        let text = comments::removed(html);
        if text.contains('<') {
            let remedy = "write it in Markdown, or put a whole page of HTML in static/";
            self.warn(at, "HTML in a page is shown as text", remedy);
        }
        (!text.trim().is_empty()).then(|| Event::Text(text.into()))
    }

    /// An address that a page may link to. One without a site is read from the top of ours.
    fn address(&mut self, typed: &str, is_picture: bool, at: usize) -> Option<String> {
        let typed = links::within_site(self.settings, typed).unwrap_or(typed);
        let (path, rest) = typed.split_at(typed.find(['?', '#']).unwrap_or(typed.len()));
        if let Some((scheme, _)) = path.split_once(':').filter(|(start, _)| !start.contains('/')) {
            let is_safe = SAFE_SCHEMES.iter().any(|safe| safe.eq_ignore_ascii_case(scheme));
            if !is_safe {
                let remedy = "start the address with https://, mailto: or tel:";
                self.warn(at, &format!("an address with `{scheme}:` is not linked"), remedy);
            }
            return is_safe.then(|| typed.to_owned());
        }
        if typed.starts_with("//") || after(typed, "www.").is_some() {
            return Some(format!("https://{}", typed.trim_start_matches('/')));
        }
        if typed.starts_with('#') {
            return Some(typed.to_owned());
        }
        let path = path.trim_start_matches("../").trim_start_matches("./").trim_start_matches('/');
        let path = path.strip_prefix("static/").unwrap_or(path);
        let name = percent_decode_str(path).decode_utf8_lossy();
        let page = is_markdown(Path::new(&*name)).then(|| articles::path_of(Path::new(&*name)));
        let wanted = page.as_deref().unwrap_or(&name);
        let is_static = !name.contains('/') || Path::new(&*name).starts_with(PAGE_PICTURES);
        let is_checked = page.is_some() || (is_picture && is_static);
        if is_checked && !self.known.contains(wanted) {
            let remedy =
                suggest(wanted, self.known.iter().copied(), "name a file in pages/ or static/");
            self.warn(at, &format!("there is no `{name}` in the site"), &remedy);
            return None;
        }
        Some([links::UP, page.as_deref().unwrap_or(path), rest].concat())
    }

    /// Once for each cause, as a page that was pasted from the web would have hundreds.
    fn warn(&mut self, at: usize, cause: &str, remedy: &str) {
        const MOST_WARNINGS: usize = 20;
        let Faults { path, found } = &mut *self.errors;
        if found.len() < MOST_WARNINGS && found.iter().all(|earlier| earlier.cause != cause) {
            let at = Position::of_offset(self.text, at);
            found.push(Diagnostic::warning(path, at, cause, remedy));
        }
    }
}
