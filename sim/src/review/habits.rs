//! The kinds of move that a bot may be advised to make or to avoid.

use shell_sprint_engine::{Board, Colour, Move, Rules, Spot, Target, View};

/// What a move does, as its player sees it.
pub(super) struct MoveEffect<'a> {
    rules: &'a Rules,
    pub play: Move,
    own: Colour,
    before: &'a Board,
    after: Board,
}

impl<'a> MoveEffect<'a> {
    pub fn new(view: &View<'a>, play: Move) -> Self {
        Self { rules: view.rules(), play, own: view.role(), before: view.board(), after: view.board_after(play) }
    }

    /// The fields that a turtle gains, whether the card is played on it or it is carried.
    fn gain(&self, turtle: Colour) -> i32 {
        i32::from(self.after.spot(turtle).field) - i32::from(self.before.spot(turtle).field)
    }

    fn steps(&self) -> i8 {
        self.rules.effect(self.play.card).steps
    }

    fn own_gain(&self) -> i32 {
        self.gain(self.own)
    }

    /// The fields that other turtles gain in a move that leaves the player's own where it is.
    fn others_gain(&self) -> i32 {
        if self.own_gain() == 0 { self.gain(self.play.turtle) } else { 0 }
    }

    fn lands_on_others(&self) -> bool {
        self.own_gain() != 0 && self.after.spot(self.play.turtle).height > 0
    }

    pub fn ends(&self) -> bool {
        self.after.is_finished(self.rules)
    }

    fn leads(&self) -> bool {
        let progress = |turtle| self.after.progress(self.rules, turtle);
        Colour::ALL.into_iter().all(|turtle| progress(turtle) <= progress(self.own))
    }

    fn is_on_cabbage(&self) -> bool {
        self.after.spot(self.own).field == self.rules.cabbage()
    }

    fn riders_gained(&self) -> i32 {
        riders(&self.after, self.own) - riders(self.before, self.own)
    }
}

fn riders(board: &Board, turtle: Colour) -> i32 {
    let Spot { field, height } = board.spot(turtle);
    if field == 0 { 0 } else { board.count_on(field) as i32 - i32::from(height) - 1 }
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

impl Habit {
    pub fn is_followed_by(&self, effect: &MoveEffect) -> bool {
        (self.fits)(effect) == self.prefer
    }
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
pub(super) const HABITS: [Habit; 15] = [
    prefer("ending", "ending first", "ends the game with its turtle ahead of all others", |it| it.ends() && it.leads()),
    avoid("ending", "ending behind", "ends the game with its turtle not on the cabbage", |it| {
        it.ends() && !it.is_on_cabbage()
    }),
    avoid("ending", "arriving early", "takes its turtle to the cabbage without ending the game", |it| {
        it.own_gain() > 0 && it.is_on_cabbage() && !it.ends()
    }),
    prefer("card", "backward", "plays a backward card and leaves its own turtle where it is", |it| {
        it.steps() < 0 && it.own_gain() == 0
    }),
    prefer("card", "double", "plays a card that goes two or more forward", |it| it.steps() > 1),
    prefer("card", "rainbow", "plays a rainbow card", |it| it.play.card.target() == Target::Rainbow),
    prefer("card", "arrow", "plays an arrow card", |it| it.play.card.target() == Target::Arrow),
    prefer("turtle", "own forward", "takes its turtle forward, by itself or carried", |it| it.own_gain() > 0),
    avoid("turtle", "own backward", "takes its turtle backward, by itself or carried", |it| it.own_gain() < 0),
    avoid("turtle", "others forward", "takes other turtles forward without its own", |it| it.others_gain() > 0),
    prefer("landing", "on others", "lands its turtle on top of others", |it| it.lands_on_others()),
    avoid("landing", "on own", "lands other turtles on top of its own", |it| {
        it.own_gain() == 0 && it.riders_gained() > 0
    }),
    prefer("riding", "carrier", "has another turtle carry its own forward", |it| {
        it.own_gain() > 0 && it.play.turtle != it.own
    }),
    avoid("riding", "dismounting", "takes its turtle off the back of another", |it| {
        it.own_gain() != 0 && it.play.turtle == it.own && it.before.spot(it.own).height > 0
    }),
    prefer("riding", "unloading", "takes a rider off its turtle's back", |it| {
        it.own_gain() == 0 && it.riders_gained() < 0
    }),
];
