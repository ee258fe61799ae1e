//! How games end, and games to watch.

use shell_sprint_sim::design::{Analysis, BalanceResults, Finding, MeasureGroup, MeasureKey};

use super::common::{observed, side_by_side, written};
use crate::appendix::{DrawnGame, Entry};
use crate::parts::DOTS;
use crate::{Appendix, Chart, Figure, Format, Report};

const ENDED_BY_LOSER: &str = "ending.ended_by_loser";
const FIRST_ARRIVAL: &str = "ending.first_arrival_wins";
const KINGMAKER: &str = "ending.kingmaker";

/// The name of the log that holds the games to watch at a table size. `of_several` sizes, each has its own.
pub fn endings_file(players: usize, of_several: bool) -> String {
    if of_several { format!("endings-{players}.jsonl") } else { "endings.jsonl".into() }
}

fn what_it_shows(measure: &str) -> &'static str {
    match measure {
        ENDED_BY_LOSER => "a loser plays the last card",
        FIRST_ARRIVAL => "the first turtle onto the cabbage does not win",
        _ => "the last player cannot win, but chooses who does",
    }
}

pub(super) fn measures(analysis: &Analysis) -> Vec<MeasureKey> {
    observed(MeasureKey::in_group(MeasureGroup::Ending, analysis, &[]), &[analysis])
}

pub(super) fn section(report: &mut Report, results: &BalanceResults, of_several: bool) {
    let analysis = &results.analysis;
    let measures = measures(analysis);
    if results.findings.iter().any(Finding::is_of_the_ending) {
        let row =
            |measure: &MeasureKey| (measure.label(analysis), vec![measure.of(analysis).and_then(|it| it.observed())]);
        report.chart(Chart {
            title: "How games end".into(),
            caption: format!("{DOTS} The line is how often the first arrival would win if arriving meant nothing."),
            format: Format::Percent,
            figure: Figure::Intervals {
                series: Vec::new(),
                rows: measures.iter().map(row).collect(),
                reference: Some(("fair".into(), analysis.par.win_rate)),
            },
        });
    }
    report.table(side_by_side("Of the games that finish", &measures, &[("estimate".into(), analysis)]));
    report.note("The first arrival is the first turtle with an owner to stand alone on the cabbage.");
    if let Some(first) = analysis.games_to_watch.first() {
        let games =
            analysis.games_to_watch.iter().map(|it| format!("in game {} {}", it.game, what_it_shows(&it.measure)));
        report.note(format!(
            "Games to watch: {}. With --out, report.html ends with them, and this draws one in that folder:",
            games.collect::<Vec<_>>().join("; ")
        ));
        report.note(format!(
            "shell-sprint replay {} --game {}",
            endings_file(analysis.players(), of_several),
            first.game
        ));
    }
}

/// One sentence on what is striking about the ending in any of these analyses, each with its findings.
pub(super) fn summary(all: &[(&Analysis, &[Finding])]) -> Option<String> {
    let span = |name: &str| {
        let is_found = |findings: &[Finding]| findings.iter().any(|it| it.is_of_the_ending() && it.measure == name);
        let measure = MeasureKey::named(name).filter(|_| all.iter().any(|(_, findings)| is_found(findings)))?;
        let mut figures: Vec<_> =
            all.iter().filter_map(|(it, _)| measure.of(it).filter(|it| it.observed().is_some())).collect();
        figures.sort_by(|a, b| a.mean().total_cmp(&b.mean()));
        match figures[..] {
            [least, .., most] => Some([least, most].map(|it| Format::Percent.number(it.mean(), 0)).join(" to ")),
            _ => Some(written(Format::Percent, figures.first().copied())),
        }
    };
    let parts = [
        span(FIRST_ARRIVAL).map(|span| format!("the first turtle onto the cabbage wins only {span} of games")),
        span(ENDED_BY_LOSER).map(|span| format!("{span} of games are ended by a player who loses")),
        span(KINGMAKER).map(|span| format!("in {span} of games a loser chooses the winner")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    let flips = all.iter().flat_map(|(_, findings)| *findings).any(|it| it.is_of_the_ending() && it.flip.is_some());
    let caveat = if flips { " Simpler players do not show all of this." } else { "" };
    (!parts.is_empty()).then(|| format!("The ending is striking: {}.{caveat}", parts.join("; ")))
}

/// The games to watch of `balance`, for the end of its page.
pub fn appendix(tables: &[BalanceResults]) -> Appendix {
    let of_several = tables.len() > 1;
    let mut entries = Vec::new();
    for BalanceResults { analysis, .. } in tables {
        let size = if of_several { format!(" at {} players", analysis.players()) } else { String::new() };
        entries.extend(analysis.games_to_watch.iter().map(|it| Entry {
            name: format!("Game {}{size}", it.game),
            summary: what_it_shows(&it.measure).into(),
            parts: vec![DrawnGame::new(&it.logged, it.logged.record.history().last().map(|it| it.seat.into())).into()],
        }));
    }
    Appendix { heading: "Games to watch".into(), entries, dateline: None }
}
