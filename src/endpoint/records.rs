//! The records of one format with their headers, for all the responses that hold them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

use rayon::prelude::*;

use crate::base::error::Result;
use crate::base::shared_text::SharedText;
use crate::base::xml::Xml;
use crate::ledger::{Entry, Publication};
use crate::model::oai::{Datestamp, Prefix, SetSpec};
use crate::records::Metadata;

/// A position is written as the digits of a stamp, followed by those of a 64-bit hash.
pub const STAMP_DIGITS: usize = 14;
pub const SUFFIX_DIGITS: usize = 20;

const START: &str = "<record>";

pub struct Record<'a> {
    pub entry: &'a Entry,
    /// The sets that its header names.
    sets: Cow<'a, [SetSpec]>,
    /// The key by which every list is sorted: its stamp, and then `hash`. A changed record moves to
    /// the end, and no other record's position changes.
    pub position: String,
    /// The hash of the identifier.
    pub hash: u64,
    /// All that comes before the metadata.
    opening: SharedText,
    header_end: usize,
    /// A deleted record has none.
    pub metadata: Option<Metadata<'a>>,
}

impl<'a> Record<'a> {
    /// `stamp` is the entry's stamp as text. `scratch` is a buffer that the caller reuses.
    fn new(
        entry: &'a Entry,
        metadata: Option<Metadata<'a>>,
        stamp: &str,
        scratch: &mut Xml,
    ) -> Self {
        let (start, sets) = match metadata {
            Some(_) => ("<header>", Cow::from(&entry.sets[..])),
            None => (r#"<header status="deleted">"#, entry.sets_ever().into()),
        };
        scratch.clear();
        let xml = scratch.raw(START).raw(start);
        xml.raw("<identifier>").text(entry.identifier.as_str()).raw("</identifier>");
        xml.raw("<datestamp>").raw(stamp).raw("</datestamp>");
        for set in sets.iter() {
            xml.raw("<setSpec>").raw(set.as_str()).raw("</setSpec>");
        }
        let header_end = xml.raw("</header>").as_str().len();
        let opening = xml.raw(if metadata.is_some() { "<metadata>" } else { "" }).as_str().into();
        let hash = entry.identifier.hash();
        let mut position = String::with_capacity(STAMP_DIGITS + SUFFIX_DIGITS);
        position.extend(stamp.chars().filter(char::is_ascii_digit));
        _ = write!(position, "{hash:0SUFFIX_DIGITS$}");
        Self { entry, sets, position, hash, opening, header_end, metadata }
    }

    pub fn stamp(&self) -> &str {
        &self.position[..STAMP_DIGITS]
    }

    pub fn header(&self) -> SharedText {
        self.opening.part(START.len()..self.header_end)
    }

    /// The whole `<record>`, in parts.
    pub fn texts(&self) -> Result<[SharedText; 3]> {
        let metadata = self.metadata.as_ref().map_or(Ok(SharedText::Fixed("")), Metadata::text)?;
        Ok([self.opening.clone(), metadata, SharedText::Fixed(self.closing())])
    }

    /// The length of [`Self::texts`] in bytes.
    pub fn size(&self) -> usize {
        self.opening.len() + self.metadata.as_ref().map_or(0, Metadata::size) + self.closing().len()
    }

    fn closing(&self) -> &'static str {
        if self.metadata.is_some() { "</metadata></record>\n" } else { "</record>\n" }
    }
}

pub struct Records<'a> {
    pub prefix: &'a Prefix,
    /// In the order of identifiers.
    pub all: Vec<Record<'a>>,
}

impl<'a> Records<'a> {
    pub fn of(publication: &'a Publication, prefix: &'a Prefix) -> Self {
        let format = publication.rendered.in_format(prefix);
        // Most entries have the same stamp as the one before, so its text is kept and reused.
        let scratch = || (Xml::default(), None, String::new());
        let record = |(xml, last, stamp): &mut (Xml, Option<Datestamp>, String),
                      (entry, item): (&'a Entry, Option<usize>)| {
            let live = format.zip(item).filter(|_| entry.formats.contains(prefix));
            if last.replace(entry.stamp) != Some(entry.stamp) {
                *stamp = entry.stamp.to_string();
            }
            let metadata = live.map(|(format, item)| format.of_item(item));
            (live.is_some() || entry.former_formats.contains(prefix))
                .then(|| Record::new(entry, metadata, stamp, xml))
        };
        let records = publication.places().into_par_iter().map_init(scratch, record);
        // Collecting first, and dropping the `None`s afterwards, allocates the list only once.
        let mut all: Vec<_> = records.collect();
        all.retain(Option::is_some);
        Self { prefix, all: all.into_iter().map_while(|record| record).collect() }
    }

    /// The records of each set, including those of the sets below it, in the order of their
    /// positions. The list of all records has the empty name.
    pub fn lists<'s>(
        &'s self,
        sets: impl Iterator<Item = &'s SetSpec>,
    ) -> Vec<(&'s str, Vec<&'s Record<'s>>)> {
        let mut sorted: Vec<_> = self.all.iter().collect();
        sorted.par_sort_by_cached_key(|record| (record.entry.stamp, record.hash));
        let mut lists: BTreeMap<_, _> = sets.map(|set| (set.as_str(), Vec::new())).collect();
        lists.extend(SetSpec::members(sorted.iter().map(|&record| (record, &record.sets[..]))));
        lists.insert("", sorted);
        lists.into_iter().collect()
    }
}
