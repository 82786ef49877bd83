//! The index of a folder's games, in the order of their titles.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;

use super::links::excerpt;
use super::markup::{Markup, html};
use super::site::url;
use super::{COMMON_STYLE, screen};
use crate::back::labels::title;
use crate::back::{Format, Job};
use crate::diag::counted;
use crate::ir::{Game, Ifid, Picture, PictureId};
use crate::render::is_graphic;

const OPENING_LETTERS: usize = 160;

/// What the index says about one game.
#[derive(Debug)]
pub(crate) struct IndexEntry {
    title: String,
    /// Copies of a game share it, whatever files they came in.
    ifid: Ifid,
    /// The path of its pages below the index, without their endings.
    stem: PathBuf,
    /// Which pages it has.
    formats: Vec<Format>,
    /// Of several copies, the one that ranks highest stands for all.
    rank: (bool, usize, bool, usize),
    /// Its first picture, its size and its opening words.
    details: Markup,
}

impl IndexEntry {
    /// Returns `None` unless a page is among the formats that were written.
    pub(crate) fn new(game: &Game, job: &Job<'_>, written: &[Format]) -> Option<Self> {
        let formats = [Format::Web, Format::Html].into_iter().filter(|page| written.contains(page));
        let formats = Some(formats.collect::<Vec<_>>()).filter(|formats| !formats.is_empty())?;

        let opening = title::typeset_opening(game, job);
        let title = title::of(game, job, &opening);
        // A drawing makes no sense in a paragraph, but one graphic in a word is a letter.
        let tidy = |word: &str| match word.matches(is_graphic).count() {
            1 if word.chars().nth(1).is_some() => format!("{word} "),
            _ => word.replace(is_graphic, "") + " ",
        };
        let opening: String =
            opening.iter().take(1).flat_map(|text| text.split_whitespace()).map(tidy).collect();
        let mut pictures = game.rooms.keys().map(|room| PictureId(room.0));
        let picture = pictures.find_map(|id| screen::room_picture(game, id, &mut Vec::new()));
        let picture = picture.and_then(|image| screen::image_element(&image, "").ok());
        let (summary, opening) = (summary(game, job), excerpt(&opening, OPENING_LETTERS));
        Some(Self {
            ifid: game.ifid(),
            stem: job.stem.into(),
            rank: (job.is_title_stated, formats.len(), screen::has_own_font(game), title.len()),
            title,
            formats,
            details: html!("{}<p class=\"aside\">{}</p>\n<p>{}</p>", picture, summary, opening),
        })
    }

    /// Its file's name, and a link to each of its pages.
    fn links(&self) -> Markup {
        let link = |&format: &Format| {
            let label = if format == Format::Web { "Play" } else { "Browse" };
            html!("<a href=\"{}\">{}</a>", url(&self.stem, format), label)
        };
        let name =
            Markup::join(self.stem.iter().map(|name| name.to_string_lossy().into_owned()), "/");
        let links = Markup::join(self.formats.iter().map(link), " ");
        html!("<p class=\"links\">{} <span class=\"aside\">{}</span></p>", links, name)
    }
}

/// A game's author, machine and size, in one line.
pub(super) fn summary(game: &Game, job: &Job<'_>) -> String {
    let mut counts = vec![
        counted(game.rooms.len(), "room"),
        counted(game.objects.len(), "object"),
        counted(game.all_rules().count(), "rule"),
    ];
    let is_drawn = |picture: &&Picture| picture.shows_room && !picture.commands.is_empty();
    let pictures = game.pictures.values().filter(is_drawn).count();
    counts.extend((pictures > 0).then(|| counted(pictures, "picture")));
    let author = job.author.map(|author| format!("By {author}. ")).unwrap_or_default();
    format!("{author}{}: {}", game.dialect(), counts.join(", "))
}

/// The page, with one card for all the copies of a game.
pub(crate) fn index(entries: &[IndexEntry]) -> Vec<u8> {
    let mut copies = HashMap::<Ifid, Vec<&IndexEntry>>::new();
    entries.iter().for_each(|entry| copies.entry(entry.ifid).or_default().push(entry));
    let mut games: Vec<_> = copies.into_values().collect();
    games.iter_mut().for_each(|copies| copies.sort_by_key(|copy| (Reverse(copy.rank), &copy.stem)));
    games.sort_by_cached_key(|copies| {
        (sort_key(&copies[0].title), sort_key(&copies[0].stem.to_string_lossy()), &copies[0].stem)
    });

    let card = |copies: &Vec<&IndexEntry>| {
        let (game, others) = (copies[0], &copies[1..]);
        let others = (!others.is_empty()).then(|| {
            let count = counted(others.len(), "other copy");
            let links: Markup = others.iter().map(|copy| copy.links()).collect();
            html!("<details><summary>{}</summary>{}</details>\n", count, links)
        });
        html!(
            "<article class=\"card\">\n<h2><a href=\"{}\">{}</a></h2>\n{}\n{}\n{}</article>\n",
            url(&game.stem, game.formats[0]),
            game.title,
            game.details,
            game.links(),
            others,
        )
    };
    let page = format!(
        include_str!("../../../templates/html/index.html"),
        common_style = COMMON_STYLE,
        index_style = include_str!("../../../templates/html/index.css"),
        title = counted(games.len(), "game"),
        cards = games.iter().map(card).collect::<Markup>(),
    );
    page.into_bytes()
}

/// Sorts letter by letter, without case, accents or a leading article, and with 2 before 10.
fn sort_key(title: &str) -> Vec<u8> {
    let plain = deunicode::deunicode(title).to_lowercase();
    let bare = ["the ", "a ", "an "].iter().find_map(|article| plain.strip_prefix(article));
    let runs =
        bare.unwrap_or(&plain).as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let mut key = Vec::new();
    for run in runs.filter(|run| run[0].is_ascii_alphanumeric()) {
        // A number with more digits is larger.
        key.extend(run[0].is_ascii_digit().then_some(run.len().min(32) as u8).iter().chain(run));
    }
    key
}
