//! Parses the values of settings.

use std::time::Duration;

use url::Url;

use super::Sort;
use crate::base::diagnostic::{Refusal, choose};
use crate::base::named::Named;
use crate::base::xml::XmlText;
use crate::model::Key;

const MOST_PAGE_SIZE: usize = 10_000;
const MOST_DELAY: Duration = Duration::from_secs(366 * 24 * 60 * 60);

/// An absolute http or https address.
pub fn web_address(text: &str) -> Result<Url, Refusal> {
    let parsed = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    // The parser forgives line breaks and missing slashes, but the text is published as typed.
    parsed.filter(|_| text.contains("://") && !text.contains(char::is_control)).ok_or_else(|| {
        Refusal::new(
            format!("`{text}` is not a web address"),
            "write it whole, starting with https://",
        )
    })
}

/// An address whose path can stand in a host's rules as it is.
pub fn base_url(text: &str) -> Result<Url, Refusal> {
    let url = web_address(text)?;
    let is_plain =
        |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "/-_.~".contains(c));
    let host_is_plain = url.domain().is_none_or(is_plain);
    let has_extras =
        url.query().is_some() || url.fragment().is_some() || url.authority().contains('@');
    if has_extras || !host_is_plain || !is_plain(url.path()) || url.path().contains("//") {
        let remedy = "use only unaccented letters, digits and - _ . ~ / in it, with no ? or # part";
        return Err(Refusal::new(
            format!("`{text}` cannot be the address of a repository"),
            remedy,
        ));
    }
    Ok(url)
}

pub fn site(text: &str) -> Result<Url, Refusal> {
    base_url(&format!("{}/", text.trim_end_matches('/')))
}

pub fn email(text: &str) -> Result<XmlText, Refusal> {
    let is_domain =
        |domain: &str| domain.contains('.') && domain.split('.').all(|part| !part.is_empty());
    let whole =
        text.split_once('@').is_some_and(|(user, domain)| !user.is_empty() && is_domain(domain));
    if whole && !text.contains(|c: char| c.is_whitespace() || ",;<>".contains(c)) {
        return XmlText::new(text);
    }
    let remedy = "write one like archive@example.org, or several in square brackets with commas";
    Err(Refusal::new(format!("`{text}` is not an email address"), remedy))
}

/// A domain name as the oai-identifier scheme has it: each part starts with a letter.
pub fn repository_id(text: &str) -> Result<String, Refusal> {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphabetic())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    if text.contains('.') && text.len() <= 253 && text.split('.').all(is_part) {
        return Ok(text.to_owned());
    }
    let remedy =
        "write a domain name such as archive.example.org, each part starting with a letter";
    Err(Refusal::new(format!("`{text}` cannot be a repository_id"), remedy))
}

pub fn page_size(text: &str) -> Result<usize, Refusal> {
    text.parse().ok().filter(|size| (1..=MOST_PAGE_SIZE).contains(size)).ok_or_else(|| {
        let remedy =
            format!("write a whole number from 1 to {MOST_PAGE_SIZE}; aggregators like 200 to 500");
        Refusal::new(format!("`{text}` is not a page size"), remedy)
    })
}

pub fn delay(text: &str) -> Result<Duration, Refusal> {
    let parsed = humantime::parse_duration(&text.to_lowercase()).ok();
    parsed.filter(|delay| *delay <= MOST_DELAY).ok_or_else(|| {
        let remedy = "write a number with its unit, such as 30m, 2h or 3 days, up to a year";
        Refusal::new(format!("`{text}` is not a delay"), remedy)
    })
}

pub fn sort(text: &str) -> Result<Sort, Refusal> {
    Sort::named(text, "an order")
}

pub fn switch(text: &str) -> Result<bool, Refusal> {
    let words = [
        ("true", true),
        ("false", false),
        ("yes", true),
        ("no", false),
        ("on", true),
        ("off", false),
    ];
    choose(text, "true or false", &words)
}

/// The elements in which DPLA's hubs look for a thumbnail.
pub const THUMBNAIL_ELEMENTS: [Key; 5] =
    [Key::HasFormat, Key::Identifier, Key::Relation, Key::Source, Key::Description];

pub fn thumbnail_element(text: &str) -> Result<Key, Refusal> {
    let name = Key::from_name(text).map_or(text, |key| key.name());
    choose(name, "an element for the thumbnail", &THUMBNAIL_ELEMENTS.map(|key| (key.name(), key)))
}

/// A path in `static/`, typed with or without that folder.
pub fn static_path(text: &str) -> Result<String, Refusal> {
    if text.contains("://") {
        let cause = "the catalogue loads nothing from other sites";
        return Err(Refusal::new(cause, "put the file in static/, and give its name"));
    }
    let path = text.replace('\\', "/");
    let path = path.trim_start_matches("./").trim_start_matches('/');
    Ok(path.strip_prefix("static/").unwrap_or(path).to_owned())
}

pub fn colour(text: &str) -> Result<[u8; 3], Refusal> {
    match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
        Ok([red, green, blue, u8::MAX]) => Ok([red, green, blue]),
        _ => Err(Refusal::new(
            format!("`{text}` is not a solid colour"),
            "write a name such as teal, or a code in quotes, such as \"#2a6f4e\"",
        )),
    }
}
