//! The answers about one item: its records, and the formats that it has.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use super::records::{Record, Records};
use super::response::{END, ErrorCode, Responses};
use super::router::Directory;
use super::{Choice, Slots, Step, Test, Var, describe};
use crate::base::error::Result;
use crate::base::xml::Xml;
use crate::ledger::{Entry, Ledger};
use crate::model::oai::Prefix;
use crate::model::oai::arguments::{Argument, PLAIN_URI, Verb};

const IDENTIFIER: Var = Var::Given(Argument::Identifier);
/// Records share files, because some hosts limit the number of files. The files are kept small,
/// because a request reads the whole of one.
const RECORDS_PER_FILE: usize = 32;
const ITEMS_PER_FILE: usize = 256;

/// The steps that answer ListMetadataFormats for an item, and a GetRecord that found no record.
pub fn formats_of_item(responses: &Responses, ledger: &Ledger) -> Result<Vec<Step>> {
    fn offered(entry: &Entry) -> &[Prefix] {
        if entry.is_deleted() { &entry.former_formats[..] } else { &entry.formats[..] }
    }
    let mut answers = HashMap::new();
    for prefixes in ledger.entries.iter().map(offered).collect::<BTreeSet<_>>() {
        let formats = ledger.formats.iter().filter(|format| prefixes.contains(&format.prefix));
        let is_get_record = Test::Equals(Var::Verb, Verb::GetRecord.name().to_owned());
        let choice = Choice {
            cases: vec![(is_get_record, responses.refuse_item(ErrorCode::CannotDisseminateFormat))],
            otherwise: responses
                .answer_for_item(Verb::ListMetadataFormats, &describe::formats(formats, "")),
        };
        answers.insert(prefixes, responses.go_to(vec![choice])?);
    }
    let missing = responses.go_to(vec![Choice {
        cases: vec![(
            Test::Matches(IDENTIFIER, PLAIN_URI.to_owned()),
            responses.refuse_item(ErrorCode::IdDoesNotExist),
        )],
        otherwise: responses.refuse_item(ErrorCode::BadArgument),
    }])?;
    let most_per_file = ITEMS_PER_FILE;
    Directory { var: IDENTIFIER, entries: &ledger.entries, most_per_file, missing: &missing }.store(
        responses.store,
        |entry| (entry.identifier.as_str(), 0),
        |entry| Ok(answers[offered(entry)].clone()),
    )
}

/// The steps that answer GetRecord in one format. If the format has no such record, they go on to
/// [`formats_of_item`], which gives the right error.
pub fn get_record(responses: &Responses, records: &Records) -> Result<Vec<Step>> {
    let missing = &[Step::FallBack];

    let end = Step::write(format!("</GetRecord>{END}"));
    let found = |record: &Record| {
        let mut start = Xml::default();
        start.attribute("identifier", record.entry.identifier.as_str());
        start.raw(&responses.request_end).raw("<GetRecord>");
        let start = [Step::Echo(Var::Head), Step::write(start.as_str())];
        Ok(start.into_iter().chain(record.texts()?.map(Step::Write)).chain([end.clone()]).collect())
    };
    let Some(slots) = responses.store.slots(records.prefix) else {
        let most_per_file = RECORDS_PER_FILE;
        return Directory { var: IDENTIFIER, entries: &records.all, most_per_file, missing }.store(
            responses.store,
            |record| (record.entry.identifier.as_str(), record.size()),
            found,
        );
    };
    let slot_of_each = fill_slots(&*slots, &records.all, found)?;
    Directory { var: IDENTIFIER, entries: &slot_of_each, most_per_file: ITEMS_PER_FILE, missing }
        .store(
            responses.store,
            |(identifier, _)| (identifier, 0),
            |(_, slot)| Ok(vec![Step::GoTo(slots.name(*slot))]),
        )
}

/// Returns each record's identifier with its slot.
fn fill_slots<'a>(
    slots: &dyn Slots,
    records: &'a [Record],
    found: impl Fn(&Record) -> Result<Vec<Step>> + Sync,
) -> Result<Vec<(&'a str, usize)>> {
    let identifiers = records.par_iter().map(|record| record.entry.identifier.as_str());
    let slot_of_each: Vec<_> =
        identifiers.map(|identifier| (identifier, slots.find(identifier))).collect();
    let mut members = vec![Vec::new(); slots.count()];
    records.iter().zip(&slot_of_each).for_each(|(record, (_, slot))| members[*slot].push(record));
    members.into_par_iter().enumerate().try_for_each(|(slot, members)| {
        let case = |record: &Record| {
            Ok((Test::Equals(IDENTIFIER, record.entry.identifier.to_string()), found(record)?))
        };
        slots.store(slot, members.into_iter().map(case).collect::<Result<_>>()?)
    })?;
    Ok(slot_of_each)
}
