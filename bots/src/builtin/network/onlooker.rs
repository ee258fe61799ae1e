//! What somebody knows who sees every move and no hand. Every seat works out the same.

use shell_sprint_engine::{Colour, Move, Rules, TURTLES};

use super::clues::{Clue, Scene};
use super::layers::Layers;
use super::layout::{LOGIT_ONE, STYLES};
use super::numbers::Counts;
use super::places::Places;

/// Odds are looked up in these parts of a nat, down to 8 nats, so that nothing is ever ruled out.
const STEPS_PER_NAT: i32 = 32;
static ODDS: [f32; 256] = {
    let mut odds = [1.0; 256];
    let mut step = 1;
    while step < odds.len() {
        // e^(-1/32). A table needs no `exp`, whose last digit differs between platforms.
        odds[step] = odds[step - 1] * 0.969_233_2;
        step += 1;
    }
    odds
};

/// By colour, and then by style.
pub type Logits = [i32; TURTLES + STYLES];

/// The odds against something that is this many logits behind.
#[inline(always)]
fn odds(behind: i32) -> f32 {
    ODDS[(behind as u32 / (LOGIT_ONE as i32 / STEPS_PER_NAT) as u32).min(255) as usize]
}

#[inline(always)]
pub fn chance(logit: i32) -> f32 {
    let against = odds(logit.abs());
    (if logit < 0 { against } else { 1.0 }) / (1.0 + against)
}

/// What one player's moves say, taken alone.
#[derive(Clone, Copy)]
pub struct Reading {
    pub logits: Logits,
    /// By colour: the chance that it is theirs.
    pub shares: [f32; TURTLES],
}

impl Reading {
    const BLANK: Self = Self { logits: [0; _], shares: [1.0 / TURTLES as f32; TURTLES] };

    /// In nats: whether the player is the second training partner, `learned`.
    pub fn log_odds_of_learned(&self) -> f32 {
        self.logits[TURTLES + 1] as f32 / LOGIT_ONE
    }

    /// Adds one move's evidence.
    #[inline(always)]
    pub fn with(&self, layers: &Layers, clue: &Clue) -> Self {
        let mut logits = self.logits;
        for (subject, logit) in logits.iter_mut().enumerate() {
            *logit += layers.evidence(clue, subject);
        }
        let most = logits[..TURTLES].iter().fold(i32::MIN, |most, &logit| most.max(logit));
        let mut shares = [0.0; TURTLES];
        for (share, logit) in shares.iter_mut().zip(logits) {
            *share = odds(most.wrapping_sub(logit));
        }
        let scale = 1.0 / ((shares[0] + shares[1]) + (shares[2] + shares[3]) + shares[4]);
        for share in &mut shares {
            *share *= scale;
        }
        Self { logits, shares }
    }
}

#[derive(Clone, Copy)]
pub struct Onlooker {
    pub places: Places,
    /// By seat.
    pub readings: [Reading; TURTLES],
    /// The cards in the hands and the pile.
    pub unplayed: Counts,
    /// By seat: whether its role is known, so that its moves tell nothing more of that.
    pub known: [bool; TURTLES],
}

impl Onlooker {
    /// Before the first move.
    pub fn new(rules: &Rules) -> Self {
        Self {
            places: Places::default(),
            readings: [Reading::BLANK; TURTLES],
            unplayed: Counts::of(rules.deck()),
            known: [false; TURTLES],
        }
    }

    /// Tells it the roles, but for that of a seat which still has its `secret`.
    pub fn reveal(&mut self, roles: &[Colour], secret: Option<usize>) {
        for (seat, &role) in roles.iter().enumerate().filter(|&(seat, _)| Some(seat) != secret) {
            self.readings[seat].shares = Colour::ALL.map(|colour| f32::from(u8::from(colour == role)));
            self.known[seat] = true;
        }
    }

    /// Takes in a seat's move.
    #[inline(always)]
    pub fn see(&mut self, layers: &Layers, rules: &Rules, players: usize, seat: usize, play: Move) -> Clue {
        let clue = Scene::new(&self.places, rules.cabbage()).clue(play);
        let reading = self.readings[seat].with(layers, &clue);
        self.readings[seat] =
            if self.known[seat] { Reading { logits: reading.logits, ..self.readings[seat] } } else { reading };
        self.places = self.places.after(play.turtle as u8, play.card.steps(), rules.cabbage());
        self.unplayed.remove(play.card);
        // The draw finds the pile empty, and the discards become the pile.
        if self.unplayed.cards() < players * rules.hand() {
            self.unplayed = Counts::of(rules.deck());
        }
        clue
    }
}
