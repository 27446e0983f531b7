#include "physics/dynamics/model/live_values.h"

#include "physics/core/error.h"
#include "physics/dynamics/model/energy.h"
#include "physics/joints/joint_geometry.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {

namespace {

/// A jump is located to this (s).
constexpr double jumpPrecision = 1e-10;
/// A jump that the motion decides is not sought nearer than this (s). A force that flips with each
/// step, as dry friction written with sign() does at rest, would otherwise stall the run.
constexpr double nearestMovingJump = 2e-5;
/// The difference by which rates are measured (s, m, rad, m/s and rad/s).
constexpr double probeStep = 1e-7;

double& slotOf(Spatial& values, std::size_t slot) {
    return (slot < 3 ? values.linear : values.angular)[static_cast<Eigen::Index>(slot % 3)];
}

Kinematics kinematicsAt(const Instant& now, int body) {
    if (body == worldBody) {
        return {};
    }
    Kinematics motion =
        now.subject != nullptr && now.subject->index == body ? now.subject->now : now.run.of(body);
    if (const double t = now.shift; t != 0) {
        const Vec3 gained = t * now.run.tickStart.state->bodies[body].acceleration;
        motion.place.position += t * (motion.velocity.linear + gained / 2);
        motion.place.rotation = turnBy(t * motion.velocity.angular) * motion.place.rotation;
        motion.velocity.linear += gained;
    }
    return motion;
}

/// Along the k-th of place, turn, velocity and angular velocity, which have three each.
void nudge(Kinematics& motion, int k) {
    auto& [place, velocity] = motion;
    if (k / 3 == 1) {
        place.rotation = turnBy(probeStep * Vec3::Unit(k % 3)) * place.rotation;
    } else {
        (k < 3 ? place.position : k < 9 ? velocity.linear : velocity.angular)[k % 3] += probeStep;
    }
}

} // namespace

std::shared_ptr<const LiveValues> LiveValues::of(const Model& model, Id thing,
                                                 std::string_view first, std::string_view second) {
    LiveValues values;
    for (const auto& [keys, offset] : {std::pair(first, 0U), {second, 3U}}) {
        for (const Formula& formula : formulasOf(*model.scene, thing, keys)) {
            if (formula.live) {
                values.add(model, formula, offset + formula.part);
            }
        }
    }
    std::erase(values.bodies_, worldBody);
    std::ranges::sort(values.bodies_);
    values.bodies_.erase(std::ranges::unique(values.bodies_).begin(), values.bodies_.end());
    return values.entries_.empty() ? nullptr
                                   : std::make_shared<const LiveValues>(std::move(values));
}

void LiveValues::add(const Model& model, const Formula& formula, std::size_t slot) {
    Entry entry{slot, formula.live, {}, placeOf(*model.scene, formula)};
    for (const Channel& channel : formula.live->channels()) {
        if (const JointModel* joint = findById(model.joints, channel.subject)) {
            entry.inputs.push_back({nullptr, static_cast<int>(joint - model.joints.data())});
            bodies_.insert(bodies_.end(), {joint->bodyA, joint->bodyB});
        } else if (model.bodies.indexOf(channel.subject) < 0) {
            throw InputError(entry.place, "only a meter can read a joint that holds a soft body");
        } else {
            entry.inputs.push_back(
                {quantityOf(*model.scene, channel),
                 bodies_.emplace_back(model.bodies.indexOf(channel.subject)),
                 channel.quantity == "energy.potential" || channel.quantity == "energy.total"});
        }
    }
    entries_.push_back(std::move(entry));
}

double LiveValues::read(const Input& input, const Instant& now) {
    const auto& [model, state] = now.run.tickStart;
    if (input.quantity == nullptr) {
        const JointModel& joint = model->joints[input.index];
        JointGeometry geometry;
        measureJoint(joint, kinematicsAt(now, joint.bodyA).place,
                     kinematicsAt(now, joint.bodyB).place, state->joints[input.index].coordinate,
                     model->world.planar, geometry);
        return geometry.coordinate.value;
    }
    const BodyModel& body = model->bodies[input.index];
    const BodyState& before = state->bodies[input.index];
    const Kinematics motion = kinematicsAt(now, input.index);
    const auto& [rotation, center] = motion.place;
    const auto& [v, w] = motion.velocity;
    Quat orientation(rotation);
    orientation.coeffs() *= std::copysign(1.0, orientation.dot(before.orientation));
    BodySample sample{.pose = {center - rotation * body.center, orientation},
                      .centerOfMass = center,
                      .velocity = v,
                      .angularVelocity = w,
                      .angularMomentum =
                          rotation * (body.rotor.inertia() * (rotation.transpose() * w)),
                      .mass = body.mass};
    if (input.needsPotential) {
        sample.potential =
            fieldEnergy(model->laws, {input.index, body, before, motion, now.time, now.run});
    }
    return input.quantity->ofBody(sample, model->world);
}

