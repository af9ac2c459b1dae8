//! The command line's messages, as the editor shows them.

use minijinja::Value;

use super::words;

const IN_SETTINGS: &str = " in oaigen.yaml";

/// Turns a message into a sentence. Messages start with a small letter, have no full stop, and
/// quote with backticks.
pub fn sentence(message: &str) -> String {
    let message = message.trim_end();
    let message = message.replace("run `oaigen publish`", &words::plain("editor_press_publish"));
    let message = with_labels_of_settings(&message).unwrap_or(message);
    let marks = std::iter::once("").chain(["“", "”"].into_iter().cycle());
    let mut text: String = marks.zip(message.split('`')).flat_map(<[&str; 2]>::from).collect();

    let starts_with_file = text.split(' ').next().is_some_and(|word| word.contains(['.', '/']));
    if let Some(first) = text.get_mut(..1).filter(|_| !starts_with_file) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(|last| !".?!:".contains(last)) && !text.contains('\n') {
        text.push('.');
    }
    text
}

/// Replaces the keys of settings with their labels on the Site screen. Returns `None` unless every
/// key in the message has a label.
fn with_labels_of_settings(message: &str) -> Option<String> {
    let (before, after) = message.split_once(IN_SETTINGS).filter(|(it, _)| it.ends_with('`'))?;
    let parts = before.split('`').enumerate().map(|(place, part)| match place % 2 {
        0 => Some(part.to_owned()),
        _ => words::lookup(&format!("site_{part}"), &Value::UNDEFINED),
    });
    let before = parts.collect::<Option<Vec<_>>>()?.join("`");
    Some(format!("{before} {}{after}", words::plain("editor_under_site")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_becomes_a_sentence_and_what_it_quotes_stays_as_it_is() {
        for (message, shown) in [
            ("there is no `a` or `b`", "There is no “a” or “b”."),
            ("`north` is no place", "“north” is no place."),
            ("scan.tif is damaged", "scan.tif is damaged."),
            ("did you mean `é`?", "Did you mean “é”?"),
            ("add these lines:\na: b\n", "Add these lines:\na: b"),
            ("", ""),
        ] {
            assert_eq!(sentence(message), shown);
        }
    }

    #[test]
    fn controls_are_named_in_place_of_settings_and_commands() {
        for (message, shown) in [
            ("`site` in oaigen.yaml is wrong", "“The site's address” under Site is wrong."),
            ("correct `namespace` in oaigen.yaml", "Correct “namespace” in oaigen.yaml."),
            ("upload, or run `oaigen publish`", "Upload, or press Publish."),
        ] {
            assert_eq!(sentence(message), shown);
        }
    }
}
