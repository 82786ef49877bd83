//! Writes all that a page needs to know about a game. `templates/web/types.js` describes it.

use std::collections::BTreeSet;

use serde_json::json;

use super::code::write_routines;
use super::json::Json;
use crate::back::data_url::data_url;
use crate::back::html::screen::room_picture;
use crate::back::typeface::Typeface;
use crate::back::{EmitError, Job, png};
use crate::diag::Diagnostic;
use crate::ir::{Game, Hue, PictureScreen, Position, StateLayout, TextId, Word};
use crate::lower::{Drawing, MetaCommand, Notice, Outcome, Request};
use crate::play::{PlayOptions, Roll};
use crate::render::{Flow, Layout, Style, Typesetter};

/// The keys that a line editor might take: ASCII, and the accented Latin letters.
const KEYS: std::ops::RangeInclusive<char> = ' '..='\u{17F}';

/// Returns the warnings about its pictures.
pub(super) fn write(
    game: &Game,
    job: &Job<'_>,
    json: &mut Json,
) -> Result<Vec<Diagnostic>, EmitError> {
    json.open(b'{');
    json.key("routines").open(b'{');
    write_routines(game, json);
    json.close(b'}');
    write_texts(game, job.play, json);
    write_world(game, json);
    write_options(job.play, json);
    write_constants(json);
    let warnings = write_pictures(game, job, json)?;
    json.close(b'}');
    json.0.pop();
    Ok(warnings)
}

fn write_texts(game: &Game, options: &PlayOptions, json: &mut Json) {
    let typeface = Typeface::new(game, &options.presentation);
    let mut typesetter = Typesetter::new(game, &typeface.presentation);
    let mut beyond_ascii = BTreeSet::new();
    let mut write_flow = |flow: &Flow, json: &mut Json| {
        if !flow.text().is_ascii() {
            beyond_ascii.extend(flow.text().chars().filter(|c| !c.is_ascii()));
        }
        let mut current = Style::default();
        json.open(b'[');
        for (text, style) in flow.runs() {
            if std::mem::replace(&mut current, style) != style {
                json.number(style.packed() as i16);
            }
            json.value(text);
        }
        if flow.faults {
            json.value(());
        }
        json.close(b']');
    };

    json.key("texts").open(b'{');
    let tables: [(_, Vec<_>); 4] = [
        ("rooms", game.rooms.keys().map(TextId::Room).collect()),
        ("objects", game.objects.keys().map(TextId::Object).collect()),
        ("messages", game.messages.keys().map(TextId::Message).collect()),
        ("system", game.system_messages.keys().map(TextId::System).collect()),
    ];
    for (name, ids) in tables {
        json.key(name).open(b'[');
        for id in ids {
            write_flow(typesetter.flow(id).unwrap_or(&Flow::default()), json);
        }
        json.close(b']');
    }
    json.key("worn").open(b'[');
    game.objects.keys().for_each(|object| write_flow(typesetter.worn_suffix(object), json));
    json.close(b']');
    json.close(b'}');

    json.key("graphics").value(&typeface.stand_ins);
    json.key("fonts").open(b'[');
    typeface.fonts(beyond_ascii).iter().for_each(|address| json.name(address));
    json.close(b']');
}

fn write_world(game: &Game, json: &mut Json) {
    let interpreter = &game.interpreter;
    let (state, places) = (&interpreter.state, &interpreter.objects.places);
    json.key("layout").value(json!({
        "size": StateLayout::BYTES,
        "savedSize": state.saved_len,
        "room": state.room.0,
        "firstFlag": state.first_flag.0,
        "flagsShown": MetaCommand::LAST_FLAG_SHOWN + 1,
        "firstObject": state.first_object.0,
        "font": state.font.map(|slot| slot.0),
        "listEnd": places.list_end,
    }));
    let words = game.typeable_words().map(|(spelling, id)| (spelling, id.0));
    json.key("words").value(words.collect::<Vec<_>>());
    json.key("wordLength").value(Word::LETTERS);
    json.key("lineLength").value(interpreter.turn.line_length);
    let keys = KEYS.filter_map(|key| Some((key, interpreter.turn.keyboard.accept(key)?)));
    json.key("keys").value(keys.collect::<(String, String)>());
    let objects = game.objects.values().map(|object| (places.encode(object.start), object.word.0));
    json.key("objects").value(objects.collect::<Vec<_>>());
    json.key("exits").open(b'[');
    for room in game.rooms.values() {
        json.value(room.exits.iter().map(|exit| (exit.word.0, exit.to.0)).collect::<Vec<_>>());
    }
    json.close(b']');
    json.key("columns").value(interpreter.screen.columns);
}

fn write_options(options: &PlayOptions, json: &mut Json) {
    json.key("options").value(json!({
        "scripted": options.scripted.map_or(0, Roll::get),
        "seed": options.seed,
        "position": options.position.as_ref().map(Position::to_tap),
        "keepsRows": options.presentation.layout == Layout::Original,
        "mono": options.presentation.mono,
    }));
}

/// What is the same for every game, and is said in Rust so as not to be said twice.
fn write_constants(json: &mut Json) {
    let inks_on = |paper: Hue| -> Vec<u8> {
        let inks = Hue::ALL.map(|ink| ink.legible_on(paper));
        inks.into_iter().chain([paper.contrast()]).map(|ink| ink as u8).collect()
    };
    json.key("legible").value(Hue::ALL.map(inks_on));
    let notice = |notice: &Notice| {
        let text = [notice.text(), if notice.is_open_ended() { "" } else { "\n" }].concat();
        json!({ "name": notice.name(), "text": text, "isAdvice": notice.is_advice() })
    };
    json.key("notices").value(Notice::ALL.iter().map(notice).collect::<Vec<_>>());
    json.key("names").value(json!({
        "outcomes": Outcome::ALL.iter().map(|outcome| outcome.name()).collect::<Vec<_>>(),
        "requests": Request::ALL.iter().map(|request| request.name()).collect::<Vec<_>>(),
        "drawings": Drawing::ALL.iter().map(|drawing| drawing.name()).collect::<Vec<_>>(),
    }));
}

fn write_pictures(
    game: &Game,
    job: &Job<'_>,
    json: &mut Json,
) -> Result<Vec<Diagnostic>, EmitError> {
    let screen = game.interpreter.pictures.map(|rules| rules.screen);
    json.key("split").value(match screen {
        Some(PictureScreen::Split { height_flag, default_row }) => {
            let height_at = height_flag.map(|flag| game.interpreter.state.flag(flag).0);
            json!({ "row": default_row, "heightAt": height_at })
        }
        Some(PictureScreen::Full) | None => json!(null),
    });
    let mut faults = Vec::new();
    json.key("pictures").open(b'{');
    let shown = game.pictures.iter().filter(|(_, found)| found.shows_room && screen.is_some());
    for (id, found) in shown {
        let is_drawn = job.play.scripted.is_none() && !found.commands.is_empty();
        let image = is_drawn.then(|| room_picture(game, id, &mut faults)).flatten();
        let height = image.as_ref().map_or(0, |image| image.height);
        let png = image.map(|image| png::encode(&image, 1)).transpose()?;
        let address = png.map(|png| data_url("image/png", &png));
        let picture = json!({ "paper": found.paper & 7, "address": address, "height": height });
        json.key(&id.to_string()).value(picture);
    }
    json.close(b'}');
    Ok(faults.into_iter().map(|fault| png::warning(fault, job.provenance)).collect())
}
