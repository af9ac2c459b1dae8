//! Every record, rendered once: the ledger takes its hash, and the endpoint its bytes.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::error::{IoContext, Result};
use crate::base::mutex;
use crate::base::shared_text::SharedText;
use crate::base::xml::Xml;
use crate::media::{Collection, DigitalObject};
use crate::model::oai::Prefix;
use crate::model::{Format, Settings};

const ITEMS_IN_A_BATCH: usize = 64;
/// All batches together keep at most this much in memory. Each gets an equal share, and one that is
/// larger than its share is written to a temporary file.
const MOST_BYTES_IN_MEMORY: usize = 32 << 20;

pub struct Rendered {
    /// One for each item, in the collection's order.
    pub summaries: Vec<Summary>,
    prefixes: Vec<Prefix>,
    /// For each run of items, a batch for each format.
    batches: Vec<Vec<Batch>>,
    overflow: Overflow,
}

/// What the ledger needs to know of an item's records.
pub struct Summary {
    /// The formats in which it is offered, sorted. Neighbouring items share the list if it is
    /// equal.
    pub formats: Arc<[Prefix]>,
    /// A hash of its records in all of them.
    pub hash: u64,
}

/// The records of some items in one format, joined into one text. An item that the format refuses
/// has an empty record.
struct Batch {
    text: Text,
    ends: Vec<usize>,
}

enum Text {
    InMemory(SharedText),
    InOverflowAt(u64),
}

/// The temporary file for the batches that are too large to keep in memory.
#[derive(Default)]
struct Overflow {
    most_bytes_per_batch: usize,
    file: OnceLock<io::Result<File>>,
    length: Mutex<u64>,
}

impl Rendered {
    pub fn of(collection: &Collection) -> Result<Self> {
        let settings = &collection.settings;
        let count = collection.items.len().div_ceil(ITEMS_IN_A_BATCH) * settings.formats.len();
        let most_bytes_per_batch = MOST_BYTES_IN_MEMORY / count.max(1);
        let overflow = Overflow { most_bytes_per_batch, ..Overflow::default() };
        let prefixes: Vec<_> =
            settings.formats.iter().map(|format| format.name.prefix.clone()).collect();
        let render = |scratch: &mut Xml, items: &[DigitalObject]| {
            let mut hashes = vec![0; items.len()];
            let batches = settings.formats.iter().map(|format| {
                let ends = render_batch(format, items, settings, &mut hashes, scratch);
                Ok(Batch { text: overflow.keep(scratch.as_str())?, ends })
            });
            let batches = batches.collect::<io::Result<Vec<_>>>()?;
            Ok((summaries(&prefixes, &batches, hashes), batches))
        };
        let runs = collection.items.par_chunks(ITEMS_IN_A_BATCH).map_init(Xml::default, render);
        let (summaries, batches): (Vec<_>, Vec<_>) =
            runs.collect::<io::Result<_>>().when("write in", &std::env::temp_dir())?;
        Ok(Self {
            summaries: summaries.into_iter().flatten().collect(),
            prefixes,
            batches,
            overflow,
        })
    }

    /// `None` for a format that is no longer offered.
    pub fn in_format(&self, prefix: &Prefix) -> Option<FormatRecords<'_>> {
        let format = self.prefixes.iter().position(|offered| offered == prefix)?;
        Some(FormatRecords { rendered: self, format })
    }
}

fn render_batch(
    format: &Format,
    items: &[DigitalObject],
    settings: &Settings,
    hashes: &mut [u64],
    xml: &mut Xml,
) -> Vec<usize> {
    xml.clear();
    let (prefix, mut hashed) = (format.name.prefix.as_str(), String::new());
    let render = |(item, hash): (_, &mut u64)| {
        let start = xml.as_str().len();
        if super::write(format, item, settings, xml).is_ok() {
            hashed.clear();
            hashed.extend([prefix, &xml.as_str()[start..]]);
            // The hashes are added up, so that reordering `formats` in the settings moves no
            // datestamp.
            *hash = hash.wrapping_add(xxh3_64(hashed.as_bytes()));
        } else {
            xml.truncate(start);
        }
        xml.as_str().len()
    };
    items.iter().zip(hashes).map(render).collect()
}

