use std::sync::Arc;

use shell_sprint_engine::{
    Arrow, Atlas, BATCH, Batch, Board, Breach, Card, Cards, Colour, Dice, Game, Hand, Key, MAX_HAND, Move, Moves, Odds,
    Order, Outcome, Outcomes, Plane, Policies, Policy, Position, Record, Rules, RulesError, SHARE, SLOTS, Sampler,
    Settings, Simd, Sitting, Spot, Standing, Stream, TURTLES, Table, Target, Turn, View, suggestion,
};

#[test]
fn rules_are_edited_and_listed() {
    let mut settings = Settings::from(Rules::classic());
    settings.set(&Settings::spelling("Max turns"), "90").unwrap();
    settings.set_deck(&[("colour+", "9")]).unwrap();
    let rules = settings.finish().unwrap();
    let keys: [(&'static str, String); 8] = rules.keys();
    assert_eq!(keys[7], ("max_turns", "90".to_owned()));
    assert!(!rules.changes_from(&Rules::preset(Rules::PRESETS[1]).unwrap()).is_empty());
    let error: RulesError = rules.with(&[("stone", "3")]).unwrap_err();
    assert!(error.to_string().contains(suggestion("stone", ["stones"]).split('?').next().unwrap()));
    let (Order::Top | Order::Bottom, Arrow::Any | Arrow::Trailing) = (rules.stone_order(), rules.arrow());
    let (Target::Colour(_) | Target::Rainbow | Target::Arrow) = Card::ALL[0].target();
}

#[test]
fn a_batch_plays_a_table() {
    let rules = Rules::sprint().with(&[("stones", "3")]).unwrap();
    let atlas = Atlas::new(&rules);
    let table = Table::from_scores(&atlas, |_: Position, scores| scores[0] = 1.0);
    let mut policies = Policies::new(&rules);
    let seats: Plane<Policy> = [policies.add(&table); BATCH];
    let mut batch = Batch::new(Arc::new(policies), 2, Simd::best());
    batch.deal(&[Key::from_seed(1)]);
    let mut outcomes = [Outcomes::default()];
    batch.play(&[Sitting { seats: [&seats; TURTLES], luck: &[Key::default(); BATCH] }], &mut outcomes);

    let mut record = Record::new(Game::deal(&rules, 2, Key::from_seed(1)));
    while !record.game().is_over() {
        let view: View = record.view(record.game().mover());
        let best: Moves = table.best_moves(view.board(), view.role(), view.legal_moves());
        let play = (!best.is_empty()).then(|| Dice::new(Key::default(), view.history().len()).pick(&best));
        record.play(play);
    }
    let Outcome { standings, turns, stalled: _ } = outcomes[0].get(0);
    assert_eq!((standings[0], usize::from(turns)), (record.game().outcome().standings[0], record.history().len()));
    let Turn { seat: _, play: _ } = record.history()[0];
    let Spot { field: _, height: _ } = record.game().board().spot(Colour::Red);
    let _: Breach = record.game().check(Some(Move { card: Card::ALL[0], turtle: Colour::Red })).unwrap_err();
}
