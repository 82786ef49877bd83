//! `quillsmith info`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde::ser::Serializer;

use super::arguments::{HumanOrJson, Reading, Walking};
use super::{Console, Failure, Status};
use crate::batch::report::Identity;
use crate::batch::{Opener, Part, Processed, Settings};
use crate::diag::{counted, printable};
use crate::front::{Cause, Content, Verdict, Wanted};
use crate::ir::{Game, RoomId, TextId};
use crate::render::{Presentation, Typesetter, looks_like_letters};

#[derive(Args)]
#[command(after_help = "Example:\n  quillsmith info boggit.tzx archive/ --format json")]
pub(super) struct Arguments {
    /// Files, folders or archives
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// For people, or one JSON object a line for each file
    #[arg(long, value_enum, default_value_t)]
    format: HumanOrJson,
    #[command(flatten)]
    walking: Walking,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Serialize)]
struct FileInfo {
    file: String,
    container: Option<&'static str>,
    games: Vec<PartInfo>,
    /// Why there are none.
    reason: Option<String>,
    cause: Option<&'static str>,
    may_hide_game: bool,
}

#[derive(Serialize)]
struct PartInfo {
    part: usize,
    kind: &'static str,
    #[serde(flatten)]
    identity: Option<Identity>,
    #[serde(flatten)]
    game: Option<GameInfo>,
    #[serde(flatten, serialize_with = "as_map")]
    counts: Vec<(&'static str, usize)>,
    errors: usize,
    #[serde(skip)]
    container: &'static str,
}

#[derive(Serialize)]
struct GameInfo {
    machine: &'static str,
    dialect: &'static str,
    interpreter: String,
    compressed: bool,
    /// The start of the first room's description, which usually holds the title.
    opening: String,
    /// The codes of characters that the game draws itself and uses inside words, as for accents.
    letter_glyphs: Vec<u8>,
}

fn as_map<S: Serializer>(
    pairs: &[(&'static str, usize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    let opener = arguments.reading.opener(Wanted::ALL, Settings::default());
    let driver =
        arguments.walking.driver(&arguments.inputs, Opener { is_for_catalogue: true, ..opener })?;
    let (mut has_failed, mut has_found) = (false, false);
    console.drive(
        &driver,
        |_, part| PartInfo::new(&part),
        |done| {
            let failure = done.result.as_ref().err().filter(|refusal| refusal.fails);
            let error =
                failure.map(|refusal| console.describe_fault(&done.input.name, &refusal.fault));
            let file = FileInfo::new(done);
            match arguments.format {
                HumanOrJson::Json => console.json_line(&file)?,
                HumanOrJson::Human if error.is_none() => console.result(file.for_people())?,
                HumanOrJson::Human => {}
            }
            has_failed |= error.inspect(|error| console.error(error)).is_some();
            has_found |= !file.games.is_empty();
            Ok(())
        },
    )?;
    if !has_failed && !has_found {
        return Err(Failure::Error("found no game, story or quotes".into()));
    }
    Ok(Status::failed_if(has_failed))
}

impl FileInfo {
    fn new(Processed { input, result }: Processed<'_, PartInfo>) -> Self {
        let fault = result.as_ref().err().map(|refusal| &refusal.fault);
        Self {
            file: input.name.clone(),
            container: result.iter().flatten().next().map(|part| part.container),
            reason: fault.map(ToString::to_string),
            cause: fault.and_then(|fault| fault.cause()).map(Cause::name),
            may_hide_game: fault.is_some_and(|fault| fault.verdict() == Verdict::MayHideGame),
            games: result.unwrap_or_default(),
        }
    }

    fn for_people(&self) -> String {
        let what = self.container.or(self.reason.as_deref()).unwrap_or_default();
        let parts: String = self.games.iter().map(PartInfo::for_people).collect();
        format!("{}: {what}\n{parts}", self.file)
    }
}

impl PartInfo {
    fn new(part: &Part) -> Self {
        let item = &part.item;
        Self {
            part: part.number,
            kind: item.content.noun(),
            game: item.game().map(|game| GameInfo::new(game, item.provenance.compressed)),
            counts: match &item.content {
                Content::Game(game) => game_counts(game),
                Content::Words(words) => words.facts(),
                Content::Puzzles(puzzles) => puzzles.facts(),
            },
            errors: item.error_count(),
            identity: Identity::of(part),
            container: part.container,
        }
    }

    fn for_people(&self) -> String {
        let kind = self.game.as_ref().map_or(self.kind, |game| &game.interpreter);
        let compressed =
            self.game.as_ref().filter(|game| game.compressed).map_or("", |_| ", compressed");
        let counts = self.counts.iter().map(|(name, n)| format!("{} {n}", name.replace('_', " ")));
        let mut lines = vec![counts.collect::<Vec<_>>().join(", ")];
        if let Some(Identity { title, author, ifid, sha256, stored_name }) = &self.identity {
            let line = |(label, value): (_, Option<&String>)| {
                Some(format!("{label}: {}", printable(value?)))
            };
            let labelled = [
                ("title", Some(title)),
                ("author", author.as_ref()),
                ("stored as", stored_name.as_ref()),
                ("IFID", ifid.as_ref()),
                ("SHA-256", Some(sha256)),
            ];
            lines.extend(labelled.into_iter().filter_map(line));
        }
        if let Some(GameInfo { opening, letter_glyphs: codes, .. }) = &self.game {
            lines.push(format!("opens with: {opening}"));
            if !codes.is_empty() {
                lines.push(format!("characters {codes:?} stand inside words; --glyph maps them"));
            }
        }
        if self.errors > 0 {
            let errors = counted(self.errors, "error");
            lines.push(format!("damaged: `quillsmith lint` explains its {errors}"));
        }
        format!("  part {}: {kind}{compressed}\n    {}\n", self.part, lines.join("\n    "))
    }
}

impl GameInfo {
    const OPENING_CHARACTERS: usize = 60;

    fn new(game: &Game, compressed: bool) -> Self {
        let presentation = Presentation::default();
        let first_room = Typesetter::new(game, &presentation)
            .one_line(TextId::Room(RoomId(0)))
            .unwrap_or_default();
        let words = first_room.split(' ').filter(|word| word.contains(char::is_alphanumeric));
        let opening = words.collect::<Vec<_>>().join(" ");
        Self {
            machine: game.dialect().machine().name,
            dialect: game.dialect().name(),
            interpreter: game.dialect().to_string(),
            compressed,
            opening: opening.chars().take(Self::OPENING_CHARACTERS).collect(),
            letter_glyphs: looks_like_letters(game).into_iter().collect(),
        }
    }
}

fn game_counts(game: &Game) -> Vec<(&'static str, usize)> {
    vec![
        ("rooms", game.rooms.len()),
        ("objects", game.objects.len()),
        ("messages", game.messages.len()),
        ("words", game.vocabulary.len()),
        ("rules", game.response.len() + game.process.len()),
        ("pictures", game.pictures.values().filter(|picture| picture.shows_room).count()),
        ("fonts", game.fonts.iter().filter(|font| font.glyphs.is_some()).count()),
    ]
}
