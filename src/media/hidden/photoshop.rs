//! The preview that Photoshop keeps in each file that it saves, and that other editors carry on.

use std::io;

use super::{Findings, Secret};
use crate::media::bytes::Bytes;

pub const START: &[u8] = b"8BIM\x04";
/// The second byte of the preview's number, in Photoshop 4 and in later ones.
const PREVIEWS: [u8; 2] = [0x09, 0x0c];
const HEADER: u64 = 28;
const LARGEST: u64 = 1 << 20;

pub fn find(bytes: &dyn Bytes, at: u64, findings: &mut Findings) -> io::Result<()> {
    let [number, name_length] = bytes.array(at + START.len() as u64)?;
    let size_at = at + 6 + (u64::from(name_length) + 2) / 2 * 2;
    let (start, size) = (size_at + 4, u64::from(u32::from_be_bytes(bytes.array(size_at)?)));
    if !PREVIEWS.contains(&number) || size > LARGEST || bytes.array(start + HEADER)? != [0xff, 0xd8]
    {
        return Ok(());
    }
    let jpeg = bytes.range(start + HEADER..start + size)?;
    if memchr::memmem::find(&jpeg, b"Photoshop 3.0\0").is_some() {
        // It goes on in another segment of the JPEG, whose header an edit would destroy.
        findings.cannot_remove(Secret::Picture);
        return Ok(());
    }
    findings.preview(jpeg);
    // No resource has the number 0, so readers skip it.
    findings.fill(at + 4..at + 6, 0);
    findings.fill(start..start + size, 0);
    Ok(())
}
