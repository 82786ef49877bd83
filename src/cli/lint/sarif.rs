//! SARIF 2.1.0, in pieces, so that results can be written as they come.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::record::{Place, Record};
use crate::diag::Severity;
use crate::lint::{self, Lint};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// Everything before the first result.
pub(super) fn opening() -> String {
    format!(
        r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"columnKind":"unicodeCodePoints","results":["#
    )
}

/// The program, with every lint and any other rule that had a finding.
fn tool(reported: &BTreeSet<&str>) -> Value {
    let rule = |id: &str, [short, full, help]: [&str; 3], level: Severity| {
        json!({
            "id": id,
            "shortDescription": message(short),
            "fullDescription": message(full),
            "help": message(help),
            "defaultConfiguration": { "level": level.to_string() },
        })
    };
    let lints = Lint::all().map(|lint| {
        rule(lint.name, [lint.what, lint.why, &lint::explanation(lint)], lint.severity())
    });
    let mistakes = reported.iter().filter(|id| Lint::find(id).is_none()).map(|id| {
        let short = format!("The file has a mistake: {}.", id.replace('-', " "));
        let full = "No game can be made of the file until the underlined place is corrected.";
        rule(id, [&short, full, full], Severity::Error)
    });
    let (version, rules) = (env!("CARGO_PKG_VERSION"), lints.chain(mistakes).collect::<Vec<_>>());
    json!({ "driver": { "name": "quillsmith", "version": version, "semanticVersion": version, "rules": rules } })
}

/// Everything after the last result.
pub(super) fn closing(reported: &BTreeSet<&str>, failures: &[String]) -> String {
    let notification = |failure: &String| json!({ "level": "error", "message": message(failure) });
    let invocation = json!({
        "executionSuccessful": failures.is_empty(),
        "toolExecutionNotifications": failures.iter().map(notification).collect::<Vec<_>>(),
    });
    format!("\n],\"tool\":{},\"invocations\":[{invocation}]}}]}}\n", tool(reported))
}

pub(super) fn result(record: &Record<'_>, is_one_of_several: bool) -> Value {
    let uri = uri(record.file);
    let lead = if is_one_of_several { format!("part {}: ", record.part) } else { String::new() };
    let label = record.labels.first().map(|label| label.message).filter(|text| !text.is_empty());
    let details = label.into_iter().chain(record.notes.iter().map(String::as_str));
    let text = details.fold(lead + record.message, |text, detail| text + "\n" + detail);
    let related = record.labels.iter().enumerate().skip(1).map(|(id, label)| {
        json!({
            "id": id,
            "physicalLocation": physical_location(&uri, Some(label.place)),
            "message": message(if label.message.is_empty() { "here" } else { label.message }),
        })
    });
    let mut result = json!({
        "ruleId": record.rule,
        "level": record.severity,
        "message": message(&text),
        "locations": [{
            "physicalLocation": physical_location(&uri, record.place),
            "logicalLocations": [{ "name": record.entity }],
        }],
        "relatedLocations": related.collect::<Vec<_>>(),
        "properties": { "part": record.part },
    });
    // GitHub tells alerts apart by a hash of their line, which all those of a binary would share.
    if let Some(Place::Memory { address, .. }) = record.place {
        let fingerprint = format!("{:x}{address:08x}:1", record.part);
        result["partialFingerprints"] = json!({ "primaryLocationLineHash": fingerprint });
    }
    result
}

/// In SARIF, a single brace starts a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

/// GitHub refuses a location with no line, so a place in a binary, or no place, is on line 1.
fn physical_location(uri: &str, place: Option<Place>) -> Value {
    let mut location = json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": 1 } });
    match place {
        Some(Place::Text { line, column, end_line, end_column }) => {
            location["region"] = json!({
                "startLine": line, "startColumn": column,
                "endLine": end_line, "endColumn": end_column,
            });
        }
        Some(Place::Memory { address, length }) => {
            location["address"] = json!({ "absoluteAddress": address, "length": length });
        }
        None => {}
    }
    location
}

/// A relative path stays relative, which is how code scanning finds the file in a repository.
fn uri(file: &str) -> String {
    let path = file.replace(std::path::MAIN_SEPARATOR, "/");
    let is_absolute = Path::new(file).is_absolute();
    let encode = |byte: u8| match byte {
        b':' if is_absolute => ":".into(),
        _ if byte.is_ascii_alphanumeric() || b"-._~/!".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    let encoded: String = path.trim_start_matches("./").bytes().map(encode).collect();
    if is_absolute { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
