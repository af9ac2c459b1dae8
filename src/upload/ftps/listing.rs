//! Finds out what a folder on the server holds.

use std::collections::HashMap;

use super::failures::refusal;
use super::protocol::{self, Reply};
use super::session::Session;
use crate::upload::{Entry, Failure};

/// `None` if the folder cannot be entered.
pub fn list(session: &mut Session, folder: &str) -> Result<Option<Vec<Entry>>, Failure> {
    let refused = |reply| refusal(&format!("list the folder /{folder}"), &reply);
    // The folder is entered first, as servers may treat a name in a listing command as a pattern.
    match session.ask(&session.command("CWD", folder)?)? {
        Reply { code: ..400, .. } => {}
        Reply { code: 550, .. } => return Ok(None),
        other => return Err(refused(other)),
    }
    if session.has_mlsd {
        match session.fetch("MLSD")? {
            Ok(text) => return Ok(Some(lines(&text).iter().filter_map(|it| entry(it)).collect())),
            Err(Reply { code: 500..=504, .. }) => session.has_mlsd = false,
            Err(other) => return Err(refused(other)),
        }
    }
    // vsftpd and IIS have no MLSD, and each server formats LIST in its own way. So the names are
    // fetched, and then their sizes.
    let mut names = lines(&session.fetch("NLST -a")?.map_err(refused)?);
    names.retain(|name| is_own_name(name) && protocol::can_carry(name));
    let questions: Vec<_> = names.iter().map(|name| format!("SIZE ./{name}")).collect();
    let entries = names.into_iter().zip(session.ask_all(&questions)?);
    Ok(Some(entries.map(|(name, reply)| Entry { name, size: reply.size() }).collect()))
}

/// Whether a file may still exist after the server refused to delete it. Servers give the same
/// refusal for a missing file as for a protected one. `listings` caches the folders that have been
/// read.
pub fn may_remain(
    session: &mut Session,
    name: &str,
    listings: &mut HashMap<String, Option<Vec<Entry>>>,
) -> Result<bool, Failure> {
    let mut path = name;
    loop {
        let (folder, last) = path.rsplit_once('/').unwrap_or(("", path));
        if !listings.contains_key(folder) {
            let mut entries = list(session, folder)?;
            entries.iter_mut().for_each(|entries| entries.sort());
            listings.insert(folder.to_owned(), entries);
        }
        match &listings[folder] {
            // The file may remain if it is listed itself, or if a folder above it is listed but
            // could not be entered.
            Some(entries) => {
                let found = entries.binary_search_by(|entry| entry.name.as_str().cmp(last));
                return Ok(found.is_ok_and(|at| entries[at].size.is_some() == (path == name)));
            }
            None if folder.is_empty() => return Ok(true),
            None => path = folder,
        }
    }
}

fn lines(bytes: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect()
}

fn is_own_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..")
}

/// Reads a line such as `type=file;size=12; a name` (RFC 3659).
fn entry(line: &str) -> Option<Entry> {
    let (facts, name) = line.split_once(' ').filter(|(_, name)| is_own_name(name))?;
    let facts = facts.to_ascii_lowercase();
    let fact = |key| facts.split(';').find_map(|fact| fact.strip_prefix(key));
    let size = match fact("type=") {
        Some("cdir" | "pdir") => return None,
        Some("file") => fact("size=").and_then(|size| size.parse().ok()),
        _ => None,
    };
    Some(Entry { name: name.to_owned(), size })
}
