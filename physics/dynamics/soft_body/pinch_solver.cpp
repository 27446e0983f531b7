#include "physics/dynamics/soft_body/pinch_solver.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Limits on the updates of the multipliers, and on the steps of Newton's method in all. What is
/// left, the next kick takes up.
constexpr int mostMultiplierUpdates = 16;
constexpr int mostPinchSteps = 100;

/// Soft constraints are easy for Newton's method, and stiff ones need few updates. So they stiffen
/// by this factor, up to the limit, after an update that leaves more than this share of the
/// violation.
constexpr double pinchStiffening = 5;
constexpr double mostPinchStiffening = 1e4;
constexpr double quickViolationShare = 0.1;

/// A line search ends when the slope is under this share of what it was, or after this many trials.
constexpr double levelSlopeShare = 0.1;
constexpr int mostLineTrials = 30;

/// An update must cut the violation to this share. With constraints that contradict each other it
/// stays, while their impulses grow without limit.
constexpr double usefulViolationShare = 0.9;

} // namespace

Vec3 PinchSolver::Term::impulseAt(const Vec3& at) const {
    const Vec2 trial = multiplier.tail<2>() - stiffness * at.tail<2>();
    const double limit = friction * std::max(multiplier.x(), 0.0);
    const double squared = trial.squaredNorm();
    const double share = squared > square(limit) ? limit / std::sqrt(squared) : 1;
    return {law.respond(multiplier.x(), at.x(), stiffness).impulse, share * trial.x(),
            share * trial.y()};
}

Mat3 PinchSolver::Term::tangent() const {
    Mat3 result = Mat3::Zero();
    result(0, 0) = law.respond(multiplier.x(), rate.x(), stiffness).slope;
    if (const double limit = friction * multiplier.x(); limit > 0) {
        const Vec2 trial = multiplier.tail<2>() - stiffness * rate.tail<2>();
        auto sliding = result.bottomRightCorner<2, 2>();
        sliding = stiffness * Eigen::Matrix2d::Identity();
        if (const double size = trial.norm(); size > limit) {
            const Vec2 slip = trial / size;
            sliding = limit / size * (sliding - stiffness * slip * slip.transpose());
        }
    }
    return result;
}

void PinchSolver::clear() {
    terms_.clear();
    ends_.clear();
    bodyCount_ = 0;
}

void PinchSolver::add(const Constraint& constraint) {
    terms_.push_back({constraint, ends_.size(), 0, constraint.impulse, constraint.impulse});
}

void PinchSolver::addEnd(int body, const Jacobian& jacobian) {
    ends_.push_back({body, jacobian});
    ++terms_.back().endCount;
    bodyCount_ = std::max(bodyCount_, body + 1);
}

/// The most by which a rate breaks its constraint (m/s).
double PinchSolver::violation() const {
    double worst = 0;
    for (const Term& term : terms_) {
        const Vec3 change = term.impulseAt(term.rate) - term.multiplier;
        worst = std::max(worst, change.cwiseAbs().maxCoeff() / term.stiffness);
    }
    return worst;
}

bool PinchSolver::analyse() {
    edges_.clear();
    for (const Term& term : terms_) {
        for (const End& first : endsOf(term)) {
            for (const End& second : endsOf(term)) {
                if (first.body < second.body) {
                    edges_.emplace_back(first.body, second.body);
                }
            }
        }
    }
    std::ranges::sort(edges_);
    edges_.erase(std::ranges::unique(edges_).begin(), edges_.end());
    if (edges_ != analysedEdges_ || bodyCount_ != analysedBodies_) {
        analysedEdges_ = edges_;
        analysedBodies_ = matrix_.analyse(bodyCount_, edges_) ? bodyCount_ : 0;
    }
    return analysedBodies_ > 0;
}

/// Writes minus the gradient to `direction_`. Returns the most that it would change a rate (m/s).
double PinchSolver::findGradient() {
    std::ranges::transform(change_, direction_.begin(), [](const Vec6& u) -> Vec6 { return -u; });
    for (const Term& term : terms_) {
        const Vec3 added = term.impulseAt(term.rate) - term.applied;
        for (const End& end : endsOf(term)) {
            direction_[end.body].noalias() += end.jacobian.transpose() * added;
        }
    }
    double worst = 0;
    for (const End& end : ends_) {
        worst = std::max(worst, (end.jacobian * direction_[end.body]).cwiseAbs().maxCoeff());
    }
    return worst;
}

