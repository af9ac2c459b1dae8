//! The page of each item, and the notice that stands where a deleted one was.

use foldhash::HashMap;
use minijinja::{Value, context};
use rayon::prelude::*;

use super::card::Card;
use super::field::{Field, Section};
use super::{Pages, card, citation, field, iiif, json_ld, links, lists, scholar, viewer};
use crate::base::error::Result;
use crate::ledger::Entry;
use crate::media::{DigitalObject, PublicFile};
use crate::model::addresses;
use crate::model::oai::{Prefix, SetSpec};

/// What is the same for every item, and so is made once.
struct ItemPages<'a> {
    pages: &'a Pages<'a>,
    labels: Vec<&'a str>,
    /// For each set, its breadcrumb trail as HTML.
    trails: HashMap<&'a SetSpec, String>,
    /// For each format, a request for a record that lacks only the identifier.
    requests: Vec<(&'a Prefix, String)>,
    withdrawn: String,
    /// The full screen for pictures, as HTML.
    reader: Value,
    has_own_templates: bool,
}

pub fn write_all(pages: &Pages) -> Result<()> {
    let writer = ItemPages::new(pages);
    let records = pages.publication.records().into_par_iter();
    records.try_for_each(|(entry, item)| writer.write(entry, item))
}

/// Writes the page at `path`, if an item has it.
pub fn write_one(pages: &Pages, path: &str) -> Result<()> {
    let is_there = |entry: &Entry| addresses::item_page(pages.settings, &entry.identifier) == path;
    match pages.publication.records().into_par_iter().find_any(|(entry, _)| is_there(entry)) {
        Some((entry, item)) => ItemPages::new(pages).write(entry, item),
        None => Ok(()),
    }
}

impl<'a> ItemPages<'a> {
    fn new(pages: &'a Pages) -> Self {
        let (settings, root) = (pages.settings, links::UP);
        let trail = |spec| {
            let values = context! { root, trail => lists::trail(settings, spec) };
            (spec, pages.render("item-set.html", values))
        };
        let request = |prefix: &'a Prefix| {
            let arguments =
                [("verb", "GetRecord"), ("metadataPrefix", prefix.as_str()), ("identifier", "")];
            (prefix, links::request(settings, root, &arguments))
        };
        let formats = settings.formats.iter().filter(|_| pages.site.has_endpoint);
        Self {
            pages,
            labels: pages.words.labels(),
            trails: settings.sets.keys().map(trail).collect(),
            requests: formats.map(|format| request(&format.name.prefix)).collect(),
            // The template is told nothing of the item, so no template can give anything away.
            withdrawn: pages.render("withdrawn.html", context! { root }),
            reader: pages.part("item-reader.html", context! { root }),
            has_own_templates: pages.site.templates.theme.has_own_templates(),
        }
    }

    fn write(&self, entry: &Entry, item: Option<&DigitalObject>) -> Result<()> {
        let Some(item) = item else {
            let path = addresses::item_page(self.pages.settings, &entry.identifier);
            return self.pages.sink.put(&path, self.withdrawn.as_bytes());
        };
        let card = Card::of(item, self.pages.settings);
        let mut page = self.page(entry, item, &card);
        if self.has_own_templates {
            page = context! { ..page, ..self.as_data(entry, item) };
        }
        self.pages.put(&card.path, "item.html", page)
    }

    fn page(&self, entry: &Entry, item: &DigitalObject, card: &Card) -> Value {
        let (pages, settings, root) = (self.pages, self.pages.settings, links::UP);
        let address = settings.url_of(&card.path);
        let title = card::title(item).map_or(pages.words.text("untitled"), |title| &title.text);
        let link = item.link.as_ref().filter(|link| **link != address);
        let sets = item.sets.iter().filter_map(|spec| self.trails.get(spec));
        let media = viewer::Media::of(item, title, &self.reader, pages);
        let fields = Vec::from_iter(field::all(item, &self.labels));
        let section = |section| {
            let fields = fields.iter().filter(|field| field.section == section);
            self.fields_html(fields.map(|field| field.to_value(pages)).collect(), section, true)
        };
        let tags = scholar::tags(item, settings, &address);
        context! {
            title,
            title_lang => card.title_lang,
            byline => &card.byline,
            date => &*card.date,
            summary => &*card.summary,
            thumbnail => card.thumbnail,
            thumbnail_url => item.thumbnail.as_ref().map_or("", |picture| &picture.url),
            url => link.map(|link| links::href(settings, root, link)).unwrap_or_default(),
            identifier => item.identifier.as_str(),
            manifest => iiif::manifest_path(item, settings).unwrap_or_default(),
            cite_as => citation::of(item, settings, &address),
            ask => citation::email_about(item, settings, card.title_or_untitled(pages), &address),
            has_closed_files => item.has_closed_files,
            citation => pages.list_part("item-scholar.html", tags, |tags| context! { tags }),
            json_ld => Value::from_safe_string(json_ld::of_item(item, settings, &address)),
            layout => if media.is_wide { "shown" } else { "" },
            pictures_html => media.pictures,
            players_html => media.players,
            files_html => media.downloads,
            descriptions_html => section(Section::Descriptions),
            fields_html => section(Section::Fields),
            rights_html => section(Section::Rights),
            sets_html => Value::from_safe_string(sets.map(String::as_str).collect()),
            records_html => pages.list_part("item-records.html", self.records(entry), |records| {
                context! { root, records }
            }),
        }
    }

    fn fields_html(&self, fields: Vec<Value>, section: Section, with_labels: bool) -> Value {
        let are_descriptions = section == Section::Descriptions;
        self.pages.list_part("item-fields.html", fields, |fields| {
            context! { root => links::UP, fields, are_descriptions, with_labels }
        })
    }

    fn records(&self, entry: &Entry) -> Vec<Value> {
        let record = |(prefix, start): &(&Prefix, String)| {
            let mut href = start.clone();
            links::push_argument(&mut href, entry.identifier.as_str());
            context! { prefix => prefix.as_str(), href }
        };
        let offered = self.requests.iter().filter(|(prefix, _)| entry.formats.contains(prefix));
        offered.map(record).collect()
    }

    /// The page's parts as plain values, for an archive's own template that lays them out itself.
    /// The built-in templates do not read these, so a default site is spared the work.
    fn as_data(&self, entry: &Entry, item: &DigitalObject) -> Value {
        let settings = self.pages.settings;
        let field = |field: Field| {
            context! {
                key => field.key.name(),
                label => field.label,
                html => self.fields_html(vec![field.to_value(self.pages)], field.section, false),
                texts => field.values.iter().map(|value| value.text.as_str()).collect::<Value>(),
            }
        };
        let section = |section: Section| -> Value {
            field::all(item, &self.labels).filter(|it| it.section == section).map(field).collect()
        };
        let file = |file: &PublicFile| {
            context! {
                name => viewer::file_name(&file.url),
                href => links::href(settings, links::UP, &file.url),
                label => file.label.as_deref(),
                media_type => file.media_type,
                size => file.size.map(|bytes| self.pages.words.size(bytes)),
            }
        };
        context! {
            descriptions => section(Section::Descriptions),
            fields => section(Section::Fields),
            rights => section(Section::Rights),
            files => item.files.iter().map(file).collect::<Value>(),
            sets => item.sets.iter().map(|spec| lists::trail(settings, spec)).collect::<Value>(),
            records => self.records(entry),
        }
    }
}
