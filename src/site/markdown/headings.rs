//! The page's title, and the anchors by which a link leads to a heading.

use std::collections::HashSet;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use unicode_normalization::UnicodeNormalization;

/// The anchors that a page has without any heading.
const OF_EVERY_PAGE: [&str; 3] = ["", "top", "main"];

/// `opening-hours` for `Opening hours`, as on GitHub and in most editors of Markdown.
pub fn anchor(text: &str) -> String {
    let text = text.trim().to_lowercase().replace(' ', "-");
    text.nfc().filter(|c| c.is_alphanumeric() || matches!(c, '-' | '_')).collect()
}

/// Gives each heading an anchor of its own, and returns all that the page then has.
pub fn add_anchors(events: &mut [Event]) -> HashSet<String> {
    let mut taken = HashSet::from(OF_EVERY_PAGE.map(String::from));
    for at in 0..events.len() {
        let [Event::Start(Tag::Heading { id, .. }), rest @ ..] = &mut events[at..] else {
            continue;
        };
        let plain = anchor(&text_of(rest));
        let numbered = (1..).map(|number| format!("{plain}-{number}"));
        let mut names = std::iter::once(plain.clone()).chain(numbered);
        *id = names.find(|name| taken.insert(name.clone())).map(Into::into);
    }
    taken
}

/// Takes out the heading of the first level that the text starts with, and returns its words.
pub fn take_title(events: &mut Vec<Event>) -> Option<String> {
    let start = events.iter().position(|event| {
        !matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))
    })?;
    let Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) = events[start] else {
        return None;
    };
    let (end, title) = (events.iter().position(is_end)?, text_of(events));
    events.drain(..=end);
    Some(title).filter(|title| !title.is_empty())
}

fn is_end(event: &Event) -> bool {
    matches!(event, Event::End(TagEnd::Heading(_)))
}

/// The words up to the end of the first heading.
fn text_of(events: &[Event]) -> String {
    let words = events.iter().take_while(|event| !is_end(event)).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        Event::SoftBreak => Some(" "),
        _ => None,
    });
    words.collect()
}
