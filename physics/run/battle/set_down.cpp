#include "physics/run/battle/set_down.h"

#include "physics/dynamics/step/compile.h"
#include "physics/geometry/bowl_surface.h"
#include "physics/geometry/contact/collide.h"
#include "physics/geometry/ray.h"
#include "physics/scene/top/top_outline.h"
#include "physics/scene/validate.h"
#include "physics/shapes/shapes.h"

#include <algorithm>
#include <array>
#include <utility>

namespace polhode {
namespace {

/// A thousandth of the overlap that the dynamics allows (m).
constexpr double setDownTolerance = 1e-9;
/// A ray must start outside a solid to meet it; any distance above rounding serves (m).
constexpr double rayStartClearance = 0.01;
/// A surface whose normal rises less than this is a wall, which carries nothing.
constexpr double leastCarryingRise = 0.05;
/// Of the top's height: the longest step past an edge, too short to go through it unnoticed.
constexpr double loweringStrideShare = 0.125;
/// Enough to slide metres down a wall. In the open it takes a handful.
constexpr int mostLoweringSteps = 2000;
/// Of the top's height: over a smaller gap than this, a top was meant to stand.
constexpr double standingGapShare = 0.1;

bool isScenery(const Body& body) {
    return body.collides && !body.isDynamic();
}

/// How far a point must rise to come out on top of a body; 0 if the body is below it, or is a roof
/// more than `headroom` above it.
double burialIn(const Body& body, const Vec3& point, double headroom) {
    const Shape& shape = body.physicalShape();
    if (std::holds_alternative<Plane>(shape)) {
        return 0; // contact measures any depth in a plane
    }
    const double sky = boundsOf(shape, body.pose).max().z() + rayStartClearance;
    const auto lid = castRay({{point.x(), point.y(), sky}}, shape, body.pose);
    if (!lid || sky - lid->distance <= point.z() + setDownTolerance) {
        return 0;
    }
    const auto roof = castRay({point, Vec3::UnitZ()}, shape, body.pose);
    return roof && roof->distance > headroom ? 0 : sky - lid->distance - point.z();
}

/// A top on an upright line through the scenery.
class Lowering {
public:
    Lowering(const Scene& scene, const Top& top)
        : pose_(launchPose(top)), height_(heightOf(top)),
          bounds_(boundsOf(outlineOf(top).whole(), pose_)) {
        auto alone = std::make_shared<Scene>();
        std::ranges::copy_if(scene.bodies, std::back_inserter(alone->bodies), isScenery);
        alone->tops = {top};
        model_ = compile(std::move(alone));
    }

    /// How far the top must rise to touch; absent with nothing below.
    std::optional<double> lift() const {
        double lift = 0;
        for (int i = 0; i < mostLoweringSteps; ++i) {
            // Contact finds no points deep inside a solid, so a ray first lifts a buried top out.
            const double burial = burialAt(lift);
            const std::optional<double> step = burial > 0 ? burial : stepFrom(lift);
            if (!step) {
                return {};
            }
            if (std::abs(*step) <= setDownTolerance) {
                break;
            }
            lift += *step;
        }
        return lift;
    }

private:
    double burialAt(double lift) const {
        double burial = 0;
        for (const double along : {0.0, height_ / 2}) {
            const Vec3 point = pose_.toWorld({0, 0, along});
            for (const Body& body : model_.scene->bodies) {
                burial = std::max(burial, burialIn(body, point + lift * Vec3::UnitZ(),
                                                   bounds_.max().z() - point.z()));
            }
        }
        return burial;
    }

    bool isBelow(const Collider& collider, const Transform& body, double lift) const {
        const Transform place = frameOf(collider, body);
        if (std::holds_alternative<Plane>(collider.geometry)) {
            return place.rotation(2, 2) > leastCarryingRise;
        }
        Bounds column = bounds_;
        column.min().z() = -infinity;
        column.max().z() += lift;
        return column.intersects(place.enclose(collider.bounds));
    }

    /// Newton's step on the gap that closes first, or as far down as is known to be clear.
    std::optional<double> stepFrom(double lift) const {
        const BodyModel& top = model_.bodies.back();
        Transform place = Transform::of(pose_ * Pose{top.center});
        place.position.z() += lift;
        std::optional<double> step;
        for (std::size_t i = 0; i < model_.scene->bodies.size(); ++i) {
            const BodyModel& body = model_.bodies[i];
            const Transform frame = Transform::of(model_.scene->bodies[i].pose * Pose{body.center});
            for (const Piece& piece : body.pieces) {
                if (isBelow(piece.collider, frame, lift)) {
                    step = std::max(step.value_or(-infinity), stepTo(piece.collider, frame, place));
                }
            }
        }
        return step;
    }

