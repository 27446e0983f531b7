#include "physics/dynamics/model/soft_body/soft_body_model.h"

#include "physics/core/error.h"

#include <fmt/format.h>

namespace polhode {
namespace {

/// A body that needs shorter steps (s) would take a thousand for each tick.
constexpr double shortestNodeStep = 1e-6;

void checkStep(const SoftBody& body, const SoftBodyModel& model) {
    const double step = 1 / std::sqrt(model.fastestSquared);
    if (!(step >= shortestNodeStep)) {
        throw InputError(
            body.name + ".stiffness",
            fmt::format("this needs steps of {:.2g} s, and the limit is {:g} s: at this mass and "
                        "number of nodes it can be at most {:.2g}",
                        step, shortestNodeStep,
                        0.9 * body.stiffness * square(step / shortestNodeStep)));
    }
}

} // namespace

SoftBodyModel compileSoftBody(const SoftBody& body, const World& world) {
    SoftBodyModel model{.id = body.id,
                        .mesh = std::make_shared<const SoftMesh>(meshOf(body)),
                        .totalMass = body.mass,
                        .locked = Vec3(0, world.planar ? 1 : 0, 0),
                        .material = body.material,
                        .nodeBall = makeCollider(Revolved({{0, 0, body.thickness / 2}})),
                        .radius = body.thickness / 2};
    const SoftMesh& mesh = *model.mesh;
    model.mass = Eigen::Map<const NodeValues>(mesh.masses.data(), std::ssize(mesh.masses));
    model.inverseMass = model.mass.cwiseInverse();
    for (const int pin : mesh.pins) {
        model.inverseMass[pin] = 0;
    }
    model.singleInverseMass = model.inverseMass.cast<float>();
    model.springs = SpringFamilies(mesh);
    model.fastestSquared = fastestModeSquared(mesh, model.inverseMass);

    const auto* ring = std::get_if<SoftRing>(&body.form);
    const auto* cloth = std::get_if<Cloth>(&body.form);
    if (ring != nullptr) {
        model.locked = world.planar ? model.locked : body.pose.orientation * Vec3::UnitY();
    } else {
        // The air meets the front of a solid and leaves its back, so each takes half.
        const double coefficient = (cloth != nullptr ? *cloth : Cloth()).dragCoefficient;
        model.dragFactor = world.airDensity * coefficient / (mesh.isClosed ? 4 : 2);
    }
    if (cloth != nullptr && cloth->inextensible) {
        for (const int offset : {1, cloth->nodes[0]}) {
            model.yarns.emplace_back(mesh, offset, cloth->nodes[0], model.inverseMass);
        }
    }
    checkStep(body, model);
    model.cells = Cells(body, mesh, model.locked, model.inverseMass);
    model.patches = patchesOf(mesh, ring == nullptr);
    return model;
}

} // namespace polhode
