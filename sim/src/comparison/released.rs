//! Earlier names, which keep working.

use super::{ComparisonSetup, Evidence, FinalScore, PairedTally, PairedTest, Tuner};

#[doc(hidden)]
#[deprecated(note = "renamed to `ComparisonSetup`")]
pub type Trial = ComparisonSetup;

#[doc(hidden)]
#[deprecated(note = "renamed to `PairedTest`")]
pub type Duel = PairedTest;

#[doc(hidden)]
#[deprecated(note = "renamed to `PairedTally`")]
pub type DuelTally = PairedTally;

#[doc(hidden)]
#[deprecated(note = "renamed to `Tuner`")]
pub type Race = Tuner;

#[doc(hidden)]
#[deprecated(note = "renamed to `Evidence`")]
pub type Standard = Evidence;

#[doc(hidden)]
#[deprecated(note = "renamed to `FinalScore`")]
pub type Confirmation = FinalScore;
