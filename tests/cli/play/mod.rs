//! `shell-sprint play`, through the requests that its page makes. tests/browser drives the page itself.

pub mod client;
mod guards;
mod logs;
mod mistakes;
#[cfg(unix)]
mod outside;
mod phones;
mod saved;
mod secrets;
mod turns;
