//! The words and stems of the index.
//!
//! An entry is either a word, such as `mills`, whose note lists the stems that it shares with
//! other words, or a stem with its language, such as `mill en`, whose note lists its words.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::postings::Postings;
use super::series::{self, Files, Terms, compare};
use super::stems::{self, Tally};
use super::vocabulary::Word;
use super::{Layout, terms};
use crate::base::error::Result;
use crate::base::sink::Sink;

const MOST_SPELLING_BYTES: usize = 40_000;
/// The brackets, quotes and commas of an entry, and its first posting.
const ENTRY_BYTES: usize = 14;

/// What `search.json` says of the words.
#[derive(Serialize)]
pub struct Dictionary {
    terms: Files,
    /// The bare words, among which the browser looks for a near one.
    spellings: Files,
    endings: Vec<(String, String)>,
}

struct Entry<'a> {
    key: &'a str,
    /// The word's postings, in pieces. Joining them beforehand would double the memory.
    runs: &'a [&'a Word],
    note: String,
}

pub fn write(
    words: &[Vec<Word>],
    languages: &Tally,
    layout: &Layout,
    sink: &dyn Sink,
) -> Result<Dictionary> {
    let mut runs = Vec::from_iter(words.iter().flatten().filter(|word| word.postings.count() > 0));
    runs.par_sort_unstable_by(|a, b| {
        compare(&a.text, &b.text)
            .then(a.postings.first_document_id().cmp(&b.postings.first_document_id()))
    });
    let words = runs.chunk_by(|a, b| a.text == b.text);
    let mut entries: Vec<_> =
        words.map(|runs| Entry { key: &runs[0].text, runs, note: String::new() }).collect();
    let spellings = write_spellings(&entries, sink)?;

    let stems_of = |(place, word): (usize, &Entry)| {
        stems::of(word.runs).into_iter().map(move |stem| (stem, place))
    };
    let mut stemmed: Vec<_> = entries.par_iter().enumerate().flat_map_iter(stems_of).collect();
    stemmed.par_sort_unstable();
    let pairs = stemmed.iter().map(|(stem, place)| (entries[*place].key, stems::bare(stem)));
    let endings = languages.endings(pairs).into_iter().map(|(a, b)| (a.into(), b.into())).collect();
    add_stems(&mut entries, &stemmed);
    Ok(Dictionary { terms: write_entries(&entries, layout, sink)?, spellings, endings })
}

/// `stemmed` has each stem with the place of a word that has it, in order.
fn add_stems<'a>(entries: &mut Vec<Entry<'a>>, stemmed: &'a [(String, usize)]) {
    for group in stemmed.chunk_by(|a, b| a.0 == b.0) {
        let stem = group[0].0.as_str();
        let forms: Vec<&str> = group.iter().map(|(_, place)| entries[*place].key).collect();
        if forms == [stems::bare(stem)] {
            continue;
        }
        entries.push(Entry { key: stem, runs: &[], note: forms.join(",") });
        for (_, place) in group.iter().filter(|_| group.len() > 1) {
            let note = &mut entries[*place].note;
            note.extend([if note.is_empty() { "" } else { "," }, stem]);
        }
    }
    // The words and the stems are each nearly in order already, so a stable sort is the fastest.
    entries.sort_by(|a, b| compare(a.key, b.key));
}

/// The words' positions go in files of their own, as only phrases need them.
fn write_entries(entries: &[Entry], layout: &Layout, sink: &dyn Sink) -> Result<Files> {
    let keys: Vec<&str> = entries.iter().map(|entry| entry.key).collect();
    // A size is estimated from the number of postings. Their real bytes depend on how the items
    // were divided among threads, and the files must be the same on every computer.
    let size = |at: usize| {
        let postings: usize = entries[at].runs.iter().map(|word| word.postings.count()).sum();
        ENTRY_BYTES + entries[at].note.len() + 5 * postings / 2
    };
    series::write(&keys, size, layout.most_term_bytes, |part| {
        let (mut file, mut positions) = (Vec::new(), Vec::<String>::new());
        for Entry { key, runs, note } in &entries[part] {
            let postings = Postings::join(runs.iter().map(|word| &word.postings), layout.levels);
            file.push((*key, postings, note.as_str()));
            positions.push(runs.iter().map(|word| word.positions.as_str()).collect());
        }
        let positions = Some(series::put("positions", &positions, sink)?);
        series::put("terms", &Terms { entries: file, positions }, sink)
    })
}

fn write_spellings(words: &[Entry], sink: &dyn Sink) -> Result<Files> {
    let is_long = |word: &&str| word.chars().nth(2).is_some() && terms::is_spelt(word);
    let keys: Vec<&str> = words.iter().map(|word| word.key).filter(is_long).collect();
    let write = |part: Range<usize>| series::put("spellings", &&keys[part], sink);
    series::write(&keys, |_| "\"\",".len(), MOST_SPELLING_BYTES, write)
}
