#pragma once

#include <cstddef>

namespace polhode {

/// How the memory for a run's past is shared out, in bytes.
struct MemoryBudget {
    std::size_t total = std::size_t{512} << 20;

    /// Samples on their way from the worker.
    constexpr std::size_t transit() const { return total / 16; }
    /// Checkpoints and the log of commands.
    constexpr std::size_t history() const { return total / 16 * 3; }
    /// Samples of the present run, and of a run that is kept for comparison.
    constexpr std::size_t samples() const { return total - transit() - history(); }
    /// The most of `samples` that a kept run takes.
    constexpr std::size_t kept() const { return samples() / 3; }
};

} // namespace polhode
