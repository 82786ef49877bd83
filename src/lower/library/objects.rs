//! Finding, listing and moving objects.

use super::{Library, Procedure, Routine, procedure};
use crate::ir::{Obstacle, Phrase, Place, WordId};
use crate::lower::build::*;
use crate::lower::{Cell, Fact, Host, Kind, Local, Outcome, Statement, Test, Value};

impl Library<'_> {
    pub(super) fn present(self) -> Procedure {
        let purpose = "PRESENT: whether an object is here, carried or worn.";
        procedure(purpose, [("item", Kind::Object), ("place", Kind::Number)], |[item, place]| {
            code![
                set(place, Cell::PlaceAt(item)),
                when([equal(place, ROOM)], [give(true)]),
                when(self.held(place), [give(true)]),
                give(false),
            ]
        })
    }

    pub(super) fn is_held(self) -> Procedure {
        procedure("Whether a place is with the player.", ["place"], |[place]| {
            code![when(self.held(place), [give(true)]), give(false)]
        })
    }

    pub(super) fn list_end(self) -> Procedure {
        procedure("The number of objects that lists show.", ["end"], |[end]| {
            match self.0.objects.places.list_end {
                Some(code) => code![
                    fetch(end, Host::FindPlace.with(code).with(0).with(Fact::ObjectCount)),
                    give(end)
                ],
                None => code![set(end, Fact::ObjectCount), give(end)],
            }
        })
    }

    pub(super) fn inventory(self) -> Procedure {
        let purpose = "INVEN: lists what is carried or worn.";
        let locals = [
            ("item", Kind::Number),
            ("end", Kind::Number),
            ("place", Kind::Number),
            ("any", Kind::Truth),
        ];
        procedure(purpose, locals, |[item, end, place, any]| {
            code![
                self.say(Phrase::InventoryHeading),
                fetch(end, Routine::ListEnd),
                each(
                    item,
                    end,
                    [
                        set(place, Cell::PlaceAt(item)),
                        when(
                            self.held(place),
                            [
                                set(any, true),
                                run(Host::ShowObject.with(item)),
                                when(
                                    [equal(place, Place::Worn)],
                                    [run(Host::ShowWornSuffix.with(item))]
                                ),
                                run(Host::NewLine),
                            ]
                        ),
                    ]
                ),
                when([equal(any, false)], self.say(Phrase::InventoryEmpty)),
            ]
        })
    }

    pub(super) fn place(self) -> Procedure {
        let purpose =
            "PLACE: moves an object. The count of those carried can fall, but never rises.";
        let locals =
            [("item", Kind::Object), ("destination", Kind::Number), ("place", Kind::Number)];
        procedure(purpose, locals, |[item, destination, place]| {
            code![
                set(place, Cell::PlaceAt(item)),
                when(self.is_counted(place), [self.count_one_less()]),
                set(Cell::PlaceAt(item), destination),
            ]
        })
    }

    pub(super) fn swap(self) -> Procedure {
        let purpose = "SWAP: exchanges two objects' places.";
        let locals = [("first", Kind::Object), ("second", Kind::Object), ("place", Kind::Number)];
        procedure(purpose, locals, |[first, second, place]| {
            code![
                set(place, Cell::PlaceAt(first)),
                set(Cell::PlaceAt(first), Cell::PlaceAt(second)),
                set(Cell::PlaceAt(second), place),
            ]
        })
    }

    pub(super) fn drop_all(self) -> Procedure {
        let purpose = "DROPALL: puts down everything carried or worn.";
        procedure(purpose, ["item", "end"], |[item, end]| {
            code![
                set(self.0.flags.carried_count, 0),
                fetch(end, Routine::ListEnd),
                each(
                    item,
                    end,
                    [when(
                        [holds(Routine::IsHeld.with(Cell::PlaceAt(item)))],
                        [set(Cell::PlaceAt(item), ROOM)]
                    )]
                ),
            ]
        })
    }

    pub(super) fn get(self) -> Procedure {
        self.checked_move("GET: picks an object up.", self.0.objects.get, |item| {
            code![set(Cell::PlaceAt(item), Place::Carried), self.count_one_more()]
        })
    }

    pub(super) fn drop(self) -> Procedure {
        self.checked_move("DROP: puts an object down.", self.0.objects.drop, |item| {
            code![run(Routine::Place.with(item).with(ROOM))]
        })
    }

    pub(super) fn wear(self) -> Procedure {
        let frees_a_hand = !self.0.objects.worn_is_counted;
        self.checked_move("WEAR: puts an object on.", self.0.objects.wear, |item| {
            code![
                set(Cell::PlaceAt(item), Place::Worn),
                frees_a_hand.then(|| self.count_one_less())
            ]
        })
    }

    pub(super) fn remove(self) -> Procedure {
        let takes_a_hand = !self.0.objects.worn_is_counted;
        self.checked_move("REMOVE: takes an object off.", self.0.objects.remove, |item| {
            code![
                set(Cell::PlaceAt(item), Place::Carried),
                takes_a_hand.then(|| self.count_one_more())
            ]
        })
    }

    pub(super) fn named(self) -> Procedure {
        let purpose = "The object that the second word names, if that word is high enough; or -1.";
        procedure(purpose, ["lowest", "item"], |[lowest, item]| {
            code![
                set(item, -1),
                when(
                    [at_least(NOUN, lowest), not_equal(NOUN, WordId::ANY)],
                    [fetch(item, Host::ObjectNamed.with(NOUN))]
                ),
                give(item),
            ]
        })
    }

    pub(super) fn automatic(self, action: Routine) -> Procedure {
        let is_for_clothes = matches!(action, Routine::Wear | Routine::Remove);
        let lowest_word = if is_for_clothes { self.0.objects.first_wearable } else { 0 };
        let purpose = "An AUTO action: works on the object that the second word names.";
        procedure(purpose, ["item"], |[item]| {
            let no_such_object = match self.0.turn.stopping_answers {
                true => code![self.say(Phrase::Cannot), give(Outcome::Done)],
                false => code![give(Outcome::Abandon)],
            };
            code![
                fetch(item, Routine::Named.with(lowest_word)),
                when([less(item, 0)], no_such_object),
                attempt(action.with(item)),
            ]
        })
    }

    fn checked_move(
        self,
        purpose: &'static str,
        checks: &[(Obstacle, Phrase)],
        success: impl FnOnce(Local) -> Vec<Statement>,
    ) -> Procedure {
        procedure(purpose, [("item", Kind::Object), ("place", Kind::Number)], |[item, place]| {
            let check = |&(obstacle, phrase): &(Obstacle, Phrase)| {
                when(self.obstructs(obstacle, place), code![self.say(phrase), give(Outcome::Done)])
            };
            code![
                set(place, Cell::PlaceAt(item)),
                checks.iter().map(check).collect::<Vec<_>>(),
                success(item)
            ]
        })
    }

    fn obstructs(self, obstacle: Obstacle, place: Local) -> Vec<Test> {
        let (count, limit) = (self.0.flags.carried_count, self.carry_limit());
        match obstacle {
            Obstacle::Held => vec![holds(Routine::IsHeld.with(place))],
            Obstacle::NotHeld => vec![fails(Routine::IsHeld.with(place))],
            Obstacle::NotHere => vec![not_equal(place, ROOM)],
            Obstacle::Worn => vec![equal(place, Place::Worn)],
            Obstacle::NotWorn => vec![not_equal(place, Place::Worn)],
            Obstacle::NeitherCarriedNorWorn => {
                vec![not_equal(place, Place::Carried), not_equal(place, Place::Worn)]
            }
            Obstacle::Full => vec![at_least(count, limit)],
            Obstacle::ExactlyFull => vec![equal(count, limit)],
            Obstacle::WornAndFull => vec![equal(place, Place::Worn), at_least(count, limit)],
        }
    }

    fn carry_limit(self) -> Value {
        let changeable = self.0.state.carry_limit.map(Cell::from);
        changeable.map_or(Fact::CarryLimit.into(), Value::from)
    }

    /// Tests that a place is with the player. The codes for worn, carried and the end of the list
    /// are consecutive, so a range will do.
    fn held(self, place: Local) -> Vec<Test> {
        let places = &self.0.objects.places;
        let (lowest, highest) = match places.worn < places.carried {
            true => (Place::Worn, Place::Carried),
            false => (Place::Carried, Place::Worn),
        };
        let below_the_rest = places.list_end.is_none().then(|| at_most(place, highest));
        [at_least(place, lowest)].into_iter().chain(below_the_rest).collect()
    }

    pub(super) fn is_counted(self, place: Local) -> Vec<Test> {
        if self.0.objects.worn_is_counted {
            self.held(place)
        } else {
            vec![equal(place, Place::Carried)]
        }
    }

    fn count_one_more(self) -> Statement {
        let count = self.0.flags.carried_count;
        if self.0.objects.count_wraps {
            increment(count)
        } else {
            when([less(count, 255)], [increment(count)])
        }
    }

    fn count_one_less(self) -> Statement {
        let count = self.0.flags.carried_count;
        if self.0.objects.count_wraps { decrement(count) } else { count_down(count) }
    }
}
