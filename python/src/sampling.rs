//! Making up the secrets of a game, so that they fit what one seat has seen.

use shell_sprint::{Board, Card, Colour, Game, Sampler, Stream, View};
use shell_sprint_engine::{MAX_HAND, Odds, TURTLES};

/// Hands that fit a pass can be rare. After this many the last is taken, so that no search stalls.
const ATTEMPTS: usize = 1000;

/// A seat passed, and so had no card that could be played. This many of those cards must still be in its hand.
struct Pass {
    seat: usize,
    /// By card.
    was_stuck: [bool; Card::KINDS],
    still_held: usize,
}

fn passes(view: &View) -> Vec<Pass> {
    let (mut board, mut passes) = (Board::default(), Vec::<Pass>::new());
    for turn in view.history() {
        let seat = usize::from(turn.seat);
        if let Some(play) = turn.play {
            board = board.after(view.rules(), play);
            passes
                .iter_mut()
                .for_each(|it| it.still_held -= usize::from(it.seat == seat && it.was_stuck[play.card.index()]));
            passes.retain(|pass| pass.still_held > 0);
        } else if seat != view.seat() {
            let movable = board.movable(view.rules());
            let was_stuck = Card::ALL.map(|card| movable.turtles_for(card) == 0);
            passes.push(Pass { seat, was_stuck, still_held: view.rules().hand() });
        }
    }
    passes
}

/// `known` is by seat, and no turtle is in it twice.
pub fn sample(view: &View, known: [Option<Colour>; TURTLES], stream: &mut Stream) -> Game {
    let roles = Sampler::roles(known, stream);
    let passes = passes(view);
    let mut odds: [Option<Odds>; TURTLES] = [None; TURTLES];
    for pass in &passes {
        for slot in &mut odds[pass.seat].get_or_insert([[u8::MAX; Card::KINDS]; MAX_HAND])[..pass.still_held] {
            slot.iter_mut().zip(pass.was_stuck).filter(|(_, was_stuck)| !was_stuck).for_each(|(odds, _)| *odds = 0);
        }
    }
    let fits = |game: &Game| {
        passes
            .iter()
            .all(|it| game.hand(it.seat).iter().filter(|card| it.was_stuck[card.index()]).count() >= it.still_held)
    };
    let mut sampler = Sampler::new(view);
    let mut games = std::iter::repeat_with(|| sampler.sample(roles, odds.each_ref().map(Option::as_ref), stream));
    games.by_ref().take(ATTEMPTS).find(fits).or_else(|| games.next()).expect("there is no end to them")
}
