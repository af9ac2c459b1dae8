//! Cuts a sequence into parts so that adding or removing an element changes only a few of them.
//!
//! With parts of one fixed size, an insertion would shift every later part, and all those files
//! would have to be written and uploaded again. Here a range that is too heavy is cut before its
//! element with the lowest hash, so a cut depends only on the elements near it.

use std::ops::{Range, RangeInclusive};

const MOST_PAGE_BYTES: usize = 4 << 20;

/// The parts, in order. There is always at least one. The total weight of each is within `limits`,
/// as far as the elements' weights allow.
pub fn cut<'a, T>(
    elements: &'a [T],
    hash: impl Fn(&'a T) -> u64,
    weight: impl Fn(&'a T) -> usize,
    limits: RangeInclusive<usize>,
) -> Vec<Range<usize>> {
    let hashes: Vec<u64> = elements.iter().map(hash).collect();
    let mut before = vec![0];
    for element in elements {
        before.push(before[before.len() - 1] + weight(element));
    }
    let weigh = |from: usize, to: usize| before[to] - before[from];
    let (mut parts, mut waiting) = (Vec::new(), Vec::new());
    waiting.push(0..elements.len());
    while let Some(Range { start, end }) = waiting.pop() {
        let leaves_enough = |at: &usize| weigh(start, *at).min(weigh(*at, end)) >= *limits.start();
        let best = || (start + 1..end).filter(leaves_enough).min_by_key(|at| hashes[*at]);
        match (weigh(start, end) > *limits.end()).then(best).flatten() {
            Some(at) => waiting.extend([at..end, start..at]),
            None => parts.push(start..end),
        }
    }
    parts
}

/// Cuts into pages of between `most / 2` and `most` elements. Pages of large elements are shorter,
/// so that each stays near 4 MB at most.
pub fn pages<'a, T>(
    elements: &'a [T],
    most: usize,
    hash: impl Fn(&'a T) -> u64,
    bytes: impl Fn(&'a T) -> usize,
) -> Vec<&'a [T]> {
    // Each element weighs at least this much, so one limit on weight bounds both count and bytes.
    let share = MOST_PAGE_BYTES / most;
    let parts =
        cut(elements, hash, |element| bytes(element).max(share), most / 2 * share..=most * share);
    parts.into_iter().map(|part| &elements[part]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(hashes: &[u64]) -> Vec<&[u64]> {
        cut(hashes, |hash| *hash, |_| 1, 20..=60).into_iter().map(|part| &hashes[part]).collect()
    }

    #[test]
    fn parts_are_whole_and_bounded_and_an_insertion_changes_few() {
        let mut random = fastrand::Rng::with_seed(1);
        let hashes: Vec<u64> = (0..5000).map(|_| random.u64(..)).collect();
        let old = parts(&hashes);
        assert_eq!(old.concat(), hashes);
        assert!(old.iter().all(|part| (20..=60).contains(&part.len())));
        for _ in 0..50 {
            let mut more = hashes.clone();
            more.insert(random.usize(..5000), random.u64(..));
            let changed = parts(&more).into_iter().filter(|part| !old.contains(part)).count();
            assert!((1..=6).contains(&changed), "{changed}");
        }
        assert_eq!(parts(&[]).len(), 1);
    }

    #[test]
    fn no_page_is_empty_or_over_its_size_and_heavy_elements_make_short_ones() {
        let mut random = fastrand::Rng::with_seed(1);
        for most in [1, 2, 3, 50] {
            let bytes: Vec<_> =
                (0..2000).map(|_| if random.u8(..) < 8 { 3 << 20 } else { 1 }).collect();
            let pages = pages(&bytes, most, |_| 0, |bytes| *bytes);
            assert_eq!(pages.concat(), bytes);
            assert!(pages.iter().all(|page| (1..=most).contains(&page.len())));
            assert!(pages.iter().all(|page| page.iter().sum::<usize>() < 6 << 20));
        }
    }
}
