#include "physics/run/replay/recording.h"

#include "physics/scene/soft_body/soft_mesh.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace polhode {

namespace {

template <class... Lists>
std::size_t bytesInLists(const Lists&... lists) {
    return (... + (lists.capacity() * sizeof(typename Lists::value_type)));
}

/// The memory of the sample's soft-body meshes that `previous` does not share.
std::size_t bytesOfNewMeshes(const Frame& sample, const Frame& previous) {
    std::size_t bytes = 0;
    for (const SoftSample& soft : sample.softBodies) {
        const SoftSample* before = findById(previous.softBodies, soft.id);
        if (soft.mesh && (before == nullptr || before->mesh != soft.mesh)) {
            const SoftMesh& mesh = *soft.mesh;
            bytes += sizeof(SoftMesh) + bytesInLists(mesh.rest, mesh.masses, mesh.pins,
                                                     mesh.springs, mesh.triangles, mesh.edges);
        }
    }
    return bytes;
}

/// The first sample after an edit is also charged for the scene and meshes that it keeps alive.
std::size_t bytesAdded(const Frame& sample, const Frame* previous) {
    const bool edited = previous != nullptr && sample.scene && sample.scene != previous->scene;
    return bytesOf(sample) +
           (edited ? bytesOf(*sample.scene) + bytesOfNewMeshes(sample, *previous) : 0);
}

bool isOnStride(const Frame& sample, std::int64_t stride) {
    return std::llround(sample.time * samplesPerSecond) % stride == 0;
}

} // namespace

std::size_t bytesOf(const Frame& frame) {
    std::size_t bytes =
        sizeof(Frame) + bytesInLists(frame.bodies, frame.joints, frame.forces, frame.standing.out,
                                     frame.softBodies, frame.stored.values, frame.gates);
    for (const SoftSample& soft : frame.softBodies) {
        bytes += bytesInLists(soft.offsets, soft.nodeVelocities);
    }
    return bytes;
}

std::size_t bytesOf(const Scene& scene) {
    std::size_t bytes = sizeof(Scene) + scene.notes.size();
    forEachList(scene, [&](const auto& list) { bytes += list.size() * sizeof(list.front()); });
    for (const SoftBody& body : scene.softBodies) {
        const auto* pins = std::get_if<std::vector<int>>(&body.pinned);
        bytes += bytesInLists(body.cuts, body.nodePositions, body.nodeVelocities) +
                 (pins != nullptr ? bytesInLists(*pins) : 0);
    }
    return bytes;
}

void Recording::append(Frame sample) {
    bytes_ += bytesAdded(sample, samples_.empty() ? nullptr : &samples_.back());
    samples_.push_back(std::move(sample));
    if (bytes_ > budget_) {
        thin();
    }
}

void Recording::cutAfter(double time) {
    samples_.resize(indexAfter(time));
    thinnedUntil_ = std::min(thinnedUntil_, time);
    stride_ = thinnedUntil_ > 0 ? stride_ : 1;
    recount();
}

void Recording::setBudget(std::size_t budget) {
    budget_ = budget;
    // Each pass leaves the newest quarter whole, so a much smaller budget takes several.
    for (std::size_t before = 0; bytes_ > budget_ && std::exchange(before, bytes_) != bytes_;) {
        thin();
    }
}

Recording Recording::copyWithin(std::size_t budget) const {
    const auto bytesAt = [this](std::int64_t stride) {
        std::size_t bytes = 0;
        const Frame* previous = nullptr;
        for (const Frame& sample : samples_) {
            if (isOnStride(sample, stride)) {
                bytes += bytesAdded(sample, std::exchange(previous, &sample));
            }
        }
        return bytes;
    };
    const double end = samples_.empty() ? 0 : samples_.back().time;
    std::int64_t stride = 1;
    while (bytesAt(stride) > budget && static_cast<double>(stride) <= end * samplesPerSecond) {
        stride *= 2;
    }
    Recording copy(budget);
    std::ranges::copy_if(samples_, std::back_inserter(copy.samples_),
                         [stride](const Frame& sample) { return isOnStride(sample, stride); });
    copy.stride_ = std::max(stride, stride_);
    copy.thinnedUntil_ = stride > 1 ? end : thinnedUntil_;
    copy.recount();
    return copy;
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

void Recording::recount() {
    bytes_ = 0;
    const Frame* previous = nullptr;
    for (const Frame& sample : samples_) {
        bytes_ += bytesAdded(sample, std::exchange(previous, &sample));
    }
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
        return sample.time < thinnedUntil_ && !isOnStride(sample, stride_);
    });
    recount();
}

} // namespace polhode
