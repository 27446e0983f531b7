#include "ui/tools/resizing.h"

#include "physics/core/overloaded.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// Of a capsule's straight part, which its caps may take over.
constexpr double leastStraightShare = 0.02;

template <class Type, class... Types>
constexpr bool isAmong = (std::is_same_v<Type, Types> || ...);

Stretch stretchOfShape(const Shape& shape) {
    return std::visit(
        []<class Kind>(const Kind&) {
            if constexpr (isAmong<Kind, Box, Ellipsoid, Hull, Prism>) {
                return Stretch::EachAxis;
            } else if constexpr (isAmong<Kind, Cylinder, Capsule, Cone, Lathe, Bowl>) {
                return Stretch::RadiusAndHeight;
            } else {
                return isAmong<Kind, Plane> ? Stretch::Never : Stretch::Evenly;
            }
        },
        shape);
}

void stretchOutline(std::vector<Vec2>& points, const Vec3& by) {
    for (Vec2& point : points) {
        point.array() *= Vec2(by.x(), by.z()).array();
    }
}

void stretchShape(Shape& shape, const Vec3& by) {
    std::visit(Overloaded{
                   [](Plane&) {},
                   [&](Sphere& sphere) { sphere.radius *= by.x(); },
                   [&](Ellipsoid& ellipsoid) { ellipsoid.radii.array() *= by.array(); },
                   [&](Box& box) { box.size.array() *= by.array(); },
                   [&](Mesh& mesh) { mesh.scale *= by.x(); },
                   [&](Lathe& lathe) { stretchOutline(lathe.profile, by); },
                   [&](Segment& segment) {
                       segment.from *= by.x();
                       segment.to *= by.x();
                   },
                   [&](Prism& prism) {
                       stretchOutline(prism.outline, by);
                       prism.depth *= by.y();
                   },
                   [&](Hull& hull) {
                       for (Vec3& point : hull.points) {
                           point.array() *= by.array();
                       }
                   },
                   [&](Compound& compound) {
                       for (CompoundPart& part : compound.parts) {
                           stretchShape(part.shape, by);
                           part.pose.position *= by.x();
                       }
                   },
                   [&](Bowl& bowl) {
                       stretchOutline(bowl.points, by);
                       bowl.radius *= by.x();
                       bowl.depth *= by.z();
                       bowl.wall *= by.z();
                   },
                   [&](Capsule& capsule) { // its handle stands at the end of its cap
                       const double length = by.z() * (capsule.height + 2 * capsule.radius);
                       capsule.radius *= by.x();
                       capsule.height = std::max(length - 2 * capsule.radius,
                                                 leastStraightShare * by.z() * capsule.height);
                   },
                   [&](auto& round) {
                       round.radius *= by.x();
                       round.height *= by.z();
                   },
               },
               shape);
}

/// It is the second moments C = tr(I)/2 - I that stretch with the body.
Mat3 stretchedInertia(const Mat3& inertia, const Vec3& by) {
    const Mat3 moments =
        (inertia.trace() / 2 * Mat3::Identity() - inertia).cwiseProduct(by * by.transpose());
    return moments.trace() * Mat3::Identity() - moments;
}

void stretchBody(Body& body, const Vec3& by) {
    stretchShape(body.shape, by);
    if (body.collider) {
        stretchShape(*body.collider, by);
    }
    auto& given = body.rigidbody;
    if (given && given->centerOfMass) {
        given->centerOfMass->array() *= by.array();
    }
    if (given && given->inertia) {
        given->inertia = stretchedInertia(*given->inertia, by) * (given->mass ? 1 : by.prod());
    }
}

void stretchTop(Top& top, double by) {
    for (TopPart* part : {&top.layer.part, &top.disc.part, &top.driver.part}) {
        part->radius *= by;
        part->height *= by;
        if (part->inertia) {
            *part->inertia *= square(by);
        }
    }
    top.driver.tipRadius = by * tipRadius(top.driver);
}

/// It stays of the same stuff, so its mass grows with it, as a rigid body's does from its density.
void stretchSoftBody(SoftBody& body, const Vec3& by) {
    std::visit(Overloaded{
                   [&](Cloth& cloth) {
                       cloth.size.array() *= Vec2(by.x(), by.z()).array();
                       body.mass *= by.x() * by.z();
                   },
                   [&](SoftRing& ring) {
                       ring.radius *= by.x();
                       body.mass *= by.prod();
                       body.stiffness *= square(by.x()); // so that it sags by the same share
                   },
                   [&](Lattice& lattice) {
                       lattice.size.array() *= by.array();
                       body.mass *= by.prod();
                   },
               },
               body.form);
    for (Vec3& node : body.nodePositions) {
        node.array() *= by.array();
    }
}

} // namespace

Vec3 sizeOfForm(const SoftForm& form) {
    return std::visit(
        Overloaded{
            [](const Cloth& cloth) { return Vec3(cloth.size.x(), 0, cloth.size.y()); },
            [](const SoftRing& ring) { return Vec3(2 * ring.radius, 0, 2 * ring.radius); },
            [](const Lattice& lattice) { return lattice.size; },
        },
        form);
}

Stretch stretchOf(const Scene& scene, Id id) {
    if (const SoftBody* soft = findById(scene.softBodies, id)) {
        return std::holds_alternative<SoftRing>(soft->form) ? Stretch::Evenly : Stretch::EachAxis;
    }
    if (const Body* body = findById(scene.bodies, id)) {
        return std::min(stretchOfShape(body->shape), stretchOfShape(body->physicalShape()));
    }
    return findById(scene.tops, id) != nullptr ? Stretch::Evenly : Stretch::Never;
}

void resizeThing(Scene& scene, Id id, const Vec3& factors) {
    if (Body* body = findById(scene.bodies, id)) {
        stretchBody(*body, factors);
    } else if (Top* top = findById(scene.tops, id)) {
        stretchTop(*top, factors.x());
    } else if (SoftBody* soft = findById(scene.softBodies, id)) {
        stretchSoftBody(*soft, factors);
    }
    for (Joint& joint : scene.joints) {
        if (joint.a == id) {
            joint.anchorA.array() *= factors.array();
        }
        if (joint.b == id && joint.anchorB) {
            joint.anchorB->array() *= factors.array();
        }
    }
    for (Force& force : scene.forces) {
        if (force.body == id && force.point) {
            force.point->array() *= factors.array();
        }
    }
}

} // namespace polhode::ui
