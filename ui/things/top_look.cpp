#include "ui/things/thing_look.h"

namespace polhode::ui {

namespace {

class TopThingLook final : public ThingLook<Top> {
public:
    QString kind(const Top& /*top*/) const override { return ThingWords::tr("Top"); }

    QPainterPath badge(const Top& /*top*/) const override {
        return polygonPath(
            {{7, 1}, {9, 1}, {9, 4}, {15, 5}, {15, 8}, {8, 15}, {1, 8}, {1, 5}, {7, 4}});
    }

    /// Most bodies beside a top are the scenery that it spins on.
    bool leadsOutline() const override { return true; }

    std::vector<Readout> readouts(const Top& /*top*/) const override {
        return rigidReadouts({{"slow_precession", ThingWords::tr("Precession")},
                              {"nutation", ThingWords::tr("Nutation")},
                              {"nutation_rate", ThingWords::tr("Nutation rate")}});
    }

    bool hidesRow(const Top& top, std::string_view keys) const override {
        if (keys == "driver.modulus") {
            return top.driver.tip != Tip::Flat;
        }
        return top.layer.part.shape &&
               (keys == "layer.attack" || keys == "layer.attack_spread" || keys == "layer.blades");
    }

    /// A shape starts as the cylinder that it replaces, and a weight half-way out.
    void addStarter(const Scene& scene, Top& top, Node owner, const Property& row) const override {
        TopPart& part = owner.object == &top.layer ? top.layer.part : top.disc.part;
        if (row.key == "shape") {
            part.shape = Cylinder{part.radius, part.height};
        } else if (row.key == "weights") {
            part.weights.push_back({.radius = radiusOf(part) / 2, .height = heightOf(part) / 2});
        } else {
            ThingLook::addStarter(scene, top, owner, row);
        }
    }
};

} // namespace

const ThingLook<Top>& lookOfThing(Tag<Top> /*kind*/) {
    static const TopThingLook look;
    return look;
}

} // namespace polhode::ui
