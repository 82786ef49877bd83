//! Writes the map's SVG. A way for which no line can be found is shown as its room's number.
//!
//! Each line lists its rooms in `data-rooms`, by which the page's script highlights it.

use std::collections::BTreeMap;

use super::geometry::{Point, point};
use super::passages::{Cause, Connection, Passage, Routes, Way};
use super::region::Region;
use super::sheet::{End, HALF_BOX, Sheet};
use crate::back::html::links::{Links, excerpt};
use crate::back::html::markup::{Markup, html, put};
use crate::ir::{Game, RoomId, RuleTable, TextId};

const CAPTION_COLUMNS: usize = 16;
const LABEL_LETTERS: usize = 8;
const TOOLTIP_LETTERS: usize = 300;
/// How many numbers fit in the top of a box.
const MOST_NOTES: usize = 3;
const CORNER_RADIUS: i32 = 8;

pub(super) fn draw(
    game: &Game,
    routes: &Routes,
    links: &Links<'_>,
    grid: &Region,
    connections: &[Connection],
) -> Markup {
    let mut passages = routes.passages.clone();
    passages.sort_by_key(|passage| (passage.from, passage.to));
    let (lines, labels) = Default::default();
    let (mut artist, mut sheet) =
        (Artist { game, passages, links, lines, labels }, Sheet::new(grid, connections));

    // Lines that the layout made straight choose their ends first, and then the shortest.
    let mut waiting = connections.to_vec();
    let is_tied = |rooms| grid.ties.iter().any(|tie| tie.rooms == rooms);
    waiting.sort_by_cached_key(|c| (!is_tied(c.rooms()), grid.offset(c.rooms()).length()));
    waiting.retain(|connection| {
        let ends = sheet.straight(connection);
        ends.map(|ends| artist.line(connection, ends, &ends.map(End::spot))).is_none()
    });
    waiting.retain(|connection| {
        let course = sheet.winding(connection);
        course.map(|(ends, points)| artist.line(connection, ends, &points)).is_none()
    });
    let mut notes = BTreeMap::<RoomId, Vec<Way>>::new();
    for way in waiting.iter().flat_map(Connection::ways) {
        match way.step().and_then(|side| sheet.stub(way.passage.from, Some(side), way.passage.to)) {
            Some(end) => artist.stub(way, end),
            None => notes.entry(way.passage.from).or_default().push(way),
        }
    }
    for (&room, causes) in routes.arrivals.iter().filter(|(room, _)| game.rooms.is_valid(**room)) {
        if let Some(end) = sheet.stub(room, None, room) {
            artist.arrival(room, causes, end);
        }
    }

    let room = |id| artist.room(id, sheet.centre(id), &notes.remove(&id).unwrap_or_default());
    let rooms: Markup = game.rooms.keys().filter(|id| grid.rooms.contains(id)).map(room).collect();
    html!(
        "<svg viewBox=\"0 0 {}\" width=\"{}\"><defs><rect id=\"box\" x=\"{}\" y=\"{}\" width=\"{}\" \
         height=\"{}\" rx=\"4\"/></defs>\n{}{}{}</svg>",
        sheet.size(),
        sheet.size().x,
        -HALF_BOX.x,
        -HALF_BOX.y,
        2 * HALF_BOX.x,
        2 * HALF_BOX.y,
        artist.lines,
        rooms,
        artist.labels,
    )
}

struct Artist<'a> {
    game: &'a Game,
    /// In the order of their rooms.
    passages: Vec<Passage>,
    links: &'a Links<'a>,
    lines: Markup,
    /// These are drawn last, over the lines.
    labels: Markup,
}

