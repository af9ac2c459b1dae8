//! Tells without reading a file whether it is still the one that was read.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A number that differs once a file is changed or replaced. A file that was changed a moment
/// ago has none, as it could be changed again within the same tick of the disk's clock.
pub fn of(path: &Path, file: &Metadata, now: SystemTime) -> Option<u64> {
    let since_1970 =
        |time: SystemTime| time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let modified = since_1970(file.modified().ok()?);
    let changed = since_1970(last_touched(file)?);
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(file);
    #[cfg(not(unix))]
    let inode = since_1970(file.created().ok()?).as_nanos() as u64;
    // Disks that keep only whole seconds may round to two.
    let tick = Duration::from_millis(if changed.subsec_nanos() == 0 { 2000 } else { 20 });
    if since_1970(now).abs_diff(changed) < tick {
        return None;
    }
    let numbers = [file.len(), modified.as_nanos() as u64, changed.as_nanos() as u64, inode];
    let seed = xxh3_64_with_seed(numbers.map(u64::to_le_bytes).as_flattened(), 0);
    Some(xxh3_64_with_seed(path.as_os_str().as_encoded_bytes(), seed))
}

/// The change time, which no program can set back.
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
