#pragma once

#include "physics/core/math.h"

#include <functional>
#include <span>
#include <vector>

namespace polhode {

/// Bounded least squares by Levenberg and Marquardt's method, a round at a time. Eigen's own knows
/// no bounds, and asks for one curve at a time where a simulation wants them in parallel.
class LeastSquares {
public:
    using Point = std::vector<double>;
    /// A value for each target, or empty at a point that has no curve.
    using Curve = std::vector<double>;

    struct Variable {
        double scale = 1; ///< a change that matters
        double low = -infinity;
        double high = infinity;
        bool excludesLow = false;
    };

    struct Problem {
        std::vector<Variable> variables;
        std::span<const double> targets;
        std::function<std::vector<Curve>(const std::vector<Point>&)> evaluate;

        /// A finite difference spans the larger of these shares of the scale and of the value.
        double stepOfScale = 1e-7;
        double stepOfValue = 1e-10;
        /// The longest move of a round, in units of the larger of the scale and the value.
        double stride = infinity;
        /// A variable lands on its lower bound only from within so many scales of it. Two factors
        /// of a product that both jumped to 0 could never leave.
        double landing = infinity;
        /// It has converged when less than this is left to gain, in variances of one point.
        double tolerance = 1e-6;
        /// Relative errors of the curves and of their derivatives. What is smaller means nothing.
        double precision = 1e-15;
        double resolution = 1e-6;
    };

    /// Variables that the data does not fix have a row and a column of zeros in `covariance`.
    struct Uncertainty {
        Eigen::MatrixXd covariance;
        std::vector<double> errors; ///< standard; infinite for those variables
        /// Near 1 or -1 for two variables that can stand in for each other.
        Eigen::MatrixXd correlation;
        std::vector<bool> hasEffect;
    };

    LeastSquares(Problem problem, Point start);

    const Point& point() const { return point_; }
    /// Empty if the start has none; nothing can then be improved.
    const Curve& curve() const { return curve_; }
    double rms() const;

    /// The targets that do not count, by index.
    const std::vector<std::size_t>& ignored() const { return ignored_; }
    void ignore(std::vector<std::size_t> indices);

    /// Moves to a better point, or says that there is none.
    bool improve();

    /// A variable at a bound counts as free, so that the errors allow for its leaving it.
    Uncertainty uncertainty();

private:
    /// J'J and J'r, with the columns of J scaled to unit length.
    struct NormalEquations {
        Eigen::MatrixXd matrix;
        Eigen::VectorXd descent;
        Eigen::VectorXd lengths;

        double gainOf(const Eigen::VectorXd& move) const {
            return move.dot(2 * descent - matrix.lazyProduct(move));
        }
    };

    double costOf(const Curve& curve) const;
    double freedom() const;
    Point nudged(std::size_t index, bool preferUp) const;
    void differentiate();
    NormalEquations normalEquations();
    std::vector<bool> heldVariables(const NormalEquations& normal) const;
    Eigen::VectorXd solve(const NormalEquations& normal, const std::vector<bool>& held,
                          Eigen::VectorXd move, double damping) const;
    Point boundedStep(const NormalEquations& normal) const;

    Problem problem_;
    Point point_;
    Curve curve_;
    std::vector<std::size_t> ignored_;
    Eigen::ArrayXd weights_;
    double cost_ = infinity;
    double damping_ = 0;
    std::vector<Curve> slopes_; ///< the columns of the Jacobian at `point_`, once they are known
};

} // namespace polhode
