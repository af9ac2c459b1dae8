//! Harvests an endpoint, one request at a time.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use url::Url;

use super::formats::SIMPLE;
use super::gathered::Gathered;
use super::list::{List, ListError};
use super::spool::Spool;
use crate::base::diagnostic::suggest;
use crate::base::error::{Error, Result};
use crate::base::progress;
use crate::base::text::count;
use crate::model::oai;
use crate::remote::client::{Endpoint, LoopWatch, Trouble};
use crate::remote::http::{Client, Patience};
use crate::remote::response::Response;

/// A failed request is tried six more times over half a minute, unless the repository asks for
/// another pause.
const PATIENCE: Patience = Patience {
    retries: 6,
    longest_wait: Duration::from_secs(60 * 60),
    timeout: Duration::from_secs(5 * 60),
};
/// How many pages may wait to be turned into items.
const BACKLOG: usize = 8;

pub struct Harvester {
    endpoint: Endpoint,
    identify: Response,
    /// The sets to harvest. An empty list means the whole repository.
    sets: Vec<String>,
    /// The folder in which pages are kept.
    root: PathBuf,
    /// A dry run's pages are thrown away, so it cannot be resumed.
    is_dry_run: bool,
    spools: Vec<Spool>,
}

impl Harvester {
    pub fn open(url: &Url, sets: &[String], root: &Path, is_dry_run: bool) -> Result<Self> {
        let endpoint =
            |patience| Endpoint { base_url: url.clone(), client: Client::new(patience, true) };
        // A mistyped address should not take half a minute.
        let first = endpoint(Patience { retries: 3, ..PATIENCE }).get(&[("verb", "Identify")]);
        let identify = first.map_err(|trouble| {
            let remedy = match trouble.reply() {
                Some(reply) if reply.is_challenge() => {
                    "A bot challenge blocks the request: ask the site's administrator to switch it off for this address"
                }
                Some(reply) if reply.is_busy() => "Try again later",
                _ => "Give the base URL, which often ends in /oai, /oai/request or /cgi/oai2",
            };
            Error::Outside(format!("{url} does not answer Identify: {trouble}.\n{remedy}."))
        })?;
        Ok(Self {
            endpoint: endpoint(PATIENCE),
            identify: identify.response,
            sets: sets.to_vec(),
            root: root.to_owned(),
            is_dry_run,
            spools: Vec::new(),
        })
    }

    /// Harvests the records in `oai_dc`.
    pub fn harvest(&mut self) -> Result<Gathered> {
        let (mut gathered, sets) = (Gathered::default(), &self.sets.clone());
        let (identify, place) = (std::mem::take(&mut self.identify), self.place());
        // A bulk file or Static Repository gives all that it has, whatever is asked.
        let is_file = !identify.records.is_empty() && identify.token.is_none();
        gathered.add(identify, &place);
        if is_file && sets.is_empty() {
            return Ok(gathered);
        } else if is_file {
            return Err(Error::Usage("this address is a plain file, which has no --set".into()));
        }
        for verb in ["ListMetadataFormats", "ListSets"] {
            self.describe(verb, &mut gathered)?;
        }
        let is_unlisted = |set: &str| !gathered.sets.contains_key(set);
        let mut lists: Vec<_> =
            lists(sets).into_iter().map(|set| (set, set.is_some_and(is_unlisted))).collect();
        // Sets that the repository does not list are tried first, so that a mistyped one fails
        // before a long harvest.
        lists.sort_by_key(|(_, is_unlisted)| !is_unlisted);
        for (set, is_unlisted) in lists {
            let sent = self.records(set, SIMPLE, &mut gathered)?;
            if let Some(set) = set.filter(|_| is_unlisted && sent == 0) {
                self.spools.pop().iter().try_for_each(Spool::discard)?;
                return Err(self.no_such_set(set, &gathered));
            }
        }
        gathered.whole_sets = Some(sets.clone());
        if !sets.is_empty() {
            let used: std::collections::HashSet<_> =
                gathered.records.iter().flat_map(|record| &record.sets).chain(sets).collect();
            gathered.sets.retain(|spec, _| used.iter().any(|set| oai::is_within(set, spec)));
        }
        Ok(gathered)
    }

