#include "physics/scene/body.h"

#include "physics/core/overloaded.h"

namespace polhode {

MassProperties massProperties(const Body& body) {
    const MassProperties unit = unitMassProperties(body.physicalShape());
    if (!body.rigidbody || unit.mass <= 0) {
        return {};
    }
    const Rigidbody& given = *body.rigidbody;
    const double mass = given.mass.value_or(given.density * unit.mass);
    return {mass, given.centerOfMass.value_or(unit.center),
            given.inertia.value_or(unit.inertia * (mass / unit.mass))};
}

double dragCoefficient(const Body& body) {
    if (body.rigidbody && body.rigidbody->dragCoefficient) {
        return *body.rigidbody->dragCoefficient;
    }
    return std::visit(Overloaded{
                          [](const Sphere&) { return 0.47; },
                          [](const Ellipsoid&) { return 0.47; },
                          [](const Capsule&) { return 0.6; },
                          [](const Cone&) { return 0.75; },
                          [](const Cylinder&) { return 0.9; },
                          [](const Box&) { return 1.05; },
                          [](const auto&) { return 1.0; },
                      },
                      body.physicalShape());
}

} // namespace polhode
