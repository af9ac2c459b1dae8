//! The position in recordings: in the boxes of MP4 and QuickTime, in other formats' tags, and
//! among the frames of AVCHD.

use std::io;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{Findings, Flaw, Location, MAX_METADATA, Signature, search};
use crate::media::bytes::Bytes;

const MAX_DEPTH: u8 = 8;
/// The user data of QuickTime and 3GPP that tells no place, beside that whose name starts with ©.
const PLAIN_USER_DATA: &[u8] = b"free skip meta name titl dscp cprt auth perf gnre albm yrrc kywd \
    rtng clsf date chpl kind tsel hnti hinf XMP_ WLOC LOOP SelO AllF tagc loci";

struct Mp4Box {
    kind: [u8; 4],
    kind_at: u64,
    content: Range<u64>,
    is_cut_short: bool,
}

/// Reads the `moov` box whose name stands at `at`.
pub fn find(bytes: &dyn Bytes, at: u64, findings: &mut Findings) -> io::Result<()> {
    let moov = at.checked_sub(4).and_then(|start| boxes(bytes, start..bytes.size()).next());
    moov.map_or(Ok(()), |moov| walk(bytes, moov.content, 0, findings))
}

/// An MP4 or QuickTime file is parsed if boxes fill all of it, and all of its `moov` box.
pub fn check_boxes(bytes: &dyn Bytes, findings: &mut Findings) {
    // QuickTime may end a list with four zeros, and other writers pad a little too.
    let is_filled = |range: Range<u64>| {
        let last = boxes(bytes, range.clone()).last();
        last.is_some_and(|last| !last.is_cut_short && range.end - last.content.end < 8)
    };
    let moov = boxes(bytes, 0..bytes.size()).find(|found| found.kind == *b"moov");
    if !(is_filled(0..bytes.size()) && moov.is_some_and(|moov| is_filled(moov.content))) {
        findings.flaw = Some(Flaw::Unparsed);
    }
}

fn boxes(bytes: &dyn Bytes, mut range: Range<u64>) -> impl Iterator<Item = Mp4Box> {
    std::iter::from_fn(move || {
        let [a, b, c, d, kind @ ..] = bytes.array::<8>(range.start).ok()?;
        let (header, length) = match u32::from_be_bytes([a, b, c, d]) {
            0 => (8, range.end.saturating_sub(range.start)),
            1 => (16, u64::from_be_bytes(bytes.array(range.start + 8).ok()?)),
            length => (8, length.into()),
        };
        let end = range.start.saturating_add(length);
        let (content, is_cut_short) = (range.start + header..end.min(range.end), end > range.end);
        let kind_at = std::mem::replace(&mut range.start, content.end) + 4;
        (content.start <= content.end).then_some(Mp4Box { kind, kind_at, content, is_cut_short })
    })
}

fn walk(
    bytes: &dyn Bytes,
    range: Range<u64>,
    depth: u8,
    findings: &mut Findings,
) -> io::Result<()> {
    // The items of an `ilst` are numbered by the `keys` before it.
    let mut location_keys = Vec::new();
    for child in boxes(bytes, range).take_while(|_| depth < MAX_DEPTH) {
        let Range { start, end } = child.content;
        let content = || bytes.range(start..end.min(start + MAX_METADATA));
        match &child.kind {
            b"\xa9xyz" | b"loci" | b"\xa9gps" => free(&child, Location::Removable, findings),
            b"----" if LOCATION.is_match(&content()?) => {
                free(&child, Location::Removable, findings)
            }
            // Dashboard cameras, action cameras and drones record their way among the frames.
            b"gps " => findings.found(Location::Irremovable),
            b"stsd" if TRACK.is_match(&content()?) => findings.found(Location::Irremovable),
            b"keys" => {
                for (key, number) in boxes(bytes, start + 8..end).zip(1u32..) {
                    if LOCATION.is_match(&bytes.range(key.content)?) {
                        location_keys.push(number.to_be_bytes());
                    }
                }
            }
            b"ilst" => {
                let items =
                    boxes(bytes, start..end).filter(|item| location_keys.contains(&item.kind));
                items.for_each(|item| free(&item, Location::Removable, findings));
                walk(bytes, start..end, depth + 1, findings)?;
            }
            // In MP4, but not in QuickTime, it starts with a version.
            b"meta" if bytes.array(start)? == [0; 4] => {
                walk(bytes, start + 4..end, depth + 1, findings)?
            }
            b"udta" => {
                walk(bytes, start..end, depth + 1, findings)?;
                let is_plain = |data: &Mp4Box| {
                    let mut known = PLAIN_USER_DATA.split(|byte| *byte == b' ');
                    matches!(data.kind[0], 0 | 0xa9) || known.any(|kind| kind == data.kind)
                };
                let unknown = boxes(bytes, start..end).filter(|data| !is_plain(data));
                unknown.for_each(|data| free(&data, Location::Suspected, findings));
            }
            b"meta" | b"trak" | b"mdia" | b"minf" | b"stbl" => {
                walk(bytes, start..end, depth + 1, findings)?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Turns a box into padding.
fn free(mp4_box: &Mp4Box, location: Location, findings: &mut Findings) {
    findings.found(location);
    findings.edits.push((mp4_box.kind_at, b"free".to_vec()));
    findings.fill(mp4_box.content.clone(), 0);
}

/// Looks at a recording that is not made of boxes.
pub fn find_in_stream(bytes: &dyn Bytes, findings: &mut Findings) -> io::Result<()> {
    // The two ends of the name of a camcorder's notes, as a packet's header may cut through one.
    const AVCHD: [Signature; 2] = [
        (b"\x17\xee\x8c\x60\xf8\x4d\x11\xd9", find_in_notes),
        (b"\x20\x0c\x9a\x66MDPM", find_in_notes),
    ];
    if has_position_in_tags(bytes)? {
        findings.found(Location::Irremovable);
    }
    search(bytes, 0..bytes.size(), &AVCHD, findings)
}

fn find_in_notes(bytes: &dyn Bytes, at: u64, findings: &mut Findings) -> io::Result<()> {
    const LONGEST: u64 = 512;
    if findings.location != Some(Location::Irremovable)
        && NOTED_POSITION.is_match(&bytes.up_to(at, LONGEST)?)
    {
        findings.found(Location::Irremovable);
    }
    Ok(())
}

/// Converters carry a phone's position over into the tags of WebM, Ogg, FLAC and MP3, and field
/// recorders write theirs into WAV.
fn has_position_in_tags(bytes: &dyn Bytes) -> io::Result<bool> {
    const TAGS: u64 = 1 << 20;
    let [first, last] = [0, bytes.size().saturating_sub(TAGS)].map(|at| bytes.up_to(at, TAGS));
    Ok(TAG.is_match(&first?) || TAG.is_match(&last?))
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

static LOCATION: LazyLock<Regex> = LazyLock::new(|| pattern("(?i-u)location|gps|coordinates"));
static TRACK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s-u)^.{12}(?:gpmd|camm|djmd|rtmd|mebx.*location)"));
/// Each note is a number and four bytes, which the stream may have stuffed with two more. These are
/// the side of the globe, and the degrees, minutes and seconds.
static NOTED_POSITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s-u)\xb1[NS].{3,5}\xb2.{4,6}\xb3.{4,6}\xb4|\xb5[EW].{3,5}\xb6.{4,6}\xb7.{4,6}\xb8")
});
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?is-u)location.{1,32}[+-]\d\d\.\d+[+-]\d{1,3}\.\d|<location_gps>\s*[+-]?\d")
});
