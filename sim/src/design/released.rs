//! Earlier names, which keep working.

use shell_sprint_bots::BotSpec;

#[doc(hidden)]
#[deprecated(note = "renamed to `Agreement`")]
pub use super::Agreement as Verdict;
#[doc(hidden)]
#[deprecated(note = "renamed to `RunContext`")]
pub use super::RunContext as Venue;
#[allow(deprecated)]
pub use super::old_measure::{Change, Measure};
use super::{BalanceStudy, SearchStudy, SecondOpinion, StudyBot, StudyHeader, SweepStudy};

#[doc(hidden)]
#[deprecated(note = "renamed to `BalanceStudy`")]
pub type Balance<'a> = BalanceStudy<'a>;

#[doc(hidden)]
#[deprecated(note = "renamed to `SweepStudy`")]
pub type Sweep<'a> = SweepStudy<'a>;

#[doc(hidden)]
#[deprecated(note = "renamed to `SearchStudy`")]
pub type Search<'a> = SearchStudy<'a>;

#[doc(hidden)]
#[deprecated(note = "renamed to `StudyBot`")]
pub type Performer = StudyBot;

#[doc(hidden)]
#[deprecated(note = "renamed to `StudyHeader`")]
pub type Subject = StudyHeader;

#[doc(hidden)]
#[deprecated(note = "renamed to `SecondOpinion`")]
pub type Confirmation = SecondOpinion;

impl StudyBot {
    #[doc(hidden)]
    #[deprecated(note = "renamed to `spec`")]
    pub fn recipe(&self) -> &BotSpec {
        self.spec()
    }
}
