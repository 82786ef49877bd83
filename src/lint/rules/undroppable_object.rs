//! `undroppable-object`.

use crate::analysis::{ByteSet, Meaning, Move};
use crate::ir::{Entity, ObjectId, Operand, Rule, RuleTable, TextId, WordId};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, Play};

pub(super) static LINT: Lint = Lint {
    name: "undroppable-object",
    what: "An object can be taken, but never dropped.",
    why: "The Quill has no built-in DROP command, so each object needs an entry of its own, or a \
        word for AUTOD. Without one it takes up one of the player's hands for good. An object is \
        not reported if an entry for dropping deals with it in some other way, even by refusing.",
    example: Example::Source {
        game: "
/VOC
GET 20
DROP 21
LAMP 30
/LTX
/hall
A hall.
/OTX
/lamp
a lamp
/OBJ
/lamp hall LAMP
/PRO 0
GET _   AUTOG  OK",
        replace: "GET _   AUTOG  OK",
        with: "GET _   AUTOG  OK\nDROP _  AUTOD  OK",
    },
    remedy: "Add an entry with DROP or AUTOD, or one that tells the player why it must be kept.",
    check: Check::Advice(check),
};

fn check(context: &Context<'_>, play: &Play<'_>, findings: &mut Findings<'_>) {
    let (game, possible) = (context.game, play.possible());
    let (mut settled, answered_nouns) = dropping_entries(context, play);
    possible.live_rules().for_each(|(.., effects)| settled |= effects.dropped);
    for ((table, id), effects) in possible.live_rules() {
        let rule = &game.table(table)[id];
        for object in (effects.taken - settled).iter().map(ObjectId) {
            let Some(word) = game.objects.get(object).map(|object| object.word) else { continue };
            if answered_nouns.contains(word.0)
                || (table == RuleTable::Response && answered_nouns.contains(rule.noun.0))
            {
                continue;
            }
            settled |= ByteSet::of(object.0);
            let name = context.titled(TextId::Object(object));
            let message = format!("{name} can be taken, but never dropped");
            let finding = Finding::on(Entity::Object(object), message, "no entry puts it down");
            let label = format!("{} takes it", context.entry(table, id));
            findings.add(finding.at(Entity::Rule(table, id), label));
        }
    }
}

/// The objects that are named, and the second words that are answered, by the Response entries
/// for dropping. Those have the word DROP, or the same first word as an entry that drops.
fn dropping_entries(context: &Context<'_>, play: &Play<'_>) -> (ByteSet, ByteSet) {
    let (game, live) = (context.game, || context.live_responses(play));
    let drops = |rule: &&Rule| {
        let mut meanings = actions(rule).map(|(_, action)| Meaning::of(action, game));
        meanings.any(|m| matches!(m, Meaning::Move(Move::Drop, _) | Meaning::MoveNamed(Move::Drop)))
    };
    let verbs: ByteSet = live().filter(drops).map(|rule| rule.verb.0).collect();
    let verbs = (verbs | context.words_spelled(&["DROP"])) - ByteSet::of(WordId::ANY.0);
    let (mut objects, mut nouns) = (ByteSet::NONE, ByteSet::NONE);
    for rule in live().filter(|rule| verbs.contains(rule.verb.0)) {
        let operands = rule.steps.iter().flat_map(|step| step.operands());
        let named =
            operands.filter_map(|o| if let Operand::Object(id) = o { Some(id.0) } else { None });
        match named.collect::<ByteSet>() {
            ByteSet::NONE => nouns |= ByteSet::of(rule.noun.0),
            named => objects |= named,
        }
    }
    (objects, nouns - ByteSet::of(WordId::ANY.0))
}
