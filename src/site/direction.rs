//! Which way an item's pages turn.

use super::card;
use crate::media::DigitalObject;
use crate::model::Key;

/// The codes and English names of languages that are written from the right.
const LANGUAGES: &str = "\
    ar ara arb arabic arc aramaic ckb dv div dhivehi fa fas per prs persian farsi he heb hbo \
    hebrew jpr jrb ks kas kashmiri nqo ota ottoman ps pus pashto sam sd snd sindhi syc syr syriac \
    ug uig uyghur ur urd urdu yi yid yiddish";
/// The scripts that are, as in the tag `az-Arab`.
const SCRIPTS: &str = "adlm arab aran hebr mand nkoo rohg samr syrc thaa";

/// `rtl` or `ltr`, by the item's first language or else that of its title. `None` if it has neither.
pub fn of(item: &DigitalObject) -> Option<&'static str> {
    let stated = item.first(Key::Language).map(|value| value.text.as_str());
    let language =
        stated.or_else(|| Some(card::title(item)?.lang())).filter(|it| !it.is_empty())?;
    Some(if is_written_from_the_right(language) { "rtl" } else { "ltr" })
}

fn is_written_from_the_right(language: &str) -> bool {
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    // A vocabulary's address ends with the code.
    let tag = language.rsplit_once('/').filter(|_| language.contains("://"));
    let mut parts = tag.map_or(language, |(_, code)| code).split(['-', '_', ' ', ',', ';', '/']);
    let code = parts.next().unwrap_or_default();
    match parts.next().filter(|script| script.len() == 4 && code.len() <= 3) {
        Some(script) => is_in(SCRIPTS, script),
        None => is_in(LANGUAGES, code),
    }
}

#[cfg(test)]
mod tests {
    use super::is_written_from_the_right;

    #[test]
    fn a_language_is_known_by_its_code_name_address_or_script() {
        let address = "http://id.loc.gov/vocabulary/iso639-2/heb";
        for language in ["ar", "ARA", "fa-IR", "Arabic", "Ottoman Turkish", "az-Arab", address] {
            assert!(is_written_from_the_right(language), "{language}");
        }
        for language in ["en", "ar-Latn", "es-AR", "Armenian", "az"] {
            assert!(!is_written_from_the_right(language), "{language}");
        }
    }
}
