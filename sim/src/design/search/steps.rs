//! The three steps of a search: trials, finals, and the winners' fresh games.

use super::brief::{Brief, TableSize};
use super::conflicts::conflicts;
use super::costs::{self, costs};
use super::explorer::{TriedDeck, rank};
use super::results::flags;
use super::rounds::{Rounds, TRIAL_SHARE};
use super::{Attainment, Conflict, Goal, SearchResults, SearchStudy, Winner};
use crate::design::study::{SeedBranch, Study, Workload};
use crate::design::{Agreement, Analysis, StudyHeader, VariantResult};
use crate::{Error, RunContext};

/// The finalists beyond those that will win.
const RUNNERS_UP: usize = 4;

impl SearchStudy<'_> {
    /// Plays the games, and works out the results at each table size.
    pub fn perform(&self, run: &mut RunContext) -> Result<Vec<SearchResults>, Error> {
        Brief::new(self)?.search(run)
    }
}

/// A winner, with its analysis at each table size.
type Confirmed = (TriedDeck, Vec<Analysis>);

impl Brief<'_> {
    fn search(&self, run: &mut RunContext) -> Result<Vec<SearchResults>, Error> {
        let SearchStudy { rules, axes, candidates, best, .. } = *self.study;
        let mut explorer = self.explorer(SeedBranch::Proposals.of(run));
        let (mut rounds, mut trials) = (Rounds::new(self, run), Vec::new());
        while trials.len() < candidates && !run.runner.is_partial() {
            let round = explorer.round(&trials, &self.goals, candidates - trials.len());
            if round.is_empty() {
                break;
            }
            rounds.try_out(&round, &mut trials, run)?;
            rank(&mut trials, &self.goals);
        }
        let exhaustive = !run.runner.is_partial() && explorer.round(&[], &self.goals, 1).is_empty();

        self.put_met_first(&mut trials);
        let mut finals = rounds.finals(&trials[..trials.len().min(best + RUNNERS_UP)], run)?;
        // Of decks that play alike, the one that changes least comes first.
        finals.sort_by_key(|deck| deck.candidate.variant.rules.changes_from(&rules).len());
        rank(&mut finals, &self.goals);
        self.put_met_first(&mut finals);
        let leaders = if run.runner.is_partial() { &trials } else { &finals };
        let leaders = &leaders[..best.min(leaders.len())];

        let confirmed = self.confirm(leaders, &rounds, run)?;
        let conflicts = self.conflicts(&confirmed, finals.iter().chain(&trials));
        let ties = self.ties(&confirmed, &finals);
        let results = |(place, table): (usize, &TableSize)| {
            let start = if confirmed.is_empty() { None } else { self.start(table, run)? };
            Ok(SearchResults {
                subject: StudyHeader::new(run.seed, table.players, &table.bot),
                rules,
                goals: self.study.goals.to_vec(),
                vary: axes.to_vec(),
                cards: self.study.cards,
                tried: trials.len(),
                exhaustive,
                leaders: leaders.iter().map(|trial| trial.candidate.variant.name(axes)).collect(),
                decks: self.winners(&confirmed, start.as_ref(), place, leaders.len()),
                ties: ties.clone(),
                conflicts: conflicts.clone(),
            })
        };
        let mut all: Vec<SearchResults> = self.tables.iter().enumerate().map(results).collect::<Result<_, Error>>()?;
        let winners = all.iter_mut().zip(&self.tables).flat_map(|(results, table)| {
            let names = confirmed.iter().map(|(deck, _)| self.winners_name(deck, table));
            results.decks.iter_mut().zip(names).map(|(winner, name)| (&mut winner.variant, &table.bot, name))
        });
        VariantResult::mark_flips(winners, run)?;
        Ok(all)
    }

    /// Sorts the decks that seem to meet the brief first, and among them those whose intervals lie within its ranges.
    /// A deck that is only just within a range is likely to miss it on fresh games.
    fn put_met_first(&self, decks: &mut [TriedDeck]) {
        let ranges = || self.goals.iter().enumerate().filter(|(_, goal)| goal.target().is_none());
        let has_room = |deck: &TriedDeck| deck.verdict(ranges()) == Agreement::Confirmed;
        decks.sort_by_key(|deck| if deck.seems_to_miss(&self.goals) { 2 } else { u8::from(!has_room(deck)) });
    }

    fn verdict(&self, deck: &TriedDeck) -> Agreement {
        deck.verdict(self.goals.iter().enumerate())
    }

    /// What the names of a winner's stages begin with.
    fn winners_name(&self, deck: &TriedDeck, table: &TableSize) -> String {
        format!("measuring {}", self.name(&deck.candidate, table))
    }

    /// Every measure of each leader, on fresh games. Those that still meet the brief come first.
    fn confirm(&self, leaders: &[TriedDeck], rounds: &Rounds, run: &mut RunContext) -> Result<Vec<Confirmed>, Error> {
        let SearchStudy { games, card_values, .. } = *self.study;
        let (key, mut confirmed) = (SeedBranch::Winners.of(run), Vec::new());
        for leader @ TriedDeck { candidate, .. } in leaders {
            let rules = &candidate.variant.rules;
            let perform = |table: &TableSize| {
                let name = self.winners_name(leader, table);
                let mut study = Study::new(name, key, &table.bot, rules, table.players, run);
                rounds.seat_finalist_in(&mut study);
                study.perform(&[], &Workload::whole(rules, games, card_values).covering(table.needs(games)), run.runner)
            };
            let analyses: Vec<Analysis> = self.tables.iter().map(perform).collect::<Result<_, _>>()?;
            if run.runner.is_partial() {
                break;
            }
            confirmed.push((self.judged(candidate, &analyses), analyses));
        }
        confirmed
            .sort_by_key(|(deck, _)| (deck.seems_to_miss(&self.goals), self.verdict(deck) != Agreement::Confirmed));
        Ok(confirmed)
    }

    /// The goals and the costs with the starting rules, unless those seat no such table or the run is interrupted.
    fn start(&self, table: &TableSize, run: &mut RunContext) -> Result<Option<Analysis>, Error> {
        let SearchStudy { rules, games, .. } = *self.study;
        if rules.seat(table.players).is_err() {
            return Ok(None);
        }
        let measures = [costs::measures(&table.bot), table.goals.iter().map(|goal| goal.measure).collect()].concat();
        // A few games give the length, and skill needs many.
        let workload = Workload { games: games.div_ceil(TRIAL_SHARE), ..Workload::only(&measures, games) };
        let (name, key) = (format!("the starting rules, {} players", table.players), SeedBranch::Winners.of(run));
        let analysis =
            Study::new(name, key, &table.bot, &rules, table.players, run).perform(&[], &workload, run.runner)?;
        Ok((!analysis.interrupted).then_some(analysis))
    }

    /// The names of the decks that tie with the best. Winners are compared by their fresh games, and others by the
    /// finals.
    fn ties(&self, confirmed: &[Confirmed], finals: &[TriedDeck]) -> Vec<String> {
        let [(best, _), others @ ..] = confirmed else { return Vec::new() };
        let is_same = |a: &TriedDeck, b: &TriedDeck| a.candidate.variant.rules == b.candidate.variant.rules;
        let in_the_finals = finals.iter().find(|deck| is_same(deck, best));
        let losers = finals.iter().filter(|deck| confirmed.iter().all(|(winner, _)| !is_same(deck, winner)));
        let winners = others.iter().map(|(deck, _)| deck).filter(|deck| best.ties_with(deck, &self.goals));
        let losers = losers.filter(|deck| in_the_finals.is_some_and(|best| best.ties_with(deck, &self.goals)));
        winners.chain(losers).map(|deck| deck.candidate.variant.name(self.study.axes)).collect()
    }

    /// The goals that stand in the way, if the best deck surely misses the brief. Each deck is judged by the first of
    /// its measurements, so `earlier` must list the finals before the trials.
    fn conflicts<'a>(&self, confirmed: &'a [Confirmed], earlier: impl Iterator<Item = &'a TriedDeck>) -> Vec<Conflict> {
        if confirmed.first().is_none_or(|(best, _)| self.verdict(best) != Agreement::Contradicted) {
            return Vec::new();
        }
        let mut decks: Vec<&TriedDeck> = Vec::new();
        for deck in confirmed.iter().map(|(deck, _)| deck).chain(earlier) {
            if decks.iter().all(|known| known.candidate.variant.rules != deck.candidate.variant.rules) {
                decks.push(deck);
            }
        }
        let players: Vec<usize> = self.tables.iter().flat_map(|table| vec![table.players; table.goals.len()]).collect();
        conflicts(&self.goals, &players, &decks)
    }

    /// The winners' results at the table size in this `place`. The error rate is shared among `of` decks.
    fn winners(&self, confirmed: &[Confirmed], start: Option<&Analysis>, place: usize, of: usize) -> Vec<Winner> {
        let table = &self.tables[place];
        let winner = |(rank, (deck, analyses)): (usize, &Confirmed)| {
            let (candidate, analysis) = (&deck.candidate, &analyses[place]);
            let attainment = |goal: &Goal| {
                let value = goal.figure(analysis);
                let verdict = goal.verdict(&value);
                Attainment {
                    goal: goal.clone(),
                    players: table.players,
                    value,
                    before: start.map(|start| goal.figure(start)).filter(|figure| figure.observed().is_some()),
                    verdict,
                    met: verdict.filter(|&it| it != Agreement::Undecided).map(|it| it == Agreement::Confirmed),
                }
            };
            let variant =
                VariantResult::new(&candidate.variant, self.study.axes, analysis.clone(), self.study.edge, of);
            Winner {
                rank,
                rules_file: format!("best-{rank}.toml"),
                deck_file: format!("best-{rank}.csv"),
                command: format!("shell-sprint play{}", flags(&analysis.rules)),
                print_command: format!("shell-sprint rules{} --format cards > cards.html", flags(&analysis.rules)),
                meets_brief: self.verdict(deck) == Agreement::Confirmed,
                verdict: self.verdict(deck),
                costs: start.map(|start| costs(&table.bot, start, analysis)).unwrap_or_default(),
                goals: table.goals.iter().map(attainment).collect(),
                variant,
            }
        };
        (1..).zip(confirmed).map(winner).collect()
    }
}
