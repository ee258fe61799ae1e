//! Telling whether a bot still plays as it did, from its answers to a fixed set of made-up turns.
//!
//! A hash of its files misses a module that it imports, and a function has no files at all. So saved work also records
//! these answers. They are asked twice, each time of a new process, which shows how much the bot varies by itself.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Game, Key, Move, Series};

use crate::exec::Activities;
use crate::{BadBot, BotContext, BotKind, BotSpec, Monitor, Player, PreparedBot, SteppedGame};

/// Saved answers are to the turns that follow from this seed, so it must never change.
const SEED: u64 = 0x0070_726f_6265;
const GAMES: usize = 32;
const MOST_TURNS_OF_A_GAME: usize = 300;
const MOST_FAULTS: usize = 3;
/// A slow bot is asked for this long, or for the fewest turns if those take longer.
const TIME: Duration = Duration::from_secs(1);
const FEWEST_TURNS: usize = 10;
/// A difference must show in this many pairs of passes, so that a bot with a rare random move is not taken for another.
const CONFIRMATIONS: usize = 3;
/// The significance level at which a bot whose answers vary is taken to have changed.
const SIGNIFICANCE: f64 = 1e-5;
/// These stand for a turn at which the bot faulted, and for the later turns of that game. Neither counts as an answer.
const FAULT: u8 = b'!';
const NOT_ASKED: u8 = b'-';

/// Two passes through the made-up turns. Each has a letter a turn, for the index of the move among the legal ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers([String; 2]);

impl Answers {
    /// Whether the two sets of answers surely come from bots that play differently.
    pub fn differ_from(&self, other: &Self) -> bool {
        let ([ours, ours_again], [theirs, theirs_again]) = (&self.0, &other.0);
        if agree(ours, ours_again) && agree(theirs, theirs_again) {
            let mut turns = ours.bytes().zip(ours_again.bytes()).zip(theirs.bytes().zip(theirs_again.bytes()));
            return turns.any(|((a, b), (c, d))| a != c && [a, b, c, d].into_iter().all(is_move));
        }
        self.is_at_odds_with(theirs) || other.is_at_odds_with(ours)
    }

    /// This is a sign test. Where just two of three passes of one bot agree, each is as likely to be the odd one.
    fn is_at_odds_with(&self, pass: &str) -> bool {
        let turns = self.0[0].bytes().zip(self.0[1].bytes()).zip(pass.bytes());
        let (mut trials, mut odd) = (0, 0);
        for ((a, b), c) in turns.filter(|&((a, b), c)| [a, b, c].into_iter().all(is_move)) {
            trials += u32::from((a == b) ^ (a == c) || b == c && a != b);
            odd += u32::from(a == b && a != c);
        }
        // This is Chernoff's bound on the binomial tail.
        let share = f64::from(odd) / f64::from(trials);
        let term = |found: f64, expected: f64| if found > 0.0 { found * libm::log(found / expected) } else { 0.0 };
        let divergence = term(share, 1.0 / 3.0) + term(1.0 - share, 2.0 / 3.0);
        3 * odd > trials && libm::exp(-f64::from(trials) * divergence) < SIGNIFICANCE
    }
}

fn is_move(letter: u8) -> bool {
    !matches!(letter, FAULT | NOT_ASKED)
}

fn agree(one: &str, other: &str) -> bool {
    one.bytes().zip(other.bytes()).all(|(a, b)| a == b || !is_move(a) || !is_move(b))
}

/// Asks one bot the made-up turns, no more often than is needed.
pub struct Probe {
    bot: PreparedBot,
    context: BotContext,
    passes: Vec<String>,
}

impl Probe {
    /// The context for the probes of a run. Their warnings, move times and standard error are no part of that run.
    pub fn context(run: &BotContext) -> BotContext {
        let silent = Monitor::new().with_cancel(run.monitor().cancel_token().clone());
        run.clone().with_monitor(silent).with_activities(Activities::default())
    }

