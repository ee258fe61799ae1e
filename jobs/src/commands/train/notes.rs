//! What `train` keeps in a file beside the weights.

use std::path::Path;

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{Answers, BotContext, BotSpec, Identity, Probe, Weights};
use shell_sprint_sim::Error;
use shell_sprint_sim::training::CurvePoint;

use crate::store::Discrepancy;

#[derive(Serialize, Deserialize)]
pub(super) struct TrainingNotes {
    pub seed: u64,
    /// The games that were asked for.
    pub games: u64,
    /// The fingerprint of the weights that it began with, or `nothing`.
    pub from: String,
    pub against: Option<Identity>,
    /// How that bot answered a probe, unless it is built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<Answers>,
    pub curve: Vec<CurvePoint>,
    /// The games of the point of the curve whose network the file plays by, unless that is the latest network.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept: Option<u64>,
}

fn cannot_resume(path: &Path, reason: &str) -> Error {
    Error::BadInput(format!("cannot resume {}, which {reason}", path.display()))
}

impl TrainingNotes {
    pub fn of(weights: &Weights, path: &Path) -> Result<Self, Error> {
        let remedy = "`train` did not write. Name it with --from, and choose another --out.";
        Self::deserialize(weights.notes()).map_err(|_| cannot_resume(path, remedy))
    }

    /// Takes up the curve of a saved training, if that is this one.
    pub fn go_on_from(
        &mut self,
        saved: Self,
        weights: &Weights,
        context: &BotContext,
        path: &Path,
    ) -> Result<(), Error> {
        let fits = weights.check(context.rules(), context.players());
        fits.map_err(|problem| cannot_resume(path, &problem.to_string()))?;
        let rival = |notes: &Self| {
            notes.against.as_ref().map_or("none".into(), |bot| format!("`{}`, version {}", bot.bot, bot.version))
        };
        let differences = [
            Discrepancy::of("seed", [saved.seed, self.seed]),
            // What an earlier version of the network began with has another fingerprint now, or is no longer shipped.
            Discrepancy::of("--from", [&saved.from, &self.from]).filter(|_| !weights.is_migrated()),
            Discrepancy::of("--against", [rival(&saved), rival(self)]),
            Discrepancy::of("points", [weights.rules(), context.rules()].map(|rules| format!("{:?}", rules.points()))),
        ];
        let differences: Vec<_> = differences.into_iter().flatten().collect();
        if !differences.is_empty() {
            let list = Discrepancy::list(&differences, ["then", "now"]);
            let remedy = "Go back to what it had, or name it with --from and choose another --out.";
            return Err(cannot_resume(path, &format!("holds another training:\n{list}{remedy}")));
        }
        if self.games < saved.games {
            let reason = format!("was asked for more games. Give --games {} or more.", saved.games);
            return Err(cannot_resume(path, &reason));
        }
        (self.curve, self.answers, self.kept) = (saved.curve, saved.answers, saved.kept);
        if weights.is_migrated() && weights.games() < self.games {
            context.monitor().notify(&format!(
                "note: {} holds an earlier version of the network. It goes on learning, with a new learning curve.",
                path.display()
            ));
            (self.curve, self.kept) = (Vec::new(), Some(weights.games()));
        }
        Ok(())
    }

    /// Records how the rival plays. It fails if that is not how it played when the training began.
    pub fn probe(&mut self, rival: &BotSpec, context: &BotContext) -> Result<(), Error> {
        let Some(mut probe) = Probe::new(rival, &Probe::context(context))? else { return Ok(()) };
        if self.answers.as_ref().is_some_and(|saved| !probe.plays_as(saved)) {
            refuse!(
                "cannot resume, since bot `{}` plays otherwise than when the training began. Go back to that bot, or \
                 name the file with --from and choose another --out.",
                rival.name()
            );
        }
        self.answers.get_or_insert_with(|| probe.answers());
        Ok(())
    }
}
