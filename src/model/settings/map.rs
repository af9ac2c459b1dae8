//! The settings of the catalogue's map.

use super::syntax;
use crate::base::diagnostic::{Faults, Position, Refusal};
use crate::base::xml::XmlText;
use crate::base::yaml::Fields;

const OPENSTREETMAP: &str = "https://tile.openstreetmap.org/{z}/{x}/{y}.png";
/// What Leaflet fills in: a tile's zoom, column and row, a server's letter, and its resolution.
const BLANKS: [&str; 6] = ["{z}", "{x}", "{y}", "{-y}", "{s}", "{r}"];

#[derive(Clone, Debug)]
pub struct Map {
    pub is_on: bool,
    pub tiles: Tiles,
    /// The credit for the tiles. If there is none, the map credits OpenStreetMap.
    pub attribution: Option<XmlText>,
}

/// The server of the map's tiles, the square pictures of which a map is made.
#[derive(Clone, Debug)]
pub struct Tiles {
    /// The address of a tile, with placeholders such as `{z}`.
    pub address: String,
    /// The site's name, as visitors are told it.
    pub host: String,
}

impl Map {
    pub(super) fn read(fields: &Fields, faults: &mut Faults) -> Self {
        let tiles = fields.one("map_tiles", faults, Tiles::parse);
        let is_others = tiles.as_ref().is_some_and(|tiles| tiles.host != Tiles::default().host);
        if is_others && fields.lacks("map_attribution") {
            let at = fields.positions().into_iter().find(|(key, _)| *key == "map_tiles");
            faults.add(
                at.map_or(Position::START, |(_, at)| at),
                "the map must credit the maker of these tiles",
                "add `map_attribution`, with the words that their maker asks for",
            );
        }
        Self {
            is_on: fields.one("map", faults, syntax::switch).unwrap_or(false),
            tiles: tiles.unwrap_or_default(),
            attribution: fields.one("map_attribution", faults, |text| XmlText::new(text)),
        }
    }
}

impl Default for Tiles {
    fn default() -> Self {
        Self::parse(OPENSTREETMAP).expect("the address is valid")
    }
}

impl Tiles {
    fn parse(text: &str) -> Result<Self, Refusal> {
        let lower = |text: String, blank: &&str| text.replace(&blank.to_uppercase(), blank);
        let address = BLANKS.iter().fold(text.to_owned(), lower);
        let fill = |text: String, blank: &&str| text.replace(blank, "a");
        let filled = BLANKS.iter().fold(address.replace("{s}.", ""), fill);
        let has = |blank| address.contains(blank);
        let is_whole = has("{z}") && has("{x}") && (has("{y}") || has("{-y}"));
        let url = syntax::web_address(&filled).ok().filter(|_| is_whole && !filled.contains('{'));
        let host = url.and_then(|url| url.host_str().map(str::to_owned)).ok_or_else(|| {
            Refusal::new(
                format!("`{text}` is not an address of map tiles"),
                format!("write one like {OPENSTREETMAP}, and replace any other part in braces, such as a key, with its value"),
            )
        })?;
        Ok(Self { address, host })
    }
}
