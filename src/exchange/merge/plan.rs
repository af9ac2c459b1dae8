//! All that an import would write, worked out before any of it is.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::iter::repeat;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::candidate::{Candidate, Source};
use super::changed_ids;
use super::clashes::{self, Clash};
use super::conflicts::Settlement;
use super::decide::Merge;
use super::decision::{Decision, Step};
use super::destination::Destination;
use super::field::Field;
use super::gone::{self, Gone};
use super::history::{self, Line};
use super::item_text::ItemWriter;
use super::matching::ItemIndex;
use crate::archive::edit::files;
use crate::base::diagnostic::Refusal;
use crate::base::error::{IoContext, Result};
use crate::base::{folder, progress, write, yaml};
use crate::exchange::places::Places;
use crate::exchange::question::Question;
use crate::exchange::settings_file::{self, NewSet};
use crate::model::oai::{Datestamp, SetSpec};
use crate::model::settings;

#[derive(Default)]
pub struct Plan {
    /// What happens to each candidate, in the candidates' order.
    pub steps: Vec<Step>,
    /// The path and the new text of each item that is written.
    pub files: Vec<(PathBuf, String)>,
    /// For each of `files`, the names of the fields that change, or `None` if the item is new.
    pub changes: Vec<Option<String>>,
    pub removals: Vec<PathBuf>,
    pub unchanged: usize,
    pub gone: Gone,
    pub taken_down: Vec<PathBuf>,
    pub no_longer_held: Vec<PathBuf>,
    /// How many rows were matched to a harvested item by the address of its page.
    pub joined: usize,
    /// How many other rows of such a spreadsheet are held back, because the harvest did not have
    /// them.
    pub not_harvested: usize,
    /// Nothing may be written while there are any of these.
    pub problems: Vec<Problem>,
    /// Conflicts that are settled for the items.
    pub kept: Vec<Problem>,
    /// Conflicts that are settled for the source.
    pub overruled: Vec<Problem>,
    pub new_sets: BTreeMap<SetSpec, NewSet>,
    /// The lines that the history does not have yet.
    pub history_lines: Vec<String>,
    /// Rows that turned out to be existing items under other ids, as a map of short ids. If there
    /// are any, the caller must put them in [`Source::renamed`] and plan again.
    pub renamed: HashMap<String, String>,
}

#[derive(Serialize)]
pub struct ChangedItem {
    pub path: String,
    pub fields: String,
}

pub struct Problem {
    /// The candidate's index.
    pub candidate: usize,
    /// `None` if the problem is about the whole candidate.
    pub field: Option<Field>,
    /// The file of its item, if it has one.
    pub item: Option<PathBuf>,
    pub kind: ProblemKind,
    /// How to ask the keeper, if an answer can settle it.
    pub question: Option<Question>,
}

pub enum ProblemKind {
    Invalid(Refusal),
    Conflict(String),
    /// The candidate at `first` is about the same item.
    Repeated {
        id: String,
        first: usize,
    },
    Clash(Clash),
}

pub fn plan<'c>(
    archive: &Destination,
    source: &Source,
    candidates: impl IndexedParallelIterator<Item = Candidate<'c>>,
) -> Result<Plan> {
    let (index, today) = (ItemIndex::of(archive), Datestamp::now().day());
    let merge = Merge { archive, source, index, writer: ItemWriter::of(archive, today), today };
    let bar = progress::bar("Comparing with the items", candidates.len());
    let decisions = candidates.inspect(|_| bar.inc(1)).map(|candidate| merge.decide(candidate));
    let mut decisions: Vec<_> = decisions.collect::<Result<_>>()?;

    let (gone, without_rows) = gone::find(&merge, &decisions)?;
    let renamed = changed_ids::resolve(&merge, &mut decisions);
    let mut plan = Plan { gone, renamed, ..Plan::default() };
    plan.problems.extend(repeated(&decisions));
    if let Some((clash, question)) = clashes::find(&merge, &decisions) {
        let problem = Problem::of_row(clash.rows[0], ProblemKind::Clash(clash));
        plan.problems.push(Problem { question, ..problem });
    }
    // A system's export also has its hidden records, but its harvest had only the public ones. So a
    // row that matches no harvested item is held back.
    if source.lacks_status && decisions.iter().any(|decision| decision.subject.is_joined) {
        let is_unknown = |it: &&mut Decision| it.change.step == Step::Add && !it.subject.has_status;
        for decision in decisions.iter_mut().filter(is_unknown) {
            decision.hold_back(archive.settings.source_is_public());
            plan.not_harvested += 1;
        }
    }
    plan.steps = decisions.iter().map(|decision| decision.change.step).collect();
    let new_items = plan.steps.iter().filter(|it| matches!(it, Step::Add | Step::Revive)).count();
    let mut places = Places::new(&archive.root, &archive.paths, new_items);
    // An item that has lost its row has no index among the candidates, so its errors are shown at
    // the first row.
    for (decision, at) in
        decisions.into_iter().zip(0..).chain(without_rows.into_iter().zip(repeat(0)))
    {
        plan.add(decision, at, archive, &mut places);
    }
    for (row, item) in &source.renamed {
        plan.history_lines.push(Line::Renamed { row, source: source.name, item }.text());
    }
    plan.history_lines.retain(|line| !archive.history.has(line));
    Ok(plan)
}

