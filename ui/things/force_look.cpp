#include "physics/scene/formula/formulas.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/lesson.h"
#include "ui/drawing/wires.h"
#include "ui/things/thing_look.h"

#include <QLocale>

namespace polhode::ui {

namespace {

/// The scene's strongest force is this long; the others are in proportion, down to the least.
constexpr double longestArrowPixels = 90;

constexpr double shortestArrowPixels = 24;

constexpr double torqueRadiusPixels = 30;

constexpr double arrowWidthPixels = 3;
/// A live force that gives its body this (m/s^2) has half the longest arrow.
constexpr double halfArrowAcceleration = 1;

Mark forceMark(const Scene& scene, const Force& force, const BodySample& body, const Camera& camera,
               double strongest) {
    const Quat turn = force.frame == ForceFrame::Body ? body.pose.orientation : Quat::Identity();
    const Vec3 point = force.point ? body.pose.toWorld(*force.point) : body.centerOfMass;
    const double pixel = camera.pixelSizeAt(point);
    Mark mark{force.id};
    const auto height = [&](const Vec3& place) { return place.dot(camera.up()); };
    const auto addArrow = [&](std::vector<Vec3> line, const char* key, const QString& text,
                              const Vec3& vector) {
        // Beside a force's tip, and over a torque's curl.
        const Vec3 place = line.size() == 2 ? line.back() : std::ranges::max(line, {}, height);
        const bool isHidden = isPropertyHidden(scene, force.id, key);
        mark.labels.push_back(
            {place, text.arg(isHidden ? QString("?") : QLocale().toString(vector.norm(), 'g', 4))});
        mark.wires.push_back({std::move(line), arrowWidthPixels * pixel, Ink::Force, true, true});
    };
    if (!force.force.isZero(0)) {
        const double pixels =
            std::max(shortestArrowPixels, longestArrowPixels * force.force.norm() / strongest);
        addArrow({point, point + pixels * pixel * (turn * force.force.normalized())}, "force",
                 QCoreApplication::translate("Marks", "%1 N"), force.force);
    }
    if (!force.torque.isZero(0)) {
        const Vec3 axis = turn * force.torque.normalized();
        const Vec3 spoke = torqueRadiusPixels * pixel * axis.unitOrthogonal();
        std::vector<Vec3> arc = arcLine(body.centerOfMass, spoke, axis, 1.4 * pi);
        // One long last step, which the arrow's head takes up.
        arc.emplace_back(body.centerOfMass + turnAbout(axis, 1.58 * pi) * spoke);
        addArrow(std::move(arc), "torque", QCoreApplication::translate("Marks", "%1 N m"),
                 force.torque);
    }
    return mark;
}

class ForceThingLook final : public ThingLook<Force> {
public:
    QString kind(const Force& /*force*/) const override { return ThingWords::tr("Force"); }

    QPainterPath badge(const Force& /*force*/) const override {
        return polygonPath({{1, 7}, {9, 7}, {9, 3}, {15, 8}, {9, 13}, {9, 9}, {1, 9}});
    }

    /// Of those that act at this instant.
    void addMarks(const Frame& frame, const Camera& camera,
                  std::vector<Mark>& marks) const override {
        double strongest = 0;
        for (const Force& force : frame.scene->forces) {
            strongest = std::max(strongest, force.force.norm());
        }
        for (const Force& force : frame.scene->forces) {
            if (frame.time >= force.from && frame.time < force.until) {
                Force now = force;
                now.force = vectorIn(frame, force.id, "force", force.force);
                now.torque = vectorIn(frame, force.id, "torque", force.torque);
                BodySample body = *wholeOf(frame, force.body);
                if (findById(frame.softBodies, force.body) != nullptr) {
                    now.point = force.point ? std::optional(body.pose.toLocal(
                                                  *placeInFrame(frame, force.body, *force.point)))
                                            : std::nullopt;
                }
                // A live force has no known greatest size, so its arrow nears the longest as it
                // grows.
                const double full = now.force == force.force
                                        ? strongest
                                        : now.force.norm() + halfArrowAcceleration * body.mass;
                if (now.force.allFinite() && now.torque.allFinite()) {
                    marks.push_back(forceMark(*frame.scene, now, body, camera, full));
                }
            }
        }
    }
};

} // namespace

const ThingLook<Force>& lookOfThing(Tag<Force> /*kind*/) {
    static const ForceThingLook look;
    return look;
}

} // namespace polhode::ui
