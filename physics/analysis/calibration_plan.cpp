#include "physics/analysis/calibration_plan.h"

#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "physics/run/channels.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {

std::size_t CalibrationPlan::pointCount() const {
    std::size_t count = 0;
    for (const CalibrationTarget& target : targets) {
        count += target.data.size();
    }
    return count;
}

void checkCalibrationPlan(const Scene& scene, const CalibrationPlan& plan) {
    for (const auto& [channel, data] : plan.targets) {
        if (quantityOf(scene, channel) == nullptr) {
            throw InputError("", "the channel is no longer in the scene");
        }
        if (data.empty()) {
            throw InputError(channelName(scene, channel), "has no data to follow");
        }
        const double start = data.x.front();
        if (!plan.freeOffset && (start < 0 || start > latestDataStart)) {
            throw InputError("", fmt::format("the data starts at {} s, but its times must count "
                                             "from the start of the run",
                                             formatNumber(start)));
        }
    }
    if (plan.unknowns.empty() && !plan.freeOffset) {
        throw InputError("", "there is no property to vary");
    }
    if (plan.pointCount() < plan.unknowns.size() + (plan.freeOffset ? 1 : 0)) {
        throw InputError("", fmt::format("the data needs a point for each property, and has {}",
                                         plan.pointCount()));
    }
}

std::vector<Channel> channelsOfTargets(const CalibrationPlan& plan) {
    std::vector<Channel> channels(plan.targets.size());
    std::ranges::transform(plan.targets, channels.begin(), &CalibrationTarget::channel);
    return channels;
}

std::vector<SceneNumber> numbersOfUnknowns(const Scene& scene, const CalibrationPlan& plan) {
    std::vector<SceneNumber> numbers;
    for (const Unknown& unknown : plan.unknowns) {
        SceneNumber number = findNumber(scene, unknown.path);
        if (number.isWhole) {
            throw InputError(unknown.path, "is a whole number, which can be swept but not tuned");
        }
        Range& range = number.range;
        range = {std::max(range.low, unknown.low), std::min(range.high, unknown.high),
                 range.excludesLow && unknown.low <= range.low};
        if (!(range.low < range.high)) {
            throw InputError(unknown.path, "the limits leave it no room to vary");
        }
        number.value = std::clamp(number.value, range.low, range.high);
        if (!std::isfinite(number.value)) {
            throw InputError(unknown.path, "needs a finite value to start from");
        }
        numbers.push_back(std::move(number));
    }
    requireDistinct(numbers);
    return numbers;
}

} // namespace polhode