impl Artist<'_> {
    fn room(&self, room: RoomId, centre: Point, notes: &[Way]) -> Markup {
        let caption = wrapped(self.links.caption(room));
        let is_blank = caption.is_empty();
        let top = if caption.len() == 1 { 11 } else { 4 };
        let row = |(y, row): (i32, String)| {
            let width = row.chars().count() + row.matches(char::is_uppercase).count() / 4;
            let squeeze = (width > CAPTION_COLUMNS)
                .then(|| html!(" textLength=\"122\" lengthAdjust=\"spacingAndGlyphs\""));
            html!("<text y=\"{}\"{}>{}</text>", y, squeeze, row)
        };
        let rows: Markup = (top..).step_by(16).zip(caption).map(row).collect();
        let loops = self.between(room, room).any(|cause| matches!(cause, Cause::Exit(_)));
        let notes = (!notes.is_empty()).then(|| {
            let more = (notes.len() > MOST_NOTES).then_some("…");
            let shown = notes.iter().take(MOST_NOTES - usize::from(more.is_some()));
            let numbers = shown.map(|way| self.jump(*way, html!("{}", way.passage.to.0)));
            let numbers = Markup::join(numbers, " ");
            html!("<text class=\"notes\" x=\"61\" y=\"-16\">→{}{}</text>", numbers, more)
        });
        html!(
            "<g id=\"map-{}\" class=\"room{}{}\" transform=\"translate({})\"><a href=\"#room-{}\">\
             <title>{}</title><use href=\"#box\"/>\
             <text class=\"number\" x=\"-60\" y=\"-16\">{}{}</text>{}</a>{}</g>\n",
            room.0,
            (room == RoomId(0)).then_some(" start"),
            is_blank.then_some(" blank"),
            centre,
            room.0,
            self.links.excerpt(TextId::Room(room), TOOLTIP_LETTERS),
            room.0,
            loops.then_some(" ↺"),
            rows,
            notes,
        )
    }

    fn line(&mut self, connection: &Connection, ends: [End; 2], points: &[Point]) {
        let [first, second] = connection.rooms();
        let tooltips = Markup::join(connection.ways().map(|way| self.tooltip(way)), "\n");
        let rule = connection.ways().find(|way| !way.is_exit());
        let kind = match rule {
            Some(_) => " ruled",
            None if connection.there.step().is_none() => " worded",
            None => "",
        };
        let path = html!(
            "<path class=\"way{}{}\" data-rooms=\"{} {}\" d=\"{}\"><title>{}</title></path>",
            kind,
            connection.back.is_none().then_some(" one-way"),
            first.0,
            second.0,
            rounded(points),
            tooltips,
        );
        put!(self.lines, "{}\n", linked(rule.map(|way| way.passage.cause), path));
        for (way, end) in connection.ways().zip(ends).filter(|(way, _)| way.step().is_none()) {
            self.label(way, end);
        }
    }

    /// The word for a way that is not a compass direction, beside the end from which it leaves.
    fn label(&mut self, way: Way, end: End) {
        let Some(word) = way.passage.word(self.game) else { return };
        let (shift, anchor) = match end.side {
            Point { x: 0, y } => (point(4, 4 + 9 * y), "start"),
            Point { x, y: 0 } => (point(3 * x, 4 - 9 * x), if x > 0 { "start" } else { "end" }),
            Point { x, y } => (point(-2 * x, 4 + 10 * y), if x > 0 { "end" } else { "start" }),
        };
        let Point { x, y } = end.spot() + shift;
        let class = (!way.is_exit()).then_some(" ruled");
        let word = excerpt(&self.links.spelling(word), LABEL_LETTERS).to_lowercase();
        put!(
            self.labels,
            "<text class=\"label {}{}\" x=\"{}\" y=\"{}\">{}</text>\n",
            anchor,
            class,
            x,
            y,
            word
        );
    }

    /// A short line in an exit's direction, with the number of the room that it leads to.
    fn stub(&mut self, way: Way, end: End) {
        // Two numbers may face each other across one gutter.
        let stagger = if end.side.y == 0 { -6 * end.side.x } else { 0 };
        let Point { x, y } = end.spot() + end.side.scaled(point(19, 14)) + point(0, 4 + stagger);
        let number =
            html!("<text class=\"stub\" x=\"{}\" y=\"{}\">{}</text>", x, y, way.passage.to.0);
        put!(self.lines, "<path class=\"way\" d=\"M{}l{}\"/>\n", end.spot(), end.side * 7);
        let number = self.jump(way, number);
        put!(self.labels, "{}\n", number);
    }

    /// An arrow from a star, for the rules that lead to a room from no particular one.
    fn arrival(&mut self, room: RoomId, causes: &[Cause], end: End) {
        let Point { x, y } = end.spot() + end.side * 25;
        let arrow = html!(
            "<title>anywhere → {}: {}</title><path class=\"way ruled one-way\" d=\"M{}L{}\"/>\
             <text class=\"star\" x=\"{}\" y=\"{}\">★</text>",
            room.0,
            self.commands(causes.iter().copied()),
            end.spot() + end.side * 19,
            end.spot(),
            x,
            y + 5,
        );
        put!(self.labels, "{}\n", linked(causes.first().copied(), arrow));
    }

    /// A link to the box that a way leads to.
    fn jump(&self, way: Way, shown: Markup) -> Markup {
        let Passage { from, to, .. } = way.passage;
        html!(
            "<a href=\"#map-{}\" data-rooms=\"{} {}\"><title>{}</title>{}</a>",
            to.0,
            from.0,
            to.0,
            self.tooltip(way),
            shown,
        )
    }

    /// Every command that does what this way does.
    fn tooltip(&self, way: Way) -> Markup {
        let Passage { from, to, .. } = way.passage;
        html!("{} → {}: {}", from.0, to.0, self.commands(self.between(from, to)))
    }

    fn between(&self, from: RoomId, to: RoomId) -> impl Iterator<Item = Cause> {
        let start = self.passages.partition_point(|way| (way.from, way.to) < (from, to));
        let alike =
            self.passages[start..].iter().take_while(move |way| (way.from, way.to) == (from, to));
        alike.map(|way| way.cause)
    }

    fn commands(&self, causes: impl Iterator<Item = Cause>) -> Markup {
        let command = |cause| match cause {
            Cause::Exit(word) => html!("{}", self.links.spelling(word)),
            Cause::Rule(RuleTable::Response, id) => self.links.command(id),
            Cause::Rule(RuleTable::Process, id) => html!("process {}", id.0),
        };
        let mut commands: Vec<_> = causes.map(command).collect();
        commands.dedup();
        Markup::join(commands, ", ")
    }
}

