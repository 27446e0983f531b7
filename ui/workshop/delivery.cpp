#include "ui/workshop/delivery.h"

#include "physics/core/error.h"
#include "physics/geometry/bowl_surface.h"
#include "physics/run/battle/set_down.h"
#include "physics/scene/things.h"
#include "physics/scene/top/catalogue.h"
#include "physics/shapes/shapes.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/document/everyday.h"

namespace polhode::ui {
namespace {

constexpr int placesOnRing = 24;
/// In the stadium's radius, best first: half-way up, where players launch.
constexpr std::array stadiumRings{0.5, 0.75, 0.25, 0.0};
constexpr int ringsOnOpenGround = 40;
/// Between rims, so that a launch's scatter does not start two tops in each other (m).
constexpr double launchClearance = 0.01;

const Body* stadiumToLaunchIn(const Scene& scene) {
    const auto isBowl = [](const Body& body) { return std::holds_alternative<Bowl>(body.shape); };
    const Body* named = scene.match ? findById(scene.bodies, scene.match->stadium) : nullptr;
    if (named != nullptr && !boundsOf(named->shape).isEmpty()) {
        return named;
    }
    const auto first = std::ranges::find_if(scene.bodies, isBowl);
    return first == scene.bodies.end() ? nullptr : &*first;
}

/// Seen from above, from `place` to the nearest thing that moves.
double roomAround(const Scene& scene, const Vec3& place) {
    double room = infinity;
    for (const Top& top : scene.tops) {
        const double reach = radiusOf(top) + heightOf(top) * std::abs(std::sin(top.tilt));
        room = std::min(room, (top.position - place).head<2>().norm() - reach);
    }
    for (const Body& body : scene.bodies) {
        if (const Bounds bounds = boundsOf(body.shape, body.pose);
            body.rigidbody && !bounds.isEmpty()) {
            room = std::min(
                room, bounds.exteriorDistance(Vec3(place.x(), place.y(), bounds.center().z())));
        }
    }
    return room;
}

/// The place on a ring that has the most room, if that is enough. It starts from -x.
std::optional<Vec3> freePlaceOnRing(const Scene& scene, const Pose& center, double radius,
                                    double needed) {
    std::optional<Vec3> best;
    for (int i = 0; i < placesOnRing; ++i) {
        const double azimuth = 2 * pi * i / placesOnRing;
        const Vec3 exact = center.toWorld(-radius * Vec3(std::cos(azimuth), std::sin(azimuth), 0));
        const Vec3 place = (1000 * exact).array().round() / 1000 + 0.0; // whole millimetres
        if (const double room = roomAround(scene, place); room > needed) {
            best = place;
            needed = room;
        }
    }
    return best;
}

/// The radius of the circle that a stadium's top view holds, if it is round.
double launchRadiusOf(const Body& stadium) {
    const auto* bowl = std::get_if<Bowl>(&stadium.shape);
    return bowl != nullptr ? BowlSurface(*bowl).radius()
                           : boundsOf(stadium.shape, stadium.pose).sizes().head<2>().minCoeff() / 2;
}

/// The middle of a ring of launch places: on a bowl's surface, and at the top of any other stadium.
Pose ringCenterIn(const Body& stadium, double radius) {
    if (const auto* bowl = std::get_if<Bowl>(&stadium.shape)) {
        return stadium.pose * Pose{Vec3(0, 0, BowlSurface(*bowl).height(radius))};
    }
    const Bounds box = boundsOf(stadium.shape, stadium.pose);
    return {Vec3(box.center().x(), box.center().y(), box.max().z())};
}

Vec3 freePlaceFor(const Scene& scene, const Top& top) {
    const double needed = radiusOf(top) + launchClearance;
    if (const Body* stadium = stadiumToLaunchIn(scene)) {
        const double whole = launchRadiusOf(*stadium);
        for (const double share : stadiumRings) {
            const double radius = share * whole;
            const auto place =
                freePlaceOnRing(scene, ringCenterIn(*stadium, radius), radius, needed);
            if (place && radius + needed <= whole) {
                return *place;
            }
        }
        throw InputError("", Document::tr("The stadium has no room for this top.").toStdString());
    }
    for (int ring = 0; ring < ringsOnOpenGround; ++ring) {
        // The rings spread ever faster, to get clear of a body of any size.
        if (const auto place = freePlaceOnRing(scene, {}, needed * ring * (ring + 2), needed)) {
            return *place;
        }
    }
    throw InputError("", Document::tr("The scene has no room for this top.").toStdString());
}

bool looksAlike(const Scene& scene, Id id, const std::optional<Color>& color) {
    return color && colorOf(scene, id) == toQColor(*color);
}

} // namespace

void addBuiltTop(Document& document, const Top& built) {
    const Id id = document.freshId();
    document.edit(
        Document::tr("Add top"),
        [&](Scene& scene) {
            Top top = fit(Shelf::Tops, built,
                          {.id = id,
                           .name = uniqueName(scene, built.name),
                           .appearance = {.trail = true},
                           .spin = usualLaunchSpin,
                           .tilt = usualLaunchTilt});
            // Twins of one colour could not be told apart in the view or the charts.
            if (!top.appearance.color || std::ranges::any_of(scene.tops, [&](const Top& other) {
                    return looksAlike(scene, other.id, top.appearance.color);
                })) {
                top.appearance.color = freshColor(scene);
            }
            top.position = freePlaceFor(scene, top);
            top.position = setDown(scene, top);
            scene.tops.push_back(top);
        },
        throwRefusal);
    document.selection().set({id});
}

void refitTop(Document& document, Id id, const Top& built) {
    document.edit(
        Document::tr("Refit top"),
        [&](Scene& scene) {
            Top* top = findById(scene.tops, id);
            if (top == nullptr) {
                throw InputError("", Document::tr("That top has left the scene.").toStdString());
            }
            Top refitted = fit(Shelf::Tops, built, *top);
            refitted.name = built.name;
            if (looksAlike(scene, id, built.appearance.color)) {
                refitted.appearance.color = top->appearance.color;
            }
            *top = refitted;
        },
        throwRefusal);
}

} // namespace polhode::ui
