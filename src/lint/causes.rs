//! Traces findings to their causes.
//!
//! One missing exit leaves rooms unreachable, the objects in them unseen and the entries for them
//! dead. Each such finding lists the parts of the game that could have prevented it. Where another
//! finding rules one of those out, the first is a consequence of the second.

use std::collections::HashMap;

use super::Context;
use super::findings::owner;
use crate::analysis::{Meaning, Possible, Role, Test, Thing};
use crate::diag::Severity;
use crate::ir::{Condition, Entity, Operand, Step};

/// A finding lists no more of one thing's changes than this.
const MOST_CHANGES: usize = 64;

/// How a finding stands to the others.
#[derive(Default)]
pub(super) struct Links {
    /// The room, object, flag or entry that it says is never reached, seen, set or run.
    pub(super) rules_out: Option<Entity>,
    /// The parts that, if they were not ruled out, might have prevented it.
    pub(super) depends_on: Vec<Entity>,
    /// Whether it is the best one to show, among findings that are each other's causes.
    pub(super) is_likely_cause: bool,
}

/// For each finding, the index of the one to show it beneath, which itself has none. A finding is
/// never put beneath a milder one.
pub(super) fn first_causes(findings: &[(Severity, &Links)]) -> Vec<Option<usize>> {
    let ruled_out = findings.iter().enumerate().filter_map(|(i, f)| Some((f.1.rules_out?, i)));
    let ruled_out: HashMap<Entity, usize> = ruled_out.collect();
    let mut consequences = vec![Vec::new(); findings.len()];
    for (index, (severity, links)) in findings.iter().enumerate() {
        let causes = links.depends_on.iter().filter_map(|entity| ruled_out.get(entity));
        for cause in causes.filter(|cause| findings[**cause].0 >= *severity) {
            consequences[*cause].push(index);
        }
    }
    // Marks what each start leads to, unless an earlier start has.
    let flood = |starts: &[usize]| {
        let mut roots = vec![None; findings.len()];
        for &start in starts {
            let mut waiting = vec![start];
            while let Some(index) = waiting.pop() {
                if roots[index].is_none() {
                    roots[index] = Some(start);
                    waiting.extend(&consequences[index]);
                }
            }
        }
        roots
    };
    let mut starts: Vec<usize> = (0..findings.len()).collect();
    starts.sort_by_key(|index| !findings[*index].1.is_likely_cause);
    // A start that is still its own root can be a consequence only of a later one, so a second
    // flood, in reverse, leaves the findings that nothing outside their own cycle causes.
    let roots = flood(&starts);
    starts.retain(|start| roots[*start] == Some(*start));
    starts.reverse();
    let roots = flood(&starts).into_iter().enumerate();
    roots.map(|(index, root)| root.filter(|root| *root != index)).collect()
}

impl Context<'_> {
    /// The entries that change a flag or an object, leaving out those that store an unwanted value.
    pub(super) fn changers(&self, thing: Thing, is_wanted: impl Fn(u8) -> bool) -> Vec<Entity> {
        let changes = self.references.to(thing).iter().filter(|r| r.role == Role::Changes);
        let can_help = |site: &Entity| match self.step_at(*site) {
            Some(Step::Do(action)) => {
                Meaning::of(action, self.game).stored().is_none_or(&is_wanted)
            }
            _ => false,
        };
        changes.take(MOST_CHANGES).map(|r| r.site).filter(can_help).map(owner).collect()
    }

    /// The parts of the game that could make a condition hold, or fail, where play never does.
    pub(super) fn enablers(
        &self,
        possible: &Possible<'_>,
        condition: Condition,
        holds: bool,
    ) -> Vec<Entity> {
        let wanted = match Test::new(condition, &self.game.interpreter) {
            Test::Within(slot, values) => Some((slot, if holds { values } else { !values })),
            Test::Presence(..) | Test::Chance(_) => None,
        };
        if wanted.is_some_and(|(slot, values)| possible.values(slot).meets(values)) {
            return Vec::new();
        }
        let is_wanted = |value| wanted.is_none_or(|(_, values)| values.contains(value));
        let (thing, entity) = match Step::If(condition).operands().next() {
            Some(Operand::Room(_)) => {
                let rooms = self.game.rooms.keys().filter(|room| is_wanted(room.0));
                return rooms.map(Entity::Room).collect();
            }
            Some(Operand::Object(id)) => (Thing::Object(id), Entity::Object(id)),
            Some(Operand::Flag(id)) => (Thing::Flag(id), Entity::Flag(id)),
            _ => return Vec::new(),
        };
        [vec![entity], self.changers(thing, is_wanted)].concat()
    }
}
