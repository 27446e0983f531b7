#include "ui/view/overlays/overlays.h"

#include "physics/dynamics/model/rotor.h"
#include "physics/scene/instrument/readings.h"
#include "physics/scene/rigid_thing.h"
#include "physics/shapes/shapes.h"
#include "ui/drawing/markers.h"
#include "ui/view/overlays/vector_arrows.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr std::size_t mostUnselectedSubjects = 4;
constexpr std::size_t mostSelectedSubjects = 12;

constexpr int polhodeSegments = 96;
/// In the body's radii, so that the path lies clear of its surface.
constexpr double polhodeLift = 1.15;

/// A soft body is taken as a point, with no forces or spin to show.
BodySample pointOf(const SoftSample& soft) {
    return {.id = soft.id, .centerOfMass = soft.centerOfMass, .velocity = soft.velocity};
}

std::vector<BodySample> subjectsOf(const Frame& frame, std::span<const Id> selection) {
    std::vector<BodySample> subjects;
    for (const Id id : selection.first(std::min(selection.size(), mostSelectedSubjects))) {
        if (const BodySample* body = findById(frame.bodies, id);
            body != nullptr && body->mass > 0) {
            subjects.push_back(*body);
        } else if (const SoftSample* soft = findById(frame.softBodies, id)) {
            subjects.push_back(pointOf(*soft));
        }
    }
    if (subjects.empty()) {
        for (const BodySample& body : frame.bodies) {
            if (body.motion == Motion::Dynamic && subjects.size() < mostUnselectedSubjects) {
                subjects.push_back(body);
            }
        }
        for (const SoftSample& soft : frame.softBodies) {
            if (subjects.size() < mostUnselectedSubjects) {
                subjects.push_back(pointOf(soft));
            }
        }
    }
    return subjects;
}

/// Those of the selected grid, or else of the first, or else the world's.
Quat componentAxes(const Frame& frame, std::span<const Id> selection) {
    const Instrument* chosen = nullptr;
    for (const Instrument& each : frame.scene->instruments) {
        if (each.is(InstrumentType::Grid) &&
            (chosen == nullptr || std::ranges::count(selection, each.id) > 0)) {
            chosen = &each;
        }
    }
    return chosen != nullptr ? axesOf(frame, *chosen).orientation : Quat::Identity();
}

Stroke dotMarker(const Vec3& center, const QColor& color, const Camera& camera) {
    return {.points = ringLine(center, 2, camera), .color = color, .width = 5, .onTop = true};
}

/// The spin axis's path on the body, if no torque were to act from now on.
void addPolhode(Sketch& sketch, const BodySample& body, const Frame& frame, const Camera& camera) {
    if (body.angularMomentum.isZero(0) || frame.scene->world.planar) {
        return;
    }
    const MassProperties mass = massPropertiesOf(*frame.scene, body.id);
    const double radius =
        polhodeLift * findRigidThing(*frame.scene, body.id)->drawn.bounds().sizes().maxCoeff() / 2;
    const Quat& turn = body.pose.orientation;
    Stroke path{.color = momentumRgb, .width = 3, .onTop = true};
    for (const Vec3& spin :
         Rotor(mass.inertia).polhode(turn.conjugate() * body.angularMomentum, polhodeSegments)) {
        path.points.emplace_back(body.centerOfMass + radius * (turn * spin.normalized()));
    }
    const Vec3 tip = body.centerOfMass + radius * body.angularVelocity.normalized();
    if (path.points.size() > 1) {
        sketch.strokes.push_back(std::move(path));
    }
    sketch.strokes.push_back(
        {.points = {body.centerOfMass, tip}, .color = momentumRgb, .onTop = true});
    sketch.strokes.push_back(dotMarker(tip, momentumRgb, camera));
}

void addCenterOfMass(Sketch& sketch, const BodySample& body, const QColor& color,
                     const Camera& camera) {
    const double reach = 8 * camera.pixelSizeAt(body.centerOfMass);
    sketch.strokes.push_back({.points = ringLine(body.centerOfMass, 5, camera),
                              .color = color,
                              .width = 1.5,
                              .onTop = true});
    for (const Vec3& way : {camera.right(), camera.up()}) {
        sketch.strokes.push_back(
            {.points = {body.centerOfMass - reach * way, body.centerOfMass + reach * way},
             .color = color,
             .width = 1.5,
             .onTop = true});
    }
}

void addContactPoints(Sketch& sketch, const Frame& frame, const Camera& camera) {
    for (const ForceSample& force : frame.forces) {
        if (force.kind == ForceKind::Normal) {
            sketch.strokes.push_back(dotMarker(force.point, contactRgb, camera));
        }
    }
}

} // namespace

Sketch physicsSketch(const Overlays& overlays, const Frame& frame, std::span<const Id> selection,
                     const Camera& camera, const ViewTheme& theme, const DisplayUnits& units) {
    const std::vector<BodySample> subjects = subjectsOf(frame, selection);
    Sketch sketch;
    VectorArrows arrows(sketch, frame, camera, scalesFor(subjects, frame, camera), units);
    if (overlays.components) {
        arrows.axes = componentAxes(frame, selection);
    }
    for (const BodySample& body : subjects) {
        // Labels for several bodies would hide them, so only the chosen ones or the first have any.
        arrows.labelled = body.id == subjects.front().id ||
                          std::ranges::find(selection, body.id) != selection.end();
        if (overlays.forces) {
            arrows.forces(body);
        }
        if (overlays.netForce) {
            arrows.netForce(body);
        }
        if (overlays.acceleration) {
            arrows.acceleration(body);
        }
        if (overlays.velocity) {
            arrows.velocity(body);
        }
        if (overlays.angularMomentum) {
            arrows.angularMomentum(body);
        }
        if (overlays.polhode) {
            addPolhode(sketch, body, frame, camera);
        }
        if (overlays.centerOfMass) {
            addCenterOfMass(sketch, body, theme.text, camera);
        }
    }
    if (overlays.contacts) {
        addContactPoints(sketch, frame, camera);
    }
    return sketch;
}

} // namespace polhode::ui
