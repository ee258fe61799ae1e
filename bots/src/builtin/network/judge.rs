//! A network at one table: it reads the moves that are made, and rates those that could be.

use arrayvec::ArrayVec;
use shell_sprint_engine::{
    Board, Card, Colour, Dice, Game, MAX_HAND, Move, Moves, Rules, Standing, TURTLES, Target, View,
};

use super::arrivals::{Arrivals, SIDE_BY_SIDE};
use super::clues::{Clue, Scene};
use super::layers::Layers;
use super::layout::{DISTANCES, PLACES, STYLES, TURTLE_INPUTS, VALUE_ONE};
use super::numbers::{CardNumbers, FAR, LATE, Numbers, OWNERS, STYLE, SUSPECTED, TELLING, from_chance};
use super::onlooker::{Onlooker, chance};
use super::places::Outlook;
use super::scoring::Scoring;
use super::simd::{Instructions, Kernel, Vector};
use super::suspicions::Suspicions;
use crate::BotContext;

pub const MOST_MOVES: usize = MAX_HAND * TURTLES;

/// By move: see [`Scoring`].
pub type Worths = ArrayVec<f32, MOST_MOVES>;

/// The legal moves, less each rainbow whose move a card that can do less would make as well.
#[inline(always)]
pub fn thrifty(legal: &[Move]) -> Moves {
    // By card: the bit of its distance with the first turtle, in the second place if it is a rainbow.
    const BITS: [[u32; 2]; Card::KINDS] = {
        let mut bits = [[0; 2]; Card::KINDS];
        let mut card = 0;
        while card < Card::KINDS {
            let is_rainbow = matches!(Card::ALL[card].target(), Target::Rainbow);
            bits[card][is_rainbow as usize] = 1 << (card % DISTANCES * TURTLES);
            card += 1;
        }
        bits
    };
    let bit = |play: &Move, as_rainbow: usize| BITS[play.card.index()][as_rainbow] << play.turtle.index();
    let otherwise = legal.iter().fold(0, |bits, play| bits | bit(play, 0));
    // Each move is written, and kept only if it counts, since a branch here could not be predicted.
    let mut moves = Moves::from([Move { card: Card::ALL[0], turtle: Colour::Red }; _]);
    let mut kept = 0;
    for play in legal {
        moves[kept] = *play;
        kept += usize::from(otherwise & bit(play, 1) == 0);
    }
    moves.truncate(kept);
    moves
}

/// The place of the highest worth. The dice break a tie, which would else favour a colour.
#[inline(always)]
pub fn best(worths: &[f32], dice: Dice) -> usize {
    let most = worths.iter().fold(f32::MIN, |most, &worth| if worth > most { worth } else { most });
    let tied = (0..).zip(worths).fold(0_u64, |bits, (place, &worth)| bits | u64::from(worth == most) << place);
    if tied.is_power_of_two() {
        return tied.trailing_zeros() as usize;
    }
    dice.pick(&(0..worths.len()).filter(|place| tied >> place & 1 == 1).collect::<ArrayVec<_, MOST_MOVES>>())
}

pub struct Judge {
    pub layers: Layers,
    pub rules: Rules,
    pub players: usize,
    pub scoring: Scoring,
    pub instructions: Instructions,
    /// Before the first move.
    pub opening: Onlooker,
}

/// All that a network may know in one turn.
pub struct Turn<'a> {
    pub onlooker: &'a Onlooker,
    pub board: &'a Board,
    pub number: usize,
    pub seat: usize,
    pub role: Colour,
    pub hand: &'a [Card],
    /// Whether a move's worth allows for what it gives away.
    pub hides: bool,
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub fn of(view: &View<'a>, onlooker: &'a Onlooker, hides: bool) -> Self {
        let number = view.history().len();
        Self { onlooker, board: view.board(), number, seat: view.seat(), role: view.role(), hand: view.hand(), hides }
    }

    /// The mover's, in a game that is practised or made up.
    #[inline(always)]
    pub fn of_mover(game: &'a Game, onlooker: &'a Onlooker) -> Self {
        let seat = game.mover();
        let role = game.roles()[seat];
        Self { onlooker, board: game.board(), number: game.turns(), seat, role, hand: game.hand(seat), hides: true }
    }

    #[inline(always)]
    pub fn suspicions(&self, players: usize) -> Suspicions {
        Suspicions::new(self.onlooker, players, self.seat, self.role)
    }
}

impl Judge {
    /// `weights` is the list of all.
    pub fn new(weights: &[i8], context: &BotContext) -> Self {
        Self {
            layers: Layers::new(weights),
            rules: *context.rules(),
            players: context.players(),
            scoring: Scoring::new(context.rules(), context.players()),
            instructions: Instructions::of(context.simd()),
            opening: Onlooker::new(context.rules()),
        }
    }

    /// Shows an onlooker a seat's move.
    #[inline]
    pub fn show(&self, onlooker: &mut Onlooker, seat: usize, play: Move) -> Clue {
        onlooker.see(&self.layers, &self.rules, self.players, seat, play)
    }

    /// What each of these legal moves is worth.
    #[inline(always)]
    pub fn rate(&self, turn: &Turn, moves: &[Move]) -> Worths {
        let mut worths = Worths::new();
        self.instructions.run(Rate { judge: self, turn, moves, worths: &mut worths });
        worths
    }

    /// What the network is shown of the position after a move, unless that ends the game.
    pub fn inputs(&self, turn: &Turn, play: Move) -> Option<(Outlook, Numbers)> {
        self.instructions.run(Inputs { judge: self, turn, play })
    }

