//! The built-in bots, built as another crate's would be. This fails to compile if one of them uses anything private.

#[allow(dead_code, unused_imports, reason = "nothing here trains")]
#[path = "../src/builtin/mod.rs"]
mod builtin;

use shell_sprint_bots::*;

#[test]
fn every_built_in_bot_but_the_cheat_needs_only_the_public_interface() {
    let registry = Registry::builtin();
    let honest = registry.kinds().iter().filter(|kind| !kind.is_cheat());
    assert!(honest.map(BotKind::name).eq(builtin::kinds().iter().map(BotKind::name)));
}
