//! `onnx`: a model of the user's, which gives a logit for each action from the environments' observation.

mod file;
mod model;

use std::sync::Arc;

use shell_sprint_engine::{Dice, Game, Key, Move, Record, View};

use self::model::Model;
use crate::encoding::action::{actions, move_of};
use crate::encoding::{Observations, Observer};
use crate::{Bot, BotKind, BotOption, Decision, Fault};

const FILE: &str = "file";
const TEMPERATURE: &str = "temperature";
/// More games make the model little quicker, and no longer fit a core's cache.
const BATCH: usize = 256;

pub(crate) fn kind() -> BotKind {
    let summary =
        "A trained model in an ONNX file, named as onnx:FILE. It makes the legal action with the highest logit.";
    let kind = BotKind::prepared("onnx", summary, |options, context| {
        let (path, bytes) = options.file(FILE).ok_or("it needs a file. Write onnx:FILE.")?;
        let model = Model::load(bytes, options.companions(FILE), context.rules());
        let model = Arc::new(model.map_err(|problem| format!("{path} {problem}"))?);
        let temperature = options.number(TEMPERATURE) as f32;
        let make = move || ModelBot { model: model.clone(), temperature, observer: Observer::default() };
        // One turn shows most faults before any game, and before any output is replaced.
        let record = Record::new(Game::deal(context.rules(), context.players(), Key::default()));
        answers(&mut [(&mut make(), &record.view(0), Dice::from_seed(0))])
            .and_then(|mut answers| answers.remove(0))
            .map_err(|fault| format!("{path}: {fault}"))?;
        Ok(make)
    });
    let model = BotOption::file(FILE, "The model, with the input `observation` and the output `logits`.");
    let temperature = "Above 0, it draws each action, with chances of exp(logit / temperature).";
    kind.option(model.first().with_companions(file::external_files))
        .option(BotOption::number(TEMPERATURE, 0.0, 0.0..=100.0, temperature))
        .with_cost("that of its model")
        .needing_view()
        .batched_by(BATCH)
}

struct ModelBot {
    model: Arc<Model>,
    temperature: f32,
    observer: Observer,
}

impl ModelBot {
    /// The action to make, or `None` if none is legal.
    fn pick(&self, logits: &[f32], mask: &[i8], dice: Dice) -> Result<Option<usize>, Fault> {
        let legal =
            || mask.iter().zip(logits).enumerate().filter(|(_, it)| *it.0 == 1).map(|(action, it)| (action, *it.1));
        // Of equal logits the first is taken, as by `argmax` in numpy and PyTorch.
        let best = legal().reduce(|best, next| if next.1 > best.1 || next.1.is_nan() { next } else { best });
        let Some((action, highest)) = best else { return Ok(None) };
        if !highest.is_finite() {
            return Err(Fault::new(format!(
                "its logit for action {action} is {highest}, where a number is needed. Check its weights, and what it divides by."
            )));
        }
        if self.temperature == 0.0 {
            return Ok(Some(action));
        }
        let odds: Vec<f32> = legal().map(|(_, logit)| libm::expf((logit - highest) / self.temperature)).collect();
        Ok(legal().nth(dice.weighted(&odds)).map(|(action, _)| action))
    }
}

/// The turns are all of one model, and there is one at least. A seat that must pass gets `None`.
fn answers(turns: &mut [(&mut ModelBot, &View, Dice)]) -> Result<Vec<Result<Option<Move>, Fault>>, Fault> {
    let rules = turns[0].1.rules();
    let seen = Observations::of(rules, turns.iter_mut().map(|(bot, view, _)| (&mut bot.observer, *view)));
    let logits = turns[0].0.model.logits(&seen.numbers).map_err(Fault::new)?;
    let width = actions(seen.definitions);
    let rows = logits.chunks(width).zip(seen.masks.chunks(width));
    let answer = |((bot, view, dice), (logits, mask)): (&(&mut ModelBot, &View, Dice), _)| {
        Ok(bot.pick(logits, mask, *dice)?.and_then(|action| move_of(rules, view.role(), action as i64)))
    };
    Ok(turns.iter().zip(rows).map(answer).collect())
}

impl Bot for ModelBot {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        self.try_choose(view, dice).unwrap_or_else(|_| dice.pick(view.legal_moves()))
    }

    fn try_choose(&mut self, view: &View, dice: Dice) -> Result<Move, Fault> {
        Ok(answers(&mut [(self, view, dice)])?.remove(0)?.expect("the seat has a legal move"))
    }

    fn choose_many(decisions: &mut [Decision<Self>]) {
        let mut turns: Vec<_> = decisions.iter_mut().map(|it| (&mut *it.bot, &it.view, it.dice)).collect();
        match answers(&mut turns) {
            Ok(answers) => decisions.iter_mut().zip(answers).for_each(|(it, answer)| it.answer = answer.transpose()),
            // Each is asked alone, so that a failure costs only the games that cause it.
            Err(_) => decisions.iter_mut().for_each(|it| it.answer = Some(it.bot.try_choose(&it.view, it.dice))),
        }
    }

    fn new_game(&mut self) {
        self.observer = Observer::default();
    }
}
