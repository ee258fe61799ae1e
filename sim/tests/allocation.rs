//! Once each bot has played, a thread plays any number of games without allocating.

use shell_sprint_bots::{BotContext, Registry};
use shell_sprint_engine::{Key, Rules, Simd};
use shell_sprint_sim::{Arena, OnFault, Roster, Schedule, Transcript};

#[test]
fn an_arena_allocates_nothing_in_play() {
    let context = BotContext::new(&Rules::sprint(), 3);
    for simd in Simd::available() {
        for bots in [
            ["random", "greedy", "learned"],
            ["neural", "greedy", "neural:hide=off"],
            ["mc:rollouts=32", "cheat:rollouts=32", "mc:rollouts=32,guide=table"],
        ] {
            let (specs, entries) = Registry::builtin().specs(&bots).unwrap();
            let roster = Roster::new(&context.clone().with_simd(simd), &specs, OnFault::Stop).unwrap();
            let mut arena = Arena::new(&roster);
            let schedule = Schedule::new(Key::from_seed(1), &entries, 3, Some(2));
            let mut play = |deals: &[u64]| {
                arena.play_deals(&schedule, deals, &mut Transcript::default(), None).unwrap().outcomes[0].turns[0]
            };
            assert!(allocation_counter::measure(|| assert!(play(&[0]) > 0)).count_total > 0);
            assert_eq!(
                allocation_counter::measure(|| assert!(play(&[1, 2, 3, 4]) > 0)).count_total,
                0,
                "{bots:?} with {simd}"
            );
        }
    }
}
