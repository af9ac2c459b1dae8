//! Follows the endpoint's programs in memory, as a host does from files.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use percent_encoding::percent_decode;
use regex::bytes::{Regex, RegexBuilder};

use super::{FileName, Part, Program, Records, Step, Store, Test, Var};
use crate::base::error::Result;
use crate::base::mutex;
use crate::ledger::Publication;
use crate::model::oai::Datestamp;
use crate::model::oai::arguments::Argument;

pub struct Interpreter {
    root: Program,
    programs: HashMap<String, Program>,
    patterns: Mutex<HashMap<String, Regex>>,
}

#[derive(Default)]
struct Memory(Mutex<HashMap<String, Program>>);

impl Store for Memory {
    fn fan_out(&self) -> usize {
        16
    }

    fn store(&self, program: Program) -> Result<FileName> {
        let mut programs = mutex::lock(&self.0);
        let name = FileName::of(&programs.len().to_le_bytes());
        programs.insert(name.to_string(), program);
        Ok(name)
    }
}

impl Interpreter {
    pub fn of(publication: &Publication) -> Result<Self> {
        Self::with(publication, |_| Ok(()))
    }

    /// See [`super::plan`] for `on_records`.
    pub fn with(
        publication: &Publication,
        on_records: impl Fn(&Records) -> Result<()>,
    ) -> Result<Self> {
        let memory = Memory::default();
        let root = super::plan(publication, &memory, on_records)?;
        let programs = memory.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Self { root, programs, patterns: Mutex::default() })
    }

    /// The response to a raw query.
    pub fn answer(&self, query: &[u8], now: Datestamp) -> Vec<u8> {
        let mut run =
            Run { endpoint: self, vars: HashMap::new(), groups: Vec::new(), out: Vec::new() };
        run.vars.extend([(Var::Query, query.to_vec()), (Var::Now, now.to_string().into_bytes())]);
        for argument in Argument::ALL {
            let mut pairs = query.split(|byte| *byte == b'&');
            let raw = pairs
                .find_map(|pair| pair.strip_prefix(argument.name().as_bytes())?.strip_prefix(b"="));
            run.vars
                .insert(Var::Given(argument), percent_decode(raw.unwrap_or_default()).collect());
        }
        run.follow(&self.root);
        run.out
    }

    fn groups(&self, pattern: &str, text: &[u8]) -> Option<Vec<Vec<u8>>> {
        let mut patterns = mutex::lock(&self.patterns);
        let compile = || {
            RegexBuilder::new(pattern)
                .unicode(false)
                .build()
                .expect("the plan's patterns are valid")
        };
        let found = patterns.entry(pattern.to_owned()).or_insert_with(compile).captures(text)?;
        Some(
            found
                .iter()
                .map(|group| group.map_or(Vec::new(), |group| group.as_bytes().to_vec()))
                .collect(),
        )
    }
}

struct Run<'a> {
    endpoint: &'a Interpreter,
    vars: HashMap<Var, Vec<u8>>,
    groups: Vec<Vec<u8>>,
    out: Vec<u8>,
}

impl Run<'_> {
    fn follow(&mut self, program: &Program) {
        for choice in program {
            let case = choice.cases.iter().find(|(test, _)| self.passes(test));
            case.map_or(&choice.otherwise, |(_, steps)| steps)
                .iter()
                .for_each(|step| self.take(step));
        }
    }

    fn var(&self, var: Var) -> &[u8] {
        self.vars.get(&var).map_or(&[], Vec::as_slice)
    }

    fn part<'p>(&'p self, part: &'p Part) -> &'p [u8] {
        match part {
            Part::Text(text) => text.as_bytes(),
            Part::Var(var) => self.var(*var),
            Part::Group(number) => &self.groups[usize::from(*number)],
        }
    }

    fn passes(&mut self, test: &Test) -> bool {
        match test {
            Test::Equals(var, text) => self.var(*var) == text.as_bytes(),
            Test::Differs(var, text) => self.var(*var) != text.as_bytes(),
            Test::Matches(var, pattern) => self
                .endpoint
                .groups(pattern, self.var(*var))
                .map(|groups| self.groups = groups)
                .is_some(),
            Test::Fails(var, pattern) => self.endpoint.groups(pattern, self.var(*var)).is_none(),
            Test::Before { var, bound, .. } => self.var(*var) < bound.as_slice(),
            Test::Ascending(parts) => parts.iter().map(|part| self.part(part)).is_sorted(),
        }
    }

    fn take(&mut self, step: &Step) {
        match step {
            Step::Write(text) => self.out.extend_from_slice(text.as_bytes()),
            Step::Echo(var) => self.out.extend(self.vars.get(var).into_iter().flatten()),
            Step::EchoEscaped(var) => {
                let text =
                    quick_xml::escape::escape(String::from_utf8_lossy(self.var(*var))).into_owned();
                self.out.extend(text.bytes());
            }
            Step::Set(var, parts) => {
                let value = parts.iter().flat_map(|part| self.part(part)).copied().collect();
                self.vars.insert(*var, value);
            }
            Step::GoTo(name) => self.follow(&self.endpoint.programs[&name.to_string()]),
            Step::FallBack => {
                let name = String::from_utf8_lossy(self.var(Var::Fallback));
                self.follow(&self.endpoint.programs[&*name]);
            }
        }
    }
}
