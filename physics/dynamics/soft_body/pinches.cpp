#include "physics/dynamics/soft_body/pinches.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace polhode {
namespace {

/// A pinch is followed from layer to layer through the contacts that bear this share of the
/// greatest impulse of a rigid body. The rest of a heap only carries its own weight.
constexpr double pinchingShare = 0.02;

/// At first, the constraints' stiffnesses add up to this multiple of the mass.
constexpr double pinchStiffness = 3;

/// The tolerance includes this share of the speed of the fastest rigid body.
constexpr double pinchPrecision = 1e-4;

bool isPin(const NodeShare& share) {
    return share.body->model->inverseMass[share.node] == 0;
}

bool pressesDynamic(const NodeContact& contact) {
    return contact.resting == nullptr && contact.rigid != nullptr && contact.rigid->body.dynamic &&
           !contact.rigid->crowded;
}

/// `greatest` is the greatest impulse of a dynamic body.
bool passesLoad(const NodeContact& contact, double greatest) {
    if (!contact.bears() || contact.count == 0) {
        return false;
    }
    return pressesDynamic(contact) || (contact.rigid != nullptr && contact.count == 1) ||
           (greatest > 0 && contact.normalImpulse > pinchingShare * greatest);
}

/// Its rows are the normal and two tangents.
Mat3 axesOf(const NodeContact& contact) {
    const Vec3 tangent = contact.normal.unitOrthogonal();
    Mat3 axes;
    axes << contact.normal.transpose(), tangent.transpose(),
        contact.normal.cross(tangent).transpose();
    return axes;
}

/// The inverse inertia has no inverse where a body turns about only one axis.
Mat3 rootOfInverseInertia(const Mat3& inverse) {
    return inverse.isDiagonal(0) ? Mat3(inverse.cwiseSqrt()) : Mat3(inverse.llt().matrixL());
}

} // namespace

/// Fills `burdens_`. Returns the greatest impulse between the nodes and a dynamic body.
double Pinches::weighBurdens(std::span<NodeContact* const> contacts) {
    double greatest = 0;
    for (const NodeContact* contact : contacts) {
        if (pressesDynamic(*contact) && contact->bears()) {
            greatest = std::max(greatest, contact->normalImpulse);
            for (const auto& [body, node, weight] : contact->nodes()) {
                burdens_[contact->rigid->number] += weight * body->model->mass[node];
            }
        }
    }
    return greatest;
}

int Pinches::setOf(const NodeContact& contact) {
    return sets_.find(std::ranges::min_element(contact.nodes(), {}, isPin)->number());
}

void Pinches::notePresser(const NodeContact& contact) {
    Pressers& pressers = pressers_[setOf(contact)];
    if (const RigidProxy* rigid = contact.rigid; pressesDynamic(contact)) {
        // A light body between the nodes and its support is pinched itself.
        pressers.other = pressers.other ||
                         (pressers.dynamic != nullptr && pressers.dynamic != rigid) ||
                         (rigid->supported && rigid->mass < burdens_[rigid->number]);
        pressers.dynamic = rigid;
    } else if (rigid != nullptr || std::ranges::any_of(contact.nodes(), isPin)) {
        pressers.other = true;
    }
}

void Pinches::findPinchedNodes(std::span<NodeContact* const> contacts,
                               std::span<NodeJoint* const> joints) {
    const double greatest = weighBurdens(contacts);
    chosen_.clear();
    std::ranges::copy_if(contacts, std::back_inserter(chosen_), [&](const NodeContact* contact) {
        return passesLoad(*contact, greatest);
    });
    for (const NodeContact* contact : chosen_) {
        for (const NodeShare& share : contact->nodes()) {
            if (!isPin(share)) {
                sets_.unite(setOf(*contact), share.number());
            }
        }
    }
    for (const NodeContact* contact : chosen_) {
        notePresser(*contact);
    }
    for (const NodeJoint* joint : joints) {
        for (const JointEnd& end : joint->ends) {
            for (const NodeWeight& part : end.point) {
                jointed_[sets_.find(end.soft->firstNode + part.node)] = true;
            }
        }
    }
}

bool Pinches::isPinched(const NodeContact& contact) {
    return std::ranges::all_of(contact.nodes(), [&](const NodeShare& share) {
        const int set = sets_.find(share.number());
        return isPin(share) || jointed_[set] ||
               (pressers_[set].dynamic != nullptr && pressers_[set].other);
    });
}

void Pinches::addNode(const NodeShare& share, const Mat3& directions) {
    if (isPin(share)) {
        return;
    }
    const SoftBodyModel& model = *share.body->model;
    int& body = bodyOfNode_[share.number()];
    body = body < 0 ? bodyCount_++ : body;
    PinchSolver::Jacobian jacobian = PinchSolver::Jacobian::Zero();
    jacobian.leftCols<3>() = share.weight * std::sqrt(model.inverseMass[share.node]) *
                             (directions - directions * model.locked * model.locked.transpose());
    solver_.addEnd(body, jacobian);
}

