//! The envelope of a response, and the protocol's errors.

use strum::{IntoStaticStr, VariantArray};

use super::{Choice, FileName, Part, Program, Step, Store, Var, parts};
use crate::base::error::Result;
use crate::base::xml::Xml;
use crate::model::oai::Prefix;
use crate::model::oai::arguments::{Argument, Verb};

pub const START: &str = concat!(
    r#"<?xml version="1.0" encoding="UTF-8"?>"#,
    r#"<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/""#,
    r#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#,
    r#" xsi:schemaLocation="http://www.openarchives.org/OAI/2.0/"#,
    r#" http://www.openarchives.org/OAI/2.0/OAI-PMH.xsd">"#,
);
pub const END: &str = "</OAI-PMH>\n";

/// The value of [`Var::Envelope`].
pub fn envelope() -> Vec<Part> {
    parts![START, "<responseDate>", Var::Now, "</responseDate><request"]
}

/// The value of [`Var::Head`] for a legal GetRecord.
pub fn record_head(prefix: &Prefix) -> Vec<Part> {
    let (verb, key) = (Verb::GetRecord.name(), Argument::MetadataPrefix.name());
    [envelope(), parts![format!(r#" verb="{verb}" {key}="{prefix}""#)]].concat()
}

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum ErrorCode {
    BadVerb,
    BadArgument,
    BadResumptionToken,
    CannotDisseminateFormat,
    IdDoesNotExist,
    NoRecordsMatch,
    NoSetHierarchy,
}

impl ErrorCode {
    fn message(self) -> &'static str {
        match self {
            Self::BadVerb => "The verb is missing, repeated, or not one of the protocol's six.",
            Self::BadArgument => {
                "An argument is missing, repeated, empty, malformed, or not one that this verb takes."
            }
            Self::BadResumptionToken => "This repository did not issue that token for this verb.",
            Self::CannotDisseminateFormat => {
                "That format is not offered for this item or repository."
            }
            Self::IdDoesNotExist => "This repository has no item with that identifier.",
            Self::NoRecordsMatch => "No record matches these arguments.",
            Self::NoSetHierarchy => "This repository has no sets.",
        }
    }
}

/// Stores the programs that write whole responses.
pub struct Responses<'a> {
    pub store: &'a dyn Store,
    /// The rest of the `<request>` element, after its attributes.
    pub request_end: String,
    error_files: Vec<FileName>,
}

impl<'a> Responses<'a> {
    pub fn new(store: &'a dyn Store, base_url: &str) -> Result<Self> {
        let mut request_end = Xml::default();
        request_end.raw(">").text(base_url).close("request");
        let mut responses =
            Self { store, request_end: request_end.into_string(), error_files: Vec::new() };
        for code in ErrorCode::VARIANTS {
            let program = vec![Choice::always(responses.error_steps(*code, false))];
            responses.error_files.push(store.store(program)?);
        }
        Ok(responses)
    }

    /// As [`Self::refuse`], but the response repeats the identifier, and the steps write it
    /// themselves.
    pub fn refuse_item(&self, code: ErrorCode) -> Vec<Step> {
        self.error_steps(code, true)
    }

    fn error_steps(&self, code: ErrorCode, has_identifier: bool) -> Vec<Step> {
        let (name, message): (&str, _) = (code.into(), code.message());
        let error = format!(r#"<error code="{name}">{message}</error>"#);
        // The protocol forbids these two errors to repeat the request's arguments.
        if matches!(code, ErrorCode::BadVerb | ErrorCode::BadArgument) {
            vec![Step::Echo(Var::Envelope), self.ending(&error)]
        } else {
            self.echoing(&error, has_identifier)
        }
    }

    pub fn refuse(&self, code: ErrorCode) -> Vec<Step> {
        vec![Step::GoTo(self.error_files[code as usize])]
    }

    /// The steps that answer `verb` with content that is the same for every request.
    pub fn answer(&self, verb: Verb, content: &Xml) -> Result<Vec<Step>> {
        self.go_to(vec![Choice::always(self.echoing(&wrapped(verb, content), false))])
    }

    /// As [`Self::answer`], but the response repeats the identifier, and the steps write it
    /// themselves.
    pub fn answer_for_item(&self, verb: Verb, content: &Xml) -> Vec<Step> {
        self.echoing(&wrapped(verb, content), true)
    }

    pub fn go_to(&self, program: Program) -> Result<Vec<Step>> {
        Ok(vec![Step::GoTo(self.store.store(program)?)])
    }

    fn echoing(&self, body: &str, has_identifier: bool) -> Vec<Step> {
        let mut steps = vec![Step::Echo(Var::Head)];
        if has_identifier {
            let value = Step::EchoEscaped(Var::Given(Argument::Identifier));
            steps.extend([Step::write(r#" identifier=""#), value, Step::write("\"")]);
        }
        steps.push(self.ending(body));
        steps
    }

    fn ending(&self, body: &str) -> Step {
        Step::write(format!("{}{body}{END}", self.request_end))
    }
}

fn wrapped(verb: Verb, content: &Xml) -> String {
    format!("<{0}>{1}</{0}>", verb.name(), content.as_str())
}
