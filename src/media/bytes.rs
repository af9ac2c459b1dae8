//! Reading parts of a file, so that a large one is never held whole.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use xxhash_rust::xxh3::Xxh3Default;

/// Bytes that can be read at any offset. They are a file, or data that was unpacked from one.
pub trait Bytes {
    fn size(&self) -> u64;

    /// Fills the buffer, or fails with `UnexpectedEof`.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl dyn Bytes + '_ {
    pub fn array<const N: usize>(&self, offset: u64) -> io::Result<[u8; N]> {
        let mut array = [0; N];
        self.read_at(offset, &mut array).map(|()| array)
    }

    /// The range may come from a damaged file, so it is checked before any memory is allocated.
    pub fn range(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        if range.start > range.end || range.end > self.size() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut bytes = vec![0; (range.end - range.start) as usize];
        self.read_at(range.start, &mut bytes).map(|()| bytes)
    }

    /// Reads `length` bytes, or fewer if the file ends before that.
    pub fn up_to(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        self.range(offset..offset.saturating_add(length).min(self.size()))
    }

    pub fn reader(&self, range: Range<u64>) -> Reader<'_> {
        Reader { bytes: self, position: range.start, end: range.end.min(self.size()) }
    }
}

impl Bytes for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.get(offset as usize..).unwrap_or_default().read_exact(buffer)
    }
}

pub struct Reader<'a> {
    bytes: &'a dyn Bytes,
    position: u64,
    end: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.end.saturating_sub(self.position).min(buffer.len() as u64);
        self.bytes.read_at(self.position, &mut buffer[..length as usize])?;
        self.position += length;
        Ok(length as usize)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(distance) => self.end.checked_add_signed(distance),
            SeekFrom::Current(distance) => self.position.checked_add_signed(distance),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// How much is read at a time. A block of this size stays in the processor's cache.
pub const BLOCK: usize = 128 << 10;

/// A file that is hashed while it is decoded, so that a new scan is read only once.
pub struct HashedFile {
    file: File,
    size: u64,
    hasher: RefCell<Xxh3Default>,
    /// How many bytes from the start of the file have been hashed.
    hashed: Cell<u64>,
    position: Cell<u64>,
    /// Decoders report any error as a damaged file. A failing disk is therefore noted here, and
    /// `hash` reports it.
    disk_error: RefCell<Option<io::Error>>,
}

impl HashedFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        let (hasher, hashed, position, disk_error) = Default::default();
        Ok(Self { file, size, hasher, hashed, position, disk_error })
    }

    /// The XXH3 of the whole file.
    pub fn hash(&self) -> io::Result<u64> {
        let rest = self.hash_up_to(self.size);
        self.disk_error.take().map_or(rest, Err)?;
        Ok(self.hasher.borrow().digest())
    }

    fn hash_up_to(&self, end: u64) -> io::Result<()> {
        let mut block = Vec::new();
        while self.hashed.get() < end {
            block.resize((end - self.hashed.get()).min(BLOCK as u64) as usize, 0);
            self.read_at(self.hashed.get(), &mut block)?;
        }
        Ok(())
    }
}

impl Bytes for HashedFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if buffer.len() as u64 > self.size.saturating_sub(offset) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if buffer.is_empty() {
            return Ok(());
        }
        // Decoders skip headers and padding. A short gap is hashed now, or else everything after it
        // would have to be read again at the end.
        if offset.saturating_sub(self.hashed.get()) <= 8 * BLOCK as u64 {
            self.hash_up_to(offset)?;
        }
        let mut file = &self.file;
        let is_at_offset = self.position.replace(offset + buffer.len() as u64) == offset;
        let moved = if is_at_offset { Ok(offset) } else { file.seek(SeekFrom::Start(offset)) };
        if let Err(error) = moved.and_then(|_| file.read_exact(buffer)) {
            let kind = error.kind();
            self.disk_error.replace(Some(error));
            return Err(kind.into());
        }
        let hashed_before = self.hashed.get().checked_sub(offset);
        if let Some(new) = hashed_before.and_then(|length| buffer.get(length as usize..)) {
            self.hasher.borrow_mut().update(new);
            self.hashed.set(offset + buffer.len() as u64);
        }
        Ok(())
    }
}
