//! One self-contained page for browsing a game, and an index of such pages.
//!
//! The templates escape every value in `{{two}}` braces. Those in `{{{three}}}` are [`Markup`],
//! which is made only by escaping text or by putting other markup together.
//!
//! [`Markup`]: markup::Markup

mod index;
mod links;
mod map;
mod markup;
mod screen;
mod sections;
mod sentences;
mod templates;

pub(crate) use index::{IndexEntry, index};

use serde_json::json;

use super::{EmitError, Emitted, Format, Job};
use crate::ir::Game;
use links::Links;
use screen::Screen;
use sections::Sections;
use templates::Template;

pub(super) fn emit(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let links = Links::new(game, job);
    let passages = map::passages(game);
    let presentation = screen::with_drawn_graphics(game, &job.play.presentation);
    let pictures = screen::pictures(game, job.provenance)?;
    let index_entry = IndexEntry::new(game, job.title, &links, &pictures);

    let mut sections = Sections::new(game, &links, Screen::new(game, &presentation));
    let page = json!({
        "title": job.title,
        "summary": index_entry.summary(),
        "graphics": screen::graphics(game),
        "map": map::draw(game, &passages, &links),
        "rooms": sections.rooms(&passages, &pictures),
        "objects": sections.objects(),
        "tables": sections.tables(),
        "flags": sections.flags(),
        "words": sections.words(),
        "messages": sections.messages(),
    });
    Ok(Emitted {
        diagnostics: pictures.warnings,
        index_entry: Some(index_entry),
        ..Emitted::file(Format::Html, Template::Page.render(&page)?)
    })
}
