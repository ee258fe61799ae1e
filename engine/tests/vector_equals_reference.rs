//! Every instruction set that this CPU has plays exactly as the reference engine does.

mod common;

use std::array::from_fn;

use proptest::prelude::*;
use shell_sprint_engine::*;

fn results(outcomes: &[Outcomes], players: usize, len: usize) -> Vec<(Vec<Standing>, u16, bool)> {
    let games = outcomes.iter().flat_map(|outcomes| (0..len).map(|lane| outcomes.get(lane)));
    games.map(|game| (game.standings[..players].to_vec(), game.turns, game.stalled)).collect()
}

type MoveLog = (Vec<Card>, Vec<(Option<Move>, Option<Card>)>, Board);

fn logged(logs: &[MoveLogs], players: usize, len: usize) -> Vec<MoveLog> {
    let log = |logs: &MoveLogs, lane| {
        let hands = (0..players).flat_map(|seat| logs.hand(lane, seat));
        (hands.collect(), logs.turns(lane).collect(), logs.board(lane))
    };
    logs.iter().flat_map(|logs| (0..len).map(move |lane| log(logs, lane))).collect()
}

proptest! {
    #![proptest_config(common::config(160))]

    #[test]
    fn whole_games_and_rollouts((rules, players) in common::tables(), seed: u64, len in 1..=BATCH, mixed: bool, turns in 0..50) {
        let (policies, choice, values) = common::policies(&rules);
        let mut stream = Stream::new(Key::from_seed(seed));
        let planes: [Plane<Policy>; TURTLES] = from_fn(|_| from_fn(|_| choice[stream.below(if mixed { 5 } else { 1 })]));
        let (shuffles, luck): (Plane<Key>, [Plane<Key>; 7]) = (from_fn(|_| stream.key()), from_fn(|_| from_fn(|_| stream.key())));
        let batch_seats = |n: usize| BatchSeats { seats: from_fn(|seat| &planes[(seat + n) % TURTLES]), luck: &luck[n] };
        let ways: Vec<BatchSeats> = (0..=seed as usize % 7).map(batch_seats).collect();

        let mut record = Record::new(Game::deal(&rules, players, shuffles[0]));
        for _ in 0..turns {
            if !record.game().is_over() {
                let legal = record.game().legal_moves();
                record.play(legal.get(stream.below(legal.len())).copied());
            }
        }
        let view = record.view(record.game().mover());
        let mut sampler = Sampler::new(&view);
        let worlds: Vec<Game> = (0..len).map(|n| sampler.sample(Colour::ORDERS[n], [None; TURTLES], &mut stream)).collect();

        let play = |simd| {
            let mut batch = Batch::new(policies.clone(), players, simd);
            let mut outcomes = vec![Outcomes::default(); ways.len()];
            batch.deal(&shuffles[..len]);
            batch.play(&ways, &mut outcomes);
            let roles: Vec<Colour> = (0..len * players).map(|n| batch.roles()[n % players][n / players]).collect();
            let dealt = results(&outcomes, players, len);
            batch.clear();
            worlds.iter().for_each(|world| batch.push(world));
            batch.play(&ways, &mut outcomes);
            let unlogged = results(&outcomes, players, len);
            let mut logs = vec![MoveLogs::default(); ways.len()];
            batch.play_and_log(&ways, &mut outcomes, &mut logs);
            let rollouts: Vec<f32> = batch.roll_out(view.legal_moves(), len % 4, ways[0], &values).collect();
            (roles, dealt, unlogged, results(&outcomes, players, len), logged(&logs, players, len), rollouts)
        };
        let reference = play(Simd::OFF);
        for simd in Simd::available().filter(|&simd| simd != Simd::OFF) {
            prop_assert_eq!(&play(simd), &reference, "{}", simd);
        }
    }
}

