//! Passes, faults and forfeits in a game that is stepped from outside.

use shell_sprint_bots::{BotContext, Fault, Registry, SteppedGame};
use shell_sprint_engine::{Colour, Game, Key, Move, Rules, Standing};

fn game() -> SteppedGame {
    SteppedGame::new(Game::deal(&Rules::sprint(), 2, Key::from_seed(1)), Key::from_seed(2))
}

#[test]
fn an_illegal_turn_or_a_fault_that_stops_changes_nothing() {
    let mut game = game();
    let before = *game.record().game();
    assert!(game.play(None).is_err());
    assert!(game.play(Some(Move { card: Rules::sprint().card("red+++").unwrap(), turtle: Colour::Red })).is_err());
    assert_eq!(game.accept(Err(Fault::new("no.")), |at| Err(at.seat)), Err(0));
    assert!(*game.record().game() == before && game.record().history().is_empty() && !game.has_forfeited(0));
}

#[test]
fn a_seat_that_forfeits_plays_on_at_random_for_no_place() {
    let context = BotContext::new(&Rules::sprint(), 2);
    let mut greedy = Registry::builtin().spec("greedy").unwrap().prepare(&context).unwrap().player();
    let mut game = game();
    assert_eq!(game.accept(Err(Fault::new("no.")), |_| Ok::<_, ()>(())), Ok(game.random_turn()));
    while !game.is_over() {
        let play = game.choose(&mut greedy, |at| Err(at.fault)).unwrap();
        assert!(game.mover() == 1 || play == game.random_turn());
        game.play(play).unwrap();
    }
    let on_the_board = game.record().game().outcome().standings;
    assert_eq!(game.outcome().standings[..2], [Standing::FORFEIT, on_the_board[1]]);
    assert!(game.play(None).is_err());
    game.restart(*game.record().opening(), game.luck());
    assert!(!game.is_over() && !game.has_forfeited(0));
}
