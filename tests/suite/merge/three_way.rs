//! The comparison of one field, without files or sheets.

use oaigen::exchange::merge::history::Checksums;
use oaigen::exchange::merge::three_way::Disagreement::{BothChanged, HeldBySheet, WentBack};
use oaigen::exchange::merge::three_way::ThreeWay;
use oaigen::exchange::merge::three_way::Verdict::{self, Agree, Conflict, Leave, Take};
use oaigen::exchange::merge::{Field, Target, plain};
use oaigen::model::{Key, Value};

fn values(key: Key, text: &str) -> Vec<Value> {
    Vec::from_iter(plain(key, text).filter(|_| !text.is_empty()))
}

/// The checksums of a field that has had these texts, the oldest first.
fn states(key: Key, texts: &[&str]) -> Checksums<'static> {
    let mut sums = Checksums::default();
    for (index, text) in texts.iter().enumerate() {
        sums.note(key.name(), Field::plain(key).checksum(&values(key, text)), index == 0);
    }
    sums
}

fn verdict(key: Key, said: &[&str], now: &str, own: &str, more: ThreeWay) -> Verdict {
    let (offered, own) = (values(key, now), values(key, own));
    let three_way = ThreeWay { offered: &offered, own: Some(&own), ..more };
    three_way.compare(&Target::new(Field::plain(key)), &states(key, said)).0
}

#[test]
fn a_field_follows_the_source_only_where_the_item_has_not_changed() {
    // What the source has said, what it says now, and what the item says.
    let cases: [(Key, &[&str], &str, &str, Verdict); 15] = [
        (Key::Title, &["a"], "a", "a", Leave),
        (Key::Title, &["a"], "a", "edited", Leave),
        (Key::Title, &["a"], "a", "", Leave),
        (Key::Title, &["a"], "b", "a", Take),
        (Key::Title, &["a"], "", "a", Take),
        (Key::Title, &[], "a", "", Take),
        (Key::Title, &["a"], "b", "b", Agree),
        (Key::Title, &["a"], "b", "edited", Conflict(BothChanged)),
        (Key::Title, &["a"], "b", "", Conflict(BothChanged)),
        (Key::Title, &[], "a", "typed", Conflict(BothChanged)),
        (Key::Title, &["a", "b"], "a", "b", Conflict(WentBack)),
        (Key::Status, &[""], "draft", "published", Take),
        (Key::Status, &[""], "draft", "withdrawn", Leave),
        (Key::Status, &["draft"], "", "draft", Take),
        (Key::Status, &["", "draft"], "", "draft", Conflict(WentBack)),
    ];
    for (key, said, now, own, wanted) in cases {
        let found = verdict(key, said, now, own, ThreeWay::default());
        assert_eq!(found, wanted, "{said:?}, then {now:?}, against {own:?}");
    }
}

#[test]
fn what_a_fix_or_a_harvest_wrote_is_no_edit() {
    let fixed = || ThreeWay { fixed: states(Key::Date, &["1920s", "192X"]), ..ThreeWay::default() };
    assert_eq!(verdict(Key::Date, &["1920s"], "1924", "192X", fixed()), Take);
    assert_eq!(verdict(Key::Date, &["1920s"], "1924", "1925", fixed()), Conflict(BothChanged));
    // The keeper had typed the value that was fixed.
    assert_eq!(verdict(Key::Date, &["1930"], "1924", "192X", fixed()), Conflict(BothChanged));
    let joined = ThreeWay { harvested: states(Key::Title, &["a"]), ..ThreeWay::default() };
    assert_eq!(verdict(Key::Title, &[], "b", "a", joined), Take);
}

#[test]
fn nothing_stops_a_takedown_and_no_export_lifts_a_sheets_hold() {
    let takedown = ThreeWay { is_takedown: true, ..ThreeWay::default() };
    assert_eq!(verdict(Key::Title, &["a"], "", "edited", takedown), Leave);
    let export = ThreeWay { sheet: Some(states(Key::Status, &["draft"])), ..ThreeWay::default() };
    assert_eq!(verdict(Key::Status, &["draft"], "", "draft", export), Conflict(HeldBySheet));
}