void Pinches::addRigid(const RigidProxy* rigid, const Mat3& linear, const Mat3& angular) {
    if (rigid == nullptr || !rigid->body.dynamic) {
        return;
    }
    int& body = bodyOfProxy_[rigid->number];
    if (body < 0) {
        body = bodyCount_++;
        turning_[rigid->number] = rootOfInverseInertia(rigid->body.inverseInertia);
    }
    PinchSolver::Jacobian jacobian;
    jacobian << linear * rigid->body.inverseMass.cwiseSqrt().asDiagonal(),
        angular * turning_[rigid->number];
    solver_.addEnd(body, jacobian);
}

void Pinches::addContact(const NodeContact& contact, double stiffness) {
    const Mat3 axes = axesOf(contact);
    solver_.add({.rate = axes * contact.relativeVelocity(),
                 .impulse = axes * contact.friction + contact.normalImpulse * Vec3::UnitX(),
                 .stiffness = stiffness,
                 .friction = contact.coefficient,
                 .law = contact.law});
    for (const NodeShare& share : contact.nodes()) {
        addNode(share, axes);
    }
    addRigid(contact.rigid, -axes, axes.rowwise().cross(contact.arm));
    if (contact.resting != nullptr) {
        addRigid(contact.resting, axes, -axes.rowwise().cross(contact.restingArm()));
    }
}

void Pinches::addEquation(const NodeJoint& joint, const NodeJoint::Equation& equation,
                          double stiffness) {
    const bool turnsOnly = equation.jacobian[0].linear.isZero(0);
    solver_.add({.rate = joint.rateOf(equation) * Vec3::UnitX(),
                 .impulse = equation.impulse * Vec3::UnitX(),
                 .stiffness = turnsOnly ? pinchStiffness / equation.mobility : stiffness,
                 .law = equation.law});
    for (std::size_t k = 0; k < joint.ends.size(); ++k) {
        const JointEnd& end = joint.ends[k];
        const Mat3 linear = Vec3::UnitX() * equation.jacobian[k].linear.transpose();
        for (const auto& [node, weight] : end.point) {
            addNode({end.soft, node, weight}, linear);
        }
        addRigid(end.rigid, linear, Vec3::UnitX() * equation.jacobian[k].angular.transpose());
    }
}

void Pinches::solve(std::span<NodeContact* const> contacts, std::span<NodeJoint* const> joints,
                    std::span<RigidProxy* const> proxies, int nodeCount) {
    const int proxyCount = proxies.empty() ? 0 : proxies.back()->number + 1;
    sets_.reset(nodeCount);
    pressers_.assign(nodeCount, {});
    jointed_.assign(nodeCount, false);
    burdens_.assign(proxyCount, 0);
    findPinchedNodes(contacts, joints);
    chosen_.clear();
    std::ranges::copy_if(contacts, std::back_inserter(chosen_), [&](const NodeContact* contact) {
        return contact->law.slack < infinity && isPinched(*contact);
    });
    if (chosen_.empty() && joints.empty()) {
        return;
    }

    double mass = 0;
    double speed = 0;
    for (const RigidProxy* proxy : proxies) {
        mass += proxy->mass;
        speed = std::max(speed, proxy->beforeKick.linear.norm());
    }
    double bearing = 0;
    const auto addMass = [&](const NodeMover& body, int node) { mass += body.model->mass[node]; };
    for (const NodeContact* contact : chosen_) {
        bearing += contact->bears() ? 1 : 0;
        std::ranges::for_each(contact->nodes(),
                              [&](const NodeShare& s) { addMass(*s.body, s.node); });
    }
    for (const NodeJoint* joint : joints) {
        for (const JointEnd& end : joint->ends) {
            std::ranges::for_each(end.point,
                                  [&](const NodeWeight& w) { addMass(*end.soft, w.node); });
        }
    }
    const double stiffness = pinchStiffness * mass;

    solver_.clear();
    bodyCount_ = 0;
    bodyOfNode_.assign(nodeCount, -1);
    bodyOfProxy_.assign(proxyCount, -1);
    turning_.resize(proxyCount);
    for (const NodeContact* contact : chosen_) {
        addContact(*contact, stiffness / std::max(bearing, 1.0));
    }
    for (NodeJoint* joint : joints) {
        for (const NodeJoint::Equation& equation : joint->equations()) {
            addEquation(*joint, equation, stiffness);
        }
    }
    if (!solver_.solve(nodeSolveTolerance + pinchPrecision * speed)) {
        return;
    }
    std::size_t next = 0;
    for (NodeContact* contact : chosen_) {
        const Vec3& impulse = solver_.impulse(next++);
        const Vec3 rubbing = axesOf(*contact).bottomRows<2>().transpose() * impulse.tail<2>();
        contact->setImpulses(impulse.x(), rubbing);
    }
    for (NodeJoint* joint : joints) {
        for (NodeJoint::Equation& equation : joint->equations()) {
            joint->setImpulse(equation, solver_.impulse(next++).x());
        }
    }
    if (std::ranges::any_of(chosen_, &NodeContact::stopsABlow)) {
        std::ranges::for_each(chosen_, [](NodeContact* contact) { contact->struck = true; });
    }
}

} // namespace polhode
