//! Sorted keys with what belongs to them, cut into files that are named by their content.

use std::cmp::Ordering;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::cuts;
use crate::base::error::Result;
use crate::base::sink::Sink;

/// The key from which each file starts, and its name.
pub type Files = Vec<(String, String)>;

/// What a file in `terms/` holds.
#[derive(Serialize)]
pub struct Terms<'a> {
    /// Each key with its postings and a note.
    pub entries: Vec<(&'a str, String, &'a str)>,
    /// The file that has the positions of each entry, if they are words.
    pub positions: Option<String>,
}

/// The order in which JavaScript compares texts. It puts what needs four bytes before U+E000.
pub fn compare(one: &str, other: &str) -> Ordering {
    let rank = |byte: u8| if matches!(byte, 0xee | 0xef) { byte + 0x10 } else { byte };
    match one.bytes().zip(other.bytes()).find(|(a, b)| a != b) {
        Some((a, b)) => rank(a).cmp(&rank(b)),
        None => one.len().cmp(&other.len()),
    }
}

/// Starts a new file where two neighbouring keys have the shortest start in common, so that a word
/// and its forms are mostly in one file.
/// `size` is about how many bytes go with a key, and `write` returns a file's name.
pub fn write(
    keys: &[&str],
    size: impl Fn(usize) -> usize,
    most_bytes: usize,
    write: impl Fn(Range<usize>) -> Result<String> + Sync,
) -> Result<Files> {
    let shared = |at: usize| match at {
        0 => 0,
        _ => keys[at].bytes().zip(keys[at - 1].bytes()).take_while(|(a, b)| a == b).count(),
    };
    let rank =
        |at: &usize| (shared(*at).min(255) as u64) << 56 | xxh3_64(keys[*at].as_bytes()) >> 8;
    let places: Vec<usize> = (0..keys.len()).collect();
    let file = |part: Range<usize>| {
        let start = match part.start {
            0 => "",
            at => &keys[at][..keys[at].ceil_char_boundary(shared(at) + 1)],
        };
        Ok((start.to_owned(), write(part)?))
    };
    let bytes = |at: &usize| keys[*at].len() + size(*at);
    cuts::cut(&places, rank, bytes, most_bytes / 6..=most_bytes).into_par_iter().map(file).collect()
}

/// Writes a file that is named by the hash of its content, and returns that name.
pub fn put(folder: &str, content: &impl Serialize, sink: &dyn Sink) -> Result<String> {
    let json = super::to_json(content);
    let name = format!("{:012x}", xxh3_64(json.as_bytes()) >> 16);
    sink.put(&format!("catalogue/{folder}/{name}.json"), json.as_bytes())?;
    Ok(name)
}
