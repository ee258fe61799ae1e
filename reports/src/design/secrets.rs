//! Whether the secret roles matter.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::design::{Analysis, MeasureKey};

use super::common::written;
use crate::parts::BANDS;
use crate::{Chart, Figure, Format, Report};

/// An opponent owns one of the four other turtles.
const CHANCE: f64 = 0.25;

pub(super) fn is_known(analysis: &Analysis) -> bool {
    analysis.told_the_roles.is_some() || !analysis.roles_read_by_round.is_empty()
}

pub(super) fn section(report: &mut Report, analysis: &Analysis) {
    if let Some(told) = &analysis.told_the_roles {
        report.answer(format!(
            "Knowing the roles is worth {} points a game: one {} who is told them wins {} of games, where {} is fair.",
            written(Format::Difference, Some(told.gain)),
            told.among,
            written(Format::Percent, Some(told.win_rate)),
            Format::Percent.number(analysis.par.win_rate, 0)
        ));
    }
    let rounds = &analysis.roles_read_by_round;
    if rounds.is_empty() {
        return;
    }
    let half_time = MeasureKey::named("roles_read").and_then(|measure| measure.of(analysis));
    let how_early = match rounds.iter().position(|round| round.mean() > 0.5) {
        Some(round) => format!("It is right more often than not from round {}.", round + 1),
        None => format!("It is wrong more often than not in each of the first {} rounds.", rounds.len()),
    };
    report.answer(format!(
        "By half time a player's best guess at an opponent's turtle is right {} of the time, where chance gives 25%. \
         {how_early}",
        written(Format::Percent, half_time)
    ));
    let chance = Estimate { mean: CHANCE, low: CHANCE, high: CHANCE };
    report.chart(Chart {
        title: "How early the roles are read".into(),
        caption: format!(
            "How often the mover's best guess at an opponent's turtle is right. A round is a turn each. {BANDS}"
        ),
        format: Format::Percent,
        figure: Figure::Lines {
            axis: "round".into(),
            steps: (1..=rounds.len()).map(|round| round.to_string()).collect(),
            series: vec![
                ("right guesses".into(), rounds.iter().map(|round| round.observed()).collect()),
                ("chance".into(), vec![Some(chance); rounds.len()]),
            ],
        },
    });
}
