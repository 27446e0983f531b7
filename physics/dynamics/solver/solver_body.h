#pragma once

#include "physics/dynamics/model/state.h"

#include <algorithm>

namespace polhode {

using Vec6 = Eigen::Matrix<double, 6, 1>;
using Mat6 = Eigen::Matrix<double, 6, 6>;

/// A body's velocity and inverse mass at one pose, for the solver.
struct SolverBody {
    Velocity velocity;
    Vec3 inverseMass = Vec3::Zero();
    Mat3 inverseInertia = Mat3::Zero();
    bool dynamic = false;
    bool isotropic = false;  ///< its inverse inertia is a multiple of the identity
    bool isFollowed = false; ///< by `SweepMomentum`
    double disturbance = 0;  ///< the sum of the changes of speed that sweeps have given it

    void push(const Vec3& impulse, const Vec3& angularImpulse) {
        if (dynamic) {
            velocity.linear += inverseMass.cwiseProduct(impulse);
            velocity.angular += isotropic ? Vec3(inverseInertia(0, 0) * angularImpulse)
                                          : Vec3(inverseInertia * angularImpulse);
            velocity.momentum += angularImpulse;
        }
    }
};

/// Adds a change of relative speed to two bodies' `disturbance`, in proportion to their inverse
/// masses.
inline void disturb(SolverBody& a, SolverBody& b, double change) {
    const double perInverseMass = change / (a.inverseMass.x() + b.inverseMass.x());
    a.disturbance += perInverseMass * a.inverseMass.x();
    b.disturbance += perInverseMass * b.inverseMass.x();
}

/// One scalar constraint between two bodies: J v + bias + compliance impulse = 0, with the
/// impulse held between two bounds.
struct Row {
    SolverBody* a = nullptr;
    SolverBody* b = nullptr;
    Spatial onA; ///< the Jacobian's half for each body
    Spatial onB;
    double bias = 0;
    double compliance = 0;
    double lower = -infinity;
    double upper = infinity;
    double impulse = 0;

    double rate(const Velocity& ofA, const Velocity& ofB) const {
        return onA.linear.dot(ofA.linear) + onA.angular.dot(ofA.angular) +
               onB.linear.dot(ofB.linear) + onB.angular.dot(ofB.angular);
    }
    double rate() const { return rate(a->velocity, b->velocity); }
    double error() const { return rate() + bias + compliance * impulse; }

    /// J M^-1 J^T. "Mobility" always means this inverse of the effective mass.
    double mobility() const {
        const auto half = [](const SolverBody& body, const Spatial& on) {
            return on.linear.dot(body.inverseMass.cwiseProduct(on.linear)) +
                   on.angular.dot(body.inverseInertia * on.angular);
        };
        return half(*a, onA) + half(*b, onB);
    }

    /// The change of impulse that would solve this row alone. `mobility` includes its compliance.
    double correction(double mobility) const {
        return std::clamp(impulse - error() / mobility, lower, upper) - impulse;
    }

    void add(double change) {
        impulse += change;
        a->push(change * onA.linear, change * onA.angular);
        b->push(change * onB.linear, change * onB.angular);
    }
};

} // namespace polhode
