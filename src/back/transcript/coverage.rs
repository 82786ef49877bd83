//! Lists the rules, rooms and messages that no script reached.

use std::collections::HashSet;

use crate::ir::{Entity, Game, TextId};
use crate::play::Session;

/// Blank rooms and messages are left out, since they only fill the gaps in a table.
pub(super) fn report(game: &Game, session: &Session, reached: &HashSet<Entity>) -> String {
    let rules = game.all_rules().map(|(table, id, _)| Entity::Rule(table, id)).collect();
    let written = |is_wanted: fn(&TextId) -> bool| -> Vec<Entity> {
        let texts = game.texts().map(|(id, _)| id).filter(is_wanted);
        texts.filter(|id| session.quoted(*id).is_some()).map(Entity::from).collect()
    };
    let (mut totals, mut gaps) = (String::new(), String::new());
    for (kind, all, fate) in [
        ("rules", rules, "never fired"),
        ("rooms", written(|id| matches!(id, TextId::Room(_))), "was never entered"),
        ("messages", written(|id| matches!(id, TextId::Message(_))), "was never printed"),
    ] {
        let missed: Vec<_> = all.iter().filter(|entity| !reached.contains(entity)).collect();
        totals += &format!("{kind}: {} of {} reached\n", all.len() - missed.len(), all.len());
        if !missed.is_empty() {
            gaps.push('\n');
        }
        gaps.extend(
            missed.into_iter().map(|entity| format!("{} {fate}\n", session.located(*entity))),
        );
    }
    totals + &gaps
}
