//! Lists the ways in which a game can end, and guesses which is the victory.

use std::cmp::Reverse;

use super::outline::{LiveRule, Outline};
use super::world::World;
use super::{Goal, Solver};
use crate::analysis::{Control, Meaning, Sign};
use crate::ir::{Action, Operand, RoomId, RuleKey, Step, TextId};
use crate::play::Roll;
use crate::play::silent::{Cue, FixedChoices, Point, State};
use crate::render::{Presentation, Typesetter};

/// Phrases are matched at the start of a word, and a trailing space makes one a whole word.
#[rustfmt::skip]
const VICTORY: &[&str] = &[
    "congratulat", "well done", "have won ", "ve won ", "you win ", "you won ", "victor", "completed",
    "have solved", "succeeded", "triumph", "hero ", "bravo", "you saved", "have saved",
    "have escaped", "happily ever", "enhorabuena", "felicidades", "felicitaciones",
    "has ganado", "conseguido", "parabens", "gagne", "gratul", "gewonnen", "complimenti", "hai vinto",
];
#[rustfmt::skip]
const CLOSURE: &[&str] = &[
    "the end ", "next part", "load part", "part 2", "part two", "part 3", "episode", "password",
];
#[rustfmt::skip]
const DEFEAT: &[&str] = &[
    "dead ", "die ", "died", "dies ", "death", "kill", "drown", "fail", "starve", "too late", "perish",
    "muert", "mueres", "not won ", "t won ", "not completed", "lost ", "cannot",
];

pub(crate) struct Ending {
    pub(crate) rule: RuleKey,
    /// How far the rule must get for the game to be over.
    pub(crate) point: Point,
    /// What it prints, or else the description of the room in which it fires.
    pub(crate) text: String,
}

fn mentions(text: &str, phrases: &[&str]) -> bool {
    let lower = text.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let spaced = format!(" {} ", words.join(" "));
    phrases.iter().any(|phrase| spaced.contains(&format!(" {phrase}")))
}

pub(super) fn sounds_like_victory(text: &str) -> bool {
    mentions(text, VICTORY)
}

impl Solver<'_> {
    /// Lists the endings, the likeliest victory first: by its words, then by how much it takes to reach.
    pub(crate) fn endings(&self) -> Vec<Ending> {
        let (game, presentation) = (self.game, Presentation::default());
        let mut typesetter = Typesetter::new(game, &presentation);
        let outline = Outline::new(game, None);
        let texts =
            outline.rules.iter().map(|live| (live, text_of(&outline, live, &mut typesetter)));
        let candidates: Vec<_> = texts.filter(|(live, text)| is_ending(live, text)).collect();

        let goal = Goal::of_rules(candidates.iter().map(|(it, _)| it.key));
        let world = World::new(game, self.position, &goal);
        let mut start = State::BLANK;
        world.core.engine().play(&mut start, Cue::NewGame, &mut FixedChoices::new(Roll::MIDDLE));
        let score = game.interpreter.flags.score;
        let scores =
            |it: &Meaning| matches!(it, Meaning::Count(id, Sign::Plus, _) if Some(*id) == score);
        let mut ranked = Vec::new();
        for (live, text) in candidates {
            let nodes = world.graph.goal_nodes(&Goal::of_rules([live.key]));
            let distance = world.graph.estimator(&nodes).distance(&start);
            let merit = 4 * i32::from(mentions(&text, VICTORY))
                + 2 * i32::from(mentions(&text, CLOSURE))
                + i32::from(live.meanings.iter().any(scores))
                - 2 * i32::from(mentions(&text, DEFEAT))
                - i32::from(distance.is_some_and(|actions| actions <= 1));
            // A victory that cannot be had is still the victory, unless a position may be to blame.
            let is_another_parts =
                distance.is_none() && self.position.is_none() && hands_over(&outline);
            let depth = distance.unwrap_or(usize::MAX);
            let rank = Reverse((!is_another_parts, merit, distance.is_some(), depth));
            ranked.push((rank, Ending { rule: live.key, point: last_point(live), text }));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, ending)| ending).collect()
    }
}

/// Whether the game saves of its own accord, as one part of several does.
fn hands_over(outline: &Outline) -> bool {
    outline.rules.iter().any(|live| !live.is_response() && has(live, Action::Save))
}

fn has(live: &LiveRule, action: Action) -> bool {
    live.rule.steps.contains(&Step::Do(action))
}

fn is_ending(live: &LiveRule, text: &str) -> bool {
    let asks = live.meanings.contains(&Meaning::Control(Control::Confirm));
    let is_last_word =
        has(live, Action::Score) || has(live, Action::Turns) || has(live, Action::Save);
    let is_announced =
        !live.tests.is_empty() && (mentions(text, VICTORY) || mentions(text, CLOSURE));
    live.ends_game || (!asks && has(live, Action::End)) || (is_announced && (is_last_word || asks))
}

/// An ending that neither saves nor ends the game is over after its last message or question.
fn last_point(live: &LiveRule) -> Point {
    let mut point = Point::Start;
    for step in &live.rule.steps {
        match *step {
            Step::Do(Action::Save) => return Point::Save,
            Step::Do(Action::End) => return Point::EndOfGame,
            Step::Do(Action::Quit) => point = Point::Yes,
            Step::Do(Action::Message(id) | Action::Fragment(id)) => point = Point::Message(id),
            _ => {}
        }
    }
    if live.ends_game { Point::EndOfGame } else { point }
}

fn text_of(outline: &Outline, live: &LiveRule, typesetter: &mut Typesetter) -> String {
    let operands = live.rule.steps.iter().flat_map(|step| step.operands());
    let messages = operands.filter_map(|operand| match operand {
        Operand::Message(id) => Some(TextId::Message(id)),
        _ => None,
    });
    let mut texts: Vec<TextId> = messages.collect();
    let room = live.allows(outline.layout().room).only();
    let room = room.filter(|_| texts.is_empty() && !live.is_response());
    texts.extend(room.map(|room| TextId::Room(RoomId(room))));
    let lines: Vec<String> = texts.into_iter().filter_map(|id| typesetter.one_line(id)).collect();
    lines.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}
