#include "ui/drawing/camera.h"
#include "ui/things/badge_paths.h"
#include "ui/things/thing_look.h"

namespace polhode::ui {

namespace {

constexpr double waterlinePixels = 2.5;

Mark fluidMark(const Fluid& fluid, const Camera& camera) {
    const Bounds box = fluid.bounds();
    Mark mark{fluid.id, {{Box{fluid.size}, {box.center()}, Ink::Water, true}}};
    // Bodies in it must take the clicks, so it is taken by its edges.
    const auto corner = [&](int bits) { return box.corner(static_cast<Bounds::CornerType>(bits)); };
    mark.wires.push_back({{corner(4), corner(5), corner(7), corner(6), corner(4)},
                          waterlinePixels * camera.pixelSizeAt(fluid.position),
                          Ink::Water});
    mark.wires.push_back({{corner(0), corner(1), corner(3), corner(2), corner(0)}, 0, Ink::Water});
    for (int bits = 0; bits < 4; ++bits) {
        mark.wires.push_back({{corner(bits), corner(bits + 4)}, 0, Ink::Water});
    }
    return mark;
}

class FluidLook final : public ThingLook<Fluid> {
public:
    QString kind(const Fluid& /*fluid*/) const override { return ThingWords::tr("Fluid"); }
    QPainterPath badge(const Fluid& /*fluid*/) const override {
        QPainterPath drop({8, 1});
        drop.arcTo(3, 5, 10, 10, 145, 250);
        drop.closeSubpath();
        return drop;
    }
    void addMarks(const Frame& frame, const Camera& camera,
                  std::vector<Mark>& marks) const override {
        for (const Fluid& fluid : frame.scene->fluids) {
            marks.push_back(fluidMark(fluid, camera));
        }
    }
};

} // namespace

const ThingLook<Fluid>& lookOfThing(Tag<Fluid> /*kind*/) {
    static const FluidLook look;
    return look;
}

} // namespace polhode::ui
