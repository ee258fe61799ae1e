//! An estimate that allows for the deals, for the trainings of the bot that played them, and for how players differ.

use serde::{Serialize, Serializer};

use super::panel::{MOST_PLAYERS, Panel};
use crate::stats::student::{MOST_FREEDOM, NORMAL_975, t_quantile, t_quantile_975, t_tail_probability};
use crate::{Estimate, Moments, Scale, Tally};

/// Variances are pooled only over at least this many figures.
const LEAST_TO_POOL: usize = 10;
/// A variance that is this many times what was expected of it is an outlier.
const OUTLIER: f64 = 4.0;
/// The chance that players who agree are said to disagree about a figure.
const FALSE_DISAGREEMENT: f64 = 0.001;

/// The fewest trainings with which findings keep to their error rate. With fewer, an exact test has no power.
pub const TRAININGS_FOR_TESTS: usize = 6;

/// A mean, and what is needed to say how far it can be trusted. As JSON, it is its [`Estimate`], and any
/// [range](Self::range_of_players).
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    /// The 95% interval with the deal as the unit, which ignores any difference between the trainings.
    by_deals: Estimate,
    /// The variance of the mean, estimated from the differences between the trainings.
    between: f64,
    /// The degrees of freedom of `between`: one less than the number of trainings, unless it was pooled.
    degrees_of_freedom: u32,
    /// A pooled variance and its degrees of freedom, which tests of significance use in place of the two above.
    shared: Option<(f64, u32)>,
    /// Each training's own figure, if the trainings are unlike players. The interval is then for any such player's
    /// figure, and not for their mean.
    panel: Option<Panel>,
    /// The mean of [`Self::among_players`] over figures like this one, or 0 if there are none.
    usual_among_players: f64,
    /// The lowest possible value, to which the estimate is clamped.
    least: f64,
    most: f64,
    /// Whether any game gave an observation.
    observed: bool,
}

/// A reason why a figure is not known exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Noise {
    Deals,
    Trainings,
    Players,
}

/// What the trainings of a bot stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrainingsAre {
    /// They are tries at one player, so only their mean is of interest.
    OnePlayer,
    /// They are a sample of good players.
    UnlikePlayers,
}

impl TrainingsAre {
    /// The tallies that are compared with each other.
    fn grouped<T: Tally + Default>(self, trainings: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut groups: Vec<T> = trainings.into_iter().collect();
        if self == Self::UnlikePlayers && groups.len() > MOST_PLAYERS {
            for (number, further) in groups.split_off(MOST_PLAYERS).iter().enumerate() {
                groups[number % MOST_PLAYERS].merge(further);
            }
        }
        groups
    }

    fn panel(self, offsets: impl IntoIterator<Item = Option<f64>>) -> Option<Panel> {
        (self == Self::UnlikePlayers).then(|| Panel::new(offsets))
    }
}

/// A rate that is taken to be 0 until it is seen.
pub const RARE: Scale = Scale { par: 0.0, ..Scale::RATE };

impl Default for Measured {
    /// A figure with no observations.
    fn default() -> Self {
        Self::of([], RARE, TrainingsAre::OnePlayer)
    }
}

impl Serialize for Measured {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            #[serde(flatten)]
            estimate: Estimate,
            #[serde(skip_serializing_if = "Option::is_none")]
            range_of_players: Option<[f64; 2]>,
        }
        // Programs get the mean without bias, even where noise has taken it past what is possible.
        let (mean, Estimate { low, high, .. }) = (self.by_deals.mean, self.estimate());
        let estimate = Estimate { mean, low: low.min(mean), high: high.max(mean) };
        Json { estimate, range_of_players: self.range_of_players() }.serialize(serializer)
    }
}

