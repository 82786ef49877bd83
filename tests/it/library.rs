//! The public library, used as another program would use it.

mod compatibility;
mod stored_files;

use quillsmith::{
    Adventure, Dialect, ErrorKind, Event, Format, LoadOptions, Operand, Place, PlayOptions,
    Position, Roll, RuleTable, Session, Severity,
};

use crate::support::{Sandbox, project};

const SHED: &str = "\
/CTL
/VOC
NORTH 1
SOUTH 2
LAMP 50
GET 100
TAKE 100
SAVE 101
/MTX
/0
It is heavy.
/OTX
/0
A lamp.
/LTX
/0
A yard.
/1
A shed.
/CON
/0
NORTH 1
/1
SOUTH 0
/OBJ
/0 1 LAMP
/PRO response
GET LAMP PRESENT 0 GET 0 MESSAGE 0 DONE
SAVE _ SAVE
";

fn load(source: &str) -> Adventure {
    quillsmith::load_bytes("shed.sce", source.as_bytes(), &LoadOptions::default())
        .unwrap()
        .remove(0)
}

/// Runs until the game asks for something, and returns that with the text before it.
fn advance(session: &mut Session) -> (String, Event) {
    let mut screen = String::new();
    loop {
        match session.next_event() {
            Event::Text { text, .. } => screen += &text,
            asked @ (Event::Line { .. } | Event::Save(_) | Event::Ended { .. }) => {
                return (screen, asked);
            }
            _ => {}
        }
    }
}

#[test]
fn the_ir_is_read_through_methods() {
    let shed = load(SHED);
    let game = shed.game();
    assert_eq!((shed.diagnostics(), game.dialect()), (&[][..], Dialect::SpectrumC));
    let id_of =
        |spelling| game.vocabulary().find(|w| w.spelling() == Some(spelling)).map(|w| w.id());
    assert_eq!(id_of("GET"), id_of("TAKE"));

    let exit = game.rooms().next().unwrap().1.exits().next().unwrap();
    assert_eq!(Some(exit.word()), id_of("NORT"));
    assert_eq!(game.room_text(exit.destination()).unwrap(), "A shed.");
    let (lamp, object) = game.objects().next().unwrap();
    assert_eq!((object.start(), object.word()), (Place::Room(exit.destination()), id_of("LAMP")));
    assert_eq!(game.object_text(lamp).unwrap(), "A lamp.");
    assert_eq!(game.message_text(game.messages().next().unwrap()).unwrap(), "It is heavy.");

    let rules: Vec<_> = game.rules(RuleTable::Response).collect();
    assert_eq!(
        (rules[1].0.number(), rules[1].1.verb(), rules[1].1.noun()),
        (1, id_of("SAVE"), None)
    );
    let steps: Vec<_> = rules[0].1.steps().map(|s| (s.mnemonic(), s.is_condition())).collect();
    assert_eq!(steps, [("PRESENT", true), ("GET", false), ("MESSAGE", false), ("DONE", false)]);
    assert!(rules[0].1.steps().next().unwrap().operands().eq([Operand::Object(lamp)]));
}

#[test]
fn it_emits_the_bytes_that_the_program_writes() {
    let sandbox = Sandbox::new();
    let path = project("corpus/skerry-light.sce");
    sandbox.run(["convert", &path, "--to", "z5,listing,png", "--mono", "-o", "out"]).exits(0);
    let adventure = quillsmith::load(&path, &LoadOptions::default()).unwrap().remove(0);
    let mut count = 0;
    for format in [Format::Z5, Format::Listing, Format::Png] {
        for output in adventure.emit(format, &PlayOptions::default().mono()).unwrap() {
            let name = format!("out/skerry-light{}", output.ending());
            assert!(sandbox.read(&name) == output.bytes(), "{name} differs");
            count += 1;
        }
    }
    assert_eq!(count, sandbox.files("out").len());
}

#[test]
fn a_source_with_a_mistake_is_explained_and_not_compiled() {
    let shed = load(&SHED.replace("MESSAGE 0", "MESAGE 0"));
    assert_eq!(shed.diagnostics()[0].severity(), Severity::Error);
    assert!(shed.render(&shed.lint()).contains("shed.sce:28:26"));
    let error = shed.emit(Format::Z5, &PlayOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "shed.sce: it has 1 error");
    assert_eq!((error.kind(), error.name()), (ErrorKind::Damaged, "shed.sce"));
    let mistake = &shed.diagnostics()[0];
    assert_eq!(shed.line_and_column(mistake), Some((28, 26)));
    assert_eq!(mistake.span().map(|span| span.start), SHED.find("MESSAGE 0"));
}

#[test]
fn a_file_with_no_game_is_an_error_that_names_it() {
    let options = LoadOptions::default();
    let error = quillsmith::load_bytes("blank.tap", b"", &options).unwrap_err();
    assert_eq!(error.to_string(), "blank.tap: an empty file");
    assert_eq!(error.kind(), ErrorKind::NoGame);
    let error = quillsmith::load("no-such.sna", &options).unwrap_err();
    assert!(error.to_string().starts_with("no-such.sna: cannot be read"), "{error}");
    assert_eq!(error.kind(), ErrorKind::Unreadable);
    let error = load(SHED).emit(Format::Transcript, &PlayOptions::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NothingToWrite);
}

#[test]
fn a_session_shows_its_state() {
    let shed = load(&SHED.replace("GET 0 MESSAGE", "GET 0 LET 12 34 MESSAGE"));
    let mut session = Session::new(shed.game(), &PlayOptions::default()).unwrap();
    let (lamp, object) = shed.game().objects().next().unwrap();
    let flag = session.flags().find(|flag| flag.number() == 12).unwrap();
    let state = |session: &mut Session| {
        advance(session);
        (session.room().number(), session.flag(flag), session.place_of(lamp))
    };
    assert_eq!(state(&mut session), (0, 0, Some(object.start())));
    session.enter("north");
    advance(&mut session);
    session.enter("get lamp");
    assert_eq!(state(&mut session), (1, 34, Some(Place::Carried)));
}

#[test]
fn an_emit_gives_the_warnings_that_the_program_prints() {
    let path = project("corpus/interpreters/version-c.sce");
    let adventure = quillsmith::load(&path, &LoadOptions::default()).unwrap().remove(0);
    let emission = adventure.emit_with_warnings(Format::Tap, &PlayOptions::default()).unwrap();
    assert_eq!((emission.outputs.len(), emission.warnings.is_empty()), (1, false));
    let run = Sandbox::new().run(["convert", &path, "--to", "tap"]).exits(0);
    run.says(&adventure.render(&emission.warnings));
}

#[test]
fn a_session_is_cloned_and_saved_without_a_terminal() {
    let shed = load(SHED);
    let mut session = Session::new(shed.game(), &PlayOptions::default().seed(1)).unwrap();
    advance(&mut session);
    let mut stayed = session.clone();
    session.enter("north");
    assert!(advance(&mut session).0.contains("A shed."));
    stayed.enter("get lamp");
    assert!(!advance(&mut stayed).0.contains("heavy"));

    session.enter("save");
    let Event::Save(position) = advance(&mut session).1 else { panic!("the game did not save") };
    let position = Position::from_tap(&position.to_tap()).unwrap();
    let options = PlayOptions::default().scripted(Roll::try_from(50).unwrap()).position(position);
    let mut restored = Session::new(shed.game(), &options).unwrap();
    advance(&mut restored);
    restored.enter("#restore");
    assert!(advance(&mut restored).0.contains("A shed."));
}
