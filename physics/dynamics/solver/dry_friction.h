#pragma once

#include "physics/core/math.h"

#include <algorithm>

namespace polhode {

/// N coupled rows of Coulomb friction. The impulse lies within an ellipsoid that scales with the
/// normal impulse (the "load"), and follows the principle of maximum dissipation.
template <int N>
struct DryFriction {
    using Vector = Eigen::Matrix<double, N, 1>;
    using Matrix = Eigen::Matrix<double, N, N>;

    Vector axes = Vector::Zero(); ///< the ellipsoid's, for a unit normal impulse
    Vector bias = Vector::Zero();
    Vector impulse = Vector::Zero();
    /// While slipping, the impulse for a unit normal impulse. Zero when stuck.
    Vector perLoad = Vector::Zero();
    /// Up to this normal impulse, the slip is too fast to turn much, and `perLoad` stays as it is.
    double steadyLoad = -1;
    bool stuck = true; ///< as of the last `solve`

    bool acts() const { return axes[0] > 0; }
    bool isSteady() const { return steadyLoad >= 0; }
    bool isStuck() const { return !isSteady() && stuck; }

    /// Fixes the friction's direction against this slip. It stays fixed during the solve, unless
    /// the load is so large that friction could halve the slip.
    void oppose(const Vector& slip, const Matrix& mobility) {
        const Vector scaled = axes.cwiseProduct(slip);
        const double size = scaled.norm();
        if (size > 0) {
            perLoad = -axes.cwiseProduct(scaled) / size;
            steadyLoad = size / (2 * axes.cwiseAbs2().dot(mobility.diagonal()));
        }
    }

    /// The impulse for this `load`, given the `slip` that the present impulse leaves.
    Vector solve(const Vector& slip, const Matrix& mobility, double load) {
        if (load <= steadyLoad) {
            return load * perLoad;
        }
        steadyLoad = -1;
        if (load <= 0) {
            stuck = false;
            return Vector::Zero();
        }
        // With impulse = load axes x: (M + sigma) x = -q, and either sigma = 0 or |x| = 1.
        const Vector q = axes.cwiseProduct(slip + bias - mobility * impulse);
        Matrix m = (load * axes * axes.transpose()).cwiseProduct(mobility);
        const double floor = regularisation * m.trace();
        const double squared = q.squaredNorm();
        if (squared == 0 || floor <= 0) {
            stuck = true;
            perLoad.setZero();
            return Vector::Zero();
        }
        // By Jensen's inequality this start is below the root, so Newton's method rises to it.
        double sigma = std::max(floor, std::sqrt(squared) - q.dot(m * q) / squared);
        const Vector diagonal = m.diagonal();
        Vector x;
        for (int i = 0; i < maxIterations; ++i) {
            m.diagonal() = diagonal.array() + sigma;
            const Matrix inverse = m.inverse();
            x = -(inverse * q);
            if (x.squaredNorm() <= square(1 + lengthTolerance)) {
                break;
            }
            sigma += (x.norm() - 1) * x.squaredNorm() / x.dot(inverse * x);
        }
        stuck = sigma == floor;
        if (stuck) {
            perLoad.setZero();
            return load * axes.cwiseProduct(x);
        }
        perLoad = axes.cwiseProduct(x) / x.norm();
        return load * perLoad;
    }

private:
    /// Makes rows that nothing can move, as in a planar world, harmless.
    static constexpr double regularisation = 1e-14;
    /// The answer is scaled onto the ellipsoid, so this is an error in direction alone.
    static constexpr double lengthTolerance = 1e-7;
    static constexpr int maxIterations = 20;
};

} // namespace polhode
