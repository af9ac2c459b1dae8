//! Entries have few different lists of sets and of formats, so each list is held once.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashSet;

pub(super) struct Lists<T>(HashSet<Arc<[T]>>);

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self(HashSet::default())
    }
}

impl<T: Clone + Eq + Hash> Lists<T> {
    pub fn share(&mut self, list: &[T]) -> Arc<[T]> {
        self.0.get(list).cloned().unwrap_or_else(|| {
            let shared = Arc::<[T]>::from(list);
            self.0.insert(shared.clone());
            shared
        })
    }
}
