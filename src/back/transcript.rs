use std::sync::Arc;

use super::{EmitError, Emitted, Job};
use crate::diag::{Diagnostic, Renderer};
use crate::ir::Game;
use crate::ir::Origin;

/// A file of commands to type.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    /// Its path, for messages.
    pub(crate) name: String,
    /// What stands between the game's stem and `.commands`: nothing, or a dot and a word.
    pub(crate) label: String,
    pub(crate) text: Arc<str>,
}

/// A diagnostic that points into a script.
#[derive(Debug)]
pub(crate) struct ScriptFault {
    script: Script,
    diagnostic: Diagnostic,
}

impl ScriptFault {
    pub(crate) fn render(&self, colour: bool) -> String {
        let origin = Origin::Text(Arc::clone(&self.script.text));
        Renderer::new(&self.script.name, &origin, colour).render(&self.diagnostic)
    }
}

pub(super) fn emit(_game: &Game, _job: &Job<'_>) -> Result<Emitted, EmitError> {
    Err(EmitError::Failed("this format is not built yet".into()))
}
