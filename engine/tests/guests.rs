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
struct Twin {
    deal: GuestDeal,
    game: Game,
}

impl Twin {
    /// What the mover's policy does, as a batch of the reference engine plays it.
    fn choice(&self, batch: &mut Batch) -> Option<Move> {
        let policies = self.deal.policies.map(|policy| [policy; BATCH]);
        let way = BatchSeats { seats: policies.each_ref(), luck: &[self.deal.luck; BATCH] };
        let mut courses = [Courses::default()];
        batch.clear();
        batch.push(&self.game);
        batch.play_and_follow(&[way], &mut [Outcomes::default()], &mut courses);
        courses[0].turns(0).next().unwrap().0
    }

    fn assert_seen(&self, sight: &GuestSight) {
        let Self { deal: GuestDeal { lane, seat, .. }, game } = *self;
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
            let mut games = GuestGames::default();
            let mut twins: Plane<Option<Twin>> = from_fn(|_| None);
            for step in 0..60 {
                let mut turns: Plane<Turns> = from_fn(|_| Vec::new());
                let mut moves = [Move { card: Card::ALL[0], turtle: Colour::Red }; BATCH];
                if step % 2 == 0 {
                    // Some lanes stay idle for a while.
                    let idle = (0..BATCH).filter(|&lane| games.sight().goes_on[lane] == 0 && (lane + step) % 9 < 2);
                    let deals: Vec<_> = idle.map(|lane| {
                        let (shuffle, luck, seat) = (stream.key(), stream.key(), stream.below(players));
                        GuestDeal { lane, shuffle, luck, seat, policies: from_fn(|_| choice[stream.below(5)]) }
                    }).collect();
                    for &deal in &deals {
                        twins[deal.lane] = Some(Twin { deal, game: Game::deal(&rules, players, deal.shuffle) });
                    }
                    hosts.deal(&mut games, &deals, &mut |_, sight| note(&mut turns, sight));
                } else {
                    for twin in twins.iter().flatten().filter(|twin| !twin.game.is_over()) {
                        let legal = twin.game.legal_moves();
                        moves[twin.deal.lane] = legal[stream.below(legal.len())];
                    }
                    hosts.play(&mut games, &moves, &mut |_, sight| note(&mut turns, sight));
                }
                for twin in twins.iter_mut().flatten() {
                    let GuestDeal { lane, seat, .. } = twin.deal;
                    for &play in &turns[lane] {
                        prop_assert!(twin.game.check(play).is_ok());
                        if twin.game.mover() == seat {
                            prop_assert!(play.is_none_or(|play| play == moves[lane]));
                        } else if twin.game.turns() < 30 && lane % 4 == 1 {
                            prop_assert_eq!(play, twin.choice(&mut reference));
                        }
                        twin.game.play(play);
                    }
                    twin.assert_seen(games.sight());
                    if twin.game.is_over() {
                        let (found, mut expected) = (hosts.outcome(&games, lane), twin.game.outcome());
                        expected.standings[..players].rotate_left(seat);
                        prop_assert_eq!(found, expected);
                    }
                }
            }
        }
    }
}
