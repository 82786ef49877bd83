//! Draws a region as SVG. A connection that cannot be a clear line is shown as a room's number.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::geometry::{Point, point};
use super::passages::{Cause, Connection, Passage, Way};
use super::region::Region;
use super::sheet::{End, Sheet};
use crate::back::html::links::{Links, shortened};
use crate::back::html::markup::{Markup, html};
use crate::ir::{Game, RoomId, RuleTable, TextId};

const CAPTION_COLUMNS: usize = 16;
const LABEL_LETTERS: usize = 8;
const TOOLTIP_LETTERS: usize = 300;
/// How many numbers fit in the top of a box.
const MOST_NOTES: usize = 3;

pub(super) struct Artist<'a> {
    pub(super) game: &'a Game,
    /// In the order of their rooms.
    pub(super) passages: &'a [Passage],
    pub(super) connections: &'a [Connection],
    pub(super) links: &'a Links<'a>,
}

impl Artist<'_> {
    pub(super) fn draw(&self, region: &Region) -> Value {
        let mut sheet = Sheet::new(region, self.connections);
        let (mut lines, mut labels, mut undrawn) = (Vec::new(), Vec::new(), Vec::new());
        let is_here = |room: &RoomId| region.cells.contains_key(room);
        let mut connections: Vec<_> =
            self.connections.iter().filter(|c| c.rooms().iter().any(is_here)).collect();
        connections.sort_by_key(|connection| !sheet.is_tied(connection));
        for connection in connections {
            let Some((ends, curve)) = sheet.route(connection) else {
                undrawn.extend(connection.ways().filter(|way| is_here(&way.passage.from)));
                continue;
            };
            lines.push(self.line(connection, curve));
            let worded = connection.ways().zip(ends).filter(|(way, _)| way.step().is_none());
            labels.extend(worded.filter_map(|(way, end)| self.label(way, end, &sheet)));
        }
        let mut notes = BTreeMap::<RoomId, Vec<Way>>::new();
        for way in undrawn {
            match way
                .step()
                .and_then(|side| sheet.take_side(way.passage.from, side, way.passage.to))
            {
                Some(end) => lines.push(self.stub(way, end, &sheet)),
                None => notes.entry(way.passage.from).or_default().push(way),
            }
        }
        let rooms = (sheet.centres.iter()).map(|(room, centre)| {
            self.room(*room, *centre, notes.remove(room).unwrap_or_default())
        });
        let size = sheet.size();
        json!({
            "width": size.x,
            "height": size.y,
            "least_width": size.x * 2 / 3,
            "shapes": lines.into_iter().chain(rooms).chain(labels).collect::<Vec<_>>(),
        })
    }

    fn room(&self, room: RoomId, centre: Point, notes: Vec<Way>) -> Markup {
        let text = self.links.plain(TextId::Room(room));
        let caption = self.links.caption(TextId::Room(room));
        let caption = wrapped(if text.is_empty() { "(no text)" } else { caption });
        let top = if caption.len() == 1 { 9 } else { 4 };
        let row = |(y, row): (i32, String)| {
            let squeeze = html!(" textLength=\"100\" lengthAdjust=\"spacingAndGlyphs\"");
            let width = row.chars().count() + row.matches(char::is_uppercase).count() / 4;
            html!(
                "<text y=\"{}\"{}>{}</text>",
                y,
                (width > CAPTION_COLUMNS).then_some(squeeze),
                row
            )
        };
        let rows: Markup = (top..).step_by(13).zip(caption).map(row).collect();
        let loops = self
            .passages
            .iter()
            .any(|way| way.from == room && way.to == room && matches!(way.cause, Cause::Exit(_)));
        let note = |way: &Way| self.number(*way, html!("{}", way.passage.to.0));
        let more = (notes.len() > MOST_NOTES).then_some("…");
        let shown = notes.iter().take(MOST_NOTES - usize::from(more.is_some()));
        let notes = (!notes.is_empty()).then(|| {
            let numbers = Markup::join(shown.map(note), " ");
            html!("<text class=\"notes\" x=\"49\" y=\"-14\">→{}{}</text>", numbers, more)
        });
        html!(
            "<g id=\"map-{}\" class=\"room{}\" transform=\"translate({})\"><a href=\"#room-{}\">\
             <title>{}</title><use href=\"#box\"/>\
             <text class=\"number\" x=\"-49\" y=\"-14\">{}{}</text>{}</a>{}</g>",
            room.0,
            (room == RoomId(0)).then_some(" start"),
            centre.to_string(),
            room.0,
            shortened(text, TOOLTIP_LETTERS),
            room.0,
            loops.then_some(" ↺"),
            rows,
            notes,
        )
    }

    fn line(&self, connection: &Connection, [from, out, back, to]: [Point; 4]) -> Markup {
        let tooltips: Vec<_> = connection.ways().map(|way| self.tooltip(way)).collect();
        html!(
            "<path class=\"way{}{}{}\" d=\"{}\"><title>{}</title></path>",
            connection.back.is_none().then_some(" one-way"),
            connection.there.step().is_none().then_some(" worded"),
            (!connection.ways().all(|way| way.is_exit())).then_some(" ruled"),
            format!("M{from}C{out} {back} {to}"),
            tooltips.join("\n"),
        )
    }

    /// The word for a way that is not a compass direction, beside the end from which it leaves.
    fn label(&self, way: Way, end: End, sheet: &Sheet<'_>) -> Option<Markup> {
        let word = shortened(&self.links.spelling(way.passage.word(self.game)?), LABEL_LETTERS);
        let (shift, anchor) = match end.side {
            Point { x: 0, y } => (point(4, 3 + 9 * y), "start"),
            Point { x, y: 0 } => (point(3 * x, 3 - 8 * x), if x > 0 { "start" } else { "end" }),
            Point { x, y } => (point(-2 * x, 3 + 9 * y), if x > 0 { "end" } else { "start" }),
        };
        let Point { x, y } = sheet.locate(end) + shift;
        let word = word.to_lowercase();
        Some(html!("<text class=\"label {}\" x=\"{}\" y=\"{}\">{}</text>", anchor, x, y, word))
    }

    /// A short line in the exit's direction, with the number of the room that it leads to.
    fn stub(&self, way: Way, end: End, sheet: &Sheet<'_>) -> Markup {
        let start = sheet.locate(end);
        // Two numbers may face each other across one gap.
        let stagger = if end.side.y == 0 { -5 * end.side.x } else { 0 };
        let Point { x, y } = start + end.side.scaled(point(15, 12)) + point(0, 3 + stagger);
        let number =
            html!("<text class=\"stub\" x=\"{}\" y=\"{}\">{}</text>", x, y, way.passage.to.0);
        let path = format!("M{start}l{}", end.side * 6);
        html!("<path class=\"way\" d=\"{}\"/>{}", path, self.number(way, number))
    }

    fn number(&self, way: Way, shown: Markup) -> Markup {
        let (to, tooltip) = (way.passage.to.0, self.tooltip(way));
        html!("<a href=\"#map-{}\"><title>{}</title>{}</a>", to, tooltip, shown)
    }

    /// Every command that does what this way does.
    fn tooltip(&self, way: Way) -> String {
        let Passage { from, to, .. } = way.passage;
        let start = self.passages.partition_point(|other| (other.from, other.to) < (from, to));
        let alike =
            self.passages[start..].iter().take_while(|way| (way.from, way.to) == (from, to));
        let mut commands: Vec<String> = alike
            .map(|passage| match passage.cause {
                Cause::Exit(word) => self.links.spelling(word),
                Cause::Rule(RuleTable::Response, id) => self.links.command(id),
                Cause::Rule(RuleTable::Process, id) => format!("process {id}"),
            })
            .collect();
        commands.dedup();
        format!("{from} → {to}: {}", commands.join(", "))
    }
}

/// A caption on at most two rows.
fn wrapped(caption: &str) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in caption.split(' ') {
        let is_last = rows.len() == 2;
        match rows.last_mut() {
            Some(row)
                if is_last || row.chars().count() + word.chars().count() < CAPTION_COLUMNS =>
            {
                row.extend([" ", word]);
            }
            _ => rows.push(word.into()),
        }
    }
    rows.iter().map(|row| shortened(row, CAPTION_COLUMNS)).collect()
}
