//! From a study's tallies to its estimates.

use serde::{Serialize, Serializer};
use shell_sprint_engine::{Card, Colour, Rules, Standing};

use super::games::{GamesTally, moments};
use super::gifts::Gains;
use super::kinds::oddities;
use super::luck::LuckTally;
use super::pace::PaceTally;
use super::study::Tallies;
use super::{CardKind, Measured, Performer};
use crate::tournament::Par;
use crate::{Moments, Scale, Tally};

/// Every measure of one set of rules at one table size.
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    pub rules: Rules,
    /// The ordinary games, which give all but the card values, luck and skill.
    pub games: u64,
    /// Those of them that were followed turn by turn, for passes, reshuffles, the lead and the use of cards.
    pub watched_games: u64,
    /// The games for card values, luck and skill.
    pub extra_games: u64,
    /// The seats that were forfeited in ordinary games.
    pub faults: u64,
    pub par: Par,
    pub seats: Vec<SeatResult>,
    pub colours: Vec<ColourResult>,
    pub turns: Measured,
    pub stalled: u64,
    pub stall_rate: Measured,
    pub passes: Measured,
    /// The share of turns that are passes.
    pub pass_rate: Measured,
    pub reshuffles: Measured,
    pub lead_changes: Measured,
    pub half_time_leader_wins: Measured,
    /// The share of the variance of a player's points that seats, roles and opening hands account for.
    pub deal_decides: Measured,
    pub skill: Vec<Skill>,
    pub cards: Vec<CardResult>,
    /// The coloured cards taken together, such as `colour+`.
    pub colour_cards: Vec<CardResult>,
    /// The number of games of each length, from 0 turns up.
    pub lengths: Vec<u64>,
}

/// How a seat or a colour fares.
#[derive(Clone, Debug, Serialize)]
pub struct Fortune {
    pub win_rate: Measured,
    /// The win rate less par.
    pub edge: Measured,
    pub points: Measured,
}

#[derive(Clone, Debug, Serialize)]
pub struct SeatResult {
    pub seat: usize,
    #[serde(flatten)]
    pub fortune: Fortune,
}

/// For each game in which the colour had an owner.
#[derive(Clone, Debug, Serialize)]
pub struct ColourResult {
    pub colour: Colour,
    #[serde(flatten)]
    pub fortune: Fortune,
}

/// One player at a table of another kind.
#[derive(Clone, Debug, Serialize)]
pub struct Skill {
    pub player: String,
    pub among: String,
    /// Points a game above par.
    pub gain: Measured,
    pub win_rate: Measured,
}

#[derive(Clone, Debug, Serialize)]
pub struct CardResult {
    pub card: CardKind,
    pub copies: u64,
    /// The points that a player gains by being dealt it in place of a random card. `null` if it was not measured.
    #[serde(serialize_with = "if_observed")]
    pub value: Measured,
    /// The value to the player whose colour it is, and to the others.
    #[serde(skip_serializing_if = "is_unobserved")]
    pub own_colour: Option<Measured>,
    #[serde(skip_serializing_if = "is_unobserved")]
    pub another_colour: Option<Measured>,
    /// Times a game.
    pub played: Measured,
    /// The share of turns on which the mover has one.
    pub held: Measured,
    /// The share of its turns in a mover's hand on which it has no legal move.
    pub unplayable: Measured,
}

fn if_observed<S: Serializer>(figure: &Measured, serializer: S) -> Result<S::Ok, S::Error> {
    figure.observed().serialize(serializer)
}

fn is_unobserved(figure: &Option<Measured>) -> bool {
    figure.and_then(|figure| figure.observed()).is_none()
}

fn at<T: Clone + Default>(list: &[T], index: usize) -> T {
    list.get(index).cloned().unwrap_or_default()
}

