#include "physics/run/recording.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace polhode {

std::size_t bytesOf(const Frame& frame) {
    return sizeof(Frame) + frame.bodies.capacity() * sizeof(BodySample) +
           frame.joints.capacity() * sizeof(JointSample) +
           frame.forces.capacity() * sizeof(ForceSample);
}

void Recording::append(Frame sample) {
    bytes_ += bytesOf(sample);
    samples_.push_back(std::move(sample));
    if (bytes_ > budget_) {
        thin();
    }
}

std::size_t Recording::indexAfter(double time) const {
    const auto later = std::ranges::upper_bound(samples_, time, {}, &Frame::time);
    return static_cast<std::size_t>(later - samples_.begin());
}

const Frame* Recording::nearest(double time) const {
    if (samples_.empty()) {
        return nullptr;
    }
    const std::size_t later = indexAfter(time);
    const Frame& before = samples_[later > 0 ? later - 1 : 0];
    const Frame& after = samples_[std::min(later, samples_.size() - 1)];
    return time - before.time <= after.time - time ? &before : &after;
}

void Recording::thin() {
    // The newest quarter stays whole, and a quarter of the budget is freed so that this is rare.
    const std::size_t firstWhole = samples_.size() - 1 - samples_.size() / 4;
    thinnedUntil_ = std::max(thinnedUntil_, samples_[firstWhole].time);
    dropOffStride();
    while (bytes_ > budget_ / 4 * 3 &&
           static_cast<double>(stride_) < thinnedUntil_ * samplesPerSecond) {
        stride_ *= 2;
        dropOffStride();
    }
}

void Recording::dropOffStride() {
    std::erase_if(samples_, [this](const Frame& sample) {
        const bool drop = sample.time < thinnedUntil_ &&
                          std::llround(sample.time * samplesPerSecond) % stride_ != 0;
        bytes_ -= drop ? bytesOf(sample) : 0;
        return drop;
    });
}

} // namespace polhode