/// The allocations of some games and rollouts in both engines, the reference engine's turns, and the last batch's outcomes.
fn allocations_in_play(rules: &Rules, players: usize, games: usize) -> (u64, usize, Outcomes) {
    let (policies, choice, values) = common::policies(rules);
    let keys: Plane<Key> = from_fn(|lane| Key::from_seed(lane as u64));
    let plane: Plane<Policy> = from_fn(|lane| choice[lane % 3]);
    let mut record = Record::new(Game::deal(rules, players, keys[0]));
    let mut batches: Vec<Batch> = Simd::available().map(|simd| Batch::new(policies.clone(), players, simd)).collect();
    let mut outcomes = Outcomes::default();
    let mut turns = 0;
    let batch_seats = BatchSeats { seats: [&plane; TURTLES], luck: &keys };
    let counted = allocation_counter::measure(|| {
        for &key in &keys[..games] {
            record.restart(Game::deal(rules, players, key));
            while !record.game().is_over() {
                let view = record.view(record.game().mover());
                let world = Sampler::new(&view).sample(Colour::ALL, [None; TURTLES], &mut Stream::new(key));
                let play = view.legal_moves().last().copied();
                for batch in batches.iter_mut().filter(|_| play.is_some()) {
                    batch.clear();
                    batch.push(&world);
                    assert_eq!(batch.roll_out(&[play.unwrap()], 1, batch_seats, &values).count(), 1);
                }
                record.play(play);
                turns += 1;
            }
        }
        for batch in &mut batches {
            batch.deal(&keys);
            batch.play(&[batch_seats], std::slice::from_mut(&mut outcomes));
        }
    });
    assert!(outcomes.turns.iter().all(|&turns| turns > 0));
    (counted.count_total, turns, outcomes)
}

#[test]
fn neither_engine_allocates_in_play() {
    let (allocations, turns, outcomes) = allocations_in_play(&Rules::sprint(), 5, BATCH);
    assert!(turns > 1000 && outcomes.turns.iter().all(|&turns| turns > 10));
    assert_eq!(allocations, 0);
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1)))).count_total, 1);
}

proptest! {
    #![proptest_config(common::config(40))]

    #[test]
    fn nor_does_either_under_invented_rules((rules, players) in common::invented_tables()) {
        prop_assert_eq!(allocations_in_play(&rules, players, 2).0, 0);
    }
}

/// A game after some random turns, unless it has ended.
fn part_played(rules: &Rules, players: usize, turns: usize, stream: &mut Stream) -> Option<Record> {
    let mut record = Record::new(Game::deal(rules, players, stream.key()));
    for _ in 0..turns {
        let legal = record.game().legal_moves();
        record.play(legal.get(stream.below(legal.len())).copied());
        if record.game().is_over() {
            return None;
        }
    }
    Some(record)
}

fn supposed<'a>(odds: &'a [OddsByHypothesis], stream: &mut Stream) -> Supposed<'a> {
    Supposed {
        roles: from_fn(|seat| from_fn(|lane| Colour::ORDERS[lane][seat])),
        hypotheses: from_fn(|_| from_fn(|_| stream.below(32) as u8)),
        odds: [odds; TURTLES],
        shuffles: from_fn(|_| stream.key()),
    }
}

