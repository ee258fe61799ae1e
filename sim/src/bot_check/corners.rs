//! Positions and rules that bots' authors forget. Positions are found in random play, so each can really arise.

use shell_sprint_bots::SteppedGame;
use shell_sprint_engine::{Card, Colour, Game, Key, Move, Rules, TURTLES, View};

/// How many positions of each kind are wanted.
const EXAMPLES: usize = 4;
const GAMES: usize = 150;
/// Passes and lone moves are rare, so this many deals are searched for games that begin with one.
const DEALS: u64 = 40_000;

type ViewTest = fn(&View) -> bool;

const CORNERS: [(&str, ViewTest); 10] = [
    ("the first move of a game", |view| view.history().is_empty()),
    ("a pass in the history", |view| view.history().iter().any(|turn| turn.play.is_none())),
    ("a single legal move", |view| view.legal_moves().len() == 1),
    ("a tower of all five turtles", |view| {
        (1..=view.rules().cabbage()).any(|field| view.board().count_on(field) == TURTLES)
    }),
    ("a tower that can go back to the start", |view| {
        any_move(view, |play| view.board_after(play).count_on(0) > view.board().count_on(0) + 1)
    }),
    ("a move that would overshoot the track", |view| {
        any_move(view, |play| {
            let goal = view.board().spot(play.turtle).field.checked_add_signed(view.rules().effect(play.card).steps);
            goal.is_none_or(|field| field > view.rules().cabbage())
        })
    }),
    ("its own turtle on the cabbage", |view| is_on_cabbage(view, view.role())),
    ("a turtle that can leave the cabbage", |view| any_move(view, |play| is_on_cabbage(view, play.turtle))),
    ("a move that ends the game", |view| any_move(view, |play| view.board_after(play).is_finished(view.rules()))),
    ("more cards played than the deck has", |view| {
        view.history().iter().filter(|turn| turn.play.is_some()).count() > view.rules().deck().len()
    }),
];

fn any_move(view: &View, test: impl Fn(Move) -> bool) -> bool {
    view.legal_moves().iter().copied().any(test)
}

fn is_on_cabbage(view: &View, turtle: Colour) -> bool {
    view.board().spot(turtle).field == view.rules().cabbage()
}

/// A finished game, and some of the turns that one seat had in it, counted from 0.
pub struct TestGame {
    pub game: SteppedGame,
    pub seat: usize,
    pub turns: Vec<usize>,
}

/// Each kind of position, with its examples. Some rules allow none of some kinds.
pub fn positions(rules: &Rules, players: usize, key: Key) -> Vec<(&'static str, Vec<TestGame>)> {
    let mut found: Vec<_> = CORNERS.iter().map(|&(name, _)| (name, Vec::new())).collect();
    let mut game = SteppedGame::new(Game::deal(rules, players, key), key);
    let deals = || (0..DEALS).map(|deal| (Game::deal(rules, players, key.child(2 * deal)), key.child(2 * deal + 1)));
    let beginning_with = |moves| deals().filter(move |(game, _)| game.legal_moves().len() == moves).take(EXAMPLES);
    for (opening, luck) in deals().take(GAMES).chain(beginning_with(0)).chain(beginning_with(1)) {
        game.restart(opening, luck);
        let mut turns = [None; CORNERS.len()];
        while !game.is_over() {
            let view = game.record().view(game.mover());
            for (corner, (_, test)) in CORNERS.iter().enumerate() {
                let is_wanted = turns[corner].is_none() && found[corner].1.len() < EXAMPLES;
                if is_wanted && !view.legal_moves().is_empty() && test(&view) {
                    turns[corner] = Some(view.history().len());
                }
            }
            game.play(game.random_turn()).expect("a random turn is legal");
        }
        for ((_, cases), turn) in found.iter_mut().zip(turns) {
            cases.extend(turn.map(|turn| TestGame { game: game.clone(), seat: turn % players, turns: vec![turn] }));
        }
    }
    found
}

/// Rules far from the usual ones, with their names.
pub fn other_rules() -> Vec<(&'static str, Rules)> {
    let sprint = |changes: &[(&str, &str)]| Rules::sprint().with(changes).expect("these are valid rules");
    let every_card = Card::STANDARD.map(|card| format!("deck.{}", Rules::sprint().name_of(card)));
    let every_card: Vec<_> = every_card.iter().map(|key| (key.as_str(), "2")).chain([("hand", "8")]).collect();
    vec![
        ("rules: classic", Rules::classic()),
        ("rules: 1 stone, a hand of 1", sprint(&[("stones", "1"), ("hand", "1")])),
        ("rules: 12 stones, 5 finishers", sprint(&[("stones", "12"), ("finishers", "5"), ("max_turns", "200")])),
        ("rules: every card, a hand of 8", sprint(&every_card)),
        ("rules: a stall, with tied places", sprint(&[("max_turns", "2")])),
    ]
}
