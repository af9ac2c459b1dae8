//! Language codes of ISO 639.

use icu_locale_core::LanguageIdentifier;
use isolang::Language;

use super::is_in;

/// Where library catalogues (ISO 639-2/B) differ from ISO 639-3, which `isolang` has.
const BIBLIOGRAPHIC: [(&str, Language); 20] = [
    ("alb", Language::Sqi),
    ("arm", Language::Hye),
    ("baq", Language::Eus),
    ("bur", Language::Mya),
    ("chi", Language::Zho),
    ("cze", Language::Ces),
    ("dut", Language::Nld),
    ("fre", Language::Fra),
    ("geo", Language::Kat),
    ("ger", Language::Deu),
    ("gre", Language::Ell),
    ("ice", Language::Isl),
    ("mac", Language::Mkd),
    ("mao", Language::Mri),
    ("may", Language::Msa),
    ("per", Language::Fas),
    ("rum", Language::Ron),
    ("slo", Language::Slk),
    ("tib", Language::Bod),
    ("wel", Language::Cym),
];

/// The codes of ISO 639-2 for groups of languages, which `isolang` lacks.
const COLLECTIVE: &str = "\
    afa alg apa art ath aus bad bai bat ber bih bnt btk cai cau cel cmc cpe cpf cpp crp cus day \
    dra fiu gem him ijo inc ine ira iro kar khi kro map mkh mno mun myn nah nai nic nub oto paa \
    phi pra roa sai sal sem sgn sio sit sla smi son ssa tai tup tut wak wen ypk znd";

/// The language of a code such as `de`, `deu`, `ger`, `de-AT` or `de_AT`.
pub fn of_code(text: &str) -> Option<Language> {
    let code = text.split(['-', '_']).next()?;
    // A capitalised word is a language's name and not a code. `Ga` is a language of Ghana, whereas
    // `ga` is the code for Irish.
    let is_code = code.bytes().all(|byte| byte.is_ascii_lowercase())
        || code.bytes().all(|byte| byte.is_ascii_uppercase());
    if !is_code || (code != text && !is_tag(text)) {
        return None;
    }
    let code = code.to_ascii_lowercase();
    let in_catalogues = || BIBLIOGRAPHIC.iter().find(|(known, _)| *known == code).map(|row| row.1);
    Language::from_639_1(&code).or_else(|| Language::from_639_3(&code)).or_else(in_catalogues)
}

/// Whether a script, a region or a variant follows the code. Any word has the form of a script or
/// a variant, as in `no-text` and `not-known`, so those must also look as real ones do.
fn is_tag(text: &str) -> bool {
    let Ok(tag) = text.replace('_', "-").parse::<LanguageIdentifier>() else { return false };
    match (tag.script, tag.region) {
        (_, Some(_)) => true,
        (Some(script), _) => {
            let script = script.as_str();
            text.contains(script) || ["Latn", "Cyrl", "Arab", "Hans", "Hant"].contains(&script)
        }
        _ => text.contains(|c: char| c.is_ascii_digit()),
    }
}

/// Whether the text is a code for a group of languages, such as `sla`, or one for local use.
pub fn is_only_in_639_2(text: &str) -> bool {
    matches!(text.as_bytes(), [b'q', b'a'..=b't', b'a'..=b'z'])
        || (text.len() == 3 && is_in(COLLECTIVE, text))
}

/// The code of ISO 639-2/B, for the languages that are sure to have one.
pub fn bibliographic_code(language: Language) -> Option<&'static str> {
    names(language).short_code.filter(|_| language != Language::Hbs)?;
    let differing = BIBLIOGRAPHIC.iter().find(|(_, known)| *known == language);
    Some(differing.map_or(names(language).code, |(code, _)| code))
}

/// The code by which library catalogues know the language of any code, if they are sure to.
pub fn catalogue_code(text: &str) -> Option<&str> {
    match of_code(text) {
        Some(language) if matches!(text, "mul" | "und" | "zxx") => Some(names(language).code),
        Some(language) => bibliographic_code(language),
        None => is_only_in_639_2(text).then_some(text),
    }
}

pub struct Names {
    /// ISO 639-1.
    pub short_code: Option<&'static str>,
    /// ISO 639-3.
    pub code: &'static str,
    pub english: &'static str,
    pub own: Option<&'static str>,
}

/// Call these methods of `isolang` only through this function. Each place into which they are
/// inlined gets its own copy of the table of languages, which makes the program slower to start.
#[inline(never)]
pub fn names(language: Language) -> Names {
    Names {
        short_code: language.to_639_1(),
        code: language.to_639_3(),
        english: language.to_name(),
        own: language.to_autonym(),
    }
}
