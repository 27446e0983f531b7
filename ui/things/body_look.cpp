#include "ui/things/shapes/shapes.h"
#include "ui/things/thing_look.h"
#include "ui/things/things.h"

namespace polhode::ui {

namespace {

class BodyThingLook final : public ThingLook<Body> {
public:
    QString kind(const Body& body) const override {
        return body.rigidbody ? ThingWords::tr("Body") : ThingWords::tr("Scenery");
    }

    QPainterPath badge(const Body& body) const override { return badgePathOf(body.shape); }

    std::vector<Readout> readouts(const Body& body) const override {
        return body.rigidbody ? rigidReadouts() : std::vector<Readout>();
    }

    void addMarks(const Frame& /*frame*/, const Camera& /*camera*/,
                  std::vector<Mark>& /*marks*/) const override {}

    void addStarter(const Scene& scene, Body& body, Node owner,
                    const Property& row) const override {
        if (row.key == "collider") {
            body.collides = true;
            body.collider = Sphere{typicalSize(scene, body.id) / 2};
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
