//! The likelihood of a stranger's moves under the networks' policies, for each role that the stranger may have.
//!
//! The networks' evidence tables see only the rough shape of a move. A policy sees the whole board and the other moves
//! that there were, so it reads a role much better, but takes a forward pass for each role and each sampled hand.

use std::sync::Arc;

use arrayvec::ArrayVec;
use shell_sprint_engine::{Card, Colour, Hand, Key, Move, Rules, Stream, TURTLES, View};

use super::ensemble::ByNetwork;
use crate::builtin::network::{Evaluator, InfoState, PublicBelief, chance_of, undominated};

/// The policies are read at this temperature, which is far above the one they play at, since a stranger is no copy.
const TEMPERATURE: f32 = 0.025;
/// This is added to the chance of each move, so that one odd move rules out no role.
const LEAST_CHANCE: f32 = 0.01;
/// The hands that are sampled for each move, for 2 to 5 players. A lone opponent's moves say least, and so need most.
const HANDS: [usize; 4] = [30, 12, 12, 12];
/// A role that is this many nats behind the likeliest is weighed no further.
const HOPELESS: f32 = 6.0;
/// The powers to which the evidence tables' chance and this likelihood are raised, for 2 to 5 players. They keep the
/// product calibrated among strangers who do not hide.
const POWERS: [[f32; 2]; 4] = [[0.7, 0.7], [1.5, 1.1], [1.0, 1.0], [1.0, 1.0]];

/// It depends on nothing but the turns and the player's own seat and role, however seldom it catches up.
#[derive(Clone)]
pub(super) struct PolicyLikelihood {
    /// These three are as they stood after `turns` turns.
    publics: ByNetwork<PublicBelief>,
    unplayed: Unplayed,
    turns: usize,
    /// For each seat and role, the log-likelihood less that of the seat's likeliest role.
    logs: [[f32; TURTLES]; TURTLES],
}

/// The cards in the hands and the pile.
type Unplayed = ArrayVec<Card, { u8::MAX as usize }>;

fn whole_deck(rules: &Rules) -> Unplayed {
    rules.deck().kinds().flat_map(|(card, copies)| std::iter::repeat_n(card, copies.into())).collect()
}

impl PolicyLikelihood {
    pub fn new(networks: &[Arc<Evaluator>]) -> Self {
        let publics = networks.iter().map(|network| network.prior).collect();
        Self { publics, unplayed: whole_deck(&networks[0].rules), turns: 0, logs: [[0.0; _]; _] }
    }

    /// Weighs the chances of each opponent's role in `public`, which are those of the evidence tables.
    pub fn weigh(&mut self, networks: &[Arc<Evaluator>], view: &View, public: &mut PublicBelief) {
        self.catch_up(networks, view);
        let [of_evidence, of_policy] = POWERS[view.players() - 2];
        for (evidence, logs) in public.evidence.iter_mut().zip(&self.logs).take(view.players()) {
            for (chance, log) in evidence.chances.iter_mut().zip(logs) {
                *chance = libm::expf(of_evidence * libm::logf(*chance) + of_policy * log);
            }
        }
    }

    fn catch_up(&mut self, networks: &[Arc<Evaluator>], view: &View) {
        if view.history().len() < self.turns {
            *self = Self::new(networks);
        }
        let rules = &networks[0].rules;
        for turn in &view.history()[self.turns..] {
            if let Some(play) = turn.play {
                let seat = usize::from(turn.seat);
                if let Some(place) = self.unplayed.iter().position(|&card| card == play.card) {
                    self.unplayed.swap_remove(place);
                }
                if seat != view.seat() {
                    self.read_move(networks, view.role(), seat, play);
                }
                for (network, public) in networks.iter().zip(&mut self.publics) {
                    network.observe(public, seat, play);
                }
                // The draw finds the pile empty, and the discards become the pile.
                if self.unplayed.len() < view.players() * rules.hand() {
                    self.unplayed = whole_deck(rules);
                }
            }
            self.turns += 1;
        }
    }

