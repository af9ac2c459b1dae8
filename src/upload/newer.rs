//! Keeps an older build from replacing a newer one.

use super::{BuiltSite, Failure};
use crate::ledger::{self, Ledger};
use crate::remote::verify;

/// Fails if `live`, the host's copy of the ledger, has a change that `site` was built without.
/// A damaged copy proves nothing, and is replaced.
pub fn refuse_to_replace(live: &[u8], site: &BuiltSite) -> Result<(), Failure> {
    let (path, live) = (site.folder.join(ledger::COPY), String::from_utf8_lossy(live));
    if ledger::is_from_newer_release(&live) {
        return Err(Failure::Conflict(
            "the site was published with a newer oaigen, so nothing was uploaded: upgrade oaigen"
                .to_owned(),
        ));
    }
    let (own, live) = rayon::join(|| Ledger::read(&path), || Ledger::parse(&live, &path).ok());
    let own = own.map_err(|error| Failure::Refused(error.to_string()))?;
    match own.zip(live).and_then(|(own, live)| verify::change_unknown_to(&own, &live)) {
        None => Ok(()),
        Some(change) => Err(Failure::Conflict(format!(
            "someone has published from another folder: the site has {change}, which this build \
             lacks. Nothing was uploaded, as that would undo their work. Fetch their files and \
             oaigen.lock (`git pull`), and publish again"
        ))),
    }
}
