//! What aggregators would say of each item, worked out once for each snapshot.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use crate::archive::Status;
use crate::archive::bulk::has_open_files;
use crate::archive::policy::Reason;
use crate::checks::{ByItem, Finding, Findings};
use crate::editor::{Entry, Snapshot, lock};
use crate::media::DigitalObject;
use crate::model::{Aggregator, LocalFile};

/// The findings for each aggregator. The key `None` means all the aggregators in the settings.
#[derive(Default)]
struct Checked(Mutex<BTreeMap<Option<Aggregator>, Arc<ByItem>>>);

pub fn findings_of(snapshot: &Snapshot, path: &str) -> Vec<Finding> {
    let Some(entry) = snapshot.entry(path) else { return Vec::new() };
    let Snapshot { root, settings, .. } = snapshot;
    // Only aggregators have rules that compare items, so without any the item is checked alone.
    if settings.aggregators.is_empty() {
        let item = Vec::from_iter(as_published(snapshot, entry));
        let findings = Findings::of_items(root, settings, &item, &[]).with_refusals();
        return findings.by_item().of(&entry.path);
    }
    by_item(snapshot, None).of(&entry.path)
}

pub(super) fn by_item(snapshot: &Snapshot, aggregator: Option<Aggregator>) -> Arc<ByItem> {
    let checked = snapshot.computed(|_| Checked::default());
    let mut checked = lock(&checked.0);
    let check = || {
        let Snapshot { root, settings, .. } = snapshot;
        let items = as_if_published(snapshot);
        let findings = match aggregator {
            Some(aggregator) => Findings::of_items(root, settings, &items, &[aggregator]),
            None => {
                Findings::of_items(root, settings, &items, &settings.aggregators).with_refusals()
            }
        };
        Arc::new(findings.by_item())
    };
    checked.entry(aggregator).or_insert_with(check).clone()
}

pub(super) fn as_if_published(snapshot: &Snapshot) -> Vec<DigitalObject> {
    snapshot.items.par_iter().filter_map(|entry| as_published(snapshot, entry)).collect()
}

/// The item as it would be published. Drafts are checked too, because advice is most useful while
/// an item is being described. Items that are taken down are not.
fn as_published(snapshot: &Snapshot, entry: &Entry) -> Option<DigitalObject> {
    let Snapshot { settings, today, .. } = snapshot;
    // A draft is held back as a whole, so its `reasons` do not say whether its files would be
    // closed.
    let states_no_closing = has_open_files(entry, settings, *today);
    let is_open = |file: &LocalFile| {
        states_no_closing && !entry.reasons.iter().any(|reason| holds_back(reason, file))
    };
    (entry.status != Status::Withdrawn).then(|| DigitalObject::unexamined(entry, is_open, settings))
}

fn holds_back(reason: &Reason, file: &LocalFile) -> bool {
    match reason {
        Reason::SameFile { path, .. } => *path == file.path,
        reason => !reason.hides_item(),
    }
}
