#include "physics/dynamics/model/soft_body/soft_body_model.h"

#include "physics/core/error.h"

#include <fmt/format.h>

namespace polhode {
namespace {

/// A body that needs shorter steps (s) would take a thousand for each tick.
constexpr double shortestNodeStep = 1e-6;

/// A flag that flutters has about this share of the drag that it would have across the wind.
constexpr double flutterShare = 0.1;

/// A sheet that is turned out of the plane by more than this (as a cosine) can fold in it.
constexpr double unfoldableCosine = 0.99;

// As shares of the shortest edge. Within a flat sheet, a node is at least 0.7 of that from any face
// that it is not a corner of, so these keep such a sheet out of its own reach.
constexpr double thickestSelfShare = 0.35;
constexpr double skinShare = 0.1;

/// `key` is the stiffness that gives this squared angular frequency.
void checkStep(const std::string& key, double stiffness, double fastestSquared) {
    const double step = 1 / std::sqrt(fastestSquared);
    if (!(step >= shortestNodeStep)) {
        throw InputError(
            key,
            fmt::format("this needs steps of {:.2g} s, and the limit is {:g} s: at this mass and "
                        "number of nodes it can be at most {:.2g}",
                        step, shortestNodeStep, 0.9 * stiffness * square(step / shortestNodeStep)));
    }
}

/// `facing` is the cosine between its own y axis and the direction in which it cannot move.
void measureSurface(double facing, SoftBodyModel& model) {
    const SoftMesh& mesh = *model.mesh;
    for (const auto& [a, b] : mesh.edges) {
        model.shortestEdge = std::min(model.shortestEdge, (mesh.rest[a] - mesh.rest[b]).norm());
    }
    model.skin = skinShare * model.shortestEdge;
    if (!mesh.isClosed && (mesh.triangles.empty() || facing < unfoldableCosine)) {
        model.selfRadius = std::min(model.radius, thickestSelfShare * model.shortestEdge / 2);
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
    model.singleInverseMass.reset(1, model.mass.size());
    Eigen::VectorXf::Map(model.singleInverseMass[0], model.mass.size()) =
        model.inverseMass.cast<float>();
    model.springs = SpringFamilies(mesh);
    model.fastestSquared = fastestModeSquared(mesh, model.inverseMass);

    const auto* ring = std::get_if<SoftRing>(&body.form);
    const auto* cloth = std::get_if<Cloth>(&body.form);
    if (ring != nullptr) {
        model.locked = world.planar ? model.locked : body.pose.orientation * Vec3::UnitY();
    } else {
        // The air meets the front of a solid and leaves its back, so each takes half.
        const double coefficient = (cloth != nullptr ? *cloth : Cloth()).dragCoefficient;
        model.faceDrag = coefficient / (mesh.isClosed ? 4 : 2);
        model.dragFactor = world.airDensity * model.faceDrag;
    }
    if (cloth != nullptr && cloth->inextensible) {
        for (const bool isWeft : {true, false}) {
            model.yarns.emplace_back(mesh, isWeft, cloth->nodes[0], model.inverseMass);
        }
    }
    checkStep(body.name + ".stiffness", body.stiffness, model.fastestSquared);
    const double facing = std::abs(model.locked.dot(body.pose.orientation * Vec3::UnitY()));
    if (cloth != nullptr) {
        model.flutterFactor =
            flutterShare * model.dragFactor * facing * cloth->size.prod() / body.mass;
        model.bending = Bending(*cloth, mesh, model.inverseMass);
        checkStep(body.name + ".bending_stiffness", cloth->bendingStiffness,
                  model.bending.fastestSquared());
        model.fastestSquared += model.bending.fastestSquared();
    }
    measureSurface(facing, model);
    model.cells = Cells(body, mesh, model.locked, model.inverseMass);
    model.patches = patchesOf(mesh, ring == nullptr, body.cuts);
    return model;
}

} // namespace polhode
