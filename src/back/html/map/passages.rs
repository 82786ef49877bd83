//! The ways from room to room: exits, and rules that move the player with GOTO.

use std::collections::BTreeMap;

use super::compass::{Compass, Direction};
use super::geometry::Point;
use crate::analysis::{FlagRole, always_ends_table};
use crate::ir::{
    Action, Condition, Game, ObjectId, Place, RoomId, Rule, RuleId, RuleTable, Step, WordId,
};

/// A rule that applies in more rooms than this gets no line from each.
const MOST_ORIGINS: usize = 4;

pub(in crate::back::html) struct Routes {
    /// Exits first, then rules.
    pub(in crate::back::html) passages: Vec<Passage>,
    /// For each room, the rules that lead to it from no particular room, as a death does.
    pub(super) arrivals: BTreeMap<RoomId, Vec<Cause>>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::back::html) struct Passage {
    pub(in crate::back::html) from: RoomId,
    pub(in crate::back::html) to: RoomId,
    pub(in crate::back::html) cause: Cause,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::back::html) enum Cause {
    Exit(WordId),
    Rule(RuleTable, RuleId),
}

impl Passage {
    pub(super) fn is_between_rooms(&self, game: &Game) -> bool {
        self.from != self.to && game.rooms.is_valid(self.from) && game.rooms.is_valid(self.to)
    }

    /// The first word that takes the player this way, if it is a command that does.
    pub(super) fn word(&self, game: &Game) -> Option<WordId> {
        let word = match self.cause {
            Cause::Exit(word) => word,
            Cause::Rule(RuleTable::Response, id) => game.response[id].verb,
            Cause::Rule(RuleTable::Process, _) => WordId::ANY,
        };
        (word != WordId::ANY).then_some(word)
    }
}

impl Routes {
    pub(in crate::back::html) fn new(game: &Game) -> Self {
        let exits = game.rooms.iter().flat_map(|(from, room)| {
            let passage = move |to, word| Passage { from, to, cause: Cause::Exit(word) };
            room.exits.iter().map(move |exit| passage(exit.to, exit.word))
        });
        let mut routes = Self { passages: exits.collect(), arrivals: BTreeMap::new() };
        let scenery = scenery(game);
        for (table, id, rule) in game.all_rules() {
            let Some((origins, to)) = journey(game, rule, &scenery) else { continue };
            let cause = Cause::Rule(table, id);
            match origins.len() {
                ..=MOST_ORIGINS => {
                    routes.passages.extend(origins.iter().map(|&from| Passage { from, to, cause }));
                }
                _ => routes.arrivals.entry(to).or_default().push(cause),
            }
        }
        routes
    }

    /// Whether a room is on the map: the first is, and any that has a way in or out.
    pub(in crate::back::html) fn include(&self, game: &Game, room: RoomId) -> bool {
        let joins =
            |way: &Passage| (way.from == room || way.to == room) && way.is_between_rooms(game);
        room == RoomId(0) || self.arrivals.contains_key(&room) || self.passages.iter().any(joins)
    }
}

/// The rooms in which a rule can find the player, and the one where it leaves them. If it tests
/// no room, scenery that must be present stands for the room in which that starts.
fn journey(
    game: &Game,
    rule: &Rule,
    scenery: &BTreeMap<ObjectId, RoomId>,
) -> Option<(Vec<RoomId>, RoomId)> {
    let is_room = |flag| FlagRole::of(flag, game) == Some(FlagRole::Room);
    let (mut at, mut beside, mut to) = (None, None, None);
    let (mut above, mut below) = (None, usize::from(u8::MAX));
    for step in rule.steps.iter().filter(|_| !rule.damaged) {
        match *step {
            Step::If(_) if to.is_some() => {}
            Step::If(Condition::At(room)) => at = Some(room),
            Step::If(Condition::Equal(flag, room)) if is_room(flag) => at = Some(RoomId(room)),
            Step::If(Condition::AtGreater(room)) => above = above.max(Some(room)),
            Step::If(Condition::AtLess(room)) => below = below.min(room.number()),
            Step::If(Condition::Present(object)) => {
                beside = scenery.get(&object).copied().or(beside)
            }
            Step::Do(Action::Goto(room)) => to = Some(room),
            Step::Do(Action::Let(flag, room)) if is_room(flag) => to = Some(RoomId(room)),
            Step::Do(action) if always_ends_table(game, action) => break,
            _ => {}
        }
    }
    let to = to?;
    if above.is_some() {
        below = below.min(game.rooms.len());
    }
    let range = (0..below as u8).map(RoomId).filter(|room| Some(*room) > above);
    Some((at.or(beside).map_or_else(|| range.collect(), |room| vec![room]), to))
}

