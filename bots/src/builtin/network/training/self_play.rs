//! The games that the network plays to learn from, and the samples that they give.

use shell_sprint_engine::{Game, Key, Move, Stream, TURTLES};

use super::gradient::{LogitErrors, Samples};
use crate::builtin::network::dense::DenseInputs;
use crate::builtin::network::evaluator::{Evaluator, InfoState};
use crate::builtin::network::evidence::EvidenceRows;
use crate::builtin::network::layout::STYLES;
use crate::builtin::network::posterior::later_seat;
use crate::builtin::network::public_belief::{PublicBelief, sigmoid};
use crate::builtin::network::ranked_board::SparseInputs;
use crate::builtin::network::selection::{argmax, undominated};
use crate::{BotContext, Fault, Player, PreparedBot, Registry, SteppedGame};

/// The λ of TD(λ): how much of a target comes from beyond the value of the player's next afterstate.
const LAMBDA: f32 = 0.35;
/// The share of tables that have partners.
const WITH_PARTNERS: f32 = 0.45;
/// The share of those tables at which one partner has every seat but the network's.
const ALL_ALIKE: f32 = 0.6;
/// The share of the seats that partners take at the other such tables.
const PARTNER_SEATS: f32 = 0.6;
/// How often a partner is of the first style, and not of the second.
const FIRST_STYLE: f32 = 0.4;

/// For each seat, the index of the opponent that has it, or `None` for the network.
type SeatedOpponents = [Option<usize>; TURTLES];

/// Who else the network plays with.
#[derive(Clone)]
pub enum TrainingOpponents {
    /// It plays mostly itself. Some tables have these bots, one for each style, so that it does not overfit to itself.
    Partners(Box<[PreparedBot; STYLES]>),
    /// This bot has every other seat.
    Rival(PreparedBot),
}

impl TrainingOpponents {
    pub fn partners(context: &BotContext) -> Self {
        let prepare = |name| Registry::builtin().spec(name)?.prepare(context);
        Self::Partners(["greedy", "learned"].map(|name| prepare(name).expect("these play by any rules")).into())
    }
}

struct PlayedMove {
    seat: usize,
    rows: EvidenceRows,
    /// This is `None` for an opponent's move.
    choice: Option<NetworkMove>,
}

struct NetworkMove {
    play: Move,
    value: f32,
    /// The best move's value, if the network explored another.
    best_value: Option<f32>,
    /// This is `None` if the move ended the game.
    inputs: Option<(SparseInputs, DenseInputs)>,
    /// The mover's beliefs about each seat less the truth, which is the gradient of their log loss.
    errors: [LogitErrors; TURTLES],
}

/// A table at which one part of each step is played.
pub struct SelfPlay {
    context: BotContext,
    opponents: TrainingOpponents,
    /// Each opponent has a player for each seat.
    players: Vec<Vec<Player>>,
    game: SteppedGame,
    played: Vec<PlayedMove>,
    pub samples: Samples,
}

impl SelfPlay {
    pub fn new(context: &BotContext, opponents: &TrainingOpponents) -> Self {
        let bots = match opponents {
            TrainingOpponents::Partners(bots) => &bots[..],
            TrainingOpponents::Rival(bot) => std::slice::from_ref(bot),
        };
        Self {
            context: context.clone(),
            opponents: opponents.clone(),
            players: bots.iter().map(|bot| (0..context.players()).map(|_| bot.player()).collect()).collect(),
            game: SteppedGame::new(Game::deal(context.rules(), context.players(), Key::default()), Key::default()),
            played: Vec::new(),
            samples: Samples::default(),
        }
    }

    fn seating(&self, stream: &mut Stream) -> SeatedOpponents {
        let partner = |stream: &mut Stream| Some(usize::from(stream.fraction() >= FIRST_STYLE));
        let mut seats = match self.opponents {
            TrainingOpponents::Rival(_) => [Some(0); TURTLES],
            TrainingOpponents::Partners(_) if stream.fraction() >= WITH_PARTNERS => return [None; TURTLES],
            TrainingOpponents::Partners(_) if stream.fraction() < ALL_ALIKE => [partner(stream); TURTLES],
            TrainingOpponents::Partners(_) => {
                [(); TURTLES].map(|()| partner(stream).filter(|_| stream.fraction() < PARTNER_SEATS))
            }
        };
        seats[stream.below(self.context.players())] = None;
        seats
    }

    /// Replaces the samples with those of new games, which have at least `least_turns` turns together. Returns the
    /// numbers of games and of turns.
    pub fn play_turns(
        &mut self,
        evaluator: &Evaluator,
        epsilon: f32,
        least_turns: u64,
        mut stream: Stream,
    ) -> Result<(u64, u64), Fault> {
        self.samples.positions.clear();
        self.samples.moves.clear();
        let (mut games, mut turns) = (0, 0);
        while turns < least_turns {
            let Some(length) = self.play_game(evaluator, epsilon, &mut stream)? else { break };
            games += 1;
            turns += (length + evaluator.players) as u64;
        }
        Ok((games, turns))
    }

