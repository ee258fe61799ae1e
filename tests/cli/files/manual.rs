//! The manual keeps up with the tables of rule keys and of measures.

use shell_sprint_engine::RuleKey;
use shell_sprint_sim::design::Goal;

use crate::common::project_file;

#[test]
fn every_rule_key_and_every_goal_is_in_the_manual() {
    let keys = RuleKey::ALL.iter().map(|key| ("docs/rules.md", key.name()));
    for (page, name) in keys.chain(Goal::measures().map(|(name, _)| ("docs/designers.md", name))) {
        let text = std::fs::read_to_string(project_file(page)).unwrap();
        assert!(text.contains(&format!("`{name}`")), "{page} lacks `{name}`");
    }
}
