#pragma once

// The rows of one manifold, written in its own frame at the point where friction acts. A twist is
// the motion of body a relative to b there, and a wrench is an impulse on a. Their six entries are
//     0, 1  sliding along the tangents       3, 4  rolling about the tangents
//     2     drilling about the normal        5     moving along the normal
// so that each kind of friction is a run of entries, and needs no Jacobian.

#include "physics/dynamics/solver/dry_friction.h"
#include "physics/dynamics/solver/solver_body.h"

#include <array>
#include <span>

namespace polhode {

using Vec6 = Eigen::Matrix<double, 6, 1>;
using Mat6 = Eigen::Matrix<double, 6, 6>;

/// J twist + bias >= 0, with impulse >= least.
struct NormalRow {
    Vec6 jacobian;
    Vec6 response; ///< the twist from a unit impulse
    double mobility;
    double bias;
    double least;
    double impulse;
    int point; ///< in the manifold
};

class ContactBlock {
public:
    SolverBody* a = nullptr;
    SolverBody* b = nullptr;
    DryFriction<3> sliding;
    DryFriction<2> rolling;
    /// Tightens the tolerance where a tiny face makes small speeds mean large turning rates.
    double strictness = 1;

    /// Sets the geometry, from the bodies' centres of mass.
    void place(const Vec3& point, const Vec3& normal, const Vec3& centerA, const Vec3& centerB);

    /// Leaves no rows, no friction and no impulse.
    void clear();
    void addRow(const ContactPoint& point, int index);

    std::span<NormalRow> rows() { return {rows_.data(), count_}; }
    std::span<const NormalRow> rows() const { return {rows_.data(), count_}; }
    const Vec3& point() const { return point_; }
    Vec3 normal() const { return frame_.row(2); }
    const Mat6& mobility() const { return mobility_; }

    Vec6 toBlock(const Spatial& world) const;
    Spatial toWorld(const Vec6& local) const;
    Vec6 twist(const Velocity& ofA, const Velocity& ofB) const;
    Vec6 twist() const { return twist(a->velocity, b->velocity); }

    double load() const;
    Vec6 normalWrench() const;
    Vec6 frictionWrench() const;

    /// Gives the bodies this wrench. The rows' impulses are the caller's to keep in step.
    void push(const Vec6& wrench) const;

    /// One Gauss-Seidel pass. Returns the largest change of speed that it made.
    double relax();

    /// The general form of a row with this Jacobian.
    Row rowAlong(const Vec6& jacobian) const;

private:
    double relaxNormals(Vec6& twist, Vec6& change);

    Mat3 frame_; ///< its rows are the tangents and the normal
    Vec3 point_;
    Vec3 armA_;
    Vec3 armB_;
    Mat6 mobility_;
    std::array<NormalRow, Manifold::capacity> rows_;
    std::size_t count_ = 0;
};

} // namespace polhode
