#pragma once

#include <string>

namespace polhode::test {

/// The text of docs/reference.md, from the property table, the channel table and the limits.
std::string referencePage();

} // namespace polhode::test
