//! A sink that writes nothing, and only notes the size of each file.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::base::error::Result;
use crate::base::mutex;
use crate::base::sink::Sink;

#[derive(Default)]
pub struct Sizes(Mutex<HashMap<String, u64>>);

impl Sizes {
    fn add(&self, path: &str, size: u64) -> Result<()> {
        mutex::lock(&self.0).entry(path.to_owned()).or_insert(size);
        Ok(())
    }

    pub fn list(&mut self) -> Vec<(&str, u64)> {
        let sizes = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        sizes.iter().map(|(path, size)| (path.as_str(), *size)).collect()
    }
}

impl Sink for Sizes {
    fn put(&self, path: &str, bytes: &[u8]) -> Result<()> {
        self.add(path, bytes.len() as u64)
    }

    fn copy(&self, path: &str, _source: &Path, size: u64, _hash: u64) -> Result<()> {
        self.add(path, size)
    }
}
