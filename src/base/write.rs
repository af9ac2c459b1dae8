//! Writes a file or a folder in one step, so that a kill or a full disk leaves none half-written.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::error::{IoContext, Result};

/// How the names of our temporary files start. Such a file is never read as an item or published,
/// and the `.gitignore` that `init` writes covers it.
pub const TEMPORARY_PREFIX: &str = ".oaigen-draft-";

/// These add up to about ten seconds, which is how long rustup has seen a virus scanner keep a file
/// open.
const PAUSES_IN_MILLISECONDS: [u64; 10] = [10, 20, 40, 80, 160, 320, 640, 1280, 2560, 5120];

/// Replaces a file, unless it already holds `bytes`, and waits until that is on disk.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    if has_bytes(path, bytes) {
        return Ok(());
    }
    in_one_step(path, |temporary| create_and_sync(temporary, bytes))
}

/// Writes a new file, and waits until it is on disk.
pub fn create_and_sync(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}

/// Lets `make` write a file or a folder beside `path`, and renames that to `path`.
pub fn in_one_step(path: &Path, make: impl Fn(&Path) -> io::Result<()>) -> Result<()> {
    let temporary = temporary_path(path);
    let made = match make(&temporary) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            remove_temporary(&temporary).and_then(|()| make(&temporary))
        }
        made => made,
    };
    let written = made.and_then(|()| rename(&temporary, path));
    written.inspect_err(|_| drop(remove_temporary(&temporary))).when("write", path)
}

/// The name depends only on the target. So two targets never share a temporary file, and one that a
/// killed run left behind is cleared by the next run that writes the same target.
fn temporary_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    path.with_file_name(format!("{TEMPORARY_PREFIX}{:016x}", xxh3_64(name)))
}

pub fn remove_temporary(temporary: &Path) -> io::Result<()> {
    if temporary.symlink_metadata()?.is_dir() {
        fs::remove_dir_all(temporary)
    } else {
        fs::remove_file(temporary)
    }
}

/// Windows cannot rename a file while a virus scanner reads it, so there this tries again.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION.
    let is_in_use =
        |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32));
    retry(|| fs::rename(from, to), is_in_use, std::thread::sleep)
}

fn retry(
    mut attempt: impl FnMut() -> io::Result<()>,
    is_worth_retrying: impl Fn(&io::Error) -> bool,
    mut pause: impl FnMut(Duration),
) -> io::Result<()> {
    for milliseconds in PAUSES_IN_MILLISECONDS {
        match attempt() {
            Err(error) if is_worth_retrying(&error) => pause(Duration::from_millis(milliseconds)),
            result => return result,
        }
    }
    attempt()
}

/// Whether the file has exactly these bytes.
pub fn has_bytes(path: &Path, bytes: &[u8]) -> bool {
    let mut piece = vec![0; bytes.len().clamp(1, 1 << 16)];
    File::open(path).is_ok_and(|mut file| {
        let is_same = |expected: &[u8]| {
            let piece = &mut piece[..expected.len()];
            file.read_exact(piece).is_ok() && piece == expected
        };
        bytes.chunks(1 << 16).all(is_same) && file.read(&mut piece).is_ok_and(|more| more == 0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The result, and the pauses, of an attempt that fails `failures` times with `code`.
    fn tried(failures: usize, code: i32) -> (bool, usize) {
        let mut errors = std::iter::repeat_n(code, failures).map(io::Error::from_raw_os_error);
        let mut pauses = 0;
        let is_in_use = |error: &io::Error| error.raw_os_error() == Some(32);
        let result = retry(|| errors.next().map_or(Ok(()), Err), is_in_use, |_| pauses += 1);
        (result.is_ok(), pauses)
    }

    #[test]
    fn a_file_has_only_exactly_its_bytes() {
        let (file, bytes) = (tempfile::NamedTempFile::new().unwrap(), vec![7; 70_000]);
        assert!(has_bytes(file.path(), b""));
        fs::write(file.path(), &bytes).unwrap();
        assert!(has_bytes(file.path(), &bytes));
        for other in [&[], &bytes[1..], &[&bytes[..], &[7]].concat(), &[&bytes[1..], &[8]].concat()]
        {
            assert!(!has_bytes(file.path(), other));
        }
    }

    #[test]
    fn a_temporary_file_that_a_kill_leaves_is_neither_read_nor_committed() {
        let temporary = temporary_path(Path::new("a.yaml")).display().to_string();
        assert!(crate::base::litter::is_litter(&temporary));
        let ignored = include_str!("../../templates/starter/gitignore").lines();
        let mut starts = ignored.filter_map(|pattern| pattern.strip_suffix('*'));
        assert!(starts.any(|start| temporary.starts_with(start)));
    }

    #[test]
    fn a_file_in_use_is_waited_for_but_not_for_ever() {
        assert_eq!(tried(3, 32), (true, 3));
        assert_eq!(tried(1000, 32), (false, PAUSES_IN_MILLISECONDS.len()));
        assert_eq!(tried(1, 2), (false, 0));
    }
}
