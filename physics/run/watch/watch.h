#pragma once

#include "physics/core/expression/program.h"
#include "physics/run/watch/light_gates.h"

#include <optional>

namespace polhode {

/// The compiled `world.stop_when`, or null.
const Program* stopConditionOf(const Scene& scene);

/// Looks at a run tick by tick, for what must be timed between two samples: bodies at light gates,
/// and the turning true of the stop condition. It changes no motion, and it is a value.
class Watch {
public:
    struct Stop {
        double after = 0; ///< since the start of the span
        std::vector<GateSample> gates;
    };

    static bool isNeededFor(const Scene& scene);

    /// Takes things as they are in `now`, after a start or a command.
    void follow(const Frame& now) { gates_.follow(now, log_); }

    /// Whether the condition is true at the very start, which counts as its turning true.
    bool stopsAtStart(Frame start);

    /// Goes over a span of at most a tick, which ends at `end`. Gives the first stop within it.
    std::optional<Stop> advance(Frame end, double span, const FrameAfter& frameAfter);

    const std::vector<GateSample>& gates() const { return log_.samples(); }

private:
    /// Each comparison is followed, so that "x > 1 and x < 1.001" is not stepped over.
    struct Condition {
        bool holds = false;
        Trace::List outcomes{};

        bool operator==(const Condition&) const = default;
    };

    static Condition conditionIn(Frame frame, const GateLog& log);

    LightGates gates_;
    GateLog log_;
    Condition condition_;
};

} // namespace polhode
