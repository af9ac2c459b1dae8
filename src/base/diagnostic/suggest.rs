//! Guesses which known word a misspelt one was meant to be.

use super::Refusal;

/// [`Suggestions`] compares a misspelt word with this many words on each side of where it would
/// sort.
const NEIGHBOURS: usize = 12;

/// The known word that `typed` most likely misspells.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.chars().take(200).collect::<String>().to_lowercase();
    known
        .into_iter()
        .map(|word| (strsim::normalized_damerau_levenshtein(&typed, &word.to_lowercase()), word))
        .filter(|(likeness, _)| *likeness >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

/// A remedy that names the closest known word, if there is one, before `otherwise`.
pub fn suggest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    remedy_with_guess(closest(typed, known), otherwise)
}

/// A remedy that offers the guess, if there is one, before `otherwise`.
pub fn remedy_with_guess(guess: Option<&str>, otherwise: &str) -> String {
    match guess {
        Some(word) => format!("{} If not, {otherwise}", did_you_mean(word)),
        None => otherwise.to_owned(),
    }
}

/// The wording with which every message offers a guess.
pub fn did_you_mean(guess: &str) -> String {
    format!("did you mean `{guess}`?")
}

/// The choice that is called `typed`, in any letter case. `kind` reads like "a host".
pub fn choose<T: Copy>(typed: &str, kind: &str, choices: &[(&str, T)]) -> Result<T, Refusal> {
    let names = || choices.iter().map(|(name, _)| *name);
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed));
    found.map(|(_, choice)| *choice).ok_or_else(|| {
        let all = format!("write one of {}", names().collect::<Vec<_>>().join(", "));
        Refusal::new(format!("`{typed}` is not {kind}"), suggest(typed, names(), &all))
    })
}

/// Makes suggestions from a list that is too long to compare each misspelt word with all of it.
pub struct Suggestions<'a> {
    by_start: Vec<&'a str>,
    by_end: Vec<&'a str>,
}

impl<'a> Suggestions<'a> {
    pub fn among(known: impl Iterator<Item = &'a str>) -> Self {
        let mut by_start: Vec<_> = known.collect();
        by_start.sort_by(|a, b| letters(a).cmp(letters(b)));
        let mut by_end = by_start.clone();
        by_end.sort_by(|a, b| letters(a).rev().cmp(letters(b).rev()));
        Self { by_start, by_end }
    }

    /// As [`suggest`]. A typing mistake leaves either the start or the end of a word intact, so the
    /// right word is near the typed one in one of the two sorted lists.
    pub fn remedy(&self, typed: &str, otherwise: &str) -> String {
        let by_start = self.by_start.partition_point(|word| letters(word).lt(letters(typed)));
        let by_end =
            self.by_end.partition_point(|word| letters(word).rev().lt(letters(typed).rev()));
        let near = [(&self.by_start, by_start), (&self.by_end, by_end)].into_iter().flat_map(
            |(words, at)| {
                words.iter().skip(at.saturating_sub(NEIGHBOURS)).take(2 * NEIGHBOURS).copied()
            },
        );
        suggest(typed, near, otherwise)
    }
}

fn letters(word: &str) -> impl DoubleEndedIterator<Item = u8> {
    word.bytes().map(|byte| byte.to_ascii_lowercase())
}
