//! `oaigen import`, for a folder of scans.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Common, print};
use crate::base::error::Result;
use crate::base::folder;
use crate::base::text::{count, quote};
use crate::exchange::scans;
use crate::model::settings::{self, stand_ins::PLACEHOLDER};
use crate::say;
use crate::starter;

/// A dry run has no limit.
const MOST_LISTED: usize = 20;

pub fn run(scans: &Path, common: &Common) -> Result<()> {
    let (into, dry_run) = (common.root(), common.dry_run);
    let starter = starter::settings_with_placeholders();
    let drafts = common.write_if_failed(scans::import(scans, into, &starter, dry_run))?;
    common.write_success(|| {
        let new = drafts.items.iter().map(|(item, _)| folder::relative(into, item));
        json!({"new": Vec::from_iter(new), "copied": drafts.copied, "left_out": drafts.others})
    })?;
    if common.results.json {
        return Ok(());
    }
    let most = if dry_run { usize::MAX } else { MOST_LISTED };
    let line = |(item, file): &(PathBuf, String)| {
        format!("{}  {}", folder::relative(into, item), quote(file))
    };
    print::listed(drafts.items.iter().map(line), "  ", most)
        .lines()
        .for_each(|line| say!("{line}"));
    let lead = if dry_run { "Dry run, so nothing was written. It would make" } else { "Made" };
    say!("{lead} {}.", count(drafts.items.len(), "draft"));
    if drafts.copied > 0 {
        let copied = if dry_run { "It would copy" } else { "Copied" };
        say!("{copied} {} into files/.", count(drafts.copied, "scan"));
    }
    if drafts.named > 0 {
        say!("Made no draft for {} that items already have.", count(drafts.named, "scan"));
    }
    if !drafts.others.is_empty() {
        let (files, names) = (count(drafts.others.len(), "file"), quote(&drafts.others.join(", ")));
        say!("Left out {files}, as only pictures, PDFs and recordings are taken: {names}");
    }
    if drafts.has_new_settings && !dry_run {
        say!("Wrote a first {}: fill in each {PLACEHOLDER} before you build.", settings::FILE);
    }
    if !drafts.items.is_empty() && !dry_run {
        say!(
            "Next: run `oaigen export --to drafts.xlsx`, and describe these drafts there. Change `draft`"
        );
        say!("to `published` for each that is for everyone, and run `oaigen import drafts.xlsx`.");
    }
    Ok(())
}
