#include "app/cli/shard.h"

#include "physics/core/error.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdint>

namespace polhode::cli {
namespace {

/// 0 unless all of the text is a whole number.
std::size_t shardNumber(const std::string& text) {
    std::uint32_t number = 0;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

} // namespace

std::vector<std::size_t> Shard::jobsAmong(std::size_t total) const {
    std::vector<std::size_t> jobs;
    for (std::size_t job = number - 1; job < total; job += count) {
        jobs.push_back(job);
    }
    return jobs;
}

Shard parseShard(const std::string& text) {
    const std::size_t slash = text.find('/');
    const Shard shard{shardNumber(text.substr(0, slash)),
                      slash == std::string::npos ? 0 : shardNumber(text.substr(slash + 1))};
    if (shard.number < 1 || shard.number > shard.count) {
        throw InputError("--shard",
                         fmt::format("expected I/N with I from 1 to N, not \"{}\"", text));
    }
    return shard;
}

} // namespace polhode::cli
