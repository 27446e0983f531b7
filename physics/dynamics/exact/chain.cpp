#include "physics/dynamics/exact/chain.h"

#include "physics/dynamics/exact/chain_joints.h"
#include "physics/dynamics/exact/tolerances.h"

#include <algorithm>
#include <ranges>

namespace polhode {
namespace {

/// A shorter one is cheap in RATTLE, whose energy never drifts.
constexpr std::size_t fewestChainBodies = 8;

/// What one step may cover (rad): of a body's turning, where the error of fourth order is about
/// that of RATTLE's 0.002; and of the sideways swing that tension gives.
constexpr double chainTurn = 0.1;
constexpr double chainSwing = 0.5;
constexpr double mostChainSteps = 64;

constexpr std::int64_t chainBodyCost = 1500;

/// Centre, velocity, angular momentum, then the quaternion's x, y, z and w.
using ChainVector = Eigen::Matrix<double, 13, 1>;

struct ChainBody {
    Mover* mover;
    Link* link; ///< its inner joint; null for the first of a free chain
    Vec3 inner; ///< anchors, in its own frame
    Vec3 outer;
};

class ChainStepper {
public:
    /// Returns whether the island is such a chain.
    bool trace(Island& island) {
        const std::size_t count = island.dynamicCount;
        const auto numberOf = [&](const Mover* mover) { return mover - island.movers.data(); };
        linksOf_.assign(island.movers.size(), {});
        for (Link& link : island.links) {
            for (const Mover* end : {link.a, link.b}) {
                auto& [first, second] = linksOf_[numberOf(end)];
                if (second != nullptr) {
                    return false;
                }
                (first == nullptr ? first : second) = &link;
            }
        }
        // It starts from the scenery, if it hangs from any, or else from a loose end.
        auto start = std::ranges::find_if(linksOf_ | std::views::reverse, [](const auto& links) {
            return links.second == nullptr;
        });
        anchored_ = island.movers.size() > count;
        if (island.movers.size() > count + 1 || island.links.size() + 1 != island.movers.size() ||
            (anchored_ && linksOf_.back().second != nullptr)) {
            return false;
        }
        Mover* mover = &island.movers[&*start - linksOf_.data()];
        bodies_.assign(1, {mover, nullptr, Vec3::Zero(), Vec3::Zero()});
        for (Link* link = start->first; link != nullptr;) {
            const bool outward = link->b == mover;
            bodies_.back().outer = outward ? link->model->anchorB : link->model->anchorA;
            mover = outward ? link->a : link->b;
            bodies_.push_back(
                {mover, link, outward ? link->model->anchorA : link->model->anchorB, Vec3::Zero()});
            const auto [first, second] = linksOf_[numberOf(mover)];
            link = first == link ? second : first;
        }
        if (anchored_) {
            hook_ = bodies_[0].mover->now.place.toWorld(bodies_[0].outer);
            bodies_.erase(bodies_.begin());
        }
        return true;
    }

    bool advance(Island& island, double duration) {
        gravity_ = island.world().gravity;
        for (auto* list : {&state_, &trial_, &rates_, &sum_}) {
            list->resize(bodies_.size());
        }
        poses_.resize(bodies_.size());
        spins_.resize(bodies_.size());
        forces_.resize(bodies_.size());
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const Mover& mover = *bodies_[i].mover;
            state_[i] << mover.center(), mover.velocity().linear, mover.velocity().momentum,
                mover.now.orientation.coeffs();
        }
        for (double left = duration; left > 0;) {
            findRates(state_);
            const double steps = std::ceil(left * stepRate() / island.fineness());
            if (!(steps <= mostChainSteps)) {
                return false;
            }
            const double step = left / std::max(steps, 1.0);
            takeStep(step);
            project();
            left -= step;
            island.solver.work += chainBodyCost * std::ssize(bodies_);
        }
        store(duration);
        return true;
    }

private:
    void place(const std::vector<ChainVector>& state) {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const BodyModel& model = *bodies_[i].mover->model;
            const Quat orientation(state[i].tail<4>());
            // Between steps a quaternion is not quite a unit one.
            const Mat3 rotation =
                (orientation.toRotationMatrix() - Mat3::Identity()) / orientation.squaredNorm() +
                Mat3::Identity();
            poses_[i] = {1 / model.mass, model.rotor.inverseInertia(rotation),
                         rotation * bodies_[i].inner, rotation * bodies_[i].outer};
            spins_[i] = poses_[i].inverseInertia * state[i].segment<3>(6);
        }
    }

    /// What the joints' entries in `values` give a body.
    Spatial loadOn(std::size_t i, std::span<const Vec3> values) const {
        const Vec3 next = i + 1 < values.size() ? values[i + 1] : Vec3::Zero();
        return {values[i] - next, poses_[i].inner.cross(values[i]) - poses_[i].outer.cross(next)};
    }

