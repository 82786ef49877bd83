//! Findings for programs.

use serde_json::{Value, json};

use super::{GAME, lint, records};
use crate::support::Sandbox;

#[test]
fn json_is_one_object_for_each_finding() {
    let records = records(
        &lint(GAME, &["--format", "json", "--deny", "dead-entry", "--allow", "missing-command"])
            .exits(1),
    );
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
    assert_eq!(records[1]["message"], "response 2 (SAVE _) never runs: `AT attic` never holds");
}

#[test]
fn sarif_places_each_result_and_describes_its_rule() {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            "my games/a.sce",
            GAME.replace("An attic", "An {{attic}")
                .replace("/attic", "/1")
                .replace("AT attic", "AT 1"),
        )
        .write("b.txt", "Hi.");
    let output = sandbox.run(["lint", "my games", "b.txt", "--format", "sarif"]).exits(1);
    let log: Value = serde_json::from_str(&output.stdout).unwrap();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(run["results"].as_array().unwrap().len(), 3);

    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(rules.iter().any(|rule| rule["id"] == result["ruleId"]));
    assert!(result["message"]["text"].as_str().unwrap().contains("An {{attic}}"), "{result}");
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "my%20games/a.sce");
    assert_eq!(place["region"]["startLine"], 8);
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn sarif_has_what_github_requires_for_binaries_and_for_mistakes_in_a_source() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", GAME).run(["convert", "game.sce", "--to", "sna"]).exits(0);
    sandbox.write("bad.sce", GAME.replace("AT attic", "AT atic"));
    let output = sandbox.run(["lint", "game.sna", "bad.sce", "--format", "sarif"]).exits(1);
    let run = &serde_json::from_str::<Value>(&output.stdout).unwrap()["runs"][0];
    let (driver, results) = (&run["tool"]["driver"], run["results"].as_array().unwrap());
    assert_eq!(driver["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(results.len(), 4);
    for result in results {
        let mut rules = driver["rules"].as_array().unwrap().iter();
        let rule = rules.find(|rule| rule["id"] == result["ruleId"]).unwrap();
        assert!(rule["help"]["text"].is_string(), "{rule}");
        let places = ["locations", "relatedLocations"].map(|key| result[key].as_array().unwrap());
        for place in places.into_iter().flatten() {
            assert!(
                place["physicalLocation"]["region"]["startLine"].as_u64() > Some(0),
                "{result}"
            );
        }
    }
    let longest = |rule: &Value| rule["fullDescription"]["text"].as_str().unwrap().len();
    assert!(driver["rules"].as_array().unwrap().iter().map(longest).max().unwrap() <= 1024);
}

#[test]
fn json_keeps_each_consequence_and_names_its_cause() {
    let records = records(&lint(GAME, &["--format", "json"]));
    let causes: Vec<_> =
        records.iter().map(|record| json!([record["rule"], record["cause"]])).collect();
    assert_eq!(
        json!(causes),
        json!([["unreachable-room", null], ["missing-command", null], ["dead-entry", "room 1"]])
    );
}

#[test]
fn sarif_with_no_findings_is_still_a_log() {
    let run = lint(GAME, &["--format", "sarif", "--allow", "warnings"]).exits(0);
    let log: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(log["runs"][0]["results"], json!([]));
}
