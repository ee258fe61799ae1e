//! A page's appendix. A game is a strip of boards to scroll through, which needs no script.

use maud::{Markup, html};
use shell_sprint_engine::{Board, Record};
use shell_sprint_sim::log::LoggedGame;

use super::text::{label, prose};
use crate::appendix::{Appendix, Part};
use crate::game::{Drawing, quoted};

/// Of a longer game, only the end is drawn.
const MOST_TURNS: usize = 100;

pub fn render(appendix: &Appendix) -> Markup {
    html! {
        section #appendix {
            h2 { (prose(&appendix.heading)) }
            @for entry in &appendix.entries {
                details {
                    summary { strong { (label(&entry.name)) } " " span.margin { (prose(&entry.summary)) } }
                    @for part in &entry.parts {
                        @match part {
                            Part::Sentence(sentence) => p { (prose(sentence)) },
                            Part::Quotation(lines) => pre { code { (quoted("", lines).trim_end()) } },
                            Part::Game(logged, seat) => (game(logged, *seat)),
                        }
                    }
                }
            }
        }
    }
}

fn game(game: &LoggedGame, marked: Option<usize>) -> Markup {
    let history = game.record.history();
    let first = history.len().saturating_sub(MOST_TURNS);
    let rules = game.record.game().rules();
    let roles = game.record.game().roles();
    let mut record: Record = game.record.rewound(first);
    let turns = history.iter().zip(game.record.draws()).skip(first).map(|(turn, &drew)| {
        let seat = usize::from(turn.seat);
        let hand: Vec<String> = record.game().hand(seat).iter().map(ToString::to_string).collect();
        record.replay(turn.play, drew).expect("a record holds legal turns");
        html! {
            li.marked[marked == Some(seat)] {
                "Turn " (record.game().turns()) ": " (label(roles[seat].name())) " "
                @if let Some(play) = turn.play { "plays " strong { (play) } } @else { "passes" }
                (board(record.game().board(), rules.cabbage()))
                small { "It held " (hand.join(" ")) }
            }
        }
    });
    let ending = Drawing { game, coloured: false }.ending();
    html! {
        ol.turns tabindex="0" aria-label="The game, turn by turn" style={ "--fields:" (rules.cabbage() + 1) } {
            @for turn in turns { (turn) }
        }
        p.note { "Scroll sideways for the turns. The start is on the left of each track, and the cabbage on the right." }
        pre { code { (ending.trim()) } }
    }
}

fn board(board: &Board, cabbage: u8) -> Markup {
    html! {
        div.track {
            @for field in 0..=cabbage {
                span { @for turtle in board.tower(field) { i class=(turtle) { (turtle.name()[..1].to_uppercase()) } } }
            }
        }
    }
}
