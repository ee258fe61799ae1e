//! The three steps of a search: trials, finals, and the winners' fresh games.

use super::brief::{Brief, TableSize};
use super::conflicts::conflicts;
use super::costs::{self, costs};
use super::explorer::{GridDeck, TriedDeck, rank};
use super::results::flags;
use super::{Attainment, Conflict, Goal, SearchResults, SearchStudy, Winner};
use crate::design::study::{SeedBranch, Study, Workload};
use crate::design::{Agreement, Analysis, StudyBot, StudyHeader, VariantResult};
use crate::{Error, RunContext};

/// A trial has this many times fewer games than a winner gets.
const TRIAL_SHARE: u64 = 5;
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

fn needs(table: &TableSize, games: u64) -> Workload {
    Workload::only(&table.goals.iter().map(|goal| goal.measure).collect::<Vec<_>>(), games)
}

impl Brief<'_> {
    fn search(&self, run: &mut RunContext) -> Result<Vec<SearchResults>, Error> {
        let SearchStudy { rules, axes, games, candidates, best, .. } = *self.study;
        let mut explorer = self.explorer(SeedBranch::Proposals.of(run));
        let mut trials = Vec::new();
        while trials.len() < candidates && !run.runner.is_partial() {
            let round = explorer.round(&trials, &self.goals, candidates - trials.len());
            if round.is_empty() {
                break;
            }
            let once = |bot: &StudyBot| bot.trained(1);
            trials.extend(self.measure("trying", round, SeedBranch::Trials, once, games.div_ceil(TRIAL_SHARE), run)?);
            rank(&mut trials, &self.goals);
        }
        let exhaustive = !run.runner.is_partial() && explorer.round(&[], &self.goals, 1).is_empty();

        self.put_met_first(&mut trials);
        let finalists = trials.iter().take(best + RUNNERS_UP).map(|trial| trial.candidate.clone()).collect();
        let mut finals = self.measure("final of", finalists, SeedBranch::Finals, StudyBot::clone, games, run)?;
        // Of decks that play alike, the one that changes least comes first.
        finals.sort_by_key(|deck| deck.candidate.variant.rules.changes_from(&rules).len());
        rank(&mut finals, &self.goals);
        self.put_met_first(&mut finals);
        let leaders = if run.runner.is_partial() { &trials } else { &finals };
        let leaders = &leaders[..best.min(leaders.len())];

        let confirmed = self.confirm(leaders, run)?;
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
                decks: self.winners(&confirmed, start.as_ref(), place, leaders.len(), run)?,
                ties: ties.clone(),
                conflicts: conflicts.clone(),
            })
        };
        self.tables.iter().enumerate().map(results).collect()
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

    fn stage_name(&self, step: &str, candidate: &GridDeck, table: &TableSize) -> String {
        let size = if self.tables.len() > 1 { format!(", {} players", table.players) } else { String::new() };
        format!("{step} {}{size}", candidate.variant.values.join(" "))
    }

    fn judged(&self, candidate: &GridDeck, analyses: &[Analysis]) -> TriedDeck {
        let all =
            self.tables.iter().zip(analyses).flat_map(|(table, it)| table.goals.iter().map(move |goal| (goal, it)));
        TriedDeck { candidate: candidate.clone(), figures: all.map(|(goal, analysis)| goal.figure(analysis)).collect() }
    }

    /// Measures only the goals' figures, on the same deals for each deck. It ends early on an interrupt.
    fn measure(
        &self,
        step: &str,
        candidates: Vec<GridDeck>,
        branch: SeedBranch,
        trained: fn(&StudyBot) -> StudyBot,
        games: u64,
        run: &mut RunContext,
    ) -> Result<Vec<TriedDeck>, Error> {
        // With one training to a deck, only several decks at once keep the threads busy.
        let trainings: usize = self.tables.iter().map(|table| trained(&table.bot).trainings()).sum();
        let together = (run.runner.pool().current_num_threads() / trainings).max(1);
        let mut trials = Vec::new();
        for candidates in candidates.chunks(together) {
            let study = |candidate: &GridDeck, table: &TableSize| {
                let name = self.stage_name(step, candidate, table);
                Study::new(name, branch.of(run), &trained(&table.bot), &candidate.variant.rules, table.players, run)
            };
            let studies: Vec<Vec<Study>> =
                candidates.iter().map(|it| self.tables.iter().map(|table| study(it, table)).collect()).collect();
            let all_trainings: Vec<_> = studies.iter().flatten().map(|study| &study.trainings).collect();
            for (studies, candidate) in studies.iter().zip(candidates) {
                let perform = |(study, table): (&Study, &TableSize)| {
                    study.perform_before(&all_trainings, &needs(table, games), run.runner)
                };
                let analyses: Vec<Analysis> =
                    studies.iter().zip(&self.tables).map(perform).collect::<Result<_, _>>()?;
                if run.runner.is_partial() {
                    return Ok(trials);
                }
                trials.push(self.judged(candidate, &analyses));
            }
        }
        Ok(trials)
    }

    /// Every measure of each leader, on fresh games. Those that still meet the brief come first.
    fn confirm(&self, leaders: &[TriedDeck], run: &mut RunContext) -> Result<Vec<Confirmed>, Error> {
        let SearchStudy { games, card_values, .. } = *self.study;
        let (key, mut confirmed) = (SeedBranch::Winners.of(run), Vec::new());
        for TriedDeck { candidate, .. } in leaders {
            let rules = &candidate.variant.rules;
            let perform = |table: &TableSize| {
                let name = self.stage_name("measuring", candidate, table);
                let workload = Workload::whole(rules, games, card_values).covering(needs(table, games));
                Study::new(name, key, &table.bot, rules, table.players, run).perform(&workload, run.runner)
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
        let analysis = Study::new(name, key, &table.bot, &rules, table.players, run).perform(&workload, run.runner)?;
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
    fn winners(
        &self,
        confirmed: &[Confirmed],
        start: Option<&Analysis>,
        place: usize,
        of: usize,
        run: &mut RunContext,
    ) -> Result<Vec<Winner>, Error> {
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
            let mut variant =
                VariantResult::new(&candidate.variant, self.study.axes, analysis.clone(), self.study.edge, of);
            variant.mark_flips(&self.stage_name("measuring", candidate, table), &table.bot, run)?;
            Ok(Winner {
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
            })
        };
        (1..).zip(confirmed).map(winner).collect()
    }
}
