//! Sends a site, and connects again if the connection is lost.

use std::time::Duration;

use super::claim::Claim;
use super::plan::Plan;
use super::survey::Survey;
use super::transfer::Transfer;
use super::{BuiltSite, Context, Failure, Progress, Server, Uploaded};
use crate::model::layout::ENDPOINT;

/// How many attempts in a row may fail without bringing the upload any further.
const MOST_ATTEMPTS: u32 = 4;

#[derive(Clone, Copy)]
pub struct Patience {
    /// The pause after the first lost connection. Each further pause is twice as long.
    pub after_cut: Duration,
    /// How long another upload may do nothing before it is taken to be dead.
    pub with_others: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self { after_cut: Duration::from_secs(1), with_others: Duration::from_secs(60) }
    }
}

/// One upload, over as many connections as it takes.
pub struct Attempts<'a> {
    site: &'a BuiltSite,
    context: Context<'a>,
    patience: Patience,
    claim: Claim,
    /// What the first attempt set out to do. This is reported at the end, as later attempts do only
    /// what is left.
    planned: Option<Uploaded>,
    /// An attempt that starts with less work than this has made progress, which resets `failures`.
    least_work_left: usize,
    failures: u32,
}

impl<'a> Attempts<'a> {
    pub fn new(site: &'a BuiltSite, context: Context<'a>, patience: Patience) -> Self {
        let (claim, least_work_left) = (Claim::of(context.root), usize::MAX);
        Self { site, context, patience, claim, planned: None, least_work_left, failures: 0 }
    }

    /// Repeats `attempt` while it is interrupted, until too many in a row have made no progress.
    pub fn repeat(
        mut self,
        mut attempt: impl FnMut(&mut Self) -> Result<Uploaded, Failure>,
    ) -> Result<Uploaded, Failure> {
        loop {
            let cause = match attempt(&mut self) {
                Err(Failure::Interrupted(cause)) => cause,
                result => return result,
            };
            let cause = cause.trim_end_matches('.');
            self.failures += 1;
            if self.failures == MOST_ATTEMPTS {
                return Err(Failure::Interrupted(format!(
                    "the upload was interrupted {MOST_ATTEMPTS} times: {cause}. Nothing is lost. \
                     Check your connection, and publish again"
                )));
            }
            let notice = format!("The upload was interrupted: {cause}. Trying again.");
            (self.context.report)(Progress::Notice(&notice));
            std::thread::sleep(self.patience.after_cut * (1 << (self.failures - 1)));
        }
    }

    /// Makes one attempt, which continues from whatever the server already has.
    pub fn send_to(&mut self, server: &mut dyn Server) -> Result<Uploaded, Failure> {
        let seen = self.claim.take(server, self.patience.with_others, self.context.report)?;
        let sent = Survey::of(server, seen, self.site).and_then(|it| self.transfer(server, it));
        match sent {
            Ok(()) => Ok(self.planned.take().unwrap_or_default()),
            Err(cut @ Failure::Interrupted(_)) => Err(cut),
            Err(_) if self.claim.is_lost(server) => Err(Failure::Conflict(
                "this upload stood still for so long that another one took its place. Nothing is \
                 lost: publish again"
                    .to_owned(),
            )),
            Err(failure) => {
                _ = self.claim.remove(server);
                _ = server.remove_folders(&[ENDPOINT.to_owned()]);
                Err(failure)
            }
        }
    }

    fn transfer(&mut self, server: &mut dyn Server, survey: Survey) -> Result<(), Failure> {
        let (site, report) = (self.site, self.context.report);
        let plan = Plan::new(site, &survey)?;
        let mut transfer = Transfer { server, claim: &self.claim, site, survey, report };
        let whole = transfer.take_over_parts(&plan)?;
        let lacking = plan.send.iter().filter(|file| !whole.contains(&transfer.part_of(file)));
        let (files, bytes) = lacking.fold((0, 0), |sum, file| (sum.0 + 1, sum.1 + file.size));
        self.planned.get_or_insert(Uploaded {
            files: site.files.len(),
            files_sent: files,
            bytes_sent: bytes,
            files_deleted: plan.delete.len(),
            to_switch_on: None,
        });
        // Writing a file and renaming it each count as one piece of work.
        if files + plan.send.len() < self.least_work_left {
            (self.least_work_left, self.failures) = (files + plan.send.len(), 0);
        }
        report(Progress::Sending { files, bytes });
        transfer.run(&plan, &whole)
    }
}