double LiveValues::run(const Entry& entry, const Instant& now, Trace* found, const Trace* held) {
    std::array<double, mostFormulaChannels> inputs;
    std::ranges::transform(entry.inputs, inputs.begin(),
                           [&](const Input& input) { return read(input, now); });
    return entry.program->run(now.time, {inputs.data(), entry.inputs.size()}, found, held);
}

Spatial LiveValues::at(const Instant& now, const Instant& branch, Spatial plain) const {
    for (const Entry& entry : entries_) {
        double value = 0;
        if (entry.program->hasJumps()) {
            Trace side;
            const double there = run(entry, branch, &side);
            value = run(entry, now, nullptr, &side);
            // Just past a jump, the side that it has left may have no value, as with a root.
            value = std::isfinite(value) ? value : there;
        } else {
            value = run(entry, now);
        }
        if (!std::isfinite(value)) {
            throw DivergenceError(fmt::format("the formula of {} stopped being finite at {:g} s",
                                              entry.place, now.time));
        }
        slotOf(plain, entry.slot) = value;
    }
    return plain;
}

double LiveValues::timeToJump(const Instant& now, double within) const {
    double soonest = infinity;
    for (const Entry& entry : entries_) {
        if (!entry.program->hasJumps()) {
            continue;
        }
        const auto outcomesAfter = [&](double time) {
            Trace trace;
            run(entry, now.later(time), &trace);
            return trace.outcomes;
        };
        double before = entry.inputs.empty() ? jumpPrecision : nearestMovingJump;
        double after = within;
        const Trace::List present = outcomesAfter(before);
        if (after <= before || outcomesAfter(after) == present) {
            continue;
        }
        while (after - before > jumpPrecision) {
            const double middle = (before + after) / 2;
            (outcomesAfter(middle) == present ? before : after) = middle;
        }
        soonest = std::min(soonest, after);
    }
    return soonest;
}

double LiveValues::pace(const Instant& now) const {
    double fastest = 0;
    for (const Entry& entry : entries_) {
        if (entry.program->hasPhases()) {
            Trace first;
            Trace second;
            run(entry, now, &first);
            run(entry, now.later(probeStep), &second, &first);
            for (std::size_t i = 0; i < first.phases.size(); ++i) {
                // An angle from atan2 wraps round.
                const double change = std::abs(second.phases[i] - first.phases[i]);
                const double turn = change > pi ? std::remainder(change, 2 * pi) : change;
                fastest = std::fmax(fastest, std::abs(turn) / probeStep);
            }
        }
    }
    return fastest;
}

LiveValues::Gradient LiveValues::gradient(const Subject& body) const {
    Gradient slopes = Gradient::Zero();
    for (const Entry& entry : entries_) {
        const auto readsIt = [&](const Input& input) {
            return input.quantity == nullptr || input.index == body.index;
        };
        if (std::ranges::none_of(entry.inputs, readsIt)) {
            continue;
        }
        Trace side;
        const double value = run(entry, Instant::of(body, 0), &side);
        // If one probe in a generic direction changes nothing, the formula reads neither position
        // nor velocity, as with a brake on a top. Their six probes are then skipped.
        Subject moved = body;
        moved.now.place.position += probeStep * Vec3(1, std::sqrt(2), std::sqrt(3));
        moved.now.velocity.linear += probeStep * Vec3(std::sqrt(5), std::sqrt(7), std::sqrt(11));
        const bool onlyTurns = run(entry, Instant::of(moved, 0), nullptr, &side) == value;
        for (int k = 0; k < Gradient::ColsAtCompileTime; ++k) {
            if (onlyTurns && k % 6 < 3) {
                continue;
            }
            Subject probe = body;
            nudge(probe.now, k);
            const double slope =
                (run(entry, Instant::of(probe, 0), nullptr, &side) - value) / probeStep;
            slopes(static_cast<Eigen::Index>(entry.slot), k) = std::isfinite(slope) ? slope : 0;
        }
    }
    return slopes;
}

LiveLaw::LiveLaw(std::shared_ptr<const LiveValues> formulas, std::initializer_list<int> loaded,
                 std::optional<ForceKind> arrowKind)
    : ForceLaw(Account::Drive, arrowKind), values_(std::move(formulas)) {
    for (const int body : loaded) {
        if (body != worldBody) {
            bodies_.push_back(body);
        }
    }
    for (const int body : values_->bodies()) {
        if (std::ranges::count(loaded, body) == 0) {
            bodies_.push_back(body);
        }
    }
}

double LiveLaw::fastestRate(const Subject& body) const {
    return values_->pace(Instant::of(body, 0));
}

double LiveLaw::nextSwitch(const Subject& body) const {
    return body.time + values_->timeToJump(Instant::of(body, body.lead));
}

} // namespace polhode
