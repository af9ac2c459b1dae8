//! What an import would do, as the page shows it before anything is written.

use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::base::text::{quote, quote_within};
use crate::editor::Snapshot;
use crate::exchange::merge::ChangedItem;
use crate::exchange::sheet::{Sample, SheetReport};
use crate::model::{self, Detail, Key};

const MOST_LISTED: usize = 20;
const MOST_VALUES: usize = 12;

/// `None` while something stops the import.
pub fn shown(snapshot: &Snapshot, report: &SheetReport) -> Option<Value> {
    let outcome = report.outcome.as_ref()?;
    let items =
        |paths: &[String]| listed(paths, |path| context! { name => item_name(snapshot, path) });
    let change = |ChangedItem { path, fields }: &ChangedItem| {
        let fields = Vec::from_iter(fields.split(", ").map(str::to_owned));
        context! { name => item_name(snapshot, path), fields }
    };
    let filled = report.columns.iter().filter(|column| !column.is_empty);
    let columns =
        filled.map(|column| context! { name => &column.name, usage => Serde(&column.usage) });
    let awaited = Vec::from_iter(&outcome.awaited_scans);
    let held_back = report.held_back + report.not_harvested;
    Some(context! {
        fingerprint => &outcome.fingerprint,
        new => report.new.len(),
        unchanged => report.unchanged,
        counts => Serde(&outcome.counts),
        pages => report.pages,
        replaced_drafts => report.remarks.replaced_drafts,
        not_stored => if report.remarks.source_is_public { held_back } else { 0 },
        comment_rows => report.comment_rows.len(),
        new_sets => report.new_sets.len(),
        awaited => listed(&awaited, |name| context! { name => quote(name) }),
        changed => listed(&report.changed, change),
        no_longer_held => items(&report.no_longer_held),
        taken_down => items(&report.taken_down),
        gone => items(&report.newly_gone),
        columns => Vec::from_iter(columns),
        samples => Vec::from_iter(outcome.samples.iter().map(sample)),
    })
}

/// The item's title in quotes, or its path if it has no title.
pub fn item_name(snapshot: &Snapshot, path: &str) -> String {
    match snapshot.entry(path).and_then(|entry| entry.title()) {
        Some(title) => format!("“{}”", quote_within(title, 80)),
        None => path.to_owned(),
    }
}

fn listed<T>(all: &[T], entry: impl Fn(&T) -> Value) -> Value {
    let first = Vec::from_iter(all.iter().take(MOST_LISTED).map(entry));
    context! { count => all.len(), more => all.len() - first.len(), entries => first }
}

fn sample(Sample { visibility, values }: &Sample) -> Value {
    fn label(value: &model::Value) -> Option<&str> {
        value.detail(Detail::Label).filter(|_| matches!(value.key, Key::Note | Key::Private))
    }
    let field = |values: &[model::Value]| {
        let texts = values.iter().take(MOST_VALUES).map(|value| quote(&value.text));
        context! {
            key => values[0].key.name(),
            label => label(&values[0]),
            texts => Vec::from_iter(texts),
            more => values.len().saturating_sub(MOST_VALUES),
        }
    };
    let fields = values.chunk_by(|one, next| one.key == next.key && label(one) == label(next));
    context! { visibility => Serde(visibility), fields => Vec::from_iter(fields.map(field)) }
}
