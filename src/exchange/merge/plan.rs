//! All that an import would write, worked out before any of it is.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::candidate::{Candidate, Conflicts, Source};
use super::decide::{Decision, Merge, Step};
use super::destination::{Destination, Existing};
use super::field::Field;
use super::gone::{self, Gone};
use super::history;
use super::item_text::ItemWriter;
use super::matching::ItemIndex;
use super::{FOLDER, changed_ids, id_clashes};
use crate::archive::edit::files;
use crate::base::diagnostic::Refusal;
use crate::base::error::{IoContext, Result};
use crate::base::{folder, progress, write, yaml};
use crate::exchange::places::Places;
use crate::exchange::settings_file::{self, NewSet};
use crate::model::oai::{Datestamp, SetSpec};
use crate::model::settings;

#[derive(Default)]
pub struct Plan {
    /// One for each candidate.
    pub steps: Vec<Step>,
    pub files: Vec<(PathBuf, String)>,
    /// For each of `files`, the fields that change; none if it is new.
    pub changes: Vec<Option<String>>,
    pub removals: Vec<PathBuf>,
    pub unchanged: usize,
    pub gone: Gone,
    pub taken_down: Vec<PathBuf>,
    pub no_longer_held: Vec<PathBuf>,
    /// How many rows found a harvested item by the address of its page.
    pub joined: usize,
    /// How many other rows of such a sheet are held back, as the harvest did not have them.
    pub not_harvested: usize,
    /// With any of these, nothing may be written.
    pub problems: Vec<Problem>,
    /// Conflicts that the user's choice settles.
    pub settled: Vec<Problem>,
    pub new_sets: BTreeMap<SetSpec, NewSet>,
    pub history_lines: Vec<String>,
}

#[derive(Serialize)]
pub struct ChangedItem {
    pub path: String,
    pub fields: String,
}

pub struct Problem {
    /// Its place among the candidates.
    pub candidate: usize,
    /// `None` for one of the whole candidate.
    pub field: Option<Field>,
    /// The file of its item, if it has one.
    pub item: Option<PathBuf>,
    pub kind: ProblemKind,
}

pub enum ProblemKind {
    Invalid(Refusal),
    /// With its cause.
    Conflict(String),
    /// The candidate at `first` is about the same item.
    Repeated {
        id: String,
        first: usize,
    },
    /// The row is new, but has the title and files of an item that has no row now.
    ChangedId {
        former: String,
    },
    /// So many rows, from this one on, have the ids of items from `sheet`, and other titles or files.
    IdClash {
        rows: usize,
        sheet: String,
        /// They have each other's titles.
        is_shift: bool,
    },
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

    let mut plan = Plan { gone: gone::find(&merge, &decisions), ..Plan::default() };
    plan.history_lines.append(&mut plan.gone.history_lines);
    plan.problems.extend(repeated(&decisions));
    let clash = id_clashes::find(&decisions, &archive.items, source.name);
    if let Some(clash) = clash.filter(|_| source.conflicts != Conflicts::UseSource) {
        let first = clash.rows[0];
        let sheet = decisions[first].last_sheet.unwrap_or_default().to_owned();
        let kind = ProblemKind::IdClash { rows: clash.rows.len(), sheet, is_shift: clash.is_shift };
        plan.problems.push(Problem { candidate: first, field: None, item: None, kind });
    }
    if source.conflicts != Conflicts::UseSource {
        plan.problems.extend(changed_ids::find(&merge, &decisions).into_iter().map(
            |(row, item)| {
                let Existing { id, path, .. } = &archive.items[item];
                let kind = ProblemKind::ChangedId { former: id.clone() };
                Problem { candidate: row, field: None, item: Some(path.clone()), kind }
            },
        ));
    }
    // A system's export has its hidden records too, and its harvest shows which are public.
    if !source.has_status && decisions.iter().any(|decision| decision.is_joined) {
        for decision in decisions.iter_mut().filter(|it| it.step == Step::Add && !it.has_status) {
            decision.hold_back(archive.settings.source_is_public());
            plan.not_harvested += 1;
        }
    }
    let is_new = |decision: &&Decision| matches!(decision.step, Step::Add | Step::Revive);
    let new_items = decisions.iter().filter(is_new).count();
    let mut places = Places::new(&archive.root, &archive.paths, new_items);
    decisions.into_iter().for_each(|decision| plan.add(decision, &merge, &mut places));
    Ok(plan)
}

