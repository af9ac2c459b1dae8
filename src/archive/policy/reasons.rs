//! Why something is not public, in words for the keeper.

use std::fmt;
use std::path::PathBuf;

use chrono::NaiveDate;

use crate::base::diagnostic::shown;
use crate::base::text::quote;
use crate::model::oai::Identifier;

/// An item that is held back or has files that are, or a file of `static/` that is held back.
#[derive(Clone, Debug)]
pub struct HeldBack {
    /// `None` for a file of `static/`.
    pub identifier: Option<Identifier>,
    /// The item's YAML file, or the file in `static/`.
    pub path: PathBuf,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Draft,
    Withdrawn,
    Embargo(NaiveDate),
    /// The item no longer says that it is withdrawn or under embargo, but nobody has reopened it.
    WithdrawnEarlier,
    /// The description is public, and this statement closes its files.
    Closed {
        statement: String,
        until: Option<NaiveDate>,
    },
    /// The item no longer says that its files are closed, but nobody has reopened them.
    ClosedEarlier,
    /// The file at `path` has the same bytes as one that is held back. `owner` is the item that
    /// holds it back. It is `None` if only an earlier build saw it closed, and nobody has reopened
    /// it.
    SameFile {
        path: String,
        hash: u64,
        owner: Option<Identifier>,
    },
    /// A file of `static/page-pictures/` that no published page shows.
    OnNoPage,
}

impl HeldBack {
    pub fn shown_path(&self) -> impl fmt::Display {
        shown(&self.path).display()
    }
}

impl Reason {
    /// Whether only the ledger holds it back, so that it is published as soon as the keeper reopens
    /// it.
    pub fn awaits_reopening(&self) -> bool {
        matches!(
            self,
            Self::WithdrawnEarlier | Self::ClosedEarlier | Self::SameFile { owner: None, .. }
        )
    }

    /// Whether the whole item is held back, and not only its files.
    pub fn hides_item(&self) -> bool {
        matches!(self, Self::Draft | Self::Withdrawn | Self::Embargo(_) | Self::WithdrawnEarlier)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Draft => write!(f, "it is a draft"),
            Self::Withdrawn => write!(f, "it is withdrawn"),
            Self::Embargo(day) => write!(f, "it is under embargo until {day}"),
            Self::WithdrawnEarlier => {
                write!(f, "it was withdrawn or under embargo, and has not been reopened")
            }
            Self::Closed { until: Some(day), .. } => {
                write!(f, "its files are under embargo until {day}")
            }
            Self::Closed { statement, .. } => {
                write!(f, "its files are closed by `{}`", quote(statement))
            }
            Self::OnNoPage => write!(f, "no published page shows it"),
            Self::ClosedEarlier => write!(f, "its files were closed, and have not been reopened"),
            Self::SameFile { path, owner: Some(owner), .. } => {
                write!(f, "{path} is also a file of {owner}, which holds it back")
            }
            Self::SameFile { path, .. } => {
                write!(f, "{path} was closed or withdrawn earlier, and has not been reopened")
            }
        }
    }
}
