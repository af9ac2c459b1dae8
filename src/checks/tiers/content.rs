//! The content tiers, 0 to 4: how good the best file is, and how freely it may be used.

use super::Rating;
use crate::media::DigitalObject;
use crate::model::terms::links;
use crate::model::terms::rights::Statement;
use crate::records::edm::{self, View};

/// The fewest pixels of a picture in each tier. Tier 3 differs from 4 only in its rights.
const PIXELS: [(u64, usize); 3] = [(950_000, 4), (420_000, 2), (100_000, 1)];

pub fn rating(item: &DigitalObject) -> Rating {
    let Some(kind) = edm::edm_type(item) else { return Rating { tier: None, step: None } };
    let views = edm::views(item);
    let has_page =
        links::page(item).is_some() && (kind != "IMAGE" && (kind != "3D" || views.is_empty()));
    let tiers: Vec<_> = views.iter().map(|view| tier_of(view, kind)).collect();
    let of_files = tiers.iter().flatten().copied().fold(usize::from(has_page), usize::max);
    let of_rights = tier_of_rights(item);
    let (tier, step) = match (of_files, of_rights) {
        (4, 4) => (Some(4), None),
        (4, 3) => {
            (Some(3), Some("allow any reuse, with CC BY, CC BY-SA, CC0 or the Public Domain Mark"))
        }
        (2.., 2) => (
            Some(2),
            Some(if of_files == 4 {
                "allow some reuse, with a Creative Commons licence, InC-EDU, NoC-NC or NoC-OKLR"
            } else {
                "scan it with 950,000 pixels or more, and allow some reuse, as with a Creative Commons licence"
            }),
        ),
        _ if tiers.contains(&None) => (
            None,
            Some(if kind == "VIDEO" {
                "Europeana measures the video itself, and wants 480 lines"
            } else {
                "Europeana measures the file itself, and wants 950,000 pixels of a picture"
            }),
        ),
        _ => (
            Some(of_files),
            Some(match (kind, of_files) {
                ("IMAGE", 0) => "add a `file` that is a picture of 100,000 pixels or more",
                ("IMAGE", 1) => "scan it with 420,000 pixels or more",
                ("IMAGE", _) => "scan it with 950,000 pixels or more",
                ("TEXT", _) => "add a `file` that is a PDF, or a scan of 950,000 pixels or more",
                ("SOUND", _) => "add the recording as `file`",
                ("VIDEO", _) => "add the video, with 480 lines or more, as `file`",
                _ => "add the model as `file`",
            }),
        ),
    };
    Rating { tier, step: step.map(Into::into) }
}

/// The tier that one file earns. Returns `None` if the file cannot be measured here.
fn tier_of(view: &View, kind: &str) -> Option<usize> {
    let media = view.media_type()?;
    let top = media.split('/').next()?;
    Some(match (kind, top) {
        ("IMAGE" | "TEXT", "image") => {
            let (width, height) = view.picture?.access.pixels?;
            let is_reached =
                |(least, _): &&(u64, usize)| u64::from(width) * u64::from(height) >= *least;
            PIXELS.iter().find(is_reached).map_or(0, |(_, tier)| *tier)
        }
        ("TEXT", _) if media == "application/pdf" => 4,
        ("SOUND", "audio") => 4,
        ("VIDEO", "video") => return None,
        ("3D", _) if top != "image" && media != "application/pdf" => 4,
        _ => 0,
    })
}

/// The highest tier that the item's rights allow.
fn tier_of_rights(item: &DigitalObject) -> usize {
    let uri = Statement::all(item).next().map(|(_, statement)| statement.uri).unwrap_or_default();
    match uri.split('/').nth(4) {
        Some("by" | "by-sa" | "zero" | "mark") => 4,
        Some("InC-EDU" | "NoC-NC" | "NoC-OKLR") => 3,
        Some(code) if code.starts_with("by-") => 3,
        _ => 2,
    }
}
