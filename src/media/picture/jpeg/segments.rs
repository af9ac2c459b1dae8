//! The segments of a JPEG file.

use std::ops::Range;

pub const SCAN: u8 = 0xda;
const END: u8 = 0xd9;

pub struct Segment {
    pub marker: u8,
    pub body: Range<usize>,
    /// The coded data after a scan's header.
    pub data: Range<usize>,
}

/// All segments, unless the file breaks off or has stray bytes before its end marker.
pub fn split(jpeg: &[u8]) -> Option<Vec<Segment>> {
    let (mut at, mut segments) = (2, Vec::new());
    loop {
        match *jpeg.get(at..)? {
            [0xff, END, ..] => return Some(segments),
            [0xff, 0xff, ..] => at += 1,
            [0xff, marker, high, low, ..] => {
                let body = at + 4..at + 2 + usize::from(u16::from_be_bytes([high, low]));
                jpeg.get(body.clone())?;
                at = body.end;
                if marker == SCAN {
                    let is_marker = |found: &usize| {
                        !matches!(jpeg.get(at + found + 1), Some(0 | 0xd0..=0xd7 | 0xff))
                    };
                    at += memchr::memchr_iter(0xff, &jpeg[at..]).find(is_marker)?;
                }
                segments.push(Segment { marker, data: body.end..at, body });
            }
            _ => return None,
        }
    }
}
