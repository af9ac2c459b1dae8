//! The types that every later layer uses: settings, items, and those of the protocol.

pub mod addresses;
mod asset;
pub mod date;
pub mod details;
pub mod format;
mod host;
mod item;
mod key;
pub mod layout;
mod likeness;
pub mod oai;
pub mod settings;
pub mod terms;
pub mod titles;

pub use asset::{Asset, LocalFile};
pub use date::Date;
pub use format::Format;
pub use host::Host;
pub use item::{Item, Value};
pub use key::{Detail, Key, Vocabulary};
pub use settings::{Aggregator, Settings};
