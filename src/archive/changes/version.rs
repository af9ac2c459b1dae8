//! Tells whether a file still holds what a form was made from.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use crate::base::error::{IoContext, Result};
use crate::base::source;

/// The hash of a file's bytes, or the fact that there is no such file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version(Option<u64>);

impl Version {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Some(xxh3_64(bytes)))
    }

    /// As text, this is empty.
    pub fn absent() -> Self {
        Self(None)
    }

    pub fn of_file(file: &Path) -> Result<Self> {
        let exists = file.try_exists().when("read", file)?;
        exists.then(|| source::hash(file)).transpose().map(Self)
    }

    pub fn is_absent(&self) -> bool {
        self.0.is_none()
    }
}

impl From<&str> for Version {
    /// Reads a version that a form sent back. Invalid text gives a version that matches no file.
    fn from(text: &str) -> Self {
        Self((!text.is_empty()).then(|| u64::from_str_radix(text, 16).unwrap_or(0)))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.map_or(Ok(()), |hash| write!(out, "{hash:016x}"))
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from(String::deserialize(deserializer)?.as_str()))
    }
}