fn repeated<'a>(decisions: &'a [Decision]) -> impl Iterator<Item = Problem> + 'a {
    let mut seen: HashMap<&str, usize> = HashMap::with_capacity(decisions.len());
    decisions.iter().zip(0..).filter_map(move |(decision, candidate)| {
        let short_id = decision.short_id.as_deref().filter(|_| !decision.is_skipped)?;
        let first = *seen.entry(short_id).or_insert(candidate);
        let id = if decision.id.is_empty() || decision.is_joined { short_id } else { &decision.id };
        let kind = (first != candidate).then(|| ProblemKind::Repeated { id: id.into(), first })?;
        Some(Problem { candidate, field: None, item: None, kind })
    })
}

impl Plan {
    fn add(&mut self, decision: Decision, merge: &Merge, places: &mut Places) {
        let candidate = self.steps.len();
        let path = decision.item.map(|index| &merge.archive.items[index].path);
        let problem = |field, kind| Problem { candidate, field, item: path.cloned(), kind };
        let refusals = decision.refusals.into_iter();
        self.problems.extend(refusals.map(|(at, why)| problem(at, ProblemKind::Invalid(why))));
        let stops = merge.source.conflicts == Conflicts::Stop;
        let conflicts = decision.conflicts.into_iter();
        let list = if stops { &mut self.problems } else { &mut self.settled };
        list.extend(conflicts.map(|(at, why)| problem(at, ProblemKind::Conflict(why))));

        self.steps.push(decision.step);
        self.history_lines.extend(decision.history_lines);
        self.no_longer_held.extend(path.filter(|_| decision.lifts_hold).cloned());
        self.joined += usize::from(decision.is_joined);
        for (spec, name) in decision.new_sets {
            self.new_sets.entry(spec).or_insert(NewSet { name, description: None });
        }
        match decision.step {
            Step::Leave => self.unchanged += usize::from(path.is_some()),
            Step::Remove => self.removals.extend(path.cloned()),
            Step::Withdraw => self.taken_down.extend(path.cloned()),
            _ => {}
        }
        let Some(mut text) = decision.text else { return };
        self.changes.push(path.map(|_| decision.changed));
        let path = path.cloned().unwrap_or_else(|| {
            let (id, short_id) = (decision.id, decision.short_id.unwrap_or_default());
            let place = places.take(if id.is_empty() { own_part(&short_id) } else { &id });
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

    /// Turns the plan and the archive towards a copy of its folder.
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

    /// The history follows the items. Where it is behind them after a kill, source and item agree,
    /// which is no conflict, so the same import finishes the job. The caller holds the lock.
    pub fn write(&self, archive: &Destination) -> Result<()> {
        let (root, text) = (&archive.root, self.settings_text(archive)?);
        // This comes first, as the next run would take a declared set for one of the keeper's own.
        let added = self.new_sets.keys().filter(|spec| !archive.settings.sets.contains_key(*spec));
        settings_file::record_imported(root, added)?;
        if archive.has_unsaved_settings || text != archive.settings_text {
            write::replace(&root.join(settings::FILE), text.as_bytes())?;
        }
        let (history, written) = rayon::join(
            || archive.history.with(&self.history_lines),
            || files::write_all(root, &self.files),
        );
        written?;
        self.removals.iter().try_for_each(|path| fs::remove_file(path).when("remove", path))?;
        if self.history_lines.is_empty() {
            return Ok(());
        }
        let folder = root.join(FOLDER);
        fs::create_dir_all(&folder).when("create", &folder)?;
        write::replace(&history::path(root), history.as_bytes())
    }
}

/// The end of another system's identifier, without `oai:<repository>:` or a scheme such as `hdl:`.
pub fn own_part(short_id: &str) -> &str {
    let Some(whole) = short_id.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) else {
        return short_id;
    };
    let named = whole.strip_prefix("oai:").unwrap_or(whole);
    named.split_once(':').map_or(named, |(_, end)| end)
}
