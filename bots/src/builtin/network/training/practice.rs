//! Games that a network plays to learn from.

use shell_sprint_engine::{Dice, Game, Key, Move, Record, Stream, TURTLES};

use super::gradient::Lessons;
use crate::builtin::network::clues::Clue;
use crate::builtin::network::judge::{Judge, Turn, best, thrifty};
use crate::builtin::network::layout::STYLES;
use crate::builtin::network::numbers::Numbers;
use crate::builtin::network::onlooker::{Onlooker, chance};
use crate::builtin::network::places::Outlook;
use crate::builtin::network::suspicions::later_seat;
use crate::{BotContext, Fault, Player, PreparedBot, Registry};

/// How far a position's target looks beyond the worth of the player's next one.
const LAMBDA: f32 = 0.35;
/// The share of tables that have partners, the share of those that have one kind alone, and of the seats at the others
/// that a partner takes.
const WITH_PARTNERS: f32 = 0.45;
const ALL_ALIKE: f32 = 0.6;
const PARTNER_SEATS: f32 = 0.6;
/// How often a partner is of the first style, and not of the second.
const FIRST_STYLE: f32 = 0.4;

type Errors = [f32; TURTLES + STYLES];

/// Who else the network plays with.
#[derive(Clone)]
pub enum Company {
    /// Mostly itself, and at some tables these bots, so that it does not learn itself alone. They are by style.
    Partners(Box<[PreparedBot; STYLES]>),
    /// This bot, in every other seat.
    Rival(PreparedBot),
}

impl Company {
    pub fn partners(context: &BotContext) -> Self {
        let prepare = |name| Registry::builtin().spec(name)?.prepare(context);
        Self::Partners(["greedy", "learned"].map(|name| prepare(name).expect("these play by any rules")).into())
    }
}

/// A move of a practice game.
struct Taken {
    seat: usize,
    clue: Clue,
    /// If the network moved.
    choice: Option<Choice>,
}

struct Choice {
    play: Move,
    worth: f32,
    /// The best move's, if it explored another.
    best_worth: Option<f32>,
    /// Unless the move ended the game.
    inputs: Option<(Outlook, Numbers)>,
    /// By seat: the mover's beliefs less the truth, which is the slope of their log loss.
    errors: [Errors; TURTLES],
}

/// One thread's table.
pub struct Practice {
    context: BotContext,
    company: Company,
    /// By bot of the company, then by seat.
    players: Vec<Vec<Player>>,
    record: Record,
    taken: Vec<Taken>,
    pub lessons: Lessons,
}

impl Practice {
    pub fn new(context: &BotContext, company: &Company) -> Self {
        let bots = match company {
            Company::Partners(bots) => &bots[..],
            Company::Rival(bot) => std::slice::from_ref(bot),
        };
        Self {
            context: context.clone(),
            company: company.clone(),
            players: bots.iter().map(|bot| (0..context.players()).map(|_| bot.player()).collect()).collect(),
            record: Record::new(Game::deal(context.rules(), context.players(), Key::default())),
            taken: Vec::new(),
            lessons: Lessons::default(),
        }
    }

    /// By seat: which bot of the company has it, or `None` for the network.
    fn seating(&self, stream: &mut Stream) -> [Option<usize>; TURTLES] {
        let partner = |stream: &mut Stream| Some(usize::from(stream.fraction() >= FIRST_STYLE));
        let mut seats = match self.company {
            Company::Rival(_) => [Some(0); TURTLES],
            Company::Partners(_) if stream.fraction() >= WITH_PARTNERS => return [None; TURTLES],
            Company::Partners(_) if stream.fraction() < ALL_ALIKE => [partner(stream); TURTLES],
            Company::Partners(_) => {
                [(); TURTLES].map(|()| partner(stream).filter(|_| stream.fraction() < PARTNER_SEATS))
            }
        };
        seats[stream.below(self.context.players())] = None;
        seats
    }

