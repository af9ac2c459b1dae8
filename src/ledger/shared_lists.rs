//! Most entries have the same few lists of sets and formats. To save memory, they share them.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashSet;

pub(super) struct SharedLists<T>(HashSet<Arc<[T]>>);

impl<T> Default for SharedLists<T> {
    fn default() -> Self {
        Self(HashSet::default())
    }
}

impl<T: Clone + Eq + Hash> SharedLists<T> {
    pub fn share(&mut self, list: &[T]) -> Arc<[T]> {
        self.0.get(list).cloned().unwrap_or_else(|| {
            let shared = Arc::<[T]>::from(list);
            self.0.insert(shared.clone());
            shared
        })
    }
}
