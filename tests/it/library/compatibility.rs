//! The commands, options, JSON fields and library items of release 0.1.0 are all still there.

use crate::support::{Sandbox, project};

const READING: &str =
    "--part=1 --salvage --dialect=a,c,illustrator,patch,press,late,cpc,c64,bbc,oric,ql";
const WALKING: &str = "-j=1 --jobs=1 --exclude=x";
const PLAYING: &str =
    "--layout=reflow,original --mono --no-sound --glyph=144=x --scripted=1 --seed=0 --position=x";
const LISTING: &str = "--annotate --skip=rules,objects,locations,messages,connections,vocabulary,\
    system-messages,udgs,fonts,pictures";
const QUOTES: &str =
    "--from=cipher,fortune,lines,csv,json,kindle,cpz --quote-column=1 --author-column=2";
const CONVERTING: &str = "-o=x --output=x --check --prune --report=x --iqrun=x --into=x --scale=1 \
    --to=z5,inform,xml,listing,zxml,zxml-br,kiwi,source,sna,tap,vsf,png,html,transcript,cpz";
const LINTING: &str =
    "--format=human,json,sarif --position=x --explain=x --allow=x --warn=x --deny=x";
const WORDS: &str = "-l --long --format=human,json --debug-verbs \
    --kind=verb,noun,adjective,direction,preposition,special,meta,plural";
const BUILDING: &str = "-o=x --output=x --append --ciphertext --encipher --seed=1 --limit=1 --strict \
    --difficulty=easy,medium,hard --sort=input,difficulty";

#[test]
fn every_command_takes_its_options() {
    let commands: [(&str, &[&str]); 16] = [
        ("convert", &[CONVERTING, WALKING, READING, PLAYING, LISTING, QUOTES]),
        ("info", &["--format=human,json", WALKING, READING]),
        ("list", &[LISTING, READING]),
        ("lint", &[LINTING, WALKING, READING]),
        ("play", &["--no-pictures", READING, PLAYING]),
        ("words", &[WORDS, WALKING, READING]),
        ("kiwi", &[]),
        ("cipher build", &[BUILDING, QUOTES, WALKING]),
        ("cipher list", &["--answers --player=x --format=human,json"]),
        ("cipher play", &["--player=x --plain"]),
        ("man", &["-o=x --output=x"]),
        ("completions bash", &[]),
        ("completions elvish", &[]),
        ("completions fish", &[]),
        ("completions powershell", &[]),
        ("completions zsh", &[]),
    ];
    let (sandbox, mut tried) = (Sandbox::new(), 0);
    for (command, groups) in commands {
        for option in groups.iter().chain(&["-v --verbose -q --quiet"]).flat_map(|it| it.split(' '))
        {
            let spellings = match option.split_once('=') {
                Some((name, values)) => {
                    values.split(',').map(|it| format!("{name}={it}")).collect()
                }
                None => vec![option.to_owned()],
            };
            // Help is printed only if the options before it, and their values, are accepted.
            for spelling in spellings {
                sandbox.run(command.split(' ').chain([&*spelling, "-h"])).exits(0).prints("Usage");
                tried += 1;
            }
        }
    }
    assert_eq!(tried, 281);
    sandbox.run(["convert", "--to=z6", "-h"]).exits(2);
    sandbox.run(["convert", "--unheard-of", "-h"]).exits(2);
}

