#pragma once

#include "physics/core/math.h"

#include <algorithm>
#include <array>
#include <limits>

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

    /// Whether the impulse has kept up with this load, to rounding.
    bool isCarried(double load) const {
        return (impulse - load * perLoad).squaredNorm() <=
               square(carriedShare) * impulse.squaredNorm();
    }

    /// The share of a wanted impulse that is within the limit for this load.
    double admittedShare(const Vector& wanted, double load) const {
        const double needed =
            (wanted.array() != 0).select(wanted.cwiseQuotient(axes), 0).matrix().norm();
        return needed > load ? load / needed : 1;
    }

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
        const Vector free = slip + bias - mobility * impulse;
        // A point has no drilling friction.
        const Vector impulsePerLoad = axes[N - 1] > 0 ? solveRows<N>(free, mobility, load)
                                                      : solveRows<2>(free, mobility, load);
        perLoad = stuck ? Vector::Zero() : impulsePerLoad;
        return load * impulsePerLoad;
    }

private:
    /// The impulse for a unit load, if only the first K rows act. `free` is the slip with no
    /// friction. It sets `stuck`.
    template <int K>
    Vector solveRows(const Vector& free, const Matrix& mobility, double load) {
        const Eigen::Matrix<double, K, 1> own = axes.template head<K>();
        Eigen::Matrix<double, K, 1> q = own.cwiseProduct(free.template head<K>());
        Eigen::Matrix<double, K, K> m =
            (load * own * own.transpose()).cwiseProduct(mobility.template topLeftCorner<K, K>());
        Vector answer = Vector::Zero();
        const double size = q.template lpNorm<1>();
        if (size < std::numeric_limits<double>::min() || m.trace() <= 0) {
            stuck = true;
            return answer;
        }
        // x is the same at any scale, and at this one the powers below stay within range.
        const double scale = 1 / (size + m.trace());
        q *= scale;
        m *= scale;
        const double floor = regularisation * m.trace();
        // x = -y / d, where y = adj(M + sigma) q and d = det(M + sigma) are polynomials in sigma.
        const Eigen::Matrix<double, K, 1> mq = m * q;
        const Resolvent<K> resolvent(m, q, mq);
        double sigma = std::max(floor, firstSigma<K>(m, q, mq));
        for (int i = 1;; ++i) {
            const auto [y, yRate, d, dRate] = resolvent.at(sigma);
            const double yy = y.squaredNorm();
            const double length = std::sqrt(yy);
            stuck = sigma == floor && length <= (1 + lengthTolerance) * d;
            if (stuck || std::abs(length - d) <= lengthTolerance * d || i == maxIterations) {
                answer.template head<K>() = -1 / (stuck ? d : length) * own.cwiseProduct(y);
                return answer;
            }
            sigma = std::max(floor, sigma + (length - d) * yy / (dRate * yy - d * y.dot(yRate)));
        }
    }

    /// A start for Newton's method on d / |y| = 1. That is concave, so every step ends below the
    /// root, and the later ones rise to it.
    template <int K>
    double firstSigma(const Eigen::Matrix<double, K, K>& m, const Eigen::Matrix<double, K, 1>& q,
                      const Eigen::Matrix<double, K, 1>& mq) const {
        if (!perLoad.isZero(0)) {
            // It is exact if the slip has not turned.
            const Eigen::Matrix<double, K, 1> x =
                perLoad.template head<K>().cwiseQuotient(axes.template head<K>());
            return -x.dot(q + m * x);
        }
        // By Jensen's inequality this is below the root.
        const double squared = q.squaredNorm();
        return squared > 0 ? std::sqrt(squared) - q.dot(mq) / squared : 0;
    }

    /// The coefficients of y and d, for a symmetric M, from the lowest power up.
    template <int K>
    struct Resolvent {
        using Rows = Eigen::Matrix<double, K, 1>;
        using Square = Eigen::Matrix<double, K, K>;

        struct Value {
            Rows y;
            Rows yRate;
            double d;
            double dRate;
        };

        std::array<Rows, K> y;
        std::array<double, K> d;

        Resolvent(const Square& m, const Rows& q, const Rows& mq) {
            y[K - 1] = q;
            y[K - 2] = m.trace() * q - mq;
            d[K - 1] = m.trace();
            if constexpr (K == 2) {
                d[0] = m.determinant();
            } else {
                Square adjugate;
                adjugate << m.col(1).cross(m.col(2)), m.col(2).cross(m.col(0)),
                    m.col(0).cross(m.col(1));
                y[0] = adjugate * q;
                d[1] = adjugate.trace();
                d[0] = m.col(0).dot(adjugate.col(0));
            }
        }

        Value at(double s) const {
            if constexpr (K == 2) {
                return {y[0] + s * y[1], y[1], d[0] + s * (d[1] + s), d[1] + 2 * s};
            } else {
                return {y[0] + s * (y[1] + s * y[2]), y[1] + 2 * s * y[2],
                        d[0] + s * (d[1] + s * (d[2] + s)), d[1] + s * (2 * d[2] + 3 * s)};
            }
        }
    };

    /// Makes rows that nothing can move, as in a planar world, harmless.
    static constexpr double regularisation = 1e-14;
    /// The answer is scaled onto the ellipsoid, so this is an error in direction alone.
    static constexpr double lengthTolerance = 1e-7;
    static constexpr double carriedShare = 1e-14;
    static constexpr int maxIterations = 20;
};

} // namespace polhode
