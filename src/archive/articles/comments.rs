//! A `<!-- comment -->` in a page is the writer's own, and is never published.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

const START: &str = "<!--";
const END: &str = "-->";

/// Returns the Markdown with the text of each comment replaced by spaces, and the offset of a
/// comment that is never closed.
///
/// The Markdown parser cannot be left to do this: it ends a paragraph at a blank line even inside a
/// comment, and would publish the rest as text. Spaces keep the offsets right for messages.
pub fn emptied(markdown: &str) -> (String, Option<usize>) {
    let is_code = |event: &Event| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
    };
    let events = Parser::new(markdown).into_offset_iter();
    let mut code = events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).peekable();
    let mut emptied = String::with_capacity(markdown.len());
    for (at, _) in markdown.match_indices(START) {
        while code.next_if(|range| range.end <= at).is_some() {}
        // `<!--` in code is shown as it is. But a backtick inside an earlier comment starts no
        // code.
        let is_shown = code.peek().is_some_and(|range| (emptied.len()..=at).contains(&range.start));
        if at < emptied.len() || is_shown || markdown[..at].ends_with('\\') {
            continue;
        }
        let inside = at + START.len();
        let length = markdown[inside..].find(END);
        emptied += &markdown[emptied.len()..inside];
        emptied += &" ".repeat(length.unwrap_or(0));
        emptied += END;
        if length.is_none() {
            return (emptied, Some(at));
        }
    }
    emptied += &markdown[emptied.len()..];
    (emptied, None)
}

/// A piece of HTML without its comments.
pub fn removed(html: &str) -> String {
    let mut parts = html.split(START);
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.split_once(END)?.1))).collect()
}
