//! Through any history, an incremental harvester ends with exactly the archive's records.

mod keepers;
mod world;

use std::collections::BTreeMap;
use std::time::Duration;

use oaigen::endpoint::Interpreter;
use oaigen::ledger::guards::Hazard;
use oaigen::model::oai::Datestamp;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use crate::reading::{ask, texts, time};
use crate::support::Archive;

const SETS: [&str; 4] = ["a", "a:x", "a:y", "b"];
const HARVESTERS: [(&str, &str); 7] = [
    ("oai_dc", ""),
    ("oai_dc", "a"),
    ("oai_dc", "a:x"),
    ("oai_dc", "rule"),
    ("mods", ""),
    ("mods", "b"),
    ("own", ""),
];

#[derive(Clone, Debug)]
struct Item {
    edition: u8,
    sets: Vec<&'static str>,
    is_thesis: bool,
    has_own_record: bool,
    hold: Hold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hold {
    None,
    Draft,
    Withdrawn,
    /// Until this many days after the history began.
    Embargo(u64),
}

#[derive(Clone, Debug)]
enum Event {
    Write(u8, Item),
    Remove(u8),
    ToggleMods,
    ToggleRule,
    Build {
        seconds_later: u64,
    },
    /// Puts back an earlier ledger, and perhaps the items that went with it.
    Revert {
        build: usize,
        with_items: bool,
    },
    /// Each harvester fetches this many pages, so most harvests span a build.
    Harvest {
        pages: usize,
        sends_until: bool,
    },
}

fn event() -> impl Strategy<Value = Event> {
    let hold = prop_oneof![8 => Just(Hold::None), 1 => Just(Hold::Draft), 1 => Just(Hold::Withdrawn), 2 => (0..30u64).prop_map(Hold::Embargo)];
    let item = (
        0..3u8,
        prop::sample::subsequence(SETS.to_vec(), 0..=2),
        any::<bool>(),
        any::<bool>(),
        hold,
    );
    let item = item.prop_map(|(edition, sets, is_thesis, has_own_record, hold)| Item {
        edition,
        sets,
        is_thesis,
        has_own_record,
        hold,
    });
    prop_oneof![
        12 => (0..12u8, item).prop_map(|(id, item)| Event::Write(id, item)),
        3 => (0..12u8).prop_map(Event::Remove),
        1 => Just(Event::ToggleMods),
        1 => Just(Event::ToggleRule),
        4 => prop::sample::select(vec![1, 3600, 400_000]).prop_map(|seconds_later| Event::Build { seconds_later }),
        1 => (0..100usize, any::<bool>()).prop_map(|(build, with_items)| Event::Revert { build, with_items }),
        5 => (1..4usize, any::<bool>()).prop_map(|(pages, sends_until)| Event::Harvest { pages, sends_until }),
    ]
}

fn day(number: u64) -> Datestamp {
    time("2020-01-01").plus(Duration::from_secs(number * 86_400))
}

/// What the keeper has, which is all that the expected records are worked out from.
#[derive(Clone, Default)]
struct Model {
    items: BTreeMap<u8, Item>,
    mods: bool,
    rule: bool,
}

impl Model {
    fn save(&self, archive: &Archive) {
        let mods = if self.mods { "mods, " } else { "" };
        let rule = if self.rule { ", rule: {match: {type: Thesis}}" } else { "" };
        archive.settings(&format!(
            "catalogue: false\npage_size: 2\nsets: {{'a:x': X, 'a:y': Y, b: B{rule}}}\n\
             formats: [{mods}{{prefix: own, namespace: 'urn:own', schema: 'https://example.org/s.xsd'}}]\n"
        ));
        let _ = std::fs::remove_dir_all(archive.path("items"));
        for (id, item) in &self.items {
            let hold = match item.hold {
                Hold::None => String::new(),
                Hold::Draft => "status: draft".to_owned(),
                Hold::Withdrawn => "status: withdrawn".to_owned(),
                Hold::Embargo(days) => format!("embargo: {}", day(days).day()),
            };
            let (edition, kind) = (item.edition, if item.is_thesis { "Thesis" } else { "Text" });
            archive.write(
                &format!("items/{id}.yaml"),
                format!("title: T{edition}\ntype: {kind}\nsets: {:?}\n{hold}\n", item.sets),
            );
            if item.has_own_record {
                archive.write(
                    &format!("items/{id}.own.xml"),
                    format!("<title xmlns='urn:own'>T{edition}</title>"),
                );
            }
        }
    }

