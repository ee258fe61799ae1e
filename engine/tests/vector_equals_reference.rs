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
