//! nginx, with stock modules: maps take the query apart, and includes do the rest.

mod slots;

use std::fmt::Write;

use minijinja::context;

use super::setup::{Setup, template};
use super::ssi::{self, Ssi, push_var};
use super::{Adapter, Advice, Hosting};
use crate::base::error::Result;
use crate::endpoint::{Part, Program, Test, Var, parts};

/// nginx's includes have no "less than", so stamps are compared with this pattern. It is matched
/// against the stamps joined by `_`, followed by `x0123456789`. It looks for two neighbouring
/// stamps, skips the digits that they share, and takes the next digit of each. It matches if the
/// second stamp's digit comes before the first's in `0123456789`.
const OUT_OF_ORDER: &str = r"(?:^|_)(\d*)(\d)\d*+_\1(\d)[^x]*+x\d*?\3\d*?\2";

const DIALECT: Ssi = Ssi { folder: "${oai_folder}", fan_out: 12, prepare, test, keep_group };

pub(super) const ADAPTER: Adapter = Adapter {
    slots: |setup, prefix| Some(Box::new(slots::Table::new(setup.publication, prefix, setup.sink))),
    ..Adapter::new(ADVICE, &DIALECT, install)
};

const ADVICE: Advice = Advice {
    after_build: Some("Include the two files of hosting/ in nginx's configuration, and reload it."),
    install: "include hosting/nginx-http.conf in nginx's http block and hosting/nginx-server.conf \
              in the site's server block, and reload nginx",
    includes_off: "keep `ssi on` and `ssi_types` as hosting/nginx-server.conf has them",
    ..Advice::USUAL
};

fn install(setup: &Setup) -> Result<Hosting> {
    slots::put_entry(setup)?;
    let mut redirects = String::new();
    for each in &setup.redirects.all {
        let pattern = each.from.pattern(&setup.settings.site);
        _ = write!(redirects, "\n        rewrite \"^{pattern}\" {}? permanent;", each.to);
    }
    let sizes = slots::sizes();
    let http =
        setup.fill_with(template!("nginx-http.conf"), context! { sizes => sizes.clone() })?;
    let server = setup.fill_with(template!("nginx-server.conf"), context! { sizes, redirects })?;
    Ok(vec![("nginx-http.conf", http), ("nginx-server.conf", server)])
}

/// The stamp, if the test asks whether one is in the window.
fn stamp_in_window(test: &Test) -> Option<&Part> {
    let Test::Ascending(parts) = test else { return None };
    matches!(parts[..], [Part::Var(Var::Low), Part::Text(_), Part::Var(Var::High)])
        .then(|| &parts[1])
}

/// Sets `$oai_cut`, the pattern that tests each of a page's stamps against the window. nginx
/// compiles it again for every test, and a page may have hundreds of stamps. If the first and the
/// last are in the window then all are, and a trivial pattern that never matches is enough.
fn prepare(program: &Program, out: &mut String) {
    let tests = program.iter().flat_map(|choice| &choice.cases);
    let mut stamps = tests.filter_map(|(test, _)| stamp_in_window(test));
    let Some(first) = stamps.next() else { return };
    let last = stamps.next_back().unwrap_or(first);
    *out += r#"<!--#if expr=""#;
    test(&Test::Ascending(parts![Var::Low, first.clone(), last.clone(), Var::High]), out);
    let set = |pattern| format!(r#"<!--#set var="oai_cut" value="{pattern}" -->"#);
    _ = write!(out, r#"" -->{}<!--#else -->{}<!--#endif -->"#, set("^x"), set(OUT_OF_ORDER));
}

fn keep_group(_: &Test, number: u8, out: &mut String) {
    _ = write!(out, r#"<!--#set var="oai_group{number}" value="${number}" -->"#);
}

fn test(test: &Test, out: &mut String) {
    match test {
        Test::Equals(var, text) => compare(*var, " = ", text, out),
        Test::Differs(var, text) => compare(*var, " != ", text, out),
        Test::Matches(var, pattern) => match_pattern(*var, " = ", &ssi::pcre(pattern), out),
        Test::Fails(var, pattern) => match_pattern(*var, " != ", &ssi::pcre(pattern), out),
        Test::Before { var, bound, shared } => {
            match_pattern(*var, " != ", &not_before(bound, *shared), out)
        }
        Test::Ascending(parts) => {
            for (index, part) in parts.iter().enumerate() {
                *out += if index == 0 { "" } else { "_" };
                ssi::push_part(part, out);
            }
            let pattern = if stamp_in_window(test).is_some() { "$oai_cut" } else { OUT_OF_ORDER };
            out.extend(["x0123456789 != /", pattern, "/"]);
        }
    }
}

fn compare(var: Var, operator: &str, text: &str, out: &mut String) {
    if text.bytes().all(ssi::is_literal) && !text.starts_with('/') {
        push_var(var, out);
        out.extend([operator, text]);
    } else {
        let mut pattern = String::from("^");
        text.bytes().for_each(|byte| push_byte(byte, &mut pattern));
        match_pattern(var, operator, &(pattern + r"\z"), out);
    }
}

fn match_pattern(var: Var, operator: &str, pattern: &str, out: &mut String) {
    push_var(var, out);
    out.extend([operator, "/", pattern, "/"]);
}

/// A pattern for any text that does not sort before `bound`. At each byte, an equal one goes on to
/// the next, and a greater one matches at once. The first `shared` bytes are skipped.
fn not_before(bound: &[u8], shared: usize) -> String {
    let mut pattern = format!("^.{{{shared}}}");
    for &byte in &bound[shared..] {
        // UTF-8 has no byte 0xFF, so `byte + 1` cannot overflow.
        pattern += "(?:";
        push_byte(byte, &mut pattern);
        pattern += "|[";
        push_byte(byte + 1, &mut pattern);
        pattern += r"-\xff](*ACCEPT))";
    }
    pattern
}

fn push_byte(byte: u8, pattern: &mut String) {
    if byte.is_ascii_alphanumeric() {
        pattern.push(char::from(byte));
    } else {
        _ = write!(pattern, r"\x{byte:02x}");
    }
}
