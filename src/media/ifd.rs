//! Reads the image file directories (IFDs) of a TIFF file, and of EXIF data, which has the same
//! form.
//!
//! To overwrite a value we need its offset, which TIFF and EXIF libraries do not give.

use std::io;
use std::ops::Range;

use super::bytes::Bytes;

pub const COMPRESSION: u16 = 259;
pub const PHOTOMETRIC: u16 = 262;
pub const ORIENTATION: u16 = 274;
pub const SUB_DIRECTORIES: u16 = 330;

/// TIFF data that starts somewhere in `bytes`. All offsets that it returns are counted from the
/// start of `bytes`, and not from the start of the TIFF data.
pub struct Tiff<'a> {
    pub bytes: &'a dyn Bytes,
    pub start: u64,
    pub big_endian: bool,
    /// The bytes in an offset: 4, or 8 in BigTIFF.
    word: usize,
    /// The offset of the first directory.
    pub first: u64,
}

pub struct Directory {
    /// The bytes of the directory itself, including its link to the next.
    pub place: Range<u64>,
    pub entries: Vec<Entry>,
    pub next: Option<u64>,
}

pub struct Entry {
    pub tag: u16,
    pub value: Range<u64>,
    /// The bytes in each number of the value. A fraction is two numbers.
    width: usize,
}

impl Directory {
    pub fn entry(&self, tag: u16) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.tag == tag)
    }
}

impl<'a> Tiff<'a> {
    pub fn open(bytes: &'a dyn Bytes, start: u64) -> io::Result<Self> {
        let header: [u8; 8] = bytes.array(start)?;
        if !matches!(&header[..2], b"II" | b"MM") {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut tiff = Self { bytes, start, big_endian: header[0] == b'M', word: 4, first: 0 };
        let first = if tiff.integer(&header[2..4]) == 43 {
            tiff.word = 8;
            tiff.integer(&bytes.array::<8>(start + 8)?)
        } else {
            tiff.integer(&header[4..])
        };
        tiff.first = start.saturating_add(first);
        Ok(tiff)
    }

    pub fn directory(&self, at: u64) -> io::Result<Directory> {
        let word = self.word;
        let (count_size, entry_size) = if word == 8 { (8, 20) } else { (2, 12) };
        let table_at = at.saturating_add(count_size);
        let count = self.integer(&self.bytes.range(at..table_at)?).min(u16::MAX.into());
        let link_at = table_at + count * entry_size;
        // In a large file, other data may start like TIFF by chance. So the first entry, and at
        // least half of all, must have a valid type.
        let has_type = |entry: &[u8]| (1..=18).contains(&self.integer(&entry[2..4]));
        if count > 0 && !has_type(&self.bytes.array::<4>(table_at)?) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let table = self.bytes.range(table_at..link_at)?;
        if 2 * table.chunks(entry_size as usize).filter(|entry| has_type(entry)).count()
            < count as usize
        {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let places = (table_at..).step_by(entry_size as usize);
        let entries = table.chunks_exact(entry_size as usize).zip(places).map(|(entry, place)| {
            let (width, numbers) = match self.integer(&entry[2..4]) {
                3 | 8 => (2, 1),
                4 | 9 | 11 | 13 => (4, 1),
                5 | 10 => (4, 2),
                12 | 16..=18 => (8, 1),
                _ => (1, 1),
            };
            let length = self.integer(&entry[4..4 + word]).saturating_mul(width * numbers);
            let start = if length <= word as u64 {
                place + 4 + word as u64
            } else {
                self.start.saturating_add(self.integer(&entry[4 + word..]))
            };
            let tag = self.integer(&entry[..2]) as u16;
            Entry { tag, value: start..start.saturating_add(length), width: width as usize }
        });
        // Some programs leave out the link after the last directory.
        let link = link_at..(link_at + word as u64).min(self.bytes.size());
        let next = self.integer(&self.bytes.range(link.clone())?);
        let next = (next != 0).then(|| self.start.saturating_add(next));
        Ok(Directory { place: at..link.end, entries: entries.collect(), next })
    }

    /// The numbers of a tag, or none if it is absent.
    pub fn numbers(&self, directory: &Directory, tag: u16) -> io::Result<Vec<u64>> {
        const LONGEST: u64 = 16 << 20;
        let Some(Entry { value, width, .. }) = directory.entry(tag) else { return Ok(Vec::new()) };
        let value =
            self.bytes.range(value.start..value.end.min(value.start.saturating_add(LONGEST)))?;
        Ok(value.chunks_exact(*width).map(|number| self.integer(number)).collect())
    }

    pub fn number(&self, directory: &Directory, tag: u16) -> Option<u64> {
        self.numbers(directory, tag).ok()?.first().copied()
    }

    pub fn value(&self, directory: &Directory, tag: u16) -> Option<Vec<u8>> {
        self.bytes.range(directory.entry(tag)?.value.clone()).ok()
    }

    /// Where the strips or tiles of a page lie.
    pub fn chunks(&self, directory: &Directory) -> io::Result<Vec<Range<u64>>> {
        const STRIPS: (u16, u16) = (273, 279);
        const TILES: (u16, u16) = (324, 325);
        let (offsets, lengths) = if directory.entry(TILES.0).is_some() { TILES } else { STRIPS };
        let places =
            self.numbers(directory, offsets)?.into_iter().zip(self.numbers(directory, lengths)?);
        Ok(places.map(|(offset, length)| offset..offset.saturating_add(length)).collect())
    }

    fn integer(&self, bytes: &[u8]) -> u64 {
        let append = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        if self.big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rev().fold(0, append)
        }
    }
}

/// The orientation in a block of EXIF data.
pub fn orientation(exif: &[u8]) -> Option<u64> {
    let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif).to_vec();
    let tiff = Tiff::open(&exif, 0).ok()?;
    tiff.number(&tiff.directory(tiff.first).ok()?, ORIENTATION)
}
