//! Offers the names, subjects and places that the archive has already, so that they are spelled alike.

use std::cmp::Reverse;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use foldhash::HashMap;

use crate::base::error::Result;
use crate::editor::{Request, Response, Snapshot};
use crate::model::Key;
use crate::model::terms::kinds;

const MOST_SUGGESTIONS: usize = 20;

/// The keys of one group are offered each other's values.
const GROUPS: [&[Key]; 12] = [
    &[Key::Creator, Key::Contributor, Key::Advisor, Key::Publisher, Key::RightsHolder],
    &[Key::Spatial, Key::Coverage],
    &[Key::Subject],
    &[Key::Temporal],
    &[Key::Type],
    &[Key::Format],
    &[Key::Medium],
    &[Key::Language],
    &[Key::Source],
    &[Key::IsPartOf],
    &[Key::Journal],
    &[Key::Degree],
];

pub fn keys_for(key: Key) -> &'static [Key] {
    GROUPS.into_iter().find(|group| group.contains(&key)).unwrap_or_default()
}

/// The most used values that contain what has been typed, as a JSON list.
pub fn show(request: &Request) -> Result<Response> {
    let group = Key::from_name(request.query.text("key")).map(keys_for).unwrap_or_default();
    let typed = request.query.text("text").trim().to_lowercase();
    let used = request.snapshot()?.computed(UsedValues::of);
    let candidates = used.0.get(group).into_iter().flatten();
    let matching = candidates.filter(|candidate| candidate.lower_case.contains(&typed));
    let texts = matching.take(MOST_SUGGESTIONS).map(|candidate| candidate.text.as_str());
    let list = serde_json::Value::from_iter(texts).to_string();
    Ok(([(CONTENT_TYPE, "application/json")], list).into_response())
}

/// For each group, its values with the most used first.
struct UsedValues(HashMap<&'static [Key], Vec<Candidate>>);

struct Candidate {
    text: String,
    lower_case: String,
}

impl UsedValues {
    fn of(snapshot: &Snapshot) -> Self {
        Self(GROUPS.into_iter().map(|group| (group, candidates(snapshot, group))).collect())
    }
}

fn candidates(snapshot: &Snapshot, group: &[Key]) -> Vec<Candidate> {
    let mut uses: HashMap<&str, usize> = HashMap::default();
    if group == [Key::Type] {
        uses.extend(kinds::DCMI.map(|kind| (kind, 0)));
    }
    let values = snapshot.items.iter().flat_map(|entry| &entry.item.values);
    for value in values.filter(|value| group.contains(&value.key)) {
        *uses.entry(&value.text).or_default() += 1;
    }
    let mut uses = Vec::from_iter(uses);
    uses.sort_unstable_by_key(|&(text, count)| (Reverse(count), text));
    let candidate =
        |text: &str| Candidate { text: text.to_owned(), lower_case: text.to_lowercase() };
    uses.into_iter().map(|(text, _)| candidate(text)).collect()
}
