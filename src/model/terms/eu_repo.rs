//! The `info:eu-repo` terms by which version 3 of OpenAIRE's guidelines reads `oai_dc`.

use std::borrow::Cow;

use super::access::{Access, EMBARGOED};
use super::dates;
use super::kinds::Kind;
use crate::model::{Detail, Item, Key, Value};

pub const SEMANTICS: &str = "info:eu-repo/semantics/";
pub const EMBARGO_END: &str = "info:eu-repo/date/embargoEnd/";
const GRANT: &str = "info:eu-repo/grantAgreement/";
/// The set that OpenAIRE harvests.
pub const SET: &str = "openaire";

/// A part that is not given is empty.
pub struct Grant<'a> {
    pub funder: Cow<'a, str>,
    pub programme: Cow<'a, str>,
    pub award: Cow<'a, str>,
}

impl<'a> Grant<'a> {
    /// From `funding`, or from a `relation` that spells a grant as OpenAIRE does.
    pub fn named_by(value: &'a Value) -> Option<Self> {
        if value.key == Key::Funding {
            let part = |detail| value.detail(detail).unwrap_or_default().into();
            let funder = value.text.as_str().into();
            return Some(Self {
                funder,
                programme: part(Detail::Programme),
                award: part(Detail::Award),
            });
        }
        let path = value.text.strip_prefix(GRANT).filter(|_| value.key == Key::Relation)?;
        let mut parts = path.split('/').map(|part| part.replace("%2F", "/").into());
        let funder = parts.next().filter(|funder: &Cow<str>| !funder.is_empty())?;
        let (programme, award) = (parts.next()?, parts.next()?);
        Some(Self { funder, programme, award })
    }

    fn term(&self) -> String {
        let parts = [&self.funder, &self.programme, &self.award];
        GRANT.to_owned() + &parts.map(|part| part.replace('/', "%2F")).join("/")
    }
}

pub fn is_in_set(item: &Item) -> bool {
    item.sets.iter().any(|set| set.lineage().next() == Some(SET))
}

/// The terms that the item implies but does not spell out, each with its element, in their order.
pub fn implied(item: &Item) -> Vec<(Key, String)> {
    let access = Access::of(item);
    let end = dates::available(item).filter(|day| day.len() == 10 && access == Some(&EMBARGOED));
    let mut terms = Vec::from_iter(end.map(|day| (Key::Date, [EMBARGO_END, day].concat())));
    terms.extend(publication_type(item).map(|name| (Key::Type, [SEMANTICS, name].concat())));
    let grants = item.all(Key::Funding).filter_map(Grant::named_by);
    let grants = grants.filter(|grant| !grant.award.is_empty());
    terms.extend(grants.map(|grant| (Key::Relation, grant.term())));
    terms.extend(access.map(|level| (Key::Rights, [SEMANTICS, level.eu_repo].concat())));
    // Terms that the item has already are left out. But OpenAIRE reads only the first type, so a
    // type is added again if the item has it further down.
    terms.retain(|(element, term)| {
        let counted = if *element == Key::Type { 1 } else { usize::MAX };
        !item.under(*element).take(counted).any(|value| *value.text == **term)
    });
    terms
}

fn publication_type(item: &Item) -> Option<&'static str> {
    let spelled = item.all(Key::Type).filter(|value| value.text.starts_with(SEMANTICS));
    let kind = spelled.filter_map(|value| Kind::named(&value.text)).next();
    let name = kind.or_else(|| Kind::of(item))?.eu_repo;
    // To call every photograph "other" would only be noise for other harvesters.
    (name != "other" || is_in_set(item)).then_some(name)
}
