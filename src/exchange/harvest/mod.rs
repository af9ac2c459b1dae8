//! Brings a repository in, from its endpoint or its saved responses, so that harvesters need not
//! notice the move.

mod candidates;
mod compare;
mod dry_run;
mod fetch;
mod files;
mod formats;
mod gathered;
mod import;
mod links;
mod list;
mod local_fields;
mod old_links;
mod record;
mod report;
mod saved;
mod sets;
mod spool;
mod stamps;

use std::fs;
use std::path::PathBuf;

use strum::{EnumMessage, IntoStaticStr, VariantArray};
use tempfile::TempDir;
use url::Url;

pub use files::FileAccess;
pub use gathered::SourceFacts;
pub(super) use links::addresses;
pub use local_fields::LocalFields;
pub use report::HarvestReport;

use super::merge::{Destination, ItemIndex};
use super::places::readable;
use crate::base::error::{Error, IoContext, Result};
use crate::base::lock::Lock;
use crate::base::text::quote;
use crate::model::settings::{self, Settings};
use crate::remote::download::host_of;
use candidates::LastHarvest;
use fetch::Harvester;
use formats::{FILE_LISTS, RICHER, SIMPLE};
use gathered::Gathered;
use links::OldServer;
use sets::Sets;

pub enum Responses {
    /// A base URL, and the sets to harvest. An empty list means the whole repository.
    Live(Url, Vec<String>),
    /// Files, and folders of them.
    Saved(Vec<PathBuf>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
pub enum Side {
    /// Take the source's values, and bring back items that were removed
    Source,
    /// Keep the item's values
    Archive,
}

pub struct HarvestRequest {
    pub source: Responses,
    pub root: PathBuf,
    pub dry_run: bool,
    /// Settles what has changed on both sides, which is otherwise an error.
    pub prefer: Option<Side>,
    /// The prefix to harvest in.
    pub format: Option<String>,
    pub files: Option<FileAccess>,
    /// Where files may come from, beside the source's own host.
    pub file_hosts: Vec<String>,
    pub most_file_bytes: u64,
}

/// The source's records, which have been read but not imported yet.
pub struct Harvest<'a> {
    pub archive: Destination,
    request: &'a HarvestRequest,
    gathered: Gathered,
    sets: Sets,
    server: OldServer,
    harvester: Option<Harvester>,
    /// Where a dry run works.
    scratch: Option<TempDir>,
    _lock: Option<Lock>,
}

impl<'a> Harvest<'a> {
    /// `starter` gives the settings for a folder that has none.
    pub fn read(
        request: &'a HarvestRequest,
        starter: impl Fn(&SourceFacts) -> String,
    ) -> Result<Self> {
        let root = &request.root;
        let scratch = request.dry_run.then(tempfile::tempdir).transpose();
        let scratch = scratch.when("create", &std::env::temp_dir())?;
        let (mut gathered, mut harvester, lock) = match &request.source {
            Responses::Live(url, sets) => {
                let folder = scratch.as_ref().map_or(root.as_path(), TempDir::path);
                let mut harvester = Harvester::open(url, sets, folder, request.dry_run)?;
                let lock = request.open_archive()?;
                (harvester.harvest()?, Some(harvester), lock)
            }
            Responses::Saved(paths) => {
                let mut gathered = saved::read(paths)?;
                gathered.deduplicate()?;
                (gathered, None, request.open_archive()?)
            }
        };
        let archive = Destination::open(root, &starter(&gathered.source_facts()))?;
        if let Some(harvester) = &mut harvester {
            for prefix in request.further_formats(&gathered, &archive)? {
                let harvested = harvester.harvest_also(&prefix, &mut gathered);
                harvested.map_err(|error| with_format_advice(error, &prefix))?;
            }
            gathered.deduplicate()?;
        }
        let (sets, server) = (Sets::of(&gathered), request.old_server(&gathered));
        Ok(Self { archive, request, gathered, sets, server, harvester, scratch, _lock: lock })
    }