    #[inline(always)]
    fn ends(&self, turn: &Turn, on_cabbage: u8) -> bool {
        (turn.number + 1 == self.rules.max_turns()) | (usize::from(on_cabbage) >= self.rules.finishers())
    }

    /// The numbers that a turn's moves have in common.
    #[inline(always)]
    fn shared_numbers(&self, turn: &Turn, suspicions: &Suspicions) -> CardNumbers {
        let Turn { onlooker, seat, role, .. } = *turn;
        let mut shared = CardNumbers::new(&onlooker.unplayed, turn.hand);
        let numbers = &mut shared.numbers;
        let chances = suspicions.chances();
        for (other, &colour) in suspicions.others.iter().enumerate() {
            for (opponent, chances) in chances[..TURTLE_INPUTS - OWNERS].iter().enumerate() {
                let number = if opponent + 1 < self.players { from_chance(chances[other]) } else { 0 };
                numbers.set(colour * TURTLE_INPUTS + OWNERS + opponent, number);
            }
        }
        numbers
            .set(role.index() * TURTLE_INPUTS + SUSPECTED, from_chance(onlooker.readings[seat].shares[role.index()]));
        for style in 0..STYLES {
            let logits = onlooker.readings.map(|reading| reading.logits[TURTLES + style]);
            numbers.set(STYLE + style, from_chance(chance(logits.iter().sum::<i32>() - logits[seat])));
        }
        // Both are 0 on the presets, and only adapting gives them a weight.
        numbers.set(FAR, 4 * (self.rules.cabbage() - onlooker.places.leading_field()).saturating_sub(PLACES as u8 - 1));
        numbers.set(LATE, 3 * 24_usize.saturating_sub(self.rules.max_turns() - turn.number) as u8);
        shared
    }

    /// Makes the numbers those after one move. Returns the pair of inputs of the hand that it changed, and what that was.
    #[inline(always)]
    fn allow_for(&self, play: Move, shared: &mut CardNumbers, turn: &Turn, scene: &Scene) -> (usize, u16) {
        let hides = turn.hides && !turn.onlooker.known[turn.seat];
        let evidence = if hides { self.layers.evidence(&scene.clue(play), turn.role.index()) } else { 0 };
        // The other input of its pair is not in use.
        shared.numbers.0[(turn.role.index() * TURTLE_INPUTS + TELLING) / 2] = (evidence / 4 + 48).clamp(0, 96) as u16;
        shared.take_out(play.card)
    }

    /// A move that ends the game is scored from the beliefs alone.
    fn ending(&self, turn: &Turn, suspicions: &Suspicions, play: Move) -> f32 {
        let board = turn.board.after(&self.rules, play);
        let own = board.progress(&self.rules, turn.role);
        let mut ahead = 0_usize;
        let mut level = 0_usize;
        for (bit, &colour) in suspicions.others.iter().enumerate() {
            let theirs = board.progress(&self.rules, Colour::ALL[colour]);
            ahead |= usize::from(theirs > own) << bit;
            level |= usize::from(theirs == own) << bit;
        }
        let count = |bits: usize| bits.count_ones() as usize;
        let worth = |set: usize| self.scoring.worth(Standing::new(count(set & ahead), count(set & level)));
        suspicions.owned_sets().iter().enumerate().map(|(set, chance)| chance * worth(set)).sum()
    }
}

struct Inputs<'a> {
    judge: &'a Judge,
    turn: &'a Turn<'a>,
    play: Move,
}

impl Kernel for Inputs<'_> {
    type Output = Option<(Outlook, Numbers)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { judge, turn, play } = self;
        let cabbage = judge.rules.cabbage();
        let after = turn.onlooker.places.after(play.turtle as u8, play.card.steps(), cabbage);
        if judge.ends(turn, after.count_on(cabbage)) {
            return None;
        }
        let mut shared = judge.shared_numbers(turn, &turn.suspicions(judge.players));
        judge.allow_for(play, &mut shared, turn, &Scene::new(&turn.onlooker.places, cabbage));
        Some((after.outlook(turn.role as u8, cabbage), shared.numbers))
    }
}

struct Rate<'a> {
    judge: &'a Judge,
    turn: &'a Turn<'a>,
    moves: &'a [Move],
    worths: &'a mut Worths,
}

impl Kernel for Rate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { judge, turn, moves, worths } = self;
        let cabbage = judge.rules.cabbage();
        let suspicions = turn.suspicions(judge.players);
        let mut shared = judge.shared_numbers(turn, &suspicions);
        let scene = Scene::new(&turn.onlooker.places, cabbage);
        for moves in moves.chunks(SIDE_BY_SIDE) {
            let arrivals = Arrivals::new(turn.onlooker.places, moves, turn.role, cabbage);
            for (lane, &play) in (0..SIDE_BY_SIDE).zip(moves) {
                if judge.ends(turn, arrivals.on_cabbage[lane]) {
                    worths.push(judge.ending(turn, &suspicions, play));
                    continue;
                }
                let outlook = arrivals.outlook(lane);
                let (pair, before) = judge.allow_for(play, &mut shared, turn, &scene);
                let value = judge.layers.value(judge.layers.units::<V>(&outlook, &shared.numbers), outlook.own_rank);
                shared.numbers.0[pair] = before;
                worths.push(value as f32 * (1.0 / VALUE_ONE));
            }
        }
    }
}
