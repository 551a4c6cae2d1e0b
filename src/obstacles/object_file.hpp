#pragma once

#include <map>
#include <string>

#include "mapgen/preset/file_source.hpp"
#include "obstacles/obstacle_set.hpp"

namespace mapgen::obstacles {

/// The key is the plainId() of a template.
using Masks = std::map<std::string, Mask>;

/// Adds the masks in a VCMI object file, replacing any with the same id, and returns their number. Throws
/// InputError.
int readMasks(const InputFile& file, Masks& masks);

/// The mask of a template that no object file describes.
Mask defaultMask(ObjectType type);

/// Whether a document is shaped like an object file.
bool looksLikeObjects(const Json& document);

}  // namespace mapgen::obstacles