proptest! {
    #![proptest_config(common::config(160))]

    #[test]
    fn sampled_games_fit_the_view((rules, players) in common::tables(), seed: u64, len in 1..=BATCH, turns in 0..60_usize) {
        let stream = &mut Stream::new(Key::from_seed(seed));
        let Some(record) = part_played(&rules, players, turns, stream) else { return Ok(()) };
        let (view, (policies, choice, _)) = (record.view(record.game().mover()), common::policies(&rules));
        let odds: Vec<OddsByHypothesis> =
            (0..rules.hand() * rules.deck().kinds().count()).map(|_| from_fn(|_| stream.below(256) as u8)).collect();
        let (supposed, key, plane) = (supposed(&odds, stream), stream.key(), [choice[1]; BATCH]);
        let play = |simd| {
            let (mut batch, mut outcomes) = (Batch::new(policies.clone(), players, simd), [Outcomes::default()]);
            batch.sample(&Sampler::new(&view), &supposed, len, &mut Stream::new(key));
            batch.play(&[BatchSeats { seats: [&plane; TURTLES], luck: &supposed.shuffles }], &mut outcomes);
            let hands = |lane| Vec::from_iter((0..players).map(|seat| Vec::from_iter(batch.hand(lane, seat))));
            (Vec::from_iter((0..len).map(hands)), results(&outcomes, players, len))
        };
        let reference = play(Simd::OFF);
        for mut hands in reference.0.clone() {
            prop_assert!(hands.iter().all(|hand| hand.is_sorted() && hand.len() == rules.hand()));
            prop_assert_eq!(&hands.remove(view.seat()), view.hand());
            let held = Cards::from_iter(hands.concat());
            prop_assert!(held.without(&view.unseen()).is_empty() && view.surely_held().without(&held).is_empty());
        }
        for simd in Simd::available().filter(|&simd| simd != Simd::OFF) {
            prop_assert_eq!(&play(simd), &reference, "{}", simd);
        }
    }

    #[test]
    fn games_in_lockstep_can_be_followed_from_their_own_draws((rules, players) in common::tables(), seed: u64) {
        let stream = &mut Stream::new(Key::from_seed(seed));
        let keys: [[Key; 2]; 5] = from_fn(|_| [stream.key(), stream.key()]);
        for mut games in Simd::available().filter_map(|simd| Lockstep::new(&rules, players, simd)) {
            games.deal(&keys);
            while games.going_on() != 0 {
                let chooses = |lane: usize| games.choosing() >> lane & 1 == 1;
                games.play(&from_fn(|lane| chooses(lane).then(|| games.dice(lane).pick(&games.legal_moves(lane)))));
            }
            for (lane, [shuffle, _]) in keys.into_iter().enumerate() {
                let mut game = Game::deal(&rules, players, shuffle);
                prop_assert_eq!(games.opening(lane, shuffle), game);
                for (play, drawn) in games.history(lane).take(games.outcome(lane).turns.into()) {
                    prop_assert_eq!(game.play(play), drawn);
                }
                prop_assert!(game.is_over());
            }
        }
    }
}

#[test]
fn a_sampled_card_is_of_each_kind_as_often_as_its_copies_and_odds_say() {
    let (rules, stream) = (Rules::sprint().with(&[("hand", "1")]).unwrap(), &mut Stream::new(Key::from_seed(1)));
    let record = Record::new(Game::deal(&rules, 2, stream.key()));
    let (view, kinds) = (record.view(0), Vec::from_iter(rules.deck().kinds().map(|(card, _)| card)));
    // The odds rise with the kind under the first 16 hypotheses, and fall under the others.
    let odds: Vec<OddsByHypothesis> =
        (0..kinds.len() as u8).map(|kind| from_fn(|it| if it < 16 { 12 * kind } else { 255 - 12 * kind })).collect();
    let mut batch = Batch::new(common::policies(&rules).0, 2, Simd::best());
    for hypothesis in [3, 30] {
        let supposed = Supposed { hypotheses: [[hypothesis; BATCH]; TURTLES], ..supposed(&odds, stream) };
        let mut shares = [0.0; Card::KINDS];
        for _ in 0..1000 {
            batch.sample(&Sampler::new(&view), &supposed, BATCH, stream);
            (0..BATCH).flat_map(|lane| batch.hand(lane, 1)).for_each(|card| shares[card.index()] += 1.0 / 64_000.0);
        }
        let weight = |kind: usize| {
            f64::from(view.unseen().count(kinds[kind])) * (f64::from(odds[kind][usize::from(hypothesis)]) + 1.0)
        };
        let total: f64 = (0..kinds.len()).map(weight).sum();
        for (kind, card) in kinds.iter().enumerate() {
            assert!((shares[card.index()] - weight(kind) / total).abs() < 0.005, "{hypothesis}: kind {kind}");
        }
    }
}
