#include "physics/analysis/least_squares.h"

#include "physics/analysis/error_inflation.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Added to the unit diagonal after a plain Gauss-Newton step has failed.
constexpr double firstDamping = 1e-5;
constexpr double dampingFactor = 8;
/// At this damping the step is a millionth of the gradient step, so the search gives up.
constexpr double mostDamping = 1e6;
/// The fraction of the distance to a bound that one iteration may cover, if it may not reach it.
constexpr double openBoundApproach = 0.9;
/// More points than this do not tighten the test of convergence: misfit then outweighs noise.
constexpr double mostCountedFreedom = 1e4;
/// A variable is undetermined if its component in the Jacobian's null space exceeds this.
constexpr double leastOpenPart = 0.01;

using Modes = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

Eigen::Map<const Eigen::ArrayXd> arrayOf(std::span<const double> values) {
    return {values.data(), std::ssize(values)};
}

} // namespace

LeastSquares::LeastSquares(Problem problem, Point start)
    : problem_(std::move(problem)), point_(std::move(start)),
      curve_(std::move(problem_.evaluate({point_}).front())) {
    ignore({});
}

void LeastSquares::ignore(std::vector<std::size_t> indices) {
    ignored_ = std::move(indices);
    weights_.setOnes(std::ssize(problem_.targets));
    for (const std::size_t i : ignored_) {
        weights_[static_cast<Eigen::Index>(i)] = 0;
    }
    cost_ = costOf(curve_);
    damping_ = 0;
}

double LeastSquares::costOf(const Curve& curve) const {
    if (curve.empty()) {
        return infinity;
    }
    const double cost = ((arrayOf(curve) - arrayOf(problem_.targets)) * weights_).square().sum();
    return std::isnan(cost) ? infinity : cost;
}

double LeastSquares::rms() const {
    return std::sqrt(cost_ / static_cast<double>(problem_.targets.size() - ignored_.size()));
}

double LeastSquares::degreesOfFreedom() const {
    return static_cast<double>(std::ssize(problem_.targets) - std::ssize(ignored_) -
                               std::ssize(point_));
}

LeastSquares::Point LeastSquares::perturbedPoint(std::size_t index, bool preferUp) const {
    const Variable& variable = problem_.variables[index];
    const double x = point_[index];
    const double step =
        std::max(problem_.stepOfScale * variable.scale, problem_.stepOfValue * std::abs(x));
    const double up = std::min(step, variable.high - x);
    const double down = std::min(step, x - variable.low);
    Point point = point_;
    point[index] += up > down || (up == down && preferUp) ? up : -down;
    return point;
}

void LeastSquares::differentiate() {
    std::vector<Point> points;
    points.reserve(point_.size());
    for (std::size_t i = 0; i < point_.size(); ++i) {
        points.push_back(perturbedPoint(i, true));
    }
    std::vector<Curve> slopes = problem_.evaluate(points);
    for (std::size_t i = 0; i < point_.size(); ++i) {
        Curve& slope = slopes[i];
        if (slope.empty()) {
            points[i] = perturbedPoint(i, false);
            slope = std::move(problem_.evaluate({points[i]}).front());
        }
        const double step = points[i][i] - point_[i];
        if (slope.empty() || step == 0 ||
            (arrayOf(slope) - arrayOf(curve_)).abs().maxCoeff() <=
                problem_.precision * arrayOf(curve_).abs().maxCoeff()) {
            slope.assign(curve_.size(), 0);
            continue;
        }
        for (std::size_t k = 0; k < slope.size(); ++k) {
            slope[k] = (slope[k] - curve_[k]) / step;
        }
    }
    jacobian_ = std::move(slopes);
}

LeastSquares::NormalEquations LeastSquares::normalEquations() {
    if (jacobian_.empty()) {
        differentiate();
    }
    const Eigen::Index count = std::ssize(point_);
    NormalEquations normal{Eigen::MatrixXd::Zero(count, count), Eigen::VectorXd::Zero(count),
                           Eigen::VectorXd::Zero(count)};
    for (Eigen::Index i = 0; i < count; ++i) {
        const auto column = arrayOf(jacobian_[i]) * weights_;
        const double length = std::sqrt(column.square().sum());
        if (length == 0 || !std::isfinite(length)) {
            continue;
        }
        normal.lengths[i] = length;
        normal.matrix(i, i) = 1;
        normal.descent[i] = (column * (arrayOf(problem_.targets) - arrayOf(curve_))).sum() / length;
        for (Eigen::Index j = 0; j < i; ++j) {
            if (normal.lengths[j] > 0) {
                normal.matrix(i, j) = normal.matrix(j, i) =
                    (column * arrayOf(jacobian_[j])).sum() / length / normal.lengths[j];
            }
        }
    }
    return normal;
}

/// Those that have no effect, or that press against a bound.
std::vector<bool> LeastSquares::heldVariables(const NormalEquations& normal) const {
    std::vector<bool> held(point_.size());
    for (Eigen::Index i = 0; i < std::ssize(point_); ++i) {
        const Variable& variable = problem_.variables[i];
        held[i] = normal.lengths[i] == 0 || (point_[i] <= variable.low && normal.descent[i] <= 0) ||
                  (point_[i] >= variable.high && normal.descent[i] >= 0);
    }
    return held;
}