#[test]
fn every_json_field_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write("h.sce", "/VOC\nN 1\n/MTX\n/0\nUnused.\n/LTX\n/0\nA hall.\n");
    sandbox.run(["convert", "h.sce", "--report", "report.json"]).exits(0);
    sandbox
        .run(["cipher", "build", &project("corpus/quotes/proverbs.txt"), "-o", "p.cpz"])
        .exits(0);
    let json = |line: &str| sandbox.run(line.split(' ').chain(["--format=json"])).exits(0).stdout;
    let (report, info, words) =
        (sandbox.text("report.json"), json("info h.sce"), json("words h.sce"));
    let (lint, puzzles) = (json("lint h.sce"), json("cipher list p.cpz"));
    let mut found = 0;
    for (text, place, fields) in [
        (&report, "/summary", "files converted skipped may_hide_game failed games outputs"),
        (&report, "/inputs/0", "input outcome reason may_hide_game container games outputs"),
        (&report, "/inputs/0/games/0", "part kind dialect duplicate_of outputs"),
        (&info, "", "file container games reason may_hide_game"),
        (
            &info,
            "/games/0",
            "part kind machine dialect interpreter compressed opening letter_glyphs",
        ),
        (&info, "/games/0", "rooms objects messages words rules pictures fonts errors"),
        (&lint, "", "rule severity message file part entity line column end_line end_column notes"),
        (&lint, "/labels/0", "message line column end_line end_column"),
        (&words, "", "file container part kind dialect errors"),
        (&words, "/words/0", "word kinds number synonyms cut followed_by typed flaw codes data"),
        (&puzzles, "", "number length letters distinct_letters difficulty progress score answer"),
        (&puzzles, "/ciphertext", "quote author"),
    ] {
        let mut objects = serde_json::Deserializer::from_str(text).into_iter::<serde_json::Value>();
        let first = objects.next().unwrap().unwrap();
        for field in fields.split(' ') {
            assert!(first.pointer(&format!("{place}/{field}")).is_some(), "no {field} in {first}");
            found += 1;
        }
    }
    assert_eq!(found, 82);
    sandbox.run(["convert", "h.sce", "--report", "report.csv"]).exits(0);
    let columns =
        "input,outcome,reason,may_hide_game,container,games,dialects,duplicate_of,outputs";
    assert!(sandbox.text("report.csv").starts_with(columns));
}

#[test]
fn every_diagnostic_code_is_known() {
    let codes = "missing-reference duplicate-word untypeable-word unreachable-room no-way-out \
        unseen-object unused-message dead-entry dead-action flag-never-set \
        flag-never-tested special-flag wildcard-noun place-carried auto-without-word \
        endless-description goto-without-desc no-light split-word no-ending bad-colour \
        picture-fault unknown-rule needs-position too-complex bad-pointer unknown-opcode \
        bytecode-overrun unterminated-text unterminated-exits unterminated-table \
        more-damage count-mismatch stray-pointer table-ends-early unpacked-tables \
        damaged-character bad-picture tape-checksum incomplete-file unlisted-file \
        wrong-dialect dialect-assumed not-in-dialect empty-text ambiguous-line \
        word-cut-short number-as-word";
    let rules = Sandbox::new().run(["lint", "--explain"]).exits(0).stdout;
    let known: Vec<_> = rules.lines().filter_map(|line| line.split_whitespace().next()).collect();
    let (kept, lost): (Vec<_>, Vec<_>) = codes.split(' ').partition(|code| known.contains(code));
    assert_eq!((kept.len(), lost), (48, vec![]));
}

/// The compiler does the checking here: each item must still have its old type.
#[allow(clippy::type_complexity)]
mod items {
    use std::path::Path;

    use quillsmith::*;

