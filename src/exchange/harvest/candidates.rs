//! Makes each record a candidate for the merge.

use std::collections::{HashMap, HashSet};

use super::files::{Fetched, FileAccess};
use super::formats::SourceFormat;
use super::links::OldServer;
use super::record::{Content, SourceRecord};
use super::sets::Sets;
use crate::archive::policy::holds::holds_back;
use crate::base::named::Named;
use crate::base::xml::XmlText;
use crate::exchange::merge::{
    Candidate, Destination, ExistingItem, Field, Harvested, Intent, ItemIndex, Origin, first, plain,
};
use crate::exchange::upgrade::FirstLine;
use crate::model::oai::{Datestamp, SetSpec};
use crate::model::settings::web_address;
use crate::model::{Detail, Key, Value};

/// The last word of a history line's options, if the item's files were fetched for an older version
/// of its record.
const BEHIND: &str = "behind";

pub struct Candidates<'a> {
    pub archive: &'a Destination,
    pub index: ItemIndex<'a>,
    pub sets: &'a Sets,
    pub server: &'a OldServer,
    pub asks_for_format: bool,
    pub asks_for_files: bool,
    /// The values that the mapping makes of the local fields, by the record's index.
    pub local: &'a HashMap<usize, Vec<Value>>,
}

/// How a record was imported last time.
#[derive(Default)]
pub struct LastHarvest<'a> {
    pub item: Option<&'a ExistingItem>,
    pub stamp: Option<Datestamp>,
    /// As [`SourceFormat`] names it.
    pub format: Option<&'a str>,
    /// `None` unless its files were fetched.
    pub files: Option<FileAccess>,
    /// The record has changed since, in an import that did not look at its files.
    files_are_behind: bool,
    first_line: Option<FirstLine<'a>>,
}

impl<'a> LastHarvest<'a> {
    pub fn of(record: &SourceRecord, archive: &'a Destination, index: &ItemIndex<'a>) -> Self {
        let short_id = archive.short_id(&record.identifier);
        let item = index.item(&short_id);
        let recorded = archive.history.record(&short_id);
        let first_line = item.filter(|_| recorded.is_none()).and_then(FirstLine::of);
        let Some(last) = recorded.or_else(|| first_line.as_ref().map(FirstLine::last_record))
        else {
            return Self { item, ..Self::default() };
        };
        let mut words = last.options.split_whitespace();
        Self {
            item,
            stamp: last.stamp,
            format: words.next(),
            files: words.next().and_then(|word| FileAccess::named(word, "").ok()),
            files_are_behind: words.next() == Some(BEHIND),
            first_line,
        }
    }

    /// Whether its files were fetched for an earlier state of the record.
    pub fn has_old_files(&self, record: &SourceRecord) -> bool {
        let stamp = record.stamp.unwrap_or(Datestamp::EPOCH);
        self.files.is_some() && (self.files_are_behind || self.stamp != Some(stamp))
    }
}

/// The files that have just been fetched for a record.
pub struct JustFetched<'a>(pub FileAccess, pub &'a [Fetched]);

