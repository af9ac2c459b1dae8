//! Tools that have nothing to do with archives: diagnostics, text, YAML, XML, and files.

pub mod copy_names;
pub mod cuts;
pub mod diagnostic;
pub mod error;
pub mod file_fingerprint;
pub mod file_names;
pub mod folder;
pub mod litter;
pub mod local_server;
pub mod lock;
pub mod mutex;
pub mod named;
pub mod progress;
pub mod shared_text;
pub mod sink;
pub mod source;
pub mod text;
pub mod write;
pub mod xml;
pub mod yaml;
