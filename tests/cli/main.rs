//! The binary, as users run it.

mod bad_input;
mod batch;
mod common;
mod comparison;
mod contest;
mod design;
mod files;
mod golden;
mod growth;
mod html;
mod modesty;
mod neural;
mod outside_bots;
mod play;
mod run;
mod strong_bots;
mod verify;
