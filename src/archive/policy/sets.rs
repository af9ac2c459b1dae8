//! Hides the collections that have no published item, as a collection's name can be private too.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashSet;

use super::closings;
use crate::archive::{ArchiveItem, Status};
use crate::base::error::Result;
use crate::base::source;
use crate::model::Settings;
use crate::model::layout::IMPORTED_SETS;
use crate::model::oai::SetSpec;

/// Removes from the settings each collection that has no published item, if it has ever had an item
/// or an import added it. A collection that the keeper declared and has not used yet stays listed.
///
/// `used` has the hashes of the collections that have had items, and gets today's added.
pub fn hide_unpublished(
    root: &Path,
    settings: &mut Settings,
    items: &[ArchiveItem],
    used: &mut BTreeSet<u64>,
) -> Result<()> {
    let imported = root.join(IMPORTED_SETS);
    if imported.exists() {
        let text = source::read(&imported, source::MOST_YAML_BYTES)?;
        let specs = source::lines(&text).filter_map(|line| line.trim().parse::<SetSpec>().ok());
        specs.for_each(|spec| used.extend(spec.lineage().map(closings::hash)));
    }
    let in_use = |is_published: bool| {
        let items = items.iter().filter(|item| (item.status == Status::Published) == is_published);
        let deepest: HashSet<&SetSpec> = items.flat_map(|item| &item.sets).collect();
        HashSet::from_iter(deepest.into_iter().flat_map(SetSpec::lineage))
    };
    let (public, held) = (in_use(true), in_use(false));
    used.extend(public.iter().chain(&held).map(|spec| closings::hash(spec)));
    let is_hidden = |spec: &str| used.contains(&closings::hash(spec)) && !public.contains(spec);
    settings.sets.retain(|spec, _| !spec.lineage().any(is_hidden));
    Ok(())
}
