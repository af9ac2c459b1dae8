//! What a host would refuse, found before anything is uploaded.

use std::path::Path;

use super::adapter;
use super::redirects::Redirects;
use crate::base::diagnostic::Diagnostic;
use crate::ledger::Publication;
use crate::model::layout::ENDPOINT;
use crate::model::{Settings, settings};

/// Each file of a site, with its size.
pub type Sizes<'a> = [(&'a str, u64)];

/// Something in a site that its host cannot take.
pub struct Excess {
    pub cause: String,
    pub remedy: &'static str,
    /// A paid plan takes it, so it is only a warning.
    pub can_be_bought: bool,
}

impl Excess {
    pub fn new(cause: String, remedy: &'static str) -> Self {
        Self { cause, remedy, can_be_bought: false }
    }
}

/// A `base_url` that the host cannot answer at.
pub fn check_address(root: &Path, settings: &Settings) -> Option<Diagnostic> {
    let in_site = settings.base_url.as_str().strip_prefix(settings.site.as_str());
    let cause = match in_site {
        Some("") if settings.catalogue => "the endpoint would hide the catalogue's home page",
        Some(path) if path.split('/').next() == Some(ENDPOINT) => {
            "the endpoint cannot be in oaigen/, where its files are"
        }
        _ if adapter(settings.host).answers_only_in_site()
            && !settings.base_url.path().starts_with(settings.site.path()) =>
        {
            "this host answers from public/, which reaches no address outside `site`"
        }
        _ => return None,
    };
    let usual = settings.host.usual_endpoint();
    let remedy = format!("leave base_url out, and the endpoint is {}{usual}", settings.site);
    let at = settings.position_of("base_url");
    Some(Diagnostic::error(&root.join(settings::FILE), at, cause, remedy))
}

/// The files that the host cannot take, and the old addresses that it cannot redirect.
pub fn check_sizes(publication: &Publication, sizes: &Sizes) -> Vec<Diagnostic> {
    let settings = publication.settings();
    let path = publication.collection.root.join(settings::FILE);
    let report = |Excess { cause, remedy, can_be_bought }| {
        let error = Diagnostic::error(&path, settings.position_of("host"), cause, remedy);
        if can_be_bought { error.into_warning() } else { error }
    };
    let excesses = adapter(settings.host).check(sizes).into_iter().map(report);
    excesses.chain(Redirects::of(publication).warnings).collect()
}
