#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace polhode::cli {

/// Deals the rows of a study's parts back into their order. Throws `InputError` if one is missing,
/// has been changed, or is of another study.
void mergeCommand(const std::vector<std::string>& files, std::ostream& out);

} // namespace polhode::cli