    double stepTo(const Collider& support, const Transform& frame, const Transform& place) const {
        const double stride = loweringStrideShare * height_;
        double step = -infinity;
        for (const Piece& part : model_.bodies.back().pieces) {
            Manifold manifold;
            collide(part.collider, place, support, frame, stride, manifold);
            const double clear = std::isfinite(manifold.clearance) ? manifold.clearance : 0;
            step = std::max(step, -std::max(stride, clear));
            for (const ContactPoint& point : manifold.points()) {
                if (point.normal.z() > leastCarryingRise) {
                    step = std::max(step, -point.gap / point.normal.z());
                }
            }
        }
        return step;
    }

    Pose pose_;
    double height_;
    Bounds bounds_;
    Model model_;
};

/// The top's position, moved in or out so that it does not straddle a stadium's side. The wall has
/// no thickness, so contact cannot tell which way that is.
Vec3 clearOfWall(const Top& top, const Bowl& bowl, const Pose& place) {
    const BowlSurface surface(bowl);
    const Quat turn = place.orientation.conjugate() * launchPose(top).orientation;
    const double lean = leanOf(turn * Vec3::UnitZ());
    const double reach = reachAlong(outlineOf(top).whole(),
                                    turn.conjugate() * Vec3(math::cos(lean), math::sin(lean), 0));
    Vec3 local = place.toLocal(top.position);
    const double r = local.head<2>().norm();
    const double beyond = r - surface.radius();
    if (std::abs(beyond) >= reach || reach >= surface.radius() ||
        local.z() >= surface.rimHeight() + bowl.wall || local.z() < -heightOf(top)) {
        return top.position;
    }
    const double azimuth = math::atan2(local.y(), local.x());
    const double spread = math::asin(reach / surface.radius());
    if (beyond < 0 && std::ranges::none_of(
                          std::array{-spread, 0.0, spread},
                          [&](double side) { return hasWallAt(bowl, azimuth + side); })) {
        return top.position;
    }
    local.head<2>() *= (surface.radius() + std::copysign(reach, beyond)) / r;
    return place.toWorld(local);
}

Top clearOfWalls(const Scene& scene, Top top) {
    for (const Body& body : scene.bodies) {
        const auto* bowl = std::get_if<Bowl>(&body.physicalShape());
        if (bowl != nullptr && isScenery(body)) {
            top.position = clearOfWall(top, *bowl, body.pose);
        }
    }
    return top;
}

bool hasSameScenery(const Scene& a, const Scene& b) {
    const auto placed = [](const Scene& scene) {
        std::vector<std::pair<Shape, Pose>> solids;
        for (const Body& body : scene.bodies) {
            if (isScenery(body)) {
                solids.emplace_back(body.physicalShape(), body.pose);
            }
        }
        return solids;
    };
    return placed(a) == placed(b);
}

/// Whether two tops would fill the same space if they stood at the same place.
bool hasSameStance(const Top& a, const Top& b) {
    const auto sizes = [](const Top& top) {
        return std::tuple(top.driver.tip, tipRadius(top.driver), top.driver.part.radius,
                          top.driver.part.height, top.disc.part.radius, top.disc.part.height,
                          top.layer.part.radius, top.layer.part.height, top.disc.part.shape,
                          top.layer.part.shape);
    };
    return sizes(a) == sizes(b) &&
           launchPose(a).orientation.coeffs() == launchPose(b).orientation.coeffs();
}

bool standsOver(const Top& top, const Vec3& rest) {
    return top.position.z() - rest.z() <= standingGapShare * heightOf(top);
}

/// Whether an edited top belongs at `rest`, its place on the scenery.
bool belongsDown(const Scene& before, const Top& old, const Top& top, const Vec3& rest) {
    const Vec3 shift = top.position - old.position;
    if (shift.z() == 0 || !hasSameStance(old, top)) {
        return standsOver(top, rest) || standsOver(old, setDown(before, old));
    }
    // A height that was asked for by itself is kept, however small.
    return shift.head<2>().isZero(0) ? top.position.z() < rest.z() : standsOver(top, rest);
}

} // namespace

Vec3 setDown(const Scene& scene, const Top& top) {
    return top.position + Lowering(scene, top).lift().value_or(0) * Vec3::UnitZ();
}

void keepTopsDown(const Scene& before, Scene& after) {
    const bool sameScenery = after.tops.empty() || hasSameScenery(before, after);
    bool validated = false;
    for (Top& top : after.tops) {
        const Top* old = findById(before.tops, top.id);
        if (old != nullptr && sameScenery && old->position == top.position &&
            hasSameStance(*old, top)) {
            continue;
        }
        if (!std::exchange(validated, true)) {
            validate(after);
        }
        const Vec3 rest = setDown(after, top);
        const bool stands =
            old != nullptr ? belongsDown(before, *old, top, rest) : standsOver(top, rest);
        if (stands) {
            top.position = rest;
        }
        top = clearOfWalls(after, top);
        if (stands || top.position.head<2>() != rest.head<2>()) {
            const Vec3 beside = setDown(after, top);
            top.position.z() = stands ? beside.z() : std::max(beside.z(), top.position.z());
        }
    }
}

} // namespace polhode
