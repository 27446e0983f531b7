#include "physics/dynamics/exact/chain/chain.h"

#include "physics/dynamics/exact/chain/chain_joints.h"
#include "physics/dynamics/model/tolerances.h"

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

/// And of the quickest change in a force law.
constexpr double chainLawPhase = 0.1;

/// Centre, velocity, angular momentum, then the quaternion's x, y, z and w.
using ChainVector = Eigen::Matrix<double, 13, 1>;

/// A joint with a position or velocity error is left to RATTLE, which corrects it and books the
/// energy.
bool isQuietBallJoint(const JointConstraint& joint) {
    const JointModel& model = *joint.model;
    return model.kinematics->isBallJoint && model.damping == 0 &&
           joint.now().error() <= allowedOverlap && joint.violationSpeed() <= fastestLanding;
}

} // namespace

struct ChainBody {
    Mover* mover;
    JointConstraint* joint; ///< its inner joint; null for the first of a free chain
    Vec3 inner;             ///< anchors, in its own frame
    Vec3 outer;
};

class ChainStepper::Chain final : public Configuration {
public:
    /// Returns whether the island is such a chain.
    bool trace(Island& island) {
        const std::size_t count = island.dynamicCount;
        const auto numberOf = [&](const Mover* mover) { return mover - island.movers.data(); };
        jointsOf_.assign(island.movers.size(), {});
        for (JointConstraint& joint : island.joints) {
            for (const Mover* end : {joint.a, joint.b}) {
                auto& [first, second] = jointsOf_[numberOf(end)];
                if (second != nullptr) {
                    return false;
                }
                (first == nullptr ? first : second) = &joint;
            }
        }
        // It starts from the scenery, if it hangs from any, or else from a loose end.
        auto start = std::ranges::find_if(jointsOf_ | std::views::reverse, [](const auto& joints) {
            return joints.second == nullptr;
        });
        anchored_ = island.movers.size() > count;
        if (island.movers.size() > count + 1 || island.joints.size() + 1 != island.movers.size() ||
            (anchored_ && jointsOf_.back().second != nullptr)) {
            return false;
        }
        Mover* mover = &island.movers[&*start - jointsOf_.data()];
        bodies_.assign(1, {mover, nullptr, Vec3::Zero(), Vec3::Zero()});
        for (JointConstraint* joint = start->first; joint != nullptr;) {
            const bool outward = joint->b == mover;
            bodies_.back().outer = outward ? joint->model->anchorB : joint->model->anchorA;
            mover = outward ? joint->a : joint->b;
            bodies_.push_back({mover, joint,
                               outward ? joint->model->anchorA : joint->model->anchorB,
                               Vec3::Zero()});
            const auto [first, second] = jointsOf_[numberOf(mover)];
            joint = first == joint ? second : first;
        }
        if (anchored_) {
            hook_ = bodies_[0].mover->now.place.toWorld(bodies_[0].outer);
            bodies_.erase(bodies_.begin());
        }
        return true;
    }

