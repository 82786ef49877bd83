//! Writes those of the interpreter's routines that the game can reach.

use std::collections::BTreeMap;

use super::expression::{Scope, Variable};
use super::symbols::{self, Kind};
use super::writer::Writer;
use crate::ir::ObjectId;
use crate::lower::{Callee, Library, Routine};

impl Writer<'_> {
    /// Adds each routine that has been called so far, and whatever those call.
    pub(super) fn extend_library(&mut self, written: &mut BTreeMap<Routine, String>) {
        // The templates call the first, and a text with a bad code calls the second.
        self.uses.routines.insert(Routine::Play, 1);
        if self.texts.has_faults {
            self.uses.routines.insert(Routine::Fault, 0);
        }
        while let Some((&routine, &arguments)) =
            self.uses.routines.iter().find(|(routine, _)| !written.contains_key(*routine))
        {
            written.insert(routine, self.routine(routine, arguments));
        }
    }

    fn routine(&mut self, routine: Routine, arguments: usize) -> String {
        let procedure = Library(&self.game.interpreter).procedure(routine);
        // The light is the one thing that these routines name, and a variable must not hide it.
        let light = self.names.thing(ObjectId::LIGHT).to_owned();
        let variable = |(position, name): (usize, &&str)| {
            let kind = Kind::of_local(routine, position, name);
            let name = match kind {
                Kind::Message | Kind::SystemMessage => "text".to_owned(),
                _ if *name == light => format!("{name}_"),
                _ => name.to_string(),
            };
            Variable { name, kind, is_used: false }
        };
        let mut scope =
            Scope::new(self, procedure.locals.iter().enumerate().map(variable).collect());
        scope.block(&procedure.body);
        scope.finish(&procedure.body);
        let mut out = format!("! {}\n", procedure.purpose);
        scope.into_routine(symbols::callee(Callee::Routine(routine)), arguments, &mut out);
        out
    }
}
