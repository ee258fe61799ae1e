//! `child`: a model of a young player, who only wants to move their own turtle.

use std::sync::Arc;

use shell_sprint_engine::{Atlas, Move, MoveTable};

use crate::BotKind;

struct ChildTable(Arc<MoveTable>);

pub(crate) fn kind() -> BotKind {
    let summary =
        "A model of a young child: moves its own turtle as far forward as it can, and knows nothing of riding.";
    BotKind::from_table("child", summary, |_, context| {
        Ok(context.unseeded().shared(|| ChildTable(Arc::new(table(context.atlas())))).0.clone())
    })
    .weak()
    .with_cost("2")
}

/// A card on its own turtle scores its steps, and any other move nothing.
fn table(atlas: &Atlas) -> MoveTable {
    MoveTable::from_scores(atlas, |position, scores| {
        let (board, turtle) = atlas.example(position);
        let ranks = board.ranks();
        scores.fill(0.0);
        for (card, _) in atlas.rules().deck().kinds() {
            scores[atlas.slot(&ranks, Move { card, turtle })] = atlas.rules().effect(card).steps.into();
        }
    })
}
