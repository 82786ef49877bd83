//! Writes those of the interpreter's routines that the game can reach.

use std::collections::BTreeMap;

use super::expression::{Scope, Variable};
use super::symbols;
use super::writer::Writer;
use crate::ir::ObjectId;
use crate::lower::{Callee, Routine};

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
        let procedure = self.procedure(routine).clone();
        // The light is the one thing that these routines name, and a variable must not hide it.
        let light = self.names.thing(ObjectId::LIGHT).to_owned();
        let variables = procedure.locals.iter().map(|local| {
            let name = [local.name, if local.name == light { "_" } else { "" }].concat();
            Variable { name, kind: local.kind, is_used: false }
        });
        let mut scope = Scope::new(self, variables.collect());
        scope.block(&procedure.body);
        scope.finish(&procedure.body);
        let mut out = format!("! {}\n", procedure.purpose);
        scope.into_routine(symbols::callee(Callee::Routine(routine)), arguments, &mut out);
        out
    }
}
