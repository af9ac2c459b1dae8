//! Creative Commons licences as people name them, such as "CC BY-NC 4.0".
//!
//! A name that is only half understood is not read at all, as that would drop a condition.

use super::is_in;
use super::rights::{LICENCES, Statement};

const STARTS: [&str; 4] = ["creative commons", "creativecommons", "creativecommon", "cc"];

/// Each part of a licence's code, in the order of the code, with its spellings.
const TERMS: [(&str, &[&str]); 5] = [
    ("by", &["by", "attribution"]),
    ("nc", &["nc", "noncommercial", "non commercial"]),
    ("sa", &["sa", "sharealike", "share alike"]),
    (
        "nd",
        &["nd", "noderivatives", "noderivs", "no derivatives", "no derivs", "no derivative works"],
    ),
    ("zero", &["zero", "0"]),
];

/// Words that may stand in a licence's name or address without changing which licence it is.
const FILLERS: &str = "org com http https www license licence licenses licences version public \
    publicdomain domain dedication international unported generic universal deed legalcode";

/// Words that, before a name, may deny the licence or limit it to a part.
const DOUBTS: &str = "not no non never except excluding unless only reserved formerly previously \
    commercial noncommercial metadata";

#[derive(Debug)]
pub struct Licence {
    /// Such as `by-nc`, or `zero` for CC0.
    code: String,
    version: Option<String>,
    /// The country for whose law the licence was adapted, such as `de`.
    port: Option<String>,
}

/// The licences that a text names.
struct Reading {
    licences: Vec<Licence>,
    /// Whether something follows a name that is no part of it, and may be a condition.
    has_more: bool,
}

impl Licence {
    /// The one licence that the text grants. Without a version, it is the latest.
    pub fn granted_by(text: &str) -> Option<Statement> {
        let Reading { licences, has_more } = read(text);
        let fullest =
            licences.iter().max_by_key(|one| (one.port.is_some(), one.version.is_some()))?;
        let statement = fullest.statement()?;
        (!has_more && licences.iter().all(|one| one.is(&statement))).then_some(statement)
    }

    /// Whether the text names licences, and none that can hold beside the statement.
    pub fn contradicts(text: &str, statement: &Statement) -> bool {
        let has = |part| statement.uri.contains(part);
        let clashes = |licence: &Self| match &*licence.code {
            _ if has("/licenses/") => !licence.is(statement),
            "zero" => has("/InC"),
            _ => has("/publicdomain/") || has("/NoC"),
        };
        let licences = read(text).licences;
        !licences.is_empty() && licences.iter().all(clashes)
    }

    /// Whether the statement has each part that the name gives.
    fn is(&self, statement: &Statement) -> bool {
        let given = [Some(&self.code), self.version.as_ref(), self.port.as_ref()];
        let mut pairs = given.into_iter().zip(statement.uri.split('/').skip(4));
        pairs.all(|(given, part)| given.is_none_or(|given| given == part))
    }

    fn statement(&self) -> Option<Statement> {
        let (family, latest) =
            if self.code == "zero" { ("publicdomain", "1.0") } else { ("licenses", "4.0") };
        let version = self.version.as_deref().unwrap_or(latest);
        Statement::creative_commons(family, &self.code, version, self.port.as_deref())
    }
}

fn read(text: &str) -> Reading {
    let lower = text.to_lowercase();
    let mut words = Vec::new();
    for word in
        lower.split(|c: char| !c.is_alphanumeric() && c != '.').map(|word| word.trim_matches('.'))
    {
        match word {
            "cc0" => words.extend(["cc", "0"]),
            "ccby" => words.extend(["cc", "by"]),
            _ if version(word).is_some() => words.push(word),
            _ => words.extend(word.split('.').filter(|part| !part.is_empty())),
        }
    }
    let mut reading = Reading { licences: Vec::new(), has_more: false };
    let (mut rest, mut has_started) = (&words[..], false);
    while let Some((word, after)) = rest.split_first() {
        if take(&mut rest, &STARTS) {
            has_started = true;
            reading.licences.extend(name(&mut rest, &mut reading.has_more));
            continue;
        }
        if !has_started && is_in(DOUBTS, word) {
            break;
        }
        reading.has_more |= has_started;
        rest = after;
    }
    reading
}

/// Reads the words after "CC" as a licence's name. Sets `has_more` if they start like a name but do
/// not make a known one.
fn name(rest: &mut &[&str], has_more: &mut bool) -> Option<Licence> {
    let mut has = [false; TERMS.len()];
    skip_fillers(rest);
    while let Some(at) = TERMS.iter().position(|(_, spellings)| take(rest, spellings)) {
        has[at] = true;
        skip_fillers(rest);
    }
    let terms: Vec<_> =
        TERMS.iter().zip(has).filter(|(_, has)| *has).map(|(row, _)| row.0).collect();
    let version = rest.first().and_then(|word| version(word)).map(str::to_owned);
    let mut licence = Licence { code: terms.join("-"), version, port: None };
    if licence.version.is_some() {
        *rest = &rest[1..];
        licence.port = rest.first().map(|word| (*word).to_owned());
        // Only the ports that Europeana lists can be told from any other word.
        if licence.port.is_some() && licence.statement().is_some_and(|known| known.in_europeana) {
            *rest = &rest[1..];
        } else {
            licence.port = None;
        }
        skip_fillers(rest);
    }
    let is_whole = licence.version.is_some() || rest.is_empty() || take(&mut &**rest, &STARTS);
    let is_known = licence.code == "zero" || LICENCES.contains(&&*licence.code);
    *has_more |= !is_known && (!terms.is_empty() || licence.version.is_some());
    (is_known && is_whole).then_some(licence)
}

/// `4.0`, also from `v4.0`.
fn version(word: &str) -> Option<&str> {
    let number = word.strip_prefix('v').unwrap_or(word);
    matches!(number.as_bytes(), [b'0'..=b'9', b'.', b'0'..=b'9']).then_some(number)
}

/// Takes one of the phrases off the start of `rest`, if one stands there.
fn take(rest: &mut &[&str], phrases: &[&str]) -> bool {
    let length = phrases.iter().find_map(|phrase| {
        let length = phrase.split(' ').count();
        phrase.split(' ').eq(rest.iter().take(length).copied()).then_some(length)
    });
    *rest = &rest[length.unwrap_or(0)..];
    length.is_some()
}

fn skip_fillers(rest: &mut &[&str]) {
    *rest = &rest[rest.iter().take_while(|word| is_in(FILLERS, word)).count()..];
}
