//! Turns a checked page into HTML. Tables and items' pictures have templates of their own.

use minijinja::{Value, context};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::item_address;
use crate::media::{DigitalObject, Image, PublicFile};
use crate::model::Settings;
use crate::site::card::{self, Card};
use crate::site::{Pages, links};

/// `root` is the way from the page to the top of the site.
pub fn of(events: &[Event<'static>], pages: &Pages, root: &str) -> String {
    let (mut events, mut written) = (events.iter().cloned(), Vec::new());
    let (mut is_in_link, mut table_start) = (false, 0);
    while let Some(event) = events.next() {
        match &event {
            Event::Start(Tag::Image { dest_url, .. }) if item_address(dest_url).is_some() => {
                let inside = events.by_ref().take_while(|it| *it != Event::End(TagEnd::Image));
                let alt = inside.filter_map(|event| match event {
                    Event::Text(text) | Event::Code(text) => Some(text.into_string()),
                    Event::SoftBreak => Some(" ".to_owned()),
                    _ => None,
                });
                let html = item_picture(dest_url, alt.collect(), is_in_link, pages, root);
                written.extend(html.map(|html| Event::InlineHtml(html.into())));
                continue;
            }
            Event::Start(Tag::Link { .. }) => is_in_link = true,
            Event::End(TagEnd::Link) => is_in_link = false,
            Event::Start(Tag::Table(_)) => table_start = written.len(),
            Event::End(TagEnd::Table) => {
                let table =
                    Value::from_safe_string(plain(written.drain(table_start..).chain([event])));
                written
                    .push(Event::Html(pages.render("page-table.html", context! { table }).into()));
                continue;
            }
            _ => {}
        }
        written.push(event);
    }
    plain(written.into_iter())
}

fn plain(events: impl Iterator<Item = Event<'static>>) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// The picture of the item, or of the page that an anchor such as `#page-3` names.
pub fn picture_of<'a>(
    item: &'a DigitalObject,
    anchor: &str,
    settings: &Settings,
) -> Option<(&'a Image, Option<&'a PublicFile>)> {
    let large = |(file, page): (_, &'a crate::media::Picture)| (&page.access, Some(file));
    if let Some(number) = anchor.strip_prefix("#page-") {
        return item.pictures().nth(number.parse::<usize>().ok()?.checked_sub(1)?).map(large);
    }
    let own = item.thumbnail.as_deref().filter(|_| card::thumbnail(item, settings).is_some());
    let chosen = item.pictures().find(|(_, it)| own.is_some_and(|own| own.url == it.thumbnail.url));
    chosen.or(item.pictures().next()).map(large).or(own.map(|own| (own, None)))
}

fn item_picture(
    address: &str,
    alt: String,
    is_in_link: bool,
    pages: &Pages,
    root: &str,
) -> Option<String> {
    let (id, anchor) = item_address(address)?;
    let id = percent_decode_str(id).decode_utf8_lossy();
    let item = pages.publication.collection.item_named(&id)?;
    let (image, file) = picture_of(item, anchor, pages.settings)?;
    let card = Card::of(item, pages.settings);
    let picture = context! {
        path => (!is_in_link).then(|| [&card.path, anchor].concat()),
        source => links::within_site(pages.settings, &image.url),
        width => image.pixels.map(|(width, _)| width),
        height => image.pixels.map(|(_, height)| height),
        alt => if alt.is_empty() { file.and_then(|file| file.alt.as_deref()) } else { Some(&*alt) },
        title => card.title_or_untitled(pages),
        title_lang => card.title_lang,
        date => &*card.date,
    };
    Some(pages.render("page-picture.html", context! { root, picture }).trim_end().to_owned())
}
