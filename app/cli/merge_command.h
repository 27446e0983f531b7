#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace polhode::cli {

/// Interleaves the rows of the shards' output files back into their original order. Throws
/// `InputError` if a file is missing, has been changed, or belongs to another study.
void mergeCommand(const std::vector<std::string>& files, std::ostream& out);

} // namespace polhode::cli
