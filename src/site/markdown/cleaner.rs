//! Takes out of a page what would run, load from another site or lead nowhere, and warns of it.

use pulldown_cmark::{CowStr, Event, LinkType, Tag, TagEnd};

use super::addresses::{self, Address};
use super::{Targets, item_address};
use crate::archive::articles::comments;
use crate::base::diagnostic::{Diagnostic, Faults, Position, Refusal};
use crate::site::card::Card;

pub struct Cleaner<'a, 'e> {
    text: &'a str,
    /// The way from the page to the top of the site.
    root: &'a str,
    targets: &'a Targets<'a>,
    warnings: &'a mut Faults<'e>,
    /// The links and pictures that have begun.
    open: Vec<Open>,
    pub events: Vec<Event<'static>>,
    /// The anchors of this page that it links to, and where.
    pub wanted_anchors: Vec<(String, usize)>,
}

struct Open {
    /// `None` if only its words are kept.
    end: Option<TagEnd>,
    /// How many events there were before its words.
    start: usize,
    /// The words of a link that is given none.
    title: Option<String>,
    /// The words of an item's picture describe it, so they must go when it does.
    loses_words: bool,
}

impl<'a, 'e> Cleaner<'a, 'e> {
    pub fn new(
        text: &'a str,
        root: &'a str,
        targets: &'a Targets<'a>,
        warnings: &'a mut Faults<'e>,
    ) -> Self {
        Self { text, root, targets, warnings, open: vec![], events: vec![], wanted_anchors: vec![] }
    }

    /// `at` is the event's place in the text.
    pub fn add(&mut self, event: Event, at: usize) {
        let event = match event.into_static() {
            Event::Html(html) | Event::InlineHtml(html) => return self.add_as_text(&html, at),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(tag @ Tag::Link { link_type: LinkType::Email, .. }) => {
                return self.push_open(Some(tag), None, false);
            }
            Event::Start(Tag::Link { dest_url, title, .. }) => {
                return self.open(dest_url, title, false, at);
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                return self.open(dest_url, title, true, at);
            }
            Event::End(TagEnd::Link | TagEnd::Image) => return self.close(),
            other => other,
        };
        self.events.push(event);
    }

    fn open(&mut self, typed: CowStr, title: CowStr<'static>, is_picture: bool, at: usize) {
        let tag = |dest_url: String, is_picture| {
            let (link_type, dest_url, id) = (LinkType::Inline, dest_url.into(), "".into());
            match is_picture {
                true => Tag::Image { link_type, dest_url, title, id },
                false => Tag::Link { link_type, dest_url, title, id },
            }
        };
        let (root, mut item_title) = (self.root, None);
        let tag = match addresses::read(&typed, is_picture, self.targets) {
            Ok(Address::Within(path)) => Some(tag([root, &path].concat(), is_picture)),
            Ok(Address::Doubtful(path, doubt)) => {
                self.warn(at, doubt);
                Some(tag([root, &path].concat(), is_picture))
            }
            Ok(Address::Elsewhere(address)) if is_picture => {
                let cause = "a picture on another site is only linked, as it would tell that site who reads the page";
                self.warn(at, Refusal::new(cause, "put the picture in static/, and give its name"));
                self.open.is_empty().then(|| tag(address, false))
            }
            Ok(Address::Elsewhere(address)) => Some(tag(address, false)),
            Ok(Address::Heading(anchor)) => {
                self.wanted_anchors.push((anchor.clone(), at));
                Some(tag(format!("#{anchor}"), false))
            }
            // Its template is run when the page is written.
            Ok(Address::Item(..)) if is_picture => Some(tag(typed.to_string(), true)),
            Ok(Address::Item(item, anchor)) => {
                let card = Card::of(item, &self.targets.collection.settings);
                let id =
                    || item.identifier.short_name(&self.targets.collection.settings.repository_id);
                item_title =
                    Some(if card.title.is_empty() { id() } else { card.title.to_string() });
                Some(tag([root, &card.path, &anchor].concat(), false))
            }
            Err(refusal) => {
                self.warn(at, refusal);
                None
            }
        };
        let loses_words = tag.is_none() && is_picture && item_address(&typed).is_some();
        self.push_open(tag, item_title, loses_words);
    }

    fn push_open(&mut self, tag: Option<Tag<'static>>, title: Option<String>, loses_words: bool) {
        let end = tag.as_ref().map(Tag::to_end);
        self.events.extend(tag.map(Event::Start));
        self.open.push(Open { end, start: self.events.len(), title, loses_words });
    }

    fn close(&mut self) {
        let Some(Open { end, start, title, loses_words }) = self.open.pop() else { return };
        if loses_words {
            self.events.truncate(start);
        }
        if self.events.len() == start {
            self.events.extend(title.map(|title| Event::Text(title.into())));
        }
        match end {
            // A link that has lost its picture could be neither seen nor named.
            Some(TagEnd::Link) if self.events.len() == start => _ = self.events.pop(),
            end => self.events.extend(end.map(Event::End)),
        }
    }

    fn add_as_text(&mut self, html: &str, at: usize) {
        let text = comments::removed(html);
        if text.contains('<') {
            let remedy = "write it in Markdown, or put a whole page of HTML in static/";
            self.warn(at, Refusal::new("HTML in a page is shown as text", remedy));
        }
        self.events.extend((!text.trim().is_empty()).then(|| Event::Text(text.into())));
    }

    /// Once for each cause, as a page that was pasted from the web would have hundreds.
    pub fn warn(&mut self, at: usize, Refusal { cause, remedy }: Refusal) {
        const MOST_WARNINGS: usize = 20;
        let Faults { path, found } = &mut *self.warnings;
        if found.len() < MOST_WARNINGS && found.iter().all(|earlier| earlier.cause != cause) {
            let at = Position::of_offset(self.text, at);
            found.push(Diagnostic::warning(path, at, cause, remedy));
        }
    }
}
