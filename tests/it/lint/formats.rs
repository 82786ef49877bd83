//! Findings for programs.

use serde_json::{Value, json};

use super::{GAME, lint, records};
use crate::support::Sandbox;

#[test]
fn json_is_one_object_for_each_finding() {
    let records = records(&lint(GAME, &["--format", "json", "--deny", "dead-entry"]).exits(1));
    let fields = |record: &Value| {
        json!(["rule", "severity", "file", "entity", "line"].map(|field| &record[field]))
    };
    assert_eq!(
        records.iter().map(fields).collect::<Vec<_>>(),
        [
            json!(["unreachable-room", "warning", "game.sce", "room 1", 8]),
            json!(["dead-entry", "error", "game.sce", "response 2", 15]),
        ]
    );
    assert_eq!(records[1]["message"], "response 2 (SAVE _) never runs: `AT 1` never holds");
}

#[test]
fn sarif_places_each_result_and_describes_its_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("my games/a.sce", GAME.replace("An attic", "An {{attic}")).write("b.txt", "Hi.");
    let output = sandbox.run(["lint", "my games", "b.txt", "--format", "sarif"]).exits(1);
    let log: Value = serde_json::from_str(&output.stdout).unwrap();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(run["results"].as_array().unwrap().len(), 2);

    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(rules.iter().any(|rule| rule["id"] == result["ruleId"]));
    assert!(result["message"]["text"].as_str().unwrap().contains("An {{attic}}"), "{result}");
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "my%20games/a.sce");
    assert_eq!(place["region"]["startLine"], 8);
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn sarif_with_no_findings_is_still_a_log() {
    let run = lint(GAME, &["--format", "sarif", "--allow", "warnings"]).exits(0);
    let log: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(log["runs"][0]["results"], json!([]));
}
