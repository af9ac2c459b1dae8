//! Lists of items, packed as text that JSON can hold as it is. `find-files.js` unpacks them.

/// Numbers are written with 91 characters. The last digit of a number is one of the first 64 and
/// any earlier digit is one of the other 27, so numbers need no separator.
const LAST_DIGITS: u32 = 64;
const OTHER_DIGITS: u32 = 27;

pub fn push_number(text: &mut String, number: u32) {
    // From `#` to `~`, without the backslash.
    let character = |digit: u32| char::from(b'#' + digit as u8 + u8::from(digit >= 57));
    let mut rest = number / LAST_DIGITS;
    while rest > 0 {
        text.push(character(LAST_DIGITS + rest % OTHER_DIGITS));
        rest /= OTHER_DIGITS;
    }
    text.push(character(number % LAST_DIGITS));
}

/// Document ids in rising order, each with a level of weight. Each is written as one number: how
/// many ids were skipped before it, times the number of levels, plus its level.
#[derive(Default)]
pub struct Postings {
    /// The first id and level stay unpacked, because the number of ids skipped depends on the list
    /// that this one is joined to.
    first: (u32, u32),
    rest: String,
    /// The id after the last.
    next: u32,
    count: u32,
}

impl Postings {
    pub fn first_document_id(&self) -> Option<u32> {
        (self.count > 0).then_some(self.first.0)
    }

    pub fn count(&self) -> usize {
        self.count as usize
    }

    pub fn push(&mut self, document_id: u32, level: u32, levels: u32) {
        match self.count {
            0 => self.first = (document_id, level),
            _ => push_number(&mut self.rest, (document_id - self.next) * levels + level),
        }
        (self.next, self.count) = (document_id + 1, self.count + 1);
    }

    /// The text of lists that follow each other.
    pub fn join<'a>(lists: impl IntoIterator<Item = &'a Self>, levels: u32) -> String {
        let (mut text, mut next) = (String::new(), 0);
        for list in lists.into_iter().filter(|list| list.count > 0) {
            push_number(&mut text, (list.first.0 - next) * levels + list.first.1);
            text.push_str(&list.rest);
            next = list.next;
        }
        text
    }
}

/// The text of these document ids and their levels.
pub fn pack(document_ids: impl Iterator<Item = (u32, u32)>, levels: u32) -> String {
    let mut list = Postings::default();
    document_ids.for_each(|(document_id, level)| list.push(document_id, level, levels));
    Postings::join([&list], levels)
}
