//! A bot that searches: it makes up games that fit its view, and plays each of its moves out in them.

use std::process::ExitCode;

use shell_sprint::{Bot, BotKind, BotOption, Colour, Dice, Game, Key, Move, Registry, Sampler, Stream, View};

struct Searcher {
    worlds: usize,
}

impl Searcher {
    /// The mean points of each legal move, if everybody plays at random after it.
    fn rate(&self, view: &View, dice: Dice) -> Vec<(Move, f32)> {
        let mut stream = Stream::new(Key::from_seed(dice.seed()));
        let mut sampler = Sampler::new(view);
        let ways: Vec<_> = Colour::ORDERS.into_iter().filter(|roles| roles[view.seat()] == view.role()).collect();
        let mut ratings: Vec<_> = view.legal_moves().iter().map(|&play| (play, 0.0)).collect();
        for _ in 0..self.worlds {
            let world = sampler.sample(ways[stream.below(ways.len())], Default::default(), &mut stream);
            let luck = stream.key();
            for (play, points) in &mut ratings {
                *points += play_out(world, *play, luck) / self.worlds as f32;
            }
        }
        ratings
    }
}

fn play_out(mut game: Game, first: Move, luck: Key) -> f32 {
    let seat = game.mover();
    game.play(Some(first));
    while !game.is_over() {
        let legal = game.legal_moves();
        game.play((!legal.is_empty()).then(|| Dice::new(luck, game.turns()).pick(&legal)));
    }
    game.outcome().standings[seat].points(game.rules()) as f32
}

impl Bot for Searcher {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let best = self.rate(view, dice).into_iter().max_by(|(_, a), (_, b)| a.total_cmp(b));
        best.map_or(view.legal_moves()[0], |(play, _)| play)
    }

    fn rate_moves(&mut self, view: &View, dice: Dice) -> Option<Vec<(Move, f32)>> {
        Some(self.rate(view, dice))
    }
}

pub fn kind() -> BotKind {
    let kind = BotKind::new("searcher", "Plays each move out at random.", |options, _| Searcher {
        worlds: options.number("worlds") as usize,
    });
    kind.needing_view().option(BotOption::whole("worlds", 64, 1..=10_000, "The games that it makes up for each turn"))
}

fn main() -> ExitCode {
    shell_sprint::main(Registry::builtin().with(kind()))
}
