//! The value of each position, which `learned` and `mc` share, learned by TD(λ) self-play.
//!
//! It runs on one thread and uses only `+`, `-`, `*` and `/`, so every machine learns the same digits.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use shell_sprint_engine::{Atlas, Colour, Game, Key, Move, MoveTable, Position, TURTLES};

use crate::BotContext;

/// The turns of self-play for a track of up to 8 stones. Longer ones get more, up to `MOST_TURNS`.
const TURNS: usize = 3_000_000;
const MOST_TURNS: usize = 15_000_000;
/// A rough policy has this many times fewer.
const ROUGH_SHARE: usize = 8;
const LAMBDA: f32 = 0.5;
/// Each tiling's learning rate at the start. The rates decay to `LAST_RATE` times that.
const RATES: [f32; TILINGS] = [0.04, 0.03, 0.006];
const LAST_RATE: f32 = 0.02;
/// One move in this many is made at random.
const EXPLORE_EVERY: u32 = 5;
/// Positions start this share of the top score above par, so that each gets tried.
const OPTIMISM: f32 = 0.1;

const TILINGS: usize = 3;

/// What was learned for one set of rules and one table size.
pub(crate) struct ValueTable {
    /// For each position, the points that a player can expect who has just moved there.
    pub values: Vec<f32>,
    /// The policy that is greedy in those values.
    pub table: Arc<MoveTable>,
}

impl ValueTable {
    /// The context's table, which is trained on first use.
    pub fn of(context: &BotContext) -> Arc<Self> {
        context.shared(|| {
            if turns_for(context) > 2 * TURNS {
                let stones = context.rules().stones();
                context
                    .monitor()
                    .notify(&format!("Training a value table for {stones} stones: this takes a few seconds."));
            }
            let values = train(context, turns_for(context));
            Self { table: Arc::new(MoveTable::from_values(context.atlas(), &values)), values }
        })
    }

    /// The policy of a far shorter training, which the network learns as much from playing with.
    pub fn rough_policy(context: &BotContext) -> Arc<MoveTable> {
        struct Rough(Arc<MoveTable>);

        let train = || MoveTable::from_values(context.atlas(), &train(context, turns_for(context) / ROUGH_SHARE));
        context.shared(|| Rough(Arc::new(train()))).0.clone()
    }
}

/// A value function by tile coding. A position's value is the sum of one weight from each tiling: its own, and two that
/// it shares with positions like it. The shared ones let a long track, whose positions are too many to visit, be
/// learned in bounded time.
struct TileCoding {
    tiles: Vec<[u32; TILINGS]>,
    weights: Vec<f32>,
}

impl TileCoding {
    fn new(context: &BotContext) -> Self {
        let atlas = context.atlas();
        let mut weights: Vec<f32> = (0..atlas.positions()).map(|position| initial_value(context, position)).collect();
        let mut tiles = vec![[0; TILINGS]; atlas.positions()];
        for (position, tiles) in tiles.iter_mut().enumerate() {
            tiles[0] = canonical(atlas, position) as u32;
        }
        for (tiling, (widest_gap, distances)) in [(1, (3, &[1, 2, 3, 4, 5, 7, 10][..])), (2, (1, &[1, 3][..]))] {
            let first = weights.len();
            for tiles in &mut tiles {
                let tile = first + coarse_tile(atlas, tiles[0] as usize, widest_gap, distances);
                weights.resize(weights.len().max(tile + 1), 0.0);
                tiles[tiling] = tile as u32;
            }
        }
        Self { tiles, weights }
    }

    #[inline]
    fn value(&self, position: Position) -> f32 {
        let [own, near, broad] = self.tiles[position].map(|tile| self.weights[tile as usize]);
        own + near + broad
    }

    /// Moves the value of each position that one player moved to towards its λ-return.
    fn learn(&mut self, path: &[Transition], points: f32, decay: f32) {
        let mut target = points;
        for step in path.iter().rev() {
            let value = self.value(step.reached);
            for (tile, rate) in self.tiles[step.reached].into_iter().zip(RATES) {
                self.weights[tile as usize] += decay * rate * (target - value);
            }
            // The return after an exploring move says nothing about the moves before it.
            target = if step.reached == step.best {
                LAMBDA * target + (1.0 - LAMBDA) * value
            } else {
                self.value(step.best)
            };
        }
    }
}

/// The position that a player moved to, and the one that it would have moved to had it not been exploring.
#[derive(Clone, Copy)]
struct Transition {
    reached: Position,
    best: Position,
}

/// Turtles on the start are alike whatever their ranks, so they share a value. Else a colour would be favoured.
fn canonical(atlas: &Atlas, position: Position) -> Position {
    let (board, me) = atlas.example(position);
    if board.spot(me).field == 0 { position - me.index() } else { position }
}

