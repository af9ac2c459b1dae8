//! What cameras put in a JPEG beside its picture and its standard metadata.

use std::io;

use super::{Findings, Secret, wipe_trailer};
use crate::media::bytes::Bytes;
use crate::media::picture::{self, jpeg::segments};

/// How the application segments start that say how to show the picture, or that are searched.
const UNDERSTOOD: [&[u8]; 8] = [
    b"JFIF\0",
    b"Exif\0",
    b"http://ns.adobe.com/",
    b"ICC_PROFILE\0",
    b"Photoshop 3.0\0",
    b"Adobe",
    b"Ducky",
    b"AVI1",
];

pub fn find(bytes: &dyn Bytes, findings: &mut Findings) -> io::Result<()> {
    let Ok(jpeg) = picture::whole(bytes) else {
        findings.cannot_remove(Secret::Unread);
        return Ok(());
    };
    let Some(segments) = segments::split(&jpeg) else { return Ok(()) };
    for segment in segments.iter().filter(|segment| (0xe0..=0xef).contains(&segment.marker)) {
        let body = &jpeg[segment.body.clone()];
        // JFIF may have a preview's size, and then its pixels.
        const BEFORE_PREVIEW: usize = 12;
        let known = match UNDERSTOOD.iter().position(|start| body.starts_with(start)) {
            Some(0) => BEFORE_PREVIEW.min(body.len()),
            Some(_) => body.len(),
            None => 0,
        };
        if body[known..].iter().any(|byte| *byte != 0) {
            let is_preview = body.starts_with(b"JFIF") || body.starts_with(b"JFXX");
            findings.found(if is_preview { Secret::Picture } else { Secret::MakersData });
            findings.fill((segment.body.start + known) as u64..segment.body.end as u64, 0);
        }
    }
    let last = segments.last().map_or(0, |last| last.data.end);
    let padding = jpeg[last..].iter().take_while(|byte| **byte == 0xff).count();
    wipe_trailer(bytes, (last + padding + 1) as u64, findings)
}
