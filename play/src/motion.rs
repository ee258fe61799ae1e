//! What a move looks like: which turtles go from where to where.
//!
//! It is read off the route and the boards before and after the move, so [`Board::after`] stays the only rule of movement.

use serde::Serialize;
use shell_sprint_engine::{Board, Colour, Move, Riders, Rules, Spot};

/// Turtles that move together.
#[derive(Debug, Serialize)]
pub struct MovingGroup {
    /// The turtles from the bottom up.
    turtles: Vec<Colour>,
    /// Where the bottom turtle stands before the move, and after each hop.
    path: Vec<Waypoint>,
    /// The turtle that the group comes to sit on.
    onto: Option<Colour>,
    /// The turtle that comes to sit on the group.
    under: Option<Colour>,
    /// The hops that it waits for.
    delay: usize,
    /// The stone that it sets off.
    stone: Option<u8>,
}

#[derive(Debug, Serialize)]
struct Waypoint {
    field: u8,
    height: u8,
}

/// The groups that a turn moves. The one that the card lifts comes first, and then those that make way for it.
pub fn motion(rules: &Rules, before: &Board, play: Option<Move>) -> Vec<MovingGroup> {
    let Some(play) = play else { return Vec::new() };
    let (after, effect, from) = (&before.after(rules, play), rules.effect(play.card), before.spot(play.turtle));
    let route = before.route(rules, play);
    let rode = |turtle: Colour| before.spot(turtle).field == from.field && before.spot(turtle).height > from.height;
    let is_lifted = |&turtle: &Colour| turtle == play.turtle || effect.riders == Riders::Carry && rode(turtle);
    let mut turtles = Colour::ALL;
    turtles.sort_by_key(|&turtle| before.spot(turtle));
    let (lifted, mut others): (Vec<_>, Vec<_>) = turtles.into_iter().partition(is_lifted);
    others.retain(|&turtle| before.spot(turtle) != after.spot(turtle));

    let group = |turtles: &[Colour], fields: Vec<u8>, delay, stone| {
        // A group hops over each field on its way, on top of the turtles that stay there.
        let stays = |turtle: &Colour| !is_lifted(turtle) && !turtles.contains(turtle);
        let on_top = |field| Spot { field, height: before.tower(field).into_iter().filter(stays).count() as u8 };
        let spots =
            [before.spot(turtles[0])].into_iter().chain(fields.into_iter().map(on_top)).chain([after.spot(turtles[0])]);
        MovingGroup {
            turtles: turtles.to_vec(),
            path: spots.map(|Spot { field, height }| Waypoint { field, height }).collect(),
            onto: Colour::ALL.into_iter().find(|&lower| sits_on(after, turtles[0], lower)),
            under: Colour::ALL.into_iter().find(|&upper| sits_on(after, upper, turtles[turtles.len() - 1])),
            delay,
            stone,
        }
    };
    let mut fields = [entered(from.field, route.arrival), entered(route.arrival, route.end)].concat();
    fields.pop();
    let last_hop = fields.len();
    // A group that reaches the start comes apart only when it is there.
    let move_together = |&lower: &Colour, &upper: &Colour| {
        let are_on_start = after.spot(lower).field == 0 && after.spot(upper).field == 0;
        sits_on(before, upper, lower) && (sits_on(after, upper, lower) || are_on_start)
    };
    // Riders are left at once, and other turtles make way at the last hop.
    let making_way =
        others.chunk_by(move_together).map(|it| group(it, Vec::new(), if rode(it[0]) { 0 } else { last_hop }, None));
    [group(&lifted, fields, 0, route.sets_off.then_some(route.arrival))].into_iter().chain(making_way).collect()
}

fn sits_on(board: &Board, upper: Colour, lower: Colour) -> bool {
    let Spot { field, height } = board.spot(lower);
    board.spot(upper) == Spot { field, height: height + 1 }
}

/// The fields after `from`, up to and with `to`.
fn entered(from: u8, to: u8) -> Vec<u8> {
    if from <= to { (from + 1..=to).collect() } else { (to..from).rev().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The motion of the last of these cards, each of which names its turtle. A group is its turtles, its path as field
    /// and height, and then what else it has.
    fn last_motion(settings: &[(&str, &str)], cards: &str) -> Vec<String> {
        let rules = Rules::sprint().with(settings).unwrap();
        let plays = cards
            .split(' ')
            .map(|name| rules.card(name).unwrap())
            .map(|card| Move { card, turtle: card.colour().unwrap() });
        let plays: Vec<Move> = plays.collect();
        let (last, earlier) = plays.split_last().unwrap();
        let board = earlier.iter().fold(Board::default(), |board, &play| board.after(&rules, play));
        let text = |MovingGroup { turtles, path, onto, under, delay, stone }| {
            let words = turtles
                .iter()
                .map(Colour::to_string)
                .chain(path.iter().map(|it| format!("{}.{}", it.field, it.height)));
            let more = [
                onto.map(|it| format!("onto {it}")),
                under.map(|it| format!("under {it}")),
                stone.map(|it| format!("stone {it}")),
            ];
            words
                .chain(more.into_iter().flatten())
                .chain((delay > 0).then(|| format!("after {delay}")))
                .collect::<Vec<_>>()
                .join(" ")
        };
        motion(&rules, &board, Some(*last)).into_iter().map(text).collect()
    }

    #[test]
    fn a_turtle_carries_its_rider_over_one_tower_and_onto_another() {
        assert_eq!(
            last_motion(&[], "blue+ red+ green+ yellow++ purple+++ red++"),
            ["red green 1.1 2.1 3.1 onto purple"]
        );
    }

    #[test]
    fn a_tower_goes_back_to_the_start_as_one_group_and_sits_on_nobody() {
        assert_eq!(last_motion(&[], "red++ blue++ red--"), ["red blue 2.0 1.0 0.0"]);
    }

    #[test]
    fn a_move_that_a_stone_undoes_goes_there_and_back() {
        assert_eq!(last_motion(&[("stone.3.steps", "-2")], "red+ red++"), ["red 1.0 2.0 3.0 2.0 1.0 stone 3"]);
    }

    #[test]
    fn riders_fall_at_once_and_others_make_way_at_the_last_hop() {
        let card = |land| {
            [("card.x.target", "colour"), ("card.x.steps", "2"), ("card.x.riders", "shed"), ("card.x.land", land)]
        };
        let cards = "red+ blue+ green+++ red_x";
        assert_eq!(last_motion(&card("push"), cards), ["red 1.0 2.0 3.0", "blue 1.1 0.0", "green 3.0 2.0 after 1"]);
        assert_eq!(
            last_motion(&card("under"), cards),
            ["red 1.0 2.0 3.0 under green", "blue 1.1 0.0", "green 3.0 3.1 onto red after 1"]
        );
    }
}
