//! The metadata tiers, 0 and A to C. A record is rated on its language tags, on the fields that
//! help people to find it, and on its places and time spans. The lowest of the three ratings is its
//! tier.

use std::collections::{BTreeMap, BTreeSet};

use super::Rating;
use crate::media::DigitalObject;
use crate::model::Key;
use crate::records::edm::{Content, Description, Entity, Property};

const HIGHEST: usize = 3;

/// The fields whose language counts, in the order in which they are worth tagging.
const TAGGED: [Key; 19] = [
    Key::Title,
    Key::Description,
    Key::Subject,
    Key::Type,
    Key::Spatial,
    Key::Coverage,
    Key::Alternative,
    Key::Medium,
    Key::Source,
    Key::IsPartOf,
    Key::Provenance,
    Key::TableOfContents,
    Key::Relation,
    Key::HasPart,
    Key::References,
    Key::IsReferencedBy,
    Key::Rights,
    Key::Temporal,
    Key::Format,
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Concept,
    Agent,
    Place,
    Time,
}

/// What Europeana calls enabling elements, with the easiest to add first.
const ENABLING: [(Key, Group); 10] = [
    (Key::Type, Group::Concept),
    (Key::Publisher, Group::Agent),
    (Key::Spatial, Group::Place),
    (Key::Created, Group::Time),
    (Key::Creator, Group::Agent),
    (Key::Format, Group::Concept),
    (Key::Medium, Group::Concept),
    (Key::Contributor, Group::Agent),
    (Key::Issued, Group::Time),
    (Key::Temporal, Group::Time),
];

/// For each tier, the fewest enabling elements, and the fewest groups that they are in.
const ELEMENTS_AND_GROUPS: [(usize, usize); 4] = [(0, 0), (1, 1), (3, 2), (4, 2)];

/// For each field that counts, whether one of its values has a language.
pub struct LanguageTags(BTreeMap<Key, bool>);

impl LanguageTags {
    pub fn of(description: &Description) -> Self {
        let mut fields = BTreeMap::new();
        for property in description.properties.iter().filter(|each| TAGGED.contains(&each.key)) {
            let has_words = !matches!(
                property.content,
                Content::Address(_) | Content::Entity { entity: Entity::Agent { .. }, .. }
            );
            *fields.entry(property.key).or_default() |= has_words && !property.lang.is_empty();
        }
        Self(fields)
    }

    fn tagged(&self) -> usize {
        self.0.values().filter(|is_tagged| **is_tagged).count()
    }

    /// The tier goes up by one for each quarter of the fields that is tagged.
    pub fn tier(&self) -> usize {
        (self.tagged() * 4 / self.0.len().max(1)).min(HIGHEST)
    }
}

pub fn rating(item: &DigitalObject) -> Rating {
    let description = Description::of(item);
    let mut tags = LanguageTags::of(&description);
    let mut enabling: BTreeSet<_> = description.properties.iter().filter_map(enabling).collect();
    let has = |is: fn(&Entity) -> bool| {
        let mut contents = description.properties.iter().map(|property| &property.content);
        contents.any(|content| matches!(content, Content::Entity { entity, .. } if is(entity)))
    };
    let has_time = has(|entity| matches!(entity, Entity::TimeSpan(_)));
    let has_place = has(|entity| matches!(entity, Entity::Place(Some(_))));
    let by_classes = 1 + usize::from(has_time) + usize::from(has_place);
    let tier = tags.tier().min(tier_of_elements(&enabling)).min(by_classes);
    if tier == HIGHEST {
        return Rating { tier: Some(tier), step: None };
    }

    // The steps are worked out in this order, because each may add a field that a later one must
    // count.
    let (mut to_add, mut steps) = (Vec::new(), Vec::new());
    let mut add = |key, tags: &mut LanguageTags| {
        to_add.push(key);
        if TAGGED.contains(&key) {
            tags.0.entry(key).or_default();
        }
    };
    if by_classes <= tier && !has_time {
        steps.push("give it a date with a start and an end, such as 1914 or 1914/1918".to_owned());
    } else if by_classes <= tier {
        add(Key::Coordinates, &mut tags);
        tags.0.entry(Key::Spatial).or_default();
        enabling.insert((Key::Spatial, Group::Place));
    }
    for element in ENABLING {
        if tier_of_elements(&enabling) <= tier && enabling.insert(element) {
            add(element.0, &mut tags);
        }
    }
    steps.extend((!to_add.is_empty()).then(|| format!("add {}", listed(&to_add))));

    // Inherited values are suggested first, because one tag in `_defaults.yaml` serves a whole
    // folder.
    let mut untagged: Vec<_> =
        TAGGED.into_iter().filter(|key| tags.0.get(key) == Some(&false)).collect();
    untagged.sort_by_key(|key| item.all(*key).all(|value| value.defaults().is_none()));
    untagged.truncate((tags.0.len() * (tier + 1)).div_ceil(4).saturating_sub(tags.tagged()));
    steps.extend(
        (!untagged.is_empty())
            .then(|| format!("set `metadata_language`, or put `lang` on {}", listed(&untagged))),
    );
    Rating { tier: Some(tier), step: Some(steps.join("; ").into()) }
}

/// Europeana counts a subject only if it links to an authority.
fn enabling(property: &Property) -> Option<(Key, Group)> {
    match (property.key, &property.content) {
        (Key::Subject, Content::Entity { .. }) => Some((Key::Subject, Group::Concept)),
        (key, _) => ENABLING.into_iter().find(|(enabling, _)| *enabling == key),
    }
}

fn tier_of_elements(elements: &BTreeSet<(Key, Group)>) -> usize {
    let groups: BTreeSet<_> = elements.iter().map(|(_, group)| group).collect();
    let is_met = |(least, least_groups): &(usize, usize)| {
        elements.len() >= *least && groups.len() >= *least_groups
    };
    ELEMENTS_AND_GROUPS.iter().rposition(is_met).unwrap_or(0)
}

fn listed(keys: &[Key]) -> String {
    keys.iter().map(|key| format!("`{}`", key.name())).collect::<Vec<_>>().join(", ")
}
