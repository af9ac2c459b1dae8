//! Saves memory by sharing text, or parts of it, instead of copying it.

use std::cell::RefCell;
use std::ops::{Deref, Range};
use std::sync::Arc;

use arcstr::ArcStr;
use xxhash_rust::xxh3::xxh3_64;

const RECENT_TEXTS: usize = 2048;

/// Returns the text, and shares its memory with an equal text that this thread saw recently. In a
/// real archive, the same rights, publisher and source make up over half of each item.
pub fn intern(text: &str) -> ArcStr {
    thread_local!(static RECENT: RefCell<Vec<(u64, ArcStr)>> =
        RefCell::new(vec![Default::default(); RECENT_TEXTS]));
    let hash = xxh3_64(text.as_bytes());
    RECENT.with_borrow_mut(|recent| {
        let known = &mut recent[hash as usize % RECENT_TEXTS];
        if known.0 != hash || known.1 != text {
            *known = (hash, text.into());
        }
        known.1.clone()
    })
}

/// A text that is cheap to clone and to slice.
#[derive(Clone, Debug)]
pub enum SharedText {
    Fixed(&'static str),
    Part(Arc<str>, Range<usize>),
}

impl SharedText {
    pub fn part(&self, part: Range<usize>) -> Self {
        match self {
            Self::Fixed(text) => Self::Fixed(&text[part]),
            Self::Part(text, own) => {
                Self::Part(text.clone(), own.start + part.start..own.start + part.end)
            }
        }
    }
}

impl From<&str> for SharedText {
    fn from(text: &str) -> Self {
        Self::Part(text.into(), 0..text.len())
    }
}

impl Deref for SharedText {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Fixed(text) => text,
            Self::Part(text, part) => &text[part.clone()],
        }
    }
}
