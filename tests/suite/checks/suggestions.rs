//! What `check` offers in place of a value that breaks a rule.

use super::{finding, fit_archive};
use crate::formats::complete_but;

/// Each typed value of `key` breaks the rule, and its suggestion starts as given.
fn suggests(aggregator: &str, rule: &str, key: &str, cases: &[(&str, &str)]) {
    let archive = fit_archive();
    for (index, (typed, _)) in cases.iter().enumerate() {
        archive
            .write(&format!("items/{index:02}.yaml"), complete_but(&format!("{key}: {typed:?}")));
    }
    let places = finding(&archive, aggregator, rule)["places"].clone();
    for (index, (typed, expected)) in cases.iter().enumerate() {
        // A long value is quoted in part.
        assert!(typed.starts_with(places[index]["value"].as_str().unwrap().trim_end_matches('…')));
        let suggestion = places[index]["suggestion"].as_str().unwrap_or("nothing");
        assert!(suggestion.starts_with(expected), "{typed}: {suggestion}");
    }
}

#[test]
fn dates() {
    let cases = [
        ("25-10-1923", "write 1923-10-25"),
        ("01/10/1923", "write 1923-10-01 or 1923-01-10, whichever"),
        ("March 3, 1914", "write 1914-03-03"),
        ("Mar. 1914", "write 1914-03"),
        ("1914/3/8", "write 1914-03-08"),
        ("ca. 1914", "write 1914~"),
        ("1935-36", "write 1935/1936"),
        ("1920-21", "this is a season in ISO 8601; if years are meant, write 1920/1921"),
        ("1900s", "write 190X or 19XX, whichever"),
        ("before 1914", "nothing"),
        ("[1914]", "nothing"),
        ("1914 or 1916", "nothing"),
        ("1914-1918", "write 1914/1918"),
        ("1920s", "write 192X"),
        ("3/4/56", "nothing"),
        ("n.d.", "nothing"),
    ];
    suggests("base", "date-form", "date", &cases);
    let not_one_date = ["1935-36", "1914/..", "1919-04-23~/1919-04-25~", "c. 1910", "191X"];
    suggests("openaire", "date", "date", &not_one_date.map(|typed| (typed, "nothing")));
}

#[test]
fn languages() {
    let cases = [
        ("Spanish", "write spa"),
        ("Deutsch", "write deu"),
        ("en_US", "write eng"),
        ("eng; fre", "write [eng, fra]"),
        ("Englsh", "did you mean `eng`? It stands for English"),
        ("other", "nothing"),
        ("Castellano", "write spa"),
        ("Germanic", "nothing"),
        ("non-linguistic", "nothing"),
    ];
    suggests("base", "language-code", "language", &cases);
}

#[test]
fn media_types() {
    let cases = [
        ("image/jpg", "write image/jpeg"),
        ("PDF", "write application/pdf"),
        ("Image/TIFF", "write image/tiff"),
        ("audio/mp3", "write audio/mpeg"),
        ("application/pfd", "write application/pdf"),
        ("application/pdf https://e.org/a.pdf", "nothing"),
    ];
    suggests("dpla", "media-type", "format", &cases);
}

#[test]
fn rights() {
    let cases = [
        ("CC BY-NC-SA 3.0", "did you mean `http://creativecommons.org/licenses/by-nc-sa/3.0/`?"),
        (
            "https://creativecommons.org/license/by/",
            "did you mean `http://creativecommons.org/licenses/by/4.0/`?",
        ),
        ("Public domain", "did you mean `http://creativecommons.org/publicdomain/mark/1.0/`?"),
        ("In copyright", "did you mean `http://rightsstatements.org/vocab/InC/1.0/`?"),
        (
            "http://rightsstatement.org/vocab/InC-EUD/",
            "did you mean `http://rightsstatements.org/vocab/InC-EDU/",
        ),
        (
            "See http://rightsstatements.org/vocab/CNE/1.0/.",
            "give http://rightsstatements.org/vocab/CNE/1.0/ as",
        ),
        (
            "http://rightsstatements.org/vocab/NKC/1.0/",
            "Europeana does not take \"No Known Copyright\"",
        ),
        ("No copyright", "nothing"),
        ("http://rightsstatements.org/vocab/NoC-UK/1.0/", "nothing"),
    ];
    suggests("europeana", "edm-rights", "license", &cases);
    let named = [
        ("Copyright Undetermined", "add http://rightsstatements.org/vocab/UND/1.0/"),
        ("CC BY-NC 4.0", "add http://creativecommons.org/licenses/by-nc/4.0/"),
    ];
    suggests("dpla", "rights-in-words", "license", &named);
    let broken = [(
        "https://creativecommons.org/p ublicdomain/mark/1.0/",
        "write http://creativecommons.org/publicdomain/mark/1.0/",
    )];
    suggests("dpla", "rights-uri", "license", &broken);
    suggests("primo", "rights-uri-broken", "license", &broken);
}

#[test]
fn types_and_access() {
    suggests(
        "dpla",
        "dcmi-type",
        "type",
        &[("Photograph", "add Image"), ("Imgae", "did you mean `Image`?"), ("Print", "nothing")],
    );
    suggests(
        "openaire",
        "resource-type",
        "type",
        &[("Articel", "did you mean `article`?"), ("Print", "nothing"), ("Boot", "nothing")],
    );
    suggests("openaire", "access-rights", "accessRights", &[("opne", "did you mean `open`?")]);
}

#[test]
fn a_licence_is_suggested_with_all_its_conditions_or_not_at_all() {
    let named = [
        (
            "Licensed by the Society under Creative Commons Attribution-NonCommercial-NoDerivatives 4.0",
            "licenses/by-nc-nd/4.0",
        ),
        ("Creative Commons Attribution 4.0 International", "licenses/by/4.0"),
        (
            "Creative Commons Attribution-Share Alike 3.0 Unported (CC BY-SA 3.0)",
            "licenses/by-sa/3.0",
        ),
        ("CC BY-NonCommercial 4.0", "licenses/by-nc/4.0"),
        ("CC BY-NC, 2.0", "licenses/by-nc/2.0"),
        ("CC-BY-NC-ND.", "licenses/by-nc-nd/4.0"),
        ("CC BY-NC-SA 3.0.", "licenses/by-nc-sa/3.0"),
        ("CC BY-NC 3.0 DE", "licenses/by-nc/3.0/de"),
        ("CC0 1.0 Universal", "publicdomain/zero/1.0"),
    ];
    let named = named.map(|(typed, path)| {
        (typed, format!("did you mean `http://creativecommons.org/{path}/`?"))
    });
    let unclear = [
        "Photo by J. Doe, Wikimedia Commons",
        "CC BY-NoComercial 4.0",
        "CC BY 3.0 Germany",
        "CC BY 5.0",
        "CC BY-SA-ND 4.0",
        "CC BY 4.0, for teaching only",
        "CC BY 4.0 / CC BY-NC 4.0",
        "Not under CC BY 4.0",
        "Metadata CC0, images reserved",
        "Creative Commons",
    ];
    let named = named.iter().map(|(typed, meant)| (*typed, meant.as_str()));
    let cases: Vec<_> = named.chain(unclear.map(|typed| (typed, "nothing"))).collect();
    suggests("europeana", "edm-rights", "license", &cases);
}
