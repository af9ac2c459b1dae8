//! An item comes first if the query is exactly its title, its identifier or one of its headings.
//! The index keeps a hash of each such value.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Layout, postings, to_json};
use crate::base::error::Result;
use crate::base::sink::Sink;

/// How many bits of a value's hash stand for it.
const HASH_BITS: u32 = 40;
/// Room for eight million document ids, and for the kind.
const OTHER_BITS: u32 = 64 - HASH_BITS;

/// A match of a later kind is listed before a match of an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A name, a subject, a place or a type.
    Heading,
    TitleOrIdentifier,
}

/// One value of one item, packed to save memory: the hash, the document id, and a bit for the kind.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct ExactMatch(u64);

impl ExactMatch {
    /// `words` are the value's terms, with spaces between them. The hash is FNV-1a, because the
    /// browser can compute it in three lines. The last multiplication spreads short texts over
    /// the high bits, which are the ones that are kept.
    pub fn new(words: &str, kind: Kind, document_id: u32) -> Self {
        let round = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = words.bytes().fold(0xcbf2_9ce4_8422_2325, round);
        let hash = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> OTHER_BITS;
        Self(hash << OTHER_BITS | u64::from(document_id) << 1 | kind as u64)
    }

    fn hash(&self) -> u64 {
        self.0 >> OTHER_BITS
    }

    fn id_and_kind(&self) -> (u32, u32) {
        let rest = self.0 as u32 % (1 << OTHER_BITS);
        (rest >> 1, rest & 1)
    }
}

/// Shares the hashes out among files, in stretches of equal length. A posting's level is its kind.
/// Returns the start that the files' paths have in common, and the length of a stretch.
pub fn write(
    mut matches: Vec<ExactMatch>,
    layout: &Layout,
    sink: &dyn Sink,
) -> Result<(String, u64)> {
    let start = format!("exact-matches/{}-{}-", layout.id_count, layout.exact_match_files);
    let stretch = (1 << HASH_BITS) / layout.exact_match_files as u64;
    matches.par_sort_unstable();
    // A file with no value is written too, as the browser may ask for it.
    (0..layout.exact_match_files as u64).into_par_iter().try_for_each(|file| {
        let [from, to] =
            [file, file + 1].map(|file| matches.partition_point(|it| it.hash() / stretch < file));
        let entry = |same: &[ExactMatch]| {
            let of_items = same
                .chunk_by(|a, b| a.id_and_kind().0 == b.id_and_kind().0)
                .filter_map(<[_]>::last);
            (same[0].hash() % stretch, postings::pack(of_items.map(ExactMatch::id_and_kind), 2))
        };
        let entries: BTreeMap<_, _> =
            matches[from..to].chunk_by(|a, b| a.hash() == b.hash()).map(entry).collect();
        sink.put(&format!("catalogue/{start}{file}.json"), to_json(&entries).as_bytes())
    })?;
    Ok((start, stretch))
}
