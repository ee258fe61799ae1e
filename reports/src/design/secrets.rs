//! Whether the secret roles matter.

use shell_sprint_sim::design::{Analysis, IntervalVerdict, MeasureKey, StudyHeader};
use shell_sprint_sim::notation::percent;

use super::common::{wins_of_games, written};
use crate::parts::{BANDS, exact};
use crate::words::strings;
use crate::{Chart, Figure, Format, Report};

pub(super) fn is_known(analysis: &Analysis) -> bool {
    analysis.told_the_roles.is_some() || !analysis.roles_read_by_round.is_empty()
}

pub(super) fn section(report: &mut Report, analysis: &Analysis, subject: &StudyHeader) {
    let applies = MeasureKey::named("roles_worth").is_some_and(|measure| measure.of(analysis).is_some());
    if let Some(told) = analysis.told_the_roles.as_ref().filter(|_| applies) {
        let verdict = match IntervalVerdict::against(&told.gain, 0.0) {
            IntervalVerdict::Above => "Knowing the roles helps",
            IntervalVerdict::Below => "Knowing the roles does this bot harm",
            IntervalVerdict::Within | IntervalVerdict::Open => "Knowing the roles was not shown to help",
        };
        let (gain, wins) = (written(Format::Difference, told.gain), wins_of_games(told.win_rate, analysis));
        report
            .answer(format!("{verdict}: one {} who is told them gains {gain} points a game, and {wins}.", told.among));
    }
    let rounds = &analysis.roles_read_by_round;
    let Some(measure) = MeasureKey::named("roles_read").filter(|_| !rounds.is_empty()) else { return };
    let chance = measure.chance(analysis.players()).unwrap_or_default();
    let reader = if subject.table_bots.is_empty() { &subject.player } else { "a bot at this table" };
    let first_right = rounds.iter().position(|round| IntervalVerdict::against(round, 0.5) == IntervalVerdict::Above);
    let how_early = first_right.map(|round| format!(" By round {} it is right more often than not.", round + 1));
    report.answer(format!(
        "By half time, the best guess of {reader} at an opponent's turtle is right {} of the time, where chance gives \
         {}.{} That is one bot's reading, and a better reader may learn more from the same moves.",
        written(Format::Percent, measure.of(analysis)),
        percent(chance),
        how_early.unwrap_or_default()
    ));
    let caption =
        format!("How often the mover's best guess at an opponent's turtle is right. A round is a turn each. {BANDS}");
    let series = vec![
        ("right guesses".into(), rounds.iter().map(|round| round.observed()).collect()),
        ("chance".into(), vec![Some(exact(chance)); rounds.len()]),
    ];
    let figure = Figure::Lines { axis: "round".into(), steps: strings(1..=rounds.len()), series };
    report.chart(Chart::new(format!("How early {reader} reads the roles"), caption, Format::Percent, figure));
}