/// `batches` has one for each of `prefixes`.
fn summaries(prefixes: &[Prefix], batches: &[Batch], hashes: Vec<u64>) -> Vec<Summary> {
    let (mut formats, mut offered) = (Arc::<[Prefix]>::default(), Vec::new());
    let summary = |(place, hash)| {
        let all = prefixes.iter().zip(batches).filter(|(_, batch)| !batch.part(place).is_empty());
        offered.clear();
        offered.extend(all.map(|(prefix, _)| prefix));
        offered.sort();
        if !formats.iter().eq(offered.iter().copied()) {
            formats = offered.iter().copied().cloned().collect();
        }
        Summary { formats: formats.clone(), hash }
    };
    hashes.into_iter().enumerate().map(summary).collect()
}

impl Batch {
    fn part(&self, place: usize) -> Range<usize> {
        place.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[place]
    }
}

#[derive(Clone, Copy)]
pub struct FormatRecords<'a> {
    rendered: &'a Rendered,
    format: usize,
}

impl<'a> FormatRecords<'a> {
    /// The record of the item at this place in the collection.
    pub fn of_item(self, item: usize) -> Metadata<'a> {
        let batch = &self.rendered.batches[item / ITEMS_IN_A_BATCH][self.format];
        let part = batch.part(item % ITEMS_IN_A_BATCH);
        Metadata { batch: &batch.text, part, overflow: &self.rendered.overflow }
    }
}

/// What goes inside one `<metadata>`.
pub struct Metadata<'a> {
    batch: &'a Text,
    part: Range<usize>,
    overflow: &'a Overflow,
}

impl Metadata<'_> {
    pub fn size(&self) -> usize {
        self.part.len()
    }

    pub fn text(&self) -> Result<SharedText> {
        match self.batch {
            Text::InMemory(text) => Ok(text.part(self.part.clone())),
            Text::InOverflowAt(offset) => {
                (self.overflow.read(offset + self.part.start as u64, self.size()))
                    .or_else(|error| Err(error).when("read in", &std::env::temp_dir()))
            }
        }
    }
}

impl Overflow {
    fn keep(&self, text: &str) -> io::Result<Text> {
        if text.len() <= self.most_bytes_per_batch {
            return Ok(Text::InMemory(text.into()));
        }
        let mut length = mutex::lock(&self.length);
        self.file()?.write_all(text.as_bytes())?;
        *length += text.len() as u64;
        Ok(Text::InOverflowAt(*length - text.len() as u64))
    }

    fn read(&self, offset: u64, size: usize) -> io::Result<SharedText> {
        let mut bytes = vec![0; size];
        read_at(self.file()?, &mut bytes, offset)?;
        Ok(str::from_utf8(&bytes).map_err(io::Error::other)?.into())
    }

    fn file(&self) -> io::Result<&File> {
        let file = self.file.get_or_init(tempfile::tempfile).as_ref();
        file.map_err(|error| io::Error::new(error.kind(), error.to_string()))
    }
}

#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let read = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
    if read == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_past_the_limit_come_back_from_the_file() {
        let overflow = Overflow { most_bytes_per_batch: 3, ..Overflow::default() };
        let [_, batch] = ["<a/>", "<b>é</b><c/>"].map(|text| overflow.keep(text).unwrap());
        assert!(matches!(batch, Text::InOverflowAt(4)));
        let text = |part| Metadata { batch: &batch, part, overflow: &overflow }.text().unwrap();
        assert_eq!((&*text(0..9), &*text(9..13)), ("<b>é</b>", "<c/>"));
    }
}
