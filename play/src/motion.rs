//! What a move looks like: which turtles go from where to where.
//!
//! It is read off the boards before and after the move, so [`Board::after`] stays the only rule of movement.

use serde::Serialize;
use shell_sprint_engine::{Board, Colour, Spot};

/// Turtles that move together.
#[derive(Debug, Serialize)]
pub struct MovingGroup {
    /// The turtles from the bottom up.
    turtles: Vec<Colour>,
    /// Where the bottom turtle stands before the move, and after each hop.
    path: Vec<Waypoint>,
    /// The turtle that the group comes to sit on.
    onto: Option<Colour>,
}

#[derive(Debug, Serialize)]
struct Waypoint {
    field: u8,
    height: u8,
}

/// The groups that move between two boards, from the rearmost and lowest on.
pub fn motion(before: &Board, after: &Board) -> Vec<MovingGroup> {
    let mut moved = Vec::from_iter(Colour::ALL.into_iter().filter(|&turtle| before.spot(turtle) != after.spot(turtle)));
    moved.sort_by_key(|&turtle| before.spot(turtle));
    // A group that reaches the start comes apart only when it is there.
    let move_together = |&lower: &Colour, &upper: &Colour| {
        let are_on_start = after.spot(lower).field == 0 && after.spot(upper).field == 0;
        sits_on(before, upper, lower) && (sits_on(after, upper, lower) || are_on_start)
    };
    let groups = moved.chunk_by(move_together).map(|turtles| MovingGroup {
        turtles: turtles.to_vec(),
        path: path(before, before.spot(turtles[0]), after.spot(turtles[0])),
        onto: Colour::ALL.into_iter().find(|&lower| sits_on(after, turtles[0], lower)),
    });
    groups.collect()
}

fn sits_on(board: &Board, upper: Colour, lower: Colour) -> bool {
    let Spot { field, height } = board.spot(lower);
    board.spot(upper) == Spot { field, height: height + 1 }
}

/// A group hops over each field between `from` and `to`, on top of the turtles that stand there.
fn path(board: &Board, from: Spot, to: Spot) -> Vec<Waypoint> {
    let mut between = Vec::from_iter(from.field.min(to.field) + 1..from.field.max(to.field));
    between.sort_by_key(|field| field.abs_diff(from.field));
    let hops = between.into_iter().map(|field| Spot { field, height: board.count_on(field) as u8 });
    [from].into_iter().chain(hops).chain([to]).map(|Spot { field, height }| Waypoint { field, height }).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use shell_sprint_engine::{Move, Rules};

    use super::*;

    /// The board after these cards, each of which names its turtle.
    fn board(cards: &str) -> Board {
        cards.split(' ').fold(Board::default(), |board, card| {
            let play: Move =
                serde_json::from_value(json!({ "card": card, "turtle": card.trim_matches(['+', '-']) })).unwrap();
            board.after(&Rules::sprint(), play)
        })
    }

    fn group(turtles: &[&str], path: &[(u8, u8)], onto: Option<&str>) -> Value {
        let path = Value::from_iter(path.iter().map(|(field, height)| json!({ "field": field, "height": height })));
        json!({ "turtles": turtles, "path": path, "onto": onto })
    }

    #[test]
    fn a_turtle_carries_its_rider_over_one_tower_and_onto_another() {
        let opening = "blue+ red+ green+ yellow++ purple+++";
        let motion = motion(&board(opening), &board(&format!("{opening} red++")));
        assert_eq!(json!(motion), json!([group(&["red", "green"], &[(1, 1), (2, 1), (3, 1)], Some("purple"))]));
    }

    #[test]
    fn a_tower_goes_back_to_the_start_as_one_group_and_sits_on_nobody() {
        let motion = motion(&board("red++ blue++"), &board("red++ blue++ red--"));
        assert_eq!(json!(motion), json!([group(&["red", "blue"], &[(2, 0), (1, 0), (0, 0)], None)]));
    }

    #[test]
    fn turtles_that_part_are_groups_of_their_own() {
        let motion = motion(&board("red+ blue+ green+"), &board("red++ blue+ green+"));
        let groups = [group(&["red"], &[(1, 0), (2, 0)], None), group(&["blue", "green"], &[(1, 1), (1, 0)], None)];
        assert_eq!(json!(motion), json!(groups));
    }
}