    /// The fields outside Dublin Core, for the keeper to decide before [`Self::import`].
    pub fn local_fields(&self) -> Result<Option<LocalFields>> {
        let has_local = |record: &record::SourceRecord| {
            let best = record.content.as_ref().and_then(|content| content.best());
            best.is_some_and(|(_, description)| !description.local.is_empty())
        };
        if !self.gathered.records.iter().any(has_local) {
            return Ok(None);
        }
        let none = Default::default();
        let candidates = self.candidates(&none);
        let records = self.gathered.records.iter().enumerate();
        let name =
            self.gathered.source_facts().repository_id.unwrap_or_else(|| "repository".into());
        let undecided = records.filter(|(_, record)| !candidates.needs_no_change(record));
        LocalFields::of(undecided, &self.archive, &readable(&name))
    }
}

impl HarvestRequest {
    /// Locks the archive and checks its settings, so that a mistake shows before a long harvest.
    fn open_archive(&self) -> Result<Option<Lock>> {
        let root = &self.root;
        if !self.dry_run {
            fs::create_dir_all(root).when("create", root)?;
        }
        let lock = root.exists().then(|| Lock::acquire(root)).transpose()?;
        let settings = root.join(settings::FILE).exists().then(|| Settings::load(root));
        let is_public = settings.transpose()?.is_some_and(|settings| settings.source_is_public());
        if is_public && self.files == Some(FileAccess::Closed) {
            return Err(Error::Usage(format!(
                "`--files closed` hides nothing in a public repository; name another `host`, or, if \
                 your repository is private, put `source_is_private: true` in {}",
                settings::FILE
            )));
        }
        Ok(lock)
    }

    /// What to harvest beside `oai_dc`. Records that came in before keep their format.
    fn further_formats(&self, gathered: &Gathered, archive: &Destination) -> Result<Vec<String>> {
        let mut offered = RICHER.into_iter().filter(|prefix| gathered.prefixes.contains(*prefix));
        let index = ItemIndex::of(archive);
        let earlier =
            gathered.records.iter().map(|record| LastHarvest::of(record, archive, &index));
        let before: std::collections::HashSet<_> =
            earlier.filter_map(|last_harvest| last_harvest.format).collect();
        let rich = match self.format.as_deref() {
            Some(SIMPLE) => None,
            Some(asked) if gathered.prefixes.is_empty() || gathered.prefixes.contains(asked) => {
                Some(asked)
            }
            Some(asked) => {
                let all =
                    gathered.prefixes.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
                let all = quote(&all);
                return Err(Error::Usage(format!(
                    "the source offers no `{asked}`, but only {all}"
                )));
            }
            None => {
                offered.find(|prefix| before.is_empty() || before.contains(formats::family(prefix)))
            }
        };
        let lists_files = self.files.is_some() && gathered.prefixes.contains(FILE_LISTS);
        Ok(rich.into_iter().chain(lists_files.then_some(FILE_LISTS)).map(Into::into).collect())
    }

    fn base_url(&self) -> Option<&Url> {
        if let Responses::Live(url, _) = &self.source { Some(url) } else { None }
    }

    fn old_server(&self, gathered: &Gathered) -> OldServer {
        let declared = Url::parse(&gathered.identity.base_url).ok().filter(Url::has_host);
        let mut hosts: Vec<_> = self.base_url().into_iter().chain(&declared).map(host_of).collect();
        hosts.extend(gathered.usual_repository_id());
        hosts.extend(self.file_hosts.iter().cloned());
        OldServer { base_url: self.base_url().cloned().or(declared), hosts }
    }
}

fn with_format_advice(error: Error, prefix: &str) -> Error {
    match error {
        Error::Outside(text) if prefix != FILE_LISTS => Error::Outside(format!(
            "{text}\nIf its {prefix} always fails, add `--format {SIMPLE}`."
        )),
        other => other,
    }
}
