//! Finds the rights address or the level of access that words or a misspelt address stand for.

use super::{Suggestion, has_same_letters, misspelling_of};
use crate::base::diagnostic::{closest, did_you_mean};
use crate::base::yaml::same_key;
use crate::model::terms::access::LEVELS;
use crate::model::terms::licences::Licence;
use crate::model::terms::rights::{STATEMENTS, Statement};

pub fn access(text: &str) -> Option<Suggestion> {
    let names = LEVELS.iter().flat_map(|level| [level.label, level.word()]);
    Some(Suggestion::hint(did_you_mean(misspelling_of(text, names)?)))
}

pub fn rights(text: &str) -> Option<Suggestion> {
    if let Some(statement) = rejoined(text) {
        return Some(Suggestion::write(&statement.uri));
    }
    Some(Suggestion::hint(match (Statement::named(text), statement_within(text)) {
        (Some(statement), _) if statement.in_europeana => return None,
        (Some(statement), _) => format!("Europeana does not take \"{}\"", statement.label()),
        (_, Some(statement)) => format!("give {} as a value of its own", statement.uri),
        _ => did_you_mean(&meant_by(text)?.uri),
    }))
}

fn meant_by(text: &str) -> Option<Statement> {
    let text = Some(text).filter(|text| text.len() <= 200)?;
    Licence::granted_by(text)
        .or_else(|| Statement::named(&public_domain(text).or_else(|| statement(text))?))
}

/// Suggests adding the address, if the text is exactly the name of a statement or licence, such as
/// "In Copyright" or "CC BY-NC 4.0".
pub fn address_of_name(text: &str) -> Option<Suggestion> {
    let name = text.trim_end_matches('.');
    let mut labels = STATEMENTS.iter().map(|(_, label, _)| label);
    let may_be_one = name.starts_with("CC") || labels.any(|label| same_key(name, label));
    let uri =
        may_be_one.then(|| meant_by(name))?.filter(|meant| same_key(name, &meant.label()))?.uri;
    Some(Suggestion::replace(format!("add {uri}"), vec![text.to_owned(), uri]))
}

/// The statement that the text names, if it is an address that white space has cut in two.
pub fn rejoined(text: &str) -> Option<Statement> {
    if !text.starts_with("http")
        || !text.contains(char::is_whitespace)
        || statement_within(text).is_some()
    {
        return None;
    }
    let whole: String = text.split_whitespace().collect();
    // A licence's address may end in a country's code, as in `by/3.0/de`. A word that merely
    // follows the address would look like one, so only versions that Europeana lists are accepted.
    Statement::named(&whole)
        .filter(|statement| statement.in_europeana || !whole.contains("/licenses/"))
}

/// A rights address inside a sentence.
pub fn statement_within(text: &str) -> Option<Statement> {
    let words = text.split([' ', '\n', '(', ')', '<', '>', '"', '|', ';', ',']);
    words.map(|word| word.trim_end_matches('.')).find_map(Statement::named)
}

fn public_domain(text: &str) -> Option<String> {
    let lower = text.to_lowercase();
    (lower.trim_end_matches('.') == "public domain" || lower.contains("/publicdomain/mark"))
        .then(|| "creativecommons.org/publicdomain/mark/1.0".to_owned())
}

/// The address at RightsStatements.org that is meant by a statement's name, or by a mistyped
/// address.
fn statement(text: &str) -> Option<String> {
    let code = if text.contains("statement") && text.contains('/') {
        let mut parts = text.rsplit('/').filter(|part| part.starts_with(char::is_alphabetic));
        // Only swapped letters count as a typo, because NoC-UK does not mean NoC-US.
        let typed = parts.next()?;
        misspelling_of(typed, STATEMENTS.map(|(code, ..)| code))
            .filter(|code| has_same_letters(typed, code))?
    } else {
        // A label must be nearly exact: "No copyright" is close to "In Copyright".
        let is_near =
            |label: &&str| strsim::levenshtein(&label.to_lowercase(), &text.to_lowercase()) <= 1;
        let labels = STATEMENTS
            .iter()
            .map(|row| row.1)
            .filter(|label| label.len().abs_diff(text.len()) <= 1);
        let label = closest(text, labels.filter(is_near))?;
        STATEMENTS.iter().find(|row| row.1 == label)?.0
    };
    Some(format!("rightsstatements.org/vocab/{code}/1.0"))
}
