#include "physics/geometry/contact/collide.h"

#include "physics/core/overloaded.h"
#include "physics/geometry/contact/field_contact.h"

namespace polhode {
namespace {

template <class Field>
void collideWithField(const Collider& solid, const Transform& place, const Field& field,
                      double margin, Manifold& manifold) {
    const FieldContact<Field> contact(field, place, margin, manifold);
    std::visit(
        [&](const auto& geometry) {
            if constexpr (std::is_invocable_v<FieldContact<Field>, decltype(geometry)>) {
                contact(geometry);
            }
        },
        solid.geometry);
}

} // namespace

void collide(const Collider& a, const Transform& bodyA, const Collider& b, const Transform& bodyB,
             double margin, Manifold& manifold) {
    manifold.clear();
    const Transform frame = bodyB * b.placement;
    const Transform place = (bodyA * a.placement).within(frame);
    std::visit(
        Overloaded{
            [&](const Plane&) { collideWithField(a, place, PlaneField{}, margin, manifold); },
            [&](const BowlFloor& bowl) {
                if (place.toWorld(a.bounds.center()).z() < 0) {
                    manifold.clearance = 0; // beneath the bowl, not in it
                } else {
                    collideWithField(a, place, BowlFloorField{*bowl.surface}, margin, manifold);
                }
            },
            [](const auto&) {},
        },
        b.geometry);
    for (ContactPoint& point : manifold.points()) {
        point.position = frame.toWorld(point.position);
        point.normal = frame.rotation * point.normal;
        point.spoke = frame.rotation * point.spoke;
    }
}

} // namespace polhode
