//! What the search of one file has found, and the edits that remove it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::MAX_METADATA;
use crate::model::Settings;

/// What a file may hold that its keeper cannot see in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Secret {
    Position,
    /// Data in a camera maker's own form, which may hold either of the others.
    MakersData,
    /// A picture that may show what was cropped or blacked out.
    Picture,
    /// Content that cannot be searched.
    Unread,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sought {
    #[default]
    All,
    /// For an archive that has chosen to publish locations, and whatever may hold one.
    Pictures,
}

impl Sought {
    pub fn by(settings: &Settings) -> Self {
        if settings.keep_location { Self::Pictures } else { Self::All }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub sought: Sought,
    /// How many files this one is inside.
    pub depth: u8,
}

impl Scope {
    pub fn inside(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    pub fn includes(self, secret: Secret) -> bool {
        self.sought == Sought::All || secret == Secret::Picture
    }
}

pub struct Edit {
    pub at: u64,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Findings {
    /// The first reason not to publish the file as it is.
    pub secret: Option<Secret>,
    /// What stays even after the edits.
    pub stuck: Option<Secret>,
    /// They also wipe what is harmless by itself, so a file without a secret needs none.
    pub edits: Vec<Edit>,
    /// JPEG data that is a secret unless it shows just what the file does.
    pub(super) previews: Vec<Vec<u8>>,
    pub(super) scope: Scope,
    /// Where the last XMP packet ended.
    pub(super) xmp_end: u64,
    filled: u64,
}

impl Findings {
    pub(super) fn new(scope: Scope) -> Self {
        Self { scope, ..Self::default() }
    }

    pub(super) fn stuck_with(secret: Secret, scope: Scope) -> Self {
        let mut findings = Self::new(scope);
        findings.cannot_remove(secret);
        findings
    }

    pub fn found(&mut self, secret: Secret) {
        self.secret = self.secret.or(self.scope.includes(secret).then_some(secret));
    }

    pub fn cannot_remove(&mut self, secret: Secret) {
        self.found(secret);
        self.stuck = self.stuck.or(self.scope.includes(secret).then_some(secret));
    }

    pub(super) fn preview(&mut self, jpeg: Vec<u8>) {
        // One in each of EXIF, XMP and Photoshop's data is usual. Each costs a decoding.
        const MOST: usize = 8;
        if self.previews.len() < MOST {
            self.previews.push(jpeg)
        } else {
            self.found(Secret::Picture)
        }
    }

    pub(super) fn fill(&mut self, range: Range<u64>, byte: u8) {
        self.filled += range.end - range.start;
        if self.filled > MAX_METADATA {
            return self.cannot_remove(self.secret.unwrap_or(Secret::Unread));
        }
        self.write(range.start, vec![byte; (range.end - range.start) as usize]);
    }

    pub fn write(&mut self, at: u64, bytes: Vec<u8>) {
        self.edits.push(Edit { at, bytes });
    }

    pub(super) fn apply(&self, bytes: &mut [u8]) {
        for edit in &self.edits {
            bytes[edit.at as usize..][..edit.bytes.len()].copy_from_slice(&edit.bytes);
        }
    }
}