    /// Starts the bot. A built-in one has no probe, since its version tells all.
    pub fn new(spec: &BotSpec, context: &BotContext) -> Result<Option<Self>, BadBot> {
        if spec.kind().is_some_and(|kind| kind.is_built_in()) {
            return Ok(None);
        }
        let mut probe = Self { bot: spec.prepare(context)?, context: context.clone(), passes: Vec::new() };
        probe.pass(0);
        Ok(Some(probe))
    }

    /// The answers to save.
    pub fn answers(&mut self) -> Answers {
        self.pair(0)
    }

    /// Whether the bot faulted at any of the turns.
    pub fn has_faults(&self) -> bool {
        self.passes[0].as_bytes().contains(&FAULT)
    }

    /// Whether this may be the bot that gave the saved answers.
    pub fn plays_as(&mut self, saved: &Answers) -> bool {
        saved.0.iter().all(|pass| agree(pass, &self.passes[0]))
            || (0..CONFIRMATIONS).any(|number| !self.pair(number).differ_from(saved))
    }

    fn pair(&mut self, number: usize) -> Answers {
        Answers([self.pass(2 * number), self.pass(2 * number + 1)])
    }

    fn pass(&mut self, number: usize) -> String {
        while self.passes.len() <= number {
            // A bot with small batches may be slow, and only a pass that goes turn by turn can be cut short.
            let is_quick = self.bot.batch_size.is_some_and(|size| size > BotKind::USUAL_BATCH);
            let quick_pass = is_quick.then(|| ask_in_batches(&self.bot, &self.context)).flatten();
            self.passes.push(quick_pass.unwrap_or_else(|| ask_all(&mut self.bot.player(), &self.context)));
        }
        self.passes[number].clone()
    }
}

/// One of the games, and the seat whose turns are asked.
fn made_up_game(number: usize, context: &BotContext) -> (SteppedGame, usize) {
    let (key, players) = (Key::from_seed(SEED).child(number as u64), context.players());
    let mut game = SteppedGame::new(Game::deal(context.rules(), players, key.child(0)), key.child(1));
    game.set_series((number % 2 == 1).then(|| Series::new(2, players)));
    (game, number % players)
}

/// Does [`ask_all`] with the games side by side. It gives up at a fault.
fn ask_in_batches(bot: &PreparedBot, context: &BotContext) -> Option<String> {
    let mut tables: Vec<_> =
        (0..GAMES).map(|number| (made_up_game(number, context), bot.player(), String::new())).collect();
    tables.iter_mut().for_each(|(_, player, _)| player.new_game());
    let goes_on = |game: &SteppedGame| !game.is_over() && game.record().game().turns() <= MOST_TURNS_OF_A_GAME;
    loop {
        let mut waiting = Vec::new();
        for ((game, seat), player, letters) in &mut tables {
            while goes_on(game) && !(game.mover() == *seat && game.asks_mover()) {
                game.play(game.random_turn()).expect("a random turn is legal");
            }
            waiting.extend(goes_on(game).then_some((game, player, letters)));
        }
        if waiting.is_empty() {
            let asked =
                tables.iter().position(|((game, _), ..)| !game.is_over()).map_or(GAMES, |too_long| too_long + 1);
            return Some(tables[..asked].iter().map(|(_, _, letters)| &**letters).collect());
        }
        let mut choices = Vec::new();
        let mut movers: Vec<_> =
            waiting.iter_mut().map(|(game, player, _)| (&mut **player, game.record(), game.dice())).collect();
        Player::choose_many(&mut movers, &mut choices);
        for ((game, _, letters), choice) in waiting.into_iter().zip(choices) {
            letters.push(letter_of(game, choice.ok()?).into());
            game.play(game.random_turn()).expect("a random turn is legal");
        }
    }
}