void PinchSolver::findDirection() {
    matrix_.setIdentity(true);
    for (const Term& term : terms_) {
        const Mat3 tangent = term.tangent();
        for (const End& column : tangent.isZero(0) ? std::span<const End>() : endsOf(term)) {
            const Jacobian response = tangent * column.jacobian;
            for (const End& row : endsOf(term)) {
                if (Mat6* block = matrix_.block(row.body, column.body)) {
                    block->noalias() += row.jacobian.transpose() * response;
                }
            }
        }
    }
    matrix_.factorise();
    matrix_.solve(direction_);
    for (Term& term : terms_) {
        term.heading.setZero();
        for (const End& end : endsOf(term)) {
            term.heading.noalias() += end.jacobian * direction_[end.body];
        }
    }
}

/// The share of the step at which the function is least. Its slope only rises, so the root is kept
/// between two trials, as in the Illinois method.
double PinchSolver::searchLine() {
    double offset = 0;
    double curvature = 0;
    for (int body = 0; body < bodyCount_; ++body) {
        offset += change_[body].dot(direction_[body]);
        curvature += direction_[body].squaredNorm();
    }
    const auto slopeAt = [&](double share) {
        double slope = offset + share * curvature;
        for (const Term& term : terms_) {
            slope -=
                term.heading.dot(term.impulseAt(term.rate + share * term.heading) - term.applied);
        }
        return slope;
    };
    std::array shares{0.0, 1.0};
    std::array slopes{slopeAt(0), slopeAt(1)};
    const double level = -levelSlopeShare * slopes[0];
    if (slopes[1] <= level || level <= 0) {
        return 1;
    }
    for (int trial = 0, lastSide = -1; trial < mostLineTrials; ++trial) {
        const double share = std::lerp(shares[0], shares[1], slopes[0] / (slopes[0] - slopes[1]));
        const double slope = slopeAt(share);
        if (std::abs(slope) <= level) {
            return share;
        }
        const int side = slope > 0 ? 1 : 0;
        shares[side] = share;
        slopes[side] = slope;
        slopes[1 - side] /= std::exchange(lastSide, side) == side ? 2 : 1;
    }
    return shares[1];
}

bool PinchSolver::minimise(double tolerance) {
    for (; steps_ < mostPinchSteps; ++steps_) {
        if (findGradient() <= tolerance) {
            return std::ranges::all_of(change_, [](const Vec6& u) { return u.allFinite(); });
        }
        findDirection();
        const double share = searchLine();
        for (int body = 0; body < bodyCount_; ++body) {
            change_[body] += share * direction_[body];
        }
        for (Term& term : terms_) {
            term.rate += share * term.heading;
        }
    }
    return false;
}

bool PinchSolver::solve(double tolerance) {
    double least = violation();
    if (least <= tolerance || !analyse()) {
        return false;
    }
    change_.assign(bodyCount_, Vec6::Zero());
    direction_.resize(bodyCount_);
    steps_ = 0;
    bool changed = false;
    double gain = 1;
    for (int update = 0; update < mostMultiplierUpdates && least > tolerance && minimise(tolerance);
         ++update) {
        const double before = violation();
        for (Term& term : terms_) {
            term.multiplier = term.impulseAt(term.rate);
        }
        // Friction's limits have changed too, and that may break what held before.
        const double left = std::max(before, violation());
        if (left > quickViolationShare * least && gain < mostPinchStiffening) {
            gain *= pinchStiffening;
            std::ranges::for_each(terms_, [](Term& term) { term.stiffness *= pinchStiffening; });
        }
        if (left <= usefulViolationShare * least) {
            least = left;
            changed = true;
            std::ranges::for_each(terms_, [](Term& term) { term.impulse = term.multiplier; });
        }
    }
    return changed;
}

} // namespace polhode
