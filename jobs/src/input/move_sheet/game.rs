//! Playing a move sheet's rows by the rules.

use shell_sprint_engine::{Card, Colour, Move, PublicGame, Record, Rules, TURTLES, suggestion};
use shell_sprint_reports::game::board;

use super::entry::Entry;
use crate::input::entries::FileProblem;
use crate::input::words;

const ROLES_FIRST: &str = "Begin each game with a row such as `1,Ann,role,red` for each player, in the order of play.";

/// A game as far as its rows have been read.
pub struct NotedGame<'a> {
    rules: &'a Rules,
    /// What its column `game` holds, which may be nothing.
    pub label: &'a str,
    /// The line of its first row.
    pub line: usize,
    names: Vec<&'a str>,
    roles: Vec<Colour>,
    /// It is there from the first turn on.
    game: Option<PublicGame>,
}

impl<'a> NotedGame<'a> {
    pub fn new(rules: &'a Rules, label: &'a str, line: usize) -> Self {
        Self { rules, label, line, names: Vec::new(), roles: Vec::new(), game: None }
    }

    pub fn name(&self) -> String {
        if self.label.is_empty() { "a game".into() } else { format!("game `{:.40}`", self.label) }
    }

    pub fn has_begun(&self) -> bool {
        self.game.is_some()
    }

    /// Takes a row. The error is its cause and remedy.
    pub fn take(&mut self, entry: Entry<'a>) -> Result<(), String> {
        let (player, card) = match entry {
            Entry::Nothing => return Ok(()),
            Entry::Role(player, turtle) => return self.seat(player, turtle),
            Entry::Pass(player) => (player, None),
            Entry::Move(player, card, turtle) => (player, Some((card, turtle))),
        };
        let mut game = self.game.take().map_or_else(|| self.opening(), Ok)?;
        self.turn(&mut game, player, card).map_err(|cause| {
            let (turn, drawn) = (game.history().len() + 1, board(self.rules, game.board(), &self.roles));
            format!("{cause}\nBefore turn {turn} of {} the board is:\n{}", self.name(), drawn.trim_end())
        })?;
        self.game = Some(game);
        Ok(())
    }

    fn seat_of(&self, player: &str) -> Option<usize> {
        let spelt_alike = || self.names.iter().position(|name| words::plain(name) == words::plain(player));
        self.names.iter().position(|&name| name == player).or_else(spelt_alike)
    }

    fn seat(&mut self, player: &'a str, turtle: Colour) -> Result<(), String> {
        let game = self.name();
        if self.has_begun() {
            return Err(format!("a role follows the moves of {game}. Move it above them, or give it the next number."));
        } else if self.seat_of(player).is_some() {
            return Err(format!("`{player:.40}` has two roles in {game}. Give each player a name of their own."));
        } else if self.roles.len() == TURTLES {
            return Err(format!("{game} has more than {TURTLES} players. Give the next game a number of its own."));
        } else if self.roles.contains(&turtle) {
            return Err(format!("two players of {game} own {turtle}, but each is dealt a different turtle. Mend one."));
        }
        self.names.push(player);
        self.roles.push(turtle);
        Ok(())
    }

    fn opening(&self) -> Result<PublicGame, String> {
        match self.roles.len() {
            0 => Err(format!("{} has no roles. {ROLES_FIRST} A comment begins with `# `.", self.name())),
            1 => Err(format!("{} has only one player. {ROLES_FIRST}", self.name())),
            players => PublicGame::new(self.rules, players).map_err(|breach| breach.to_string()),
        }
    }

    fn turn(&self, game: &mut PublicGame, player: &str, card: Option<(Card, Option<Colour>)>) -> Result<(), String> {
        let Some(seat) = self.seat_of(player) else {
            return Err(format!("`{player:.40}` has no role in this game. {}", suggestion(player, &self.names)));
        };
        let mover = game.history().len() % self.names.len();
        if game.is_over() {
            return Err(
                "the game is over already. Check the moves above, and that the rules are those played by.".into()
            );
        } else if seat != mover {
            let mover = self.names[mover];
            return Err(format!(
                "it is the turn of `{mover:.40}`, and not of `{player:.40}`. Check the order of the roles, and give \
                 every turn a row, passes too."
            ));
        }
        let play = card.map(|(card, turtle)| self.move_of(game, card, turtle)).transpose()?;
        game.play(play).map_err(|breach| format!("{breach}. Check this move, those above it, and the rules."))
    }

    fn move_of(&self, game: &PublicGame, card: Card, turtle: Option<Colour>) -> Result<Move, String> {
        if let Some(turtle) = turtle.or(card.colour()) {
            return Ok(Move { card, turtle });
        }
        let name = self.rules.name_of(card);
        match game.board().legal_moves(self.rules, &[card])[..] {
            [only] => Ok(only),
            [] => Err(format!("{name} can move no turtle. Check this move, those above it, and the rules.")),
            ref several => {
                let turtles = Vec::from_iter(several.iter().map(|it| it.turtle.name())).join(", ");
                Err(format!("{name} leaves a choice of turtle. Name the one that moved: {turtles}."))
            }
        }
    }

    /// The game, unless its moves stop before its end.
    pub fn into_record(mut self) -> Result<Option<Record>, FileProblem> {
        let game = self.game.take().map_or_else(|| self.opening(), Ok).map_err(|it| FileProblem::at(self.line, it))?;
        let record = game.is_over().then(|| game.without_hands(&self.roles));
        record.transpose().map_err(|breach| FileProblem::at(self.line, breach))
    }
}
