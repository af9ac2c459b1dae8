//! Reads the date window, and the position in the list, from `from` and `until` or from a token.
//!
//! A token is `list-position-low-high`. It names neither a build nor a page, so it still works
//! after the next build.

use super::records::{STAMP_DIGITS, SUFFIX_DIGITS};
use super::{Choice, Part, Program, Step, Test, Var, parts};
use crate::model::oai::arguments::Argument;

const FROM: Var = Var::Given(Argument::From);
const UNTIL: Var = Var::Given(Argument::Until);
const TOKEN: Var = Var::Given(Argument::ResumptionToken);

/// A stamp that is later than any window. The last page gives it as the stamp of its next page.
pub const NEVER: &str = "99999999999999";

/// Sets the window and the position from `from` and `until`. It also leaves the dates in
/// [`Var::Probe`], for [`has_illegal_dates`].
pub fn from_dates() -> Program {
    let bound = |given: Var, bound: Var, absent: &'static str, time: &'static str| {
        let groups = |count: u8| (1..=count).map(Part::Group);
        let day = r"^(\d{4})-(\d\d)-(\d\d)";
        let cases = vec![
            (Test::is_empty(given), vec![Step::Set(bound, parts![absent])]),
            (
                Test::Matches(given, format!(r"{day}T(\d\d):(\d\d):(\d\d)")),
                vec![Step::Set(bound, groups(6).collect())],
            ),
            (
                Test::Matches(given, day.to_owned()),
                vec![Step::Set(bound, groups(3).chain([time.into()]).collect())],
            ),
        ];
        Choice { cases, otherwise: vec![Step::Set(bound, parts![absent])] }
    };
    vec![
        bound(FROM, Var::Low, "00000000000000", "000000"),
        bound(UNTIL, Var::High, "99991231235959", "235959"),
        Choice::always(vec![Step::Set(Var::Position, parts![Var::Low, "0".repeat(SUFFIX_DIGITS)])]),
        Choice {
            cases: vec![(
                Test::Ascending(parts![Var::Low, Var::High]),
                vec![Step::Set(Var::Probe, parts!["_", FROM, "_", UNTIL, "_"])],
            )],
            otherwise: vec![Step::Set(Var::Probe, parts!["reversed"])],
        },
    ]
}

/// Passes if `from` is after `until`, if only one of the two has a time of day, or if either is in
/// the year 0000, which XML Schema does not have.
pub fn has_illegal_dates() -> Test {
    Test::Matches(Var::Probe, r"^reversed|Z_[\d-]+_|\d_[^_]+Z|_0000".to_owned())
}

/// Sets the list, the position and the window from the token. The list is left empty if the token
/// is malformed.
pub fn from_token() -> Choice {
    let position = STAMP_DIGITS + SUFFIX_DIGITS;
    // The month in `high` must start with 0 or 1, so that `high` is always earlier than NEVER.
    let pattern = format!(r"^([0-9a-f]{{16}})-(\d{{{position}}})-(\d{{14}})-(\d{{4}}[01]\d{{9}})$");
    let vars = [Var::List, Var::Position, Var::Low, Var::High].into_iter().zip(1..);
    Choice {
        cases: vec![(
            Test::Matches(TOKEN, pattern),
            vars.map(|(var, group)| Step::Set(var, vec![Part::Group(group)])).collect(),
        )],
        otherwise: vec![Step::Set(Var::List, Vec::new())],
    }
}

pub fn write_token() -> Vec<Step> {
    let token = parts![Var::List, "-", Var::Next, "-", Var::Low, "-", Var::High];
    vec![Step::Set(Var::Probe, token), Step::Echo(Var::Probe)]
}
