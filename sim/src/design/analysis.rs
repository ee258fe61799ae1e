//! From a study's tallies to its estimates.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use shell_sprint_engine::{Card, Colour, Rules, Standing};

use super::examples::GameToWatch;
use super::games::{GamesTally, moments};
use super::gifts::Gains;
use super::guests::Scores;
use super::inherited::Inheritance;
use super::kinds::oddities;
use super::length::Length;
use super::luck::LuckTally;
use super::pace::{GUESS, GameCount, RARE};
use super::pace_tally::PaceTally;
use super::study_bot::BOT;
use super::{CardKind, Measured, StudyBot, Verdict};
use crate::tournament::Par;
use crate::{Moments, Scale, Tally};

/// Every measure of one set of rules at one table size.
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    /// The rules that were played by.
    pub rules: Rules,
    /// The ordinary games, which give all but the card values, luck and skill.
    pub games: u64,
    /// Those of them that were followed turn by turn, for passes, reshuffles, the lead and the use of cards.
    pub watched_games: u64,
    /// The games for card values, luck, skill and what the roles are worth.
    pub extra_games: u64,
    /// Whether an interrupt kept some of its games from being played.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    /// The seats that were forfeited in ordinary games.
    pub faults: u64,
    /// What each player gets when all play equally well.
    pub par: Par,
    /// From the seat that moves first.
    pub seats: Vec<SeatResult>,
    /// In the order of the colours.
    pub colours: Vec<ColourResult>,
    /// Each bot of a mixed table. Empty if one bot has every seat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<PlayerResult>,
    /// The length of a game, passes included.
    pub turns: Measured,
    /// The length for people.
    #[serde(flatten)]
    pub length: Length,
    /// The games that stalled.
    pub stalled: u64,
    /// The share of games that stalled.
    pub stall_rate: Measured,
    /// Passes a game.
    pub passes: Measured,
    /// Each measure that is counted in watched games, by its name. In JSON each is a field, which a dot nests.
    #[serde(flatten, serialize_with = "as_fields")]
    pub counted: Vec<(&'static str, Measured)>,
    /// The share of turns that are passes.
    #[serde(skip)]
    pub pass_rate: Measured,
    /// How often in a game the discards become the pile.
    #[serde(skip)]
    pub reshuffles: Measured,
    /// How often in a game another player takes the lead.
    #[serde(skip)]
    pub lead_changes: Measured,
    /// How often the player who leads after half of a game's turns wins it.
    #[serde(skip)]
    pub half_time_leader_wins: Measured,
    /// The share of the variance of a player's points that seats, roles and opening hands account for.
    pub deal_decides: Measured,
    /// What better play gains, among each weaker bot.
    pub skill: Vec<Skill>,
    /// How one `child` fares among the bot, if a goal asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child: Option<Skill>,
    /// How one player who is told every role fares among the bot. `null` if the bot pays them no heed, or they are open.
    pub told_the_roles: Option<Skill>,
    /// By round, from the first: how often a mover's likeliest guess at an opponent's turtle is right. It ends where
    /// fewer than half of the games go on, and is empty if no bot has beliefs.
    pub roles_read_by_round: Vec<Measured>,
    /// By place, from the first: how often the player who ends the game finishes there. It is empty if that was not
    /// counted.
    pub ender_places: Vec<Measured>,
    /// For each measure of the ending, a game that shows it. Only `balance` keeps any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub games_to_watch: Vec<GameToWatch>,
    /// Each kind of card in the deck.
    pub cards: Vec<CardResult>,
    /// The coloured cards taken together, such as `colour+`.
    pub colour_cards: Vec<CardResult>,
    /// The number of games of each length, from 0 turns up.
    pub lengths: Vec<u64>,
}

/// How a seat or a colour fares.
#[derive(Clone, Debug, Serialize)]
pub struct Fortune {
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Measured,
    /// The win rate less par.
    pub edge: Measured,
    /// Points a game.
    pub points: Measured,
}

/// How one seat fares.
#[derive(Clone, Debug, Serialize)]
pub struct SeatResult {
    /// From 0, which moves first.
    pub seat: usize,
    /// Its figures.
    #[serde(flatten)]
    pub fortune: Fortune,
}

/// For each game in which the colour had an owner.
#[derive(Clone, Debug, Serialize)]
pub struct ColourResult {
    /// The turtle.
    pub colour: Colour,
    /// Its figures.
    #[serde(flatten)]
    pub fortune: Fortune,
}

/// How one bot of a mixed table fares, for each seat that it has.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerResult {
    /// The bot's name.
    pub name: String,
    /// How many seats it has.
    pub seats: usize,
    /// Its figures.
    #[serde(flatten)]
    pub fortune: Fortune,
}

