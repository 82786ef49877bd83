//! Puts a proof into words: what it is that the player cannot have.

use std::collections::BTreeSet;

use super::decide::Proof;
use super::exhaustive::{Exhaustive, Luck, Verdict};
use super::world::World;
use super::{Goal, Solver, rule_label};
use crate::analysis::{Cause, Control, Fate, Meaning, Possible, Tables};
use crate::diag::counted;
use crate::ir::{Entity, Operand, RuleKey, RuleTable, Step, TextId, WordId};
use crate::play::silent::Point;
use crate::render::{Presentation, Typesetter};

/// How much of a room's or an object's text identifies it.
const CAPTION: usize = 30;
/// How many turns may be played to find out which conditions are to blame.
const TURNS_TO_BLAME: usize = 500_000;

impl Solver<'_> {
    pub(super) fn explain(&self, world: &World, goal: &Goal, proof: &Proof) -> String {
        let tables = Tables::new(self.game).ok();
        let possible = tables.as_ref().and_then(|it| Possible::in_play(it, self.position).ok());
        let reason = |&key: &RuleKey| {
            let (heading, rule) = (self.heading(key), &self.game.table(key.0)[key.1]);
            match (possible.as_ref().map(|possible| possible.fate(key)), proof) {
                _ if rule.damaged => format!("{heading} is damaged, and never runs"),
                (Some(Fate::Dead(Cause::Word(word))), _) => {
                    format!("{heading} needs word {word}, which cannot be typed")
                }
                (Some(Fate::Dead(Cause::Condition(step))), _) => {
                    let condition = self.condition(rule.steps[*step]);
                    let with = if *step > 0 { " along with the conditions before it" } else { "" };
                    format!("{heading} needs {condition}, which never holds{with}")
                }
                (Some(Fate::Dead(Cause::Hidden { by_rules, .. })), _) => {
                    let rivals: Vec<_> =
                        by_rules.iter().map(|id| self.heading((key.0, *id))).collect();
                    let rivals =
                        if rivals.is_empty() { "an exit".into() } else { rivals.join(" or ") };
                    format!("whenever {heading} could fire, {rivals} comes first")
                }
                (_, Proof::Exhaustion { .. }) => self.blame(world, goal, key),
                (_, Proof::Analysis) => format!("{heading} never fires"),
            }
        };
        let rooms =
            goal.rooms.iter().map(|room| format!("no way that can be taken leads to room-{room}"));
        let mut text = goal.rules.iter().map(reason).chain(rooms).collect::<Vec<_>>().join("; ");
        if let Proof::Exhaustion { states } = proof {
            let states = counted(*states, "state");
            text += &format!(" ({states} searched, which is all that could lead there)");
        }
        let loads = world.outline.rules_with(Meaning::Control(Control::Load)).next().is_some();
        if loads && self.position.is_none() {
            text += ". If this is a later part of a game, give it the last part's --position";
        }
        text
    }

    /// A rule's label, with its name if it has one, and its words if it answers a command.
    pub(crate) fn heading(&self, (table, id): RuleKey) -> String {
        let (rule, label) = (&self.game.table(table)[id], rule_label((table, id)));
        let words = [rule.verb, rule.noun].into_iter().filter(|word| *word != WordId::ANY);
        let words = words.filter_map(|word| self.game.word(word)?.spelling.as_chars());
        let words = words.collect::<Vec<_>>().join(" ").to_lowercase();
        match self.names.of(Entity::Rule(table, id)) {
            Some(name) => format!("{label} ({name})"),
            None if table == RuleTable::Response && rule.verb != WordId::ANY => {
                format!("{label} ({words})")
            }
            None => label,
        }
    }

    /// Says why a search found that a rule of the goal never gets far enough.
    fn blame(&self, world: &World, goal: &Goal, key: RuleKey) -> String {
        // This looks again, with the rule's start as the goal, and at every state: the proof skipped
        // the hopeless ones, in which more conditions may hold together.
        let (start, commands) =
            (Goal::of_rules([key]), world.commands_for_proof().unwrap_or_default());
        let mut search = Exhaustive::new(world, &start, &commands, Luck::Free, None);
        let (rule, steps) = (self.heading(key), &self.game.table(key.0)[key.1].steps);
        let point = goal.points.iter().find(|(rule, _)| *rule == key).map(|(_, point)| *point);
        let action = match point.unwrap_or(Point::Start) {
            Point::Start => "fires",
            Point::Message(_) => "shows the message",
            Point::Yes => "asks its question",
            Point::Save => "saves",
            Point::EndOfGame => "ends the game",
        };
        match search.run(TURNS_TO_BLAME, None, &self.limits) {
            Some(Verdict::Unreachable) => self.never_together(key, &search.held_together(key)),
            Some(Verdict::Reached(_)) => {
                format!("{rule} can fire, but always stops before it {action}")
            }
            Some(Verdict::GaveUp) | None => {
                let conditions = steps.iter().filter(|step| matches!(step, Step::If(_)));
                let conditions: Vec<_> = conditions.map(|step| self.condition(*step)).collect();
                let needs = if conditions.is_empty() { "" } else { ", for which it needs " };
                let conditions = conditions.join(" and ");
                format!("there is no play in which {rule} {action}{needs}{conditions}")
            }
        }
    }

    /// Names as few of a rule's conditions as are enough to stop it.
    fn never_together(&self, key: RuleKey, held_together: &BTreeSet<u64>) -> String {
        let (rule, steps) = (self.heading(key), &self.game.table(key.0)[key.1].steps);
        let count = steps.iter().take(64).take_while(|step| matches!(step, Step::If(_))).count();
        let ever_hold = |wanted: u64| held_together.iter().any(|held| held & wanted == wanted);
        let mut wanted: u64 = (0..count).map(|bit| 1 << bit).sum();
        if held_together.is_empty() {
            return format!("the game always ends before {rule} can fire");
        } else if ever_hold(wanted) {
            return format!(
                "the conditions of {rule} can hold, but something else always comes first"
            );
        }
        for bit in 0..count {
            if !ever_hold(wanted & !(1 << bit)) {
                wanted &= !(1 << bit);
            }
        }
        let needed =
            (0..count).filter(|bit| wanted >> bit & 1 == 1).map(|bit| self.condition(steps[bit]));
        match &needed.collect::<Vec<_>>()[..] {
            [only] => format!("{rule} needs {only}, which holds in no state"),
            several => {
                format!("{rule} needs {}, which hold together in no state", several.join(" and "))
            }
        }
    }

    /// As a source would have it, with the start of its text for a thing that has no name.
    fn condition(&self, step: Step) -> String {
        let presentation = Presentation::default();
        let mut typesetter = Typesetter::new(self.game, &presentation);
        step.operands().fold(step.op().mnemonic().to_owned(), |condition, operand| {
            let (entity, text) = match operand {
                Operand::Room(id) => (Some(Entity::Room(id)), Some(TextId::Room(id))),
                Operand::Object(id) => (Some(Entity::Object(id)), Some(TextId::Object(id))),
                Operand::Flag(id) => (Some(Entity::Flag(id)), None),
                _ => (None, None),
            };
            let number = operand.encode(&self.game.interpreter.objects.places);
            let name = entity.and_then(|it| self.names.of(it));
            match (name, text.and_then(|id| typesetter.one_line(id))) {
                (Some(name), _) => format!("{condition} {name}"),
                (None, Some(text)) => format!("{condition} {number} ({})", opening(&text, CAPTION)),
                (None, None) => format!("{condition} {number}"),
            }
        })
    }
}

/// As many of a text's first words as fit in a width, and at least one.
pub(crate) fn opening(text: &str, width: usize) -> String {
    let mut length = 0;
    let words = text.split_whitespace().enumerate().take_while(|(index, word)| {
        length += word.chars().count() + 1;
        *index == 0 || length <= width + 1
    });
    words.map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}
