#include "ui/things/badge_paths.h"
#include "ui/things/thing_look.h"

namespace polhode::ui {

namespace {

class MeterLook final : public ThingLook<Meter> {
public:
    QString kind(const Meter& /*meter*/) const override { return ThingWords::tr("Meter"); }
    QPainterPath badge(const Meter& /*meter*/) const override {
        QPainterPath dial({14, 12});
        dial.arcTo(2, 5, 12, 14, 0, 180);
        dial.moveTo(8, 12);
        dial.lineTo(11, 7);
        return inked(dial, 1.6);
    }
    std::vector<Readout> readouts(const Meter& /*meter*/) const override {
        return {{"value", ThingWords::tr("Reading")}};
    }
};

} // namespace

const ThingLook<Meter>& lookOfThing(Tag<Meter> /*kind*/) {
    static const MeterLook look;
    return look;
}

} // namespace polhode::ui
