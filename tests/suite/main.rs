//! Tests that need nothing but Rust. Those against real hosts are in `tests/live`.

mod catalogue;
mod checks;
mod faults;
mod formats;
mod fuzz;
mod guards;
mod harvest;
mod hosts;
mod incremental;
mod init;
mod items;
mod killing;
mod layers;
mod ledger;
mod media;
mod merge;
mod output;
mod privacy;
mod protocol;
mod reading;
mod search;
mod strays;
mod support;
mod tables;
mod takedowns;
mod verify;
