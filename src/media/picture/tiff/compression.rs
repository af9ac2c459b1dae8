//! Decompresses a strip or tile of a TIFF, as a stream wherever the method allows it.

use std::io::{self, BufReader, Cursor, Read};
use std::ops::Range;

use hayro_ccitt::{DecodeSettings, EncodingMode};

use super::lzw::Lzw;
use super::samples::Samples;
use super::unsupported;
use crate::media::bytes::{BLOCK, Bytes};
use crate::media::failure::{self, Decoded, Failure};
use crate::media::ifd::{COMPRESSION, Directory, Tiff};
use crate::media::picture::jpeg::Jpeg;

const FILL_ORDER: u16 = 266;
const GROUP_3_OPTIONS: u16 = 292;
const JPEG_TABLES: u16 = 347;
pub const JPEG: u64 = 7;

pub struct Compression {
    method: Method,
    width: usize,
    row_length: usize,
    lowest_bit_first: bool,
}

enum Method {
    None,
    Lzw,
    Deflate,
    PackBits,
    Fax { encoding: EncodingMode, rows_are_byte_aligned: bool },
    Jpeg { tables: Vec<u8>, is_rgb: bool },
}

impl Compression {
    pub fn of(
        tiff: &Tiff,
        directory: &Directory,
        samples: &Samples,
        width: usize,
    ) -> Decoded<Self> {
        let number = |tag| tiff.number(directory, tag);
        let fax = |encoding| Method::Fax { encoding, rows_are_byte_aligned: false };
        let method = match number(COMPRESSION).unwrap_or(1) {
            1 => Method::None,
            2 => Method::Fax { encoding: EncodingMode::Group3_1D, rows_are_byte_aligned: true },
            3 if number(GROUP_3_OPTIONS).unwrap_or(0) & 1 == 1 => fax(EncodingMode::Group3_2D),
            3 => fax(EncodingMode::Group3_1D),
            4 => fax(EncodingMode::Group4),
            5 => Method::Lzw,
            JPEG => Method::Jpeg {
                tables: tiff.value(directory, JPEG_TABLES).unwrap_or_default(),
                is_rgb: samples.interleaved == 3 && !samples.is_ycbcr,
            },
            8 | 32946 => Method::Deflate,
            32773 => Method::PackBits,
            6 => return Err(unsupported("with the JPEG compression that was withdrawn in 1995")),
            other => return Err(unsupported(&format!("with a rare compression, number {other}"))),
        };
        let lowest_bit_first =
            number(FILL_ORDER) == Some(2) && !matches!(method, Method::Jpeg { .. });
        Ok(Self { method, width, row_length: samples.stored_length(width), lowest_bit_first })
    }

    pub fn open<'a>(
        &self,
        bytes: &'a dyn Bytes,
        chunk: Range<u64>,
        rows: usize,
    ) -> Decoded<Box<dyn Read + 'a>> {
        let length = chunk.end - chunk.start;
        let mut stored: Box<dyn Read> = Box::new(bytes.reader(chunk));
        if self.lowest_bit_first {
            stored = Box::new(ReversedBits(stored));
        }
        let buffered = |stored| BufReader::with_capacity(length.min(BLOCK as u64) as usize, stored);
        let whole = |mut stored: Box<dyn Read + 'a>| -> Decoded<Vec<u8>> {
            failure::check_memory(length + 2 * self.row_length as u64 * rows as u64)?;
            let mut whole = Vec::new();
            stored.read_to_end(&mut whole)?;
            Ok(whole)
        };
        Ok(match &self.method {
            Method::None => stored,
            Method::Lzw => Box::new(Lzw::new(stored)),
            Method::Deflate => Box::new(flate2::bufread::ZlibDecoder::new(buffered(stored))),
            Method::PackBits => {
                Box::new(PackBits { stored: buffered(stored), left: 0, repeated: None })
            }
            &Method::Fax { encoding, rows_are_byte_aligned } => {
                let settings = DecodeSettings {
                    columns: self.width as u32,
                    rows: rows as u32,
                    end_of_block: true,
                    end_of_line: false,
                    rows_are_byte_aligned,
                    encoding,
                    strict: true,
                    cancel: None,
                };
                let mut fax = FaxRows { width: self.width, bits: Vec::new() };
                // An error after the last row does no harm, and one before it leaves rows missing.
                let _ = hayro_ccitt::decode(&whole(stored)?, &mut fax, &settings);
                Box::new(Cursor::new(fax.bits))
            }
            Method::Jpeg { tables, is_rgb } => {
                let bytes = whole_jpeg(tables, &whole(stored)?, *is_rgb);
                let jpeg = Jpeg::open(&bytes)?;
                if jpeg.size.width * jpeg.channels as usize != self.row_length {
                    return Err(Failure::Damaged);
                }
                Box::new(Cursor::new(jpeg.whole(None)?.samples))
            }
        })
    }
}

/// Makes a complete JPEG of a strip or tile, by adding the tables that the whole page shares.
fn whole_jpeg(tables: &[u8], chunk: &[u8], is_rgb: bool) -> Vec<u8> {
    // Without this segment a decoder takes three channels for YCbCr.
    const ADOBE_RGB: &[u8] = b"\xff\xee\0\x0eAdobe\0\x64\0\0\0\0\0";
    let tables = tables.get(2..tables.len().saturating_sub(2)).unwrap_or_default();
    let colours = if is_rgb { ADOBE_RGB } else { &[] };
    [b"\xff\xd8", colours, tables, chunk.get(2..).unwrap_or_default()].concat()
}

struct ReversedBits<R>(R);

impl<R: Read> Read for ReversedBits<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        buffer[..length].iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        Ok(length)
    }
}

struct PackBits<R> {
    stored: R,
    /// What is left of the current run.
    left: usize,
    repeated: Option<u8>,
}

impl<R: Read> Read for PackBits<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut next = || {
            let mut byte = [0];
            self.stored.read_exact(&mut byte).map(|()| byte[0])
        };
        while self.left == 0 {
            (self.left, self.repeated) = match usize::from(next()?) {
                code @ 0..128 => (code + 1, None),
                128 => (0, None),
                code => (257 - code, Some(next()?)),
            };
        }
        let length = self.left.min(buffer.len());
        match self.repeated {
            Some(byte) => buffer[..length].fill(byte),
            None => self.stored.read_exact(&mut buffer[..length])?,
        }
        self.left -= length;
        Ok(length)
    }
}

/// Rows of bits, in which the runs that a fax calls black are ones.
struct FaxRows {
    width: usize,
    bits: Vec<u8>,
}

impl hayro_ccitt::Decoder for FaxRows {
    fn push_row(&mut self, changes: &[u32]) {
        let start = self.bits.len();
        self.bits.resize(start + self.width.div_ceil(8), 0);
        let row = &mut self.bits[start..];
        // Each change of colour flips all later bits of the row. The first loop flips those within
        // its own byte, and the second carries the flip on to the bytes after it.
        for change in
            changes.iter().map(|change| *change as usize).filter(|change| *change < self.width)
        {
            row[change / 8] ^= 0xff >> (change % 8);
        }
        let mut carried = 0;
        for byte in row {
            *byte ^= carried;
            carried = (*byte & 1).wrapping_neg();
        }
    }
}
