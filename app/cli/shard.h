#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace polhode::cli {

/// One machine's share of a study: every `count`th job, from the `number`th on.
struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;

    /// The indices, from 0, of this shard's jobs among `total`.
    std::vector<std::size_t> jobsAmong(std::size_t total) const;
};

/// Reads the "I/N" of `--shard`. Throws `InputError`.
Shard parseShard(const std::string& text);

} // namespace polhode::cli
