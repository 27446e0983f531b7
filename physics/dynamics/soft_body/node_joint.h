#pragma once

#include "physics/dynamics/soft_body/node_contact.h"
#include "physics/joints/joint_geometry.h"

namespace polhode {

/// What one end of a joint holds: a point of a soft body, a rigid body, or else the world.
struct JointEnd {
    NodeMover* soft = nullptr;
    std::span<const NodeWeight> point;
    RigidProxy* rigid = nullptr;

    Transform placeAfter(double elapsed) const;
    Spatial velocity() const;
    Spatial velocityBeforeKick() const;
    /// The rate that a unit impulse along `jacobian` gives along it.
    double mobility(const Spatial& jacobian) const;
    void push(const Spatial& impulse) const;
};

/// A joint during a tick of the soft bodies: one that holds a soft body, or a "support", which
/// holds rigid bodies that they act on. It is measured anew for each kick.
class NodeJoint {
public:
    struct Equation {
        std::size_t slot = 0;
        std::array<Spatial, 2> jacobian; ///< for each end
        double mobility = 0;
        NormalLaw law{.slack = infinity, .mostPush = infinity, .lower = -infinity};
        double impulse = 0;
    };

    NodeJoint(const JointModel& joint, JointState from, const std::array<JointEnd, 2>& held,
              bool planar);

    const JointModel* model;
    JointState state; ///< its `push` is the tick's impulse on body a
    std::array<JointEnd, 2> ends;

    bool isSupport() const { return ends[0].soft == nullptr && ends[1].soft == nullptr; }
    std::span<Equation> equations() { return std::span(equations_).first(count_); }
    double rateOf(const Equation& equation) const;

    /// Returns the squared angular frequency that its spring and its tension give to the nodes.
    double measure(double elapsed);
    void beginKick(const NodeKick& kick);
    /// One sweep of Gauss-Seidel. Returns the largest change of speed that it made.
    double relax();
    void setImpulse(Equation& equation, double impulse) const;
    void finishKick(const NodeKick& kick, Ledger& ledger);

private:
    Equation equationOf(std::size_t slot) const;
    double rateBeforeKick(const Equation& equation) const;
    double correction(const Equation& equation, double step);
    void open(Equation equation, double kick);
    void book(const Equation& equation, Account account, Ledger& ledger) const;

    bool planar_;
    bool easing_ = false; ///< it is too far out of true to be corrected in this kick
    std::array<Transform, 2> places_;
    JointGeometry geometry_;
    JointGeometry foreseen_; ///< at the end of the step, were there no kick
    std::array<Equation, JointSlotCount> equations_;
    std::size_t count_ = 0;
    Equation spring_;
};

} // namespace polhode
