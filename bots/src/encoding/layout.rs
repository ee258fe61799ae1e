//! Where each part of an observation is. `docs/learning.md` describes them.

use std::ops::Range;

use shell_sprint_engine::{Card, Colour, MAX_HAND, TURTLES};

use super::action::{actions, card_from};

/// Users' models depend on every number. So another layout needs another version, with this one still on offer.
pub const VERSION: u32 = 1;

const fn after(part: Range<usize>, length: usize) -> Range<usize> {
    part.end..part.end + length
}

const BY_SEAT_AND_TURTLE: usize = TURTLES * TURTLES;
pub(super) const MOVED_FORWARD: Range<usize> = 0..BY_SEAT_AND_TURTLE;
pub(super) const MOVED_BACK: Range<usize> = after(MOVED_FORWARD, BY_SEAT_AND_TURTLE);
pub(super) const CARRIED_FORWARD: Range<usize> = after(MOVED_BACK, BY_SEAT_AND_TURTLE);
pub(super) const CARRIED_BACK: Range<usize> = after(CARRIED_FORWARD, BY_SEAT_AND_TURTLE);
pub(super) const PASSES: Range<usize> = after(CARRIED_BACK, TURTLES);
pub(super) const LAST_ACTION: Range<usize> = after(PASSES, TURTLES);
pub(super) const FIELD: Range<usize> = after(LAST_ACTION, TURTLES);
pub(super) const HEIGHT: Range<usize> = after(FIELD, TURTLES);
pub(super) const HAND: Range<usize> = after(HEIGHT, Card::STANDARD.len());
pub(super) const DISCARDS: Range<usize> = after(HAND, Card::STANDARD.len());
pub(super) const COLOUR: Range<usize> = after(DISCARDS, TURTLES);
pub(super) const OPEN_ROLES: Range<usize> = after(COLOUR, BY_SEAT_AND_TURTLE);
pub(super) const PLAYERS: Range<usize> = after(OPEN_ROLES, 1);
pub(super) const SEAT: Range<usize> = after(PLAYERS, 1);
pub(super) const ROUND: Range<usize> = after(SEAT, 1);
pub(super) const CABBAGE: Range<usize> = after(ROUND, 1);
pub(super) const GAMES_LEFT: Range<usize> = after(CABBAGE, 1);
pub(super) const POINTS_BEHIND: Range<usize> = after(GAMES_LEFT, TURTLES);
/// The numbers in an observation under rules that define no card.
pub(super) const SIZE: usize = POINTS_BEHIND.end;

/// The numbers in an observation under rules that define this many cards. Each has five places in the hand, and five in
/// the discards.
pub const fn size(definitions: usize) -> usize {
    SIZE + 2 * definitions * TURTLES
}

/// The cabbage of the longest track.
const LAST_FIELD: u8 = 25;

/// Each part's name, its places and its largest value.
pub fn parts(definitions: usize) -> Vec<(&'static str, Range<usize>, u8)> {
    let custom_hand = after(POINTS_BEHIND, definitions * TURTLES);
    let all = [
        ("moved_forward", MOVED_FORWARD, u8::MAX),
        ("moved_back", MOVED_BACK, u8::MAX),
        ("carried_forward", CARRIED_FORWARD, u8::MAX),
        ("carried_back", CARRIED_BACK, u8::MAX),
        ("passes", PASSES, u8::MAX),
        ("last_action", LAST_ACTION, actions(definitions) as u8),
        ("field", FIELD, LAST_FIELD),
        ("height", HEIGHT, TURTLES as u8 - 1),
        ("hand", HAND, MAX_HAND as u8),
        ("discards", DISCARDS, u8::MAX),
        ("colour", COLOUR, 1),
        ("open_roles", OPEN_ROLES, 1),
        ("players", PLAYERS, TURTLES as u8),
        ("seat", SEAT, TURTLES as u8 - 1),
        ("round", ROUND, u8::MAX),
        ("cabbage", CABBAGE, LAST_FIELD),
        ("games_left", GAMES_LEFT, u8::MAX),
        ("points_behind", POINTS_BEHIND, u8::MAX),
        ("custom_hand", custom_hand.clone(), MAX_HAND as u8),
        ("custom_discards", after(custom_hand, definitions * TURTLES), u8::MAX),
    ];
    all.into_iter().filter(|(_, places, _)| !places.is_empty()).collect()
}

/// A custom card's place among those of the hand or the discards. One that has no colour takes the first of its five.
pub(super) fn custom_place(card: Card) -> usize {
    card.definition().unwrap_or(0) * TURTLES + card.colour().map_or(0, Colour::index)
}

/// The numbers for one hand: its standard cards, and then those of this many definitions.
pub const fn hand_size(definitions: usize) -> usize {
    Card::STANDARD.len() + definitions * TURTLES
}

/// A card's place among those numbers, for the owner of `role`.
pub fn place_in_hand(role: Colour, card: Card) -> usize {
    let card = card_from(role, card);
    card.definition().map_or(card.index(), |_| Card::STANDARD.len() + custom_place(card))
}