impl Analysis {
    pub(super) fn new(
        rules: &Rules,
        players: usize,
        performer: &Performer,
        tallies: &Tallies,
        extra_games: u64,
    ) -> Self {
        let (share, points, count) = (Scale::share(players), Scale::points(rules, players, 1), Scale::turns(rules));
        let rate = Scale { par: 0.0, ..Scale::RATE };
        let games = |scale, get: &dyn Fn(&GamesTally) -> Moments| Measured::of(tallies.games.iter().map(get), scale);
        let pace = |scale, get: &dyn Fn(&PaceTally) -> Moments| games(scale, &|tally| get(&tally.pace));
        let luck = |scale, get: &dyn Fn(&LuckTally) -> Moments| Measured::of(tallies.luck.iter().map(get), scale);

        let fortune = |standings: &dyn Fn(&GamesTally) -> Vec<u64>| {
            let (wins, scores) =
                (Standing::all().map(|it| it.share_of(0)), Standing::all().map(|it| it.sixtieths(rules)));
            let win_rate = games(share, &|tally| moments(&standings(tally), wins));
            let points = games(points, &|tally| moments(&standings(tally), scores));
            Fortune { win_rate, edge: win_rate.beyond(share.par), points }
        };
        let seat = |seat| SeatResult { seat, fortune: fortune(&|tally| at(&tally.seats, seat)) };
        let colour =
            |colour: Colour| ColourResult { colour, fortune: fortune(&|tally| at(&tally.colours, colour.index())) };
        let skill = |(mismatch, &(better, weaker)): (usize, &(usize, usize))| Skill {
            player: performer.name(better),
            among: performer.name(weaker),
            gain: luck(points, &|tally| at(&tally.points, mismatch)).beyond(points.par),
            win_rate: luck(share, &|tally| at(&tally.wins, mismatch)),
        };
        let card = |(place, card): (usize, CardKind)| {
            let scale = Scale { least: -points.most, par: 0.0, ..points };
            let value =
                |get: fn(Gains) -> Moments| Measured::of(tallies.gifts.iter().map(|all| get(at(all, place))), scale);
            CardResult {
                card,
                copies: card.cards().map(|card| u64::from(rules.deck().count(card))).sum(),
                value: value(|gains| gains.all),
                own_colour: card.is_coloured().then(|| value(|gains| gains.own)),
                another_colour: card.is_coloured().then(|| value(|gains| gains.other)),
                played: pace(count, &|tally| at(&tally.played, place)),
                held: pace(rate, &|tally| at(&tally.held, place)),
                unplayable: pace(rate, &|tally| at(&tally.unplayable, place)),
            }
        };
        let all_cards = CardKind::all(rules).into_iter().enumerate().map(card);
        let (mut cards, colour_cards): (Vec<_>, _) =
            all_cards.partition(|result| matches!(result.card, CardKind::One(_)));
        Measured::pool(cards.iter_mut().map(|result| &mut result.value));

        let mut whole = GamesTally::default();
        tallies.games.iter().for_each(|tally| whole.merge(tally));
        let finished = |tally: &GamesTally| tally.lengths.iter().sum::<u64>() - tally.stalled;
        Self {
            rules: *rules,
            games: whole.lengths.iter().sum(),
            watched_games: whole.pace.passes.deals,
            extra_games,
            faults: whole.seats.iter().map(|standings| at(standings, Standing::FORFEIT.index())).sum(),
            par: Par { win_rate: share.par, points: points.par, series_points: None },
            seats: (0..players).map(seat).collect(),
            colours: Colour::ALL.map(colour).into(),
            turns: games(count, &|tally| moments(&tally.lengths, 0..)),
            stalled: whole.stalled,
            stall_rate: games(rate, &|tally| moments(&[finished(tally), tally.stalled], 0..)),
            passes: pace(count, &|tally| tally.passes),
            pass_rate: pace(rate, &|tally| tally.pass_rate),
            reshuffles: pace(count, &|tally| tally.reshuffles),
            lead_changes: pace(count, &|tally| tally.lead_changes),
            half_time_leader_wins: pace(share, &|tally| tally.half_time),
            deal_decides: luck(Scale { least: -1.0, ..rate }, &|tally| tally.decided),
            skill: performer.mismatches().iter().enumerate().map(skill).collect(),
            cards,
            colour_cards,
            lengths: whole.lengths,
        }
    }

    pub fn players(&self) -> usize {
        self.seats.len()
    }

    /// The coloured cards of which the deck holds another number than it does in a typical colour.
    pub fn odd_cards(&self) -> impl Iterator<Item = Card> {
        Colour::ALL.into_iter().flat_map(|colour| oddities(&self.rules, colour)).map(|(card, ..)| card)
    }

    pub fn is_lopsided(&self) -> bool {
        self.odd_cards().next().is_some()
    }

    pub fn card(&self, kind: CardKind) -> Option<&CardResult> {
        self.cards.iter().chain(&self.colour_cards).find(|result| result.card == kind)
    }

    /// The edge of the seat that is furthest from par.
    pub fn largest_seat_edge(&self) -> Measured {
        largest(self.seats.iter().map(|seat| seat.fortune.edge))
    }

    pub fn largest_colour_edge(&self) -> Measured {
        largest(self.colours.iter().map(|colour| colour.fortune.edge))
    }

    /// The furthest from par that the interval of any seat's or colour's win rate reaches.
    pub(super) fn edge_bound(&self) -> f64 {
        let fortunes = self.seats.iter().map(|seat| &seat.fortune).chain(self.colours.iter().map(|it| &it.fortune));
        fortunes.map(|fortune| fortune.edge.estimate()).map(|edge| edge.high.max(-edge.low)).fold(0.0, f64::max)
    }

    /// The points between the best place at this table and the worst.
    pub(super) fn stakes(&self) -> f64 {
        let points = &self.rules.points()[..self.players()];
        let (most, least) = (points.iter().max().unwrap_or(&0), points.iter().min().unwrap_or(&0));
        (most - least).max(1).into()
    }
}

fn largest(edges: impl Iterator<Item = Measured>) -> Measured {
    edges.max_by(|a, b| a.mean().abs().total_cmp(&b.mean().abs())).expect("a table has seats and colours")
}
