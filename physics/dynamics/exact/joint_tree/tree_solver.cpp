#include "physics/dynamics/exact/joint_tree/tree_solver.h"

#include "physics/dynamics/exact/joint_tree/tree_kernels.h"

#include <algorithm>

namespace polhode {

namespace {

/// An equation is redundant if the others leave it under this share of its bodies' own mobility.
constexpr double leastPivotShare = 1e-10;

} // namespace

void TreeSolver::eliminate(TreeLink& link, std::size_t leafEnd, std::span<const Mobility> bodies) {
    TreeElimination& step = steps_[stepCount_++];
    step.link = &link;
    step.leafEnd = leafEnd;
    step.leastPivots.setZero();
    for (std::size_t end = 0; end < 2; ++end) {
        const Mobility& body = bodies[link.bodies[end]];
        for (int k = 0; k < link.rowCount; ++k) {
            const auto row = link.rows[end].col(k);
            step.leastPivots[k] +=
                leastPivotShare * (body.inverseMass.x() * row.head<3>().squaredNorm() +
                                   body.inverseInertia.trace() * row.tail<3>().squaredNorm());
        }
    }
}

bool TreeSolver::plan(std::span<const Mobility> bodies, std::size_t dynamicCount) {
    stepCount_ = 0;
    steps_.resize(std::max(steps_.size(), links.size()));
    mobilities_.resize(bodies.size());
    linksLeft_.assign(dynamicCount, {});
    std::size_t wanted = 0;
    for (std::size_t i = 0; i < links.size(); ++i) {
        const auto [a, b] = links[i].bodies;
        if (links[i].rowCount == 0) {
            continue;
        }
        ++wanted;
        if (std::max(a, b) >= dynamicCount) {
            eliminate(links[i], a > b ? 0 : 1, bodies);
            continue;
        }
        for (const std::size_t body : {a, b}) {
            ++linksLeft_[body].first;
            linksLeft_[body].second += i;
        }
    }
    leaves_.clear();
    for (std::size_t body = 0; body < dynamicCount; ++body) {
        if (linksLeft_[body].first == 1) {
            leaves_.push_back(body);
        }
    }
    for (std::size_t next = 0; next < leaves_.size(); ++next) {
        const auto [count, number] = linksLeft_[leaves_[next]];
        if (count == 0) {
            continue; // it has become a root
        }
        TreeLink& link = links[number];
        const std::size_t leafEnd = link.bodies[0] == leaves_[next] ? 0 : 1;
        const std::size_t parent = link.bodies[1 - leafEnd];
        eliminate(link, leafEnd, bodies);
        linksLeft_[parent].second -= number;
        if (--linksLeft_[parent].first == 1) {
            leaves_.push_back(parent);
        }
    }
    return stepCount_ == wanted;
}

bool TreeSolver::factorise(std::span<const Mobility> bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const auto& [inverseMass, inverseInertia] = bodies[i];
        Mat6& mobility = mobilities_[i];
        for (int k = 0; k < 3; ++k) {
            mobility.col(k) << 0, 0, 0, 0, 0, 0;
            mobility(k, k) = inverseMass[k];
            mobility.col(3 + k) << 0, 0, 0, inverseInertia.col(k);
        }
    }
    return vectorised<foldLeaves>(std::span(steps_).first(stepCount_), mobilities_.data());
}

void TreeSolver::solve(std::span<Vec6> motions, std::span<Vec6> wrenches) {
    std::ranges::fill(wrenches, Vec6::Zero());
    vectorised<solveLinks>(std::span(steps_).first(stepCount_), motions.data(), wrenches.data());
}

} // namespace polhode