/// Solves for the free components of `move`, given its held ones. Directions with an eigenvalue
/// below resolution^2 are left out, since the data does not determine them.
Eigen::VectorXd LeastSquares::solve(const NormalEquations& normal, const std::vector<bool>& held,
                                    Eigen::VectorXd move, double damping) const {
    Eigen::MatrixXd matrix = normal.matrix;
    Eigen::VectorXd descent = normal.descent - matrix.lazyProduct(move);
    for (Eigen::Index i = 0; i < move.size(); ++i) {
        if (held[i]) {
            matrix.row(i).setZero();
            matrix.col(i).setZero();
            descent[i] = 0;
        }
    }
    const Modes modes(matrix);
    for (Eigen::Index k = 0; k < move.size(); ++k) {
        if (const double stiffness = modes.eigenvalues()[k];
            stiffness > square(problem_.resolution)) {
            const auto mode = modes.eigenvectors().col(k);
            move += mode * (mode.dot(descent) / (stiffness + damping));
        }
    }
    return move;
}

/// The variable that first meets a bound stays there, and the others are solved for again: merely
/// clipping a step would leave the narrow valley in which correlated variables lie.
LeastSquares::Point LeastSquares::boundedStep(const NormalEquations& normal) const {
    std::vector<bool> held = heldVariables(normal);
    Eigen::VectorXd fixedMove = Eigen::VectorXd::Zero(std::ssize(point_));
    Point next = point_;
    while (true) {
        const Eigen::VectorXd move = solve(normal, held, fixedMove, damping_);
        Eigen::Index first = -1;
        double leastShare = 1;
        for (Eigen::Index i = 0; i < move.size(); ++i) {
            if (held[i]) {
                continue;
            }
            const auto& [scale, low, high, excludesLow] = problem_.variables[i];
            const double x = point_[i];
            const double reach = problem_.longestMove * std::max(scale, std::abs(x));
            const bool lands = !excludesLow && x - low <= problem_.boundSnapDistance * scale;
            const double floor = lands ? low : x - openBoundApproach * (x - low);
            const double wanted = x + move[i] / normal.lengths[i];
            next[i] = std::clamp(wanted, std::max(floor, x - reach), std::min(high, x + reach));
            if (next[i] != wanted && (next[i] - x) / (wanted - x) < leastShare) {
                leastShare = (next[i] - x) / (wanted - x);
                first = i;
            }
        }
        if (first < 0) {
            return next;
        }
        held[first] = true;
        fixedMove[first] = (next[first] - point_[first]) * normal.lengths[first];
    }
}

bool LeastSquares::improve() {
    if (!std::isfinite(cost_)) {
        return false;
    }
    const NormalEquations normal = normalEquations();
    const double negligible =
        problem_.tolerance * cost_ / std::clamp(degreesOfFreedom(), 1.0, mostCountedFreedom) +
        square(problem_.precision) * arrayOf(curve_).square().sum();
    const auto gainAt = [&, held = heldVariables(normal)](double damping) {
        return normal.gainOf(solve(normal, held, Eigen::VectorXd::Zero(std::ssize(held)), damping));
    };
    if (gainAt(damping_) <= negligible) {
        damping_ = 0;
    }
    while (damping_ < mostDamping && gainAt(damping_) > negligible) {
        Point next = boundedStep(normal);
        const Eigen::VectorXd move = (arrayOf(next) - arrayOf(point_)) * normal.lengths.array();
        Curve curve =
            normal.gainOf(move) > 0 ? std::move(problem_.evaluate({next}).front()) : Curve();
        if (const double cost = costOf(curve); cost < cost_) {
            const double gain = std::exchange(cost_, cost) - cost;
            point_ = std::move(next);
            curve_ = std::move(curve);
            jacobian_.clear();
            // Reduce the damping only if the cost fell by over a quarter of the predicted amount.
            damping_ = gain > normal.gainOf(move) / 4 ? damping_ / dampingFactor
                                                      : std::max(2 * damping_, firstDamping);
            return gain > negligible;
        }
        damping_ = std::max(damping_ * dampingFactor, firstDamping);
    }
    return false;
}

LeastSquares::Uncertainty LeastSquares::uncertainty() {
    const NormalEquations normal = normalEquations();
    const Eigen::Index count = normal.lengths.size();
    const Modes modes(normal.matrix);
    const double leastStiffness = square(problem_.resolution);
    Eigen::MatrixXd fixed = Eigen::MatrixXd::Zero(count, count);
    Eigen::MatrixXd open = fixed;
    for (Eigen::Index k = 0; k < count; ++k) {
        const auto mode = modes.eigenvectors().col(k);
        const double stiffness = modes.eigenvalues()[k];
        (stiffness > leastStiffness ? fixed : open) +=
            mode.lazyProduct(mode.transpose()) / std::max(stiffness, leastStiffness);
    }
    const Eigen::MatrixXd whole = fixed + open;
    const auto isFixed = [&](Eigen::Index i) {
        return degreesOfFreedom() > 0 && open(i, i) * leastStiffness < square(leastOpenPart);
    };
    const double inflation = errorInflation(problem_.targets, curve(), ignored());
    Uncertainty found{Eigen::MatrixXd::Zero(count, count), {}, whole, {}};
    for (Eigen::Index i = 0; i < count; ++i) {
        for (Eigen::Index j = 0; j < count; ++j) {
            found.correlation(i, j) /= std::sqrt(whole(i, i) * whole(j, j));
            if (isFixed(i) && isFixed(j)) {
                found.covariance(i, j) = square(inflation) * cost_ / degreesOfFreedom() *
                                         fixed(i, j) / normal.lengths[i] / normal.lengths[j];
            }
        }
        found.errors.push_back(isFixed(i) ? std::sqrt(found.covariance(i, i)) : infinity);
        found.hasEffect.push_back(normal.lengths[i] > 0);
    }
    return found;
}

} // namespace polhode
