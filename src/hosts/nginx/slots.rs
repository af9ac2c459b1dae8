//! A short cut that lets nginx answer GetRecord from two files instead of about seven.
//!
//! Its `split_clients` directive hashes the identifier to the digits that name a *slot*, which is a
//! file with a few records. Any other request, and any identifier that is not in its slot, goes to
//! the root program as usual.

use std::fmt::Write;

use minijinja::{Value, context};
use xxhash_rust::xxh3::xxh3_128;

use super::DIALECT;
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::endpoint::{self, Choice, FileName, Step, Test, Var, response};
use crate::hosts::setup::{Setup, template};
use crate::hosts::{put_program, ssi};
use crate::ledger::Publication;
use crate::model::oai::Prefix;

/// The average slot has at most this many records, and at least half as many. A request reads the
/// whole slot.
const MOST_RECORDS: usize = 12;
const MOST_BITS: u32 = 20;
/// A file's name has 24 digits of four bits.
const NAME_BITS: u32 = 96;
/// The program for an identifier that is not in its slot. It starts the request again at the root,
/// and hangs up if that misses too.
const MISSED: FileName = FileName::numbered(0);

/// The slots of one format.
pub struct Table<'a> {
    sink: &'a dyn Sink,
    /// The table has 2^bits slots.
    bits: u32,
    /// The last digits of every slot's name. They keep tables of different formats and sizes apart.
    stem: u128,
    /// The address that nginx hashes, up to the identifier.
    address: String,
}

impl<'a> Table<'a> {
    pub fn new(publication: &Publication, prefix: &Prefix, sink: &'a dyn Sink) -> Self {
        let entries = publication.ledger.entries.iter();
        let records = entries.filter(|entry| {
            entry.formats.contains(prefix) || entry.former_formats.contains(prefix)
        });
        let slots = records.count().div_ceil(MOST_RECORDS).next_power_of_two();
        let bits = slots.ilog2().clamp(1, MOST_BITS);
        let stem_bits = NAME_BITS - 4 * bits.div_ceil(4);
        let stem = xxh3_128(format!("{prefix} {bits}").as_bytes()) >> (128 - stem_bits);
        let (folder, width) = (publication.settings().site.path(), stem_bits as usize / 4);
        let address = format!("{folder}oaigen/start/record/{bits}/{stem:0width$x}/");
        Self { sink, bits, stem, address }
    }
}

/// How many values each leading digit of a slot's name can have: 16, or fewer for the last.
fn radixes(bits: u32) -> impl Iterator<Item = usize> {
    (0..bits.div_ceil(4)).map(move |digit| 1 << (bits - 4 * digit).min(4))
}

/// The share that nginx's `split_clients` chooses for the text, out of that many equal shares.
fn share_of(text: &[u8], shares: usize) -> usize {
    let width = u32::MAX / shares as u32;
    ((murmur2::murmur2(text, 0) / width) as usize).min(shares - 1)
}

impl endpoint::Slots for Table<'_> {
    fn count(&self) -> usize {
        1 << self.bits
    }

    fn find(&self, identifier: &str) -> usize {
        // Each digit comes from a separate hash, of the address with the digit's index in front.
        let mut text = ["0", &self.address, identifier, " "].concat().into_bytes();
        radixes(self.bits).zip(b'0'..).fold(0, |slot, (radix, number)| {
            text[0] = number;
            slot * radix + share_of(&text, radix)
        })
    }

    fn name(&self, slot: usize) -> FileName {
        let last = radixes(self.bits).last().unwrap_or(1);
        let digits = (slot / last * 16 + slot % last) as u128;
        FileName::numbered(digits << (NAME_BITS - 4 * self.bits.div_ceil(4)) | self.stem)
    }

    fn store(&self, slot: usize, cases: Vec<(Test, Vec<Step>)>) -> Result<()> {
        let program = vec![Choice { cases, otherwise: vec![Step::GoTo(MISSED)] }];
        put_program(&DIALECT, &program, self.sink, |_| self.name(slot)).map(drop)
    }
}

/// The radixes of each possible size of table, for the templates of nginx's configuration.
pub fn sizes() -> Value {
    (1..=MOST_BITS)
        .map(|bits| context! { bits, radixes => Vec::from_iter(radixes(bits)) })
        .collect()
}

/// Writes the file at which every request starts, and the one that [`MISSED`] names.
pub fn put_entry(setup: &Setup) -> Result<()> {
    let mut shortcuts = String::new();
    let prefixes = setup.publication.ledger.formats.iter().map(|format| &format.prefix);
    for prefix in prefixes.filter(|prefix| prefix.as_str().bytes().all(ssi::is_literal)) {
        let keyword = if shortcuts.is_empty() { "if" } else { "elif" };
        // Only a configuration that knows of slots puts `#` before the prefix, so an older one
        // never takes the short cut. A request cannot supply the `#` itself, as that makes a query
        // unsafe.
        _ = write!(shortcuts, r#"<!--#{keyword} expr="$oai_shortcut = #{prefix}" -->"#);
        _ = write!(shortcuts, r#"<!--#set var="oai_{}" value=""#, Var::Head.name());
        response::record_head(prefix).iter().for_each(|part| ssi::push_part(part, &mut shortcuts));
        let Table { address, .. } = Table::new(setup.publication, prefix, setup.sink);
        let identifier = format!("$oai{}_identifier", crate::hosts::RULES_VERSION);
        _ = write!(shortcuts, r#"" --><!--#include virtual="{address}{identifier}%20" -->"#);
    }
    let to_root = setup.fill(template!("nginx-to-root.shtml"))?;
    let entry = setup
        .fill_with(template!("nginx-entry.shtml"), context! { shortcuts, to_root => &to_root })?;
    setup.sink.put("oaigen/start/entry.shtml", entry.as_bytes())?;
    let missed = setup.fill_with(template!("nginx-missed.shtml"), context! { to_root })?;
    setup.sink.put(&format!("oaigen/{MISSED}.shtml"), missed.as_bytes())
}
