//! Removes the codes that other systems write around a name, a term or an address.

use std::borrow::Cow;

use crate::base::diagnostic::Refusal;
use crate::model::Key;

/// MARC's codes for donor, depositor, former owner, owner, lender and seller.
const PRIVATE_ROLES: [&str; 6] = ["dnr", "dpt", "fmo", "own", "len", "sll"];
/// The numbers that DSpace writes after an authority's key, to say how sure the match is.
const CONFIDENCES: [&str; 8] = ["-1", "0", "100", "200", "300", "400", "500", "600"];

/// What a system adds to its terms.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Terms {
    #[default]
    Plain,
    Authorities,
    Vocabularies,
    /// Omeka Classic gives an item's address in its API, in place of the item's page.
    ApiAddresses,
}

/// The address of the item's page.
pub fn page(address: &str, terms: Terms) -> Cow<'_, str> {
    match address.rsplit_once("/api/items/").filter(|_| terms == Terms::ApiAddresses) {
        Some((site, number)) => format!("{site}/items/show/{number}").into(),
        None => address.into(),
    }
}

/// The name or address in Tainacan's `file:a.jpg` and `url:https://…`. It writes `empty:` for none.
pub fn file(text: &str) -> &str {
    match text.split_once(':') {
        Some(("file" | "url", rest)) if !rest.starts_with("//") => rest.trim_start(),
        Some(("empty" | "", "")) => "",
        _ => text,
    }
}

/// The value without the system's codes, or the reason why it is left out.
pub fn bare(text: &str, key: Key, terms: Terms) -> Result<&str, Refusal> {
    use Key::{Contributor, Coverage, Creator, Format, Language, Publisher, Subject, Type};
    let is_term = matches!(
        key.element(),
        Some(Creator | Contributor | Publisher | Subject | Coverage | Type | Format | Language)
    );
    let term = match text.strip_prefix("relators:").and_then(|rest| rest.split_once(':')) {
        Some((role, _)) if PRIVATE_ROLES.contains(&role) => {
            let remedy = "to publish such a name, give it another role";
            return Err(Refusal::new("left out the name of a donor or an owner", remedy));
        }
        Some((_, name)) => name,
        None if is_term && terms == Terms::Vocabularies => text,
        None => return Ok(without_authority(text, is_term && terms == Terms::Authorities)),
    };
    if !term.is_empty() && term.bytes().all(|byte| byte.is_ascii_digit()) {
        let cause = format!("left out `{term}`, which is Drupal's number for a term");
        let remedy =
            "export the spreadsheet with `export_csv_term_mode: name`, or type the terms in";
        return Err(Refusal::new(cause, remedy));
    }
    Ok(without_vocabulary(without_vocabulary(term)))
}

/// The term in `geo_location:Idaho`.
fn without_vocabulary(text: &str) -> &str {
    let is_vocabulary = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
            && !["urn", "info", "doi", "ark", "hdl", "mailto"].contains(&name)
    };
    match text.split_once(':') {
        Some((name, term)) if is_vocabulary(name) && !term.starts_with([' ', '/', ':']) => term,
        _ => text,
    }
}

/// The term in `Bridges::sh85016829::600`, or, if `may_lack_confidence`, in `Bridges::sh85016829`.
fn without_authority(text: &str, may_lack_confidence: bool) -> &str {
    let Some((term, rest)) = text.split_once("::") else { return text };
    let is_authority = match rest.rsplit_once("::") {
        Some((_, confidence)) if CONFIDENCES.contains(&confidence) => true,
        _ => {
            may_lack_confidence
                && !rest.contains(' ')
                && rest.contains(|c: char| c.is_ascii_digit())
        }
    };
    if is_authority { term.trim_end() } else { text }
}
