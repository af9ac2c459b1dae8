//! Merges the records into the archive, with their files and their datestamps.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::candidates::{Candidates, JustFetched};
use super::files::{Fetched, Fetcher, FileAccess};
use super::local_fields::{LocalFields, note_on_administrative};
use super::old_links::OldLinks;
use super::report::ItemChanges;
use super::spool::Spool;
use super::{Harvest, HarvestReport, Side, compare, dry_run, stamps};
use crate::archive::Files;
use crate::archive::policy::holds::holds_back;
use crate::base::diagnostic::{self, Diagnostic, Position, Refusal};
use crate::base::error::Result;
use crate::base::progress;
use crate::base::text::count;
use crate::build;
use crate::exchange::merge::{
    self, Conflicts, ExistingItem, ItemIndex, Plan, Problem, ProblemKind, Step,
};
use crate::media::Cache;
use crate::model::oai::{self, Datestamp, Identifier};
use crate::model::settings::web_address;
use crate::model::{Key, Value};
use crate::remote::download::{Downloader, host_of};

/// The values of the local fields, by the record's index.
type LocalValues = HashMap<usize, Vec<Value>>;

#[derive(Default)]
struct Downloads {
    /// The files of each record, by its index.
    files: HashMap<usize, Vec<Fetched>>,
    failures: Vec<(String, String)>,
    notes: Vec<String>,
}

