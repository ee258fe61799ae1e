//! Moves as numbers. Turtles are counted from the player's own, so that a number means the same whatever its colour.

use shell_sprint_engine::{Board, Card, Colour, Move, Rules, TURTLES, tabulate};

/// The signs of a standard card, from `+++` to `--`.
const SYMBOLS: usize = 5;
/// Coloured cards have this many actions, and so have rainbows and arrows.
const FAMILY: usize = TURTLES * SYMBOLS;
/// The number of actions of the standard cards. Each custom card that the rules define adds one for each turtle.
pub const ACTIONS: usize = 3 * FAMILY;

/// A bit for each action.
pub type ActionSet = u128;

/// The number of actions under rules that define this many custom cards.
pub const fn actions(definitions: usize) -> usize {
    ACTIONS + definitions * TURTLES
}

/// The turtle that stands for each one when the player's own is the first, by role. It is padded for a quicker lookup.
const TURTLES_FROM: [[Colour; 8]; TURTLES] =
    tabulate!(|role| tabulate!(|turtle| Colour::ALL[(turtle + TURTLES - role) % TURTLES]));

/// The same for each card, which changes only if it has a colour.
static CARDS_FROM: [[Card; Card::KINDS]; TURTLES] = tabulate!(|role| tabulate!(|index| {
    let card = Card::ALL[index];
    if let Some(colour) = card.colour() { card.in_colour(TURTLES_FROM[role][colour.index()]) } else { card }
}));

/// For each card, its action on the first turtle, and how much further that on each next turtle is.
const NUMBERING: [(u8, u8); Card::KINDS] = tabulate!(|index| match Card::ALL[index].definition() {
    None => (((index / SYMBOLS).saturating_sub(TURTLES - 1) * FAMILY + index % SYMBOLS) as u8, SYMBOLS as u8),
    Some(definition) => (actions(definition) as u8, 1),
});

/// For each set of turtles, the same with its bits as far apart as a standard card's actions are.
const SPREAD: [u32; 1 << TURTLES] =
    tabulate!(|set| (set as u32 & 15).wrapping_mul(0x1111) & 0x8421 | (set as u32 & 16) << 16);

/// The standard moves of a player who owns the first turtle, by action.
const STANDARD_MOVES: [Move; ACTIONS] = tabulate!(|action| {
    let turtle = Colour::ALL[action % FAMILY / SYMBOLS];
    let target = if action < FAMILY { turtle.index() } else { TURTLES - 1 + action / FAMILY };
    Move { card: Card::STANDARD[target * SYMBOLS + action % SYMBOLS], turtle }
});

/// The turtle that stands for this one when `role` is the first.
#[inline(always)]
pub fn counted_from(role: Colour, turtle: Colour) -> Colour {
    TURTLES_FROM[role.index()][turtle.index()]
}

#[inline(always)]
pub(super) fn card_from(role: Colour, card: Card) -> Card {
    CARDS_FROM[role.index()][card.index()]
}

#[inline(always)]
fn move_from(role: Colour, play: Move) -> Move {
    Move { card: card_from(role, play.card), turtle: counted_from(role, play.turtle) }
}

/// The action of a move whose turtles are already counted from the player's own.
#[inline(always)]
pub(super) fn number_of(play: Move) -> usize {
    let (first, stride) = NUMBERING[play.card.index()];
    usize::from(first) + usize::from(stride) * play.turtle.index()
}

/// An action plus 1 as red's owner numbers it, in the numbers of the owner of `role`. 0 stays 0.
#[inline(always)]
pub(super) fn number_from(role: Colour, number: u8) -> u8 {
    static NUMBERS: [[u8; 256]; TURTLES] = tabulate!(|role| tabulate!(|number| {
        let stride = if number > ACTIONS { 1 } else { SYMBOLS };
        let turtle = number.saturating_sub(1) / stride % TURTLES;
        if number == 0 { 0 } else { (number - stride * turtle + stride * TURTLES_FROM[role][turtle].index()) as u8 }
    }));
    NUMBERS[role.index()][usize::from(number)]
}

/// The actions of a card on any turtle that it can name. It is already counted from the player's own.
#[inline(always)]
pub(super) fn actions_of(card: Card) -> ActionSet {
    static BY_CARD: [ActionSet; Card::KINDS] = tabulate!(|index| match Card::ALL[index].colour() {
        Some(colour) => actions_on(Card::ALL[index], 1 << colour.index()),
        None => actions_on(Card::ALL[index], (1 << TURTLES) - 1),
    });
    BY_CARD[card.index()]
}

/// The actions of a card on a set of turtles.
const fn actions_on(card: Card, turtles: u8) -> ActionSet {
    let (first, stride) = NUMBERING[card.index()];
    let spread = if stride == 1 { turtles as u32 } else { SPREAD[turtles as usize % SPREAD.len()] };
    (spread as ActionSet) << first
}

/// The actions that a board allows a player who holds every card. Its turtles are already counted from the player's own.
#[inline(always)]
pub(super) fn allowed_actions(rules: &Rules, board: Board) -> ActionSet {
    let movable = board.movable(rules);
    // Whether a standard card may be played depends only on its family and its direction.
    let family = |target: usize| {
        let spread =
            |symbol| SPREAD[usize::from(movable.turtles_for(Card::STANDARD[target * SYMBOLS + symbol])) % SPREAD.len()];
        ActionSet::from((spread(0) * 0b00111) | (spread(SYMBOLS - 1) * 0b11000))
    };
    let (rainbow, arrow) = (family(TURTLES), family(TURTLES + 1));
    let custom = rules.definitions().iter().flat_map(|definition| definition.card.family());
    custom.fold(rainbow | rainbow << FAMILY | arrow << (2 * FAMILY), |all, card| {
        all | actions_on(card, movable.turtles_for(card))
    })
}

/// The number that the owner of `role` has for a move.
#[inline]
pub fn action_of(role: Colour, play: Move) -> usize {
    number_of(move_from(role, play))
}

/// The move of an action, or `None` for a number that is no action.
#[inline(always)]
pub fn move_of(rules: &Rules, role: Colour, action: i64) -> Option<Move> {
    let action = usize::try_from(action).ok()?;
    let play = STANDARD_MOVES.get(action).copied().or_else(|| {
        let (definition, turtle) = ((action - ACTIONS) / TURTLES, Colour::ALL[action % TURTLES]);
        Some(Move { card: rules.definitions().get(definition)?.card.in_colour(turtle), turtle })
    })?;
    // To count from this turtle undoes counting from the role.
    Some(move_from(counted_from(role, Colour::Red), play))
}

/// Why a number cannot be played.
pub fn refusal(rules: &Rules, role: Colour, action: i64) -> String {
    match move_of(rules, role, action).map(|play| rules.named(play)) {
        Some(play) => format!("action {action} ({play}) is not legal. Choose one whose `action_mask` is 1."),
        None => format!("there is no action {action}. They run from 0 to {}.", actions(rules.definitions().len()) - 1),
    }
}