/// One player at a table of another kind.
#[derive(Clone, Debug, Serialize)]
pub struct Skill {
    /// The lone player's name.
    pub player: String,
    /// The name of the bot in the other seats.
    pub among: String,
    /// Points a game above par.
    pub gain: Measured,
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Measured,
}

/// What a card is worth, and how it is used.
#[derive(Clone, Debug, Serialize)]
pub struct CardResult {
    /// Which card.
    pub card: CardKind,
    /// In the deck.
    pub copies: u64,
    /// The points that a player gains by being dealt it in place of a random card. `null` if it was not measured.
    #[serde(serialize_with = "if_observed")]
    pub value: Measured,
    /// The value to the player whose colour it is.
    #[serde(skip_serializing_if = "is_unobserved")]
    pub own_colour: Option<Measured>,
    /// The value to the players of the other colours.
    #[serde(skip_serializing_if = "is_unobserved")]
    pub another_colour: Option<Measured>,
    /// Times a game.
    pub played: Measured,
    /// The share of turns on which the mover has one.
    pub held: Measured,
    /// The share of its turns in a mover's hand on which it has no legal move.
    pub unplayable: Measured,
}

/// These were released as estimates, even where no game bore on them. The others are then `null`.
const NEVER_NULL: [&str; 4] = ["pass_rate", "reshuffles", "lead_changes", "half_time_leader_wins"];

