#pragma once

#include "physics/dynamics/soft_body/normal_law.h"
#include "physics/dynamics/solver/block_matrix.h"

namespace polhode {

/// The augmented Lagrangian method for constraints among any number of bodies. With u the changes
/// of velocity, scaled so that the mass matrix is the identity, and w = J u those of the rates,
///     u = sum of J^T (impulse(w) - impulse so far)      impulse(w) = project(multiplier - k w)
/// Friction's limits are held while Newton's method solves that, so it is the minimum of a convex
/// function. The multipliers and the limits then take the new impulses. Its storage is reused.
class PinchSolver {
public:
    using Jacobian = Eigen::Matrix<double, 3, 6>;

    /// A contact, as its normal and two tangents; or one equation of a joint, in the first place.
    struct Constraint {
        Vec3 rate = Vec3::Zero();    ///< now
        Vec3 impulse = Vec3::Zero(); ///< that has been applied; `solve` replaces it
        double stiffness = 0;        ///< k (kg)
        double friction = 0;
        NormalLaw law;
    };

    void clear();
    void add(const Constraint& constraint);
    /// Adds a body to the last constraint. Bodies are numbered from 0, with no gaps.
    void addEnd(int body, const Jacobian& jacobian);

    /// Returns whether it has changed the impulses. It leaves them if they are within `tolerance`
    /// (m/s) already, or if the constraints contradict each other.
    bool solve(double tolerance);
    const Vec3& impulse(std::size_t constraint) const { return terms_[constraint].impulse; }

private:
    struct End {
        int body;
        Jacobian jacobian;
    };

    struct Term : Constraint {
        std::size_t firstEnd = 0;
        std::size_t endCount = 0;
        Vec3 applied = Vec3::Zero();
        Vec3 multiplier = Vec3::Zero();
        Vec3 heading = Vec3::Zero(); ///< of its rate, along the search direction

        Vec3 impulseAt(const Vec3& at) const;
        /// Minus the derivative of that.
        Mat3 tangent() const;
    };

    std::span<const End> endsOf(const Term& term) const {
        return std::span(ends_).subspan(term.firstEnd, term.endCount);
    }
    double violation() const;
    bool analyse();
    bool minimise(double tolerance);
    double findGradient();
    void findDirection();
    double searchLine();

    std::vector<Term> terms_;
    std::vector<End> ends_;
    int bodyCount_ = 0;
    int steps_ = 0;            ///< of Newton's method, in this solve
    std::vector<Vec6> change_; ///< u
    std::vector<Vec6> direction_;

    BlockMatrix matrix_;
    std::vector<BlockMatrix::Edge> edges_;
    std::vector<BlockMatrix::Edge> analysedEdges_;
    int analysedBodies_ = 0;
};

} // namespace polhode
