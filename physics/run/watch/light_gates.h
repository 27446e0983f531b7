#pragma once

#include "physics/scene/frame/frame.h"
#include "physics/scene/instrument/instrument.h"
#include "physics/scene/rigid_thing.h"

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace polhode {

/// The frame this long (s) after the start of the span that is being watched.
using FrameAfter = std::function<Frame(double)>;

std::vector<Instrument> lightGatesOf(const Scene& scene);

/// A body's entering or leaving the light of a gate.
struct Passage {
    double after = 0; ///< since the start of the span
    double time = 0;
    std::size_t gate = 0;
    Id body = Id::World;
    bool enters = false;
    double speed = 0;
};

/// The readings of a run's gates, and what they need to know of the bodies that are in the light.
class GateLog {
public:
    /// A gate that it had before keeps its readings.
    void follow(std::span<const Instrument> gates);
    void setBlockers(std::size_t gate, int count) { samples_[gate].blockers = count; }
    void record(const Passage& passage);

    const std::vector<GateSample>& samples() const { return samples_; }

private:
    std::vector<GateSample> samples_;
    std::map<std::pair<Id, Id>, double> entries_; ///< the time, by gate and body
};

/// Finds when bodies enter and leave the light gates of a scene.
class LightGates {
public:
    /// Takes the bodies as they are in `now`, as after a start or an edit, with no passage.
    void follow(const Frame& now, GateLog& log);

    /// Those in the span of this length that ends at `end`, in order of time.
    std::vector<Passage> passagesUntil(const Frame& end, double span, const FrameAfter& frameAfter);

private:
    /// Along each axis of a gate, whether a body lies wholly before (-1) or beyond (1) its light.
    using Sides = std::array<signed char, 3>;
    struct Watched;

    std::shared_ptr<const Watched> watched_;
    std::vector<Sides> sides_; ///< of each body, for each gate in turn
};

} // namespace polhode
