#include "ui/things/joints/gear_trains.h"

#include <algorithm>
#include <set>

namespace polhode::ui {
namespace {

constexpr double teethOfSmallestWheel = 12;
constexpr double teethOfPinion = 24;
/// More than this could not be told apart on the screen.
constexpr double mostTeethOnWheel = 200;
/// Two wheels on one axle are one if their radii differ by less than this factor, since their teeth
/// would overlap.
constexpr double sameWheelFactor = 1.25;
/// A shorter vector is rounding error, and has no direction.
constexpr double leastSpoke = 1e-9;
/// Axles within about 6 degrees of each other can carry a belt.
constexpr double parallelAxleSine = 0.1;

Vec3 directionAcross(const JointSample& axle, const Vec3& way) {
    return way.norm() > leastSpoke ? way.normalized() : axle.axis.unitOrthogonal();
}

} // namespace

Gearing::Gearing(const Frame& frame, const Joint& gear)
    : a(findById(frame.joints, gear.a)), b(findById(frame.joints, gear.b)),
      ratio(std::get<Gear>(gear.type).ratio) {
    const bool aTurns = findById(frame.scene->joints, gear.a)->is<Hinge>();
    const bool bTurns = findById(frame.scene->joints, gear.b)->is<Hinge>();
    if (aTurns != bTurns) {
        form = Form::Rack;
        if (bTurns) {
            std::swap(a, b);
            ratio = 1 / ratio;
        }
    } else if (aTurns && !perpendicularPart(b->anchorA - a->anchorA, a->axis).isZero(leastSpoke)) {
        const bool turnAlike =
            a->axis.cross(b->axis).isZero(parallelAxleSine) && ratio * a->axis.dot(b->axis) > 0;
        form = turnAlike ? Form::Belt : Form::Wheels;
    }
}

Vec3 spokeOf(const JointSample& axle, const Vec3& point) {
    return directionAcross(axle, perpendicularPart(point - axle.anchorA, axle.axis));
}

Vec3 spokeToRack(const Gearing& rack) {
    return directionAcross(*rack.a,
                           std::copysign(1.0, rack.ratio) * rack.b->axis.cross(rack.a->axis));
}

double ToothedWheel::teethPast(const Vec3& spoke) const {
    return teeth * std::atan2(spoke.cross(crest).dot(axle->axis), spoke.dot(crest)) / (2 * pi);
}

GearTrains::GearTrains(const Frame& frame) {
    for (std::size_t i = 0; i < frame.joints.size(); ++i) {
        const Joint& joint = frame.scene->joints[i];
        if (!joint.is<Gear>() || frame.joints[i].isBroken) {
            continue;
        }
        const auto [a, b, ratio, form] = Gearing(frame, joint);
        if (form == Gearing::Form::Rack) {
            byGear_[joint.id] = {wheelOn(*a, std::abs(ratio), teethOfPinion)};
        } else if (form == Gearing::Form::Wheels) {
            const double radiusB = (b->anchorA - a->anchorA).norm() / (1 + std::abs(ratio));
            const std::size_t first = wheelOn(*a, std::abs(ratio) * radiusB, teethOfSmallestWheel);
            const std::size_t second = wheelOn(*b, radiusB, teethOfSmallestWheel);
            nodes_[first].contacts.push_back({second, ratio});
            nodes_[second].contacts.push_back({first, 1 / ratio});
            byGear_[joint.id] = {first, second};
        }
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (nodes_[i].wheel.teeth == 0) {
            cutTrainOf(i);
        }
    }
}

std::size_t GearTrains::wheelOn(const JointSample& axle, double radius, double fewestTeeth) {
    const auto [first, last] = byAxle_.equal_range(axle.id);
    auto same = std::find_if(first, last, [&](const auto& entry) {
        const double known = nodes_[entry.second].wheel.radius;
        return std::max(known, radius) < sameWheelFactor * std::min(known, radius);
    });
    if (same == last) {
        same = byAxle_.emplace(axle.id, nodes_.size());
        nodes_.push_back({{&axle, radius}});
    }
    Node& node = nodes_[same->second];
    node.widestPitch = std::min(node.widestPitch, 2 * pi * node.wheel.radius / fewestTeeth);
    return same->second;
}

void GearTrains::cutTrainOf(std::size_t first) {
    // Breadth first, each wheel with the one that it was reached from.
    std::vector<std::pair<std::size_t, Contact>> train{{first, {first, 1}}};
    std::set<std::size_t> reached{first};
    double pitch = infinity;
    for (std::size_t i = 0; i < train.size(); ++i) {
        const std::size_t index = train[i].second.wheel;
        pitch = std::min(pitch, nodes_[index].widestPitch);
        for (const Contact& contact : nodes_[index].contacts) {
            if (reached.insert(contact.wheel).second) {
                train.emplace_back(index, contact);
            }
        }
    }
    for (const auto& [from, contact] : train) {
        ToothedWheel& wheel = nodes_[contact.wheel].wheel;
        const JointSample& axle = *wheel.axle;
        wheel.pitch = pitch;
        wheel.teeth = static_cast<int>(
            std::fmin(std::round(2 * pi * wheel.radius / pitch), mostTeethOnWheel));
        if (contact.wheel == first) {
            // Counted from a neighbour, the teeth are carried round with whatever holds the axles.
            const std::vector<Contact>& contacts = nodes_[first].contacts;
            const Vec3 start = spokeOf(
                axle, contacts.empty() ? axle.anchorA
                                       : nodes_[contacts.front().wheel].wheel.axle->anchorA);
            wheel.crest = turnAbout(axle.axis, axle.coordinate) * start;
            continue;
        }
        // A gap, which is half a tooth from a crest, meets each of the driver's teeth.
        const ToothedWheel& driver = nodes_[from].wheel;
        const double passed = std::copysign(1.0, contact.ratio) *
                                  driver.teethPast(spokeOf(*driver.axle, axle.anchorA)) +
                              0.5;
        wheel.crest = turnAbout(axle.axis, 2 * pi * passed / wheel.teeth) *
                      spokeOf(axle, driver.axle->anchorA);
    }
}

std::vector<ToothedWheel> GearTrains::wheelsOf(Id gear) const {
    std::vector<ToothedWheel> wheels;
    if (const auto found = byGear_.find(gear); found != byGear_.end()) {
        for (const std::size_t index : found->second) {
            wheels.push_back(nodes_[index].wheel);
        }
    }
    return wheels;
}

} // namespace polhode::ui