impl<'a> Candidates<'a> {
    pub fn last_harvest(&self, record: &SourceRecord) -> LastHarvest<'a> {
        LastHarvest::of(record, self.archive, &self.index)
    }

    /// Whether version 0.1 imported the record and it has not changed since. The keeper is not
    /// asked about such a record's fields.
    pub fn needs_no_change(&self, record: &SourceRecord) -> bool {
        let last_harvest = self.last_harvest(record);
        let old = self.unchanged_since_first_line(record, &last_harvest);
        old.is_some_and(|old| self.are_still_right(&old, record, &last_harvest))
    }

    /// Whether the `old` values that version 0.1 made of a record can stay. That version took the
    /// first address for the item's page, which is wrong if it is a file or another site.
    fn are_still_right(
        &self,
        old: &[Value],
        record: &SourceRecord,
        last_harvest: &LastHarvest,
    ) -> bool {
        let has_wrong_page =
            record.content.as_ref().zip(last_harvest.item).is_some_and(|(content, item)| {
                let (mut values, old) = (content.values(), first(old, Key::Url));
                self.server.add_links(&mut values, &record.identifier);
                old == first(&item.values, Key::Url) && old != first(&values, Key::Url)
            });
        !(self.asks_for_format || self.asks_for_files || has_wrong_page)
    }

    pub fn make(
        &self,
        place: usize,
        record: &SourceRecord,
        moved: Option<JustFetched>,
    ) -> Candidate<'static> {
        let last_harvest = self.last_harvest(record);
        let id = record.identifier.local_id(&self.archive.settings.repository_id).filter(|id| {
            XmlText::new(id).is_ok_and(|text| *text == **id) && !id.is_empty() && !id.contains('\n')
        });
        let kept = plain(Key::OaiIdentifier, record.identifier.as_str()).filter(|_| id.is_none());
        let mut candidate = Candidate {
            id: id.unwrap_or_default(),
            values: kept.into_iter().collect(),
            ..Candidate::default()
        };
        let unchanged = self.unchanged_since_first_line(record, &last_harvest);
        let earlier = last_harvest.first_line.as_ref().map(|line| line.earlier(unchanged.clone()));
        let stamp = record.stamp.unwrap_or(Datestamp::EPOCH);
        let origin = |options| Origin::Record(Harvested { stamp, options, earlier });
        let Some((content, (kind, _))) =
            record.content.as_ref().and_then(|it| Some((it, it.best()?)))
        else {
            return Candidate {
                intent: Intent::Delete,
                origin: origin(String::new()),
                ..candidate
            };
        };
        let (format, access) =
            (<&str>::from(kind), moved.as_ref().map(|it| it.0).or(last_harvest.files));
        let behind =
            if moved.is_none() && last_harvest.has_old_files(record) { BEHIND } else { "" };
        let options = [format, access.map_or("", Into::into), behind];
        candidate.origin = origin(options.join(" ").trim_end().to_owned());
        let has_richer =
            last_harvest.item.is_some() && last_harvest.format.is_some_and(|was| was != format);
        if kind == SourceFormat::Simple
            && has_richer
            && last_harvest.stamp == record.stamp
            && !self.asks_for_format
        {
            return Candidate { intent: Intent::Skip, ..candidate };
        }
        let mut values = unchanged
            .filter(|old| self.are_still_right(old, record, &last_harvest))
            .unwrap_or_else(|| {
                let mut values = self.values(place, record, content);
                match (moved, access.zip(last_harvest.item)) {
                    (Some(JustFetched(access, files)), _) => {
                        self.use_fetched_files(&mut values, record, access, files)
                    }
                    (None, Some((access, item))) => {
                        self.keep_fetched_files(&mut values, record, access, item);
                        candidate.omitted =
                            [Key::File, Key::Thumbnail, Key::OldUrl].map(Field::plain).into();
                    }
                    (None, None) => {}
                }
                values
            });
        let today = Datestamp::now().day();
        if self.archive.settings.source_is_public() && holds_back(&values, today) {
            candidate.intent = Intent::TakeDown;
        }
        values.sort_by_key(|value| value.key);
        candidate.values.append(&mut values);
        candidate
    }

    /// The record's values, with its files still as addresses on the old server.
    pub fn values(&self, place: usize, record: &SourceRecord, content: &Content) -> Vec<Value> {
        let mut values = content.values();
        values.extend(self.local.get(&place).into_iter().flatten().cloned());
        if values.iter().all(|value| value.key != Key::Url) {
            self.server.add_links(&mut values, &record.identifier);
        }
        values.extend(self.set_values(record));
        values
    }

    fn set_values(&self, record: &SourceRecord) -> Vec<Value> {
        let value = |spec: &SetSpec| plain(Key::Sets, spec.as_str());
        self.sets.of_record(record).iter().filter_map(value).collect()
    }

    /// Replaces the addresses of the files that were fetched by their paths.
    fn use_fetched_files(
        &self,
        values: &mut Vec<Value>,
        record: &SourceRecord,
        access: FileAccess,
        files: &[Fetched],
    ) {
        let urls: Vec<_> = files.iter().map(|(file, _)| &file.url).collect();
        self.server.move_url_to_old_url(values, &record.identifier, &urls);
        let has_come = files.iter().any(|(_, path)| path.is_some());
        drop_file_addresses(values, access, has_come);
        for (file, path) in files {
            let label = file.label.iter().filter_map(|label| XmlText::new(label).ok());
            let details: Vec<_> =
                label.filter(|it| !it.is_empty()).map(|it| (Detail::Label, it)).collect();
            let value = plain(Key::File, path.as_deref().unwrap_or(file.url.as_str()));
            values.extend(value.map(|value| value.with_details(details)));
        }
    }

    /// Removes the old addresses for an item whose files an earlier import fetched.
    fn keep_fetched_files(
        &self,
        values: &mut Vec<Value>,
        record: &SourceRecord,
        access: FileAccess,
        item: &ExistingItem,
    ) {
        self.server.move_url_to_old_url(values, &record.identifier, &[]);
        let is_local = |value: &Value| value.key == Key::File && web_address(&value.text).is_err();
        drop_file_addresses(values, access, item.values.iter().any(is_local));
    }

    /// The values that version 0.1 made of the record, if that is what the item's first line says.
    fn unchanged_since_first_line(
        &self,
        record: &SourceRecord,
        last_harvest: &LastHarvest,
    ) -> Option<Vec<Value>> {
        let (line, content) = (last_harvest.first_line.as_ref()?, record.content.as_ref()?);
        let description = content.simple.as_ref().map(|it| &it.0).or(Some(content.best()?.1))?;
        let sets = self.set_values(record);
        line.values_if_unchanged(description.values.clone(), &description.local, sets)
    }
}

fn drop_file_addresses(values: &mut Vec<Value>, access: FileAccess, has_files: bool) {
    let files = values.iter().filter(|value| value.key == Key::File);
    let files: HashSet<_> = files.map(|value| value.text.to_string()).collect();
    // A build makes its own thumbnails from the fetched files.
    values.retain(|it| !(files.contains(&*it.text) || has_files && it.key == Key::Thumbnail));
    if access == FileAccess::Closed && has_files {
        values.extend(plain(Key::AccessRights, "restricted"));
    }
}
