//! One page of the list.

use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use super::badge::Badge;
use super::filter::{Filter, item_address};
use super::findings;
use crate::base::error::Result;
use crate::base::named::Named;
use crate::checks::{self, Finding, Level};
use crate::editor::{Entry, Request, Response, Snapshot, collections};
use crate::media::promises_pages;
use crate::model::terms::{dates, media_type_of};
use crate::model::{Aggregator, Asset};

const PAGE_SIZE: usize = 50;

#[derive(Serialize)]
struct Row<'a> {
    path: &'a str,
    address: String,
    title: Option<&'a str>,
    number: String,
    date: Option<&'a str>,
    sets: Vec<&'a str>,
    picture: Option<&'a str>,
    file_count: usize,
    badge: Badge,
    /// Why it is listed, if an aggregator is chosen.
    findings: Vec<Finding>,
}

pub fn show(request: &Request) -> Result<Response> {
    let snapshot = request.snapshot()?;
    let filter = Filter::of(&request.query);
    let entries = filter.entries(&snapshot);
    let page_count = entries.len().div_ceil(PAGE_SIZE).max(1);
    let page = filter.get("page").and_then(|page| page.parse().ok()).unwrap_or(1);
    let page = page.clamp(1, page_count);
    let shown = entries.iter().skip((page - 1) * PAGE_SIZE).take(PAGE_SIZE);
    let rows = Vec::from_iter(shown.map(|entry| Row::of(entry, &snapshot, &filter)));

    let findings = filter.aggregator().map(|it| findings::by_item(&snapshot, Some(it)));
    let aggregators = Vec::from_iter(Aggregator::all().map(|it| (it.name(), checks::name_of(it))));
    request.render(
        "list.html",
        context! {
            rows => Serde(&rows),
            total => snapshot.items.len(),
            matching => entries.len(),
            page,
            page_count,
            filter => Serde(&filter.without("page")),
            list => filter.query(),
            sets => Serde(&collections::menu(&snapshot.settings)),
            aggregators => Serde(&aggregators),
            aggregator_name => Serde(&filter.aggregator().map(checks::name_of)),
            rules => Serde(&findings.as_ref().map(|findings| &findings.rules)),
        },
    )
}

impl<'a> Row<'a> {
    fn of(entry: &'a Entry, snapshot: &'a Snapshot, filter: &Filter) -> Self {
        let settings = &snapshot.settings;
        let checked = filter.aggregator().map(|it| findings::by_item(snapshot, Some(it)));
        let mut findings = checked.map(|checked| checked.of(&entry.path)).unwrap_or_default();
        findings.retain(|finding| match filter.get("rule") {
            Some(rule) => finding.rule == rule,
            None => finding.level == Level::Required,
        });
        Self {
            path: &entry.relative_path,
            address: item_address(&entry.relative_path, &filter.query()),
            title: entry.title(),
            number: entry.identifier.short_name(&settings.repository_id),
            date: dates::key_date(entry).map(|date| &*date.text),
            sets: entry.sets.iter().map(|set| collections::name(set.as_str(), settings)).collect(),
            picture: entry.thumbnail.as_deref().into_iter().chain(&entry.files).find_map(picture),
            file_count: entry.files.len(),
            badge: Badge::of(snapshot, entry),
            findings,
        }
    }
}

/// The path of the file, if it is the archive's own and a thumbnail can be made of it.
fn picture(asset: &Asset) -> Option<&str> {
    let local = asset.local.as_ref()?;
    promises_pages(media_type_of(&asset.url)).then_some(&local.path)
}
