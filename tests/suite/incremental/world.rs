//! Clones of an archive, their shared repository, a site and its harvesters, on a clock of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use oaigen::build;
use oaigen::endpoint::Interpreter;
use oaigen::ledger::guards::Hazard;
use oaigen::ledger::{COPY, Clock, Ledger, Live, Publication, Stored};
use oaigen::media::Cache;
use oaigen::model::oai::Datestamp;

use super::{Model, day};
use crate::support::Archive;

/// What git keeps. Every edit has an edition of its own.
#[derive(Clone, Default)]
pub struct Commit {
    pub model: Model,
    pub known_editions: BTreeSet<u8>,
    ledger: String,
}

pub struct Folder {
    archive: Archive,
    pub head: Commit,
    last_pulled: Commit,
}

/// A `public/`, in a folder or on the site.
pub struct Upload {
    endpoint: Interpreter,
    pub ledger: Ledger,
    pub source: Commit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// The site was not asked, or could not be reached.
    Blind,
    Online,
    ConfirmingOlderCopy,
    Publishing,
}

impl Folder {
    pub fn clone_of(origin: &Commit) -> Self {
        Self { archive: Archive::bare(), head: origin.clone(), last_pulled: origin.clone() }
    }

    /// `None` if the build stops as the folder is behind.
    pub fn build(&mut self, site: Option<&Upload>, mode: Mode, now: Datestamp) -> Option<Upload> {
        let (root, copy) = (self.archive.root(), format!("public/{COPY}"));
        self.head.model.save(&self.archive);
        if !self.head.ledger.is_empty() {
            self.archive.write("oaigen.lock", &self.head.ledger);
        }
        let site = site.filter(|_| mode != Mode::Blind);
        let last_build = std::fs::read_to_string(root.join(&copy)).unwrap_or_default();
        let live = site.map_or(Live::Unknown, |site| match site.ledger.to_text() {
            text if text == last_build => Live::LastBuild,
            _ => Live::Ledger(Box::new(site.ledger.clone())),
        });
        let collection = build::load(root, now.day(), Cache::ReadOnly).unwrap().collection;
        let (mut reconciled, _) = Stored::read(root).unwrap().join(live, now).unwrap();
        if mode == Mode::Publishing {
            reconciled.renew_at_once();
        }
        let (publication, hazards) =
            Publication::stamp(collection, reconciled, Clock::Real(now), &[]).unwrap();
        let is_behind = hazards.iter().any(|(hazard, _)| hazard.is_among(&[Hazard::OlderCopy]));
        if is_behind && mode != Mode::ConfirmingOlderCopy {
            return None;
        }
        let public = publication.ledger.to_public_text();
        self.archive.write(&copy, &public);
        self.head.ledger = publication.ledger.to_text();
        let endpoint = Interpreter::of(&publication).unwrap();
        Some(Upload { endpoint, ledger: parse(&public), source: self.head.clone() })
    }

    /// Returns the ledger, if the site was found to be right.
    pub fn verify(&mut self, site: &Upload, now: Datestamp) -> Option<Ledger> {
        let (mut own, live) = (parse(&self.head.ledger), &site.ledger);
        own.mark_undone(live);
        let is_current =
            own.entries.len() == live.entries.len()
                && own.entries.iter().zip(&live.entries).all(|(own, live)| {
                    own.identifier == live.identifier && own.is_same_record(live)
                });
        if is_current {
            own.confirm(live, now);
        }
        if own != parse(&self.head.ledger) {
            self.head.ledger = own.to_text();
        }
        is_current.then_some(own)
    }

    /// Of two edits to one item the keeper takes the later. Where the ledgers' changes touch, git
    /// keeps unchanged lines of both sides too: `is_coarse` does so everywhere.
    pub fn pull(&mut self, origin: &Commit, is_coarse: bool) {
        for (id, theirs) in &origin.model.items {
            let ours = self.head.model.items.entry(*id).or_insert(theirs.clone());
            if theirs.edition > ours.edition {
                *ours = theirs.clone();
            }
        }
        self.head.known_editions.extend(&origin.known_editions);
        let (base, ours, theirs) = (&self.last_pulled.ledger, &self.head.ledger, &origin.ledger);
        if ours == base {
            self.head.ledger = theirs.clone();
        } else if theirs != base {
            let has = |text: &str, line: &str| text.lines().any(|other| other == line);
            let stays =
                |line: &&str| is_coarse || !has(base, line) || has(ours, line) && has(theirs, line);
            let lines = ours.lines().chain(theirs.lines().filter(|line| !has(ours, line)));
            self.head.ledger = lines.filter(stays).map(|line| format!("{line}\n")).collect();
        }
        self.last_pulled = origin.clone();
    }

