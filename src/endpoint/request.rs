//! Checks a request against the table of arguments, and sends it on to its verb.

use super::response::{ErrorCode, Responses, envelope};
use super::{Choice, Part, Program, Step, Test, Var, parts};
use crate::base::error::Result;
use crate::model::oai::arguments::{self, Argument, FORMS, Form, Verb};

/// How to answer one form of request, which is a verb with or without a resumption token.
#[derive(Default)]
pub struct Handler {
    /// Sets the variables that `answer` needs. It also runs for a request that is then refused.
    pub prepare: Program,
    /// The last choice, taken once the arguments have been found legal.
    pub answer: Choice,
}

/// The program at which every request starts.
pub fn root(responses: &Responses, handler: impl Fn(&Form) -> Result<Handler>) -> Result<Program> {
    let mut cases = vec![
        (Test::is_empty(Var::Verb), responses.refuse(ErrorCode::BadVerb)),
        (
            Test::Matches(Var::Query, arguments::repeat_pattern(["verb"].into_iter())),
            responses.refuse(ErrorCode::BadVerb),
        ),
        (
            Test::Matches(Var::Query, arguments::UNSAFE.to_owned()),
            responses.refuse(ErrorCode::BadArgument),
        ),
    ];
    for form in &FORMS {
        let name =
            format!("{}{}", form.verb.name(), if form.is_resumed() { "Resumed" } else { "" });
        let program = check_arguments(form, handler(form)?, responses);
        cases.push((Test::Equals(Var::Probe, name), responses.go_to(program)?));
    }
    Ok(vec![
        Choice::always(vec![
            Step::Set(Var::Envelope, envelope()),
            Step::Set(Var::Verb, Vec::new()),
            Step::Set(Var::Counts, Vec::new()),
        ]),
        Choice::when(
            Test::Matches(Var::Query, Verb::pattern()),
            vec![Step::Set(Var::Verb, vec![Part::Group(1)])],
        ),
        Choice {
            cases: vec![(
                Test::is_given(Var::Given(Argument::ResumptionToken)),
                vec![Step::Set(Var::Probe, parts![Var::Verb, "Resumed"])],
            )],
            otherwise: vec![Step::Set(Var::Probe, parts![Var::Verb])],
        },
        Choice { cases, otherwise: responses.refuse(ErrorCode::BadArgument) },
    ])
}

fn check_arguments(form: &Form, handler: Handler, responses: &Responses) -> Program {
    let head = parts![Var::Envelope, format!(r#" verb="{}""#, form.verb.name())];
    let mut program = vec![Choice::always(vec![Step::Set(Var::Head, head)])];
    let mut faults = vec![Test::Fails(Var::Query, form.keys_pattern())];
    if form.arguments().next().is_some() {
        faults.push(Test::Matches(
            Var::Query,
            arguments::repeat_pattern(form.arguments().map(Argument::name)),
        ));
    }
    faults.extend(form.required.iter().map(|argument| Test::is_empty(Var::Given(*argument))));
    for argument in form.arguments() {
        let Some(syntax) = argument.syntax() else { continue };
        let value = Var::Given(argument);
        let echo = parts![Var::Head, format!(r#" {}=""#, argument.name()), value, "\""];
        // Each legal value is added to the head. A malformed one empties the head, which then stays
        // empty and is refused below. The first case saves matching a pattern for an absent value.
        program.push(Choice {
            cases: vec![
                (Test::is_empty(value), Vec::new()),
                (Test::is_empty(Var::Head), Vec::new()),
                (Test::Matches(value, syntax), vec![Step::Set(Var::Head, echo)]),
            ],
            otherwise: vec![Step::Set(Var::Head, Vec::new())],
        });
    }
    faults.push(Test::is_empty(Var::Head));
    program.extend(handler.prepare);
    let mut cases: Vec<_> =
        faults.into_iter().map(|fault| (fault, responses.refuse(ErrorCode::BadArgument))).collect();
    cases.extend(handler.answer.cases);
    program.push(Choice { cases, otherwise: handler.answer.otherwise });
    program
}