    /// Solves for the loads that would bring `at(i, arm)` of each joint's two anchors together.
    template <class AtAnchor>
    void close(const Vec3& atHook, AtAnchor at, std::vector<Vec3>& values) const {
        values.resize(bodies_.size());
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            values[i] = (i > 0 ? at(i - 1, poses_[i - 1].outer) : atHook) - at(i, poses_[i].inner);
        }
        joints_.solve(values);
    }

    void findRates(const std::vector<ChainVector>& state) {
        place(state);
        joints_.factorise(poses_, anchored_);
        close(
            Vec3::Zero(),
            [&](std::size_t i, const Vec3& arm) -> Vec3 {
                const Vec3& w = spins_[i];
                const Vec3 gyroscopic = poses_[i].inverseInertia * state[i].segment<3>(6).cross(w);
                return gravity_ + gyroscopic.cross(arm) + w.cross(w.cross(arm));
            },
            forces_);
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const Spatial load = loadOn(i, forces_);
            const Vec3 half = spins_[i] / 2;
            rates_[i].head<3>() = state[i].segment<3>(3);
            rates_[i].segment<3>(3) = gravity_ + poses_[i].inverseMass * load.linear;
            rates_[i].segment<3>(6) = load.angular;
            rates_[i].tail<4>() =
                (Quat(0, half.x(), half.y(), half.z()) * Quat(state[i].tail<4>())).coeffs();
        }
    }

    /// Steps for each second, as of the last `findRates`.
    double stepRate() const {
        double squared = 0;
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const ChainPose& pose = poses_[i];
            const double nodding = state_[i].segment<3>(6).norm() * pose.inverseInertia.trace() / 3;
            const double stiffness = forces_[i].norm() * (pose.inner.norm() + pose.outer.norm());
            squared = std::max({squared, spins_[i].squaredNorm() / square(chainTurn),
                                square(nodding / chainSwing),
                                stiffness * pose.inverseInertia.trace() / square(chainSwing)});
        }
        return std::sqrt(squared);
    }

    /// `rates_` comes in as those of the state.
    void takeStep(double step) {
        sum_ = rates_;
        for (const auto& [reach, weight] : {std::pair(0.5, 2.0), {0.5, 2.0}, {1.0, 1.0}}) {
            for (std::size_t i = 0; i < bodies_.size(); ++i) {
                trial_[i] = state_[i] + reach * step * rates_[i];
            }
            findRates(trial_);
            for (std::size_t i = 0; i < bodies_.size(); ++i) {
                sum_[i] += weight * rates_[i];
            }
        }
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            state_[i] += step / 6 * sum_[i];
        }
    }

    /// Removes what the joints have drifted by. The last stage's factors serve for so little.
    void project() {
        place(state_);
        close(
            hook_,
            [&](std::size_t i, const Vec3& arm) -> Vec3 { return state_[i].head<3>() + arm; },
            shifts_);
        close(
            Vec3::Zero(),
            [&](std::size_t i, const Vec3& arm) -> Vec3 {
                return state_[i].segment<3>(3) + spins_[i].cross(arm);
            },
            impulses_);
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const Spatial shift = loadOn(i, shifts_);
            const Spatial impulse = loadOn(i, impulses_);
            state_[i].head<3>() += poses_[i].inverseMass * shift.linear;
            state_[i].segment<3>(3) += poses_[i].inverseMass * impulse.linear;
            state_[i].segment<3>(6) += impulse.angular;
            state_[i].tail<4>() =
                turned(Quat(state_[i].tail<4>()), poses_[i].inverseInertia * shift.angular)
                    .coeffs();
        }
    }

    void store(double duration) {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            Mover& mover = *bodies_[i].mover;
            const Vec3 momentum = state_[i].segment<3>(6);
            const double startSpeed = mover.velocity().linear.norm() + mover.sweepSpeed;
            mover.now.orientation = Quat(state_[i].tail<4>());
            mover.now.place = {mover.now.orientation.toRotationMatrix(), state_[i].head<3>()};
            mover.velocity() = {
                state_[i].segment<3>(3),
                mover.model->rotor.inverseInertia(mover.now.place.rotation) * momentum, momentum};
            mover.measureSweep();
            mover.travel +=
                duration * std::max(startSpeed, mover.velocity().linear.norm() + mover.sweepSpeed);
            mover.acceleration = rates_[i].segment<3>(3);
            if (Link* link = bodies_[i].link) {
                JointState& joint = link->state;
                joint.push = link->a == &mover ? forces_[i] : Vec3(-forces_[i]);
                joint.force = joint.push.norm();
                Vec3::Map(joint.loads[0].data()) = Vec3::Map(joint.loads[1].data()) = joint.push;
            }
        }
    }

    std::vector<std::pair<Link*, Link*>> linksOf_;
    std::vector<ChainBody> bodies_;
    bool anchored_ = false;
    Vec3 hook_ = Vec3::Zero();
    Vec3 gravity_ = Vec3::Zero();

    ChainJoints joints_;
    std::vector<ChainPose> poses_;
    std::vector<Vec3> spins_;
    std::vector<Vec3> forces_;
    std::vector<Vec3> shifts_;
    std::vector<Vec3> impulses_;
    std::vector<ChainVector> state_;
    std::vector<ChainVector> trial_;
    std::vector<ChainVector> rates_;
    std::vector<ChainVector> sum_;
};

/// A joint that is out of true, or is being jerked, is RATTLE's to mend and to book.
bool isQuietBallJoint(const Link& link) {
    const JointModel& joint = *link.model;
    return joint.type == JointType::Ball && joint.damping == 0 && joint.stiffness == 0 &&
           link.error() <= allowedOverlap && link.violationSpeed() <= landingSpeed;
}

} // namespace

bool advanceChain(Island& island, double duration) {
    const auto isFree = [&](const Mover& mover) {
        return mover.isDynamic()
                   ? !mover.isLoaded() && !onlyTurningAxis(*mover.model, island.world())
                   : mover.motion == Motion::Static;
    };
    if (island.dynamicCount < fewestChainBodies || !island.contacts.empty() ||
        !std::ranges::all_of(island.movers, isFree) ||
        !std::ranges::all_of(island.links, isQuietBallJoint)) {
        return false;
    }
    thread_local ChainStepper stepper;
    return stepper.trace(island) && stepper.advance(island, duration);
}

} // namespace polhode
