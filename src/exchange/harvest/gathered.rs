//! Collects the records, sets and formats from all of the source's responses.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use url::Url;

use super::formats::SourceFormat;
use super::record::SourceRecord;
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::{Error, Result};
use crate::base::text::{count, quote};
use crate::model::settings;
use crate::remote::response::{Identity, Response, Set};

/// What the source says about the archive.
pub struct SourceFacts {
    pub name: Option<String>,
    pub admin_emails: Vec<String>,
    pub repository_id: Option<String>,
}

#[derive(Default)]
pub struct Gathered {
    pub identity: Identity,
    pub prefixes: BTreeSet<String>,
    pub sets: BTreeMap<String, Set>,
    /// After [`Self::deduplicate`], the latest record of each identifier, sorted by identifier.
    pub records: Vec<SourceRecord>,
    /// The sets that were harvested completely. An empty list means the whole repository. It is
    /// `None` for saved responses, which may be incomplete.
    pub whole_sets: Option<Vec<String>>,
    pub notes: Vec<String>,
    /// Live records of which ListIdentifiers gave only the header.
    listed: Vec<SourceRecord>,
    pub errors: Vec<Diagnostic>,
}

impl Gathered {
    /// `path` names the response in messages.
    pub fn add(&mut self, response: Response, path: &Path) {
        if let Some(identity) = response.identity {
            self.identity = identity;
        }
        if self.identity.base_url.is_empty() {
            self.identity.base_url = response.base_url;
        }
        self.prefixes.extend(response.prefixes);
        let sets = response.sets.into_iter().filter(|set| !set.spec.is_empty());
        self.sets.extend(sets.map(|set| (set.spec.clone(), set)));
        for record in response.records {
            let is_bare = response.verb == "ListIdentifiers" && !record.is_deleted;
            match SourceRecord::new(record, path) {
                Ok(record) if is_bare => self.listed.push(record),
                Ok(record) => self.records.push(record),
                Err(error) => self.errors.push(error),
            }
        }
    }

    /// Takes the records of a list that was asked for in a further format.
    pub fn enrich(&mut self, mut other: Self) {
        self.errors.append(&mut other.errors);
        for mut record in other.records {
            // Some repositories call a record deleted in a format that it does not have.
            let Some(content) = &mut record.content else { continue };
            let qualified =
                content.simple.take().map(|(fields, _)| (SourceFormat::Qualified, fields));
            content.rich = content.rich.take().or(qualified.filter(|it| !it.1.values.is_empty()));
            self.records.push(record);
        }
    }

    /// Fails with every error, or leaves one record for each identifier.
    pub fn deduplicate(&mut self) -> Result<()> {
        diagnostic::fail_on_errors(std::mem::take(&mut self.errors))?;
        // Of two records with the same datestamp, the one that came last is kept.
        self.records.reverse();
        self.records.sort_by(|a, b| (&a.identifier, b.stamp).cmp(&(&b.identifier, a.stamp)));
        let is_clash = |pair: &&[SourceRecord]| {
            pair[0].identifier == pair[1].identifier
                && pair[0].escaped_identifier() != pair[1].escaped_identifier()
        };
        if let Some(pair) = self.records.windows(2).find(is_clash) {
            return Err(Error::Failed(format!(
                "two records would both be {}, as one's identifier is not a URI: change one of them \
                 in the source, or in its saved pages",
                pair[0].identifier
            )));
        }
        self.records.dedup_by(|other, kept| {
            let is_repeat = other.identifier == kept.identifier;
            if is_repeat {
                kept.merge_duplicate(other);
            }
            is_repeat
        });
        let is_bare =
            |it: &mut SourceRecord| it.content.as_ref().is_some_and(|it| it.best().is_none());
        self.listed.extend(self.records.extract_if(.., is_bare));
        let is_missing = |header: &&SourceRecord| {
            self.records
                .binary_search_by(|record| record.identifier.cmp(&header.identifier))
                .is_err()
        };
        let missing: BTreeSet<_> =
            self.listed.iter().filter(is_missing).map(|header| &header.identifier).collect();
        if let Some(first) = missing.first() {
            self.notes.push(format!(
                "Left out {} of which there is only a header, such as {}: ListRecords gives the \
                 metadata.",
                count(missing.len(), "record"),
                quote(first.as_str())
            ));
        }
        self.listed.clear();
        Ok(())
    }

    /// The name that most identifiers have after `oai:`, which is often the source's domain.
    pub fn usual_repository_id(&self) -> Option<String> {
        let mut uses: HashMap<&str, usize> = HashMap::new();
        let identifiers = self.records.iter().map(|record| record.identifier.as_str());
        for (name, _) in identifiers.filter_map(|text| text.strip_prefix("oai:")?.split_once(':')) {
            *uses.entry(name).or_default() += 1;
        }
        uses.into_iter().max_by_key(|&(name, uses)| (uses, name)).map(|(name, _)| name.to_owned())
    }

    /// What a first `oaigen.yaml` can take from the source.
    pub fn source_facts(&self) -> SourceFacts {
        let Identity { name, admin_emails, repository_id, base_url } = &self.identity;
        let host = Url::parse(base_url).ok().and_then(|url| url.host_str().map(str::to_owned));
        let names = [self.usual_repository_id(), Some(repository_id.clone()), host];
        let emails = admin_emails.iter().map(|email| email.trim_start_matches("mailto:"));
        SourceFacts {
            name: Some(name.clone()).filter(|name| !name.is_empty()),
            admin_emails: emails
                .filter(|email| settings::email(email).is_ok())
                .map(Into::into)
                .collect(),
            repository_id: names
                .iter()
                .flatten()
                .find_map(|name| settings::repository_id(name).ok()),
        }
    }
}