impl Measured {
    pub(crate) fn of(trainings: impl IntoIterator<Item = Moments>, scale: Scale, are: TrainingsAre) -> Self {
        let groups = are.grouped(trainings);
        let trainings: Vec<&Moments> = groups.iter().filter(|training| training.deals > 0).collect();
        let mut whole = Moments::default();
        trainings.iter().for_each(|training| whole.merge(training));
        let by_deals = whole.estimate(scale);
        let count = trainings.len() as f64;
        let pull =
            |training: &Moments| (training.x as f64 / scale.unit - by_deals.mean * training.n as f64) / whole.n as f64;
        let scatter: f64 = trainings.iter().map(|training| pull(training) * pull(training)).sum();
        let offset = |it: &Moments| (it.n > 0).then(|| it.x as f64 / scale.unit / it.n as f64 - by_deals.mean);
        Self {
            by_deals,
            between: if trainings.len() > 1 { scatter * count / (count - 1.0) } else { 0.0 },
            degrees_of_freedom: trainings.len().saturating_sub(1) as u32,
            shared: None,
            panel: are.panel(groups.iter().map(offset)),
            usual_among_players: 0.0,
            least: scale.least,
            most: scale.most,
            observed: whole.deals > 0,
        }
    }

    /// The 90th percentile of a whole number, from each training's histogram of it.
    pub(crate) fn ninth_decile(trainings: impl IntoIterator<Item = Vec<u64>>, scale: Scale, are: TrainingsAre) -> Self {
        let (trainings, unobserved) = (are.grouped(trainings), Self::of([], scale, are));
        let mut whole: Vec<u64> = Vec::new();
        trainings.iter().for_each(|counts| whole.merge(counts));
        let count: u64 = whole.iter().sum();
        if count == 0 {
            return unobserved;
        }
        // How many of the observations lie below the true decile is binomial.
        let rank = (9 * count).div_ceil(10) as f64;
        let reach = (NORMAL_975 * (0.09 * count as f64).sqrt()).ceil();
        let at = |rank: f64| at_rank(&whole, rank).map(f64::ceil);
        let by_deals = Estimate {
            mean: at(rank).unwrap_or(scale.par),
            low: at(rank - reach).unwrap_or(scale.least),
            high: at(rank + reach).unwrap_or(scale.most),
        };
        let own = |counts: &Vec<u64>| at_rank(counts, 0.9 * counts.iter().sum::<u64>() as f64);
        let deciles: Vec<f64> = trainings.iter().filter_map(own).collect();
        let (number, degrees_of_freedom) = (deciles.len() as f64, deciles.len().saturating_sub(1) as u32);
        let centre = deciles.iter().sum::<f64>() / number;
        let scatter: f64 = deciles.iter().map(|decile| (decile - centre) * (decile - centre)).sum();
        let between = if degrees_of_freedom == 0 { 0.0 } else { scatter / f64::from(degrees_of_freedom) / number };
        let panel = are.panel(trainings.iter().map(|counts| Some(own(counts)? - centre)));
        Self { by_deals, between, degrees_of_freedom, panel, observed: true, ..unobserved }
    }

    /// The variance of another player's true figure around the mean, beyond what `between` has of it. It comes from the
    /// players' scatter, less what the deals explain.
    fn among_players(&self) -> f64 {
        self.panel.map_or(0.0, |panel| (panel.prediction_factor() - 1.0) * (self.between - self.within()).max(0.0))
    }

