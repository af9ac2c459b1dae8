//! Computes every OAI-PMH response ahead of time, as small programs that any host can follow.
//!
//! All of the protocol's logic is in this module. The programs form a tree, in which each file is
//! named by a hash of its content. A root therefore leads only to files of its own build.

pub mod describe;
mod interpreter;
mod items;
mod list;
mod program;
mod records;
mod request;
pub mod response;
mod router;
mod window;

use rayon::prelude::*;

pub use interpreter::Interpreter;
pub(crate) use program::parts;
pub use program::{Choice, FileName, Part, Program, Slots, Step, Store, Test, Var};
pub use records::{Record, Records};

use crate::base::error::Result;
use crate::base::progress;
use crate::ledger::Publication;
use crate::model::oai::arguments::{Argument, Form, Verb};
use list::List;
use request::Handler;
use response::{ErrorCode, Responses};
use router::Directory;

const LIST_VERBS: [Verb; 2] = [Verb::ListRecords, Verb::ListIdentifiers];

/// For each format, the test for its `metadataPrefix` and the steps to take.
type ByFormat = Vec<(Test, Vec<Step>)>;

/// The steps that lead to each list of one verb. A first request finds its list by format and set,
/// and a resumed request by the list's name in the token.
#[derive(Default)]
struct ListRoutes {
    by_format: ByFormat,
    by_name: Vec<(String, Vec<Step>)>,
}

/// Stores the endpoint's programs, and returns the root program. Only one format's records are in
/// memory at a time, and `on_records` is called with each in turn.
pub fn plan(
    publication: &Publication,
    store: &dyn Store,
    on_records: impl Fn(&Records) -> Result<()>,
) -> Result<Program> {
    let (settings, ledger) = (publication.settings(), &publication.ledger);
    let responses = &Responses::new(store, settings.base_url.as_str())?;
    let formats_of_item = items::formats_of_item(responses, ledger)?;
    let mut get_record = ByFormat::new();
    let mut lists = LIST_VERBS.map(|_| ListRoutes::default());
    let bar = progress::bar("Writing responses", ledger.formats.len() * (1 + LIST_VERBS.len()));
    for format in &ledger.formats {
        let records = Records::of(publication, &format.prefix);
        let is_format =
            Test::Equals(Var::Given(Argument::MetadataPrefix), format.prefix.to_string());
        get_record.push((is_format.clone(), items::get_record(responses, &records)?));
        bar.inc(1);
        let sets = records.lists(ledger.sets.keys());
        for (verb, lists) in LIST_VERBS.into_iter().zip(&mut lists) {
            let store_list = |(set, members): &(&str, Vec<&Record>)| {
                let list = List { verb, prefix: format.prefix.as_str(), set, records: members };
                let steps = list.store(responses, settings.page_size)?;
                Ok((((*set).to_owned(), steps.clone()), (list.name(), steps)))
            };
            let (by_set, by_name): (Vec<_>, Vec<_>) =
                sets.par_iter().map(store_list).collect::<Result<_>>()?;
            let no_such_set = if ledger.sets.is_empty() {
                ErrorCode::NoSetHierarchy
            } else {
                ErrorCode::NoRecordsMatch
            };
            let steps = directory(responses, Var::Given(Argument::Set), by_set, no_such_set)?;
            lists.by_format.push((is_format.clone(), steps));
            lists.by_name.extend(by_name);
            bar.inc(1);
        }
        on_records(&records)?;
    }

    let always = |steps| Handler { answer: Choice::always(steps), ..Handler::default() };
    request::root(responses, |form: &Form| {
        Ok(match form.verb {
            Verb::Identify => {
                always(responses.answer(form.verb, &describe::identify(settings, ledger))?)
            }
            Verb::ListSets if form.is_resumed() => {
                always(responses.refuse(ErrorCode::BadResumptionToken))
            }
            Verb::ListSets if ledger.sets.is_empty() => {
                always(responses.refuse(ErrorCode::NoSetHierarchy))
            }
            Verb::ListSets => {
                always(responses.answer(form.verb, &describe::sets(settings, ledger))?)
            }
            Verb::ListMetadataFormats => {
                let all =
                    responses.answer(form.verb, &describe::formats(ledger.formats.iter(), ""))?;
                let cases = vec![(Test::is_empty(Var::Given(Argument::Identifier)), all)];
                Handler {
                    answer: Choice { cases, otherwise: formats_of_item.clone() },
                    ..Handler::default()
                }
            }
            Verb::GetRecord => {
                // The fallback's name changes with every new item. It is passed in a variable,
                // because otherwise every file of records would contain it and change too.
                let fallback = match formats_of_item[..] {
                    [Step::GoTo(name)] => name,
                    _ => store.store(vec![Choice::always(formats_of_item.clone())])?,
                };
                let name = Step::Set(Var::Fallback, parts![fallback.to_string()]);
                let answer = Choice { cases: get_record.clone(), otherwise: vec![Step::FallBack] };
                Handler { prepare: vec![Choice::always(vec![name])], answer }
            }
            Verb::ListRecords => lists[0].handler(form, responses)?,
            Verb::ListIdentifiers => lists[1].handler(form, responses)?,
        })
    })
}

impl ListRoutes {
    fn handler(&self, form: &Form, responses: &Responses) -> Result<Handler> {
        if form.is_resumed() {
            let steps = directory(
                responses,
                Var::List,
                self.by_name.clone(),
                ErrorCode::BadResumptionToken,
            )?;
            return Ok(Handler {
                prepare: vec![window::from_token()],
                answer: Choice::always(steps),
            });
        }
        let mut cases =
            vec![(window::has_illegal_dates(), responses.refuse(ErrorCode::BadArgument))];
        cases.extend(self.by_format.clone());
        let otherwise = responses.refuse(ErrorCode::CannotDisseminateFormat);
        Ok(Handler { prepare: window::from_dates(), answer: Choice { cases, otherwise } })
    }
}

/// The steps that find a list by the value of `var`.
fn directory(
    responses: &Responses,
    var: Var,
    mut lists: Vec<(String, Vec<Step>)>,
    missing: ErrorCode,
) -> Result<Vec<Step>> {
    lists.sort_by(|a, b| a.0.cmp(&b.0));
    let (most_per_file, missing) = (responses.store.fan_out(), &responses.refuse(missing));
    Directory { var, entries: &lists, most_per_file, missing }.store(
        responses.store,
        |(key, _)| (key, 0),
        |(_, steps)| Ok(steps.clone()),
    )
}
