//! Inform 6 source that needs no library, and is meant to be read and rewritten.
//!
//! The game's rules and the interpreter are both printed from the lowered code. The templates add
//! only the host's calls, as `templates/z5` does for a story.

mod declarations;
mod expression;
mod library;
mod literal;
mod namer;
mod names;
mod rules;
mod statement;
mod symbols;
mod templates;
mod texts;
mod world;
mod writer;

use serde_json::{Map, Value, json};

use super::{EmitError, Emitted, Format, Job, z5};
use crate::ir::{Game, StateLayout, TextId, Word, WordId};
use crate::lower::{Bank, CONTRAST, MetaCommand};
use crate::render::{Layout, Typesetter};
use writer::Writer;

pub(super) fn emit(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    if let Some(position) = &job.play.position {
        position.check_length(game).map_err(|cause| {
            EmitError::Failed(format!("the saved position does not suit it: {cause}"))
        })?;
    }
    let mut values = settings(game, job);
    for (name, text) in parts(game, job) {
        values[name] = text;
    }
    Ok(Emitted::file(Format::Inform, templates::render(values)?))
}

/// The parts that differ from game to game. Each declaration follows all that may refer to it.
fn parts(game: &Game, job: &Job<'_>) -> Vec<(&'static str, Value)> {
    let mut typesetter = Typesetter::new(game, &job.play.presentation);
    let flows = writer::typeset(game, &mut typesetter);
    let mut writer = Writer::new(game, job.provenance, &flows);
    let system_ids = || game.system_messages.keys().map(TextId::System);

    let (when_worn, things) = writer.things(&mut typesetter);
    let mut parts = vec![
        ("when_worn", when_worn),
        ("things", things),
        ("thing_list", writer.list(game.objects.keys().map(TextId::Object))),
        ("rooms", writer.rooms()),
        ("room_list", writer.list(game.rooms.keys().map(TextId::Room))),
        ("vocabulary", writer.vocabulary()),
        ("rules", writer.rules()),
    ];
    let mut library = Default::default();
    writer.extend_library(&mut library);
    let system_list =
        writer.uses.helpers.contains(&"SystemText").then(|| writer.list(system_ids()));
    parts.extend([
        ("messages", writer.messages(game.messages.keys().map(TextId::Message))),
        ("system_messages", writer.messages(system_ids())),
    ]);
    // A text with a bad code calls one more routine.
    writer.extend_library(&mut library);
    parts.extend([
        ("library", library.into_values().collect()),
        ("system_list", system_list.unwrap_or_default()),
        ("stand_ins", writer.stand_ins()),
        ("notices", writer.notices()),
        ("glyphs", writer.texts.glyph_fallbacks()),
        ("word_constants", writer.word_constants()),
        ("flags", writer.flag_constants()),
        ("facts", writer.facts()),
        ("globals", writer.globals()),
        ("constants", writer.members()),
    ]);
    let helpers: Map<String, Value> =
        writer.uses.helpers.iter().map(|name| (name.to_string(), true.into())).collect();
    let parts = parts.into_iter().map(|(name, text)| (name, text.into()));
    parts.chain([("uses", helpers.into())]).collect()
}

/// What the options and the interpreter's traits tell the templates.
fn settings(game: &Game, job: &Job<'_>) -> Value {
    let (options, interpreter) = (job.play, &game.interpreter);
    let (state, places) = (&interpreter.state, &interpreter.objects.places);
    let ifid = game.ifid();
    json!({
        "ifid_marker": ifid.marker(),
        "serial": ifid.serial(),
        "title": literal::comment(job.title),
        "author": job.author.map(literal::comment),
        "dialect": interpreter.dialect.to_string(),
        "options": {
            "scripted": options.scripted.is_some(),
            "fixed_roll": options.scripted.map_or(0, |roll| roll.get()),
            "fixed_seed": options.seed.map_or(-1, i16::from),
            "original_layout": options.presentation.layout == Layout::Original,
            "coloured": !options.presentation.mono && options.scripted.is_none(),
            "silent": options.silent || options.scripted.is_some(),
        },
        "position": options.position.as_ref().map(declarations::position),
        "state": {
            "bytes": StateLayout::BYTES,
            "room": state.room.0,
            "verb": state.verb.0,
            "noun": state.noun.0,
            "first_flag": state.first_flag.0,
            "first_object": state.first_object.0,
            "saved_len": state.saved_len,
        },
        "places": { "nowhere": places.not_created, "worn": places.worn, "carried": places.carried },
        "keys": declarations::keys(interpreter.turn.keyboard),
        "first_accented": z5::ACCENTED_CODES.start(),
        "last_accented": z5::ACCENTED_CODES.end(),
        "plain_letters": declarations::plain_letters(interpreter.turn.keyboard),
        "line_length": interpreter.turn.line_length,
        "word_letters": Word::LETTERS,
        "no_word": WordId::ANY.0,
        "last_flag_shown": MetaCommand::LAST_FLAG_SHOWN,
        "bank_count": Bank::ALL.len(),
        "contrast": CONTRAST,
        "contrasts": declarations::contrasts(),
        "legible_inks": declarations::legible_inks(),
    })
}
