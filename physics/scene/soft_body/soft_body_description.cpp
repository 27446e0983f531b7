#include "physics/scene/soft_body/soft_mesh.h"
#include "physics/scene/soft_body/soft_nodes.h"
#include "physics/scene/thing_description.h"

#include <fmt/format.h>

namespace polhode {

namespace {

/// A sample holds its nodes as floats, so a pin that never moved is off by less than this share of
/// the body's size.
constexpr double sampledNodeRounding = 1e-6;

/// The centre of the rest shape, shifted by the pins' mean displacement.
Vec3 centerByPins(const SoftBody& body, const SoftSample& now) {
    Vec3 shift = Vec3::Zero();
    for (const int pin : now.mesh->pins) {
        shift += now.node(pin) - body.pose.toWorld(now.mesh->rest[pin]);
    }
    shift /= static_cast<double>(now.mesh->pins.size());
    const bool moved = shift.norm() > sampledNodeRounding * now.extent.norm();
    return moved ? Vec3(body.pose.position + shift) : body.pose.position;
}

/// Makes `now` the starting state. A pinned body is positioned by its pins, so that it still hangs
/// from them if the deformed start is cleared.
void startAs(SoftBody& body, const SoftSample& now) {
    const bool pinned = !now.mesh->pins.empty();
    body.pose.position = pinned ? centerByPins(body, now) : now.centerOfMass;
    body.velocity = pinned ? Vec3(0, 0, 0) : now.velocity;
    body.nodePositions.clear();
    body.nodeVelocities.clear();
    for (int i = 0; i < std::ssize(now.offsets); ++i) {
        // A recorded sample knows only the mean velocity.
        const Vec3 velocity =
            now.nodeVelocities.empty() ? now.velocity : Vec3(now.nodeVelocities[i].cast<double>());
        body.nodePositions.push_back(body.pose.toLocal(now.node(i)));
        body.nodeVelocities.push_back(body.pose.orientation.conjugate() *
                                      (velocity - body.velocity));
    }
}

QuantityTable makeSoftQuantities() {
    SampleQuantities<&Frame::softBodies> rows("a soft body");
    using enum Dimension;
    using Sample = const SoftSample&;
    rows.add("center_of_mass", Length, "Where the centre of mass is.", &SoftSample::centerOfMass);
    rows.add("velocity", Speed, "The velocity of the centre of mass.", &SoftSample::velocity);
    rows.add("speed", Speed, "The speed of the centre of mass.",
             [](Sample s) { return s.velocity.norm(); });
    rows.add("extent", Length, "How far its nodes spread along the world's axes.",
             &SoftSample::extent);
    rows.add(
        "pin_force", Force,
        "The force on its pins, including the weight of the pinned nodes and the wind on them.",
        &SoftSample::pinForce);
    rows.add("pin_force.magnitude", Force, "The size of the net force on its pins.",
             [](Sample s) { return s.pinForce.norm(); });
    rows.add("energy.kinetic", Energy, "The energy of its nodes' motion.", &SoftSample::kinetic);
    rows.add("energy.potential", Energy, "Its energy in gravity, which is zero at the origin.",
             &SoftSample::potential);
    rows.add("energy.elastic", Energy, "The energy in its springs.", &SoftSample::elastic);
    rows.add("energy.total", Energy, "Its kinetic, potential and elastic energy.",
             [](Sample s) { return s.kinetic + s.potential + s.elastic; });
    return rows;
}

class SoftBodyDescription final : public SolidDescription<SoftBody> {
public:
    ListKey listKey() const override {
        return {"soft_bodies", "Soft body", "Cloth, rings and lattices.", mostSoftBodies};
    }

    const Table& table() const override { return softBodyTable(); }

    void checkList(const std::vector<SoftBody>& things) const override {
        std::size_t count = 0;
        for (const SoftBody& body : things) {
            count += nodeCount(body.form);
        }
        requireOf(count <= mostSoftNodesInScene, "soft_bodies",
                  fmt::format("they have {} nodes in all, and a scene may have at most {}", count,
                              mostSoftNodesInScene));
    }

    const QuantityTable* quantities() const override {
        static const QuantityTable rows = makeSoftQuantities();
        return &rows;
    }

    void startFrom(std::vector<SoftBody>& things, const Scene& /*scene*/,
                   const Frame& frame) const override {
        for (SoftBody& body : things) {
            const SoftSample* now = findById(frame.softBodies, body.id);
            if (now != nullptr &&
                haveSameNodes(findById(frame.scene->softBodies, body.id)->form, body.form)) {
                startAs(body, *now);
            }
        }
    }

    bool hasMotion(const SoftBody& /*body*/) const override { return true; }

    MotionState start(const SoftBody& body) const override {
        return {Motion::Dynamic, body.pose, body.velocity};
    }

    void setStart(SoftBody& body, const MotionState& state) const override {
        body.pose = state.pose;
        body.velocity = state.velocity;
    }

    Stretch stretchability(const SoftBody& body) const override {
        return std::holds_alternative<SoftRing>(body.form) ? Stretch::Evenly : Stretch::EachAxis;
    }

    /// Keeps the density, so the mass scales with the size, as a rigid body's does.
    void stretch(SoftBody& body, const Vec3& by) const override {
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
};

} // namespace

const SolidDescription<SoftBody>& describeThing(Tag<SoftBody> /*kind*/) {
    static const SoftBodyDescription description;
    return description;
}

} // namespace polhode
