//! Apache on shared hosting: `.htaccess` files, includes, and a few lines of PHP for POST.

use std::fmt::Write;

use minijinja::context;

use super::setup::{Setup, template};
use super::ssi::{self, Ssi};
use super::{Adapter, Advice, Hosting, Sign, Symptom, htaccess};
use crate::base::error::Result;
use crate::endpoint::{Part, Test, Var};

/// Apache follows at most ten nested includes. Routers with this many cases keep the tree shallow
/// enough for a million items.
const FAN_OUT: usize = 128;
/// Apache writes this if it cannot follow the root's first directives. Later errors, such as a
/// missing file, give Apache's usual message, so `verify` can tell the two apart.
const NOT_UNDERSTOOD: &str = "[This server does not understand the includes that oaigen wrote.]";

const FILES: [(&str, &str); 2] = [
    ("oaigen/.htaccess", template!("apache-includes.conf")),
    ("oaigen/start/post.php", template!("apache-post.php")),
];

pub(super) const ADAPTER: Adapter = Adapter {
    prologue,
    answers_only_in_site: true,
    check: htaccess::scripts,
    ..Adapter::new(ADVICE, &DIALECT, install)
};

const DIALECT: Ssi = Ssi { folder: "../", fan_out: FAN_OUT, prepare: |_, _| {}, test, keep_group };

const CANNOT_WORK: &str = "This server's includes cannot follow the endpoint's files.";
const SWITCH: &str =
    "set `host: php` in oaigen.yaml, which needs no includes; then build and upload";

const ADVICE: Advice = Advice {
    install: "upload the .htaccess files of public/, which many programs hide; if the host ignores \
              them (AllowOverride, mod_rewrite), set `host: php` in oaigen.yaml",
    post_refused: "switch PHP on for the site: Apache cannot read a POST without it",
    includes_off: "set `host: php` in oaigen.yaml, or ask the host to switch on mod_include and to \
                   allow `Options +IncludesNOEXEC`",
    symptoms: &[
        Symptom { sign: Sign::Text(NOT_UNDERSTOOD), cause: CANNOT_WORK, remedy: SWITCH },
        Symptom { sign: Sign::Server("LiteSpeed"), cause: CANNOT_WORK, remedy: SWITCH },
        Symptom {
            sign: Sign::Status(500),
            cause: "Apache refuses the rules in .htaccess.",
            remedy: "set `host: php` in oaigen.yaml and let the upload delete oaigen/.htaccess, or \
                     ask the host to allow the line that its error log names (AllowOverride)",
        },
    ],
    ..Advice::USUAL
};

fn install(setup: &Setup) -> Result<Hosting> {
    htaccess::write(setup, &setup.fill(template!("apache-endpoint.conf"))?)?;
    for (path, template) in FILES {
        setup.sink.put(path, setup.fill(template)?.as_bytes())?;
    }
    Ok(Vec::new())
}

fn prologue(setup: &Setup) -> Result<String> {
    setup.fill_with(template!("apache-decode.shtml"), context! { not_understood => NOT_UNDERSTOOD })
}

/// Outside an expression, Apache offers only `$0`, the whole of the last match. So the group is
/// matched once more against `(.*)`, which makes it the whole match.
fn keep_group(matched: &Test, number: u8, out: &mut String) {
    *out += r#"<!--#if expr=""#;
    test(matched, out);
    _ = write!(
        out,
        r#" && ${number} =~ /(.*)/" --><!--#set var="oai_group{number}" value="$0" --><!--#endif -->"#
    );
}

fn test(test: &Test, out: &mut String) {
    let mut compare = |var: &Var, operator: &str, text: &[u8]| {
        push_var(*var, out);
        *out += operator;
        push_string(text, out);
    };
    match test {
        Test::Equals(var, text) => compare(var, " == ", text.as_bytes()),
        Test::Differs(var, text) => compare(var, " != ", text.as_bytes()),
        Test::Before { var, bound, .. } => compare(var, " < ", bound),
        Test::Matches(var, pattern) | Test::Fails(var, pattern) => {
            push_var(*var, out);
            let operator = if matches!(test, Test::Matches(..)) { " =~ /" } else { " !~ /" };
            out.extend([operator, &ssi::pcre(pattern), "/"]);
        }
        Test::Ascending(parts) => {
            for (index, pair) in parts.windows(2).enumerate() {
                *out += if index == 0 { "" } else { " && " };
                push_part(&pair[0], out);
                *out += " <= ";
                push_part(&pair[1], out);
            }
        }
    }
}

fn push_var(var: Var, out: &mut String) {
    out.extend(["v('oai_", var.name(), "')"]);
}

fn push_part(part: &Part, out: &mut String) {
    match part {
        Part::Text(text) => push_string(text.as_bytes(), out),
        Part::Var(var) => push_var(*var, out),
        Part::Group(number) => _ = write!(out, "${number}"),
    }
}

fn push_string(text: &[u8], out: &mut String) {
    out.push('\'');
    // A digit straight after an escape would be read as part of it.
    let mut after_escape = false;
    for &byte in text {
        after_escape = !ssi::is_literal(byte) || (after_escape && byte.is_ascii_digit());
        if after_escape {
            _ = write!(out, "\\{byte:03o}");
        } else {
            out.push(char::from(byte));
        }
    }
    out.push('\'');
}
