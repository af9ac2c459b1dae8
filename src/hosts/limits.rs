//! What a host would refuse, found before anything is uploaded.

use std::path::Path;

use super::adapter;
use super::redirects::Redirects;
use crate::base::diagnostic::Diagnostic;
use crate::ledger::Publication;
use crate::model::layout::ENDPOINT;
use crate::model::{Settings, settings};

/// Each file of a site, with its size.
pub type FileSizes<'a> = [(&'a str, u64)];

/// Something in a site that breaks a limit of its host.
pub struct Violation {
    pub cause: String,
    pub remedy: &'static str,
    /// If so, it is reported only as a warning.
    pub paid_plan_allows_it: bool,
}

impl Violation {
    pub fn new(cause: String, remedy: &'static str) -> Self {
        Self { cause, remedy, paid_plan_allows_it: false }
    }
}

/// An error if the host cannot answer at `base_url`.
pub fn check_address(root: &Path, settings: &Settings) -> Option<Diagnostic> {
    let in_site = settings.base_url.as_str().strip_prefix(settings.site.as_str());
    let cause = match in_site {
        Some("") if settings.catalogue => "the endpoint would hide the catalogue's home page",
        Some(path) if path.split('/').next() == Some(ENDPOINT) => {
            "the endpoint cannot be in oaigen/, where its files are"
        }
        _ if adapter(settings.host).answers_only_in_site
            && !settings.base_url.path().starts_with(settings.site.path()) =>
        {
            "on this host, base_url must be an address inside `site`"
        }
        _ => return None,
    };
    let usual = settings.host.usual_endpoint();
    let remedy = format!("leave base_url out, and the endpoint is {}{usual}", settings.site);
    let at = settings.position_of("base_url");
    Some(Diagnostic::error(&root.join(settings::FILE), at, cause, remedy))
}

/// The files that the host cannot take, and the old addresses that it cannot redirect.
pub fn check_sizes(publication: &Publication, sizes: &FileSizes) -> Vec<Diagnostic> {
    let settings = publication.settings();
    let path = publication.collection.root.join(settings::FILE);
    let report = |Violation { cause, remedy, paid_plan_allows_it }| {
        let error = Diagnostic::error(&path, settings.position_of("host"), cause, remedy);
        if paid_plan_allows_it { error.into_warning() } else { error }
    };
    let violations = (adapter(settings.host).check)(sizes).into_iter().map(report);
    violations.chain(Redirects::of(publication).warnings).collect()
}
