//! What the search of one file has found, and the edits that remove it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::MAX_METADATA;

/// What a file holds that its keeper cannot see in it, as the cache keeps it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Hidden {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flaw: Option<Flaw>,
    /// Whether it has small pictures that may show what was later cropped or blacked out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_previews: bool,
}

/// What a file reveals about the place where it was made. The variants go from the least to the
/// most serious, and the most serious finding counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Location {
    /// A film has data in a camera maker's own format, which may hold a position. It can be
    /// removed.
    Suspected,
    /// The file has a position that can be overwritten.
    Removable,
    /// A part of the file cannot be searched.
    Unknown,
    /// The file has a position that cannot be overwritten, as among the frames of a film.
    Irremovable,
}

/// Why we cannot vouch for a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    /// It is damaged, has a password, or is in a form that we cannot read.
    Unparsed,
    /// Something is marked for redaction, and is still there.
    UnappliedRedaction,
    /// A black box hides words that are still in the file. Pages are counted from 1.
    CoveredWords { page: u16 },
    /// The file holds an earlier version of itself, with text or pictures that were since removed.
    EarlierRevision,
}

#[derive(Default)]
pub struct Findings {
    pub location: Option<Location>,
    pub flaw: Option<Flaw>,
    /// The bytes to write over the location, each with its offset in the file.
    pub edits: Vec<(u64, Vec<u8>)>,
    /// Where XMP has previews, which can be overwritten with spaces.
    pub previews: Vec<Range<u64>>,
    /// Where the last XMP packet ended.
    pub(super) xmp_end: u64,
    /// How many bytes `edits` holds. A damaged file could otherwise make it fill the memory.
    filled: u64,
}

impl Findings {
    pub(super) fn found(&mut self, location: Location) {
        self.location = self.location.max(Some(location));
    }

    pub(super) fn fill(&mut self, range: Range<u64>, byte: u8) {
        self.filled += range.end - range.start;
        if self.filled > MAX_METADATA {
            return self.found(Location::Unknown);
        }
        self.edits.push((range.start, vec![byte; (range.end - range.start) as usize]));
    }
}
