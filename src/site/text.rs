//! Users' text on its way into HTML.

use linkify::{LinkFinder, LinkKind};

pub use crate::base::xml::push_quotable as push_text;
use crate::model::terms::links::is_web;

/// Appends to `html`. Each literal is markup, and each expression in braces is text.
macro_rules! html {
    (@one $html:ident $markup:literal) => { $html.push_str($markup) };
    (@one $html:ident { $text:expr }) => { $crate::site::text::push_text($html, &$text) };
    ($html:ident, $($part:tt)*) => {{ $(html!(@one $html $part);)* }};
}
pub(super) use html;

/// Safe between tags and in a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    push_text(&mut html, text);
    html
}

pub fn push_link(html: &mut String, address: &str, text: &str) {
    html!(html, "<a href=\"" {address} "\">" {text} "</a>");
}

/// Appends the text, in which web addresses become links.
pub fn push_with_links(html: &mut String, text: &str) {
    if !text.contains("://") {
        return push_text(html, text);
    }
    for span in LinkFinder::new().kinds(&[LinkKind::Url]).spans(text) {
        if span.kind().is_some() && is_web(span.as_str()) {
            push_link(html, span.as_str(), span.as_str());
        } else {
            push_text(html, span.as_str());
        }
    }
}

/// JSON that can stand in a `<script>`: nothing in it can end the element or start a comment.
pub fn script_json(data: &impl serde::Serialize) -> String {
    let mut json = Vec::with_capacity(1024);
    let json =
        serde_json::to_writer(&mut json, data).ok().and_then(|()| String::from_utf8(json).ok());
    let json = json.unwrap_or_default();
    if json.contains('<') { json.replace('<', "\\u003c") } else { json }
}
