//! A folder on a server that speaks FTP with explicit TLS (RFC 4217).

mod failures;
mod listing;
mod protocol;
mod session;
mod sign_in;
mod tls;

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use self::failures::{refusal, require};
use self::session::Session;
use super::{Context, Entry, Failure, KEY_VARIABLE, Outgoing, Secret, Server};
use crate::model::settings::Account;

/// A connection carries one file at a time, and shared hosts allow few connections.
const MOST_CONNECTIONS: usize = 4;
/// Signing in takes about as long as sending two files, so a further connection is opened only for
/// every three jobs.
const JOBS_WORTH_A_CONNECTION: usize = 3;

pub struct Ftps {
    account: Account,
    password: Secret,
    first: Session,
    /// Slots for further connections, which are opened when there is work for them. If the server
    /// refuses one, its slot is dropped, so that it is not tried again.
    others: Vec<Option<Session>>,
}

impl Ftps {
    pub fn open(account: &Account, context: Context) -> Result<Self, Failure> {
        let mut first = sign_in::connect(account)?;
        let password = context.credentials.get_or_ask(&format!("Password for {account}"));
        let password = password.ok_or_else(|| {
            Failure::SignIn(format!("{account} needs a password: put it in {KEY_VARIABLE}"))
        })?;
        sign_in::sign_in(&mut first, account, &password)?;
        let others = (1..MOST_CONNECTIONS).map(|_| None).collect();
        Ok(Self { account: account.clone(), password, first, others })
    }

    /// Does each job on whichever connection is free, and returns the results in the jobs' order.
    fn share_out<J: Sync, R: Send>(
        &mut self,
        jobs: &[J],
        work: impl Fn(&mut Session, &J) -> Result<R, Failure> + Sync,
    ) -> Result<Vec<R>, Failure> {
        let Self { account, password, first, others } = self;
        let next = AtomicUsize::new(0);
        let take_jobs = |session: &mut Session| {
            let mut results = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(job) = jobs.get(index) else { return results };
                let result = work(session, job);
                if result.is_err() {
                    next.store(jobs.len(), Ordering::Relaxed);
                }
                results.push((index, result));
            }
        };
        let work_in = |slot: &mut Option<Session>| {
            if slot.is_none() {
                let mut session = sign_in::connect(account).ok()?;
                sign_in::sign_in(&mut session, account, password).ok()?;
                *slot = Some(session);
            }
            slot.as_mut().map(take_jobs)
        };
        let worth_opening = jobs.len() / JOBS_WORTH_A_CONNECTION;
        let mut results = std::thread::scope(|scope| {
            let slots = others.iter_mut().enumerate();
            let threads: Vec<_> = slots
                .filter(|(index, slot)| slot.is_some() || *index < worth_opening)
                .map(|(_, slot)| scope.spawn(|| work_in(slot)))
                .collect();
            let mut results = take_jobs(first);
            for thread in threads {
                let done = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                results.extend(done.into_iter().flatten());
            }
            results
        });
        // A slot that was tried and is still empty was refused.
        let mut indexes = 0..;
        others.retain(|slot| indexes.next() >= Some(worth_opening) || slot.is_some());
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Some servers refuse to rename a file over another. There the old file is moved aside first,
    /// and is put back if the new one cannot take its name.
    fn replace_in_steps(&mut self, from: &str, to: &str) -> Result<bool, Failure> {
        let session = &mut self.first;
        let aside = format!("{from}.old");
        let rename = |session: &mut Session, from, to| {
            let commands = [session.command("RNFR", from)?, session.command("RNTO", to)?];
            Ok::<_, Failure>(session.ask_all(&commands)?.iter().all(|reply| reply.is_success()))
        };
        let delete_aside = session.command("DELE", &aside)?;
        let replies = session.ask_all(&[&session.command("SIZE", to)?, &delete_aside])?;
        if replies[0].size().is_none() || !rename(session, to, &aside)? {
            return Ok(false);
        } else if !rename(session, from, to)? {
            return rename(session, &aside, to).map(|_| false);
        }
        require(&format!("delete {aside}"), &session.ask(&delete_aside)?).map(|()| true)
    }
}

impl Server for Ftps {
    fn list(&mut self, folders: &[String]) -> Result<Vec<Vec<Entry>>, Failure> {
        self.share_out(folders, |session, it| Ok(listing::list(session, it)?.unwrap_or_default()))
    }

    fn read(&mut self, names: &[String]) -> Result<Vec<Vec<u8>>, Failure> {
        self.share_out(names, |session, name| {
            let fetched = session.fetch(&session.command("RETR", name)?)?;
            fetched.map_err(|reply| refusal(&format!("read {name}"), &reply))
        })
    }

    fn make_folders(&mut self, folders: &[String]) -> Result<(), Failure> {
        self.first.ask_about("MKD", folders).map(drop)
    }

    fn write(&mut self, files: &[Outgoing], sent: &(dyn Fn(u64) + Sync)) -> Result<(), Failure> {
        self.share_out(files, |session, file| session.store(file, sent)).map(drop)
    }

    fn rename(&mut self, pairs: &[(String, String)]) -> Result<(), Failure> {
        let names = pairs.iter().flat_map(|(from, to)| [("RNFR", from), ("RNTO", to)]);
        let commands: Result<Vec<_>, _> =
            names.map(|(verb, name)| self.first.command(verb, name)).collect();
        let replies = self.first.ask_all(&commands?)?;
        for ((from, to), replies) in pairs.iter().zip(replies.chunks(2)) {
            require(&format!("rename {from}"), &replies[0])?;
            if !replies[1].is_success() && !self.replace_in_steps(from, to)? {
                return Err(refusal(&format!("write {to}"), &replies[1]));
            }
        }
        Ok(())
    }

    fn delete(&mut self, names: &[String]) -> Result<(), Failure> {
        let mut listings = HashMap::new();
        for (name, reply) in names.iter().zip(self.first.ask_about("DELE", names)?) {
            if !reply.is_success() && listing::may_remain(&mut self.first, name, &mut listings)? {
                return Err(refusal(&format!("delete {name}"), &reply));
            }
        }
        Ok(())
    }

    fn remove_folders(&mut self, folders: &[String]) -> Result<(), Failure> {
        self.first.ask_about("RMD", folders).map(drop)
    }
}
