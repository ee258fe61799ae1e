//! One game as plain text, turn by turn, 80 columns wide.

use shell_sprint_bots::GameFault;
use shell_sprint_engine::{Board, Colour, Game, Move, Record, Rules, Standing};
use shell_sprint_sim::log::LoggedGame;
use shell_sprint_sim::printable_lines;

use super::wrapping::wrapped;
use crate::Explanation;
use crate::words::{self, PLACES, counted, fault_note, strings};

const INDENT: usize = 2;
/// Up to this many stones, each has room for its whole number.
const ROOMY_TRACK: u8 = 20;

/// Draws the parts of one game.
pub struct Drawing<'a> {
    /// The game.
    pub game: &'a LoggedGame,
    /// Whether turtles are painted with the terminal's colours.
    pub coloured: bool,
}

impl Drawing<'_> {
    /// The table, the rules, and how to read a board.
    pub fn opening(&self) -> String {
        let start = self.game.record.opening();
        let title = format!("Game {}, at {} players", self.game.number, start.players());
        let mut text = wrapped(&title, 0) + &wrapped(&words::rules(start.rules()), 0);
        for (seat, role) in start.roles().iter().enumerate() {
            text += &wrapped(&format!("{} owns {role}.", self.seat(seat)), INDENT);
        }
        let is_unexplained = |&seat: &usize| {
            self.game.outcome.standings[seat] == Standing::FORFEIT && self.game.fault_of(seat).is_none()
        };
        for seat in (0..start.players()).filter(is_unexplained) {
            text +=
                &wrapped(&format!("{} forfeited at some turn, and chance made its later moves.", self.seat(seat)), 0);
        }
        for (name, explanation) in Explanation::all(start.rules()) {
            text += &wrapped(&format!("{name}: {}", explanation.en), INDENT);
        }
        if start.rules().special_stones().next().is_some() {
            text += &wrapped("A * marks a stone that has an effect.", 0);
        }
        text + &wrapped("A turtle is its initial: a capital if it has an owner. A tower is drawn as it stands.", 0)
    }

    /// The turn that follows `before`, which is this game rewound.
    pub fn turn(&self, before: &Record) -> String {
        let record = &self.game.record;
        let game = before.game();
        let index = game.turns();
        let (seat, rules) = (game.mover(), game.rules());
        let (action, board) = match record.history()[index].play {
            Some(play) => (
                match self.game.is_stand_ins(index + 1) {
                    true => {
                        format!("has forfeited, and chance plays {}{}", rules.named(play), stone_set_off(game, play))
                    }
                    false => format!("plays {}{}", rules.named(play), stone_set_off(game, play)),
                },
                draw_board(rules, &game.board().after(rules, play), game.roles(), self.coloured),
            ),
            None => ("has no legal move, and passes".to_owned(), String::new()),
        };
        let draw = record.draws()[index].map_or(String::new(), |card| format!(" It draws {}.", rules.name_of(card)));
        let faults = self.game.faults.iter().filter(|fault| fault.turn == index + 1);
        let fault: String = faults.map(|fault| wrapped(&fault_note(fault), INDENT)).collect();
        format!(
            "\n{}{fault}{}{board}",
            wrapped(&format!("Turn {}: seat {seat} ({}) {action}.", index + 1, game.roles()[seat]), 0),
            wrapped(
                &format!(
                    "It held {}.{draw}",
                    strings(game.hand(seat).iter().map(|&card| rules.name_of(card))).join(" ")
                ),
                INDENT
            ),
        )
    }

    /// How the game ended, and each seat's place and points.
    pub fn ending(&self) -> String {
        let end = self.game.record.game();
        let outcome = &self.game.outcome;
        let how = if outcome.stalled { "stalled" } else { "ended" };
        let mut text = format!("\nThe game {how} after {}.\n", counted(outcome.turns.into(), "turn"));
        let mut seats: Vec<usize> = (0..end.players()).collect();
        seats.sort_by_key(|&seat| outcome.standings[seat].ahead());
        for seat in seats {
            let standing = outcome.standings[seat];
            let result = match standing {
                Standing::FORFEIT => match self.game.fault_of(seat) {
                    Some(GameFault { turn, cause, .. }) if *turn <= outcome.turns.into() => {
                        format!("forfeited at turn {turn}, since {}", cause.trim_end_matches('.'))
                    }
                    Some(fault) => format!("forfeited at the end, since {}", fault.cause.trim_end_matches('.')),
                    None => "forfeited by a fault, at a turn that the log does not give".to_owned(),
                },
                _ => {
                    let place = PLACES[standing.ahead()];
                    let shared = if standing == Standing::new(standing.ahead(), 0) { "" } else { " (tied)" };
                    let points = (standing.points(end.rules()) * 100.0).round() / 100.0;
                    format!("{place}{shared}, {points} point{}", if points == 1.0 { "" } else { "s" })
                }
            };
            text += &wrapped(&format!("{} with {}: {result}.", self.seat(seat), end.roles()[seat]), INDENT);
        }
        text
    }

    fn seat(&self, seat: usize) -> String {
        self.game.bots.get(seat).map_or(format!("Seat {seat}"), |name| format!("Seat {seat} ({name})"))
    }
}

