#include "physics/dynamics/solver/direct_step.h"

#include <algorithm>
#include <numeric>

namespace polhode {
namespace {

constexpr int maxReleases = 12;

/// What a dense matrix of 400 rows costs. Past it, sweeps are the better use of the time.
constexpr std::int64_t maxFactorisationCost = 400LL * 400 * 400 / 6;

/// How far along a step a slack that goes from `before` to `after` reaches zero.
double shareUntilZero(double before, double after) {
    return after < 0 ? std::max(before, 0.0) / (std::max(before, 0.0) - after) : 1;
}

const SolverBody* firstMover(const Row& row) {
    return row.a->dynamic && (!row.b->dynamic || row.a < row.b) ? row.a : row.b;
}

} // namespace

void DirectStep::gatherNormals(ContactBlock& block) {
    const Vec6 twist = block.twist();
    for (NormalRow& normal : block.rows()) {
        if (normal.impulse > normal.least || normal.jacobian.dot(twist) + normal.bias < 0) {
            Row row = block.rowAlong(normal.jacobian);
            row.bias = normal.bias;
            row.lower = normal.least - normal.impulse;
            unknowns_.push_back({row, Kind::Normal, nullptr, &block, &normal, normal.jacobian});
        }
    }
}

// Stuck friction is solved in every direction. Slipping friction can only turn, and resists that
// like a damper: this is Newton's method on its direction.
template <int First, int N>
void DirectStep::gatherFriction(ContactBlock& block, const DryFriction<N>& friction, Kind kind) {
    using Vector = typename DryFriction<N>::Vector;
    if (!friction.acts() || friction.isSteady() || friction.give == infinity) {
        return;
    }
    const auto add = [&](const Vector& scaled) {
        const Vector along = friction.axes.cwiseProduct(scaled);
        Vec6 direction = Vec6::Zero();
        direction.segment<N>(First) = along;
        if (direction.dot(block.mobility() * direction) > 0) {
            Row row = block.rowAlong(direction);
            row.bias = along.dot(friction.bias);
            row.compliance = friction.give;
            unknowns_.push_back(
                {row, kind, nullptr, &block, nullptr, direction, friction.isStuck()});
        }
    };
    if (friction.isStuck()) {
        for (int k = 0; k < N; ++k) {
            add(Vector::Unit(k));
        }
        return;
    }
    const Vector heading =
        (friction.axes.array() > 0).select(friction.perLoad.cwiseQuotient(friction.axes), 0);
    const Vector across = heading.unitOrthogonal();
    add(across);
    if constexpr (N == 3) {
        add(heading.cross(across));
    }
}

void DirectStep::gather(const Constraints& constraints) {
    unknowns_.clear();
    for (Row* joint : constraints.rows) {
        const double error = joint->error();
        if ((joint->impulse > joint->lower || error < 0) &&
            (joint->impulse < joint->upper || error > 0)) {
            Row row = *joint;
            row.bias += joint->compliance * joint->impulse;
            row.lower -= joint->impulse;
            row.upper -= joint->impulse;
            row.impulse = 0;
            unknowns_.push_back({row, Kind::Joint, joint});
        }
    }
    for (ContactBlock* block : constraints.blocks) {
        gatherNormals(*block);
        gatherFriction<0>(*block, block->sliding, Kind::Sliding);
        gatherFriction<3>(*block, block->rolling, Kind::Rolling);
    }
}

// Rows are ordered by their bodies, so that neighbours in the scene are neighbours in the matrix.
void DirectStep::assemble() {
    const int size = static_cast<int>(unknowns_.size());
    order_.resize(size);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {},
                      [&](int i) { return std::pair(firstMover(unknowns_[i].row), i); });
    const SolverBody* const base = firstMover(unknowns_[order_[0]].row);
    for (std::vector<int>& rows : rowsOfBody_) {
        rows.clear();
    }
    place_.resize(size);
    first_.resize(size);
    for (int i = 0; i < size; ++i) {
        place_[order_[i]] = i;
        first_[i] = i;
        const Row& row = unknowns_[order_[i]].row;
        for (const SolverBody* body : {row.a, row.b}) {
            if (body->dynamic) {
                const auto slot = static_cast<std::size_t>(body - base);
                rowsOfBody_.resize(std::max(rowsOfBody_.size(), slot + 1));
                rowsOfBody_[slot].push_back(i);
                first_[i] = std::min(first_[i], rowsOfBody_[slot].front());
            }
        }
    }
    matrix_.reset(first_);
    for (std::size_t slot = 0; slot < rowsOfBody_.size(); ++slot) {
        const auto half = [&](int i) -> const Spatial& {
            const Row& row = unknowns_[order_[i]].row;
            return row.a == base + slot ? row.onA : row.onB;
        };
        const std::vector<int>& rows = rowsOfBody_[slot];
        for (std::size_t m = 0; m < rows.size(); ++m) {
            const Vec3 linear = base[slot].inverseMass.cwiseProduct(half(rows[m]).linear);
            const Vec3 angular = base[slot].inverseInertia * half(rows[m]).angular;
            for (std::size_t n = 0; n <= m; ++n) {
                const Spatial& other = half(rows[n]);
                matrix_.at(rows[m], rows[n]) +=
                    linear.dot(other.linear) + angular.dot(other.angular);
            }
        }
    }
    errors_.resize(size);
    for (int i = 0; i < size; ++i) {
        const Row& row = unknowns_[order_[i]].row;
        matrix_.at(i, i) += row.compliance;
        errors_[i] = -row.error();
    }
}

