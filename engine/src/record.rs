//! A game with its history.

use crate::moves::{Choices, Movable};
use crate::{Breach, Card, Cards, Game, Key, Move, Sampler, Series, Stream, TURTLES, Turn, View};

/// A game, how it began and all that has happened in it.
#[derive(Clone, Debug)]
pub struct Record {
    opening: Game,
    game: Game,
    history: Vec<Turn>,
    draws: Vec<Option<Card>>,
    /// If it was [made up](Self::supposing): the turns before its opening, and `maybe_in_pile` as it then was.
    pub(crate) supposed: Option<(usize, Box<[Cards; TURTLES]>)>,
    /// For each seat: the pile as it was last shuffled, less what that seat has drawn from it.
    maybe_in_pile: [Cards; TURTLES],
    pub(crate) reshuffles: u32,
    /// What the mover may do: nothing, once the game is over.
    choices: Choices,
    series: Option<Series>,
}

impl Record {
    /// Makes room for the longest game, so that neither play nor [`Self::restart`] allocates.
    pub fn new(opening: Game) -> Self {
        let turns = opening.rules.max_turns();
        let mut record = Self {
            opening,
            game: opening,
            history: Vec::with_capacity(turns),
            draws: Vec::with_capacity(turns),
            supposed: None,
            maybe_in_pile: [Cards::EMPTY; TURTLES],
            reshuffles: 0,
            choices: Choices::NONE,
            series: None,
        };
        record.restart(opening);
        record
    }

    /// The record of a `game` that a [`Sampler`] made up for this view. It gives that seat the same view.
    ///
    /// It knows the earlier turns, but not their draws. So `game` is its [opening](Self::opening), and it cannot be
    /// [rewound](Self::rewound) further than that.
    pub fn supposing(view: &View, game: Game) -> Self {
        let mut maybe_in_pile = [game.rules.deck; TURTLES];
        maybe_in_pile[view.seat()] = *view.maybe_in_pile;
        Self::part_way(game, view.history, maybe_in_pile, *view.series)
    }

    /// A record that gives this view, as quickly as can be. It owes nothing to the real secrets.
    pub fn stand_in(view: &View) -> Self {
        let stream = &mut Stream::new(Key::default());
        let roles = Sampler::roles(view.known_roles(), stream);
        Self::supposing(view, Sampler::new(view).sample(roles, [None; TURTLES], stream))
    }

    /// The record of a game that opens after these turns.
    pub(crate) fn part_way(
        game: Game,
        history: &[Turn],
        maybe_in_pile: [Cards; TURTLES],
        series: Option<Series>,
    ) -> Self {
        let mut record = Self {
            opening: game,
            game,
            history: history.to_vec(),
            draws: vec![None; history.len()],
            supposed: Some((history.len(), Box::new(maybe_in_pile))),
            maybe_in_pile,
            reshuffles: 0,
            choices: Choices::NONE,
            series,
        };
        record.find_legal_moves();
        record
    }

    /// Begins another game in the same memory.
    pub fn restart(&mut self, opening: Game) {
        self.opening = opening;
        self.game = opening;
        self.reshuffles = 0;
        self.series = None;
        self.supposed = None;
        self.history.clear();
        self.draws.clear();
        for (maybe_in_pile, hand) in self.maybe_in_pile.iter_mut().zip(&opening.hands[..opening.players()]) {
            *maybe_in_pile = opening.rules.deck;
            hand.iter().for_each(|&card| maybe_in_pile.remove(card));
        }
        self.find_legal_moves();
    }

    #[inline(always)]
    fn find_legal_moves(&mut self) {
        let game = &self.game;
        let movable = if game.is_over() { Movable::default() } else { game.board.movable(&game.rules) };
        self.choices.set(movable, game.hand(game.mover()));
    }

    /// Makes this game part of a series, until the next [`Self::restart`].
    pub fn set_series(&mut self, series: Option<Series>) {
        self.series = series;
    }

    /// Where its series stood when it began, if it is part of one.
    pub fn series(&self) -> Option<&Series> {
        self.series.as_ref()
    }

