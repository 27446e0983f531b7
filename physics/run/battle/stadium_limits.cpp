#include "physics/run/battle/stadium_limits.h"

#include "physics/geometry/bowl_surface.h"
#include "physics/shapes/shapes.h"

namespace polhode {

StadiumLimits::StadiumLimits(const Body& stadium) {
    if (const auto* bowl = std::get_if<Bowl>(&stadium.shape)) {
        rim_ = BowlSurface(*bowl).radius();
    }
}

bool StadiumLimits::holds(const Body& stadium, const Pose& pose, const Vec3& point) const {
    return rim_ ? pose.toLocal(point).head<2>().norm() <= *rim_
                : castRay({point, -Vec3::UnitZ()}, stadium.physicalShape(), pose).has_value();
}

} // namespace polhode
