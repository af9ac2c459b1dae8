//! Compares each record of the source with what the archive will serve for it.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::formats::key_of;
use super::gathered::Gathered;
use super::record::SourceRecord;
use super::sets::Sets;
use crate::base::xml::Xml;
use crate::build::Loaded;
use crate::exchange::merge::Step;
use crate::ledger::Clock;
use crate::media::DigitalObject;
use crate::model::oai::{Datestamp, Identifier};
use crate::model::{Key, Settings};
use crate::records;
use crate::remote::Flaw;
use crate::remote::response::{Metadata, MetadataField};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Difference {
    #[error("the source's XML had {0}")]
    Repaired(Flaw),
    #[error("its identifier was not a URI, and now has escapes")]
    Identifier(String),
    #[error("its datestamp is unreadable, or far in the future")]
    Datestamp,
    #[error("its <about> part is left out")]
    About,
    #[error("markup or attributes of an element are left out")]
    Markup,
    #[error("{0} is not Dublin Core, and is not served as it was")]
    Foreign(String),
    #[error("dcterms:{} is served as simple Dublin Core", .0.name())]
    Term(Key),
    #[error("dc:{} differs", .0.name())]
    Element(Key),
    #[error("it gains the address of its catalogue page")]
    Link,
    #[error("one of its sets was renamed")]
    RenamedSet,
    #[error("its sets differ")]
    Sets,
    #[error("its {0} record is made anew, and may differ from the source's")]
    Format(String),
    #[error("its oai_dc was not among the responses, and may differ from ours")]
    NotCompared,
    #[error("the archive holds it back")]
    HeldBack,
    #[error("the archive keeps it, though the source has deleted it")]
    Undeleted,
}

/// Hashes of a record's values. Their order, repeats, empty elements, line ends and padding make no
/// difference.
#[derive(Default, PartialEq, Eq)]
pub struct Fingerprint(Vec<(Key, u64)>);

impl Fingerprint {
    pub fn of(metadata: &Metadata) -> Self {
        let fields = metadata.fields.iter().filter(|field| !field.text.is_empty());
        let said = |field: &MetadataField| Some((key_of(field)?, hash(&field.lang, &field.text)));
        Self::new(fields.filter_map(said).collect())
    }

    /// Renders the item's `oai_dc`, and reads that back. It is flat, so it needs no tree.
    fn served(item: &DigitalObject, settings: &Settings) -> Option<Self> {
        let (mut xml, mut said) = (Xml::default(), Vec::with_capacity(item.values.len() + 1));
        records::write(&settings.formats[0], item, settings, &mut xml).ok()?;
        let mut reader = Reader::from_str(xml.as_str());
        let _container = reader.read_event().ok()?;
        loop {
            match reader.read_event().ok()? {
                Event::Start(start) => {
                    let lang = start.try_get_attribute("xml:lang").ok()?.map(|lang| lang.value);
                    let text = reader.read_text(start.name()).ok()?;
                    let hash = hash(&lang.unwrap_or_default(), &unescape(&text).ok()?);
                    said.push((Key::from_name(start.local_name().as_ref())?, hash));
                }
                Event::Eof => return Some(Self::new(said)),
                _ => {}
            }
        }
    }

    fn new(mut said: Vec<(Key, u64)>) -> Self {
        said.sort_unstable();
        said.dedup();
        Self(said)
    }

    fn keys_beyond(&self, other: &Self) -> impl Iterator<Item = Key> {
        self.0.iter().filter(|said| other.0.binary_search(said).is_err()).map(|(key, _)| *key)
    }
}

fn hash(lang: &str, text: &str) -> u64 {
    if lang.contains('_') || text.contains('\r') {
        return hash(&lang.replace('_', "-"), &text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    xxh3_64_with_seed(text.as_bytes(), xxh3_64(lang.as_bytes()))
}

pub struct Comparison {
    pub step: Step,
    /// The record keeps its datestamp only if this is empty.
    pub differences: Vec<Difference>,
}

/// Whether the archive has the item, published or held back.
fn has_item(archive: &Loaded, identifier: &Identifier) -> bool {
    let held_back = &archive.withheld.items;
    published(archive, identifier).is_some()
        || held_back.binary_search_by(|item| item.identifier.cmp(identifier)).is_ok()
}

/// The published item with this identifier, and its place in the collection.
pub fn published<'a>(
    archive: &'a Loaded,
    identifier: &Identifier,
) -> Option<(usize, &'a DigitalObject)> {
    let items = &archive.collection.items;
    let place = items.binary_search_by(|item| item.identifier.cmp(identifier)).ok()?;
    Some((place, &items[place]))
}

pub fn all(
    gathered: &Gathered,
    steps: &[Step],
    sets: &Sets,
    archive: &Loaded,
    now: Datestamp,
) -> Vec<Comparison> {
    let settings = &archive.collection.settings;
    let horizon = Clock::Real(now).horizon(settings);
    // Only oai_dc is compared, so nothing is known of the source's records in other formats.
    let may_be_harvested =
        |prefix: &String| gathered.prefixes.is_empty() || gathered.prefixes.contains(prefix);
    let others = settings.formats[1..].iter().map(|format| format.name.prefix.to_string());
    let others: Vec<_> = others.filter(may_be_harvested).map(Difference::Format).collect();
    let judge = |(record, &step): (&SourceRecord, &Step)| {
        let mut differences = Vec::new();
        if !step.is_ignored() {
            let has_item = has_item(archive, &record.identifier);
            differences.extend(record.losses.iter().cloned());
            differences.extend(with_item(record, archive, sets));
            differences.extend((record.stamp > horizon).then_some(Difference::Datestamp));
            differences.extend(sets.renames(record).then_some(Difference::RenamedSet));
            differences.extend(others.iter().filter(|_| has_item).cloned());
        }
        Comparison { step, differences }
    };
    gathered.records.par_iter().zip(steps).map(judge).collect()
}

fn with_item(record: &SourceRecord, archive: &Loaded, sets: &Sets) -> Vec<Difference> {
    let settings = &archive.collection.settings;
    let (content, item) = match (&record.content, published(archive, &record.identifier)) {
        (Some(content), Some((_, item))) => (content, item),
        (Some(_), None) => return vec![Difference::HeldBack],
        (None, Some(_)) => return vec![Difference::Undeleted],
        (None, None) => return Vec::new(),
    };
    let Some((_, said)) = &content.simple else { return vec![Difference::NotCompared] };
    let served = Fingerprint::served(item, settings).unwrap_or_default();
    let mut lost: Vec<_> = said.keys_beyond(&served).collect();
    lost.dedup();
    let is_term = |key: Key| key.element() != Some(key);
    // A term such as `created` is served as its element, `date`. That is one difference, not two.
    let is_explained = |key: &Key| lost.iter().any(|lost| lost.element() == Some(*key));
    let gained = served.keys_beyond(said).filter(|key| !is_explained(key));
    let mut differences: Vec<_> = (lost.iter().copied().chain(gained))
        .map(|key| match key {
            _ if is_term(key) => Difference::Term(key),
            Key::Identifier if item.link.is_some() && item.first(Key::Url).is_none() => {
                Difference::Link
            }
            _ => Difference::Element(key),
        })
        .collect();
    differences.dedup();
    differences.extend((item.sets != sets.of_record(record)).then_some(Difference::Sets));
    differences
}
