#include "physics/run/watch/watch.h"

#include "physics/run/watch/changes.h"
#include "physics/scene/formula/formulas.h"

#include <algorithm>
#include <cmath>

namespace polhode {

const Program* stopConditionOf(const Scene& scene) {
    const Formula* formula = formulaAt(scene, Id::World, "stop_when");
    return formula != nullptr ? formula->live.get() : nullptr;
}

bool Watch::isNeededFor(const Scene& scene) {
    return stopConditionOf(scene) != nullptr ||
           std::ranges::count(scene.instruments, InstrumentType::LightGate, &Instrument::type) > 0;
}

// A gate has no reading until something passes, so NaN here is only "not yet".
Watch::Condition Watch::conditionIn(Frame frame, const GateLog& log) {
    const Program* condition = stopConditionOf(*frame.scene);
    if (condition == nullptr) {
        return {};
    }
    frame.gates = log.samples();
    Trace trace;
    const double value = valueIn(frame, *condition, &trace);
    std::ranges::replace_if(trace.outcomes, [](double each) { return std::isnan(each); }, infinity);
    return {value != 0 && !std::isnan(value), trace.outcomes};
}

bool Watch::stopsAtStart(Frame start) {
    condition_ = conditionIn(std::move(start), log_);
    return condition_.holds;
}

std::optional<Watch::Stop> Watch::advance(Frame end, double span, const FrameAfter& frameAfter) {
    const std::vector<Passage> passages = gates_.passagesUntil(end, span, frameAfter);
    const auto logAfter = [&](double after) {
        GateLog log = log_;
        for (const Passage& passage : passages) {
            if (passage.after <= after) {
                log.record(passage);
            }
        }
        return log;
    };

    GateLog whole = logAfter(span);
    const Condition last = conditionIn(std::move(end), whole);
    std::optional<Stop> stop;
    forEachChange(
        0, std::exchange(condition_, last), span, last,
        [&](double after) { return conditionIn(frameAfter(after), logAfter(after)); },
        [&](double after, const Condition& from, const Condition& to) {
            if (to.holds && !from.holds) {
                stop = {after, logAfter(after).samples()};
            }
            return stop.has_value();
        });
    log_ = std::move(whole);
    return stop;
}

} // namespace polhode