    /// The mean of the variance among players over similar figures.
    pub(crate) fn mean_among_players<'a>(figures: impl Iterator<Item = &'a Self>) -> f64 {
        let variances: Vec<f64> = figures.filter(|figure| figure.observed).map(Self::among_players).collect();
        variances.iter().sum::<f64>() / variances.len().max(1) as f64
    }

    /// Three networks can agree on one figure by luck. So if its variance among players is below the `usual` one of
    /// similar figures, its interval takes the mean of the two.
    pub(crate) fn allow_for_lucky_agreement(&mut self, usual: f64) {
        self.usual_among_players = usual;
    }

    /// The lowest and the highest of the players' own figures, if they differ by more than the deals explain.
    pub fn range_of_players(&self) -> Option<[f64; 2]> {
        let panel = self.panel?;
        let ratio = panel.variance_of_mean()? / self.within();
        // This is Wilson and Hilferty's approximation of the chi-squared test.
        let variance = 2.0 / (9.0 * (panel.players() - 1) as f64);
        let errors = (libm::cbrt(ratio) - (1.0 - variance)) / variance.sqrt();
        let disagree = errors > t_quantile(2.0 * FALSE_DISAGREEMENT, MOST_FREEDOM);
        disagree.then(|| panel.range().map(|offset| self.possible(self.by_deals.mean + offset)))
    }

    /// What makes up most of the interval's width. The variance between trainings includes that of the deals.
    pub(crate) fn main_noise(&self) -> Noise {
        if self.range_of_players().is_some() {
            Noise::Players
        } else if self.panel.is_none() && self.between > OUTLIER * self.within() {
            Noise::Trainings
        } else {
            Noise::Deals
        }
    }

    /// Widens the interval of a figure that was picked for being the largest of `count`, by Bonferroni's correction.
    pub(crate) fn picked_from(self, count: usize) -> Self {
        let factor = t_quantile(0.05 / count as f64, MOST_FREEDOM) / t_quantile(0.05, MOST_FREEDOM);
        let Estimate { mean, low, high } = self.by_deals;
        let by_deals = Estimate { mean, low: mean - factor * (mean - low), high: mean + factor * (high - mean) };
        Self { by_deals, between: self.between * factor * factor, ..self }
    }

    /// Pools the variance between trainings over similar figures, such as the values of a deck's cards. A few trainings
    /// estimate it only roughly, so each figure's is shrunk two thirds of the way to the average, unless it is an
    /// outlier.
    pub(crate) fn pool<'a>(figures: impl Iterator<Item = &'a mut Self>) {
        let mut figures: Vec<_> =
            figures.filter(|figure| figure.degrees_of_freedom > 0 && figure.within() > 0.0).collect();
        if figures.len() < LEAST_TO_POOL {
            return;
        }
        let excess = figures.iter().map(|figure| figure.between / figure.within()).sum::<f64>() / figures.len() as f64;
        for figure in &mut figures {
            let expected = excess * figure.within();
            if figure.between <= OUTLIER * expected {
                figure.between = (figure.between + 2.0 * expected) / 3.0;
                figure.degrees_of_freedom *= 3;
            }
        }
    }

    /// Pools the variance between trainings over all seats, or all colours. What one gains the others lose, so the last
    /// adds no degrees of freedom. Tests use the mean of the variances, or a figure's own if that is larger. A panel's
    /// intervals use the mean too, since they magnify the error of a variance.
    pub(crate) fn share_variance(figures: &mut [Self]) {
        let count = figures.len();
        let between = figures.iter().map(|figure| figure.between).sum::<f64>() / count as f64;
        for figure in figures {
            let degrees_of_freedom = figure.degrees_of_freedom * (count as u32 - 1);
            if figure.panel.is_some() {
                *figure = Self { between, degrees_of_freedom, ..*figure };
            } else {
                figure.shared = Some((figure.between.max(between), degrees_of_freedom));
            }
        }
    }

    fn variance_for_tests(&self) -> (f64, u32) {
        self.shared.unwrap_or((self.between, self.degrees_of_freedom))
    }

    /// Clamps a figure that cannot be negative, though noise can make its estimate so.
    pub(crate) fn at_least_zero(self) -> Self {
        Self { least: 0.0, ..self }
    }

    fn possible(&self, value: f64) -> f64 {
        value.max(self.least).min(self.most)
    }

    /// The variance of the mean if every training played alike.
    fn within(&self) -> f64 {
        let error = (self.by_deals.high - self.by_deals.low) / (2.0 * NORMAL_975);
        error * error
    }

    /// The figure itself. If nothing was [observed](Self::observed), it is par.
    pub fn mean(&self) -> f64 {
        self.possible(self.by_deals.mean)
    }

    /// The estimate, unless no game gave an observation.
    pub fn observed(&self) -> Option<Estimate> {
        self.observed.then(|| self.estimate())
    }

    /// The wider of two 95% intervals: with the deal as the unit, and with the training as the unit. For unlike players,
    /// the second is the prediction interval of a random-effects model.
    pub fn estimate(&self) -> Estimate {
        let Estimate { mean, low, high } = self.by_deals;
        let among_players = self.among_players().max(self.among_players().midpoint(self.usual_among_players));
        let margin = match self.degrees_of_freedom {
            0 => 0.0,
            degrees => t_quantile_975(degrees.into()) * (self.between + among_players).sqrt(),
        };
        let (low, high) = (low.min(mean - margin), high.max(mean + margin));
        Estimate { mean: self.mean(), low: self.possible(low), high: self.possible(high) }
    }

    /// This less a known number.
    pub(crate) fn beyond(&self, par: f64) -> Self {
        Self { by_deals: self.by_deals.plus(-par), least: self.least - par, most: self.most - par, ..*self }
    }

    /// This times a positive number.
    pub(crate) fn times(&self, factor: f64) -> Self {
        let Estimate { mean, low, high } = self.by_deals;
        Self {
            by_deals: Estimate { mean: mean * factor, low: low * factor, high: high * factor },
            between: self.between * factor * factor,
            shared: self.shared.map(|(between, degrees_of_freedom)| (between * factor * factor, degrees_of_freedom)),
            panel: self.panel.map(|panel| panel.times(factor)),
            usual_among_players: self.usual_among_players * factor * factor,
            least: self.least * factor,
            most: self.most * factor,
            ..*self
        }
    }

    /// Its absolute value.
    pub(crate) fn size(&self) -> Self {
        if self.mean() < 0.0 { self.negated() } else { *self }
    }

    fn negated(&self) -> Self {
        let panel = self.panel.map(|panel| panel.times(-1.0));
        Self { by_deals: -self.by_deals, panel, least: -self.most, most: -self.least, ..*self }
    }

    /// This less another. Their deals are taken to be independent, which is conservative if they share any. Two
    /// panels are compared player by player, so what a player does alike in both cancels.
    pub(crate) fn less(&self, other: &Self) -> Self {
        let ours = self.by_deals;
        let theirs = other.by_deals;
        let mean = ours.mean - theirs.mean;
        let (our_scatter, their_scatter) = (self.variance_for_tests(), other.variance_for_tests());
        let both = |a: f64, b: f64| (a * a + b * b).sqrt();
        let apart = Self {
            by_deals: Estimate {
                mean,
                low: mean - both(ours.mean - ours.low, theirs.high - theirs.mean),
                high: mean + both(ours.high - ours.mean, theirs.mean - theirs.low),
            },
            between: self.between + other.between,
            degrees_of_freedom: self.degrees_of_freedom.min(other.degrees_of_freedom),
            shared: Some((our_scatter.0 + their_scatter.0, our_scatter.1.min(their_scatter.1))),
            panel: self.panel.or(other.negated().panel),
            usual_among_players: self.usual_among_players + other.usual_among_players,
            least: self.least - other.most,
            most: self.most - other.least,
            observed: self.observed && other.observed,
        };
        let paired = self.panel.zip(other.panel).and_then(|(ours, theirs)| {
            let panel = ours.less(theirs);
            let (between, degrees_of_freedom) = (panel.variance_of_mean()?, panel.players() as u32 - 1);
            let panel = Some(panel);
            Some(Self { between, degrees_of_freedom, shared: None, panel, usual_among_players: 0.0, ..apart })
        });
        paired.unwrap_or(apart)
    }

    /// A two-sided test of the hypothesis that the true value is `null`, at the level `error_rate`. For unlike
    /// players it tests their mean, and `null` must also lie outside the interval for any one of them.
    pub(crate) fn differs_from(&self, null: f64, error_rate: f64) -> bool {
        if !self.observed || self.estimate().contains(null) {
            return false;
        }
        let Estimate { mean, low, high } = self.by_deals;
        let error = if mean > null { mean - low } else { high - mean } / NORMAL_975;
        let (between, degrees_of_freedom) = self.variance_for_tests();
        let distance = (mean - null).abs();
        // Banerjee's bound scales each source of noise by the quantile of its own distribution. It holds far out in the
        // tail, even if the trainings have agreed by luck.
        let normal = t_quantile(error_rate, MOST_FREEDOM);
        let student = t_quantile(error_rate, degrees_of_freedom.clamp(TRAININGS_FOR_TESTS as u32 - 1, MOST_FREEDOM));
        if distance < (normal * error).max(student * between.sqrt()) {
            return false;
        }
        // With fewer trainings, Satterthwaite's approximation gives the degrees of freedom. Only the variance that the
        // deals do not explain is estimated from the trainings.
        let variance = between.max(error * error);
        let rough = (variance - error * error) / variance;
        let degrees_of_freedom =
            if rough > 0.0 { (f64::from(degrees_of_freedom) / (rough * rough)) as u32 } else { MOST_FREEDOM };
        variance == 0.0
            || t_tail_probability(distance / variance.sqrt(), degrees_of_freedom.clamp(1, MOST_FREEDOM)) <= error_rate
    }
}

