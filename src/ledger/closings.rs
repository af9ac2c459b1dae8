//! The ledger's lines on what was closed and what was reopened. The public copy leaves them out.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::Ledger;
use super::read::read_hash;
use crate::archive::policy::closings::{self, Closing, Closings, Ground, Kind, Memory, Subject};
use crate::base::named::Named;
use crate::model::oai::{Datestamp, Identifier, SetSpec};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClosingLines {
    /// When each thing was last closed or reopened. The closing is `None` if it was reopened.
    latest: BTreeMap<Subject, (Datestamp, Option<Closing>)>,
    used_sets: BTreeSet<u64>,
}

impl ClosingLines {
    /// The words with which these lines start.
    pub(super) const WORDS: [&str; 3] = ["closed", "reopened", "used-set"];

    /// Records what a build found to be closed. What was reopened keeps a line too, because a git
    /// merge could otherwise bring its old `closed` line back and close it again.
    pub fn update(&mut self, mut found: Closings, now: Datestamp) {
        for (subject, (time, known)) in &mut self.latest {
            let closing = found.closed.remove(subject);
            if closing != *known {
                // The new line must be later than the old one, even if this computer's clock is
                // slow.
                (*time, *known) = (now.max(time.plus(Duration::from_secs(1))), closing);
            }
        }
        let new =
            found.closed.into_iter().map(|(subject, closing)| (subject, (now, Some(closing))));
        self.latest.extend(new);
        self.used_sets = found.used_sets;
    }

    /// Reads one line, and returns `None` if it is damaged. After a git merge there can be two
    /// lines about the same thing. If both close it, their reasons are added up. Otherwise the
    /// later wins.
    pub(super) fn read(&mut self, word: &str, rest: &str) -> Option<()> {
        if word == "used-set" {
            return read_hash(rest).map(|hash| _ = self.used_sets.insert(hash));
        }
        let words: Vec<_> = rest.split(' ').collect();
        let (kind, hash, time, closing) = match (word, &words[..]) {
            ("reopened", [kind, hash, time]) => (kind, hash, time, None),
            ("closed", [kind, hash, time, owner, grounds]) => {
                (kind, hash, time, Some(read_closing(owner, grounds)?))
            }
            _ => return None,
        };
        let subject = (Kind::all().find(|it| it.name() == *kind)?, read_hash(hash)?);
        let time: Datestamp = time.parse().ok()?;
        let (known_time, known) = self.latest.entry(subject).or_insert((time, None));
        match (&mut *known, closing) {
            (Some(known), Some(closing)) => known.add(&closing.grounds),
            (Some(_), None) if time > *known_time => *known = None,
            (None, closing) if time >= *known_time => *known = closing,
            _ => {}
        }
        *known_time = time.max(*known_time);
        Some(())
    }
}

fn read_closing(owner: &str, grounds: &str) -> Option<Closing> {
    let ground = |text: &str| {
        let (statement, until) = match text.split_once(':') {
            Some((statement, day)) => (statement, Some(day.parse().ok()?)),
            None => (text, None),
        };
        Some(Ground { statement: read_hash(statement)?, until })
    };
    let grounds = grounds.strip_prefix("for=")?.split(',').map(ground).collect::<Option<_>>()?;
    Some(Closing { owner: read_hash(owner.strip_prefix("by=")?)?, grounds })
}

impl Display for ClosingLines {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for ((kind, hash), (time, closing)) in &self.latest {
            let word = if closing.is_some() { "closed" } else { "reopened" };
            write!(f, "{word} {} {hash:016x} {time}", kind.name())?;
            if let Some(Closing { owner, grounds }) = closing {
                write!(f, " by={owner:016x} for")?;
                for (index, Ground { statement, until }) in grounds.iter().enumerate() {
                    write!(f, "{}{statement:016x}", if index == 0 { '=' } else { ',' })?;
                    until.iter().try_for_each(|day| write!(f, ":{day}"))?;
                }
            }
            writeln!(f)?;
        }
        self.used_sets.iter().try_for_each(|hash| writeln!(f, "used-set {hash:016x}"))
    }
}

impl Memory for Ledger {
    fn closings(&self) -> Closings {
        let lines = self.closings.latest.iter();
        let closed = lines.filter_map(|(subject, (_, closing))| Some((*subject, closing.clone()?)));
        // An older ledger, or one that was fetched from the site, has no `used-set` lines. Its
        // entries still show which sets were used.
        let sets =
            self.entries.iter().flat_map(|entry| entry.sets.iter().chain(&*entry.former_sets));
        let sets: foldhash::HashSet<&SetSpec> = sets.collect();
        let mut used_sets = self.closings.used_sets.clone();
        used_sets.extend(sets.into_iter().flat_map(SetSpec::lineage).map(closings::hash));
        Closings { closed: closed.collect(), used_sets }
    }

    fn last_published(&self, identifier: &Identifier) -> Vec<Subject> {
        let Some(entry) = self.entry(identifier).filter(|entry| !entry.is_deleted()) else {
            return Vec::new();
        };
        let files = entry.files.iter().map(|file| (Kind::File, file.hash));
        files.chain([(Kind::Text, entry.content)]).collect()
    }
}
