#include "ui/things/shapes/shape_look.h"
#include "ui/things/shapes/shapes.h"

namespace polhode::ui {

namespace {

class CompoundLook final : public ShapeLook<Compound> {
public:
    QPainterPath badge() const override {
        QPainterPath path;
        path.addRect(2, 2, 12, 4);
        path.addRect(6, 7, 4, 8);
        return path;
    }

    /// What it was becomes its first part.
    Compound starter(double size, const Shape& before) const override {
        return {{{isMassless(before) ? Shape(Sphere{size / 2}) : before, {}}}};
    }

    void addSolids(const Compound& compound, const Pose& pose,
                   BodyPainter& painter) const override {
        for (const CompoundPart& part : compound.parts) {
            painter.add(part.shape, pose * part.pose);
        }
    }

    std::vector<Polyline> edges(const Compound& compound, const Quat& orientation,
                                bool marked) const override {
        std::vector<Polyline> lines;
        for (const auto& [part, pose] : compound.parts) {
            for (Polyline edge : edgesOf(part, orientation * pose.orientation, marked)) {
                for (Vec3& point : edge) {
                    point = pose.toWorld(point);
                }
                lines.push_back(std::move(edge));
            }
        }
        return lines;
    }

    void addPart(Compound& compound, const Property& /*row*/, double size) const override {
        const Vec3 last = compound.parts.back().pose.position;
        compound.parts.push_back({Sphere{size / 2}, {last + size * Vec3::UnitZ()}});
    }
};

} // namespace

const ShapeLook<Compound>& lookOfShape(Tag<Compound> /*type*/) {
    static const CompoundLook look;
    return look;
}

} // namespace polhode::ui
