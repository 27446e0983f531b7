#pragma once

// The rows of one manifold, written in its own frame at the point where friction acts. A twist is
// the motion of body a relative to b there, and a wrench is an impulse on a. Their six entries are
//     0, 1  sliding along the tangents       3, 4  rolling about the tangents
//     2     drilling about the normal        5     moving along the normal
// so that each kind of friction is a run of entries, and needs no Jacobian.

#include "physics/core/prefetch.h"
#include "physics/dynamics/solver/dry_friction.h"
#include "physics/dynamics/solver/solver_body.h"

#include <array>
#include <optional>
#include <span>

namespace polhode {

/// Converts an angular velocity to a speed in convergence tests: that of a point at this radius
/// (m).
inline constexpr double turningLever = 0.01;

/// The largest speed in a twist.
inline double speedOf(const Vec6& twist) {
    return std::max({twist.head<2>().cwiseAbs().maxCoeff(), std::abs(twist[5]),
                     turningLever * twist.segment<3>(2).cwiseAbs().maxCoeff()});
}

/// Where friction takes away more than this share of a normal row's mobility, the contact is close
/// to jamming, and the row is solved without its friction.
inline constexpr double jammingShare = 0.2;

inline Vec6 frictionWrenchOf(const Vec3& sliding, const Vec2& rolling) {
    return {sliding[0], sliding[1], sliding[2], rolling[0], rolling[1], 0};
}

/// J twist + bias + compliance impulse >= 0, with impulse >= 0.
struct NormalRow {
    Vec6 jacobian;
    Vec6 response; ///< the twist from a unit impulse
    double mobility;
    double bias;
    double compliance;
    double impulse;
    int point;  ///< in the manifold
    bool given; ///< its impulse is prescribed, as in the restitution phase of an impact

    double error(const Vec6& twist) const {
        return jacobian.dot(twist) + bias + compliance * impulse;
    }
};

class ContactBlock {
public:
    SolverBody* a = nullptr;
    SolverBody* b = nullptr;
    DryFriction<3> sliding;
    DryFriction<2> rolling;
    /// Tightens the tolerance where a tiny face makes small speeds mean large turning rates.
    double strictness = 1;
    /// The sum of its bodies' `disturbance` when it last converged. Sweeps skip it until that
    /// grows.
    double disturbanceSeen = 0;

    /// Sets the geometry, from the bodies' centres of mass.
    void place(const Vec3& point, const Vec3& normal, const Vec3& centerA, const Vec3& centerB);

    /// Removes the friction, and zeroes the rows' impulses and biases.
    void clearImpulses();
    /// The same, and no rows.
    void clear();

    void addRow(const ContactPoint& point, int index);

    std::span<NormalRow> rows() { return {rows_.data(), count_}; }
    std::span<const NormalRow> rows() const { return {rows_.data(), count_}; }
    const Vec3& point() const { return point_; }
    Vec3 normal() const { return frame_.row(2); }
    const Mat3& frame() const { return frame_; }
    const Vec3& armA() const { return armA_; }
    const Vec3& armB() const { return armB_; }
    const Mat6& mobility() const { return mobility_; }

    Vec6 toBlock(const Spatial& world) const {
        return interleave(frame_ * world.linear, frame_ * world.angular);
    }
    Spatial toWorld(const Vec6& local) const {
        return {frame_.transpose() * Vec3(local[0], local[1], local[5]),
                frame_.transpose() * Vec3(local[3], local[4], local[2])};
    }
    Vec6 twist(const Velocity& ofA, const Velocity& ofB) const {
        return toBlock({ofA.at(armA_) - ofB.at(armB_), ofA.angular - ofB.angular});
    }
    Vec6 twist() const { return twist(a->velocity, b->velocity); }

    /// Calls `visit(impulse)` for each number that a solve may change.
    template <class Visitor>
    void forEachImpulse(Visitor visit) {
        for (NormalRow& row : rows()) {
            visit(row.impulse);
        }
        for (int k = 0; k < 3; ++k) {
            if (sliding.axes[k] > 0) {
                visit(sliding.impulse[k]);
            }
        }
        for (int k = 0; k < 2 && rolling.acts(); ++k) {
            visit(rolling.impulse[k]);
        }
    }

    double load() const;
    Vec6 normalWrench() const;
    Vec6 frictionWrench() const { return frictionWrenchOf(sliding.impulse, rolling.impulse); }

    /// Applies this wrench to the bodies. The caller must update the rows' impulses to match.
    void push(const Vec6& wrench) const;

    /// Whether it is one point that passes on no torque, and whose three rows are independent.
    bool isBall() const {
        return count_ == 1 && central_ && decoupled_ && sliding.axes[2] == 0 && !rolling.acts() &&
               rows_[0].compliance == 0;
    }
    /// One Gauss-Seidel pass. Returns the largest change of speed that it made.
    double relax() { return isBall() ? relaxBall() : relaxGenerally(); }

    /// The largest changes of speed in some passes.
    struct Passes {
        double first;
        double last; ///< 0 if that pass was exact
    };
    /// For a contact that is the only constraint: passes for as long as they converge quickly. It
    /// pushes its bodies once.
    Passes solveAlone(double tolerance);

    /// Prefetches the block, up to this many rows.
    void prefetch(int rows) const { prefetchBetween(this, rows_.data() + rows); }

    /// One entry of the twist, as a general row.
    Row rowOf(int entry) const;

private:
    static Vec6 interleave(const Vec3& linear, const Vec3& angular) {
        return {linear.x(), linear.y(), angular.z(), angular.x(), angular.y(), linear.z()};
    }

    double relaxBall();
    double relaxGenerally();
    /// One pass, which follows the twist and adds up the wrench, but leaves the bodies alone.
    double relaxWithin(Vec6& twist, Vec6& change);
    /// The sliding friction that keeps it stuck, if it is stuck and that is within its limit.
    std::optional<Vec3> stuckImpulse(const Vec6& twist, double load);
    double relaxNormals(Vec6& twist, Vec6& change);
    /// The same, where no friction slips.
    double relaxBareNormals(Vec6& twist, Vec6& change);

    Mat3 frame_; ///< its rows are the tangents and the normal
    Vec3 point_;
    Vec3 armA_;
    Vec3 armB_;
    Mat6 mobility_;
    std::size_t count_ = 0;
    /// Whether the normal and the tangents are uncoupled, as on a ball. If so, their effective
    /// masses are the next two members.
    bool decoupled_ = false;
    double normalMass_ = 0;
    double tangentMass_ = 0;
    Mat3 stuckMass_; ///< the inverse of the mobility of this many rows of sliding friction
    int stuckRows_ = 0;
    bool central_ = false; ///< the last row is at the block's point, along its normal
    std::array<NormalRow, Manifold::capacity> rows_;
};

inline double ContactBlock::load() const {
    double sum = 0;
    for (const NormalRow& row : rows()) {
        sum += row.impulse;
    }
    return sum;
}

inline Vec6 ContactBlock::normalWrench() const {
    Vec6 wrench = Vec6::Zero();
    for (const NormalRow& row : rows()) {
        wrench += row.impulse * row.jacobian;
    }
    return wrench;
}

inline void ContactBlock::push(const Vec6& wrench) const {
    const Spatial world = toWorld(wrench);
    if (a->dynamic) {
        a->push(world.linear, world.angular + armA_.cross(world.linear));
    }
    if (b->dynamic) {
        b->push(-world.linear, -world.angular - armB_.cross(world.linear));
    }
}

} // namespace polhode
