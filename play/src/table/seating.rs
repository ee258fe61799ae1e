//! Who sits at a table, and whom a request may act for.

use std::time::{Duration, Instant};

use shell_sprint_engine::Rules;

use super::game::LogState;
use super::open::{OpenTable, Phase, TurnId};
use super::phones::{PhoneSeat, Phones};
use super::player::TablePlayer;
use crate::refusal::Refusal;
use crate::secret::{Caller, Secret};

const MAX_PAUSE_MS: u64 = 10_000;

/// Somebody who may see what is public at a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Member {
    Host,
    /// This player's phone.
    Phone(usize),
}

impl OpenTable {
    pub fn member(&self, caller: &Caller) -> Result<Member, Refusal> {
        let is_theirs = |seat: &PhoneSeat, given| seat.secret.as_ref().is_some_and(|secret| secret.is(given));
        let member = match (caller, &self.phones) {
            (Caller::Host, _) => Some(Member::Host),
            (Caller::Guest(given), Some(phones)) => {
                phones.seats.iter().position(|seat| is_theirs(seat, given)).map(Member::Phone)
            }
            _ => None,
        };
        member.ok_or(Refusal::Unknown)
    }

    /// A shared screen acts for all its people. With phones, each acts for its own seat and the host for none.
    pub fn check_acts_for(&self, member: Member, player: usize) -> Result<(), Refusal> {
        let entitled = if self.phones.is_some() { Member::Phone(player) } else { Member::Host };
        if member == entitled { Ok(()) } else { Err(Refusal::Secret) }
    }

    /// Gives an empty seat to a person, whose phone is known by `secret`, or to a bot.
    pub fn fill_seat(&mut self, player: usize, mut new: TablePlayer, secret: Option<Secret>) -> Result<(), Refusal> {
        if !self.is_empty_seat(player) || self.is_finished() {
            return Err(Refusal::Taken);
        }
        if !new.is_person() && self.people() == 1 {
            return Err(Refusal::Invalid("A table needs a person, so its last seat cannot go to a bot.".into()));
        }
        if self.turn_id().turn == 0 {
            self.turn_began = Some(Instant::now());
        } else if self.phase() == Phase::Turn(player) {
            self.turn_began = None;
        }
        if let Some(game) = self.games.last_mut().filter(|game| game.log_state == LogState::Playing) {
            game.replace(player, new.occupant.clone());
        }
        new.bot.iter_mut().for_each(|bot| bot.new_game());
        new.has_seen_role = self.players[player].has_seen_role;
        self.players[player] = new;
        self.phones_mut()?.seats[player] = PhoneSeat { secret, wants_next_game: false };
        Ok(())
    }

    /// Takes a seat from its phone, whose secret then opens nothing.
    pub fn free_seat(&mut self, player: usize) -> Result<(), Refusal> {
        *self.phones_mut()?.seats.get_mut(player).ok_or(Refusal::Missing)? = PhoneSeat::default();
        Ok(())
    }

    /// The next game is dealt when the host asks for it, or when every phone has.
    pub fn ask_for_next_game(&mut self, rules: &Rules, turn: TurnId, member: Member) -> Result<(), Refusal> {
        if let Member::Phone(player) = member {
            self.expect(turn, Phase::Over)?;
            let seats = &mut self.phones_mut()?.seats;
            seats[player].wants_next_game = true;
            if seats.iter().any(|seat| seat.secret.is_some() && !seat.wants_next_game) {
                return Ok(());
            }
        }
        self.next_game(rules, turn)
    }

    /// Whether the table waits for this person before play can go on from a reveal, or from a game's end.
    pub fn waits_for(&self, player: usize) -> bool {
        match (self.phase(), &self.phones) {
            (Phase::Reveal(_), _) => self.players[player].is_person() && !self.players[player].has_seen_role,
            (Phase::Over, Some(phones)) => phones.is_taken(player) && !phones.seats[player].wants_next_game,
            _ => false,
        }
    }

    pub fn set_pause(&mut self, milliseconds: u64) -> Result<(), Refusal> {
        if milliseconds > MAX_PAUSE_MS {
            return Err(Refusal::Invalid(format!("A bot's pause is 0 to {MAX_PAUSE_MS} milliseconds.")));
        }
        self.phones_mut()?.pause_ms = milliseconds;
        Ok(())
    }

    /// Whether the server should now let a bot move. At a shared screen the page asks for that.
    pub fn bot_is_due(&self) -> bool {
        let (Some(phones), Phase::Turn(player)) = (&self.phones, self.phase()) else { return false };
        let has_paused = |began: Instant| began.elapsed() >= Duration::from_millis(phones.pause_ms);
        !self.players[player].is_person() && self.turn_began.is_none_or(has_paused)
    }

    pub fn phones_mut(&mut self) -> Result<&mut Phones, Refusal> {
        self.phones.as_mut().ok_or_else(|| Refusal::Invalid("This table is played on one screen.".into()))
    }
}