/// What a rule causes is a link to that rule.
fn linked(cause: Option<Cause>, shape: Markup) -> Markup {
    let Some(Cause::Rule(table, id)) = cause else { return shape };
    html!("<a href=\"#{}-{}\">{}</a>", table.name(), id.0, shape)
}

/// SVG path data. Corners are rounded, so that a turn cannot be mistaken for a crossing.
fn rounded(points: &[Point]) -> Markup {
    let mut path = html!("M{}", points[0]);
    for window in points.windows(3) {
        let (corner, legs) = (window[1], [window[0] - window[1], window[2] - window[1]]);
        let [before, after] =
            legs.map(|leg| corner + leg.signs() * CORNER_RADIUS.min(leg.length() / 2));
        put!(path, "L{}Q{} {}", before, corner, after);
    }
    put!(path, "L{}", points.last());
    path
}

/// A caption on at most two rows.
fn wrapped(caption: &str) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in caption.split_whitespace() {
        let is_last = rows.len() == 2;
        let fits = |row: &str| row.chars().count() + word.chars().count() < CAPTION_COLUMNS;
        match rows.last_mut() {
            Some(row) if is_last || fits(row) => row.extend([" ", word]),
            _ => rows.push(word.into()),
        }
    }
    rows.iter().map(|row| excerpt(row, CAPTION_COLUMNS + 2)).collect()
}
