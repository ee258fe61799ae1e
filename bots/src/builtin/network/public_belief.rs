//! The public belief: what follows from the moves alone, without any hand or role. Every seat works out the same one.

use shell_sprint_engine::{Board, Colour, Rules, TURTLES};

use super::dense::UnplayedCounts;
use super::evidence::{BoardPattern, EvidenceRows};
use super::layers::Layers;
use super::layout::{EVIDENCE_SCALE, STYLES};
use super::selection::evidence_odds;

/// What one player's moves say of that player, taken alone.
#[derive(Clone, Copy)]
pub struct SeatEvidence {
    /// A quantised logit for each colour, and then one for each style.
    pub logits: [i32; TURTLES + STYLES],
    /// The chance that the player owns each colour, which is the softmax of the colours' logits.
    pub chances: [f32; TURTLES],
}

impl SeatEvidence {
    const BLANK: Self = Self { logits: [0; _], chances: [1.0 / TURTLES as f32; TURTLES] };

    /// The log-odds that the player is the first training partner, `greedy`.
    pub fn log_odds_of_greedy(&self) -> f32 {
        self.logits[TURTLES] as f32 / EVIDENCE_SCALE
    }

    /// The log-odds that the player is the second training partner, `learned`.
    pub fn log_odds_of_learned(&self) -> f32 {
        self.logits[TURTLES + 1] as f32 / EVIDENCE_SCALE
    }

    /// Adds one move's evidence.
    #[inline(always)]
    pub fn with(&self, layers: &Layers, rows: &EvidenceRows) -> Self {
        let (mut logits, evidence) = (self.logits, layers.evidence(rows));
        for (subject, logit) in logits.iter_mut().enumerate() {
            *logit += i32::from(evidence[rows.output(subject)]);
        }
        Self { logits, chances: chances_of(logits.first_chunk().expect("the colours come first")) }
    }
}

/// The softmax of the colours' logits.
#[inline(always)]
pub fn chances_of(logits: &[i32; TURTLES]) -> [f32; TURTLES] {
    let most = logits.iter().fold(i32::MIN, |most, &logit| most.max(logit));
    let mut chances = [0.0; TURTLES];
    for (chance, &logit) in chances.iter_mut().zip(logits) {
        *chance = evidence_odds(most.wrapping_sub(logit));
    }
    let scale = 1.0 / ((chances[0] + chances[1]) + (chances[2] + chances[3]) + chances[4]);
    for chance in &mut chances {
        *chance *= scale;
    }
    chances
}

#[derive(Clone, Copy)]
pub struct PublicBelief {
    pub board: Board,
    pub pattern: BoardPattern,
    pub evidence: [SeatEvidence; TURTLES],
    /// The cards in the hands and the pile.
    pub unplayed: UnplayedCounts,
    /// Whether each seat's role is known, so that its moves say nothing more about that.
    pub is_revealed: [bool; TURTLES],
}

impl PublicBelief {
    /// The belief before the first move.
    pub fn new(rules: &Rules) -> Self {
        Self {
            board: Board::default(),
            pattern: BoardPattern::new(&Board::default(), rules.cabbage()),
            evidence: [SeatEvidence::BLANK; TURTLES],
            unplayed: UnplayedCounts::of_the_deck(rules),
            is_revealed: [false; TURTLES],
        }
    }

    /// Reveals each seat's role, but for that of a seat which still has its `secret`.
    pub fn reveal(&mut self, roles: &[Colour], secret: Option<usize>) {
        for (seat, &role) in roles.iter().enumerate().filter(|&(seat, _)| Some(seat) != secret) {
            self.evidence[seat].chances = Colour::ALL.map(|colour| f32::from(u8::from(colour == role)));
            self.is_revealed[seat] = true;
        }
    }
}