    /// The titles of the live records in a format and set.
    fn records(&self, prefix: &str, set: &str, now: Datestamp) -> BTreeMap<String, String> {
        let is_there = |item: &Item| {
            let is_live = item.hold == Hold::None
                || matches!(item.hold, Hold::Embargo(days) if day(days) <= now);
            let is_offered = prefix == "oai_dc"
                || if prefix == "mods" { self.mods } else { item.has_own_record };
            let is_member = item.sets.iter().any(|own| own.starts_with(set))
                || (set == "rule" && self.rule && item.is_thesis);
            is_live && is_offered && (set.is_empty() || is_member)
        };
        let there = self.items.iter().filter(|(_, item)| is_there(item));
        there
            .map(|(id, item)| (format!("oai:example.org:{id}"), format!("T{}", item.edition)))
            .collect()
    }
}

#[derive(Default)]
struct Harvester {
    held: BTreeMap<String, String>,
    last_visit: Option<Datestamp>,
    /// When the unfinished harvest began, and its token.
    under_way: Option<(Datestamp, String)>,
}

impl Harvester {
    fn fetch_page(
        &mut self,
        endpoint: &Interpreter,
        (prefix, set): (&str, &str),
        now: Datestamp,
        sends_until: bool,
    ) {
        let (began, arguments) = match self.under_way.take() {
            Some((began, token)) => (began, format!("resumptionToken={token}")),
            None => {
                let set = if set.is_empty() { String::new() } else { format!("&set={set}") };
                let from = self.last_visit.map(|time| format!("&from={time}")).unwrap_or_default();
                let until = if sends_until { format!("&until={now}") } else { String::new() };
                (now, format!("metadataPrefix={prefix}{set}{from}{until}"))
            }
        };
        let page = ask(endpoint, &format!("verb=ListRecords&{arguments}"));
        let document = roxmltree::Document::parse(&page).unwrap();
        for record in document.descendants().filter(|node| node.has_tag_name("record")) {
            let text = |name| {
                record.descendants().find(|node| node.has_tag_name(name))?.text().map(str::to_owned)
            };
            match text("title") {
                Some(title) => self.held.insert(text("identifier").unwrap(), title),
                None => self.held.remove(&text("identifier").unwrap()),
            };
        }
        assert!(!page.contains("code=\"badArgument"), "{page}");
        match texts(&page, "resumptionToken").pop().filter(|token| !token.is_empty()) {
            Some(token) => self.under_way = Some((began, token)),
            None => self.last_visit = Some(began),
        }
        assert!(!page.contains("badResumptionToken"), "{page}");
    }

    fn finish(&mut self, endpoint: &Interpreter, list: (&str, &str), now: Datestamp) {
        self.fetch_page(endpoint, list, now, false);
        while self.under_way.is_some() {
            self.fetch_page(endpoint, list, now, false);
        }
    }
}

fn play(events: Vec<Event>) {
    let (archive, mut model, mut now) = (Archive::bare(), Model::default(), day(0));
    let meant = Hazard::VARIANTS.iter().map(|hazard| oaigen::build::Answer::Meant(*hazard));
    let answers = Vec::from_iter(meant.chain(["reopen=all".parse().unwrap()]));
    let build = |model: &Model, now: Datestamp| {
        model.save(&archive);
        let built = oaigen::build::run(
            archive.root(),
            oaigen::build::Options { at: Some(now), answers: &answers, ..Default::default() },
        )
        .unwrap();
        (Interpreter::of(&built.publication).unwrap(), (archive.read("oaigen.lock"), model.clone()))
    };
    let (mut endpoint, first) = build(&model, now);
    let mut builds = vec![first];
    let mut harvesters = HARVESTERS.map(|_| Harvester::default());
    for event in events.into_iter().chain([Event::Build { seconds_later: 1 }]) {
        match event {
            Event::Write(id, item) => _ = model.items.insert(id, item),
            Event::Remove(id) => _ = model.items.remove(&id),
            Event::ToggleMods => model.mods ^= true,
            Event::ToggleRule => model.rule ^= true,
            Event::Build { seconds_later } => {
                now = now.plus(Duration::from_secs(seconds_later));
                let (next, state) = build(&model, now);
                endpoint = next;
                builds.push(state);
            }
            Event::Revert { build, with_items } => {
                let (ledger, then) = &builds[build % builds.len()];
                archive.write("oaigen.lock", ledger);
                model = if with_items { then.clone() } else { model };
            }
            Event::Harvest { pages, sends_until } => {
                now = now.plus(Duration::from_secs(1));
                for (harvester, list) in harvesters.iter_mut().zip(HARVESTERS) {
                    (0..pages)
                        .for_each(|_| harvester.fetch_page(&endpoint, list, now, sends_until));
                }
            }
        }
    }
    for (mut harvester, (prefix, set)) in harvesters.into_iter().zip(HARVESTERS) {
        (0..2).for_each(|_| harvester.finish(&endpoint, (prefix, set), now));
        let (members, live) = (model.records(prefix, set, now), model.records(prefix, "", now));
        // The harvester of a set may keep a live item that left it, but never a deleted one.
        harvester.held.retain(|id, _| members.contains_key(id) || !live.contains_key(id));
        assert_eq!(harvester.held, members, "{prefix} {set}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn harvesters_end_with_the_archives_records(events in prop::collection::vec(event(), 20..90)) {
        play(events);
    }
}
