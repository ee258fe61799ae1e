//! What holds for every built-in bot, under any rules.

use shell_sprint_bots::{BotContext, Player, Registry, SteppedGame};
use shell_sprint_engine::*;

const HONEST: [&str; 11] = [
    "random",
    "child",
    "neural:mistakes=0.3",
    "greedy",
    "learned",
    "learned:hide=on",
    "neural",
    "mc:rollouts=96",
    "mc:rollouts=96,guide=table",
    "mc:rollouts=1,hide=on",
    "mc:rollouts=64,infer=off",
];

fn player(bot: &str, context: &BotContext) -> Player {
    Registry::builtin().spec(bot).unwrap().prepare(context).unwrap().player()
}

fn random_turns(record: &mut Record, turns: usize, luck: Key) {
    while record.history().len() < turns && !record.game().is_over() {
        let legal = record.game().legal_moves();
        record.play((!legal.is_empty()).then(|| Dice::new(luck, record.history().len()).pick(&legal)));
    }
}

/// The same turns and the same cards for `seat`, but other roles for the rest, and other cards where they can be.
fn twin(record: &Record, seat: usize) -> Record {
    let rules = record.game().rules();
    let players = record.game().players();
    let mut roles = record.game().roles().to_vec();
    let spare: Vec<Colour> = Colour::ALL.into_iter().filter(|&colour| colour != roles[seat]).collect();
    let next = |role: Colour| spare[(spare.iter().position(|&colour| colour == role).unwrap() + 1) % 4];
    (0..players).filter(|&other| other != seat).for_each(|other| roles[other] = next(roles[other]));
    // The last card drawn before the mover's turn has not been played yet, so it can be any other from the pile.
    let hands: Vec<Vec<Card>> = (0..players).map(|seat| record.opening().hand(seat).to_vec()).collect();
    let mut twin = Record::new(Game::from_opening(rules, &roles, &hands).unwrap());
    for (index, (turn, &drew)) in record.history().iter().zip(record.draws()).enumerate() {
        let other = twin.game().pile().kinds().map(|(card, _)| card).find(|&card| Some(card) != drew);
        let is_last = index + 1 == record.history().len();
        twin.replay(turn.play, drew.map(|card| other.filter(|_| is_last).unwrap_or(card))).unwrap();
    }
    twin
}

#[test]
fn games_that_differ_only_in_secrets_get_the_same_move_from_all_but_the_cheat() {
    let rules = Rules::sprint();
    let context = BotContext::new(&rules, 4);
    for bot in HONEST.into_iter().chain(["cheat:rollouts=96"]) {
        let mut player = player(bot, &context);
        let mut differences = 0;
        for number in 0..40 {
            let key = Key::from_seed(number);
            let mut record = Record::new(Game::deal(&rules, 4, key));
            random_turns(&mut record, 1 + number as usize, key.child(0));
            if record.game().is_over() {
                continue;
            }
            let twin = twin(&record, record.game().mover());
            assert!(
                twin.game().roles() != record.game().roles()
                    && twin.view(twin.game().mover()) == record.view(twin.game().mover())
            );
            let [ours, theirs] = [&record, &twin].map(|record| {
                player.new_game();
                player.choose(record, Dice::new(key, 0)).unwrap()
            });
            differences += usize::from(ours != theirs);
        }
        assert_eq!(differences > 0, bot.starts_with("cheat"), "{bot}");
    }
}

#[test]
fn every_bot_copes_with_odd_rules() {
    for (players, changes) in [
        (5, &[("stones", "1"), ("hand", "1"), ("finishers", "5"), ("points", "[0]"), ("roles", "open")][..]),
        (
            2,
            &[
                ("stones", "2"),
                ("hand", "8"),
                ("deck.colour+", "0"),
                ("deck.colour-", "0"),
                ("deck.rainbow-", "1"),
                ("max_turns", "50"),
            ],
        ),
        (
            3,
            &[
                ("stones", "3"),
                ("hand", "2"),
                ("deck.colour--", "9"),
                ("deck.arrow+++", "3"),
                ("points", "[0,100,7]"),
                ("max_turns", "400"),
            ],
        ),
    ] {
        let rules = Rules::sprint().with(changes).unwrap();
        let context = BotContext::new(&rules, players);
        for bot in HONEST.into_iter().chain(["cheat:rollouts=8"]) {
            let mut seats: Vec<Player> = (0..players).map(|_| player(bot, &context)).collect();
            for key in (0..4).map(Key::from_seed) {
                let mut game = SteppedGame::new(Game::deal(&rules, players, key), key.child(0));
                seats.iter_mut().for_each(Player::new_game);
                while !game.is_over() {
                    let play = game.choose(&mut seats[game.mover()], |at| Err(at.fault)).unwrap();
                    game.record().game().check(play).unwrap();
                    game.play(play).unwrap();
                }
                for row in seats[0].beliefs(game.record(), 0).iter().flat_map(|beliefs| &beliefs[..players]) {
                    assert!((row.iter().sum::<f32>() - 1.0).abs() < 1e-4, "{bot}: {row:?}");
                }
            }
        }
    }
}

#[test]
fn beliefs_do_not_depend_on_when_they_are_asked_for() {
    let rules = Rules::sprint();
    let context = BotContext::new(&rules, 5);
    for bot in ["neural", "mc", "mc:guide=table"] {
        let mut often = player(bot, &context);
        let mut once = player(bot, &context);
        let mut record = Record::new(Game::deal(&rules, 5, Key::from_seed(1)));
        for turns in 1..=32 {
            random_turns(&mut record, turns, Key::from_seed(2));
            often.beliefs(&record, 2);
        }
        assert_eq!(often.beliefs(&record, 2).unwrap(), once.beliefs(&record, 2).unwrap(), "{bot}");
    }
}

