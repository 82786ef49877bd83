//! What a search aims for, and how users name it.

use std::collections::BTreeSet;

use crate::analysis::ByteSet;
use crate::ir::{Entity, Game, Names, Operand, RoomId, RuleId, RuleKey, RuleTable};
use crate::play::silent::{Finish, Point, Turn};

/// Some rules and rooms, any one of which will do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Goal {
    pub(crate) rules: BTreeSet<RuleKey>,
    /// How far each of those rules must get. Of several points in one rule, any will do.
    pub(super) points: BTreeSet<(RuleKey, Point)>,
    pub(super) rooms: ByteSet,
    /// How the turn that reaches the rule or the room must finish, if it matters.
    pub(super) finish: Option<Finish>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GoalError {
    #[error(
        "`{0}` is no goal of this game: give response-N, process-N, room-N or a name from its source"
    )]
    Unknown(String),
    #[error("`{0}` is no goal of this game: did you mean `{1}`?")]
    Misspelt(String, String),
    #[error("the game has no {0}: it has {1} of those, counted from 0")]
    OutOfRange(String, usize),
    #[error("no rule prints the message `{0}`")]
    Unprinted(String),
    #[error("`{0}` names an object or a flag, but a goal is a rule, a room or a message")]
    WrongKind(String),
    #[error("`{0}` names both a room and a message: write room-{1} for the room, or name the rule")]
    Ambiguous(String, RoomId),
}

impl Goal {
    pub(crate) fn of_rules(rules: impl IntoIterator<Item = RuleKey>) -> Self {
        Self::of_points(rules.into_iter().map(|rule| (rule, Point::Start)))
    }

    pub(crate) fn of_points(points: impl IntoIterator<Item = (RuleKey, Point)>) -> Self {
        let points = BTreeSet::from_iter(points);
        Self { rules: points.iter().map(|(rule, _)| *rule).collect(), points, ..Self::default() }
    }

    /// Reads goals that are separated by commas.
    pub(crate) fn parse(text: &str, game: &Game, names: &Names) -> Result<Self, GoalError> {
        let mut goal = Self::default();
        text.split(',').try_for_each(|name| goal.add(name.trim(), game, names))?;
        Ok(Self { rooms: goal.rooms, ..Self::of_points(goal.points) })
    }

    fn add(&mut self, name: &str, game: &Game, names: &Names) -> Result<(), GoalError> {
        let numbered = |kind: &str, count: usize| {
            let (prefix, digits) = name.rsplit_once('-')?;
            let number =
                digits.parse::<usize>().ok().filter(|_| prefix.eq_ignore_ascii_case(kind))?;
            let too_high = GoalError::OutOfRange(name.into(), count);
            Some(if number < count { Ok(number) } else { Err(too_high) })
        };
        for table in RuleTable::BOTH {
            if let Some(number) = numbered(table.name(), game.table(table).len()) {
                self.points.insert(((table, RuleId(number? as u32)), Point::Start));
                return Ok(());
            }
        }
        if let Some(number) = numbered("room", game.rooms.len()) {
            self.rooms |= ByteSet::of(number? as u8);
            return Ok(());
        }
        match (names.rule(name), names.room(name), names.message(name)) {
            (Some(rule), ..) => self.points.extend([(rule, Point::Start)]),
            (None, Some(room), Some(_)) => return Err(GoalError::Ambiguous(name.into(), room)),
            (None, Some(room), None) => self.rooms |= ByteSet::of(room.0),
            (None, None, Some(message)) => {
                let printers = game.all_rules().filter(|(.., rule)| {
                    let mut operands = rule.steps.iter().flat_map(|step| step.operands());
                    operands.any(|operand| operand == Operand::Message(message))
                });
                let printers: Vec<_> =
                    printers.map(|(table, id, _)| ((table, id), Point::Message(message))).collect();
                if printers.is_empty() {
                    return Err(GoalError::Unprinted(name.into()));
                }
                self.points.extend(printers);
            }
            (None, None, None) => return Err(unknown(name, names)),
        }
        Ok(())
    }

    pub(super) fn is_met_by(&self, turn: &Turn) -> bool {
        self.finish.is_none_or(|finish| finish == turn.finish)
            && (turn.points.iter().any(|point| self.points.contains(point))
                || turn.rooms.iter().any(|room| self.rooms.contains(room.0)))
    }

    /// Its rules and rooms, by number.
    pub(crate) fn label(&self) -> String {
        let rooms = self.rooms.iter().map(|room| format!("room-{room}"));
        self.rules.iter().copied().map(rule_label).chain(rooms).collect::<Vec<_>>().join(",")
    }
}

pub(crate) fn rule_label((table, id): RuleKey) -> String {
    format!("{}-{id}", table.name())
}

fn unknown(name: &str, names: &Names) -> GoalError {
    if names.find(name).next().is_some() {
        return GoalError::WrongKind(name.into());
    }
    let goals = names.iter().filter(|(_, entity)| {
        matches!(entity, Entity::Rule(..) | Entity::Room(_) | Entity::Message(_))
    });
    let nearest = goals.map(|(known, _)| (strsim::damerau_levenshtein(known, name), known)).min();
    match nearest {
        Some((distance, known)) if 3 * distance <= known.len() => {
            GoalError::Misspelt(name.into(), known.into())
        }
        _ => GoalError::Unknown(name.into()),
    }
}
