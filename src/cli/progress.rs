//! The progress bar, which shows only when standard error is a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use shell_sprint_bots::Progress;
use shell_sprint_reports::words::grouped;
use shell_sprint_sim::printable;

/// A stage that is over sooner than this never shows a bar.
const DELAY: Duration = Duration::from_millis(200);

pub fn bar() -> impl FnMut(Progress) + Send {
    let mut start = None;
    let mut bar = None::<ProgressBar>;
    move |progress| {
        if progress.ended {
            start = None;
            return bar.take().iter().for_each(ProgressBar::finish_and_clear);
        }
        let elapsed = start.get_or_insert_with(Instant::now).elapsed();
        if elapsed < DELAY {
            return;
        }
        bar.take_if(|bar| bar.prefix() != printable(progress.stage)).iter().for_each(ProgressBar::finish_and_clear);
        let bar = bar.get_or_insert_with(|| {
            let bar = ProgressBar::new(progress.total_games)
                .with_style(style(progress.total_games > 0))
                .with_position(progress.games);
            bar.reset_eta();
            bar.with_prefix(printable(progress.stage))
        });
        if bar.message() != progress.note {
            bar.set_message(printable(progress.note));
        }
        bar.set_length(progress.total_games);
        bar.set_position(progress.games);
    }
}

fn style(has_end: bool) -> ProgressStyle {
    let rate = |state: &ProgressState, text: &mut dyn std::fmt::Write| {
        let _ = text.write_str(&grouped(state.per_sec() as u64));
    };
    let template = if has_end {
        "{prefix} {wide_bar} {percent}%, {rate} games/s, {eta} left {msg}"
    } else {
        "{prefix}: {human_pos} games, {rate} games/s"
    };
    ProgressStyle::with_template(template).expect("the template is valid").with_key("rate", rate)
}

/// For work whose length is not known.
pub fn spinner(verb: &'static str) -> impl FnMut(Progress) + Send {
    let mut spinner = None::<ProgressBar>;
    move |progress| {
        if progress.ended {
            return spinner.take().iter().for_each(ProgressBar::finish_and_clear);
        }
        let spinner = spinner.get_or_insert_with(|| {
            let spinner = ProgressBar::new_spinner();
            spinner.enable_steady_tick(DELAY);
            spinner
        });
        spinner.set_message(format!("{verb}: {}", printable(progress.stage)));
    }
}