    pub fn push(&mut self, origin: &mut Commit, is_coarse: bool) {
        self.pull(origin, is_coarse);
        (*origin, self.last_pulled) = (self.head.clone(), self.head.clone());
    }
}

fn parse(text: &str) -> Ledger {
    Ledger::parse(text, Path::new("oaigen.lock")).unwrap_or_else(|e| panic!("{e:?}\n{text}"))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Since {
    OwnClock,
    ResponseDate,
    NewestStamp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    Unsent,
    Now,
    /// The next harvest goes on from that day.
    Yesterday,
}

#[derive(Debug)]
pub struct Harvester {
    habit: (Since, Until),
    pub prefix: &'static str,
    pub set: &'static str,
    from: Option<String>,
    pub held: BTreeMap<String, String>,
}

impl Harvester {
    /// One of each habit for the whole archive, and some for a set or a format that items may lack.
    pub fn all() -> Vec<Self> {
        let habits = [Since::OwnClock, Since::ResponseDate, Since::NewestStamp]
            .into_iter()
            .flat_map(|since| [(since, Until::Unsent), (since, Until::Now)])
            .chain([(Since::OwnClock, Until::Yesterday)]);
        let others = [("own", ""), ("oai_dc", "a"), ("oai_dc", "b")].into_iter().cycle();
        let new = |habit, (prefix, set)| Self { habit, prefix, set, from: None, held: [].into() };
        let pair = |(habit, other)| [new(habit, ("oai_dc", "")), new(habit, other)];
        habits.zip(others).flat_map(pair).collect()
    }

    pub fn harvest(&mut self, site: &Upload, now: Datestamp) {
        let yesterday = now.day().pred_opt().unwrap().to_string();
        let mut query = format!("metadataPrefix={}", self.prefix);
        query.extend((!self.set.is_empty()).then(|| format!("&set={}", self.set)));
        query.extend(self.from.iter().map(|from| format!("&from={from}")));
        query += &match self.habit.1 {
            Until::Unsent => String::new(),
            Until::Now => format!("&until={now}"),
            Until::Yesterday => format!("&until={yesterday}"),
        };
        loop {
            let page = site.endpoint.answer(format!("verb=ListRecords&{query}").as_bytes(), now);
            let page = String::from_utf8(page).unwrap();
            assert!(!page.contains("code=\"bad"), "{page}");
            let document = roxmltree::Document::parse(&page).unwrap();
            let text = |node: roxmltree::Node, name| {
                node.descendants().find(|node| node.has_tag_name(name))?.text().map(str::to_owned)
            };
            let mut newest = self.from.take();
            for record in document.descendants().filter(|node| node.has_tag_name("record")) {
                let identifier = text(record, "identifier").unwrap();
                match text(record, "title") {
                    Some(title) => self.held.insert(identifier, title),
                    None => self.held.remove(&identifier),
                };
                newest = newest.max(text(record, "datestamp"));
            }
            self.from = match self.habit {
                (_, Until::Yesterday) => Some(yesterday.clone()),
                (Since::OwnClock, _) => Some(now.to_string()),
                (Since::ResponseDate, _) => text(document.root(), "responseDate"),
                (Since::NewestStamp, _) => newest,
            };
            let Some(token) = text(document.root(), "resumptionToken") else { return };
            query = format!("resumptionToken={token}");
        }
    }

    /// The harvester of a set may keep a live item that left it, but never a deleted one.
    pub fn has_exactly(&self, model: &Model) -> bool {
        let members = model.records(self.prefix, self.set, day(0));
        let live = model.records(self.prefix, "", day(0));
        let held =
            self.held.iter().filter(|(id, _)| members.contains_key(*id) || !live.contains_key(*id));
        held.eq(&members)
    }
}

pub fn minutes(number: u64) -> Duration {
    Duration::from_secs(number * 60)
}
