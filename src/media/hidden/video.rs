//! Finds a position in film and sound: in the boxes of MP4 and QuickTime, in other formats' tags,
//! and among the frames of AVCHD.

use std::io;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{Findings, Flaw, Location, MAX_METADATA, Signature, search};
use crate::media::bytes::Bytes;

const MAX_DEPTH: u8 = 8;
/// The kinds of user data in QuickTime and 3GPP that are standard, as are all whose names start
/// with ©. Any other kind is a maker's own, and may hold a position.
const STANDARD_USER_DATA: &[u8] =
    b"free skip meta name titl dscp cprt auth perf gnre albm yrrc kywd \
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

/// Notes a flaw unless the whole file, and its whole `moov` box, consist of boxes. Any other bytes
/// could hide something that the search would miss.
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
    // An item of an `ilst` box has no name, only the number of an entry in the `keys` box before
    // it.
    let mut location_keys = Vec::new();
    for child in boxes(bytes, range).take_while(|_| depth < MAX_DEPTH) {
        let Range { start, end } = child.content;
        let content = || bytes.range(start..end.min(start + MAX_METADATA));
        match &child.kind {
            b"\xa9xyz" | b"loci" | b"\xa9gps" => free(&child, Location::Removable, findings),
            b"----" if LOCATION.is_match(&content()?) => {
                free(&child, Location::Removable, findings)
            }
            // Dashboard cameras, action cameras and drones record their route as a track of its
            // own, which is mixed in with the frames.
            b"gps " => findings.found(Location::Irremovable),
            b"stsd" if POSITION_TRACK.is_match(&content()?) => {
                findings.found(Location::Irremovable)
            }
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
            // In MP4, but not in QuickTime, a `meta` box starts with four bytes for its version.
            b"meta" if bytes.array(start)? == [0; 4] => {
                walk(bytes, start + 4..end, depth + 1, findings)?
            }
            b"udta" => {
                walk(bytes, start..end, depth + 1, findings)?;
                let is_standard = |data: &Mp4Box| {
                    let mut known = STANDARD_USER_DATA.split(|byte| *byte == b' ');
                    matches!(data.kind[0], 0 | 0xa9) || known.any(|kind| kind == data.kind)
                };
                let unknown = boxes(bytes, start..end).filter(|data| !is_standard(data));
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

/// Empties a box and renames it to `free`, which players skip.
fn free(mp4_box: &Mp4Box, location: Location, findings: &mut Findings) {
    findings.found(location);
    findings.edits.push((mp4_box.kind_at, b"free".to_vec()));
    findings.fill(mp4_box.content.clone(), 0);
}

/// Searches a recording in any container but MP4 and QuickTime.
pub fn find_in_stream(bytes: &dyn Bytes, findings: &mut Findings) -> io::Result<()> {
    // AVCHD camcorders put blocks of metadata among the frames, each marked with the same 20 bytes.
    // A packet's header may cut through that mark, so both of its ends are searched for.
    const AVCHD: [Signature; 2] = [
        (b"\x17\xee\x8c\x60\xf8\x4d\x11\xd9", find_in_avchd_metadata),
        (b"\x20\x0c\x9a\x66MDPM", find_in_avchd_metadata),
    ];
    if has_position_in_tags(bytes)? {
        findings.found(Location::Irremovable);
    }
    search(bytes, 0..bytes.size(), &AVCHD, findings)
}

fn find_in_avchd_metadata(bytes: &dyn Bytes, at: u64, findings: &mut Findings) -> io::Result<()> {
    const LONGEST: u64 = 512;
    if findings.location != Some(Location::Irremovable)
        && AVCHD_POSITION.is_match(&bytes.up_to(at, LONGEST)?)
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
    Ok(POSITION_TAG.is_match(&first?) || POSITION_TAG.is_match(&last?))
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

static LOCATION: LazyLock<Regex> = LazyLock::new(|| pattern("(?i-u)location|gps|coordinates"));
static POSITION_TRACK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s-u)^.{12}(?:gpmd|camm|djmd|rtmd|mebx.*location)"));
/// Each field is a tag of one byte and a value of four, to which the stream may have added up to
/// two escape bytes. These tags are the hemisphere, degrees, minutes and seconds of a latitude or a
/// longitude.
static AVCHD_POSITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s-u)\xb1[NS].{3,5}\xb2.{4,6}\xb3.{4,6}\xb4|\xb5[EW].{3,5}\xb6.{4,6}\xb7.{4,6}\xb8")
});
static POSITION_TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?is-u)location.{1,32}[+-]\d\d\.\d+[+-]\d{1,3}\.\d|<location_gps>\s*[+-]?\d")
});
