//! Files that are compressed as a whole. What is hidden in one cannot be removed.

use std::io::{BufReader, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{Findings, Scope, Secret, find_within};
use crate::media::bytes::Bytes;
use crate::media::failure::MAX_MEMORY;

const MAX_MEMBER: u64 = MAX_MEMORY / 4;
/// 7-Zip, RAR, XZ and Zstandard.
const UNREAD: [&[u8]; 4] =
    [b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07", b"\xfd7zXZ\0", b"\x28\xb5\x2f\xfd"];

/// `None` if it is no such file.
pub fn find(bytes: &dyn Bytes, head: &[u8], scope: Scope) -> Option<Findings> {
    let reader = || BufReader::new(bytes.reader(0..bytes.size()));
    // A small file that unpacks without end gets no more time than a large one.
    let mut allowance = MAX_MEMORY + 20 * bytes.size();
    let mut search = |member: &mut dyn Read| {
        let (limit, mut unpacked) = (allowance.min(MAX_MEMBER), Vec::new());
        // What is damaged is searched as far as anyone can unpack it.
        let _ = member.take(limit).read_to_end(&mut unpacked);
        allowance -= unpacked.len() as u64;
        if unpacked.len() as u64 == limit {
            return Some(Secret::Unread);
        }
        find_within(&unpacked, None, scope.inside())
            .map_or(Some(Secret::Unread), |found| found.secret)
    };
    let secret = match head {
        // Word processors' files are ZIP files, and keep the photographs in them as they came.
        [b'P', b'K', 3, 4, ..] => {
            let mut zip = ZipArchive::new(reader()).ok()?;
            let members = 0..zip.len();
            let in_member = |index| match zip.by_index(index) {
                Ok(mut member) => search(&mut member),
                Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => None,
                Err(_) => Some(Secret::Unread),
            };
            members.filter_map(in_member).find(|secret| scope.includes(*secret))
        }
        [0x1f, 0x8b, 8, ..] => search(&mut MultiGzDecoder::new(reader())),
        [b'B', b'Z', b'h', _, rest @ ..] if rest.starts_with(b"1AY&SY") => Some(Secret::Unread),
        _ if UNREAD.iter().any(|start| head.starts_with(start)) => Some(Secret::Unread),
        _ => return None,
    };
    Some(secret.map(|secret| Findings::stuck_with(secret, scope)).unwrap_or_default())
}
