//! Programs as JSON, which the JavaScript worker and the PHP file follow.
//!
//! A file is a line of JSON, then the text that its `write` steps point into, so that a request
//! parses only the steps and copies the records as bytes.

use serde_json::{Value, json};

use super::setup::{Setup, template};
use super::{Dialect, RULES_VERSION};
use crate::base::error::Result;
use crate::endpoint::{Part, Program, Step, Test, Var};

/// The text of the JavaScript worker. `start` is the template of one host's entry point.
pub fn worker(setup: &Setup, start: &str) -> Result<String> {
    let filled = setup.fill(&[template!("worker-rules.js.jinja"), "\n", start].concat())?;
    Ok(format!("{}\n{filled}\n", template!("worker.js")))
}

pub struct Json {
    pub fan_out: usize,
}

/// A worker needs an HTTP request for each file that it reads, so it gets few, large routers.
pub const FOR_WORKERS: Json = Json { fan_out: 64 };

impl Dialect for Json {
    /// Hosts compress `.txt` files. Cloudflare also caches neither them nor their 404s, so a worker
    /// never sees an outdated one.
    fn extension(&self) -> &'static str {
        "txt"
    }

    fn fan_out(&self) -> usize {
        self.fan_out
    }

    fn serialize(&self, program: &Program, out: &mut Vec<u8>) {
        let mut texts = Texts::default();
        let mut choices = Vec::new();
        for choice in program {
            let cases: Vec<_> = choice
                .cases
                .iter()
                .map(|(when, then)| Value::from_iter([test(when), texts.steps(then)]))
                .collect();
            choices.push(Value::from_iter([cases.into(), texts.steps(&choice.otherwise)]));
        }
        let head =
            Value::from_iter([RULES_VERSION.into(), texts.length.into(), Value::from(choices)]);
        _ = serde_json::to_writer(&mut *out, &head);
        out.push(b'\n');
        texts.all.iter().for_each(|text| out.extend_from_slice(text.as_bytes()));
    }
}

#[derive(Default)]
struct Texts<'a> {
    all: Vec<&'a str>,
    length: usize,
}

impl<'a> Texts<'a> {
    fn steps(&mut self, steps: &'a [Step]) -> Value {
        let neighbours = steps.chunk_by(|a, b| matches!((a, b), (Step::Write(_), Step::Write(_))));
        let serialize = |group: &'a [Step]| match &group[0] {
            Step::Write(_) => {
                let start = self.length;
                for step in group {
                    if let Step::Write(text) = step {
                        self.all.push(text);
                        self.length += text.len();
                    }
                }
                json!(["write", start, self.length])
            }
            Step::Echo(var) => json!(["echo", var.name()]),
            Step::EchoEscaped(var) => json!(["escape", var.name()]),
            Step::Set(var, value) => {
                Value::from_iter(["set".into(), var.name().into(), parts(value)])
            }
            Step::GoTo(name) => json!(["go", name.to_string()]),
            Step::FallBack => json!(["go", [Var::Fallback.name()]]),
        };
        neighbours.map(serialize).collect()
    }
}

/// Turns each byte into one character. The worker holds its text in the same way, so that it sorts
/// text by bytes as Rust does.
fn bytewise(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

fn test(test: &Test) -> Value {
    match test {
        Test::Equals(var, text) => json!(["is", var.name(), bytewise(text.as_bytes())]),
        Test::Differs(var, text) => json!(["not", var.name(), bytewise(text.as_bytes())]),
        Test::Matches(var, pattern) => json!(["matches", var.name(), pattern]),
        Test::Fails(var, pattern) => json!(["fails", var.name(), pattern]),
        Test::Before { var, bound, .. } => json!(["before", var.name(), bytewise(bound)]),
        Test::Ascending(stamps) => Value::from_iter(["ascending".into(), parts(stamps)]),
    }
}

fn parts(parts: &[Part]) -> Value {
    let serialize = |part: &Part| match part {
        Part::Text(text) => json!(text),
        Part::Var(var) => json!([var.name()]),
        Part::Group(number) => json!(number),
    };
    parts.iter().map(serialize).collect()
}
