//! A program written against release f9fedda, with the names of every crate. It must build and pass unchanged.
//!
//! Structs are written out whole, enums are matched without a wildcard and traits are implemented, since a new field,
//! variant or required method would break such a program.
#![allow(deprecated, unused_imports)]

mod bots;
mod engine;
mod play;
mod reports;
mod sim;

use shell_sprint::{
    Beliefs, Board, Bot, BotOption, Card, Cards, Colour, Dice, Kind, Move, Options, Registry, Rules, Setting, Spot,
    Target, Turn, View,
};

const _: fn(Registry) -> std::process::ExitCode = shell_sprint::main;
