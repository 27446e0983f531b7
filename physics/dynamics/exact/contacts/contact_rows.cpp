#include "physics/dynamics/exact/contacts/contact_rows.h"

#include "physics/dynamics/model/arrival.h"

#include <algorithm>

namespace polhode {
namespace {

/// A radian round a rim costs as much accuracy as this much turning of the normal.
constexpr double rimTurnWeight = 0.4;

/// The step rules keep a gap's bias under a tenth of the bodies' speed. More than this share is a
/// jump from one feature to another, and pushing against that would add energy.
constexpr double maxCurvingShare = 0.2;

/// The warm start foretells the slip at a step's end, if friction changes it by under this share.
constexpr double foretoldSlipShare = 0.1;

double gapBias(double gap, Step step) {
    // All closed points get zero bias. Different biases on one face would contradict each other.
    return gap > closedGap ? gap / step.span() : 0;
}

/// How far a loaded point's geometry has turned in this step (rad). A rim that bears on one point
/// can carry it round far faster than the body turns, as a settling coin does.
double turnOf(const Contact& contact, const ContactPoint& start) {
    const auto later = contact.end().points();
    const int matched = contact.end().match(start);
    const auto end = matched >= 0 ? later.begin() + matched
                                  : std::ranges::find(later, start.feature, &ContactPoint::feature);
    if (end == later.end()) {
        return 0;
    }
    const double rolled = contact.touching().count() == 1 ? (end->spoke - start.spoke).norm() : 0;
    return std::max((end->normal - start.normal).norm(), rimTurnWeight * rolled);
}

/// Starts friction from the slip if it is slipping, and otherwise from its last impulse.
template <int First, int N>
void warmStartFriction(DryFriction<N>& friction, const ContactBlock& block, const Vec6& twist,
                       const Vec6& last, bool slipping) {
    if (!friction.acts()) {
        return;
    }
    const double load = block.load();
    if (slipping) {
        friction.oppose(twist.segment<N>(First), block.mobility().block<N, N>(First, First));
    }
    if (load <= friction.steadyLoad) {
        friction.impulse = load * friction.perLoad;
    } else {
        friction.perLoad.setZero();
        friction.impulse = (friction.axes.array() > 0).select(last.segment<N>(First), 0);
    }
}

/// The relative motion at a point, less what a normal row governs.
Spatial slipAt(const Vec3& point, const Vec3& normal, const Mover& a, const Mover& b) {
    const Vec3 relative = a.endVelocity.at(point - a.end.place.position) -
                          b.endVelocity.at(point - b.end.place.position);
    return {perpendicularPart(relative, normal), a.endVelocity.angular - b.endVelocity.angular};
}

// Friction must oppose the mean of the slips at the two geometries, both from the mid-step
// momentum. With the first alone, a fast top creeps.
double correctSlipBias(Contact& contact, const Vec6& twist, Step step) {
    ContactBlock& block = contact.block;
    Vec3 shift = Vec3::Zero();
    Vec3 turn = Vec3::Zero();
    const PointSet touching = contact.touching();
    for (int i = 0; i < contact.now().size(); ++i) {
        if (touching[i]) {
            const ContactPoint& start = contact.now()[i];
            const std::optional<ContactPoint> end = contact.end().follow(start);
            shift += end ? Vec3(end->position - start.position)
                         : contact.armOnA(contact.a->end.place.position);
            turn += end ? Vec3(end->normal - start.normal) : Vec3::Zero();
        }
    }
    const auto count = static_cast<double>(touching.count());
    const Vec3 normal = (block.normal() + turn / count).normalized();
    const Spatial slip = slipAt(block.point() + shift / count, normal, *contact.a, *contact.b);
    Vec6 atEnd = block.toBlock({slip.linear, perpendicularPart(slip.angular, normal)});
    atEnd[2] = slip.angular.dot(normal);
    const Vec6 bias = (atEnd - twist) / 2;
    contact.memory.slipChange = block.toWorld(bias / step.span());

    const double change =
        block.sliding.isSteady() ? 0 : (bias.head<2>() - block.sliding.bias.head<2>()).norm();
    block.sliding.bias = bias.head<3>();
    block.rolling.bias = bias.segment<2>(3);
    return change;
}

} // namespace

PointSet pointsToHold(const Contact& contact, Step step, double slack, bool locatingImpacts) {
    PointSet held;
    for (int i = 0; i < contact.now().size(); ++i) {
        const double gap = contact.now()[i].gap;
        const bool wouldMiss = gap + contact.startRate[i] * step.span() > closedGap;
        held[i] = !locatingImpacts || (gap <= slack && wouldMiss) ||
                  isHeld(gap, contact.startRate[i], contact.landingSpeed, step.length);
    }
    return held;
}

PointSet pointsStillClosed(const Contact& contact) {
    PointSet closed;
    for (int i = 0; i < contact.now().size(); ++i) {
        const ContactPoint& point = contact.now()[i];
        const bool needsRate = !contact.held[i] && point.gap <= closedGap;
        const double rate =
            needsRate ? contact.rateAt(point, contact.relativeMotion(contact.a->atKickStart,
                                                                     contact.b->atKickStart))
                      : 0;
        closed[i] = staysClosed(point.gap, rate, contact.landingSpeed, contact.held[i]);
    }
    return closed;
}

void prepareKick(Contact& contact, Half half, Step step, double tolerance) {
    ContactBlock& block = contact.block;
    const bool first = half == Half::First;
    const auto kick = static_cast<std::size_t>(half);
    for (NormalRow& row : block.rows()) {
        const PointMemory& point = contact.memory.points[row.point];
        row.impulse = point.force[kick] * step.length / 2;
        row.bias =
            first ? gapBias(contact.now()[row.point].gap, step) + point.curving * step.length : 0;
    }
    const Vec6 twist = block.twist(contact.a->atKickStart, contact.b->atKickStart);
    if (first) {
        contact.resting = contact.slipSpeed(twist) < std::max(stuckSpeed, noiseFactor * tolerance);
        const Vec6 bias = block.toBlock(contact.memory.slipChange) * step.length;
        block.sliding.bias = bias.head<3>();
        block.rolling.bias = bias.segment<2>(3);
    }
    contact.setFriction(twist);
    const Vec6 last = block.toBlock(contact.memory.friction[kick]) * (step.length / 2);
    warmStartFriction<0>(block.sliding, block, twist, last, !contact.resting);
    warmStartFriction<3>(block.rolling, block, twist, last, first || contact.rolled);
}

// The first kick opposes the slip at its start and the second the slip at its end: together they
// are the trapezoid rule. A foretold slip is right to second order, and so serves as well.
void aimFrictionAtEnd(ContactBlock& block) {
    DryFriction<3>& sliding = block.sliding;
    if (!sliding.isSteady()) {
        return;
    }
    // `steadyLoad` is the load that would halve the slip.
    const double load = block.load();
    const auto mostLoad = [&] { return 2 * foretoldSlipShare * sliding.steadyLoad; };
    if (load <= mostLoad()) {
        sliding.oppose(block.twist().head<3>(), block.mobility().topLeftCorner<3, 3>());
    }
    sliding.steadyLoad = load <= mostLoad() ? mostLoad() : -1;
    if (!sliding.isSteady()) {
        return;
    }
    const Vec3 last = std::exchange(sliding.impulse, load * sliding.perLoad);
    block.push(frictionWrenchOf(sliding.impulse - last, Vec2::Zero()));
}

double correctBiases(Contact& contact, Step step) {
    ContactBlock& block = contact.block;
    if (contact.isStill()) {
        return 0;
    }
    const Vec6 twist = block.twist();
    const double span = step.span();
    double largest = 0;
    double turn = 0;
    const double hardest = fastestLanding + maxCurvingShare * contact.startSpeed;
    for (NormalRow& row : block.rows()) {
        const ContactPoint& start = contact.now()[row.point];
        const std::optional<ContactPoint> end = contact.end().follow(start);
        const double rate = row.jacobian.dot(twist);
        const double curving =
            end && !contact.entangled
                ? std::max((end->gap - start.gap - rate * step.length) / span, -hardest)
                : 0;
        const double bias = gapBias(start.gap, step) + curving;
        if (row.impulse > 0 || rate + bias < 0) {
            largest = std::max(largest, std::abs(bias - row.bias));
            turn = std::max(turn, turnOf(contact, start));
        }
        row.bias = bias;
        contact.memory.points[row.point].curving = curving / span;
    }
    contact.memory.turnRate = turn / span;
    const bool steady = (block.sliding.isSteady() || !block.sliding.acts()) &&
                        (block.rolling.isSteady() || !block.rolling.acts());
    if (steady || block.load() <= 0) {
        contact.memory.slipChange = {};
        return largest;
    }
    return std::max(largest, correctSlipBias(contact, twist, step));
}

bool breakAway(Contact& contact, double tolerance) {
    const DryFriction<3>& sliding = contact.block.sliding;
    if (!contact.resting || sliding.isStuck()) {
        return false;
    }
    Vec6 twist = contact.block.twist();
    twist.head<3>() += sliding.bias;
    if (contact.slipSpeed(twist) < noiseFactor * tolerance) {
        return false;
    }
    const Vec3 axes = sliding.axes;
    contact.resting = false;
    contact.setFriction(twist);
    return sliding.axes != axes || contact.block.rolling.acts();
}

// In a step that was cut short, correcting the last step's error looks like a large force, which
// would spoil the warm start. So the new forces are blended in with the weight step / uncutStep.
void storeWarmStart(Contact& contact, const WarmStartUpdate& update, const Spatial& friction) {
    if (update.step.isSliver()) {
        return;
    }
    const bool isShared = update.restingShare && contact.resting && contact.isStill();
    const auto kick = static_cast<std::size_t>(update.half);
    const double weight =
        (isShared ? *update.restingShare : 1) * update.step.length / update.uncutStep;
    const double perImpulse = 2 * weight / update.step.length;
    ContactMemory& memory = contact.memory;
    const auto points = std::span(memory.points).first(memory.count);
    for (PointMemory& point : points) {
        point.force[kick] *= 1 - weight;
    }
    for (const NormalRow& row : contact.block.rows()) {
        points[row.point].force[kick] += row.impulse * perImpulse;
    }
    memory.friction[kick] = (1 - weight) * memory.friction[kick];
    memory.friction[kick] += perImpulse * friction;
    memory.solved = true;
    if (isShared) {
        for (PointMemory& point : points) {
            point.force[1 - kick] = point.force[kick];
        }
        memory.friction[1 - kick] = memory.friction[kick];
    }
}

void readForces(Contact& contact, Step step) {
    const ContactBlock& block = contact.block;
    const double load = block.load();
    const bool isStuck = load > 0 && block.sliding.acts() && block.sliding.isStuck();
    contact.slip = isStuck ? 0 : block.twist().head<2>().norm();
    if (step.isSliver()) {
        return;
    }
    Vec3 impulse = Vec3::Zero();
    Vec3 moment = Vec3::Zero();
    for (const NormalRow& row : block.rows()) {
        const ContactPoint& point = contact.now()[row.point];
        impulse += row.impulse * point.normal;
        moment += row.impulse * contact.armOnA(point.position);
    }
    contact.memory.normalForce = 2 / step.length * impulse;
    contact.memory.centerOfPressure = (load > 0 ? 1 / load : 0) * moment;
}

} // namespace polhode
