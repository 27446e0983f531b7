#pragma once

#include "physics/geometry/cubic_spline.h"

#include <memory>

namespace polhode {

/// A smooth curve in space, measured by the distance along it. An open one goes straight on past
/// its ends, and a closed one counts laps.
class Rail {
public:
    /// Each point must be apart from the one before. A closed rail needs three, and an open one
    /// two.
    Rail(std::span<const Vec3> points, bool closed);

    struct Station {
        double distance = 0;
        Vec3 point;
        /// Its columns are two directions across the rail, and the one along it. It twists as
        /// little as it can.
        Mat3 frame;
        Vec3 turning; ///< how fast that frame turns (rad/m)
    };

    double length() const { return distances_[last_] - distances_[first_]; }
    double leastRadius() const { return leastRadius_; }

    /// The place across from a point that is reached by going on from this distance. So a rail may
    /// cross itself.
    Station across(const Vec3& point, double from) const;
    /// The distance of the nearest of all its places.
    double nearest(const Vec3& point) const;
    /// Close enough together to be drawn as a polyline.
    const std::vector<Station>& samples() const { return samples_; }

private:
    double lengthTo(double parameter) const;
    std::array<Vec3, 3> at(double parameter) const;
    Mat3 frameAt(double parameter) const;
    Station stationAt(double parameter) const;
    void carrySideways();

    bool closed_;
    CubicSpline<Vec3> curve_;
    CubicSpline<Vec3> sideways_;
    /// The knots of its start and its end. A closed one has more on both sides, which go on round.
    std::size_t first_ = 0;
    std::size_t last_ = 0;
    std::vector<double> distances_; ///< at each knot
    std::vector<Station> samples_;
    double leastRadius_ = infinity;
};

/// Equal paths share one.
std::shared_ptr<const Rail> railThrough(std::span<const Vec3> points, bool closed);

} // namespace polhode
