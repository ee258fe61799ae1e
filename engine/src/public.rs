//! A game as a bystander sees it: the moves, and no role or hand.

use crate::referee::require;
use crate::{Board, Breach, Card, Cards, Colour, Game, Key, Move, Record, Rules, Series, TURTLES, Turn};

/// What everybody knows of a game, worked out from its turns alone.
#[derive(Clone, Debug)]
pub struct PublicGame {
    /// Its hands are empty, and its pile holds every card that is not among the discards.
    game: Game,
    history: Vec<Turn>,
    /// The turn that last made the discards the pile, counted from 0, and what they were.
    reshuffle: Option<(usize, Cards)>,
    reshuffles: u32,
}

/// What one seat knows besides the turns.
#[derive(Clone, Copy, Debug)]
pub struct SeatKnowledge<'a> {
    /// Its number.
    pub seat: usize,
    /// Its turtle.
    pub role: Colour,
    /// Every seat's turtle, if the roles are open.
    pub roles: Option<&'a [Colour]>,
    /// Its cards.
    pub hand: &'a [Card],
    /// The turns in which it drew, counted from 0, with the cards. They matter only after a reshuffle.
    pub draws: &'a [(usize, Card)],
    /// Where the series stands, if the game is part of one.
    pub series: Option<Series>,
}

impl PublicGame {
    /// A game before its first turn.
    pub fn new(rules: &Rules, players: usize) -> Result<Self, Breach> {
        rules.seat(players).map_err(|error| Breach(error.to_string()))?;
        let game = Game::undealt(rules, players, Colour::ALL, Key::default());
        Ok(Self { game, history: Vec::new(), reshuffle: None, reshuffles: 0 })
    }

    /// The turns so far.
    pub fn history(&self) -> &[Turn] {
        &self.history
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.game.board
    }

    /// Whether the race has ended, or the game has stalled.
    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    /// Takes a turn that some hand would allow. A breach leaves the game as it was.
    pub fn play(&mut self, play: Option<Move>) -> Result<(), Breach> {
        let (mut game, seat) = (self.game, self.game.mover());
        if let Some(Move { card, .. }) = play {
            let (name, copies) = (game.rules.name_of(card), game.rules.deck.count(card));
            require!(copies > 0, "the deck has no {name}");
            require!(game.pile.count(card) > 0, "every {name} of the deck's {copies} is among the discards");
            game.take(seat, card);
        } else {
            let is_stuck = |&(card, _): &(Card, u8)| game.board.legal_moves(&game.rules, &[card]).is_empty();
            let stuck: usize = game.pile.kinds().filter(is_stuck).map(|(_, copies)| usize::from(copies)).sum();
            require!(stuck >= game.rules.hand() || game.is_over(), "nobody may pass here, since every hand has a move");
        }
        game.check(play)?;
        // A draw finds the pile empty if every card but the one just played is in a hand.
        if game.play_until_draw(play) && game.pile.len() < game.players() * game.rules.hand() {
            self.reshuffle = Some((self.history.len(), game.discards));
            self.reshuffles += 1;
            (game.pile, game.discards) = (game.rules.deck, Cards::EMPTY);
        }
        self.history.push(Turn { seat: seat as u8, play });
        self.game = game;
        Ok(())
    }

    /// The game so far with these roles, which are by seat. Its hands are empty, and it knows no draw.
    pub fn without_hands(&self, roles: &[Colour]) -> Result<Record, Breach> {
        let mut record = Record::part_way(self.with_roles(roles)?, &self.history, [Cards::EMPTY; TURTLES], None);
        record.reshuffles = self.reshuffles;
        Ok(record)
    }

    fn with_roles(&self, roles: &[Colour]) -> Result<Game, Breach> {
        let (mut game, players) = (self.game, self.game.players());
        require!(roles.len() == players, "there are {} roles for {players} players", roles.len());
        for (seat, role) in roles.iter().enumerate() {
            require!(!roles[..seat].contains(role), "two players own {role}, but each is dealt a different turtle");
            let place = game.roles.iter().position(|colour| colour == role).unwrap_or(seat);
            game.roles.swap(seat, place);
        }
        Ok(game)
    }

    /// The whole game with these secrets, which are by seat.
    pub(crate) fn with_secrets(&self, roles: &[Colour], hands: &[Vec<Card>]) -> Result<Game, Breach> {
        let players = self.game.players();
        require!(hands.len() == players, "there are {players} roles but {} hands", hands.len());
        let mut game = self.with_roles(roles)?;
        (0..players).try_for_each(|seat| self.give(&mut game, seat, &hands[seat]))?;
        Ok(game)
    }

    fn give(&self, game: &mut Game, seat: usize, hand: &[Card]) -> Result<(), Breach> {
        let rules = &self.game.rules;
        // The move that ends a game draws nothing.
        let has_ended_it = |turn: &Turn| self.game.is_over() && turn.play.is_some() && usize::from(turn.seat) == seat;
        let (held, due) = (hand.len(), rules.hand() - usize::from(self.history.last().is_some_and(has_ended_it)));
        require!(held == due, "seat {seat} holds {held} cards, but a hand is {due}");
        for &card in hand {
            let (name, copies) = (rules.name_of(card), rules.deck.count(card));
            require!(game.pile.count(card) > 0, "the hands hold more {name} than the deck's {copies}");
            game.take(seat, card);
        }
        Ok(())
    }

    /// A [stand-in](Record::stand_in) for the game in which a seat knows this.
    pub fn seen_by(&self, known: &SeatKnowledge) -> Result<Record, Breach> {
        let &SeatKnowledge { seat, role, roles, hand, draws, series } = known;
        let (mut game, players) = (self.game, self.game.players());
        require!(seat < players, "there is no seat {seat} among {players} players");
        self.give(&mut game, seat, hand)?;
        game.roles[seat] = role;
        if game.rules.roles_are_open {
            let roles = roles.unwrap_or_default();
            let are_distinct = (0..roles.len()).all(|seat| !roles[..seat].contains(&roles[seat]));
            require!(roles.len() == players && are_distinct, "the roles are open, so each seat needs one of its own");
            game.roles[..players].copy_from_slice(roles);
        }
        let own_turns = self.history.iter().filter(|turn| usize::from(turn.seat) == seat);
        let (shuffled, drawn): (Cards, Cards) = match self.reshuffle {
            None => (
                game.rules.deck,
                own_turns.filter_map(|turn| Some(turn.play?.card)).chain(hand.iter().copied()).collect(),
            ),
            Some((at, pile)) => (pile, draws.iter().filter(|(turn, _)| *turn >= at).map(|&(_, card)| card).collect()),
        };
        let record = Record::part_way(game, &self.history, [shuffled.without(&drawn); TURTLES], series);
        Ok(Record::stand_in(&record.view(seat)))
    }
}

impl Game {
    /// The opening of a game that was dealt elsewhere. `roles` and `hands` are by seat.
    pub fn from_opening(rules: &Rules, roles: &[Colour], hands: &[Vec<Card>]) -> Result<Self, Breach> {
        PublicGame::new(rules, roles.len())?.with_secrets(roles, hands)
    }
}
