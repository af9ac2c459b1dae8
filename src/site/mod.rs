//! The pages that people and search engines read, and the manifests that IIIF viewers do.
//!
//! No page shows the time of the build, or a count that it does not need. A change to one item
//! then leaves most pages as they were, and they need not be written or uploaded again.

pub mod articles;
mod browse;
mod card;
mod citation;
mod direction;
mod field;
mod harvesters;
mod home;
mod iiif;
mod item;
mod json_ld;
mod labels;
mod links;
mod lists;
mod markdown;
pub mod page_file;
mod pages;
mod scholar;
mod search;
mod sitemap;
pub mod style;
pub mod templates;
mod text;
pub mod theme;
mod viewer;
pub mod words;

use minijinja::context;

use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::ledger::Publication;
use crate::media::Collection;
use articles::Article;
pub use links::NOT_FOUND;
use lists::Lists;
use pages::Pages;
pub use search::fold;
use templates::Templates;
use theme::Theme;
use words::Words;

/// The folders at the top of a site that this stage writes in.
pub const FOLDERS: &[&str] = &["browse", "catalogue", "iiif", "items", "pages", "sets"];

/// Writes the catalogue and the manifests, as far as the settings ask for them, and returns the
/// warnings.
pub fn write(publication: &Publication, sink: &dyn Sink) -> Result<Vec<Diagnostic>> {
    let (site, warnings) = Site::load(&publication.collection)?;
    site.write(publication, &Part::Whole, sink).map(|()| warnings)
}

/// Files that are made together. A preview makes only the part that is asked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Whole,
    /// The styles and scripts, the home page, the archive's own pages and the page for harvesters.
    Front,
    /// The page at this path.
    Item(String),
    Lists,
    Browse,
    Search,
    Iiif,
}

impl Part {
    /// The smallest part that has the file at `path`, if any has.
    pub fn with(path: &str) -> Self {
        match path.split_once('/').unwrap_or(("", path)) {
            ("items", name) if name != "index.html" && !links::is_later_list_page(name) => {
                Self::Item(path.to_owned())
            }
            ("items" | "sets", _) => Self::Lists,
            ("browse", _) => Self::Browse,
            ("iiif", _) => Self::Iiif,
            ("catalogue", name) if theme::is_asset(name) => Self::Front,
            ("catalogue", _) | ("", links::SEARCH) => Self::Search,
            ("", name) if name.starts_with("sitemap") || name == "robots.txt" => Self::Whole,
            _ => Self::Front,
        }
    }
}

/// What the site is made with, besides the items.
pub struct Site {
    templates: Templates,
    words: Words,
    articles: Vec<Article>,
    /// Whether the published site has an endpoint. It is noted at loading, because a preview later
    /// puts its own endpoint in the settings.
    has_endpoint: bool,
}

impl Site {
    /// Reads the archive's templates, words and pages, if it has a catalogue. Also returns the
    /// warnings.
    pub fn load(collection: &Collection) -> Result<(Self, Vec<Diagnostic>)> {
        let (settings, mut found) = (&collection.settings, Vec::new());
        let (mut theme, mut articles) = (Theme::default(), Vec::new());
        if settings.catalogue {
            theme = Theme::load(&collection.root, &mut found)?;
            found.extend(theme.unread().chain(words::missing_language(collection, &theme)));
            found.extend(style::logo_fault(collection));
            found.extend(lists::covers::missing(collection));
            articles = articles::load(collection, &mut found)?;
        }
        let words = Words::load(&settings.language, &theme, &mut found);
        let templates = Templates::compile(theme, settings, &words, &articles, &mut found);
        let site = Self { templates, words, articles, has_endpoint: settings.has_endpoint() };
        Ok((site, diagnostic::fail_on_errors(found)?))
    }

    pub fn write(&self, publication: &Publication, part: &Part, sink: &dyn Sink) -> Result<()> {
        let pages = &Pages::new(self, publication, sink);
        if pages.settings.iiif && matches!(part, Part::Whole | Part::Iiif) {
            iiif::write(&publication.collection, &self.words, sink)?;
        }
        if pages.settings.catalogue {
            let lists = || Lists::of(publication);
            match part {
                Part::Whole => write_whole(pages)?,
                Part::Front => _ = write_front(pages, &lists())?,
                Part::Item(path) => item::write_one(pages, path)?,
                Part::Lists => _ = lists().write(pages)?,
                Part::Browse => {
                    let lists = lists();
                    browse::write(&browse::gather(&lists, &self.words), &lists, pages)?;
                }
                Part::Search => {
                    let lists = lists();
                    write_search(browse::gather(&lists, &self.words), &lists, pages)?;
                }
                Part::Iiif => {}
            }
        }
        pages.fail_on_errors()
    }
}

fn write_whole(pages: &Pages) -> Result<()> {
    let write_others = || {
        let lists = Lists::of(pages.publication);
        let mut paths = write_front(pages, &lists)?;
        paths.extend(lists.write(pages)?);
        let indexes = browse::gather(&lists, pages.words);
        paths.extend(browse::write(&indexes, &lists, pages)?);
        sitemap::write(pages.publication, paths, pages.sink)?;
        write_search(indexes, &lists, pages)
    };
    // Writing the items' pages is mostly waiting for their one folder on the disk, while the other
    // parts mostly compute. So the two run well side by side.
    let (items, others) = rayon::join(|| item::write_all(pages), write_others);
    items.and(others)
}

/// Returns the paths of the pages that search engines should know.
fn write_front(pages: &Pages, lists: &Lists) -> Result<Vec<String>> {
    pages.site.templates.theme.write_assets(pages.settings, pages.sink)?;
    home::write(pages, lists)?;
    harvesters::write(pages, lists)?;
    // A host shows this page for a wrong address in any folder, so its links cannot be relative.
    let not_found = pages.render("404.html", context! { root => pages.settings.site.path() });
    pages.sink.put(NOT_FOUND, not_found.as_bytes())?;
    let mut paths = vec![String::new(), links::HARVESTERS.to_owned()];
    paths.extend(articles::write(pages)?);
    Ok(paths)
}

fn write_search(indexes: browse::Indexes, lists: &Lists, pages: &Pages) -> Result<()> {
    if pages.settings.search { search::write(indexes, lists, pages) } else { Ok(()) }
}
