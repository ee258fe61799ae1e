//! Whole games that fit a view, for bots that search.

use arrayvec::ArrayVec;

use crate::{Card, Cards, Colour, Game, MAX_HAND, Stream, TURTLES, View};

/// For each card of a hand, from the longest held on: how readily it is each kind, out of 255.
pub type Odds = [[u8; Card::KINDS]; MAX_HAND];

/// After this many failures a card is taken anyway, so that odds which fit no card cannot stall the search.
const ATTEMPTS: usize = 4;

/// Makes up the secrets of a game, in any way that one seat cannot rule out.
pub struct Sampler {
    /// What the seat knows, with the other hands empty and all unseen cards in the pile.
    pub(crate) known: Game,
    pub(crate) seat: usize,
    /// The unseen cards that missed the last shuffle, and so are in some hand.
    pub(crate) surely_held: Cards,
    /// The seat whose move ended the game, and so drew nothing.
    short_handed: Option<usize>,
    /// Those cards one by one, and the other unseen ones. They are laid out by the first sample.
    held: ArrayVec<Card, 255>,
    free: ArrayVec<Card, 255>,
}

impl Sampler {
    /// A sampler for the games that fit this view.
    pub fn new(view: &View) -> Self {
        let mut known = Game::undealt(view.rules, view.players(), Colour::ALL, Default::default());
        known.hands[view.seat()] = *view.hand;
        known.board = *view.board;
        known.pile = view.unseen();
        known.discards = *view.discards;
        known.turns = view.history.len() as u16;
        known.mover = (view.history.len() % view.players()) as u8;
        known.passes_in_a_row = view.history.iter().rev().take_while(|turn| turn.play.is_none()).count() as u8;
        known.check_for_end();
        let last_move = view.history.last().filter(|turn| turn.play.is_some() && known.is_over());
        let short_handed = last_move.map(|turn| turn.seat.into());
        let (held, free) = (ArrayVec::new(), ArrayVec::new());
        Self { known, seat: view.seat(), surely_held: view.surely_held(), short_handed, held, free }
    }

    /// The other seats, in the order in which they are dealt to. The first is a random one.
    #[inline]
    pub(crate) fn others(&self, stream: &mut Stream) -> ArrayVec<usize, TURTLES> {
        let players = self.known.players();
        let mut others: ArrayVec<usize, TURTLES> = (0..players).filter(|&seat| seat != self.seat).collect();
        others.swap(0, stream.below(players - 1));
        others
    }

    fn lay_out(&mut self) {
        let laid_out = |cards: Cards| cards.kinds().flat_map(|(card, count)| (0..count).map(move |_| card)).collect();
        (self.held, self.free) = (laid_out(self.surely_held), laid_out(self.known.pile.without(&self.surely_held)));
    }

    /// Gives out the turtles that are not `known`, in any way as likely as another. Both are by seat, and no turtle may
    /// be known twice.
    pub fn roles(known: [Option<Colour>; TURTLES], stream: &mut Stream) -> [Colour; TURTLES] {
        let mut left: ArrayVec<Colour, TURTLES> =
            Colour::ALL.into_iter().filter(|&colour| !known.contains(&Some(colour))).collect();
        known.map(|role| role.unwrap_or_else(|| left.swap_remove(stream.below(left.len()))))
    }

    /// A game with these roles, in which the other seats hold unseen cards. Both arrays are by seat, and the
    /// viewer's own role must stand at its seat. Where a seat has no odds, any cards are as likely as any others.
    pub fn sample(&mut self, roles: [Colour; TURTLES], odds: [Option<&Odds>; TURTLES], stream: &mut Stream) -> Game {
        let mut game = self.known;
        game.roles = roles;
        game.shuffle = stream.key();
        let others = self.others(stream);
        if self.held.is_empty() && self.free.is_empty() {
            self.lay_out();
        }
        let mut held = &mut self.held[..];
        let mut free = &mut self.free[..];
        // Cards that missed the last shuffle have been held the longest, so they are dealt first.
        for slot in 0..game.rules.hand() {
            for &seat in others.iter().filter(|&&seat| slot > 0 || self.short_handed != Some(seat)) {
                let pool = if held.is_empty() { &mut free } else { &mut held };
                let card = take(pool, odds[seat].map(|odds| &odds[slot]), stream);
                game.pile.remove(card);
                game.hands[seat].add(card);
            }
        }
        game
    }
}

/// Draws a card by rejection, and moves it out of `pool`'s reach without losing it.
#[inline]
fn take(pool: &mut &mut [Card], odds: Option<&[u8; Card::KINDS]>, stream: &mut Stream) -> Card {
    let mut place = 0;
    for _ in 0..ATTEMPTS {
        // An attempt is three tries of 21 bits, judged without a branch, since nothing could predict one.
        let bits = stream.key().bits();
        let mut accepted = false;
        for bits in [bits, bits >> 21, bits >> 42] {
            let tried = ((bits >> 8 & 0x1fff) as usize * pool.len()) >> 13;
            place = std::hint::select_unpredictable(accepted, place, tried);
            accepted |= odds.is_none_or(|odds| bits as u8 <= odds[pool[tried].index()]);
        }
        if accepted {
            break;
        }
    }
    pool.swap(0, place);
    *pool.split_off_first_mut().expect("as many cards are unseen as the other hands hold")
}