    bool advance(Island& island, double duration) {
        island_ = &island;
        time_ = island.time;
        books_ = {};
        loaded_ = std::ranges::any_of(
            bodies_, [](const ChainBody& body) { return !body.mover->laws.empty(); });
        loads_.assign(bodies_.size(), {});
        beginTick(*island.model, *island.tickStart.state);
        kinematics_.resize(island.movers.size());
        std::ranges::transform(island.movers, kinematics_.begin(), &Mover::kinematics);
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
            findRates(state_, time_);
            const double steps = std::ceil(left * stepRate() / island.fineness());
            if (!(steps <= mostChainSteps)) {
                return false;
            }
            const double step = left / std::max(steps, 1.0);
            takeStep(step);
            project();
            left -= step;
            time_ += step;
        }
        store(duration);
        island.ledger.add(books_);
        return true;
    }

    Kinematics of(int body) const override { return kinematics_[island_->slots[body + 1]]; }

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
            if (loaded_) {
                kinematics_[island_->slotOf(*bodies_[i].mover)] = {
                    {rotation, state[i].head<3>()}, {state[i].segment<3>(3), spins_[i]}};
            }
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

    Subject subject(const Mover& mover, double time) const {
        return {mover.index, *mover.model, *mover.state, of(mover.index), time, *this};
    }

    /// After `place`.
    void findLoads(double time) {
        const Stillness still(*this);
        powers_ = {};
        for (std::size_t i = 0; loaded_ && i < bodies_.size(); ++i) {
            const Subject body = subject(*bodies_[i].mover, time);
            const Loads loads = bodies_[i].mover->laws.loadsOn(body);
            loads_[i] = loads.total();
            loads.book(body.now.velocity, 1, powers_);
        }
    }

    void findRates(const std::vector<ChainVector>& state, double time) {
        const Vec3& fall = island_->model->laws.uniformAcceleration();
        place(state);
        findLoads(time);
        joints_.factorise(poses_, anchored_);
        close(
            Vec3::Zero(),
            [&](std::size_t i, const Vec3& arm) -> Vec3 {
                const Vec3& w = spins_[i];
                const Vec3 turning = poses_[i].inverseInertia *
                                     (state[i].segment<3>(6).cross(w) + loads_[i].angular);
                return fall + poses_[i].inverseMass * loads_[i].linear + turning.cross(arm) +
                       w.cross(w.cross(arm));
            },
            forces_);
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            Spatial load = loadOn(i, forces_);
            load += loads_[i];
            const Vec3 half = spins_[i] / 2;
            rates_[i].head<3>() = state[i].segment<3>(3);
            rates_[i].segment<3>(3) = fall + poses_[i].inverseMass * load.linear;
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
            const double nutation =
                state_[i].segment<3>(6).norm() * pose.inverseInertia.trace() / 3;
            const double stiffness = forces_[i].norm() * (pose.inner.norm() + pose.outer.norm());
            squared = std::max({squared, spins_[i].squaredNorm() / square(chainTurn),
                                square(nutation / chainSwing),
                                stiffness * pose.inverseInertia.trace() / square(chainSwing)});
            if (const Mover& mover = *bodies_[i].mover; loaded_) {
                squared = std::max(
                    squared, square(mover.laws.fastestRate(subject(mover, time_)) / chainLawPhase));
            }
        }
        return std::sqrt(squared);
    }

    /// `rates_` comes in as those of the state.
    void takeStep(double step) {
        sum_ = rates_;
        books_.add(powers_, step / 6);
        for (const auto& [reach, weight] : {std::pair(0.5, 2.0), {0.5, 2.0}, {1.0, 1.0}}) {
            for (std::size_t i = 0; i < bodies_.size(); ++i) {
                trial_[i] = state_[i] + reach * step * rates_[i];
            }
            findRates(trial_, time_ + reach * step);
            books_.add(powers_, weight * step / 6);
            for (std::size_t i = 0; i < bodies_.size(); ++i) {
                sum_[i] += weight * rates_[i];
            }
        }
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            state_[i] += step / 6 * sum_[i];
        }
    }

    /// Projects out the joints' drift. It is small, so the last stage's factorisation is reused.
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
            const double startSpeed = mover.speed();
            mover.now.orientation = Quat(state_[i].tail<4>());
            mover.now.place = {mover.now.orientation.toRotationMatrix(), state_[i].head<3>()};
            mover.velocity() = {
                state_[i].segment<3>(3),
                mover.model->rotor.inverseInertia(mover.now.place.rotation) * momentum, momentum};
            mover.measureSweep();
            mover.travel += duration * std::max(startSpeed, mover.travelRate());
            mover.acceleration = rates_[i].segment<3>(3);
            if (JointConstraint* joint = bodies_[i].joint) {
                JointState& kept = joint->state;
                kept.push = joint->a == &mover ? forces_[i] : Vec3(-forces_[i]);

                Vec3::Map(kept.loads[0].data()) = Vec3::Map(kept.loads[1].data()) = kept.push;
            }
        }
    }

    std::vector<std::pair<JointConstraint*, JointConstraint*>> jointsOf_;
    std::vector<ChainBody> bodies_;
    bool anchored_ = false;
    Vec3 hook_ = Vec3::Zero();
    const Island* island_ = nullptr;
    double time_ = 0;
    bool loaded_ = false;                ///< by any law but the uniform fields
    std::vector<Kinematics> kinematics_; ///< by slot, as the laws see them
    std::vector<Spatial> loads_;
    Ledger powers_; ///< of those loads
    Ledger books_;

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

ChainStepper::ChainStepper() : chain_(std::make_unique<Chain>()) {}

ChainStepper::~ChainStepper() = default;

bool ChainStepper::advance(Island& island, double duration) {
    const auto turnsFreely = [&](const Mover& mover) {
        return !onlyTurningAxis(*mover.model, island.world());
    };
    return island.dynamicCount >= fewestChainBodies && island.contacts.empty() &&
           std::ranges::all_of(island.dynamicMovers(), turnsFreely) &&
           std::ranges::all_of(island.joints, isQuietBallJoint) && island.isSmoothFor(duration) &&
           chain_->trace(island) && chain_->advance(island, duration);
}

} // namespace polhode
