//! The addresses of Creative Commons licences and of the statements of RightsStatements.org.

use super::{after, is_in, without_scheme};
use crate::model::{Item, Key, Value};

/// Each statement's code and label, and whether Europeana accepts it.
pub const STATEMENTS: [(&str, &str, bool); 12] = [
    ("InC", "In Copyright", true),
    ("InC-EDU", "In Copyright - Educational Use Permitted", true),
    ("InC-NC", "In Copyright - Non-Commercial Use Permitted", false),
    ("InC-OW-EU", "In Copyright - EU Orphan Work", true),
    ("InC-RUU", "In Copyright - Rights-holder(s) Unlocatable or Unidentifiable", false),
    ("NoC-CR", "No Copyright - Contractual Restrictions", false),
    ("NoC-NC", "No Copyright - Non-Commercial Use Only", true),
    ("NoC-OKLR", "No Copyright - Other Known Legal Restrictions", true),
    ("NoC-US", "No Copyright - United States", false),
    ("CNE", "Copyright Not Evaluated", true),
    ("UND", "Copyright Undetermined", false),
    ("NKC", "No Known Copyright", false),
];

pub const LICENCES: [&str; 6] = ["by", "by-sa", "by-nd", "by-nc", "by-nc-sa", "by-nc-nd"];

/// Each version of the licences, with the national ports of it that Europeana accepts.
const VERSIONS: [(&str, &str); 6] = [
    ("4.0", ""),
    (
        "3.0",
        "at au br ch cl cn cr cz de ec ee eg es fr gr gt hk hr ie igo it lu nl no nz ph pl pr pt \
         ro rs sg th tw ug us ve vn za",
    ),
    (
        "2.5",
        "ar au bg br ca ch cn co dk es hr hu il in it mk mt mx my nl pe pl pt scotland se si tw za",
    ),
    ("2.1", "au es jp"),
    ("2.0", "at au be br ca cl de es fr hr it jp kr nl pl tw uk"),
    ("1.0", "fi il nl"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// In the one spelling that aggregators compare with: `http`, no `www`, a final slash.
    pub uri: String,
    pub in_europeana: bool,
}

impl Statement {
    /// From an address, also as it is copied from a browser, with `/page/` or `deed.en` in it.
    pub fn named(text: &str) -> Option<Self> {
        let address = without_scheme(text);
        let parts = |site| {
            let path = after(address, site).filter(|path| !path.contains(char::is_whitespace))?;
            let parts = path.split(['?', '#']).next()?.split('/').filter(|part| !part.is_empty());
            Some(parts.filter(|part| !part.starts_with("deed") && !part.starts_with("legalcode")))
        };
        if let Some(mut parts) = parts("rightsstatements.org/") {
            let (_, code, version) = (parts.next()?, parts.next()?, parts.next()?);
            let (code, _, in_europeana) =
                STATEMENTS.into_iter().find(|row| row.0.eq_ignore_ascii_case(code))?;
            let uri = ["http://rightsstatements.org/vocab/", code, "/1.0/"].concat();
            return (version == "1.0" && parts.next().is_none())
                .then_some(Self { uri, in_europeana });
        }
        let mut parts = parts("creativecommons.org/")?;
        let (family, code, version) = (parts.next()?, parts.next()?, parts.next()?);
        let port = parts.next();
        parts.next().is_none().then(|| Self::creative_commons(family, code, version, port))?
    }

    pub(super) fn creative_commons(
        family: &str,
        code: &str,
        version: &str,
        port: Option<&str>,
    ) -> Option<Self> {
        let code = code.to_ascii_lowercase();
        let in_europeana = match (family, &*code, version, port) {
            ("publicdomain", "zero" | "mark", "1.0", None) => true,
            ("licenses", _, "4.0", Some(_)) | ("licenses", _, "2.1", None) => return None,
            ("licenses", code, ..) if LICENCES.contains(&code) => {
                let (_, ports) = VERSIONS.iter().find(|(known, _)| *known == version)?;
                port.is_none_or(|port| is_in(ports, port))
            }
            _ => return None,
        };
        let mut uri =
            ["http://creativecommons.org/", family, "/", &code, "/", version, "/"].concat();
        if let Some(port) = port {
            port.bytes().all(|byte| byte.is_ascii_lowercase()).then(|| uri.extend([port, "/"]))?;
        }
        Some(Self { uri, in_europeana })
    }

    /// The statements to choose from for a new item. The licences are those of the latest version.
    pub fn usual() -> impl Iterator<Item = Self> {
        let statements = STATEMENTS
            .map(|(code, ..)| Self::named(&format!("rightsstatements.org/vocab/{code}/1.0")));
        let public_domain =
            ["mark", "zero"].map(|code| Self::creative_commons("publicdomain", code, "1.0", None));
        let licences = LICENCES.map(|code| Self::creative_commons("licenses", code, "4.0", None));
        statements.into_iter().chain(public_domain).chain(licences).flatten()
    }

    /// Every statement among the item's rights, with the value that names it.
    pub fn all(item: &Item) -> impl Iterator<Item = (&Value, Self)> {
        item.under(Key::Rights).filter_map(|value| Some((value, Self::named(&value.text)?)))
    }

    /// What people call it, such as "In Copyright" or "CC BY-SA 4.0".
    pub fn label(&self) -> String {
        let mut parts = self.uri.split('/').skip(4);
        let code = parts.next().unwrap_or_default();
        match (code, STATEMENTS.iter().find(|row| row.0 == code)) {
            (_, Some((_, label, _))) => (*label).to_owned(),
            ("zero", _) => "CC0 1.0".to_owned(),
            ("mark", _) => "Public Domain Mark 1.0".to_owned(),
            _ => {
                let mut label = ["CC ", code].concat();
                label.extend(parts.filter(|part| !part.is_empty()).flat_map(|part| [" ", part]));
                label.make_ascii_uppercase();
                label
            }
        }
    }
}
