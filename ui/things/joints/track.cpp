#include "physics/geometry/rail.h"
#include "ui/things/joints/joint_drafter.h"
#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

class TrackLook final : public JointLook<Track> {
public:
    QPainterPath badgeLines() const override {
        QPainterPath lines({1, 3});
        lines.cubicTo(5, 20, 9, 4, 15, 11);
        lines.addEllipse(1, 5, 4, 4);
        return lines;
    }

    JointToolInfo toolInfo() const override {
        return {"tool-track", JointWords::tr("Track"), "",
                JointWords::tr("Draw it from a body, or from anywhere for a new car. End at the "
                               "start to close it."),
                JointGesture::OwnTool};
    }

    void draft(const Track& track, JointDrafter& drafter) const override {
        const auto rail = railThrough(track.path, track.closed);
        const bool isFlat = drafter.frame.scene->world.planar;
        // A car has two rails, and a bead one wire.
        for (const double side :
             track.turns && !isFlat ? std::vector{-0.4, 0.4} : std::vector{0.0}) {
            std::vector<Vec3> line;
            for (const Rail::Station& station : rail->samples()) {
                line.push_back(drafter.b.pose.toWorld(station.point +
                                                      side * drafter.gauge * station.frame.col(0)));
            }
            drafter.mark.wires.push_back({std::move(line), 0.12 * drafter.gauge, Ink::Coil});
        }
        if (!track.closed && track.ends == TrackEnds::Stop) {
            for (const Vec3& end : {track.path.front(), track.path.back()}) {
                drafter.mark.pieces.push_back(
                    {Sphere{0.2 * drafter.gauge}, {drafter.b.pose.toWorld(end)}, Ink::Mount});
            }
        }
        drafter.addEye(drafter.now.anchorA);
    }

    /// A shallow dip, with the body at one end of it.
    void fit(Track& track, Joint& joint, const JointSetting& setting) const override {
        joint.b = Id::World;
        const Vec3 step = 2 * setting.headroom * setting.along;
        track.path = {setting.endA, setting.endA + step - setting.headroom * Vec3::UnitZ(),
                      setting.endA + 2 * step};
    }
};

} // namespace

const JointLook<Track>& lookOfJoint(Tag<Track> /*type*/) {
    static const TrackLook look;
    return look;
}

} // namespace polhode::ui
