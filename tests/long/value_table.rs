//! A stranger to the strong bots: a value table that is learned in another way than `learned`'s.

use shell_sprint::{BotContext, BotKind, BotOption};
use shell_sprint_engine::{Game, Key, MoveTable, Position, Stream, TURTLES};

const EXPLORING: f32 = 0.1;

/// It learns from this many games.
pub fn kind(games: usize) -> BotKind {
    let mask = BotOption::number("mask", 0.0, 0.0..=1.0, "How much it likes a move for suiting the other turtles.");
    BotKind::from_table("table", "Plays by a table from TD(0).", move |options, context| {
        Ok(policy(context, &values(context, games), options.number("mask") as f32).into())
    })
    .option(mask)
}

/// A move that the other turtles' owners would make too tells little.
fn policy(context: &BotContext, values: &[f32], mask: f32) -> MoveTable {
    let atlas = context.atlas();
    MoveTable::from_scores(atlas, |position, scores| {
        let first = position - position % TURTLES;
        for (slot, score) in scores.iter_mut().enumerate() {
            let value = |position| values[atlas.after(position, slot)];
            let own = value(position);
            let theirs = (first..first + TURTLES).filter(|&other| other != position).map(value);
            *score = own + mask * theirs.map(|value| value.min(own + 0.3)).sum::<f32>() / (TURTLES - 1) as f32;
        }
    })
}

fn values(context: &BotContext, games: usize) -> Vec<f32> {
    let rules = context.rules();
    let atlas = context.atlas();
    let mut values = vec![rules.par(context.players()) as f32; atlas.positions()];
    let mut visits = vec![0_u32; atlas.positions()];
    let mut stream = Stream::new(Key::from_seed(4242));
    for _ in 0..games {
        let mut game = Game::deal(rules, context.players(), stream.key());
        let mut paths: [Vec<Position>; TURTLES] = Default::default();
        while !game.is_over() {
            let ranks = game.board().ranks();
            let position = game.board().position(&ranks, game.roles()[game.mover()]);
            let after = |play| atlas.after(position, atlas.slot(&ranks, play));
            let legal = game.legal_moves();
            let play = match stream.fraction() < EXPLORING && !legal.is_empty() {
                true => Some(legal[stream.below(legal.len())]),
                false => legal.iter().copied().max_by(|&a, &b| values[after(a)].total_cmp(&values[after(b)])),
            };
            paths[game.mover()].extend(play.map(after));
            game.play(play);
        }
        for (path, standing) in paths.iter().zip(game.outcome().standings) {
            let mut target = standing.points(rules) as f32;
            for &position in path.iter().rev() {
                visits[position] += 1;
                values[position] += (target - values[position]) / (1.0 + (visits[position] as f32).powf(0.6));
                target = values[position];
            }
        }
    }
    values
}
