#include "physics/scene/body/body.h"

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
    const bool given = body.rigidbody && body.rigidbody->dragCoefficient;
    return given ? *body.rigidbody->dragCoefficient : usualDragCoefficient(body.physicalShape());
}

} // namespace polhode
