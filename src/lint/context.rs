//! What the lints are given: the game, and the analyses that they share.

use super::Target;
use super::findings::owner;
use crate::analysis::{ByteSet, CrossReferences, Possible, Tables, TooComplex};
use crate::ir::{
    Action, Condition, Entity, Game, Operand, Position, Provenance, RoomId, Rule, RuleId,
    RuleTable, Slot, Step, Table, TextId, Word,
};

/// With fewer unreachable rooms than this, a game is never taken for a later part of a series.
const FEWEST_STRANDED_ROOMS: usize = 10;

pub(super) struct Context<'a> {
    pub(super) game: &'a Game,
    pub(super) provenance: &'a Provenance,
    pub(super) references: CrossReferences,
    pub(super) position: Option<&'a Position>,
    pub(super) goal: Option<&'a str>,
    /// The first entry of the vocabulary for each number.
    pub(super) words: [Option<&'a Word>; 256],
    damaged: Vec<Entity>,
}

impl<'a> Context<'a> {
    pub(super) fn new(target: Target<'a>) -> Self {
        let Target { game, provenance, diagnostics, position, goal } = target;
        let words = game.words_by_number();
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let damaged = errors.filter_map(|error| error.entity).map(owner).collect();
        let references = CrossReferences::new(game);
        Self { game, provenance, references, position, goal, words, damaged }
    }

    /// Whether an entity, or the room, object or rule that it is a part of, is damaged.
    pub(super) fn is_damaged(&self, entity: Entity) -> bool {
        match owner(entity) {
            Entity::Rule(table, id) => self.game.table(table).get(id).is_some_and(|r| r.damaged),
            owner => self.damaged.contains(&owner),
        }
    }