    /// The game as it was dealt.
    pub fn opening(&self) -> &Game {
        &self.opening
    }

    /// The game as it stands.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The turns so far.
    pub fn history(&self) -> &[Turn] {
        &self.history
    }

    /// The card drawn in each turn.
    pub fn draws(&self) -> &[Option<Card>] {
        &self.draws
    }

    /// How often the discards have become the pile.
    pub fn reshuffles(&self) -> u32 {
        self.reshuffles
    }

    /// [`Game::play`], remembered.
    #[inline]
    pub fn play(&mut self, play: Option<Move>) {
        let seat = self.game.mover();
        let drew = self.game.play(play);
        self.remember(seat, play, drew);
        self.find_legal_moves();
    }

    /// [`Game::replay`], remembered.
    pub fn replay(&mut self, play: Option<Move>, drew: Option<Card>) -> Result<(), Breach> {
        let seat = self.game.mover();
        self.game.replay(play, drew)?;
        self.remember(seat, play, drew);
        self.find_legal_moves();
        Ok(())
    }

    /// The record as it stood after its first `turns` turns.
    #[must_use]
    pub fn rewound(&self, turns: usize) -> Self {
        let mut record = Self::new(self.opening);
        record.series = self.series;
        if let Some((earlier, maybe_in_pile)) = &self.supposed {
            record.history.extend(&self.history[..*earlier]);
            record.draws.resize(*earlier, None);
            record.maybe_in_pile = **maybe_in_pile;
            record.supposed.clone_from(&self.supposed);
        }
        record.follow(self, turns);
        record
    }

    /// Takes the turns of another record of this game, which need no check, until it has as many as `turns`.
    #[doc(hidden)]
    pub fn follow(&mut self, whole: &Self, turns: usize) {
        let all = whole.history.iter().zip(&whole.draws).map(|(turn, &drew)| (turn.play, drew));
        self.take_turns(all.take(turns).skip(self.history.len()), |_| {});
    }

    /// Takes turns that need no check, each with its draw. `show` is given the game before each.
    #[doc(hidden)]
    #[inline]
    pub fn take_turns(
        &mut self,
        turns: impl Iterator<Item = (Option<Move>, Option<Card>)>,
        mut show: impl FnMut(&Game),
    ) {
        for (play, drew) in turns {
            show(&self.game);
            let seat = self.game.mover();
            self.game.play_until_draw(play);
            drew.into_iter().for_each(|card| self.game.take(seat, card));
            self.remember(seat, play, drew);
        }
        self.find_legal_moves();
    }

    #[inline(always)]
    fn remember(&mut self, seat: usize, play: Option<Move>, drew: Option<Card>) {
        self.history.push(Turn { seat: seat as u8, play });
        self.draws.push(drew);
        match drew {
            // The played card would lie on the discards, had they not just become the pile.
            Some(card) if self.game.discards.is_empty() => self.remember_reshuffle(seat, card),
            Some(card) => self.maybe_in_pile[seat].remove(card),
            None => {}
        }
    }

    #[cold]
    fn remember_reshuffle(&mut self, seat: usize, drew: Card) {
        for (other, maybe_in_pile) in self.maybe_in_pile.iter_mut().enumerate() {
            *maybe_in_pile = self.game.pile;
            if other != seat {
                maybe_in_pile.add(drew);
            }
        }
        self.reshuffles += 1;
    }

    /// What `seat` can see.
    #[inline]
    pub fn view(&self, seat: usize) -> View<'_> {
        let game = &self.game;
        View {
            rules: &game.rules,
            players: game.players,
            seat: seat as u8,
            role: game.roles[seat],
            roles: game.roles.get(..game.players()).filter(|_| game.rules.roles_are_open),
            hand: &game.hands[seat],
            board: &game.board,
            history: &self.history,
            series: &self.series,
            discards: &game.discards,
            maybe_in_pile: &self.maybe_in_pile[seat],
            legal: if seat == game.mover() { self.choices.moves() } else { &[] },
            movable: if seat == game.mover() { &self.choices.movable } else { Choices::NO_MOVE },
        }
    }
}
