//! Where the address of a link or a picture leads, or why it leads nowhere.

use std::path::Path;

use percent_encoding::percent_decode_str;

use super::{Targets, headings, html, item_address};
use crate::archive::articles::is_markdown;
use crate::base::diagnostic::Refusal;
use crate::base::text::after;
use crate::media::DigitalObject;
use crate::site::{articles, links, style};

const SAFE_SCHEMES: [&str; 4] = ["http", "https", "mailto", "tel"];

pub enum Address<'a> {
    /// From the top of the site.
    Within(String),
    /// Like `Within`, but no build writes it. Something else on the same server may.
    Doubtful(String, Refusal),
    Elsewhere(String),
    /// An anchor on the same page.
    Heading(String),
    /// With its anchor, if it has one.
    Item(&'a DigitalObject, String),
}

/// An address without a site is read from the top of ours.
pub fn read<'a>(
    whole: &str,
    is_picture: bool,
    targets: &Targets<'a>,
) -> Result<Address<'a>, Refusal> {
    if let Some((id, anchor)) = item_address(whole) {
        return item(&decoded(id), anchor, is_picture, targets);
    }
    if let Some(anchor) = whole.strip_prefix('#') {
        return Ok(Address::Heading(headings::anchor(&decoded(anchor))));
    }
    let typed = links::within_site(&targets.collection.settings, whole).unwrap_or(whole);
    let (path, rest) = typed.split_at(typed.find(['?', '#']).unwrap_or(typed.len()));
    if let Some((scheme, _)) = path.split_once(':').filter(|(start, _)| !start.contains('/')) {
        if SAFE_SCHEMES.iter().any(|safe| safe.eq_ignore_ascii_case(scheme)) {
            return Ok(Address::Elsewhere(typed.to_owned()));
        }
        let remedy = "start the address with https://, mailto:, tel: or item:";
        return Err(Refusal::new(format!("an address with `{scheme}:` is not linked"), remedy));
    }
    if typed.starts_with("//") || after(typed, "www.").is_some() {
        return Ok(Address::Elsewhere(format!("https://{}", typed.trim_start_matches('/'))));
    }
    let path = path.trim_start_matches("../").trim_start_matches("./").trim_start_matches('/');
    let path = path.strip_prefix("static/").unwrap_or(path);
    let name = decoded(path);
    let missing = |wanted: &str, otherwise| {
        let remedy = targets.remedy_for(wanted, otherwise);
        Refusal::new(format!("there is no `{name}` in the site"), remedy)
    };
    let in_our_folders = "name a file in pages/ or static/, or an item as in item:17";
    if is_markdown(Path::new(&name)) {
        let wanted = articles::path_of(Path::new(&name));
        let page = targets.page(&wanted).ok_or_else(|| missing(&wanted, in_our_folders))?;
        let anchor =
            rest.strip_prefix('#').map(|it| format!("#{}", headings::anchor(&decoded(it))));
        return Ok(Address::Within([page, anchor.as_deref().unwrap_or(rest)].concat()));
    }
    let (address, is_in_full) = ([path, rest].concat(), typed != whole);
    if targets.has(&name) {
        let unshown = style::unshown_picture(&name).filter(|_| is_picture);
        unshown.map_or(Ok(Address::Within(address)), Err)
    } else if Targets::is_ours(&name) || is_picture && !name.contains('/') {
        Err(missing(&name, in_our_folders))
    } else if is_in_full {
        Ok(Address::Within(address))
    } else {
        let remedy = "name a file in pages/ or static/; for anything else on your server, write \
                      its whole address";
        Ok(Address::Doubtful(address, missing(&name, remedy)))
    }
}

fn item<'a>(
    id: &str,
    anchor: &str,
    is_picture: bool,
    targets: &Targets<'a>,
) -> Result<Address<'a>, Refusal> {
    let Some(item) = targets.collection.item_named(id) else {
        let outcome = match is_picture {
            true => "its picture is left out",
            false => "the link's words are shown without a link",
        };
        let remedy =
            "check the id; if the item is held back, see that the page does not describe it";
        return Err(Refusal::new(
            format!("no public item has the id `{id}`, so {outcome}"),
            remedy,
        ));
    };
    if is_picture && html::picture_of(item, anchor, &targets.collection.settings).is_none() {
        let remedy = "to link to the item instead, take away the ! before the brackets";
        return Err(Refusal::new(format!("there is no public picture of `{id}{anchor}`"), remedy));
    }
    Ok(Address::Item(item, anchor.to_owned()))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
