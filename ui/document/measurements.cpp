#include "ui/document/measurements.h"

namespace polhode::ui {

void Measurements::add(Measurement measurement) {
    all_.push_back(std::make_shared<const Measurement>(std::move(measurement)));
    Q_EMIT changed();
}

void Measurements::remove(const SharedMeasurement& measurement) {
    std::erase(all_, SharedMeasurement(measurement));
    Q_EMIT changed();
}

void Measurements::forgetChannels() {
    for (SharedMeasurement& measurement : all_) {
        if (measurement->channel) {
            measurement = std::make_shared<const Measurement>(
                Measurement{measurement->name, measurement->data, measurement->dimension});
        }
    }
    Q_EMIT changed();
}

} // namespace polhode::ui
