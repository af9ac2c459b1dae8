//! The pages of one list, and the router that finds a position among them.

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::records::{Record, STAMP_DIGITS};
use super::response::{END, ErrorCode, Responses};
use super::router::Branch;
use super::{Choice, Program, Step, Test, Var, parts, router, window};
use crate::base::cuts;
use crate::base::error::Result;
use crate::model::oai::arguments::{Argument, Verb};

pub struct List<'a> {
    pub verb: Verb,
    pub prefix: &'a str,
    pub set: &'a str,
    pub records: &'a [&'a Record<'a>],
}

impl List<'_> {
    /// The list's name in resumption tokens. It is the same in every build.
    pub fn name(&self) -> String {
        let whole = format!("{} {} {}", self.verb.name(), self.prefix, self.set);
        format!("{:016x}", xxh3_64(whole.as_bytes()))
    }

    /// Stores the list's pages, and returns the steps that lead to the page for [`Var::Position`].
    /// That is the first page with a record at or after the position.
    pub fn store(&self, responses: &Responses, page_size: usize) -> Result<Vec<Step>> {
        let (Some(first), Some(last)) = (self.records.first(), self.records.last()) else {
            return Ok(responses.refuse(ErrorCode::NoRecordsMatch));
        };
        // Pages are cut by a rank that must be unrelated to the records' order. Records with one
        // stamp are sorted by the hash's high bytes, so the rank uses its low bytes.
        let rank = |record: &&Record| record.hash.swap_bytes();
        let pages = cuts::pages(self.records, page_size, rank, |record| record.size());
        let ends = pages.iter().scan(0, |end, page| {
            *end += page.len();
            Some((*page, *end))
        });
        let branch = |(page, end): (&[&Record], usize)| {
            let next = self.records.get(end);
            let mut steps = vec![
                Step::Set(Var::Cursor, parts![(end - page.len()).to_string()]),
                Step::Set(
                    Var::NextStamp,
                    parts![next.map_or(window::NEVER, |next| next.stamp()).to_owned()],
                ),
            ];
            steps.extend(next.map(|next| Step::Set(Var::Next, parts![next.position.clone()])));
            steps.extend(responses.go_to(self.page(page, responses)?)?);
            let (first, last) =
                (&self.records[end - page.len()].position, &self.records[end - 1].position);
            Ok(Branch { first, last, steps })
        };
        let branches =
            ends.collect::<Vec<_>>().into_par_iter().map(branch).collect::<Result<_>>()?;
        let mut steps = vec![
            Step::Set(Var::List, parts![self.name()]),
            Step::Set(Var::ListSize, parts![self.records.len().to_string()]),
            Step::Set(Var::FirstStamp, parts![first.stamp().to_owned()]),
            Step::Set(Var::LastStamp, parts![last.stamp().to_owned()]),
        ];
        steps.extend(router::route(
            responses.store,
            Var::Position,
            branches,
            comes_before_next_page,
        )?);
        Ok(steps)
    }

    /// A page gets its place in the list from variables, so its file stays the same when other
    /// pages change.
    fn page(&self, records: &[&Record], responses: &Responses) -> Result<Program> {
        let verb = self.verb.name();
        let opening = parts![Var::Head, format!("{}<{verb}>", responses.request_end)];
        let mut program = vec![Choice::always(vec![Step::Set(Var::Opening, opening)])];
        for run in records.chunk_by(|a, b| a.stamp() == b.stamp()) {
            let mut steps = vec![Step::Echo(Var::Opening), Step::Set(Var::Opening, Vec::new())];
            for record in run {
                match self.verb {
                    Verb::ListRecords => steps.extend(record.texts()?.map(Step::Write)),
                    _ => steps.push(Step::Write(record.header())),
                }
            }
            let is_in_window =
                Test::Ascending(parts![Var::Low, run[0].stamp().to_owned(), Var::High]);
            program.push(Choice::when(is_in_window, steps));
        }
        // The counts are known only for the whole list, so they are left out if the window is
        // narrower.
        let is_whole_list =
            Test::Ascending(parts![Var::Low, Var::FirstStamp, Var::LastStamp, Var::High]);
        let counts =
            parts![r#" completeListSize=""#, Var::ListSize, r#"" cursor=""#, Var::Cursor, "\""];
        program.push(Choice::when(is_whole_list, vec![Step::Set(Var::Counts, counts)]));

        let end = format!("</{verb}>{END}");
        let with_token = |token: Vec<Step>| {
            let start =
                vec![Step::write("<resumptionToken"), Step::Echo(Var::Counts), Step::write(">")];
            [start, token, vec![Step::write(format!("</resumptionToken>{end}"))]].concat()
        };
        let cases = vec![
            (Test::is_given(Var::Opening), responses.refuse(ErrorCode::NoRecordsMatch)),
            (Test::Ascending(parts![Var::NextStamp, Var::High]), with_token(window::write_token())),
            (Test::is_given(Var::Given(Argument::ResumptionToken)), with_token(Vec::new())),
        ];
        program.push(Choice { cases, otherwise: vec![Step::write(&end)] });
        Ok(program)
    }
}

fn comes_before_next_page(var: Var, before: &Branch, after: &Branch, _: &[Branch]) -> Test {
    let stamp = &before.last[..STAMP_DIGITS];
    // A `from` that falls between two pages must lead to the later one. `:` sorts after every
    // digit, so the bound below comes after every position with this stamp.
    let bound = if after.first.starts_with(stamp) {
        router::shortest_bound(before.last, after.first)
    } else {
        format!("{stamp}:").into_bytes()
    };
    Test::Before { var, bound, shared: 0 }
}
