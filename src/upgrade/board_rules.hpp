#pragma once

#include "upgrade/editing.hpp"

// In format 1, a board's "rules" could be an object with the settings of nine fixed rules, H3 to S7.
namespace mapgen::upgrade {

/// Turns that object into the list of rules that it stood for.
void upgradeBoardRules(Json& preset, Defaults defaults);

/// For one file of format 1, before it is merged with its base. Among its rules it may set `far_away`, which
/// is no rule, and write null for the default of a fixed rule.
void upgradeBoardRuleChanges(Json& file);

}  // namespace mapgen::upgrade
