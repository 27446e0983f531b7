#include "ui/document/experiment/measurements.h"

#include "physics/core/units.h"
#include "ui/document/experiment/stored.h"

#include <set>

namespace polhode::ui {

void Measurements::add(Measurement measurement) {
    all_.push_back(std::make_shared<const Measurement>(std::move(measurement)));
    Q_EMIT changed();
}

void Measurements::remove(const SharedMeasurement& measurement) {
    std::erase(all_, SharedMeasurement(measurement));
    Q_EMIT changed();
}

void Measurements::clear() {
    all_.clear();
    Q_EMIT changed();
}

void Measurements::setFrom(const std::string& source, std::vector<Measurement> measurements) {
    std::vector<SharedMeasurement> next = all_;
    std::erase_if(next, [&](const SharedMeasurement& old) {
        return old->source == source &&
               std::ranges::count(measurements, old->name, &Measurement::name) == 0;
    });
    for (Measurement& fresh : measurements) {
        fresh.source = source;
        const auto old = std::ranges::find_if(next, [&](const SharedMeasurement& each) {
            return each->source == source && each->name == fresh.name;
        });
        if (old == next.end()) {
            next.push_back(std::make_shared<const Measurement>(std::move(fresh)));
        } else if (**old != fresh) {
            *old = std::make_shared<const Measurement>(std::move(fresh));
        }
    }
    if (std::exchange(all_, next) != next) {
        Q_EMIT changed();
    }
}

void Measurements::disown(const std::string& source) {
    const std::vector<SharedMeasurement> before = all_;
    for (SharedMeasurement& each : all_) {
        if (each->source == source) {
            Measurement kept = *each;
            kept.source.clear();
            each = std::make_shared<const Measurement>(std::move(kept));
        }
    }
    if (all_ != before) {
        Q_EMIT changed();
    }
}

void Measurements::shift(const std::vector<SharedMeasurement>& measurements, double seconds) {
    std::set<std::string> sources;
    for (const SharedMeasurement& each : measurements) {
        sources.insert(each->source);
    }
    sources.erase("");
    for (SharedMeasurement& each : all_) {
        if (sources.contains(each->source) || std::ranges::count(measurements, each) > 0) {
            Measurement moved = *each;
            for (double& time : moved.data.x) {
                time += seconds;
            }
            each = std::make_shared<const Measurement>(std::move(moved));
        }
    }
    for (const std::string& source : sources) {
        Q_EMIT sourceShifted(source, seconds);
    }
    Q_EMIT changed();
}

Json Measurements::stored(const Scene& scene) const {
    Json list;
    for (const SharedMeasurement& each : all_) {
        list.push_back({{"name", each->name.toStdString()},
                        {"unit", siSymbol(each->dimension)},
                        {"channel", storedChannel(scene, each->channel)},
                        {"data", storedSeries(each->data)}});
        if (!each->source.empty()) {
            list.back()["source"] = each->source;
        }
        if (!each->gaps.empty()) {
            list.back()["gaps"] = each->gaps;
        }
    }
    return list;
}

void Measurements::restore(const Scene& scene, const Json& json) {
    std::vector<SharedMeasurement> read;
    for (const Json& each : json) {
        read.push_back(std::make_shared<const Measurement>(
            Measurement{QString::fromStdString(each.at("name")), seriesIn(each.at("data")),
                        dimensionOfUnit(each.at("unit").get<std::string>()),
                        channelIn(scene, each.at("channel")), each.value("source", ""),
                        each.value("gaps", std::vector<std::size_t>())}));
        const Measurement& added = *read.back();
        expectStored(std::ranges::is_sorted(added.gaps) &&
                         (added.gaps.empty() || added.gaps.back() < added.data.size()),
                     "a gap is not among its points");
    }
    all_ = std::move(read);
    Q_EMIT changed();
}

} // namespace polhode::ui
