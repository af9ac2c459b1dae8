//! Carries out a plan, in an order that is safe wherever it is interrupted.
//!
//! Files are first written as parts, then entered in the list on the server, and only then renamed.
//! Each call to the server costs a wait, so there are few calls, and none is made with nothing to
//! do.

use std::collections::{HashMap, HashSet};

use super::claim::Claim;
use super::list::{self, FINISHED, List, UNDER_WAY, UNKNOWN};
use super::plan::{Phase, Plan};
use super::survey::Survey;
use super::{BuiltFile, BuiltSite, Content, Failure, Outgoing, Progress, Server, parts};
use crate::output;

/// Some FTP servers list no more than 10,000 names of a folder.
const MOST_PARTS: usize = 5_000;
/// Parts need room on the server beside the files that they replace.
const MOST_PART_BYTES: u64 = 128 << 20;
/// Another upload takes this one for dead if nothing changes in `oaigen/`. So after this many
/// operations elsewhere, a small file is written there.
const MOST_UNSEEN_STEPS: usize = 1_000;

type Step = fn(&mut dyn Server, &[String]) -> Result<(), Failure>;

pub struct Transfer<'a> {
    pub server: &'a mut dyn Server,
    pub claim: &'a Claim,
    pub site: &'a BuiltSite,
    pub survey: Survey,
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl Transfer<'_> {
    /// Takes over the useful parts that an interrupted upload has left, and deletes the others.
    /// Returns the names of the parts that need not be written again.
    pub fn take_over_parts(&mut self, plan: &Plan) -> Result<HashSet<String>, Failure> {
        let parts = std::mem::take(&mut self.survey.parts);
        if parts.is_empty() {
            return Ok(HashSet::new());
        }
        if self.survey.was_interrupted {
            // With the old list, a missing part would count as renamed. So that list is replaced
            // before any part is moved or deleted.
            self.server.write(&[self.list_under_way(&[])], &|_| {})?;
            self.place_list_under_way()?;
        }
        let sizes = plan.send.iter().map(|file| (self.part_of(file), file.size));
        let mut wanted: HashMap<_, _> = sizes.collect();
        let (mut whole, mut adopted, mut useless) = (HashSet::new(), Vec::new(), Vec::new());
        for part in parts {
            let own_name = parts::name(&self.claim.id, &part.key);
            if part.size.is_none() || wanted.get(&own_name) != part.size.as_ref() {
                useless.push(part.name);
                continue;
            }
            wanted.remove(&own_name);
            adopted.extend((part.name != own_name).then(|| (part.name, own_name.clone())));
            whole.insert(own_name);
        }
        self.in_steps(&useless, |server, names| server.delete(names))?;
        self.rename(adopted)?;
        Ok(whole)
    }

    pub fn part_of(&self, file: &BuiltFile) -> String {
        parts::name(&self.claim.id, &parts::key(&file.name, &list::hash_of(file)))
    }

    /// `whole` has the parts that need not be written.
    pub fn run(&mut self, plan: &Plan, whole: &HashSet<String>) -> Result<(), Failure> {
        if plan.send.is_empty() && !self.survey.was_interrupted && plan.list == self.survey.finished
        {
            return self.claim.remove(self.server);
        }
        let unknown = plan.delete.iter().map(|name| (name.clone(), UNKNOWN.to_owned()));
        self.survey.ours.files.extend(unknown);
        let names = plan.send.iter().map(|file| file.name.as_str());
        // An old file is deleted first only if it is in a new one's way. The others are deleted
        // last, as the old endpoint needs them until the root is switched.
        let in_the_way = output::clashing(names, plan.delete.iter().map(String::as_str));
        let (mut delete_first, delete_last): (Vec<_>, Vec<_>) =
            plan.delete.iter().cloned().partition(|name| in_the_way.contains(name.as_str()));
        let mut rest = &plan.send[..];
        loop {
            let batch = rest.split_off(..batch_length(rest)).unwrap_or_default();
            self.write(batch, whole, rest.is_empty().then_some(&plan.list))?;
            self.place_list_under_way()?;
            self.delete(&std::mem::take(&mut delete_first), &List::default())?;
            self.make_folders(batch)?;
            for phase in [Phase::Early, Phase::Ledger, Phase::Root] {
                self.rename(self.renamings(batch, phase))?;
            }
            if rest.is_empty() {
                self.delete(&delete_last, &plan.list)?;
                let [_, finished] = self.claim.temporary_lists();
                let mut renamings = self.renamings(batch, Phase::Manifest);
                renamings.push((finished, FINISHED.to_owned()));
                self.rename(renamings)?;
                self.server.delete(&[UNDER_WAY.to_owned()])?;
                return self.claim.release(self.server);
            }
            let arrived = batch.iter().map(|file| (file.name.clone(), list::hash_of(file)));
            self.survey.ours.files.extend(arrived);
        }
    }

    /// Writes a batch's parts, and the lists under their temporary names.
    fn write(
        &mut self,
        batch: &[&BuiltFile],
        whole: &HashSet<String>,
        finished: Option<&List>,
    ) -> Result<(), Failure> {
        let part = |file: &&BuiltFile| Outgoing {
            name: self.part_of(file),
            size: file.size,
            content: Content::File(self.site.folder.join(&file.name)),
        };
        let mut files: Vec<_> = batch.iter().map(part).collect();
        files.retain(|file| !whole.contains(&file.name));
        let [_, temporary] = self.claim.temporary_lists();
        files.push(self.list_under_way(batch));
        files.extend(finished.map(|list| of_bytes(temporary, list.to_bytes())));
        let written = self.server.write(&files, &|bytes| (self.report)(Progress::Sent(bytes)));
        if matches!(written, Err(Failure::Refused(_))) {
            // The parts are deleted again. On a full disk, a part may have its full size and still
            // lack a piece, and the rest of the keeper's website may need the room.
            _ = self.server.delete(&Vec::from_iter(files.into_iter().map(|file| file.name)));
        }
        written
    }

    fn list_under_way(&self, arriving: &[&BuiltFile]) -> Outgoing {
        let Survey { ours, finished, .. } = &self.survey;
        let differing =
            ours.files.iter().filter(|(name, it)| finished.files.get(*name) != Some(it));
        let arrival = |file: &&BuiltFile| (file.name.clone(), (list::hash_of(file), file.size));
        let list = List {
            files: differing.map(|(name, hash)| (name.clone(), hash.clone())).collect(),
            folders: ours.folders.clone(),
            arriving: arriving.iter().map(arrival).collect(),
        };
        let [temporary, _] = self.claim.temporary_lists();
        of_bytes(temporary, list.to_bytes())
    }

    fn place_list_under_way(&mut self) -> Result<(), Failure> {
        let [temporary, _] = self.claim.temporary_lists();
        self.rename(vec![(temporary, UNDER_WAY.to_owned())])
    }

    fn renamings(&self, batch: &[&BuiltFile], phase: Phase) -> Vec<(String, String)> {
        let files = batch.iter().filter(|file| Phase::of(&file.name) == phase);
        files.map(|file| (self.part_of(file), file.name.clone())).collect()
    }

    fn rename(&mut self, pairs: Vec<(String, String)>) -> Result<(), Failure> {
        if pairs.is_empty() { Ok(()) } else { self.server.rename(&pairs) }
    }

    fn make_folders(&mut self, batch: &[&BuiltFile]) -> Result<(), Failure> {
        let there = self.survey.ours.files.iter().filter(|(_, hash)| *hash != UNKNOWN);
        let there = list::folders_of(there.map(|(name, _)| name));
        let needed = list::folders_of(batch.iter().map(|file| &file.name));
        let missing = Vec::from_iter(needed.difference(&there).map(|it| it.to_string()));
        self.in_steps(&missing, |server, folders| server.make_folders(folders))
    }

    /// Deletes files, and the folders that this empties, as even a folder's name may reveal what
    /// was taken down.
    fn delete(&mut self, names: &[String], staying: &List) -> Result<(), Failure> {
        self.in_steps(names, |server, names| server.delete(names))?;
        let (folders, needed) = (list::folders_of(names), list::folders_of(staying.files.keys()));
        let emptied = folders.iter().rev().filter(|folder| !needed.contains(*folder));
        let emptied = Vec::from_iter(emptied.map(|it| it.to_string()));
        self.in_steps(&emptied, |server, folders| server.remove_folders(folders))
    }

    /// Applies `step` to the names in chunks, and shows between them that this upload is alive.
    fn in_steps(&mut self, names: &[String], step: Step) -> Result<(), Failure> {
        let sign_of_life = parts::name(&self.claim.id, "alive");
        for (number, names) in names.chunks(MOST_UNSEEN_STEPS).enumerate() {
            if number > 0 {
                self.server
                    .write(&[of_bytes(sign_of_life.clone(), vec![b' '; number])], &|_| {})?;
            }
            step(self.server, names)?;
        }
        if names.len() > MOST_UNSEEN_STEPS { self.server.delete(&[sign_of_life]) } else { Ok(()) }
    }
}

fn batch_length(files: &[&BuiltFile]) -> usize {
    let mut bytes = 0;
    let has_room = |file: &&&BuiltFile| {
        let before = bytes;
        bytes += file.size;
        before < MOST_PART_BYTES
    };
    files.iter().take(MOST_PARTS).take_while(has_room).count()
}

fn of_bytes(name: String, bytes: Vec<u8>) -> Outgoing {
    Outgoing { name, size: bytes.len() as u64, content: Content::Bytes(bytes) }
}
