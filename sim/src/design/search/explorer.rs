//! Which decks to try next: those near the best so far that a [`LinearModel`] expects most of, and a few at random.

use std::collections::HashSet;

use shell_sprint_engine::{Key, Rules, RulesError, Stream};

use super::model::LinearModel;
use super::{DeckSize, Goal};
use crate::design::{Agreement, Measured, Unit, Variant};
use crate::{Axis, Grid};

/// The decks in a round, and how many of those are not chosen for their promise.
const ROUND: usize = 8;
const AT_RANDOM: usize = 2;
/// The best decks whose neighbours are considered, and how many neighbours of each.
const PARENTS: usize = 3;
const NEIGHBOURS: usize = 600;
/// A grid of up to this many points is gone through whole to find valid ones, and a larger one is sampled this often.
const DRAWS: usize = 20_000;

/// A point of the grid whose rules are valid.
#[derive(Clone)]
pub(super) struct GridDeck {
    /// The index of its value on each axis.
    places: Vec<usize>,
    /// The same point in a space where each axis runs from 0 to 1.
    point: Vec<f64>,
    pub variant: Variant,
}

pub(super) struct TriedDeck {
    pub candidate: GridDeck,
    /// Its figure for each goal at the first table size, then for each at the next, and so on.
    pub figures: Vec<Measured>,
}

impl TriedDeck {
    /// Its mean for the goal in this place, or NaN if that was not observed.
    fn value(&self, place: usize) -> f64 {
        self.figures[place].observed().map_or(f64::NAN, |figure| figure.mean)
    }

    pub fn seems_to_miss(&self, goals: &[Goal]) -> bool {
        goals.iter().zip(&self.figures).any(|(goal, figure)| goal.seems_missed(figure))
    }

    /// What its intervals say of those `goals` that set bounds, all together.
    pub fn verdict<'a>(&self, goals: impl IntoIterator<Item = (usize, &'a Goal)>) -> Agreement {
        let bounded = goals.into_iter().filter(|(_, goal)| goal.bounds().is_some());
        let verdicts: Vec<_> = bounded.map(|(place, goal)| goal.verdict(&self.figures[place])).collect();
        if verdicts.iter().any(|verdict| matches!(verdict, None | Some(Agreement::Contradicted))) {
            Agreement::Contradicted
        } else if verdicts.contains(&Some(Agreement::Undecided)) {
            Agreement::Undecided
        } else {
            Agreement::Confirmed
        }
    }

    fn cost(&self, goals: &[Goal]) -> f64 {
        cost(goals, (0..goals.len()).map(|place| self.value(place)))
    }

    /// Whether `rival` would surely still rank above it after more games.
    pub fn is_surely_behind(&self, rival: &Self, goals: &[Goal]) -> bool {
        let squared_doubt = |deck: &Self, side: usize| -> f64 {
            goals.iter().zip(&deck.figures).map(|(goal, figure)| goal.doubt_in_cost(figure)[side].powi(2)).sum()
        };
        let may_rank_by_brief =
            rival.seems_to_miss(goals) && self.verdict(goals.iter().enumerate()) != Agreement::Contradicted;
        let doubt = (squared_doubt(self, 0) + squared_doubt(rival, 1)).sqrt();
        !may_rank_by_brief && self.cost(goals) - rival.cost(goals) > doubt
    }

    /// Whether nothing shows that it meets the brief better than `other` does.
    pub fn ties_with(&self, other: &Self, goals: &[Goal]) -> bool {
        let [ours, theirs] = [self, other].map(|deck| deck.verdict(goals.iter().enumerate()));
        let is_ahead = |(place, goal): (usize, &Goal)| goal.prefers(&self.figures[place], &other.figures[place]);
        ours == theirs && ours != Agreement::Contradicted && !goals.iter().enumerate().any(is_ahead)
    }
}

pub(super) fn cost(goals: &[Goal], values: impl IntoIterator<Item = f64>) -> f64 {
    goals.iter().zip(values).map(|(goal, value)| goal.cost(value)).sum()
}

/// Sorts the decks by cost, the best first. Equals keep their order.
pub(super) fn rank(trials: &mut [TriedDeck], goals: &[Goal]) {
    // Scaled points can differ in their last bit, which must not break a tie.
    let cost = |trial: &TriedDeck| (trial.cost(goals) * 1e9).round();
    trials.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
}

pub(super) struct Explorer<'a> {
    base: Rules,
    axes: &'a [Axis],
    /// The seats at the largest table, which every deck must be able to deal to.
    players: usize,
    cards: Option<DeckSize>,
    stream: Stream,
    taken: HashSet<Rules>,
}

impl<'a> Explorer<'a> {
    pub fn new(base: &Rules, axes: &'a [Axis], players: usize, cards: Option<DeckSize>, key: Key) -> Self {
        Self { base: *base, axes, players, cards, stream: Stream::new(key), taken: HashSet::new() }
    }

