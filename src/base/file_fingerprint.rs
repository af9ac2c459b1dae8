//! Tells from a file's size and times whether it has changed, without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A number that changes whenever the file is changed or replaced.
///
/// It is `None` for a file that was changed a moment ago. Such a file could be changed again within
/// the same tick of the disk's clock, and would then keep its fingerprint.
pub fn of(path: &Path, file: &Metadata, now: SystemTime) -> Option<u64> {
    let since_1970 =
        |time: SystemTime| time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let modified = since_1970(file.modified().ok()?);
    let changed = since_1970(last_touched(file)?);
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(file);
    #[cfg(not(unix))]
    let inode = since_1970(file.created().ok()?).as_nanos() as u64;
    // A time without a fraction suggests a disk such as FAT, whose clock ticks every two seconds.
    let tick = Duration::from_millis(if changed.subsec_nanos() == 0 { 2000 } else { 20 });
    if since_1970(now).abs_diff(changed) < tick {
        return None;
    }
    let numbers = [file.len(), modified.as_nanos() as u64, changed.as_nanos() as u64, inode];
    let seed = xxh3_64_with_seed(numbers.map(u64::to_le_bytes).as_flattened(), 0);
    Some(xxh3_64_with_seed(path.as_os_str().as_encoded_bytes(), seed))
}

/// When the file last changed in any way. Unlike its modification time, no program can set this
/// back.
#[cfg(unix)]
pub fn last_touched(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let (seconds, rest) = (file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
    Some(SystemTime::UNIX_EPOCH + Duration::new(seconds, rest))
}

#[cfg(not(unix))]
pub fn last_touched(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok()
}
