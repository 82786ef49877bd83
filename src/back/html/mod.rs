//! One self-contained page for browsing a game, and an index of a folder's games.
//!
//! The frames in `templates/html` are filled in by `format!`. Whatever comes from a game or from a
//! file's name is passed to them as [`Markup`], in which it is already escaped.

mod index;
mod links;
mod map;
mod markup;
pub(super) mod screen;
mod sections;
mod sentences;
mod site;

pub(crate) use index::{IndexEntry, index};

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sha2::{Digest, Sha256};

use super::data_url::base64;
use super::labels::title;
use super::{EmitError, Emitted, Format, Job, png};
use crate::analysis::CrossReferences;
use crate::ir::{Game, PictureId, RuleTable, TextId};
use links::Links;
use map::Routes;
use markup::{Markup, html, put};
use screen::Texts;
use sections::Sections;

const COMMON_STYLE: &str = include_str!("../../../templates/html/common.css");
const SCRIPT: &str = include_str!("../../../templates/html/page.js");
/// The page's content security policy lets only the script with this hash run.
static SCRIPT_HASH: LazyLock<String> = LazyLock::new(|| base64(&Sha256::digest(SCRIPT)));

pub(super) fn emit(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let (mut pictures, mut faults) = (BTreeMap::new(), Vec::new());
    for room in game.rooms.keys() {
        if let Some(image) = screen::room_picture(game, PictureId(room.0), &mut faults) {
            let description = format!("The picture of room {room}");
            pictures.insert(room, screen::image_element(&image, &description)?);
        }
    }
    let texts = Texts::new(game, &job.play.presentation);
    let (links, routes) = (Links::new(game, &job.provenance.names, &texts), Routes::new(game));
    let sections =
        Sections { game, links: &links, texts: &texts, references: CrossReferences::new(game) };
    let (map, glyph_sheets) = (map::draw(game, &routes, &links), glyph_sheets(game)?);
    let opening = title::opening(game.rooms.keys().map(|id| texts.plain(TextId::Room(id))));
    let link =
        |url: Option<String>, label| url.map(|url| html!("<a href=\"{}\">{}</a>", url, label));

    let page = format!(
        include_str!("../../../templates/html/page.html"),
        script = SCRIPT,
        script_hash = *SCRIPT_HASH,
        common_style = COMMON_STYLE,
        page_style = include_str!("../../../templates/html/page.css"),
        font_faces = (1..).zip(&texts.fonts).map(font_face).collect::<String>(),
        title = html!("{}", title::of(game, job, &opening)),
        summary = html!("{}", index::summary(game, job)),
        to_index = html!("{}", link(job.index_url(), "← All games")),
        to_play = html!("{}", link(job.sibling_url(Format::Web), "▶ Play")),
        font_choice = font_choice(if screen::has_own_font(game) { texts.fonts.len() } else { 0 }),
        to_fonts = html!("{}", link((!glyph_sheets.is_empty()).then(|| "#fonts".into()), "Fonts")),
        compass_key = map.compass_key,
        map = map.drawing,
        rooms = sections.rooms(&routes, &pictures),
        objects = sections.objects(),
        response = sections.rules(RuleTable::Response),
        process = sections.rules(RuleTable::Process),
        flags = sections.flags(),
        words = sections.words(),
        messages = sections.messages(),
        fonts = glyph_sheets,
    );
    let diagnostics = faults.into_iter().map(|fault| png::warning(fault, job.provenance)).collect();
    Ok(Emitted { diagnostics, ..Emitted::file(Format::Html, page) })
}

fn font_face((number, url): (usize, &String)) -> String {
    format!("@font-face {{ font-family: game-{number}; src: url({url}); }}\n")
}

/// Radio buttons, by which the style sheet sets the game's texts in a font of its own or a plain one.
fn font_choice(own_fonts: usize) -> Markup {
    let button = |value: &str, label: &str| {
        let checked = (value == "1").then_some(" checked");
        let input = html!("<input type=\"radio\" name=\"font\" value=\"{}\"{}>", value, checked);
        html!("<label>{} {}</label>", input, label)
    };
    let second = (own_fonts > 1).then(|| button("2", "its second font"));
    match own_fonts {
        0 => Markup::default(),
        _ => html!(
            "<p class=\"choice\" role=\"radiogroup\" aria-label=\"Font\">{}{}{}</p>",
            button("1", "the game's font"),
            second,
            button("plain", "plain letters"),
        ),
    }
}

/// The section that shows every shape of the game's fonts and graphics, if it has any.
fn glyph_sheets(game: &Game) -> Result<Markup, EmitError> {
    let mut figures = Markup::default();
    let mut sheets = png::glyph_sheets(game);
    sheets.dedup_by(|(_, one), (_, other)| one == other);
    for (stem, sheet) in sheets {
        let font = stem.strip_prefix("font-");
        let name = font.map_or("User-defined graphics".into(), |n| format!("Font {n}"));
        let image = screen::image_element(&sheet, &name)?;
        put!(figures, "<figure>{}<figcaption>{}</figcaption></figure>\n", image, name);
    }
    let section = html!("<section id=\"fonts\">\n<h2>Fonts</h2>\n{}</section>", figures);
    Ok(if figures.is_empty() { figures } else { section })
}
