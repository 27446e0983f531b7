#include "ui/things/badge_paths.h"
#include "ui/things/thing_look.h"

namespace polhode::ui {

namespace {

class ParameterLook final : public ThingLook<Parameter> {
public:
    QString kind(const Parameter& /*parameter*/) const override {
        return ThingWords::tr("Parameter");
    }
    QPainterPath badge(const Parameter& /*parameter*/) const override {
        QPainterPath knob;
        knob.addEllipse(7, 4.5, 7, 7);
        return knob.united(polygonPath({{1, 7}, {15, 7}, {15, 9}, {1, 9}}));
    }
};

} // namespace

const ThingLook<Parameter>& lookOfThing(Tag<Parameter> /*kind*/) {
    static const ParameterLook look;
    return look;
}

} // namespace polhode::ui