/// The room of each object that no rule can pick up or put elsewhere.
fn scenery(game: &Game) -> BTreeMap<ObjectId, RoomId> {
    let mut rooms = BTreeMap::new();
    for (id, object) in game.objects.iter().filter(|(_, object)| object.word == WordId::ANY) {
        if let Place::Room(room) = object.start {
            rooms.insert(id, room);
        }
    }
    for step in game.all_rules().flat_map(|(.., rule)| &rule.steps) {
        if let Step::Do(Action::Get(id) | Action::Create(id) | Action::Place(id, _)) = step {
            rooms.remove(id);
        }
    }
    rooms
}

/// The passage that stands for all those from one room to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub(super) passage: Passage,
    pub(super) direction: Option<Direction>,
}

impl Way {
    /// The step on the grid, for a compass direction.
    pub(super) fn step(&self) -> Option<Point> {
        match self.direction {
            Some(Direction::Flat(step)) => Some(step),
            _ => None,
        }
    }

    pub(super) fn is_exit(&self) -> bool {
        matches!(self.passage.cause, Cause::Exit(_))
    }

    /// The lowest is the best to draw.
    fn rank(&self) -> (bool, bool, bool) {
        (self.step().is_none(), self.direction.is_none(), !self.is_exit())
    }
}

/// All that joins two rooms, which the map draws as one line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Connection {
    pub(super) there: Way,
    pub(super) back: Option<Way>,
}

impl Connection {
    pub(super) fn rooms(&self) -> [RoomId; 2] {
        [self.there.passage.from, self.there.passage.to]
    }

    pub(super) fn ways(&self) -> impl Iterator<Item = Way> {
        [Some(self.there), self.back].into_iter().flatten()
    }

    /// Where the second room should lie from the first, if the compass says.
    pub(super) fn bearing(&self) -> Option<Point> {
        let back = self.back.and_then(|way| way.step()).unwrap_or_default();
        Some((self.there.step()? - back).signs()).filter(|step| *step != Point::ZERO)
    }

    /// Whether the way back is in the opposite direction.
    pub(super) fn is_symmetrical(&self) -> bool {
        let back = self.back.and_then(|way| way.direction);
        back.is_some() && back == self.there.direction.map(Direction::opposite)
    }
}

/// One connection for each pair of rooms that any passage joins.
pub(super) fn connections(game: &Game, passages: &[Passage], compass: &Compass) -> Vec<Connection> {
    let mut pairs = BTreeMap::<(RoomId, RoomId), [Vec<Way>; 2]>::new();
    for &passage in passages.iter().filter(|passage| passage.is_between_rooms(game)) {
        let Passage { from, to, .. } = passage;
        let direction = passage.word(game).and_then(|word| compass.direction(word));
        let ways =
            &mut pairs.entry((from.min(to), from.max(to))).or_default()[usize::from(from > to)];
        if ways.iter().all(|way| way.direction != direction) {
            ways.push(Way { passage, direction });
        }
    }
    let best = |[first, second]: [Vec<Way>; 2]| {
        let mut all = Vec::new();
        for (theres, backs) in [(&first, &second), (&second, &first)] {
            for &there in theres {
                all.extend(backs.iter().map(|&back| Connection { there, back: Some(back) }));
                all.extend(backs.is_empty().then_some(Connection { there, back: None }));
            }
        }
        all.into_iter().min_by_key(|connection| {
            let back = connection.back.map(|way| way.rank());
            let is_flat = connection.there.step().is_some();
            (!is_flat, !connection.is_symmetrical(), connection.there.rank(), back)
        })
    };
    pairs.into_values().filter_map(best).collect()
}
