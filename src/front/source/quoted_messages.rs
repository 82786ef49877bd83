//! `MESSAGE "text"`: a message that is written in the rule that prints it.

use super::names::is_name;
use super::reader::Reader;
use super::token::{Token, Words};
use crate::diag::Diagnostic;
use crate::ir::{Entity, MessageId};

/// A database counts its messages in one byte.
const MOST_MESSAGES: usize = 255;

pub(super) fn is_quoted(word: Token<'_>) -> bool {
    word.text.starts_with('"')
}

/// Whether a line ends in a quoted text, which the indented line after it goes on with.
pub(super) fn text_goes_on(line: Token<'_>, next: Token<'_>) -> bool {
    next.start == line.end() + 1
        && next.text.starts_with(char::is_whitespace)
        && is_quoted(next.trim())
        && line.comment().is_empty()
        && line.words().last().and_then(Token::unquoted).is_some()
}

impl<'a> Reader<'a> {
    /// Numbers the message after those of `/MTX`. Rules with the same text share one message.
    pub(super) fn quoted_message(
        &mut self,
        first: Token<'a>,
        words: &mut Words<'a>,
    ) -> Option<MessageId> {
        let mut lines = vec![self.quoted_line(first, words)?];
        while let Some(next) = words.next_if(is_quoted) {
            lines.push(self.quoted_line(next, words)?);
        }
        let (text, span) = (self.read_text(&lines, self.wraps, true), first.start..words.end());
        if let Some(id) = self.quoted_messages.get(&text) {
            return Some(*id);
        }
        if self.game.messages.len() >= MOST_MESSAGES {
            let error = Diagnostic::error("too-many", "there is no number left for this message");
            return self.fail(error.at(span, format!("a game has at most {MOST_MESSAGES}")));
        }
        let id = self.game.messages.push(text.clone());
        self.quoted_messages.insert(text, id);
        self.spans.set(Entity::Message(id), span);
        Some(id)
    }

    /// Reports a text in curled quotes, or in none, and passes over the rest of its line.
    pub(super) fn is_text_without_quotes(
        &mut self,
        first: Token<'a>,
        words: &mut Words<'a>,
    ) -> bool {
        let is_curled = first.text.starts_with(['“', '”', '„', '«', '‘', '\'']);
        let is_prose = first.text.starts_with(char::is_alphabetic) && !is_name(first);
        if is_curled || is_prose {
            words.by_ref().for_each(drop);
            let error =
                Diagnostic::error("bad-quotes", "this text is not in straight double quotes");
            self.report(error.at(first.start..words.end(), "write MESSAGE \"like this\""));
        }
        is_curled || is_prose
    }

    /// What stands between the quotes. A doubled quote splits it into words that touch.
    fn quoted_line(&mut self, first: Token<'a>, words: &mut Words<'a>) -> Option<Token<'a>> {
        let mut last = first;
        while last.unquoted().is_some() {
            match words.next_if(|next| next.start == last.end()) {
                Some(next) => last = next,
                None => return self.source.part(first.through(last)).unquoted(),
            }
        }
        words.by_ref().for_each(drop);
        let (message, hint) = match is_quoted(last) {
            true => {
                ("this text has no closing `\"`", "each line of a long text has its own quotes")
            }
            false => ("this follows the `\"` that closes a text", "write `\"\"` for a quote in it"),
        };
        self.fail(Diagnostic::error("bad-quotes", message).at(last, hint))
    }
}
