//! Which rules each aggregator has. `docs/aggregators.md` lists them for archivists.

use super::Level;
use super::Level::{Advised, Required};
use super::rule::{Rule, Scope};
use super::rules::{archive, europeana, fields, links, openaire, rights, values};
use crate::model::Aggregator;
use crate::model::terms::eu_repo;
use crate::records::{Need, edm, oai_openaire};

type Rules = Vec<(Level, Rule)>;

pub fn name_of(aggregator: Aggregator) -> &'static str {
    match aggregator {
        Aggregator::Dpla => "DPLA",
        Aggregator::Europeana => "Europeana",
        Aggregator::Openaire => "OpenAIRE",
        Aggregator::Base => "BASE",
        Aggregator::Primo => "Primo",
        Aggregator::Worldcat => "WorldCat",
    }
}

pub fn names_of(aggregators: &[Aggregator]) -> String {
    aggregators.iter().map(|aggregator| name_of(*aggregator)).collect::<Vec<_>>().join(", ")
}

/// The aggregator's rules, grouped by the items that they apply to. Only OpenAIRE has more than one
/// group.
pub fn of<'a>(aggregator: Aggregator, all_items: &Scope<'a>) -> Vec<(Scope<'a>, Rules)> {
    let for_all = |rules| vec![(all_items.clone(), rules)];
    let mut groups = match aggregator {
        Aggregator::Dpla => for_all(dpla()),
        Aggregator::Europeana => for_all(europeana(all_items)),
        Aggregator::Openaire => open_aire(all_items),
        Aggregator::Base => for_all(base()),
        Aggregator::Primo => for_all(rules(&[values::LENGTH], &[])),
        Aggregator::Worldcat => for_all(worldcat()),
    };
    groups[0].1.insert(0, (Required, archive::ENDPOINT));
    groups
}

fn rules(required: &[Rule], advised: &[Rule]) -> Rules {
    let at = |level, rules: &[Rule]| rules.iter().map(|rule| (level, *rule)).collect::<Rules>();
    [at(Required, required), at(Advised, advised)].concat()
}

/// The rules that an item must meet to be offered in a format. There are none if the archive
/// supplies its own XML for that format, because oaigen does not check those files.
fn needs_of(prefix: &str, needs: &[Need], scope: &Scope) -> Rules {
    let is_own = archive::format(scope, prefix).is_some_and(|format| format.is_own());
    needs.iter().filter(|_| !is_own).map(|need| (Required, Rule::of(need))).collect()
}

fn dpla() -> Rules {
    rules(
        &[fields::TITLE, links::PAGE, links::PAGE_HOST, rights::GIVEN, rights::LISTED, rights::ONE],
        &[
            rights::KEPT,
            rights::CANONICAL,
            rights::ALONE,
            rights::AGREE,
            links::PAGE_FIRST,
            links::THUMBNAIL,
            archive::METADATA_CC0,
            fields::WHOLE_ITEM,
            fields::CREATOR,
            fields::DATE,
            fields::DESCRIPTION,
            fields::FORMAT,
            fields::LANGUAGE,
            fields::PLACE,
            fields::PUBLISHER,
            fields::SUBJECT,
            fields::TYPE,
            values::DCMI_TYPE,
            values::DATE_FORM,
            values::MEDIA_TYPE,
            values::LANGUAGE_639_3,
        ],
    )
}

fn europeana(scope: &Scope) -> Rules {
    let advised =
        [europeana::SHOWN, rights::AGREE, europeana::LANGUAGE_TAGS, values::LANGUAGE_CODE];
    [rules(&[archive::EDM, europeana::DISTINCT_IDS], &advised), needs_of("edm", edm::NEEDS, scope)]
        .concat()
}

/// Under version 3 of its guidelines, OpenAIRE harvests the set `openaire` in `oai_dc`. Under
/// version 4 it harvests all items in `oai_openaire`.
fn open_aire<'a>(all_items: &Scope<'a>) -> Vec<(Scope<'a>, Rules)> {
    let has_set = openaire::has_set(all_items);
    let mut set = all_items.clone();
    set.items.retain(|item| !has_set || eu_repo::is_in_set(item));
    let mut all = rules(
        &[openaire::EMBARGO_END, openaire::FAMILY_NAME_FIRST],
        &[
            openaire::NAME_ORDER,
            fields::DESCRIPTION,
            fields::SUBJECT,
            fields::PUBLISHER,
            fields::FORMAT,
            rights::LICENCE,
            values::LANGUAGE_CODE,
            values::MEDIA_TYPE,
        ],
    );
    let version_3 = rules(openaire::VERSION_3, &[openaire::PROGRAMME]);
    let fields = rules(openaire::FIELDS, &[]);
    if archive::format(all_items, "oai_openaire").is_none() {
        all.push((Advised, fields::LANGUAGE));
        return vec![(set, [all, version_3, fields].concat())];
    }
    let needs = needs_of("oai_openaire", oai_openaire::NEEDS, all_items);
    let of_set = match (has_set, needs.is_empty()) {
        (false, _) => Vec::new(),
        (true, true) => [version_3, fields].concat(),
        // `needs` already requires those fields of every item.
        (true, false) => version_3,
    };
    all.extend(needs);
    all.extend(rules(&[openaire::TEXT_LANGUAGE], &[openaire::FILE, archive::PAGE_SIZE]));
    vec![(all_items.clone(), all), (set, of_set)]
}

fn base() -> Rules {
    rules(
        &[links::PAGE, links::NOT_ALL_ALIKE],
        &[
            links::UNIQUE,
            links::REAL_HANDLE,
            fields::TITLE,
            fields::CREATOR,
            fields::DATE,
            fields::TYPE,
            fields::DESCRIPTION,
            values::ENCODED_ONCE,
            values::LANGUAGE_CODE,
            values::DATE_FORM,
            openaire::SOME_TERMS,
            archive::PAGE_SIZE,
        ],
    )
}

fn worldcat() -> Rules {
    rules(&[links::UNIQUE], &[fields::IN_OAI_DC, values::ONE_DATE_STYLE, values::LANGUAGE_639_2])
}