    /// The rules that are not damaged.
    pub(super) fn rules(&self) -> impl Iterator<Item = (RuleTable, RuleId, &'a Rule)> + use<'a> {
        self.game.all_rules().filter(|(.., rule)| !rule.damaged)
    }

    /// The step at a site, if the site is one.
    pub(super) fn step_at(&self, site: Entity) -> Option<Step> {
        let Entity::Step(table, id, index) = site else { return None };
        self.game.table(table).get(id)?.steps.get(index).copied()
    }

    /// How many rooms can be reached, and out of how many. Parts of a game often keep each
    /// other's numbers as empty rooms, which are not counted.
    pub(super) fn rooms_reached(&self, possible: &Possible<'_>) -> (usize, usize) {
        let rooms = self.game.rooms.keys().filter(|room| !self.is_blank(TextId::Room(*room)));
        let rooms: ByteSet = rooms.map(|room| room.0).collect();
        ((rooms & possible.rooms()).len(), rooms.len())
    }

    /// Whether a step names the flag that is some byte of the state, such as the room.
    pub(super) fn names_flag_at(&self, step: Step, slot: Slot) -> bool {
        let layout = &self.game.interpreter.state;
        step.operands().any(|operand| matches!(operand, Operand::Flag(f) if layout.flag(f) == slot))
    }

    /// The numbers of the words that have one of these spellings.
    pub(super) fn words_spelled(&self, spellings: &[&str]) -> ByteSet {
        let is_wanted =
            |word: &&Word| word.spelling.as_chars().is_some_and(|s| spellings.contains(&s));
        self.game.vocabulary.iter().filter(is_wanted).map(|word| word.id.0).collect()
    }

    /// Where to report that an entry is missing.
    pub(super) fn place_of_entries(&self) -> Entity {
        let tables = [Table::Response, Table::Process, Table::Rooms].map(Entity::Table);
        let given = tables.into_iter().find(|table| self.provenance.spans.get(*table).is_some());
        given.unwrap_or(Entity::Header)
    }

    /// An exit that leads from a room which cannot be reached to one which can. The mistake is
    /// usually that the opposite exit is missing.
    pub(super) fn exit_to_reached_room(
        &self,
        possible: &Possible<'_>,
        from: RoomId,
    ) -> Option<(Entity, String)> {
        let (rooms, reached) = (&self.game.rooms, possible.rooms());
        let exits = &rooms.get(from).filter(|_| !reached.contains(from.0))?.exits;
        let is_one_way = |to: RoomId| {
            reached.contains(to.0)
                && rooms.get(to).is_some_and(|room| room.exits.iter().all(|exit| exit.to != from))
        };
        let index = exits.iter().position(|exit| is_one_way(exit.to))?;
        let site = Entity::Exit(from, index);
        let (to, from) = (self.name(Entity::Room(exits[index].to)), self.name(site));
        Some((site, format!("this leads to {to}, which has no connection back to {from}")))
    }

    /// The Response entries that can run.
    pub(super) fn live_responses(&self, play: &Play<'_>) -> impl Iterator<Item = &'a Rule> {
        let is_live = |id| play.possible().effects((RuleTable::Response, id)).is_some();
        self.game.response.iter().filter(move |(id, _)| is_live(*id)).map(|(_, rule)| rule)
    }
}

/// A rule's actions, with their positions among its steps.
pub(super) fn actions(rule: &Rule) -> impl DoubleEndedIterator<Item = (usize, Action)> + Clone {
    rule.steps.iter().enumerate().filter_map(|(index, step)| match step {
        Step::Do(action) => Some((index, *action)),
        Step::If(_) => None,
    })
}

/// The Process entry that loads a position, unasked, in the first room and nowhere else.
pub(super) fn opening_load(context: &Context<'_>, from_start: &Possible<'_>) -> Option<RuleId> {
    let opens = |id: &RuleId| {
        let steps = &context.game.process[*id].steps;
        let mut conditions = steps.iter().filter(|step| matches!(step, Step::If(_)));
        conditions.next() == Some(&Step::If(Condition::At(RoomId(0))))
            && conditions.next().is_none()
            && steps.contains(&Step::Do(Action::Load))
            && !steps.contains(&Step::Do(Action::Quit))
            && from_start.effects((RuleTable::Process, *id)).is_some_and(|effects| effects.loads)
    };
    context.game.process.keys().find(opens)
}

/// What can happen in play.
pub(super) struct Play<'a> {
    /// What holds whatever LOAD finds.
    pub(super) in_any_state: Possible<'a>,
    /// What a new game reaches, even if it awaits a position.
    pub(super) from_start: Possible<'a>,
    loading: Loading,
}

/// Which saved positions LOAD is assumed to find.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Loading {
    Never,
    OwnPositions,
    GivenPosition,
    /// The game opens by loading what another part has saved, or most of it lies beyond that.
    UnknownPosition,
}

impl<'a> Play<'a> {
    pub(super) fn new(context: &Context<'_>, tables: &'a Tables<'a>) -> Result<Self, TooComplex> {
        let from_start = Possible::in_play(tables, context.position)?;
        let (reached, rooms) = context.rooms_reached(&from_start);
        let stranded = rooms - reached;
        let loading = match context.position {
            _ if !from_start.live_rules().any(|(.., effects)| effects.loads) => Loading::Never,
            Some(_) => Loading::GivenPosition,
            None if opening_load(context, &from_start).is_some() => Loading::UnknownPosition,
            None if stranded >= FEWEST_STRANDED_ROOMS && 2 * stranded > rooms => {
                Loading::UnknownPosition
            }
            None => Loading::OwnPositions,
        };
        Ok(Self { in_any_state: Possible::in_any_state(tables), from_start, loading })
    }

    /// The tightest analysis that is valid for this game.
    pub(super) fn possible(&self) -> &Possible<'a> {
        if self.awaits_position() { &self.in_any_state } else { &self.from_start }
    }

    pub(super) fn awaits_position(&self) -> bool {
        self.loading == Loading::UnknownPosition
    }

    /// The note for a finding that another game's position could prove wrong.
    pub(super) fn assumption(&self) -> Option<&'static str> {
        match self.loading {
            Loading::Never | Loading::UnknownPosition => None,
            Loading::OwnPositions => {
                Some("unless LOAD finds a position from another game; --position gives one")
            }
            Loading::GivenPosition => {
                Some("unless LOAD finds a position from another game, besides the one given")
            }
        }
    }
}
