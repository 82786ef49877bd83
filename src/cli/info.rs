//! `quillsmith info`.

use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde::ser::Serializer;

use super::arguments::{HumanOrJson, Reading, Walking};
use super::{Console, Failure, Status};
use crate::batch::{Input, Opener, Part, Settings};
use crate::front::{Content, Verdict, Wanted};
use crate::ir::{Game, RoomId, TextId};
use crate::render::{Presentation, Typesetter, looks_like_letters};

#[derive(Args)]
#[command(after_help = "Example:\n  quillsmith info boggit.tzx archive/ --format json")]
pub(super) struct Arguments {
    /// Files, folders or zips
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
    may_hide_game: bool,
    #[serde(skip)]
    error: Option<String>,
}

#[derive(Serialize)]
struct PartInfo {
    part: usize,
    kind: &'static str,
    #[serde(flatten)]
    game: Option<GameInfo>,
    #[serde(flatten, serialize_with = "as_map")]
    counts: Vec<(&'static str, usize)>,
    errors: usize,
}

#[derive(Serialize)]
struct GameInfo {
    machine: &'static str,
    dialect: &'static str,
    interpreter: String,
    compressed: bool,
    /// The first words of room 0, which usually hold the title.
    opening: String,
    /// The codes of redefined characters that stand inside words.
    letter_glyphs: Vec<u8>,
}

fn as_map<S: Serializer>(
    pairs: &[(&'static str, usize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    let schedule = console.schedule(arguments.walking.jobs);
    let plan = arguments.walking.walk()?.plan(&arguments.inputs, &schedule);
    let opener = arguments.reading.opener(Wanted::ALL, Settings::default(), console);
    let files = schedule.map(plan.inputs.iter().collect(), |input| FileInfo::new(input, &opener));
    for file in &files {
        match (&file.error, arguments.format) {
            (_, HumanOrJson::Json) => {
                let json =
                    serde_json::to_string(file).map_err(|error| Failure::Output(error.into()))?;
                console.result(json + "\n")?;
            }
            (None, HumanOrJson::Human) => console.result(file.for_people())?,
            (Some(_), HumanOrJson::Human) => {}
        }
        console.error(file.error.as_deref().unwrap_or_default());
    }
    let failed = files.iter().any(|file| file.error.is_some());
    if !failed && files.iter().all(|file| file.games.is_empty()) {
        return Err(Failure::Error("found no game, story or quotes".into()));
    }
    Ok(Status::failed_if(failed))
}

impl FileInfo {
    fn new(input: &Input, opener: &Opener) -> Self {
        let file = input.name.clone();
        match opener.open(input) {
            Ok(opened) => Self {
                file,
                container: Some(opened.container),
                games: opened.parts.iter().map(PartInfo::new).collect(),
                reason: None,
                may_hide_game: false,
                error: None,
            },
            Err(refusal) => Self {
                file,
                container: None,
                games: Vec::new(),
                may_hide_game: refusal.rejection.verdict == Verdict::MayHideGame,
                error: refusal.fails.then(|| refusal.render(input, true)),
                reason: Some(refusal.rejection.reason),
            },
        }
    }

    fn for_people(&self) -> String {
        let what = self.container.or(self.reason.as_deref()).unwrap_or_default();
        let mut text = format!("{}: {what}\n", self.file);
        for part in &self.games {
            let kind = part.game.as_ref().map_or(part.kind, |game| &game.interpreter);
            let compressed =
                part.game.as_ref().filter(|game| game.compressed).map_or("", |_| ", compressed");
            let counts = part
                .counts
                .iter()
                .map(|(name, count)| format!("{} {count}", name.replace('_', " ")));
            let _ = writeln!(text, "  part {}: {kind}{compressed}", part.part);
            let _ = writeln!(text, "    {}", counts.collect::<Vec<_>>().join(", "));
            if let Some(game) = &part.game {
                let _ = writeln!(text, "    opens with: {}", game.opening);
                if !game.letter_glyphs.is_empty() {
                    let _ = writeln!(
                        text,
                        "    characters {:?} stand inside words; --glyph maps them",
                        game.letter_glyphs
                    );
                }
            }
            if part.errors > 0 {
                let _ = writeln!(
                    text,
                    "    damaged: `quillsmith lint` explains its {}",
                    crate::diag::counted(part.errors, "error")
                );
            }
        }
        text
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
        }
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
        Self {
            machine: game.dialect().machine().name,
            dialect: game.dialect().name(),
            interpreter: game.dialect().to_string(),
            compressed,
            opening: words
                .collect::<Vec<_>>()
                .join(" ")
                .chars()
                .take(Self::OPENING_CHARACTERS)
                .collect(),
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
