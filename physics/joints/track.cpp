#include "physics/geometry/rail.h"
#include "physics/joints/joint_description.h"
#include "physics/joints/joint_meter.h"

namespace polhode {

namespace {

constexpr std::size_t mostTrackPoints = 2'000;
/// Closer than this (m), two points give no direction.
constexpr double leastTrackChord = 1e-9;

/// C = (pa - c) . n for the two normals at the place c that is across from pa. The curve turns
/// with b, so b's arm reaches to pa. Gives that place.
Rail::Station holdOnRail(JointMeter& meter) {
    // The anchor on b is the origin of its path.
    Rail::Station station =
        meter.joint.rail->across(meter.b.directionToLocal(meter.apart), meter.lastCoordinate);
    const Mat3 frame = meter.b.rotation * station.frame;
    const Vec3 offset = meter.apart - meter.b.rotation * station.point;
    for (int k = 0; k < 3; ++k) {
        JointMeasure row = meter.along(frame.col(k), meter.armB + meter.apart);
        row.value = k < 2 ? offset.dot(frame.col(k)) : station.distance;
        k < 2 ? meter.lock(row) : static_cast<void>(meter.geometry.coordinate = row);
    }
    meter.geometry.anchorB = meter.geometry.anchorA - offset;
    meter.geometry.axis = frame.col(2);
    return station;
}

void measureBead(JointMeter& meter) {
    holdOnRail(meter);
}

/// Also, C is the small turn from the rail's frame to a's. That frame turns as a travels, so the
/// rate is wa - wb - turning ds/dt.
void measureCar(JointMeter& meter) {
    const Rail::Station station = holdOnRail(meter);
    const Mat3 ofCar = meter.a.rotation * meter.joint.frameA;
    const Mat3 ofRail = meter.b.rotation * station.frame;
    const Vec3 turning = meter.b.rotation * station.turning;
    const Vec3 turn = smallTurnBetween(ofRail, ofCar);
    for (int k = 0; k < 3; ++k) {
        JointMeasure row = JointMeter::about(Vec3::Unit(k), turn[k]);
        row.onA += -turning[k] * meter.geometry.coordinate.onA;
        row.onB += -turning[k] * meter.geometry.coordinate.onB;
        meter.lock(row);
    }
}

class TrackDescription final : public JointDescription<Track> {
public:
    std::string_view word() const override { return "track"; }

    Rows<Joint> rows(const Row<Joint>& /*length*/) const override {
        return {
            field<&Track::closed>("closed", "Closed",
                                  "Whether the track is a loop, with its end joined to its start.")
                .of<&Joint::type>(),
            field<&Track::friction>("friction", "Friction",
                                    "The coefficient of friction: the force against the motion, "
                                    "divided by the force that holds the body on the track.")
                .within(notNegative)
                .of<&Joint::type>(),
            field<&Track::turns>("turns", "Turns with it",
                                 "Whether the body turns with the track, as a car does. Otherwise "
                                 "it is free to turn, as a bead is.")
                .of<&Joint::type>(),
            choice<&Track::ends>(
                "ends", "Ends", {"stop", "fly"},
                "Whether the ends of the track stop the body, or let it fly off for good.")
                .of<&Joint::type>(),
            field<&Track::path>("path", "Path",
                                "The points that its smooth curve runs through, in b's frame.")
                .measures(Dimension::Length)
                .atMost(mostTrackPoints)
                .required()
                .of<&Joint::type>()};
    }

    void check(const Track& track) const override {
        const auto coincide = [](const Vec3& a, const Vec3& b) {
            return (a - b).norm() < leastTrackChord;
        };
        const bool repeatsStart =
            track.closed && !track.path.empty() && coincide(track.path.front(), track.path.back());
        requireOf(track.path.size() >= (track.closed ? 3U : 2U) + (repeatsStart ? 1 : 0), "path",
                  track.closed ? "needs at least three different points"
                               : "needs at least two points");
        requireOf(std::ranges::adjacent_find(track.path, coincide) == track.path.end(), "path",
                  "has the same point twice in a row");
    }

    JointCoordinate coordinate() const override { return JointCoordinate::Travel; }
    bool letsBodiesCollide() const override { return false; }

    void carryWorldPoints(Track& track, const Pose& change) const override {
        for (Vec3& point : track.path) {
            point = change.toWorld(point);
        }
    }

    const JointKinematics& compile(const Track& track, const Transform& placeA,
                                   const Transform& placeB, JointModel& model) const override {
        static constexpr JointKinematics bead{measureBead};
        static constexpr JointKinematics car{measureCar};
        model.rail = railThrough(track.path, track.closed);
        const Rail& rail = *model.rail;
        const Vec3 anchor = placeB.toLocal(placeA.toWorld(model.anchorA)) - model.anchorB;
        model.offset = rail.nearest(anchor);
        model.frameA =
            placeA.rotation.transpose() * placeB.rotation * rail.across(anchor, model.offset).frame;
        model.length = std::min(rail.leastRadius(), rail.length()); // the arm on which it swings
        model.friction = track.friction;
        model.fliesOff = !track.closed && track.ends == TrackEnds::Fly;
        if (!track.closed && track.ends == TrackEnds::Stop) {
            model.lower = 0;
            model.upper = rail.length();
        }
        return track.turns ? car : bead;
    }
};

} // namespace

const JointDescription<Track>& describeJoint(Tag<Track> /*type*/) {
    static const TrackDescription description;
    return description;
}

} // namespace polhode
