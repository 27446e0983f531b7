#include "physics/geometry/immersion.h"
#include "physics/shapes/shapes.h"
#include "tests/support/scenes.h"
#include "tests/support/surfaces.h"
#include "tests/support/test.h"
#include "tests/support/written_scenes.h"

namespace polhode {

/// Submerged volumes, and what follows from them.
class FluidTest : public QObject {
    Q_OBJECT

    static Scene afloat(std::string_view shape, std::string_view rest) {
        return parseScene(fmt::format(R"({{"fluids": [{{"name": "pool", "size": [2, 2, 1]}}],
        "bodies": [{{"name": "a", "shape": {}, {}}}]}})",
                                      shape, rest));
    }

private Q_SLOTS:
    void theSubmergedPartOfABoxIsThatOfItsPoints() {
        test::Dice dice(3);
        const Vec3 size(0.5, 0.3, 0.2);
        const Displacer box(boundaryOf(Box{size}, 8), Vec3::Zero(), {});
        const Bounds tank(Vec3(-0.2, -0.2, -0.2), Vec3(0.2, 0.2, 0));
        constexpr int side = 50;
        for (int trial = 0; trial < 12; ++trial) {
            const Vec3 position = dice.vector(-0.15, 0.15);
            const Transform place = Transform::of({position, dice.orientation()});
            Immersed counted;
            for (int i = 0; i < side * side * side; ++i) {
                const Eigen::Vector3i cell(i % side, i / side % side, i / (side * side));
                const Vec3 arm =
                    place.rotation *
                    (((cell.cast<double>().array() + 0.5) / side - 0.5) * size.array()).matrix();
                const double volume =
                    tank.contains(position + arm) ? size.prod() / (side * side * side) : 0;
                counted.volume += volume;
                counted.moment += volume * arm;
            }
            const Immersed found = box.immersedIn(tank, place);
            VERIFY_NEAR(found.volume, counted.volume, 3e-5);
            VERIFY_NEAR((found.moment - counted.moment).norm(), 0, 5e-6);
        }
    }

    void aModelWithAHoleFloatsAsAWholeOne() {
        TriangleMesh surface = tessellate(Box{{0.3, 0.3, 0.1}}, 8);
        surface.triangles.pop_back();
        Scene scene = afloat(R"({"type": "sphere", "radius": 0.1})",
                             R"("rigidbody": {"density": 300, "linear_damping": 100})");
        scene.bodies[0].shape = test::meshOf(surface);
        const Pose pose = Simulation(scene).sample(4).bodies[0].pose;
        VERIFY_NEAR(pose.position.z(), 0.02, 1e-5);
        VERIFY_NEAR(pose.orientation.angularDistance(Quat::Identity()), 0, 1e-5);
    }

    void aConeFloatsAtTheCubeRootOfItsDensity() {
        const Scene scene = afloat(
            R"({"type": "cone", "radius": 0.3, "height": 0.1})",
            R"("orientation": [0, 1, 0, 0], "rigidbody": {"density": 512, "linear_damping": 100})");
        const Frame frame = Simulation(scene).sample(4);
        VERIFY_NEAR(boundsOf(scene.bodies[0].shape, frame.bodies[0].pose).min().z(), -0.08, 1e-5);
    }

    void aJellyAndAClothFloatAndSinkByTheirDensities() {
        Simulation run(parseScene(
            R"({"fluids": [{"name": "pool", "size": [4, 4, 3], "viscosity": 5}], "soft_bodies": [
            {"name": "jelly", "type": "lattice", "size": [0.3, 0.3, 0.1], "nodes": [5, 5, 5], "mass": 2.7, "stiffness": 1e5},
            {"name": "felt", "type": "cloth", "size": [0.3, 0.3], "nodes": [6, 6], "thickness": 0.002, "mass": 0.09,
             "stiffness": 100, "position": [1, 0, -0.05]},
            {"name": "mail", "type": "cloth", "size": [0.3, 0.3], "nodes": [6, 6], "thickness": 0.002, "mass": 1,
             "stiffness": 100, "position": [-1, 0, 0]}]})"));
        const Frame frame = run.sample(8);
        VERIFY_NEAR(test::read(frame, "jelly.center_of_mass.z"), 0.05 - 0.3 * 0.1, 1e-3);
        VERIFY_NEAR(test::read(frame, "felt.center_of_mass.z"), 0, 2e-3);
        QVERIFY(test::read(frame, "mail.center_of_mass.z") < -1);
        VERIFY_NEAR(frame.world.residual(), 0, 0.01 * frame.world.ledger.lost());
    }

    void theBooksBalanceThroughTheSidesAndTheBottom() {
        for (
            const char* start :
            {R"("position": [0.8, 0, -0.3], "rigidbody": {"density": 1000, "velocity": [3, 0, 0], "angular_velocity": [1, 2, 3]})",
             R"("position": [0, 0, 0.2], "rigidbody": {"density": 4000})"}) {
            const Frame frame =
                Simulation(afloat(R"({"type": "box", "size": [0.1, 0.1, 0.1]})", start)).sample(1);
            QVERIFY(!frame.scene->fluids[0].bounds().contains(frame.bodies[0].centerOfMass));
            QVERIFY(frame.world.ledger.fluid() > 1);
            VERIFY_NEAR(frame.world.residual(), 0, 1e-3 * frame.world.ledger.fluid());
        }
    }

    void aSoftBodysBooksBalanceThroughTheSide() {
        for (const char* gravity : {"[0, 0, -9.81]", "[2, 0, -9.81]"}) {
            const Frame frame =
                Simulation(
                    parseScene(fmt::format(
                        R"({{"world": {{"gravity": {}}}, "fluids": [{{"name": "pool", "size": [1, 1, 9]}}],
                "soft_bodies": [{{"name": "jelly", "type": "lattice", "size": [0.1, 0.1, 0.1], "nodes": [3, 3, 3],
                "mass": 1, "stiffness": 1e4, "position": [0.3, 0, -5], "velocity": [3, 0, 0]}}]}})",
                        gravity)))
                    .sample(0.4);
            QVERIFY(test::read(frame, "jelly.center_of_mass.x") > 0.6);
            // It leaves behind the potential of a litre at a depth of 5 m.
            VERIFY_NEAR(test::read(frame, "world.energy.work.drive"), -5 * 9.81, 1);
            VERIFY_NEAR(frame.world.residual(), 0, 0.01);
        }
    }

    void aSunkenBodyPressesWithItsApparentWeight() {
        const Frame frame = Simulation(parseScene(R"({"world": {"planar": true},
        "fluids": [{"name": "pool", "position": [0, 0, 1], "size": [1, 1, 1]}],
        "bodies": [{"name": "floor", "shape": {"type": "plane"}},
            {"name": "a", "shape": {"type": "box", "size": [0.1, 0.1, 0.1]}, "position": [0, 0, 0.05], "rigidbody": {"density": 2700}}]})"))
                                .sample(0.5);
        VERIFY_NEAR(test::read(frame, "a.contact.normal_force"), 1.7 * 9.81, 1e-5);
        const auto arrow = std::ranges::find(frame.forces, ForceKind::Buoyancy, &ForceSample::kind);
        QVERIFY(arrow != frame.forces.end());
        VERIFY_NEAR(arrow->force.z(), 9.81, 1e-9);
    }
};

POLHODE_TEST(FluidTest);

} // namespace polhode

#include "fluid_test.moc"
