//! The `; allow(RULE)` comments that silence a lint.

use std::ops::Range;

use super::reader::Reader;
use super::sections::{Sections, holds_texts};
use super::token::Token;
use crate::ir::Allowance;

/// Bounds the work on a hostile file. No game has so many findings to silence.
const MOST_ALLOWANCES: usize = 1 << 16;

/// What stands between the brackets of `allow(…)`, and what follows them.
fn bracketed(remark: Token<'_>) -> Option<(Token<'_>, Token<'_>)> {
    const ALLOW: &str = "allow";
    let remark = remark.trim();
    remark.text.get(..ALLOW.len()).filter(|word| word.eq_ignore_ascii_case(ALLOW))?;
    let inside = remark.after(ALLOW.len()).trim().strip_prefix('(')?;
    let end = inside.text.find(')')?;
    Some((inside.before(end), inside.after(end + 1)))
}

/// The comment in a line of text: all of it, or else an allowance at its very end.
fn comment_in_text(line: Token<'_>) -> Option<Token<'_>> {
    if line.text.starts_with(';') {
        return Some(line);
    }
    let comment = line.after(line.text.rfind(';')?);
    bracketed(comment.after(1)).filter(|(_, rest)| rest.is_empty()).map(|_| comment)
}

/// A line of text without its comment, or `None` if it is nothing else.
pub(super) fn without_allowance(line: Token<'_>) -> Option<Token<'_>> {
    match comment_in_text(line) {
        Some(comment) => {
            Some(line.before(comment.start - line.start).trim_end()).filter(|text| !text.is_empty())
        }
        None => Some(line),
    }
}

fn allowance(rule: Token<'_>, covers: Range<usize>) -> Allowance {
    Allowance { rule: rule.text.to_ascii_lowercase(), comment: rule.into(), covers: covers.into() }
}

impl<'a> Reader<'a> {
    pub(super) fn read_allowances(&mut self, sections: &Sections<'a>) -> Vec<Allowance> {
        self.extents.sort_by_key(|extent| extent.start);
        let text_sections = sections.0.iter().filter(|(heading, _)| holds_texts(*heading));
        let mut text_sections = text_sections.map(|(_, section)| section.body).peekable();
        let mut allowances = Vec::new();
        // The rules that comments have named since the last line that held anything else.
        let mut waiting: Vec<Token<'a>> = Vec::new();
        for line in self.source.lines() {
            while text_sections.next_if(|body| body.end() <= line.start).is_some() {}
            let is_text = text_sections.peek().is_some_and(|body| body.start <= line.start)
                && !line.text.starts_with('/');
            let comment = if is_text { comment_in_text(line) } else { Some(line.comment()) };
            let remarks = comment.into_iter().flat_map(|comment| comment.split(b';'));
            let named = remarks.filter_map(bracketed).flat_map(|(rules, _)| rules.words());
            waiting.extend(named.take(MOST_ALLOWANCES - allowances.len() - waiting.len()));

            let content = line.before(comment.map_or(line.end(), |c| c.start) - line.start).trim();
            if !content.is_empty() {
                let covers = self.extent_at(content, is_text);
                allowances.extend(waiting.drain(..).map(|rule| allowance(rule, covers.clone())));
            }
        }
        allowances.extend(waiting.into_iter().map(|rule| allowance(rule, rule.through(rule))));
        allowances
    }

    /// The section, entry or rule that starts on a line, the text that it is in, or just the line.
    fn extent_at(&self, content: Token<'a>, is_text: bool) -> Range<usize> {
        let started = self.extents.partition_point(|extent| extent.start <= content.start);
        let latest = self.extents[..started].last();
        let owner = latest.filter(|extent| is_text || extent.start == content.start);
        owner.cloned().unwrap_or(content.through(content))
    }
}
