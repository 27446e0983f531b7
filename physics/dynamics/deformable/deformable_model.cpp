#include "physics/dynamics/deformable/deformable_model.h"

#include "physics/core/error.h"

#include <fmt/format.h>

namespace polhode {
namespace {

/// A body that needs shorter steps (s) would take a thousand for each tick.
constexpr double shortestNodeStep = 1e-6;

constexpr double flattestSector = 0.5;

void addSectors(const SoftBody& body, const SoftRing& ring, const World& world,
                DeformableModel& model) {
    const double angle = 2 * pi / ring.nodes;
    const double rimStiffness = body.stiffness * ring.nodes / square(2 * pi);
    const Vec3 normal = body.pose.orientation * -Vec3::UnitY();
    model.sectors = {rimStiffness * square(ring.radius * angle),
                     normal / (square(ring.radius) * std::sin(angle) / 2)};
    model.locked = world.planar ? model.locked : normal;
    model.fastestSquared *= 2; // for a sector that is pressed flat
}

void checkStep(const SoftBody& body, const DeformableModel& model) {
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

double Sectors::press(const SoftMesh& mesh, const NodeField& positions, NodeField* forces) const {
    double energy = 0;
    for (std::size_t i = 0; stiffness > 0 && i < mesh.triangles.size(); ++i) {
        const auto node = [&](std::size_t k) { return mesh.triangles[i][k % 3]; };
        const auto at = [&](std::size_t k) -> Vec3 { return positions.row(node(k)); };
        const double share = (at(1) - at(0)).cross(at(2) - at(0)).dot(normalOverArea) / 2;
        const double lack = std::max(0.0, flattestSector - share);
        energy += stiffness * square(lack) / 2;
        for (std::size_t k = 0; forces != nullptr && lack > 0 && k < 3; ++k) {
            forces->row(node(k)) +=
                stiffness * lack / 2 * normalOverArea.cross(at(k + 2) - at(k + 1));
        }
    }
    return energy;
}

DeformableModel compileDeformable(const SoftBody& body, const World& world) {
    DeformableModel model{.id = body.id,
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
    model.springs = SpringRuns(mesh);
    model.fastestSquared = model.springs.fastestModeSquared(model.inverseMass);

    const auto* ring = std::get_if<SoftRing>(&body.form);
    const auto* cloth = std::get_if<Cloth>(&body.form);
    if (ring != nullptr) {
        addSectors(body, *ring, world, model);
    } else {
        // The air meets the front of a solid and leaves its back, so each takes half.
        const double coefficient = (cloth != nullptr ? *cloth : Cloth()).dragCoefficient;
        model.dragFactor = world.airDensity * coefficient / (mesh.isClosed ? 4 : 2);
    }
    if (cloth != nullptr && cloth->inextensible) {
        for (const int offset : {1, cloth->nodes[0]}) {
            model.threads.emplace_back(mesh, offset, cloth->nodes[0], model.inverseMass);
        }
    }
    checkStep(body, model);
    model.patches = patchesOf(mesh, ring == nullptr);
    return model;
}

} // namespace polhode
