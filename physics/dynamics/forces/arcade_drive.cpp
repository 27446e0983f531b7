#include "physics/dynamics/forces/laws.h"

#include <algorithm>

namespace polhode {
namespace {

/// What the arcade model invents for a top in place of tip friction, while its driver touches
/// something. With n the surface's normal, theta its slope and w the spin, its acceleration is
///     -(drive_load mu g cos(theta) + drive_spin mu |w|) (w / |w|) x n - drag v
/// and the first term's force, at the tip's radius, brakes the spin.
class ArcadeDrive final : public ForceLaw {
public:
    explicit ArcadeDrive(Vec3 gravity)
        : ForceLaw(Account::Drive, ForceKind::Applied), gravity_(std::move(gravity)) {}

    bool actsOn(const BodyModel& model, const BodyState& /*state*/) const override {
        return model.arcade.has_value();
    }

    Load loadOn(const Subject& top) const override {
        const auto& [n, friction] = top.footing;
        if (n.z() <= 0) {
            return {};
        }
        const auto& [arcade, tipRadius] = *top.model.arcade;
        const auto& [v, w] = top.now.velocity;
        const double spin = w.norm();
        const Vec3 direction = w / std::max(spin, fadingSpin);
        const double pressing = std::max(0.0, -gravity_.dot(n));
        const Vec3 drive = -friction * (arcade.driveLoad * pressing + arcade.driveSpin * spin) *
                           direction.cross(n);
        const double mass = top.model.mass;
        return {{mass * (drive - arcade.drag * v), -mass * drive.norm() * tipRadius * direction}};
    }

    double fastestRate(const Subject& top) const override {
        return top.model.arcade->settings.drag;
    }

private:
    /// Under this spin (rad/s) the drive fades out, so that a spent top does not chatter.
    static constexpr double fadingSpin = 0.1;

    Vec3 gravity_;
};

} // namespace

void addArcadeDrive(Model& model) {
    if (std::ranges::any_of(model.bodies.kinds(),
                            [](const BodyModel& b) { return b.arcade.has_value(); })) {
        model.laws.add<ArcadeDrive>(model.world.gravity);
    }
}

} // namespace polhode
