#include "physics/property/row.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/thing_description.h"

#include <map>
#include <mutex>

namespace polhode {

namespace {

double readMeter(const Frame& frame, std::size_t index) {
    const Meter& meter = frame.scene->meters[index];
    return readingIn(frame, meter.id, meter.constant);
}

const QuantityTable& meterQuantities(Dimension dimension) {
    static std::mutex mutex;
    static std::map<Dimension, QuantityTable> tables;
    const std::scoped_lock lock(mutex);
    const auto [entry, isNew] =
        tables.try_emplace(dimension, "a meter", locateInScene<&Scene::meters>);
    if (isNew) {
        entry->second.addRow("value", dimension, "What its formula gives.", readMeter);
    }
    return entry->second;
}

class MeterDescription final : public ThingDescription<Meter> {
public:
    ListKey listKey() const override {
        return {"meters", "Meter", "Channels that are worked out from other channels by a formula.",
                mostParameters};
    }

    const Table& table() const override {
        static const Table rows = tableOf<Meter>({
            nameRow<Meter>(),
            field<&Meter::unit>(
                "unit", "Unit",
                "The unit of the value. It follows from the formula unless it is given."),
            field<&Meter::constant>(
                "formula", "Formula",
                "The formula that gives its value, such as \"=bob.speed^2 / 2\".")
                .inOwnUnit()
                .live()
                .required(),
        });
        return rows;
    }

    const QuantityTable* quantities() const override { return &meterQuantities(Dimension::None); }
    const QuantityTable* quantitiesOf(const Meter& meter) const override {
        return &meterQuantities(meter.dimension);
    }
};

} // namespace

const ThingDescription<Meter>& describeThing(Tag<Meter> /*kind*/) {
    static const MeterDescription description;
    return description;
}

} // namespace polhode
