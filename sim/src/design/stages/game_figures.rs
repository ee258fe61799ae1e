//! From the tallies of the ordinary games to their figures.

use shell_sprint_engine::{Colour, Rules, Standing};

use super::games::{GamesTally, moments};
use super::guesses::GUESS;
use super::lone_player::wins_and_points;
use super::stage::{StudyRun, at};
use super::watched_tally::WatchedTally;
use super::watching::GameCount;
use crate::design::figures::analysis::{FEW_TURNS, LONG_MINUTES};
use crate::design::figures::measured::{RARE, TrainingsAre};
use crate::design::measures::wording::About;
use crate::design::{
    Analysis, CardFigures, CardKind, ColourFigures, MeasureKey, Measured, PlayerFigures, SeatFigures, StoneFigures,
    WinsAndPoints,
};
use crate::tournament::Par;
use crate::{Moments, Scale, Tally};

/// The ordinary games of a study, with a tally for each training.
pub struct GameFigures<'a> {
    pub rules: Rules,
    pub players: usize,
    pub seconds_per_turn: f64,
    pub trainings_are: TrainingsAre,
    pub tallies: &'a [GamesTally],
}

impl GameFigures<'_> {
    /// The figures of the ordinary games. Those of a mixed table and of the other stages are left empty.
    pub fn analysis(&self, counts: &[(&'static str, GameCount)]) -> Analysis {
        let Self { rules, players, .. } = self;
        let mut whole = GamesTally::default();
        self.tallies.iter().for_each(|tally| whole.merge(tally));
        let turns = self.of(Scale::turns(rules), |tally| moments(&tally.lengths, 0..));
        let lengths = self.tallies.iter().map(|tally| tally.lengths.clone());
        let turns_p90 = Measured::ninth_decile(lengths, Scale::turns(rules), self.trainings_are);
        let seconds_per_turn = self.seconds_per_turn;
        let stalls =
            |tally: &GamesTally| moments(&[tally.lengths.iter().sum::<u64>() - tally.stalled, tally.stalled], 0..);
        let read = &whole.pace.roles_read;
        let rounds = read.iter().take_while(|round| round.deals > 0 && 2 * round.deals >= read[0].deals).count();
        let read_in = |round| self.watched(GUESS, |it| at(&it.roles_read, round));
        let ended_in = |place| self.watched(Scale::share(*players), |it| at(&it.ender_places, place));
        let cards = CardKind::all(rules).into_iter().enumerate().map(|(place, kind)| self.card(place, kind));
        let (cards, colour_cards) = cards.partition(|figures| !figures.card.is_family(rules));
        let arrivals = |stone: u8| self.watched(Scale::turns(rules), |tally| at(&tally.arrivals, stone.into()));
        let stone = |(stone, _)| StoneFigures { stone, arrivals: arrivals(stone) };
        let example = |(name, count): &(&str, GameCount)| whole.pace.examples.get(name, count.example?, rules);
        Analysis {
            rules: *rules,
            games: whole.lengths.iter().sum(),
            watched_games: whole.pace.passes.deals,
            extra_games: 0,
            interrupted: false,
            faults: whole.seats.iter().map(|standings| at(standings, Standing::FORFEIT.index())).sum(),
            par: self.par(),
            seats: self.seats(),
            colours: self.colours(),
            table: Vec::new(),
            turns,
            seconds_per_turn,
            minutes: turns.times(seconds_per_turn / 60.0),
            turns_p90,
            minutes_p90: turns_p90.times(seconds_per_turn / 60.0),
            long_games: self.share_of_lengths(|turns| turns as f64 * seconds_per_turn > 60.0 * LONG_MINUTES),
            short_games: self.share_of_lengths(|turns| turns < FEW_TURNS * players),
            stalled: whole.stalled,
            stall_rate: self.of(RARE, stalls),
            passes: self.watched(Scale::turns(rules), |it| it.passes),
            named: counts.iter().map(|(name, count)| (*name, self.counted(name, count))).collect(),
            skill: Vec::new(),
            child: None,
            told_the_roles: None,
            roles_read_by_round: (0..rounds).map(read_in).collect(),
            ender_places: (0..whole.pace.ender_places.len()).map(ended_in).collect(),
            games_to_watch: counts.iter().filter_map(example).collect(),
            cards,
            colour_cards,
            stones: rules.special_stones().map(stone).collect(),
            lengths: whole.lengths,
        }
    }

    fn of(&self, scale: Scale, get: impl Fn(&GamesTally) -> Moments) -> Measured {
        Measured::of(self.tallies.iter().map(get), scale, self.trainings_are)
    }

    fn watched(&self, scale: Scale, get: impl Fn(&WatchedTally) -> Moments) -> Measured {
        self.of(scale, |tally| get(&tally.pace))
    }

    fn counted(&self, name: &str, count: &GameCount) -> Measured {
        let Self { rules, players, .. } = self;
        if MeasureKey::new(name, About::Game).why_not(rules, *players).is_some() {
            return Measured::default();
        }
        self.watched((count.scale)(rules, *players), |tally| tally.get(count.stored_as).unwrap_or_default())
    }

    fn par(&self) -> Par {
        let Self { rules, players, .. } = self;
        Par { win_rate: Scale::share(*players).par, points: Scale::points(rules, *players, 1).par, series_points: None }
    }

    /// The win rate and the points of one seat or colour, from how often it had each standing.
    fn scored(&self, standings: impl Fn(&GamesTally) -> Vec<u64>) -> (Measured, Measured) {
        let Self { rules, players, .. } = self;
        let (wins, points) = (Standing::all().map(|it| it.share_of(0)), Standing::all().map(|it| it.sixtieths(rules)));
        (
            self.of(Scale::share(*players), |tally| moments(&standings(tally), wins)),
            self.of(Scale::points(rules, *players, 1), |tally| moments(&standings(tally), points)),
        )
    }

    fn results(&self, win_rate: Measured, points: Measured) -> WinsAndPoints {
        WinsAndPoints { win_rate, edge: win_rate.beyond(self.par().win_rate), points }
    }

    /// The results of every seat, or of every colour.
    fn each_of(&self, count: usize, standings: fn(&GamesTally) -> &[Vec<u64>]) -> Vec<WinsAndPoints> {
        let scored = (0..count).map(|index| self.scored(|tally| at(standings(tally), index)));
        let (mut wins, mut points): (Vec<_>, Vec<_>) = scored.unzip();
        Measured::share_variance(&mut wins);
        Measured::share_variance(&mut points);
        wins.into_iter().zip(points).map(|(wins, points)| self.results(wins, points)).collect()
    }

    fn seats(&self) -> Vec<SeatFigures> {
        let results = self.each_of(self.players, |tally| &tally.seats);
        (0..).zip(results).map(|(seat, results)| SeatFigures { seat, results }).collect()
    }

    fn colours(&self) -> Vec<ColourFigures> {
        let results = self.each_of(Colour::ALL.len(), |tally| &tally.colours);
        Colour::ALL.into_iter().zip(results).map(|(colour, results)| ColourFigures { colour, results }).collect()
    }

    /// The figures of each bot at the run's table, if that is mixed.
    pub fn table(&self, run: &StudyRun) -> Vec<PlayerFigures> {
        let bot = run.bot;
        let figures = |(place, seated): (usize, usize)| {
            let scores: Vec<_> = self.tallies.iter().map(|tally| at(&tally.table, place)).collect();
            let (win_rate, points) = wins_and_points(run, &scores);
            PlayerFigures {
                name: bot.name(seated),
                seats: bot.table.iter().filter(|&&other| other == seated).count(),
                results: self.results(win_rate, points),
            }
        };
        bot.table_bots().into_iter().enumerate().map(figures).collect()
    }

    /// The share of games whose number of turns `is_counted`.
    fn share_of_lengths(&self, is_counted: impl Fn(usize) -> bool) -> Measured {
        let count = |tally: &GamesTally| moments(&tally.lengths, (0..).map(|turns| is_counted(turns).into()));
        self.of(RARE, count)
    }

    /// `place` is that of the kind in [`CardKind::all`].
    fn card(&self, place: usize, card: CardKind) -> CardFigures {
        let rules = &self.rules;
        CardFigures {
            card,
            copies: card.cards(rules).map(|card| u64::from(rules.deck().count(card))).sum(),
            value: Measured::default(),
            own_colour: None,
            another_colour: None,
            played: self.watched(Scale::turns(rules), |tally| at(&tally.played, place)),
            held: self.watched(RARE, |tally| at(&tally.held, place)),
            unplayable: self.watched(RARE, |tally| at(&tally.unplayable, place)),
        }
    }
}
