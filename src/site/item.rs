//! The page of each item, and the notice that stands where a deleted one was.

use foldhash::HashMap;
use minijinja::Value;
use rayon::prelude::*;

use super::card::Card;
use super::field::Section;
use super::stencil::Filling::{Html, Text};
use super::stencil::Stencil;
use super::text::{escape, html};
use super::values::values;
use super::{Pages, card, citation, field, iiif, json_ld, links, lists, scholar, viewer};
use crate::base::error::Result;
use crate::ledger::Entry;
use crate::media::{DigitalObject, PublicFile};
use crate::model::addresses;
use crate::model::oai::{Prefix, SetSpec};

/// What is the same for every item, and so is made once.
struct ItemPages<'a> {
    pages: &'a Pages<'a>,
    stencil: Stencil,
    labels: Vec<&'a str>,
    /// For each set, the way down to it as HTML.
    trails: HashMap<&'a SetSpec, String>,
    /// For each format, a request for a record that lacks only the identifier, and that as HTML.
    requests: Vec<(&'a Prefix, String, String)>,
    withdrawn: String,
}

pub fn write_all(pages: &Pages) -> Result<()> {
    let writer = ItemPages::new(pages);
    let records = pages.publication.records().into_par_iter();
    records.try_for_each_init(String::new, |html, (entry, item)| writer.write(entry, item, html))
}

/// Writes the page at `path`, if an item has it.
pub fn write_one(pages: &Pages, path: &str) -> Result<()> {
    let is_there = |entry: &Entry| addresses::item_page(pages.settings, &entry.identifier) == path;
    match pages.publication.records().into_par_iter().find_any(|(entry, _)| is_there(entry)) {
        Some((entry, item)) => ItemPages::new(pages).write(entry, item, &mut String::new()),
        None => Ok(()),
    }
}

