//! Whole values, which put their items first when a query is nothing else.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Layout, postings, to_json};
use crate::base::error::Result;
use crate::base::sink::Sink;

/// How many bits of a value's hash stand for it.
const HASH_BITS: u32 = 40;
/// Room for eight million slots.
const OTHER_BITS: u32 = 64 - HASH_BITS;

/// The later come first in results.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A name, a subject, a place or a type.
    Heading,
    TitleOrIdentifier,
}

/// The bits of the hash, then those of the slot, then one for the kind. An item has several.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Whole(u64);

impl Whole {
    /// `words` are the value's terms, with spaces between them. The hash is FNV-1a, which takes
    /// a browser three lines, and one more round so that short texts differ in the first bits.
    pub fn new(words: &str, kind: Kind, slot: u32) -> Self {
        let round = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = words.bytes().fold(0xcbf2_9ce4_8422_2325, round);
        let hash = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> OTHER_BITS;
        Self(hash << OTHER_BITS | u64::from(slot) << 1 | kind as u64)
    }

    fn hash(&self) -> u64 {
        self.0 >> OTHER_BITS
    }

    fn slot_and_kind(&self) -> (u32, u32) {
        let rest = self.0 as u32 % (1 << OTHER_BITS);
        (rest >> 1, rest & 1)
    }
}

/// Each file has the postings of an equal stretch of the hashes, whose levels are the kinds.
/// Returns how the files' paths start, and the length of that stretch.
pub fn write(mut wholes: Vec<Whole>, layout: &Layout, site: &dyn Sink) -> Result<(String, u64)> {
    let start = format!("wholes/{}-{}-", layout.slots, layout.whole_files);
    let stretch = (1 << HASH_BITS) / layout.whole_files as u64;
    wholes.par_sort_unstable();
    // A file with no value is written too, as the browser may ask for it.
    (0..layout.whole_files as u64).into_par_iter().try_for_each(|file| {
        let [from, to] =
            [file, file + 1].map(|file| wholes.partition_point(|it| it.hash() / stretch < file));
        let entry = |same: &[Whole]| {
            let of_items = same
                .chunk_by(|a, b| a.slot_and_kind().0 == b.slot_and_kind().0)
                .filter_map(<[_]>::last);
            (same[0].hash() % stretch, postings::pack(of_items.map(Whole::slot_and_kind), 2))
        };
        let entries: BTreeMap<_, _> =
            wholes[from..to].chunk_by(|a, b| a.hash() == b.hash()).map(entry).collect();
        site.put(&format!("catalogue/{start}{file}.json"), to_json(&entries).as_bytes())
    })?;
    Ok((start, stretch))
}
