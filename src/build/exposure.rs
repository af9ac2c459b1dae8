//! Finds what a git push would reveal to everyone who can read the repository, although the site
//! does not publish it.

use std::collections::BTreeMap;

use foldhash::HashSet;
use serde::Serialize;

use super::Prepared;
use crate::archive::{articles, is_yaml, read_own_values};
use crate::base::error::Result;
use crate::base::folder;
use crate::ledger;
use crate::model::layout::{FILES, IMPORTS, ITEMS, PAGES, STATIC, TEMPLATES};
use crate::model::settings;
use crate::upload::clone::{Action, Outgoing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Exposure {
    /// Drafts, and what is withdrawn, closed or under embargo.
    HeldBack,
    StaffFields,
    /// The scans themselves, of which the site has only copies.
    Masters,
    /// Commits that were made earlier keep every version of their files.
    EarlierCommits,
    /// Spreadsheets in `inbox/`, and whatever else lies in the folder.
    OtherFiles,
}

/// The paths that would be revealed, by kind. There are none if the settings say that the
/// repository is private.
pub fn of<'a>(
    outgoing: &'a Outgoing,
    prepared: &Prepared,
) -> Result<BTreeMap<Exposure, Vec<&'a str>>> {
    let (collection, mut exposed) =
        (&prepared.publication.collection, BTreeMap::<_, Vec<_>>::new());
    if collection.settings.source_is_private {
        return Ok(exposed);
    }
    let held = prepared
        .withheld
        .held
        .iter()
        .filter(|it| it.identifier.is_none() || it.reason.hides_item());
    let held: HashSet<_> =
        held.map(|held| folder::relative(&collection.root, &held.path)).collect();
    let mut draft_pages = articles::files(&collection.root, &mut Vec::new())?;
    draft_pages.retain(|file| articles::published(file, &collection.settings).is_none());
    for file in outgoing.files.iter().filter(|file| file.action != Action::Remove) {
        let mut add = |kind| exposed.entry(kind).or_default().push(file.path.as_str());
        let path = collection.root.join(&file.path);
        if held.contains(&file.path) || draft_pages.contains(&path) {
            add(Exposure::HeldBack);
        }
        match file.path.split('/').next().unwrap_or_default() {
            ITEMS if is_yaml(&path) => {
                if read_own_values(&path, &mut Vec::new())?.is_some_and(|it| it.private.is_some()) {
                    add(Exposure::StaffFields);
                }
            }
            FILES => add(Exposure::Masters),
            PAGES | STATIC | TEMPLATES | IMPORTS | ".github" => {}
            settings::FILE | ledger::FILE | ".gitignore" | ".gitattributes" => {}
            _ => add(Exposure::OtherFiles),
        }
    }
    for path in &outgoing.committed_earlier {
        exposed.entry(Exposure::EarlierCommits).or_default().push(path);
    }
    Ok(exposed)
}
