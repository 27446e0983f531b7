#pragma once

#include "physics/geometry/profile.h"
#include "physics/geometry/triangle_mesh.h"

#include <memory>
#include <variant>
#include <vector>

namespace polhode::ui {

struct BowlWall {
    Bowl bowl;
    bool operator==(const BowlWall&) const = default;
};

/// A surface that can be tessellated to any fineness. Solids that share one are drawn together.
class Figure {
public:
    using Form = std::variant<Shape, Profile, BowlWall>;

    explicit Figure(Form form);

    const Form& form() const { return form_; }
    const Bounds& bounds() const { return bounds_; }
    /// Whether its mesh depends on the number of segments.
    bool isCurved() const;
    TriangleMesh mesh(int segments) const;

private:
    Form form_;
    Bounds bounds_;
};

/// Gives one figure for equal forms, for as long as something holds it.
class FigureLibrary {
public:
    std::shared_ptr<const Figure> figureOf(const Figure::Form& form);

private:
    std::vector<std::weak_ptr<const Figure>> figures_;
};

} // namespace polhode::ui
