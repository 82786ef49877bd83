//! One page that plays a game in a browser, and needs no other file.
//!
//! The page is the fixed markup, style and JavaScript of `templates/web`, around one JSON object:
//! the lowered code, and the game's texts, fonts and pictures. The JavaScript carries out that
//! code and supplies the `lower::Host` calls, so it has none of the Quill's rules.

mod code;
mod data;
mod json;

use std::sync::LazyLock;

use quick_xml::escape::escape;

use super::labels::title;
use super::{EmitError, Emitted, Format, Job};
use crate::ir::Game;
use json::Json;

/// The JavaScript modules, each after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("../../../templates/web/machine.js"),
    include_str!("../../../templates/web/position.js"),
    include_str!("../../../templates/web/screen.js"),
    include_str!("../../../templates/web/host.js"),
    include_str!("../../../templates/web/session.js"),
    include_str!("../../../templates/web/store.js"),
    include_str!("../../../templates/web/log.js"),
    include_str!("../../../templates/web/console.js"),
    include_str!("../../../templates/web/page.js"),
];

/// The page around its title, its links to other pages, and the game.
static FRAME: LazyLock<[String; 4]> = LazyLock::new(|| {
    let page = include_str!("../../../templates/web/page.html");
    let (head, rest) = page.split_once("{{title}}").unwrap_or_default();
    let (body, rest) = rest.split_once("{{links}}").unwrap_or_default();
    let (tail, foot) = rest.split_once("{{game}}").unwrap_or_default();
    let style = include_str!("../../../templates/web/page.css");
    [
        head.into(),
        body.replace("{{style}}", style),
        tail.into(),
        foot.replace("{{script}}", &script()),
    ]
});

/// Joins the modules into one, by leaving out their imports. Lines of comment go too.
fn script() -> String {
    let is_needed = |line: &&str| {
        let is_comment = line.starts_with("/**") && !line.contains("*/ ");
        !line.is_empty()
            && !is_comment
            && !["import ", "//", "*"].iter().any(|s| line.starts_with(s))
    };
    let lines = MODULES.iter().flat_map(|module| module.lines()).map(str::trim_start);
    lines.filter(is_needed).collect::<Vec<_>>().join("\n")
}

pub(super) fn emit(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    job.play.position.iter().try_for_each(|position| position.check_length(game)).map_err(
        |cause| EmitError::Failed(format!("the saved position does not suit it: {cause}")),
    )?;
    let [head, body, tail, foot] = &*FRAME;
    let link = |url: Option<String>, label| {
        url.map_or(String::new(), |url| format!("<p><a href=\"{url}\">{label}</a></p>"))
    };
    let links = link(job.index_url(), "All games")
        + &link(job.sibling_url(Format::Html), "Map and spoilers");
    let mut page = Json(Vec::with_capacity(1 << 18));
    let title = title::of(game, job, &title::typeset_opening(game, job));
    page.0.extend([head, &*escape(title), body, &links, tail].concat().bytes());
    let diagnostics = data::write(game, job, &mut page)?;
    page.0.extend(foot.as_bytes());
    Ok(Emitted { diagnostics, ..Emitted::file(Format::Web, page.0) })
}

#[test]
fn the_script_supplies_every_host_call_and_meta_command() {
    use crate::lower::{Host, MetaCommand};
    let script = script();
    for host in Host::ALL {
        let name = host.name();
        assert!(script.contains(&format!("\n{name}: ")) || *host == Host::ReadLine, "{name}");
    }
    for command in MetaCommand::ALL {
        assert!(script.contains(&format!("case \"{}\":", command.name().to_lowercase())));
    }
}
