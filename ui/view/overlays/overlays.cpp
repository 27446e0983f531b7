#include "ui/view/overlays/overlays.h"

#include "physics/dynamics/model/rotor.h"
#include "physics/scene/instrument/readings.h"
#include "physics/scene/lesson.h"
#include "physics/scene/rigid_thing.h"
#include "physics/shapes/shapes.h"
#include "ui/document/everyday.h"
#include "ui/kit/shown_text.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <array>

namespace polhode::ui {
namespace {

constexpr std::size_t mostUnselectedSubjects = 4;
constexpr std::size_t mostSelectedSubjects = 12;

/// The greatest weight is this long on the screen, and every other force is to that scale.
constexpr double unitArrowPixels = 72;
constexpr double momentumArrowPixels = 115;
constexpr double longestOverlayPixels = 190;
constexpr double shortestOverlayPixels = 2;

/// Free fall is this long, and so its arrow does not hide under that of the weight.
constexpr double freeFallArrowPixels = 50;
constexpr double componentOpacity = 0.6;
/// The speed of a fall through this many pixels is one unit arrow.
constexpr double referenceFallPixels = 60;

constexpr int polhodeSegments = 96;
constexpr double polhodeLift = 1.15;

// Okabe and Ito's colours, which colour-blind eyes tell apart, darkened to carry white text.
constexpr QRgb weightRgb = 0x6b6f7a;
constexpr QRgb velocityRgb = 0x008a63;
constexpr QRgb momentumRgb = 0xb2548a;
constexpr QRgb contactRgb = 0xd55e00;
constexpr QRgb accelerationRgb = 0x7b3fb8;
constexpr QRgb netForceRgb = 0xc2183c;

struct ForceStyle {
    const char* name;
    QRgb color;
};

/// In the order of `ForceKind`.
constexpr std::array<ForceStyle, 15> forceStyles{{
    {QT_TRANSLATE_NOOP("Overlays", "normal"), 0x0072b2},
    {QT_TRANSLATE_NOOP("Overlays", "friction"), contactRgb},
    {QT_TRANSLATE_NOOP("Overlays", "reaction"), 0xa87400},
    {QT_TRANSLATE_NOOP("Overlays", "drag"), 0x2f8fc4},
    {QT_TRANSLATE_NOOP("Overlays", "damping"), 0x2f8fc4},
    {QT_TRANSLATE_NOOP("Overlays", "force"), 0xc0392b},
    {QT_TRANSLATE_NOOP("Overlays", "hand"), 0x7a4fb5},
    {QT_TRANSLATE_NOOP("Overlays", "tension"), 0xa87400},
    {QT_TRANSLATE_NOOP("Overlays", "compression"), 0xa87400},
    {QT_TRANSLATE_NOOP("Overlays", "spring"), 0xa87400},
    {QT_TRANSLATE_NOOP("Overlays", "attraction"), 0x7a4fb5},
    {QT_TRANSLATE_NOOP("Overlays", "electric"), 0xc2185b},
    {QT_TRANSLATE_NOOP("Overlays", "magnetic"), 0x00897b},
    {QT_TRANSLATE_NOOP("Overlays", "lift"), 0x5c6bc0},
    {QT_TRANSLATE_NOOP("Overlays", "buoyancy"), 0x0097a7},
}};

QString captionOf(const QString& name, double si, const Unit& unit) {
    const double value = unit.fromSi(si);
    const int digits = std::abs(value) >= 1000 && std::abs(value) < 1e6 ? 6 : 3;
    return QStringLiteral("%1 %2 %3")
        .arg(name, QLocale().toString(digits > 3 ? std::round(value) : value, 'g', digits),
             unitText(unit));
}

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

/// The length in the world (m) of an arrow for one SI unit. All the arrows of a kind share it.
struct ArrowScales {
    double force = 0;
    double velocity = infinity;
    double angularMomentum = 0;
    double acceleration = 0;
};

ArrowScales scalesFor(std::span<const BodySample> subjects, const Frame& frame,
                      const Camera& camera) {
    ArrowScales scales;
    double pixel = infinity;
    double weight = 0;
    double force = 0;
    double momentum = 0;
    double acceleration = 0;
    for (const BodySample& body : subjects) {
        if (const double size = camera.pixelSizeAt(body.centerOfMass); size > 0) {
            pixel = std::min(pixel, size);
            scales.velocity = std::min(scales.velocity, velocityArrowSeconds(body, camera));
        }
        momentum = std::max(momentum, body.angularMomentum.norm());
        acceleration = std::max(acceleration, body.acceleration.norm());
        if (body.motion == Motion::Dynamic) {
            weight = std::max(weight, body.mass * frame.world.freeFall.norm());
            force = std::max(force, body.mass * body.acceleration.norm());
        }
        for (const ForceSample& each : frame.forces) {
            force = each.on == body.id ? std::max(force, each.force.norm()) : force;
        }
    }
    scales.force = pixel * std::min(unitArrowPixels / weight, longestOverlayPixels / force);
    scales.angularMomentum = pixel * momentumArrowPixels / momentum;
    // With no weight to compare with, any acceleration is drawn at a length that can be seen.
    const double usual =
        frame.world.freeFall.isZero(0) ? acceleration / 2 : frame.world.freeFall.norm();
    scales.acceleration =
        pixel * std::min(freeFallArrowPixels / usual, longestOverlayPixels / acceleration);
    return scales;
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

class PhysicsSketcher {
public:
    PhysicsSketcher(const Frame& frame, const Camera& camera, const ArrowScales& scales,
                    const DisplayUnits& units)
        : frame_(frame), camera_(camera), scales_(scales), units_(units) {}

    bool labelled = true;
    std::optional<Quat> axes; ///< to resolve each arrow along

    Sketch take() { return std::move(sketch_); }

    void velocity(const BodySample& body) {
        vector(body, body.centerOfMass, body.velocity,
               {{QT_TRANSLATE_NOOP("Overlays", "velocity"), velocityRgb},
                Dimension::Speed,
                scales_.velocity});
    }

    void acceleration(const BodySample& body) {
        vector(body, body.centerOfMass, body.acceleration,
               {{QT_TRANSLATE_NOOP("Overlays", "acceleration"), accelerationRgb},
                Dimension::Acceleration,
                scales_.acceleration});
    }

    void angularMomentum(const BodySample& body) {
        // Under this rate (rad/s) the direction is the solver's noise.
        constexpr double slowestTurn = 1e-4;
        if (body.angularVelocity.norm() > slowestTurn) {
            vector(body, body.centerOfMass, body.angularMomentum,
                   {{"L", momentumRgb}, Dimension::AngularMomentum, scales_.angularMomentum});
        }
    }

    void forces(const BodySample& body) {
        force(body, body.centerOfMass, body.mass * frame_.world.freeFall,
              {QT_TRANSLATE_NOOP("Overlays", "weight"), weightRgb});
        for (const ForceSample& each : frame_.forces) {
            if (each.on == body.id) {
                force(body, each.point, each.force,
                      forceStyles[static_cast<std::size_t>(each.kind)]);
            }
        }
    }

    /// By Newton's second law, which holds too in a scene that is too crowded to list its forces.
    void netForce(const BodySample& body) {
        force(body, body.centerOfMass, body.mass * body.acceleration,
              {QT_TRANSLATE_NOOP("Overlays", "net force"), netForceRgb});
    }

    /// The spin axis's path on the body, if no torque were to act from now on.
    void polhode(const BodySample& body) {
        if (body.angularMomentum.isZero(0) || frame_.scene->world.planar) {
            return;
        }
        const MassProperties mass = massPropertiesOf(*frame_.scene, body.id);
        const double radius =
            polhodeLift *
            findRigidThing(*frame_.scene, body.id)->drawn.bounds().sizes().maxCoeff() / 2;
        const Quat& turn = body.pose.orientation;
        Stroke path{.color = momentumRgb, .width = 3, .onTop = true};
        for (const Vec3& spin :
             Rotor(mass.inertia)
                 .polhode(turn.conjugate() * body.angularMomentum, polhodeSegments)) {
            path.points.emplace_back(body.centerOfMass + radius * (turn * spin.normalized()));
        }
        const Vec3 tip = body.centerOfMass + radius * body.angularVelocity.normalized();
        if (path.points.size() > 1) {
            sketch_.strokes.push_back(std::move(path));
        }
        sketch_.strokes.push_back(
            {.points = {body.centerOfMass, tip}, .color = momentumRgb, .onTop = true});
        dot(tip, momentumRgb);
    }

    void centerOfMass(const BodySample& body, const QColor& color) {
        const double reach = 8 * camera_.pixelSizeAt(body.centerOfMass);
        ring(body.centerOfMass, 5, color, 1.5);
        for (const Vec3& way : {camera_.right(), camera_.up()}) {
            sketch_.strokes.push_back(
                {.points = {body.centerOfMass - reach * way, body.centerOfMass + reach * way},
                 .color = color,
                 .width = 1.5,
                 .onTop = true});
        }
    }

    void contacts() {
        for (const ForceSample& force : frame_.forces) {
            if (force.kind == ForceKind::Normal) {
                dot(force.point, contactRgb);
            }
        }
    }

private:
    struct VectorStyle {
        ForceStyle look;
        Dimension dimension;
        double scale;
    };

    void force(const BodySample& body, const Vec3& point, const Vec3& value,
               const ForceStyle& look) {
        if (body.motion == Motion::Dynamic) {
            vector(body, point, value, {look, Dimension::Force, scales_.force});
        }
    }

    bool isSeen(const Vec3& from, const Vec3& along) const {
        return along.allFinite() &&
               along.norm() >= shortestOverlayPixels * camera_.pixelSizeAt(from);
    }

    void vector(const BodySample& body, const Vec3& from, const Vec3& value,
                const VectorStyle& style) {
        const Vec3 along = style.scale * value;
        if (!isSeen(from, along)) {
            return;
        }
        const bool isSecret = powersOf(style.dimension).front() != 0 &&
                              isChannelHidden(*frame_.scene, {body.id, "momentum.x"});
        const auto arrow = [&](const Vec3& way, const QColor& color, double width,
                               const QString& name, double si) {
            sketch_.strokes.push_back({.points = {from, from + way},
                                       .color = color,
                                       .width = width,
                                       .arrow = true,
                                       .onTop = true});
            if (labelled) {
                sketch_.labels.push_back(
                    {from + way,
                     isSecret ? name : captionOf(name, si, units_.unitFor(style.dimension)),
                     style.look.color, way});
            }
        };
        arrow(along, style.look.color, 3, QCoreApplication::translate("Overlays", style.look.name),
              value.norm());

        const QColor pale = withOpacity(style.look.color, componentOpacity);
        for (int axis = 0; axes && axis < 3; ++axis) {
            const Vec3 way = *axes * Vec3::Unit(axis);
            const Vec3 part = along.dot(way) * way;
            // An arrow that lies along an axis is its own component.
            if (isSeen(from, part) && isSeen(from, along - part)) {
                arrow(part, pale, 2, QChar('x' + axis), value.dot(way));
                sketch_.strokes.push_back({.points = {from + part, from + along},
                                           .color = pale,
                                           .width = 1,
                                           .onTop = true});
            }
        }
    }

    void ring(const Vec3& centre, double pixels, const QColor& color, double width) {
        constexpr int sides = 16;
        const double radius = pixels * camera_.pixelSizeAt(centre);
        Stroke stroke{.color = color, .width = width, .onTop = true};
        for (int i = 0; i <= sides; ++i) {
            const double angle = 2 * pi * i / sides;
            stroke.points.emplace_back(centre + radius * (std::cos(angle) * camera_.right() +
                                                          std::sin(angle) * camera_.up()));
        }
        sketch_.strokes.push_back(std::move(stroke));
    }

    void dot(const Vec3& centre, const QColor& color) { ring(centre, 2, color, 5); }

    const Frame& frame_;
    const Camera& camera_;
    ArrowScales scales_;
    const DisplayUnits& units_;
    Sketch sketch_;
};

} // namespace

double velocityArrowSeconds(const BodySample& body, const Camera& camera) {
    const double fall = referenceFallPixels * camera.pixelSizeAt(camera.settings().target);
    return camera.pixelSizeAt(body.centerOfMass) *
           std::min(unitArrowPixels / std::sqrt(2 * everydayGravity * fall),
                    longestOverlayPixels / body.velocity.norm());
}

Sketch physicsSketch(const Overlays& overlays, const Frame& frame, std::span<const Id> selection,
                     const Camera& camera, const ViewTheme& theme, const DisplayUnits& units) {
    const std::vector<BodySample> subjects = subjectsOf(frame, selection);
    PhysicsSketcher sketcher(frame, camera, scalesFor(subjects, frame, camera), units);
    if (overlays.components) {
        sketcher.axes = componentAxes(frame, selection);
    }
    for (const BodySample& body : subjects) {
        // Labels for several bodies would hide them, so only the chosen ones or the first have any.
        sketcher.labelled = body.id == subjects.front().id ||
                            std::ranges::find(selection, body.id) != selection.end();
        if (overlays.forces) {
            sketcher.forces(body);
        }
        if (overlays.netForce) {
            sketcher.netForce(body);
        }
        if (overlays.acceleration) {
            sketcher.acceleration(body);
        }
        if (overlays.velocity) {
            sketcher.velocity(body);
        }
        if (overlays.angularMomentum) {
            sketcher.angularMomentum(body);
        }
        if (overlays.polhode) {
            sketcher.polhode(body);
        }
        if (overlays.centerOfMass) {
            sketcher.centerOfMass(body, theme.text);
        }
    }
    if (overlays.contacts) {
        sketcher.contacts();
    }
    return sketcher.take();
}

} // namespace polhode::ui
