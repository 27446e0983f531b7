#include "physics/run/watch/light_gates.h"

#include "physics/run/watch/changes.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/instrument/readings.h"

#include <algorithm>

namespace polhode {

namespace {

/// A gate's light at one instant: a rectangle in the x-z plane of `pose`, centred on its origin.
struct LightSheet {
    Pose pose;
    Vec3 half;
};

LightSheet lightSheetOf(const Frame& frame, const Instrument& gate) {
    const Pose axes = axesOf(frame, gate);
    const Vec2 half = halfSheetOf(frame, gate);
    return {{axes.toWorld({half.x(), 0, 0}), axes.orientation}, {half.x(), 0, half.y()}};
}

signed char sideOfSpan(double low, double high, double half) {
    return static_cast<signed char>(low > half ? 1 : high < -half ? -1 : 0);
}

} // namespace

/// The gates of a scene, and the bodies that can pass them.
struct LightGates::Watched {
    struct MovingBody {
        Id id;
        std::size_t index;             ///< among the frame's rigid or soft bodies
        std::optional<RigidForm> form; ///< absent for a soft body
        double radius = 0;             ///< about its origin
    };

    explicit Watched(std::shared_ptr<const Scene> watched)
        : scene(std::move(watched)), gates(lightGatesOf(*scene)) {
        if (gates.empty()) {
            return;
        }
        for (std::size_t index = 0; const RigidThing& thing : rigidThingsOf(*scene)) {
            if (const Bounds bounds = thing.drawn.bounds(); thing.hasMotion && !bounds.isEmpty()) {
                bodies.push_back(
                    {thing.id, index, thing.drawn,
                     bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).norm()});
            }
            ++index;
        }
        for (std::size_t index = 0; const SoftBody& body : scene->softBodies) {
            bodies.push_back({body.id, index++});
        }
    }

    static bool sees(const Instrument& gate, Id body) {
        return gate.c.body == Id::World ? body != gate.a.body && body != gate.b.body
                                        : body == gate.c.body;
    }

    static Sides sidesOf(const MovingBody& body, const LightSheet& sheet, const Frame& frame) {
        Sides sides{};
        if (!body.form) {
            const SoftSample& soft = frame.softBodies[body.index];
            Bounds nodes;
            for (int node = 0; node < std::ssize(soft.offsets); ++node) {
                nodes.extend(sheet.pose.toLocal(soft.node(node)));
            }
            for (int axis = 0; axis < 3; ++axis) {
                sides[axis] = sideOfSpan(nodes.min()[axis], nodes.max()[axis], sheet.half[axis]);
            }
            return sides;
        }
        const Pose& pose = frame.bodies[body.index].pose;
        const Vec3 origin = sheet.pose.toLocal(pose.position);
        for (int axis = 0; axis < 3; ++axis) {
            const double half = sheet.half[axis];
            sides[axis] = sideOfSpan(origin[axis] - body.radius, origin[axis] + body.radius, half);
            if (sides[axis] == 0) {
                const Vec3 way =
                    pose.orientation.conjugate() * (sheet.pose.orientation * Vec3::Unit(axis));
                sides[axis] = sideOfSpan(origin[axis] - body.form->reach(-way),
                                         origin[axis] + body.form->reach(way), half);
            }
        }
        return sides;
    }

    /// Whether a body can have been in the light on its way between these.
    static bool mayCross(const Sides& from, const Sides& to) {
        return from != to && std::ranges::equal(from, to, [](int a, int b) { return a * b <= 0; });
    }

    std::shared_ptr<const Scene> scene; ///< which the forms point into
    std::vector<Instrument> gates;
    std::vector<MovingBody> bodies;
};

std::vector<Instrument> lightGatesOf(const Scene& scene) {
    std::vector<Instrument> gates;
    std::ranges::copy_if(scene.instruments, std::back_inserter(gates),
                         [](const Instrument& each) { return each.is(InstrumentType::LightGate); });
    return gates;
}

void GateLog::follow(std::span<const Instrument> gates) {
    const std::vector<GateSample> before = std::exchange(samples_, {});
    for (const Instrument& gate : gates) {
        const GateSample* old = findById(before, gate.id);
        samples_.push_back(old != nullptr ? *old : GateSample{gate.id});
    }
}

void GateLog::record(const Passage& passage) {
    GateSample& gate = samples_[passage.gate];
    const std::pair key(gate.id, passage.body);
    if (passage.enters) {
        const double interval = passage.time - gate.time;
        gate.period = interval + std::exchange(gate.interval, interval);
        gate.time = entries_[key] = passage.time;
        gate.speed = passage.speed;
        ++gate.count;
        ++gate.blockers;
        return;
    }
    --gate.blockers;
    // A body that started in the light was never timed.
    if (const auto entry = entries_.extract(key)) {
        gate.duration = passage.time - entry.mapped();
    }
}

void LightGates::follow(const Frame& now, GateLog& log) {
    if (!watched_ || watched_->scene != now.scene) {
        watched_ = std::make_shared<const Watched>(now.scene);
    }
    log.follow(watched_->gates);
    sides_.clear();
    for (std::size_t index = 0; const Instrument& gate : watched_->gates) {
        const LightSheet sheet = lightSheetOf(now, gate);
        int blockers = 0;
        for (const Watched::MovingBody& body : watched_->bodies) {
            const Sides& sides = sides_.emplace_back(Watched::sidesOf(body, sheet, now));
            blockers += sides == Sides{} && Watched::sees(gate, body.id) ? 1 : 0;
        }
        log.setBlockers(index++, blockers);
    }
}

std::vector<Passage> LightGates::passagesUntil(const Frame& end, double span,
                                               const FrameAfter& frameAfter) {
    std::vector<Passage> passages;
    auto known = sides_.begin();
    for (std::size_t index = 0; index < watched_->gates.size(); ++index) {
        const Instrument& gate = watched_->gates[index];
        const LightSheet sheet = lightSheetOf(end, gate);
        for (const Watched::MovingBody& body : watched_->bodies) {
            const Sides last = Watched::sidesOf(body, sheet, end);
            const Sides first = std::exchange(*known++, last);
            if (!Watched::mayCross(first, last) || !Watched::sees(gate, body.id)) {
                continue;
            }
            const auto read = [&](double after) {
                const Frame frame = frameAfter(after);
                return Watched::sidesOf(body, lightSheetOf(frame, gate), frame);
            };
            const auto note = [&](double after, const Sides& from, const Sides& to) {
                if (from == Sides{} || to == Sides{}) {
                    const Frame frame = frameAfter(after);
                    passages.push_back({after, frame.time, index, body.id, to == Sides{},
                                        wholeOf(frame, body.id)->velocity.norm()});
                }
                return false;
            };
            forEachChange(0, first, span, last, read, note);
        }
    }
    std::ranges::stable_sort(passages, {}, &Passage::after);
    return passages;
}

} // namespace polhode
