//! The columns that say what the next build would publish of each item. An import ignores them.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::archive::Archive;
use crate::archive::policy::Reason;
use crate::base::error::{Error, Result};
use crate::base::text::excerpt;
use crate::ledger::{self, Ledger};
use crate::media::{Cache, Store};
use crate::model::oai::Datestamp;

/// `templates/presets/oaigen.yaml` names them too.
pub const COLUMNS: [&str; 3] = ["oaigen_public", "oaigen_why_not", "oaigen_page"];
/// An album may have a reason for each of its pages, which no cell could hold.
const MOST_LETTERS: usize = 1000;

/// What is public of each item, by the path of its file. `None` if the archive has errors, such as
/// a missing scan. Errors do not stop an export, because an export is one way to mend them.
pub struct Publicity(Option<HashMap<PathBuf, Verdict>>);

#[derive(Default)]
struct Verdict {
    page: Option<String>,
    reasons: Vec<Reason>,
}

impl Publicity {
    pub fn of(root: &Path) -> Result<Self> {
        match verdicts(root) {
            Err(Error::Faults(_)) => Ok(Self(None)),
            other => other.map(|verdicts| Self(Some(verdicts))),
        }
    }

    pub fn is_known(&self) -> bool {
        self.0.is_some()
    }

    pub fn cells(&self, item: &Path) -> [String; 3] {
        let Some(Verdict { page, reasons }) = self.0.as_ref().and_then(|all| all.get(item)) else {
            return ["unknown", "`oaigen check` finds errors in the archive", ""].map(String::from);
        };
        let public = match &reasons[..] {
            [] => "yes",
            _ if reasons.iter().any(Reason::hides_item) => "no",
            _ => "partly",
        };
        let why_not = reasons.iter().map(Reason::to_string).collect::<Vec<_>>().join("; ");
        [
            public.to_owned(),
            excerpt(&why_not, MOST_LETTERS).to_string(),
            page.clone().unwrap_or_default(),
        ]
    }
}

fn verdicts(root: &Path) -> Result<HashMap<PathBuf, Verdict>> {
    let today = Datestamp::now().day();
    let ledger = Ledger::read(&root.join(ledger::FILE))?;
    let (archive, store) = (Archive::load(root, today)?, Store::open(root, Cache::ReadOnly));
    let (public, withheld, _) = crate::build::judge(archive, today, ledger.as_ref(), &[], &store)?;
    let mut verdicts = HashMap::<_, Verdict>::default();
    for item in public.items.into_iter().map(|item| item.into_item()) {
        verdicts.insert(item.path, Verdict { page: item.link, reasons: Vec::new() });
    }
    for held in withheld.held {
        verdicts.entry(held.path).or_default().reasons.push(held.reason);
    }
    Ok(verdicts)
}