/// The observation of this rank, from 1, where those of each whole number are spread evenly over the unit below it.
fn at_rank(counts: &[u64], rank: f64) -> Option<f64> {
    let mut below = 0.0;
    for (value, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0 && rank > 0.0) {
        if below + count as f64 >= rank {
            return Some(value as f64 - (below + count as f64 - rank) / count as f64);
        }
        below += count as f64;
    }
    None
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Key, Stream};

    use super::*;

    /// Five trainings, each of which is off a rate of one half by up to `noise`.
    fn noisy(stream: &mut Stream, noise: f32) -> Measured {
        let training = |_| {
            let rate = 0.5 + noise * (stream.fraction() - stream.fraction());
            let mut moments = Moments::default();
            (0..400).for_each(|_| moments.add((stream.fraction() < rate).into(), 1));
            moments
        };
        Measured::of((0..5).map(training), Scale::RATE, TrainingsAre::OnePlayer)
    }

    /// A number from the standard normal distribution, nearly.
    fn bell(stream: &mut Stream) -> f64 {
        (0..12).map(|_| f64::from(stream.fraction())).sum::<f64>() - 6.0
    }

    /// These rates, each from 10,000 deals, which leave a standard error of half a percentage point.
    fn rates(rates: impl IntoIterator<Item = f64>, are: TrainingsAre) -> Measured {
        let moments = |x: i128| Moments { deals: 10_000, x, n: 10_000, xx: x, xn: x, nn: 10_000 };
        Measured::of(rates.into_iter().map(|rate| moments((rate * 10_000.0).round() as i128)), Scale::RATE, are)
    }

    #[test]
    fn intervals_hold_the_truth_however_noisy_training_is() {
        let mut stream = Stream::new(Key::from_seed(1));
        for noise in [0.0, 0.06, 0.3] {
            let held = (0..1000).filter(|_| noisy(&mut stream, noise).estimate().contains(0.5)).count();
            assert!((930..=990).contains(&held), "{held} at {noise}");
        }
    }

    #[test]
    fn the_interval_of_a_decile_holds_the_truth() {
        let mut stream = Stream::new(Key::from_seed(6));
        let mut holds = |_: &u32| {
            let mut counts = [0; 1000];
            (0..300).for_each(|_| counts[stream.below(1000)] += 1);
            let scale = Scale { most: 1000.0, ..Scale::RATE };
            Measured::ninth_decile([counts.into()], scale, TrainingsAre::OnePlayer).estimate().contains(899.0)
        };
        let held = (0..1000).filter(&mut holds).count();
        assert!((935..=985).contains(&held), "{held}");
    }

    #[test]
    fn pooled_intervals_are_steadier_and_still_hold_the_truth() {
        let mut stream = Stream::new(Key::from_seed(3));
        let widest = |figures: &[Measured]| figures.iter().map(|it| it.estimate().margin()).fold(0.0, f64::max);
        let mut held = 0;
        let mut narrower = 0;
        for _ in 0..50 {
            let mut figures: Vec<_> = (0..20).map(|place| noisy(&mut stream, 0.05 + 0.005 * place as f32)).collect();
            let before = widest(&figures);
            Measured::pool(figures.iter_mut());
            narrower += usize::from(widest(&figures) < before);
            held += figures.iter().filter(|figure| figure.estimate().contains(0.5)).count();
        }
        assert!(held >= 930 && narrower >= 45, "{held}, {narrower}");
    }

    #[test]
    fn a_panels_interval_holds_the_figure_of_another_player() {
        let mut stream = Stream::new(Key::from_seed(4));
        for spread in [0.0, 0.005, 0.01, 0.03] {
            let (mut held, mut disagreements) = (0, 0);
            for _ in 0..2000 {
                let players = (0..6).map(|_| 0.5 + libm::hypot(0.005, spread) * bell(&mut stream));
                let figure = rates(players, TrainingsAre::UnlikePlayers);
                held += usize::from(figure.estimate().contains(0.5 + spread * bell(&mut stream)));
                disagreements += usize::from(figure.range_of_players().is_some());
            }
            // Where players differ about as much as their deals do, six cannot tell the one from the other.
            assert!(held >= if spread == 0.0 || spread > 0.02 { 1880 } else { 1700 }, "{held} at {spread}");
            assert!((spread > 0.0 || disagreements <= 8) && (spread < 0.02 || disagreements >= 1950));
        }
    }

    #[test]
    fn players_who_agree_on_one_figure_by_luck_do_not_narrow_its_interval() {
        let mut stream = Stream::new(Key::from_seed(7));
        let (mut alone, mut together) = (0, 0);
        for _ in 0..300 {
            // Each of three networks gives two of the players, who differ only by their deals.
            let mut figure = |_| {
                let networks = [(); 3].map(|()| 0.5 + 0.03 * bell(&mut stream));
                let players = [networks; 2].concat().into_iter().map(|rate| rate + 0.005 * bell(&mut stream));
                (rates(players, TrainingsAre::UnlikePlayers), 0.5 + 0.03 * bell(&mut stream))
            };
            let figures: Vec<_> = (0..7).map(&mut figure).collect();
            let usual = Measured::mean_among_players(figures.iter().map(|(figure, _)| figure));
            for (mut figure, another_players) in figures {
                alone += usize::from(figure.estimate().contains(another_players));
                figure.allow_for_lucky_agreement(usual);
                together += usize::from(figure.estimate().contains(another_players));
            }
        }
        assert!(alone < 1900 && together >= 1995, "{alone} and {together} of 2,100");
    }

    #[test]
    fn what_sets_players_apart_cancels_in_a_change_unless_it_changes_too() {
        let panel = |figures: [f64; 6]| rates(figures, TrainingsAre::UnlikePlayers);
        let own = [0.4, 0.45, 0.5, 0.5, 0.55, 0.6];
        let (before, shifted, stretched) = (panel(own), panel(own.map(|it| it + 0.02)), panel(own.map(|it| 1.5 * it)));
        let is_near =
            |range: Option<[f64; 2]>, due: [f64; 2]| (0..2).all(|end| (range.unwrap()[end] - due[end]).abs() < 1e-6);
        assert!(is_near(before.range_of_players(), [0.4, 0.6]) && !before.differs_from(0.35, 0.05));
        assert!(shifted.less(&before).differs_from(0.0, 0.001) && shifted.less(&before).range_of_players().is_none());
        assert!(is_near(before.less(&stretched).size().range_of_players(), [0.2, 0.3]));
    }

    #[test]
    fn more_trainings_of_a_panel_do_not_narrow_it_to_their_mean() {
        let margin = |count, are| rates([0.45, 0.5, 0.55].into_iter().cycle().take(count), are).estimate().margin();
        assert!(margin(96, TrainingsAre::OnePlayer) < 0.01 && margin(96, TrainingsAre::UnlikePlayers) > 0.09);
    }

    #[test]
    fn a_small_chance_stays_small_however_noisy_training_is() {
        let mut stream = Stream::new(Key::from_seed(5));
        // In multiples of the noise of the deals. Near 1, trainings that agree by luck hide their own noise best.
        for noise in [0.0, 1.0, 2.0, 4.0] {
            let mut training = |_| 0.5 + 0.005 * bell(&mut stream) * libm::hypot(1.0, noise);
            let mut is_found =
                |_: &u32| rates((0..6).map(&mut training), TrainingsAre::OnePlayer).differs_from(0.5, 0.002);
            let found = (0..10_000).filter(&mut is_found).count();
            assert!(found <= 30, "{found} of 10,000 at {noise}");
        }
    }

    #[test]
    fn training_noise_does_not_pass_for_a_difference() {
        let mut stream = Stream::new(Key::from_seed(2));
        let changes: Vec<_> = (0..500).map(|_| noisy(&mut stream, 0.3).less(&noisy(&mut stream, 0.3))).collect();
        assert!(changes.iter().filter(|change| !change.by_deals.contains(0.0)).count() > 250);
        assert!(changes.iter().filter(|change| change.differs_from(0.0, 0.01)).count() <= 5);
        assert!(noisy(&mut stream, 0.0).differs_from(0.4, 0.001));
    }
}
