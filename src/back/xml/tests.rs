//! Keeps the schema in step with the conditions and actions.

use super::rules::attribute_name;
use crate::ir::Op;

const SCHEMA: &str = include_str!("../../../docs/quill.xsd");

/// What follows `start`, up to `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("the schema lacks {start}"));
    rest.split(end).next().unwrap()
}

fn type_named(name: &str) -> &'static str {
    between(SCHEMA, &format!("<xs:complexType name=\"{name}\""), "<xs:complexType")
}

#[test]
fn the_schema_has_every_step_with_its_attributes() {
    for &op in Op::ALL {
        let list = type_named(if op.is_condition() { "conditions" } else { "actions" });
        let element = format!("name=\"{}\" type=\"", op.mnemonic().to_lowercase());
        let declared = type_named(between(list, &element, "\""));
        let mut written: Vec<&str> = (op.operand_kinds().iter().enumerate())
            .map(|(index, kind)| attribute_name(op, index, *kind))
            .collect();
        written.dedup();
        assert_eq!(written.len(), op.operand_kinds().len(), "{op:?} repeats an attribute");
        for name in &written {
            assert!(declared.contains(&format!("name=\"{name}\"")), "{op:?} has {name}");
        }
        for required in declared.lines().filter(|line| line.contains("required")) {
            assert!(written.contains(&between(required, "name=\"", "\"")), "{op:?}: {required}");
        }
    }
}
