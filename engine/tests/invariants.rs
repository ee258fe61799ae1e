//! What holds in every game, under any rules.

#[allow(dead_code)]
mod common;

use proptest::prelude::*;
use shell_sprint_engine::*;

fn copies(game: &Game, card: Card) -> usize {
    let held = (0..game.players()).flat_map(|seat| game.hand(seat)).filter(|&&held| held == card).count();
    held + usize::from(game.pile().count(card)) + usize::from(game.discards().count(card))
}

fn keeps_the_deck(game: &Game) -> bool {
    Card::ALL.into_iter().all(|card| copies(game, card) == game.rules().deck().count(card).into())
}

proptest! {
    #![proptest_config(common::config(150))]

    #[test]
    fn random_play_keeps_the_rules((rules, players) in common::tables(), seed: u64) {
        let mut stream = Stream::new(Key::from_seed(seed));
        let mut record = Record::new(Game::deal(&rules, players, stream.key()));
        let mut shuffled = *rules.deck();
        while !record.game().is_over() {
            let game = *record.game();
            let seat = record.game().mover();
            let legal = game.legal_moves();
            let checked = rules.cards().flat_map(|card| Colour::ALL.map(|turtle| Move { card, turtle }));
            prop_assert!(checked.clone().filter(|&play| record.view(seat).is_legal(play)).eq(legal.iter().copied()));
            prop_assert!(checked.clone().all(|play| !record.view((seat + 1) % players).is_legal(play)));
            prop_assert_eq!(record.view(seat).legal_moves().to_vec(), legal.to_vec());
            prop_assert!(checked.filter(|&play| game.check(Some(play)).is_ok()).eq(legal.iter().copied()));

            // A sampled game fits all that the seat knows, and its pile holds only what was shuffled into it.
            let view = record.view(seat);
            let world = Sampler::new(&view).sample(Colour::ALL, [None; TURTLES], &mut stream);
            prop_assert_eq!((world.board(), world.hand(seat), world.discards()), (game.board(), game.hand(seat), game.discards()));
            prop_assert_eq!((world.turns(), world.pile().len()), (game.turns(), game.pile().len()));
            prop_assert!(keeps_the_deck(&world) && world.pile().without(&shuffled).is_empty());
            prop_assert!(view.surely_held().without(&view.unseen().without(game.pile())).is_empty());

            record.play(legal.get(stream.below(legal.len())).copied());
            if record.game().pile().len() >= game.pile().len() && record.draws().last().unwrap().is_some() {
                shuffled = with(&rules, *record.game().pile(), record.draws().last().unwrap().unwrap());
            }
            let board = record.game().board();
            prop_assert!(keeps_the_deck(record.game()));
            prop_assert_eq!(board.towers(&rules).concat().len(), TURTLES);
            prop_assert!(board.tower(0).iter().all(|&turtle| board.spot(turtle).height == 0));
            for field in 1..=rules.cabbage() {
                prop_assert!(board.tower(field).iter().enumerate().all(|(height, &turtle)| board.spot(turtle).height == height as u8));
            }
        }
        let points: f64 = record.game().outcome().standings[..players].iter().map(|standing| standing.points(&rules)).sum();
        prop_assert!((points - rules.par(players) * players as f64).abs() < 1e-9);
        prop_assert_eq!(*record.rewound(usize::MAX).game(), *record.game());
    }

    #[test]
    fn a_view_follows_from_the_turns_and_a_saved_record_goes_on_alike((rules, players) in common::tables(), seed: u64) {
        let mut stream = Stream::new(Key::from_seed(seed));
        let mut record = Record::new(Game::deal(&rules, players, stream.key()));
        record.set_series(Some(Series::new(2, players)));
        let mut public = PublicGame::new(&rules, players).unwrap();
        for turns in 0.. {
            let view = record.view(stream.below(players));
            let own = record.draws().iter().enumerate().skip(view.seat()).step_by(players);
            let draws: Vec<_> = own.filter_map(|(turn, &drew)| Some((turn, drew?))).collect();
            let (seat, role, roles, hand, series) = (view.seat(), view.role(), view.roles(), view.hand(), view.series().copied());
            let seen = public.seen_by(&SeatKnowledge { seat, role, roles, hand, draws: &draws, series }).unwrap();
            prop_assert_eq!(seen.view(seat), view);
            for original in [&record, &seen].into_iter().filter(|_| turns % 16 == 5 || record.game().is_over()) {
                let (mut original, mut restored) = (original.clone(), SavedRecord::of(original).restore().unwrap());
                for _ in (0..3).take_while(|_| !record.game().is_over()) {
                    for game in [&mut original, &mut restored].into_iter().filter(|it| !it.game().is_over()) {
                        game.play(game.game().legal_moves().last().copied());
                    }
                }
                prop_assert!((0..players).all(|seat| restored.view(seat) == original.view(seat)));
            }
            if record.game().is_over() {
                break;
            }
            let legal = record.game().legal_moves();
            let play = legal.get(stream.below(legal.len())).copied();
            record.play(play);
            public.play(play).unwrap();
        }
    }

    #[test]
    fn the_settings_that_rules_differ_by_give_them_again((rules, _) in common::tables()) {
        let changes = rules.changes_from(&Rules::sprint());
        let changes: Vec<_> = changes.iter().map(|(key, value)| (&**key, &**value)).collect();
        prop_assert_eq!(Rules::sprint().with(&changes), Ok(rules));
    }
}

/// These cards and one more.
fn with(rules: &Rules, cards: Cards, extra: Card) -> Cards {
    let count = |card| (rules.name_of(card).to_owned(), (cards.count(card) + u8::from(card == extra)).to_string());
    let counts: Vec<_> = rules.cards().map(count).collect();
    let mut settings = RulesBuilder::from(*rules);
    settings.set_deck(&counts).unwrap();
    *settings.finish().unwrap().deck()
}

#[test]
fn neighbouring_numbers_of_a_key_are_even_and_independent() {
    for gap in [1, 2, 5] {
        let mut counts = [0.0_f64; 52 * 25];
        let samples = 1_300_000;
        for key in (0..samples / 50).map(Key::from_seed) {
            for counter in 0..50 {
                counts[usize::from(key.below(counter, 52)) * 25 + usize::from(key.below(counter + gap, 25))] += 1.0;
            }
        }
        let expected = samples as f64 / counts.len() as f64;
        let chi_square: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
        // 1,299 degrees of freedom, give or take four standard deviations.
        assert!((1095.0..1503.0).contains(&chi_square), "{chi_square}");
    }
}

#[test]
fn a_list_of_more_cards_than_a_hand_has_its_legal_moves_too() {
    let mut cards = [Card::STANDARD; 2].concat();
    let steps = |card: &Card| Rules::sprint().effect(*card).steps;
    cards.retain(|card| steps(card) == 1 || card.target() != Target::Arrow && steps(card) < 3);
    cards.sort();
    assert_eq!(Board::default().legal_moves(&Rules::sprint(), &cards).len(), 5 * 2 + 2 * 5 + 5);
}