impl Harvest<'_> {
    /// Writes files, settings, items, history and ledger, in that order. If it is interrupted, the
    /// ledger has no record that the items lack, and running it again completes it.
    pub fn import(mut self, fields: Option<LocalFields>) -> Result<HarvestReport> {
        let (request, now) = (self.request, Datestamp::now());
        let local = fields.as_ref().map(|fields| fields.values(&self.archive)).transpose()?;
        let local = local.unwrap_or_default();
        // A first plan shows conflicts before any long download, and says which records need no
        // files.
        let mut plan = self.plan(&local, &HashMap::new())?;
        let mut downloads = Downloads::default();
        if let Some(access) = request.files.filter(|_| !request.dry_run) {
            downloads = self.download(access, &local, &plan.steps)?;
            self.archive.files = Files::list(&request.root, &mut Vec::new())?;
            plan = self.plan(&local, &downloads.files)?;
        }
        downloads.notes.extend(self.note_on_old_files(&local));
        let items = ItemChanges::of(&plan, &self.unlisted(), &request.root);
        match &self.scratch {
            Some(scratch) => {
                dry_run::copy(&request.root, scratch.path())?;
                plan.redirect(&mut self.archive, scratch.path());
            }
            None => fields.iter().try_for_each(|fields| fields.sheet.save_mapping())?,
        }
        plan.write(&self.archive)?;
        let (steps, is_new) = (std::mem::take(&mut plan.steps), self.archive.is_new);
        let ledger = self.archive.ledger.take();
        drop((plan, self.archive));

        // Read back from disk, so that the comparison is of what a build will really serve.
        let after = match &self.scratch {
            Some(scratch) => dry_run::load(&request.root, scratch.path(), now)?,
            None => build::load(&request.root, now.day(), Cache::ReadOnly)?,
        };
        let (mut gathered, sets) = (self.gathered, self.sets);
        let comparisons = compare::all(&gathered, &steps, &sets, &after, now);
        let was_built =
            stamps::enter_in_ledger(&gathered, &comparisons, &sets, &after, ledger, now)?;
        if request.files.is_some() && !request.dry_run {
            Spool::of_files(&request.root).discard()?;
        }
        self.harvester.map(|harvester| harvester.finish()).transpose()?;

        gathered.notes.extend(note_on_administrative(&gathered.records));
        gathered.notes.append(&mut downloads.notes);
        if request.files.is_some() && request.dry_run {
            gathered.notes.push("A dry run fetches no files, so their addresses stay.".into());
        }
        let mut old_links = OldLinks::find(&after, &self.server, request.files.is_some());
        old_links.failures = downloads.failures;
        let report =
            HarvestReport::new(gathered, comparisons, &sets, &after.collection, old_links, items);
        Ok(HarvestReport { was_built, has_new_settings: is_new, ..report })
    }

    /// Warns of changed records whose files were not fetched again. A file may have been removed or
    /// made private at the source.
    fn note_on_old_files(&self, local: &LocalValues) -> Option<String> {
        if self.request.files.is_some() || self.archive.items.is_empty() {
            return None;
        }
        let maker = self.candidates(local);
        let live = self.gathered.records.par_iter().filter(|record| record.content.is_some());
        let changed =
            live.filter(|record| maker.last_harvest(record).has_old_files(record)).count();
        (changed > 0).then(|| {
            let records = count(changed, "changed record");
            format!("The files of {records} are as they were: import with --files to add and remove them as the source has.")
        })
    }

    /// The published items that came from this source, and that it no longer lists. If the source
    /// keeps no deleted records, this is the only sign that one was deleted or made private.
    fn unlisted(&self) -> Vec<PathBuf> {
        let (archive, records) = (&self.archive, &self.gathered.records);
        let Some(asked) = &self.gathered.whole_sets else { return Vec::new() };
        let start = |identifier: &Identifier| {
            identifier.as_str().rsplit_once(':').map(|(start, _)| start.to_owned())
        };
        let starts: HashSet<_> = records.iter().map(|record| start(&record.identifier)).collect();
        let is_asked = |item: &ExistingItem| {
            let mut sets = item.values.iter().filter(|value| value.key == Key::Sets);
            asked.is_empty() || sets.any(|set| asked.iter().any(|it| oai::is_within(&set.text, it)))
        };
        let is_unlisted = |item: &&ExistingItem| {
            archive.identifier(&item.id, &item.values).is_ok_and(|identifier| {
                records.binary_search_by(|record| record.identifier.cmp(&identifier)).is_err()
                    && (starts.is_empty() || starts.contains(&start(&identifier)))
                    && is_asked(item)
                    && archive.was_harvested(&archive.short_id(&identifier), item)
                    && !archive.is_held_by_status(item)
            })
        };
        archive.items.par_iter().filter(is_unlisted).map(|item| item.path.clone()).collect()
    }

    pub(super) fn candidates<'a>(&'a self, local: &'a LocalValues) -> Candidates<'a> {
        Candidates {
            archive: &self.archive,
            index: ItemIndex::of(&self.archive),
            sets: &self.sets,
            server: &self.server,
            asks_for_format: self.request.format.is_some(),
            asks_for_files: self.request.files.is_some(),
            local,
        }
    }

    /// Fails with every conflict.
    fn plan(&self, local: &LocalValues, files: &HashMap<usize, Vec<Fetched>>) -> Result<Plan> {
        let conflicts = match self.request.prefer {
            None => Conflicts::Stop,
            Some(Side::Archive) => Conflicts::KeepItems,
            Some(Side::Source) => Conflicts::UseSource,
        };
        let maker = self.candidates(local);
        let candidates = self.gathered.records.par_iter().enumerate().map(|(place, record)| {
            let moved = self.request.files.zip(files.get(&place));
            maker.make(place, record, moved.map(|(access, files)| JustFetched(access, files)))
        });
        let source = merge::Source { conflicts, ..merge::Source::default() };
        let mut plan = merge::plan(&self.archive, &source, candidates)?;
        diagnostic::fail_on_errors(
            plan.problems.drain(..).map(|problem| self.error(problem)).collect(),
        )?;
        plan.new_sets.clone_from(&self.sets.declared);
        Ok(plan)
    }

    fn error(&self, Problem { candidate, field, item, kind, .. }: Problem) -> Diagnostic {
        let identifier = self.gathered.records[candidate].identifier.as_str();
        let Refusal { cause, remedy } = match kind {
            ProblemKind::Invalid(refusal) => refusal,
            ProblemKind::Conflict(cause) => Refusal::new(
                format!("conflict: {cause}"),
                "import again with `--prefer archive` to keep such items, or `--prefer source` to change them",
            ),
            ProblemKind::Repeated { .. } | ProblemKind::Clash(_) => Refusal::new(
                "another record is about the same item",
                "change its identifier in the source",
            ),
        };
        let field = field.map(|field| format!(", {field}")).unwrap_or_default();
        let path = item.as_deref().unwrap_or(Path::new(identifier));
        Diagnostic::error(path, Position::START, format!("{identifier}{field}: {cause}"), remedy)
    }

    fn download(
        &self,
        access: FileAccess,
        local: &LocalValues,
        steps: &[Step],
    ) -> Result<Downloads> {
        let (request, settings) = (self.request, &self.archive.settings);
        let hosts = request.base_url().map(host_of).into_iter().chain(request.file_hosts.clone());
        let downloader = Downloader::new(hosts.collect(), request.most_file_bytes);
        let mut fetcher = Fetcher::new(&request.root, downloader, request.base_url())?;
        let (maker, today) = (self.candidates(local), Datestamp::now().day());
        let is_open = |values: &[Value]| {
            !holds_back(values, today) && self.archive.new_items(today).opens_files(values)
        };
        let (mut files, mut closed) = (HashMap::new(), 0);
        let bar = progress::bar("Fetching files", steps.len());
        for (place, record) in bar.wrap_iter(self.gathered.records.iter().enumerate()) {
            let Some(content) = record.content.as_ref().filter(|_| !steps[place].is_ignored())
            else {
                continue;
            };
            let (last_harvest, values) =
                (maker.last_harvest(record), maker.values(place, record, content));
            let is_local = |value: &Value| web_address(&value.text).is_err();
            let own = last_harvest
                .item
                .iter()
                .flat_map(|item| &item.values)
                .filter(|it| it.key == Key::File);
            let has_all = own.clone().next().is_some() && own.clone().all(is_local);
            if has_all
                && last_harvest.files == Some(access)
                && record.stamp.is_some()
                && !last_harvest.has_old_files(record)
            {
                continue;
            }
            if settings.source_is_public() && !is_open(&values) {
                closed += 1;
                continue;
            }
            let short_id = self.archive.short_id(&record.identifier);
            let fetched =
                fetcher.fetch(merge::local_part(&short_id), &values, &content.listed_files)?;
            files.extend(fetched.map(|fetched| (place, fetched)));
        }
        let without = files.values().filter(|files| files.is_empty()).count();
        let mut notes = vec![format!("Fetched {} into files/.", count(fetcher.fetched, "file"))];
        notes.extend((without > 0).then(|| {
            let records = count(without, "record");
            format!("The source names no file for {records}. If it has some, copy them by hand.")
        }));
        notes.extend((closed > 0).then(|| {
            let records = count(closed, "record");
            format!("Fetched no file for {records} whose access is not open, as anyone can read this repository.")
        }));
        Ok(Downloads { files, failures: fetcher.failures, notes })
    }
}
