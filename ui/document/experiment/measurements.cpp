#include "ui/document/experiment/measurements.h"

#include "physics/core/units.h"
#include "ui/document/experiment/stored.h"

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

Json Measurements::stored(const Scene& scene) const {
    Json list;
    for (const SharedMeasurement& each : all_) {
        list.push_back({{"name", each->name.toStdString()},
                        {"unit", siSymbol(each->dimension)},
                        {"channel", storedChannel(scene, each->channel)},
                        {"data", storedSeries(each->data)}});
    }
    return list;
}

void Measurements::restore(const Scene& scene, const Json& json) {
    std::vector<SharedMeasurement> read;
    for (const Json& each : json) {
        read.push_back(std::make_shared<const Measurement>(
            Measurement{QString::fromStdString(each.at("name")), seriesIn(each.at("data")),
                        dimensionOfUnit(each.at("unit").get<std::string>()),
                        channelIn(scene, each.at("channel"))}));
    }
    all_ = std::move(read);
    Q_EMIT changed();
}

} // namespace polhode::ui
