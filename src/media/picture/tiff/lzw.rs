//! LZW as TIFF uses it. On scans, whose repeated strings are short, this is twice as fast as the
//! crate `weezl`.
//!
//! Every string in the table has already been written to the output. So the table stores only
//! offsets into the output, which is kept until the table is next cleared. The stretch between two
//! such clearings is called a round here.

use std::io::{self, Read};

const CLEAR: usize = 256;
const END: usize = 257;
const FIRST: usize = 258;
const CODES: usize = 4096;
/// Enough bytes of input for a whole round: 4,096 codes of at most 12 bits.
const ROUND: usize = 8 << 10;
/// A short string is copied as this many bytes, as a copy of a fixed length is faster. The next
/// string overwrites the excess.
const STRIDE: usize = 16;

pub struct Lzw<R> {
    stored: R,
    input: Vec<u8>,
    /// The next bit of `input`.
    bit: usize,
    has_ended: bool,
    /// The 256 single bytes, then what this round has decoded.
    output: Vec<u8>,
    unread: std::ops::Range<usize>,
    /// A code's string runs from its start to the first byte at the next code's start.
    starts: Box<[u32; CODES + 2]>,
}

impl<R: Read> Lzw<R> {
    pub fn new(stored: R) -> Self {
        let output = Vec::from_iter(0..=255);
        let starts = Box::new(std::array::from_fn(|code| code as u32));
        Self { stored, input: Vec::new(), bit: 0, has_ended: false, output, unread: 0..0, starts }
    }

    /// Decodes up to the next clearing of the table.
    fn decode_round(&mut self) -> io::Result<()> {
        if self.input.len() < self.bit / 8 + ROUND {
            self.input.drain(..self.bit / 8);
            self.bit %= 8;
            self.input.reserve(8 * ROUND);
            self.stored.by_ref().take(8 * ROUND as u64).read_to_end(&mut self.input)?;
        }
        let last_bit = 8 * self.input.len();
        self.input.extend([0; 4]);
        let (input, starts, output) = (&self.input[..], &mut *self.starts, &mut self.output);
        let (mut bit, mut width, mut end) = (self.bit, 9, CLEAR);
        // The next free code. It will stand for the string written now, plus the byte after it.
        let mut next = FIRST;
        self.has_ended = loop {
            let Some(word) = input[bit / 8..].first_chunk().filter(|_| bit + width <= last_bit)
            else {
                break true;
            };
            let code = (u32::from_be_bytes(*word) << (bit % 8) >> (32 - width)) as usize % CODES;
            bit += width;
            if code.wrapping_sub(CLEAR) < 2 {
                break code == END;
            }
            if code >= next || next > CODES {
                return Err(io::ErrorKind::InvalidData.into());
            }
            starts[next] = end as u32;
            let from = starts[code] as usize;
            let length = starts[code + 1] as usize - from + usize::from(code >= FIRST);
            if output.len() < end + length + STRIDE {
                output.resize(end + length + 4 * ROUND, 0);
            }
            if length <= STRIDE {
                output.copy_within(from..from + STRIDE, end);
            } else {
                output.copy_within(from..from + length, end);
            }
            // The newest code's last byte is its own first byte, which was not yet there to copy.
            if code + 1 == next {
                output[end + length - 1] = output[end];
            }
            end += length;
            next += 1;
            width += usize::from(next == 1 << width && width < 12);
        };
        self.input.truncate(last_bit / 8);
        (self.bit, self.unread) = (bit, CLEAR..end);
        Ok(())
    }
}

impl<R: Read> Read for Lzw<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() && !self.has_ended {
            self.decode_round()?;
        }
        let length = (&self.output[self.unread.clone()]).read(buffer)?;
        self.unread.start += length;
        Ok(length)
    }
}
