//! Sitemaps, in which each item has the date that the ledger gives it.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::cuts;
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::base::xml::Xml;
use crate::ledger::Publication;
use crate::model::addresses;
use crate::model::oai::Datestamp;

/// A sitemap may list only what is below its own folder, so all of them are at the top.
const PATH: &str = "sitemap.xml";
const NAMESPACE: &str = "http://www.sitemaps.org/schemas/sitemap/0.9";
/// The protocol allows 50,000; fewer make an edit cheaper to upload.
const ADDRESSES_A_FILE: RangeInclusive<usize> = 1000..=5000;

/// An address, and when what is there last changed.
type Place = (String, Option<Datestamp>);

/// `pages` are the paths of all but the items' pages.
pub fn write(publication: &Publication, pages: Vec<String>, sink: &dyn Sink) -> Result<()> {
    let settings = publication.settings();
    let mut places: Vec<Place> = pages.iter().map(|path| (settings.url_of(path), None)).collect();
    let live = publication.ledger.entries.par_iter().filter(|entry| !entry.is_deleted());
    places.par_extend(live.map(|entry| {
        (settings.url_of(&addresses::item_page(settings, &entry.identifier)), Some(entry.stamp))
    }));
    let parts = cuts::cut(&places, |(url, _)| xxh3_64(url.as_bytes()), |_| 1, ADDRESSES_A_FILE);
    if parts.len() == 1 {
        sink.put(PATH, document("urlset", "url", &places).as_bytes())?;
    } else {
        let write_part = |(index, part): (usize, std::ops::Range<usize>)| {
            let (path, places) = (format!("sitemap-{}.xml", index + 1), &places[part]);
            sink.put(&path, document("urlset", "url", places).as_bytes())?;
            Ok((settings.url_of(&path), places.iter().filter_map(|(_, stamp)| *stamp).max()))
        };
        let files: Vec<Place> =
            parts.into_par_iter().enumerate().map(write_part).collect::<Result<_>>()?;
        sink.put(PATH, document("sitemapindex", "sitemap", &files).as_bytes())?;
    }
    // Crawlers look for it only at the top of a domain.
    if settings.site.path() == "/" {
        let rules = format!("User-agent: *\nDisallow:\n\nSitemap: {}\n", settings.url_of(PATH));
        sink.put("robots.txt", rules.as_bytes())?;
    }
    Ok(())
}

fn document(root: &str, element: &str, places: &[Place]) -> String {
    let mut xml = Xml::default();
    xml.raw("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.open(root, &[("xmlns", NAMESPACE)]).raw("\n");
    for (url, stamp) in places {
        xml.open(element, &[]).element("loc", &[], url);
        if let Some(stamp) = stamp {
            xml.element("lastmod", &[], &stamp.to_string());
        }
        xml.close(element).raw("\n");
    }
    xml.close(root).raw("\n");
    xml.into_string()
}
