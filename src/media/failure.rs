//! Why no picture can be made of a file, and the limits on what is decoded.

use std::{panic, process};

use serde::{Deserialize, Serialize};

use crate::base::error;

/// A sheet of A0 at 600 dpi has 558 million pixels.
const MAX_PIXELS: u64 = 600_000_000;
const MAX_EDGE: u64 = 200_000;
/// For all the pages of a TIFF together.
pub const MAX_FILE_PIXELS: u64 = 20_000_000_000;
pub const MAX_TIFF_PAGES: usize = 2_000;
pub const MAX_PDF_PAGES: usize = 20_000;
/// The most memory for a picture in a format that can only be decoded whole.
pub const MAX_MEMORY: u64 = 1 << 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    Damaged,
    Password,
    /// The text says what kind of file it is. It completes "it is…", as in "a TIFF in Lab colour".
    Unsupported(String),
    /// The text says which limit the file exceeds, as in "it has more than 2000 pages".
    TooLarge(String),
}

pub type Decoded<T> = Result<T, Failure>;

/// Every error of a decoder counts as a damaged file. Its details would not help the keeper, who
/// can only look for a better copy.
impl<E: std::error::Error> From<E> for Failure {
    fn from(_: E) -> Self {
        Self::Damaged
    }
}

pub fn check_pixels(width: u64, height: u64) -> Decoded<()> {
    if width == 0 || height == 0 {
        return Err(Failure::Damaged);
    }
    if width.max(height) > MAX_EDGE || width * height > MAX_PIXELS {
        let millions = MAX_PIXELS / 1_000_000;
        return Err(Failure::TooLarge(format!(
            "it has {width} by {height} pixels, and the limit is {millions} million, or {MAX_EDGE} on one side"
        )));
    }
    Ok(())
}

pub fn check_pages(pages: usize, limit: usize) -> Decoded<()> {
    if pages > limit {
        return Err(Failure::TooLarge(format!("it has more than {limit} pages")));
    }
    Ok(())
}

pub fn check_memory(bytes: u64) -> Decoded<()> {
    if bytes > MAX_MEMORY {
        let limit = MAX_MEMORY >> 30;
        return Err(Failure::TooLarge(format!("reading it needs more than {limit} GB of memory")));
    }
    Ok(())
}

/// Runs a decoder. If it panics, the file gets no picture and the build goes on.
///
/// A debug build, which is what the tests run, shows the panic and stops instead. It aborts
/// because a panic on a thread of its own would go unnoticed.
pub fn without_panic<T>(decode: impl FnOnce() -> Decoded<T>) -> Decoded<T> {
    if cfg!(debug_assertions) {
        let decoded = panic::catch_unwind(panic::AssertUnwindSafe(decode));
        return decoded.unwrap_or_else(|_| process::abort());
    }
    error::without_panic(decode)
        .unwrap_or_else(|| Err(Failure::Unsupported("a file on which the decoder fails".into())))
}
