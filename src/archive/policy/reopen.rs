//! Reopening: the keeper confirms that something which a build saw closed is to be public again.

use super::closings::{self, Closings, Kind};
use super::contents::Contents;
use crate::archive::{ArchiveItem, Status};
use crate::base::error::{Error, Result};
use crate::model::oai::Identifier;
use crate::model::{LocalFile, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reopen {
    /// Everything that would be public if earlier builds had not seen it closed.
    All,
    /// One item, by its id or its whole identifier.
    Item(String),
    /// A file of `static/`, by the hash of its bytes.
    StaticFile(u64),
}

impl Reopen {
    pub fn covers(&self, identifier: &Identifier, settings: &Settings) -> bool {
        *self == Self::All || self.owner(settings) == Some(closings::owner_of(identifier, settings))
    }

    /// What to type after `--confirm` to reopen this item. It has only characters that need no
    /// quotes in a shell, and is `reopen=all` if the item cannot be named with those.
    pub fn word_for(identifier: &Identifier, settings: &Settings) -> String {
        let id = identifier.short_name(&settings.repository_id);
        let is_plain = |c: char| c.is_alphanumeric() || "-_./:".contains(c);
        if id != "all" && id.chars().all(is_plain) {
            format!("reopen={id}")
        } else if identifier.as_str().chars().all(|c| is_plain(c) || c == '%') {
            format!("reopen={identifier}")
        } else {
            "reopen=all".to_owned()
        }
    }

    fn owner(&self, settings: &Settings) -> Option<u64> {
        let Self::Item(id) = self else { return None };
        let identifier = id.parse().or_else(|_| Identifier::local(&settings.repository_id, id));
        Some(identifier.map_or(closings::hash(id), |it| closings::owner_of(&it, settings)))
    }
}

/// Takes out of `closings` what the answers reopen. The judge afterwards closes again whatever the
/// items still close, so an answer cannot overrule an item.
pub(super) fn apply(
    answers: &[Reopen],
    closings: &mut Closings,
    items: &[ArchiveItem],
    static_files: &[LocalFile],
    contents: &Contents,
    settings: &Settings,
) -> Result<()> {
    if answers.is_empty() {
        return Ok(());
    }
    let is_for_all = answers.contains(&Reopen::All);
    let mut named: foldhash::HashMap<u64, &Reopen> =
        answers.iter().filter_map(|answer| Some((answer.owner(settings)?, answer))).collect();
    for item in items {
        let owner = closings::owner_of(&item.identifier, settings);
        if named.remove(&owner).is_some() || is_for_all && item.status == Status::Published {
            reopen_item(item, owner, closings, contents);
        }
    }
    for hash in static_files.iter().filter_map(|file| contents.hash(file)) {
        if is_for_all || answers.contains(&Reopen::StaticFile(hash)) {
            closings.closed.remove(&(Kind::File, hash));
        }
    }
    // The remaining answers name items that are no longer in the archive. Their scans may still be
    // held back in other items, so all that they closed is reopened.
    for (owner, answer) in named {
        let before = closings.closed.len();
        closings.closed.retain(|_, closing| closing.owner != owner);
        if closings.closed.len() == before
            && let Reopen::Item(id) = answer
        {
            return Err(Error::Usage(format!(
                "there is no item `{id}` to reopen: `oaigen status` lists what is held back"
            )));
        }
    }
    Ok(())
}

/// Reopens the item, and the files and text that it has now. A file that it had earlier, such as
/// the scan from before a redaction, stays closed.
fn reopen_item(item: &ArchiveItem, owner: u64, closings: &mut Closings, contents: &Contents) {
    let own = [Kind::Item, Kind::Access].map(|kind| closings.closed.remove(&(kind, owner)));
    // If the item was closed itself, that is what the keeper was asked about. The answer then does
    // not reopen a scan that another item closed.
    let was_closed_itself = own.iter().any(Option::is_some);
    for hash in item.local_files().filter_map(|file| contents.hash(file)) {
        let subject = (Kind::File, hash);
        if closings.closed.get(&subject).is_some_and(|it| !was_closed_itself || it.owner == owner) {
            closings.closed.remove(&subject);
        }
    }
    for hash in item.text_hashes() {
        closings.closed.remove(&(Kind::Text, hash));
    }
}
