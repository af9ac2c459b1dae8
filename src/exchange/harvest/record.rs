//! One record of the source, turned into the values of an item.

use std::collections::HashSet;
use std::path::Path;

use chrono::{NaiveDateTime, SecondsFormat};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::compare::{Difference, Fingerprint};
use super::formats::{Description, SourceFormat, key_of};
use crate::base::diagnostic::{Diagnostic, Refusal};
use crate::base::source::{MEGABYTE, MOST_YAML_BYTES};
use crate::base::text::quote;
use crate::model::Value;
use crate::model::oai::{Datestamp, Identifier};
use crate::model::settings::web_address;
use crate::remote::response::{Metadata, Record};

/// Leaves room in the item's file for its identifier and sets.
const MOST_BYTES: usize = (MOST_YAML_BYTES - MEGABYTE) as usize;

pub struct SourceRecord {
    pub identifier: Identifier,
    pub stamp: Option<Datestamp>,
    /// The source gave a day, and no time.
    pub is_day: bool,
    /// As the source spells them.
    pub sets: Vec<String>,
    /// `None` for a deleted record.
    pub content: Option<Content>,
    /// The differences from the source that are known before the item is rendered.
    pub losses: Vec<Difference>,
}

/// What the record says, in each format in which it came.
#[derive(Default)]
pub struct Content {
    /// Its `oai_dc`, which is what most harvesters have of it.
    pub simple: Option<(Description, Fingerprint)>,
    pub rich: Option<(SourceFormat, Description)>,
    /// The files that DSpace lists for it, each with its name as a label.
    pub listed_files: Vec<Value>,
}

impl SourceRecord {
    pub fn new(record: Record, path: &Path) -> Result<Self, Diagnostic> {
        let at = record.at;
        Self::convert(record)
            .map_err(|refusal| Diagnostic::error(path, at, refusal.cause, refusal.remedy))
    }

    /// The source's own identifier, if it was not a URI and had to be escaped.
    pub fn escaped_identifier(&self) -> Option<&Difference> {
        self.losses.iter().find(|loss| matches!(loss, Difference::Identifier(_)))
    }

    /// Merges in another copy of the same record, which must not be newer.
    pub fn merge_duplicate(&mut self, other: &mut Self) {
        let is_as_new = other.stamp == self.stamp;
        // Some repositories list a record once for each of its sets.
        if is_as_new {
            self.sets.append(&mut other.sets);
        }
        let (Some(ours), Some(theirs)) = (&mut self.content, other.content.take()) else { return };
        if ours.rich.is_none() && (is_as_new || ours.simple.is_none()) {
            ours.rich = theirs.rich;
        }
        if ours.simple.is_none() && theirs.simple.is_some() {
            (ours.simple, self.losses) = (theirs.simple, std::mem::take(&mut other.losses));
        }
        if ours.listed_files.is_empty() && is_as_new {
            ours.listed_files = theirs.listed_files;
        }
    }

    fn convert(record: Record) -> Result<Self, Refusal> {
        let mut losses: Vec<_> = record.flaws.into_iter().map(Difference::Repaired).collect();
        let identifier = record.identifier.parse().or_else(|_| {
            losses.push(Difference::Identifier(quote(&record.identifier)));
            escaped(&record.identifier)
        })?;
        let stamp = datestamp(&record.datestamp);
        if stamp.is_none() {
            losses.push(Difference::Datestamp);
        }
        if record.has_about {
            losses.push(Difference::About);
        }
        let content = match record.metadata {
            _ if record.is_deleted => None,
            Some(metadata) => Some(content(metadata, &mut losses)?),
            None => Some(Content { simple: Some(Default::default()), ..Content::default() }),
        };
        losses.sort();
        losses.dedup();
        let is_day = !record.datestamp.contains(':');
        Ok(Self { identifier, stamp, is_day, sets: record.sets, content, losses })
    }
}

/// The protocol's times are in UTC, whether or not a repository says so.
fn datestamp(text: &str) -> Option<Datestamp> {
    text.parse().ok().or_else(|| {
        let time: NaiveDateTime = text.replace(' ', "T").parse().ok()?;
        time.and_utc().to_rfc3339_opts(SecondsFormat::Secs, true).parse().ok()
    })
}

/// Makes a URI of an identifier that is not one, escaping as little as possible.
fn escaped(text: &str) -> Result<Identifier, Refusal> {
    let escape = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let is_odd = |c: char| c.is_whitespace() || c.is_control() || "\"<>\\[]%#".contains(c);
    let parts =
        text.chars().map(|c| if is_odd(c) { escape(&c.to_string()) } else { c.to_string() });
    parts.collect::<String>().parse().or_else(|_| escape(text).parse()).map_err(
        |refusal: Refusal| {
            Refusal::new(refusal.cause, "give the record's header an <identifier> that fits")
        },
    )
}

fn content(metadata: Metadata, losses: &mut Vec<Difference>) -> Result<Content, Refusal> {
    if metadata.fields.iter().map(|field| field.text.len()).sum::<usize>() > MOST_BYTES {
        let cause = format!("this record is larger than {} MB", MOST_BYTES as u64 / MEGABYTE);
        return Err(Refusal::new(cause, "shorten its longest element"));
    }
    let (kind, mut content) = (SourceFormat::of(&metadata)?, Content::default());
    let description = kind.read(&metadata.fields);
    match kind {
        SourceFormat::Simple => {
            for field in metadata.fields.iter().filter(|it| !it.text.is_empty() || it.has_markup) {
                match key_of(field) {
                    Some(_) => losses.extend(field.has_markup.then_some(Difference::Markup)),
                    None => losses.push(Difference::Foreign(quote(&field.tag))),
                }
            }
            content.simple = Some((description, Fingerprint::of(&metadata)));
        }
        SourceFormat::FileList => content.listed_files = description.values,
        _ => content.rich = Some((kind, description)),
    }
    Ok(content)
}

impl Content {
    /// The record's description in the richest format. `None` if there is only a list of files.
    pub fn best(&self) -> Option<(SourceFormat, &Description)> {
        let simple =
            self.simple.as_ref().map(|(description, _)| (SourceFormat::Simple, description));
        self.rich.as_ref().map(|(kind, description)| (*kind, description)).or(simple)
    }

    /// The values of the richest format, then those that only `oai_dc` has: some systems make
    /// their MODS from Dublin Core, and lose fields and files on the way.
    pub fn values(&self) -> Vec<Value> {
        let Some((_, best)) = self.best() else { return Vec::new() };
        let mut values = best.values.clone();
        let Some((simple, _)) = self.simple.as_ref().filter(|_| self.rich.is_some()) else {
            return values;
        };
        let keyless = best.local.iter().chain(&best.administrative).map(|(_, text)| text.as_str());
        let texts: HashSet<_> = best.values.iter().map(|it| &*it.text).chain(keyless).collect();
        let mut said = HashSet::new();
        for value in &best.values {
            said.extend(words(value).map(|word| (value.key.element(), word)));
        }
        let is_new = |value: &&Value| {
            let is_reworded =
                || words(value).all(|word| said.contains(&(value.key.element(), word)));
            !texts.contains(&*value.text) && (web_address(&value.text).is_ok() || !is_reworded())
        };
        values.extend(simple.values.iter().filter(is_new).cloned());
        values
    }
}

fn words(value: &Value) -> impl Iterator<Item = &str> {
    value.text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
