//! The kinds of move that a bot may make too seldom or too often.

use shell_sprint_engine::{Move, Target, View};

pub(super) struct Habit {
    /// A finding's `kind` and `subject`.
    pub kind: &'static str,
    pub subject: &'static str,
    /// What a bot does that makes such a move.
    pub deed: &'static str,
    pub fits: fn(&View, Move) -> bool,
}

/// The place of ending the game among the habits.
pub(super) const ENDING: usize = 0;

pub(super) const HABITS: [Habit; 7] = [
    Habit {
        kind: "ending",
        subject: "ending the game",
        deed: "ends the game",
        fits: |view, play| view.board_after(play).is_finished(view.rules()),
    },
    Habit { kind: "card", subject: "backward", deed: "plays a backward card", fits: |_, play| play.card.steps() < 0 },
    Habit {
        kind: "card",
        subject: "double",
        deed: "plays a card that goes two or more forward",
        fits: |_, play| play.card.steps() > 1,
    },
    Habit {
        kind: "card",
        subject: "rainbow",
        deed: "plays a rainbow card",
        fits: |_, play| play.card.target() == Target::Rainbow,
    },
    Habit {
        kind: "card",
        subject: "arrow",
        deed: "plays an arrow card",
        fits: |_, play| play.card.target() == Target::Arrow,
    },
    Habit {
        kind: "turtle",
        subject: "own",
        deed: "plays a card on its own turtle",
        fits: |view, play| play.turtle == view.role(),
    },
    Habit {
        kind: "turtle",
        subject: "carrier",
        deed: "moves a turtle that carries its own",
        fits: |view, play| {
            play.turtle != view.role() && view.board_after(play).spot(view.role()) != view.board().spot(view.role())
        },
    },
];
