//! Turns a folder of Dublin Core YAML items into an OAI-PMH 2.0 repository of static files.
//!
//! The library serves the `oaigen` command and its tests; it is not a stable interface.
//! Each layer uses only those above it here: `docs/architecture.md` says what they do.

pub mod base;

pub mod model;

pub mod archive;

pub mod media;

pub mod records;

pub mod ledger;

pub mod endpoint;

mod site;

pub mod hosts;

mod output;

pub mod remote;

pub mod upload;

pub mod build;

mod checks;

pub mod exchange;

mod starter;

mod preview;

pub mod editor;

pub mod cli;
