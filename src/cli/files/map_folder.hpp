#pragma once

#include <optional>
#include <vector>

#include "cli/files/preview_files.hpp"
#include "cli/generate/plan.hpp"

namespace mapgen::cli {

/// Throws InputError if the files that the plan asks for would replace one of its inputs.
void checkMapFolder(const Plan& plan, const Recipe& recipe);

/// Draws and writes the files that the plan asks for, in place of any earlier map. Returns the times taken.
std::vector<StageTime> writeMapFolder(const Plan& plan, const Recipe& recipe, const Run& run,
                                      PreviewFiles& previews, int jobs);

/// Writes an imported or balanced map, which has no stage files: map.json, and map.png if there is a
/// `picture`.
void writeMapFolder(const std::filesystem::path& folder, const Map& map,
                    const std::optional<PictureOptions>& picture, DiskFiles& files, IfEdited ifEdited);

/// For --resume: the judged map in this recipe's folder, if the folder has that recipe and all the files that
/// the plan asks for. If the plan stops before the last stage, the map is empty.
std::optional<Map> findCompleteMap(const Plan& plan, const Recipe& recipe);

}  // namespace mapgen::cli
