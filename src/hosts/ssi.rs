//! Programs as server-side includes. nginx and Apache differ only in their tests and paths.

use std::fmt::{Display, Write};

use super::Dialect;
use crate::endpoint::{Part, Program, Step, Test, Var};

pub struct Ssi {
    /// What goes before a file's name in an include.
    pub folder: &'static str,
    pub fan_out: usize,
    /// Appends any directives that must run before the program's tests.
    pub prepare: fn(&Program, &mut String),
    /// Appends the value of `expr`, which may hold no `"`.
    pub test: fn(&Test, &mut String),
    /// Appends the directives that save a group of the pattern just matched, as `oai_group<N>`.
    pub keep_group: fn(&Test, u8, &mut String),
}

/// Adapts a pattern to PCRE, in which `$` would also match before a final line break.
pub fn pcre(pattern: &str) -> String {
    pattern.replace('$', r"\z")
}

pub fn push_var(var: Var, out: &mut String) {
    out.extend(["${oai_", var.name(), "}"]);
}

pub fn push_part(part: &Part, out: &mut String) {
    match part {
        Part::Text(text) => out.push_str(&text.replace('"', "\\\"")),
        Part::Var(var) => push_var(*var, out),
        Part::Group(number) => _ = write!(out, "${{oai_group{number}}}"),
    }
}

/// Whether the byte needs no escaping in the strings of either nginx or Apache.
pub fn is_literal(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.:/".contains(&byte)
}

impl Dialect for Ssi {
    fn extension(&self) -> &'static str {
        "shtml"
    }

    fn fan_out(&self) -> usize {
        self.fan_out
    }

    fn serialize(&self, program: &Program, out: &mut Vec<u8>) {
        let mut text = String::new();
        (self.prepare)(program, &mut text);
        for choice in program {
            for (index, (test, steps)) in choice.cases.iter().enumerate() {
                text += if index == 0 { "<!--#if expr=\"" } else { "<!--#elif expr=\"" };
                (self.test)(test, &mut text);
                text += "\" -->";
                groups_used(steps).for_each(|number| (self.keep_group)(test, number, &mut text));
                self.steps(steps, &mut text, out);
            }
            if !choice.cases.is_empty() && !choice.otherwise.is_empty() {
                text += "<!--#else -->";
            }
            self.steps(&choice.otherwise, &mut text, out);
            if !choice.cases.is_empty() {
                text += "<!--#endif -->";
            }
        }
        out.extend_from_slice(text.as_bytes());
    }
}

fn groups_used(steps: &[Step]) -> impl Iterator<Item = u8> {
    let parts =
        steps.iter().flat_map(|step| if let Step::Set(_, parts) = step { &parts[..] } else { &[] });
    parts.filter_map(|part| if let Part::Group(number) = part { Some(*number) } else { None })
}

impl Ssi {
    /// Directives are collected in `text`. It is moved to `out` before any XML is written there.
    fn steps(&self, steps: &[Step], text: &mut String, out: &mut Vec<u8>) {
        for step in steps {
            match step {
                Step::Write(xml) => {
                    out.extend_from_slice(text.as_bytes());
                    text.clear();
                    out.extend_from_slice(xml.as_bytes());
                }
                Step::Echo(var) => {
                    text.extend(["<!--#echo encoding=\"none\" var=\"oai_", var.name(), "\" -->"])
                }
                Step::EchoEscaped(var) => {
                    text.extend(["<!--#echo encoding=\"entity\" var=\"oai_", var.name(), "\" -->"])
                }
                Step::Set(var, parts) => {
                    text.extend(["<!--#set var=\"oai_", var.name(), "\" value=\""]);
                    parts.iter().for_each(|part| push_part(part, text));
                    *text += "\" -->";
                }
                Step::GoTo(name) => self.include(name, text),
                Step::FallBack => {
                    self.include(format_args!("${{oai_{}}}", Var::Fallback.name()), text)
                }
            }
        }
    }

    fn include(&self, name: impl Display, text: &mut String) {
        _ = write!(text, r#"<!--#include virtual="{}{name}.shtml" -->"#, self.folder);
    }
}
