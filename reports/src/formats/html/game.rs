//! A game as a grid of boards, one for each turn and one for the end. It needs no script.

use std::ops::Range;

use maud::{Markup, html};
use shell_sprint_engine::{Colour, Game, Land, Stone};

use super::text::{label, prose, sentence};
use crate::game::{Drawing, initial, stone_set_off};
use crate::{DrawnGame, Explanation};

/// The boards that are not folded away: the turn that matters, the one after it, and those that lead up to it.
const BOARDS_IN_SIGHT: usize = 6;
/// The boards that are folded away on each side of those. Any further ones are left out, to keep the page small.
const BOARDS_FOLDED: usize = 100;

pub fn render(drawn: &DrawnGame) -> Markup {
    let game = &drawn.game;
    let all = game.record.history().len() + 1;
    let start = (drawn.opens_at + 1).min(all).saturating_sub(BOARDS_IN_SIGHT);
    let end = (start + BOARDS_IN_SIGHT).min(all);
    let noted = || drawn.notes.iter().map(|(turn, _)| turn.saturating_sub(1));
    // A note that comes shortly before those boards is brought into sight with them.
    let start = noted().filter(|board| board + 2 * BOARDS_IN_SIGHT >= start).fold(start, usize::min);
    let (first, last) = (start.saturating_sub(BOARDS_FOLDED), (end + BOARDS_FOLDED).min(all));
    let turns = |boards: &Range<usize>| match (boards.start + 1, boards.end.min(all - 1)) {
        (from, to) if from > to => "The end".to_owned(),
        (from, to) if from == to => format!("Turn {from}"),
        (from, to) => format!("Turns {from} to {to}"),
    };
    let folded = |range: Range<usize>| {
        let summary = turns(&range) + if noted().any(|board| range.contains(&board)) { ", with a note" } else { "" };
        html! { @if !range.is_empty() { details.fold { summary { (summary) } (boards(drawn, range)) } } }
    };
    let ending = Drawing { game, coloured: false }.ending();
    let left_out = |range: Range<usize>| html! { @if !range.is_empty() { p.note { (turns(&range)) ": not drawn." } } };
    html! {
        div.game style={ "--fields:" (game.record.game().rules().cabbage() + 1) } {
            (key(drawn))
            (left_out(0..first)) (folded(first..start))
            (boards(drawn, start..end))
            (folded(end..last)) (left_out(last..all))
        }
        p { (prose(&ending.split_whitespace().collect::<Vec<_>>().join(" "))) }
    }
}

fn key(drawn: &DrawnGame) -> Markup {
    let roles = drawn.game.record.game().roles();
    html! {
        ul.owners {
            @for (seat, &role) in roles.iter().enumerate() {
                li.marked[drawn.seat == Some(seat)] {
                    (turtle(role, roles, false))
                    span { (role) ": seat " (seat) @if let Some(bot) = drawn.game.bots.get(seat) { ", " bdi { (prose(bot)) } } }
                }
            }
            @for colour in Colour::ALL.into_iter().filter(|colour| !roles.contains(colour)) {
                li { (turtle(colour, roles, false)) span { (colour) ": no owner" } }
            }
        }
        p.note {
            "Each board is as the player faced it, from the start on the left to the cabbage on the right. "
            "The turtle that is about to move has a ring."
            @if let Some(seat) = drawn.seat { " The turns of seat " (seat) " are shaded." }
        }
        @for (name, explanation) in Explanation::all(drawn.game.record.game().rules()) {
            p.note { strong { bdi { (name) } } ": " (explanation.en) }
        }
    }
}

/// The boards before each of these turns, counted from 0. The one after the last turn shows the end.
fn boards(drawn: &DrawnGame, range: Range<usize>) -> Markup {
    let whole = &drawn.game.record;
    let mut record = whole.rewound(range.start);
    let boards = range.map(|index| {
        let before = record.game();
        let notes = drawn.notes.iter().filter(|(turn, _)| *turn == index + 1);
        let notes = html! { @for (_, note) in notes { p.remark { (sentence(&note.into())) } } };
        let Some(turn) = whole.history().get(index) else {
            return html! { li { "After turn " (index) strong { "The end" } (board(before, None)) (notes) } };
        };
        let seat = usize::from(turn.seat);
        let markup = html! {
            li.marked[drawn.seat == Some(seat)].opening[drawn.opens_at == index + 1] {
                "Turn " (index + 1) ": " (label(before.roles()[seat].name())) " "
                @if let Some(play) = turn.play {
                    @if drawn.game.is_stand_ins(index + 1) { "has forfeited, and chance " } "plays " strong { (before.rules().named(play)) (stone_set_off(before, play)) }
                } @else { strong { "passes" } }
                (board(before, turn.play.map(|play| play.turtle)))
                small { "Hand: " @for &card in before.hand(seat) { span.word { (before.rules().name_of(card)) } " " } }
                (notes)
            }
        };
        record.replay(turn.play, whole.draws()[index]).expect("a record holds legal turns");
        markup
    });
    html! { ol.turns { @for board in boards { (board) } } }
}

fn board(game: &Game, moving: Option<Colour>) -> Markup {
    html! {
        div.track {
            @for field in 0..=game.rules().cabbage() {
                @let stone = game.rules().stone(field);
                span data-effect=[stone.has_effect().then(|| sign(stone))] { @for it in game.board().tower(field) { (turtle(it, game.roles(), moving == Some(it))) } }
            }
        }
    }
}

/// What stands under a stone that has an effect, with a line for each part of that.
fn sign(Stone { steps, land, stop }: Stone) -> String {
    let land = land.map(|land| if land == Land::Under { "und." } else { land.name() }.to_owned());
    let parts = [stop.then(|| "stop".to_owned()), (steps != 0).then(|| format!("{steps:+}").replace('-', "−")), land];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn turtle(colour: Colour, roles: &[Colour], is_moving: bool) -> Markup {
    html! { i class={ "turtle " (colour) @if is_moving { " moving" } } { (initial(colour, roles)) } }
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Key, Record, Rules};
    use shell_sprint_sim::log::LoggedGame;

    use super::*;

    /// A game that runs to its limit of 150 turns.
    fn long_game() -> LoggedGame {
        let rules = Rules::sprint().with(&[("stones", "24"), ("max_turns", "150"), ("deck.colour-", "5")]).unwrap();
        let mut record = Record::new(Game::deal(&rules, 2, Key::from_seed(1)));
        while !record.game().is_over() {
            record.play(record.game().legal_moves().first().copied());
        }
        let (bots, faults, versions, people) = Default::default();
        let (outcome, move_ms, hinted) = (record.game().outcome(), Vec::new(), Vec::new());
        LoggedGame { number: 0, outcome, record, luck: None, bots, faults, versions, people, move_ms, hinted }
    }

    #[test]
    fn a_game_opens_at_the_turn_that_matters_and_says_what_it_leaves_out() {
        let game = long_game();
        let page = render(&DrawnGame::new(&game, None)).into_string();
        let places = ["Turns 1 to 45: not drawn.", "<summary>Turns 46 to 145<", "</details>", "Turn 146:", "The end"];
        assert!(places.map(|text| page.find(text).expect(text)).is_sorted());

        let notes = vec![(8, "It timed out.".to_owned())];
        let page = render(&DrawnGame { opens_at: 8, notes, ..DrawnGame::new(&game, Some(1)) }).into_string();
        let places = ["Turn 8:", "It timed out.", "Turn 9:", "<summary>Turns 10 to 109<", "Turns 110 to 150: not"];
        assert!(places.map(|text| page.find(text).expect(text)).is_sorted());
    }
}