/// Makes one pass. The moves played are random whatever the bot answers, so that no answer changes a later turn.
fn ask_all(player: &mut Player, context: &BotContext) -> String {
    if player.conversation().is_some_and(|conversation| conversation.start().is_err()) {
        return char::from(FAULT).into();
    }
    let (start, mut letters, mut faults) = (Instant::now(), String::new(), 0);
    for number in 0..GAMES {
        let (mut game, seat) = made_up_game(number, context);
        player.new_game();
        while !game.is_over() {
            let is_late = start.elapsed() > TIME && (faults > 0 || letters.len() >= FEWEST_TURNS);
            let is_too_long = game.record().game().turns() > MOST_TURNS_OF_A_GAME;
            if is_late || is_too_long || faults == MOST_FAULTS || context.is_cancelled() {
                return letters;
            }
            let play = game.random_turn();
            if game.mover() == seat && play.is_some() {
                let letter = ask(player, &mut game);
                faults += usize::from(letter == FAULT);
                letters.push(letter.into());
            }
            game.play(play).expect("a random turn is legal");
        }
        let _ = game.tell_end(seat, player, |_| Err(()));
    }
    letters
}

/// The letter for the mover's answer to this turn.
fn ask(player: &mut Player, game: &mut SteppedGame) -> u8 {
    if game.has_forfeited(game.mover()) {
        return NOT_ASKED;
    }
    let Ok(play) = game.choose(player, |_| Ok::<_, Infallible>(()));
    if game.has_forfeited(game.mover()) { FAULT } else { letter_of(game, play) }
}

fn letter_of(game: &SteppedGame, play: Option<Move>) -> u8 {
    b'0' + game.record().game().legal_moves().iter().take_while(|&&other| Some(other) != play).count() as u8
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use shell_sprint_engine::{Dice, Move, Rules, Stream, View};

    use super::*;
    use crate::{Bot, BotKind, Registry};

    /// Plays its first legal move, or its last in one turn of `last_every`. A `noise` share of its moves is random.
    struct NoisyBot {
        last_every: usize,
        noise: f32,
        stream: Stream,
    }

    impl Bot for NoisyBot {
        fn choose(&mut self, view: &View, dice: Dice) -> Move {
            let legal = view.legal_moves();
            match self.stream.fraction() < self.noise {
                true => legal[self.stream.below(legal.len())],
                false if dice.seed().is_multiple_of(self.last_every as u64) => legal[legal.len() - 1],
                false => legal[0],
            }
        }
    }

    fn probe(last_every: usize, noise: f32, seed: u64) -> Probe {
        let seeds = Mutex::new(Stream::new(Key::from_seed(seed)));
        let kind = BotKind::new("listed", "", move |_, _| NoisyBot {
            last_every,
            noise,
            stream: Stream::new(seeds.lock().unwrap().key()),
        });
        let spec = Registry::builtin().with(kind).spec("listed").unwrap();
        Probe::new(&spec, &BotContext::new(&Rules::sprint(), 4)).unwrap().unwrap()
    }

    #[test]
    fn large_batches_give_the_same_answers() {
        let kind = BotKind::new("listed", "", |_, _| NoisyBot {
            last_every: 3,
            noise: 0.0,
            stream: Stream::new(Key::default()),
        });
        for rules in [Rules::sprint(), Rules::sprint().with(&[("deck.colour-", "5")]).unwrap()] {
            let [alone, batched] = [kind.clone(), kind.clone().batched_by(100)].map(|kind| {
                let spec = Registry::builtin().with(kind).spec("listed").unwrap();
                Probe::new(&spec, &BotContext::new(&rules, 3)).unwrap().unwrap().answers()
            });
            assert!(alone == batched && alone.0[0].len() > 100);
        }
    }

    #[test]
    fn a_bot_stays_itself_however_much_it_varies() {
        for (seed, noise) in (0..240).zip([0.0, 0.002, 0.01, 0.1, 0.5, 1.0].into_iter().cycle()) {
            assert!(probe(2, noise, seed).plays_as(&probe(2, noise, seed + 1000).answers()), "{seed}");
        }
    }

    #[test]
    fn another_way_of_playing_is_told_apart() {
        let never = usize::MAX;
        for [(one, its_noise), (other, noise)] in
            [[(never, 0.0), (60, 0.0)], [(never, 0.3), (2, 0.3)], [(never, 0.0), (never, 1.0)], [(1, 1.0), (1, 0.0)]]
        {
            assert!(!probe(other, noise, 1).plays_as(&probe(one, its_noise, 2).answers()), "{one} and {other}");
        }
    }
}