impl<'a> ItemPages<'a> {
    fn new(pages: &'a Pages) -> Self {
        let settings = pages.settings;
        let trail = |spec| {
            let mut trail = String::from("<ol class=\"trail\">\n");
            let html = &mut trail;
            for (name, path) in lists::steps(settings, spec) {
                html!(html, "<li><a href=\"" {links::UP} {path} "\" dir=\"auto\">" {name} "</a></li>\n");
            }
            (spec, trail + "</ol>\n")
        };
        let request = |prefix: &'a Prefix| {
            let arguments =
                [("verb", "GetRecord"), ("metadataPrefix", prefix.as_str()), ("identifier", "")];
            let start = links::request(settings, links::UP, &arguments);
            let as_html = escape(&start);
            (prefix, start, as_html)
        };
        let formats = settings.formats.iter().filter(|_| pages.catalogue.has_endpoint);
        let is_built_in = !pages.catalogue.templates.theme.has_own_templates();
        Self {
            pages,
            stencil: Stencil::new("item.html", "page", is_built_in),
            labels: pages.words.labels(),
            trails: settings.sets.keys().map(trail).collect(),
            requests: formats.map(|format| request(&format.name.prefix)).collect(),
            // The template is told nothing of the item, so no template can give anything away.
            withdrawn: pages.render("withdrawn.html", values! { root => links::UP }),
        }
    }

    /// `html` is only room to work in.
    fn write(&self, entry: &Entry, item: Option<&DigitalObject>, html: &mut String) -> Result<()> {
        let Some(item) = item else {
            let path = addresses::item_page(self.pages.settings, &entry.identifier);
            return self.pages.site.put(&path, self.withdrawn.as_bytes());
        };
        let card = Card::of(item, self.pages.settings);
        html.clear();
        self.push_page(html, entry, item, &card);
        self.pages.site.put(&card.path, html.as_bytes())
    }

    fn push_page(&self, html: &mut String, entry: &Entry, item: &DigitalObject, card: &Card) {
        let (pages, settings) = (self.pages, self.pages.settings);
        let address = settings.url_of(&card.path);
        let title = card::title(item).map_or(pages.words.text("untitled"), |title| &title.text);
        let link = item.link.as_ref().filter(|link| **link != address);
        let link = link.map(|link| links::href(settings, links::UP, link)).unwrap_or_default();
        let [descriptions, fields, rights] = self.sections(item);
        let sets = item.sets.iter().filter_map(|spec| self.trails.get(spec));
        let sets: String = sets.map(String::as_str).collect();
        let media = viewer::Media::of(item, title, pages);
        let fillings = [
            ("root", Html(links::UP)),
            ("canonical", Text(&address)),
            ("title", Text(title)),
            ("title_lang", Text(card.title_lang)),
            ("byline", Text(&card.byline)),
            ("date", Text(&card.date)),
            ("summary", Text(&card.summary)),
            ("thumbnail", Text(card.thumbnail)),
            ("thumbnail_url", Text(item.thumbnail.as_ref().map_or("", |picture| &picture.url))),
            ("url", Text(&link)),
            ("identifier", Text(item.identifier.as_str())),
            ("manifest", Text(&iiif::manifest_path(item, settings).unwrap_or_default())),
            ("cite_as", Text(&citation::of(item, settings, &address))),
            ("citation", Html(&scholar::tags(item, settings, &address))),
            ("json_ld", Html(&json_ld::of_item(item, settings, &address))),
            ("layout", Text(if media.is_wide { "shown" } else { "" })),
            ("pictures_html", Html(&media.pictures)),
            ("players_html", Html(&media.players)),
            ("files_html", Html(&media.downloads)),
            ("descriptions_html", Html(&descriptions)),
            ("fields_html", Html(&fields)),
            ("rights_html", Html(&rights)),
            ("sets_html", Html(&sets)),
            ("records_html", Html(&self.record_links(entry))),
        ];
        self.stencil.fill(pages, &fillings, || self.as_data(entry, item), html);
    }

    /// In the order of [`Section`].
    fn sections(&self, item: &DigitalObject) -> [String; 3] {
        let mut sections = [1024, 2048, 256].map(String::with_capacity);
        for field in field::all(item, &self.labels) {
            let html = &mut sections[field.section as usize];
            field.push_label(html);
            field.push_values(html, self.pages);
        }
        sections
    }

    fn requests(&self, entry: &Entry) -> impl Iterator<Item = &(&'a Prefix, String, String)> {
        self.requests.iter().filter(|(prefix, ..)| entry.formats.contains(prefix))
    }

    fn record_links(&self, entry: &Entry) -> String {
        let mut list = String::with_capacity(192 * self.requests.len());
        let html = &mut list;
        for (prefix, _, start) in self.requests(entry) {
            html.extend(["<li><a href=\"", start]);
            links::push_argument(html, entry.identifier.as_str());
            html!(html, "\" rel=\"nofollow\">" {prefix.as_str()} "</a></li>\n");
        }
        list
    }

    /// The parts that our template takes as HTML, for a template that lays them out itself.
    fn as_data(&self, entry: &Entry, item: &DigitalObject) -> Vec<(&'static str, Value)> {
        let settings = self.pages.settings;
        let section = |section: Section| {
            let fields = field::all(item, &self.labels).filter(|field| field.section == section);
            let fields = fields.map(|field| {
                let mut html = String::new();
                field.push_values(&mut html, self.pages);
                values! {
                    key => field.key.name(),
                    label => field.label,
                    html => Value::from_safe_string(html),
                    texts => field.values.iter().map(|value| value.text.as_str()).collect::<Value>(),
                }
            });
            fields.collect()
        };
        let file = |file: &PublicFile| {
            values! {
                name => viewer::file_name(&file.url),
                href => links::href(settings, links::UP, &file.url),
                label => file.label.as_deref(),
                media_type => file.media_type,
                size => file.size.map(|bytes| self.pages.words.size(bytes)),
            }
        };
        let record = |(prefix, start, _): &(&Prefix, String, String)| {
            let mut href = start.clone();
            links::push_argument(&mut href, entry.identifier.as_str());
            values! { prefix => prefix.as_str(), href }
        };
        vec![
            ("descriptions", section(Section::Descriptions)),
            ("fields", section(Section::Fields)),
            ("rights", section(Section::Rights)),
            ("files", item.files.iter().map(file).collect()),
            ("sets", item.sets.iter().map(|spec| lists::trail(settings, spec)).collect()),
            ("records", self.requests(entry).map(record).collect()),
        ]
    }
}