/// Such as `, which sets off stone 4`, or nothing.
pub(crate) fn stone_set_off(game: &Game, play: Move) -> String {
    let route = game.board().route(game.rules(), play);
    if route.sets_off { format!(", which sets off stone {}", route.arrival) } else { String::new() }
}

/// A board, with a capital for each turtle that is known to be `owned`.
pub fn board(rules: &Rules, board: &Board, owned: &[Colour]) -> String {
    draw_board(rules, board, owned, false)
}

/// Turtles on the start stand side by side, and towers rise from the numbers of their fields.
fn draw_board(rules: &Rules, board: &Board, owned: &[Colour], coloured: bool) -> String {
    let gap = if rules.stones() <= ROOMY_TRACK { "  " } else { " " };
    let initial = |turtle: Colour| painted(turtle, owned, coloured);
    let towers = board.towers(rules);
    let mut text = String::new();
    for height in (0..towers[1..].iter().map(Vec::len).fold(1, usize::max)).rev() {
        let waiting = if height == 0 { &towers[0][..] } else { &[] };
        let mut row = " ".repeat(INDENT + Colour::ALL.len() - waiting.len());
        row.extend(waiting.iter().copied().map(initial));
        for tower in &towers[1..] {
            row += gap;
            row += &tower.get(height).copied().map_or(if height == 0 { "." } else { " " }.to_owned(), initial);
        }
        text += &format!("{}\n", row.trim_end());
    }
    let number = |stone: u8| match rules.stones() {
        ..=ROOMY_TRACK => format!("{stone:3}"),
        _ => format!("{:2}", stone % 10),
    };
    let stones: String = (1..=rules.stones()).map(number).collect();
    text += &format!("{:INDENT$}start{stones}{gap}cabbage\n", "");
    let mark = |stone| format!("{gap}{}", if rules.stone(stone).has_effect() { "*" } else { " " });
    match String::from_iter((1..=rules.stones()).map(mark)).trim_end() {
        "" => text,
        marks => format!("{text}{:indent$}{marks}\n", "", indent = INDENT + "start".len()),
    }
}

/// A turtle is drawn as its initial, which is a capital if it has an owner.
pub(crate) fn initial(turtle: Colour, owned: &[Colour]) -> String {
    if owned.contains(&turtle) { turtle.name()[..1].to_uppercase() } else { turtle.name()[..1].into() }
}

fn painted(turtle: Colour, owned: &[Colour], coloured: bool) -> String {
    let initial = initial(turtle, owned);
    let paint = match turtle {
        Colour::Red => 31,
        Colour::Green => 32,
        Colour::Yellow => 33,
        Colour::Blue => 94,
        Colour::Purple => 35,
    };
    if coloured { format!("\x1b[1;{paint}m{initial}\x1b[0m") } else { initial }
}

/// A bot's own text, each line after a mark. Lines stay whole, to be copied, and cannot steer the terminal.
pub fn quoted(mark: &str, text: &str) -> String {
    text.lines().map(|line| format!("{mark}{}\n", printable_lines(line))).collect()
}

/// What a bot that is asked again makes of a turn.
pub fn second_opinion(rules: &Rules, chosen: Move, logged: Option<Move>, ratings: &[(Move, f32)]) -> String {
    let verdict = if Some(chosen) == logged { "as in the log" } else { "NOT as in the log" };
    let mut text = wrapped(&format!("Asked again, it plays {}, {verdict}.", rules.named(chosen)), INDENT);
    let mut ratings = ratings.to_vec();
    ratings.sort_by(|(_, ours), (_, theirs)| theirs.total_cmp(ours));
    for (play, points) in ratings {
        text += &format!("    {points:5.2} points expected from {}\n", rules.named(play));
    }
    text
}