/// The position's tile in a coarse tiling. Positions share a tile if they differ only in gaps beyond `widest_gap`, and
/// in the leader's distance from the cabbage between two of `distances`.
fn coarse_tile(atlas: &Atlas, position: Position, widest_gap: u8, distances: &[u8]) -> usize {
    let (board, me) = atlas.example(position);
    let fields = Colour::ALL.map(|turtle| board.spot(turtle).field);
    let to_go = atlas.rules().cabbage() - fields[TURTLES - 1];
    let phase = distances.iter().filter(|&&distance| to_go >= distance).count();
    let start = (phase * 2 + usize::from(fields[0] == 0)) * TURTLES + me.index();
    fields.windows(2).fold(start, |number, pair| {
        number * usize::from(widest_gap + 1) + usize::from((pair[1] - pair[0]).min(widest_gap))
    })
}

/// The initial value is a little over par. Where the game is over, it is the points averaged over the opponents' roles.
fn initial_value(context: &BotContext, position: Position) -> f32 {
    let rules = context.rules();
    let players = context.players();
    let (board, me) = context.atlas().example(position);
    if !board.is_finished(rules) {
        return rules.par(players) as f32 + OPTIMISM * f32::from(rules.points().into_iter().max().unwrap_or(0));
    }
    let tables = Colour::ORDERS
        .iter()
        .filter(|roles| roles[0] == me && roles[1..players].is_sorted() && roles[players..].is_sorted());
    let points = tables.map(|roles| board.standings(rules, &roles[..players])[0].points(rules));
    let (sum, count) = points.fold((0.0, 0.0), |(sum, count), points| (sum + points, count + 1.0));
    (sum / count) as f32
}

fn turns_for(context: &BotContext) -> usize {
    // A fifth player makes each game's result noisier, and it takes half as many turns again to see through that.
    let usual = if context.players() == TURTLES { TURNS * 3 / 2 } else { TURNS };
    (usual as u64 * u64::from(context.rules().stones().max(8)).pow(2) / 64).min(MOST_TURNS as u64) as usize
}

/// The value of every position for the context's rules and table size, from about this many turns.
fn train(context: &BotContext, budget: usize) -> Vec<f32> {
    let (rules, players, atlas) = (context.rules(), context.players(), context.atlas());
    let mut model = TileCoding::new(context);
    let mut rng = Pcg64Mcg::seed_from_u64(context.training_seed());
    let mut paths: [Vec<Transition>; TURTLES] = Default::default();
    let mut turns = 0;
    while turns < budget && !context.is_cancelled() {
        let mut game = Game::deal(rules, players, Key::from_seed(rng.next_u64()));
        while !game.is_over() {
            let choice = choose(&model, atlas, &game, &mut rng);
            paths[game.mover()].extend(choice.map(|(_, step)| step));
            game.play(choice.map(|(play, _)| play));
        }
        // Dealing counts too, so that games of one turn take no longer to learn than others.
        turns += game.turns() + players;
        let decay = (1.0 - turns as f32 / budget as f32).max(LAST_RATE);
        for (path, standing) in paths[..players].iter_mut().zip(game.outcome().standings) {
            model.learn(path, standing.points(rules) as f32, decay);
            path.clear();
        }
    }
    (0..atlas.positions()).map(|position| model.value(position)).collect()
}

/// The mover's move and where it leads, or `None` for a pass.
#[inline]
fn choose(model: &TileCoding, atlas: &Atlas, game: &Game, rng: &mut Pcg64Mcg) -> Option<(Move, Transition)> {
    let legal = game.legal_moves();
    let ranks = game.board().ranks();
    let position = game.board().position(&ranks, game.roles()[game.mover()]);
    let after = |play: Move| atlas.after(position, atlas.slot(&ranks, play));
    let bits = rng.next_u64();
    // The search starts at a random move, so that ties fall to no card or colour in particular.
    let first = (((bits >> 32) * legal.len() as u64) >> 32) as usize;
    let random = *legal.get(first)?;
    // One integer holds a move's value and how soon the search meets it, since its maximum is the quickest to find.
    let ranked = |(place, &play): (usize, &Move)| {
        let count = std::hint::select_unpredictable(place < first, place + legal.len(), place);
        let bits = (model.value(after(play)) + 0.0).to_bits().cast_signed();
        let value = bits ^ (bits >> 31) & i32::MAX;
        i64::from(value) << 16 | (255 - count as i64) << 8 | place as i64
    };
    let best = legal[(legal.iter().enumerate().map(ranked).fold(i64::MIN, i64::max) & 255) as usize];
    let play = if (bits as u32).is_multiple_of(EXPLORE_EVERY) { random } else { best };
    Some((play, Transition { reached: after(play), best: after(best) }))
}
