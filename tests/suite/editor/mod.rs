//! The editor, asked over HTTP as a browser would ask it.

mod add;
mod changes;
mod client;
mod frame;
mod guards;
mod item;
mod list;
mod pages;
mod publish;
mod rereading;
mod site;
