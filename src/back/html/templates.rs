//! The fixed parts of the pages, in `templates/html`.

use std::sync::LazyLock;

use handlebars::Handlebars;

use super::markup::escape;
use crate::back::EmitError;

const FILES: [(&str, &str); 6] = [
    ("page", include_str!("../../../templates/html/page.html.hbs")),
    ("index", include_str!("../../../templates/html/index.html.hbs")),
    ("head", include_str!("../../../templates/html/head.html.hbs")),
    ("map", include_str!("../../../templates/html/map.html.hbs")),
    ("common_style", include_str!("../../../templates/html/common.css")),
    ("page_style", include_str!("../../../templates/html/page.css")),
];

static REGISTRY: LazyLock<Result<Handlebars<'static>, String>> = LazyLock::new(|| {
    let mut registry = Handlebars::new();
    registry.register_escape_fn(escape);
    for (name, source) in FILES {
        registry.register_template_string(name, source).map_err(|error| error.to_string())?;
    }
    Ok(registry)
});

#[derive(Clone, Copy)]
pub(super) enum Template {
    Page,
    Index,
}

impl Template {
    pub(super) fn render(self, values: &serde_json::Value) -> Result<String, EmitError> {
        let name = match self {
            Self::Page => "page",
            Self::Index => "index",
        };
        (REGISTRY.as_ref().map_err(String::clone))
            .and_then(|registry| registry.render(name, values).map_err(|error| error.to_string()))
            .map_err(|cause| EmitError::Failed(format!("internal error: templates/html: {cause}")))
    }
}
