#pragma once

#include "physics/core/units.h"
#include "ui/inspector/fields/field.h"

#include <array>

namespace polhode::ui {

/// A velocity as a speed and the angles of its direction. It goes under the velocity's own field.
class AimField : public Field {
    Q_OBJECT

public:
    AimField(Subject& thing, const std::string& path, const Property& property);

private:
    /// The angle is above the level, and the heading is from x towards y. A planar world has no
    /// heading, and its angle goes right round, anticlockwise from x.
    enum Part { Speed, Angle, Heading };

    bool isPlanar() const;
    Unit unitOf(Part part) const;
    Vec3 partsOf(const Vec3& velocity) const;
    void setPart(Scene& scene, Part part, double number);
    void markMixed(const std::vector<Value>& values) override;
    void showValue(const Value& value, bool derived) override;

    std::array<Entry*, 3> boxes_{};
    /// As last typed or seen, to stand for the angles that a velocity at rest or straight up lacks.
    Vec3 remembered_ = Vec3::Zero();
};

} // namespace polhode::ui
