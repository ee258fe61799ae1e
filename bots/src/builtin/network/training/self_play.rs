//! The games that the network plays to learn from.

use shell_sprint_engine::{Game, Key, Move, Stream, TURTLES};

use super::gradient::{LogitErrors, Samples};
use super::loss::{Decision, Episode, PlayedMove};
use super::schedule::{Hyperparameters, TEMPERATURE};
use crate::builtin::network::evaluator::{Evaluator, InfoState};
use crate::builtin::network::layout::STYLES;
use crate::builtin::network::posterior::{later_seat, others_than};
use crate::builtin::network::public_belief::PublicBelief;
use crate::builtin::network::selection::{sigmoid, softmax, undominated};
use crate::builtin::value_table::ValueTable;
use crate::{BotContext, BotKind, Fault, Player, PreparedBot, Registry, SteppedGame};

/// The share of the tables with partners at which one of them has every seat but the network's.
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
        Self::greedy_and("learned", &Registry::builtin(), context)
    }

    /// The same for a short training, of which `learned`'s own would else take a large part.
    pub fn rough_partners(context: &BotContext) -> Self {
        let rough = BotKind::from_table("rough", "", |_, context| Ok(ValueTable::rough_policy(context)));
        Self::greedy_and("rough", &Registry::builtin().with(rough), context)
    }

    fn greedy_and(other: &str, registry: &Registry, context: &BotContext) -> Self {
        let prepare = |name| registry.spec(name)?.prepare(context);
        Self::Partners(["greedy", other].map(|name| prepare(name).expect("these play by any rules")).into())
    }
}

/// A table at which one thread plays its games.
pub struct SelfPlay {
    context: BotContext,
    opponents: TrainingOpponents,
    /// Each opponent has a player for each seat.
    players: Vec<Vec<Player>>,
    game: SteppedGame,
    episode: Episode,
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
            episode: Episode::default(),
        }
    }

    fn seating(&self, with_partners: f32, stream: &mut Stream) -> SeatedOpponents {
        let partner = |stream: &mut Stream| Some(usize::from(stream.fraction() >= FIRST_STYLE));
        let mut seats = match self.opponents {
            TrainingOpponents::Rival(_) => [Some(0); TURTLES],
            TrainingOpponents::Partners(_) if stream.fraction() >= with_partners => return [None; TURTLES],
            TrainingOpponents::Partners(_) if stream.fraction() < ALL_ALIKE => [partner(stream); TURTLES],
            TrainingOpponents::Partners(_) => {
                [(); TURTLES].map(|()| partner(stream).filter(|_| stream.fraction() < PARTNER_SEATS))
            }
        };
        seats[stream.below(self.context.players())] = None;
        seats
    }

    /// Plays the game of this key, and adds its samples. Returns its turns, or 0 if the run was cancelled.
    pub fn play(
        &mut self,
        evaluator: &Evaluator,
        now: &Hyperparameters,
        key: Key,
        samples: &mut Samples,
    ) -> Result<u64, Fault> {
        evaluator.simd.accelerate(
            #[inline(always)]
            || self.play_inlined(evaluator, now, key, samples),
        )
    }

    #[inline(always)]
    fn play_inlined(
        &mut self,
        evaluator: &Evaluator,
        now: &Hyperparameters,
        key: Key,
        samples: &mut Samples,
    ) -> Result<u64, Fault> {
        let stream = &mut Stream::new(key);
        let players = self.context.players();
        let opening = Game::deal(self.context.rules(), players, stream.key());
        self.game.restart(opening, stream.key());
        self.episode.clear();
        let seats = self.seating(now.with_partners, stream);
        let seated = || seats[..players].iter().enumerate().filter_map(|(seat, bot)| Some((seat, (*bot)?)));
        seated().for_each(|(seat, bot)| self.players[bot][seat].new_game());
        let mut public = evaluator.prior;
        if self.context.rules().roles_are_open() {
            public.reveal(opening.roles(), None);
        }
        while !self.game.is_over() {
            let seat = self.game.mover();
            let (play, decision) = match seats[seat] {
                Some(_) if self.context.is_cancelled() => return Ok(0),
                Some(bot) => (self.game.choose(&mut self.players[bot][seat], |at| Err(at.fault))?, None),
                None => self.choose(evaluator, &public, &seats).unzip(),
            };
            if let Some(play) = play {
                self.episode.moves.push(PlayedMove {
                    seat,
                    rows: evaluator.observe(&mut public, seat, play),
                    decision,
                });
            }
            self.game.play(play).expect("the network picks among the legal moves");
        }
        for (seat, bot) in seated() {
            self.game.tell_end(seat, &mut self.players[bot][seat], |at| Err(at.fault))?;
        }
        let returns = self.game.outcome().standings.map(|standing| evaluator.scoring.value(standing));
        self.episode.add_samples(returns, now, stream, samples);
        Ok((self.game.record().game().turns() + players) as u64)
    }

    /// The network's move, or `None` for a pass.
    #[inline(always)]
    fn choose(
        &mut self,
        evaluator: &Evaluator,
        public: &PublicBelief,
        seats: &SeatedOpponents,
    ) -> Option<(Move, Decision)> {
        let record = self.game.record();
        let moves = undominated(record.view(self.game.mover()).legal_moves());
        if moves.is_empty() {
            return None;
        }
        let state = InfoState::of_mover(record.game(), public);
        evaluator.forward(&state, &moves, &mut self.episode);
        let chances = softmax(&self.episode.ratings.logits, TEMPERATURE);
        let chosen = self.game.dice().weighted(&chances);
        let errors = self.errors(&state, seats);
        Some((moves[chosen], self.episode.decide(&chances, chosen, errors)))
    }

    #[inline(always)]
    fn errors(&self, state: &InfoState, seats: &SeatedOpponents) -> [LogitErrors; TURTLES] {
        let game = self.game.record().game();
        let mut errors = [[0.0; _]; _];
        for (turns, chances) in (1..game.players()).zip(self.episode.beliefs) {
            let seat = later_seat(state.seat, turns, game.players());
            let errors: &mut LogitErrors = &mut errors[seat];
            others_than(state.role).iter().zip(chances).for_each(|(&colour, chance)| errors[colour] = chance);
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
}
