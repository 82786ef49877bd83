//! The fixed parts of the source, in `templates/inform`.

use std::sync::LazyLock;

use handlebars::{Context, Handlebars};

use crate::back::EmitError;

/// The first is the whole source, and includes the others.
const FILES: [(&str, &str); 7] = [
    ("game", include_str!("../../../templates/inform/game.inf.hbs")),
    ("declarations", include_str!("../../../templates/inform/declarations.inf.hbs")),
    ("world", include_str!("../../../templates/inform/world.inf.hbs")),
    ("screen", include_str!("../../../templates/inform/screen.inf.hbs")),
    ("input", include_str!("../../../templates/inform/input.inf.hbs")),
    ("commands", include_str!("../../../templates/inform/commands.inf.hbs")),
    ("positions", include_str!("../../../templates/inform/positions.inf.hbs")),
];

static REGISTRY: LazyLock<Result<Handlebars<'static>, String>> = LazyLock::new(|| {
    let mut registry = Handlebars::new();
    registry.register_escape_fn(handlebars::no_escape);
    // Handlebars copies all the values for each partial, so those are pasted in beforehand.
    let paste = |whole: String, (name, part): &(&str, &str)| {
        whole.replace(&format!("{{{{> {name}}}}}\n"), part)
    };
    let whole = FILES[1..].iter().fold(FILES[0].1.to_owned(), paste);
    registry.register_template_string(FILES[0].0, whole).map_err(|error| error.to_string())?;
    Ok(registry)
});

/// The values are finished Inform, and are put in as they are.
pub(super) fn render(values: serde_json::Value) -> Result<String, EmitError> {
    let values = Context::from(values);
    (REGISTRY.as_ref().map_err(String::clone))
        .and_then(|registry| {
            registry.render_with_context(FILES[0].0, &values).map_err(|error| error.to_string())
        })
        .map_err(|cause| EmitError::Failed(format!("internal error: templates/inform: {cause}")))
}

/// The name after each word that declares one.
pub(super) fn declared_names() -> impl Iterator<Item = &'static str> {
    let lines = FILES.iter().flat_map(|(_, source)| source.lines());
    let statements =
        lines.flat_map(|line| line.split('!').take(1)).flat_map(|code| code.split(';'));
    statements.filter_map(|statement| {
        let mut words = statement.split_whitespace();
        let declares = ["[", "Array", "Class", "Constant", "Global", "Property"];
        words.next().filter(|first| declares.contains(first)).and(words.next())
    })
}
