//! Search trees made of small files, the *routers*, that lead from a key to the file that has it.

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{Choice, Step, Store, Test, Var};
use crate::base::cuts;
use crate::base::error::Result;

/// A range of keys, and the steps that lead to it.
pub struct Branch<'a> {
    pub first: &'a str,
    pub last: &'a str,
    pub steps: Vec<Step>,
}

/// Makes the test that passes for the keys of one branch, and fails for those of the next. Its last
/// argument is all the branches of their router.
pub type Divider = fn(Var, &Branch, &Branch, &[Branch]) -> Test;

/// Stores a tree of routers over `branches`, which must not be empty. Returns the steps that lead
/// to the right branch for the value of `var`.
pub fn route(
    store: &dyn Store,
    var: Var,
    mut branches: Vec<Branch>,
    divider: Divider,
) -> Result<Vec<Step>> {
    while branches.len() > 1 {
        let rank = |branch: &Branch| xxh3_64(branch.first.as_bytes()).swap_bytes();
        let nodes = cuts::pages(&branches, store.fan_out(), rank, |_| 0);
        branches = nodes
            .into_par_iter()
            .map(|node| store_router(store, var, node, divider))
            .collect::<Result<_>>()?;
    }
    Ok(branches.pop().map(|branch| branch.steps).unwrap_or_default())
}

fn store_router<'a>(
    store: &dyn Store,
    var: Var,
    node: &[Branch<'a>],
    divider: Divider,
) -> Result<Branch<'a>> {
    let last = &node[node.len() - 1];
    let cases =
        node.windows(2).map(|pair| (divider(var, &pair[0], &pair[1], node), pair[0].steps.clone()));
    let file =
        store.store(vec![Choice { cases: cases.collect(), otherwise: last.steps.clone() }])?;
    Ok(Branch { first: node[0].first, last: last.last, steps: vec![Step::GoTo(file)] })
}

fn shared_length(a: &str, b: &str) -> usize {
    a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()
}

/// The shortest prefix of `after` that sorts later than `before`.
pub fn shortest_bound(before: &str, after: &str) -> Vec<u8> {
    after.bytes().take(shared_length(before, after) + 1).collect()
}

/// Finds one of `entries`, which are in the order of their keys, by the value of `var`.
pub struct Directory<'a, T> {
    pub var: Var,
    pub entries: &'a [T],
    pub most_per_file: usize,
    /// The steps for a value that is not among the keys.
    pub missing: &'a [Step],
}

impl<'a, T: Sync> Directory<'a, T> {
    /// `key` gives an entry's key and its size in bytes. `found` gives the steps to take for it.
    pub fn store(
        &self,
        store: &dyn Store,
        key: impl Fn(&'a T) -> (&'a str, usize) + Sync,
        found: impl Fn(&'a T) -> Result<Vec<Step>> + Sync,
    ) -> Result<Vec<Step>> {
        if self.entries.is_empty() {
            return Ok(self.missing.to_vec());
        }
        let rank = |entry| xxh3_64(key(entry).0.as_bytes());
        let buckets = cuts::pages(self.entries, self.most_per_file, rank, |entry| key(entry).1);
        let branch = |bucket: &'a [T]| {
            let cases = bucket
                .iter()
                .map(|entry| Ok((Test::Equals(self.var, key(entry).0.to_owned()), found(entry)?)));
            let file = store.store(vec![Choice {
                cases: cases.collect::<Result<_>>()?,
                otherwise: self.missing.to_vec(),
            }])?;
            let (first, last) = (key(&bucket[0]).0, key(&bucket[bucket.len() - 1]).0);
            Ok(Branch { first, last, steps: vec![Step::GoTo(file)] })
        };
        let branches = buckets.into_par_iter().map(branch).collect::<Result<_>>()?;
        // It does not matter where an unknown key is sent, as every bucket answers it with
        // `missing`.
        route(store, self.var, branches, |var, before, after, node| Test::Before {
            var,
            bound: shortest_bound(before.last, after.first),
            shared: shared_length(node[0].first, node[node.len() - 1].last),
        })
    }
}
