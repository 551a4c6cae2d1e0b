#pragma once

#include "cli/generate/plan.hpp"

namespace mapgen::cli {

OptionGroup batchOptions();

/// Makes the maps of --seeds, and keeps those that --where, --sort and --top choose.
Exit runBatch(const Plan& plan, const Arguments& arguments);

}  // namespace mapgen::cli
