#pragma once

#include "physics/run/replay/memory_budget.h"
#include "physics/scene/frame/frame.h"

#include <cstddef>
#include <cstdint>
#include <deque>

namespace polhode {

/// Sample k of a run is taken at exactly k / samplesPerSecond.
inline constexpr double samplesPerSecond = 100;

/// The memory that a frame holds, apart from the scene that it shares.
std::size_t bytesOf(const Frame& frame);
/// About the memory that a scene holds, apart from the models that it shares.
std::size_t bytesOf(const Scene& scene);

/// The samples of one run in order of time, within a memory budget. When the budget is exceeded,
/// older samples are thinned evenly and recent ones are all kept. Thinning changes indices, so a
/// reader should keep its place by time.
class Recording {
public:
    explicit Recording(std::size_t budget = MemoryBudget().samples()) : budget_(budget) {}

    void append(Frame sample);
    void clear() { *this = Recording(budget_); }
    /// Drops the samples later than `time`.
    void cutAfter(double time);
    void setBudget(std::size_t budget);
    /// The whole run, thinned evenly if it would not fit.
    Recording copyWithin(std::size_t budget) const;

    const std::deque<Frame>& samples() const { return samples_; }
    /// The index of the first sample later than `time`.
    std::size_t indexAfter(double time) const;
    /// Null if nothing is recorded.
    const Frame* nearest(double time) const;

    std::size_t bytes() const { return bytes_; }
    /// Before this time only one sample in `stride()` is kept. Zero while all are.
    double thinnedUntil() const { return thinnedUntil_; }
    std::int64_t stride() const { return stride_; }

private:
    void recount();
    void thin();
    void dropOffStride();

    std::deque<Frame> samples_;
    std::size_t budget_;
    std::size_t bytes_ = 0;
    double thinnedUntil_ = 0;
    std::int64_t stride_ = 1;
};

} // namespace polhode
