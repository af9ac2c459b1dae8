//! Lets one upload at a time change a server.
//!
//! An upload makes a folder `oaigen/upload-KEEPER.lock`, and goes on only if it then sees no other.
//! Another's claim is removed once nothing in `oaigen/` has changed for a while, so no clocks need
//! to agree. Each list is written inside the claim and renamed out of it before files are renamed.
//! An upload that was only slow therefore stops when its claim has been removed.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

use super::{Entry, Failure, Progress, Server, list};
use crate::model::layout::ENDPOINT;

const DRAFTS: [&str; 2] = ["under-way", "finished"];

/// What the site's folder and its `oaigen/` held when the claim was made.
pub struct Listings {
    pub top: Vec<Entry>,
    pub endpoint: Vec<Entry>,
}

pub struct Claim {
    pub keeper: String,
}

impl Claim {
    /// The same for each upload from this folder on this computer. Those run one after another, so
    /// a claim that one of them has left can be taken over at once.
    pub fn of(root: &Path) -> Self {
        let made = root.metadata().and_then(|folder| folder.created());
        let made = made.ok().filter(|time| *time > SystemTime::UNIX_EPOCH);
        let place = (root.canonicalize().ok(), made.unwrap_or_else(SystemTime::now));
        Self { keeper: list::hash(format!("{place:?}")) }
    }

    fn folder(&self) -> String {
        format!("{ENDPOINT}/upload-{}.lock", self.keeper)
    }

    /// Where the list of an upload under way, and the finished list, are written first.
    pub fn drafts(&self) -> [String; 2] {
        DRAFTS.map(|name| format!("{}/{name}", self.folder()))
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
            if !keepers(&endpoint).any(|keeper| keeper == self.keeper) {
                return Err(Failure::Refused(format!(
                    "cannot make a folder in {ENDPOINT}/ on the server: check that your account \
                     may write there, and that the disk is not full"
                )));
            } else if keepers(&endpoint).count() == 1 {
                return Ok(Listings { top, endpoint });
            }
            self.remove(server)?;
            report(Progress::Notice(&format!(
                "Another upload to this site is under way, or was cut. Waiting until it ends, or \
                 has done nothing for {} seconds.",
                patience.as_secs()
            )));
            wait_for_others(server, patience)?;
            // Two uploads that stood back for each other must not come back at the same moment.
            let random = xxh3_64(format!("{}{:?}", self.keeper, Instant::now()).as_bytes());
            sleep(patience / 6000 * (random % 100) as u32);
        }
    }

    /// Whether another upload has removed this claim.
    pub fn is_lost(&self, server: &mut dyn Server) -> bool {
        look(server).is_ok_and(|entries| !keepers(&entries).any(|keeper| keeper == self.keeper))
    }

    pub fn remove(&self, server: &mut dyn Server) -> Result<(), Failure> {
        server.delete(&self.drafts())?;
        self.release(server)
    }

    /// Removes a claim that holds no drafts.
    pub fn release(&self, server: &mut dyn Server) -> Result<(), Failure> {
        server.remove_folders(&[self.folder()])
    }
}

fn keepers(entries: &[Entry]) -> impl Iterator<Item = &str> {
    entries.iter().filter_map(|entry| entry.name.strip_prefix("upload-")?.strip_suffix(".lock"))
}

fn look(server: &mut dyn Server) -> Result<Vec<Entry>, Failure> {
    let mut entries = server.list(&[ENDPOINT.to_owned()])?.concat();
    entries.sort_unstable();
    Ok(entries)
}

fn wait_for_others(server: &mut dyn Server, patience: Duration) -> Result<(), Failure> {
    let (mut seen, mut since) = (look(server)?, Instant::now());
    while keepers(&seen).next().is_some() {
        if since.elapsed() >= patience {
            for keeper in keepers(&seen) {
                let dead = Claim { keeper: keeper.to_owned() };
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
