use shell_sprint_bots::Registry;
use shell_sprint_bots::encoding::Observer;
use shell_sprint_bots::encoding::action::action_of;
use shell_sprint_engine::{Colour, Key, Rules, Stream, View};

use super::*;

const SETTINGS: EnvironmentSettings = EnvironmentSettings { games: 70, series: 1, threads: 1, restarts_at_once: true };
const OPPONENTS: [&str; 3] = ["greedy", "child:mistakes=0.3", "random"];
const TABLES: [(usize, &[(&str, &str)]); 6] = [
    (
        3,
        &[
            ("card.dive.target", "colour"),
            ("card.dive.steps", "1"),
            ("card.dive.land", "under"),
            ("deck.dive", "1"),
            ("card.shake.target", "leader"),
            ("card.shake.steps", "0"),
            ("card.shake.riders", "shed"),
            ("deck.shake", "4"),
            ("stone.4.steps", "-2"),
            ("stone.6.land", "push"),
            ("cabbage", "locked"),
        ],
    ),
    (4, &[]),
    (5, &[("hand", "1"), ("deck.colour-", "9"), ("max_turns", "60")]),
    (3, &[("roles", "open"), ("hand", "8"), ("deck.rainbow--", "3"), ("deck.arrow+++", "2"), ("deck.red-", "7")]),
    (5, &[("stones", "1"), ("finishers", "1"), ("hand", "1")]),
    (2, &[("stones", "12"), ("max_turns", "280"), ("deck.colour+", "2"), ("deck.colour--", "6")]),
];

fn make(context: &BotContext, opponents: &[&str], settings: EnvironmentSettings) -> Environment {
    let (bots, places) = Registry::builtin().specs(opponents).unwrap();
    Environment::new(settings, context, &bots, places).unwrap()
}

fn any_legal(seen: &Observations, stream: &mut Stream) -> Vec<i64> {
    let mut pick = |mask: &[i8]| {
        let legal: Vec<i64> = (0..).zip(mask).filter(|&(_, &is)| is == 1).map(|(action, _)| action).collect();
        legal.get(stream.below(legal.len())).copied().unwrap_or_default()
    };
    seen.masks.chunks(actions(seen.definitions)).map(&mut pick).collect()
}

/// The first game's row and secrets must be those of its record.
fn check_first_game(environment: &Environment, seen: &Observations) {
    let (record, seat) = environment.record(0).unwrap().unwrap();
    let (view, game): (View, _) = (record.view(seat), record.game());
    let afresh = Observations::of(view.rules(), [(&mut Observer::default(), &view)].into_iter());
    assert!(seen.numbers.starts_with(&afresh.numbers) && seen.masks.starts_with(&afresh.masks));
    assert_eq!(afresh.masks.iter().sum::<i8>() as usize, view.legal_moves().len());
    assert!(view.legal_moves().iter().all(|&play| afresh.masks[action_of(view.role(), play)] == 1));
    let secrets = environment.secrets().unwrap();
    for (places, hand) in secrets.hands.chunks(hand_size(seen.definitions)).take(game.players()).enumerate() {
        let other = (seat + places) % game.players();
        assert_eq!(Colour::ALL[(view.role().index() + usize::from(secrets.roles[places])) % 5], game.roles()[other]);
        assert_eq!(usize::from(hand.iter().sum::<u8>()), game.hand(other).len());
        assert!(game.hand(other).iter().all(|&card| hand[place_in_hand(view.role(), card)] > 0));
    }
}

/// The steps of legal actions that are chosen at random. Each of `environments` takes up the games of the one before.
fn steps(environments: impl IntoIterator<Item = Environment>, each: usize) -> Vec<Step> {
    let (mut steps, mut saved, mut stream) = (Vec::<Step>::new(), None, Stream::new(Key::from_seed(1)));
    for mut environment in environments {
        match &saved {
            None => steps.push(Step { next: environment.reset(1).unwrap(), ..Step::default() }),
            Some(saved) => environment.load(saved).unwrap(),
        }
        for _ in 0..each {
            if steps.len() % 50 == 7 {
                let marks: Vec<bool> = (0..SETTINGS.games).map(|game| game % 3 == 0).collect();
                steps.push(Step { next: environment.restart(&marks).unwrap(), ..Step::default() });
            }
            let seen = &steps[steps.len() - 1].next;
            check_first_game(&environment, seen);
            steps.push(environment.step(&any_legal(seen, &mut stream)).unwrap());
        }
        saved = environment.save();
    }
    assert!(steps.iter().any(|step| !step.ended.is_empty()));
    steps
}

#[test]
fn the_engine_the_threads_and_saving_change_no_step() {
    let manners = [(&OPPONENTS[..], 1, true), (&OPPONENTS, 3, false), (&[], 1, true), (&[], 2, true)];
    for ((players, changes), (opponents, series, restarts_at_once)) in
        TABLES.into_iter().flat_map(|it| manners.map(|how| (it, how)))
    {
        let context = BotContext::new(&Rules::sprint().with(changes).unwrap(), players);
        let with = |simd, threads| {
            make(
                &context.clone().with_simd(simd),
                opponents,
                EnvironmentSettings { series, threads, restarts_at_once, ..SETTINGS },
            )
        };
        let reference = steps([with(Simd::OFF, 1)], 160);
        for simd in Simd::available().filter(|&simd| simd != Simd::OFF) {
            let in_turn = [with(simd, 1), with(simd, 2), with(Simd::OFF, 3), with(simd, 1)];
            assert!(steps(in_turn, 40) == reference, "{changes:?} with {opponents:?} and {simd}");
        }
    }
}

#[test]
fn in_a_series_the_first_move_passes_on_and_the_points_add_up() {
    let context = BotContext::new(&Rules::sprint(), 3);
    let steps = steps([make(&context, &["greedy"], EnvironmentSettings { series: 4, ..SETTINGS })], 200);
    let games: Vec<&EndedGame> = steps.iter().flat_map(|step| &step.ended).filter(|it| it.game == 5).collect();
    assert!(games.len() >= 8);
    for series in games.chunks_exact(4) {
        assert!(series.windows(2).all(|pair| pair[1].seat == (pair[0].seat + 2) % 3));
        let results: Vec<_> = series.iter().map(|it| Some(it.series_result(context.rules(), 3)?[it.seat].0)).collect();
        let total = series.iter().map(|it| it.outcome.standings[it.seat].points(context.rules())).sum();
        assert_eq!(results, [None, None, None, Some(total)]);
    }
}

#[test]
fn damaged_games_are_refused() {
    let mut environment = make(&BotContext::new(&Rules::sprint(), 3), &["greedy"], SETTINGS);
    environment.reset(1).unwrap();
    let mut saved = environment.save().unwrap();
    saved.games[3].turns.push(0);
    assert!(environment.load(&saved).is_err() && environment.observe().is_err());
}
