//! What the Publish screen shows before the button is pressed.

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashSet;
use serde::Serialize;

use super::questions::Questions;
use super::rows::{Row, Rows};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::build::exposure::{self, Exposure};
use crate::build::status::Overview;
use crate::build::{Answer, FirstTime, Prepared, Seen, new_pages, unsent};
use crate::ledger::{self, ChangeKind};
use crate::model::layout::{PAGES, STATIC, TEMPLATES};
use crate::model::oai::Identifier;
use crate::model::settings;
use crate::upload;
use crate::upload::clone::{self, Outgoing};

pub struct Review {
    pub method: Method,
    pub lists: BTreeMap<List, Vec<Row>>,
    pub questions: Questions,
    pub facts: Facts,
    pub warnings: Vec<Diagnostic>,
    pub seen: Seen,
}

/// What the button does.
pub enum Method {
    Upload,
    /// The settings do not say where to upload.
    Build,
    Push(Outgoing),
}

/// In the order in which the page shows them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum List {
    NewItems,
    NewFiles,
    Changed,
    Leaving,
    ToCommit,
    CommittedEarlier,
    HeldBack,
}

#[derive(Default, Serialize)]
pub struct Facts {
    way: &'static str,
    site: String,
    /// What has changed besides the items, such as `pages`.
    other_changes: Vec<&'static str>,
    has_been_built: bool,
    never_uploaded: usize,
    is_site_silent: bool,
    repository: Option<String>,
    /// The first few paths of each kind, and how many there are.
    exposed: Vec<(Exposure, Vec<String>, usize)>,
}

const MOST_EXPOSED_PATHS: usize = 8;

impl Review {
    /// `given` are the answers that `prepared` was made with. It may ask the site, or run git.
    pub fn of(root: &Path, prepared: &Prepared, given: Vec<Answer>) -> Result<Self> {
        let (rows, settings) = (Rows::new(prepared), prepared.publication.settings());
        let mut review = Self {
            method: if upload::is_set_up(settings) { Method::Upload } else { Method::Build },
            lists: BTreeMap::from([(List::HeldBack, rows.held_back())]),
            questions: Questions::default(),
            facts: Facts { site: settings.site.to_string(), ..Facts::default() },
            warnings: prepared.warnings.clone(),
            seen: Seen::of(prepared),
        };
        if clone::is_published_by_workflow(root) {
            review.add_commit(Outgoing::of(root)?, prepared, &rows)?;
        } else {
            review.add_changes(root, prepared, &rows)?;
            review.questions = Questions::of(prepared, &rows, given);
        }
        review.lists.retain(|_, rows| !rows.is_empty());
        review.facts.way = review.method.name();
        Ok(review)
    }

    fn add_changes(&mut self, root: &Path, prepared: &Prepared, rows: &Rows) -> Result<()> {
        let (overview, publication) = (Overview::of(prepared), &prepared.publication);
        let mut kinds = BTreeMap::new();
        for (list, items) in [
            (List::NewItems, &overview.changes.added),
            (List::Changed, &overview.changes.changed),
            (List::Leaving, &overview.changes.deleted),
        ] {
            kinds.extend(items.iter().map(|item| (item.identifier, list)));
        }
        // The site knows better than the ledger whether an item has been public before.
        let unsent = unsent::of(root, publication)?;
        kinds.extend(unsent.changes.iter().filter_map(in_list));

        let new_files = overview.new_files.iter().filter(|file| {
            file.identifier.is_none_or(|item| kinds.get(item) != Some(&List::NewItems))
        });
        let new_files = new_files.map(|file| rows.file(&file.path, file.identifier));
        let new_pages = new_pages(publication)?.into_iter().map(|path| rows.file(&path, None));
        self.lists.insert(List::NewFiles, new_pages.chain(new_files).collect());
        for (identifier, list) in kinds {
            self.lists.entry(list).or_default().push(rows.item(identifier));
        }
        let others = [settings::FILE, PAGES, STATIC, TEMPLATES].into_iter();
        self.facts.other_changes = others.filter(|it| publication.changes_source(it)).collect();
        self.facts.has_been_built = root.join(ledger::FILE).exists();
        self.facts.never_uploaded = unsent.built_earlier;
        self.facts.is_site_silent = unsent.is_uncertain;
        Ok(())
    }

    fn add_commit(&mut self, outgoing: Outgoing, prepared: &Prepared, rows: &Rows) -> Result<()> {
        self.lists.insert(List::ToCommit, rows.to_commit(&outgoing.files));
        if !outgoing.files.is_empty() || !outgoing.committed_earlier.is_empty() {
            // A commit can also make a scan public that it does not touch, as by deleting a draft.
            let sent = HashSet::from_iter(outgoing.files.iter().map(|file| &file.path));
            let scans = FirstTime::of(&prepared.publication).files.into_iter();
            let scans = scans.filter(|(path, _)| !sent.contains(path));
            let scans =
                scans.filter_map(|(path, item)| Some(rows.file(&path, Some(item?.as_str()))));
            self.lists.insert(List::NewFiles, scans.collect());
        }
        let earlier = outgoing.committed_earlier.iter().map(|path| rows.file(path, None));
        self.lists.insert(List::CommittedEarlier, earlier.collect());
        for (kind, paths) in exposure::of(&outgoing, prepared)? {
            let first = paths.iter().take(MOST_EXPOSED_PATHS).map(|path| (*path).to_owned());
            self.facts.exposed.push((kind, first.collect(), paths.len()));
        }
        self.facts.repository = Some(outgoing.repository.clone());
        self.method = Method::Push(outgoing);
        Ok(())
    }

    pub fn exposes_something(&self) -> bool {
        !self.facts.exposed.is_empty()
    }
}

fn in_list<'a>((kind, identifier): &(ChangeKind, &'a Identifier)) -> Option<(&'a str, List)> {
    let list = match kind {
        ChangeKind::Added => List::NewItems,
        ChangeKind::Changed => List::Changed,
        ChangeKind::Deleted => List::Leaving,
        ChangeKind::Restamped => return None,
    };
    Some((identifier.as_str(), list))
}

impl Method {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Upload => "upload",
            Self::Build => "build",
            Self::Push(_) => "push",
        }
    }
}
