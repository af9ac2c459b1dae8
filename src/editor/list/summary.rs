//! What a change to many items would do, for the page that asks before it is written.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::archive::bulk::{Changed, Edit, Hindrance, Outcome, count_links, has_open_files};
use crate::archive::policy::Reason;
use crate::archive::{ArchiveItem, Status};
use crate::editor::{Entry, Snapshot, collections};
use crate::model::Key;

const MOST_SHOWN: usize = 100;

#[derive(Default, Serialize)]
pub struct Summary<'a> {
    changed: Vec<Line<'a>>,
    changed_count: usize,
    impossible: Vec<(Name<'a>, &'a Hindrance)>,
    impossible_count: usize,
    needless_count: usize,
    /// For each consequence, the number of items that it applies to. The key is the last part of
    /// `list_then_…` in the language file.
    consequences: BTreeMap<&'static str, usize>,
}

#[derive(Serialize)]
struct Name<'a> {
    path: &'a str,
    title: Option<&'a str>,
    number: String,
}

#[derive(Serialize)]
struct Line<'a> {
    item: Name<'a>,
    before: Vec<&'a str>,
    after: Vec<&'a str>,
    inherited_from: Option<&'a str>,
}

impl<'a> Summary<'a> {
    pub fn of(snapshot: &'a Snapshot, edit: &Edit, planned: &'a [(&Entry, Outcome)]) -> Self {
        let mut summary = Self::default();
        let is_opening = matches!(edit, Edit::Publish | Edit::OpenFiles);
        for (entry, outcome) in planned {
            let item = Name {
                path: &entry.relative_path,
                title: entry.title(),
                number: entry.identifier.short_name(&snapshot.settings.repository_id),
            };
            match outcome {
                Outcome::Needless
                    if is_opening && entry.reasons.iter().any(Reason::awaits_reopening) =>
                {
                    *summary.consequences.entry("awaits").or_default() += 1;
                }
                Outcome::Needless => summary.needless_count += 1,
                Outcome::Impossible(hindrance) => summary.impossible.push((item, hindrance)),
                Outcome::Changed(changed) => {
                    for consequence in consequences(snapshot, edit, changed) {
                        *summary.consequences.entry(consequence).or_default() += 1;
                    }
                    summary.changed.push(Line {
                        item,
                        before: shown_values(snapshot, &changed.before, edit.key()),
                        after: shown_values(snapshot, &changed.after, edit.key()),
                        inherited_from: changed.inherited_from.as_deref(),
                    });
                }
            }
        }
        summary.changed_count = summary.changed.len();
        summary.impossible_count = summary.impossible.len();
        summary.changed.truncate(MOST_SHOWN);
        summary.impossible.truncate(MOST_SHOWN);
        summary
    }
}

/// The item's values of `key`. A status is given as the last part of `list_status_…` in the
/// language file.
fn shown_values<'a>(snapshot: &'a Snapshot, item: &'a ArchiveItem, key: Key) -> Vec<&'a str> {
    match key {
        Key::Sets => {
            item.sets.iter().map(|it| collections::name(it.as_str(), &snapshot.settings)).collect()
        }
        Key::Status => vec![match item.status {
            Status::Published => "public",
            Status::Draft => "draft",
            Status::Withdrawn => "withdrawn",
            Status::Embargoed(_) => "embargo",
        }],
        _ => item.all(key).map(|value| &*value.text).collect(),
    }
}

fn consequences(snapshot: &Snapshot, edit: &Edit, changed: &Changed) -> Vec<&'static str> {
    let Changed { before, after, inherited_from, .. } = changed;
    let is_public = |item: &ArchiveItem| item.status == Status::Published;
    let is_open = |item: &ArchiveItem| has_open_files(item, &snapshot.settings, snapshot.today);
    let has_own_files = after.files.iter().any(|file| file.local.is_some());
    let has_remote_files = after.files.iter().any(|file| file.local.is_none());
    let is_published = !is_public(before) && is_public(after);
    let is_closed = is_open(before) && !is_open(after);
    let all = [
        ("published", is_published),
        ("untitled", is_published && after.first(Key::Title).is_none()),
        ("hidden", is_public(before) && !is_public(after)),
        ("returns", before.status == Status::Withdrawn && after.status != Status::Withdrawn),
        ("embargo", before.status != after.status && matches!(after.status, Status::Embargoed(_))),
        ("opened", has_own_files && !is_open(before) && is_open(after)),
        ("closed", is_closed && has_own_files),
        ("remote", is_closed && has_remote_files),
        ("sets", edit.key() != Key::Sets && before.sets != after.sets),
        ("unlinked", count_links(after, edit.key()) < count_links(before, edit.key())),
        ("inherited", inherited_from.is_some()),
    ];
    all.into_iter().filter(|(_, is_so)| *is_so).map(|(name, _)| name).collect()
}
