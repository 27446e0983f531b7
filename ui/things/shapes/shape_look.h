#pragma once

#include "physics/core/variants.h"
#include "ui/things/badge_paths.h"
#include "ui/things/shapes/shapes.h"

namespace polhode::ui {

/// Collects the solids of one body.
struct BodyPainter {
    const Body& body;
    QColor color;
    FigureLibrary& library;
    std::vector<Solid> solids;

    /// Adds the solids of any shape, placed in the body.
    void add(const Shape& shape, const Pose& pose);

    /// Adds one solid in the body's colour and finish.
    Solid& place(Solid solid, const Pose& pose);

    /// Adds a shape as it is, or a stretched one. Shapes that differ only by a stretch should give
    /// the same `unit`, so that they are drawn together. A moving one that is `round` has two
    /// tones, which show it roll.
    enum class Round : bool { No, Yes };
    void addFigure(const Shape& unit, const Pose& pose, Round round = Round::No,
                   const Vec3& scale = Vec3::Ones());
};

/// All that the window knows of the shape `S`. Each function does for `S` what its namesake in
/// shapes.h does for any shape.
template <class S>
class ShapeLook {
public:
    /// In a square of `badgeSide`.
    virtual QPainterPath badge() const = 0;
    virtual S starter(double size, const Shape& before) const = 0;
    virtual void addSolids(const S& shape, const Pose& pose, BodyPainter& painter) const = 0;

    virtual CompoundPart section(const S& shape, const Quat& /*orientation*/) const {
        return {shape, {}};
    }
    virtual std::vector<Polyline> edges(const S& shape, const Quat& orientation,
                                        bool /*marked*/) const {
        return brokenAtCorners(convexOutlineOf(tessellate(shape, edgeSegments), orientation));
    }
    virtual bool liesOffItsOrigin() const { return false; }

    virtual void addPart(S& /*shape*/, const Property& /*row*/, double /*size*/) const {}
    virtual void prepareRemoval(S& /*shape*/, const Property& /*row*/) const {}

protected:
    ~ShapeLook() = default;
};

/// Each shape's file defines its overload of `lookOfShape`, as in `shapeDescription`.
template <class S>
const ShapeLook<S>& shapeLook() {
    const ShapeLook<S>& lookOfShape(Tag<S>);
    return lookOfShape(Tag<S>());
}

} // namespace polhode::ui
