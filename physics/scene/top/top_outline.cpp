#include "physics/scene/top/top_outline.h"

namespace polhode {
namespace {

/// The point where a tangent from the outside `point` touches a circle. `turn` picks the side: +1
/// is counter-clockwise from `point`, and -1 clockwise.
Vec2 tangentPoint(const Vec2& center, double radius, const Vec2& point, double turn) {
    const Vec2 offset = point - center;
    const double angle = turn * math::acos(radius / offset.norm());
    return center + radius * (planeRotation(angle) * offset.normalized());
}

Profile ballTippedOutline(double radius, const Vec2& rim) {
    const Vec2 center(0, radius);
    const Vec2 crown(0, 2 * radius);
    if ((rim - center).norm() <= radius) {
        return {{Vec2::Zero(), crown, radius}};
    }
    const Vec2 below = tangentPoint(center, radius, rim, -1);
    Profile outline{{Vec2::Zero(), below, radius}, {below, rim, {}}};
    if (rim.y() >= crown.y()) {
        outline.push_back({rim, {0, rim.y()}, {}});
    } else {
        const Vec2 above = tangentPoint(center, radius, rim, 1);
        outline.push_back({rim, above, {}});
        outline.push_back({above, crown, radius});
    }
    return outline;
}

Profile driverOutline(const Driver& driver) {
    const Vec2 rim(driver.part.radius, driver.part.height);
    const double radius = driver.tip == Tip::Sharp ? 0 : tipRadius(driver);
    if (driver.tip == Tip::Ball && radius > 0) {
        return ballTippedOutline(radius, rim);
    }
    return straightProfile({{0, 0}, {radius, 0}, rim, {0, rim.y()}});
}

Profile drumOutline(const TopPart& part, double base) {
    const double lid = base + heightOf(part);
    const double radius = radiusOf(part);
    return straightProfile({{0, base}, {radius, base}, {radius, lid}, {0, lid}});
}

} // namespace

Profile TopOutline::whole() const {
    Profile all = driver;
    all.insert(all.end(), disc.begin(), disc.end());
    all.insert(all.end(), layer.begin(), layer.end());
    return all;
}

TopOutline outlineOf(const Top& top) {
    const double discBase = top.driver.part.height;
    return {driverOutline(top.driver), drumOutline(top.disc.part, discBase),
            drumOutline(top.layer.part, discBase + heightOf(top.disc.part))};
}

} // namespace polhode
