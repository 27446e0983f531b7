#include "ui/things/thing_look.h"

namespace polhode::ui {

namespace {

QPainterPath formBadge(const Cloth& /*sheet*/) {
    QPainterPath waving;
    waving.moveTo(1, 4);
    waving.cubicTo(6, -1, 10, 7, 15, 2);
    waving.lineTo(15, 12);
    waving.cubicTo(10, 17, 6, 9, 1, 14);
    return waving;
}

constexpr double formLineWidth = 1.4;

QPainterPath formBadge(const SoftRing& /*wheel*/) {
    QPainterPath lines;
    lines.addEllipse(2, 2, 12, 12);
    lines.addPolygon(QPolygonF{{8, 2}, {8, 14}});
    lines.addPolygon(QPolygonF{{2.8, 5}, {13.2, 11}});
    lines.addPolygon(QPolygonF{{2.8, 11}, {13.2, 5}});
    return inked(lines, formLineWidth);
}

QPainterPath formBadge(const Lattice& /*block*/) {
    QPainterPath lines;
    for (const double at : {2, 6, 10, 14}) {
        lines.addPolygon(QPolygonF{{at, 2}, {at, 14}});
        lines.addPolygon(QPolygonF{{2, at}, {14, at}});
    }
    return inked(lines, formLineWidth);
}

class SoftBodyThingLook final : public ThingLook<SoftBody> {
public:
    QString kind(const SoftBody& /*body*/) const override { return ThingWords::tr("Soft body"); }

    QPainterPath badge(const SoftBody& body) const override {
        return std::visit([](const auto& form) { return formBadge(form); }, body.form);
    }

    std::vector<Readout> readouts(const SoftBody& /*body*/) const override {
        return {{"speed", ThingWords::tr("Speed")},
                {"extent.z", ThingWords::tr("Extent in z")},
                {"pin_force.magnitude", ThingWords::tr("Force on pins")},
                {"energy.kinetic", ThingWords::tr("Kinetic energy")},
                {"energy.elastic", ThingWords::tr("Elastic energy")}};
    }

    /// Nodes are points, which neither roll nor drill; and one field stands for a deformed start.
    bool hidesRow(const SoftBody& /*body*/, std::string_view keys) const override {
        return keys.starts_with("material.rolling_") || keys == "material.patch_radius" ||
               keys == "node_velocities";
    }
};

} // namespace

const ThingLook<SoftBody>& lookOfThing(Tag<SoftBody> /*kind*/) {
    static const SoftBodyThingLook look;
    return look;
}

} // namespace polhode::ui