fn as_fields<S: Serializer>(figures: &[(&'static str, Measured)], serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = Map::new();
    for &(name, figure) in figures {
        let value = json!((figure.observed().is_some() || NEVER_NULL.contains(&name)).then_some(figure));
        match name.split_once('.') {
            Some((outer, inner)) => fields.entry(outer).or_insert(Value::Null)[inner] = value,
            None => drop(fields.insert(name.into(), value)),
        }
    }
    fields.serialize(serializer)
}

pub(super) fn if_observed<S: Serializer>(figure: &Measured, serializer: S) -> Result<S::Ok, S::Error> {
    figure.observed().map(|_| figure).serialize(serializer)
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
        bot: &StudyBot,
        tallies: &Tallies,
        counts: &[(&'static str, GameCount)],
        applies: impl Fn(&str) -> bool,
        extra_games: u64,
    ) -> Self {
        let share = Scale::share(players);
        let points = Scale::points(rules, players, 1);
        let count = Scale::turns(rules);
        let inherited = Inheritance::new(bot, rules, players);

        let games = |scale, get: &dyn Fn(&GamesTally) -> Moments| Measured::of(tallies.games.iter().map(get), scale);
        let pace = |scale, get: &dyn Fn(&PaceTally) -> Moments| games(scale, &|tally| get(&tally.pace));
        let luck = |scale, get: &dyn Fn(&LuckTally) -> Moments| Measured::of(tallies.luck.iter().map(get), scale);

        let win_rate = |standings: &dyn Fn(&GamesTally) -> Vec<u64>| {
            games(share, &|tally| moments(&standings(tally), Standing::all().map(|it| it.share_of(0))))
        };
        let score = |standings: &dyn Fn(&GamesTally) -> Vec<u64>| {
            games(points, &|tally| moments(&standings(tally), Standing::all().map(|it| it.sixtieths(rules))))
        };
        let fortune = |win_rate: Measured, points| Fortune { win_rate, edge: win_rate.beyond(share.par), points };
        let seat_win_rates = (0..players).map(|seat| win_rate(&|tally| at(&tally.seats, seat)));
        let seat_win_rates = inherited.seat_win_rates(seat_win_rates.collect(), share.par);
        let seat_points = (0..players).map(|seat| score(&|tally| at(&tally.seats, seat)));
        let seat_points = inherited.seat_points(seat_points.collect(), points.par);
        let seat = |seat: usize| SeatResult { seat, fortune: fortune(seat_win_rates[seat], seat_points[seat]) };
        let mut colour_win_rates = Colour::ALL.map(|colour| win_rate(&|tally| at(&tally.colours, colour.index())));
        Measured::share_scatter(&mut colour_win_rates);
        let colour = |colour: Colour| {
            let standings = &|tally: &GamesTally| at(&tally.colours, colour.index());
            let win_rate = inherited.colour(colour_win_rates[colour.index()], share.par);
            ColourResult { colour, fortune: fortune(win_rate, inherited.colour(score(standings), points.par)) }
        };
        let rates = |scores: &mut dyn Iterator<Item = Scores>| {
            let (won, scored): (Vec<_>, Vec<_>) = scores.map(|scores| (scores.wins, scores.points)).unzip();
            (inherited.share(Measured::of(won, share)), Measured::of(scored, points))
        };
        let lone = |(player, among): (usize, usize), scores: &mut dyn Iterator<Item = Scores>| {
            let (win_rate, scored) = rates(scores);
            let gain = inherited.value(scored.beyond(points.par));
            Skill { player: bot.name(player), among: bot.name(among), gain, win_rate }
        };
        let skill = |(mismatch, &pair): (usize, &(usize, usize))| {
            let scores =
                |tally: &LuckTally| Scores { points: at(&tally.points, mismatch), wins: at(&tally.wins, mismatch) };
            lone(pair, &mut tallies.luck.iter().map(scores))
        };
        let guest = |place: Option<usize>, scores: &[Scores]| {
            Some(lone((place?, BOT), &mut scores.iter().copied())).filter(|guest| guest.gain.observed().is_some())
        };
        let player = |(place, seated): (usize, usize)| {
            let (win_rate, scored) = rates(&mut tallies.games.iter().map(|tally| at(&tally.table, place)));
            PlayerResult {
                name: bot.name(seated),
                seats: bot.table.iter().filter(|&&other| other == seated).count(),
                fortune: fortune(win_rate, inherited.score(scored, points.par)),
            }
        };
        let card = |(place, card): (usize, CardKind)| {
            let scale = Scale { least: -points.most, par: 0.0, ..points };
            let value = |get: fn(Gains) -> Moments| {
                inherited.value(Measured::of(tallies.gifts.iter().map(|all| get(at(all, place))), scale))
            };
            CardResult {
                card,
                copies: card.cards().map(|card| u64::from(rules.deck().count(card))).sum(),
                value: value(|gains| gains.all),
                own_colour: card.is_coloured().then(|| value(|gains| gains.own)),
                another_colour: card.is_coloured().then(|| value(|gains| gains.other)),
                played: inherited.count(pace(count, &|tally| at(&tally.played, place))),
                held: inherited.share(pace(RARE, &|tally| at(&tally.held, place))),
                unplayable: inherited.share(pace(RARE, &|tally| at(&tally.unplayable, place))),
            }
        };
        let all_cards = CardKind::all(rules).into_iter().enumerate().map(card);
        let (mut cards, colour_cards): (Vec<_>, _) =
            all_cards.partition(|result| matches!(result.card, CardKind::One(_)));
        Measured::pool(cards.iter_mut().map(|result| &mut result.value));

        let measure = |name: &str, count: &GameCount| {
            let scale = (count.scale)(rules, players);
            let figure =
                pace(scale, &|tally| if applies(name) { tally.get(count.stored_as) } else { Moments::default() });
            if scale.most <= 1.0 { inherited.named_share(name, figure) } else { inherited.count(figure) }
        };
        let counted: Vec<_> = counts.iter().map(|(name, count)| (*name, measure(name, count))).collect();
        let field = |name| Self::find_counted(&counted, name).expect("the table has this measure");
        let mut whole = GamesTally::default();
        tallies.games.iter().for_each(|tally| whole.merge(tally));
        let finished = |tally: &GamesTally| tally.lengths.iter().sum::<u64>() - tally.stalled;
        let turns = inherited.turns(games(count, &|tally| moments(&tally.lengths, 0..)));
        let read = &whole.pace.roles_read;
        let rounds = read.iter().take_while(|round| round.deals > 0 && 2 * round.deals >= read[0].deals).count();
        let read_in = |round: usize| inherited.roles_read(pace(GUESS, &|tally| at(&tally.roles_read, round)));
        Self {
            rules: *rules,
            games: whole.lengths.iter().sum(),
            watched_games: whole.pace.passes.deals,
            extra_games,
            interrupted: false,
            faults: whole.seats.iter().map(|standings| at(standings, Standing::FORFEIT.index())).sum(),
            par: Par { win_rate: share.par, points: points.par, series_points: None },
            seats: (0..players).map(seat).collect(),
            colours: Colour::ALL.map(colour).into(),
            table: bot.table_bots().into_iter().enumerate().map(player).collect(),
            turns,
            length: Length::new(&tallies.games, turns, (rules, players), bot.seconds_per_turn, &inherited),
            stalled: whole.stalled,
            stall_rate: inherited.share(games(RARE, &|tally| moments(&[finished(tally), tally.stalled], 0..))),
            passes: inherited.count(pace(count, &|tally| tally.passes)),
            pass_rate: field("pass_rate"),
            reshuffles: field("reshuffles"),
            lead_changes: field("lead_changes"),
            half_time_leader_wins: field("half_time_leader_wins"),
            counted,
            deal_decides: inherited.share(luck(Scale { least: -1.0, ..RARE }, &|tally| tally.decided)).at_least_zero(),
            skill: bot.mismatches().iter().enumerate().map(skill).collect(),
            child: guest(bot.child_guest, &tallies.child),
            told_the_roles: guest(bot.told_guest, &tallies.told)
                .map(|told| Skill { gain: inherited.roles_worth(told.gain), ..told }),
            roles_read_by_round: (0..rounds).map(read_in).collect(),
            ender_places: (0..whole.pace.ender_places.len())
                .map(|place| inherited.share(pace(share, &|tally| at(&tally.ender_places, place))))
                .collect(),
            games_to_watch: counts
                .iter()
                .filter_map(|(name, it)| whole.pace.examples.get(name, it.example?, rules))
                .collect(),
            cards,
            colour_cards,
            lengths: whole.lengths,
        }
    }

    pub(super) fn find_counted(counted: &[(&str, Measured)], name: &str) -> Option<Measured> {
        counted.iter().find(|(known, _)| *known == name).map(|&(_, figure)| figure)
    }

    /// The share of finished games that had a first arrival, unless that was not counted or does not apply.
    pub fn first_arrivals(&self) -> Option<Measured> {
        Self::find_counted(&self.counted, "ending.first_arrival").filter(|share| share.observed().is_some())
    }

    /// The seats at the table.
    pub fn players(&self) -> usize {
        self.seats.len()
    }

    /// The coloured cards of which the deck holds another number than it does in a typical colour.
    pub fn odd_cards(&self) -> impl Iterator<Item = Card> {
        Colour::ALL.into_iter().flat_map(|colour| oddities(&self.rules, colour)).map(|(card, ..)| card)
    }

    /// Whether the deck treats some colour unlike the others.
    pub fn is_lopsided(&self) -> bool {
        self.odd_cards().next().is_some()
    }

    /// The figures of a card, if the deck has it.
    pub fn card(&self, kind: CardKind) -> Option<&CardResult> {
        self.cards.iter().chain(&self.colour_cards).find(|result| result.card == kind)
    }

    /// The edge of the seat that is furthest from par. Its interval allows for being picked as that.
    pub fn largest_seat_edge(&self) -> Measured {
        // The two seats of a small table mirror each other, so there is no choice between them.
        let choices = if self.players() == 2 { 1 } else { self.players() };
        largest(self.seats.iter().map(|seat| seat.fortune.edge)).picked_from(choices)
    }

    /// The same for the colours.
    pub fn largest_colour_edge(&self) -> Measured {
        largest(self.colours.iter().map(|colour| colour.fortune.edge)).picked_from(self.colours.len())
    }

    fn edges(&self) -> impl Iterator<Item = Measured> {
        self.colours.iter().map(|colour| colour.fortune.edge).chain(self.seats.iter().map(|seat| seat.fortune.edge))
    }

    pub(super) fn largest_edge(&self) -> Measured {
        largest(self.edges())
    }

    /// The edge whose interval reaches furthest from par, and how far that is.
    pub fn edge_bound(&self) -> (Measured, f64) {
        let bounds = self.edges().map(|edge| (edge, edge.estimate().high.max(-edge.estimate().low)));
        bounds.max_by(|(_, a), (_, b)| a.total_cmp(b)).expect("a table has seats and colours")
    }

    /// Whether so many wins were forfeited, and so went to nobody, that every seat could seem to have an edge.
    pub(super) fn is_skewed_by_forfeits(&self, threshold: f64) -> bool {
        let mean_edge = self.seats.iter().map(|seat| seat.fortune.edge.mean()).sum::<f64>() / self.players() as f64;
        self.faults > 0 && -mean_edge > threshold / 4.0
    }

    /// Whether the win rate of every seat and colour is surely within `threshold` of par.
    pub(super) fn is_fair(&self, threshold: f64) -> bool {
        self.edges().all(|edge| Verdict::of(&edge, -threshold, threshold) == Verdict::Within)
    }

    /// The points between the best place at this table and the worst.
    pub(super) fn stakes(&self) -> f64 {
        self.rules.stakes(self.players()).into()
    }
}

fn largest(edges: impl Iterator<Item = Measured>) -> Measured {
    edges.max_by(|a, b| a.mean().abs().total_cmp(&b.mean().abs())).expect("a table has seats and colours")
}

/// Each is by training, and empty if its stage was not played.
pub(super) struct Tallies {
    pub games: Vec<GamesTally>,
    pub gifts: Vec<Vec<Gains>>,
    pub luck: Vec<LuckTally>,
    pub child: Vec<Scores>,
    pub told: Vec<Scores>,
}
