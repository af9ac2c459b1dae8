//! Talks to live sites and endpoints.

pub mod client;
pub mod download;
pub mod http;
mod inquiry;
pub mod response;
mod site;
mod tree;
pub mod verify;
pub mod withdrawn;

pub use inquiry::{Asking, Inquiry, SiteState};
pub use tree::{Flaw, Space};
