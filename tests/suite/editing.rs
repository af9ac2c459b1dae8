//! Changing some keys of an item's text leaves all the rest as it was typed.

use oaigen::archive::edit::{self, Obstacle};
use oaigen::model::Key;

const ITEM: &str = "\
# Checked in May

date:   '1914'   # from the back
Title: Mill
creator: [{value: \"Alder, Ada\", orcid: 0000-0002-1825-0097}]

# Staff
private:
    Shelf:  A3
    # The donor's own number
    Phone: \"555\" # old
    visits:
      - {year: 2001}
status: draft
";

/// Gives `keys` the values that the item `new` has.
fn set(text: &str, keys: &[Key], new: &str) -> Result<String, Obstacle> {
    edit::set_keys(text, keys, &edit::read(new).unwrap().into_editable())
}

#[test]
fn only_the_lines_of_what_changes_are_written_in_any_form_of_file() {
    let subject = "subject:\n  - value: Molinos\n    lang: es\n";
    let changes = [
        (Key::Title, "title: 'Weir: a view'", "Title: Mill\n", "title: \"Weir: a view\"\n"),
        (Key::Status, "", "status: draft\n", ""),
        (Key::Date, "date: 1914", "", ""),
        (Key::Subject, subject, "0097}]\n", &format!("0097}}]\n{subject}")),
        (Key::Private, "private: {Phone: 555, Shelf: B1}", "Shelf:  A3", "Shelf: B1"),
        (Key::Private, "private: {Phone: 555}", "    Shelf:  A3\n", ""),
        (
            Key::Private,
            "private: {Shelf: A3, Phone: 555, Box: 2}",
            "2001}\n",
            "2001}\n    Box: 2\n",
        ),
    ];
    for (key, new, old_lines, new_lines) in changes {
        for (mark, line_end) in [("", "\n"), ("\u{feff}", "\r\n"), ("\u{feff}", "\n"), ("", "\r")] {
            let saved = |text: &str| format!("{mark}{}", text.replace('\n', line_end));
            let wanted = saved(&ITEM.replacen(old_lines, new_lines, 1));
            assert_eq!(set(&saved(ITEM), &[key], new), Ok(wanted));
        }
    }
}

#[test]
fn a_revised_list_keeps_its_layout_quotes_and_comments() {
    let block = "dc:Subject:\n  - 'Mills' # sure\n  - Weirs\n  - \"Floods\" # 1914\n";
    let brackets = "dc:Subject: ['Mills', Weirs, \"Floods\"] # sure\n";
    let cases = [
        (block, "[Mill, Weirs, Floods]", "'Mills'", "'Mill'"),
        (block, "[Mills, Floods]", "  - Weirs\n", ""),
        (block, "[Weirs, Floods]", "- 'Mills' ", ""),
        (block, "[Mills, Weirs, Floods, Ice]", "1914\n", "1914\n  - \"Ice\"\n"),
        (brackets, "[Mills, Floods]", "Weirs, ", ""),
        (brackets, "[Mills]", ", Weirs, \"Floods\"", ""),
        (brackets, "[Mills, Ice, Floods]", "Weirs", "Ice"),
        (brackets, "[]", "dc:Subject: ['Mills', Weirs, \"Floods\"] ", ""),
    ];
    for (text, subjects, old, new) in cases {
        let values = edit::read(&format!("subject: {subjects}")).unwrap().values;
        for line_end in ["\n", "\r\n"] {
            let saved = |text: &str| format!("title: A\n{text}").replace('\n', line_end);
            let revised = edit::revise(&saved(text), &[Key::Subject], &values);
            assert_eq!(revised, Ok(saved(&text.replacen(old, new, 1))));
        }
    }
}

#[test]
fn the_comments_of_a_changed_key_stay_above_it() {
    let edited =
        set(ITEM, &[Key::Private, Key::Date], "date: 1915\nprivate: {Shelf: A3, Phone: 1}");
    let wanted = ITEM
        .replace("date:   '1914'   # from the back", "# from the back\ndate: 1915")
        .replace("Phone: \"555\" # old", "# old\n    Phone: 1");
    assert_eq!(edited, Ok(wanted));
}

#[test]
fn whatever_stood_below_private_is_kept_beside_a_new_field() {
    let cases = [
        ("", "private:\n"),
        ("private: no # yet\n", "# yet\nprivate:\n"),
        ("private: {Box: 2}\n", "private:\n  Box: 2\n"),
        ("private: Ask first", "private:\n  staff note: Ask first\n"),
        ("private: |\n  One\n\n  # Two\n", "private:\n  staff note: |\n    One\n\n    # Two\n"),
        ("private:\n- a # 1\n- {b: c}\n", "private:\n  staff note:\n  - a # 1\n  - {b: c}\n"),
    ];
    for (old, kept) in cases {
        let text = format!("title: Mill\n{old}");
        let mut values = edit::read(&text).unwrap().staff;
        values.extend(edit::read("private: {Shelf: A3}").unwrap().staff);
        let wanted = format!("title: Mill\n{kept}  Shelf: A3\n");
        assert_eq!(edit::set_keys(&text, &[Key::Private], &values), Ok(wanted));
    }
    let emptied = set("title: Mill\nprivate:\n  Shelf: A3\n", &[Key::Private], "");
    assert_eq!(emptied.as_deref(), Ok("title: Mill\n"));
}

#[test]
fn a_change_that_would_lose_something_is_refused() {
    let marked = "title: Mill\nprivate: yes\n";
    assert_eq!(set(marked, &[Key::Private], "private: {Box: 2}"), Err(Obstacle::MarkedPrivate));
    assert_eq!(set(marked, &[Key::Status], ""), Err(Obstacle::MarkedPrivate));
    assert_eq!(set(ITEM, &[Key::Private], "private: {visits: 2}"), Err(Obstacle::NestedStaffField));
    let one_line = "{title: Mill, private: {a: {b: c}}}\n";
    for (key, new) in [(Key::Title, "title: Weir"), (Key::Private, "private: {Box: 2}")] {
        assert_eq!(set(one_line, &[key], new), Err(Obstacle::Layout));
    }
    let shared_line = "{title: Mill,\n date: 1914, private: [[a]]}\n";
    assert_eq!(set(shared_line, &[Key::Date], "date: 1915"), Err(Obstacle::Layout));
}
