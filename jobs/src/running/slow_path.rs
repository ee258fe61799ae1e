//! Telling the user when a run is far slower than it could be.

use shell_sprint_bots::{BotKind, BotSpec};
use shell_sprint_engine::{IS_DEBUG_BUILD, Simd};

/// The weightiest reason that the user can do something about, with its remedy.
pub(super) fn notice(bots: &[BotSpec], simd: Simd) -> Option<String> {
    let has_outside = bots.iter().any(|bot| bot.kind().is_none());
    let with = |ability: fn(&BotKind) -> bool| bots.iter().find(|bot| bot.kind().is_some_and(ability));
    if has_outside {
        // Its own pace hides every other reason.
        return with(BotKind::is_batched).map(|bot| {
            format!(
                "note: beside a bot in another process, `{}` is asked one game at a time, and not many at once.\n\
                 For its full speed, play it among built-in or Rust bots alone.",
                bot.name()
            )
        });
    }
    if IS_DEBUG_BUILD {
        return Some("note: this is a debug build, which is many times slower. Build it with --release.".into());
    }
    if simd == Simd::OFF && Simd::best() != Simd::OFF {
        return Some("note: --simd off is up to 30 times slower. Leave it out: the results are the same.".into());
    }
    let bot = with(|kind| !kind.is_table()).filter(|_| simd != Simd::OFF && with(BotKind::needs_view).is_none())?;
    Some(format!(
        "note: `{}` is not a table of moves, so the vector engine cannot play this run.\n\
         If it reads only the board and its own turtle, make it with `BotKind::from_table`: that is\n\
         some 30 times faster. If it reads more, say so with `BotKind::needing_view`.",
        bot.name()
    ))
}