    pub fn candidate(&self, places: Vec<usize>) -> Result<GridDeck, RulesError> {
        let variant = Variant::at(&self.base, &Grid::new(self.axes).at(&places), self.players)?;
        let along = self.axes.iter().zip(&places);
        let point = along.map(|(axis, &place)| place as f64 / (axis.values.len() - 1).max(1) as f64).collect();
        Ok(GridDeck { places, point, variant })
    }

    /// The fewest and the most cards that were found in a valid deck, at the ends of the grid and at random points.
    pub fn deck_sizes(&mut self) -> Option<(usize, usize)> {
        let ends = [0, usize::MAX].map(|end| self.axes.iter().map(|axis| end.min(axis.values.len() - 1)).collect());
        let points: Vec<Vec<usize>> = (0..DRAWS).map(|_| self.random_places()).chain(ends).collect();
        let valid = points.into_iter().flat_map(|places| self.candidate(places));
        let sizes: Vec<usize> = valid.map(|it| it.variant.rules.deck().len()).collect();
        sizes.iter().copied().min().zip(sizes.iter().copied().max())
    }

    fn random_places(&mut self) -> Vec<usize> {
        self.axes.iter().map(|axis| self.stream.below(axis.values.len())).collect()
    }

    /// Up to `most` new decks, or none if no more are left. `trials` must be sorted with the best first.
    pub fn round(&mut self, trials: &[TriedDeck], goals: &[Goal], most: usize) -> Vec<GridDeck> {
        let mut round = Vec::new();
        // A plane needs more trials than it has terms.
        let size = most.min(if trials.is_empty() { ROUND.max(self.axes.len() + 3) } else { ROUND });
        let mut neighbours: Vec<_> =
            trials.iter().take(PARENTS).flat_map(|parent| self.neighbours(&parent.candidate, trials, goals)).collect();
        let by_chance = neighbours.clone();
        neighbours.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        self.take(&mut round, size.min(ROUND - AT_RANDOM), neighbours.into_iter().map(|(_, candidate)| candidate));
        self.take(&mut round, size, by_chance.into_iter().map(|(_, candidate)| candidate));
        let points = Grid::new(self.axes).size();
        let first = self.stream.below(DRAWS);
        for draw in 0..DRAWS + if points <= DRAWS { points } else { 0 } {
            if round.len() == size {
                break;
            }
            let places = match draw {
                ..DRAWS => self.random_places(),
                _ => Grid::new(self.axes).places((first + draw) % points),
            };
            self.take(&mut round, size, self.candidate(places));
        }
        round
    }

    fn take(&mut self, round: &mut Vec<GridDeck>, size: usize, candidates: impl IntoIterator<Item = GridDeck>) {
        let wanted = size.saturating_sub(round.len());
        let is_wanted = |GridDeck { variant, .. }: &GridDeck| {
            self.cards.is_none_or(|size| size.allows(variant.rules.deck().len())) && self.taken.insert(variant.rules)
        };
        round.extend(candidates.into_iter().filter(is_wanted).take(wanted));
    }

    /// Random decks near `parent`, each with the cost that a model of the trials predicts for it.
    fn neighbours(&mut self, parent: &GridDeck, trials: &[TriedDeck], goals: &[Goal]) -> Vec<(f64, GridDeck)> {
        // Counts are modelled as logarithms, since a card changes the turns by a factor rather than by a sum.
        let is_count = |goal: &Goal| goal.measure.unit() == Unit::Count;
        let transformed = |goal: &Goal, value: f64| if is_count(goal) { libm::log1p(value) } else { value };
        let untransformed = |goal: &Goal, value: f64| if is_count(goal) { libm::expm1(value) } else { value };
        let model = |(place, goal): (usize, &Goal)| {
            let measured = trials.iter().filter(|trial| !trial.value(place).is_nan());
            let points = measured.map(|trial| (&trial.candidate.point[..], transformed(goal, trial.value(place))));
            LinearModel::fit(&parent.point, points)
        };
        let models: Vec<LinearModel> = goals.iter().enumerate().map(model).collect();
        let neighbour = |_| {
            let places = self.nudged(&parent.places);
            let candidate = self.candidate(places).ok()?;
            let expected =
                goals.iter().zip(&models).map(|(goal, model)| untransformed(goal, model.at(&candidate.point)));
            Some((cost(goals, expected), candidate))
        };
        (0..NEIGHBOURS).filter_map(neighbour).collect()
    }

    /// Moves a point along one to three axes: mostly by one step, and otherwise to any value.
    fn nudged(&mut self, places: &[usize]) -> Vec<usize> {
        let mut places = places.to_vec();
        for _ in 0..=self.stream.below(3) {
            let axis = self.stream.below(places.len());
            let count = self.axes[axis].values.len();
            places[axis] = match self.stream.below(5) {
                0 | 1 => places[axis].saturating_sub(1),
                2 | 3 => (places[axis] + 1).min(count - 1),
                _ => self.stream.below(count),
            };
        }
        places
    }
}
