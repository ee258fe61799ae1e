//! The kinds of move that a bot may be advised to make or to avoid.

use shell_sprint_engine::{Board, Colour, Move, Spot, Target, View};

/// What a move does, as its player sees it.
pub(super) struct MoveEffect {
    pub play: Move,
    own: Colour,
    steps: i8,
    /// The fields that the player's turtle gains, whether the card is played on it or it is carried.
    own_gain: i32,
    /// The fields that other turtles gain in a move that leaves the player's own where it is.
    others_gain: i32,
    riders_gained: i32,
    was_riding: bool,
    lands_on_others: bool,
    is_on_cabbage: bool,
    pub ends: bool,
    /// Whether it ends the game with the player's turtle ahead of all others.
    ends_first: bool,
}

impl MoveEffect {
    #[inline]
    pub fn new(view: &View, play: Move) -> Self {
        let (rules, own, before, after) = (view.rules(), view.role(), view.board(), &view.board_after(play));
        let gain = |turtle| i32::from(after.spot(turtle).field) - i32::from(before.spot(turtle).field);
        let (own_gain, ends) = (gain(own), after.is_finished(rules));
        let leads =
            || Colour::ALL.into_iter().all(|turtle| after.progress(rules, turtle) <= after.progress(rules, own));
        Self {
            play,
            own,
            steps: rules.effect(play.card).steps,
            own_gain,
            others_gain: i32::from(own_gain == 0) * gain(play.turtle),
            riders_gained: riders(after, own) - riders(before, own),
            was_riding: before.spot(own).height > 0,
            lands_on_others: (own_gain != 0) & (after.spot(play.turtle).height > 0),
            is_on_cabbage: after.spot(own).field == rules.cabbage(),
            ends,
            ends_first: ends && leads(),
        }
    }
}

fn riders(board: &Board, turtle: Colour) -> i32 {
    let Spot { field, height } = board.spot(turtle);
    i32::from(field > 0) * (board.count_on(field) as i32 - i32::from(height) - 1)
}

pub(super) struct Habit {
    /// The `kind` and the `subject` of a recommendation.
    pub kind: &'static str,
    pub subject: &'static str,
    /// Whether the advice is to make such a move, or else to avoid it.
    pub prefer: bool,
    /// The words that follow "a move that".
    pub description: &'static str,
    fits: fn(&MoveEffect) -> bool,
}

/// For each of the [`HABITS`], the moves that follow it, with a bit for each of these.
#[inline]
pub(super) fn followers(moves: &[MoveEffect]) -> [u64; HABITS.len()] {
    let mut all = [0; _];
    for (place, effect) in moves.iter().enumerate() {
        for habit in 0..HABITS.len() {
            all[habit] |= u64::from((HABITS[habit].fits)(effect) == HABITS[habit].prefer) << place;
        }
    }
    all
}

const fn prefer(
    kind: &'static str,
    subject: &'static str,
    description: &'static str,
    fits: fn(&MoveEffect) -> bool,
) -> Habit {
    Habit { kind, subject, prefer: true, description, fits }
}

const fn avoid(
    kind: &'static str,
    subject: &'static str,
    description: &'static str,
    fits: fn(&MoveEffect) -> bool,
) -> Habit {
    Habit { prefer: false, ..prefer(kind, subject, description, fits) }
}

/// No habit says to keep a card or to hold one's turtle back. The judge often finds waiting cheap, since it would make
/// up for it later, but a bot that waits whenever it can never does.
///
/// Conditions are joined by `&`, since the CPU could not predict a branch between them.
pub(super) const HABITS: [Habit; 15] = [
    prefer("ending", "ending first", "ends the game with its turtle ahead of all others", |it| it.ends_first),
    avoid("ending", "ending behind", "ends the game with its turtle not on the cabbage", |it| {
        it.ends & !it.is_on_cabbage
    }),
    avoid("ending", "arriving early", "takes its turtle to the cabbage without ending the game", |it| {
        (it.own_gain > 0) & it.is_on_cabbage & !it.ends
    }),
    prefer("card", "backward", "plays a backward card and leaves its own turtle where it is", |it| {
        (it.steps < 0) & (it.own_gain == 0)
    }),
    prefer("card", "double", "plays a card that goes two or more forward", |it| it.steps > 1),
    prefer("card", "rainbow", "plays a rainbow card", |it| it.play.card.target() == Target::Rainbow),
    prefer("card", "arrow", "plays an arrow card", |it| it.play.card.target() == Target::Arrow),
    prefer("turtle", "own forward", "takes its turtle forward, by itself or carried", |it| it.own_gain > 0),
    avoid("turtle", "own backward", "takes its turtle backward, by itself or carried", |it| it.own_gain < 0),
    avoid("turtle", "others forward", "takes other turtles forward without its own", |it| it.others_gain > 0),
    prefer("landing", "on others", "lands its turtle on top of others", |it| it.lands_on_others),
    avoid("landing", "on own", "lands other turtles on top of its own", |it| {
        (it.own_gain == 0) & (it.riders_gained > 0)
    }),
    prefer("riding", "carrier", "has another turtle carry its own forward", |it| {
        (it.own_gain > 0) & (it.play.turtle != it.own)
    }),
    avoid("riding", "dismounting", "takes its turtle off the back of another", |it| {
        (it.own_gain != 0) & (it.play.turtle == it.own) & it.was_riding
    }),
    prefer("riding", "unloading", "takes a rider off its turtle's back", |it| {
        (it.own_gain == 0) & (it.riders_gained < 0)
    }),
];
