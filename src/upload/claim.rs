//! Lets only one upload at a time change a server.
//!
//! An upload claims the server by making a folder `oaigen/upload-ID.lock`, and goes on only if it
//! then sees no other such folder. Another upload's claim is removed once nothing in `oaigen/` has
//! changed for a while. We time that ourselves, so no two clocks need to agree.
//!
//! That other upload may only have been slow. It still cannot do harm: before it renames any files,
//! it must write a list inside its claim's folder and rename the list out of it. That fails once
//! the folder is gone.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

use super::{Entry, Failure, Progress, Server, list};
use crate::model::layout::ENDPOINT;

const TEMPORARY_LISTS: [&str; 2] = ["under-way", "finished"];

/// What the site's folder and its `oaigen/` held when the claim was made.
pub struct Listings {
    pub top: Vec<Entry>,
    pub endpoint: Vec<Entry>,
}

pub struct Claim {
    /// Tells this folder's uploads from those of any other folder or computer.
    pub id: String,
}

impl Claim {
    /// Every upload from this folder on this computer gets the same id. Such uploads never run at
    /// the same time, so a claim that one of them has left can be taken over at once.
    pub fn of(root: &Path) -> Self {
        let made = root.metadata().and_then(|folder| folder.created());
        let made = made.ok().filter(|time| *time > SystemTime::UNIX_EPOCH);
        let place = (root.canonicalize().ok(), made.unwrap_or_else(SystemTime::now));
        Self { id: list::hash(format!("{place:?}")) }
    }

    fn folder(&self) -> String {
        format!("{ENDPOINT}/upload-{}.lock", self.id)
    }

    /// The temporary names of the two lists: that of the upload under way, and the finished one.
    pub fn temporary_lists(&self) -> [String; 2] {
        TEMPORARY_LISTS.map(|name| format!("{}/{name}", self.folder()))
    }

    /// Waits while another upload is under way. One that does nothing for `patience` is dead.
    pub fn take(
        &self,
        server: &mut dyn Server,
        patience: Duration,
        report: &dyn Fn(Progress),
    ) -> Result<Listings, Failure> {
        loop {
            server.make_folders(&[ENDPOINT.to_owned(), self.folder()])?;
            let mut listings = server.list(&[String::new(), ENDPOINT.to_owned()])?.into_iter();
            let mut next = || listings.next().unwrap_or_default();
            let (top, endpoint) = (next(), next());
            if !claim_ids(&endpoint).any(|id| id == self.id) {
                return Err(Failure::Refused(format!(
                    "cannot make a folder in {ENDPOINT}/ on the server: check that your account \
                     may write there, and that the disk is not full"
                )));
            } else if claim_ids(&endpoint).count() == 1 {
                return Ok(Listings { top, endpoint });
            }
            self.remove(server)?;
            report(Progress::Notice(&format!(
                "Another upload to this site is under way, or broke off. Waiting until it ends, or \
                 has done nothing for {} seconds.",
                patience.as_secs()
            )));
            wait_for_others(server, patience)?;
            // Two uploads may each have given way to the other. A random pause, of up to a second
            // by default, keeps them from trying again at the same moment.
            let random = xxh3_64(format!("{}{:?}", self.id, Instant::now()).as_bytes());
            sleep(patience / 6000 * (random % 100) as u32);
        }
    }

    /// Whether another upload has removed this claim.
    pub fn is_lost(&self, server: &mut dyn Server) -> bool {
        look(server).is_ok_and(|entries| !claim_ids(&entries).any(|id| id == self.id))
    }

    pub fn remove(&self, server: &mut dyn Server) -> Result<(), Failure> {
        server.delete(&self.temporary_lists())?;
        self.release(server)
    }

    /// Removes a claim whose folder is known to be empty, which saves a round trip.
    pub fn release(&self, server: &mut dyn Server) -> Result<(), Failure> {
        server.remove_folders(&[self.folder()])
    }
}

fn claim_ids(entries: &[Entry]) -> impl Iterator<Item = &str> {
    entries.iter().filter_map(|entry| entry.name.strip_prefix("upload-")?.strip_suffix(".lock"))
}

fn look(server: &mut dyn Server) -> Result<Vec<Entry>, Failure> {
    let mut entries = server.list(&[ENDPOINT.to_owned()])?.concat();
    entries.sort_unstable();
    Ok(entries)
}

fn wait_for_others(server: &mut dyn Server, patience: Duration) -> Result<(), Failure> {
    let (mut seen, mut since) = (look(server)?, Instant::now());
    while claim_ids(&seen).next().is_some() {
        if since.elapsed() >= patience {
            for id in claim_ids(&seen) {
                let dead = Claim { id: id.to_owned() };
                dead.remove(server)?;
                if !dead.is_lost(server) {
                    return Err(Failure::Refused(format!(
                        "an earlier upload has left the folder {} on the server, and oaigen cannot \
                         remove it: delete it there, and publish again",
                        dead.folder()
                    )));
                }
            }
            break;
        }
        sleep(patience / 30);
        let now = look(server)?;
        if now != seen {
            (seen, since) = (now, Instant::now());
        }
    }
    Ok(())
}