    /// Plays one game, and adds its lessons. Returns its turns, or `None` if the run was cancelled.
    pub fn play(&mut self, judge: &Judge, exploring: f32, stream: &mut Stream) -> Result<Option<usize>, Fault> {
        let players = self.context.players();
        self.record.restart(Game::deal(self.context.rules(), players, stream.key()));
        self.taken.clear();
        let luck = stream.key();
        let seats = self.seating(stream);
        let guests = || seats[..players].iter().enumerate().filter_map(|(seat, bot)| Some((seat, (*bot)?)));
        guests().for_each(|(seat, bot)| self.players[bot][seat].new_game());
        let mut onlooker = judge.opening;
        if self.context.rules().roles_are_open() {
            onlooker.reveal(self.record.game().roles(), None);
        }
        while !self.record.game().is_over() {
            let seat = self.record.game().mover();
            let dice = Dice::new(luck, self.record.game().turns());
            let mut choice = None;
            let play = match seats[seat] {
                Some(_) if self.context.is_cancelled() => return Ok(None),
                Some(bot) => self.players[bot][seat].choose(&self.record, dice)?,
                None => {
                    let exploring = (stream.fraction() < exploring).then_some(&mut *stream);
                    choice = self.choose(judge, &onlooker, &seats, dice, exploring);
                    choice.as_ref().map(|choice| choice.play)
                }
            };
            if let Some(play) = play {
                self.taken.push(Taken { seat, clue: judge.show(&mut onlooker, seat, play), choice });
            }
            self.record.play(play);
        }
        let standings = self.record.game().outcome().standings;
        for (seat, bot) in guests() {
            self.players[bot][seat].game_over(&self.record, seat, &standings[..players])?;
        }
        self.draw_lessons(standings.map(|standing| judge.scoring.worth(standing)));
        Ok(Some(self.record.game().turns()))
    }

    /// `None` is a pass.
    fn choose(
        &self,
        judge: &Judge,
        onlooker: &Onlooker,
        seats: &[Option<usize>; TURTLES],
        dice: Dice,
        exploring: Option<&mut Stream>,
    ) -> Option<Choice> {
        let moves = thrifty(self.record.view(self.record.game().mover()).legal_moves());
        if moves.is_empty() {
            return None;
        }
        let turn = Turn::of_mover(self.record.game(), onlooker);
        let worths = judge.rate(&turn, &moves);
        let best = best(&worths, dice);
        let chosen = exploring.map_or(best, |stream| stream.below(moves.len()));
        Some(Choice {
            play: moves[chosen],
            worth: worths[chosen],
            best_worth: (chosen != best).then_some(worths[best]),
            inputs: judge.inputs(&turn, moves[chosen]),
            errors: self.errors(&turn, seats),
        })
    }

    fn errors(&self, turn: &Turn, seats: &[Option<usize>; TURTLES]) -> [Errors; TURTLES] {
        let game = self.record.game();
        let suspicions = turn.suspicions(game.players());
        let mut errors = [[0.0; _]; _];
        for (turns, chances) in (1..game.players()).zip(suspicions.chances()) {
            let seat = later_seat(turn.seat, turns, game.players());
            let errors: &mut Errors = &mut errors[seat];
            suspicions.others.iter().zip(chances).for_each(|(&colour, chance)| errors[colour] = chance);
            errors[game.roles()[seat].index()] -= 1.0;
            // Against a rival, what it knows of the styles stays as it is.
            let styles = if matches!(self.company, Company::Partners(_)) { STYLES } else { 0 };
            for style in 0..styles {
                let truth = f32::from(u8::from(seats[seat] == Some(style)));
                errors[TURTLES + style] = chance(turn.onlooker.readings[seat].logits[TURTLES + style]) - truth;
            }
        }
        errors
    }

    /// Works back from the end, at which each seat had these `worths`.
    fn draw_lessons(&mut self, mut worths: [f32; TURTLES]) {
        // A move's evidence is part of every belief that came after it.
        let mut later_errors: [Errors; TURTLES] = [[0.0; _]; _];
        for Taken { seat, clue, choice } in self.taken.iter().rev() {
            self.lessons.moves.push((*clue, later_errors[*seat]));
            let Some(choice) = choice else { continue };
            for (sum, error) in later_errors.as_flattened_mut().iter_mut().zip(choice.errors.as_flattened()) {
                *sum += error;
            }
            let worth = &mut worths[*seat];
            self.lessons.positions.extend(choice.inputs.map(|(outlook, numbers)| (outlook, numbers, *worth)));
            // What came of a move that was made to explore says nothing of the moves before it.
            *worth = choice.best_worth.unwrap_or(LAMBDA * *worth + (1.0 - LAMBDA) * choice.worth);
        }
    }
}
