#include "physics/analysis/observations.h"

#include "physics/analysis/glitches.h"
#include "physics/scene/things.h"

#include <algorithm>
#include <map>

namespace polhode {
namespace {

double rangeWithout(const std::vector<double>& values, const std::vector<std::size_t>& spikes) {
    double low = infinity;
    double high = -infinity;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!std::ranges::binary_search(spikes, i)) {
            low = std::min(low, values[i]);
            high = std::max(high, values[i]);
        }
    }
    return high > low ? high - low : std::max(std::abs(high), 1.0);
}

} // namespace

Observations::Observations(const Scene& scene, const CalibrationPlan& plan) {
    const auto dimensionAt = [&](std::size_t i) {
        return quantityOf(scene, plan.targets[i].channel)->dimension;
    };
    std::map<Dimension, double> ranges;
    for (const CalibrationTarget& target : plan.targets) {
        double& range = ranges[dimensionAt(parts_.size())];
        Part& part = parts_.emplace_back(Part{&target.data, target.data.size()});
        if (plan.glitches == Glitches::SetAside) {
            part.spikes = findSpikes(target.data.y);
        }
        range = std::max(range, rangeWithout(target.data.y, part.spikes));
    }
    range_ = ranges[dimensionAt(0)];
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        parts_[i].weight = range_ / ranges[dimensionAt(i)];
    }
    join();
}

Observations Observations::halved(int times) const {
    Observations fewer = *this;
    for (Part& part : fewer.parts_) {
        part.count >>= times;
    }
    fewer.join();
    return fewer;
}

void Observations::join() {
    times_.clear();
    values_.clear();
    spikes_.clear();
    cells_.clear();
    for (const Part& part : parts_) {
        const auto middle = std::ssize(times_);
        std::copy_n(part.data->x.begin(), part.count, std::back_inserter(times_));
        std::ranges::inplace_merge(times_, times_.begin() + middle);
    }
    times_.erase(std::ranges::unique(times_).begin(), times_.end());
    for (std::size_t column = 0; const Part& part : parts_) {
        for (const std::size_t spike : part.spikes) {
            if (spike < part.count) {
                spikes_.push_back(values_.size() + spike);
            }
        }
        for (std::size_t i = 0, row = 0; i < part.count; ++i) {
            while (times_[row] < part.data->x[i]) {
                ++row;
            }
            values_.push_back(part.weight * part.data->y[i]);
            cells_.push_back(row * parts_.size() + column);
        }
        ++column;
    }
}

LeastSquares::Curve Observations::curveFrom(const std::vector<double>& table) const {
    LeastSquares::Curve curve(table.empty() ? 0 : cells_.size());
    for (std::size_t i = 0; i < curve.size(); ++i) {
        curve[i] = table[cells_[i]] * parts_[cells_[i] % parts_.size()].weight;
    }
    return curve;
}

std::vector<double> Observations::unscaled(LeastSquares::Curve curve) const {
    for (std::size_t i = 0; i < curve.size(); ++i) {
        curve[i] /= parts_[cells_[i] % parts_.size()].weight;
    }
    return curve;
}

} // namespace polhode
