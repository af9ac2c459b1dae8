//! Dates, in EDTF and as people type them.

use oaigen::model::Date;
use oaigen::model::date::{DateError, DayOrder, exact_day};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn date(text: &str) -> Date {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error:?}"))
}

#[test]
fn edtf_is_read_as_it_is() {
    for (text, first, last) in [
        ("1914", "1914-01-01", "1914-12-31"),
        ("1911-12", "1911-12-01", "1911-12-31"),
        ("1904-02~", "1904-02-01", "1904-02-29"),
        ("191X", "1910-01-01", "1919-12-31"),
        ("1985-XX-03", "1985-01-03", "1985-12-03"),
        ("1950-22", "1950-01-01", "1950-12-31"),
        ("1919-04-23~/1919-04-25~", "1919-04-23", "1919-04-25"),
        ("1914/..", "1914-01-01", ""),
        ("/1914", "", "1914-12-31"),
        ("-0043", "-0043-01-01", "-0043-12-31"),
        ("Y-17000", "-17000-01-01", "-17000-12-31"),
        ("[1667,1670..1672]", "1667-01-01", "1672-12-31"),
        ("[1760-12..]", "1760-12-01", ""),
        ("2004-?06-11", "2004-06-11", "2004-06-11"),
    ] {
        let date = date(text);
        let shown =
            |day: Option<chrono::NaiveDate>| day.map(|day| day.to_string()).unwrap_or_default();
        assert_eq!(
            [date.edtf(), &shown(date.first_day()), &shown(date.last_day())],
            [text, first, last]
        );
    }
}

#[test]
fn typed_dates_keep_their_meaning() {
    let lossless = [
        ("c. 1910", "1910~"),
        ("Circa 1910?", "1910%"),
        ("1910 (?)", "1910?"),
        ("1935-36", "1935/1936"),
        ("1935–1936", "1935/1936"),
        ("1999-00", "1999/2000"),
        ("1920s", "192X"),
        ("1920's", "192X"),
        ("19--", "19XX"),
        ("1920s-1930s", "192X/193X"),
        ("March 3, 1914", "1914-03-03"),
        ("3rd Mar. 1914", "1914-03-03"),
        ("3 de marzo de 1914", "1914-03-03"),
        ("25/12/1914", "1914-12-25"),
        ("12/25/1914", "1914-12-25"),
        ("1914/3/4", "1914-03-04"),
        ("May 1914", "1914-05"),
        ("1914-05-00", "1914-05"),
        ("March 3-5, 1914", "1914-03-03/1914-03-05"),
        ("3-5 March 1914", "1914-03-03/1914-03-05"),
        ("March to May 1914", "1914-03/1914-05"),
        ("1914-03-03 - 1914-04-01", "1914-03-03/1914-04-01"),
        ("ca. 1910-1915", "1910~/1915"),
        ("44 B.C.", "-0043"),
        ("500-400 BCE", "-0499/-0399"),
        ("AD 79", "0079"),
    ];
    let lossy = [
        ("[1910]", "1910"),
        ("c1910", "1910~"),
        ("early 1920s", "192X"),
        ("19th century", "18XX"),
        ("before 1910", "../1910"),
        ("1914-", "1914/.."),
        ("between 1910 and 1915", "1910/1915"),
        ("2004-02-03T10:00:00Z", "2004-02-03"),
        ("Summer 1950", "1950-22"),
    ];
    for (cases, is_lossless) in [(&lossless[..], true), (&lossy[..], false)] {
        for (text, edtf) in cases {
            assert_eq!(
                (date(text).edtf(), date(text).is_lossless()),
                (*edtf, is_lossless),
                "{text}"
            );
        }
    }
}

#[test]
fn nothing_is_guessed() {
    for (text, one, other) in [
        ("3/4/1914", "1914-04-03", "1914-03-04"),
        ("1900s", "190X", "19XX"),
        ("1905/06", "1905-06", "1905/1906"),
        ("1920-21", "1920-21", "1920/1921"),
    ] {
        let Err(DateError::Ambiguous(readings)) = text.parse::<Date>() else { panic!("{text}") };
        assert_eq!([readings[0].edtf(), readings[1].edtf()], [one, other]);
    }
    assert_eq!(Date::covering("3/4/1914").unwrap().years(), Some(1914..=1914));
    assert_eq!(Date::parse_in("3/4/1914", DayOrder::MonthFirst).unwrap().edtf(), "1914-03-04");
    assert_eq!("2-Mar-14".parse::<Date>(), Err(DateError::NoCentury));
    assert_eq!("1914-02-30".parse::<Date>(), Err(DateError::NoSuchDay));
    for text in
        ["", "n.d.", "1914, 1916", "1918/1914", "1936-35", "1910 or 1912", "Box 1914", "45322"]
    {
        assert_eq!(text.parse::<Date>(), Err(DateError::NotUnderstood), "{text}");
    }
    for text in ["May 1914", "1914-05-03?", "3/4/1914", "[1914-05-03]", "1914-05-03/1914-05-04"] {
        assert_eq!(exact_day(text), None, "{text}");
    }
}

#[test]
fn what_a_text_likely_means_serves_to_browse() {
    for (text, meant) in [
        ("1900s", "190X"),
        ("Early 1900's", "190X"),
        ("1890s-1900s", "189X/190X"),
        ("1928 circa", "1928"),
        ("May 1928 (ca.)", "1928-05"),
        ("1918, 1942", "1918 1942"),
        ("1918, 1920-1922, and 1942, circa", "1918 1920/1922 1942"),
        ("March 3, 1914; 1900s", "1914-03-03 190X"),
        ("1910 or 1912", "1910 1912"),
        ("{1918, 1940..1942}", "1918 1940/1942"),
        ("3/4/1914", "1914"),
        ("Box 12, 1914", ""),
        (", circa", ""),
    ] {
        let dates = Vec::from_iter(Date::likely(text).iter().map(Date::to_string));
        assert_eq!(dates.join(" "), meant, "{text}");
    }
}

#[test]
fn seasons_are_in_order_within_their_year() {
    let texts = [
        "1990",
        "Spring 1990",
        "Spring 1990 - Fall 1990",
        "1990-04-21",
        "1990-22~",
        "Fall 1990",
        "Winter 1990",
        "1991-01",
    ];
    assert!(texts.map(|text| date(text).sort_key()).is_sorted_by(|a, b| a < b));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(2000) })]

    #[test]
    fn what_may_replace_a_date_reads_back_the_same(
        text in r"(c\. |\[|-|é)?(19[0-9X][05X]|May|[0-3]?[0-9])([-/ .](19[0-9]{2}|May|[0-3]?[0-9]|BC)){0,3}[?~s\]é]?"
    ) {
        if let Ok(read) = text.parse::<Date>() && read.is_lossless() {
            prop_assert_eq!(read.edtf().parse(), Ok(read.clone()));
        }
    }
}
