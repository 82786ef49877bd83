//! `#why COMMAND`. A copy of the session plays the command, and its trace is put into words, so
//! the verdict on each condition is the engine's own.

use super::Mistake;
use super::labels::spelling;
use crate::analysis::lowest_automatic_word;
use crate::diag::printable;
use crate::ir::{Entity, Rule, RuleId, RuleTable, Step, TextId, WordId};
use crate::lower::{Global, Host, Question};
use crate::play::line::Line;
use crate::play::{Event, Happening, Session};

impl Session {
    /// One line for each finding.
    pub(super) fn why(&mut self, command: &str) -> Result<Vec<String>, Mistake> {
        if command.is_empty() || command.starts_with('#') {
            return Err(Mistake::Expected("a command for the game, as in #why get lamp"));
        }
        if matches!(self.next_call(), (Host::ReadLine, [question, ..]) if question != Question::Command as i16)
        {
            return Err(Mistake::NotAtPrompt);
        }
        let game = &self.prepared.game;
        let is_unknown = |word: &&str| Line::new(word, game).words.is_empty();
        let unknown = |word| format!("the game does not know the word `{}`", printable(word));
        let mut lines: Vec<_> =
            command.split_whitespace().filter(is_unknown).map(unknown).collect();
        let ([verb, noun], trace) = self.rehearse(command);
        if verb == WordId::ANY {
            lines.push("no rule is tried, since the command has no known word".into());
            return Ok(lines);
        }

        let last_fired = trace.iter().rev().find_map(|happening| match happening {
            Happening::Fired((table @ RuleTable::Response, id)) => Some(Entity::Rule(*table, *id)),
            _ => None,
        });
        // Only an exit leads to a description before any rule has fired.
        let first =
            trace.iter().find(|step| matches!(step, Happening::Fired(_) | Happening::Described(_)));
        let takes_exit = matches!(first, Some(Happening::Described(_)));
        lines.extend(self.about_exit(verb, takes_exit));

        let has_verb = |rule: &Rule| rule.verb == verb || rule.verb == WordId::ANY;
        let has_noun =
            |rule: &Rule| rule.verb == WordId::ANY || [noun, WordId::ANY].contains(&rule.noun);
        let mut is_any_rule_for_it = false;
        for (id, rule) in game.response.iter() {
            let mut verdicts = self.verdicts(id, &trace);
            if verdicts.is_empty() && has_verb(rule) && has_noun(rule) {
                verdicts.push(match last_fired {
                    _ if rule.damaged => "is damaged, and never runs".into(),
                    Some(earlier) => format!("is not tried, since {earlier} ends the turn first"),
                    None => "is not tried, since the exit is taken first".into(),
                });
            }
            if verdicts.last().is_some_and(|verdict| verdict == "fires") {
                verdicts.extend(self.about_automatic_action(rule, noun));
            }
            if !verdicts.is_empty() {
                is_any_rule_for_it |= rule.verb != WordId::ANY;
                let rule = self.located(Entity::Rule(RuleTable::Response, id));
                lines.push(format!("{rule} {}", verdicts.join(", and then ")));
            }
        }
        if !is_any_rule_for_it && !takes_exit {
            let (verb, noun) = (spelling(game, verb), spelling(game, noun));
            lines.push(format!("no rule has the words {verb} {noun}"));
        }
        Ok(lines)
    }

    /// Plays a command on a copy. Returns the two words that it read, and what happened.
    fn rehearse(&self, command: &str) -> ([WordId; 2], Vec<Happening>) {
        let mut copy = self.clone();
        copy.take_trace();
        copy.enter(command);
        // Parsing is over by the first call that is not for a word, and a new game has not begun.
        while let (Host::NextWord, arguments) = copy.next_call() {
            copy.serve(Host::NextWord, arguments);
        }
        let layout = &self.prepared.game.interpreter.state;
        let words = [layout.verb, layout.noun].map(|slot| WordId(copy.now.machine.byte(slot)));
        while !matches!(
            copy.next_event(),
            Event::Line { .. } | Event::Save(_) | Event::Load | Event::Ended { .. }
        ) {}
        (words, copy.take_trace())
    }

    fn about_exit(&self, verb: WordId, is_taken: bool) -> Option<String> {
        let (game, room) = (&self.prepared.game, self.room());
        let mut exits = game.rooms.get(room)?.exits.iter().enumerate();
        let word = spelling(game, verb);
        let Some((index, exit)) = exits.find(|(_, exit)| exit.word == verb) else {
            let is_direction = verb.0 < game.interpreter.turn.first_non_direction;
            return is_direction
                .then(|| format!("{} has no exit {word}", self.located(Entity::Room(room))));
        };
        let (from, to) =
            (self.located(Entity::Exit(room, index)), self.label(Entity::Room(exit.to)));
        let outcome =
            if is_taken { "is taken" } else { "is not taken, since a rule answers first" };
        Some(format!("{from} has an exit {word} to {to}, which {outcome}"))
    }

    /// Why an AUTO action, which works on the object that the second word names, finds none.
    fn about_automatic_action(&self, rule: &Rule, noun: WordId) -> Option<String> {
        let game = &self.prepared.game;
        let (name, lowest) = rule.steps.iter().find_map(|step| match step {
            Step::Do(action) => Some((step.op().mnemonic(), lowest_automatic_word(game, *action)?)),
            Step::If(_) => None,
        })?;
        let word = spelling(game, noun);
        let cause = match game.objects.values().any(|object| object.word == noun) {
            _ if noun == WordId::ANY => "the command has no second word that is known".into(),
            false => format!("no object has the word {word}"),
            true if noun.0 < lowest => format!("{word} is not marked wearable"),
            true => return None,
        };
        Some(format!("{name} finds no object: {cause}"))
    }

    /// What became of one rule of the Response table. A rule may fire and then fail a later test.
    fn verdicts(&self, id: RuleId, trace: &[Happening]) -> Vec<String> {
        let (key, mut verdicts, mut is_running) = ((RuleTable::Response, id), Vec::new(), false);
        for happening in trace {
            match *happening {
                Happening::Fired(rule) => {
                    is_running = rule == key;
                    verdicts.extend(is_running.then(|| "fires".to_owned()));
                }
                Happening::Failed { rule, step, found } if rule == key => {
                    let entity = Entity::Step(RuleTable::Response, id, step);
                    let condition =
                        self.spelled_step(entity, self.prepared.game.response[id].steps[step]);
                    let cause = match (found, self.now.machine.global(Global::FixedRoll)) {
                        (Some((variable, value)), _) => self.describe_value(variable, value),
                        (None, 0) => "the roll is too high this time".into(),
                        (None, roll) => format!("the roll is {roll}"),
                    };
                    verdicts.push(format!("fails at {condition}: {cause}"));
                }
                Happening::Shown(text) if is_running && self.is_refusal(text) => {
                    verdicts.push(format!("is refused: {}", self.quoted(text).unwrap_or_default()));
                }
                Happening::Shown(_) => {}
                Happening::Failed { .. } | Happening::Described(_) => is_running = false,
            }
        }
        verdicts
    }

    /// Whether it is what GET, DROP, WEAR or REMOVE says when it cannot be done.
    fn is_refusal(&self, text: TextId) -> bool {
        let interpreter = &self.prepared.game.interpreter;
        let rules = &interpreter.objects;
        let mut checks = [rules.get, rules.drop, rules.wear, rules.remove].into_iter().flatten();
        checks.any(|(_, phrase)| interpreter.phrases.find(*phrase) == Some(text))
    }
}
