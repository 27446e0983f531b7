#pragma once

#include "physics/core/math.h"

#include <functional>
#include <span>
#include <vector>

namespace polhode {

/// Bounded least squares by the Levenberg-Marquardt method, one iteration at a time. Eigen's solver
/// has no bounds, and evaluates one curve at a time, where simulations should run in parallel.
class LeastSquares {
public:
    using Point = std::vector<double>;
    /// The model's value for each target, or empty if it cannot be evaluated at that point.
    using Curve = std::vector<double>;

    struct Variable {
        double scale = 1; ///< the size of a significant change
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
        /// The longest move in one iteration, as a multiple of max(scale, |value|).
        double longestMove = infinity;
        /// A variable may step onto its lower bound only from within this many scales of it. If two
        /// factors of a product both jumped to 0, both gradients would vanish for good.
        double boundSnapDistance = infinity;
        /// Converged when the sum of squares can fall by less than this many residual variances.
        double tolerance = 1e-6;
        /// Relative errors of the curves and of their derivatives. Smaller differences are noise.
        double precision = 1e-15;
        double resolution = 1e-6;
    };

    /// A variable that the data does not determine has a zero row and column in `covariance`.
    struct Uncertainty {
        Eigen::MatrixXd covariance;
        std::vector<double> errors; ///< standard errors; infinite for those variables
        /// Near 1 or -1 for two variables that can stand in for each other.
        Eigen::MatrixXd correlation;
        std::vector<bool> hasEffect;
    };

    LeastSquares(Problem problem, Point start);

    const Point& point() const { return point_; }
    /// Empty if the model cannot be evaluated at the start; nothing can then be improved.
    const Curve& curve() const { return curve_; }
    double rms() const;

    /// The indices of the targets that are left out of the fit.
    const std::vector<std::size_t>& ignored() const { return ignored_; }
    void ignore(std::vector<std::size_t> indices);

    /// Takes one iteration. Returns false when no significant improvement is left.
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
    double degreesOfFreedom() const;
    Point perturbedPoint(std::size_t index, bool preferUp) const;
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
    std::vector<Curve> jacobian_; ///< the columns of the Jacobian at `point_`, once they are known
};

} // namespace polhode
