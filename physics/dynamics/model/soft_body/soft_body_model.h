#pragma once

#include "physics/dynamics/model/soft_body/bending.h"
#include "physics/dynamics/model/soft_body/cells.h"
#include "physics/dynamics/model/soft_body/patches.h"
#include "physics/dynamics/model/soft_body/spring_families.h"
#include "physics/dynamics/model/soft_body/yarns.h"
#include "physics/geometry/contact/collider.h"
#include "physics/scene/scene.h"

#include <memory>

namespace polhode {

/// What stays the same about a soft body throughout a run.
struct SoftBodyModel {
    Id id = Id::World;
    std::shared_ptr<const SoftMesh> mesh;
    double totalMass = 0;
    NodeValues mass;
    NodeValues inverseMass; ///< zero at a pin
    Columns singleInverseMass;
    Vec3 locked = Vec3::Zero(); ///< the direction in which no node can move, if there is one

    SpringFamilies springs;
    Bending bending;
    Cells cells;
    std::vector<YarnFamily> yarns; ///< none, or weft and warp
    double fastestSquared = 0;     ///< of the angular frequencies of its springs and bending

    double faceDrag = 0;      ///< Cd / 2, for each face
    double dragFactor = 0;    ///< that times the density of the air
    double flutterFactor = 0; ///< the drag within a planar world, over mass and squared speed (1/m)
    Material material;
    Collider nodeBall;
    double radius = 0; ///< half its thickness
    std::vector<Patch> patches;
    double shortestEdge = infinity;
    /// The half thickness with which it meets itself, or 0 if it does not.
    double selfRadius = 0;
    double skin = 0; ///< see `NearPairs` (m)

    /// The part of a vector along which its nodes can move.
    Vec3 freePart(const Vec3& vector) const { return perpendicularPart(vector, locked); }
};

/// Throws `InputError` if it is too stiff to step.
SoftBodyModel compileSoftBody(const SoftBody& body, const World& world);

} // namespace polhode
