use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use shell_sprint_bots::exec::{Conversation, Exchange, kill_all};
use shell_sprint_bots::{
    BadBot, Beliefs, Bot, BotOption, Contender, Fault, Identity, Kind, Options, Player, Recipe, Registry, Setting,
    interrupt,
};
use shell_sprint_engine::{Dice, Game, Key, Move, Policies, Record, Rules, Simd, View};

const _: [fn(); 2] = [interrupt::request, kill_all];
const _: fn() -> bool = interrupt::requested;

struct Nth(usize);

impl Bot for Nth {
    fn choose(&mut self, view: &View, _dice: Dice) -> Move {
        view.legal_moves()[self.0 % view.legal_moves().len()]
    }

    fn new_game(&mut self) {}

    fn beliefs(&mut self, _view: &View) -> Option<Beliefs> {
        Some([[0.2; 5]; 5])
    }

    fn rate_moves(&mut self, _view: &View, _dice: Dice) -> Option<Vec<(Move, f32)>> {
        Some(Vec::new())
    }
}

pub fn registry() -> Registry {
    let make = |options: &Options, setting: &Setting| Nth(options.number("n") as usize + setting.players());
    let kind = Kind::new("nth", "Counts along its moves.", make).with_version(3).with_cost("1");
    Registry::builtin().with(kind.option(BotOption::whole("n", 0, 0..=9, "Which")))
}

fn crosses_threads<T: Clone + Send + Sync + UnwindSafe + RefUnwindSafe>(value: T) -> T {
    value
}

#[test]
fn a_kind_becomes_a_player() {
    let setting = Setting::new(&Rules::sprint(), 2).with_simd(Simd::OFF).with_training_seed(1);
    let setting = crosses_threads(setting.with_move_time(None).with_notices(|_| {}));
    let recipe: Recipe = registry().recipe("mine=nth:n=1").unwrap();
    let contender: Contender = recipe.build(&setting).unwrap();
    let identity = Identity { name: "mine".into(), bot: "nth:n=1".into(), version: "3".into(), cheat: false };
    assert!(*contender.identity() == identity && !contender.is_table());
    assert!(contender.policy(&mut Policies::new(setting.rules())).is_none());
    contender.warn_once(&setting, String::new);

    let record = Record::new(Game::deal(setting.rules(), 2, Key::from_seed(1)));
    let mut player: Player = contender.player();
    player.new_game();
    let chosen: Result<Option<Move>, Fault> = player.choose(&record, Dice::new(Key::default(), 0));
    assert!(record.game().check(chosen.unwrap()).is_ok() && player.beliefs(&record, 0).is_some());
    let _: Option<&mut Conversation> = player.conversation();
    let exchange = Exchange { sent: "hello".into(), answer: None, errors: String::new(), time: Duration::ZERO };
    assert!(exchange.evidence().contains("hello"));

    let remembered = Registry::builtin().remembering(std::slice::from_ref(&identity));
    assert_eq!(remembered.recipe("mine=nth:n=1").unwrap().identity(), identity);
    let _: BadBot = remembered.recipes(&["nth"]).err().unwrap();
}
