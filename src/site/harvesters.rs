//! The page that tells an aggregator how to harvest the archive.

use minijinja::{Value, context};

use super::lists::Lists;
use super::{Pages, links};
use crate::base::error::Result;
use crate::model::addresses;
use crate::model::oai::{Prefix, SetSpec};

pub fn write(pages: &Pages, lists: &Lists) -> Result<()> {
    let (settings, ledger) = (pages.settings, &pages.publication.ledger);
    let root = &links::root_from(links::HARVESTERS);
    let has_endpoint = pages.site.has_endpoint;
    let has_bulk = settings.host.serves_only_files();
    let list = |prefix: &str, set: Option<&SetSpec>| {
        let mut arguments = vec![("verb", "ListRecords"), ("metadataPrefix", prefix)];
        arguments.extend(set.map(|set| ("set", set.as_str())));
        has_endpoint.then(|| links::request(settings, root, &arguments))
    };
    let formats = settings.formats.iter().map(|format| &format.name).map(|name| {
        let offered = ledger.entries.iter().filter(|entry| entry.formats.contains(&name.prefix));
        let offered = offered.count();
        let file = has_bulk.then(|| addresses::bulk_list(&name.prefix, None));
        context! {
            prefix => name.prefix.as_str(),
            namespace => &name.namespace,
            schema => &name.schema,
            count => pages.words.number(offered),
            is_empty => offered == 0,
            href => list(name.prefix.as_str(), None),
            file_url => file.as_ref().map(|path| settings.url_of(path)),
            file,
        }
    });
    // A list without records is answered with an error, so it gets no link.
    let sets = settings.sets.iter().map(|(spec, set)| {
        let members = lists.members(spec);
        let is_offered = |prefix: &&Prefix| {
            let summaries = &pages.publication.rendered.summaries;
            has_bulk && members.iter().any(|at| summaries[*at].formats.contains(prefix))
        };
        let prefixes = settings.formats.iter().map(|format| &format.name.prefix).filter(is_offered);
        let files = prefixes.map(|prefix| {
            context! { prefix => prefix.as_str(), path => addresses::bulk_list(prefix, Some(spec)) }
        });
        context! {
            spec => spec.as_str(),
            name => set.name.as_str(),
            count => pages.words.number(members.len()),
            href => list("oai_dc", Some(spec)).filter(|_| !members.is_empty()),
            files => files.collect::<Value>(),
        }
    });
    let live = ledger.live_count();
    let page = context! {
        base_url => has_endpoint.then_some(settings.base_url.as_str()),
        examples => has_endpoint.then(|| examples(pages, root)),
        has_bulk,
        static_repository => (has_bulk && live > 0).then_some(addresses::STATIC_REPOSITORY),
        live => pages.words.number(live),
        deleted => pages.words.number(ledger.entries.len() - live),
        metadata_rights => settings.metadata_rights.as_ref().map(url::Url::as_str),
        formats => formats.collect::<Value>(),
        sets => sets.collect::<Value>(),
    };
    pages.put(links::HARVESTERS, "harvest.html", page)
}

/// A request for each verb that has something to answer with.
fn examples(pages: &Pages, root: &str) -> Value {
    let mut requests = vec![vec![("verb", "Identify")], vec![("verb", "ListMetadataFormats")]];
    if !pages.publication.ledger.sets.is_empty() {
        requests.push(vec![("verb", "ListSets")]);
    }
    if let Some(item) = pages.publication.collection.items.first() {
        let format = ("metadataPrefix", "oai_dc");
        requests.extend([
            vec![("verb", "ListIdentifiers"), format],
            vec![("verb", "ListRecords"), format],
            vec![("verb", "GetRecord"), format, ("identifier", item.identifier.as_str())],
        ]);
    }
    let example = |arguments: &Vec<(&str, &str)>| {
        context! {
            verb => arguments[0].1,
            query => links::query(arguments),
            href => links::request(pages.settings, root, arguments),
        }
    };
    requests.iter().map(example).collect()
}
