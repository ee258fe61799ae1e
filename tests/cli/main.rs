//! The binary, as users run it.

mod batch;
mod common;
mod comparison;
mod design;
mod files;
mod html;
mod outside_bots;
mod play;
mod verify;