    /// Adds one move of an opponent's, who cannot have the role `own`. The networks share the sampled hands.
    fn read_move(&mut self, networks: &[Arc<Evaluator>], own: Colour, seat: usize, play: Move) {
        let is_possible = |role: &Colour| *role != own && self.logs[seat][role.index()] > -HOPELESS;
        let roles: ArrayVec<Colour, TURTLES> = Colour::ALL.into_iter().filter(is_possible).collect();
        if roles.len() == 1 {
            return;
        }
        let mut stream = Stream::new(Key::from_seed(self.turns as u64));
        let hands = HANDS[networks[0].players - 2];
        let mut chances = [LEAST_CHANCE; TURTLES];
        // Each network takes all its hands in a row, while its weights are in the cache.
        for number in (0..hands).map(|hand| hand * networks.len() / hands) {
            let network = &networks[number];
            let hand = self.hand_with(play.card, network.rules.hand(), &mut stream);
            let moves = undominated(&self.publics[0].board.legal_moves(&network.rules, &hand));
            let Some(played) = moves.iter().position(|&it| it == play) else { continue };
            let (public, turns) = (&self.publics[number], self.turns);
            for &role in &roles {
                let state = InfoState { public, turns, seat, role, hand: &hand, hides: true };
                chances[role.index()] +=
                    chance_of(played, &mut network.logits(&state, &moves), TEMPERATURE) / hands as f32;
            }
        }
        let logs = &mut self.logs[seat];
        roles.iter().for_each(|role| logs[role.index()] += libm::logf(chances[role.index()]));
        let most = roles.iter().map(|role| logs[role.index()]).fold(f32::MIN, f32::max);
        roles.iter().for_each(|role| logs[role.index()] -= most);
    }

    /// A hand of this card, and of others that are drawn at random from the unplayed ones.
    fn hand_with(&mut self, card: Card, size: usize, stream: &mut Stream) -> Hand {
        let mut hand = Hand::EMPTY;
        hand.add(card);
        for place in 0..size - 1 {
            let drawn = place + stream.below(self.unplayed.len() - place);
            self.unplayed.swap(place, drawn);
            hand.add(self.unplayed[place]);
        }
        hand
    }
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Dice, Game, Record};

    use super::*;
    use crate::BotContext;
    use crate::builtin::mc::ensemble::Ensemble;

    /// Plays a game of three in which the first network has every seat, and shows `each_turn` its record and belief.
    fn play(networks: &[Arc<Evaluator>], seed: u64, mut each_turn: impl FnMut(&Record, &PublicBelief)) {
        let (network, key) = (&networks[0], Key::from_seed(seed));
        let (mut record, mut public) = (Record::new(Game::deal(&network.rules, 3, key)), network.prior);
        while !record.game().is_over() {
            let (game, dice) = (record.game(), Dice::new(key.child(1), record.game().turns()));
            let moves = undominated(&game.legal_moves());
            let play = (!moves.is_empty()).then(|| network.choose(&InfoState::of_mover(game, &public), &moves, dice));
            if let Some(play) = play {
                network.observe(&mut public, game.mover(), play);
            }
            record.play(play);
            each_turn(&record, &public);
        }
    }

    fn networks() -> ByNetwork<Arc<Evaluator>> {
        Ensemble::of(&BotContext::new(&Rules::sprint(), 3)).evaluators
    }

    #[test]
    fn it_reads_roles_better_than_the_evidence_tables_alone() {
        let (networks, mut losses) = (networks(), [0.0; 2]);
        for seed in 0..200 {
            let mut likelihood = PolicyLikelihood::new(&networks);
            play(&networks, seed, |record, public| {
                let (view, mut weighed) = (record.view(0), *public);
                likelihood.weigh(&networks, &view, &mut weighed);
                for (loss, belief) in losses.iter_mut().zip([public, &weighed]) {
                    let chances = belief.evidence[1].chances;
                    let possible = chances.iter().sum::<f32>() - chances[view.role().index()];
                    *loss -= libm::logf(chances[record.game().roles()[1].index()] / possible);
                }
            });
        }
        assert!(losses[1] < 0.9 * losses[0], "{losses:?}");
    }

    #[test]
    fn it_is_the_same_however_seldom_it_catches_up() {
        let networks = networks();
        for seed in 0..20 {
            let [mut often, mut once] = [(); 2].map(|()| PolicyLikelihood::new(&networks));
            play(&networks, seed, |record, _| {
                often.catch_up(&networks, &record.view(2));
                if record.game().is_over() {
                    once.catch_up(&networks, &record.view(2));
                }
            });
            assert!(often.logs == once.logs && once.logs[0] != [0.0; TURTLES]);
        }
    }
}
