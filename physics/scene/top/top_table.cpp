#include "physics/property/row.h"
#include "physics/scene/top/part_tables.h"
#include "physics/scene/top/top.h"

namespace polhode {
namespace {

const Table& arcadeTable() {
    using enum Dimension;
    static const Table table = tableOf<Arcade>({
        field<&Arcade::driveLoad>("drive_load", "Load drive",
                                  "The push along the slope that grows with the load.")
            .within(notNegative),
        field<&Arcade::driveSpin>("drive_spin", "Spin drive",
                                  "The push along the slope that grows with the spin.")
            .measures(Speed, notNegative),
        field<&Arcade::drag>("drag", "Drag", "The rate at which its travel dies away.")
            .measures(Rate, notNegative),
    });
    return table;
}

Vec3 launchAxis(const Top& top) {
    return launchPose(top).orientation * Vec3::UnitZ();
}

Value spinInEffect(const Scene& /*scene*/, const Top& top) {
    return launchAngularVelocity(top).dot(launchAxis(top));
}

Value tiltInEffect(const Scene& /*scene*/, const Top& top) {
    return tiltOf(launchAxis(top));
}

Value leanInEffect(const Scene& /*scene*/, const Top& top) {
    return leanOf(launchAxis(top));
}

/// Converts `orientation` to tilt and lean, so that setting one angle keeps the other.
void orientByAngles(Top& top) {
    if (top.orientation) {
        const Vec3 axis = launchAxis(top);
        top.tilt = tiltOf(axis);
        top.lean = leanOf(axis);
        top.orientation.reset();
    }
}

void scaleMass(Top& top, const Value& mass) {
    const double factor = std::get<double>(mass) / massProperties(top).mass;
    requireOf(factor > 0, "", "must be above 0");
    for (TopPart* part : {&top.layer.part, &top.disc.part, &top.driver.part}) {
        part->mass *= factor;
        for (BalanceWeight& weight : part->weights) {
            weight.mass *= factor;
        }
        if (part->density) {
            *part->density *= factor;
        }
        if (part->inertia) {
            *part->inertia *= factor;
        }
    }
}

void checkTop(const Top& top) {
    const Driver& driver = top.driver;
    requireOf(driver.tip == Tip::Sharp || tipRadius(driver) <= driver.part.radius,
              "driver.tip_radius", "the tip cannot be wider than the driver");
    requireOf(driver.tip != Tip::Ball || tipRadius(driver) <= driver.part.height,
              "driver.tip_radius", "a ball tip's radius cannot be above the driver's height");
}

} // namespace

const Table& topTable() {
    using enum Dimension;
    static const Table table = tableOf<Top>(
        {
            nameRow<Top>(),
            field<&Top::spin>("spin", "Spin",
                              "How fast it turns about its own axis. Positive is "
                              "counter-clockwise, seen from above.")
                .measures(AngularSpeed)
                .state()
                .under("Top")
                .yieldsTo("angular_velocity")
                .beforeSet([](Top& top) { top.angularVelocity.reset(); })
                .derived(spinInEffect),
            Row<Top>(Kind::Number, "mass", "Mass",
                     "Of the whole top. Changing it scales all three parts alike.")
                .through([](const Top& top) -> Value { return massProperties(top).mass; },
                         scaleMass)
                .measures(Mass, positive)
                .shownIn("g")
                .unsaved()
                .under("Top"),
            field<&Top::tilt>("tilt", "Tilt", "The angle of its axis from upright.")
                .measures(Angle)
                .state()
                .under("Top")
                .yieldsTo("orientation")
                .beforeSet(orientByAngles)
                .derived(tiltInEffect),
            field<&Top::lean>("lean", "Lean",
                              "The direction that it tilts towards, measured from +x.")
                .measures(Angle)
                .state()
                .under("Top")
                .yieldsTo("orientation")
                .beforeSet(orientByAngles)
                .derived(leanInEffect),
            field<&Top::position>("position", "Position",
                                  "Where the tip's lowest point is when the top is upright.")
                .measures(Length)
                .state()
                .under("Top"),
            field<&Top::velocity>("velocity", "Velocity", "The velocity of the centre of mass.")
                .measures(Speed)
                .state()
                .under("Top"),
            field<&Top::orientation>(
                "orientation", "Rotation",
                "How it is turned from the world's axes. It takes the place of tilt and lean.")
                .state()
                .under("Top"),
            field<&Top::angularVelocity>(
                "angular_velocity", "Angular velocity",
                "The angular velocity, in the world frame. It takes the place of spin.")
                .measures(AngularSpeed)
                .state()
                .under("Top"),
            choice<&Top::motion>("motion", "Motion", {"dynamic", "static", "kinematic"},
                                 "A dynamic body obeys forces, a static one stays still, and a "
                                 "kinematic one keeps its velocities.")
                .state()
                .under("Top"),
            nested<&Top::driver>("driver", "Driver", driverTable,
                                 "The lowest part, which ends in the tip."),
            nested<&Top::disc>("disc", "Disc", discTable, "The weight in the middle."),
            nested<&Top::layer>("layer", "Layer", layerTable,
                                "The uppermost part, which takes the hits."),
            nested<&Top::appearance>("appearance", "Appearance", appearanceTable,
                                     "How it is drawn."),
            nested<&Top::arcade>("arcade", "Arcade model", arcadeTable,
                                 "A simple rule of motion, as in a game, which takes the place of "
                                 "friction at the tip."),
        },
        checkTop);
    return table;
}

} // namespace polhode