double DirectStep::frictionShare(int index) const {
    const ContactBlock& block = *unknowns_[index].block;
    double load = block.load();
    Vec6 wrench = block.frictionWrench();
    int i = index;
    while (i > 0 && unknowns_[i - 1].block == &block) {
        --i;
    }
    for (; i < std::ssize(unknowns_) && unknowns_[i].block == &block; ++i) {
        if (unknowns_[i].kind == Kind::Normal) {
            load += changes_[place_[i]];
        } else {
            wrench += changes_[place_[i]] * unknowns_[i].direction;
        }
    }
    if (unknowns_[index].kind == Kind::Sliding) {
        return shareUntilZero(block.sliding.slack(block.sliding.impulse, block.load()),
                              block.sliding.slack(wrench.head<3>(), load));
    }
    return shareUntilZero(block.rolling.slack(block.rolling.impulse, block.load()),
                          block.rolling.slack(wrench.segment<2>(3), load));
}

DirectStep::Bound DirectStep::firstBound() const {
    Bound first;
    for (int i = 0; i < std::ssize(unknowns_); ++i) {
        const Unknown& unknown = unknowns_[i];
        const Row& row = unknown.row;
        if (released_[place_[i]] != 0) {
            continue;
        }
        const double after = row.impulse + changes_[place_[i]];
        double share = std::min(shareUntilZero(row.impulse - row.lower, after - row.lower),
                                shareUntilZero(row.upper - row.impulse, row.upper - after));
        const bool opensGroup = i == 0 || unknowns_[i - 1].block != unknown.block ||
                                unknowns_[i - 1].kind != unknown.kind;
        if (unknown.stuck && opensGroup) {
            share = frictionShare(i);
        }
        if (share < first.share) {
            first = {share, i};
        }
    }
    return first;
}

void DirectStep::advance(double share) {
    for (int i = 0; i < std::ssize(unknowns_); ++i) {
        Unknown& unknown = unknowns_[i];
        const double change = share * changes_[place_[i]];
        errors_[place_[i]] *= 1 - share;
        unknown.row.add(change);
        if (unknown.kind == Kind::Joint) {
            unknown.joint->impulse += change;
        } else if (unknown.kind == Kind::Normal) {
            unknown.normal->impulse += change;
        } else {
            unknown.block->sliding.impulse += change * unknown.direction.head<3>();
            unknown.block->rolling.impulse += change * unknown.direction.segment<2>(3);
        }
    }
}

void DirectStep::release(int index) {
    const Unknown& chosen = unknowns_[index];
    released_[place_[index]] = 1;
    for (int i = index + 1; chosen.stuck && i < std::ssize(unknowns_) &&
                            unknowns_[i].block == chosen.block && unknowns_[i].kind == chosen.kind;
         ++i) {
        released_[place_[i]] = 1;
    }
}

std::int64_t DirectStep::take(const Constraints& constraints) {
    gather(constraints);
    if (unknowns_.empty()) {
        return 0;
    }
    assemble();
    constexpr std::int64_t costOfRow = 200;
    std::int64_t spent = costOfRow * std::ssize(unknowns_);
    if (matrix_.cost() > maxFactorisationCost) {
        return spent;
    }
    released_.assign(unknowns_.size(), 0);
    for (int round = 0; round < maxReleases; ++round) {
        matrix_.factorise(released_);
        changes_ = errors_;
        matrix_.solve(changes_);
        spent += matrix_.cost() + costOfRow * std::ssize(unknowns_);
        const Bound bound = firstBound();
        advance(bound.share);
        if (bound.unknown < 0) {
            break;
        }
        release(bound.unknown);
    }
    return spent;
}

} // namespace polhode