#[test]
fn greedy_judges_the_end_by_the_rules() {
    let play = |card: &str, turtle| Some(Move { card: Rules::sprint().card(card).unwrap(), turtle });
    // Red carries green on the last stone. Moving red ends the game with green on top; moving green alone does not.
    for (order, finishers, turtle) in [("top", "2", Colour::Red), ("bottom", "1", Colour::Green)] {
        let changes = [("stones", "1"), ("hand", "1"), ("cabbage_order", order), ("finishers", finishers)];
        let rules = Rules::sprint().with(&changes).unwrap();
        let hands = ["red+", "green+"].map(|card| vec![rules.card(card).unwrap()]);
        let mut record = Record::new(Game::from_opening(&rules, &[Colour::Green, Colour::Blue], &hands).unwrap());
        record.replay(play("red+", Colour::Red), rules.card("rainbow+").ok()).unwrap();
        record.replay(play("green+", Colour::Green), rules.card("blue+").ok()).unwrap();
        let mut greedy = player("greedy", &BotContext::new(&rules, 2));
        for luck in (0..20).map(Key::from_seed) {
            assert_eq!(greedy.choose(&record, Dice::new(luck, 2)), Ok(play("rainbow+", turtle)), "{order}");
        }
    }
}

#[test]
fn neural_seats_that_share_a_thread_each_believe_what_they_would_alone() {
    let contexts = [Rules::sprint(), Rules::classic()].map(|rules| BotContext::new(&rules, 3));
    let bots = contexts.each_ref().map(|context| Registry::builtin().spec("neural").unwrap().prepare(context).unwrap());
    // The first two tables have one game under other networks, and the third begins as they do.
    let mut tables = [(0, 1), (1, 1), (0, 2)].map(|(bot, luck)| {
        let record = Record::new(Game::deal(contexts[bot].rules(), 3, Key::from_seed(1)));
        (&bots[bot], [(); 3].map(|()| bots[bot].player()), record, Key::from_seed(luck))
    });
    for turns in 0..20 {
        for table in [turns % 3, (turns + 1) % 3, (turns + 2) % 3] {
            let (bot, players, record, luck) = &mut tables[table];
            random_turns(record, turns, if turns < 3 { Key::default() } else { *luck });
            for (seat, player) in players.iter_mut().enumerate() {
                let alone = std::thread::scope(|scope| scope.spawn(|| bot.player().beliefs(record, seat)).join());
                assert_eq!(Some(player.beliefs(record, seat).unwrap()), alone.unwrap(), "{table} {turns} {seat}");
            }
        }
    }
}

#[test]
fn open_roles_are_in_every_view_and_every_belief() {
    let rules = Rules::sprint().with(&[("roles", "open"), ("stones", "2")]).unwrap();
    let mut record = Record::new(Game::deal(&rules, 3, Key::from_seed(1)));
    random_turns(&mut record, 3, Key::from_seed(2));
    assert_eq!(record.view(1).roles(), Some(record.game().roles()));
    assert_eq!(Record::new(Game::deal(&Rules::sprint(), 3, Key::from_seed(1))).view(1).roles(), None);
    let context = BotContext::new(&rules, 3);
    for bot in ["neural", "mc", "mc:guide=table"] {
        let beliefs = player(bot, &context).beliefs(&record, 1).unwrap();
        assert!((0..3).all(|seat| beliefs[seat][record.game().roles()[seat].index()] == 1.0), "{bot}");
    }
}

#[test]
fn the_child_takes_its_own_turtle_furthest_by_the_cards_own_steps() {
    let rules = Rules::sprint().with(&[("deck.colour--", "1"), ("deck.rainbow+++", "2"), ("hand", "3")]).unwrap();
    let mut child = player("child", &BotContext::new(&rules, 2));
    for key in (0..30).map(Key::from_seed) {
        let mut record = Record::new(Game::deal(&rules, 2, key));
        while !record.game().is_over() {
            let view = record.view(record.game().mover());
            let steps = |play: &Move| if play.turtle == view.role() { view.rules().effect(play.card).steps } else { 0 };
            let play = child.choose(&record, Dice::new(key.child(0), view.history().len())).unwrap();
            assert_eq!(play.as_ref().map(steps), view.legal_moves().iter().map(steps).max());
            record.play(play);
        }
    }
}

#[test]
fn a_mistake_is_a_move_at_random_and_comes_as_often_as_asked() {
    let context = BotContext::new(&Rules::sprint(), 2);
    let record = Record::new(Game::deal(context.rules(), 2, Key::from_seed(1)));
    let dice = |count| (0..count).map(|luck| Dice::new(Key::from_seed(luck), 0));
    for share in [0.0, 0.0035, 0.3, 1.0] {
        let mistakes = dice(200_000).filter(|dice| dice.bernoulli(share)).count() as f64;
        assert!((mistakes / 2e5 - share).abs() <= 4.0 * (share * (1.0 - share) / 2e5).sqrt(), "{share}");
    }
    for bot in ["greedy:", "neural:", "cheat:rollouts=8,"] {
        let [mut careless, mut usual] = ["0.3", "0"].map(|share| player(&format!("{bot}mistakes={share}"), &context));
        for dice in dice(40) {
            let at_random = Ok(Some(dice.pick(&record.game().legal_moves())));
            assert_eq!(
                careless.choose(&record, dice),
                if dice.bernoulli(0.3) { at_random } else { usual.choose(&record, dice) }
            );
        }
    }
}
