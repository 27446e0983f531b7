#include "ui/things/shapes/shapes.h"
#include "ui/things/thing_look.h"
#include "ui/things/things.h"

namespace polhode::ui {

namespace {

/// Nothing for a shape that has no volume to enclose.
std::optional<Shape> boxAround(const Shape& shape) {
    const Bounds bounds = boundsOf(shape, Pose());
    if (bounds.isEmpty() || bounds.volume() == 0) {
        return {};
    }
    constexpr double centredShare = 1e-6;
    Box box{bounds.sizes()};
    if (bounds.center().norm() < centredShare * box.size.norm()) {
        return box;
    }
    return Compound{{{box, {bounds.center()}}}};
}

class BodyThingLook final : public ThingLook<Body> {
public:
    QString kind(const Body& body) const override {
        return body.rigidbody ? ThingWords::tr("Body") : ThingWords::tr("Scenery");
    }

    QPainterPath badge(const Body& body) const override { return badgePathOf(body.shape); }

    std::vector<Readout> readouts(const Body& body) const override {
        return body.rigidbody ? rigidReadouts() : std::vector<Readout>();
    }

    void addStarter(const Scene& scene, Body& body, Node owner,
                    const Property& row) const override {
        if (row.key == "collider") {
            body.collides = true;
            body.collider = boxAround(body.shape).value_or(Sphere{typicalSize(scene, body.id) / 2});
        } else {
            ThingLook::addStarter(scene, body, owner, row);
        }
    }
};

} // namespace

const ThingLook<Body>& lookOfThing(Tag<Body> /*kind*/) {
    static const BodyThingLook look;
    return look;
}

} // namespace polhode::ui