fn repeated<'a>(decisions: &'a [Decision]) -> impl Iterator<Item = Problem> + 'a {
    let mut seen: HashMap<&str, usize> = HashMap::with_capacity(decisions.len());
    decisions.iter().zip(0..).filter_map(move |(Decision { subject, .. }, candidate)| {
        let short_id = subject.short_id.as_deref().filter(|_| !subject.is_skipped)?;
        let first = *seen.entry(short_id).or_insert(candidate);
        let id = if subject.id.is_empty() || subject.is_joined { short_id } else { &subject.id };
        let kind = (first != candidate).then(|| ProblemKind::Repeated { id: id.into(), first })?;
        Some(Problem::of_row(candidate, kind))
    })
}

impl Problem {
    fn of_row(candidate: usize, kind: ProblemKind) -> Self {
        Self { candidate, field: None, item: None, kind, question: None }
    }
}

impl Plan {
    fn add(&mut self, decision: Decision, at: usize, archive: &Destination, places: &mut Places) {
        let Decision { subject, change, conflicts, refusals, .. } = decision;
        let path = subject.item.map(|index| &archive.items[index].path);
        let problem =
            |field, kind| Problem { field, item: path.cloned(), ..Problem::of_row(at, kind) };
        let refusals = refusals.into_iter();
        self.problems
            .extend(refusals.map(|(field, why)| problem(field, ProblemKind::Invalid(why))));
        for conflict in conflicts {
            let problem = problem(conflict.field, ProblemKind::Conflict(conflict.cause));
            match conflict.settlement {
                Settlement::Open(it) => {
                    self.problems.push(Problem { question: Some(*it), ..problem })
                }
                Settlement::UseSource => self.overruled.push(problem),
                Settlement::KeepItem | Settlement::KeepItemForNow => self.kept.push(problem),
            }
        }

        self.history_lines.extend(change.history_lines);
        self.no_longer_held.extend(path.filter(|_| change.lifts_hold).cloned());
        self.joined += usize::from(subject.is_joined);
        for (spec, name) in change.new_sets {
            self.new_sets.entry(spec).or_insert(NewSet { name, description: None });
        }
        match change.step {
            Step::Leave => self.unchanged += usize::from(path.is_some()),
            Step::Remove => self.removals.extend(path.cloned()),
            Step::Withdraw => self.taken_down.extend(path.cloned()),
            _ => {}
        }
        let Some(mut text) = change.text else { return };
        self.changes.push(path.map(|_| change.fields));
        let path = path.cloned().unwrap_or_else(|| {
            let (id, short_id) = (subject.id, subject.short_id.unwrap_or_default());
            let place = places.take(if id.is_empty() { local_part(&short_id) } else { &id });
            if !id.is_empty() && (!place.stem_is_id || text.is_empty()) {
                text.insert_str(0, &format!("id: {}\n", yaml::scalar(&id)));
            }
            place.path
        });
        self.files.push((path, text));
    }

    /// The files that are written, by their paths from `root`.
    pub fn new_and_changed(&self, root: &Path) -> (Vec<String>, Vec<ChangedItem>) {
        let (mut new, mut changed) = (Vec::new(), Vec::new());
        for ((path, _), fields) in self.files.iter().zip(&self.changes) {
            let path = folder::relative(root, path);
            match fields {
                Some(fields) => changed.push(ChangedItem { path, fields: fields.clone() }),
                None => new.push(path),
            }
        }
        (new, changed)
    }

    /// Makes the plan write to a copy of the archive's folder, for a dry run.
    pub fn redirect(&mut self, archive: &mut Destination, copy: &Path) {
        for path in self.files.iter_mut().map(|(path, _)| path).chain(&mut self.removals) {
            *path = copy.join(folder::relative(&archive.root, path));
        }
        copy.clone_into(&mut archive.root);
    }

    /// The text of the settings, with the new sets.
    pub fn settings_text(&self, archive: &Destination) -> Result<String> {
        settings_file::with_sets(&archive.root, &archive.settings_text, &self.new_sets)
    }

    /// Writes the items first and the history last. If the import is killed in between, the source
    /// and the items already agree, which is no conflict, so running it again finishes the job. The
    /// caller holds the lock.
    pub fn write(&self, archive: &Destination) -> Result<()> {
        let (root, text) = (&archive.root, self.settings_text(archive)?);
        // This comes before the settings are saved. After a kill, the next run would otherwise take
        // the new collections for the keeper's own.
        let added = self.new_sets.keys().filter(|spec| !archive.settings.sets.contains_key(*spec));
        settings_file::record_imported(root, added)?;
        if archive.has_unsaved_settings || text != archive.settings_text {
            write::replace(&root.join(settings::FILE), text.as_bytes())?;
        }
        // These go before the items are written, as a new item may have the name of one.
        for draft in &archive.replaced_drafts {
            fs::remove_file(draft).when("remove", draft)?;
        }
        let (history, written) = rayon::join(
            || (!self.history_lines.is_empty()).then(|| archive.history.with(&self.history_lines)),
            || files::write_all(root, &self.files),
        );
        written?;
        self.removals.iter().try_for_each(|path| fs::remove_file(path).when("remove", path))?;
        history.map_or(Ok(()), |text| history::save(root, &text))
    }
}

/// The end of another system's identifier, without `oai:<repository>:` or a scheme such as `hdl:`.
pub fn local_part(short_id: &str) -> &str {
    let Some(whole) = short_id.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) else {
        return short_id;
    };
    let named = whole.strip_prefix("oai:").unwrap_or(whole);
    named.split_once(':').map_or(named, |(_, end)| end)
}