    /// Plays one game, and adds its samples. Returns its length, or `None` if the run was cancelled.
    fn play_game(&mut self, evaluator: &Evaluator, epsilon: f32, stream: &mut Stream) -> Result<Option<usize>, Fault> {
        let players = self.context.players();
        let opening = Game::deal(self.context.rules(), players, stream.key());
        self.game.restart(opening, stream.key());
        self.played.clear();
        let seats = self.seating(stream);
        let seated = || seats[..players].iter().enumerate().filter_map(|(seat, bot)| Some((seat, (*bot)?)));
        seated().for_each(|(seat, bot)| self.players[bot][seat].new_game());
        let mut public = evaluator.prior;
        if self.context.rules().roles_are_open() {
            public.reveal(opening.roles(), None);
        }
        while !self.game.is_over() {
            let seat = self.game.mover();
            let mut choice = None;
            let play = match seats[seat] {
                Some(_) if self.context.is_cancelled() => return Ok(None),
                Some(bot) => self.game.choose(&mut self.players[bot][seat], |at| Err(at.fault))?,
                None => {
                    let exploration = (stream.fraction() < epsilon).then_some(&mut *stream);
                    choice = self.choose(evaluator, &public, &seats, exploration);
                    choice.as_ref().map(|choice| choice.play)
                }
            };
            if let Some(play) = play {
                self.played.push(PlayedMove { seat, rows: evaluator.observe(&mut public, seat, play), choice });
            }
            self.game.play(play).expect("the network picks among the legal moves");
        }
        for (seat, bot) in seated() {
            self.game.tell_end(seat, &mut self.players[bot][seat], |at| Err(at.fault))?;
        }
        self.add_samples(self.game.outcome().standings.map(|standing| evaluator.scoring.value(standing)));
        Ok(Some(self.game.record().game().turns()))
    }

    /// The network's move, or `None` for a pass. Given a stream for `exploration`, it draws a move at random.
    fn choose(
        &self,
        evaluator: &Evaluator,
        public: &PublicBelief,
        seats: &SeatedOpponents,
        exploration: Option<&mut Stream>,
    ) -> Option<NetworkMove> {
        let record = self.game.record();
        let moves = undominated(record.view(self.game.mover()).legal_moves());
        if moves.is_empty() {
            return None;
        }
        let state = InfoState::of_mover(record.game(), public);
        let values = evaluator.evaluate(&state, &moves);
        let best = argmax(&values, self.game.dice());
        let chosen = exploration.map_or(best, |stream| stream.below(moves.len()));
        Some(NetworkMove {
            play: moves[chosen],
            value: values[chosen],
            best_value: (chosen != best).then_some(values[best]),
            inputs: evaluator.inputs(&state, moves[chosen]),
            errors: self.errors(&state, seats),
        })
    }

    fn errors(&self, state: &InfoState, seats: &SeatedOpponents) -> [LogitErrors; TURTLES] {
        let game = self.game.record().game();
        let posterior = state.posterior(game.players());
        let mut errors = [[0.0; _]; _];
        for (turns, chances) in (1..game.players()).zip(posterior.chances()) {
            let seat = later_seat(state.seat, turns, game.players());
            let errors: &mut LogitErrors = &mut errors[seat];
            posterior.others.iter().zip(chances).for_each(|(&colour, chance)| errors[colour] = chance);
            errors[game.roles()[seat].index()] -= 1.0;
            // A rival has neither style, so the styles' weights are left as they are.
            let styles = if matches!(self.opponents, TrainingOpponents::Partners(_)) { STYLES } else { 0 };
            for style in 0..styles {
                let truth = f32::from(u8::from(seats[seat] == Some(style)));
                errors[TURTLES + style] = sigmoid(state.public.evidence[seat].logits[TURTLES + style]) - truth;
            }
        }
        errors
    }

    /// Works out the λ-returns backwards from the end of the game, at which the seats had these `values`.
    fn add_samples(&mut self, mut values: [f32; TURTLES]) {
        // A move's evidence is part of every belief that came after it.
        let mut later_errors: [LogitErrors; TURTLES] = [[0.0; _]; _];
        for PlayedMove { seat, rows, choice } in self.played.iter().rev() {
            self.samples.moves.push((*rows, later_errors[*seat]));
            let Some(choice) = choice else { continue };
            for (sum, error) in later_errors.as_flattened_mut().iter_mut().zip(choice.errors.as_flattened()) {
                *sum += error;
            }
            let value = &mut values[*seat];
            self.samples.positions.extend(choice.inputs.map(|(sparse, dense)| (sparse, dense, *value)));
            // The return after an exploring move says nothing about the moves before it.
            *value = choice.best_value.unwrap_or(LAMBDA * *value + (1.0 - LAMBDA) * choice.value);
        }
    }
}
