#include "ui/view/overlays/vector_arrows.h"

#include "physics/scene/lesson.h"
#include "ui/kit/shown_text.h"

#include <QCoreApplication>
#include <QLocale>

#include <array>

namespace polhode::ui {
namespace {

constexpr double shortestOverlayPixels = 2;
constexpr double componentOpacity = 0.6;

constexpr QRgb weightRgb = 0x6b6f7a;
constexpr QRgb velocityRgb = 0x008a63;
constexpr QRgb accelerationRgb = 0x7b3fb8;
constexpr QRgb netForceRgb = 0xc2183c;

/// In the order of `ForceKind`.
constexpr std::array<ArrowLook, 15> forceLooks{{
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

} // namespace

void VectorArrows::velocity(const BodySample& body) {
    vector(body, body.centerOfMass, body.velocity,
           {{QT_TRANSLATE_NOOP("Overlays", "velocity"), velocityRgb},
            Dimension::Speed,
            scales_.velocity});
}

void VectorArrows::acceleration(const BodySample& body) {
    vector(body, body.centerOfMass, body.acceleration,
           {{QT_TRANSLATE_NOOP("Overlays", "acceleration"), accelerationRgb},
            Dimension::Acceleration,
            scales_.acceleration});
}

void VectorArrows::angularMomentum(const BodySample& body) {
    // Under this rate (rad/s) the direction is the solver's noise.
    constexpr double slowestTurn = 1e-4;
    if (body.angularVelocity.norm() > slowestTurn) {
        vector(body, body.centerOfMass, body.angularMomentum,
               {{"L", momentumRgb}, Dimension::AngularMomentum, scales_.angularMomentum});
    }
}

void VectorArrows::forces(const BodySample& body) {
    force(body, body.centerOfMass, body.mass * frame_.world.freeFall,
          {QT_TRANSLATE_NOOP("Overlays", "weight"), weightRgb});
    for (const ForceSample& each : frame_.forces) {
        if (each.on == body.id) {
            force(body, each.point, each.force, forceLooks[static_cast<std::size_t>(each.kind)]);
        }
    }
}

void VectorArrows::netForce(const BodySample& body) {
    force(body, body.centerOfMass, body.mass * body.acceleration,
          {QT_TRANSLATE_NOOP("Overlays", "net force"), netForceRgb});
}

void VectorArrows::force(const BodySample& body, const Vec3& point, const Vec3& value,
                         const ArrowLook& look) {
    if (body.motion == Motion::Dynamic) {
        vector(body, point, value, {look, Dimension::Force, scales_.force});
    }
}

bool VectorArrows::isSeen(const Vec3& from, const Vec3& along) const {
    return along.allFinite() && along.norm() >= shortestOverlayPixels * camera_.pixelSizeAt(from);
}

void VectorArrows::vector(const BodySample& body, const Vec3& from, const Vec3& value,
                          const VectorStyle& style) {
    const Vec3 along = style.scale * value;
    if (!isSeen(from, along)) {
        return;
    }
    const bool tellsHiddenMass = powersOf(style.dimension).front() != 0 &&
                                 isChannelHidden(*frame_.scene, {body.id, "momentum.x"});
    const auto arrow = [&](const Vec3& way, const QColor& color, double width, const QString& name,
                           double si) {
        sketch_.strokes.push_back({.points = {from, from + way},
                                   .color = color,
                                   .width = width,
                                   .arrow = true,
                                   .onTop = true});
        if (labelled) {
            sketch_.labels.push_back(
                {from + way,
                 tellsHiddenMass ? name : captionOf(name, si, units_.unitFor(style.dimension)),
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
            sketch_.strokes.push_back(
                {.points = {from + part, from + along}, .color = pale, .width = 1, .onTop = true});
        }
    }
}

} // namespace polhode::ui