    /// Harvests the same records in another format.
    pub fn harvest_also(&mut self, prefix: &str, gathered: &mut Gathered) -> Result<()> {
        // A plain file has given all its formats at once.
        if self.spools.is_empty() {
            return Ok(());
        }
        let mut more = Gathered::default();
        for set in lists(&self.sets.clone()) {
            self.records(set, prefix, &mut more)?;
        }
        gathered.enrich(more);
        Ok(())
    }

    /// Deletes the saved pages, once they are imported.
    pub fn finish(self) -> Result<()> {
        self.spools.iter().try_for_each(Spool::discard)
    }

    /// The error for the keeper, with the ways to go on from the pages that were saved.
    fn with_resume_advice(&self, error: ListError, spool: &Spool) -> Error {
        Error::Outside(match error {
            ListError::Other(error) => return error,
            ListError::Stopped { cause, .. } if self.is_dry_run => format!("{cause}."),
            ListError::Stopped { cause, pages: 0 } => format!("{cause}.\nNothing was imported."),
            ListError::Stopped { cause, pages } => format!(
                "{cause}.\nNothing was imported. The same command goes on after the {} fetched so \
                 far; delete them to start afresh, or, to take only those, import their folder {}",
                count(pages, "page"),
                spool.folder.display()
            ),
        })
    }

    fn no_such_set(&self, set: &str, gathered: &Gathered) -> Error {
        let all = self.endpoint.url(&[("verb", "ListSets")]);
        let otherwise = format!("give `--set` a setSpec from {all}");
        let remedy = suggest(set, gathered.sets.keys().map(String::as_str), &otherwise);
        Error::Usage(format!(
            "the repository lists no set `{set}`, and sent no record for it: {remedy}\n\
             Nothing was imported."
        ))
    }

    /// Messages about a response that is not saved name the base URL in place of a file.
    fn place(&self) -> PathBuf {
        self.endpoint.base_url.as_str().into()
    }

    /// Reads the list of sets or of formats. The harvest can do without these, so a refusal is only
    /// noted.
    fn describe(&self, verb: &str, gathered: &mut Gathered) -> Result<()> {
        let (mut watch, mut token) = (LoopWatch::default(), None::<String>);
        let cause = loop {
            let mut arguments = vec![("verb", verb)];
            arguments.extend(token.as_deref().map(|token| ("resumptionToken", token)));
            let mut page = match self.endpoint.get(&arguments) {
                Ok(answer) => answer.response,
                Err(Trouble::NoReply(cause)) => {
                    return Err(Error::Outside(format!(
                        "{}: {cause}",
                        self.endpoint.url(&arguments)
                    )));
                }
                Err(trouble) => break trouble.to_string(),
            };
            if let Some(cause) = page.refusal().or_else(|| watch.see(&page).err()) {
                break cause;
            }
            token = page.token.take();
            gathered.add(page, &self.place());
            if token.is_none() {
                return Ok(());
            }
        };
        gathered.notes.push(format!("{verb} failed, so what it names may be missing: {cause}."));
        Ok(())
    }

    /// One thread asks for pages and reads them, while this one turns their records into items.
    /// Returns how many came.
    fn records(
        &mut self,
        set: Option<&str>,
        prefix: &str,
        gathered: &mut Gathered,
    ) -> Result<usize> {
        let spool = Spool::of(&self.root, &self.endpoint.base_url, set, prefix);
        let (sender, pages) = mpsc::sync_channel(BACKLOG);
        let bar = progress::bar("Harvesting records", 0);
        let (before, mut promised) = (gathered.records.len(), None);
        std::thread::scope(|scope| {
            let reader =
                scope.spawn(|| List::new(&self.endpoint, set, prefix, &spool, sender).read());
            for (page, path) in pages {
                promised = page.list_size.max(promised);
                bar.inc(page.records.len() as u64);
                bar.set_length(bar.position().max(promised.unwrap_or(0) as u64));
                gathered.add(page, &path);
            }
            reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
        .map_err(|error| self.with_resume_advice(error, &spool))?;
        self.spools.push(spool);
        let sent = gathered.records.len() - before;
        if let Some(promised) = promised.filter(|promised| *promised > sent) {
            let promised = count(promised, "record");
            gathered.notes.push(format!("The repository announced {promised}, but sent {sent}."));
        }
        Ok(sent)
    }
}

/// The lists that a harvest of these sets reads.
fn lists(sets: &[String]) -> Vec<Option<&str>> {
    if sets.is_empty() { vec![None] } else { sets.iter().map(|set| Some(set.as_str())).collect() }
}
