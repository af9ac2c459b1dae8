//! Names the reasons for holding something back, so that templates can look up their words.

use crate::archive::policy::Reason;

/// The last part of the key of the reason's words in the language file, and the day, statement or
/// file that those words mention as `{detail}`.
pub fn describe(reason: &Reason) -> (&'static str, String) {
    match reason {
        Reason::Draft => ("draft", String::new()),
        Reason::Withdrawn => ("withdrawn", String::new()),
        Reason::Embargo(day) => ("embargo", day.to_string()),
        Reason::WithdrawnEarlier => ("withdrawn_earlier", String::new()),
        Reason::Closed { until: Some(day), .. } => ("closed_until", day.to_string()),
        Reason::Closed { statement, .. } => ("closed", statement.clone()),
        Reason::ClosedEarlier => ("closed_earlier", String::new()),
        Reason::SameFile { path, owner: Some(_), .. } => ("same_file", path.clone()),
        Reason::SameFile { path, owner: None, .. } => ("file_closed_earlier", path.clone()),
        Reason::OnNoPage => ("on_no_page", String::new()),
    }
}
