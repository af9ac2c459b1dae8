//! Makes reviews in the background, and remembers the last few that were shown.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, Instant};

use super::review::Review;
use crate::base::error::Result;
use crate::build::Prepared;
use crate::editor::{lock, run_slow_work};

/// A review is made again after this time, because the live site and git can change while the
/// archive's files do not.
const LONGEST_REUSE: Duration = Duration::from_secs(30);
/// If the user presses the button on a page whose review is no longer remembered, the page is only
/// shown again.
const MOST_REMEMBERED: usize = 4;

/// The review, and when it was finished.
type Made = OnceLock<(Result<Arc<Review>>, Instant)>;

#[derive(Default)]
pub struct Reviews {
    latest: Mutex<(Weak<Prepared>, Arc<Made>)>,
    shown: Mutex<VecDeque<(usize, Arc<Review>)>>,
}

impl Reviews {
    /// Starts to make the review if need be, and does not wait for it.
    pub fn of(&self, root: PathBuf, prepared: Arc<Prepared>) -> Arc<Made> {
        let (basis, made) = &mut *lock(&self.latest);
        let is_old = made.get().is_some_and(|(_, finished)| finished.elapsed() > LONGEST_REUSE);
        if is_old || basis.as_ptr() != Arc::as_ptr(&prepared) {
            (*basis, *made) = (Arc::downgrade(&prepared), Arc::default());
            let made = made.clone();
            std::thread::spawn(move || {
                let review = run_slow_work(|| Review::of(&root, &prepared, Vec::new()));
                _ = made.set((review.map(Arc::new), Instant::now()));
            });
        }
        made.clone()
    }

    pub fn expire(&self) {
        lock(&self.latest).0 = Weak::new();
    }

    /// Returns the number by which the page's form and links name the review.
    pub fn note_shown(&self, review: &Arc<Review>) -> usize {
        let mut shown = lock(&self.shown);
        if let Some((number, _)) = shown.iter().find(|(_, it)| Arc::ptr_eq(it, review)) {
            return *number;
        }
        let number = shown.front().map_or(1, |(last, _)| last + 1);
        shown.push_front((number, review.clone()));
        shown.truncate(MOST_REMEMBERED);
        number
    }

    pub fn shown(&self, number: &str) -> Option<Arc<Review>> {
        let number: usize = number.parse().ok()?;
        lock(&self.shown).iter().find(|(it, _)| *it == number).map(|(_, review)| review.clone())
    }
}
