//! Rules for the settings.

use crate::checks::rule::{Breach, Rule, Scope, Test};
use crate::model::Format;
use crate::model::terms::rights::Statement;
use crate::records;

pub const ENDPOINT: Rule = Rule::new(
    "endpoint",
    "GitHub Pages alone cannot answer a harvester's requests",
    "paste hosting/worker.js into a Cloudflare Worker and give its address as `base_url`, or \
     choose another `host`",
    Test::Setting("host", |scope| scope.settings.has_endpoint()),
);

pub const EDM: Rule = Rule::new(
    "edm-format",
    "the archive does not offer the format `edm`",
    "add `edm` to `formats`",
    Test::Setting("formats", |scope| format(scope, "edm").is_some()),
);

pub const PAGE_SIZE: Rule = Rule::new(
    "page-size",
    "`page_size` is not between 100 and 500",
    "write `page_size: 200`",
    Test::Setting("page_size", |scope| (100..=500).contains(&scope.settings.page_size)),
);

pub const METADATA_CC0: Rule = Rule::new(
    "metadata-cc0",
    "the archive does not say that its metadata is under CC0, which some hubs require",
    "if you agree to that, write `metadata_rights: https://creativecommons.org/publicdomain/zero/1.0/`",
    Test::Setting("metadata_rights", |scope| {
        let named =
            scope.settings.metadata_rights.as_ref().and_then(|url| Statement::named(url.as_str()));
        named.is_some_and(|statement| statement.uri.contains("/zero/"))
    }),
);

pub fn format<'a>(scope: &Scope<'a>, prefix: &str) -> Option<&'a Format> {
    scope.settings.formats.iter().find(|format| format.name.prefix.as_str() == prefix)
}

/// Each reason for which the format may refuse an item, with the items that it refuses.
pub fn refusals<'a>(format: &Format, scope: &Scope<'a>) -> Vec<(Rule, Vec<Breach<'a>>)> {
    if !format.is_own() {
        return records::needs(format)
            .iter()
            .map(Rule::of)
            .map(|rule| (rule, rule.breaches(scope)))
            .collect();
    }
    let rule = Rule::new(
        "own-record",
        "the item is left out of a format that you write yourself, as it has no XML file for it",
        "to offer it, put NAME.PREFIX.xml beside its NAME.yaml",
        Test::Item(None, |item| !item.own_records.is_empty()),
    );
    let prefix = &format.name.prefix;
    let lacking =
        scope.items_failing(None, |item| item.own_records.iter().any(|(own, _)| own == prefix));
    vec![(rule, lacking)]
}
