//! Markdown as HTML that runs nothing, and that loads nothing from other sites.

mod addresses;
mod cleaner;
mod headings;
pub mod html;
mod targets;

use pulldown_cmark::{CowStr, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use self::cleaner::Cleaner;
pub use self::targets::Targets;
use super::text::split_at_links;
use crate::archive::articles::comments;
use crate::archive::articles::front_matter::Source;
use crate::base::diagnostic::{Faults, Refusal, suggest};
use crate::base::text::after;

pub struct Document {
    /// From the lines between `---` at the top, or else the heading that the text starts with.
    pub title: Option<String>,
    /// Without that heading.
    pub events: Vec<Event<'static>>,
}

/// `root` is the way from the page to the top of the site.
pub fn read(source: &Source, root: &str, targets: &Targets, warnings: &mut Faults) -> Document {
    let Source { title, text, start, .. } = source;
    let mut cleaner = Cleaner::new(text, root, targets, warnings);
    let (body, unclosed) = comments::emptied(&text[*start..]);
    if let Some(at) = unclosed {
        let cause = "this comment never ends, so the rest of the page is left out";
        cleaner.warn(start + at, Refusal::new(cause, "end it with -->"));
    }
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    for (event, range) in Parser::new_ext(&body, options).into_offset_iter() {
        cleaner.add(event, start + range.start);
    }
    let events = std::mem::take(&mut cleaner.events).into_iter();
    let mut events: Vec<Event> = pulldown_cmark::TextMergeStream::new(events).collect();
    let anchors = headings::add_anchors(&mut events);
    for (wanted, at) in std::mem::take(&mut cleaner.wanted_anchors) {
        if !anchors.contains(&wanted) {
            let known = anchors.iter().map(String::as_str);
            let remedy = suggest(&wanted, known, "write a heading's words, as in #opening-hours");
            cleaner.warn(at, Refusal::new(format!("this page has no heading `#{wanted}`"), remedy));
        }
    }
    let heading = headings::take_title(&mut events);
    Document { title: title.clone().or(heading), events: finish(events).collect() }
}

/// The id and the anchor in an address such as `item:17#page-3`.
fn item_address(address: &str) -> Option<(&str, &str)> {
    let rest = after(address, "item:")?.trim_start();
    Some(rest.split_at(rest.find('#').unwrap_or(rest.len())))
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
