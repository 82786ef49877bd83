//! `missing-command`.

use crate::analysis::ByteSet;
use crate::ir::{Action, Rule};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play, wording};

pub(super) static LINT: Lint = Lint {
    name: "missing-command",
    what: "A standard command is missing: QUIT, SAVE, LOAD, INVENTORY or LOOK.",
    why: "Players expect these, and the interpreter has none built in. A command counts as there \
        if a Response entry that can run has its action, in any language, or has its usual English \
        word. A game with no objects needs no INVENTORY.",
    example: Example::Source {
        game: "
/VOC
QUIT 20
SAVE 21
LOAD 22
LOOK 23
/LTX
/0
A hall.
/PRO 0
QUIT _  QUIT  END
SAVE _  SAVE
LOOK _  DESC",
        replace: "SAVE _  SAVE",
        with: "SAVE _  SAVE\nLOAD _  LOAD",
    },
    remedy: "Add the word to the vocabulary, and the entry to the Response table.",
    check: Check::Advice(check),
};

struct Command {
    name: &'static str,
    /// Its usual words, cut to four letters as the vocabulary stores them.
    spellings: &'static [&'static str],
    action: Action,
    /// The usual entry, as a source writes it.
    entry: &'static str,
}

#[rustfmt::skip]
const COMMANDS: [Command; 5] = [
    Command { name: "QUIT", spellings: &["QUIT"], action: Action::Quit, entry: "QUIT _ QUIT END" },
    Command { name: "SAVE", spellings: &["SAVE"], action: Action::Save, entry: "SAVE _ SAVE" },
    Command { name: "LOAD", spellings: &["LOAD"], action: Action::Load, entry: "LOAD _ LOAD" },
    Command { name: "INVENTORY", spellings: &["INVE", "I"], action: Action::Inventory, entry: "INVE _ INVEN" },
    Command { name: "LOOK", spellings: &["LOOK", "REDE"], action: Action::Describe, entry: "LOOK _ DESC" },
];

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let game = context.game;
    let live = || context.live_responses(play);
    let words: ByteSet = live().flat_map(|rule| [rule.verb.0, rule.noun.0]).collect();
    let is_missing = |command: &&Command| {
        (command.action != Action::Inventory || !game.objects.is_empty())
            && !words.meets(context.words_spelled(command.spellings))
            && !live().any(|rule| performs(rule, command.action))
    };
    let missing: Vec<&Command> = COMMANDS.iter().filter(is_missing).collect();
    if missing.is_empty() {
        return;
    }
    let names = wording::listed(missing.iter().map(|command| command.name.into()).collect(), "or");
    let entries = missing.iter().map(|command| format!("`{}`", command.entry)).collect();
    let label = format!("add {}", wording::listed(entries, "and"));
    let finding = Finding::about_the_game(format!("the game has no {names} command"));
    findings.add(finding.at(context.place_of_entries(), label));
}

/// Many entries end with DESC, so only one that does not move the player is taken for LOOK.
fn performs(rule: &Rule, wanted: Action) -> bool {
    use Action::*;
    let has = |action| actions(rule).any(|(_, own)| own == action);
    let changes_the_scene =
        |(_, action)| !matches!(action, Describe | ClearScreen | Let(..) | Plus(..));
    has(wanted) && (wanted != Describe || !actions(rule).any(changes_the_scene))
}
