//! Games with a guest come out as they do in the reference engine, under every instruction set of this CPU.

mod common;

use std::array::from_fn;

use proptest::prelude::*;
use shell_sprint_engine::*;

type Turns = Vec<Option<Move>>;

fn card_at(code: u8) -> Option<Card> {
    Card::ALL.get(usize::from(code / 16 * 5 + code % 16)).copied()
}

fn turtles_of(set: u8) -> impl Iterator<Item = Colour> {
    Colour::ALL.into_iter().filter(move |turtle| set >> turtle.index() & 1 == 1)
}

/// One game of the reference engine, which follows one lane.
#[derive(Clone, Copy)]
struct Twin {
    deal: GuestDeal,
    game: Game,
}

impl Twin {
    /// What the mover's policy does, as a batch of the reference engine plays it.
    fn choice(&self, batch: &mut Batch) -> Option<Move> {
        let policies = self.deal.policies.map(|policy| [policy; BATCH]);
        let way = BatchSeats { seats: policies.each_ref(), luck: &[self.deal.luck; BATCH] };
        let mut courses = [MoveLogs::default()];
        batch.clear();
        batch.push(&self.game);
        batch.play_and_log(&[way], &mut [Outcomes::default()], &mut courses);
        courses[0].turns(0).next().unwrap().0
    }

    /// `guests` is the move that the guest was given.
    fn follow(&mut self, turns: &Turns, guests: Option<Move>, mut reference: Option<&mut Batch>) {
        for &play in turns {
            self.game.check(play).unwrap();
            if self.game.mover() == self.deal.seat {
                assert!(play.is_none() || play == guests);
            } else if let Some(batch) = &mut reference {
                assert_eq!(play, self.choice(batch));
            }
            self.game.play(play);
        }
    }

    fn assert_seen(&self, sight: &GuestSight, lane: usize) {
        let Self { deal: GuestDeal { seat, .. }, game } = *self;
        let (rules, players) = (game.rules(), game.players());
        for turtle in Colour::ALL {
            let (field, height) = (sight.fields[turtle.index()][lane], sight.heights[turtle.index()][lane]);
            assert_eq!(Spot { field, height }, game.board().spot(turtle));
        }
        for chair in 0..players {
            let role = game.roles()[(seat + chair) % players] as u8;
            assert_eq!(sight.roles[chair][lane], if chair == 0 || rules.roles_are_open() { role } else { u8::MAX });
        }
        let hand: Vec<Card> = sight.hand[..rules.hand()].iter().filter_map(|cards| card_at(cards[lane])).collect();
        assert_eq!(hand, game.hand(seat));
        assert_eq!(sight.discards.map(|copies| copies[lane]), Card::ALL.map(|card| game.discards().count(card)));
        assert_eq!(usize::from(sight.rounds[lane]), (game.turns() / players).min(255));
        assert_eq!((usize::from(sight.seat[lane]), sight.goes_on[lane] == 0), (seat, game.is_over()));
        let offered = hand.iter().zip(&sight.offered);
        let offered: Moves =
            offered.flat_map(|(&card, sets)| turtles_of(sets[lane]).map(move |turtle| Move { card, turtle })).collect();
        if game.is_over() {
            assert!(offered.is_empty());
        } else {
            assert!(game.mover() == seat && !offered.is_empty());
            assert_eq!(offered, game.legal_moves());
        }
    }
}

fn note(turns: &mut Plane<Turns>, sight: &GuestSight) {
    for lane in (0..BATCH).filter(|&lane| sight.took_turn[lane] != 0) {
        let turtle = turtles_of(sight.turtle[lane]).next();
        turns[lane].push(turtle.map(|turtle| Move { card: card_at(sight.card[lane]).unwrap(), turtle }));
    }
}

proptest! {
    #![proptest_config(common::config(40))]

    #[test]
    fn every_turn_and_all_that_the_guest_sees((rules, players) in common::tables(), seed: u64, open: bool) {
        let rules = rules.with(&[("roles", if open { "open" } else { "secret" })]).unwrap();
        let (policies, choice, _) = common::policies(&rules);
        let mut reference = Batch::new(policies.clone(), players, Simd::OFF);
        for mut hosts in Simd::available().filter_map(|simd| Hosts::new(policies.clone(), players, simd)) {
            let mut stream = Stream::new(Key::from_seed(seed));
            let deals: Plane<GuestDeal> = from_fn(|_| {
                let (shuffle, luck, seat) = (stream.key(), stream.key(), stream.below(players));
                GuestDeal { shuffle, luck, seat, policies: from_fn(|_| choice[stream.below(5)]) }
            });
            let mut twins = deals.map(|deal| Twin { deal, game: Game::deal(&rules, players, deal.shuffle) });
            let (mut games, mut turns): (_, Plane<Turns>) = (GuestGames::default(), from_fn(|_| Vec::new()));
            hosts.deal(&mut games, &deals, &mut |_, sight| note(&mut turns, sight));
            twins.iter_mut().zip(&turns).for_each(|(twin, turns)| twin.follow(turns, None, Some(&mut reference)));
            let (openings, first_twins) = (games.clone(), twins);
            for _ in 0..30 {
                let mut moves = [Move { card: Card::ALL[0], turtle: Colour::Red }; BATCH];
                for (lane, twin) in twins.iter_mut().enumerate() {
                    twin.assert_seen(games.sight(), lane);
                    if twin.game.is_over() {
                        let mut expected = twin.game.outcome();
                        expected.standings[..players].rotate_left(twin.deal.seat);
                        prop_assert_eq!(hosts.outcome(&games, lane), expected);
                    }
                    if twin.game.is_over() && stream.below(2) == 0 {
                        let other = stream.below(BATCH);
                        hosts.replace(&mut games, lane, &openings, other);
                        *twin = first_twins[other];
                        twin.assert_seen(games.sight(), lane);
                    }
                    let legal = twin.game.legal_moves();
                    moves[lane] = legal.get(stream.below(legal.len())).copied().unwrap_or(moves[lane]);
                }
                turns.iter_mut().for_each(Vec::clear);
                hosts.play(&mut games, &moves, &mut |_, sight| note(&mut turns, sight));
                for (lane, twin) in twins.iter_mut().enumerate() {
                    // Asking the reference takes a whole game, so only some are asked.
                    let reference = Some(&mut reference).filter(|_| stream.below(16) == 0);
                    twin.follow(&turns[lane], Some(moves[lane]), reference);
                }
            }
        }
    }
}
