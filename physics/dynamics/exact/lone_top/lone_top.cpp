#include "physics/dynamics/exact/lone_top/lone_top.h"

#include "physics/dynamics/exact/adaptive_steps.h"
#include "physics/dynamics/exact/rattle/step_limits.h"

#include <algorithm>

namespace polhode {
namespace {

/// The estimated error of one step: in the axis (rad), in the angular momentum as a share of it,
/// and in the velocity (m/s). The energy then drifts no more than it does in RATTLE.
constexpr double smoothTolerance = 5e-8;

/// The motion is not smooth if it needs steps shorter than this share of RATTLE's.
constexpr double shortestSmoothShare = 0.5;

double errorOf(const TipVector& error, const TipVector& end) {
    const auto squared = [](const TipVector& y, int entry) {
        return y.segment<3>(entry).squaredNorm();
    };
    return std::sqrt(squared(error, TipEntry::Axis) + squared(error, TipEntry::Velocity) +
                     squared(error, TipEntry::Momentum) / squared(end, TipEntry::Momentum));
}

} // namespace

bool LoneTopStepper::findTips() {
    const Island& island = *island_;
    if (island.contacts.size() != island.dynamicCount ||
        std::ranges::any_of(island.joints, [](const JointConstraint& joint) {
            return joint.now().lockCount > 0;
        })) {
        return false;
    }
    tips_.clear();
    for (const Contact* contact : island.contacts) {
        const Ring* tip = contact->a == &island.movers[tips_.size()]
                              ? TipMotion::tipOf(*contact, island.world())
                              : nullptr;
        if (tip == nullptr) {
            return false;
        }
        tips_.push_back(tip);
    }
    return true;
}

void LoneTopStepper::begin() {
    const Island& island = *island_;
    tops_.clear();
    for (std::size_t i = 0; i < tips_.size(); ++i) {
        tops_.emplace_back(*island.contacts[i], *tips_[i],
                           island.model->laws.uniformAcceleration());
    }
    stage_.begin(island);
    wrenches_.assign(island.movers.size(), {});
    isLoaded_ = !island.loads.empty() || !island.joints.empty();
    isSmooth_ = true;
    elapsed_ = 0;
    books_ = {};
}

// A joint's spring is a force law, and its damper's force follows from the motion. As in RATTLE, a
// rope is seen to be taut at the end of a step.
void LoneTopStepper::findLoads(bool endsStep, Ledger& powers) {
    for (std::size_t i = 0; i < tops_.size(); ++i) {
        stage_.bodies[i] = tops_[i].motion.kinematics(tops_[i].trial);
    }
    stage_.findLoads(wrenches_, powers);
    for (const JointConstraint& joint : island_->joints) {
        const double damping = joint.model->damping;
        const bool mayPull = endsStep && joint.now().stopCount > 0;
        if (damping == 0 && !mayPull) {
            continue;
        }
        const int a = island_->slotOf(*joint.a);
        const int b = island_->slotOf(*joint.b);
        JointGeometry geometry;
        measureJoint(*joint.model, stage_.bodies[a].place, stage_.bodies[b].place, 0, false,
                     geometry);
        isSmooth_ = isSmooth_ && isSlack(geometry);
        const JointMeasure& row = geometry.coordinate;
        const double rate = row.rate(stage_.bodies[a].velocity, stage_.bodies[b].velocity);
        wrenches_[a] += -damping * rate * row.onA;
        wrenches_[b] += -damping * rate * row.onB;
        powers.book(Account::Damping, -damping * square(rate));
    }
    for (std::size_t i = tops_.size(); i < wrenches_.size(); ++i) {
        stage_.bookDriver(i, wrenches_[i], powers);
    }
}

void LoneTopStepper::findRates(std::size_t stage, double elapsed) {
    Ledger& powers = powers_[stage] = {};
    stage_.moveTo(elapsed);
    for (Top& top : tops_) {
        top.motion.moveTo(top.trial);
    }
    if (isLoaded_) {
        findLoads(stage == 0 || stage == dormand_prince::resultRow, powers);
    }
    for (std::size_t i = 0; Top & top : tops_) {
        const Kinematics& ground = groundOf(i);
        top.motion.findRates(top.trial, ground, wrenches_[i++], top.rates[stage], powers);
        top.forces[stage] << top.motion.normalForce(), top.motion.friction();
        isSmooth_ = isSmooth_ && !top.motion.hasFailed();
    }
}

// The stages after a failure would mean nothing, and a formula may have no value at them.
template <std::size_t Stage>
void LoneTopStepper::takeStagesFrom(double step) {
    if constexpr (Stage < dormand_prince::stages) {
        if (isSmooth_) {
            for (Top& top : tops_) {
                top.trial = top.state + step * dormand_prince::sum<Stage>(top.rates);
            }
            findRates(Stage, elapsed_ + dormand_prince::times[Stage] * step);
            takeStagesFrom<Stage + 1>(step);
        }
    }
}

std::optional<double> LoneTopStepper::tryStep(double step) {
    using namespace dormand_prince;
    takeStagesFrom<1>(step);
    if (!isSmooth_) {
        return std::nullopt;
    }
    double share = 0;
    for (const Top& top : tops_) {
        const double own = errorOf(step * sum<errorRow>(top.rates), top.trial) /
                           (smoothTolerance * square(island_->fineness()));
        if (!std::isfinite(own)) {
            return std::nullopt;
        }
        share = std::max(share, own);
    }
    if (share <= 1) {
        for (Top& top : tops_) {
            top.state = top.trial;
            top.impulses += step * sum<resultRow>(top.forces);
            top.rates.front() = top.rates.back();
            top.forces.front() = top.forces.back();
        }
        for (std::size_t k = 0; k < resultRow; ++k) {
            books_.add(powers_[k], step * weights[resultRow][k]);
        }
        powers_.front() = powers_.back();
        elapsed_ += step;
    }
    return share;
}

void LoneTopStepper::store(double duration) {
    for (std::size_t i = 0; const Top& top : tops_) {
        Contact& contact = *island_->contacts[i++];
        top.motion.store(top.state, duration, contact);
        contact.tally(top.impulses.head<3>(), top.impulses.tail<3>());
    }
    for (std::size_t i = tops_.size(); i < stage_.bodies.size(); ++i) {
        island_->movers[i].now.place = stage_.bodies[i].place;
    }
    for (JointConstraint& joint : island_->joints) {
        joint.measureNow();
        joint.readDamper();
    }
    island_->ledger.add(books_);
}

bool LoneTopStepper::advance(Island& island, double duration) {
    island_ = &island;
    if (!findTips()) {
        return false;
    }
    std::ranges::for_each(island.contacts, &Contact::measureRates);
    const double rattleStep = accurateStep(island);
    if (rattleStep >= island.fineness() * tickLength || !island.isSmoothFor(duration)) {
        return false;
    }
    begin();
    findRates(0, 0);
    const auto isTooShort = [&](double step) { return step < shortestSmoothShare * rattleStep; };
    double step = std::max(island.smoothStep, rattleStep);
    if (!stepAdaptively(
            duration, step, infinity, [this](double length) { return tryStep(length); },
            isTooShort)) {
        return false;
    }
    for (std::size_t i = 0; Top & top : tops_) {
        if (!top.motion.settle(top.state, groundOf(i++))) {
            return false;
        }
    }
    island.smoothStep = step;
    store(duration);
    return true;
}

} // namespace polhode
