//! The documentation of the faults that the front ends report while they read a file.

use super::{Check, Example, Lint};
use crate::diag::Severity::{self, Error, Note, Warning};

const fn fault(name: &'static str, severity: Severity, texts: [&'static str; 4]) -> Lint {
    let [what, why, example, remedy] = texts;
    let (example, check) = (Example::Told(example), Check::Elsewhere(severity));
    Lint { name, what, why, example, remedy, check }
}

const MEND_OR_SALVAGE: &str = "Look for another copy of the game, or put the underlined bytes \
    right with a hex editor. `--salvage` converts the game without the part that cannot be read.";
const COMPARE: &str = "Compare the underlined bytes with another copy of the game. If the game \
    was published so, allow the rule.";

#[rustfmt::skip]
pub(super) static ALL: &[Lint] = &[
    fault("bad-pointer", Error, [
        "A pointer leads outside memory, or to where its table or entry cannot be.",
        "The interpreter follows it without a check, and prints or runs whatever it finds.",
        "The high byte of the pointer to a room's text has become `$00`, which is in the ROM.",
        MEND_OR_SALVAGE,
    ]),
    fault("unknown-opcode", Error, [
        "An entry has a condition or an action that its interpreter lacks.",
        "The interpreter jumps to an address from beyond its table of routines, and usually \
         crashes. The rest of the entry cannot be read, as its length is not known.",
        "A version C entry has action `$40`, and the last action is `$24`.",
        MEND_OR_SALVAGE,
    ]),
    fault("bytecode-overrun", Error, [
        "An entry's conditions and actions run on into the next entry's.",
        "The interpreter takes the next entry's conditions for actions of this one.",
        "The `$FF` that ends an entry's actions has been overwritten.",
        MEND_OR_SALVAGE,
    ]),
    fault("unterminated-text", Error, [
        "A text does not end where it should.",
        "The interpreter goes on printing the next text, or whatever follows the table.",
        "The byte that ends a message has become a letter.",
        MEND_OR_SALVAGE,
    ]),
    fault("unterminated-exits", Error, [
        "A room's connections do not end where they should.",
        "The interpreter reads the next room's connections as this room's, perhaps out of step.",
        "The `$FF` after a room's last connection has been overwritten.",
        MEND_OR_SALVAGE,
    ]),
    fault("unterminated-table", Error, [
        "A table has lost the mark at its end.",
        "The interpreter takes the bytes of the next table for more entries.",
        "The zero after the last word of the vocabulary has been overwritten.",
        MEND_OR_SALVAGE,
    ]),
    fault("more-damage", Error, [
        "A table has more faults than are shown.",
        "After the first twenty faults of a table, the rest are only counted. This is a warning \
         if all of those are.",
        "A stretch of a snapshot was lost, and fifty messages with it.",
        "Look for another copy of the game. `--salvage` converts what can be read.",
    ]),
    fault("count-mismatch", Warning, [
        "A count in the header disagrees with its table.",
        "One of the two has been changed. Where the table has pointers it is believed, as it is \
         by the interpreter. Where it has only lengths, entries may be lost, and this is an error.",
        "The header counts 200 messages, and the table has pointers to 72.",
        COMPARE,
    ]),
    fault("stray-pointer", Warning, [
        "A pointer leads to something readable, but not to where the editor would have put it.",
        "The game runs, but may show part of a text or another entry's. Some authors did this on \
         purpose, to save memory.",
        "The pointer to a message leads into the middle of the message before it.",
        COMPARE,
    ]),
    fault("table-ends-early", Warning, [
        "A zero ends a table, and more entries follow it.",
        "The interpreter stops at the zero, so the later entries or words are lost to the game.",
        "The first word of a Response entry has become 0.",
        COMPARE,
    ]),
    fault("unpacked-tables", Warning, [
        "The tables do not lie end to end, as the editor leaves them.",
        "Every table can be read, but a pointer in the header has been changed, by damage or by \
         a tool that moved the table.",
        "The pointer to the first free byte, which only the editor uses, has become zero.",
        COMPARE,
    ]),
    fault("damaged-character", Warning, [
        "Some characters of text have a wrong top bit.",
        "The machine never stores a character so, which shows that the copy is faulty. The \
         characters are read as if the bit were right.",
        "A disk was imaged with one bit stuck in a few bytes.",
        COMPARE,
    ]),
    fault("bad-picture", Warning, [
        "A picture has a bad pointer, or no end.",
        "The picture is lost or cut short. The game's texts and rules are not affected.",
        "The pointer to a picture leads outside the area that holds the drawing commands.",
        COMPARE,
    ]),
    fault("tape-checksum", Warning, [
        "A block of the tape that holds the game fails its check.",
        "Some byte of the block is wrong, and nothing says which. A text or a rule may differ \
         from the author's.",
        "A worn tape was read with one bit wrong.",
        "Read the tape again, or look for another copy.",
    ]),
    fault("incomplete-file", Warning, [
        "The file is cut off or broken after the start of the game.",
        "Whatever came later is lost: the end of this game, its pictures, or another part.",
        "A download stopped in the middle of a tape's last block.",
        "Fetch or copy the file again.",
    ]),
    fault("unlisted-file", Note, [
        "The game is in a file that the disk's directory does not list.",
        "It may be a deleted or older version, and not the one that the disk runs.",
        "An author saved a database, and later deleted it.",
        "`quillsmith info` shows the games on the disk, and `--part` picks one.",
    ]),
    fault("wrong-dialect", Warning, [
        "The dialect that was asked for cannot run this database.",
        "The database's own layout decides how it is read, so the option has no effect.",
        "`--dialect a` is given for a database of version C.",
        "Leave the option out, or name a dialect with the same layout.",
    ]),
    fault("dialect-assumed", Note, [
        "A source names no dialect, and a comment in it has decided one.",
        "The dialect decides the screen's width, the flags and the actions that a game can use.",
        "A source from the QL's decompiler has a comment on the width of the border.",
        "Name the dialect in `/CTL`.",
    ]),
    fault("not-in-dialect", Warning, [
        "A source has pictures, and its dialect draws none.",
        "The pictures are never shown in play. A step or a setting that the dialect lacks has the \
         same code, and is always an error.",
        "A source has a `/PIC` section and `dialect c`.",
        "Choose `illustrator`, `patch`, `press` or `late` in `/CTL`.",
    ]),
    fault("empty-text", Warning, [
        "An entry of a source has a name and no text.",
        "A text starts on the line after its entry, so a word on the same line is taken as a name.",
        "`/3 Hello` stands in `/MTX`, with nothing on the next line.",
        "Move the text to the next line, or write `{}` there for an empty one.",
    ]),
    fault("ambiguous-line", Warning, [
        "A line of a source has a meaning, but probably not the one intended.",
        "A comment or an indented entry becomes text, an action a word, or two flags one.",
        "`SAVE SAVE` is a rule with two words and no action.",
        "Write it as the message suggests: here, `SAVE _ SAVE`.",
    ]),
    fault("word-cut-short", Warning, [
        "Two words of a source differ only after their fourth letter.",
        "Only four letters are stored, so the parser always finds the first of the two.",
        "`/VOC` has `LANTERN 20` and `LANTANA 21`.",
        "Choose another word for one of them, or give both the same number.",
    ]),
    fault("number-as-word", Warning, [
        "A source has a number where a word belongs, and the vocabulary has no such word.",
        "It is taken as a word's number, which may not be what was meant.",
        "A rule starts with `DIAL 37`, and `37` is not in `/VOC`.",
        "Add the word to `/VOC`, or write `#37` for word number 37.",
    ]),
];