    const _: fn(&'static Path, &LoadOptions) -> Result<Vec<Adventure>, Error> = load;
    const _: fn(&str, &[u8], &LoadOptions) -> Result<Vec<Adventure>, Error> = load_bytes;
    const _: fn(LoadOptions, Dialect) -> LoadOptions = LoadOptions::dialect;
    const _: fn(LoadOptions, bool) -> LoadOptions = LoadOptions::salvage;

    const _: fn(&Adventure) -> &str = Adventure::name;
    const _: fn(&Adventure) -> &Game = Adventure::game;
    const _: fn(&Adventure) -> &[Diagnostic] = Adventure::diagnostics;
    const _: fn(&Adventure) -> Vec<Diagnostic> = Adventure::lint;
    const _: fn(&Adventure, &[Diagnostic]) -> String = Adventure::render;
    const _: fn(&Adventure, Format, &PlayOptions) -> Result<Vec<Output>, Error> = Adventure::emit;
    const _: fn(&Output) -> &str = Output::ending;
    const _: fn(&Output) -> &[u8] = Output::bytes;
    const _: (&[Format], &[Dialect]) = (Format::ALL, Dialect::ALL);
    const _: [fn(Format) -> &'static str; 2] = [Format::name, Format::extension];
    const _: fn(Dialect) -> &'static str = Dialect::name;
    const _: fn(&str) -> Result<Format, UnknownFormat> = str::parse;
    const _: fn(&str) -> Result<Dialect, UnknownDialect> = str::parse;

    const _: fn(&Diagnostic) -> Severity = Diagnostic::severity;
    const _: [fn(&Diagnostic) -> &str; 2] = [Diagnostic::code, Diagnostic::message];
    const _: fn(&Diagnostic) -> Option<String> = Diagnostic::entity;

    const _: fn(&Game) -> Dialect = Game::dialect;
    const _: fn(&Game) -> Vec<(RoomId, &Room)> = |game| game.rooms().collect();
    const _: fn(&Game) -> Vec<(ObjectId, &Object)> = |game| game.objects().collect();
    const _: fn(&Game) -> Vec<MessageId> = |game| game.messages().collect();
    const _: fn(&Game) -> Vec<&Word> = |game| game.vocabulary().collect();
    const _: fn(&Game, RuleTable) -> Vec<(RuleId, &Rule)> = |game, of| game.rules(of).collect();
    const _: fn(&Game, RoomId) -> Option<String> = Game::room_text;
    const _: fn(&Game, ObjectId) -> Option<String> = Game::object_text;
    const _: fn(&Game, MessageId) -> Option<String> = Game::message_text;
    const _: fn(&Game, SystemMessageId) -> Option<String> = Game::system_message_text;
    const _: fn(&Room) -> Vec<&Exit> = |room| room.exits().collect();
    const _: fn(&Exit) -> (WordId, RoomId) = |exit| (exit.word(), exit.destination());
    const _: fn(&Object) -> (Place, Option<WordId>) = |object| (object.start(), object.word());
    const _: fn(&Word) -> (Option<&str>, WordId) = |word| (word.spelling(), word.id());
    const _: [fn(&Rule) -> Option<WordId>; 2] = [Rule::verb, Rule::noun];
    const _: fn(&Rule) -> Vec<Step> = |rule| rule.steps().collect();
    const _: fn(Step) -> (&'static str, bool) = |step| (step.mnemonic(), step.is_condition());
    const _: fn(Step) -> Vec<Operand> = |step| step.operands().collect();
    const _: fn(FlagId, PictureId) -> [usize; 2] =
        |flag, picture| [flag.number(), picture.number()];

    const _: fn(PlayOptions, Roll) -> PlayOptions = PlayOptions::scripted;
    const _: fn(PlayOptions, u8) -> PlayOptions = PlayOptions::seed;
    const _: fn(PlayOptions, Position) -> PlayOptions = PlayOptions::position;
    const _: fn(PlayOptions) -> PlayOptions = |options| options.original_layout().mono().no_sound();
    const _: fn(u8) -> Result<u8, BadRoll> = |number| Roll::try_from(number).map(Roll::get);
    const _: fn(&str) -> Result<Roll, BadRoll> = str::parse;
    const _: fn(&[u8]) -> Result<Position, PositionError> = Position::from_tap;
    const _: fn(&Position) -> Vec<u8> = Position::to_tap;

    const _: fn(&Game, &PlayOptions) -> Result<Session, PositionError> = Session::new;
    const _: fn(&mut Session) -> Event = Session::next_event;
    const _: fn(&mut Session, &str) = Session::enter;
    const _: fn(&mut Session) -> Option<String> = Session::take_named_file;
    const _: fn(&mut Session, bool) = Session::saved;
    const _: fn(&mut Session, Option<Position>) = Session::offer;
    const _: fn(&mut Session) = Session::cancel_load;
    const _: fn(&Session) -> Position = Session::position;
    const _: fn(Style, Option<Hue>, Hue) -> (Hue, Hue) = Style::colours;
    const _: [fn(Style) -> bool; 4] =
        [Style::is_bright, Style::is_flashing, Style::is_inverse, Style::is_fixed_pitch];

    const fn crosses_threads<T: Send + Sync + std::fmt::Debug>() {}
    const _: () =
        crosses_threads::<(Adventure, Session, Error, LoadOptions, PlayOptions, Output)>();
}
